"""Random choices that depend on nothing but a seed and a place."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Chooser:
    def __init__(self, *key: object) -> None:
        # Python guarantees the sequence of `random` for a text seed, and of no other method.
        self.share = random.Random(" ".join(map(str, key))).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.share() * (high - low + 1))

    def shuffled(self, choices: Sequence[T]) -> list[T]:
        return sorted(choices, key=lambda _: self.share())

    def name(self, parts: Sequence[str]) -> str:
        """One of each part's `a|b`, joined."""
        return "".join(self.pick(part.split("|")) for part in parts)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]
