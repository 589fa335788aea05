"""What a tile hides: its solid ground, and the rock between its caves."""

from typing import NamedTuple

import numpy as np

from game.sandbox.voxels.arrays import Array, tops
from game.sandbox.voxels.chunks import TILE

ROOM = 4  # blocks along each side of a room, the unit in which sight is followed through caves
ROOMS = TILE // ROOM  # along a tile
STOREYS = 64  # rooms in a column, a bit for each; the top one stands for all above it


class Occluders(NamedTuple):
    ground: Array  # [y, x]: each column is drawn solid up to this height
    rooms: Array  # [y, x]: those that are not all rock; empty unless its caves are drawn


def occluders_of(clear: Array, *, caves: bool, floor: int = 0) -> Occluders:
    """`clear` is [z, y, x] from `floor`, which is 0 with `caves`. The sky lies above it."""
    ground = floor + len(clear) - tops(clear[::-1]).astype(np.int16)
    if not caves:
        return Occluders(ground, np.empty(0, np.uint64))
    clear = np.concatenate((clear, np.ones((ROOM - len(clear) % ROOM, TILE, TILE), bool)))
    rows = np.any(np.any(clear.reshape(-1, ROOM, ROOMS, ROOM, TILE), axis=1), axis=2)
    storeys = rows.view(np.uint32)[: STOREYS - 1] == 0  # four cells to a word
    bits = np.arange(len(storeys), dtype=np.uint64)[:, None, None]
    return Occluders(ground, ~(storeys.astype(np.uint64) << bits).sum(axis=0))
