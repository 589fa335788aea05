"""Residents, trades, loot and `locate`."""

import contextlib
import math
import re

import pytest

from game.engine.saves.storage import Store
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.storage.worlds import Meta
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.villages.places import Places
from game.sandbox.world.features.villages.residents import address, feet, haunts
from game.sandbox.world.features.villages.trades import REGULAR, TradeWindow
from game.sandbox.worldgen.terrain import batch_of
from models_procedural.sandbox.creatures import MODELS
from tests.sandbox.worlds import FLOOR, content, flat_world, open_world, run, settle, words


@contextlib.contextmanager
def visiting(seed, kind="village", store=None, view=64):
    with contextlib.closing(open_world(seed, store)) as seat:
        structure = seat.realm.terrain.atlas.nearest(kind, *seat.realm.terrain.spawn()[:2], 4096)
        seat.realm.options.difficulty, seat.realm.options.chosen_weather = "peaceful", "clear"
        seat.actor.teleport(feet(structure.arrival))
        settle(seat, view)
        run(seat, 1.1)
        yield seat, structure


def residents(seat):
    awake = seat.realm.system(Wildlife).awake
    return {each.memory["home"]: each for each in awake if each.kind_id == "resident"}


def live(seat, seconds):
    """Creatures alone, which is quicker than the whole world."""
    wildlife = seat.realm.system(Wildlife)
    seat.realm.system(Spawner).habitats = []
    for _ in range(seconds * 20):
        wildlife.tick()


def trader(seat, trade):
    return seat.realm.system(Wildlife).spawn("resident", (2.5, 0.5, FLOOR), {"trade": trade}).mind


@pytest.mark.parametrize("seed", [3, 2])
def test_the_daily_round(seed):
    with visiting(seed) as (seat, village):
        folk = residents(seat)
        assert len(folk) == len(village.households)
        assert len({each.name for each in folk.values()}) == len(folk)
        for days, now in ((0.3, "pastime"), (0.7, "sleep"), (1.1, "work")):
            seat.realm.sky.days = days
            waiting = set(village.households)
            for _ in range(40):
                live(seat, 2)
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
    with visiting(9, store=store) as (seat, village):
        names = {home: each.name for home, each in residents(seat).items()}
        gone = address(village.households[0])
        residents(seat)[gone].hit(100, seat.actor.body.position, seat.actor)
        seat.world.save()
    with visiting(9, store=store) as (seat, village):
        del names[gone]
        assert {home: each.name for home, each in residents(seat).items()} == names
        assert [name for name, _, _ in seat.realm.system(Places).landmarks()] == [village.name]
        seat.realm.sky.days += 2
        run(seat, 1.1)
        people = [each for each in seat.realm.system(Wildlife).living() if each.kind == "resident"]
        assert sorted(each.memory["home"] for each in people) == sorted([*names, gone])


def test_a_guard_wakes_once_and_never_in_peace():
    with visiting(9, "tomb", view=48) as (seat, tomb):
        wildlife = seat.realm.system(Wildlife)
        seat.realm.system(Spawner).habitats = []
        assert set(tomb.guards) <= set(wildlife.kinds)
        seat.actor.teleport(feet(tomb.marked("guard")[0]))
        for difficulty, wakes in (("peaceful", False), ("easy", True), ("easy", False)):
            for creature in wildlife.awake:
                seat.realm.entities.remove(creature)
            seat.realm.options.difficulty = difficulty
            run(seat, 1)
            assert any(each.kind.hostile for each in wildlife.awake) == wakes


def test_the_tables_name_what_exists_and_no_trade_makes_money_from_nothing():
    items, every = content().items, content().trades.values()
    assert {f"resident_{key}" for key in content().trades} <= set(MODELS)
    for trade in every:
        assert max(len(trade.sells), len(trade.buys)) <= 6
        assert all(offer.item in items for offer in trade.sells)
        assert all(items.members(offer.item) for offer in trade.buys)
    for sold in (offer for trade in every for offer in trade.sells):
        for bought in (offer for trade in every for offer in trade.buys):
            if items.matches(sold.item, bought.item):
                assert bought.price / bought.count < sold.price / sold.count
    declared = content().blocks.declared
    assert {key for key in declared if key in content().loot} >= {
        key for key, b in declared.items() if b.behaviour == "coffer"
    }
    for each in (each for loot in content().loot.values() for each in loot.holds):
        assert each.item in items
        assert each.count[1] <= items[each.item].limit


def test_trading_is_all_or_nothing_and_stock_returns_each_day():
    seat = flat_world()
    ledger, bag = trader(seat, "farmer").ledger, seat.actor.character.bag

    def refusal(deal):
        return words(why) if (why := ledger.exchange(deal, seat.actor)) else ""

    wheat, buns, hoe = ledger.buys[0], ledger.sells[0], ledger.sells[-1]
    assert refusal(buns) == "还缺 4 文"
    bag[:2] = [Stack("wheat", 64)] * 2
    assert [refusal(wheat) for _ in range(7)] == [""] * 6 + ["今天收够了"]
    assert totals(bag) == {"wheat": 68, "coin": 18}
    assert refusal(hoe) == "只卖给熟客"
    seat.realm.sky.days += 1
    assert [refusal(wheat) for _ in range(REGULAR - 6)] == [""] * 4
    assert refusal(hoe) == ""
    assert totals(bag) == {"wheat": 28, "coin": 16, "iron_hoe": 1}
    bag[:] = full = [stack or Stack("dirt", 64) for stack in bag]
    assert refusal(buns) == "背包装不下了"
    assert bag == full
    assert ledger.left_today(buns) == buns.offer.daily


def test_a_struck_resident_will_not_trade_for_a_while():
    seat = flat_world()
    smith = trader(seat, "smith")
    smith.me.hit(1, seat.actor.body.position, seat.actor)
    assert smith.me.use(seat.actor)
    assert not seat.actor.window
    seat.realm.sky.days += 0.1
    assert smith.me.use(seat.actor)
    assert isinstance(seat.actor.window, TradeWindow)


def test_a_resident_keeps_away_from_monsters():
    seat = flat_world(difficulty="easy")
    seat.actor.character.mode, seat.realm.sky.days = "creative", 0.1
    farmer = trader(seat, "farmer").me
    statue = seat.realm.system(Wildlife).spawn("suanni", (4.5, 0.5, FLOOR))
    live(seat, 2)
    assert math.dist(farmer.body.position, statue.body.position) > 5


def test_a_coffer_gives_the_same_once_whether_opened_or_broken():
    cell, opened, broken = (3, 3, FLOOR), flat_world(), flat_world()
    for seat in (opened, broken):
        seat.realm.set_block(cell, seat.realm.blocks["vault_coffer"])

    def open_it():
        opened.use_block(cell)
        return opened.realm.system(Containers).all[cell].contents

    loot = totals(open_it())
    assert loot["coin"] >= 40
    open_it()[:] = [None] * 27
    assert not any(open_it())
    dropped = []
    broken.realm.drop = lambda stack, _: dropped.append(stack)
    broken.realm.break_block(cell)
    assert totals(dropped) == {**loot, "chest": 1}
    assert cell not in broken.realm.system(Containers).all


def located(seat, line):
    return tuple(map(int, re.search(r"(-?\d+) (-?\d+) (\d+)", seat.say(line)).groups()))


def test_locate_answers_with_the_nearest_of_each_kind():
    seat = flat_world()
    for line, kind in (
        ("locate village", "village"),
        ("locate 遗迹", "ruin"),
        ("/ＬＯＣＡＴＥ　Dungeon ", "tomb"),
    ):
        x, y, z = located(seat, line)
        (found,) = seat.realm.terrain.atlas.within(x, y, 1)
        assert (found.site.kind, found.arrival) == (kind, (x, y, z))
        others = [
            s for s in seat.realm.terrain.atlas.within(-500, -500, 1000) if s.site.kind == kind
        ]
        assert math.hypot(x, y) < min(math.hypot(*each.arrival[:2]) for each in others) + 12
    assert seat.say("locate").startswith("用法")
    assert "village" in seat.say("locate vill")


def test_locate_finds_every_biome():
    seat = flat_world()
    for key, biome in seat.realm.terrain.biomes.items():
        x, y, z = located(seat, f"locate {biome.name}")
        assert seat.realm.terrain.biome_at(x, y) == key
        left, near = batch_of(x), batch_of(y)  # trees stand where they should only in a real batch
        column = seat.realm.terrain.generate(left, near)[:, y - near, x - left]
        assert column[z - 1] and not column[z:].any()
