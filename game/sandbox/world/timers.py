"""Blocks that have asked to be woken later. A block that is not waiting costs nothing."""

import heapq
from collections import defaultdict, deque
from collections.abc import Container, Iterator

from game.sandbox.common.bounds import SavedCell, Whole
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.chunks import TILE, Key
from game.sandbox.voxels.land import Land

WAKES_A_TICK = 48  # for each kind of block, shared out among the places where it is due
LATEST = 72_000  # ticks; growth catches up on three days at most
PLACE = 8  # blocks along a side
Waiting = list[tuple[Whole, SavedCell]]  # ticks to go


class Timers:
    def __init__(self, land: Land, saved: Waiting | None) -> None:
        self._land = land
        self._now = 0
        self._late = 0  # ticks, of the block that is being woken
        self._due = {cell: due for due, cell in saved or []}
        self._queue: Waiting = []
        # By block id and place. So a flood slows down, but not the frame, a button or a bucket.
        self._overdue: dict[str, dict[Key, deque[tuple[int, Cell]]]] = {}
        self._parked: defaultdict[Key, list[Cell]] = defaultdict(list)  # until their land is ready
        self._held: dict[Cell, int] = {}  # of blocks whose pack is missing: they do not run
        for cell in self._due:
            self._park(cell)

    def schedule(self, cell: Cell, ticks: int) -> None:
        """Of two requests for a cell, the earlier holds."""
        self._set(cell, self._now + max(1, ticks))

    def resume(self, cell: Cell, ticks: int) -> None:
        """Count from when the block now being woken was due, so that a late one catches up."""
        self._set(cell, self._now - self._late + max(1, ticks))

    @property
    def late(self) -> int:
        """Ticks by which the block now being woken is overdue."""
        return self._late

    def skip(self, ticks: int) -> None:
        self._now += min(ticks, LATEST)

    def _set(self, cell: Cell, due: int) -> None:
        if due < self._due.get(cell, due + 1):
            self._due[cell] = due
            heapq.heappush(self._queue, (due, cell))

    def waiting(self, cell: Cell) -> bool:
        return cell in self._due

    def cells_in(self, chunks: Container[Key]) -> list[Cell]:
        return [cell for cell in self._due if (cell[0] >> 4, cell[1] >> 4) in chunks]

    def cancel(self, cell: Cell) -> None:
        self._due.pop(cell, None)
        self._held.pop(cell, None)

    def _park(self, cell: Cell) -> None:
        self._parked[cell[0] // TILE, cell[1] // TILE].append(cell)

    def tick(self) -> Iterator[Cell]:
        """Yields the cells that are due."""
        self._now += 1
        land = self._land
        for tile in sorted(self._parked.keys() & land.lights.keys()):
            for cell in filter(self.waiting, self._parked.pop(tile)):
                if land.get(*cell).unknown:
                    self._held[cell] = self._due.pop(cell)  # as it was saved, when `_now` was 0
                else:
                    heapq.heappush(self._queue, (self._due[cell], cell))
        while self._queue and self._queue[0][0] <= self._now:
            x, y, z = (entry := heapq.heappop(self._queue))[1]
            places = self._overdue.setdefault(land.get(x, y, z).id, {})
            places.setdefault((x // PLACE, y // PLACE), deque()).append(entry)
        for places in self._overdue.values():
            yield from self._wake(places)

    def _wake(self, places: dict[Key, deque[tuple[int, Cell]]]) -> Iterator[Cell]:
        woken = 0
        while places and woken < WAKES_A_TICK:
            entries = places.pop(place := next(iter(places)))
            due, cell = entries.popleft()
            if entries:
                places[place] = entries  # to the back of the line
            if self._due.get(cell) != due:
                continue
            if self._land.ready(cell[0], cell[1]):
                del self._due[cell]
                woken += 1
                self._late = min(self._now - due, LATEST)
                yield cell
                self._late = 0
            else:
                self._park(cell)

    def snapshot(self) -> Waiting:
        running = [(max(-LATEST, due - self._now), cell) for cell, due in self._due.items()]
        return running + [(left, cell) for cell, left in self._held.items()]
