"""Items that do not fit, work that must not wait, and a pack that is turned off for a while."""

import itertools
import random
import shutil
from contextlib import closing, contextmanager

import pytest

from game.engine.errors import PlayerError
from game.engine.paths import ROOT
from game.sandbox.common import inventory
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.player import BAG, Cause
from game.sandbox.content.loading import load_content
from game.sandbox.content.loot import PLAYED_ON
from game.sandbox.protocol.commands import ClaimPrizes
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.drops import LIFETIME, Drops
from tests.sandbox.worlds import (
    FLOOR,
    content,
    fill,
    flat_world,
    new_store,
    notices,
    open_world,
    run,
    settle,
)

FULL_BAG = [Stack("dirt", 64)] * BAG
EXTRA_BLOCKS = """
[crate]
name = "板条箱"
texture = "plain #808080"
behaviour = "chest"
[wood_oven]
name = "柴窑"
texture = "plain #808080"
behaviour = "furnace"
[timber]
name = "木料"
texture = "plain #808080"
groups = ["logs", "soil"]
[bulb]
name = "灯泡"
texture = "plain #808080"
behaviour = "lamp"
props = { lit = 2 }
[veil]
name = "纱"
texture = "plain #808080"
look = "cutout"
"""
EXTRA_ITEMS = """
adze = { name = "锛", icon = "ball #808080", tool = "axe", durability = 9 }
bead = { name = "珠子", icon = "ball #808080", stack = 500 }
"""


@pytest.fixture
def pack(tmp_path):
    pack = shutil.copytree(ROOT / "docs" / "example-pack", tmp_path / "packs" / "one")
    (pack / "blocks" / "extra.toml").write_text(EXTRA_BLOCKS, "utf-8")
    (pack / "items" / "extra.toml").write_text(EXTRA_ITEMS, "utf-8")
    return pack


def kept(seat):
    return totals(s for each in seat.realm.system(Containers).all.values() for s in each.contents)


@pytest.mark.parametrize("how", ["use", "dig"])
def test_what_does_not_fit_stays_in_the_bundle(how):
    seat = flat_world()
    seat.actor.character.bag[:3] = [Stack("jade", 5), Stack("iron_pick", 1, 7), Stack("coal", 9)]
    seat.actor.hurt(100, Cause("fell"))
    seat.actor.character.death, seat.actor.character.bag[:], seat.actor.motion.pitch = (
        None,
        [*FULL_BAG[1:], None],
        -89,
    )
    seat.use_block((0, 0, FLOOR)) if how == "use" else run(seat, 1.1, attack=True)
    assert "背包满了，还有 2 样东西留在行囊里" in notices(seat)
    assert kept(seat) == {"iron_pick": 1, "coal": 9} and not seat.realm.entities.of(Drop)
    seat.actor.character.bag[:] = [None] * BAG
    seat.use_block((0, 0, FLOOR))
    assert seat.actor.character.bag[1:3] == [Stack("iron_pick", 1, 7), Stack("coal", 9)]
    assert notices(seat)[-1] == "东西都找回来了" and not seat.realm.land.get(0, 0, FLOOR).number


def test_gifts_to_a_full_bag_wait_in_one_bundle():
    seat = flat_world()
    seat.actor.character.bag[:] = FULL_BAG
    seat.send(ClaimPrizes("rogue", dict.fromkeys(PLAYED_ON, 99)))
    seat.actor.give(Stack("coal", 40), Stack("coal", 40))
    won = {item: p.count for item, p in content().prizes.items() if p.game in ("rogue", "")}
    assert kept(seat) == won | {"coal": 80} and len(seat.realm.system(Containers).all) == 1
    assert notices(seat)[-1].startswith("背包满了，") and not seat.realm.entities.of(Drop)


def test_a_flood_does_not_hold_a_button_down():
    seat = flat_world("stone")
    seat.realm.set_block((0, 0, FLOOR), seat.realm.blocks["button"])
    fill(seat, (-30, 12, FLOOR + 9), (29, 29, FLOOR + 12), "water")
    seat.use_block((0, 0, FLOOR))
    run(seat, 0.95)
    assert seat.realm.land.get(0, 0, FLOOR).props["on"]
    run(seat, 0.1)
    assert not seat.realm.land.get(0, 0, FLOOR).props["on"]


def test_a_flood_does_not_hold_up_a_bucket_elsewhere():
    seat = flat_world("stone")
    fill(seat, (-30, 12, FLOOR + 9), (29, 29, FLOOR + 12), "water")
    seat.realm.set_block((0, -20, FLOOR), seat.realm.blocks["water"])
    run(seat, 1.5)
    assert seat.realm.land.get(3, -20, FLOOR).id == "water"


def test_a_bundle_stays_in_its_room_and_on_the_ground():
    seat = flat_world()
    seat.actor.character.bag[:] = FULL_BAG
    seat.actor.teleport((9.5, 9.5, FLOOR + 40))
    seat.actor.give(Stack("jade"))
    fill(seat, (-1, -1, FLOOR), (1, 1, FLOOR + 2), "obsidian")
    fill(seat, (0, 0, FLOOR), (0, 0, FLOOR + 1), "rope")
    seat.actor.teleport((0.5, 0.5, FLOOR))
    seat.actor.give(Stack("jade"))
    assert list(seat.realm.system(Containers).all) == [(9, 9, FLOOR), (0, 0, FLOOR)]


@pytest.mark.parametrize(
    ("poured", "there", "result"),
    [
        ("water", "lava", "obsidian"),
        ("water", "lava[level=2]", "cobblestone"),
        ("lava", "water", "obsidian"),
        ("lava", "water[level=2]", "obsidian"),
    ],
)
def test_a_bucket_hardens_the_other_liquid(poured, there, result):
    seat = flat_world("stone")
    seat.realm.set_block((0, 2, FLOOR), seat.realm.blocks[there])
    seat.actor.character.bag[0], seat.actor.motion.pitch = Stack(f"{poured}_bucket"), -39
    assert seat.hands.use()
    assert (seat.realm.land.get(0, 2, FLOOR).id, seat.actor.character.bag[0]) == (
        result,
        Stack("bucket"),
    )


def test_of_a_stack_of_tools_only_one_breaks():
    seat = flat_world()
    seat.actor.character.bag[0] = Stack(
        "wooden_pick", 3, seat.realm.items["wooden_pick"].durability - 1
    )
    seat.actor.wear_out(seat.actor.character.held)
    assert seat.actor.character.bag[0] == Stack("wooden_pick", 2)


@contextmanager
def visit(store, loaded):
    with closing(open_world(store=store, loaded=loaded)) as seat:
        settle(seat)
        seat.realm.options.difficulty = "peaceful"
        yield seat
        seat.world.save()


def build_farm(seat, rng):
    """Pack blocks at random, each among the game's own that depend on it."""
    x, y, _ = seat.actor.body.cell
    fill(seat, (x - 6, y - 6, 109), (x + 6, y + 6, 109), "stone")
    seat.actor.teleport((x + 0.5, y + 0.5, 110))
    pillars = [
        ("wet_farmland", "persimmon_shoot"),
        ("farmland", "persimmon_bush"),
        ("grass", "veil"),
        ("timber", "sapling"),
        ("bulb", "wire"),
        ("veil", "planks_fence"),
        ("stone", "crate"),
        ("stone", "wood_oven"),
        ("stone", "furnace"),
    ]
    spots = rng.sample(list(itertools.product((-6, -3, 3, 6), range(-6, 7, 3))), len(pillars))
    cells = {}
    for (dx, dy), (low, high) in zip(spots, pillars, strict=True):
        seat.realm.set_block((x + dx, y + dy, 110), seat.realm.blocks[low])
        seat.realm.set_block((x + dx, y + dy, 111), seat.realm.blocks[high])
        seat.realm.set_block((x + dx, y + dy + 1, 111), seat.realm.blocks["veil"])
        cells[high] = (x + dx, y + dy, 111)
    containers = seat.realm.system(Containers)
    containers.at(cells["crate"], 27).contents[:2] = [Stack("adze", 1, 3), Stack("jade", 2)]
    for name in ("wood_oven", "furnace"):
        furnace = containers.at(cells[name], 3, name)
        furnace.contents[0], furnace.burning, furnace.cooked = Stack("persimmon", 5), 30.0, 2.0
    owned = [Stack("adze"), Stack("adze"), Stack("bead", 400), Stack("persimmon", 7)]
    for slot, stack in zip(rng.sample(range(BAG), len(owned)), owned, strict=True):
        seat.actor.character.bag[slot] = stack
    seat.realm.drop(Stack("adze"), (x + 0.5, y + 5.5, 110), (0, 0, -1))
    seat.realm.entities.of(Drop)[-1].age = LIFETIME - 5.0
    return cells


def pack_state(seat, cells):
    around = [(x, y + dy, z + dz) for x, y, z in cells.values() for dy in (0, 1) for dz in (0, -1)]
    timers = {cell: ticks for ticks, cell in seat.realm.timers.snapshot()}
    return (
        {cell: seat.realm.land.get(*cell).name.removeprefix("wet_") for cell in around},
        timers[cells["persimmon_shoot"]],
        seat.realm.system(Containers).snapshot(),
        sorted(
            (stack.item, stack.count, stack.wear) for stack in seat.actor.character.bag if stack
        ),
        [(drop.stack, drop.age) for drop in seat.realm.entities.of(Drop)],
    )


@pytest.mark.parametrize("seed", range(3))
def test_all_of_a_pack_comes_back_exactly_as_it_was(pack, seed):
    rng, store, loaded = random.Random(seed), new_store(), load_content(pack.parent.parent)
    with visit(store, loaded) as seat:
        cells = build_farm(seat, rng)
        before = pack_state(seat, cells)
    for _ in range(2):
        with visit(store, content()) as seat:
            for x, y, z in (*cells.values(), *((x, y, z - 1) for x, y, z in cells.values())):
                for block in ("glass", "air"):  # makes each of them look at its neighbours
                    seat.realm.set_block((x + 1, y, z), seat.realm.blocks[block])
            inventory.tidy(seat.actor.character.bag_slots, seat.realm.items)
            for _ in range(30):
                one, other = rng.sample(seat.actor.character.bag_slots, 2)
                inventory.transfer(one, [other], seat.realm.items)
            run(seat, 0.1)
            for _ in range(20 * 40):
                seat.realm.wake_blocks()
                for system in (seat.realm.system(Containers), seat.realm.system(Drops)):
                    system.tick()
    with visit(store, loaded) as seat:
        assert pack_state(seat, cells) == before
        assert seat.realm.timers.waiting(cells["persimmon_shoot"])


@pytest.mark.parametrize("now", ["chest", "furnace", "station"])
@pytest.mark.parametrize("was", ["chest", "furnace"])
def test_a_block_that_a_pack_has_changed_keeps_what_it_held(pack, was, now):
    store, file = new_store(), pack / "blocks" / "extra.toml"
    file.write_text(EXTRA_BLOCKS.replace('"chest"', f'"{was}"\nshape = "chest"'), "utf-8")
    with visit(store, load_content(pack.parent.parent)) as seat:
        cell = (*seat.actor.body.cell[:2], 120)
        seat.realm.set_block(cell, seat.realm.blocks["crate[facing=2]"])
        seat.use_block(cell)
        seat.realm.system(Containers).all[cell].contents[:3] = [Stack("jade", 4)] * 3
    file.write_text(EXTRA_BLOCKS.replace('"chest"', f'"{now}"'), "utf-8")
    with visit(store, load_content(pack.parent.parent)) as seat:
        seat.use_block(cell)
        run(seat, 0.2)
        seat.realm.break_block(cell, yields=False)
        assert kept(seat) + totals(drop.stack for drop in seat.realm.entities.of(Drop)) == {
            "jade": 12
        }


def test_a_furnace_waits_for_a_missing_recipe():
    seat = flat_world()
    seat.realm.set_block((0, 2, FLOOR), seat.realm.blocks["furnace"])
    furnace = seat.realm.system(Containers).at((0, 2, FLOOR), 3, "furnace")
    furnace.contents[0], furnace.burning, furnace.cooked = Stack("dirt"), 9.0, 4.0
    run(seat, 1)
    assert (furnace.burning, furnace.cooked) == (9, 4)


def test_a_plant_whose_ground_went_while_its_pack_was_off_falls_when_it_is_back(pack):
    store, loaded = new_store(), load_content(pack.parent.parent)
    with visit(store, loaded) as seat:
        x, y, z = build_farm(seat, random.Random(0))["persimmon_bush"]
    with visit(store, content()) as seat:
        seat.realm.break_block((x, y, z - 1))
    with visit(store, loaded) as seat:
        run(seat, 1.1)
        assert seat.realm.land.get(x, y, z).id == "air"


@pytest.mark.parametrize("place", ["one/blocks/loop", "loop"])
@pytest.mark.parametrize("target", ["loop", ".", "nowhere"])
def test_a_link_that_leads_nowhere_is_refused(pack, place, target):
    (pack.parent / place).symlink_to(target)
    with pytest.raises(PlayerError, match="打不开的链接"):
        load_content(pack.parent.parent)


def console(*lines):
    return [step for line in lines for step in ("key /", f"type {line}", "key enter")]


@pytest.mark.parametrize(
    ("owned", "words"), [(["give wool"], "你的东西收在行囊里，留在"), ([], "你两手空空，倒在了")]
)
def test_the_death_screen_names_the_cell(launch, owned, words):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32")
    player.do("tap 新建世界", "tap 创建", "wait 0.1")
    steps = ("tp -0.5 3.5 126", "fill -1 3 99 -1 3 99 stone", "fill -1 3 100 -1 3 127 air", *owned)
    state = player.do(*console(*steps), "wait 3")
    assert f"{words} -1, 3, 100" in state["texts"]


def test_a_tooltip_ends_with_its_screen(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32")
    player.do("tap 新建世界", "tap 创建", *console("give iron_pick", "fill ~ ~1 ~1 ~ ~1 ~1 chest"))
    player.do("key e")
    tip = "铁镐　耐久 {0}/{0}".format(content().items["iron_pick"].durability)
    assert tip in player.do("mouse {} {}".format(*player.center("slot.1")), "wait 0.1")["texts"]
    state = player.do("key e", "mouse 2 2", "key mouse3", "wait 0.3")
    assert state["screen"] == "sandbox.chest" and tip not in state["texts"]


def test_difficulty_and_weather_belong_to_each_world(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32")

    def rules(*change):
        texts = player.do("key escape", "tap 设置", "tap 世界", *change)["texts"]
        player.do("key escape", "tap 保存并退出")
        return {"和平", "普通", "困难", "雨天", "自然变化"} & set(texts)

    assert "世界" not in player.do("tap 设置")["texts"]
    player.do("key escape", "tap 新建世界", "tap 困难", "tap 创建")
    assert rules("tap sandbox.weather", "tap 雨天") == {"困难", "雨天"}
    player.do("tap 新建世界", "tap 创建")
    assert rules("tap sandbox.difficulty", "tap 和平") == {"和平", "自然变化"}
    player.do("tap 世界列表", "tap 新的世界", "tap 进入世界", "wait 0.1")
    assert player.do()["game"]["weather"] == "rain"
    assert rules() == {"困难", "雨天"}
