"""Where travel and home meet: boats with boats, pets with rides, and hoppers with carts."""

import math

import numpy as np
import pytest

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.protocol.commands import Look, UseHeld
from game.sandbox.voxels.body import _way_out
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.travel.fleet import Fleet
from game.sandbox.world.features.travel.vehicle import SavedVehicle
from game.sandbox.worldgen.moongate import Gate
from tests.sandbox.test_machines import Shop
from tests.sandbox.test_pets import befriend, bodies, gap
from tests.sandbox.test_travel import TAME, aboard, hold, mounted, riding, vehicles
from tests.sandbox.workshop import FARM
from tests.sandbox.worlds import FLOOR, fill, flat_world, open_world, run, settle, terrain


@pytest.mark.parametrize(("own", "other"), [("raft", "raft"), ("junk", "raft"), ("raft", "junk")])
def test_a_boat_pushes_another_aside_and_never_passes_through(own, other):
    seat = aboard(own)
    (boat,) = vehicles(seat)
    start = boat.body.x + 0.1, boat.body.y + 6, boat.body.z
    struck = seat.realm.system(Fleet).launch(SavedVehicle(other, start))
    for _ in range(80):
        run(seat, 0.05, forward=1)
        apart = math.dist(boat.body.position[:2], struck.body.position[:2])
        assert apart > 0.7 * (boat.body.radius + struck.body.radius)
    assert math.dist(struck.body.position, start) > 0.3 and riding(seat) == own


def test_a_dog_keeps_up_with_a_horse():
    seat = mounted(saddle=1.0)
    befriend(seat, "dog")
    seat.actor.close_window()
    seat.send(Look(0, 0))
    run(seat, 4.5, forward=1, sprint=True)
    assert seat.actor.body.y > 10 and gap(seat) < 28
    run(seat, 6)
    assert gap(seat) < 8


@pytest.mark.parametrize("flier", ["flying_sword", "riding_cloud"])
def test_a_cat_is_there_again_after_a_flight(flier):
    seat = flat_world()
    seat.actor.teleport((0.5, -28.5, FLOOR))
    befriend(seat, "cat")
    seat.actor.close_window()
    hold(seat, flier)
    seat.actor.give(Stack("spark_dust"))
    seat.send(Look(0, 10), UseHeld())
    run(seat, 2.2, forward=1, jump=True)
    assert riding(seat) == flier and seat.actor.body.z > FLOOR + 4
    assert (gap(seat) < 2) == (flier == "riding_cloud")
    run(seat, 0.1, sneak=True)
    if riding(seat):  # a cloud only sinks
        seat.send(UseHeld())
    run(seat, 12)
    assert riding(seat) is None and len(bodies(seat)) == 1 and gap(seat) < 8


@pytest.mark.parametrize("start", range(4))
def test_hoppers_serve_a_cart_at_full_speed(start):
    rails = (("rail", 0, y, 0) for y in range(-20, 20))
    shop = Shop(*rails, ("hopper", 0, -8, 1), ("hopper", 0, 4, -1))
    shop.fill((0, -8, 1), ("jade", 12))
    shop.run(1)
    cart = shop.realm.system(Fleet).launch(
        SavedVehicle("chest_cart", (8.5, -11.5 + 2 * start, FLOOR + 0.2), 0, 15)
    )
    shop.run(3)
    assert shop.held(0, 4, -1)["jade"] >= 4
    assert (shop.held(0, 4, -1) + shop.held(0, -8, 1) + totals(cart.cargo))["jade"] == 12


def test_a_hopper_gives_nothing_to_a_cart_that_has_been_packed_up():
    shop = Shop(("rail", 0), ("hopper", 0, 0, 1))
    shop.fill((0, 0, 1), ("jade", 12))
    cart = shop.realm.system(Fleet).launch(SavedVehicle("chest_cart", (8.5, 8.5, FLOOR)))
    shop.run(0.2)
    shop.realm.entities.remove(cart)
    shop.run(1)
    assert shop.held(0, 0, 1) == {"jade": 12}


def test_a_body_gets_out_from_among_hundreds_of_boxes_by_the_shortest_way():
    corners = np.random.default_rng(1).integers((-32, -32, -24), (32, 32, -2), (400, 3)) / 16
    walls = [(*low, *(low + 0.125)) for low in corners] + [(-2, -2, -1, 2, 2, 0.2)]
    assert _way_out((-0.3, -0.3, 0, 0.3, 0.3, 1.8), walls) == pytest.approx((0, 0, 0.2), abs=1e-5)


def test_a_river_runs_on_through_its_bends_and_forks():
    land = terrain(77, 384, land="continents")
    wide = land.surface(-768, -768, 96, 16)
    journeys = []
    for row, column in np.argwhere(wide.wet & (wide.water > land.sea + 4)).tolist():
        start = x, y = 16.0 * column - 768, 16.0 * row - 768
        if not any(land.stream_at(x, y, int(wide.water[row, column]))):
            continue
        for _ in range(90):
            east, north, _ = land._flow(round(x), round(y))
            x, y = x + 2 * east, y + 2 * north
        around = land.surface(round(x) - 8, round(y) - 8, 16)
        journeys.append(math.dist(start, (x, y)) > 100 or around.wet.mean() > 0.5)
        if len(journeys) == 5:
            break
    assert journeys == [True] * 5


def test_a_reaper_gathers_every_crop_that_would_have_ripened_in_a_day_away():
    shop = Shop(*FARM)
    shop.run(12)
    before = shop.everything()["wheat"]
    back = shop.reopened(days=1)
    back.run(5)
    gathered = back.everything()
    assert gathered["wheat"] >= before + 25  # of ten plants


def test_a_rider_and_their_dog_go_through_a_built_gate():
    seat = open_world()
    settle(seat)
    run(seat, 0.1)
    x, y, _ = seat.actor.body.cell
    fill(seat, (x - 4, y - 2, 109), (x + 4, y + 9, 109), "stone")
    seat.actor.teleport((x + 0.5, y + 0.5, 110))
    gate, blocks = Gate((x, y + 5, 110), 2), seat.realm.blocks
    for cell, props in sorted(gate.ring().items(), key=lambda each: each[0] != gate.sill):
        name = "gate_sill" if cell == gate.sill else "gate_stone"
        seat.realm.set_block(cell, blocks.get(name, **props), seat.actor)
    befriend(seat, "dog")
    seat.actor.close_window()
    memory = TAME | {"saddle": 1.0}
    seat.realm.system(Wildlife).spawn("horse", seat.actor.body.position, memory).use(seat.actor)
    seat.send(Look(0, 0))
    for _ in range(30):
        run(seat, 0.1, forward=seat.realm.id == "home")
    settle(seat)
    run(seat, 1.5)
    seat.close()
    assert (seat.realm.id, riding(seat)) == ("starsea", "horse") and gap(seat) < 8
