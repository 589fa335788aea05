"""A realm's chunks and records in the store.

A chunk is saved whole, with the names of its states, once an actor has been near it. Neither a
better generator nor a change to the list of blocks can then alter it.
"""

import re
import zlib
from typing import Annotated, Any

import msgspec
import numpy as np

from game.engine.errors import PlayerError
from game.engine.saves.storage import Store
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import MAX_STATES, Blocks
from game.sandbox.voxels.chunks import CELLS, CHUNK, Chunk, Key

DAMAGED = "一片土地的存档已损坏"
REGION = 32  # chunks along a side
CHUNK_KEY = re.compile(r"\w+/chunk/-?\d{1,9}/-?\d{1,9}")
BUILT_KEY = re.compile(r"\w+/built/-?\d{1,9}/-?\d{1,9}")

_Index = Annotated[int, msgspec.Meta(ge=-(2**31), le=2**31)]
Keys = frozenset[tuple[_Index, _Index]]


class DamagedChunkError(PlayerError):
    pass


class _Packed(msgspec.Struct, array_like=True):
    palette: list[str]
    # zlib of [z, y, x] indices: one byte each, or two, low first, past 256 names. The sky above
    # the highest section is left out.
    cells: bytes


def _index_type(names: int) -> str:
    return "<u2" if names > 256 else "u1"


def pack(states: Array, blocks: Blocks) -> bytes:
    flat = states.ravel()
    numbers = np.unique(flat[np.flatnonzero(np.diff(flat, prepend=flat[0] ^ 1) != 0)])
    indices = np.zeros(1 << 16, _index_type(len(numbers)))
    indices[numbers] = np.arange(len(numbers))
    palette = [blocks.states[number].name for number in numbers.tolist()]
    return msgspec.msgpack.encode(_Packed(palette, zlib.compress(indices.take(flat).tobytes(), 1)))


def unpack_names(data: bytes, height: int) -> tuple[list[str], Array]:
    """The palette and the indices into it, checked."""
    try:
        packed = msgspec.msgpack.decode(data, type=_Packed)
        inflater = zlib.decompressobj()
        raw = inflater.decompress(packed.cells, 2 * -(-height // CHUNK) * CELLS + 1)
        indices = np.frombuffer(raw, _index_type(len(packed.palette))).reshape(-1, CHUNK, CHUNK)
    except (msgspec.DecodeError, zlib.error, ValueError, RecursionError) as error:
        raise DamagedChunkError(DAMAGED) from error
    if not (inflater.eof and indices.size) or not indices.max() < len(packed.palette) <= MAX_STATES:
        raise DamagedChunkError(DAMAGED)
    return packed.palette, indices


def unpack(data: bytes, blocks: Blocks, height: int) -> Chunk:
    palette, indices = unpack_names(data, height)
    numbers = [blocks.from_save(name).number for name in palette]
    return Chunk.of(np.array(numbers, np.uint16).take(indices))


def renamed(data: bytes, ids: dict[str, str]) -> bytes:
    """The same chunk, with some blocks under other ids."""
    packed = msgspec.msgpack.decode(data, type=_Packed)
    names = (name.partition("[") for name in packed.palette)
    packed.palette = [ids.get(block, block) + bracket + props for block, bracket, props in names]
    return msgspec.msgpack.encode(packed)


def tighten(data: bytes, height: int) -> bytes:
    """The same chunk, compressed with more care."""
    palette, indices = unpack_names(data, height)
    return msgspec.msgpack.encode(_Packed(palette, zlib.compress(indices.tobytes(), 7)))


class Archive:
    def __init__(self, store: Store, realm: str, blocks: Blocks, height: int) -> None:
        self._store, self._realm, self._blocks, self._height = store, realm, blocks, height
        self._built: dict[Key, Keys] = {}  # by region, so that a save does not grow with the world
        self._known: set[Key] = set()  # found in the store, or about to be put there
        self.waiting: dict[str, object] = {}  # for the next save

    def read(self, key: str) -> bytes | None:
        return self._store.read(f"{self._realm}/{key}")

    def record(self, key: str, kind: Any) -> Any:
        return self._store.load(f"{self._realm}/{key}", kind)

    def _name(self, key: Key) -> str:
        return f"{self._realm}/chunk/{key[0]}/{key[1]}"

    def _built_name(self, region: Key) -> str:
        return f"{self._realm}/built/{region[0]}/{region[1]}"

    def _built_of(self, region: Key) -> Keys:
        if region not in self._built:
            stored = self._store.load(self._built_name(region), Keys)
            self._built.setdefault(region, stored or frozenset())
        return self._built[region]

    def built_in(self, left: int, top: int, count: int) -> list[Key]:
        """The chunks of a square that differ from what the generator made. Safe on any thread."""
        return [
            (x, y)
            for across in range(left // REGION, (left + count - 1) // REGION + 1)
            for down in range(top // REGION, (top + count - 1) // REGION + 1)
            for x, y in self._built_of((across, down))
            if 0 <= x - left < count and 0 <= y - top < count
        ]

    def packed(self, key: Key) -> bytes | None:
        waiting = self.waiting.get(self._name(key))
        return waiting if isinstance(waiting, bytes) else self._store.read(self._name(key))

    def load(self, key: Key) -> Chunk | None:
        """Safe on any thread. A damaged chunk is kept aside, and its land is made anew."""
        data = self.packed(key)
        if data is None:
            return None
        try:
            chunk = unpack(data, self._blocks, self._height)
        except DamagedChunkError:
            self._store.set_aside(self._name(key), data, f"{DAMAGED}，已另行保留并重新生成。")
            return None
        self._known.add(key)
        return chunk

    def has(self, key: Key) -> bool:
        return key in self._known

    def forget(self, key: Key) -> None:
        self._known.discard(key)

    def keep(self, key: Key, chunk: Chunk | bytes, *, built: bool) -> None:
        """Hold a chunk ready for the next save. It may be packed already."""
        self._known.add(key)
        packed = chunk if isinstance(chunk, bytes) else pack(chunk.dense(), self._blocks)
        self.waiting[self._name(key)] = packed
        region = key[0] // REGION, key[1] // REGION
        if built and key not in self._built_of(region):
            self._built[region] |= {key}
            self.waiting[self._built_name(region)] = self._built[region]
