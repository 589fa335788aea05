"""A square of land being built on, and the finished structure that is laid over the terrain."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Literal, NamedTuple

import numpy as np

from game.engine.turns import give_way
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.structures.blueprints import INDOORS, KEEP, Blueprint, Drafter
from game.sandbox.worldgen.structures.outlines import Outline, massed, sampled
from game.sandbox.worldgen.terrain import Surface, Terrain
from game.sandbox.worldgen.trees import REACH

TALLEST = 28  # nothing is built higher above its ground
FOOTING = 4  # solid blocks under whatever is built, so that no cave opens beneath it
BANK = REACH  # how far around a building the land is sloped to meet it, and cleared of trees
UNBUILT = -1
SPARE = 12  # layers reserved beyond those asked for

PuzzleKind = Literal["dials", "lamps", "bells"]
Way = tuple[Cell, ...]  # along the streets, from the square to a lot


class Site(NamedTuple):
    """Where a structure may stand. All are multiples of the coarsest step that shows it."""

    kind: str
    x: int
    y: int
    span: int

    @property
    def middle(self) -> tuple[int, int]:
        return self.x + self.span // 2, self.y + self.span // 2

    def gap(self, x: int, y: int, span: int = 0) -> int:
        """To another square, on the axis where they are further apart; negative on overlap."""
        return max(
            self.x - x - span, x - self.x - self.span, self.y - y - span, y - self.y - self.span
        )


class Household(NamedTuple):
    trade: str
    home: Cell
    work: Cell


class Puzzle(NamedTuple):
    kind: PuzzleKind
    pieces: tuple[Cell, ...]  # after the bells comes the chime that plays their tune
    answer: tuple[int, ...]  # each piece's setting; or the bells, in the order to ring them
    door: tuple[Cell, ...]
    stone: Cell  # the foot of the one that bears its riddle
    riddle: str


@dataclass(eq=False)
class Structure:
    site: Site
    style: str
    floor: int  # the height of the first layer of `states`
    states: Array
    outlines: Callable[[], dict[int, Outline]]  # by the step of the distant land that shows it
    cleared: Array  # columns where no wild tree grows
    arrival: Cell  # somewhere to stand
    name: str = ""
    designs: list[str] = field(default_factory=list)
    marks: list[tuple[str, Cell]] = field(default_factory=list)
    guards: list[str] = field(default_factory=list)
    households: list[Household] = field(default_factory=list)
    puzzles: list[Puzzle] = field(default_factory=list)
    ways: dict[Cell, Way] = field(default_factory=dict)  # to each mark

    def marked(self, name: str) -> list[Cell]:
        return [cell for each, cell in self.marks if each == name]

    def planned(self, cell: Cell) -> int:
        """The state that it puts in a cell of its site."""
        x, y, z = cell[0] - self.site.x, cell[1] - self.site.y, cell[2] - self.floor
        return int(self.states.item(z, y, x)) if 0 <= z < len(self.states) else KEEP

    def overlap(self, x: int, y: int, count: int, step: int) -> tuple[tuple[slice, ...], ...]:
        """The rows and columns that it shares with a square of land: the land's, then its own."""
        theirs, ours = [], []
        for start, corner in ((y, self.site.y), (x, self.site.x)):
            shift = (corner - start) // step
            low = max(0, shift)
            high = max(low, min(count, shift + self.site.span // step))
            theirs.append(slice(low, high))
            ours.append(slice(low - shift, high - shift))
        return tuple(theirs), tuple(ours)

    def lay_over(self, volume: Array, x: int, y: int, step: int) -> None:
        theirs, ours = self.overlap(x, y, volume.shape[1], step)
        floor, states = (self.floor, self.states) if step == 1 else self.outlines()[step]
        part = states[:, *ours]
        np.copyto(volume[floor : floor + len(part), *theirs], part, where=part != KEEP)


def spread(values: Array, loss: int = 0) -> Array:
    """Each column takes the greatest of itself and its eight neighbours less `loss`."""
    around = values
    for _ in range(2):
        rows = around.copy()
        np.maximum(rows[1:], around[:-1], out=rows[1:])
        np.maximum(rows[:-1], around[1:], out=rows[:-1])
        around = rows.T
    grown: Array = np.maximum(values, around - loss if loss else around)
    return grown


class Plot:
    """Columns count from the site's corner; heights are the world's."""

    def __init__(
        self, site: Site, land: Surface, wild: Terrain, drafter: Drafter, style: str, coarsest: int
    ) -> None:
        self.site, self.land, self.drafter, self.style_id = site, land, drafter, style
        self.style = drafter.content.styles[style]
        self.wild, self.ceiling = wild, wild.height
        self.coarsest = coarsest  # the step of the furthest land to show it
        self.levels = np.full(land.height.shape, UNBUILT)  # the ground's height, where built on
        self.ground = land.height.copy()  # after `grade`, as it will be
        self.cleared = np.zeros(land.height.shape, bool)
        self.designs: list[str] = []
        self.marks: list[tuple[str, Cell]] = []
        self.households: list[Household] = []
        self.puzzles: list[Puzzle] = []
        self._floor = 0
        self._states = np.zeros((0, site.span, site.span), np.uint16)

    def world(self, cell: Cell) -> Cell:
        return self.site.x + cell[0], self.site.y + cell[1], cell[2]

    def grade(self, lowest: int | None = None) -> None:
        """Slope the land to meet `levels`. Blocks can be put from then on, down to `lowest`."""
        give_way()
        land, built = self.land, self.levels != UNBUILT
        leeway = built * (BANK + 1)  # less with each block away, so that a cliff is not sliced off
        under, over = np.where(built, self.levels, 0), np.where(built, -self.levels, -999)
        for _ in range(BANK):
            under, over, leeway = spread(under, 1), spread(over, 1), spread(leeway, 1)
        self.cleared, wet = leeway > 0, land.wet
        sloped = np.minimum(np.maximum(land.height, under), -over)
        sloped = sloped.clip(land.height - leeway, land.height + leeway)
        self.ground = np.where(built, self.levels, np.where(wet, land.height, sloped))
        touched = np.stack((self.ground, land.height))[:, self.cleared]
        self._floor = lowest or int(touched.min()) - FOOTING
        top = min(self.ceiling, int(touched.max()) + TALLEST)
        self._states = np.full((top - self._floor, *built.shape), KEEP, np.uint16)
        rows, columns = np.nonzero(self.cleared & (built | ~wet))
        was, now = land.height[rows, columns], self.ground[rows, columns]
        z = np.arange(self._floor, top)[:, None]
        earth = np.where(z == now - 1, land.top[rows, columns], land.soil[rows, columns])
        embanked = wet[rows, columns]
        earth[:, embanked] = self.drafter.material(self.style, "base")[0]
        earth[z >= now] = AIR
        mown = (was != now) | built[rows, columns]  # elsewhere, grass and flowers stay
        earth[(z < np.minimum(was, now) - FOOTING) | (z >= np.maximum(was + mown, now))] = KEEP
        self._states[:, rows, columns] = earth

    def reserve(self, low: int, high: int) -> None:
        """Blocks can be put from `low` up to `high` from now on, whether or not it was graded."""
        give_way()
        floor, old = self._floor if len(self._states) else low, self._states
        if len(old) and floor <= low and high <= floor + len(old):
            return
        self._floor = max(0, low - SPARE) if low < floor else floor
        top = min(self.ceiling, high + SPARE) if high > floor + len(old) else floor + len(old)
        self._states = np.full((top - self._floor, *old.shape[1:]), KEEP, np.uint16)
        self._states[floor - self._floor :][: len(old)] = old

    @property
    def begun(self) -> bool:
        return bool(len(self._states))

    def vacant(self, x: Array, y: Array, z: Array) -> Array:
        """Whether each cell is above the ground, with nothing built in it."""
        self.reserve(int(z.min()), int(z.max()) + 1)
        there = self._states[np.minimum(z, self.ceiling - 1) - self._floor, y, x]
        vacant: Array = ((there == KEEP) | (there == AIR)) & (z >= self.ground[y, x])
        return vacant

    def put(self, cell: Cell | tuple[Array, Array, Array], number: int | Array) -> None:
        give_way()
        self._states[cell[2] - self._floor, cell[1], cell[0]] = number

    def fill(self, low: Cell, high: Cell, numbers: Array | int) -> None:
        """A box, with both of these corners."""
        (x0, y0, z0), (x1, y1, z1) = low, high
        self._states[z0 - self._floor : z1 - self._floor + 1, y0 : y1 + 1, x0 : x1 + 1] = numbers

    def dam(self, state: int) -> None:
        """Put it wherever a cutting would let in the water beside it."""
        land, wet = self.land, self.land.wet
        low, high = max(int(land.height[wet].min()), self._floor), int(land.water[wet].max())
        states = self._states[low - self._floor : max(0, high - self._floor)]
        z = low + np.arange(len(states))[:, None, None]
        water = np.pad(
            (states == KEEP) & (z >= land.height) & (z < land.water), ((0, 0), (1, 1), (1, 1))
        )
        beside = water[:, 2:, 1:-1] | water[:, :-2, 1:-1] | water[:, 1:-1, 2:] | water[:, 1:-1, :-2]
        states[beside & (states == AIR)] = state

    def stamp(self, blueprint: Blueprint, corner: Cell) -> list[Cell]:
        """`corner` is that of its floor. Its air replaces nothing. Returns its marks."""
        give_way()
        states, (x, y, z) = blueprint.states, corner
        layers, rows, columns = states.shape
        target = self._states[z - self._floor :][:layers, y : y + rows, x : x + columns]
        np.copyto(target, states, where=(states != KEEP) & (states != AIR))
        marks = [(n, self.world((x + dx, y + dy, z + dz))) for n, (dx, dy, dz) in blueprint.marks]
        self.marks += marks
        return [cell for _, cell in marks]

    def finish(self, arrival: Cell, shown_from: int | None = None) -> Structure:
        """With `shown_from`, distant land shows the mass of all that is at or above that height."""
        give_way()
        used = np.flatnonzero((self._states != KEEP).any(axis=(1, 2)))
        first, last = (int(used[0]), int(used[-1])) if len(used) else (0, -1)
        floor, states = self._floor + first, self._states[first : last + 1].copy()
        if shown_from is None:
            wall = self.drafter.material(self.style, "wall")[0]
            outline = partial(sampled, states[:, ::2, ::2].copy(), floor, self.drafter, wall)
        else:
            hidden = min(max(0, shown_from - floor), len(states) - 1)
            shown = states[hidden:].copy(), floor + hidden, self.land.height
            outline = partial(massed, *shown, self.drafter, self.style_id, self.coarsest)
        states[states == INDOORS] = AIR
        self.drafter.join_fences(states)
        outlines = cache(outline) if self.coarsest > 1 else dict  # drawn when first seen from afar
        parts = self.site, self.style_id, floor, states, outlines, self.cleared
        about = self.style.name, self.designs, self.marks, self.style.guards, self.households
        return Structure(*parts, self.world(arrival), *about, self.puzzles)
