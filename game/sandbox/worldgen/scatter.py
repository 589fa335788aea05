"""Scatters things over floors and roofs, a column at a time: for caves and the sea bed."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.engine.cache import cached
from game.sandbox.voxels.arrays import Array, Cell, expand
from game.sandbox.voxels.blocks import AIR, OPAQUE, WATER, Blocks, State
from game.sandbox.worldgen.noise import scramble

ODDS = 2048  # slots in a table of chances
RADIUS = 4  # no figure spreads further from its foot
COLUMNS = tuple(itertools.product(range(-RADIUS, RADIUS + 1), repeat=2))
PITCH = 12  # between spots
LONGEST = {"spike": 4, "strand": 5}  # by shape
SHUFFLE = np.argsort(scramble(0, np.arange(ODDS)), kind="stable")

Figure = Mapping[Cell, str]


def spans(volume: Array, chosen: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """The flat cells from `low` up to `high` in the chosen columns, each with its column's index.

    The three may be stacks of several layers of columns.
    """
    columns, area = np.flatnonzero(chosen & (low < high)), volume[0].size
    low = low.ravel()[columns].astype(np.intp)
    owners, z = expand(low, high.ravel()[columns] - low)
    return z * area + (columns % area)[owners], columns[owners]


def odds(chances: Mapping[str, float], blocks: Blocks, blank: int = AIR) -> Array:
    """A table of states, shuffled so that any stride through it is fair."""
    table = np.full(ODDS, blank, np.uint16)
    counts = [round(share * ODDS) for share in chances.values()]
    states = [blocks[name].number for name in chances]
    states = [n for n, count in zip(states, counts, strict=True) for _ in range(count)][:ODDS]
    table[: len(states)] = states
    return table[SHUFFLE]


class Spots(NamedTuple):
    """One point in each square of a staggered grid. Each column knows that of its own square."""

    dx: Array
    dy: Array
    hashes: Array

    @classmethod
    def over(cls, seed: int, x: int, y: int, count: int) -> "Spots":
        marks = np.arange(count)
        row, dy = np.divmod(y + marks[:, None], PITCH)
        column, dx = np.divmod(x + marks + 5 * row, PITCH)
        hashes, play = scramble(seed, column, row), PITCH - 2 * RADIUS
        return cls(dx - RADIUS - hashes % play, dy - RADIUS - (hashes >> 4) % play, hashes >> 8)

    @property
    def within_reach(self) -> Array:
        near: Array = np.maximum(np.abs(self.dx), np.abs(self.dy)) <= RADIUS
        return near


class _Drawn(NamedTuple):
    heights: np.ndarray
    names: list[str]  # of their blocks
    places: np.ndarray  # among those names, as [figure, y, x, z]


def _draw(figures: Sequence[Figure]) -> _Drawn:
    heights = np.array([1 + max(z for _, _, z in figure) for figure in figures])
    names, side = {"air": 0}, 2 * RADIUS + 1
    places = np.zeros((len(figures), side, side, heights.max()), np.uint16)
    for number, figure in enumerate(figures):
        for (x, y, z), name in figure.items():
            places[number, y + RADIUS, x + RADIUS, z] = names.setdefault(name, len(names))
    return _Drawn(heights, list(names), places)


class Figures:
    """Small things of many blocks, such as a giant mushroom, that stand on spots."""

    def __init__(
        self, name: str, make: Callable[[], Sequence[Figure]], blocks: Blocks, *inputs: object
    ) -> None:
        """They are the same in every world, and are cached by `name` and `inputs`."""
        self.heights, names, places = cached(name, _Drawn, lambda: _draw(make()), *inputs)
        self._states = np.array([blocks[each].number for each in names], np.uint16)[places]

    def stand(
        self, volume: Array, spots: Spots, figures: Array, feet: Array, roof: Array, medium: int
    ) -> None:
        """They replace nothing but `medium`, under `roof`; which is 0 in columns that have none."""
        at = np.nonzero((roof > 0) & spots.within_reach)
        rows, columns = at[-2:]
        dy, dx = spots.dy[rows, columns] + RADIUS, spots.dx[rows, columns] + RADIUS
        states = self._states[figures[at], dy, dx]
        owners, up = np.nonzero(states)
        z = feet[at][owners] + up
        cells, flat = (z * volume.shape[1] + rows[owners]) * volume.shape[2], volume.ravel()
        cells += columns[owners]
        free = (flat.take(cells, mode="clip") == medium) & (z < roof[at][owners])
        flat[cells[free]] = states[owners[free], up[free]]


class Planter:
    """Plants, some of which are several blocks long. They stand up, or hang down."""

    def __init__(self, blocks: Blocks, tables: Array, *, hanging: bool, medium: int) -> None:
        self._way, self._medium = -1 if hanging else 1, medium
        plants = np.flatnonzero(np.bincount(np.append(tables, AIR)))  # `unique` imports `numpy.ma`
        self._tables = np.searchsorted(plants, tables)
        states = [blocks.states[number] for number in plants.tolist()]
        self._parts = np.array([_parts(blocks, state, hanging) for state in states], np.uint16)
        self._longest = np.array([LONGEST.get(state.block.shape, 1) for state in states])
        self._tall = np.array([state.block.behaviour == "kelp" for state in states])
        self._floats = np.array(["water" in state.block.support for state in states])

    def plant(self, volume: Array, tables: Array, hashes: Array, start: Array, room: Array) -> None:
        """Where there is `room` for at least one block, beginning at the height `start`."""
        columns, area, flat = np.flatnonzero(room > 0), volume[0].size, volume.ravel()
        hashes = hashes.ravel()[columns]
        plants = self._tables[tables.ravel()[columns], hashes % ODDS]
        if not len(some := np.flatnonzero(plants)):
            return
        columns, plants, hashes = columns[some], plants[some], hashes[some] // ODDS
        first = start.ravel()[columns].astype(np.intp) * area + columns % area
        step, room = self._way * area, room.ravel()[columns]
        base = flat[first - step]
        lengths = np.minimum(1 + hashes % self._longest[plants], room)
        lengths = np.where(self._tall[plants], 1 + (room - 1) * (5 + hashes % 8) // 12, lengths)
        lengths *= (base >= OPAQUE) | ((base == WATER) & self._floats[plants])
        owners, along = expand(np.zeros_like(lengths), lengths)
        cells = first[owners] + along * step
        blocked = np.bincount(owners[flat[cells] != self._medium], minlength=len(lengths))
        free = blocked[owners] == 0
        parts = self._parts[plants[owners], np.minimum(lengths[owners] - 1 - along, 2)]
        flat[cells[free]] = parts[free]


def _parts(blocks: Blocks, plant: State, hanging: bool) -> list[int]:
    """Its states at its far end, next to that, and further back."""
    wanted = ({"upper": int(hanging), "girth": n, "tip": int(n == 0)} for n in range(3))
    return [
        blocks.changed(plant, **{name: each[name] for name in each if name in plant.props}).number
        for each in wanted
    ]
