"""Each late tool and fixture, through the player's hands."""

import itertools
import math

import pytest

from game.sandbox.sim.drops import Drops
from game.sandbox.sim.events import Burst, Notice, Opened
from game.sandbox.sim.features.creatures.wildlife import Wildlife
from game.sandbox.sim.inventory import Stack, totals
from game.sandbox.sim.player import FULL, FULL_BREATH
from models_procedural.sandbox import machines
from tests.sandbox.worlds import FLOOR, flat_world, run

AHEAD = (0, 2, FLOOR)


def holding(item, blocks=(), at=(0.5, 2.5, FLOOR + 0.2), ground="grass"):
    sim = flat_world(ground)
    sim.set_blocks({cell: sim.blocks[name] for cell, name in dict(blocks).items()})
    sim.player.bag[0] = Stack(item) if item else None
    dx, dy, dz = (goal - eye for goal, eye in zip(at, sim.walking.eye, strict=True))
    sim.player.heading = math.degrees(math.atan2(-dx, dy))
    sim.player.pitch = math.degrees(math.atan2(dz, math.hypot(dx, dy)))
    return sim


def owned(sim):
    return totals([*sim.player.bag, *(drop.stack for drop in sim.system(Drops).all)])


def told(sim):
    return [event.text for event in sim.events if isinstance(event, Notice)][-1]


def test_the_sledge_opens_three_by_three_and_spares_what_it_cannot_take():
    wall = {(x, 2, FLOOR + z): "stone" for x in range(-2, 3) for z in range(3)}
    wall |= {(1, 2, FLOOR): "obsidian", (-1, 2, FLOOR): "furnace"}
    sim = holding("sledge", wall, (0.5, 2, FLOOR + 1.5))
    run(sim, 1.3, use=True)
    assert sum(sim.land.get(*cell).id == "air" for cell in wall) == 7
    assert (owned(sim)["cobblestone"], sim.player.bag[0].wear) == (7, 7)


@pytest.mark.parametrize(("crown", "logs"), [("leaves", 6), ("air", 1)])
def test_the_saw_fells_a_tree_but_not_a_house(crown, logs):
    tree = {(0, 2, FLOOR + z): "log" for z in range(6)} | {(0, 2, FLOOR + 6): crown}
    sim = holding("saw", tree)
    run(sim, 1.6, use=True)
    assert owned(sim)["log"] == logs


def test_the_can_grows_and_the_sickle_reaps_and_sows():
    plots = list(itertools.product((-1, 0, 1), (1, 2, 3)))
    field = {(x, y, FLOOR - 1): "wet_farmland" for x, y in plots}
    field |= {(x, y, FLOOR): "rice_shoots" for x, y in plots}
    sim = holding("watering_can", field, (0.5, 2.5, FLOOR + 0.7))
    run(sim, 5, use=True)
    assert {sim.land.get(x, y, FLOOR).id for x, y in plots} == {"ripe_rice"}
    sim.player.bag[0] = Stack("sickle")
    assert sim.hands.use()
    assert {sim.land.get(x, y, FLOOR).name for x, y in plots} == {"rice_shoots"}
    assert 9 <= owned(sim)["rice"] <= 27


def test_the_sieve_finds_seeds_and_leaves_dirt():
    sim = holding("sieve", at=(0.5, 2.5, FLOOR))
    for _ in range(8):
        sim.set_block((0, 2, FLOOR - 1), sim.blocks["grass"])
        run(sim, 1.2, use=True)
        assert sim.land.get(0, 2, FLOOR - 1).id == "dirt"
    assert len(owned(sim).keys() & {"rice", "soybean", "cotton", "chilli", "tea_leaf"}) >= 2


def test_the_rod_needs_water():
    sim = holding("fishing_rod", at=(0.5, 4.5, FLOOR - 0.1))
    run(sim, 6, use=True)
    assert owned(sim) == {"fishing_rod": 1}
    sim.set_block((0, 4, FLOOR - 1), sim.blocks["water"])
    run(sim, 17, use=True)
    assert owned(sim)["raw_fish"] and sim.player.bag[0].wear == 3


def test_the_spanner_turns_a_piston_through_all_six_ways():
    sim, seen = holding("spanner", {AHEAD: "piston"}), set()
    for _ in range(6):
        assert sim.hands.use()
        seen.add(sim.land.get(*AHEAD).name)
    assert len(seen) == 6 and sim.land.get(*AHEAD).name == "piston"


def test_the_ink_line_builds_only_with_what_is_in_the_bag():
    sim = holding("ink_line", {AHEAD: "bricks"})
    sim.player.bag[5] = Stack("bricks", 3)
    assert sim.hands.use()
    assert [sim.land.get(0, y, FLOOR).id for y in range(3, 7)] == ["bricks"] * 3 + ["air"]
    assert not owned(sim)["bricks"]


@pytest.mark.parametrize(
    ("dye", "before", "after"),
    [
        ("blue", "wool", "blue_wool"),
        ("red", "green_lantern", "lantern"),
        ("green", "blue_glazed_tiles_stairs[facing=2]", "green_glazed_tiles_stairs[facing=2]"),
        ("black", "lantern", "lantern"),
        ("red", "stone", "stone"),
    ],
)
def test_dye_colours_a_block_in_place(dye, before, after):
    sim = holding(f"{dye}_dye", {AHEAD: before})
    sim.hands.use()
    assert sim.land.get(*AHEAD).name == after
    assert bool(sim.player.bag[0]) == (before == after)


def test_compasses_point_and_the_charm_takes_you_home():
    sim = holding("dowser", {(-6, 0, 3): "gold_ore", (0, 1, 8): "coal_ore", (0, 20, 3): "jade_ore"})
    sim.hands.use()
    assert told(sim) == "金矿在左边 6 格，低 7 格"
    sim.player.bag[0], sim.player.home = Stack("compass"), (0.5, -19.5, FLOOR)
    sim.hands.use()
    assert told(sim) == "家在身后 20 格"
    sim.player.bag[0] = Stack("home_charm")
    sim.set_block((0, -20, FLOOR - 1), sim.blocks["bed"])
    run(sim, 2.4, use=True)
    assert sim.body.cell == (0, -20, FLOOR - 1) and not owned(sim)


def test_the_grapple_lifts_you_onto_a_cliff():
    cliff = dict.fromkeys(itertools.product(range(-2, 3), range(12, 18), range(FLOOR, 22)), "stone")
    sim = holding("grapple", cliff, (0.5, 12, 21.9))
    assert sim.hands.use()
    run(sim, 1.8, forward=1)
    assert (sim.body.cell[2], sim.player.health) == (22, FULL)


def test_the_umbrella_breaks_any_fall():
    sim = holding("umbrella")
    sim.teleport((0.5, 0.5, FLOOR + 15))
    run(sim, 2)
    assert sim.body.z > FLOOR + 7
    run(sim, 5)
    assert sim.body.grounded and sim.player.health == FULL


def test_swift_boots_clear_two_blocks_and_land_unhurt():
    sim = holding("swift_boots", {(0, y, FLOOR + z): "stone" for y in range(2, 9) for z in (0, 1)})
    sim.hands.use()
    run(sim, 0.2)
    run(sim, 0.1, jump=True)
    run(sim, 1.0, forward=1)
    assert (sim.body.cell[2], sim.player.health) == (FLOOR + 2, FULL)


def test_the_diving_pearl_and_the_lodestone():
    sim = holding("lodestone", {(0, 0, FLOOR + 1): "water"})
    sim.player.bag[8] = Stack("diving_pearl")
    sim.drop(Stack("jade"), (0.5, 9, FLOOR + 0.5))
    run(sim, 2)
    assert totals(sim.player.bag)["jade"] and sim.player.breath == FULL_BREATH


def test_a_firework_rises_blooms_and_ends():
    sim = holding("firework")
    sim.hands.use()
    run(sim, 2)
    assert max(event.at[2] for event in sim.events if isinstance(event, Burst)) > FLOOR + 14
    sim.events.clear()
    run(sim, 1)
    assert not any(isinstance(event, Burst) for event in sim.events)


def test_the_whetstone_mends_for_a_price():
    sim = holding(None, {AHEAD: "whetstone"})
    sim.player.bag[0] = Stack("iron_pick", 1, 300)
    sim.hands.use()
    assert told(sim) == "要花一份铁锭才能修"
    sim.player.bag[1] = Stack("iron_ingot", 1)
    sim.hands.use()
    assert sim.player.bag[:2] == [Stack("iron_pick", 1, 180), None]


def test_fixtures_answer_to_the_hand():
    def used(block, item=None, health=FULL):
        sim = holding(item, {AHEAD: block}, (0.5, 2.5, FLOOR + 0.3))
        sim.player.health = health
        assert sim.hands.use()
        return sim

    assert owned(used("water_jar", "bucket")) == {"water_bucket": 1}
    assert used("rain_drum").sky.weather == "rain"
    assert told(used("sundial")).startswith("辰时（07:")
    assert any(used("candle").land.get(*AHEAD).light)
    rested = used("censer", health=10).player
    assert (rested.health, rested.hunger) == (12, FULL - 2)
    opened = next(event for event in used("cabinet").events if isinstance(event, Opened))
    assert len(opened.subject.contents) == 36


def test_the_gong_throws_creatures_back():
    sim = holding(None, {AHEAD: "gong"}, (0.5, 2.5, FLOOR + 0.5))
    pig = sim.system(Wildlife).spawn("pig", (2.5, 2.5, FLOOR))
    run(sim, 0.2)
    assert sim.hands.use()
    run(sim, 0.6)
    assert pig.body.x > 4.5


def test_rope_is_let_down_from_above():
    sim = holding("rope", {(0, 2, FLOOR + z): "rope" for z in (1, 2)}, (0.5, 2.5, FLOOR + 2.5))
    assert sim.hands.use()
    assert sim.land.get(*AHEAD).id == "rope"


def test_every_machine_sound_is_audible_and_unclipped():
    ways = {"note": machines.INSTRUMENTS, "firework": ("rise", "burst")}
    for name, make in machines.EFFECTS.items():
        assert all(0.1 < abs(make(of)).max() <= 1 for of in ways.get(name, ("on", "out"))), name
