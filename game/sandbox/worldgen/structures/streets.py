"""A village's streets: they wander out from the square, follow the ground, and bridge water."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.sandbox.voxels.arrays import FACING_FACES, NORMALS, Cell
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.noise import scramble
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.plot import BANK, UNBUILT, Plot

SQUARE = 6  # from the middle of the square to its edge
DEEPEST_CUT = 2
LONGEST_JETTY = 4
LANE_AT = (19, 23)  # paces down a street
HEADINGS = [NORMALS[face][:2] for face in FACING_FACES]


def heading(facing: int) -> tuple[int, int]:
    return HEADINGS[facing % 4]


class Pace(NamedTuple):
    """The middle of one row of a street, which is three blocks wide."""

    cell: Cell
    facing: int
    before: "Pace | None"
    number: int  # counted from the square

    def aside(self, blocks: int) -> Cell:
        """To the left."""
        (x, y, z), (dx, dy) = self.cell, heading(self.facing + 1)
        return x + dx * blocks, y + dy * blocks, z

    def way(self) -> list[Cell]:
        return [*(self.before.way() if self.before else ()), self.cell]


class Streets:
    def __init__(self, plot: Plot, rng: Chooser) -> None:
        self._plot, self._rng, self._wet = plot, rng, plot.land.wet
        middle = plot.site.span // 2
        square = np.s_[middle - SQUARE : middle + SQUARE + 1]
        level = int(
            max(np.median(each[square, square]) for each in (plot.land.water, plot.land.height))
        )
        self.middle = (middle, middle, level)
        self.levels = np.full_like(plot.levels, UNBUILT)  # of the paving
        self.levels[square, square] = level
        self.paces: list[Pace] = []
        self.roads: list[list[Pace]] = []
        for facing in range(4):
            dx, dy = heading(facing)
            edge = Pace((middle + dx * SQUARE, middle + dy * SQUARE, level), facing, None, 0)
            self.roads.append(self._lay(edge, facing, rng.between(34, 42)))
        for road in self.roads:
            for turn in (1, -1):
                if (fork := rng.between(*LANE_AT)) < len(road):
                    self._lay(road[fork], (road[fork].facing + turn) % 4, rng.between(12, 22))
        self.paces.sort(key=lambda pace: pace.number)
        self.bridged = (self.levels != UNBUILT) & plot.land.wet
        self.bridged[square, square] = False
        plot.levels[~self.bridged] = self.levels[~self.bridged]

    def _lay(self, start: Pace, facing: int, length: int) -> list[Pace]:
        wet, paces = self._wet, list[Pace]()
        for pace in self._wander(start, facing):
            row = [pace.aside(offset)[:2] for offset in (-1, 0, 1)]
            inside = min(row[1]) > BANK + 3 and max(row[1]) < len(wet) - BANK - 4
            crossing = len(paces) > 2 and any(self.levels[y, x] != UNBUILT for x, y in row)
            if len(paces) == length or not inside or crossing:
                break
            paces.append(pace)
        dry = [n for n, pace in enumerate(paces) if not wet[pace.cell[1], pace.cell[0]]]
        paces = paces[: max(dry, default=0) + 1 + LONGEST_JETTY]
        for pace in paces:
            for x, y, z in map(pace.aside, (-1, 0, 1)):
                if self.levels[y, x] == UNBUILT:
                    self.levels[y, x] = z
        self.paces += paces
        return paces

    def _wander(self, pace: Pace, facing: int) -> Iterator[Pace]:
        """It climbs a block in two paces at most, and ends where the land is steeper."""
        land, water, rng = self._plot.land.height, self._plot.land.water, self._rng
        (dx, dy), (left_x, left_y) = heading(facing), heading(facing + 1)
        straight, level, bend = 0, -1, rng.pick((-1, 1))
        while True:
            x, y, z = pace.cell
            straight, level = straight + 1, level + 1
            drift = bend * (straight > 6 and level > 1 and rng.share() < 0.3)
            x, y = x + dx + drift * left_x, y + dy + drift * left_y
            wanted = int(land[y, x] if land[y, x] >= water[y, x] else water[y, x] + 1)
            if drift:
                straight = 0
            elif level > 1 and wanted != z:
                z, level = z + (1 if wanted > z else -1), 0
            if abs(wanted - z) > DEEPEST_CUT:
                return
            pace = Pace((x, y, z), facing, pace, pace.number + 1)
            yield pace

    def pave(self) -> None:
        """A half step stands before each rise, so that nobody has to jump."""
        plot, levels = self._plot, self.levels
        paving, step, deck, deck_step, rail = (
            plot.drafter.material(plot.style, role)
            for role in ("paving", "step", "deck", "deck_step", "rail")
        )
        rows, columns = np.nonzero(levels != UNBUILT)
        stones = paving[scramble(0, columns, rows) % len(paving)]
        paved, bridged = levels[rows, columns], self.bridged[rows, columns]
        rises = np.max([levels[rows + dy, columns + dx] for dx, dy in HEADINGS], axis=0) > paved
        plot.put((columns, rows, paved - 1), np.where(bridged, deck[0], stones))
        steps = np.where(bridged, deck_step[0], step[0])
        plot.put((columns, rows, paved), np.where(rises, steps, AIR))
        pile = plot.drafter.material(plot.style, "post")[0]
        for pace in self.paces if plot.land.wet.any() else ():
            for x, y, z in map(pace.aside, (-2, 2)):
                bed = plot.land.height.item(y, x)
                if bed < plot.land.water[y, x] and levels[y, x] == plot.levels[y, x] == UNBUILT:
                    if pace.number % 4 == 0:
                        plot.fill((x, y, bed), (x, y, z - 1), pile)
                    plot.put((x, y, z - 1), deck[0])
                    plot.put((x, y, z), rail[0])
