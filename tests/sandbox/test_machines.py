"""Chests, hoppers, droppers, scales and what a water wheel drives."""

import random
from collections import Counter

import msgspec
import pytest

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.sky import Sky
from game.sandbox.protocol.commands import CloseWindow, QuickMove, StoreAll, StowNearby, TakeAll
from game.sandbox.protocol.events import Slid
from game.sandbox.voxels.arrays import UP
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.circuits.system import Circuits
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.machines.system import Machines
from game.sandbox.world.features.travel.fleet import Fleet
from game.sandbox.world.features.travel.vehicle import SavedVehicle, Vehicle
from tests.sandbox.workshop import EAST, FARM, SORTER
from tests.sandbox.worlds import FLOOR, flat_world, notices


class Shop:
    """Cells count from the floor, well away from the actor."""

    def __init__(self, *layout, saved=None, sky=None):
        self.seat = flat_world(saved=saved, sky=sky)
        self.realm = self.seat.realm
        self.put(*layout)

    def cell(self, x, y=0, z=0):
        return x + 8, y + 8, z + FLOOR

    def put(self, *layout):
        for name, *at in layout:
            self.realm.set_block(self.cell(*at), self.realm.blocks[name])

    def get(self, *at):
        return self.realm.land.get(*self.cell(*at))

    def fill(self, at, *stacks):
        containers = self.realm.system(Containers)
        box = containers.find(self.cell(*at))
        box.contents[: len(stacks)] = [each and Stack(*each) for each in stacks]
        containers.changed(box)

    def held(self, *at):
        return totals(self.realm.system(Containers).find(self.cell(*at)).contents)

    def run(self, seconds):
        for _ in range(round(20 * seconds)):
            self.realm.tick()

    def level(self, *at):
        return self.realm.system(Circuits).level(self.cell(*at))

    def everything(self):
        boxes = (each.contents for each in self.realm.system(Containers).all.values())
        holds = (each.cargo for each in self.realm.entities.of(Vehicle))
        lying = [each.stack for each in self.realm.entities.of(Drop)]
        return sum(map(totals, (*boxes, *holds, lying, self.seat.actor.character.bag)), Counter())

    def reopened(self, days=0):
        """What a kill would leave, on the same land."""
        records = {key.partition("/")[2]: value for key, value in self.realm.records().items()}
        sky = Sky(self.realm.sky.days + days)
        again = Shop(saved=msgspec.json.decode(msgspec.json.encode(records)), sky=sky)
        again.realm.land.chunks.update(self.realm.land.chunks)
        again.seat.actor.character.bag[:] = self.seat.actor.character.bag
        return again


def place_chest(shop, x):
    realm, cell, chest = shop.realm, shop.cell(x), shop.realm.blocks["chest"]
    hit = Hit._make([None] * len(Hit._fields))._replace(face=UP)
    realm.set_blocks(realm.behaviour(chest).plan(realm, shop.seat.actor, cell, chest, hit))


def test_two_chests_join_and_part_without_moving_an_item():
    shop = Shop()
    place_chest(shop, 0)
    shop.fill((0,), ("jade", 5))
    place_chest(shop, 1)
    place_chest(shop, 2)
    assert [shop.get(x).props["half"] for x in range(3)] == [1, 2, 0]
    shop.fill((1,), ("coal", 7))
    shop.seat.use_block(shop.cell(1))
    contents = shop.seat.actor.window.view().contents
    assert (len(contents), contents[0], contents[27]) == (54, Stack("jade", 5), Stack("coal", 7))
    shop.realm.break_block(shop.cell(0), yields=False)
    assert not shop.seat.actor.window.usable() and shop.get(1).props["half"] == 0
    assert (shop.held(1), shop.everything()) == ({"coal": 7}, {"coal": 7, "jade": 5})


def test_take_all_store_all_and_stow_leave_the_hotbar_alone():
    shop = Shop(("chest", -6, -7), ("chest", -10, -7), ("chest", 9), ("furnace", -8, -6))
    seat, bag = shop.seat, shop.seat.actor.character.bag
    for at, item in (((-6, -7), "coal"), ((-10, -7), "jade"), ((9,), "sand"), ((-8, -6), "sand")):
        shop.fill(at, (item, 1))
    bag[0], bag[9:12] = Stack("coal", 3), [Stack("coal", 9), Stack("jade", 4), Stack("sand", 2)]
    seat.send(StowNearby())
    assert (shop.held(-6, -7), shop.held(-10, -7)) == ({"coal": 10}, {"jade": 5})
    assert totals(bag) == {"coal": 3, "sand": 2} and "13 件东西归进了 2 只" in notices(seat)[-1]
    seat.use_block(shop.cell(-6, -7))
    seat.send(StoreAll())
    assert (totals(bag), shop.held(-6, -7)) == ({"coal": 3}, {"coal": 10, "sand": 2})
    bag[1:] = [Stack("stone", 64)] * (len(bag) - 1)
    seat.send(TakeAll())
    assert (totals(bag)["coal"], shop.held(-6, -7)) == (13, {"sand": 2})


def smeltery():
    shop = Shop(
        *(("chest", 1, 0, 0), ("hopper" + EAST, 0, 0, 0), ("furnace", 0, 0, 1)),
        *(("hopper", 0, 0, 2), ("chest", 0, 0, 3), ("hopper" + EAST, -1, 0, 1)),
    )
    shop.fill((0, 0, 3), ("raw_iron", 3))
    shop.fill((-1, 0, 1), ("coal", 1))
    return shop


def test_hoppers_feed_fuel_and_empty_a_furnace_even_where_no_land_is_loaded():
    shop = smeltery()
    shop.run(0.5)
    chunks = dict(shop.realm.land.chunks)
    del shop.realm.land.chunks[0, 0]
    shop.run(21)
    shop.realm.land.chunks.update(chunks)
    assert shop.held(1) == {"iron_ingot": 3} == shop.everything()
    assert not shop.realm.system(Machines).awake


def test_a_closed_realm_makes_up_for_lost_time():
    shop = smeltery()
    shop.put(("wet_farmland", 5, 5, -1), ("water", 6, 5, -1), ("wheat_shoots", 5, 5, 0))
    shop.run(0.5)
    shop = shop.reopened(days=0.3)
    shop.run(0.5)
    assert shop.held(1) == {"iron_ingot": 3} and shop.get(5, 5).id == "ripe_wheat"


def test_crops_trees_and_the_young_catch_up_when_their_land_comes_back():
    shop = Shop(("wet_farmland", 0, 0, -1), ("water", 1, 0, -1), ("wheat_shoots", 0))
    shop.put(("sapling", 8, 8), ("farmland", 20, 0, -1), ("wheat_shoots", 20))
    wildlife, land = shop.realm.system(Wildlife), shop.realm.land
    wildlife.spawn("hen", (4.5, 4.5, FLOOR), youth=300).kept = True
    light = land.lights.pop((0, 0))
    shop.run(1)
    shop.realm.timers.skip(20 * 400)
    shop.realm.sky.days += 400 / 1200
    land.lights[0, 0] = light
    shop.run(1)
    assert [shop.get(*at).id for at in ((0,), (8, 8), (20,))] == [
        "ripe_wheat",
        "log",
        "wheat_shoots",
    ]
    assert [hen.youth for hen in wildlife.near((4.5, 4.5, FLOOR), 3)] == [0]


def test_the_sorter_misses_nothing_and_then_sleeps():
    shop = Shop(*SORTER)
    shop.fill((0, 0, 1), ("wheat", 1))
    shop.fill((1, 0, 1), ("coal", 1), ("jade", 1))
    shop.fill((-1, 0, 3), ("coal", 20), ("stone", 9), ("wheat", 30), ("jade", 3))
    shop.realm.drop(Stack("wheat", 40), (8.5, 8.5, FLOOR + 3.4), (0, 0, 0.01))
    shop.run(18)
    assert [shop.held(0), shop.held(1), shop.held(2, 0, 2)] == [
        {"wheat": 70},
        {"coal": 20, "jade": 3},
        {"stone": 9},
    ]
    assert not shop.realm.system(Machines).awake and not shop.realm.system(Circuits).busy


def test_the_farm_reaps_sows_and_grinds_by_itself():
    shop = Shop(*FARM)
    ripe = sum(name == "ripe_wheat" for name, *_ in FARM)
    shop.fill((2, 0, 1), ("wheat", 1))
    shop.run(4.2 * ripe + 6)
    assert shop.realm.system(Machines).describe(None)["machines"]["turning"] == 3
    assert all(shop.get(*at).id == "wheat_shoots" for name, *at in FARM if name == "ripe_wheat")
    assert shop.held(3, 0, -1)["flour"] == 2 * ripe and shop.held(3, 0, 2).keys() == {"wheat_seeds"}


def test_a_wheel_needs_water_and_room_and_waters_the_fields():
    shop = Shop(("water_wheel", 0, 0, 1), ("farmland", 9, 0, -1))

    def verdict():
        shop.run(0.5)
        shop.seat.use_block(shop.cell(0, 0, 1))
        return notices(shop.seat)[-1]

    assert "没沾到水" in verdict()
    shop.put(("water", 0, 0, 0))
    shop.run(13)
    assert "飞转" in verdict() and shop.get(9, 0, -1).id == "wet_farmland"
    shop.put(("stone", 1, 0, 2))
    assert "挡住" in verdict() and shop.realm.system(Machines).show(shop.seat.actor).all[0][3] == 0


def test_a_scale_weighs_compares_and_subtracts_and_power_holds_a_hopper():
    shop = Shop(
        ("chest", 0), ("scale[facing=3]", 1), ("wire", 2), ("hopper", 3), ("chest", 3, 0, 1)
    )
    for stacks, strength in ((27, 15), (0, 0), (13, 7)):
        shop.fill((0,), *[("stone", 64)] * stacks, *[None] * (27 - stacks))
        shop.run(1)
        assert shop.level(1) == strength
    shop.fill((3, 0, 1), ("coal", 2))
    shop.run(1)
    assert shop.held(3) == {}
    shop.put(*(("wire", 1, y) for y in range(1, 13)), ("lever[on=1]", 1, 13))  # 4 at its side
    shop.seat.use_block(shop.cell(1))
    shop.run(1)
    assert shop.level(1) == 3
    shop.put(("lever[on=1]", 1, -1))
    shop.run(1)
    assert (shop.level(1), shop.held(3)) == (0, {"coal": 2})


def test_a_dropper_sows_feeds_and_spits():
    shop = Shop(("dropper[facing=3]", 0), ("wet_farmland", 1, 0, -1), ("lever", -1))
    shop.fill((0,), ("wheat_seeds", 1), ("bone_meal", 1), ("jade", 2))
    for _ in range(6):
        shop.seat.use_block(shop.cell(-1))
        shop.run(0.2)
    assert shop.get(1).name == "wheat_shoots[age=1]" and shop.held(0) == {"jade": 1}
    assert shop.realm.entities.of(Drop)[0].body.x > 9


def test_hoppers_load_and_unload_a_cart():
    shop = Shop(("hopper" + EAST, 0, 0, -1), ("chest", 1, 0, -1), ("rail", 0), ("hopper", 0, 0, 1))
    shop.fill((0, 0, 1), ("jade", 12))
    shop.run(1)
    shop.realm.system(Fleet).launch(SavedVehicle("chest_cart", (8.5, 8.5, FLOOR)))
    shop.run(4)
    assert shop.held(1, 0, -1) == {"jade": 12}


@pytest.mark.parametrize("seed", range(3))
def test_no_tangle_of_machines_doubles_or_loses_an_item(seed):
    rng, shop = random.Random(seed), Shop()
    cells = [(x - 10, y - 10, z) for x in range(4) for y in range(3) for z in range(3)]
    kinds = ["hopper", "hopper", "hopper", "sorter", "dropper", "chest", "lever", "water_mill"]

    def build(at):
        state = shop.realm.blocks[rng.choice(kinds)]
        props = {key: rng.randrange(count) for key, count in state.shape.props.items()}
        shop.put((shop.realm.blocks.get(state.id, **props | {"wall": 0}).name, *at))

    for at in cells:
        build(at)
        if shop.realm.system(Containers).find(shop.cell(*at)):
            goods = ("jade", "coal", "iron_pick")
            picked = [rng.choice(goods) for _ in range(2)]
            shop.fill(
                at, *((item, rng.randint(1, shop.realm.items[item].limit)) for item in picked)
            )

    def counted():
        return {item: count for item, count in shop.everything().items() if item in goods}

    before = counted()
    for step in range(120):
        at, roll = rng.choice(cells), rng.random()
        if roll < 0.1:
            build(at)
        elif shop.seat.use_block(shop.cell(*at)):
            moves = (TakeAll(), StoreAll(), StowNearby(), QuickMove(("bag", rng.randrange(4))))
            shop.seat.send(rng.choice(moves), CloseWindow(shop.seat.actor.windows_opened))
        shop.run(0.15)
        if step % 40 == 39:
            shop = shop.reopened()
        assert counted() == before


def test_a_pushed_block_slides_and_carries_a_body_and_survives_a_kill_on_the_way():
    shop = Shop(("piston[facing=3]", 0), ("lever", -1), ("gold_block", 1))
    shop.seat.actor.teleport((10.5, 8.5, FLOOR))
    shop.seat.use_block(shop.cell(-1))
    shop.run(0.1)
    (slid,) = (each for each in shop.seat.actor.events if isinstance(each, Slid))
    assert (shop.cell(2), "gold_block", 0) in slid.blocks and shop.seat.actor.body.x == 11.0
    shop = shop.reopened()
    shop.run(0.05)
    assert [shop.get(x).id for x in (1, 2)] == ["piston_head", "gold_block"]


def test_a_wheel_set_over_one_block_of_water_says_at_once_why_it_sticks():
    shop = Shop(("water", 0, 0, -1))
    shop.realm.set_block(shop.cell(0, 0, 0), shop.realm.blocks["water_wheel"], shop.seat.actor)
    assert "三格长" in notices(shop.seat)[-1]
