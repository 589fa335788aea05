"""The rules of moon gates, the Star Sea and its guardian."""

import contextlib
import math
import random

import numpy as np
import pytest

from game.sandbox.session import Session
from game.sandbox.sim.events import Notice, Opened, Sound, Travel
from game.sandbox.sim.features.creatures.wildlife import Wildlife
from game.sandbox.sim.features.realms.crossing import Crossing
from game.sandbox.sim.features.realms.dance import CENTRE, REST
from game.sandbox.sim.features.realms.gates import Gates
from game.sandbox.sim.features.realms.guardian import FULL_HEALTH, PHASE_HEALTH, Guardian
from game.sandbox.sim.features.realms.isles import generator
from game.sandbox.sim.features.realms.perils import Lane, Meteor, Wave
from game.sandbox.sim.hooks import TICK
from game.sandbox.sim.inventory import Stack, totals
from game.sandbox.sim.player import FULL
from game.sandbox.world.light import emission_table, light_box
from game.sandbox.world.moongate import Gate
from game.sandbox.world.moonway import DECK, OLD_GATE, shrine
from models_procedural.sandbox import ambience, sounds, vistas, wonders
from tests.sandbox.worlds import FLOOR, RULES, content, flat_world, open_session, run, settle


def use(sim, item, count=1):
    sim.player.held.set(Stack(item, count))
    return sim.hands.use()


def built_gate(heading=0, stones=15):
    sim = flat_world()
    sim.player.heading, sim.player.pitch = heading, -30
    use(sim, "gate_sill")
    for _ in range(stones):
        assert use(sim, "gate_stone")
    run(sim, 0.1)
    return sim, sim.system(Gates).all[0]


def gate_blocks(sim, gate):
    return {sim.land.get(*cell).id for cell in (*gate.ring(), *gate.opening())}


class Traveller:
    """Opens the same store again, as the game does after a `Travel`."""

    def __init__(self):
        self.session = open_session()
        self.sim = self.session.sim

    def reopen(self):
        self.session.save("")
        self.session.close()
        self.session = Session(self.session.store, content(), RULES, random.Random(1))
        self.sim = self.session.sim
        self.sim.options.difficulty = "normal"

    def load(self):
        settle(self.session, view=16)
        run(self.sim, 0.1)

    def cross(self, gate=None):
        self.sim.system(Crossing).leave(gate)
        self.sim.player.realm = self.sim.events[-1].realm
        self.reopen()
        self.load()
        return self.sim

    def close(self):
        self.session.close()


@pytest.fixture
def traveller():
    with contextlib.closing(Traveller()) as traveller:
        yield traveller


@pytest.fixture
def duel(traveller):
    sim = traveller.cross()
    sim.teleport((CENTRE[0] - 4, CENTRE[1], DECK))
    traveller.load()
    sim.system(Guardian).summon()
    run(sim, 0.1)
    return sim, sim.system(Guardian)


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
def test_a_gate_opens_with_its_last_stone_and_can_be_walked_into(heading):
    sim, gate = built_gate(heading, stones=14)
    assert gate_blocks(sim, gate) == {"gate_sill", "gate_stone", "gate_ghost", "air"}
    use(sim, "gate_stone")
    run(sim, 1.2, forward=1)
    assert gate_blocks(sim, gate) == {"gate_sill", "gate_stone", "gate_veil"}
    assert [event for event in sim.events if isinstance(event, Travel)] == [Travel("starsea")]
    assert sim.snapshot()["left_by"] == gate


def test_a_gate_closes_when_broken_and_leaves_no_ghost_without_its_sill():
    sim, gate = built_gate()
    sim.break_block(gate.cell(2, 2))
    run(sim, 0.1)
    assert gate_blocks(sim, gate) == {"gate_sill", "gate_stone", "gate_ghost", "air"}
    sim.break_block(gate.sill, yields=False)
    run(sim, 0.1)
    assert gate_blocks(sim, gate) == {"gate_stone", "air"}
    assert use(sim, "gate_sill")  # and the stones that still stand are taken up again
    assert sim.system(Gates).missing(gate) == [gate.cell(2, 2)]


def test_a_sill_without_room_and_a_stone_without_a_sill_are_kept_and_explained():
    sim = flat_world()
    sim.player.pitch = -30
    sim.set_block((2, 3, FLOOR + 4), sim.blocks["stone"])
    for item in ("gate_sill", "gate_stone"):
        sim.events.clear()
        assert not use(sim, item)
        assert sim.player.held.stack == Stack(item)
        assert isinstance(sim.events[0], Notice)


@pytest.mark.parametrize("filling", ["stone", "lava", "water", "air"])
def test_coming_home_is_safe_whatever_has_become_of_the_place(traveller, filling):
    traveller.load()
    sim, (x, y, _) = traveller.sim, traveller.sim.body.cell
    for cell in np.ndindex(17, 17, 17):
        sim.land.set((x - 8 + cell[0], y - 8 + cell[1], 92 + cell[2]), sim.blocks[filling])
    traveller.cross(Gate((x, y, 100), 0))
    sim = traveller.cross()
    run(sim, 1)
    assert (sim.realm, sim.body.grounded, sim.player.health) == ("home", True, FULL)
    assert sim.body.cell[:2] == (x, y + 2)
    assert sim.land.get(*sim.body.cell) is sim.blocks.air


def test_a_crossing_that_is_cut_short_ends_when_the_world_is_next_opened(traveller):
    traveller.sim.system(Crossing).leave()
    traveller.sim.player.realm = "starsea"
    traveller.reopen()
    traveller.reopen()
    traveller.load()
    assert traveller.sim.body.cell == OLD_GATE.cell(0, 0, 2)
    assert traveller.sim.system(Gates).is_open(OLD_GATE)
    assert "reached:starsea" in traveller.sim.player.deeds


def test_the_wind_catches_a_fall_never_kills_and_the_second_time_leads_to_the_gate(traveller):
    sim = traveller.cross()
    sim.teleport((4.5, 0.5, DECK))
    run(sim, 0.2)
    sim.player.health = 3
    for lands_at in ((4, 0, DECK), OLD_GATE.cell(0, 0, 2)):
        sim.teleport((4.5, 0.5, 1))
        run(sim, 1)
        assert (sim.body.cell, sim.player.health) == (lands_at, 1)


@pytest.mark.parametrize(("seed", "height"), [(1, 96), (987654321, 240)])
def test_the_islands_are_the_same_in_any_batches_and_light_reaches_under_them(seed, height):
    sea = generator(content(), seed, height)
    whole = sea.generate(-16, -64, 128)
    for x, y in ((64, -16), (-16, -32), (28, 4)):
        part = whole[:, y + 64 :, x + 16 :][:, :32, :32]
        assert np.array_equal(generator(content(), seed, height).generate(x, y), part)
    sky = light_box(whole, emission_table(content().blocks)) & 15
    assert sky[1:24].all()  # or distant tiles would show black pillars
    for name in ("star_ore", "star_crystal", "osmanthus_leaves", "cloud", "moon_censer"):
        assert (whole == sea.number(name)).any(), name


def test_a_shrine_comes_out_whole_across_batches():
    sea = generator(content(), 1, 128)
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
        sim, peril = flat_world(difficulty="normal"), kind((*at, FLOOR))
        while peril.tick(sim):
            run(sim, TICK, **(escape if heeds and when < peril.age < when + 0.9 else {}))
        assert sim.player.health == FULL - kind.damage * (not heeds)


def test_the_dragon_is_hard_aloft_and_no_blow_skips_a_phase(duel):
    sim, guardian = duel
    sim.player.mode, head = "creative", guardian.dragon.coils[0]
    head.hit(10, CENTRE)
    assert guardian.health == FULL_HEALTH - 3
    while guardian.move != REST:
        run(sim, 0.5)
    run(sim, 1)
    for coil in guardian.dragon.coils:  # all of it lies within a sword's reach
        assert coil.body.z < DECK + 1
        assert math.dist(coil.body.position, CENTRE) < 15
    head.hit(10, CENTRE)
    assert guardian.health == FULL_HEALTH - 13
    head.hit(9999, CENTRE)
    assert (guardian.health, guardian.phase) == (FULL_HEALTH - PHASE_HEALTH, 1)


def test_dying_costs_only_the_phase_in_hand_and_the_fight_survives_a_save(traveller, duel):
    sim, guardian = duel
    guardian.health = PHASE_HEALTH + 5
    while not sim.player.death:
        run(sim, 1)
    assert (guardian.fighting, guardian.perils, guardian.health) == (False, [], 2 * PHASE_HEALTH)
    sim.player.death, sim.player.health = "", FULL
    traveller.reopen()
    traveller.load()
    assert (traveller.sim.system(Guardian).fighting, traveller.sim.system(Guardian).phase) == (1, 1)


def test_the_gifts_come_with_every_win_and_the_ending_once_even_after_quitting(traveller, duel):
    endings = 0
    for wins in (1, 2):
        guardian = traveller.sim.system(Guardian)
        guardian.health = 1
        run(traveller.sim, 0.1)
        for coil in guardian.dragon.coils:
            coil.hit(9, CENTRE)
        traveller.reopen()
        traveller.load()
        run(traveller.sim, 7)
        endings += traveller.sim.events.count(Opened("ending"))
        assert (totals(traveller.sim.player.bag)["dragon_pearl"], endings) == (wins, 1)
        assert traveller.sim.system(Guardian).move == "roam"


def test_a_cloud_throws_the_player_high_and_the_robe_and_fan_land_softly():
    sim = flat_world("cloud")
    run(sim, 1)
    assert sim.body.z > FLOOR + 6
    run(sim, 3, sneak=True)
    assert (sim.body.grounded, sim.player.health) == (True, FULL)

    sim = flat_world(difficulty="normal")
    sim.player.pitch = 60
    assert use(sim, "wind_fan")
    assert not sim.hands.use()
    run(sim, 1.2)
    assert sim.body.z > FLOOR + 12
    run(sim, 10)
    sim.player.worn[1] = Stack("feather_robe")
    sim.teleport((0.5, 0.5, FLOOR + 15))
    run(sim, 7)
    assert (sim.body.grounded, sim.player.health) == (True, FULL)


def test_the_rabbit_pounds_medicine_and_a_koi_sheds_dust_once():
    sim = flat_world()
    rabbit, koi = (
        sim.system(Wildlife).spawn(k, (1.5, 1.5, FLOOR)) for k in ("moon_rabbit", "star_koi")
    )
    sim.player.held.set(Stack("osmanthus", 5))
    for creature in (rabbit, rabbit, koi, koi):
        assert creature.use()
    run(sim, 2)
    assert totals(sim.player.bag) == {"osmanthus": 2, "moon_elixir": 1, "star_dust": 2}


@pytest.mark.parametrize(("deeds", "bites"), [(set(), True), ({"guardian"}, False)])
def test_moths_dive_at_the_player_until_the_moon_is_free(deeds, bites):
    sim = flat_world(difficulty="normal")
    sim.player.deeds |= deeds
    sim.system(Wildlife).spawn("eclipse_moth", (5.5, 0.5, FLOOR + 2))
    run(sim, 6)
    assert (Sound("hurt") in sim.events) == bites


def test_saplings_of_the_star_sea_grow_at_home():
    sim = flat_world()
    sim.set_block((4, 4, FLOOR), sapling := sim.blocks["osmanthus_sapling"])
    sim.behaviour(sapling).due(sim, (4, 4, FLOOR), sapling)
    assert sim.land.get(4, 4, FLOOR + 2).id == "osmanthus_log"


def test_every_sound_is_audible_and_the_last_picture_fits_any_shape():
    made = [sounds.effect(name, "call") for name in wonders.EFFECTS if name != "dragon"]
    made += [sounds.effect("dragon", call) for call in wonders.CALLS]
    for sound in (*made, wonders.drums(2), ambience.tune("starsea", 1)):
        assert 0.1 < np.abs(sound).max() <= 1
    for size in ((800, 480), (2560, 1080), (1024, 768), (333, 777)):
        assert vistas.finale(*size).size == size
