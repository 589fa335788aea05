"""Herbs, and the formulas that make pills of them."""

from collections.abc import Mapping, Sequence
from enum import IntFlag, auto
from typing import Literal

import msgspec

Element = Literal["wood", "fire", "earth", "metal", "water"]
CYCLE: tuple[Element, ...] = ("wood", "fire", "earth", "metal", "water")  # each feeds the next
Virtue = Literal[
    "tonic", "blood", "cooling", "sight", "light", "bone", "antidote", "water", "calm", "warming"
]
Heat = Literal["gentle", "steady", "fierce"]
HEATS: dict[Heat, tuple[float, float]] = {
    "gentle": (0.12, 0.4),
    "steady": (0.4, 0.67),
    "fierce": (0.67, 0.95),
}
FURNACE, FUEL, DROSS = "pill_furnace", "group:coals", "dross"


class Herb(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Declared under the id of its item."""

    element: Element
    virtue: Virtue
    potent: bool = False


class Known(IntFlag):
    """What an actor has found out about a formula."""

    CHIEF = auto()
    MINISTER = auto()
    GUIDE = auto()
    HEAT = auto()
    MADE = auto()


PARTS = (Known.CHIEF, Known.MINISTER, Known.GUIDE, Known.HEAT)


class Formula(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Declared under the id of its pill. Any herbs with these properties will do."""

    chief: Virtue
    minister: Virtue
    guide: Element
    heat: Heat
    hint: str
    potent: bool = False  # all three herbs must be

    def fits(self, place: int, herb: Herb) -> bool:
        right = (
            herb.virtue == self.chief,
            herb.virtue == self.minister,
            herb.element == self.guide,
        )
        return right[place]

    def matched(self, herbs: Sequence[Herb], heat: Heat | None) -> Known:
        right = (*(self.fits(place, herb) for place, herb in enumerate(herbs)), heat == self.heat)
        return Known(sum(part for part, is_right in zip(PARTS, right, strict=True) if is_right))

    def choices(self, place: int, herbs: Mapping[str, Herb]) -> list[str]:
        fitting = (key for key, herb in herbs.items() if self.fits(place, herb))
        return [key for key in fitting if herbs[key].potent or not self.potent]


def harmony(chief: Herb, minister: Herb) -> int:
    """1 if the minister's element feeds the chief's, -1 if it quells it, and otherwise 0."""
    steps = (CYCLE.index(chief.element) - CYCLE.index(minister.element)) % len(CYCLE)
    return {1: 1, 2: -1}.get(steps, 0)


def heat_of(level: float) -> Heat | None:
    return next((heat for heat, (low, high) in HEATS.items() if low <= level < high), None)
