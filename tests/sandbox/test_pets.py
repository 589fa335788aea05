"""Winning over a dog and a cat, keeping them, and what they do."""

import math

import msgspec
import pytest

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.pets import Pet
from game.sandbox.content.goals import Slept
from game.sandbox.protocol.commands import FreePet, NamePet, OrderPet
from game.sandbox.storage.character import SavedActor
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.pets.companion import Companion
from tests.sandbox.test_travel import aboard
from tests.sandbox.worlds import (
    FLOOR,
    fill,
    flat_world,
    notices,
    open_world,
    reloaded,
    run,
    settle,
)


def befriend(seat, kind):
    seat.realm.system(Spawner).habitats = []
    animal = seat.realm.system(Wildlife).spawn(kind, seat.actor.body.position)
    seat.actor.character.held.set(Stack(animal.kind.eats[0], 3))
    for _ in range(3):
        assert not seat.actor.character.pets
        animal.use(seat.actor)
    assert not totals(seat.actor.character.bag)
    return animal


def with_pet(kind, **options):
    seat = flat_world(**options)
    return seat, befriend(seat, kind)


def bodies(seat):
    return [each for each in seat.realm.system(Wildlife).awake if isinstance(each.mind, Companion)]


def gap(seat):
    (animal,) = bodies(seat)
    return math.dist(animal.body.position, seat.actor.body.position)


def test_it_is_named_follows_sits_and_finds_a_way_past_a_wall():
    seat, dog = with_pet("dog")
    seat.send(NamePet(" 阿\n黄 "), NamePet(" "))
    assert seat.actor.character.pets[0].name == "阿黄"
    run(seat, 4, forward=1)
    run(seat, 1.5)
    assert gap(seat) < 6 and dog.body.y > 10
    dog.use(seat.actor)
    run(seat, 3, forward=-1)
    assert gap(seat) > 7 and dog.mind.model.endswith("_collared_sitting")
    fill(seat, (-30, 9, FLOOR), (30, 9, FLOOR + 2), "stone")
    seat.actor.teleport((0.5, 0.5, FLOOR))
    dog.use(seat.actor)
    run(seat, 9)
    assert gap(seat) < 6


def test_it_is_saved_once_with_its_owner_and_waits_where_it_sat():
    seat, cat = with_pet("cat")
    seat.send(OrderPet("sit"))
    run(seat, 1)
    cat.hit(99, (0, 0, FLOOR), seat.actor)
    cat.hurt(99)
    seat.world.save()
    assert cat.alive and reloaded(seat.realm.system(Wildlife)) == []
    again = flat_world()
    again.realm.system(Spawner).habitats = []
    again.actor.character = msgspec.json.decode(
        seat.world.store.read("actor/host"), type=SavedActor
    ).character
    for _ in range(2):  # and again after its land has been away
        run(again, 1.1)
        (same,) = bodies(again)
        assert same.memory["coat"] == cat.memory["coat"]
        assert math.dist(same.body.position, cat.body.position) < 1
        lights = dict(again.realm.land.lights)
        again.realm.land.lights.clear()
        again.realm.system(Wildlife)._take_census()
        assert bodies(again) == []
        again.realm.land.lights.update(lights)


def test_a_freed_pet_is_the_realm_s_again():
    seat, _ = with_pet("dog")
    run(seat, 0.6)
    seat.send(FreePet())
    run(seat, 1.1)
    assert (seat.actor.character.pets, seat.actor.window, len(bodies(seat))) == ([], None, 1)
    assert [each.kind for each in reloaded(seat.realm.system(Wildlife))] == ["dog"]


def test_it_follows_to_another_realm_and_back():
    seat = open_world()
    settle(seat)
    run(seat, 0.5)
    befriend(seat, "dog")
    for realm in ("starsea", "home"):
        x, y, z = seat.world.terrains[realm].spawn()
        seat.actor.destination, seat.actor.character.arrival = (realm, (x, y, z)), "footing"
        run(seat, 0.1)
        settle(seat)
        run(seat, 1.5)
        assert seat.realm.id == realm and gap(seat) < 6
    seat.close()


def test_the_dog_warns_fights_and_fetches():
    seat, dog = with_pet("dog", difficulty="easy")
    seat.actor.character.mode = "creative"
    foe = seat.realm.system(Wildlife).post_guard("bandit", (6.5, 0.5, FLOOR))
    foe.spellbound, foe.health = 99, 7
    run(seat, 5)
    assert not dog.targetable
    run(seat, 7)
    assert not foe.alive and dog.targetable and dog.health < dog.max_health
    assert any("东边有" in each for each in notices(seat))
    seat.realm.drop(Stack("jade", 2), (-9.5, 0.5, FLOOR))
    run(seat, 16)
    assert totals(seat.actor.character.bag)["jade"] == 2


def test_the_cat_lends_sight_purrs_scares_spiders_and_brings_a_gift():
    seat, cat = with_pet("cat", difficulty="easy")
    seat.realm.sky.days, seat.actor.character.health = 0.75, 8
    run(seat, 7)
    assert {"night_vision", "regen"} <= seat.actor.effects.keys()
    seat.actor.report(Slept())
    seat.actor.report(Slept())
    assert len(seat.realm.entities.of(Drop)) == 1
    run(seat, 4)
    spider = seat.realm.system(Wildlife).spawn("spider", (cat.body.x + 4, cat.body.y, FLOOR))
    run(seat, 3)
    assert math.dist(spider.body.position, cat.body.position) > 7


def test_it_rides_in_its_owner_s_boat():
    seat = aboard("raft")
    befriend(seat, "dog")
    seat.actor.close_window()
    run(seat, 4, forward=1)
    (dog,) = bodies(seat)
    assert gap(seat) < 2 and not dog.swimming and dog.mind.model.endswith("_sitting")


def test_the_cat_fishes():
    seat, cat = with_pet("cat")
    fill(seat, (3, -4, FLOOR - 1), (8, 4, FLOOR - 1), "water")
    cat.mind.do(cat.mind.fish((3, 0, FLOOR - 1)))
    run(seat, 9)
    assert totals(seat.actor.character.bag) == {"raw_fish": 1}


def test_one_left_sitting_is_marked_once_until_it_follows_again():
    seat, dog = with_pet("dog")
    me = seat.actor.character
    seat.send(OrderPet("sit"))
    run(seat, 0.6)
    assert not me.markers
    seat.actor.teleport((30.5, 30.5, FLOOR))
    run(seat, 1.2)
    assert [each.subject for each in me.markers] == [me.pets[0].name]
    dog.mind.obey("follow")
    run(seat, 0.6)
    assert not me.markers


def test_it_leaves_a_boat_s_second_seat_to_a_led_animal():
    seat = aboard("raft")
    ox = seat.realm.system(Wildlife).spawn("buffalo", (0.5, 0.5, FLOOR))
    ox.memory["rope"] = f"@{seat.actor.name}"
    cat = befriend(seat, "cat")
    run(seat, 3, forward=1)
    here = seat.actor.body.position
    assert math.dist(ox.body.position, here) < 2 and cat not in seat.realm.entities


@pytest.mark.parametrize("boat", ["raft", "junk"])
def test_no_pet_swims_after_a_boat_and_all_come_ashore(boat):
    seat = aboard(boat)
    seat.realm.system(Spawner).habitats = []
    seat.actor.character.pets[:] = [
        Pet(kind, name, "home", (0.5, 0.5, FLOOR), 8)
        for kind, name in (("dog", "大黄"), ("cat", "花卷"), ("dog", "小黑"))
    ]
    run(seat, 3, forward=1)
    one, other = bodies(seat)
    assert not (one.swimming or other.swimming)
    assert 0.5 < math.dist(one.body.position, other.body.position) < 0.7
    seat.move(sneak=True)
    seat.actor.teleport((0.5, -9.5, FLOOR))
    run(seat, 1.5)
    assert not seat.actor.motion.ride and len(bodies(seat)) == 3
