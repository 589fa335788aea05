"""Edits of many blocks at once. They are worked out on a draft, away from the land."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from game.sandbox.protocol.messages import message
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.chunks import CHUNK, Chunk, Key, Section
from game.sandbox.voxels.clips import (
    KEEP,
    LONGEST_SIDE,
    MOST_CELLS,
    CellData,
    Region,
    column,
    layers_of,
    read_region,
)
from game.sandbox.world.features.console import RefusedError
from game.sandbox.world.loader import generate_chunks
from game.sandbox.world.realm import Realm

# Which blocks then look at their neighbours: all in and around the edit, those around, or none.
Settling = Literal["all", "around", "none"]


class Stroke(NamedTuple):
    region: Region
    paint: Callable[[Array], Array | int]  # from the states there to new ones, or `KEEP`

    @classmethod
    def of(cls, region: Region, numbers: Array) -> "Stroke":
        return cls(region, lambda _: numbers)


def require_within_limits(region: Region) -> None:
    if region.too_large:
        raise RefusedError(message("edit_too_large", MOST_CELLS, LONGEST_SIDE))


@dataclass
class Edit:
    strokes: Sequence[Stroke]  # each sees the work of those before it
    settling: Settling = "all"
    data: dict[Cell, CellData] = field(default_factory=dict)
    carried: dict[Cell, Cell] = field(default_factory=dict)  # data goes to each cell from another
    slow: bool = False  # to work out, however small it is
    continues: bool = False  # the edit before, as one step of undo
    loosens: bool = False  # sand, which undo could not fetch back from where it falls

    @property
    def volume(self) -> int:
        return sum(stroke.region.volume for stroke in self.strokes)

    @property
    def chunks(self) -> set[Key]:
        return {key for stroke in self.strokes for key in stroke.region.chunks()}


class Patch(NamedTuple):
    """The states that some cells of a region had, compressed."""

    region: Region
    packed: bytes

    @classmethod
    def of(cls, region: Region, numbers: Array) -> "Patch":
        return cls(region, zlib.compress(numbers.tobytes(), 1))

    def numbers(self, _: Array | None = None) -> Array:
        return np.frombuffer(zlib.decompress(self.packed), np.uint16).reshape(self.region.shape)


def painted(chunk: Chunk, key: Key, region: Region, numbers: Array) -> Chunk:
    """A new chunk, which shares the sections that the region does not reach."""
    layers = layers_of(region)
    states = chunk.dense(layers).copy()
    whole = column(key, layers.start * CHUNK, layers.stop * CHUNK)
    np.copyto(states[region.within(whole)], numbers, where=numbers != KEEP)
    sections: list[Section] = [*chunk.sections(), *[0] * layers.stop]
    new = Chunk.of(states).sections()
    sections[layers.start : layers.stop] = (*new, *[0] * (len(layers) - len(new)))
    return Chunk(sections)


class Change(NamedTuple):
    """What an edit does to one chunk."""

    base: Chunk
    chunk: Chunk
    region: Region
    old: Array  # `KEEP` where nothing changes, and likewise
    new: Array


def compare(key: Key, base: Chunk, chunk: Chunk) -> Change | None:
    count = max(base.top, chunk.top) // CHUNK
    before, after = ((*each.sections(), *[0] * count) for each in (base, chunk))
    if not (differing := [n for n in range(count) if before[n] != after[n]]):
        return None
    layers = range(differing[0], differing[-1] + 1)
    old, new = base.dense(layers), chunk.dense(layers)
    same, region = old == new, column(key, layers.start * CHUNK, layers.stop * CHUNK)
    return Change(base, chunk, region, np.where(same, KEEP, old), np.where(same, KEEP, new))


class Draft:
    """Private copies of chunks, whether or not they are loaded. Any thread may work on it."""

    def __init__(self, realm: Realm, keys: set[Key]) -> None:
        self._realm, self._keys, loaded = realm, keys, realm.land.chunks
        self.bases = {key: Chunk(loaded[key].sections()) for key in keys if key in loaded}
        self._painted: dict[Key, Chunk] = {}

    def chunk(self, key: Key) -> Chunk:
        if key not in self.bases:
            self._load(key)
        return self._painted.get(key) or self.bases[key]

    def _load(self, key: Key) -> None:
        archive = self._realm.archive
        if saved := archive.load(key):
            self.bases[key] = saved
            return
        left, top = ((part - 1) | 1 for part in key)  # as the loader batches them
        for each, chunk in generate_chunks(self._realm.terrain, left, top).items():
            if each in self._keys and each not in self.bases:
                self.bases[each] = archive.load(each) or chunk

    def read(self, region: Region) -> Array:
        return read_region(region, self.chunk, self._realm.land.height)

    def apply(self, stroke: Stroke) -> None:
        region = stroke.region
        numbers = np.broadcast_to(np.uint16(stroke.paint(self.read(region))), region.shape)
        for key in region.chunks():
            part = region.overlap(column(key, 0, self._realm.land.height))
            if part.volume:
                self._painted[key] = painted(
                    self.chunk(key), key, part, numbers[part.within(region)]
                )

    def change(self, key: Key) -> Change | None:
        return compare(key, self.bases[key], self._painted[key]) if key in self._painted else None
