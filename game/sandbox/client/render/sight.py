"""What can be seen from anywhere near the eye: between which heights, in each part of each tile."""

import copy
import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from game.sandbox.client.meshing.builder import Built
from game.sandbox.client.meshing.occluders import ROOM, ROOMS
from game.sandbox.client.render.caves import Caves
from game.sandbox.client.render.horizon import Horizon
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.tiles import Tile

TOP = 30_000  # higher than any land
# A cut keeps more than it must, so that it lasts: land beyond the fog, and under the horizon.
SPARE_FOG, SPARE_DEPTH, SPARE_SLOPE = 2.0, 0.5, 0.008
# A tile is ROOMS by ROOMS patches. A quad lies within one of these runs of them each way.
RUNS = [(start, size) for size in (1, 2, 4, 8) for start in range(ROOMS - size + 1)]
_MIDDLES = (np.indices((ROOMS, ROOMS), np.float32)[::-1, ..., None] + 0.5) / ROOMS


def _least_in_runs(patches: Array) -> Array:
    """Along the first axis, in the order of RUNS."""
    sizes = [patches]
    for gap in (1, 2, 4):
        sizes.append(np.minimum(sizes[-1][:-gap], sizes[-1][gap:]))
    return np.concatenate(sizes)


class Sight:
    """It holds within `leeway` of `middle` along each axis. `reach` is where the fog ends.

    With caves about, it also needs the eye to stay in its room. A quick eye soon leaves that, so
    in the open it gets a `loose` sight, in which only the `hollow` tiles depend on the room.
    """

    def __init__(
        self, tiles: Mapping[Tile, Built], eye: Vector, middle: Vector, leeway: Vector, reach: float
    ) -> None:
        self.middle, self.leeway, self.reach, self._tiles = middle, leeway, reach, tiles
        self.hollow = {t: b.occluders for t, b in tiles.items() if not b.sealed}
        self._enter(eye)
        self.loose = leeway[0] > ROOM and not (self._caves and self._caves.enclosed)

    def _enter(self, eye: Vector) -> None:
        self._room = [part // ROOM for part in eye]
        self._caves = Caves(self.hollow, eye) if self.hollow else None

    def from_room_of(self, eye: Vector) -> "Sight":
        """A loose sight's successor, which differs only in the hollow tiles."""
        sight = copy.copy(self)
        sight._enter(eye)
        return sight

    def covers(self, point: Sequence[float]) -> bool:
        return all(abs(point[axis] - self.middle[axis]) <= self.leeway[axis] for axis in range(3))

    def holds_at(self, eye: Vector) -> bool:
        return self.covers(eye) and (not self._caves or self._room == [at // ROOM for at in eye])

    def knows(self, built: Built) -> bool:
        known = self._tiles.get(built.tile)
        return known is not None and known.sealed == built.sealed

    def allows(self, built: Built) -> bool:
        """Whether it still holds with this tile in place of the one that it knows."""
        known = self._tiles.get(built.tile, built)
        return all(map(np.array_equal, known.occluders, built.occluders))

    @cached_property
    def _horizon(self) -> Horizon | None:
        """From above all the land, it would hide too little to pay."""
        if all(built.top < self.middle[2] for built in self._tiles.values()):
            return None
        grounds = {tile: built.occluders.ground for tile, built in self._tiles.items()}
        if caves := not self.loose and self._caves:
            for tile in filter(caves.__contains__, grounds):
                floors = np.minimum(caves.floors(tile), TOP).astype(np.int16)
                grounds[tile] = np.maximum(grounds[tile], floors.repeat(ROOM, 0).repeat(ROOM, 1))
        (x, y, z), (across, _, up) = self.middle, self.leeway
        return Horizon(grounds, (x, y, z + up), across, self.reach)

    def bounds(self, tiles: Sequence[Tile], *, occluded: bool) -> Array:
        """As [tile, bound, rectangle of RUNS]: the lowest height that may show, the lowest that is
        worth keeping, and minus the highest."""
        left, near, span = np.array(
            [(t.corner[0] - self.middle[0], t.corner[1] - self.middle[1], t.span) for t in tiles],
            np.float32,
        ).T
        x, y = left + _MIDDLES[0] * span, near + _MIDDLES[1] * span
        radius = span * (math.sqrt(0.5) / ROOMS)
        away = np.hypot(x, y) - radius - math.hypot(*self.leeway[:2])
        low, high = np.full_like(x, -TOP), np.full_like(x, TOP)
        if occluded and self._horizon:
            low = self._horizon.hidden_under(x, y, radius)
        spare = low - SPARE_DEPTH - SPARE_SLOPE * away
        low[away > self.reach], spare[away > self.reach + SPARE_FOG] = TOP, TOP
        patches = np.stack((low, spare, -high), axis=3, dtype=np.float32)
        if caves := occluded and self._caves:
            for number, tile in enumerate(tiles):
                if tile in caves:
                    (floor, ceiling), own = caves.seen(tile), patches[:, :, number]
                    np.maximum(own, np.dstack((floor, floor, -ceiling)), out=own)
                elif caves.enclosed and not self.loose and tile in self._tiles:
                    patches[:, :, number] = TOP
        rectangles = _least_in_runs(_least_in_runs(patches).swapaxes(0, 1))
        sixteenths = np.floor(16 * rectangles.clip(-2000, 2000)).astype(np.int16)
        return np.ascontiguousarray(sixteenths.reshape(-1, len(tiles), 3).transpose(1, 2, 0))
