"""Loads the sandbox's tables, and checks that everything they name exists."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from game.engine.content import load_config
from game.engine.errors import PlayerError
from game.engine.paths import CONFIG
from game.sandbox.sim.items import GROUP, Item, Items, Recipe
from game.sandbox.world.blocks import Block, Blocks
from game.sandbox.world.flora import Species
from game.sandbox.world.looks import Looks
from game.sandbox.world.overworld import Vein
from game.sandbox.world.shapes import Shape
from game.sandbox.world.terrain import Biome

T = TypeVar("T")

FOLDER = CONFIG / "sandbox"


class Form(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    suffix: str
    takes: int
    makes: int
    behaviour: str


class Nature(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    biomes: dict[str, Biome]
    species: dict[str, Species]
    veins: dict[str, Vein] = {}


class _Recipes(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    recipes: list[Recipe]


class Content:
    """Each of `folders` may hold `blocks/`, `items/`, `recipes/` and `shapes/`, of TOML files."""

    def __init__(self, folders: Sequence[Path] = (FOLDER,)) -> None:
        self._folders = folders
        self._origins: dict[tuple[str, str], Path] = {}
        shapes = self._table("shapes", dict[str, Shape])
        declared = self._table("blocks", dict[str, Block])
        declared = {"air": declared["air"]} | declared
        self.recipes: list[Recipe] = []
        for file in self._files("recipes"):
            for recipe in load_config(file, _Recipes).recipes:
                self.recipes.append(recipe)
                self._origins["recipes", str(len(self.recipes))] = file
        self._cut_forms(declared)
        for block_id, block in declared.items():
            self._require("blocks", block_id, "shape", block.shape, shapes)
        self.blocks = Blocks(declared, shapes)
        self.items = Items(
            {name: _as_item(name, b, shapes) for name, b in declared.items() if b.item}
        )
        self.items.update(self._table("items", dict[str, Item]))
        self.group_names = load_config(FOLDER / "groups.toml", dict[str, str])
        self.nature = load_config(FOLDER / "nature.toml", Nature)
        self._check()

    @cached_property
    def looks(self) -> Looks:
        return Looks(self.blocks)

    def ingredient_name(self, wanted: str) -> str:
        if not wanted.startswith(GROUP):
            return self.items[wanted].name
        example = self.items[self.items.members(wanted)[0]].name
        return self.group_names.get(wanted.removeprefix(GROUP), f"{example}之类")

    def _files(self, kind: str) -> Iterator[Path]:
        for folder in self._folders:
            yield from sorted(
                (folder / kind).glob(
                    "*.toml",
                )
            )

    def _table(self, kind: str, record: type[dict[str, T]]) -> dict[str, T]:
        table: dict[str, T] = {}
        for file in self._files(kind):
            for key, entry in load_config(file, record).items():
                if key in table:
                    raise PlayerError(f"配置文件 {file} 有误：{key} 已经定义过了。")
                table[key], self._origins[kind, key] = entry, file
        return table

    def _cut_forms(self, declared: dict[str, Block]) -> None:
        forms = load_config(FOLDER / "forms.toml", dict[str, Form])
        for block_id, block in tuple(declared.items()):
            for name in block.forms:
                self._require("blocks", block_id, "forms", name, forms)
                form, cut = forms[name], f"{block_id}_{name}"
                declared[cut] = replace(
                    block,
                    name=block.name + form.suffix,
                    shape=name,
                    behaviour=form.behaviour,
                    becomes=block_id,
                    groups=[f"{name}s"],
                    forms=[],
                    yields=None,
                    fuel=block.fuel * form.takes / form.makes,
                )
                self.recipes.append(Recipe(cut, {block_id: form.takes}, form.makes, "workbench"))

    def _require(self, kind: str, key: str, field: str, name: str, known: Container[str]) -> None:
        if name and name not in known:
            where = f"第 {key} 条配方" if kind == "recipes" else key
            file = self._origins.get((kind, key), kind)
            raise PlayerError(
                f"配置文件 {file} 有误：{where} 的 {field} 写了“{name}”，可是它不存在。"
            )

    def _check(self) -> None:
        declared, items = self.blocks.declared, self.items
        for key, block in declared.items():
            for dropped in block.yields or ():
                self._require("blocks", key, "yields", dropped.item, items)
        for key, item in items.items():
            self._require("items", key, "block", item.block, declared)
            self._require("items", key, "leaves", item.leaves, items)
        ingredients = {*items, *(GROUP + group for item in items.values() for group in item.groups)}
        for number, recipe in enumerate(self.recipes, 1):
            self._require("recipes", str(number), "makes", recipe.makes, items)
            self._require("recipes", str(number), "at", recipe.at, declared)
            for wanted in recipe.needs:
                self._require("recipes", str(number), "needs", wanted, ingredients)


def _as_item(block_id: str, block: Block, shapes: dict[str, Shape]) -> Item:
    flat = block.texture if shapes[block.shape].crossed else ""
    light = (0, 0, 0) if "lit" in block.props else block.light
    return Item(
        block.name,
        block.icon or flat,
        block_id,
        fuel=block.fuel,
        light=light,
        groups=block.groups,
        note=block.note,
    )
