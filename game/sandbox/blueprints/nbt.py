"""Named Binary Tags, the container of a .schem file.

Reading is bounded in depth and in tags, and copies no array.
"""

import struct
from collections.abc import Container
from typing import Any

import numpy as np

from game.engine.errors import PlayerError
from game.sandbox.blueprints.schematic import Cursor, DamagedError

END, SHORT, INT, BYTES, STRING, LIST, COMPOUND, INTS = 0, 2, 3, 7, 8, 9, 10, 11
NUMBERS = {1: ">b", SHORT: ">h", INT: ">i", 4: ">q", 5: ">f", 6: ">d"}
ARRAYS = {BYTES: "u1", INTS: ">i4", 12: ">i8"}
DEEPEST, MOST_TAGS = 64, 1_500_000


class Short(int):
    """Written in two bytes."""


class _Reader(Cursor):
    tags = 0
    last: Container[str] = ()
    finished = False

    def value(self, kind: int, depth: int) -> Any:
        self.tags += 1
        if depth > DEEPEST or self.tags > MOST_TAGS:
            raise PlayerError(f"这个文件的附加数据太多了，最多 {MOST_TAGS // 10_000} 万项。")
        if kind in NUMBERS:
            return self.unpack(NUMBERS[kind])[0]
        if kind == STRING:
            return self.text(">H")
        if kind in ARRAYS:
            return self._array(ARRAYS[kind], self.integer(">i"))
        if kind == LIST:
            inner, count = self.unpack(">Bi")
            if inner in NUMBERS:
                return self._array(NUMBERS[inner], max(0, count))
            return [self.value(inner, depth + 1) for _ in range(count)]
        if kind != COMPOUND:
            raise DamagedError("里面有无法识别的数据")
        fields = {}
        while not self.finished and (inner := self.integer("B")) != END:
            name = self.text(">H")
            fields[name] = self.value(inner, depth + 1)
            self.finished |= name in self.last
        return fields

    def _array(self, layout: str, count: int) -> Any:
        return np.frombuffer(self.take(count * np.dtype(layout).itemsize), layout)


def decode(data: bytes, last: Container[str] = ()) -> dict[str, Any]:
    """The root compound, as far as the first field with one of the `last` names."""
    reader = _Reader(data)
    reader.last = last
    if reader.integer("B") != COMPOUND:
        raise DamagedError("它不是 .schem 文件")
    reader.text(">H")
    root: dict[str, Any] = reader.value(COMPOUND, 0)
    return root


def _text(text: str) -> bytes:
    return struct.pack(">H", len(text.encode())) + text.encode()


def _tag(value: object) -> tuple[int, bytes]:
    """A tuple is an array of integers, and a list holds compounds."""
    match value:
        case Short():
            return SHORT, struct.pack(">H", value)
        case int():
            return INT, struct.pack(">i", value)
        case str():
            return STRING, _text(value)
        case bytes():
            return BYTES, struct.pack(">i", len(value)) + value
        case tuple():
            return INTS, struct.pack(f">i{len(value)}i", len(value), *value)
        case list():
            items = b"".join(_tag(each)[1] for each in value)
            return LIST, struct.pack(">Bi", COMPOUND, len(value)) + items
    assert isinstance(value, dict)
    return COMPOUND, b"".join(_named(*each) for each in value.items()) + bytes([END])


def _named(name: str, value: object) -> bytes:
    kind, payload = _tag(value)
    return bytes([kind]) + _text(name) + payload


def encode(root: dict[str, Any]) -> bytes:
    return _named("", root)
