"""Blocks that have asked to be woken later. A block that is not waiting costs nothing."""

import heapq
from collections import defaultdict
from typing import TYPE_CHECKING

from game.sandbox.sim.bounds import SavedCell, Whole
from game.sandbox.sim.hooks import System
from game.sandbox.world.arrays import Cell
from game.sandbox.world.chunks import TILE, Key

if TYPE_CHECKING:
    from game.sandbox.sim.simulation import Simulation

WAKES_A_TICK = 48  # a flood slows down rather than the frame
Waiting = list[tuple[Whole, SavedCell]]  # ticks to go


class Timers(System):
    key, record = "timers", Waiting

    def __init__(self, sim: "Simulation", saved: Waiting | None) -> None:
        super().__init__(sim, saved)
        self._now = 0
        self._queue = sorted(saved or [])
        self._due = {cell: due for due, cell in self._queue}
        self._parked: defaultdict[Key, list[Cell]] = defaultdict(list)  # due, but out of reach

    def schedule(self, cell: Cell, ticks: int) -> None:
        """Of two requests for a cell, the earlier holds."""
        due = self._now + max(1, ticks)
        if due < self._due.get(cell, due + 1):
            self._due[cell] = due
            heapq.heappush(self._queue, (due, cell))

    def waiting(self, cell: Cell) -> bool:
        return cell in self._due

    def cancel(self, cell: Cell) -> None:
        self._due.pop(cell, None)

    def tick(self) -> None:
        self._now += 1
        sim, queue = self.sim, self._queue
        for tile in self._parked.keys() & sim.land.lights.keys():
            for cell in self._parked.pop(tile):
                heapq.heappush(queue, (self._due.get(cell, 0), cell))
        for _ in range(WAKES_A_TICK):
            if not queue or queue[0][0] > self._now:
                break
            due, cell = heapq.heappop(queue)
            if self._due.get(cell) != due:
                continue
            if not sim.land.ready(cell[0], cell[1]):
                self._parked[cell[0] // TILE, cell[1] // TILE].append(cell)
                continue
            del self._due[cell]
            state = sim.land.get(*cell)
            sim.behaviour(state).due(sim, cell, state)

    def snapshot(self) -> Waiting:
        return [(due - self._now, cell) for cell, due in self._due.items()]
