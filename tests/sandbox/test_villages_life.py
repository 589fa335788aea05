"""Residents, trades, loot and `locate`."""

import contextlib
import math
import re

import pytest

from game.engine.storage import Store
from game.sandbox.saves import Meta
from game.sandbox.sim.features import console
from game.sandbox.sim.features.containers import Containers
from game.sandbox.sim.features.creatures.wildlife import Wildlife
from game.sandbox.sim.features.villages.loot import hoards
from game.sandbox.sim.features.villages.places import Places
from game.sandbox.sim.features.villages.residents import address, feet, haunts
from game.sandbox.sim.features.villages.trades import REGULAR, trades
from game.sandbox.sim.inventory import Stack, totals
from models_procedural.sandbox.creatures import MODELS
from tests.sandbox.worlds import FLOOR, content, flat_world, open_session, run, settle


@contextlib.contextmanager
def visiting(seed, kind="village", store=None, view=64):
    with contextlib.closing(open_session(seed, store)) as session:
        sim = session.sim
        structure = sim.terrain.atlas.nearest(kind, *sim.terrain.spawn()[:2], 4096)
        sim.options.difficulty, sim.options.weather = "peaceful", "clear"
        sim.teleport(feet(structure.arrival))
        settle(session, view, view)
        run(sim, 1.1)
        yield session, sim, structure


def residents(sim):
    awake = sim.system(Wildlife).awake
    return {each.memory["home"]: each for each in awake if each.id == "resident"}


def live(sim, seconds):
    """Creatures alone, which is quicker than the whole world."""
    wildlife = sim.system(Wildlife)
    wildlife.spawner.habitats = []
    for _ in range(seconds * 20):
        wildlife.tick()


def trader(sim, trade):
    return sim.system(Wildlife).spawn("resident", (2.5, 0.5, FLOOR), {"trade": trade}).mind


@pytest.mark.parametrize("seed", [3, 2])
def test_the_daily_round(seed):
    with visiting(seed) as (_, sim, village):
        folk = residents(sim)
        assert len(folk) == len(village.households)
        assert len({each.name for each in folk.values()}) == len(folk)
        for days, now in ((0.3, "pastime"), (0.7, "sleep"), (1.1, "work")):
            sim.sky.days = days
            waiting = set(village.households)
            for _ in range(40):
                live(sim, 2)
                for household in tuple(waiting):
                    one, spots = folk[address(household)], haunts(village, household, now)
                    there = min(math.dist(feet(at), one.body.position) for at in spots) < 1.6
                    if there and bool(one.lean) == (now == "sleep"):
                        waiting.remove(household)
                if not waiting:
                    break
            assert not waiting, (now, [folk[address(h)].body.position for h in waiting])


def test_residents_are_saved_once_and_an_empty_house_is_taken_again():
    store = Store(None)
    store.save({"meta": Meta("测试", 9)})
    with visiting(9, store=store) as (session, sim, village):
        names = {home: each.name for home, each in residents(sim).items()}
        gone = address(village.households[0])
        residents(sim)[gone].hit(100, sim.body.position)
        session.save("")
    with visiting(9, store=store) as (_, sim, village):
        del names[gone]
        assert {home: each.name for home, each in residents(sim).items()} == names
        assert [name for name, _, _ in sim.system(Places).landmarks()] == [village.name]
        sim.sky.days += 2
        run(sim, 1.1)
        people = [each for each in sim.system(Wildlife).records() if each.kind == "resident"]
        assert sorted(each.memory["home"] for each in people) == sorted([*names, gone])


def test_a_guard_wakes_once_and_never_in_peace():
    with visiting(9, "tomb", view=48) as (_, sim, tomb):
        wildlife = sim.system(Wildlife)
        wildlife.spawner.habitats = []
        assert set(tomb.guards) <= set(wildlife.kinds)
        sim.teleport(feet(tomb.marked("guard")[0]))
        for difficulty, wakes in (("peaceful", False), ("easy", True), ("easy", False)):
            wildlife.awake.clear()
            sim.options.difficulty = difficulty
            run(sim, 1)
            assert any(each.kind.hostile for each in wildlife.awake) == wakes


def test_the_tables_name_what_exists_and_no_trade_makes_money_from_nothing():
    items, every = content().items, trades().values()
    assert {f"resident_{key}" for key in trades()} <= set(MODELS)
    for trade in every:
        assert max(len(trade.sells), len(trade.buys)) <= 6
        assert all(offer.item in items for offer in trade.sells)
        assert all(items.members(offer.item) for offer in trade.buys)
    for sold in (offer for trade in every for offer in trade.sells):
        for bought in (offer for trade in every for offer in trade.buys):
            if items.matches(sold.item, bought.item):
                assert bought.price / bought.count < sold.price / sold.count
    declared = content().blocks.declared
    assert set(hoards()) == {key for key, b in declared.items() if b.behaviour == "coffer"}
    for each in (each for hoard in hoards().values() for each in hoard.holds):
        assert each.item in items
        assert each.count[1] <= items[each.item].limit


def test_trading_is_all_or_nothing_and_stock_returns_each_day():
    sim = flat_world()
    ledger, bag = trader(sim, "farmer").ledger, sim.player.bag
    wheat, buns, hoe = ledger.buys[0], ledger.sells[0], ledger.sells[-1]
    assert ledger.exchange(buns) == "还缺 4 文"
    bag[:2] = [Stack("wheat", 64)] * 2
    assert [ledger.exchange(wheat) for _ in range(7)] == [""] * 6 + ["今天收够了"]
    assert totals(bag) == {"wheat": 68, "coin": 18}
    assert ledger.exchange(hoe) == "只卖给熟客"
    sim.sky.days += 1
    assert [ledger.exchange(wheat) for _ in range(REGULAR - 6)] == [""] * 4
    assert ledger.exchange(hoe) == ""
    assert totals(bag) == {"wheat": 28, "coin": 16, "iron_hoe": 1}
    bag[:] = full = [stack or Stack("dirt", 64) for stack in bag]
    assert ledger.exchange(buns) == "背包装不下了"
    assert bag == full
    assert ledger.left_today(buns) == buns.offer.daily


def test_a_struck_resident_will_not_trade_for_a_while():
    sim = flat_world()
    smith = trader(sim, "smith")
    smith.me.hit(1, sim.body.position)
    assert smith.use()
    assert not smith.serving
    sim.sky.days += 0.1
    assert smith.use()
    assert smith.serving


def test_a_resident_keeps_away_from_monsters():
    sim = flat_world(difficulty="easy")
    sim.player.mode, sim.sky.days = "creative", 0.1
    farmer = trader(sim, "farmer").me
    statue = sim.system(Wildlife).spawn("suanni", (4.5, 0.5, FLOOR))
    live(sim, 2)
    assert math.dist(farmer.body.position, statue.body.position) > 5


def test_a_coffer_gives_the_same_once_whether_opened_or_broken():
    cell, opened, broken = (3, 3, FLOOR), flat_world(), flat_world()
    for sim in (opened, broken):
        sim.set_block(cell, sim.blocks["vault_coffer"])

    def open_it():
        state = opened.land.get(*cell)
        opened.behaviour(state).use(opened, cell, state)
        return opened.system(Containers).all[cell].contents

    loot = totals(open_it())
    assert loot["coin"] >= 40
    open_it()[:] = [None] * 27
    assert not any(open_it())
    dropped = []
    broken.drop = lambda stack, _: dropped.append(stack)
    broken.break_block(cell)
    assert totals(dropped) == {**loot, "chest": 1}
    assert cell not in broken.system(Containers).all


def located(sim, line):
    return tuple(map(int, re.search(r"(-?\d+) (-?\d+) (\d+)", console.run(sim, line)).groups()))


def test_locate_answers_with_the_nearest_of_each_kind():
    sim = flat_world()
    for line, kind in (
        ("locate village", "village"),
        ("locate 遗迹", "ruin"),
        ("/ＬＯＣＡＴＥ　Dungeon ", "tomb"),
    ):
        x, y, z = located(sim, line)
        (found,) = sim.terrain.atlas.within(x, y, 1)
        assert (found.site.kind, found.arrival) == (kind, (x, y, z))
        others = [s for s in sim.terrain.atlas.within(-500, -500, 1000) if s.site.kind == kind]
        assert math.hypot(x, y) < min(math.hypot(*each.arrival[:2]) for each in others) + 12
    assert console.run(sim, "locate").startswith("用法")
    assert "village" in console.run(sim, "locate vill")


def test_locate_finds_every_biome():
    sim = flat_world()
    for key, biome in content().nature.biomes.items():
        x, y, z = located(sim, f"locate {biome.name}")
        assert sim.terrain.biome_at(x, y) == key
        assert not sim.terrain.generate(x, y)[z:, 0, 0].any()
