"""Shapes make many quads, so a tile that is dense with them is meshed in columns.

An edit then remakes a column or two, and the others keep their meshes.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from game.sandbox.client.meshing.looks import Looks
from game.sandbox.client.meshing.mesher import Mesh, mesh_shapes
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR, OPAQUE, WATER

DENSE, MOST_QUADS = 20_000, 16_000  # quads in a tile, and in a column, counting hidden ones
NARROWEST = 4  # blocks

Columns = dict[tuple[Cell, int, bool, bytes, bytes], Mesh]  # by all that each is made from


def _squares(
    counts: list[list[float]], x: int, y: int, side: int
) -> Iterator[tuple[int, int, int]]:
    """`counts` has the quads south-west of each corner."""
    south, north, half = counts[y], counts[y + side], side // 2
    total = north[x + side] - north[x] - south[x + side] + south[x]
    if total > MOST_QUADS and side > NARROWEST:
        for dx, dy in product((0, half), repeat=2):
            yield from _squares(counts, x + dx, y + dy, half)
    elif total:
        yield x, y, side


def mesh_columns(
    volume: Array, light: Array, looks: Looks, base: int, before: Columns, *, sealed: bool
) -> Columns:
    """The shapes of a box, or nothing if they are few enough to go into the box's own mesh."""
    inner = volume[1:-1, 1:-1, 1:-1]
    shaped = (inner != AIR) & (inner != WATER) & (inner < OPAQUE)
    quads, side = looks.quad_count.take(inner[shaped]), inner.shape[1]
    if quads.sum() <= DENSE:
        return {}
    counts = np.bincount(np.flatnonzero(shaped) % side**2, quads, side**2).reshape(side, side)
    columns, sums = {}, np.pad(counts.cumsum(axis=0).cumsum(axis=1), (1, 0)).tolist()
    for x, y, width in _squares(sums, 0, 0, side):
        filled = shaped[:, y : y + width, x : x + width].tobytes()  # as bytes, quick to search
        low, high = filled.find(1) // width**2, filled.rfind(1) // width**2
        box = np.s_[low : high + 3, y : y + width + 2, x : x + width + 2]
        states, lights, corner = volume[box], light[box], (x, y, base + low)
        key = corner, width, sealed, states.tobytes(), lights.tobytes()
        columns[key] = before.get(key) or mesh_shapes(
            states.copy(), lights.copy(), looks, corner, sealed=sealed
        )
    return columns
