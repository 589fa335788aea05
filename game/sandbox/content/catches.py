"""What can be caught with a rod, and where and when."""

from typing import Annotated, Literal, NamedTuple

import msgspec

Water = Literal["fresh", "sea", "cave"]
Hour = Literal["day", "twilight", "night"]
Weather = Literal["clear", "rain", "storm"]
ROD, BAIT = "fishing_rod", "bait"
Centimetres = Annotated[int, msgspec.Meta(ge=0, le=1000)]


class Spot(NamedTuple):
    """Where a float lies, and when."""

    water: Water
    biome: str
    depth: int
    hour: Hour
    weather: Weather
    baited: bool


class Catch(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Declared under the id of its item. An empty list is no condition."""

    how: str  # for the recipe book
    weight: Annotated[float, msgspec.Meta(gt=0, le=1000)]  # against the others that suit the spot
    waters: list[Water] = []
    biomes: list[str] = []
    hours: list[Hour] = []
    weather: list[Weather] = []
    depth: int = 1  # at least
    needs_bait: bool = False
    rare: bool = False  # luck makes it likelier
    pulls: Annotated[int, msgspec.Meta(ge=0, le=20)] = 0  # to land it, once it is hooked
    length: tuple[Centimetres, Centimetres] = (0, 0)

    def suits(self, spot: Spot) -> bool:
        return (
            spot.water in (self.waters or [spot.water])
            and spot.biome in (self.biomes or [spot.biome])
            and spot.hour in (self.hours or [spot.hour])
            and spot.weather in (self.weather or [spot.weather])
            and spot.depth >= self.depth
            and (spot.baited or not self.needs_bait)
        )
