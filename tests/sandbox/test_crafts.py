"""Each late tool and fixture, through the player's hands."""

import itertools
import math

import pytest

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.player import FULL, FULL_BREATH
from game.sandbox.protocol.events import Burst
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.creatures.wildlife import Wildlife
from models_procedural.sandbox import machines
from tests.sandbox.worlds import FLOOR, flat_world, notices, run

AHEAD = (0, 2, FLOOR)


def holding(item, blocks=(), at=(0.5, 2.5, FLOOR + 0.2), ground="grass"):
    seat = flat_world(ground)
    seat.realm.set_blocks({cell: seat.realm.blocks[name] for cell, name in dict(blocks).items()})
    seat.actor.character.bag[0] = Stack(item) if item else None
    dx, dy, dz = (goal - eye for goal, eye in zip(at, seat.actor.motion.eye, strict=True))
    seat.actor.motion.heading = math.degrees(math.atan2(-dx, dy))
    seat.actor.motion.pitch = math.degrees(math.atan2(dz, math.hypot(dx, dy)))
    return seat


def owned(seat):
    return totals(
        [*seat.actor.character.bag, *(drop.stack for drop in seat.realm.entities.of(Drop))]
    )


def told(seat):
    return notices(seat)[-1]


def test_the_sledge_opens_three_by_three_and_spares_what_it_cannot_take():
    wall = {(x, 2, FLOOR + z): "stone" for x in range(-2, 3) for z in range(3)}
    wall |= {(1, 2, FLOOR): "obsidian", (-1, 2, FLOOR): "furnace"}
    seat = holding("sledge", wall, (0.5, 2, FLOOR + 1.5))
    run(seat, 1.3, use=True)
    assert sum(seat.realm.land.get(*cell).id == "air" for cell in wall) == 7
    assert (owned(seat)["cobblestone"], seat.actor.character.bag[0].wear) == (7, 7)


@pytest.mark.parametrize(("crown", "logs"), [("leaves", 6), ("air", 1)])
def test_the_saw_fells_a_tree_but_not_a_house(crown, logs):
    tree = {(0, 2, FLOOR + z): "log" for z in range(6)} | {(0, 2, FLOOR + 6): crown}
    seat = holding("saw", tree)
    run(seat, 1.6, use=True)
    assert owned(seat)["log"] == logs


def test_the_can_grows_and_the_sickle_reaps_and_sows():
    plots = list(itertools.product((-1, 0, 1), (1, 2, 3)))
    field = {(x, y, FLOOR - 1): "wet_farmland" for x, y in plots}
    field |= {(x, y, FLOOR): "rice_shoots" for x, y in plots}
    seat = holding("watering_can", field, (0.5, 2.5, FLOOR + 0.7))
    run(seat, 5, use=True)
    assert {seat.realm.land.get(x, y, FLOOR).id for x, y in plots} == {"ripe_rice"}
    seat.actor.character.bag[0] = Stack("sickle")
    assert seat.hands.use()
    assert {seat.realm.land.get(x, y, FLOOR).name for x, y in plots} == {"rice_shoots"}
    assert 9 <= owned(seat)["rice"] <= 27


def test_the_sieve_finds_seeds_and_leaves_dirt():
    seat = holding("sieve", at=(0.5, 2.5, FLOOR))
    for _ in range(8):
        seat.realm.set_block((0, 2, FLOOR - 1), seat.realm.blocks["grass"])
        run(seat, 1.2, use=True)
        assert seat.realm.land.get(0, 2, FLOOR - 1).id == "dirt"
    assert len(owned(seat).keys() & {"rice", "soybean", "cotton", "chilli", "tea_leaf"}) >= 2


def test_the_spanner_turns_a_piston_through_all_six_ways():
    seat, seen = holding("spanner", {AHEAD: "piston"}), set()
    for _ in range(6):
        assert seat.hands.use()
        seen.add(seat.realm.land.get(*AHEAD).name)
    assert len(seen) == 6 and seat.realm.land.get(*AHEAD).name == "piston"


def test_the_ink_line_builds_only_with_what_is_in_the_bag():
    seat = holding("ink_line", {AHEAD: "bricks"})
    seat.actor.character.bag[5] = Stack("bricks", 3)
    assert seat.hands.use()
    assert [seat.realm.land.get(0, y, FLOOR).id for y in range(3, 7)] == ["bricks"] * 3 + ["air"]
    assert not owned(seat)["bricks"]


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
    seat = holding(f"{dye}_dye", {AHEAD: before})
    seat.hands.use()
    assert seat.realm.land.get(*AHEAD).name == after
    assert bool(seat.actor.character.bag[0]) == (before == after)


def test_compasses_point_and_the_charm_takes_you_home():
    seat = holding(
        "dowser", {(-6, 0, 3): "gold_ore", (0, 1, 8): "coal_ore", (0, 20, 3): "jade_ore"}
    )
    seat.hands.use()
    assert told(seat) == "金矿在左边 6 格，低 7 格"
    seat.actor.character.bag[0], seat.actor.character.home = Stack("compass"), (0.5, -19.5, FLOOR)
    seat.hands.use()
    assert told(seat) == "家在身后 20 格"
    seat.actor.character.bag[0] = Stack("home_charm")
    seat.realm.set_block((0, -20, FLOOR - 1), seat.realm.blocks["bed"])
    run(seat, 2.4, use=True)
    assert seat.actor.body.cell == (0, -20, FLOOR - 1) and not owned(seat)


def test_the_grapple_lifts_you_onto_a_cliff():
    cliff = dict.fromkeys(itertools.product(range(-2, 3), range(12, 18), range(FLOOR, 22)), "stone")
    seat = holding("grapple", cliff, (0.5, 12, 21.9))
    assert seat.hands.use()
    run(seat, 1.8, forward=1)
    assert (seat.actor.body.cell[2], seat.actor.character.health) == (22, FULL)


def test_the_umbrella_breaks_any_fall():
    seat = holding("umbrella")
    seat.actor.teleport((0.5, 0.5, FLOOR + 15))
    run(seat, 2)
    assert seat.actor.body.z > FLOOR + 7
    run(seat, 5)
    assert seat.actor.body.grounded and seat.actor.character.health == FULL


def test_swift_boots_clear_two_blocks_and_land_unhurt():
    seat = holding("swift_boots", {(0, y, FLOOR + z): "stone" for y in range(2, 9) for z in (0, 1)})
    seat.hands.use()
    run(seat, 0.2)
    run(seat, 0.1, jump=True)
    run(seat, 1.0, forward=1)
    assert (seat.actor.body.cell[2], seat.actor.character.health) == (FLOOR + 2, FULL)


def test_the_diving_pearl_and_the_lodestone():
    seat = holding("lodestone", {(0, 0, FLOOR + 1): "water"})
    seat.actor.character.bag[8] = Stack("diving_pearl")
    seat.realm.drop(Stack("jade"), (0.5, 9, FLOOR + 0.5))
    run(seat, 2)
    assert totals(seat.actor.character.bag)["jade"] and seat.actor.character.breath == FULL_BREATH


def test_a_firework_rises_blooms_and_ends():
    seat = holding("firework")
    seat.hands.use()
    run(seat, 2)
    assert max(event.at[2] for event in seat.actor.events if isinstance(event, Burst)) > FLOOR + 14
    seat.actor.events.clear()
    run(seat, 1)
    assert not any(isinstance(event, Burst) for event in seat.actor.events)


def test_the_whetstone_mends_for_a_price():
    seat = holding(None, {AHEAD: "whetstone"})
    seat.actor.character.bag[0] = Stack("iron_pick", 1, 300)
    seat.hands.use()
    assert told(seat) == "要花一份铁锭才能修"
    seat.actor.character.bag[1] = Stack("iron_ingot", 1)
    seat.hands.use()
    assert seat.actor.character.bag[:2] == [Stack("iron_pick", 1, 180), None]


def test_fixtures_answer_to_the_hand():
    def used(block, item=None, health=FULL):
        seat = holding(item, {AHEAD: block}, (0.5, 2.5, FLOOR + 0.3))
        seat.actor.character.health = health
        assert seat.hands.use()
        return seat

    assert owned(used("water_jar", "bucket")) == {"water_bucket": 1}
    assert used("rain_drum").realm.sky.weather == "rain"
    assert told(used("sundial")).startswith("辰时（07:")
    assert any(used("candle").realm.land.get(*AHEAD).light)
    rested = used("censer", health=10).actor.character
    assert (rested.health, rested.hunger) == (12, FULL - 2)
    assert len(used("cabinet").actor.window.slots) == 36


def test_the_gong_throws_creatures_back():
    seat = holding(None, {AHEAD: "gong"}, (0.5, 2.5, FLOOR + 0.5))
    pig = seat.realm.system(Wildlife).spawn("pig", (2.5, 2.5, FLOOR))
    run(seat, 0.2)
    assert seat.hands.use()
    run(seat, 0.6)
    assert pig.body.x > 4.5


def test_rope_is_let_down_from_above():
    seat = holding("rope", {(0, 2, FLOOR + z): "rope" for z in (1, 2)}, (0.5, 2.5, FLOOR + 2.5))
    assert seat.hands.use()
    assert seat.realm.land.get(*AHEAD).id == "rope"


def test_every_machine_sound_is_audible_and_unclipped():
    ways = {"note": machines.INSTRUMENTS, "firework": ("rise", "burst")}
    for name, make in machines.EFFECTS.items():
        assert all(0.1 < abs(make(of)).max() <= 1 for of in ways.get(name, ("on", "out"))), name
