"""Lays out a village: streets first, then a lot for each design, then lamps and trees."""

from typing import NamedTuple

import numpy as np

from game.engine.turns import give_way
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.worldgen.structures.blueprints import Blueprint
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.plot import (
    BANK,
    UNBUILT,
    Household,
    Plot,
    Structure,
    Way,
    spread,
)
from game.sandbox.worldgen.structures.streets import SQUARE, Pace, Streets, heading
from game.sandbox.worldgen.trees import VARIANTS

STEEPEST_LOT = 3  # blocks of cut or fill
WETTEST_LOT = 0.3
LAMP_SPACING = 12
MOST_TREES = 12
FEWEST_HOUSEHOLDS = 4
ROOMY = 200  # paces of street, along which there is room for several times as many
NAME_HEADS = "青白金石柳桃杏梅松竹枫云清长双望归栖"
NAME_TAILS = "溪桥泉岭湾塘坪川岩林霞月"


class Lot(NamedTuple):
    design: str
    blueprint: Blueprint
    corner: Cell
    way: list[Cell]

    def mark(self, name: str) -> Cell:
        (x, y, z), (dx, dy, dz) = self.corner, self.blueprint.mark(name)
        return x + dx, y + dy, z + dz


class Outset(NamedTuple):
    """What a road needs of a village. Its streets settle this, before any house is planned."""

    exits: list[Cell]  # by facing
    arrival: Cell
    name: str
    roomy: bool  # then it is sure to be built


def build_village(plot: Plot, rng: Chooser) -> Structure | None:
    return Village(plot, rng).build()


def build_road_village(plot: Plot, rng: Chooser) -> Structure | None:
    village = Village(plot, rng)
    outset = village.leave_ways_out()
    if built := village.build(0 if outset.roomy else FEWEST_HOUSEHOLDS):
        built.name = outset.name
    return built


def _name(plot: Plot, rng: Chooser) -> str:
    return rng.pick(NAME_HEADS) + rng.pick(NAME_TAILS) + plot.style.name


class Village:
    def __init__(self, plot: Plot, rng: Chooser) -> None:
        self._plot, self._rng = plot, rng
        self._streets = Streets(plot, rng)
        self._taken = self._streets.levels != UNBUILT
        self._lots: list[Lot] = []
        x, y, z = self._streets.middle
        self._arrival = x, y - SQUARE + 1, z

    def build(self, fewest: int = FEWEST_HOUSEHOLDS) -> Structure | None:
        """None where the land leaves room for too few homes."""
        plot, streets, rng = self._plot, self._streets, self._rng
        designs = plot.drafter.content.designs
        self._raise_gates()
        frontage = [(pace, side) for pace in streets.paces for side in (1, -1)]
        frontage.sort(key=lambda front: front[0].number + 6 * rng.share())
        rows = [(*p.aside(2 * s), *p.aside(3 * s), (p.facing + s) % 4) for p, s in frontage]
        fronts = np.array(rows, np.intp).reshape(-1, 7)
        for design in plot.style.designs:
            any(self._claim(design, *frontage[n], x, y) for n, x, y in self._vacant(design, fronts))
        homes = [lot for lot in self._lots if designs[lot.design].trade]
        if len(homes) < fewest:
            return None
        self._place("well", streets.middle)
        self._light()
        plot.grade()
        streets.pave()
        self._plant()
        ways: dict[Cell, Way] = {}
        for lot in self._lots:
            marks = plot.stamp(lot.blueprint, lot.corner)
            ways |= dict.fromkeys(marks, tuple(map(plot.world, lot.way)))
            plot.designs.append(lot.design)
        village = plot.finish(self._arrival)
        village.name = _name(plot, rng)
        village.ways = ways
        for lot in homes:
            home, work = (plot.world(lot.mark(name)) for name in ("home", "work"))
            village.households.append(Household(designs[lot.design].trade, home, work))
        return village

    def leave_ways_out(self) -> Outset:
        """Nothing is built between the end of each road and the edge of the site."""
        plot, streets, exits = self._plot, self._streets, []
        for facing, road in enumerate(streets.roads):
            dx, dy = heading(facing)
            x, y, z = streets.middle
            x, y, z = road[-1].cell if road else (x + dx * SQUARE, y + dy * SQUARE, z)
            exits.append(plot.world((x, y, z)))
            plot.marks.append((f"exit_{facing}", exits[-1]))
            (x0, x1), (y0, y1) = (
                (at - 2, at + 3) if not step else (at + 1, None) if step > 0 else (0, at)
                for at, step in ((x, dx), (y, dy))
            )
            self._taken[y0:y1, x0:x1] = True
        name = _name(plot, Chooser(plot.wild.seed, *plot.site, "name"))
        return Outset(exits, plot.world(self._arrival), name, len(streets.paces) >= ROOMY)

    def _free(self, cell: Cell) -> bool:
        return not self._taken[cell[1], cell[0]]

    def _vacant(self, design: str, fronts: Array) -> list[list[int]]:
        """The fronts with room behind them for it: the index of each, and the corner of its lot.

        A front is a doorstep, the cell behind that, and the turns that face the street.
        """
        give_way()
        plot, (x, y, _, behind_x, behind_y, _, turns) = self._plot, fronts.T
        turned = [plot.drafter.blueprint(design, plot.style_id, n) for n in range(4)]
        sizes = np.array([(*each.states.shape, *each.mark("entrance")) for each in turned])
        _, rows, columns, dx, dy, _ = sizes[turns].T
        x, y = x - dx, y - dy
        right, far = x + columns, y + rows
        inside = (np.minimum(x, y) >= BANK) & (np.maximum(right, far) <= plot.site.span - BANK)
        found = np.flatnonzero(inside & ~self._taken[behind_y, behind_x])
        x, y, right, far = x[found], y[found], right[found], far[found]
        sums = np.zeros(np.add(self._taken.shape, 1), np.intp)
        sums[1:, 1:] = self._taken.cumsum(axis=0).cumsum(axis=1)
        taken = sums[far, right] - sums[far, x] - sums[y, right] + sums[y, x]
        vacant: list[list[int]] = np.column_stack((found, x, y))[taken == 0].tolist()
        return vacant

    def _claim(self, design: str, pace: Pace, side: int, x: int, y: int) -> bool:
        """Put a lot beside a street, level with it and facing it, if the land there allows."""
        plot = self._plot
        blueprint = plot.drafter.blueprint(design, plot.style_id, (pace.facing + side) % 4)
        (_, rows, columns), z = blueprint.states.shape, pace.cell[2]
        area = np.s_[y : y + rows, x : x + columns]
        land = plot.land.height[area]
        if np.abs(land - z).max() > STEEPEST_LOT or plot.land.wet[area].mean() > WETTEST_LOT:
            return False
        self._taken[area], plot.levels[area] = True, z
        doorstep = pace.aside(2 * side)
        self._streets.levels[doorstep[1], doorstep[0]] = z
        self._lots.append(Lot(design, blueprint, (x, y, z - 1), [*pace.way(), doorstep]))
        return True

    def _place(self, design: str, middle: Cell, turns: int = 0) -> None:
        blueprint = self._plot.drafter.blueprint(design, self._plot.style_id, turns % 4)
        (_, rows, columns), (x, y, z) = blueprint.states.shape, middle
        self._lots.append(Lot(design, blueprint, (x - columns // 2, y - rows // 2, z - 1), []))

    def _stand(self, cell: Cell) -> None:
        x, y, z = cell
        self._taken[y, x], self._plot.levels[y, x] = True, z

    def _raise_gates(self) -> None:
        """An archway where each of the two longest roads enters."""
        for road in sorted(self._streets.roads, key=len)[-2:]:
            for pace in reversed(road[28:-1]):
                posts = pace.aside(2), pace.aside(-2)
                if all(map(self._free, posts)):
                    self._place("archway", pace.cell, pace.facing)
                    for offset in (-3, -2, 2, 3):
                        self._stand(pace.aside(offset))
                    break

    def _light(self) -> None:
        x, y, z = self._streets.middle
        for turns, (dx, dy) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
            self._place("lamp", (x + dx * (SQUARE - 1), y + dy * (SQUARE - 1), z), turns)
        lamps = [(x, y, z)]
        eaves = np.zeros_like(self._taken)  # a lamp may stand on a lot's rim, but under nothing
        for lot in self._lots:
            (left, near, _), (_, rows, columns) = lot.corner, lot.blueprint.states.shape
            eaves[near : near + rows, left : left + columns] |= lot.blueprint.states[1:].any(axis=0)
        for pace in self._streets.paces:
            side = 1 if pace.number // LAMP_SPACING % 2 else -1
            x, y, z = spot = pace.aside(2 * side)
            level = self._plot.levels.item(y, x) in (UNBUILT, z)
            if not level or eaves[y, x] or self._streets.levels.item(y, x) != UNBUILT:
                continue
            if all(abs(x - lamp[0]) + abs(y - lamp[1]) > LAMP_SPACING for lamp in lamps):
                lamps.append(spot)
                self._stand(spot)
                self._place("lamp", spot, pace.facing + side)

    def _plant(self) -> None:
        plot, rng, blocks = self._plot, self._rng, self._plot.drafter.blocks
        room = plot.cleared & ~spread(spread(self._taken)) & ~plot.land.wet
        room &= spread(spread(spread(self._taken))) & plot.land.fertile
        room[:BANK] = room[-BANK:] = room[:, :BANK] = room[:, -BANK:] = False
        for _ in range(MOST_TREES):
            give_way()
            if not len(spots := np.flatnonzero(room)):
                return
            y, x = divmod(int(spots[rng.between(0, len(spots) - 1)]), len(room))
            room[max(0, y - 8) : y + 9, max(0, x - 8) : x + 9] = False
            foot = plot.ground.item(y, x)
            tree = plot.drafter.tree(rng.pick(plot.style.trees), rng.between(0, VARIANTS - 1))
            for (dx, dy, dz), name in tree.items():
                if foot + dz >= plot.ground[y + dy, x + dx] + 3 * self._taken[y + dy, x + dx]:
                    plot.put((x + dx, y + dy, foot + dz), blocks[name].number)
