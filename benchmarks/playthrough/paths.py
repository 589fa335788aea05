"""Path-finding: block by block through the loaded land, and stage by stage across the map."""

import functools
import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.worldgen.terrain import Terrain

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
WALK, SWIM, JUMP, DIVE, BUILD, SWING = 0.2, 0.35, 0.4, 2.0, 1.2, 0.35  # seconds
SAFE_DROP, PLUNGE = 3, 16  # blocks, onto land and into water
# Each search is greedier than the last: seconds expected for a block, and cells to try.
SEARCHES = ((0.4, 500), (1.3, 1200), (5.0, 12_000))
STAGE = 24  # blocks


class Step(NamedTuple):
    to: Cell  # of the feet
    digs: tuple[Cell, ...] = ()  # first, in this order
    builds: bool = False  # the floor there


class Goal(NamedTuple):
    distance: Callable[[Cell], float]  # roughly, in blocks
    reached: Callable[[Cell], bool]


def near(cell: Cell, within: float = 0) -> Goal:
    def distance(at: Cell) -> float:
        return math.dist(at[:2], cell[:2]) + abs(at[2] - cell[2])

    return Goal(distance, lambda at: math.dist(at, cell) <= within)


Moves = Callable[[Cell], Iterable[tuple[float, Step]]]


def search(start: Cell, moves: Moves, goal: Goal, greed: float, most: int) -> list[Step]:
    """Weighted A*. If it tries `most` cells in vain, the way to the nearest of them."""
    frontier, costs, closed = [(0.0, start)], {start: 0.0}, set[Cell]()
    came: dict[Cell, tuple[Cell, Step]] = {}
    while frontier and len(closed) < most:
        _, here = heapq.heappop(frontier)
        if goal.reached(here):
            break
        if here in closed:
            continue
        closed.add(here)
        for seconds, step in moves(here):
            cost = costs[here] + seconds
            if cost < costs.get(step.to, math.inf) and step.to not in closed:
                costs[step.to], came[step.to] = cost, (here, step)
                heapq.heappush(frontier, (cost + greed * goal.distance(step.to), step.to))
    else:
        here = min(closed, key=goal.distance)
    steps = []
    while here != start:
        here, step = came[here]
        steps.append(step)
    return steps[::-1]


@functools.cache
def floor_height(state: State) -> float:
    """Of its top, if it can be stood on; otherwise 0."""
    wide = [b[5] for b in state.boxes if min(b[3] - b[0], b[4] - b[1]) > 0.7]
    safe = not state.block.harm and not state.is_a("springy") and state.id != "darkness"
    return max(wide) if wide and safe and max(b[5] for b in state.boxes) <= 1 else 0.0


class Planner:
    """For one search: it remembers the land as it was."""

    def __init__(
        self,
        get: Callable[[int, int, int], State],
        dig_seconds: Callable[[State], float],
        *,
        builds: bool = False,
        shunned: Mapping[Cell, float] | None = None,
    ) -> None:
        """`shunned` adds seconds to the cost of entering cells."""
        self._get, self._dig_seconds = functools.cache(get), functools.cache(dig_seconds)
        self._builds, self._shunned = builds, shunned or {}
        self.clearing = functools.cache(self._seconds_to_clear)

    def route(self, start: Cell, goal: Goal) -> list[Step]:
        for greed, most in SEARCHES:
            steps = search(start, self._moves, goal, greed, most)
            if goal.reached(steps[-1].to if steps else start):
                break
        return steps

    def floods(self, x: int, y: int, z: int) -> bool:
        get = self._get
        return bool(get(x, y, z + 1).fluid or any(get(x + i, y + j, z).fluid for i, j in SIDES))

    def _seconds_to_clear(self, x: int, y: int, z: int) -> float:
        state = self._get(x, y, z)
        if state.block.harm or state.is_a("portals") or z < 1:
            return math.inf
        if not state.boxes:
            return 0.0
        kept = state.block.behaviour in ("bundle", "bed", "altar")
        if kept or state.block.hardness < 0 or state.fluid or self.floods(x, y, z):
            return math.inf
        caves_in = self._get(x, y, z + 1).block.behaviour == "falling"
        return self._dig_seconds(state) + SWING + 2 * caves_in

    def _step(
        self, seconds: float, to: Cell, *through: Cell, builds: bool = False
    ) -> tuple[float, Step]:
        digs = tuple(cell for cell in through if self.clearing(*cell))
        seconds += sum(self.clearing(*cell) for cell in digs) + self._shunned.get(to, 0)
        return seconds + DIVE * bool(self._get(to[0], to[1], to[2] + 1).fluid), Step(
            to, digs, builds
        )

    def _moves(self, here: Cell) -> Iterator[tuple[float, Step]]:
        (x, y, z), get = here, self._get
        wet, overhead = bool(get(x, y, z).fluid), (x, y, z + 2)
        can_rise = get(x, y, z + 3).block.behaviour != "falling" or not get(*overhead).boxes
        can_jump = can_rise and (wet or not 0 < floor_height(get(x, y, z - 1)) < 0.8)
        for dx, dy in SIDES:
            yield from self._sideways(x + dx, y + dy, z, wet)
            u, v = x + dx, y + dy
            if can_jump and floor_height(get(u, v, z)):
                yield self._step(JUMP, (u, v, z + 1), overhead, (u, v, z + 2), (u, v, z + 1))
        for dx, dy in CORNERS:
            columns = ((x + dx, y + dy), (x + dx, y), (x, y + dy))
            if all(self._is_level(u, v, z) for u, v in columns):
                yield self._step(1.4 * (SWIM if wet else WALK), (x + dx, y + dy, z))
        if get(x, y, z - 1).fluid or (get(x, y, z - 1).boxes and floor_height(get(x, y, z - 2))):
            yield self._step(JUMP, (x, y, z - 1), (x, y, z - 1))
        if wet and get(x, y, z + 1).fluid:
            yield self._step(SWIM, (x, y, z + 1), overhead)
        elif self._builds and can_jump and not wet:
            yield self._step(BUILD, (x, y, z + 1), overhead, builds=True)

    def _is_level(self, x: int, y: int, z: int) -> bool:
        held = floor_height(self._get(x, y, z - 1)) or self._get(x, y, z).fluid
        return bool(held) and not (self.clearing(x, y, z) or self.clearing(x, y, z + 1))

    def _sideways(self, x: int, y: int, z: int, wet: bool) -> Iterator[tuple[float, Step]]:
        """Into that column: on the level, down a step, off an edge or over a gap."""
        get, body, below = self._get, ((x, y, z + 1), (x, y, z)), self._get(x, y, z - 1)
        if get(x, y, z).fluid or floor_height(below):
            yield self._step(SWIM if wet else WALK, (x, y, z), *body)
        if below.boxes:
            if floor_height(get(x, y, z - 2)):
                yield self._step(JUMP, (x, y, z - 1), *body, (x, y, z - 1))
            return
        for drop in range(1, PLUNGE):
            if self.clearing(x, y, z - drop):
                break
            landing = drop <= SAFE_DROP and floor_height(get(x, y, z - drop - 1))
            if landing or get(x, y, z - drop).fluid:
                yield self._step(WALK + 0.1 * drop, (x, y, z - drop), *body)
                break
        if self._builds and not wet and below.block.replaceable:
            yield self._step(BUILD, (x, y, z), *body, builds=True)


def stages(terrain: Terrain, start: Cell, end: Cell) -> list[Cell]:
    """Points on the ground or the water, on a way that goes round mountains."""
    left, front = (min(start[axis], end[axis]) - 8 * STAGE for axis in (0, 1))
    side = max(abs(start[axis] - end[axis]) for axis in (0, 1)) // STAGE + 17
    left, front = left - left % STAGE, front - front % STAGE
    surface = terrain.surface(left, front, side, STAGE)
    level, wet = (
        np.maximum(surface.height, surface.water).astype(int).tolist(),
        surface.wet.tolist(),
    )

    def moves(here: Cell) -> Iterator[tuple[float, Step]]:
        x, y, _ = here
        for dx, dy in itertools.chain(SIDES, CORNERS):
            if 0 <= (u := x + dx) < side and 0 <= (v := y + dy) < side:
                climb = (level[v][u] - level[y][x]) / 10
                yield math.hypot(dx, dy) * (1 + wet[v][u]) + climb**2, Step((u, v, 0))

    first, last = (((x - left) // STAGE, (y - front) // STAGE, 0) for x, y, _ in (start, end))
    way = (step.to for step in search(first, moves, near(last), 1, side * side))
    return [(left + x * STAGE, front + y * STAGE, level[y][x]) for x, y, _ in way]
