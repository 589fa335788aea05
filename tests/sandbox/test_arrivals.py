"""Remembered places are checked against the land as it is now."""

import math

import pytest

from game.sandbox.sim.features import console
from game.sandbox.sim.inventory import Stack
from game.sandbox.sim.player import FULL
from tests.sandbox.worlds import FLOOR, fill, flat_world, notices, open_session, run, settle

BED = (0, 1, FLOOR)


def bedroom(height=2):
    """In a mountain, with a cave just beyond its wall."""
    sim = flat_world()
    fill(sim, (-6, -6, FLOOR), (6, 6, FLOOR + 15), "stone")
    fill(sim, (0, -1, FLOOR), (0, 2, FLOOR + height - 1), "air")
    fill(sim, (2, -1, FLOOR), (2, 2, FLOOR + 2), "air")
    sim.set_blocks({BED: sim.blocks["bed"], (0, 2, FLOOR): sim.blocks["bed[head=1]"]})
    assert sim.behaviour(sim.blocks["bed"]).use(sim, BED, sim.blocks["bed"])
    sim.teleport((20.5, 20.5, FLOOR))
    return sim


def come_home(sim, how):
    if how == "death":
        sim.vitals.hurt(100, "倒下了")
        sim.vitals.respawn()
    else:
        sim.player.bag[0] = Stack("home_charm")
        run(sim, 2.1, use=True)
    run(sim, 0.5)


@pytest.mark.parametrize("how", ["death", "charm"])
@pytest.mark.parametrize(("height", "cell"), [(2, (0, 0, FLOOR)), (3, BED)])
def test_a_bed_brings_the_player_back_to_its_room(how, height, cell):
    sim = bedroom(height)
    come_home(sim, how)
    assert sim.body.cell == cell and sim.body.fits(sim.land)


@pytest.mark.parametrize("block", ["lava", "water", "stone"])
def test_a_room_that_is_no_longer_safe_is_left_alone(block):
    sim = bedroom()
    fill(sim, (0, -1, FLOOR), (0, 0, FLOOR + 1), block)
    come_home(sim, "death")
    assert (sim.body.cell, sim.player.health) == ((2, 1, FLOOR), FULL)
    assert notices(sim)[-1] == "床边没有落脚的地方，你在附近醒来"


@pytest.mark.parametrize("how", ["death", "charm"])
def test_the_player_is_told_when_the_bed_is_gone(how, monkeypatch):
    sim = bedroom()
    monkeypatch.setattr(sim.terrain, "spawn", lambda: (-20, 9, FLOOR))
    sim.break_block(BED, yields=False)
    come_home(sim, how)
    assert sim.body.position == pytest.approx((-19.5, 9.5, FLOOR), abs=1e-3)
    assert notices(sim)[-1] == "你的床已经不在了，你回到了最初的出生点"
    sim.events.clear()
    come_home(sim, how)
    assert not notices(sim)


@pytest.mark.parametrize(("block", "top"), [("air", 1), ("stone", FLOOR + 21), ("lava", None)])
def test_a_spawn_that_has_been_dug_away_built_over_or_flooded_is_safe(block, top, monkeypatch):
    sim = flat_world()
    monkeypatch.setattr(sim.terrain, "spawn", lambda: (0, 0, FLOOR))
    fill(sim, (-7, -7, 1), (7, 7, FLOOR - 1 if block == "lava" else FLOOR + 20), block)
    come_home(sim, "death")
    assert sim.player.health == FULL and sim.body.grounded
    assert sim.body.cell == (0, 0, top or FLOOR)


def test_a_teleport_into_rock_finds_room_and_one_into_the_air_falls():
    sim = bedroom()
    console.run(sim, f"tp 4.5 0.5 {FLOOR}")
    assert sim.body.cell == (2, 0, FLOOR)
    console.run(sim, f"tp 20.5 20.5 {FLOOR + 3}")
    assert sim.body.z == FLOOR + 3


def test_a_world_opens_with_the_player_out_of_whatever_is_there_now():
    session = open_session()
    settle(session)
    x, y, z = session.sim.body.cell
    fill(session.sim, (x - 2, y - 2, z), (x + 2, y + 2, z + 3), "stone")
    session.save("")
    session.close()
    session = open_session(store=session.store)
    settle(session)
    run(session.sim, 0.1)
    session.close()
    assert session.sim.body.fits(session.sim.land)
    assert math.dist(session.sim.body.cell, (x, y, z)) <= 5
