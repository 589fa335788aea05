"""Ways round obstacles: A* over the cells that a walker can stand in, a little in each tick."""

import heapq
import math
from collections import deque
from collections.abc import Iterator

from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.land import Land

BUDGET = 50  # cells examined in a tick, by all searches together
MOST_CELLS = 500  # in one search; after that, the way to the nearest cell found will do
SAFE_DROP = 3
GREED = 1.4  # a way slightly longer than the best is found far sooner
WADING = 2.0  # the extra cost of a step through water
RUG = 0.2  # anything lower is walked over
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))

OPEN, WATER, FLOOR, BARRIER = range(4)


def is_door(state: State) -> bool:
    return state.block.behaviour == "door"


class Footing(dict[State, int]):
    """What each state is to a walker. A barrier can be neither entered nor stood on."""

    def __init__(self, *, opens_doors: bool) -> None:
        self._opens_doors = opens_doors

    def __missing__(self, state: State) -> int:
        top = max((box[5] for box in state.boxes), default=0)
        if is_door(state):
            kind = OPEN if self._opens_doors or state.props.get("open") else BARRIER
        elif state.block.harm or top > 1:
            kind = BARRIER
        else:
            kind = WATER if state.fluid and not top else FLOOR if top > RUG else OPEN
        return self.setdefault(state, kind)


class Search:
    """`path` is None until it is done; then the cells to walk through, after the first."""

    def __init__(self, land: Land, footing: Footing, height: int, start: Cell, goal: Cell) -> None:
        self._get, self._footing, self._height = land.get, footing, height
        self._landings: dict[Cell, int | None] = {}  # each is asked for from up to eight sides
        self.path: deque[Cell] | None = None
        self.abandoned = False
        self.work = self._explore(self._settled(*start), self._settled(*goal))

    def _settled(self, x: int, y: int, z: int) -> Cell:
        """Where something in the middle of a jump will come down."""
        below = self._footing[self._get(x, y, z - 1)], self._footing[self._get(x, y, z - 2)]
        return x, y, z - (below[0] == WATER or below == (OPEN, FLOOR))

    def _explore(self, start: Cell, goal: Cell) -> Iterator[bool]:
        """Yields once for each cell examined."""
        best = (math.dist(start, goal), start)
        frontier, costs, came_from = [best], {start: 0.0}, dict[Cell, Cell]()
        # There is no use in searching far for a goal that is close.
        for _ in range(min(MOST_CELLS, 40 + round(40 * best[0]))):
            if not frontier or not best[0]:
                break
            here = heapq.heappop(frontier)[1]
            for there, cost in self._steps(*here):
                if there not in costs:
                    costs[there], came_from[there] = costs[here] + cost, here
                    left = math.dist(there, goal)
                    best = min(best, (left, there))
                    heapq.heappush(frontier, (costs[there] + GREED * left, there))
            yield True
        path, cell = deque[Cell](), best[1]
        while cell != start:
            path.appendleft(cell)
            cell = came_from[cell]
        self.path = path

    def _clear(self, x: int, y: int, low: int, high: int) -> bool:
        get, footing = self._get, self._footing
        while low < high and footing[get(x, y, low)] <= WATER:
            low += 1
        return low >= high

    def _landing(self, x: int, y: int, z: int) -> int | None:
        """The height at which a walker ends up, on entering this column at `z`."""
        if (cell := (x, y, z)) not in self._landings:
            self._landings[cell] = self._find_landing(x, y, z)
        return self._landings[cell]

    def _find_landing(self, x: int, y: int, z: int) -> int | None:
        get, footing = self._get, self._footing
        feet = footing[get(x, y, z)]
        if feet == BARRIER or not self._clear(x, y, z + 1, z + self._height + (feet == FLOOR)):
            return None
        if feet != OPEN:
            return z + 1 if feet == FLOOR else z
        for lower in range(z - 1, z - SAFE_DROP - 2, -1):
            if (below := footing[get(x, y, lower)]) != OPEN:
                return None if below == BARRIER else lower + (below == FLOOR)
        return None

    def _steps(self, x: int, y: int, z: int) -> Iterator[tuple[Cell, float]]:
        wading = WADING * (self._footing[self._get(x, y, z)] == WATER)
        if wading and self._footing[self._get(x, y, z + 1)] == WATER:
            yield (x, y, z + 1), 1
            return
        heights = [self._landing(x + dx, y + dy, z) for dx, dy in SIDES]
        for side, (dx, dy) in enumerate(SIDES):
            if (there := heights[side]) is None:
                continue
            if there <= z or self._clear(x, y, z + self._height, there + self._height):
                yield (x + dx, y + dy, there), 1 + wading + 0.5 * abs(there - z)
            across, along = x + dx + SIDES[side - 1][0], y + dy + SIDES[side - 1][1]
            if there == z == heights[side - 1] and self._landing(across, along, z) == z:
                yield (across, along, z), math.sqrt(2) + wading


class Pathfinder:
    def __init__(self, land: Land) -> None:
        self._land = land
        self._footings = {opens: Footing(opens_doors=opens) for opens in (False, True)}
        self._waiting: deque[Search] = deque()

    def ask(self, start: Cell, goal: Cell, height: float, *, opens_doors: bool) -> Search:
        search = Search(self._land, self._footings[opens_doors], math.ceil(height), start, goal)
        self._waiting.append(search)
        return search

    def tick(self) -> int:
        """Searches take turns, so a hopeless one holds up no other. Returns the cells examined."""
        waiting, spent = self._waiting, 0
        while waiting and spent < BUDGET:
            search = waiting.popleft()
            if not search.abandoned and next(search.work, False):
                waiting.append(search)
                spent += 1
        return spent
