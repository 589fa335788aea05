"""A chunk is a column of sections, 16 blocks on a side. Only a mixed section costs memory."""

import struct
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import AIR

CHUNK = 16
TILE = 32  # light and meshes are made for two by two chunks at a time
CELLS = CHUNK**3
OPEN_SKY = 15
HIGHEST_WORLD = 496
PADDED = TILE + 2
PLAIN_LINES = np.array([[0] * PADDED, [OPEN_SKY] * PADDED], np.uint16)
LINE = np.dtype((np.bytes_, 2 * PADDED))  # as text, since NumPy compares that quickest
Key = tuple[int, int]
# The one state that fills it; or its cells as [z, y, x] in runs, each a 16-bit state and a 16-bit
# length. Neither can change, so the world, its clients and their threads share sections.
Section = int | bytes
RUN = struct.Struct("=HH")


def _cells_of(sections: Iterable[Section]) -> Array:
    joined = b"".join([RUN.pack(s, CELLS) if isinstance(s, int) else s for s in sections])
    runs = np.frombuffer(joined, np.uint16)
    return runs[::2].repeat(runs[1::2])


@lru_cache(256)  # world and client read the same sections
def _unpacked(section: Section) -> memoryview:
    return _cells_of([section]).data.toreadonly()


def _sections(states: Array) -> list[Section]:
    if spare := -len(states) % CHUNK:
        states = np.pad(states, ((0, spare), (0, 0), (0, 0)))
    cells = states.ravel()
    begins = np.empty(len(cells) + 1, bool)
    np.not_equal(cells[1:], cells[:-1], out=begins[1:-1])
    begins[::CELLS] = True
    starts = begins.nonzero()[0]
    runs = np.empty((len(starts) - 1, 2), np.uint16)
    runs[:, 0], runs[:, 1] = cells.take(starts[:-1]), starts[1:] - starts[:-1]
    firsts = starts.searchsorted(np.arange(0, len(begins), CELLS)).tolist()
    return [
        runs[first:end].tobytes() if end - first > 1 else runs.item(first, 0)
        for first, end in pairwise(firsts)
    ]


class _Cells(dict[int, memoryview]):
    """By layer. Few sections are ever read a cell at a time, and only those stay unpacked."""

    __slots__ = ("sections",)

    def __init__(self, sections: tuple[Section, ...]) -> None:
        self.sections = sections

    def section(self, layer: int) -> Section:
        return self.sections[layer] if layer < len(self.sections) else AIR

    def peek(self, layer: int) -> memoryview:
        """Without keeping it, for whoever passes over all the land."""
        return self.get(layer) or _unpacked(self.section(layer))

    def __missing__(self, layer: int) -> memoryview:
        return self.setdefault(layer, _unpacked(self.section(layer)))


class Chunk:
    __slots__ = ("_edited", "cells", "top")

    def __init__(self, sections: Sequence[Section]) -> None:
        self._edited: set[int] = set()  # their `cells` are private copies, for now
        self._adopt(list(sections))

    @classmethod
    def of(cls, states: Array) -> "Chunk":
        return cls(_sections(states))

    def _adopt(self, sections: list[Section]) -> None:
        while sections and sections[-1] == AIR:
            sections.pop()
        self.cells = _Cells(tuple(sections))  # far quicker than NumPy for one cell at a time
        self.top = CHUNK * len(sections)  # all is air from here up

    def sections(self) -> tuple[Section, ...]:
        """The same object until the chunk is next edited."""
        if self._edited:
            sections = list(map(self.cells.section, range(self.top // CHUNK)))
            for layer in self._edited:
                (sections[layer],) = _sections(self.dense([layer]))
            self._adopt(sections)
            self._edited = set()
        return self.cells.sections

    def checksum(self) -> int:
        return zlib.crc32(
            b"".join(s if isinstance(s, bytes) else b"%d," % s for s in self.sections())
        )

    def filling(self, layer: int) -> int | None:
        """The one state of a section, or None for a mixture."""
        if layer in self._edited:
            return None
        section = self.cells.section(layer)
        return section if isinstance(section, int) else None

    def writable(self, layer: int) -> memoryview:
        if layer not in self._edited:
            self._edited.add(layer)
            self.cells[layer] = memoryview(bytearray(self.cells[layer])).cast("H")
            self.top = max(self.top, CHUNK * (layer + 1))
        return self.cells[layer]

    def dense(self, layers: Iterable[int] | None = None) -> Array:
        """Those sections as one array of [z, y, x]; by default, all that are not sky."""
        layers = range(max(1, self.top // CHUNK)) if layers is None else layers
        if not self._edited:
            return _cells_of(map(self.cells.section, layers)).reshape(-1, CHUNK, CHUNK)
        joined = b"".join(map(self.cells.peek, layers))
        return np.frombuffer(joined, np.uint16).reshape(-1, CHUNK, CHUNK)

    def scatter(self, offsets: Array, numbers: Array) -> None:
        """Write many cells at once, by their places in the flattened `dense`."""
        layers, places = np.divmod(offsets, CELLS)
        for layer in np.bincount(layers).nonzero()[0].tolist():
            here = layers == layer
            np.frombuffer(self.writable(layer), np.uint16)[places[here]] = numbers[here]


class TileLight:
    """The light of a tile's busy layers, as [z, y, x] with a cell of padding all round.

    Most lines along x are all dark or all open sky, and share one copy. So `packed` holds, in rows
    of PADDED words: the height, the number of each line as [z, y], and then the lines.
    """

    __slots__ = ("_lines", "_numbers", "_starts", "layers", "packed")

    def __init__(self, layers: Sequence[int], packed: bytes) -> None:
        self.layers, self.packed = tuple(layers), packed
        table = np.frombuffer(packed, np.uint16).reshape(-1, PADDED)
        height = table.item(0)
        self._numbers, self._lines = table[1 : 1 + height], table[1 + height :]
        # A layer that was left out has the light of the one before it.
        kept = np.searchsorted(layers, np.arange(layers[-1] + 1), "right") - 1
        self._starts: list[int] = (1 + CHUNK * kept).tolist()

    @classmethod
    def of(cls, layers: Sequence[int], light: Array) -> "TileLight":
        lines = np.ascontiguousarray(light).reshape(-1, PADDED)
        whole, shared = lines.view(LINE).ravel(), PLAIN_LINES.view(LINE).ravel()
        numbers = (whole == shared[1]).astype(np.uint16)
        own = np.flatnonzero((whole != shared[0]) > numbers)
        numbers[own] = np.arange(len(shared), len(shared) + len(own))
        parts = np.full(PADDED, len(light), np.uint16), numbers, PLAIN_LINES, lines.take(own, 0)
        return cls(layers, b"".join(part.data for part in parts))

    @property
    def array(self) -> Array:
        """Unpacked anew each time."""
        return self._lines.take(self._numbers, 0)

    def at(self, x: int, y: int, z: int) -> int:
        layer, numbers = z >> 4, self._numbers
        if not 0 <= layer < len(self._starts):
            return OPEN_SKY
        if (row := self._starts[layer] + (z & 15)) >= len(numbers):
            return OPEN_SKY
        word: int = self._lines.item(numbers.item(row, (y & 31) + 1), (x & 31) + 1)
        return word

    def at_each(self, x: Array, y: Array, z: Array) -> Array:
        """No `z` may be negative."""
        starts, last = np.array([*self._starts, len(self._numbers)]), len(self._numbers) - 1
        rows = np.minimum(starts.take(z >> 4, mode="clip") + (z & 15), last)
        words: Array = self._lines[self._numbers[rows, (y & 31) + 1], (x & 31) + 1]
        return words

    def rows(self, top: int) -> Array:
        """Where in `array` each height under `top` is; its last row is open sky."""
        starts = np.array([*self._starts, *[len(self._numbers)] * (top // CHUNK)])
        rows: Array = np.minimum(starts[:, None] + np.arange(CHUNK), len(self._numbers) - 1)
        return rows.ravel()[:top]
