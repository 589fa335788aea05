"""Villages, ruins and tombs as the generator makes them."""

import functools
import itertools
import math
import random

import numpy as np
import pytest

from game.engine.errors import PlayerError
from game.sandbox.content.loading import load_content
from game.sandbox.voxels.arrays import NORMALS
from game.sandbox.worldgen.land.classic import SEA
from game.sandbox.worldgen.structures.blueprints import INDOORS, KEEP, Drafter
from tests.player import ROOT
from tests.sandbox.scenes import Scene, assemble
from tests.sandbox.worlds import content, terrain

FIXTURES = {
    "village": ["well", "lamp", "archway"],
    "ruin": [],
    "tomb": ["tomb_gate", "tomb_landing", "tomb_vault"],
}
SEEDS = range(1, 13)


@functools.cache
def nearest(seed, kind):
    home = terrain(seed)
    return home, home.atlas.nearest(kind, *home.spawn()[:2], 4096)


def test_every_design_drafts_in_every_style_that_uses_it():
    drafter = terrain(1).atlas.drafter
    used = set()
    for key, style in content().styles.items():
        assert set(style.biomes) <= set(content().biomes)
        for design in {*style.designs, *FIXTURES.get(style.kind, ())}:
            used.add(design)
            upright, turned = (drafter.blueprint(design, key, turns) for turns in (0, 4))
            assert np.array_equal(upright.states, turned.states)
            assert upright.marks == turned.marks
            assert set(upright.states.ravel().tolist()) <= {*content().blocks.states, KEEP, INDOORS}
    assert used == set(content().designs)
    assert sum(bool(design.trade) for design in content().designs.values()) >= 8


def with_design(data, text):
    (folder := data / "packs" / "mine" / "designs").mkdir(parents=True)
    (folder / "mine.toml").write_text(text, "utf-8")
    return Drafter(load_content(data))


@pytest.mark.parametrize("mistake", ["no_such_block", "door[facing=9]"])
def test_a_mistake_names_its_design(tmp_path, mistake):
    shed = f'[shed]\nlegend = {{ x = "{mistake}" }}\nlayers = "=  x"'
    with pytest.raises(PlayerError, match="shed"):
        with_design(tmp_path, shed).blueprint("shed", "jiangnan")


def test_the_manuals_example_drafts(tmp_path):
    manual = (ROOT / "docs" / "games" / "sandbox-villages.md").read_text("utf-8")
    shed = with_design(tmp_path, manual.split("```")[1][4:]).blueprint("shed", "oasis")
    assert {name for name, _ in shed.marks} == {"entrance", "home", "work"}


@pytest.mark.parametrize("kind", FIXTURES)
def test_a_structure_is_whole_in_any_order_and_any_cut(kind):
    home, structure = nearest(9, kind)
    site = structure.site
    x, y = site.x - site.x % 32 - 16, site.y - site.y % 32 - 16
    span = site.span + 48
    forwards = assemble(home, x, y, span)
    shuffled = assemble(terrain(9), x, y, span, lambda all: random.Random(1).sample(all, len(all)))
    assert np.array_equal(forwards, shuffled)
    offset = assemble(terrain(9), x + 16, y + 16, span - 16, reversed)
    planned = structure.states != KEEP
    for volume, left, near in ((forwards, x, y), (offset, x + 16, y + 16)):
        part = volume[structure.floor :, site.y - near :, site.x - left :]
        part = part[: len(planned), : site.span, : site.span]
        assert np.array_equal(part[planned], structure.states[planned])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_spawn_is_wild_and_a_village_is_near(seed):
    home, village = nearest(seed, "village")
    x, y, _ = home.spawn()
    assert 64 < math.dist((x, y), village.arrival[:2]) < 500
    around = [home.generate(x - 64, y - 64, 128, built=built) for built in (True, False)]
    assert np.array_equal(*around)


def test_villages_come_in_every_style_with_all_that_they_need():
    villages = [nearest(seed, "village")[1] for seed in SEEDS]
    assert {each.style for each in villages} == {"jiangnan", "oasis", "timber", "snowbound"}
    for village in villages:
        assert {"well", "lamp", "teahouse"} <= set(village.designs)
        assert len({household.trade for household in village.households}) >= 6
        assert village.marked("field")


@pytest.mark.parametrize("seed", [1, 2, 3, 6, 8])
def test_a_village_stands_on_the_ground_and_can_be_walked(seed):
    scene = Scene(*nearest(seed, "village"))
    village, reachable = scene.structure, scene.reachable()
    assert {
        cell for name, cell in village.marks if name != "entrance" and village.ways[cell]
    } <= reachable
    assert scene.find(lambda state: state.id == "arcade")
    assert scene.find(lambda state: state.id == "puzzle_board")
    for x, y, z in scene.find(lambda state: state.id == "door" and not state.props["upper"]):
        assert all(scene.get(x, y, z - depth).opaque for depth in range(1, 5))
    for way in village.ways.values():
        assert all(abs(one[2] - other[2]) <= 1 for one, other in itertools.pairwise(way))
        assert all(z >= SEA and scene.get(x, y, z - 1).opaque for x, y, z in way)
    trunks = np.array(scene.find(lambda state: state.is_a("logs")))
    for cell in scene.find(lambda state: state.is_a("leaves"))[::7]:
        if village.site.gap(*cell[:2]) < -8:
            assert np.abs(trunks - cell).max(axis=1).min() <= 4, "a crown without its tree"
    for x, y, z in scene.find(lambda state: state.id == "water"):
        if z >= SEA:
            sides = (scene.get(x + dx, y + dy, z + dz) for dx, dy, dz in NORMALS if dz <= 0)
            assert all(side.boxes or side.liquid for side in sides), "water would spill"


@pytest.mark.parametrize(
    ("seed", "kind"),
    [(9, "village"), (1, "tomb"), (6, "tomb"), (9, "tomb"), *((n, "ruin") for n in range(1, 10))],
)
def test_every_coffer_can_be_reached(seed, kind):
    scene = Scene(*nearest(seed, kind))
    reachable = scene.reachable()
    coffers = scene.find(lambda state: state.block.behaviour == "coffer")
    assert coffers
    for x, y, z in coffers:
        around = itertools.product(range(-3, 4), range(-3, 4), (0, -1))
        assert any((x + dx, y + dy, z + dz) in reachable for dx, dy, dz in around)
    if kind == "tomb":
        assert [scene.get(*cell).id for cell in coffers].count("vault_coffer") == 1
        assert set(scene.structure.marked("guard")) <= reachable
        pools = [(x, y, z) for x, y, z in scene.find(lambda state: state.id == "water") if z < 36]
        assert all(scene.get(x, y, z - 1).number for x, y, z in pools)


@pytest.mark.parametrize("step", [2, 4, 8])
def test_a_village_shows_from_afar(step):
    home, village = nearest(9, "village")
    x, y = village.site.x - 16, village.site.y - 16
    corners = itertools.product(range(0, 128, 32 * step), repeat=2)
    seen = np.concatenate([home.generate(x + dx, y + dy, 32, step).ravel() for dx, dy in corners])
    for block in ("roof_tiles", "whitewash"):
        assert (seen == content().blocks[block].number).sum() * step * step > 400


@pytest.mark.parametrize(("height", "far"), [(96, 0), (240, 0), (384, 0), (128, 29_990_000)])
def test_any_height_and_the_edge_of_the_world_have_structures(height, far):
    home = terrain(5, height)
    for kind in FIXTURES:
        x, y, z = home.atlas.nearest(kind, far, -far, 4096).arrival
        column = home.generate(x - x % 32, y - y % 32)[:, y % 32, x % 32]
        assert content().blocks.states[column[z - 1]].opaque
        assert not column[z : z + 2].any()
