"""Builds the sandbox's blocks, items and recipes, and checks that everything they name exists."""

from functools import cached_property

import msgspec
from msgspec.structs import replace

from game.engine.content import load_config
from game.sandbox.sim.items import GROUP, Item, Items, Recipe
from game.sandbox.sim.tables import FOLDER as FOLDER
from game.sandbox.sim.tables import Tables
from game.sandbox.world.blocks import Block, Blocks
from game.sandbox.world.flora import Species
from game.sandbox.world.looks import Looks
from game.sandbox.world.overworld import Vein
from game.sandbox.world.shapes import Shape
from game.sandbox.world.terrain import Biome


class Form(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    suffix: str
    takes: int
    makes: int
    behaviour: str


class Nature(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    biomes: dict[str, Biome]
    species: dict[str, Species]
    veins: dict[str, Vein] = {}


class Content:
    """The game's own, unless given tables with more; `packs.load_content` does that."""

    def __init__(self, tables: Tables | None = None) -> None:
        tables = tables or Tables()
        self.recipes = list(tables.recipes.values())
        self.cut_forms: set[str] = set()
        declared = {"air": tables.blocks["air"]} | self._with_forms(tables)
        self.blocks = Blocks(declared, tables.shapes)
        self.items = Items(
            {key: _as_item(key, b, tables.shapes) for key, b in declared.items() if b.item}
        )
        self.items.update(tables.items)
        self.group_names = load_config(FOLDER / "groups.toml", dict[str, str])
        self.nature = load_config(FOLDER / "nature.toml", Nature)
        self._check(tables)

    @cached_property
    def looks(self) -> Looks:
        return Looks(self.blocks)

    def ingredient_name(self, wanted: str) -> str:
        if not wanted.startswith(GROUP):
            return self.items[wanted].name
        example = self.items[self.items.members(wanted)[0]].name
        return self.group_names.get(wanted.removeprefix(GROUP), f"{example}之类")

    def _with_forms(self, tables: Tables) -> dict[str, Block]:
        """Each block, followed by the shapes that it can be cut into."""
        forms, declared = load_config(FOLDER / "forms.toml", dict[str, Form]), {}
        for key, block in tables.blocks.items():
            tables.require("blocks", key, "shape", block.shape, tables.shapes)
            declared[key] = block
            for name in block.forms:
                tables.require("blocks", key, "forms", name, forms)
                form, cut = forms[name], f"{key}_{name}"
                for kind in ("blocks", "items"):
                    if (kind, cut) in tables.origins:
                        raise tables.mistake(kind, cut, "", f"和 {key} 切出来的形状重名了")
                declared[cut] = replace(
                    block,
                    name=block.name + form.suffix,
                    shape=name,
                    behaviour=form.behaviour,
                    becomes=key,
                    groups=[f"{name}s"],
                    forms=[],
                    yields=None,
                    fuel=block.fuel * form.takes / form.makes,
                    note="",
                )
                self.cut_forms.add(cut)
                self.recipes.append(Recipe(cut, {key: form.takes}, form.makes, "workbench"))
        return declared

    def _check(self, tables: Tables) -> None:
        items, require = self.items, tables.require
        any_block, any_item = {"", *self.blocks.declared}, {"", *items}
        for key, block in tables.blocks.items():
            for dropped in block.yields or ():
                require("blocks", key, "yields", dropped.item, items)
        for key, item in tables.items.items():
            require("items", key, "block", item.block, any_block)
            require("items", key, "leaves", item.leaves, any_item)
        ingredients = {*items, *(GROUP + group for item in items.values() for group in item.groups)}
        for key, recipe in tables.recipes.items():
            require("recipes", key, "makes", recipe.makes, items)
            require("recipes", key, "at", recipe.at, any_block)
            for wanted in recipe.needs:
                require("recipes", key, "needs", wanted, ingredients)


def _as_item(block_id: str, block: Block, shapes: dict[str, Shape]) -> Item:
    flat = block.texture if shapes[block.shape].crossed else ""
    flat = flat.format_map(dict.fromkeys(shapes[block.shape].props | block.props, 0))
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
