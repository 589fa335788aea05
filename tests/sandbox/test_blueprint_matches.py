"""Other games' colours and shapes find their like among ours."""

import pytest

from game.sandbox.blueprints import files
from game.sandbox.blueprints.conversion import Conversion
from game.sandbox.blueprints.matching import matcher_of
from game.sandbox.world.features.painting import painted
from tests.sandbox.test_blueprint_files import sponge
from tests.sandbox.worlds import content

COLOURS = {
    "gray": "grey", "light_gray": "silver", "cyan": "cyan", "light_blue": "sky", "blue": "blue",
    "orange": "orange", "brown": "brown", "black": "black", "magenta": "purple", "yellow": "yellow",
    "pink": "pink",
}  # fmt: skip


@pytest.mark.parametrize(("theirs", "ours"), COLOURS.items())
def test_cloth_and_walls_keep_their_colour_and_their_kind(theirs, ours):
    match = matcher_of(content()).match
    assert match(f"x:{theirs}_wool").id == f"{ours}_wool"
    assert match(f"x:{theirs}_carpet").id == f"{ours}_carpet"
    assert match(f"x:{theirs}_concrete").id == f"{ours}_plaster"


def test_things_are_known_by_their_ordinary_names():
    wanted = {
        "oak_trapdoor": "trapdoor", "blue_door": "blue_door", "lime_concrete": "green_plaster",
        "brick_stairs": "sun_bricks_stairs", "wooden_lattice": "lattice_pane", "light": "air",
        "paper_wall": "paper_wall", "oak_chair": "chair", "wooden_beam": "beam",
    }  # fmt: skip
    assert {word: matcher_of(content()).match(f"x:{word}").id for word in wanted} == wanted


def test_a_colour_does_not_outweigh_what_a_thing_is():
    wanted = {
        "cherry_leaves": "peach_leaves", "spruce_leaves": "pine_leaves", "red_sand": "red_rock",
        "blackstone_stairs": "basalt_stairs", "oxidized_copper_stairs": "copper_roof_stairs",
        "mossy_stone_bricks": "mossy_bricks", "window": "glass_pane", "shutter": "trapdoor",
        "dead_bush": "dead_bush", "sunflower": "yellow_flower", "fire_coral_block": "rose_coral",
        "lily_pad": "lotus_leaf", "roof_slab": "roof_tiles_slab",
    }  # fmt: skip
    assert {word: matcher_of(content()).match(f"x:{word}").id for word in wanted} == wanted


@pytest.mark.parametrize("form", ["planks", "stairs", "slab", "fence"])
def test_dark_and_light_woods_stay_apart(form):
    woods = {
        "dark_oak": "black_planks", "walnut": "black_planks", "spruce": "pine_planks",
        "jungle": "teak_planks", "oak": "planks", "light_oak": "birch_planks",
        "pale_oak": "white_planks",
    }  # fmt: skip
    matches = {wood: matcher_of(content()).match(f"x:{wood}_{form}").id for wood in woods}
    assert matches == {k: v if form == "planks" else f"{v}_{form}" for k, v in woods.items()}


def test_an_imported_hedge_never_withers():
    data = sponge((1, 1, 1), {"x:oak_leaves": 0}, [0])
    assert Conversion(files.decode(data), content()).clip().palette == ("leaves[placed=1]",)


def test_panes_keep_a_hue_and_are_otherwise_clear():
    match = matcher_of(content()).match
    assert match("x:red_stained_glass_pane").id == "red_glass_pane"
    assert match("x:gray_stained_glass_pane").id == match("x:glass_pane").id == "glass_pane"
    assert match("x:white_carpet").id == "white_carpet"


@pytest.mark.parametrize(("half", "floor"), [("bottom", 0), ("top", 13)])
def test_a_shut_trapdoor_keeps_its_half(half, floor):
    data = sponge((1, 1, 1), {f"x:oak_trapdoor[half={half},open=false]": 0}, [0])
    (name,) = Conversion(files.decode(data), content()).clip().palette
    assert content().blocks.from_save(name).pieces[0].box[2] == floor


def test_plaster_of_a_mixed_colour_takes_paint():
    blocks = content().blocks
    assert painted(blocks, blocks["cyan_plaster_wall"], "red").id == "vermilion_wall_wall"
