"""Every kind of content as its files declare it, and where each entry came from."""

from collections.abc import Container
from pathlib import Path
from typing import Any

import msgspec

from game.engine.content import ConfigError, convert
from game.sandbox.content.airs import Air
from game.sandbox.content.alchemy import Formula, Herb
from game.sandbox.content.catches import Catch
from game.sandbox.content.combat import BossKind, WeaponKind
from game.sandbox.content.creatures import CreatureKind
from game.sandbox.content.effects import Effect, Talisman
from game.sandbox.content.errands import ErrandKind
from game.sandbox.content.goals import Chapter, Goal
from game.sandbox.content.items import Form, Item, Recipe
from game.sandbox.content.loot import Loot, Prize, Trade
from game.sandbox.content.nature import Biome, Seabed, Species, Vein
from game.sandbox.content.realms import RealmKind, SkyKind
from game.sandbox.content.structures import Design, StructureKind, Style
from game.sandbox.content.vehicles import VehicleKind
from game.sandbox.voxels.blocks import Block
from game.sandbox.voxels.shapes import Shape
from models_procedural.sandbox.creatures import MODELS
from models_procedural.sandbox.creatures.rig import Model

# Each is a folder of TOML files in a pack, and an attribute of `Tables`.
KINDS: dict[str, Any] = {
    "shapes": Shape,
    "forms": Form,
    "blocks": Block,
    "effects": Effect,
    "talismans": Talisman,
    "weapons": WeaponKind,
    "bosses": BossKind,
    "items": Item,
    "herbs": Herb,
    "formulas": Formula,
    "catches": Catch,
    "groups": str,
    "recipes": Recipe,
    "models": Model,
    "creatures": CreatureKind,
    "vehicles": VehicleKind,
    "species": Species,
    "veins": Vein,
    "seabeds": Seabed,
    "biomes": Biome,
    "legend": str,
    "designs": Design,
    "structures": StructureKind,
    "styles": Style,
    "loot": Loot,
    "trades": Trade,
    "errands": ErrandKind,
    "prizes": Prize,
    "chapters": Chapter,
    "goals": Goal,
    "skies": SkyKind,
    "airs": Air,
    "realms": RealmKind,
    "messages": str,
}


class _Recipes(msgspec.Struct, forbid_unknown_fields=True):
    recipes: list[Any] = []


class Tables:
    def __init__(self) -> None:
        self.shapes: dict[str, Shape] = {}
        self.forms: dict[str, Form] = {}
        self.blocks: dict[str, Block] = {}
        self.effects: dict[str, Effect] = {}
        self.talismans: dict[str, Talisman] = {}
        self.weapons: dict[str, WeaponKind] = {}
        self.bosses: dict[str, BossKind] = {}
        self.herbs: dict[str, Herb] = {}
        self.formulas: dict[str, Formula] = {}
        self.catches: dict[str, Catch] = {}
        self.items: dict[str, Item] = {}
        self.groups: dict[str, str] = {}  # what the recipe book calls each
        self.recipes: dict[str, Recipe] = {}
        self.models: dict[str, Model] = dict(MODELS)  # the game's own are made by code
        self.creatures: dict[str, CreatureKind] = {}
        self.vehicles: dict[str, VehicleKind] = {}
        self.species: dict[str, Species] = {}
        self.seabeds: dict[str, Seabed] = {}
        self.veins: dict[str, Vein] = {}
        self.biomes: dict[str, Biome] = {}
        self.legend: dict[str, str] = {}  # what the letters of designs stand for
        self.designs: dict[str, Design] = {}
        self.structures: dict[str, StructureKind] = {}
        self.styles: dict[str, Style] = {}
        self.loot: dict[str, Loot] = {}
        self.trades: dict[str, Trade] = {}
        self.errands: dict[str, ErrandKind] = {}
        self.prizes: dict[str, Prize] = {}
        self.chapters: dict[str, Chapter] = {}
        self.goals: dict[str, Goal] = {}
        self.skies: dict[str, SkyKind] = {}
        self.airs: dict[str, Air] = {}
        self.realms: dict[str, RealmKind] = {}
        self.messages: dict[str, str] = {}
        self.origins: dict[tuple[str, str], tuple[Path, str]] = {}  # the file, and the key in it
        self.renamed: dict[str, str] = {}  # blocks and items of packs, by the id that they gave
        self.from_players: list[tuple[str, str]] = []  # the kind and key of what their packs add

    def add(self, kind: str, file: Path, data: dict[str, Any]) -> list[str]:
        """Take in one file's entries, and return their keys."""
        table = getattr(self, kind)
        if kind == "recipes":
            listed = enumerate(convert(data, _Recipes, file).recipes, 1)
            data = {f"第 {number} 条配方": entry for number, entry in listed}
        keys = []
        for label, entry in data.items():
            key = str(len(table)) if kind == "recipes" else label
            if key in table:
                first, _ = self.origins.get((kind, key), ("游戏", ""))
                raise ConfigError(file, f"{key} 已经在 {first} 里定义过了")
            table[key] = convert(entry, KINDS[kind], file, label)
            self.origins[kind, key] = file, label
            keys.append(key)
        return keys

    def mistake(self, kind: str, key: str, field: str, problem: str) -> ConfigError:
        file, label = self.origins[kind, key]
        return ConfigError(file, f"{label}.{field} {problem}" if field else f"{label} {problem}")

    def require(self, kind: str, key: str, field: str, name: str, known: Container[str]) -> None:
        if name not in known:
            raise self.mistake(kind, key, field, f"写了“{name}”，可是它不存在，或者不能用在这里")
