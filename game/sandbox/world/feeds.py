"""How the land around an actor reaches their client: whole, or only where it differs."""

from collections.abc import Collection

import numpy as np

from game.sandbox.protocol.events import ChunkEdits, Event, LandChanged, LandDiffers
from game.sandbox.storage.archive import pack
from game.sandbox.voxels.chunks import CELLS, Chunk, Key, Section, TileLight
from game.sandbox.voxels.tiles import View
from game.sandbox.world.loader import chunks_of
from game.sandbox.world.realm import Realm

SIMULATED = 48  # blocks around a guest that the world loads
MOST_EDITS = 400  # in a chunk; with more it is sent whole
WHOLE_AT_ONCE = 48


class SharedFeed:
    """For a client in this process, which shares the sections and their light."""

    def __init__(self) -> None:
        self._tiles: Collection[Key] = ()
        self._keys: set[Key] = set()
        self._chunks: dict[Key, tuple[Section, ...]] = {}
        self._lights: dict[Key, TileLight] = {}
        self._version = -1

    def follow(self, view: View) -> View:
        """Returns the view that the world must load."""
        self._tiles, self._version = view.near_tiles(), -1
        self._keys = chunks_of(self._tiles)
        return view

    def resend(self, key: Key) -> None: ...

    def changes(self, realm: Realm) -> list[Event]:
        land = realm.land
        if land.version == self._version:
            return []
        self._version = land.version
        loaded = ((key, land.chunks.get(key)) for key in self._keys)
        chunks = {key: chunk.sections() for key, chunk in loaded if chunk}
        lights = {tile: land.lights[tile] for tile in self._tiles if tile in land.lights}
        changes = (
            tuple(each for each in chunks.items() if self._chunks.get(each[0]) is not each[1]),
            tuple(
                (k, v.layers, v.packed) for k, v in lights.items() if self._lights.get(k) is not v
            ),
            tuple(self._chunks.keys() - chunks.keys()),
            tuple(self._lights.keys() - lights.keys()),
        )
        self._chunks, self._lights = chunks, lights
        return [LandChanged(*changes)] * any(changes)


class DifferenceFeed:
    """For a guest, who makes the land from the seed, and lights it.

    A chunk that has been built on is sent whole, once, and after that its edits. Of any other that
    the world has loaded, a checksum is sent, since an older version may have made it otherwise.
    """

    def __init__(self) -> None:
        self._keys: set[Key] = set()
        self._fresh: list[Key] = []  # yet to be looked at, the nearest last
        self._owed: set[Key] = set()
        self._watched: dict[Key, tuple[Chunk, tuple[Section, ...]]] = {}  # as the guest has them
        self._version = -1

    def follow(self, view: View) -> View:
        before, self._keys, self._version = (
            self._keys - {*self._fresh},
            chunks_of(view.near_tiles()),
            -1,
        )
        self._fresh = sorted(
            self._keys - before, key=lambda k: -abs(16 * k[0] - view.x) - abs(16 * k[1] - view.y)
        )
        self._watched = {key: each for key, each in self._watched.items() if key in self._keys}
        self._owed &= self._keys
        return view._replace(distance=SIMULATED, detail=SIMULATED)

    def resend(self, key: Key) -> None:
        if key in self._keys:
            self._owed.add(key)
            self._version = -1

    def changes(self, realm: Realm) -> list[Event]:
        land, archive = realm.land, realm.archive
        if land.version == self._version and not self._fresh:
            return []
        self._version, edits, sums, whole = land.version, [], [], {}
        for key, (chunk, sent) in tuple(self._watched.items()):
            if (sections := chunk.sections()) is not sent:
                self._watched[key] = chunk, sections
                if (edited := _edits(realm, key, sent, chunk)) is None:
                    self._owed.add(key)
                else:
                    edits.append(edited)
            if land.chunks.get(key) is not chunk:
                del self._watched[key]
        while self._fresh and len(self._owed) < WHOLE_AT_ONCE:
            if (key := self._fresh.pop()) in land.unsaved or archive.built_in(*key, 1):
                self._owed.add(key)
        for key in self._keys.difference(self._watched, self._fresh):
            if loaded := land.chunks.get(key):
                self._watched[key] = loaded, loaded.sections()
                sums.append((key, loaded.checksum()))
        for key in self._owed:
            if key in self._watched:
                whole[key] = pack(self._watched[key][0].dense(), realm.blocks)
            elif stored := archive.packed(key):
                whole[key] = stored
        self._owed = set()
        changes = tuple(edits), tuple(whole.items()), tuple(sums)
        return [LandDiffers(*changes)] * any(changes)


def _edits(realm: Realm, key: Key, sent: tuple[Section, ...], chunk: Chunk) -> ChunkEdits | None:
    """None if there are too many."""
    old, offsets, numbers = Chunk(sent), [], []
    sections = chunk.sections()
    for layer in range(max(len(sent), len(sections))):
        if sent[layer : layer + 1] != sections[layer : layer + 1]:
            before, now = old.dense([layer]).ravel(), chunk.dense([layer]).ravel()
            changed = np.flatnonzero(before != now)
            offsets += (changed + layer * CELLS).tolist()
            numbers += now[changed].tolist()
    if len(offsets) > MOST_EDITS:
        return None
    return ChunkEdits(key, tuple(offsets), tuple(realm.blocks.states[n].name for n in numbers))
