"""Remembered places are checked against the land as it is now."""

import math

import pytest
from msgspec.structs import replace

from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import FULL, Cause
from game.sandbox.protocol.commands import Respawn
from game.sandbox.storage.character import SavedActor
from game.sandbox.world.arrivals import send
from tests.sandbox.worlds import FLOOR, fill, flat_world, notices, open_world, run, settle

BED = (0, 1, FLOOR)


def bedroom(height=2):
    """In a mountain, with a cave just beyond its wall."""
    seat = flat_world()
    fill(seat, (-6, -6, FLOOR), (6, 6, FLOOR + 15), "stone")
    fill(seat, (0, -1, FLOOR), (0, 2, FLOOR + height - 1), "air")
    fill(seat, (2, -1, FLOOR), (2, 2, FLOOR + 2), "air")
    seat.realm.set_blocks(
        {BED: seat.realm.blocks["bed"], (0, 2, FLOOR): seat.realm.blocks["bed[head=1]"]}
    )
    assert seat.use_block(BED)
    seat.actor.teleport((20.5, 20.5, FLOOR))
    return seat


def come_home(seat, how):
    if how == "death":
        seat.actor.hurt(100, Cause("fell"))
        seat.send(Respawn())
    else:
        seat.actor.character.bag[0] = Stack("home_charm")
        run(seat, 2.1, use=True)
    run(seat, 0.5)


@pytest.mark.parametrize("how", ["death", "charm"])
@pytest.mark.parametrize(("height", "cell"), [(2, (0, 0, FLOOR)), (3, BED)])
def test_a_bed_brings_the_player_back_to_its_room(how, height, cell):
    seat = bedroom(height)
    come_home(seat, how)
    assert seat.actor.body.cell == cell and seat.actor.body.fits(seat.realm.land)


@pytest.mark.parametrize("block", ["lava", "stone"])
def test_a_room_that_is_no_longer_safe_is_left_alone(block):
    seat = bedroom()
    fill(seat, (0, -1, FLOOR), (0, 0, FLOOR + 1), block)
    come_home(seat, "death")
    assert (seat.actor.body.cell, seat.actor.character.health) == ((2, 1, FLOOR), FULL)
    assert notices(seat)[-1] == "床边没有落脚的地方，你在 2 格外醒来"


@pytest.mark.parametrize("how", ["death", "charm"])
def test_the_player_is_told_when_the_bed_is_gone(how, monkeypatch):
    seat = bedroom()
    monkeypatch.setattr(seat.realm.terrain, "spawn", lambda: (-20, 9, FLOOR))
    seat.realm.break_block(BED, yields=False)
    come_home(seat, how)
    assert seat.actor.body.position == pytest.approx((-19.5, 9.5, FLOOR), abs=1e-3)
    assert notices(seat)[-1] == "你的床已经不在了，你回到了最初的出生点"
    seat.actor.events.clear()
    come_home(seat, how)
    assert not notices(seat)


@pytest.mark.parametrize(("block", "top"), [("air", 1), ("stone", FLOOR + 21), ("lava", None)])
def test_a_spawn_that_has_been_dug_away_built_over_or_flooded_is_safe(block, top, monkeypatch):
    seat = flat_world()
    monkeypatch.setattr(seat.realm.terrain, "spawn", lambda: (0, 0, FLOOR))
    fill(seat, (-7, -7, 1), (7, 7, FLOOR - 1 if block == "lava" else FLOOR + 20), block)
    come_home(seat, "death")
    assert seat.actor.character.health == FULL and seat.actor.body.grounded
    assert seat.actor.body.cell == (0, 0, top or FLOOR)


def test_a_teleport_into_rock_finds_room_and_one_into_the_air_falls():
    seat = bedroom()
    seat.say(f"tp 4.5 0.5 {FLOOR}")
    assert seat.actor.body.cell == (2, 0, FLOOR)
    seat.say(f"tp 20.5 20.5 {FLOOR + 3}")
    assert seat.actor.body.z == FLOOR + 3


def test_shallow_water_is_footing_and_deep_water_is_left_for_its_surface():
    seat = bedroom()
    fill(seat, (0, -1, FLOOR), (0, 0, FLOOR), "water")
    come_home(seat, "death")
    assert seat.actor.body.cell == (0, 0, FLOOR)
    seat = flat_world()
    fill(seat, (-9, -9, FLOOR), (9, 9, FLOOR + 20), "water")
    send(seat.realm, seat.actor, (0.5, 0.5, FLOOR + 9), "footing")
    assert seat.actor.body.cell == (0, 0, FLOOR + 21)


def reopened(seat, **changes):
    seat.world.save()
    seat.close()
    store = seat.world.store
    store.save({"actor/host": replace(store.load("actor/host", SavedActor), **changes)})
    seat = open_world(store=store)
    settle(seat)
    run(seat, 0.1)
    seat.close()
    return seat


def test_a_world_opens_with_the_player_out_of_what_is_new_but_not_out_of_a_burial():
    seat = open_world()
    settle(seat)
    run(seat, 0.1)
    x, y, z = seat.actor.body.cell
    fill(seat, (x - 2, y - 2, z), (x + 2, y + 2, z + 3), "stone")
    seat = reopened(seat)
    assert seat.actor.body.cell == (x, y, z) and notices(seat) == ["你被埋住了，快挖出去"]
    seat = reopened(seat, buried=False)
    assert seat.actor.body.fits(seat.realm.land)
    assert math.dist(seat.actor.body.cell, (x, y, z)) <= 5
    assert notices(seat) == ["你原来站的地方被方块占了，只好换了个地方"]


def test_a_world_does_not_open_with_the_player_in_lava():
    seat = open_world()
    settle(seat)
    seat.realm.land.set(seat.actor.body.cell, seat.realm.blocks["lava"])
    assert reopened(seat).actor.character.health == FULL
