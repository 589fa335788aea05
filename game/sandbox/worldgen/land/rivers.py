"""Rivers that run downhill, and the valleys that they lie in.

Nodes stand on a jittered grid, and each drains to a lower neighbour, or is a lake. A node's flow
counts only the nodes within `CATCHMENT` steps upstream, so any part of the network can be worked
out alone. A reach is the straight run from a node to the next.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.land.geography import BROAD, Geography
from game.sandbox.worldgen.noise import chance, ramp

SPACING = 160  # blocks between nodes
PROVINCE = 16  # nodes along the side of what is worked out at once
CATCHMENT = 8
VALLEY_FLOW, RIVER_FLOW, DELTA_FLOW = 2, 6, 16
VALLEY = 88  # blocks from a bank to where its valley ends; no other reach is then within range
DELTA = 150
FAR = 999.0
# Only every other node may drain diagonally, so no two reaches cross.
NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_AROUND = np.mgrid[-1:3, -1:3].reshape(2, -1, 1, 1)


class Reaches(NamedTuple):
    """One for each node."""

    x: Array  # from the corner of the node's cell
    y: Array
    dx: Array
    dy: Array
    level: Array  # of the water at its head
    drop: Array
    falls: Array  # that the drop is shared among
    half_width: Array  # negative for a dry valley
    mouth: Array  # 1 where a great river meets the sea


class Valleys(NamedTuple):
    edge: Array  # blocks to the nearest river or lake; negative in it
    water: Array  # its level
    bank: Array  # blocks to the nearest valley's bottom, wet or dry
    bottom: Array  # the level that valleys slope down to
    delta: Array  # 0 to 1


class Rivers:
    def __init__(self, geography: Geography, seed: int, scale: float) -> None:
        """Levels are multiplied by `scale`, so that water is level in a world of any height."""
        self._geography, self._seed, self._scale = geography, seed, scale
        self.province, self._window = lru_cache(256)(self._province), lru_cache(16)(self._joined)

    def _province(self, left: int, near: int) -> Array:
        """`Reaches` as [field, row, column]."""
        margin = CATCHMENT + 3
        row, column = np.mgrid[-margin : PROVINCE + margin, -margin : PROVINCE + margin]
        row, column = row + near * PROVINCE, column + left * PROVINCE
        rolls = [chance(self._seed + 40 + n, column, row) for n in range(3 + len(NEIGHBOURS))]
        off_x, off_y = ((roll - 0.5) * 0.6 * SPACING for roll in rolls[:2])
        x, y = column * SPACING + off_x, row * SPACING + off_y
        lie = self._geography.lie(x, y, self._geography.fields.at(x, y, BROAD))
        floor, own = lie.floor, np.arange(x.size).reshape(x.shape)
        # Any way down may win, which makes streams meet instead of running side by side.
        following, steepest = own, np.zeros_like(floor)
        for (dx, dy), roll in zip(NEIGHBOURS, rolls[3:], strict=True):
            other = np.roll(own, (-dy, -dx), (0, 1))  # what wraps round is in the margin
            pull = (floor - floor.ravel()[other]) * (0.15 + roll)
            better = (pull > steepest) & (((column + row) % 2 == 0) | (dx * dy == 0))
            following, steepest = (
                np.where(better, other, following),
                np.where(better, pull, steepest),
            )
        lake, rain = following == own, 1 + lie.rain * (rolls[2] < 0.4)
        flow = rain
        for _ in range(CATCHMENT):
            flow = rain + np.bincount(following[~lake], flow[~lake], x.size).reshape(x.shape)
        level = np.floor(np.maximum(floor, 0) * self._scale)
        drop = level - level.ravel()[following]
        width = np.minimum(1.2 + 0.75 * np.sqrt(flow) + 0.06 * flow, 9)
        width = np.where(flow >= RIVER_FLOW, width, np.where(flow >= VALLEY_FLOW, -9, -FAR))
        pond = np.minimum(16 + 7 * np.sqrt(flow) + 20 * rolls[2], 70)
        width = np.where(floor < -2, -FAR, np.where(lake, pond, width))
        falls = np.maximum(1, np.floor(drop / (3 + 22 * rolls[2])))
        mouth = (flow >= DELTA_FLOW) & (floor >= 0) & (floor < 4) & (floor.ravel()[following] < 0)
        dx, dy = x.ravel()[following] - x, y.ravel()[following] - y
        table = np.array(
            Reaches(off_x, off_y, dx, dy, level, drop, falls, width, mouth), np.float32
        )
        return table[:, margin:-margin, margin:-margin]

    def _joined(self, columns: range, rows: range) -> Array:
        return np.block([[self.province(left, near) for left in columns] for near in rows])

    def _around(self, x: Array, y: Array) -> tuple[Reaches, Array, Array, Array]:
        """The 4×4 reaches around each point, its x and y from their heads, and its share along."""
        column, row = (np.floor(at / SPACING).astype(np.intp) for at in (x, y))
        columns, rows = (
            range((int(at.min()) - 1) // PROVINCE, (int(at.max()) + 2) // PROVINCE + 1)
            for at in (column, row)
        )
        table = self._window(columns, rows)
        index = (row - rows.start * PROVINCE) * table.shape[2] + column - columns.start * PROVINCE
        index = index + _AROUND[0] * table.shape[2] + _AROUND[1]
        reach = Reaches(*table.reshape(len(table), -1).take(index, axis=1))
        corners = (_AROUND * SPACING).astype(np.float32)
        x = (x - column * SPACING).astype(np.float32) - corners[1] - reach.x
        y = (y - row * SPACING).astype(np.float32) - corners[0] - reach.y
        dx, dy = reach.dx, reach.dy
        along = ((x * dx + y * dy) / (dx * dx + dy * dy + 1)).clip(0, 1)
        return reach, x, y, along

    def downstream(self, x: Array, y: Array, lead: int, shallows: int) -> tuple[Array, Array]:
        """From points in the bent plane to the middle of their rivers, `lead` blocks further down.

        Nothing in a lake, or over `shallows` past a bank. Where reaches meet, a point is in
        several, and follows the one with the furthest to go.
        """
        reach, east, north, along = self._around(x, y)
        dx, dy, length = reach.dx, reach.dy, np.hypot(reach.dx, reach.dy)
        edge = np.hypot(east - along * dx, north - along * dy) - reach.half_width
        within = (reach.half_width > 0) & (edge < shallows)
        nearest = np.where(within, edge, FAR).argmin(axis=0)[None]
        runs = within.any(axis=0) & (np.take_along_axis(length, nearest, 0)[0] > 0)
        best = (within * (1 + (1 - along) * length)).argmax(axis=0)[None]
        share = along + lead / np.maximum(lead, length)
        aims = (share * dx - east, share * dy - north)
        across, ahead = (np.take_along_axis(aim, best, 0)[0] * runs for aim in aims)
        return across, ahead

    def valleys(self, x: Array, y: Array, crags: Array) -> Valleys:
        """For points in the bent plane, as [y, x].

        `crags` is noise, which keeps the cliff of a fall from being as straight as a dam.
        """
        reach, x, y, along = self._around(x, y)
        dx, dy, delta = reach.dx, reach.dy, np.zeros_like(x[0])
        if reach.mouth.any():
            out_x, out_y = x - 0.3 * dx, y - 0.3 * dy
            delta = ((1 - np.sqrt(out_x * out_x + out_y * out_y) / DELTA) * reach.mouth).max(axis=0)
        x, y = x - along * dx, y - along * dy
        bank = np.sqrt(x * x + y * y) - reach.half_width
        wet = reach.half_width > 0
        ragged = along + 0.05 * crags * ramp(bank, 1, 9) * ramp(along * (1 - along), 0, 0.05)
        passed = np.floor(ragged.clip(0, 1) * reach.falls + 0.7) / reach.falls
        stepped = reach.level - np.floor(reach.drop * passed + 0.5)
        # A fall's cliff fades out to either side, into an even slope.
        level = reach.level - reach.drop * along
        level += (stepped - level) * (1 - ramp(bank, 3, 36)) * wet
        outside = np.maximum(bank, 0)
        share = np.maximum(1 - outside / VALLEY, 0) / (outside + 1.5)
        share *= share
        bottom = (share * level).sum(axis=0) / (share.sum(axis=0) + 1e-20)
        edge = np.where(wet, bank, FAR)
        closest = edge.argmin(axis=0) * delta.size + np.arange(delta.size).reshape(delta.shape)
        nearest = (np.minimum(each.min(axis=0), VALLEY) for each in (edge, bank))
        return Valleys(next(nearest), stepped.take(closest), next(nearest), bottom, delta)
