"""Keeps the land around a realm's actors loaded and lit, on a thread, nearest first."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from game.sandbox.common.worker import Worker
from game.sandbox.protocol.events import Surveyed
from game.sandbox.voxels.arrays import SIDEWAYS, filled_height, tops
from game.sandbox.voxels.blocks import OPAQUE
from game.sandbox.voxels.chunks import CHUNK, Chunk, Key, TileLight
from game.sandbox.voxels.light import emission_table, light_tile
from game.sandbox.voxels.tiles import Tile, View
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Realm
from game.sandbox.worldgen.terrain import Terrain

AHEAD_DELAY = 12  # blocks, added to the distance of a tile from where an actor is heading
KEEP_RADIUS = 4  # chunks this near an actor are saved whole
# The two layers of light that a tile shares with its neighbour on each side.
SEAMS = (np.s_[:, :, -2:], np.s_[:, :, :2], np.s_[:, -2:], np.s_[:, :2])


class _Lit(NamedTuple):
    tile: Key
    revision: int  # how often its blocks or light had changed
    light: TileLight


class _Survey(NamedTuple):
    tile: Tile
    asker: int


class _Surveyed(NamedTuple):
    survey: _Survey
    event: Surveyed


def chunks_of(tiles: Iterable[Key]) -> set[Key]:
    """Those that the tiles hold, with the margin that their light and meshes need."""
    return {
        (2 * x + dx, 2 * y + dy) for x, y in tiles for dx in range(-1, 3) for dy in range(-1, 3)
    }


def batches_of(tile: Key) -> list[Key]:
    """Batches are offset from tiles by a chunk, so four of them hold a tile and its margin."""
    return [(2 * tile[0] + dx, 2 * tile[1] + dy) for dx in (-1, 1) for dy in (-1, 1)]


def generate_chunks(terrain: Terrain, left: int, top: int) -> dict[Key, Chunk]:
    """Two by two, which is one batch."""
    batch = terrain.take_batch(left * CHUNK, top * CHUNK)
    batch = batch[: CHUNK * -(-filled_height(batch) // CHUNK) or CHUNK]
    return {
        (left + dx, top + dy): Chunk.of(batch[:, dy * CHUNK :, dx * CHUNK :][:, :CHUNK, :CHUNK])
        for dx, dy in product((0, 1), repeat=2)
    }


def read_batch(realm: Realm, left: int, top: int) -> dict[Key, Chunk]:
    """Each chunk as it is loaded, or else as it was saved, or else new. Safe on any thread."""
    keys = list(product((left, left + 1), (top, top + 1)))
    found = {k: chunk for k in keys if (chunk := realm.land.chunks.get(k) or realm.archive.load(k))}
    return found if len(found) == len(keys) else generate_chunks(realm.terrain, left, top) | found


class Loader:
    def __init__(self, realm: Realm) -> None:
        self._realm, self._land, self._archive = realm, realm.land, realm.archive
        self._emission = emission_table(realm.blocks)
        self._wanted: dict[Key, float] = {}  # tiles, with their distances
        self._revisions: Counter[Key] = Counter()
        self._lit: dict[Key, int] = {}  # the revision that each tile's light is of
        self._surveys: dict[_Survey, float] = {}
        self._to_keep: list[Key] = []
        self._news = False
        self._worker = Worker("land", self._work)

    def follow(self, views: Sequence[View], ahead: Sequence[View] = ()) -> None:
        """Land `ahead` of a fast actor comes next after that under their feet."""
        self._wanted, self._news = {}, True
        near, keys = range(-KEEP_RADIUS, KEEP_RADIUS + 1), []
        for delay, group in ((0, views), (AHEAD_DELAY, ahead)):
            for tile, away in (each for view in group for each in view.near_tiles().items()):
                self._wanted[tile] = min(away + delay, self._wanted.get(tile, math.inf))
        for view in views:
            x, y = int(view.x // CHUNK), int(view.y // CHUNK)
            keys += [(x + dx, y + dy) for dx in near for dy in near]
        self._to_keep = [key for key in keys if not self._archive.has(key)]
        self._let_go()

    def survey(self, actor: Actor, tile: Tile) -> None:
        """Tell them what has been built in a distant tile. Mostly that is nothing, and quick."""
        if self._built_in(tile):
            self._surveys[_Survey(tile, actor.id)] = tile.distance(actor.body.x, actor.body.y)
            self._news = True
        else:
            actor.emit(Surveyed(tile, ()))

    def update(self, *, wait: bool = False) -> None:
        """Take what is finished, and tell the thread what to do next."""
        self._note_changes()
        while True:
            for result in self._worker.results(wait=wait):
                self._take(result)
            if self._news:
                self._reschedule()
            if not (wait and self._worker.busy):
                break
        if self._to_keep:
            self.keep_nearby(1)

    def relight_now(self, x: int, y: int) -> None:
        """So that an actor's own edit shows, with its light, in this very frame."""
        self._note_changes()
        while stale := [
            tile
            for tile, revision in self._lit.items()
            if revision < self._revisions[tile] and Tile(0, *tile).distance(x, y) <= CHUNK
        ]:
            self._take(self._light(stale[0], self._revisions[stale[0]]))

    def keep_nearby(self, most: int | None = None) -> None:
        """Pack chunks near the actors for the next save, at most so many."""
        loaded = [key for key in self._to_keep if key in self._land.chunks]
        for key in loaded[:most]:
            self._to_keep.remove(key)
            if not self._archive.has(key):
                self._archive.keep(key, self._land.chunks[key], built=False)

    def close(self) -> None:
        for system in self._realm.background:
            system.close()
        self._worker.close()

    # On either thread

    def _work(self, job: tuple[Key, int] | _Survey) -> _Lit | _Surveyed:
        return self._shrink(job) if isinstance(job, _Survey) else self._light(*job)

    def _light(self, tile: Key, revision: int) -> _Lit:
        self._load_around(tile)
        return _Lit(tile, revision, light_tile(self._land, tile, self._emission))

    def _load_around(self, tile: Key) -> None:
        for left, top in batches_of(tile):
            for key, chunk in read_batch(self._realm, left, top).items():
                self._land.chunks.setdefault(key, chunk)

    def _built_in(self, tile: Tile) -> list[Key]:
        chunks = 2 << tile.level
        return self._archive.built_in(tile.column * chunks, tile.row * chunks, chunks)

    def _shrink(self, survey: _Survey) -> _Surveyed:
        step, patches = 1 << survey.tile.level, []
        for key in self._built_in(survey.tile):
            if chunk := self._land.chunks.get(key) or self._archive.load(key):
                states, cells = chunk.dense(), CHUNK // step
                above_caves = max(0, int(tops(states >= OPAQUE).min()) - 1)
                # The higher a state's number the more solid it is, so thin towers survive this.
                shrunk = states[above_caves:].reshape(-1, cells, step, cells, step).max(axis=(2, 4))
                patches.append((key, above_caves, shrunk.tobytes()))
        return _Surveyed(survey, Surveyed(survey.tile, tuple(patches)))

    # On the main thread

    def _note_changes(self) -> None:
        while self._land.changed_tiles:
            self._revisions[self._land.changed_tiles.pop()] += 1
            self._news = True

    def _take(self, result: _Lit | _Surveyed) -> None:
        self._news = True
        if isinstance(result, _Surveyed):
            self._surveys.pop(result.survey, None)
            for actor in self._realm.actors:
                if actor.id == result.survey.asker:
                    actor.emit(result.event)
        elif result.tile in self._wanted and self._lit.get(result.tile, -1) < result.revision:
            self._install(*result)

    def _install(self, tile: Key, revision: int, light: TileLight) -> None:
        land = self._land
        if not chunks_of([tile]) <= land.chunks.keys():  # let go while it was being lit
            return
        land.lights[tile], self._lit[tile] = light, revision
        land.version += 1
        array = light.array
        # Light is right everywhere once all tiles agree along their seams.
        for side, (dx, dy) in enumerate(SIDEWAYS):
            key = tile[0] + dx, tile[1] + dy
            if (other := land.lights.get(key)) and self._lit[key] >= self._revisions[key]:
                top = CHUNK * (1 + max(light.layers[-1], other.layers[-1]))
                ours, theirs = array[SEAMS[side]], other.array[SEAMS[side ^ 1]]
                if not np.array_equal(ours[light.rows(top)], theirs[other.rows(top)]):
                    self._revisions[key] += 1

    def _reschedule(self) -> None:
        self._news = False
        jobs: list[tuple[float, tuple[Key, int] | _Survey]] = [
            (away, (tile, self._revisions[tile]))
            for tile, away in self._wanted.items()
            if self._lit.get(tile, -1) < self._revisions[tile]
        ]
        self._worker.schedule(jobs + [(away, survey) for survey, away in self._surveys.items()])

    def _let_go(self) -> None:
        land = self._land
        for tile in self._lit.keys() - self._wanted.keys():
            del self._lit[tile], land.lights[tile]
        for key in set(land.chunks.copy()) - chunks_of(self._wanted):
            if key in land.unsaved:
                land.unsaved.remove(key)
                self._archive.keep(key, land.chunks[key], built=True)
            del land.chunks[key]
            self._archive.forget(key)
        land.version += 1
