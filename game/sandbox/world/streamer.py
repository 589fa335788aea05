"""Keeps the land around the player built, on a thread, nearest first.

NumPy lets go of the interpreter lock for its long operations, so a thread keeps frames as steady as
a process would, and shares the chunks without copying them.
"""

import math
import threading
import time
from collections import Counter
from queue import SimpleQueue

import numpy as np

from game.sandbox.world.archive import Archive
from game.sandbox.world.builder import Builder, Built, Order
from game.sandbox.world.chunks import CHUNK, Land
from game.sandbox.world.tiles import Plan, Tile

REPLAN_DISTANCE = 8
SMOOTH_SHARE = 0.66  # of the detail distance: beyond it, each face has one light
KEEP_RADIUS = 4  # chunks this near the player are saved whole
REST = 2.5  # for each unit of work
URGENT_DISTANCE, URGENT_BACKLOG = 56, 24
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
# The two layers of light that a tile shares with its neighbour on each side.
SEAMS = (np.s_[:, :, -2:], np.s_[:, :, :2], np.s_[:, -2:], np.s_[:, :2])


class Streamer:
    def __init__(self, land: Land, archive: Archive, builder: Builder) -> None:
        self._land, self._archive, self._builder = land, archive, builder
        self.shown: dict[Tile, Built] = {}  # replaced, never changed, so the view can compare
        self._built: dict[Tile, Built] = {}
        self._revisions: Counter[Tile] = Counter()
        self._plan: Plan | None = None
        self._caves = 0.0
        self._to_keep: list[tuple[int, int]] = []
        self._news = False
        self._jobs: list[Order] = []
        self._started: set[Order] = set()
        self._done: SimpleQueue[Built | Exception] = SimpleQueue()
        self._wake = threading.Condition()
        self._closing, self._hurried = False, True
        self._thread = threading.Thread(target=self._work, name="land", daemon=True)
        self._thread.start()

    @property
    def progress(self) -> float:
        """The share of the wanted tiles that are built."""
        wanted = self._plan.wanted if self._plan else {}
        return sum(tile in self._built for tile in wanted) / max(1, len(wanted))

    def follow(self, x: float, y: float, view: float, detail: float, caves: float) -> None:
        """Tiles within `caves` blocks are meshed with their caves; the others are sealed.

        With `caves` under `detail`, the player is taken to be outdoors, and sees into caves only
        through a mouth that is as near.
        """
        plan = self._plan
        if (
            plan is None
            or math.hypot(x - plan.x, y - plan.y) > REPLAN_DISTANCE
            or (view + REPLAN_DISTANCE, detail) != (plan.view, plan.detail)
        ):
            self._plan = Plan(x, y, view + REPLAN_DISTANCE, detail)
            near = range(-KEEP_RADIUS, KEEP_RADIUS + 1)
            keys = [(int(x // CHUNK) + dx, int(y // CHUNK) + dy) for dx in near for dy in near]
            self._to_keep = [key for key in keys if not self._archive.has(key)]
            self._news = True
        if caves != self._caves:
            self._caves, self._news = caves, True

    def update(self) -> None:
        """Once a frame: take finished tiles, and tell the thread what to do next."""
        self._note_changes()
        while not self._done.empty():
            self._take(self._done.get())
        if self._news:
            self._reschedule()
        self.keep_nearby(2)

    def rebuild_now(self, x: int, y: int) -> None:
        """Show an edit of the player's, with its light, in this very frame."""
        self._note_changes()
        while stale := [
            built
            for tile, built in self._built.items()
            if tile.level == 0
            and built.revision < self._revisions[tile]
            and tile.distance(x, y) <= CHUNK
        ]:
            order = stale[0].order._replace(revision=self._revisions[stale[0].tile])
            self._install(self._builder.build(order))

    def settle(self) -> None:
        """Wait until everything wanted is built."""
        self.update()
        while self._jobs or self._started:
            with self._wake:
                self._hurried = True
                self._wake.notify()
            self._take(self._done.get())
            if not self._jobs:
                self.update()

    def keep_nearby(self, most: int | None = None) -> None:
        """Pack chunks near the player for the next save, at most so many."""
        loaded = [key for key in self._to_keep if key in self._land.chunks]
        for key in loaded[:most]:
            self._to_keep.remove(key)
            if not self._archive.has(key):
                self._archive.keep(key, self._land.chunks[key].states, built=False)

    def close(self) -> None:
        with self._wake:
            self._closing = True
            self._wake.notify()
        self._thread.join()

    def _work(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._jobs or self._closing)
                if self._closing:
                    return
                self._started.add(job := self._jobs[-1])
                self._jobs.pop()
            start = time.thread_time()
            try:
                self._done.put(self._builder.build(job, self._built.get(job.tile)))
            except Exception as error:
                self._done.put(error)
            # With time in hand it rests between tiles, so that no frame meets several of them.
            with self._wake:
                self._wake.wait_for(
                    lambda: self._hurried or self._closing, REST * (time.thread_time() - start)
                )

    def _note_changes(self) -> None:
        while self._land.changed_tiles:
            self._revisions[Tile(0, *self._land.changed_tiles.pop())] += 1
            self._news = True

    def _take(self, result: Built | Exception) -> None:
        if isinstance(result, Exception):
            raise result
        with self._wake:
            self._started.discard(result.order)
        self._news = True
        present = self._built.get(result.tile)
        wanted = self._plan is not None and result.tile in self._plan.wanted
        if wanted and (present is None or present.revision <= result.revision):
            self._install(result)

    def _install(self, built: Built) -> None:
        tile, light = built.tile, built.light
        self._built[tile], self._news = built, True
        if light is None:
            return
        self._builder.load_around(tile)  # in case its chunks were let go while it was being built
        self._land.lights[tile.column, tile.row] = light
        # Light is right everywhere once all tiles agree along their seams.
        for side, (dx, dy) in enumerate(SIDES):
            other = self._built.get(Tile(0, tile.column + dx, tile.row + dy))
            if other is None or other.light is None or other.revision < self._revisions[other.tile]:
                continue
            if not np.array_equal(light[SEAMS[side]], other.light[SEAMS[side ^ 1]]):
                self._revisions[other.tile] += 1

    def _reschedule(self) -> None:
        assert self._plan
        self._news = False
        self.shown = {tile: self._built[tile] for tile in self._plan.cover(self._built)}
        self._let_go(self._plan)
        jobs, reach, plan = [], self._caves + REPLAN_DISTANCE, self._plan
        if self._caves < plan.detail and not self._near_cave_mouth(plan, reach):
            reach = -1
        for tile, distance in self._plan.wanted.items():
            built = self._built.get(tile)
            smooth = distance < SMOOTH_SHARE * plan.detail + REPLAN_DISTANCE
            order = Order(tile, self._revisions[tile], tile.level > 0 or distance > reach, smooth)
            if not built or built.order != order:
                jobs.append((distance, order))
        with self._wake:
            self._jobs = [job for _, job in sorted(jobs, reverse=True) if job not in self._started]
            nearest = min((distance for distance, _ in jobs), default=math.inf)
            self._hurried = nearest < URGENT_DISTANCE or len(jobs) > URGENT_BACKLOG
            self._wake.notify()

    def _near_cave_mouth(self, plan: Plan, reach: float) -> bool:
        near = (b.cave_mouths for t, b in self._built.items() if t.distance(plan.x, plan.y) < reach)
        offsets = (mouths - (plan.x, plan.y) for mouths in near if mouths is not None)
        return any(((each * each).sum(axis=1) < reach**2).any() for each in offsets)

    def _let_go(self, plan: Plan) -> None:
        for tile in [t for t in self._built if t not in plan.wanted and t not in self.shown]:
            del self._built[tile], self._revisions[tile]
            if tile.level == 0:
                del self._land.lights[tile.column, tile.row]
        near = [tile for tile in (*plan.wanted, *self._built) if tile.level == 0]
        # Batch (i, j) holds chunks 2i - 1 and 2i; tile (i, j) needs batches i and i + 1.
        needed = {(t.column + dx, t.row + dy) for t in near for dx in (0, 1) for dy in (0, 1)}
        for key in tuple(self._land.chunks):
            if ((key[0] + 1) >> 1, (key[1] + 1) >> 1) not in needed:
                chunk = self._land.chunks[key]
                if key in self._land.unsaved:
                    self._land.unsaved.remove(key)
                    self._archive.keep(key, chunk.states, built=True)
                del self._land.chunks[key]
                self._archive.forget(key)
