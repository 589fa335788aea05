"""Where a passage comes out on level ground, an outcrop of rock arches over it."""

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.caves.layout import Layout

DOORWAY = 2.5  # how far under the ground a passage's floor is where its arch begins
WIDTH = 2.9  # of the outcrop, in the passage's half widths
CROWN = 9.0  # its height over the passage's floor


def outcrops(layout: Layout, ground: Array) -> tuple[Array, Array]:
    """By storey: the lowest cell of rock over the ground or the passage, and the first above it."""
    sunk = ground.astype(np.float32) - layout.way_floor
    off = layout.way_off * (1 / WIDTH)
    here = layout.surfacing & (off < 1) & (sunk > DOORWAY) & (sunk < CROWN)
    if not here.any():
        return ground[None], ground[None]
    spots = layout.spots  # each crag leans a little its own way
    lean = (spots.dx * ((spots.hashes & 3) - 1.5) + spots.dy * ((spots.hashes >> 2 & 3) - 1.5)) / 16
    top = layout.way_floor + (CROWN + lean) * np.sqrt(np.maximum(1 - off * off, 0))
    return np.maximum(layout.ways(ground)[1], ground), (top * here).astype(np.intp)
