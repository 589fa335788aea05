"""Shapes, blocks, items and recipes as their files declare them, each with where it came from."""

from collections.abc import Container
from pathlib import Path
from typing import Any

import msgspec

from game.engine.content import ConfigError, convert, read_toml
from game.engine.paths import CONFIG
from game.sandbox.sim.items import Item, Recipe
from game.sandbox.world.blocks import Block
from game.sandbox.world.shapes import Shape

FOLDER = CONFIG / "sandbox"
# Each is a folder of TOML files.
KINDS: dict[str, Any] = {"shapes": Shape, "blocks": Block, "items": Item, "recipes": Recipe}


class _Recipes(msgspec.Struct, forbid_unknown_fields=True):
    recipes: list[Any] = []


class Tables:
    """It starts with the game's own content."""

    def __init__(self) -> None:
        self.shapes: dict[str, Shape] = {}
        self.blocks: dict[str, Block] = {}
        self.items: dict[str, Item] = {}
        self.recipes: dict[str, Recipe] = {}
        self.origins: dict[tuple[str, str], tuple[Path, str]] = {}  # the file, and the key in it
        for kind in KINDS:
            for file in sorted((FOLDER / kind).glob("*.toml")):
                self.add(kind, file, read_toml(file))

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
                raise ConfigError(file, f"{key} 已经在 {self.origins[kind, key][0]} 里定义过了")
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
