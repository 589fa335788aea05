"""Kinds of creature, as declared in `config/sandbox/creatures/`."""

from functools import cache
from typing import Annotated, Literal

import msgspec

from game.engine.content import load_config
from game.engine.errors import PlayerError
from game.sandbox.sim.content import FOLDER
from game.sandbox.sim.player import HOME_REALM
from game.sandbox.world.blocks import Yield

Positive = Annotated[float, msgspec.Meta(gt=0)]


class Habitat(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where a kind appears by itself."""

    realm: str = HOME_REALM
    biomes: list[str] = []  # any, if empty
    where: Literal["surface", "caves", "anywhere"] = "surface"
    light: Literal["day", "dark", "any"] = "any"  # "dark" is no daylight and no lamp
    ground: list[str] = []  # blocks or groups; any firm top, if empty
    group: tuple[int, int] = (1, 1)
    weight: Positive = 1  # against the others that suit the same spot
    from_day: int = 1


class Kind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    mind: str
    health: Positive
    size: tuple[Positive, Positive]  # width and height, in blocks
    model: str = ""  # by default, its own id
    voice: str = ""  # a sound; it is asked for as "call", "hurt" and "die"
    speed: float = 2.0  # blocks a second, at a walk
    hostile: bool = False  # counts as a monster, and leaves when the world is peaceful
    damage: float = 0
    sight: float = 14
    heft: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0  # how much knock-back it shrugs off
    flies: bool = False
    climbs: bool = False
    opens_doors: bool = False
    fireproof: bool = False
    shuns_sun: bool = False  # it fades away in daylight
    stays: bool = False  # never forgotten, however far the player goes
    eats: list[str] = []  # it follows these items, and breeds when fed one
    drops: list[Yield] = []
    gives: dict[str, str] = {}  # for the recipe book: items that its mind hands out, and how
    spawn: list[Habitat] = []


@cache
def kinds() -> dict[str, Kind]:
    table: dict[str, Kind] = {}
    for file in sorted((FOLDER / "creatures").glob("*.toml")):
        for key, kind in load_config(file, dict[str, Kind]).items():
            if table.setdefault(key, kind) is not kind:
                raise PlayerError(f"配置文件 {file} 有误：{key} 已经定义过了。")
    return table
