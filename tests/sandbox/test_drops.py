"""Drops at rest: what wakes them, and that clients see them as they are."""

import random

import pytest

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.protocol.events import EntitiesChanged
from game.sandbox.protocol.views import DropView
from game.sandbox.voxels.chunks import Chunk
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.drops import LIFETIME, Drops
from game.sandbox.world.features.powder.blasts import blast
from tests.sandbox.worlds import FLOOR, fill, flat_world, ticks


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
