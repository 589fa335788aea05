"""The tools lay pieces the way that a hand would."""

import pytest

from game.sandbox.client.meshing.builder import Builder
from game.sandbox.protocol.commands import SetMode
from game.sandbox.protocol.tools import Draw, Fill, Undo
from game.sandbox.voxels.joins import cut_of
from game.sandbox.world.features.circuits.system import Circuits
from tests.sandbox.test_tools import do
from tests.sandbox.worlds import flat_world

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


def test_a_distant_roof_is_drawn_as_its_tiles(seat):
    blocks, far = seat.realm.blocks, Builder(seat.realm.land, seat.realm.terrain)._plain
    assert far[blocks.get("roof_tiles_roof", cut=7).number] == blocks["roof_tiles"].number
    assert far[blocks["planks_fence"].number] == blocks.air.number
