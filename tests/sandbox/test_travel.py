"""Boats, mounts, carts and flight, by commands alone."""

import math
from collections import Counter

import msgspec
import numpy as np
import pytest

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.movement import Controls, Motion, Pose
from game.sandbox.common.player import Cause
from game.sandbox.common.riding.boats import wind
from game.sandbox.common.riding.ride import bearing
from game.sandbox.protocol.commands import Attack, Look, OpenHold, QuickMove, UseHeld
from game.sandbox.storage.character import SavedActor
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.travel.fleet import Fleet
from game.sandbox.world.features.travel.vehicle import SavedVehicle, Vehicle
from game.sandbox.worldgen.realms import Terrains
from tests.sandbox.worlds import (
    FLOOR,
    Seat,
    content,
    fill,
    flat_world,
    new_store,
    notices,
    open_world,
    reloaded,
    run,
    settle,
)

TAME = {"coat": "horse_bay", "vigour": 1.0, "trust": 100.0}


def hold(seat, item, count=1):
    seat.actor.character.held.set(Stack(item, count) if item else None)


def aim(seat, x, y, z):
    dx, dy, dz = (to - at for to, at in zip((x, y, z), seat.actor.motion.eye, strict=True))
    seat.send(Look(bearing(dx, dy), math.degrees(math.atan2(dz, math.hypot(dx, dy)))))


def use(seat, entity):
    aim(seat, entity.body.x, entity.body.y, entity.body.z + entity.body.height / 2)
    seat.send(UseHeld())


def riding(seat):
    return seat.world.describe(seat.actor)["riding"]


def vehicles(seat):
    return seat.realm.entities.of(Vehicle)


def creatures(seat, kind):
    return [
        each for each in seat.realm.system(Wildlife).awake if each.kind_id == kind and each.kept
    ]


def everything(seat):
    me = seat.actor.character
    held = totals([*me.bag, *(drop.stack for drop in seat.realm.entities.of(Drop))])
    return sum((totals([Stack(v.kind_id), *v.cargo]) for v in vehicles(seat)), held)


def reopened(seat):
    """What a kill would leave after a save, on the same land."""
    seat.world.save()
    store, chunks = seat.world.store, seat.realm.land.chunks
    records = {key: reloaded(seat.realm.system(kind)) for key, kind in SAVED.items()}
    actor = store.load("actor/host", SavedActor)
    again = flat_world(saved=records)
    again.realm.land.chunks.update(chunks)
    again.actor.character = actor.character
    again.actor.teleport(actor.position)
    run(again, 0.1)
    return again


SAVED = {"vehicles": Fleet, "creatures": Wildlife}


def put_blocks(seat, low, high, block):
    """Without waking the water."""
    for x in range(low[0], high[0] + 1):
        for y in range(low[1], high[1] + 1):
            for z in range(low[2], high[2] + 1):
                seat.realm.land.set((x, y, z), seat.realm.blocks[block])


def aboard(kind):
    seat = flat_world()
    put_blocks(seat, (-30, 2, FLOOR - 2), (30, 30, FLOOR - 1), "water")
    hold(seat, kind)
    seat.send(UseHeld())
    use(seat, vehicles(seat)[0])
    assert riding(seat) == kind
    return seat


def mounted(**memory):
    seat = flat_world()
    seat.actor.teleport((0.5, -28.5, FLOOR))
    horse = seat.realm.system(Wildlife).spawn("horse", (0.5, -26.5, FLOOR), TAME | memory)
    horse.heading = 0.0
    use(seat, horse)
    assert riding(seat) == "horse"
    return seat


def test_a_raft_floats_is_poled_and_sets_its_rider_on_the_bank():
    seat = aboard("raft")
    run(seat, 3, forward=1)
    (raft,) = vehicles(seat)
    assert raft.body.y > 14 and raft.body.z == pytest.approx(FLOOR - 0.225, abs=0.02)
    run(seat, 6, forward=1)
    run(seat, 0.1, sneak=True)
    assert riding(seat) is None and seat.actor.body.position[1:] == pytest.approx((31.5, FLOOR))


def test_a_raft_climbs_a_rivers_step_and_survives_a_waterfall():
    seat = aboard("raft")
    put_blocks(seat, (-4, 10, FLOOR - 2), (4, 20, FLOOR - 1), "stone")
    put_blocks(seat, (-4, 10, FLOOR), (4, 20, FLOOR), "water")
    put_blocks(seat, (-4, 21, 2), (4, 30, FLOOR - 1), "air")
    put_blocks(seat, (-4, 21, 1), (4, 30, 2), "water")
    run(seat, 3, forward=1)
    assert vehicles(seat)[0].body.z == pytest.approx(FLOOR + 0.775, abs=0.05)
    run(seat, 5, forward=1)
    assert vehicles(seat)[0].body.z == pytest.approx(2.775, abs=0.05)
    assert (riding(seat), seat.actor.character.health) == ("raft", 20)


def test_a_raft_slips_past_the_corner_of_a_bank():
    seat = aboard("raft")
    put_blocks(seat, (1, 8, FLOOR - 1), (6, 9, FLOOR), "stone")
    run(seat, 4, forward=1)
    assert vehicles(seat)[0].body.y > 12


def test_an_empty_boat_drifts_with_the_current():
    seat = flat_world()
    for y in range(4, 12):
        put_blocks(seat, (-2, y, FLOOR - 2), (2, y, FLOOR - 2), "water")
        put_blocks(seat, (-2, y, FLOOR - 1), (2, y, FLOOR - 1), f"water[level={min(7, y - 3)}]")
    raft = seat.realm.system(Fleet).launch(SavedVehicle("raft", (0.5, 5, FLOOR - 0.4)))
    run(seat, 2.5)
    assert raft.body.y > 7


def test_a_junk_is_fast_with_the_wind_and_slow_against_it():
    speeds = []
    for off in (45, 180):
        seat = aboard("junk")
        (junk,) = vehicles(seat)
        junk.body.put((0, 16, junk.body.z))
        junk.ride.state.heading = (wind(seat.realm.sky)[0] + off) % 360
        run(seat, 1.3, forward=1)
        run(seat, 1.5)  # the sail stays set
        speeds.append(junk.ride.state.speed)
    assert speeds[0] > 3 * speeds[1] > 0


def test_two_ride_together_and_only_the_first_steers():
    seat = aboard("junk")
    guest = Seat(seat.world, "guest")
    guest.actor.character.arrival = None
    guest.actor.teleport((0.5, 1.5, FLOOR))
    use(guest, junk := vehicles(seat)[0])
    guest.move(forward=1, right=1)
    assert (riding(guest), junk.ride.heading, junk.ride.state.effort) == ("junk", 0, 0)
    run(seat, 2, forward=1)
    guest.move()
    assert guest.actor.body.y - seat.actor.body.y == pytest.approx(1.7, abs=0.01)


def test_cargo_survives_a_kill_a_teleport_a_death_and_packing_up():
    seat = aboard("junk")
    hold(seat, "jade", 9)
    seat.send(OpenHold(), QuickMove(("bag", 0)))
    owned = Counter(junk=1, jade=9)
    assert totals(vehicles(seat)[0].cargo) == {"jade": 9}
    seat = reopened(seat)
    assert (riding(seat), everything(seat)) == ("junk", owned)
    seat.say("tp 0.5 -30 10")
    run(seat, 0.2)
    assert (riding(seat), everything(seat)) == (None, owned)
    assert [each.subject for each in seat.actor.character.markers] == ["junk"]
    seat.say("tp 0.5 1 10")
    use(seat, junk := vehicles(seat)[0])
    seat.actor.hurt(99, Cause("fell"))
    assert (riding(seat), junk.riders, everything(seat)) == (None, {}, owned)
    seat.actor.character.death, seat.actor.character.health = None, 20
    aim(seat, *junk.body.position)
    for _ in range(5):
        seat.send(Attack())
        run(seat, 0.5)
    assert (vehicles(seat), totals(seat.actor.character.bag)) == ([], owned)


def test_a_wild_horse_throws_its_rider_until_it_trusts_them():
    seat, throws = mounted(trust=0.0), 0
    while not any("认你了" in each for each in notices(seat)):
        run(seat, 0.25)
        if not riding(seat):
            throws += 1
            assert throws < 9
            use(seat, creatures(seat, "horse")[0])
    assert throws >= 1 and creatures(seat, "horse") == []


def test_a_buffalo_is_won_with_food_and_gives_its_saddle_back():
    seat = flat_world()
    ox = seat.realm.system(Wildlife).spawn("buffalo", (0.5, 2.5, FLOOR))
    use(seat, ox)
    assert riding(seat) is None
    for item in ("wheat", "wheat", "wheat", "saddle", ""):
        hold(seat, item)
        use(seat, ox)
    assert (riding(seat), totals(seat.actor.character.bag)) == ("buffalo", {})
    run(seat, 0.2, sneak=True)
    use(seat, creatures(seat, "buffalo")[0])
    assert totals(seat.actor.character.bag) == {"saddle": 1}


def test_coats_differ_and_a_horse_needs_a_saddle_to_run_and_leap():
    def trial(**memory):
        seat, top = mounted(**memory), 0
        run(seat, 2.5, forward=1, sprint=True)
        ride = seat.actor.motion.ride
        speed = ride.state.speed
        for _ in range(45):
            seat.move(jump=True)
            top = max(top, ride.body.z - FLOOR)
        return speed, top

    assert trial(saddle=1) == pytest.approx((11.5, 2.2), abs=0.15)
    assert trial(saddle=1, coat="horse_white") == pytest.approx((12.5, 3.8), abs=0.15)
    assert trial() == pytest.approx((3.45, 0), abs=0.1)


def test_a_horse_takes_steps_but_not_fences_or_low_roofs():
    seat = mounted(saddle=1)
    fill(seat, (-3, -22, FLOOR), (3, -10, FLOOR), "stone")
    fill(seat, (-3, -14, FLOOR + 3), (3, -14, FLOOR + 3), "stone")
    run(seat, 3, forward=1)
    assert seat.actor.motion.ride.body.position[1:] == pytest.approx((-14.4, FLOOR + 1), abs=0.01)
    seat = mounted(saddle=1)
    fill(seat, (-3, -22, FLOOR), (3, -22, FLOOR), "planks_fence")
    run(seat, 2, forward=1)
    assert seat.actor.body.y < -22


def test_a_ridden_horse_is_saved_once_and_comes_along_on_a_teleport():
    seat = reopened(mounted(saddle=1, coat="horse_red"))
    assert seat.actor.motion.ride.body.z == pytest.approx(FLOOR, abs=0.01)
    hold(seat, "riding_cloud")
    seat.say("tp 20 20 10")
    seat.send(UseHeld())  # before they are back in the saddle
    run(seat, 0.2)
    assert (riding(seat), len(vehicles(seat)), creatures(seat, "horse")) == ("horse", 1, [])
    seat.actor.hurt(99, Cause("fell"))
    (horse,) = creatures(seat, "horse")
    assert (horse.mind.model, vehicles(seat)) == ("horse_red_saddled", [])
    assert seat.actor.character.riding is None


def test_a_lead_brings_an_animal_along_ties_it_and_is_never_lost():
    seat = flat_world()
    sheep = seat.realm.system(Wildlife).spawn("sheep", (0.5, 2.5, FLOOR))
    hold(seat, "lead")
    use(seat, sheep)
    seat.send(Look(180, 0))
    run(seat, 4, forward=1)
    assert sheep.body.y < -8 and everything(seat) == {}
    post = (2, math.floor(seat.actor.body.y), FLOOR)
    fill(seat, post, post, "planks_fence")
    aim(seat, 2.5, post[1] + 0.5, FLOOR + 0.6)
    seat.send(UseHeld())
    seat.say("tp 25 25 10")
    run(seat := reopened(seat), 8)
    (sheep,) = creatures(seat, "sheep")
    assert math.dist(sheep.body.position, post) < 6
    sheep.hit(99, (0, 0, 0), seat.actor)
    assert everything(seat)["lead"] == 1


def test_a_driver_who_returns_sits_behind_whoever_took_the_helm():
    seat = aboard("raft")
    guest = Seat(seat.world, "guest")
    guest.actor.character.arrival = None
    (raft,) = vehicles(seat)
    raft.board(guest.actor, 1)
    seat.actor.motion.ride = None  # as when they have left, and are back with their saved seat
    seat.realm.system(Fleet).tick()
    run(seat, 0.2)
    assert raft.riders == {0: guest.actor, 1: seat.actor}


def test_a_led_animal_takes_the_second_seat():
    seat = aboard("raft")
    pig = seat.realm.system(Wildlife).spawn("pig", (0.5, 0.5, FLOOR), {"rope": "@host"})
    run(seat, 3, forward=1)
    assert math.dist(pig.body.position, vehicles(seat)[0].body.position) < 1.1


def lay(seat, *cells, block="rail"):
    for x, y, up in cells:
        put_blocks(seat, (x, y, FLOOR), (x, y, FLOOR + up - 1), "stone")
        seat.realm.set_block((x, y, FLOOR + up), seat.realm.blocks[block], seat.actor)


def cart_at(seat, x, y, kind="cart", speed=0):
    record = SavedVehicle(kind, (x + 0.5, y + 0.5, FLOOR + 0.2), 0, speed)
    return seat.realm.system(Fleet).launch(record)


def test_rails_join_bend_and_climb_and_a_rider_goes_to_the_end_and_back():
    seat = flat_world()
    lay(seat, *((0, y, 0) for y in range(2, 6)), (1, 5, 0), (2, 5, 0), (3, 5, 1), (4, 5, 1))
    hold(seat, "cart")
    aim(seat, 0.5, 2.5, FLOOR + 0.1)
    seat.send(UseHeld())
    use(seat, cart := vehicles(seat)[0])
    for heading, end in ((315, (4.5, 5.5, FLOOR + 1.125)), (135, (0.5, 2.5, FLOOR + 0.125))):
        seat.send(Look(heading, 0))
        run(seat, 4, forward=1)
        assert cart.body.position == pytest.approx(end, abs=0.02)
    assert seat.actor.character.health == 20


def test_circuits_launch_detect_switch_and_stop_a_cart():
    seat = flat_world()
    kinds = {0: "drive_rail", 1: "drive_rail", 3: "detector_rail", 12: "switch_rail"}
    for y in range(20):
        lay(seat, (5, y, 0), block=kinds.get(y, "rail"))
    for x in range(6, 14):
        lay(seat, (x, 12, 0), block="brake_rail" if x == 9 else "rail")
    lay(seat, *((4, y, 0) for y in (0, 1)), block="wire")
    lay(seat, (3, 0, 0), (9, 11, 0), block="lever")
    lay(seat, (4, 3, 0), block="lamp")
    cart = cart_at(seat, 5, 0, "chest_cart")
    run(seat, 0.5)
    assert cart.body.y == 0.5
    seat.use_block((5, 12, FLOOR))
    seat.use_block((3, 0, FLOOR))
    run(seat, 0.8)
    assert seat.realm.land.get(4, 3, FLOOR).props["lit"]
    run(seat, 2)
    assert (cart.body.cell[:2], cart.ride.state.speed) == ((9, 12), 0)
    assert not seat.realm.land.get(4, 3, FLOOR).props["lit"]
    seat.use_block((9, 11, FLOOR))
    run(seat, 2)
    assert cart.body.cell[:2] == (13, 12)


def test_carts_never_pass_through_one_another():
    seat = flat_world()
    lay(seat, *((5, y, 0) for y in range(14)))
    first, second = cart_at(seat, 5, 1, speed=14), cart_at(seat, 5, 8)
    for _ in range(60):
        run(seat, 0.05)
        assert second.body.y - first.body.y > 0.8
    assert second.body.y == pytest.approx(13.5)


def flying(item, **bag):
    seat = flat_world()
    seat.actor.teleport((0.5, -30, FLOOR))
    hold(seat, item)
    seat.actor.give(*(Stack(key, count) for key, count in bag.items()))
    seat.send(UseHeld())
    return seat


def test_a_sword_burns_dust_goes_where_one_looks_and_glides_down_when_it_has_none():
    assert riding(flying("flying_sword")) is None
    seat = flying("flying_sword", spark_dust=1)
    seat.send(Look(0, 25))
    run(seat, 1.8, forward=1, sprint=True)
    assert seat.actor.motion.ride.state.speed > 22 and seat.actor.body.z > FLOOR + 9
    assert totals(seat.actor.character.bag) == {"flying_sword": 1}
    seat = reopened(seat)
    assert riding(seat) == "flying_sword"
    seat.actor.character.fuel = 0.0
    run(seat, 9)
    assert (riding(seat), seat.actor.character.health, vehicles(seat)) == (None, 20, [])


def test_a_sword_hurts_against_a_cliff_but_eases_off_before_land_that_is_not_there():
    seat = flying("flying_sword", spark_dust=1)
    run(seat, 5, forward=1, sprint=True)
    assert seat.actor.character.health == 20 and seat.actor.motion.ride.state.speed < 4
    seat = flying("flying_sword", spark_dust=1)
    put_blocks(seat, (-2, 0, FLOOR), (2, 0, FLOOR + 8), "stone")
    run(seat, 2.2, forward=1, sprint=True)
    run(seat, 1, forward=1, sprint=True)
    assert seat.actor.character.health < 18 and seat.actor.motion.ride.state.speed < 5


def test_a_cloud_hovers_costs_food_and_lets_its_rider_down_softly():
    seat = flying("riding_cloud")
    run(seat, 2, jump=True)
    run(seat, 1.5)
    height = seat.actor.body.z
    run(seat, 2)
    assert seat.actor.body.z == pytest.approx(height, abs=0.01) and height > FLOOR + 10
    assert seat.actor.character.hunger < 19.85
    hold(seat, "")
    run(seat, 8)
    assert (riding(seat), seat.actor.character.health) == (None, 20)
    assert seat.actor.body.grounded


def test_a_chair_seats_someone_until_it_is_broken():
    seat = flat_world()
    fill(seat, (0, 2, FLOOR), (0, 2, FLOOR), "chair")
    seat.use_block((0, 2, FLOOR))
    seat = reopened(seat)
    assert riding(seat) == "seat" and seat.actor.motion.eye[2] < FLOOR + 1.7
    seat.realm.break_block((0, 2, FLOOR))
    run(seat, 0.1)
    assert (riding(seat), vehicles(seat)) == (None, [])


def in_cart():
    seat = flat_world()
    lay(seat, *((0, y, 0) for y in range(2, 5)), (1, 4, 0), (2, 4, 1), (3, 4, 1))
    use(seat, cart_at(seat, 0, 2))
    return seat


@pytest.mark.parametrize(
    "start",
    [
        lambda: aboard("raft"),
        lambda: mounted(saddle=1),
        in_cart,
        lambda: flying("flying_sword", spark_dust=1),
        lambda: flying("riding_cloud"),
    ],
)
def test_a_client_predicts_a_ride_exactly_from_a_pose_sent_over_a_wire(start):
    seat, controls = start(), {"forward": 1, "right": 0.3, "jump": True, "sprint": True}
    seat.send(Look(340, 10))
    run(seat, 0.3, **controls)
    ahead = Motion((0, 0, 0), content().vehicles)
    ahead.heading, ahead.pitch = 340, 10
    wire = msgspec.msgpack.encode(seat.actor.motion.pose())
    ahead.take(msgspec.msgpack.decode(wire, type=Pose))
    before = ahead.body.position
    for _ in range(60):
        ahead.step(seat.realm.land, Controls(**controls), rested=True, slowed=False)
    run(seat, 1, **controls)
    assert ahead.body.position == seat.actor.body.position != before


def test_rivers_run_from_higher_water_to_lower():
    land, downhill = Terrains(content(), 1, 384, "continents")["home"], []
    wide = land.surface(-1024, -1024, 128, 16)
    for row, column in np.argwhere(wide.wet & (wide.water > land.sea + 4))[::3].tolist():
        x, y, start = 16.0 * column - 1024, 16.0 * row - 1024, int(wide.water[row, column])
        level = start
        for _ in range(30):
            east, north = land.stream_at(x, y, level)
            x, y = x + 2 * east, y + 2 * north
            if (here := land.column(math.floor(x), math.floor(y))).wet:
                level = int(here.water)
        if level != start:
            downhill.append(level < start)
        if len(downhill) == 3:
            break
    assert downhill == [True] * 3


def test_a_horse_goes_through_a_gate_and_a_kill_with_its_rider():
    store = new_store()
    seat = open_world(store=store)
    settle(seat)
    run(seat, 0.1)
    x, y, z = seat.actor.body.cell
    fill(seat, (x - 1, y - 1, z), (x + 1, y + 1, z + 4), "air")
    horse = seat.realm.system(Wildlife).spawn("horse", seat.actor.body.position, {**TAME})
    horse.use(seat.actor)
    seat.say("realm starsea")
    seat.close()
    again = open_world(store=store)
    settle(again)
    run(again, 0.2)
    again.close()
    assert (again.realm.id, riding(again)) == ("starsea", "horse")
    left = store.load("home/creatures", list)
    assert not any("trust" in each.get("memory", {}) for each in left)


@pytest.mark.parametrize("kind", ["raft", "horse_bay"])
def test_a_ride_left_behind_is_on_the_map_until_it_is_fetched(kind):
    seat = aboard(kind) if kind == "raft" else mounted(saddle=1)
    here = seat.actor.body.position
    vehicles(seat)[0].alight(seat.actor)
    seat = reopened(seat)
    assert not seat.actor.character.markers
    seat.actor.teleport((29.5, -10.5, FLOOR))
    run(seat, 0.2)
    assert [each.subject for each in seat.actor.character.markers] == [kind]
    seat.actor.teleport((here[0], here[1] - 2, FLOOR))
    run(seat, 0.3)
    use(seat, (vehicles(seat) or creatures(seat, "horse"))[0])
    assert riding(seat) and not (seat.actor.character.markers or seat.actor.character.parked)


def test_reopening_leaves_the_sail_set_and_a_braked_cart_on_its_way():
    seat = aboard("junk")
    run(seat, 1.5, forward=1)
    assert vehicles(reopened(seat))[0].ride.state.effort > 0.5
    seat = flat_world()
    for y in range(9):
        lay(seat, (5, y, 0), block="brake_rail" if y == 4 else "rail")
    cart = cart_at(seat, 5, 6)
    cart.ride.state.speed = -5 if cart.ride.heading % 360 == 0 else 5
    run(seat, 1)
    assert cart.body.cell[1] == 4
    seat = reopened(seat)
    lay(seat, (4, 4, 0), block="lever")
    seat.use_block((4, 4, FLOOR))
    run(seat, 1)
    assert vehicles(seat)[0].body.y < 3
