"""The rules of moon gates, the Star Sea and its guardian."""

import contextlib
import math

import numpy as np
import pytest

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.player import FULL
from game.sandbox.content.goals import Reached
from game.sandbox.protocol.events import EndingReached, Notice, Sound
from game.sandbox.voxels.light import emission_table, light_box
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.realms.attacks import BossAttack, Lane, Meteor, Wave
from game.sandbox.world.features.realms.boss_ai import CENTRE, REST
from game.sandbox.world.features.realms.crossing import cross
from game.sandbox.world.features.realms.gates import Gates
from game.sandbox.world.features.realms.guardian import FULL_HEALTH, PHASE_HEALTH, Guardian
from game.sandbox.worldgen.moongate import Gate
from game.sandbox.worldgen.moonway import DECK, OLD_GATE, shrine
from models_procedural.sandbox import ambience, sounds, vistas, wonders
from tests.sandbox.worlds import (
    FLOOR,
    content,
    flat_world,
    new_store,
    open_world,
    run,
    settle,
    terrain,
)


def use(seat, item, count=1):
    seat.actor.character.held.set(Stack(item, count))
    return seat.hands.use()


def built_gate(heading=0, stones=15):
    seat = flat_world()
    seat.actor.motion.heading, seat.actor.motion.pitch = heading, -30
    use(seat, "gate_sill")
    for _ in range(stones):
        assert use(seat, "gate_stone")
    run(seat, 0.1)
    return seat, seat.realm.system(Gates).all[0]


def goals_met(seat):
    return [content().goals[key].on for key in seat.actor.character.goals]


def gate_blocks(seat, gate):
    return {seat.realm.land.get(*cell).id for cell in (*gate.ring(), *gate.opening())}


class Traveller:
    def __init__(self):
        self.seat = open_world(store=new_store(difficulty="normal"))

    def reopen(self):
        self.seat.world.save()
        self.seat.close()
        self.seat = open_world(store=self.seat.world.store)

    def load(self):
        settle(self.seat, view=16)
        run(self.seat, 0.1)

    def leave(self, gate=None):
        cross(self.seat.realm, self.seat.actor, gate)
        self.seat.move()

    def cross(self, gate=None):
        self.leave(gate)
        self.load()
        return self.seat

    def close(self):
        self.seat.close()


@pytest.fixture
def traveller():
    with contextlib.closing(Traveller()) as traveller:
        yield traveller


@pytest.fixture
def duel(traveller):
    seat = traveller.cross()
    seat.actor.teleport((CENTRE[0] - 4, CENTRE[1], DECK))
    traveller.load()
    seat.realm.system(Guardian).health = FULL_HEALTH
    run(seat, 0.1)
    return seat, seat.realm.system(Guardian)


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
def test_a_gate_opens_with_its_last_stone_and_can_be_walked_into(heading):
    seat, gate = built_gate(heading, stones=14)
    assert gate_blocks(seat, gate) == {"gate_sill", "gate_stone", "gate_ghost", "air"}
    use(seat, "gate_stone")
    run(seat, 0.1)
    assert gate_blocks(seat, gate) == {"gate_sill", "gate_stone", "gate_veil"}
    run(seat, 1.2, forward=1)
    assert (seat.realm.id, seat.actor.character.gates) == ("starsea", {"home": gate})
    seat.close()


def test_a_gate_closes_when_broken_and_leaves_no_ghost_without_its_sill():
    seat, gate = built_gate()
    seat.realm.break_block(gate.cell(2, 2))
    run(seat, 0.1)
    assert gate_blocks(seat, gate) == {"gate_sill", "gate_stone", "gate_ghost", "air"}
    seat.realm.break_block(gate.sill, yields=False)
    run(seat, 0.1)
    assert gate_blocks(seat, gate) == {"gate_stone", "air"}
    assert use(seat, "gate_sill")  # and the stones that still stand are taken up again
    assert seat.realm.system(Gates).missing(gate) == [gate.cell(2, 2)]


def test_a_sill_without_room_and_a_stone_without_a_sill_are_kept_and_explained():
    seat = flat_world()
    seat.actor.motion.pitch = -30
    seat.realm.set_block((2, 3, FLOOR + 4), seat.realm.blocks["stone"])
    for item in ("gate_sill", "gate_stone"):
        seat.actor.events.clear()
        assert not use(seat, item)
        assert seat.actor.character.held.stack == Stack(item)
        assert isinstance(seat.actor.events[0], Notice)


@pytest.mark.parametrize("filling", ["stone", "lava", "water", "air"])
def test_coming_home_is_safe_whatever_has_become_of_the_place(traveller, filling):
    traveller.load()
    seat, (x, y, _) = traveller.seat, traveller.seat.actor.body.cell
    for cell in np.ndindex(17, 17, 17):
        seat.realm.land.set(
            (x - 8 + cell[0], y - 8 + cell[1], 92 + cell[2]), seat.realm.blocks[filling]
        )
    traveller.cross(Gate((x, y, 100), 0))
    seat = traveller.cross()
    run(seat, 1)
    assert (seat.realm.id, seat.actor.body.grounded, seat.actor.character.health) == (
        "home",
        True,
        FULL,
    )
    assert seat.actor.body.cell[:2] == (x, y + 2)
    assert seat.realm.land.get(*seat.actor.body.cell) is seat.realm.blocks.air


def test_a_crossing_that_is_cut_short_ends_when_the_world_is_next_opened(traveller):
    traveller.leave()
    traveller.reopen()
    traveller.reopen()
    traveller.load()
    assert traveller.seat.actor.body.cell == OLD_GATE.cell(0, 0, 2)
    assert traveller.seat.realm.system(Gates).is_open(OLD_GATE)
    assert Reached("starsea") in goals_met(traveller.seat)


def test_the_wind_catches_a_fall_never_kills_and_the_second_time_leads_to_the_gate(traveller):
    seat = traveller.cross()
    seat.actor.teleport((4.5, 0.5, DECK))
    run(seat, 0.2)
    seat.actor.character.health = 3
    for lands_at in ((4, 0, DECK), OLD_GATE.cell(0, 0, 2)):
        seat.actor.teleport((4.5, 0.5, 1))
        run(seat, 1)
        assert (seat.actor.body.cell, seat.actor.character.health) == (lands_at, 1)


@pytest.mark.parametrize(("seed", "height"), [(1, 96), (987654321, 240)])
def test_the_islands_are_the_same_in_any_batches_and_light_reaches_under_them(seed, height):
    sea = terrain(seed, height, "starsea")
    whole = sea.generate(-16, -64, 128)
    for x, y in ((64, -16), (-16, -32), (28, 4)):
        part = whole[:, y + 64 :, x + 16 :][:, :32, :32]
        assert np.array_equal(terrain(seed, height, "starsea").generate(x, y), part)
    sky = light_box(whole, emission_table(content().blocks)) & 15
    assert sky[1:24].all()  # or distant tiles would show black pillars
    for name in ("star_ore", "star_crystal", "osmanthus_leaves", "cloud", "moon_censer"):
        assert (whole == sea.number(name)).any(), name


def test_a_shrine_comes_out_whole_across_batches():
    sea = terrain(1, realm="starsea")
    z, y, x = np.argwhere(sea.generate(-128, -128, 256) == sea.number("star_casket"))[0].tolist()
    quarters = [[sea.generate(x - 128 + dx, y - 128 + dy) for dx in (-32, 0)] for dy in (-32, 0)]
    joined = np.block(quarters)
    for (dx, dy, dz), name in shrine().items():
        assert joined[z + dz, 32 + dy, 32 + dx] == sea.number(name)


@pytest.mark.parametrize(
    ("kind", "at", "escape", "when"),
    [
        (Meteor, (0.5, 0.5), {"forward": 1}, 0.6),
        (Lane, (0.5, -14), {"right": 1}, 0.8),
        (Wave, (0.5, -8), {"jump": True}, 1.1),
    ],
)
def test_each_attack_hurts_a_player_who_stands_and_misses_one_who_heeds_it(kind, at, escape, when):
    for heeds in (False, True):
        seat, peril = flat_world(difficulty="normal"), kind((*at, FLOOR))
        seat.realm.entities.add(peril)
        while peril in seat.realm.entities:
            peril.tick(seat.realm)
            run(seat, TICK, **(escape if heeds and when < peril.age < when + 0.9 else {}))
        assert seat.actor.character.health == FULL - kind.damage * (not heeds)


def test_the_dragon_is_hard_aloft_and_no_blow_skips_a_phase(duel):
    seat, guardian = duel
    seat.actor.character.mode, head = "creative", guardian.dragon.coils[0]
    head.hit(10, CENTRE, seat.actor)
    assert guardian.health == FULL_HEALTH - 3
    while guardian.move != REST:
        run(seat, 0.5)
    run(seat, 1)
    for coil in guardian.dragon.coils:  # all of it lies within a sword's reach
        assert coil.body.z < DECK + 1
        assert math.dist(coil.body.position, CENTRE) < 15
    head.hit(10, CENTRE, seat.actor)
    assert guardian.health == FULL_HEALTH - 13
    head.hit(9999, CENTRE, seat.actor)
    assert (guardian.health, guardian.phase) == (FULL_HEALTH - PHASE_HEALTH, 1)


def test_dying_costs_only_the_phase_in_hand_and_the_fight_survives_a_save(traveller, duel):
    seat, guardian = duel
    guardian.health = PHASE_HEALTH + 5
    while not seat.actor.character.death:
        run(seat, 1)
    assert (guardian.fighting, guardian.health) == (False, 2 * PHASE_HEALTH)
    assert not seat.realm.entities.of(BossAttack)
    seat.actor.character.death, seat.actor.character.health = None, FULL
    traveller.reopen()
    traveller.load()
    assert (
        traveller.seat.realm.system(Guardian).fighting,
        traveller.seat.realm.system(Guardian).phase,
    ) == (1, 1)


def test_the_gifts_come_with_every_win_and_the_ending_once_even_after_quitting(traveller, duel):
    endings = 0
    for wins in (1, 2):
        guardian = traveller.seat.realm.system(Guardian)
        guardian.health = 1
        run(traveller.seat, 0.1)
        for coil in guardian.dragon.coils:
            coil.hit(9, CENTRE, traveller.seat.actor)
        traveller.reopen()
        traveller.load()
        run(traveller.seat, 7)
        endings += traveller.seat.actor.events.count(EndingReached())
        assert (totals(traveller.seat.actor.character.bag)["dragon_pearl"], endings) == (wins, 1)
        assert traveller.seat.realm.system(Guardian).move == "roam"


def test_a_cloud_throws_the_player_high_and_the_robe_and_fan_land_softly():
    seat = flat_world("cloud")
    run(seat, 1)
    assert seat.actor.body.z > FLOOR + 6
    run(seat, 3, sneak=True)
    assert (seat.actor.body.grounded, seat.actor.character.health) == (True, FULL)

    seat = flat_world(difficulty="normal")
    seat.actor.motion.pitch = 60
    assert use(seat, "wind_fan")
    assert not seat.hands.use()
    run(seat, 1.2)
    assert seat.actor.body.z > FLOOR + 12
    run(seat, 10)
    seat.actor.character.worn[1] = Stack("feather_robe")
    seat.actor.teleport((0.5, 0.5, FLOOR + 15))
    run(seat, 7)
    assert (seat.actor.body.grounded, seat.actor.character.health) == (True, FULL)


def test_the_rabbit_pounds_medicine_and_a_koi_sheds_dust_once():
    seat = flat_world()
    rabbit, koi = (
        seat.realm.system(Wildlife).spawn(k, (1.5, 1.5, FLOOR)) for k in ("moon_rabbit", "star_koi")
    )
    seat.actor.character.held.set(Stack("osmanthus", 5))
    for creature in (rabbit, rabbit, koi, koi):
        assert creature.use(seat.actor)
    run(seat, 2)
    assert totals(seat.actor.character.bag) == {"osmanthus": 2, "moon_elixir": 1, "star_dust": 2}


@pytest.mark.parametrize(("beaten", "bites"), [(False, True), (True, False)])
def test_moths_dive_at_the_player_until_the_moon_is_free(beaten, bites):
    seat = flat_world(difficulty="normal")
    seat.realm.system(Guardian).beaten = beaten
    seat.realm.system(Wildlife).spawn("eclipse_moth", (5.5, 0.5, FLOOR + 2))
    run(seat, 6)
    assert (Sound("hurt") in seat.actor.events) == bites


def test_saplings_of_the_star_sea_grow_at_home():
    seat = flat_world()
    seat.realm.set_block((4, 4, FLOOR), sapling := seat.realm.blocks["osmanthus_sapling"])
    seat.realm.behaviour(sapling).due(seat.realm, (4, 4, FLOOR), sapling)
    assert seat.realm.land.get(4, 4, FLOOR + 2).id == "osmanthus_log"


def test_every_sound_is_audible_and_the_last_picture_fits_any_shape():
    made = [sounds.effect(name, "call") for name in wonders.EFFECTS if name != "dragon"]
    made += [sounds.effect("dragon", call) for call in wonders.CALLS]
    for sound in (*made, wonders.drums(2), ambience.tune("starsea", 1)):
        assert 0.1 < np.abs(sound).max() <= 1
    for size in ((800, 480), (2560, 1080), (1024, 768), (333, 777)):
        assert vistas.finale(*size).size == size
