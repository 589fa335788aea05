"""Kinds of weapon and of boss, as declared in `config/sandbox/weapons/` and `bosses/`."""

from typing import Annotated, Literal

import msgspec

Seconds = Annotated[float, msgspec.Meta(ge=0, le=5)]
Factor = Annotated[float, msgspec.Meta(ge=0, le=10)]


class WeaponKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a weapon handles. As it is, a fist or a tool."""

    motion: Literal["chop", "slash", "sweep", "thrust", "whirl", "smash"] = "chop"
    reach: Annotated[float, msgspec.Meta(ge=1, le=6)] = 3.6
    seconds: Annotated[float, msgspec.Meta(ge=0.1, le=5)] = 0.45  # from one full blow to the next
    wind_up: Seconds = 0  # of those, before it lands
    arc: Annotated[float, msgspec.Meta(ge=0, le=360)] = 0  # degrees in which it strikes everyone
    knock: Factor = 1
    stagger: Seconds = 0
    combo: Annotated[int, msgspec.Meta(ge=0, le=6)] = 0  # blows in rhythm, of which the last…
    finisher: Factor = 1  # …does this many times the damage, and staggers
    guard: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0  # the share of a blow that it blocks
    parry: Seconds = 0.2  # after it is raised, in which it turns a blow aside whole
    breaks_stone: bool = False


class BossKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Its id is also that of its model, its voice, its loot and its routines."""

    name: str
    phases: Annotated[list[str], msgspec.Meta(min_length=3, max_length=3)]  # their names
    phase_health: Annotated[float, msgspec.Meta(gt=0, le=10_000)]
    damage: Annotated[float, msgspec.Meta(gt=0, le=100)]  # of its plain blow
    level: int  # of gear; weapons and armour below it count for half
    size: tuple[Factor, Factor]  # width and height
    speed: Factor
    altar: str  # a block
    offering: str  # an item, to fight it again
    sparks: str  # a texture recipe
    element: Literal["fire", "water"]
