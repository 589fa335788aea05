"""Realms, and their skies."""

from typing import Literal

import msgspec

STAR_SEA = "starsea"


class RealmKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    generator: Literal["overworld", "islands"]
    sky: str
    needs: list[str] = []  # items that it takes to get there


class Palette(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    sun: float  # the sun's height, -1 to 1, at which it holds
    zenith: str
    horizon: str
    glow: str
    ambient: str
    direct: str
    stars: float = 0


class SkyKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """With `sun_angle` it stands still, and has no weather."""

    palettes: list[Palette]
    sun_angle: float | None = None
    clouds: float = 0.32
    cloud_height: float = 1.15  # of the land's height
