"""Kinds of creature, as declared in `config/sandbox/creatures/`."""

from typing import Annotated, Literal

import msgspec

from game.sandbox.content.effects import Effects
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.voxels.blocks import Yield

Positive = Annotated[float, msgspec.Meta(gt=0, le=10_000)]
Size = Annotated[float, msgspec.Meta(ge=0.1, le=8)]
Herd = Annotated[int, msgspec.Meta(ge=1, le=12)]
Offset = Annotated[float, msgspec.Meta(ge=-4, le=4)]

RANK_GROWTH = 0.07  # of a model, for each rank


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A head or a rump that lies outside the body. It can be struck, but stops at no wall."""

    ahead: Offset  # of the body's middle, in blocks
    above: Offset  # the feet
    size: tuple[Size, Size]


class Habitat(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where a kind appears by itself."""

    realm: str = HOME_REALM
    biomes: list[str] = []  # any, if empty
    where: Literal["surface", "caves", "anywhere"] = "surface"
    medium: Literal["ground", "water", "air"] = "ground"
    depth: Annotated[int, msgspec.Meta(ge=1, le=32)] = 1  # of the water, at least
    light: Literal["day", "night", "dark", "any"] = "any"  # "dark" is no daylight and no lamp
    ground: list[str] = []  # blocks or groups; any firm top, if empty
    group: tuple[Herd, Herd] = (1, 1)
    weight: Positive = 1  # against the others that suit the same spot
    from_day: int = 1
    odds: Annotated[float, msgspec.Meta(gt=0, le=1)] = 1  # that a try which suits it counts
    most: Annotated[int, msgspec.Meta(ge=1, le=200)] = 200  # no more appear once so many are about


class CreatureKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    mind: str
    health: Positive
    size: tuple[Size, Size]  # width and height, in blocks
    parts: Annotated[list[Part], msgspec.Meta(max_length=8)] = []
    model: str = ""  # by default, its own id
    voice: str = ""  # a sound; it is asked for as "call", "warn", "hurt" and "die"
    speed: float = 2.0  # blocks a second, at a walk
    hostile: bool = False  # counts as a monster, and leaves when the world is peaceful
    damage: float = 0
    inflicts: Effects = {}  # on an actor whom it hurts
    sight: float = 14
    heft: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0  # how much knock-back it shrugs off
    flies: bool = False
    swims: bool = False  # it moves freely under water, where others float
    sinks: bool = False  # it walks along the bottom
    breathes: Literal["air", "water", "both"] = "air"  # it stifles in the other
    climbs: bool = False
    opens_doors: bool = False
    fireproof: bool = False
    shuns_sun: bool = False  # it fades away in daylight
    stays: bool = False  # never forgotten, however far the player goes
    eats: list[str] = []  # it follows these items, and breeds when fed one
    fears: list[str] = []  # blocks and items that its mind shrinks from
    names: list[str] = []  # suggested for a pet
    drops: list[Yield] = []
    gives: dict[str, str] = {}  # for the recipe book: items that its mind hands out, and how
    spawn: list[Habitat] = []
