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

WAKES_A_TICK = 48  # for each kind of block: a flood slows down, but not the frame or a button
Waiting = list[tuple[Whole, SavedCell]]  # ticks to go


class Timers(System):
    key, record = "timers", Waiting

    def __init__(self, sim: "Simulation", saved: Waiting | None) -> None:
        super().__init__(sim, saved)
        self._now = 0
        self._due = {cell: due for due, cell in saved or []}
        self._queues: defaultdict[str, Waiting] = defaultdict(list)  # by block id
        self._parked: defaultdict[Key, list[Cell]] = defaultdict(list)  # until their land is ready
        self._held: dict[Cell, int] = {}  # of blocks whose pack is missing: they do not run
        for cell in self._due:
            self._park(cell)

    def schedule(self, cell: Cell, ticks: int) -> None:
        """Of two requests for a cell, the earlier holds."""
        due = self._now + max(1, ticks)
        if due < self._due.get(cell, due + 1):
            self._due[cell] = due
            heapq.heappush(self._queues[self.sim.land.get(*cell).id], (due, cell))

    def waiting(self, cell: Cell) -> bool:
        return cell in self._due

    def cancel(self, cell: Cell) -> None:
        self._due.pop(cell, None)
        self._held.pop(cell, None)

    def _park(self, cell: Cell) -> None:
        self._parked[cell[0] // TILE, cell[1] // TILE].append(cell)

    def tick(self) -> None:
        self._now += 1
        land = self.sim.land
        for tile in sorted(self._parked.keys() & land.lights.keys()):
            for cell in filter(self.waiting, self._parked.pop(tile)):
                if (state := land.get(*cell)).unknown:
                    self._held[cell] = self._due.pop(cell)  # as it was saved, when `_now` was 0
                else:
                    heapq.heappush(self._queues[state.id], (self._due[cell], cell))
        for queue in tuple(self._queues.values()):
            self._wake(queue)

    def _wake(self, queue: Waiting) -> None:
        sim, woken = self.sim, 0
        while queue and queue[0][0] <= self._now and woken < WAKES_A_TICK:
            due, cell = heapq.heappop(queue)
            if self._due.get(cell) != due:
                continue
            if not sim.land.ready(cell[0], cell[1]):
                self._park(cell)
                continue
            del self._due[cell]
            state, woken = sim.land.get(*cell), woken + 1
            sim.behaviour(state).due(sim, cell, state)

    def snapshot(self) -> Waiting:
        running = [(due - self._now, cell) for cell, due in self._due.items()]
        return running + [(left, cell) for cell, left in self._held.items()]
