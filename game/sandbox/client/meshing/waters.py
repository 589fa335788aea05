"""Finds a tile's still water and its waterfalls, in its meshes."""

from typing import NamedTuple

import numpy as np

from game.sandbox.client.meshing.looks import ANY_SIDE, FACE_SHIFT, MOTION_SHIFT, Motion, Pass
from game.sandbox.client.meshing.mesher import SIDES, Mesh
from game.sandbox.voxels.arrays import UP, Array
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.tiles import Tile

LEAST_FALL = 2.5  # blocks
FALL_CELL = 3  # falling water within a square of this many cells has one foot
LEAST_SHOWN = 3e-4  # steradians of water, about 100 pixels
LOYALTY = 1.5  # how much more of the view another height must fill, to take the mirror


class Waters(NamedTuple):
    pools: Array = np.empty((0, 5))  # x, y, z, area, and 1 if the sky reaches it
    falls: Array = np.empty((0, 4))  # x, y and z of the foot, and the drop


def find_waters(tile: Tile, meshes: list[Mesh]) -> Waters:
    group = Pass.WATER * SIDES + ANY_SIDE
    parts = [mesh.vertices[mesh.starts[group] : mesh.starts[group + 1]] for mesh in meshes]
    if not any(map(len, parts)):
        return Waters()
    quads, step = np.concatenate(parts), 1 << tile.level
    places = quads[:, :, 0]
    corners = np.dstack((places & 1023, places >> 10 & 1023, places >> 20)) * (step, step, 1) / 16
    corners += (*tile.corner, 0)
    corners[..., 2] += np.repeat([mesh.base for mesh in meshes], [len(p) for p in parts])[:, None]
    low, high, look = corners.min(axis=1), corners.max(axis=1), quads[:, 0, 1]
    faces, sizes = look >> FACE_SHIFT & 7, high - low
    still = (faces == UP) & (look >> MOTION_SHIFT & 7 == Motion.FLOWING)
    pools = np.column_stack(((low + high) / 2, sizes[:, 0] * sizes[:, 1], quads[:, 0, 2] & 255 > 0))
    return Waters(pools[still], _feet(low[faces < UP], high[faces < UP], FALL_CELL * step))


def _feet(low: Array, high: Array, spacing: int) -> Array:
    """The lowest of the upright faces in each square, where together they reach high enough."""
    order = np.argsort(low[:, 2], kind="stable")
    low, high = low[order], high[order]
    middle = (low + high)[:, :2] / 2
    squares = middle // spacing @ (1, 1j)
    _, first, square = np.unique(squares, return_index=True, return_inverse=True)
    tops = np.zeros(len(first))
    np.maximum.at(tops, square, high[:, 2])
    feet = np.column_stack((middle[first], low[first, 2], tops - low[first, 2]))
    return feet[feet[:, 3] >= LEAST_FALL]


def water_levels(
    pools: Array, eye: Vector, ahead: Vector, before: float | None, *, outdoors: bool
) -> list[float]:
    """The heights of the water below the eye that shows, from that which fills most of the view.

    Near water counts for more: it is seldom hidden, and a rough reflection would show on it.
    """
    pools = pools[(pools[:, 2] < eye[2]) & ((pools[:, 4] > 0) | (not outdoors))]
    if not len(pools):
        return []
    away, area = pools[:, :3] - eye, pools[:, 3]
    squares = (away * away).sum(axis=1) + area / 4
    facing = away @ ahead / np.sqrt(squares)
    in_view = (facing - 0.2).clip(0.01, 0.4)
    heights, level = np.unique(pools[:, 2], return_inverse=True)
    shares = np.bincount(level, in_view * area * -away[:, 2] / squares**2.25)
    shares[heights == before] *= LOYALTY
    shown = np.bincount(level, (facing > 0.2) * area * -away[:, 2] / squares**1.5) > LEAST_SHOWN
    order = np.argsort(-shares, kind="stable")
    return [heights.item(order[0]), *heights[order[1:]][shown[order[1:]]].tolist()]
