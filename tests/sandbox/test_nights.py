"""Whole nights: what they do to someone outdoors and indoors, and the 年兽's."""

import itertools
import math

import pytest

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.common.sky import DAY_SECONDS, TIMES
from game.sandbox.content.goals import Banged
from game.sandbox.world.features.creatures.spawning import DIM
from game.sandbox.world.features.nian.raids import COMES_AT, FIRST_NIGHT, Raids
from tests.sandbox.test_creatures import arena, build_blocks, pen, put, set_light, spoils
from tests.sandbox.worlds import FLOOR, notices, reloaded, run


def idle(seat, seconds):
    """Until they die, or that time is up. Returns the seconds that it took."""
    for tick in range(round(seconds / TICK)):
        if seat.actor.character.death:
            return tick * TICK
        seat.world.advance(TICK)
    return seconds


def house(seat):
    pen(seat, "planks", 2, (FLOOR, FLOOR + 1))
    build_blocks(seat, "planks", range(-2, 3), range(-2, 3), [FLOOR + 2])
    halves = {(0, 2, FLOOR + up): seat.realm.blocks.get("door", upper=up) for up in (0, 1)}
    seat.realm.set_blocks(halves | {(2, 0, FLOOR + 1): seat.realm.blocks["glass"]})


def built(seat):
    cells = itertools.product(range(-3, 4), range(-3, 4), range(FLOOR, FLOOR + 4))
    return [seat.realm.land.get(*cell) for cell in cells]


@pytest.mark.parametrize(("seed", "day"), [(1, 0), (2, 1), (3, 2)])
def test_standing_idle_outdoors_is_fatal_by_midnight(seed, day):
    seat, wildlife = arena(spawns=True)
    seat.realm.terrain.biome_at = lambda x, y, z=None: "grassland"
    wildlife.rng.seed(seed)
    seat.realm.sky.days = day + 0.6
    idle(seat, (TIMES["midnight"] - 0.6) * DAY_SECONDS)
    assert seat.actor.character.death.id == "creature"


def eve(difficulty="normal", day=FIRST_NIGHT):
    """Just before the 年兽 appears."""
    seat, wildlife = arena(difficulty=difficulty)
    seat.realm.sky.days = day + TIMES["dusk"]
    idle(seat, 1)
    seat.realm.sky.days = day + COMES_AT
    return seat, wildlife


def visited(day=FIRST_NIGHT):
    seat, wildlife = eve(day=day)
    idle(seat, 1)
    (beast,) = wildlife.awake
    return seat, wildlife, beast


def test_it_is_announced_at_dusk_comes_once_and_grows_with_the_days():
    seat, wildlife = eve()
    assert "今夜年兽要来" in notices(seat)[-1] and not wildlife.awake
    idle(seat, 3)
    assert [(each.kind_id, each.rank) for each in wildlife.awake] == [("nian", 0)]
    assert reloaded(seat.realm.system(Raids)).night in (FIRST_NIGHT + 4, FIRST_NIGHT + 5)
    assert visited(day=20)[2].rank == 2


@pytest.mark.parametrize(("difficulty", "day"), [("peaceful", FIRST_NIGHT), ("hard", 2)])
def test_it_never_comes_in_peace_or_early(difficulty, day):
    seat, wildlife = eve(difficulty, day)
    idle(seat, 2)
    assert not wildlife.awake and not notices(seat)


def test_sleep_does_not_cancel_it():
    seat, wildlife = arena()
    house(seat)
    seat.realm.set_block(bed := (1, 1, FLOOR), seat.realm.blocks.get("bed", head=1))
    seat.realm.sky.days, seat.actor.bed = FIRST_NIGHT + 0.6, bed
    idle(seat, 8)
    assert [each.kind_id for each in wildlife.awake] == ["nian"]
    assert not seat.actor.bed and seat.realm.sky.night


@pytest.mark.parametrize("protected", [True, False])
def test_a_shut_house_is_safe_unless_the_world_lets_it_be_broken(protected):
    seat, wildlife, beast = visited()
    rules = seat.realm.options.rules
    seat.realm.options.rules = type(rules)(protect_builds=protected)
    house(seat)
    before, pig = built(seat), put(wildlife, "pig", 9, 9)
    pig.kept = True
    idle(seat, 60)
    assert (built(seat) == before) == pig.alive == protected
    if protected:
        assert seat.actor.character.health == 20
        seat.realm.sky.set_time("day")
        idle(seat, 6)
        assert beast not in seat.realm.entities and "red_packet" not in spoils(seat)


def test_firecrackers_drive_it_off_for_one_reward():
    seat, wildlife, beast = visited()
    for _ in range(9):
        seat.actor.report(Banged(beast.body.position))
    beast.hit(999, seat.actor.body.position, seat.actor)
    idle(seat, 5)
    assert not wildlife.living() and spoils(seat) == {"red_packet": 1, "nian_horn": 1}


@pytest.mark.parametrize(("red", "lit"), [(True, True), (True, False), (False, True)])
def test_red_and_light_drive_it_off_only_together(red, lit):
    seat, _, beast = visited()
    house(seat)
    build_blocks(seat, "red_wool" if red else "wool", range(-2, 3), range(-2, 3), [FLOOR + 2])
    set_light(seat, 15 | (DIM + 4) * lit << 4)
    idle(seat, 70)
    assert beast.mind.leaving == (red and lit) and beast.mind.courage < 0.6


def test_a_wood_does_not_hold_it():
    seat, _, beast = visited()
    build_blocks(seat, "log", range(-20, 21), [19], range(FLOOR, FLOOR + 3))
    build_blocks(seat, "planks", range(-20, 21), range(17, 23), [FLOOR + 3])
    beast.body.put((0.5, 21.5, FLOOR))
    idle(seat, 10)
    assert beast.body.y < 15


def test_it_keeps_to_the_ground_of_a_forest_and_fights_under_the_leaves():
    seat, wildlife = eve()
    span = range(-28, 29)
    build_blocks(seat, "leaves", span, span, range(FLOOR + 2, FLOOR + 5))
    build_blocks(seat, "log", range(-24, 25, 5), range(-23, 25, 5), range(FLOOR, FLOOR + 4))
    idle(seat, 1)
    (beast,), heights = wildlife.awake, []
    while seat.actor.character.health == 20 and len(heights) < 600:
        idle(seat, TICK)
        heights.append(beast.body.z - FLOOR)
    assert len(heights) < 600 and heights[0] < 0.1 and sum(heights) / len(heights) < 0.5


@pytest.mark.parametrize(("wall", "seen"), [("leaves", True), ("planks", False)])
def test_wild_leaves_hide_nobody_from_it(wall, seen):
    seat, _, beast = visited()
    build_blocks(seat, wall, range(-2, 3), [2], range(FLOOR, FLOOR + 4))
    beast.body.put((0.5, 4.5, FLOOR))
    assert beast.mind.sees_actor() == seen


def test_a_hedge_that_was_planted_stops_it():
    _, _, beast = visited()
    leaves = (beast.realm.blocks.get("leaves", placed=placed) for placed in (0, 1))
    assert [each in beast.body.through for each in leaves] == [True, False]


def test_it_backs_off_from_someone_who_stands_firm():
    seat, _, beast = visited()
    seat.actor.effects["adamant"] = 60
    beast.body.put((0.5, 2.2, FLOOR))
    beast.mind.do(beast.mind.recover(1.3))
    idle(seat, 1)
    assert 3.2 < beast.mind.distance < 3.8


@pytest.mark.parametrize(
    ("heading", "ahead", "met"), [(90, 2, True), (270, 2, True), (0, 2, False), (90, 2.6, False)]
)
def test_its_head_and_tail_can_be_aimed_at(heading, ahead, met):
    seat, _, beast = visited()
    seat.actor.body.put((0.5, 0.5, FLOOR))
    seat.actor.motion.heading, seat.actor.motion.pitch = 0, 5
    beast.body.put((0.5 + ahead, 3, FLOOR))
    beast.heading = heading
    seat.hands.aim()
    assert (seat.actor.target is beast) == met


def test_one_can_aim_away_from_under_its_chin():
    seat, _, beast = visited()
    seat.actor.body.put((0.5, 0.5, FLOOR))
    beast.body.put((0.5, 2.5, FLOOR))
    beast.heading = 180
    for heading, target in ((0, beast), (180, None)):
        seat.actor.motion.heading, seat.actor.motion.pitch = heading, 0
        seat.hands.aim()
        assert seat.actor.target is target


def test_it_can_be_fought_and_its_packet_opened():
    seat, _, beast = visited()
    beast.hit(999, seat.actor.body.position, seat.actor)
    assert spoils(seat)["red_packet"] == spoils(seat)["nian_horn"] == 1
    seat.actor.character.held.set(Stack("red_packet"))
    run(seat, 1, use=True)
    assert spoils(seat)["coin"] >= 8 and spoils(seat)["red_packet"] == 1


def test_it_kills_someone_idle_and_does_not_wait_for_them():
    seat, _, beast = visited()
    assert math.dist(beast.body.position, seat.actor.body.position) > 20
    assert idle(seat, 60) < 60 and beast.mind.leaving
