"""The tools lay pieces the way that a hand would."""

import pytest

from game.sandbox.client.meshing.builder import Builder
from game.sandbox.protocol.commands import Look, SetMode, UseHeld
from game.sandbox.protocol.tools import Draw, Fill, Sculpt, Undo
from game.sandbox.voxels.clips import Region
from game.sandbox.voxels.joins import cut_of
from game.sandbox.world.features.circuits.system import Circuits
from tests.sandbox.test_tools import count, do, land
from tests.sandbox.worlds import FLOOR, fill, flat_world, ticks

RING = (3, 3, 12), (9, 9, 12)
SIDES = (6, 9, 12), (3, 6, 12), (6, 3, 12), (9, 6, 12)  # in the order of `facing`


@pytest.fixture
def seat():
    seat = flat_world()
    seat.send(SetMode("creative"))
    return seat


def props(seat, name, *cells):
    return [seat.realm.land.get(*cell).props[name] for cell in cells]


@pytest.mark.parametrize(("end", "axis"), [((3, 3, 16), 0), ((8, 3, 12), 1), ((3, 8, 12), 2)])
def test_timber_lies_along_a_line_and_stays_so_when_replaced(seat, end, axis):
    start = 3, 3, 12
    do(seat, Draw("line", start, end, "log"))
    assert props(seat, "axis", start, end) == [axis] * 2
    for order in (Fill((start, end), b, "replace") for b in ("pine_log", "red_beam")):
        do(seat, order)
        assert props(seat, "axis", start, end) == [axis] * 2
    do(seat, Fill((start, end), "beam"))
    assert props(seat, "axis", start, end) == [axis] * 2


def test_a_ring_of_beams_goes_round(seat):
    do(seat, Fill(RING, "beam", "walls"))
    assert props(seat, "axis", *SIDES) == [1, 2, 1, 2]


def test_a_ring_of_stairs_faces_out_and_can_be_turned_into_eaves(seat):
    do(seat, Fill(RING, "roof_tiles_stairs", "walls"))
    assert props(seat, "facing", *SIDES) == [0, 1, 2, 3]
    assert props(seat, "corner", *RING) == [1, 1]
    do(seat, Fill(RING, "roof_tiles_roof", "replace"))
    assert props(seat, "facing", *SIDES) == [0, 1, 2, 3]
    corner, side = (cut_of(seat.realm.land.get(*cell)) for cell in (RING[0], SIDES[0]))
    assert corner != side


def test_thousands_of_pistons_as_a_ship_is_plated_with_are_one_edit(seat):
    do(seat, Fill(((2, 2, 12), (26, 26, 19)), "piston"))
    assert len(seat.realm.system(Circuits).parts) == 5000
    do(seat, Undo())
    assert not seat.realm.system(Circuits).parts


@pytest.mark.parametrize("brush", ["raise", "lower", "smooth", "level"])
def test_a_brush_spares_a_building_and_the_ground_under_it(seat, brush):
    walls = (2, 2, FLOOR), (6, 6, FLOOR + 3)
    do(seat, Fill(walls, "bricks", "walls"), Fill(((-2, 4, FLOOR),) * 2, "dirt"))
    before = land(seat)
    do(seat, *[Sculpt((0, 4, FLOOR - 1), brush, 5)] * 3)
    assert count(seat, "bricks") == count(seat, "bricks", Region.between(*walls)) == 64
    assert seat.realm.land.get(2, 4, FLOOR - 1).id == "grass"
    assert (land(seat) != before).any()


def test_a_sweep_of_the_brush_is_one_step(seat):
    do(seat, Fill(((20, 20, FLOOR),) * 2, "bricks"))
    before = land(seat)
    dabs = [Sculpt((x, 8, FLOOR - 1), "raise", 4, continues=True) for x in range(8)]
    do(seat, Sculpt((0, 8, FLOOR - 1), "level", 4), *dabs)  # the first changes nothing
    after = land(seat)
    do(seat, Undo())
    assert (land(seat) == before).all()
    do(seat, Undo(redo=True))
    assert (land(seat) == after).all()


@pytest.mark.parametrize("item", ["red_door", "bed"])
def test_an_edit_through_a_door_or_a_bed_leaves_no_half(seat, item):
    seat.say(f"give {item} 1")
    seat.send(Look(0, -45), UseHeld())
    do(seat, Fill(((0, 2, FLOOR),) * 2, "air"))
    assert count(seat, item) == 0
    do(seat, Undo())
    assert count(seat, item) == 2


def test_a_door_replaces_a_door(seat):
    seat.say("give red_door 1")
    seat.send(Look(0, -45), UseHeld())
    halves = (0, 2, FLOOR), (0, 2, FLOOR + 1)
    before = [seat.realm.land.get(*cell).props for cell in halves]
    do(seat, Fill(halves, "blue_door", "replace", "red_door"))
    assert count(seat, "blue_door") == 2
    assert [seat.realm.land.get(*cell).props for cell in halves] == before


def test_sand_stays_where_a_tool_leaves_it_so_that_undo_is_exact(seat):
    fill(seat, (8, 8, FLOOR), (9, 9, FLOOR), "sand")
    before = land(seat)
    do(seat, Fill(RING, "sand"), Fill(((8, 8, 5), (9, 9, FLOOR - 1)), "air"))
    ticks(seat, 1)
    do(seat, Undo(), Undo())
    assert (land(seat) == before).all()


def test_a_distant_roof_is_drawn_as_its_tiles(seat):
    blocks, far = seat.realm.blocks, Builder(seat.realm.land, seat.realm.terrain)._plain
    assert far[blocks.get("roof_tiles_roof", cut=7).number] == blocks["roof_tiles"].number
    assert far[blocks["planks_fence"].number] == blocks.air.number


@pytest.mark.parametrize("mode", ["creative", "survival"])
def test_a_fill_over_oneself_and_its_redo_leave_one_on_top(seat, mode):
    seat.send(SetMode(mode))
    body = seat.actor.body
    for line in (f"fill -7 -7 {FLOOR} 7 7 {FLOOR + 7} stone", "redo"):
        seat.actor.teleport((0.5, 0.5, FLOOR))
        seat.say(line)
        assert body.position == (0.5, 0.5, FLOOR + 8)
        seat.say("undo")
