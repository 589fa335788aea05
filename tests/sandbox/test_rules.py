import math

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.sandbox.saves import seed_from
from game.sandbox.sim.drops import Drops
from game.sandbox.sim.features import console
from game.sandbox.sim.features.containers import Containers
from game.sandbox.sim.inventory import Stack, totals
from game.sandbox.sim.player import Controls
from tests.caps import capped
from tests.sandbox.worlds import FLOOR, flat_world, run


@pytest.fixture
def sim():
    return flat_world()


def put(sim, name, *cells):
    sim.set_blocks(dict.fromkeys(cells, sim.blocks[name]))


def at(sim, *cell):
    return sim.land.get(*cell).name


def aim(sim, x, y, z):
    dx, dy, dz = (to - start for to, start in zip((x, y, z), sim.walking.eye, strict=True))
    sim.player.heading = math.degrees(math.atan2(-dx, dy))
    sim.player.pitch = math.degrees(math.atan2(dz, math.hypot(dx, dy)))


def use(sim, item, *point):
    sim.player.held.set(item and Stack(item))
    aim(sim, *point)
    return sim.hands.use()


def everything(sim):
    lying = (drop.stack for drop in sim.system(Drops).all)
    return totals([*sim.player.bag, *lying])


def test_movement_is_the_same_at_any_frame_rate():
    ends = []
    for rate in (10, 30, 144):
        sim = flat_world()
        for _ in range(2 * rate):
            sim.advance(Controls(forward=1, jump=True, sprint=True), 1 / rate)
        ends.append(sim.body.position)
    assert ends[0] == ends[1] == ends[2]
    assert ends[0][1] > 10


@given(
    st.lists(st.tuples(st.floats(0, 360), st.booleans(), st.booleans()), max_size=6),
    st.sampled_from([0, 1_000_000]),
)
def test_nothing_passes_through_a_wall(moves, origin):
    sim = flat_world(at=(origin, origin))
    span = range(-2, 3)
    walls = [
        (origin + x, origin + y, FLOOR + z)
        for x in span
        for y in span
        for z in range(4)
        if 2 in (abs(x), abs(y)) or z == 3
    ]
    put(sim, "glass", *walls)
    for sim.player.heading, jump, shoved in moves:
        sim.body.vx += 200 * shoved
        run(sim, 0.4, forward=1, jump=jump, sprint=True)
        assert sim.body.fits(sim.land)
        assert abs(sim.body.x - origin - 0.5) < 1.21 > abs(sim.body.y - origin - 0.5)


def test_unloaded_ground_is_a_wall_and_a_fall_into_it_waits(sim):
    run(sim, 9, forward=1)
    assert sim.body.position[1:] == pytest.approx((31.7, FLOOR), abs=0.01)
    sim.teleport((0.5, 0.5, FLOOR + 18))
    run(sim, 0.9)
    light = sim.land.lights.pop((0, 0))
    run(sim, 3)
    assert sim.body.z > FLOOR + 1
    sim.land.lights[0, 0] = light
    run(sim, 0.6)
    assert sim.player.health == 20 - 15


@pytest.mark.parametrize(
    ("height", "landing", "harm"), [(3, "air", 0), (4, "air", 1), (12, "air", 9), (90, "water", 0)]
)
def test_fall_damage(sim, height, landing, harm):
    put(sim, landing, (0, 0, FLOOR))
    sim.teleport((0.5, 0.5, FLOOR + height))
    while not sim.body.grounded:
        run(sim, 1 / 60)
    assert sim.player.health == 20 - harm


def test_a_door_that_swings_into_the_player_nudges_them_aside(sim):
    put(sim, "stone", *((x, y, FLOOR + 2) for x in (-1, 0, 1) for y in (-1, 0, 1)))
    sim.teleport((0.5, 0.65, FLOOR))
    put(sim, "door", (0, 0, FLOOR))
    run(sim, 0.5)
    assert sim.body.position == pytest.approx((0.5, 0.5125, FLOOR), abs=0.01)


def test_a_player_astride_a_tile_that_is_not_ready_stays_put(sim):
    del sim.land.lights[-1, 0]
    sim.teleport((0.1, 5, FLOOR))
    run(sim, 1)
    assert sim.body.position == (0.1, 5, FLOOR)


def test_sneaking_stops_at_an_edge_and_stairs_need_no_jump(sim):
    put(sim, "planks_stairs[facing=2]", (0, 1, FLOOR))
    put(sim, "planks", (0, 2, FLOOR))
    run(sim, 0.45, forward=1)
    run(sim, 3, forward=1, right=0.3, sneak=True)
    assert sim.body.z == pytest.approx(FLOOR + 1, abs=0.01)
    assert sim.body.y > 3


def test_auto_jump_takes_one_block_but_no_fence(sim):
    sim.options.auto_jump = True
    put(sim, "stone", (0, 2, FLOOR))
    put(sim, "planks_fence", (0, 9, FLOOR))
    run(sim, 4, forward=1)
    run(sim, 1, forward=1, jump=True)
    assert 8.5 < sim.body.y < 9.2


def test_swimming_drowning_and_lava(sim):
    put(sim, "water", *((0, 0, z) for z in range(4, FLOOR)))
    run(sim, 18)
    assert sim.player.health < 15
    run(sim, 4, jump=True, forward=1)
    assert sim.body.z >= FLOOR
    put(sim, "lava", sim.body.cell)
    run(sim, 4)
    assert "熔岩" in sim.player.death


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
def test_digging_by_tool(sim, block, tool, seconds, gets):
    put(sim, block, (0, 2, FLOOR + 1))
    sim.player.held.set(tool and Stack(tool))
    run(sim, seconds - 0.1, attack=True)
    assert at(sim, 0, 2, FLOOR + 1) == block
    run(sim, 0.2, attack=True)
    run(sim, 1.5)
    assert at(sim, 0, 2, FLOOR + 1) == "air"
    assert totals(sim.player.bag[bool(tool) :]) == gets
    assert not tool or sim.player.held.stack.wear == 1


def test_drops_wait_while_the_bag_is_full(sim):
    sim.player.bag[:] = [Stack("dirt", 64)] * 35 + [Stack("coal", 62)]
    sim.drop(Stack("coal", 5), (1.5, 0.5, FLOOR))
    run(sim, 30)
    assert [drop.stack for drop in sim.system(Drops).all] == [Stack("coal", 3)]
    sim.player.bag[0] = None
    run(sim, 1)
    assert totals(sim.player.bag)["coal"] == 67


def test_eating_healing_and_starving():
    sim = flat_world()
    sim.player.hunger, sim.player.health = 12, 10
    sim.player.held.set(Stack("roast_meat", 2))
    run(sim, 1.2, use=True)
    run(sim, 7)
    assert (sim.player.health, sim.player.held.stack.count) == (12, 1)
    sim.options.difficulty, sim.player.hunger, sim.player.health = "normal", 0, 3
    run(sim, 15)
    assert sim.player.health == 1


def test_placing(sim):
    assert not use(sim, "stone", 0.5, 0.5, FLOOR)  # into the player
    assert use(sim, "planks_slab", 0.5, 2.5, FLOOR)
    assert use(sim, "planks_slab", 0.5, 2.5, FLOOR + 0.5)
    assert use(sim, "torch", 0.5, 2, FLOOR + 0.5)
    assert (at(sim, 0, 2, FLOOR), at(sim, 0, 1, FLOOR)) == ("planks", "torch[facing=2,wall=1]")
    assert use(sim, "door", 2.5, 0.5, FLOOR)
    assert use(sim, None, 2.1, 0.5, FLOOR + 1.5)
    assert at(sim, 2, 0, FLOOR) == "door[facing=1,open=1]"
    sim.break_block((0, 2, FLOOR))
    sim.break_block((2, 0, FLOOR + 1))
    assert everything(sim) == {"planks": 1, "torch": 1, "door": 1}
    assert at(sim, 2, 0, FLOOR) == "air"


def test_a_bed_sets_the_spawn_and_skips_the_night(sim):
    use(sim, "bed", 0.5, 2.5, FLOOR)
    sim.sky.set_time("night")
    assert use(sim, None, 0.5, 2.5, FLOOR + 0.4)
    assert not sim.sky.night
    sim.vitals.hurt(99, "")
    sim.vitals.respawn()
    assert sim.body.position == (0.5, 2.5, FLOOR + 0.5)  # on the mattress


def test_a_furnace_works_on_while_closed_and_saved_and_spills_when_broken(sim):
    put(sim, "furnace", cell := (0, 2, FLOOR))
    sim.system(Containers).at(cell, 3, "furnace").contents[:2] = (
        Stack("raw_iron", 3),
        Stack("planks", 2),
    )
    run(sim, 7)
    assert at(sim, *cell) == "furnace[lit=1]"
    saved = msgspec.json.decode(
        msgspec.json.encode(sim.snapshot()["containers"]), type=Containers.record
    )
    again = flat_world(saved={"containers": saved})
    again.land.set(cell, again.blocks["furnace"])
    run(again, 6)
    again.break_block(cell)
    assert everything(again) == {"furnace": 1, "iron_ingot": 2, "raw_iron": 1, "planks": 1}
    assert not again.system(Containers).all


def test_water_spreads_recedes_and_quenches_lava(sim):
    sim.teleport((20.5, 20.5, FLOOR))
    put(sim, "lava", (0, -3, FLOOR - 1))
    put(sim, "water", (0, 0, FLOOR))
    run(sim, 4)
    assert (at(sim, 7, 0, FLOOR), at(sim, 8, 0, FLOOR)) == ("water[level=7]", "air")
    assert at(sim, 0, -3, FLOOR - 1) == "obsidian"
    put(sim, "air", (0, 0, FLOOR))
    run(sim, 6)
    assert {at(sim, x, y, FLOOR) for x in range(-8, 9) for y in range(-8, 9)} == {"air"}


def test_a_bucket_carries_a_source(sim):
    put(sim, "water", (0, 2, FLOOR - 1))
    assert use(sim, "bucket", 0.5, 2.5, FLOOR)
    aim(sim, 2.5, 0.5, FLOOR)
    assert sim.hands.use()
    assert (at(sim, 2, 0, FLOOR), totals(sim.player.bag)) == ("water", {"bucket": 1})


def test_sand_falls(sim):
    put(sim, "sand", (3, 3, FLOOR + 6), (3, 3, FLOOR + 7))
    run(sim, 3)
    assert [at(sim, 3, 3, FLOOR + z) for z in range(3)] == ["sand", "sand", "air"]


def fast_forward(sim, seconds):
    for _ in range(20 * seconds):
        sim.timers.tick()


def test_a_sapling_grows_and_its_leaves_wither_without_the_trunk(sim):
    put(sim, "sapling", (8, 8, FLOOR))
    fast_forward(sim, 250)
    assert at(sim, 8, 8, FLOOR + 2) == "log"
    crown = [
        (x, y, z) for x in range(3, 14) for y in range(3, 14) for z in range(FLOOR, FLOOR + 10)
    ]
    assert sum(at(sim, *cell) == "leaves" for cell in crown) > 30
    put(sim, "air", *(cell for cell in crown if at(sim, *cell) == "log"))
    run(sim, 1)
    fast_forward(sim, 30)
    assert {at(sim, *cell) for cell in crown} == {"air"}


@pytest.mark.parametrize(
    ("seed", "crop"), [("wheat_seeds", "wheat"), ("radish", "radish"), ("yam", "yam")]
)
def test_crops_need_water_and_light(sim, seed, crop):
    assert use(sim, "wooden_hoe", 0.5, 2.5, FLOOR)
    assert use(sim, seed, 0.5, 2.5, FLOOR - 0.1)
    fast_forward(sim, 350)
    put(sim, "water", (3, 2, FLOOR - 1))
    day, sim.land.lights[0, 0] = sim.land.lights[0, 0], 0 * sim.land.lights[0, 0]
    fast_forward(sim, 350)
    assert at(sim, 0, 2, FLOOR) == f"{crop}_shoots"
    sim.land.lights[0, 0] = day
    fast_forward(sim, 350)
    assert at(sim, 0, 2, FLOOR) == f"ripe_{crop}"


def test_armour_softens_blows_and_wears(sim):
    assert use(sim, "iron_cuirass", 0, 9, 30)
    sim.vitals.hurt(10, "")
    assert (sim.player.health, sim.player.worn[1].wear) == (12.4, 1)


def test_weather_comes_by_itself_or_by_choice(sim):
    seen = set()
    for _ in range(20_000):
        sim.sky.advance(1, "auto", sim.random)
        seen.add(sim.sky.weather)
    assert seen == {"clear", "rain", "storm"}
    for _ in range(3000):
        sim.sky.advance(1, "rain", sim.random)
        assert sim.sky.weather == "rain"


def test_the_console_reads_commands_as_people_type_them(sim):
    assert console.run(sim, " ／ＧＩＶＥ　Torch  ３ ") == "得到了 3 个火把"
    assert "不是" in console.run(sim, "give pick")
    assert console.run(sim, "tp 1 2").startswith("用法")
    assert "以内" in console.run(sim, "tp nan 0 0")
    assert "最多" in console.run(sim, "fill 0 0 0 900 900 90 stone")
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
        assert console.run(flat_world(), " ".join([name, *words]))
