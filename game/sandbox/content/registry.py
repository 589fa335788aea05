"""All content, ready for use: block states are numbered, and cut forms have been added."""

import re
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from game.engine.cache import digest
from game.sandbox.content.airs import Air
from game.sandbox.content.combat import WeaponKind
from game.sandbox.content.items import GROUP, Form, Item, Items, Recipe
from game.sandbox.content.nature import Biome
from game.sandbox.content.realms import SkyKind
from game.sandbox.content.structures import Style
from game.sandbox.content.tables import Tables
from game.sandbox.voxels.blocks import Block, Blocks
from game.sandbox.voxels.shapes import Shape

UNARMED = WeaponKind()


class Content:
    """`load_content` makes it."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.recipes = list(tables.recipes.values())
        self.cut_forms: set[str] = set()
        declared = {key: tables.blocks[key] for key in ("air", "water")} | self._with_forms(tables)
        self.blocks = Blocks(declared, tables.shapes)
        self.items = Items(
            {key: _as_item(key, b, tables.shapes) for key, b in declared.items() if b.item}
        )
        self.items.update(tables.items)
        self.effects, self.talismans = tables.effects, tables.talismans
        self.herbs, self.formulas, self.catches = tables.herbs, tables.formulas, tables.catches
        self.creatures, self.models = tables.creatures, tables.models
        self.vehicles = tables.vehicles
        self.biomes, self.species, self.veins = tables.biomes, tables.species, tables.veins
        self.structures, self.styles = tables.structures, _with_likenesses(tables)
        self.designs, self.legend = tables.designs, tables.legend
        self.loot, self.trades, self.prizes = tables.loot, tables.trades, tables.prizes
        self._airs = {name: air for air in tables.airs.values() for name in air.biomes or [""]}
        self.goals, self.realms, self.messages = tables.goals, tables.realms, tables.messages

    @cached_property
    def identity(self) -> str:
        """For the keys of the disk cache: it differs whenever what the player's packs add does."""
        added = self.tables.from_players
        return digest([(kind, key, getattr(self.tables, kind)[key]) for kind, key in added])

    def weapon_of(self, item: Item) -> WeaponKind:
        return self.tables.weapons.get(item.weapon, UNARMED)

    def sky_of(self, realm: str) -> SkyKind:
        return self.tables.skies[self.realms[realm].sky]

    def air_of(self, biome: str) -> Air:
        return self._airs.get(biome) or self._airs[""]

    def biomes_of(self, realm: str) -> dict[str, Biome]:
        return {key: biome for key, biome in self.biomes.items() if biome.realm == realm}

    def style_for(self, kind: str, biome: str) -> str | None:
        """The last that names the biome, so a pack's comes first; or else one for anywhere."""
        styles = self._styles_by_kind.get(kind, {})
        named = (key for key in reversed(styles) if biome in styles[key].biomes)
        return next(named, None) or next((k for k in styles if not styles[k].biomes), None)

    @cached_property
    def _styles_by_kind(self) -> dict[str, dict[str, Style]]:
        found: dict[str, dict[str, Style]] = {}
        for key, style in self.styles.items():
            found.setdefault(style.kind, {})[key] = style
        return found

    def ingredient_name(self, wanted: str) -> str:
        if not wanted.startswith(GROUP):
            return self.items[wanted].name
        example = self.items[self.items.members(wanted)[0]].name
        return self.tables.groups.get(wanted.removeprefix(GROUP), f"{example}之类")

    def _with_forms(self, tables: Tables) -> dict[str, Block]:
        """Each block, followed by the shapes that it can be cut into."""
        forms, declared = tables.forms, {}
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
                    groups=[f"{name}s", *form.groups],
                    forms=[],
                    yields=None,
                    fuel=block.fuel * form.takes / form.makes,
                    note=form.note or _roofing_note(name, block),
                    **_dressed(form, block),
                )
                self.cut_forms.add(cut)
                self.recipes.append(Recipe(cut, {key: form.takes}, form.makes, "workbench"))
        return declared


def _roofing_note(form: str, block: Block) -> str:
    """Builders from other games reach for stairs first."""
    advice = f"只会拐角；要起翘角、合屋脊，请用{block.name}屋面"
    return advice if form == "stairs" and "roof" in block.forms else ""


def _dressed(form: Form, block: Block) -> dict[str, Any]:
    """The form's own textures. A block drawn from a picture has no colour, and keeps its own."""
    if not (form.textures and (found := re.match(r"\w+ #?([0-9a-f]{6})\b", block.texture))):
        return {}
    return {face: recipe.format_map(_shades(found[1])) for face, recipe in form.textures.items()}


@lru_cache(1)
def _shades(color: str) -> dict[str, str]:
    return {
        name: "#" + bytes(min(255, round(gain * part)) for part in bytes.fromhex(color)).hex()
        for name, gain in (("dark", 0.74), ("light", 1.12))
    }


def _with_likenesses(tables: Tables) -> dict[str, Style]:
    styles: dict[str, Style] = {}
    for key, style in tables.styles.items():
        if style.like:
            tables.require("styles", key, "like", style.like, styles)
            like = styles[style.like]
            designs = style.designs or (like.designs if like.kind == style.kind else [])
            style = replace(style, materials=like.materials | style.materials, designs=designs)
        styles[key] = style
    return styles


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
