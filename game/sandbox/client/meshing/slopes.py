"""Tilts the surface of a flowing liquid, so that neighbouring cells meet at their corners."""

import numpy as np

from game.sandbox.client.meshing.looks import FACE_SHIFT, TURN_SHIFT, Looks
from game.sandbox.voxels.arrays import UP, Array, flat_steps
from game.sandbox.voxels.blocks import OPAQUE

BRIM, SOURCE = 16, 14  # heights in sixteenths: under more of the liquid, and of a source


def slope(vertices: Array, cells: Array, origins: Array, volume: Array, looks: Looks) -> Array:
    """For quads of cells that are partly filled; `origins` are those cells' places."""
    flat, (east, _, north, _, up, _) = volume.ravel(), flat_steps(volume)
    local = vertices[:, :, 0].astype(np.int64) - origins[:, None]
    x, y, z = (local & 1023) >> 4, (local >> 10 & 1023) >> 4, local >> 20
    corners = cells[:, None] + x * east + y * north
    around = corners - np.array([0, east, north, east + north])[:, None, None]
    states, liquid = flat[around], looks.liquid[flat[cells]][:, None]
    kin = looks.liquid[states] == liquid
    fills = looks.fill[states] * kin
    # Open air drags a corner down a little, which rounds off the edge of a spill.
    weights = kin.sum(axis=0) + 0.4 * (~kin & (states < OPAQUE)).sum(axis=0)
    heights = np.maximum(1, np.rint(fills.sum(axis=0) / weights)).astype(np.int64)
    heights[fills.max(axis=0) == SOURCE] = SOURCE  # sources are cubes, and stay level
    heights[(kin & (looks.liquid[flat[around + up]] == liquid)).any(axis=0)] = BRIM
    vertices[:, :, 0] = vertices[:, :, 0] + ((heights - z) * (z > 0) << 20)
    # Turn the texture of each top, which always scrolls one way, to run downhill.
    rise_x, rise_y = ((heights * (2 * along - 1)).sum(axis=1) for along in (x, y))
    turns = np.stack((rise_y, -rise_x, -rise_y, rise_x)).argmax(axis=0)
    is_top = vertices[:, 0, 1] >> FACE_SHIFT & 7 == UP
    vertices[:, :, 1] |= (turns * is_top << TURN_SHIFT).astype(np.uint32)[:, None]
    return vertices
