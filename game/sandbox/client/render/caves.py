"""How far sight can reach through caves.

A ray never turns back along any axis, and keeps its bearing. So it meets only rooms that can be
reached from the eye's within one narrow wedge, by steps that all lead away. A column of rooms is
one word, and is filled by one addition.
"""

import itertools
from collections.abc import Mapping
from functools import lru_cache, reduce
from types import EllipsisType

import numpy as np

from game.sandbox.client.meshing.occluders import ROOM, ROOMS, STOREYS, Occluders
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.tiles import Tile

ALL_OPEN = np.uint64((1 << STOREYS) - 1)
QUADRANTS = tuple(itertools.product((1, -1), repeat=2))
WEDGES = 8  # in a quadrant
_REVERSED_BYTES = np.array([int(f"{byte:08b}"[::-1], 2) for byte in range(256)], np.uint8)


def _upside_down(words: Array) -> Array:
    turned: Array = _REVERSED_BYTES[words.view(np.uint8)].view(np.uint64).byteswap()
    return turned


def _spread(rooms: Array, start: Array) -> Array:
    """Through [y, x, ...], from [1, 1] towards higher y, x and bits, a diagonal at a time."""
    side = len(rooms)
    flat = rooms.reshape(side * side, -1)
    flat[side + 1] |= start
    reached = np.zeros_like(flat)
    reached[1] = start
    for diagonal in range(2, 2 * side - 1):
        first, last = max(1, diagonal - side + 1), min(side - 1, diagonal - 1)
        begin, end = (diagonal + row * (side - 1) for row in (first, last))
        here, left, below = (slice(begin - by, end - by + 1, side - 1) for by in (0, 1, side))
        entered = (reached[left] | reached[below]) & (free := flat[here])
        if not entered.any():
            break
        reached[here] = ((entered + free) ^ free) & free | entered
    return reached.reshape(rooms.shape)


@lru_cache(4)
def _wedges(side: int) -> Array:
    """As [y, x, 1, wedge] from the eye's column: all of each that a ray of the wedge may cross."""
    y, x = np.indices((side, side))[..., None, None]
    edges = np.linspace(0, np.pi / 2, WEDGES + 1)
    least, most = np.arctan2(np.maximum(y - 1, 0), x + 1), np.arctan2(y + 1, np.maximum(x - 1, 0))
    words: Array = ALL_OPEN * ((least <= edges[1:]) & (most >= edges[:-1]))
    return words


def reached_rooms(rooms: Array, storey: int) -> Array:
    """Of a square of columns, from its middle."""
    middle, both = len(rooms) // 2, np.dstack((rooms, _upside_down(rooms)))
    fans = np.zeros((middle + 2, middle + 2, len(QUADRANTS), 2, WEDGES), np.uint64)
    for number, (dy, dx) in enumerate(QUADRANTS):
        fans[1:, 1:, number] = both[middle::dy, middle::dx, :, None] & _wedges(middle + 1)
    start = np.array([1 << storey, 1 << STOREYS - 1 - storey] * len(QUADRANTS), np.uint64)
    fans, both[:] = _spread(fans, start.repeat(WEDGES)), 0
    octants = reduce(np.bitwise_or, np.moveaxis(fans, -1, 0))
    for number, (dy, dx) in enumerate(QUADRANTS):
        both[middle::dy, middle::dx] |= octants[1:, 1:, number]
    reached: Array = both[..., 0] | _upside_down(both[..., 1].copy())
    return reached


def _heights(rooms: Array) -> Array:
    """The floor of the lowest room in each column, and the ceiling of the highest."""
    low = ROOM * (np.frexp((rooms & -rooms).astype(float))[1] - 1)
    high = np.frexp(rooms.astype(float))[1]
    heights = np.stack((low, np.where(high < STOREYS, ROOM * high, np.inf))).astype(np.float32)
    heights[0][rooms == 0] = np.inf
    return heights


class Caves:
    """It holds while the eye stays in its room. `tiles` are those whose caves are drawn."""

    def __init__(self, tiles: Mapping[Tile, Occluders], eye: Vector) -> None:
        x, y, storey = (int(part // ROOM) for part in eye)
        corners = np.array([(tile.row, tile.column) for tile in tiles]) * ROOMS - (y, x)
        reach = int(np.abs(corners).max()) + ROOMS + 1
        self._places: dict[Tile, tuple[EllipsisType, slice, slice]] = {
            tile: np.s_[..., row : row + ROOMS, column : column + ROOMS]
            for tile, (row, column) in zip(tiles, (corners + reach).tolist(), strict=True)
        }
        rooms = np.full((2 * reach + 1,) * 2, ALL_OPEN)
        outside = np.ones(rooms.shape, bool)
        for tile, place in self._places.items():
            rooms[place], outside[place] = tiles[tile].rooms, False
        reached = reached_rooms(rooms, min(max(storey, 0), STOREYS - 1))
        self.enclosed = not reached[outside].any()  # no other tile shows
        self._floors: Array = _heights(reached)[0]
        touched = reached.copy()  # a wall belongs to the column beside the room
        touched[1:-1] |= reached[:-2] | reached[2:]
        touched[:, 1:-1] |= reached[:, :-2] | reached[:, 2:]
        self._seen: Array = _heights(touched)

    def __contains__(self, tile: Tile) -> bool:
        return tile in self._places

    def floors(self, tile: Tile) -> Array:
        """For each column of rooms, the height that no ray gets under."""
        return self._floors[self._places[tile]]

    def seen(self, tile: Tile) -> Array:
        """For each column of rooms, the heights between which a face may show."""
        return self._seen[self._places[tile]]
