"""What a player made and keeps in the profile. An import adds it to ours, and replaces none."""

import itertools
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple, TypeVar

import msgspec

T = TypeVar("T")
Records = Mapping[str, bytes]


class UserContent(NamedTuple):
    """One kind, such as notes. Its functions are given only the records under `prefixes`.

    `merge` returns the first's records, with whatever the second has besides. The first's keep
    their keys, because the progress that goes with them may name them.
    """

    noun: str  # with its measure word
    prefixes: tuple[str, ...]
    merge: Callable[[Records, Records], Records]
    count: Callable[[Records], int] = len

    def among(self, records: Records) -> dict[str, bytes]:
        return {key: data for key, data in records.items() if key.startswith(self.prefixes)}


def decoded(data: bytes | None, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(data or b"", type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def free_number(pattern: str, wanted: int, taken: Container[str]) -> int:
    """The `wanted` one, or else the first with which `pattern` gives a key that is not taken."""
    numbers = itertools.chain([wanted], itertools.count(1))
    return next(number for number in numbers if pattern.format(number) not in taken)
