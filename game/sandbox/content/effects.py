"""Timed effects and talismans. Both work by lending traits to whoever has them."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec
from msgspec.structs import astuple

LONGEST_EFFECT = 3600  # seconds
GRADES = 3
Lasting = Annotated[float, msgspec.Meta(gt=0, le=LONGEST_EFFECT)]
Effects = Annotated[
    dict[Annotated[str, msgspec.Meta(max_length=100)], Lasting], msgspec.Meta(max_length=256)
]  # seconds, by id
Share = Annotated[float, msgspec.Meta(ge=-1, le=10)]
Colour = Annotated[str, msgspec.Meta(pattern="^#[0-9a-f]{6}$")]
Needs = dict[str, Annotated[int, msgspec.Meta(ge=1, le=64)]]
Gear = Literal["weapon", "tool", "bow", "rod", "shield", "head", "body", "legs", "feet"]


class Traits(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Each adds up over all that lend it, and 0 is no change."""

    # Shares more of something.
    speed: Share = 0
    swim: Share = 0
    leap: Share = 0
    damage: Share = 0
    dig: Share = 0
    luck: Share = 0  # in fishing, and the chance of more from an ore
    thorns: Share = 0  # of a blow, returned to the nearest monster
    # Shares less of something.
    guard: Share = 0  # harm
    fire_proof: Share = 0
    gills: Share = 0  # need of air
    stamina: Share = 0  # hunger
    stealth: Share = 0  # distance at which monsters notice
    steady: Share = 0  # knock-back
    cushion: Share = 0  # height of a fall
    # Health a second.
    heal: Share = 0
    poison: Share = 0  # it never kills
    burn: Share = 0
    # On or off.
    night_vision: Share = 0
    slow_fall: Share = 0
    purity: Share = 0  # no harmful effect takes hold, but for burning
    magnet: Share = 0
    ore_sight: Share = 0
    rebirth: Share = 0  # a deadly blow ends the effect instead

    @property
    def pace(self) -> float:
        return max(0.2, 1 + self.speed)

    @property
    def might(self) -> float:
        """What the damage that it deals is multiplied by."""
        return max(0.2, 1 + self.damage)

    @property
    def frailty(self) -> float:
        """What the damage that it takes is multiplied by."""
        return max(0.3, 1 - self.guard)


NO_TRAITS = Traits()


def combined(all_traits: Iterable[Traits]) -> Traits:
    return Traits(*map(sum, zip(*map(astuple, all_traits), strict=True)))


class Effect(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    note: str
    icon: str  # a texture recipe
    colour: Colour  # of the motes around a creature that has it
    traits: Traits
    harmful: bool = False


class Talisman(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Its numbers are for the first grade, and are multiplied by the grade."""

    name: str
    note: str  # `{}` is its strength
    strength: Share  # for the note, and for its `rule`
    colour: Colour
    needs: tuple[Needs, Needs, Needs]  # for each grade, besides paper and cinnabar
    fits: list[Gear] = []  # by default, whatever wears out
    traits: Traits = NO_TRAITS  # while it is held or worn
    inflicts: Effects = {}  # on what it strikes
    rule: Literal["", "tough", "mend", "leech", "thunder", "bane", "smelt"] = ""
