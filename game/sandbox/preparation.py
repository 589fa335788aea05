"""What a world needs first, made on a thread while the menu shows."""

import threading
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from game.engine.errors import PlayerError
from game.engine.jobs import Jobs
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.content.loading import PACKS, load_content
from game.sandbox.content.nature import HOME_REALM, LandId
from game.sandbox.content.registry import Content
from game.sandbox.voxels.chunks import CHUNK, TILE
from game.sandbox.world.loader import batches_of
from game.sandbox.worldgen.realms import Terrains

MOST_PACK_FILES = 20_000


@lru_cache(1)
def _content(data: Path, packs_seen: object) -> Content:
    """One for as long as the packs stay the same, since many caches are keyed by it."""
    return load_content(data)


class Preparation:
    """A player who is quicker than the thread waits for its result, and does not repeat it.

    A broken pack is reported only when a world is opened.
    """

    def __init__(self, data: Path, jobs: Jobs) -> None:
        self._data, self._jobs = data, jobs
        self._lock = threading.RLock()
        self._terrains = lru_cache(1)(Terrains)
        self._expected: tuple[int, int, LandId] | None = None
        jobs.run(self._load, bool)

    @property
    def content(self) -> Content:
        seen = []
        for file in islice((self._data / PACKS).rglob("*"), MOST_PACK_FILES):
            with suppress(OSError):
                seen.append((file, file.stat().st_mtime_ns, file.stat().st_size))
        with self._lock:
            return _content(self._data, frozenset(seen))

    def expect(self, seed: int, height: int, land: LandId) -> None:
        """Find the spawn of a world that is likely to be made, and generate the land around it."""
        if (seed, height, land) != self._expected:
            self._expected = seed, height, land
            self._jobs.run(partial(self._explore, self._expected), bool)

    def take_terrains(self, content: Content, seed: int, height: int, land: LandId) -> Terrains:
        """The expected world's, if this is it. Either way, that work ends."""
        self._expected = None
        with self._lock:
            terrains = self._terrains(content, seed, height, land)
            self._terrains.cache_clear()
        return terrains

    def _load(self) -> None:
        with suppress(PlayerError), self._lock:
            looks_of(self.content.blocks)

    def _explore(self, world: tuple[int, int, LandId]) -> None:
        with suppress(PlayerError):
            with self._lock:
                if world is not self._expected:
                    return
                terrain = self._terrains(self.content, *world)[HOME_REALM]
                x, y, _ = terrain.spawn()
            for left, top in batches_of((x // TILE, y // TILE)):
                if world is self._expected:
                    terrain.prepare_batch(left * CHUNK, top * CHUNK)
