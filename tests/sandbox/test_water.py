"""Flowing water: what it carries, and its sloping surface."""

import numpy as np
import pytest

from game.sandbox.client.meshing.looks import FACE_SHIFT, TURN_SHIFT, Pass, looks_of
from game.sandbox.client.meshing.mesher import SIDES, mesh_box
from game.sandbox.common.inventory import Stack
from game.sandbox.voxels.arrays import UP
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.creatures.wildlife import Wildlife
from tests.sandbox.worlds import FLOOR, content, fill, flat_world, run


def spring(*cell):
    seat = flat_world()
    seat.actor.teleport((20.5, 20.5, FLOOR))
    seat.realm.set_block(cell, seat.realm.blocks["water"])
    run(seat, 4)
    return seat


def test_a_stream_carries_actors_creatures_and_drops_but_can_be_waded_up():
    seat = spring(0, 0, FLOOR)
    seat.actor.teleport((0.5, -1.5, FLOOR))
    pig = seat.realm.system(Wildlife).spawn("pig", (2.5, 0.5, FLOOR))
    pig.spellbound = 99
    seat.realm.drop(Stack("stick"), (-1.5, 0.5, FLOOR), (0, 0, -0.1))
    (stick,) = seat.realm.entities.of(Drop)
    run(seat, 2)
    assert seat.actor.body.y < -3 and pig.body.x > 4 and stick.body.x < -3
    before = seat.actor.body.y
    run(seat, 2, forward=1)
    assert seat.actor.body.y > before + 1.5


def test_crouching_holds_fast_and_a_waterfall_pulls_down():
    seat = spring(0, 0, FLOOR)
    seat.actor.teleport((0.5, -1.5, FLOOR))
    run(seat, 3, sneak=True)
    assert seat.actor.body.y == pytest.approx(-1.5, abs=0.1)
    seat = spring(0, 0, FLOOR + 12)
    seat.actor.teleport((0.5, 0.5, FLOOR + 9))
    run(seat, 1.5)
    assert (low := seat.actor.body.z) < FLOOR + 6
    run(seat, 2.5, jump=True)
    assert seat.actor.body.z > low + 1


def test_still_water_carries_nothing():
    seat = flat_world()
    fill(seat, (-3, -3, FLOOR - 2), (3, 3, FLOOR - 1), "water")
    run(seat, 3)
    assert seat.actor.body.position[:2] == (0.5, 0.5)


def water_quads(seat):
    volume = seat.realm.land.box(-1, -1, 3, [0])[:, 7:41, 7:41].copy()
    daylight = np.full(volume.shape, 15, np.uint16)
    mesh = mesh_box(volume, daylight, looks_of(content().blocks), sealed=False)
    quads = mesh.vertices[mesh.starts[Pass.WATER * SIDES] : mesh.starts[(Pass.WATER + 1) * SIDES]]
    places = quads[..., 0]
    corners = np.stack([places & 1023, places >> 10 & 1023, places >> 20], -1).astype(int)
    return corners, quads[:, 0, 1] >> FACE_SHIFT & 7, quads[:, 0, 1] >> TURN_SHIFT & 3


def test_a_spill_is_one_sheet_that_runs_downhill():
    corners, faces, turns = water_quads(spring(8, 8, FLOOR))
    heights = {}
    for x, y, z in corners[faces == UP].reshape(-1, 3).tolist():
        assert heights.setdefault((x, y), z) == z, "a step in the surface"
    along = [heights[16 * x, 16 * 16] for x in range(17, 25)]
    assert along == sorted(along, reverse=True) and along[0] - along[-1] >= 12
    assert np.ptp(corners[faces < UP][..., 2], axis=1).max() <= 3  # only the thin rim has sides
    middles = corners[faces == UP].mean(axis=1)[:, :2] / 16 - 16.5
    for turn, place in enumerate(((0, -3), (3, 0), (0, 3), (-3, 0))):
        assert turns[faces == UP][(middles == place).all(axis=1)].tolist() == [turn]
