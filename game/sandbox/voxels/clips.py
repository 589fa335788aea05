"""Boxes of cells, and clips: blocks lifted out of the land, with their chests' contents."""

import math
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import MAX_STATES, Blocks, State
from game.sandbox.voxels.chunks import CHUNK, Chunk, Key
from game.sandbox.voxels.turning import flipped, turned

MOST_CELLS, LONGEST_SIDE = 4_194_304, 512  # of a clip, or of one edit
SKIP = ""  # in a palette: leave what is there
KEEP = 0xFFFF  # the same among state numbers; no state has it
CellData = Mapping[str, bytes]  # JSON, by the key of the system that keeps it


def shifted(cell: Cell, by: Cell, sign: int = 1) -> Cell:
    return cell[0] + sign * by[0], cell[1] + sign * by[1], cell[2] + sign * by[2]


class Region(NamedTuple):
    low: Cell
    high: Cell  # the first cell beyond it, along each axis

    @classmethod
    def between(cls, a: Cell, b: Cell) -> "Region":
        """Both corners are in it."""
        (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(a, b, strict=True))
        return cls((x0, y0, z0), (x1 + 1, y1 + 1, z1 + 1))

    @classmethod
    def at(cls, low: Cell, size: Cell) -> "Region":
        return cls(low, shifted(low, size))

    @property
    def size(self) -> Cell:
        return shifted(self.high, self.low, -1)

    @property
    def last(self) -> Cell:
        return shifted(self.high, (1, 1, 1), -1)

    @property
    def shape(self) -> Cell:
        """Of its array, which is [z, y, x]."""
        return self.size[::-1]

    @property
    def volume(self) -> int:
        return math.prod(self.size)

    @property
    def too_large(self) -> bool:
        return self.volume > MOST_CELLS or max(self.size) > LONGEST_SIDE

    def holds(self, cell: Cell) -> bool:
        (x0, y0, z0), (x1, y1, z1), (x, y, z) = self.low, self.high, cell
        return x0 <= x < x1 and y0 <= y < y1 and z0 <= z < z1

    def grown(self, by: int) -> "Region":
        return Region(shifted(self.low, (by, by, by), -1), shifted(self.high, (by, by, by)))

    def overlap(self, other: "Region") -> "Region":
        """It has no volume if they are apart."""
        x0, y0, z0 = map(max, self.low, other.low)
        x1, y1, z1 = map(min, self.high, other.high)
        return Region((x0, y0, z0), (max(x0, x1), max(y0, y1), max(z0, z1)))

    def within(self, outer: "Region") -> tuple[slice, ...]:
        """Its place in the array of a region around it."""
        starts, stops = shifted(self.low, outer.low, -1), shifted(self.high, outer.low, -1)
        return tuple(map(slice, starts[::-1], stops[::-1]))

    def chunks(self) -> Iterator[Key]:
        spans = (range(self.low[n] // CHUNK, self.last[n] // CHUNK + 1) for n in (0, 1))
        return ((x, y) for x, y in product(*spans))


def column(key: Key, bottom: int, top: int) -> Region:
    x, y = key[0] * CHUNK, key[1] * CHUNK
    return Region((x, y, bottom), (x + CHUNK, y + CHUNK, top))


def layers_of(region: Region) -> range:
    return range(region.low[2] // CHUNK, region.last[2] // CHUNK + 1)


def read_region(region: Region, chunk_at: Callable[[Key], Chunk | None], height: int) -> Array:
    """Air, where there is no chunk."""
    numbers = np.zeros(region.shape, np.uint16)
    for key in region.chunks():
        part = region.overlap(column(key, 0, height))
        if part.volume and (chunk := chunk_at(key)):
            layers = layers_of(part)
            whole = column(key, layers.start * CHUNK, layers.stop * CHUNK)
            numbers[part.within(region)] = chunk.dense(layers)[part.within(whole)]
    return numbers


def present(numbers: Array) -> list[int]:
    """The states that occur in an array, without sorting it."""
    seen = np.zeros(1 << 16, bool)
    seen[numbers] = True
    found: list[int] = np.flatnonzero(seen).tolist()
    return found


def gathered(cells: Mapping[Cell, int], region: Region | None = None) -> tuple[Region, Array]:
    """Loose cells as an array, by default of the least region that holds them."""
    places = np.array(list(cells))
    region = region or Region.between(places.min(axis=0).tolist(), places.max(axis=0).tolist())
    numbers = np.full(region.shape, KEEP, np.uint16)
    numbers[tuple((places - region.low).T[::-1])] = list(cells.values())
    return region, numbers


def restated(numbers: Array, blocks: Blocks, change: Callable[[State], State]) -> Array:
    table = np.full(1 << 16, KEEP, np.uint16)
    for number in present(numbers):
        if number != KEEP:
            table[number] = change(blocks.states[number]).number
    return table.take(numbers)


@dataclass(frozen=True, eq=False)
class Clip:
    palette: tuple[str, ...]  # names of states, or `SKIP`
    cells: Array  # [z, y, x] places in the palette
    data: Mapping[Cell, CellData] = field(default_factory=dict)  # from its lowest corner

    @classmethod
    def of(
        cls, numbers: Array, blocks: Blocks, data: Mapping[Cell, CellData] | None = None
    ) -> "Clip":
        found, places = present(numbers), np.zeros(1 << 16, np.uint16)
        places[found] = np.arange(len(found))
        palette = tuple(SKIP if n == KEEP else blocks.states[n].name for n in found)
        return cls(palette, places.take(numbers), data or {})

    @property
    def size(self) -> Cell:
        height, depth, width = self.cells.shape
        return width, depth, height

    def numbers(self, blocks: Blocks) -> Array:
        table = [blocks.from_save(name).number if name else KEEP for name in self.palette]
        return np.array(table, np.uint16).take(self.cells)

    def without_air(self) -> "Clip":
        return replace(self, palette=tuple(SKIP if n == "air" else n for n in self.palette))

    def _renamed(self, blocks: Blocks, change: Callable[[State], State]) -> tuple[str, ...]:
        return tuple(name and change(blocks.from_save(name)).name for name in self.palette)

    def turned(self, blocks: Blocks, quarters: int = 1) -> "Clip":
        """Anticlockwise, seen from above."""
        return Clip(
            self._renamed(blocks, lambda state: turned(blocks, state, quarters)),
            np.rot90(self.cells, quarters, (2, 1)),
            {turned_cell(cell, self.size, quarters): data for cell, data in self.data.items()},
        )

    def flipped(self, blocks: Blocks, axis: int = 0) -> "Clip":
        """East for west; or, with `axis` 1, north for south."""
        return Clip(
            self._renamed(blocks, lambda state: flipped(blocks, state, axis)),
            np.flip(self.cells, 2 - axis),
            {flipped_cell(cell, self.size, axis): data for cell, data in self.data.items()},
        )

    def oriented(self, blocks: Blocks, quarters: int, flip: bool) -> "Clip":
        """Flipped east for west if need be, and then turned."""
        return (self.flipped(blocks) if flip else self).turned(blocks, quarters)

    def pack(self) -> "PackedClip":
        cells = zlib.compress(self.cells.astype("<u2").tobytes(), 1)
        data = tuple((cell, dict(each)) for cell, each in self.data.items())
        return PackedClip(self.size, self.palette, cells, data)


def turned_cell(cell: Cell, size: Cell, quarters: int) -> Cell:
    (x, y, z), (width, depth, _) = cell, size
    for _ in range(quarters % 4):
        x, y, width, depth = depth - 1 - y, x, depth, width
    return x, y, z


def flipped_cell(cell: Cell, size: Cell, axis: int) -> Cell:
    x, y, z = cell
    return (x, size[1] - 1 - y, z) if axis else (size[0] - 1 - x, y, z)


_Side = Annotated[int, msgspec.Meta(ge=0, le=LONGEST_SIDE)]
_Name = Annotated[str, msgspec.Meta(max_length=1000)]


class PackedClip(msgspec.Struct, frozen=True, array_like=True):
    """A clip as commands and events carry it."""

    size: tuple[_Side, _Side, _Side]
    palette: Annotated[tuple[_Name, ...], msgspec.Meta(max_length=MAX_STATES)]
    cells: Annotated[bytes, msgspec.Meta(max_length=3 * MOST_CELLS)]
    data: tuple[tuple[tuple[_Side, _Side, _Side], dict[_Name, bytes]], ...] = ()

    def unpack(self) -> Clip:
        """Raises ValueError if it does not hold together."""
        region = Region.at((0, 0, 0), self.size)
        if region.too_large or not region.volume:
            raise ValueError("a clip of no size, or too large")
        try:
            raw = zlib.decompressobj().decompress(self.cells, 2 * region.volume + 2)
        except zlib.error as error:
            raise ValueError("a damaged clip") from error
        cells = np.frombuffer(raw, "<u2").reshape(region.shape)
        if cells.max() >= len(self.palette) or not all(region.holds(c) for c, _ in self.data):
            raise ValueError("a damaged clip")
        return Clip(self.palette, cells, dict(self.data))
