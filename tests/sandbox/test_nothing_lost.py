"""Items that do not fit, work that must not wait, and a pack that is turned off for a while."""

import itertools
import random
import shutil

import pytest

from game.engine.errors import PlayerError
from game.engine.paths import ROOT
from game.engine.storage import Store
from game.sandbox.saves import Meta
from game.sandbox.sim import inventory
from game.sandbox.sim.drops import LIFETIME, Drops
from game.sandbox.sim.features import pastimes
from game.sandbox.sim.features.containers import Containers
from game.sandbox.sim.inventory import Stack, totals
from game.sandbox.sim.packs import load_content
from game.sandbox.sim.player import BAG
from tests.sandbox.worlds import (
    FLOOR,
    content,
    fill,
    flat_world,
    notices,
    open_session,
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


def use(sim, cell):
    state = sim.land.get(*cell)
    assert sim.behaviour(state).use(sim, cell, state)


def kept(sim):
    return totals(s for each in sim.system(Containers).all.values() for s in each.contents)


@pytest.mark.parametrize("how", ["use", "dig"])
def test_what_does_not_fit_stays_in_the_bundle(how):
    sim = flat_world()
    sim.player.bag[:3] = [Stack("jade", 5), Stack("iron_pick", 1, 7), Stack("coal", 9)]
    sim.vitals.hurt(100, "倒下了")
    sim.player.death, sim.player.bag[:], sim.player.pitch = "", [*FULL_BAG[1:], None], -89
    use(sim, (0, 0, FLOOR)) if how == "use" else run(sim, 1.1, attack=True)
    assert "背包满了，还有 2 样东西留在行囊里" in notices(sim)
    assert kept(sim) == {"iron_pick": 1, "coal": 9} and not sim.system(Drops).all
    sim.player.bag[:] = [None] * BAG
    use(sim, (0, 0, FLOOR))
    assert sim.player.bag[1:3] == [Stack("iron_pick", 1, 7), Stack("coal", 9)]
    assert notices(sim)[-1] == "东西都找回来了" and not sim.land.get(0, 0, FLOOR).number


def test_gifts_to_a_full_bag_wait_in_one_bundle():
    sim = flat_world()
    sim.player.bag[:] = FULL_BAG
    pastimes.award(sim, "rogue", dict.fromkeys(pastimes.PLAYED_ON, 99))
    sim.give(Stack("coal", 40), Stack("coal", 40))
    won = {item: p.count for item, p in pastimes.prizes().items() if p.game in ("rogue", "")}
    assert kept(sim) == won | {"coal": 80} and len(sim.system(Containers).all) == 1
    assert notices(sim)[-1].startswith("背包满了，") and not sim.system(Drops).all


def test_a_flood_does_not_hold_a_button_down():
    sim = flat_world("stone")
    sim.set_block((0, 0, FLOOR), sim.blocks["button"])
    fill(sim, (-30, 12, FLOOR + 9), (29, 29, FLOOR + 12), "water")
    use(sim, (0, 0, FLOOR))
    run(sim, 0.95)
    assert sim.land.get(0, 0, FLOOR).props["on"]
    run(sim, 0.1)
    assert not sim.land.get(0, 0, FLOOR).props["on"]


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
    sim = flat_world("stone")
    sim.set_block((0, 2, FLOOR), sim.blocks[there])
    sim.player.bag[0], sim.player.pitch = Stack(f"{poured}_bucket"), -39
    assert sim.hands.use()
    assert (sim.land.get(0, 2, FLOOR).id, sim.player.bag[0]) == (result, Stack("bucket"))


def test_of_a_stack_of_tools_only_one_breaks():
    sim = flat_world()
    sim.player.bag[0] = Stack("wooden_pick", 3, sim.items["wooden_pick"].durability - 1)
    sim.vitals.wear_out(sim.player.held)
    assert sim.player.bag[0] == Stack("wooden_pick", 2)


class Visit:
    """A stay in a real world, on a platform in the sky."""

    def __init__(self, store, loaded):
        self.session = open_session(store=store, loaded=loaded)
        self.sim = self.session.sim
        settle(self.session)
        self.sim.options.difficulty = "peaceful"

    def __enter__(self):
        return self.sim

    def __exit__(self, *_):
        self.session.save("")
        self.session.close()


def new_store():
    store = Store(None)
    store.save({"meta": Meta("测试", 1)})
    return store


def build_farm(sim, rng):
    """Pack blocks at random, each among the game's own that depend on it."""
    x, y, _ = sim.body.cell
    fill(sim, (x - 6, y - 6, 109), (x + 6, y + 6, 109), "stone")
    sim.teleport((x + 0.5, y + 0.5, 110))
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
        sim.set_block((x + dx, y + dy, 110), sim.blocks[low])
        sim.set_block((x + dx, y + dy, 111), sim.blocks[high])
        sim.set_block((x + dx, y + dy + 1, 111), sim.blocks["veil"])
        cells[high] = (x + dx, y + dy, 111)
    containers = sim.system(Containers)
    containers.at(cells["crate"], 27).contents[:2] = [Stack("adze", 1, 3), Stack("jade", 2)]
    for name in ("wood_oven", "furnace"):
        furnace = containers.at(cells[name], 3, name)
        furnace.contents[0], furnace.burning, furnace.cooked = Stack("persimmon", 5), 30.0, 2.0
    owned = [Stack("adze"), Stack("adze"), Stack("bead", 400), Stack("persimmon", 7)]
    for slot, stack in zip(rng.sample(range(BAG), len(owned)), owned, strict=True):
        sim.player.bag[slot] = stack
    sim.drop(Stack("adze"), (x + 0.5, y + 5.5, 110), (0, 0, -1))
    sim.system(Drops).all[-1].age = LIFETIME - 5.0
    return cells


def pack_state(sim, cells):
    around = [(x, y + dy, z + dz) for x, y, z in cells.values() for dy in (0, 1) for dz in (0, -1)]
    timers = {cell: ticks for ticks, cell in sim.timers.snapshot()}
    return (
        {cell: sim.land.get(*cell).name.removeprefix("wet_") for cell in around},
        timers[cells["persimmon_shoot"]],
        sim.system(Containers).snapshot(),
        sorted((stack.item, stack.count, stack.wear) for stack in sim.player.bag if stack),
        [(drop.stack, drop.age) for drop in sim.system(Drops).all],
    )


@pytest.mark.parametrize("seed", range(3))
def test_all_of_a_pack_comes_back_exactly_as_it_was(pack, seed):
    rng, store, loaded = random.Random(seed), new_store(), load_content(pack.parent.parent)
    with Visit(store, loaded) as sim:
        cells = build_farm(sim, rng)
        before = pack_state(sim, cells)
    for _ in range(2):
        with Visit(store, content()) as sim:
            for x, y, z in (*cells.values(), *((x, y, z - 1) for x, y, z in cells.values())):
                for block in ("glass", "air"):  # makes each of them look at its neighbours
                    sim.set_block((x + 1, y, z), sim.blocks[block])
            inventory.tidy(sim.player.bag_slots, sim.items)
            for _ in range(30):
                one, other = rng.sample(sim.player.bag_slots, 2)
                inventory.transfer(one, [other], sim.items)
            run(sim, 0.1)
            for _ in range(20 * 40):
                for system in (sim.timers, sim.system(Containers), sim.system(Drops)):
                    system.tick()
    with Visit(store, loaded) as sim:
        assert pack_state(sim, cells) == before
        assert sim.timers.waiting(cells["persimmon_shoot"])


@pytest.mark.parametrize("now", ["chest", "furnace", "station"])
@pytest.mark.parametrize("was", ["chest", "furnace"])
def test_a_block_that_a_pack_has_changed_keeps_what_it_held(pack, was, now):
    store, file = new_store(), pack / "blocks" / "extra.toml"
    file.write_text(EXTRA_BLOCKS.replace('"chest"', f'"{was}"'), "utf-8")
    with Visit(store, load_content(pack.parent.parent)) as sim:
        cell = (*sim.body.cell[:2], 120)
        sim.set_block(cell, sim.blocks["crate"])
        use(sim, cell)
        sim.system(Containers).all[cell].contents[:3] = [Stack("jade", 4)] * 3
    file.write_text(EXTRA_BLOCKS.replace('"chest"', f'"{now}"'), "utf-8")
    with Visit(store, load_content(pack.parent.parent)) as sim:
        use(sim, cell)
        run(sim, 0.2)
        sim.break_block(cell, yields=False)
        assert kept(sim) + totals(drop.stack for drop in sim.system(Drops).all) == {"jade": 12}


@pytest.mark.parametrize("target", ["loop", "..", "nowhere"])
def test_a_link_that_leads_nowhere_is_refused(pack, target):
    (pack / "blocks" / "loop").symlink_to(target)
    with pytest.raises(PlayerError, match=r"内容包 .*one"):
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
