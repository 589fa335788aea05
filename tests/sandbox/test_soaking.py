"""Blocks that hold water, and what grows in caves and seas."""

import numpy as np
import pytest

from game.sandbox.client.meshing.looks import Pass, looks_of
from game.sandbox.client.meshing.mesher import SIDES, mesh_box
from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import FULL_BREATH
from game.sandbox.voxels.blocks import WATER
from game.sandbox.voxels.light import direct_sky
from tests.sandbox.worlds import FLOOR, content, fill, flat_world, notices, run

AHEAD = (0, 2, FLOOR)


def pool(depth=4):
    seat = flat_world("sand")
    fill(seat, (-4, -4, FLOOR), (4, 4, FLOOR + depth), "stone")
    fill(seat, (-3, -3, FLOOR), (3, 3, FLOOR + depth), "water")
    return seat


def use(seat, item):
    """On the floor two blocks ahead."""
    seat.actor.character.held.set(Stack(item))
    seat.actor.motion.heading, seat.actor.motion.pitch = 0, -39
    seat.hands.use()
    return seat.realm.land.get(*AHEAD)


@pytest.mark.parametrize("item", ["planks_fence", "planks_slab", "chest", "kelp", "clam"])
def test_what_is_placed_in_water_holds_it_and_leaves_it(item):
    seat = pool()
    placed = use(seat, item)
    assert (placed.id, placed.fluid) == (item, "water")
    assert seat.realm.blocks.from_save(placed.name) is placed
    seat.realm.break_block(AHEAD)
    assert seat.realm.land.get(*AHEAD).number == WATER


def test_a_sea_plant_is_refused_on_dry_land():
    seat = flat_world()
    assert use(seat, "kelp").id == "air" and notices(seat) == ["海带只能放在水里"]


def test_a_soaked_slab_spills_sideways_but_not_through_its_underside():
    seat = flat_world()
    blocks, land = seat.realm.blocks, seat.realm.land
    fill(seat, (5, 5, FLOOR), (7, 7, FLOOR + 1), "stone")
    seat.realm.set_block((6, 6, FLOOR + 1), blocks.soak(blocks["planks_slab"]))
    seat.realm.set_blocks(dict.fromkeys([(6, 6, FLOOR), (7, 6, FLOOR + 1)], blocks.air))
    run(seat, 1)
    assert land.get(7, 6, FLOOR + 1).id == "water" and land.get(6, 6, FLOOR) is blocks.air


def test_no_water_surface_is_drawn_round_a_soaked_block():
    blocks = content().blocks
    volume = np.full((5, 5, 5), WATER, np.uint16)
    light = np.full(volume.shape, 15, np.uint16)

    def faces(state):
        volume[2, 2, 2] = state.number
        starts = mesh_box(volume, light, looks_of(blocks), sealed=False).starts
        return starts[(Pass.WATER + 1) * SIDES] - starts[Pass.WATER * SIDES], starts[-1]

    fence = blocks["planks_fence"]
    assert faces(fence) == (6, 12) and faces(blocks.soak(fence)) == (0, 6)
    assert faces(blocks["kelp"]) == (0, 2)


def test_sunlight_reaches_a_deep_sea_floor():
    column = np.zeros((44, 1, 1), np.uint16)
    column[:41] = WATER
    assert direct_sky(column)[[41, 40, 1], 0, 0].tolist() == [15, 14, 4]


def test_spikes_taper_and_fall_with_their_roof():
    seat = flat_world()
    seat.realm.set_block((5, 5, FLOOR + 5), seat.realm.blocks["stone"])
    fill(seat, (5, 5, FLOOR + 2), (5, 5, FLOOR + 4), "dripstone_spike[upper=1]")
    cells = [(5, 5, FLOOR + z) for z in (2, 3, 4)]
    assert [seat.realm.land.get(*cell).props["girth"] for cell in cells] == [0, 1, 2]
    seat.realm.break_block((5, 5, FLOOR + 5))
    assert {seat.realm.land.get(*cell).id for cell in cells} == {"air"}


def test_kelp_grows_but_stays_under_water():
    seat = pool()
    kelp = use(seat, "kelp")
    for _ in range(9):
        seat.realm.behaviour(kelp).advance(seat.realm, AHEAD, kelp)
    names = [seat.realm.land.get(0, 2, FLOOR + z).name for z in range(5)]
    assert names == ["kelp", "kelp", "kelp", "kelp[tip=1]", "water"]


def test_a_clam_gives_one_pearl_and_begins_another():
    seat = pool()
    seat.realm.set_block((0, 1, FLOOR), seat.realm.blocks["pearl_clam"])
    assert seat.use_block((0, 1, FLOOR)) and not seat.use_block((0, 1, FLOOR))
    run(seat, 2)
    assert [
        stack.count for stack in seat.actor.character.bag if stack and stack.item == "pearl"
    ] == [1]
    assert seat.realm.timers.waiting((0, 1, FLOOR))


@pytest.mark.parametrize(("bed", "breathes"), [("sea_vent", True), ("clam", False)])
def test_a_diver_breathes_over_a_vent(bed, breathes):
    seat = pool()
    seat.realm.set_block((1, 0, FLOOR), seat.realm.blocks[bed])
    run(seat, 2)
    assert (seat.actor.character.breath > FULL_BREATH - 0.2) == breathes


def test_a_blocks_numbers_are_those_of_all_its_states_wet_or_dry():
    blocks = content().blocks
    fences = [number for number, state in blocks.states.items() if state.is_a("fences")]
    assert sorted(blocks.numbers(lambda state: state.is_a("fences"))) == sorted(fences)
    assert blocks.dry.keys() & fences
    for wet, dry in blocks.dry.items():
        assert blocks.soak(blocks.states[dry]).number == wet
