"""Biomes, trees and ores."""

from typing import Annotated, Literal

import msgspec

from game.sandbox.voxels.chunks import HIGHEST_WORLD

HOME_REALM = "home"
Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]
Axis = Annotated[float, msgspec.Meta(ge=-1, le=1)]
Depth = Annotated[int, msgspec.Meta(ge=0, le=HIGHEST_WORLD)]
Trunk = Annotated[int, msgspec.Meta(ge=1, le=12)]
LandId = Literal["classic", "continents", "flat", "void"]  # a world's home realm, for good
LEVEL_LANDS = ("flat", "void")  # they have only the biome that plays "spawn"
# Generators ask for a biome by the part that it plays, never by name.
Role = Literal[
    "", "spawn", "marsh", "strange", "mountains", "peaks", "shore", "sea", "reef", "cloud", "void",
    "karst", "danxia", "granite", "terraces", "loess", "dunes", "oasis", "plateau", "salt_lake",
    "glacier", "meadow", "delta", "mangrove", "island", "volcano",
    "kelp_sea", "coral_sea", "deep_sea", "frozen_sea", "cave", "tea",
]  # fmt: skip
TreeForm = Literal[
    "round", "oval", "cone", "parasol", "weeping", "stilted", "tiered", "palm", "stalk", "cap",
    "mound", "spire", "fallen",
]  # fmt: skip
GiantForm = Literal["giant", "banyan", "giant_weeping", "giant_cone", "giant_cap", "arch"]
LEAFLESS = ("stalk", "mound", "spire", "fallen", "arch")


class Biome(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    top: str
    soil: str
    realm: str = HOME_REALM
    land: LandId | None = None  # if it is only found in one
    role: Role = ""
    climate: tuple[Axis, Axis] | None = None  # the warmth and wetness it is closest to
    trees: dict[str, Chance] = {}  # in each tree cell
    plants: dict[str, Chance] = {}  # on each block
    hanging: dict[str, Chance] = {}  # from a cave's roof
    ores: dict[str, Chance] = {}  # in a cave's walls
    # These five are for the continents alone.
    scatter: dict[str, Chance] = {}  # more `trees`
    giants: dict[str, Chance] = {}  # in each batch
    afloat: dict[str, Chance] = {}  # on each block of shallow water
    patches: list[str] = []  # other tops, which its landform lays
    rock: list[str] = []  # in bands, from the bottom up and then again; by default stone
    snowy: bool = False
    dry: bool = False

    def found_in(self, land: str | None) -> bool:
        if land in LEVEL_LANDS and self.realm == HOME_REALM:
            return self.role == "spawn"
        return self.land in (None, land)


class Species(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    form: TreeForm | GiantForm
    trunk: str
    height: tuple[Trunk, Trunk]
    leaves: str = ""


class Seabed(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Declared under the id of its biome."""

    plants: dict[str, Chance] = {}  # on each block of the floor
    thickets: dict[str, Chance] = {}  # instead, in patches
    reefs: list[str] = []  # blocks that heads of coral are made of
    vents: bool = False
    ice: bool = False


class Vein(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Declared under the id of its ore. Heights are for a sea at 48, and stretch with it."""

    heights: tuple[Depth, Depth]
    count: Annotated[int, msgspec.Meta(ge=1, le=200)]  # in each batch
    size: Annotated[int, msgspec.Meta(ge=1, le=64)]
    mountains: Annotated[int, msgspec.Meta(ge=0, le=200)] = 0  # in each 64 blocks above the sea
    barren: tuple[Depth, Depth] = (0, 0)  # heights where the continents have none of it
