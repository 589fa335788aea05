"""What every reader returns, and the limits that all of them keep to."""

import math
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from game.engine.errors import PlayerError
from game.engine.text.flow import showable
from game.sandbox.common.sites import LONGEST_TITLE
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.clips import LONGEST_SIDE, MOST_CELLS

NAMESPACE = "fangcun:"  # before our own ids
LARGEST_FILE, LARGEST_UNPACKED = 80 << 20, 128 << 20
MOST_READ, LONGEST_READ = 1 << 24, 2048  # cells; a clip is cut down further
MOST_NAMES, LONGEST_ID = 20_000, 400


class DamagedError(PlayerError):
    def __init__(self, detail: str = "内容不完整") -> None:
        super().__init__(f"文件已损坏：{detail}。")


class TooLargeError(PlayerError):
    def __init__(self, size: Sequence[int]) -> None:
        super().__init__(
            f"这份蓝图太大了（{'×'.join(map(str, size))}）："
            f"每边最多 {LONGEST_SIDE} 格，总共最多 {MOST_CELLS // 10_000} 万格。"
        )


@dataclass
class Schematic:
    """A file's blocks, under the names that it gave them. A bare colour is named `#rrggbb`."""

    names: list[str]
    cells: Array  # [z, y, x] of places in `names`; z is up and y is north
    title: str = ""
    extras: dict[Cell, bytes] = field(default_factory=dict)  # of our own chests and signs


def check_size(size: Sequence[int]) -> int:
    """The number of cells in a box of that size."""
    if min(size) < 1:
        raise DamagedError("尺寸不对")
    if max(size) > LONGEST_READ or math.prod(size) > MOST_READ:
        raise TooLargeError(size)
    return math.prod(size)


def check_names(count: int) -> None:
    if count > MOST_NAMES:
        raise PlayerError(f"这份蓝图里的方块种类太多了，最多 {MOST_NAMES} 种。")


def tidy_title(text: str) -> str:
    return "".join(filter(showable, text[: 8 * LONGEST_TITLE])).strip()[:LONGEST_TITLE]


def renumbered(codes: Array) -> tuple[list[int], Array]:
    """The distinct codes, and each cell's place among them. Quicker than `np.unique`'s inverse."""
    flat = codes.ravel()
    used = np.unique(flat[np.append(True, flat[1:] != flat[:-1])])
    check_names(len(used))
    places = np.zeros(int(used[-1]) + 1, np.uint16)
    places[used] = np.arange(len(used))
    return used.tolist(), places[codes]


def inflate(data: bytes | memoryview) -> bytes:
    """Of a gzip or a zlib stream, with its checksum checked."""
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        plain = inflater.decompress(data, LARGEST_UNPACKED + 1)
    except zlib.error as error:
        raise DamagedError("无法解压") from error
    if len(plain) > LARGEST_UNPACKED:
        raise PlayerError(f"这个文件解压后太大了，最多 {LARGEST_UNPACKED >> 20} MB。")
    if not inflater.eof:
        raise DamagedError
    return plain


class Cursor:
    """Reads forwards through bytes, and never past their end."""

    def __init__(self, data: bytes | memoryview) -> None:
        self._data, self._at = memoryview(data), 0

    @property
    def left(self) -> int:
        return len(self._data) - self._at

    def take(self, count: int) -> memoryview:
        if not 0 <= count <= self.left:
            raise DamagedError
        self._at += count
        return self._data[self._at - count : self._at]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def integer(self, layout: str) -> int:
        return int(self.unpack(layout)[0])

    def text(self, length_layout: str) -> str:
        return str(self.take(self.integer(length_layout)), "utf-8", "replace")
