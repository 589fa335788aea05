import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.player import Cause
from game.sandbox.protocol.commands import Respawn
from game.sandbox.storage.worlds import seed_from
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.containers import Containers
from tests.caps import capped
from tests.sandbox.worlds import (
    DAYLIGHT,
    FLOOR,
    even_light,
    fill,
    flat_world,
    notices,
    reloaded,
    run,
)


@pytest.fixture
def seat():
    return flat_world()


def put(seat, name, *cells):
    seat.realm.set_blocks(dict.fromkeys(cells, seat.realm.blocks[name]))


def at(seat, *cell):
    return seat.realm.land.get(*cell).name


def aim(seat, x, y, z):
    dx, dy, dz = (to - start for to, start in zip((x, y, z), seat.actor.motion.eye, strict=True))
    seat.actor.motion.heading = math.degrees(math.atan2(-dx, dy))
    seat.actor.motion.pitch = math.degrees(math.atan2(dz, math.hypot(dx, dy)))


def use(seat, item, *point):
    seat.actor.character.held.set(item and Stack(item))
    aim(seat, *point)
    return seat.hands.use()


def everything(seat):
    lying = (drop.stack for drop in seat.realm.entities.of(Drop))
    return totals([*seat.actor.character.bag, *lying])


@given(
    st.lists(st.tuples(st.floats(0, 360), st.booleans(), st.booleans()), max_size=6),
    st.sampled_from([0, 1_000_000]),
)
def test_nothing_passes_through_a_wall(moves, origin):
    seat = flat_world(at=(origin, origin))
    span = range(-2, 3)
    walls = [
        (origin + x, origin + y, FLOOR + z)
        for x in span
        for y in span
        for z in range(4)
        if 2 in (abs(x), abs(y)) or z == 3
    ]
    put(seat, "glass", *walls)
    for seat.actor.motion.heading, jump, shoved in moves:
        seat.actor.body.vx += 200 * shoved
        run(seat, 0.4, forward=1, jump=jump, sprint=True)
        assert seat.actor.body.fits(seat.realm.land)
        assert abs(seat.actor.body.x - origin - 0.5) < 1.21 > abs(seat.actor.body.y - origin - 0.5)


def test_unloaded_ground_is_a_wall_and_a_fall_into_it_waits(seat):
    run(seat, 9, forward=1)
    assert seat.actor.body.position[1:] == pytest.approx((31.7, FLOOR), abs=0.01)
    seat.actor.teleport((0.5, 0.5, FLOOR + 18))
    run(seat, 0.9)
    light = seat.realm.land.lights.pop((0, 0))
    run(seat, 3)
    assert seat.actor.body.z > FLOOR + 1
    seat.realm.land.lights[0, 0] = light
    run(seat, 0.6)
    assert seat.actor.character.health == 20 - 15


@pytest.mark.parametrize(
    ("height", "landing", "harm"), [(3, "air", 0), (4, "air", 1), (12, "air", 9), (90, "water", 0)]
)
def test_fall_damage(seat, height, landing, harm):
    put(seat, landing, (0, 0, FLOOR))
    seat.actor.teleport((0.5, 0.5, FLOOR + height))
    while not seat.actor.body.grounded:
        run(seat, 1 / 60)
    assert seat.actor.character.health == 20 - harm


def test_a_door_that_swings_into_the_player_nudges_them_aside(seat):
    put(seat, "stone", *((x, y, FLOOR + 2) for x in (-1, 0, 1) for y in (-1, 0, 1)))
    seat.actor.teleport((0.5, 0.65, FLOOR))
    put(seat, "door", (0, 0, FLOOR))
    run(seat, 0.5)
    assert seat.actor.body.position == pytest.approx((0.5, 0.5125, FLOOR), abs=0.01)


def test_a_player_astride_a_tile_that_is_not_ready_stays_put(seat):
    del seat.realm.land.lights[-1, 0]
    seat.actor.teleport((0.1, 5, FLOOR))
    run(seat, 1)
    assert seat.actor.body.position == (0.1, 5, FLOOR)


def test_sneaking_stops_at_an_edge_and_stairs_need_no_jump(seat):
    put(seat, "planks_stairs[facing=2]", (0, 1, FLOOR))
    put(seat, "planks", (0, 2, FLOOR))
    run(seat, 0.45, forward=1)
    run(seat, 3, forward=1, right=0.3, sneak=True)
    assert seat.actor.body.z == pytest.approx(FLOOR + 1, abs=0.01)
    assert seat.actor.body.y > 3


def test_auto_jump_takes_one_block_but_no_fence(seat):
    put(seat, "stone", (0, 2, FLOOR))
    put(seat, "planks_fence", (0, 9, FLOOR))
    run(seat, 4, forward=1, auto_jump=True)
    run(seat, 1, forward=1, jump=True)
    assert 8.5 < seat.actor.body.y < 9.2


def test_swimming_drowning_and_lava(seat):
    put(seat, "water", *((0, 0, z) for z in range(4, FLOOR)))
    run(seat, 18)
    assert seat.actor.character.health < 15
    run(seat, 4, jump=True, forward=1)
    assert seat.actor.body.z >= FLOOR
    put(seat, "lava", seat.actor.body.cell)
    run(seat, 4)
    assert seat.actor.character.death == Cause("block", "lava")


@pytest.mark.parametrize(
    ("block", "tool", "seconds", "gets"),
    [
        ("stone", None, 6, {}),
        ("stone", "wooden_pick", 1.6, {"cobblestone": 1}),
        ("iron_ore", "wooden_pick", 3, {}),
        ("iron_ore", "stone_pick", 1.25, {"raw_iron": 1}),
        ("log", None, 2.2, {"log": 1}),
        ("log", "stone_axe", 0.55, {"log": 1}),
    ],
)
def test_digging_by_tool(seat, block, tool, seconds, gets):
    put(seat, block, (0, 2, FLOOR + 1))
    seat.actor.character.held.set(tool and Stack(tool))
    run(seat, seconds - 0.1, attack=True)
    assert at(seat, 0, 2, FLOOR + 1) == block
    run(seat, 0.2, attack=True)
    run(seat, 1.5)
    assert at(seat, 0, 2, FLOOR + 1) == "air"
    assert totals(seat.actor.character.bag[bool(tool) :]) == gets
    assert not tool or seat.actor.character.held.stack.wear == 1


def test_drops_wait_while_the_bag_is_full(seat):
    seat.actor.character.bag[:] = [Stack("dirt", 64)] * 35 + [Stack("coal", 62)]
    seat.realm.drop(Stack("coal", 5), (1.5, 0.5, FLOOR))
    run(seat, 30)
    assert [drop.stack for drop in seat.realm.entities.of(Drop)] == [Stack("coal", 3)]
    seat.actor.character.bag[0] = None
    run(seat, 1)
    assert totals(seat.actor.character.bag)["coal"] == 67


@pytest.mark.parametrize(("roofed", "gets"), [(False, {"jade": 1}), (True, {})])
def test_a_drop_comes_off_a_ledge_but_not_through_a_ceiling(seat, roofed, gets):
    fill(seat, (-2, 1, FLOOR), (2, 3, FLOOR + 4), "stone")
    fill(seat, (0, 1, FLOOR + 2), (0, 2, FLOOR + 2), "air")
    if roofed:
        fill(seat, (-2, -2, FLOOR + 2), (2, 0, FLOOR + 2), "planks_slab")
    seat.realm.drop(Stack("jade"), (0.5, 2.5, FLOOR + 2.5), (0, 0, -0.1))
    run(seat, 4, forward=1)
    assert totals(seat.actor.character.bag) == gets


def test_eating_healing_and_starving():
    seat = flat_world()
    seat.actor.character.hunger, seat.actor.character.health = 12, 10
    seat.actor.character.held.set(Stack("roast_meat", 2))
    run(seat, 1.2, use=True)
    run(seat, 7)
    assert (seat.actor.character.health, seat.actor.character.held.stack.count) == (12, 1)
    seat.realm.options.difficulty = "normal"
    seat.actor.character.hunger, seat.actor.character.health = 0, 3
    run(seat, 15)
    assert seat.actor.character.health == 1


def test_placing(seat):
    assert not use(seat, "stone", 0.5, 0.5, FLOOR)  # into the player
    assert use(seat, "planks_slab", 0.5, 2.5, FLOOR)
    assert use(seat, "planks_slab", 0.5, 2.5, FLOOR + 0.5)
    assert use(seat, "torch", 0.5, 2, FLOOR + 0.5)
    assert (at(seat, 0, 2, FLOOR), at(seat, 0, 1, FLOOR)) == ("planks", "torch[facing=2,wall=1]")
    assert use(seat, "door", 2.5, 0.5, FLOOR)
    assert use(seat, None, 2.1, 0.5, FLOOR + 1.5)
    assert at(seat, 2, 0, FLOOR) == "door[facing=1,handle=1,open=1]"
    seat.realm.break_block((0, 2, FLOOR))
    seat.realm.break_block((2, 0, FLOOR + 1))
    assert everything(seat) == {"planks": 1, "torch": 1, "door": 1}
    assert at(seat, 2, 0, FLOOR) == "air"


def test_the_top_of_the_world_says_so(seat):
    put(seat, "stone", (0, 0, 127), (0, 2, 127))
    seat.actor.teleport((0.5, 0.5, 128))
    assert not use(seat, "stone", 0.5, 2.5, 128)
    assert "128 格高" in notices(seat)[-1]


def test_a_bed_sets_the_spawn_and_skips_the_night(seat):
    use(seat, "bed", 0.5, 2.5, FLOOR)
    seat.realm.sky.set_time("night")
    assert use(seat, None, 0.5, 2.5, FLOOR + 0.4)
    run(seat, 8)
    assert not seat.realm.sky.night
    seat.actor.hurt(99, Cause("fell"))
    seat.send(Respawn())
    assert seat.actor.body.position == (0.5, 2.5, FLOOR + 0.5)  # on the mattress


def test_a_furnace_works_on_while_closed_and_saved_and_spills_when_broken(seat):
    put(seat, "furnace", cell := (0, 2, FLOOR))
    seat.realm.system(Containers).at(cell, 3, "furnace").contents[:2] = (
        Stack("raw_iron", 3),
        Stack("planks", 2),
    )
    run(seat, 7)
    assert at(seat, *cell) == "furnace[lit=1]"
    again = flat_world(saved={"containers": reloaded(seat.realm.system(Containers))})
    again.realm.land.set(cell, again.realm.blocks["furnace"])
    run(again, 6)
    again.realm.break_block(cell)
    assert everything(again) == {"furnace": 1, "iron_ingot": 2, "raw_iron": 1, "planks": 1}
    assert not again.realm.system(Containers).all


def test_water_spreads_recedes_and_quenches_lava(seat):
    seat.actor.teleport((20.5, 20.5, FLOOR))
    put(seat, "lava", (0, -3, FLOOR - 1))
    put(seat, "water", (0, 0, FLOOR))
    run(seat, 4)
    assert (at(seat, 7, 0, FLOOR), at(seat, 8, 0, FLOOR)) == ("water[level=7]", "air")
    assert at(seat, 0, -3, FLOOR - 1) == "obsidian"
    put(seat, "air", (0, 0, FLOOR))
    run(seat, 6)
    assert {at(seat, x, y, FLOOR) for x in range(-8, 9) for y in range(-8, 9)} == {"air"}


def test_a_bucket_carries_a_source(seat):
    put(seat, "water", (0, 2, FLOOR - 1))
    assert use(seat, "bucket", 0.5, 2.5, FLOOR)
    aim(seat, 2.5, 0.5, FLOOR)
    assert seat.hands.use()
    assert (at(seat, 2, 0, FLOOR), totals(seat.actor.character.bag)) == ("water", {"bucket": 1})


def test_sand_falls(seat):
    put(seat, "sand", (3, 3, FLOOR + 6), (3, 3, FLOOR + 7))
    run(seat, 3)
    assert [at(seat, 3, 3, FLOOR + z) for z in range(3)] == ["sand", "sand", "air"]


def fast_forward(seat, seconds):
    for _ in range(20 * seconds):
        seat.realm.wake_blocks()


def test_a_sapling_grows_and_its_leaves_wither_without_the_trunk(seat):
    put(seat, "sapling", (8, 8, FLOOR))
    fast_forward(seat, 250)
    assert at(seat, 8, 8, FLOOR + 2) == "log"
    crown = [
        (x, y, z) for x in range(3, 14) for y in range(3, 14) for z in range(FLOOR, FLOOR + 10)
    ]
    assert sum(at(seat, *cell) == "leaves" for cell in crown) > 30
    put(seat, "air", *(cell for cell in crown if at(seat, *cell) == "log"))
    run(seat, 1)
    fast_forward(seat, 30)
    assert {at(seat, *cell) for cell in crown} == {"air"}


@pytest.mark.parametrize(
    ("seed", "crop"), [("wheat_seeds", "wheat"), ("radish", "radish"), ("yam", "yam")]
)
def test_crops_need_water_and_light(seat, seed, crop):
    assert use(seat, "wooden_hoe", 0.5, 2.5, FLOOR)
    assert use(seat, seed, 0.5, 2.5, FLOOR - 0.1)
    fast_forward(seat, 350)
    put(seat, "water", (3, 2, FLOOR - 1))
    seat.realm.land.lights[0, 0] = even_light(0)
    fast_forward(seat, 350)
    assert at(seat, 0, 2, FLOOR) == f"{crop}_shoots"
    seat.realm.land.lights[0, 0] = DAYLIGHT
    fast_forward(seat, 350)
    assert at(seat, 0, 2, FLOOR) == f"ripe_{crop}"


def test_armour_softens_blows_and_wears(seat):
    assert use(seat, "iron_cuirass", 0, 9, 30)
    seat.actor.hurt(10, Cause("fell"))
    assert (seat.actor.character.health, seat.actor.character.worn[1].wear) == (12.4, 1)


def test_weather_comes_by_itself_or_by_choice(seat):
    seen = set()
    for _ in range(20_000):
        seat.realm.sky.advance(1, "auto", seat.realm.rng)
        seen.add(seat.realm.sky.weather)
    assert seen == {"clear", "rain", "storm"}
    for _ in range(3000):
        seat.realm.sky.advance(1, "rain", seat.realm.rng)
        assert seat.realm.sky.weather == "rain"


def test_the_console_reads_commands_as_people_type_them(seat):
    assert seat.say(" ／ＧＩＶＥ　Torch  ３ ") == "得到了 3 个火把"
    assert "不是" in seat.say("give pick")
    assert seat.say("tp 1 2").startswith("用法")
    assert "以内" in seat.say("tp nan 0 0")
    assert "最多" in seat.say("fill 0 0 0 900 900 90 stone")
    assert seed_from(" ４２ ") == 42
    assert seed_from("桃花源") == seed_from("桃花源 ") != seed_from("桃花")


WORDS = st.sampled_from(
    ["~", "~1", "-3", "12", "1e400", "nan", "²", "air", "water", "night", "9" * 50, "石"]
)


@given(
    st.sampled_from(["tp", "give", "time", "weather", "mode", "fill", "seed", "summon", "?"]),
    st.lists(WORDS | st.text(max_size=3), max_size=7),
)
def test_the_console_answers_anything(name, words):
    with capped():
        assert flat_world().say(" ".join([name, *words]))
