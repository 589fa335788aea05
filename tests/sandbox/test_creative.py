"""Creative mode's commands, and the lands made for it."""

import math

import msgspec
import pytest

from game.sandbox.client.ui.creative.catalogue import KINDS, shelf
from game.sandbox.common.inventory import Stack
from game.sandbox.common.journal import goals_of
from game.sandbox.common.player import BAG
from game.sandbox.common.sky import TIMES
from game.sandbox.common.world_rules import WorldRules
from game.sandbox.protocol import commands as c
from game.sandbox.worldgen.land.level import LEVEL
from tests.sandbox.worlds import (
    FLOOR,
    content,
    fill,
    flat_world,
    new_store,
    open_world,
    run,
    settle,
    terrain,
    ticks,
)


@pytest.fixture
def builder():
    seat = flat_world()
    seat.send(c.SetMode("creative"))
    return seat


def put(slot, stack, **options):
    return c.SetSlots(((slot, stack),), **options)


def test_survival_gets_nothing_of_it():
    seat = flat_world()
    days = seat.realm.sky.days
    seat.send(put(("bag", 0), Stack("jade")), c.SetFlightSpeed(3), c.SetTime(0.7), c.HoldTime(True))
    assert not any(seat.actor.character.bag) and seat.actor.motion.flight_speed == 1
    assert (seat.realm.sky.days, seat.realm.sky.held) == (days, False)


def test_only_possible_stacks_are_made(builder):
    me = builder.actor.character
    builder.send(
        put(("bag", 0), Stack("iron_pick", 99, 7, (("no_such", 1),))),
        put(("bag", 1), Stack("of_another_pack")),
        put(("bag", BAG), Stack("stone")),
        put(("worn", 0), Stack("stone")),
    )
    assert [*filter(None, me.bag)] == [Stack("iron_pick")] and not any(me.worn)


def test_inscribed_gear_moves_aside_unless_it_is_binned(builder):
    me, sword = (
        builder.actor.character,
        Stack("iron_sword", 1, 3, ((min(content().talismans), 1),)),
    )
    me.bag[0] = sword
    builder.send(put(("bag", 0), Stack("stone")))
    assert me.bag[9] == sword
    builder.send(put(("bag", 9), None, destroy=True))
    assert sword not in me.bag


@pytest.mark.parametrize("speed", [0, 3.5, -1, math.nan])
def test_a_speed_out_of_range_does_not_decode(speed):
    with pytest.raises(msgspec.ValidationError):
        msgspec.msgpack.decode(
            msgspec.msgpack.encode(c.SetFlightSpeed(speed)), type=c.SetFlightSpeed
        )


def test_flight_follows_its_speed_and_stops_at_a_thin_wall(builder):
    body = builder.actor.body
    builder.send(c.ToggleFlight(), c.SetFlightSpeed(0.5))
    run(builder, 1, forward=1)
    assert body.vy == pytest.approx(5.5, abs=0.1)
    fill(builder, (-2, 28, FLOOR), (2, 28, FLOOR + 3), "glass")
    builder.send(c.SetFlightSpeed(3))
    run(builder, 1, forward=1, sprint=True)
    assert body.y == pytest.approx(27.7, abs=0.01)


def test_held_time_and_flying_speed_are_saved_and_a_lock_lets_time_go(builder):
    builder.send(c.SetTime(TIMES["dusk"]), c.HoldTime(True), c.SetFlightSpeed(2))
    ticks(builder, 1)
    builder.world.save()
    again = open_world(store=builder.world.store)
    again.close()
    assert (again.realm.sky.days, again.realm.sky.held) == (TIMES["dusk"], True)
    assert again.actor.motion.flight_speed == 2
    builder.send(c.SetRules(WorldRules(locked=True)))
    ticks(builder, 1)
    assert builder.realm.sky.days > TIMES["dusk"]


def test_picking_keeps_paint_and_form(builder):
    painted = [key for key in content().cut_forms if key.startswith(("red_", "blue_"))]
    assert len(painted) > 4
    for block in painted:
        fill(builder, (0, 0, FLOOR - 1), (0, 0, FLOOR - 1), block)
        builder.send(c.Look(0, -89.9), c.PickBlock())
        assert builder.actor.character.held.stack.item == block


def test_every_item_is_under_one_tab():
    assert sorted(shelf(content(), "all")) == sorted(content().items)
    assert all(shelf(content(), kind) for kind in KINDS)


@pytest.mark.parametrize("step", [1, 4, 16])
def test_a_flat_land_is_level_and_bare(step):
    volume = terrain(5, land="flat").generate(-512, 1024, 32, step)
    assert volume[:LEVEL].all() and not volume[LEVEL:].any()
    assert (volume[LEVEL - 1] == content().blocks["grass"].number).all()


def test_the_void_has_only_its_platform():
    void = terrain(5, land="void")
    assert (void.generate(-16, -16) > 0).sum() == 256 and not void.generate(16, 16).any()


@pytest.mark.parametrize("land", ["flat", "void"])
def test_a_level_land_copes_with_having_no_places(land):
    seat = open_world(store=new_store(land=land, mode="creative"))
    try:
        settle(seat)
        for place in ("village", "ocean", "dripstone"):
            seat.say(f"locate {place}")
            assert seat.world.describe(seat.actor)["located"] is None
        seat.send(c.OpenMap(), c.SetTime(TIMES["midnight"]))
        seat.say("weather storm")
        ticks(seat, 6)
        assert seat.actor.body.position == pytest.approx((0.5, 0.5, LEVEL))
        seat.say("tp 12 0 1")
        run(seat, 3)
        assert seat.actor.body.z > -32 and not seat.actor.character.death
    finally:
        seat.close()
    assert not goals_of(content(), land)  # none can be reached without a tree
