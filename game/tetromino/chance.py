"""Randomness whose whole state is one number, so that a save holds it."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")

MASK = (1 << 64) - 1


class Chance(Struct):
    state: int


def roll(chance: Chance) -> float:
    """A number from 0 up to 1, by the SplitMix64 algorithm."""
    chance.state = bits = (chance.state + 0x9E3779B97F4A7C15) & MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
    return ((bits ^ bits >> 31) >> 11) / (1 << 53)


def one_of(chance: Chance, options: Sequence[T]) -> T:
    return options[int(roll(chance) * len(options))]


def shuffled(chance: Chance, options: Sequence[T]) -> list[T]:
    return sorted(options, key=lambda _: roll(chance))
