"""Drops at rest: what wakes them, and that clients see them as they are."""

import random
from contextlib import closing

import pytest

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.protocol.commands import Look, Toss
from game.sandbox.protocol.events import EntitiesChanged
from game.sandbox.protocol.views import DropView
from game.sandbox.voxels.chunks import Chunk
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.drops import LIFETIME, Drops
from game.sandbox.world.features.powder.blasts import blast
from tests.sandbox.network import Party
from tests.sandbox.worlds import FLOOR, fill, flat_world, reloaded, run, settle, ticks


def awake(seat):
    return seat.realm.entities.touching((), Drop)


def lying(block="stone"):
    seat = flat_world()
    seat.realm.set_block((8, 8, FLOOR + 3), seat.realm.blocks[block])
    seat.realm.drop(Stack("dirt"), (8.5, 8.5, FLOOR + 5), (0, 0, 0))
    ticks(seat, 2)
    (drop,) = seat.realm.entities.of(Drop)
    assert not awake(seat) and drop.body.z > FLOOR + 3
    return seat, drop


@pytest.mark.parametrize("block", ["stone", "planks_fence"])
def test_a_drop_at_rest_falls_when_its_block_goes(block):
    seat, drop = lying(block)
    seat.realm.set_block((8, 8, FLOOR + 3), seat.realm.blocks.air)
    ticks(seat, 1)
    assert drop.body.z == pytest.approx(FLOOR) and not awake(seat)


def test_a_drop_at_rest_falls_when_a_tool_replaces_its_chunk():
    seat, drop = lying()
    seat.realm.land.replace((0, 0), Chunk(seat.realm.land.chunks[1, 1].sections()))
    ticks(seat, 1)
    assert drop.body.z == pytest.approx(FLOOR)


@pytest.mark.parametrize("controls", [{"sneak": True}, {"forward": 1}])
def test_what_is_thrown_in_a_tunnel_stays_until_it_is_fetched(controls):
    seat = flat_world()
    fill(seat, (-1, 3, FLOOR), (1, 3, FLOOR + 4), "stone")
    seat.actor.character.held.set(Stack("dirt", 9))
    seat.send(Look(0, 0), Toss(("bag", 0), 9))
    run(seat, 3)
    seat.realm.drop(Stack("dirt"), seat.realm.entities.of(Drop)[0].body.position)
    run(seat, 1.5)
    assert totals(seat.actor.character.bag) == {"dirt": 1}
    run(seat, 1.5, **controls)
    assert totals(seat.actor.character.bag) == {"dirt": 10}


def test_a_drop_at_rest_grows_old_only_near_an_actor():
    seat, drop = lying()
    drops = seat.realm.system(Drops)

    def age_after(seconds):
        for _ in range(20 * seconds):
            drops.tick()
        return [age for _, _, age in drops.snapshot()]

    assert age_after(100) == [pytest.approx(100.5, abs=1)]
    seat.actor.body.put((200, 0, FLOOR))
    assert age_after(100) == [pytest.approx(100.5, abs=1)]
    seat.actor.body.put((0, 0, FLOOR))
    assert age_after(LIFETIME - 103) and not age_after(5) and drop not in seat.realm.entities


def test_drops_come_to_rest_afloat_and_sink_with_the_water():
    seat = flat_world()
    fill(seat, (8, 8, FLOOR - 3), (8, 8, FLOOR - 1), "water")
    seat.realm.drop(Stack("dirt"), (8.5, 8.5, FLOOR - 3), (0, 0, 0))
    ticks(seat, 6)
    (drop,) = seat.realm.entities.of(Drop)
    assert not awake(seat) and drop.body.z == pytest.approx(FLOOR - 0.3, abs=0.03)
    fill(seat, (8, 8, FLOOR - 3), (8, 8, FLOOR - 1), "air")
    ticks(seat, 1)
    assert drop.body.z == pytest.approx(FLOOR - 3)


def test_heaps_are_neither_doubled_nor_lost_and_the_client_sees_them_as_they_are():
    seat, rng, seen = flat_world(ground="obsidian"), random.Random(1), {}
    realm, bag = seat.realm, seat.actor.character.bag
    seat.actor.character.mode = "creative"
    spilt = [Stack(rng.choice(("stick", "coal")), rng.choice((1, 33, 64))) for _ in range(150)]
    for stack in spilt:
        realm.drop(stack, (rng.uniform(4, 10), rng.uniform(4, 10), FLOOR + 1))
    for tick in range(120):
        if tick in (30, 45, 75):
            seat.actor.teleport((rng.uniform(4, 10), rng.uniform(4, 10), FLOOR))
        elif tick == 60:
            seat.actor.body.put((-90, 0, FLOOR))
        elif tick == 90:
            blast(realm, (7, 7, FLOOR + 2), 1.5, None)
        ticks(seat, 0.05)
        for event in seat.world.take_events(seat.actor):
            if isinstance(event, EntitiesChanged):
                seen |= {each.id: each for each in event.changed if isinstance(each, DropView)}
                seen = {key: each for key, each in seen.items() if key not in event.gone}
        drops = realm.entities.of(Drop)
        assert seen == {each.id: each.view() for each in drops if not 60 <= tick < 75}
        assert totals([*bag, *(each.stack for each in drops)]) == totals(spilt)
    assert all(bag) and drops and not awake(seat)


def at_rest(seat, position):
    seat.realm.drop(Stack("dirt", 5), position, (0, 0, 0))
    ticks(seat, 2)
    (drop,) = seat.realm.entities.of(Drop)
    assert not awake(seat)
    return drop


def test_water_that_arrives_carries_a_drop_at_rest():
    drop = at_rest(seat := flat_world(), (10.5, 8.5, FLOOR))
    seat.realm.set_block((8, 8, FLOOR), seat.realm.blocks["water"])
    ticks(seat, 10)
    assert drop.body.x > 14


def test_a_blast_throws_a_drop_at_rest():
    drop = at_rest(seat := flat_world("obsidian"), (20.5, 18.5, FLOOR))
    blast(seat.realm, (18.5, 18.5, FLOOR + 0.5), 3)
    ticks(seat, 2)
    assert drop.body.x > 21 and not awake(seat)


@pytest.mark.parametrize(
    ("piston", "start", "end"),
    [
        ("piston[facing=3]", (9.5, 8.5, FLOOR), (10.5, 8.5, FLOOR)),
        ("piston[tilt=1]", (8.5, 8.5, FLOOR + 1), (8.5, 8.5, FLOOR + 2)),
    ],
)
def test_a_piston_shoves_a_drop_at_rest(piston, start, end):
    seat = flat_world()
    seat.realm.set_block((8, 8, FLOOR), seat.realm.blocks[piston])
    drop = at_rest(seat, start)
    seat.realm.set_block((7, 8, FLOOR), seat.realm.blocks["lever[on=1]"])
    ticks(seat, 1)
    assert drop.body.position == pytest.approx(end, abs=0.01)


def test_a_hopper_takes_a_drop_at_rest_once_its_power_is_off():
    seat = flat_world()
    realm, hopper, lever = seat.realm, (8, 8, FLOOR), (7, 8, FLOOR)
    realm.set_blocks({hopper: realm.blocks["hopper"], lever: realm.blocks["lever[on=1]"]})
    ticks(seat, 0.5)
    at_rest(seat, (8.5, 8.5, FLOOR + 1.2))
    seat.use_block(lever)
    ticks(seat, 1)
    assert totals(realm.system(Containers).find(hopper).contents) == {"dirt": 5}
    assert not realm.entities.of(Drop)


def test_a_drop_at_rest_is_saved_with_its_age_and_then_picked_up():
    drop = at_rest(seat := flat_world(), (8.5, 8.5, FLOOR))
    ticks(seat, 10)
    seat = flat_world(saved={"drops": reloaded(seat.realm.system(Drops))})
    (again,) = seat.realm.entities.of(Drop)
    assert again.body.position == drop.body.position and again.age == pytest.approx(10.5, abs=1)
    ticks(seat, 1)
    seat.actor.teleport((6.5, 8.5, FLOOR))
    ticks(seat, 1)
    assert totals(seat.actor.character.bag) == {"dirt": 5}


def test_a_guest_who_comes_later_sees_a_drop_at_rest_and_picks_it_up():
    with closing(Party()) as party:
        settle(party.host)
        realm, (x, y, _) = party.host.realm, party.host.actor.body.cell
        realm.set_block((x, y, top := realm.land.roof(x, y) + 9), realm.blocks["glass"])
        realm.drop(Stack("stick", 3), (x + 0.5, y + 0.5, top + 1), (0, 0, 0))
        party.until(lambda: realm.entities.piles.all)
        friend = party.join("小林")
        party.until(lambda: friend.client.entities(DropView))
        party.actor(friend).teleport((x + 0.5, y + 0.5, top + 1))
        party.until(lambda: friend.has("stick") == 3 and not friend.client.entities(DropView))
