"""The whole crafting tree, from the content tables and every feature's sources."""

import copy
from collections import Counter
from itertools import pairwise

import pytest

from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.content.catalogue import catalogue
from game.sandbox.content.items import GROUP
from game.sandbox.content.sources import all_sources, depths
from game.sandbox.world.realm import Feature, Use
from models_procedural.sandbox.patterns import PATTERNS
from models_procedural.sandbox.sounds import MATERIALS
from models_procedural.sandbox.sprites import SPRITES
from models_procedural.sandbox.textures import item_picture, texture
from tests.sandbox.worlds import RULES, content


def survival_items():
    """All but what only creative mode gives: ore in its rock, and the group `creative`."""
    declared = content().blocks.declared
    return {
        key: item
        for key, item in content().items.items()
        if "creative" not in item.groups and (key not in declared or declared[key].yields is None)
    }


def unaided():
    """The content with no spoils, loot or trade."""
    bare = copy.copy(content())
    bare.creatures, bare.trades, bare.prizes = {}, {}, {}
    bare.loot = {key: loot for key, loot in bare.loot.items() if loot.common}
    return bare


def test_every_survival_item_can_be_reached_from_an_empty_hand():
    assert sorted(survival_items().keys() - depths(content()).keys()) == []


def test_the_book_begins_with_the_basics_and_finds_by_name_shelf_and_note():
    book = catalogue(content())
    order = book.search("")
    assert sorted(order) == sorted(content().items)
    assert {"planks", "stick", "torch", "workbench", "wooden_pick"} <= set(order[:33])
    chain = ["planks", "workbench", "wooden_pick", "stone_pick", "iron_pick", "jade_pick"]
    assert sorted(chain, key=order.index) == chain
    assert book.search(" ＷＩＲＥ ")[0] == book.search("雷线")[0] == "wire"
    assert "diving_pearl" in book.search("呼吸")
    assert "lever" in book.search("", "circuits") and "stick" not in book.search("", "circuits")
    assert "noodles" in book.uses("stove") and "workbench" in book.uses("birch_planks")


def test_stations_and_tools_come_before_what_needs_them():
    depth = depths(unaided())
    chain = ["log", "planks", "workbench", "wooden_pick", "cobblestone", "stone_pick", "raw_iron"]
    chain += ["iron_ingot", "iron_pick", "spark_dust", "wire", "inverter", "and_gate"]
    assert depth["log"] == 0
    assert all(depth[a] < depth[b] for a, b in pairwise(chain))
    assert depth["anvil"] < depth["steel_blank"] < depth["steel_ingot"] > depth["kiln"]


def test_every_recipe_can_be_made():
    had, items = depths(content()), content().items
    for recipe in content().recipes:
        assert all(had.keys() & items.members(need) for need in recipe.needs), recipe
        if recipe.at:
            kind = content().blocks.declared[recipe.at].behaviour
            assert recipe.at in had
            assert kind == "station" or (kind, len(recipe.needs)) == ("furnace", 1), recipe


def test_a_furnace_has_one_recipe_for_each_ingredient():
    declared, items = content().blocks.declared, content().items
    fired = Counter(
        (recipe.at, item)
        for recipe in content().recipes
        if recipe.at and declared[recipe.at].behaviour == "furnace"
        for item in items.members(next(iter(recipe.needs)))
    )
    assert [pair for pair, count in fired.items() if count > 1] == []


def test_sources_name_only_what_exists():
    items = content().items
    for source in all_sources(content()):
        assert source.item in items, source
        assert all(items.members(need) for need in source.needs), source


def test_every_material_is_good_for_something():
    needed = {need for recipe in content().recipes for need in recipe.needs}
    needed |= {need for source in all_sources(content()) for need in source.needs}
    idle = [
        key
        for key, item in content().items.items()
        if not (item.block or item.use or item.food or item.tool or item.worn or item.note)
        and not needed & {key, *(GROUP + group for group in item.groups)}
    ]
    assert set(idle) <= {"arrow"}  # which a bow spends


def test_the_tree_is_deep():
    items, blocks, cut = content().items, content().blocks.declared, content().cut_forms
    # A dyed copy of something does not count, and neither does a cut one.
    dyed = {key for key in items if f"{key.partition('_')[0]}_dye" in items}
    assert len(items.keys() - cut - dyed) >= 150
    assert len([recipe for recipe in content().recipes if recipe.makes not in cut]) >= 200
    assert sum(block.behaviour in ("station", "furnace") for block in blocks.values()) >= 8
    assert max(depths(unaided()).values()) >= 12


def test_all_that_content_names_is_there():
    for key, block in content().blocks.declared.items():
        assert block.behaviour in {"", *RULES.behaviours}, key
        assert block.sound in MATERIALS, key
    for key, item in content().items.items():
        assert item.use in {"", *RULES.uses}, key
        assert item_picture(item.icon).any() if item.icon else item.block, key
    assert all(texture(recipe).any() for recipe in looks_of(content().blocks).layers)
    for name, drawing in SPRITES.items():
        assert len({len(row) for row in drawing.split()}) == 1, name


def test_no_two_features_or_sheets_claim_one_name():
    with pytest.raises(ValueError, match="two features"):
        RULES | Feature(uses={"eat": Use()})
    assert not SPRITES.keys() & PATTERNS.keys()


def test_no_two_items_share_a_name():
    names = Counter(item.name for item in survival_items().values())
    assert [name for name, count in names.items() if count > 1] == []
