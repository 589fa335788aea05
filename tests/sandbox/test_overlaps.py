"""Bodies and blocks that meet: nothing is ever carried through anything solid."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.player import Cause
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from tests.sandbox.worlds import FLOOR, fill, flat_world, run

SOLID = ("gravel", "stone", "planks_slab", "planks_slab[upper=1]", "planks_fence", "iron_bars")
MOVING = ("door", "door[facing=1]", "gate", "trapdoor", "trapdoor[open=1]", "air")
WALLS = ("stone", "glass")


def shaft():
    """The player at the foot of 19 blocks of rock."""
    seat = flat_world()
    fill(seat, (-2, -2, FLOOR), (2, 2, FLOOR + 18), "stone")
    fill(seat, (0, 0, FLOOR), (0, 0, FLOOR + 1), "air")
    return seat


@pytest.mark.parametrize("block", ["gravel", "trapdoor", "stone"])
@pytest.mark.parametrize("up", [0, 1])
def test_a_block_that_arrives_lifts_nobody_through_the_roof(block, up):
    seat = shaft()
    seat.realm.set_block((0, 0, FLOOR + up), seat.realm.blocks[block])
    run(seat, 2, jump=True, forward=1)
    assert seat.actor.body.cell == (0, 0, FLOOR)


def test_a_buried_player_digs_out():
    seat = shaft()
    fill(seat, (0, 0, FLOOR), (0, 0, FLOOR + 1), "gravel")
    seat.actor.motion.pitch = -89
    for _ in range(100):
        if not seat.actor.body.fits(seat.realm.land):
            run(seat, 0.1, attack=True)
    assert seat.actor.body.fits(seat.realm.land) and seat.actor.body.cell == (0, 0, FLOOR)


@pytest.mark.parametrize(
    ("block", "start", "end"),
    [
        ("planks_slab", (0.5, 0.5, 0), (0.5, 0.5, 0.5)),
        ("stone", (0.9, 0.5, 0), (1.3, 0.5, 0)),
        ("stone", (0.5, -0.2, 0), (0.5, -0.3, 0)),
    ],
)
def test_the_way_out_is_the_shortest(block, start, end):
    seat = flat_world()
    seat.actor.teleport((*start[:2], FLOOR))
    seat.realm.set_block((0, 0, FLOOR), seat.realm.blocks[block])
    run(seat, 0.2)
    assert seat.actor.body.position == pytest.approx((*end[:2], FLOOR + end[2]), abs=1e-3)


@pytest.mark.parametrize("barrier", ["gate", "door"])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_creature_grazed_by_a_gate_stays_on_its_side(barrier, side):
    seat = flat_world()
    fill(seat, (-9, 5, FLOOR), (9, 5, FLOOR + 2), "stone")
    seat.realm.set_block((0, 5, FLOOR), state := seat.realm.blocks[barrier])
    leaf = 5 + (state.boxes[0][1] + state.boxes[0][4]) / 2
    hen = seat.realm.system(Wildlife).spawn("hen", (0.5, leaf + side * 0.2, FLOOR))
    for _ in range(40):
        hen.body.vy = -3.0 * side
        run(seat, 0.05)
    assert (hen.body.y - leaf) * side > 0 and hen.body.fits(seat.realm.land)


def test_an_animal_that_grows_up_against_a_wall_stays_in_its_pen():
    seat = flat_world()
    fill(seat, (3, 3, FLOOR), (7, 7, FLOOR + 3), "glass")
    fill(seat, (4, 4, FLOOR), (6, 6, FLOOR + 2), "air")
    calf = seat.realm.system(Wildlife).spawn("buffalo", (4.3, 4.3, FLOOR), youth=0.1)
    run(seat, 1)
    assert not calf.youth and calf.body.fits(seat.realm.land) and min(calf.body.position[:2]) > 4


INNER = st.tuples(st.integers(0, 1), st.integers(0, 1), st.integers(0, 2))
OUTER = st.tuples(st.sampled_from((-2, 3)), st.integers(0, 1), st.integers(0, 2))
CHANGES = st.lists(st.tuples(INNER | OUTER, st.sampled_from(SOLID + MOVING)), max_size=14)


@settings(max_examples=25)
@given(st.sampled_from(WALLS), st.booleans(), CHANGES, st.integers(0, 359))
def test_nothing_leaves_or_enters_a_sealed_box(wall, player_inside, changes, heading):
    seat = flat_world()
    fill(seat, (-1, -1, FLOOR - 1), (2, 2, FLOOR + 3), wall)
    fill(seat, (0, 0, FLOOR), (1, 1, FLOOR + 2), "air")
    seat.realm.set_block((1, 1, FLOOR), seat.realm.blocks.get("piston", facing=1))
    seat.actor.teleport((0.5 if player_inside else -1.4, 0.5, FLOOR))
    seat.actor.motion.heading, seat.actor.character.bag[:] = (
        heading,
        [Stack("stick", 64)] * 35 + [None],
    )
    wildlife, bodies = seat.realm.system(Wildlife), [seat.actor.body]
    seat.realm.system(Spawner).habitats.clear()
    for x, youth in itertools.product((0.3, 3.3), (0, 0.5)):
        bodies.append(wildlife.spawn("buffalo", (x, 0.3, FLOOR), youth=youth).body)
        seat.realm.drop(Stack("coal"), (x, 1.2, FLOOR + 1.5 + youth))
        bodies.append(seat.realm.entities.of(Drop)[-1].body)

    def inside(body):
        return 0 <= body.x <= 2 and 0 <= body.y <= 2 and FLOOR - 0.01 <= body.z <= FLOOR + 3

    sides = list(map(inside, bodies))
    for (x, y, up), block in [*changes, ((1, 1, 1), "lever[on=1]")]:
        seat.realm.set_block((x, y, FLOOR + up), seat.realm.blocks[block])
        run(seat, 0.25, forward=1, jump=up == 1)
        assert list(map(inside, bodies)) == sides
    assert totals(seat.actor.character.bag)["coal"] <= 2


@pytest.mark.parametrize("held", [None, Stack("lodestone")])
def test_drops_do_not_fly_through_a_wall(held):
    seat = flat_world()
    fill(seat, (-9, 1, FLOOR), (9, 1, FLOOR + 3), "glass")
    seat.actor.teleport((0.5, 0.69, FLOOR))
    seat.actor.character.bag[0] = held
    for y in (2.13, 3, 6):
        seat.realm.drop(Stack("coal"), (0.5, y, FLOOR), (0, 0, -1))
    run(seat, 3)
    assert not totals(seat.actor.character.bag)["coal"]
    fill(seat, (-9, 1, FLOOR), (9, 1, FLOOR + 3), "air")
    run(seat, 2)
    assert totals(seat.actor.character.bag)["coal"] == (3 if held else 2)


@pytest.mark.parametrize("around", ["scaffold", "rope"])
def test_the_aim_leaves_the_block_that_the_eye_is_in(around):
    seat = flat_world()
    fill(seat, (0, 0, FLOOR), (0, 0, FLOOR + 3), around)
    seat.hands.aim()
    assert seat.actor.hit.cell == (0, 0, FLOOR + 1)
    seat.realm.set_block((0, 2, FLOOR + 1), seat.realm.blocks["planks"])
    seat.hands.aim()
    assert seat.actor.hit.cell == (0, 2, FLOOR + 1)


def test_someone_buried_for_good_stifles_and_their_things_stay_in_the_shaft():
    seat = shaft()
    seat.actor.give(Stack("jade"))
    fill(seat, (0, 0, FLOOR), (0, 0, FLOOR + 1), "gravel")
    run(seat, 30)
    assert seat.actor.character.death == Cause("buried")
    assert list(seat.realm.system(Containers).all) == [(0, 0, FLOOR)]


def test_a_calf_waits_for_room_to_grow():
    seat = flat_world()
    fill(seat, (3, 3, FLOOR), (5, 5, FLOOR + 1), "glass")
    seat.realm.set_block((4, 4, FLOOR), seat.realm.blocks.air)
    calf = seat.realm.system(Wildlife).spawn("buffalo", (4.5, 4.5, FLOOR), youth=0.1)
    run(seat, 1)
    assert calf.youth and calf.body.fits(seat.realm.land)


def test_a_body_at_rest_falls_as_soon_as_its_floor_is_gone():
    land, body = (seat := flat_world()).realm.land, seat.actor.body
    for number in range(6):
        if number == 5:
            assert body.grounded
            fill(seat, (0, 0, FLOOR - 1), (0, 0, FLOOR - 1), "air")
        body.fall(0.05)
        body.move(land, 0.05)
    assert not body.grounded and body.z < FLOOR
