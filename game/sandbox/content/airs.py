"""How the air and the water of a biome look, and what drifts in them."""

from typing import Annotated, Literal

import msgspec

Color = Annotated[str, msgspec.Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Size = Annotated[float, msgspec.Meta(ge=0.005, le=0.5)]
Speed = Annotated[float, msgspec.Meta(ge=-20, le=20)]
When = Literal["day", "night", "underground", "underwater"]


class Motes(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    when: list[When]
    colors: tuple[Color, Color]
    amount: Share = 0.5
    size: tuple[Size, Size] = (0.04, 0.04)  # half the width and the height, in blocks
    velocity: tuple[Speed, Speed, Speed] = (0, 0, 0)
    wander: Annotated[float, msgspec.Meta(ge=0, le=4)] = 0.6  # blocks
    tumble: Speed = 0  # radians a second
    glows: bool = False


class Air(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    biomes: list[str] = []  # one that names none is for everywhere else
    cave: Color = "#07080a"  # what distance fades to underground
    water: Color = "#27809c"  # and under water, near the surface
    clarity: Annotated[float, msgspec.Meta(ge=4, le=96)] = 34  # blocks seen under water
    cloud_sea: bool = False
    motes: list[Motes] = []  # the first that fits is shown
