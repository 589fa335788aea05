"""What each kind of the air, the water, the caves and the wilds does that no other does."""

import math

import numpy as np
import pytest

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.events import Sound
from game.sandbox.world.features.creatures.mind import WIND_UP
from game.sandbox.world.features.creatures.missiles import Missiles
from game.sandbox.world.features.creatures.ranks import danger
from tests.sandbox.test_creatures import (
    arena,
    build_blocks,
    census,
    live,
    pen,
    put,
    reopened,
    set_light,
    spoils,
)
from tests.sandbox.worlds import FLOOR, content, fill, notices, run

FIGHTERS = (
    *("stiff", "spider", "blot", "lantern_ghost", "bifang", "centipede", "sporeling", "pangolin"),
    *("huodou", "tiger", "wolf", "fox", "tomb_warden", "shrimp_soldier", "crab_general", "bandit"),
    *("shark", "water_ghost", "nian"),
)


def pond(time="day", reach=9):
    """Five deep, with the actor in the middle of it."""
    seat, wildlife = arena(time)
    chunks, water = seat.realm.land, seat.realm.blocks["water"]
    for x, y, z in np.ndindex(2 * reach, 2 * reach, 5):
        chunks.set((x - reach, y - reach, FLOOR - 1 - z), water)
    seat.actor.teleport((0.5, 0.5, FLOOR - 3))
    return seat, wildlife


def until(seat, wildlife, done, seconds=30):
    """Only creatures and missiles move. True if it came to pass."""
    for _ in range(round(seconds / TICK)):
        if done():
            return True
        wildlife.tick()
        seat.realm.system(Missiles).tick()
    return False


def hurt(seat):
    return lambda: seat.actor.character.health < 20


def hold(seat, item, count=1):
    seat.actor.character.held.set(Stack(item, count))


# Warnings and ranks


@pytest.mark.parametrize("kind", FIGHTERS)
def test_every_attack_is_shown_and_heard_before_it_hurts(kind):
    wet = kind in ("shark", "water_ghost")
    seat, wildlife = pond("night") if wet else arena()
    foe, warned = put(wildlife, kind, y=3.4, z=FLOOR - 3 * wet), []

    def struck():
        warned.extend([foe.view().threat] if foe.threat else [])
        return hurt(seat)()

    assert until(seat, wildlife, struck)
    assert len(warned) * TICK >= WIND_UP - 1e-9 and warned[-1].progress == 1
    assert any(isinstance(e, Sound) and e.name == "warning" for e in seat.actor.events)


@pytest.mark.parametrize("kind", ["stiff", "spider", "shrimp_soldier", "pangolin", "tiger"])
def test_a_step_aside_at_the_last_moment_escapes(kind):
    seat, wildlife = arena()
    foe = put(wildlife, kind, y=4)
    assert until(seat, wildlife, lambda: foe.threat and foe.threat.progress > 0.75)
    seat.actor.teleport((2.8, 0.5, FLOOR))
    live(wildlife, 0.8)
    assert seat.actor.character.health == 20


def test_blows_cannot_spoil_every_wind_up_but_a_stagger_does():
    seat, wildlife = arena()
    stiff = put(wildlife, "stiff", y=1.8)
    for spoilt in (True, False):
        assert until(seat, wildlife, lambda: stiff.threat)
        stiff.hit(1, seat.actor.body.position, seat.actor)
        assert (stiff.threat is None) == spoilt
    stiff.stagger(1)
    live(wildlife, 0.9)
    assert not stiff.threat and seat.actor.character.health == 20


def test_danger_grows_with_depth_distance_and_days():
    seat, _ = arena()
    realm, sea = seat.realm, seat.realm.terrain.sea
    set_light(seat, 0)
    assert danger(realm, (0, 0, sea), (0, 0)) == 0
    assert danger(realm, (0, 0, 2), (0, 0)) > 1.3
    assert danger(realm, (0, 0, sea), (3000, 0)) == pytest.approx(1.2)
    realm.sky.days = 30.7
    assert danger(realm, (0, 0, sea), (0, 0)) == pytest.approx(1.2)
    assert danger(realm, (0, 0, 2), (3000, 0)) == 3


def test_a_ranked_monster_is_named_stronger_richer_and_saved():
    seat, wildlife = arena()
    wildlife.spawn("stiff", (0.5, 2, FLOOR), rank=2)
    seat, wildlife = reopened(seat)
    assert until(seat, wildlife, hurt(seat))
    (stiff,) = wildlife.awake
    assert stiff.view().rank == 2 and stiff.name.id == "rank_2"
    assert stiff.health == pytest.approx(2.2 * stiff.kind.health)
    assert seat.actor.character.health == pytest.approx(20 - 1.7 * stiff.kind.damage)
    stiff.hurt(99)
    assert spoils(seat)["demon_core"] == 1 and spoils(seat)["bone"] >= 2


@pytest.mark.parametrize(
    ("biome", "kind"),
    [
        ("dripstone", "centipede"),
        ("fungus_cave", "sporeling"),
        ("crystal_cave", "pangolin"),
        ("molten_deep", "huodou"),
    ],
)
def test_each_cave_has_its_own_monster_and_the_deep_ranks_it(biome, kind):
    seat, wildlife = arena(spawns=True, ground="calcite")
    seat.realm.sky.days += 1
    seat.realm.terrain.biome_at = lambda x, y, z: biome
    set_light(seat, 0)
    monsters = census(seat, wildlife)
    assert kind in {each.kind_id for each in monsters} and all(each.rank for each in monsters)


# Water


def test_fish_appear_in_water_and_only_there():
    seat, wildlife = arena("day", spawns=True)
    seat.realm.terrain.biome_at = lambda x, y: "coral_sea"
    for x, y, z in np.ndindex(60, 24, 5):
        seat.realm.land.set((x - 30, y + 6, FLOOR - 1 - z), seat.realm.blocks["water"])
    census(seat, wildlife)
    assert {"butterflyfish", "puffer"} <= {each.kind_id for each in wildlife.awake}
    assert all(seat.realm.land.get(*each.body.cell).fluid for each in wildlife.awake)


def test_a_shoal_keeps_together_heads_one_way_and_stays_under():
    seat, wildlife = pond(reach=14)
    seat.actor.teleport((20, 20, FLOOR))
    shoal = [put(wildlife, "croaker", n % 4 * 2, n // 4 * 2, FLOOR - 3) for n in range(12)]
    live(wildlife, 4)
    agreement, middles = [], []
    for _ in range(16):
        live(wildlife, 1)
        places = np.array([each.body.position for each in shoal])
        middles.append(places.mean(axis=0))
        assert np.linalg.norm(places - middles[-1], axis=1).max() < 4
        agreement.append(abs(np.exp(1j * np.radians([each.heading for each in shoal])).mean()))
    assert np.median(agreement) > 0.9 and np.ptp(middles, axis=0).max() > 8
    assert all(each.swimming and each.health == 2 for each in shoal)


def test_no_two_kinds_share_a_mind():
    minds = [kind.mind for kind in content().creatures.values()]
    assert len(set(minds)) == len(minds)


@pytest.mark.parametrize("struck", [False, True])
def test_butterflyfish_clean_a_still_swimmer_unless_one_was_struck(struck):
    seat, wildlife = pond()
    shoal = [put(wildlife, "butterflyfish", 4, n, FLOOR - 3) for n in range(4)]
    seat.actor.effects["poison"] = 60
    if struck:
        shoal[2].mind.struck(seat.actor.body.position)
    live(wildlife, 8)
    assert set(seat.actor.effects) == {"poison" if struck else "regen"}


def test_blindfish_swim_in_file_and_find_gold():
    seat, wildlife = pond(reach=5)
    seat.actor.teleport((20, 20, FLOOR))
    fill(seat, (2, 2, FLOOR - 6), (2, 2, FLOOR - 6), "gold_sand")
    leader, *others = [put(wildlife, "blindfish", -n, -3, FLOOR - 3) for n in range(4)]
    assert until(seat, wildlife, lambda: math.dist(leader.body.position, (2.5, 2.5, 5.2)) < 1)
    live(wildlife, 3)
    assert math.dist(leader.body.position, (2.5, 2.5, 5.2)) < 1.5
    gaps = [math.hypot(*each.mind.place(leader)) for each in others]
    assert gaps == pytest.approx([0.7, 1.4, 2.1])


def test_each_stifles_where_it_cannot_breathe():
    seat, wildlife = pond(reach=3)
    build_blocks(seat, "glass", range(-3, 3), range(-3, 3), [FLOOR])
    wet = {kind: put(wildlife, kind, 1, 1, FLOOR - 4) for kind in ("pig", "carp", "turtle")}
    dry = {kind: put(wildlife, kind, 20, 20) for kind in wet}
    live(wildlife, 18)
    assert [each.alive for each in wet.values()] == [False, True, True]
    assert [each.health == each.max_health for each in dry.values()] == [True, False, True]


def test_a_fed_carp_leaps_and_brings_luck():
    seat, wildlife = pond()
    carp = put(wildlife, "carp", z=FLOOR - 2)
    hold(seat, "rice")
    assert carp.use(seat.actor) and "luck" in seat.actor.effects
    assert until(seat, wildlife, lambda: carp.body.z > FLOOR + 0.2, 4)
    assert until(seat, wildlife, lambda: carp.swimming, 2)


@pytest.mark.parametrize(("kind", "effect"), [("puffer", "poison"), ("jellyfish", "slow")])
def test_some_swimmers_sting_whoever_crowds_them(kind, effect):
    seat, wildlife = pond()
    stinger = put(wildlife, kind, y=1.2, z=FLOOR - 2.5)
    stinger.ticks = 3
    assert until(seat, wildlife, hurt(seat), 3) and effect in seat.actor.effects


def test_a_baiji_brings_air_to_a_drowning_swimmer():
    seat, wildlife = pond()
    seat.actor.character.breath = 1
    put(wildlife, "baiji", y=7, z=FLOOR - 3)
    assert until(seat, wildlife, lambda: seat.actor.character.breath > 10, 6)
    assert "swimming" in seat.actor.effects


def test_a_clam_gives_one_pearl_and_only_while_it_is_open():
    seat, wildlife = pond()
    clam = put(wildlife, "clam", y=4, z=FLOOR - 5)
    clam.use(seat.actor)
    assert not spoils(seat)
    assert until(seat, wildlife, lambda: clam.mind.model == "clam_open_pearl")
    for _ in range(2):
        clam.use(seat.actor)
    assert spoils(seat) == {"pearl": 1} and clam.mind.model == "clam_open"


def test_a_water_ghost_drags_its_prey_down_until_it_is_struck():
    seat, wildlife = pond("night")
    ghost = put(wildlife, "water_ghost", z=FLOOR - 3)
    assert until(seat, wildlife, lambda: ghost.mind.holding)
    live(wildlife, 0.2)
    assert seat.actor.body.vz < 0
    ghost.hit(1, seat.actor.body.position, seat.actor)
    assert not ghost.mind.holding


def test_a_shark_leaves_alone_whoever_is_on_the_bank():
    seat, wildlife = pond()
    seat.actor.teleport((0.5, 9.5, FLOOR))
    shark = put(wildlife, "shark", z=FLOOR - 3)
    assert not until(seat, wildlife, hurt(seat), 15) and shark.swimming


@pytest.mark.parametrize("kind", ["turtle", "tomb_warden", "crab_general"])
def test_shells_and_shields_turn_blows(kind):
    seat, wildlife = arena()
    foe, lost = put(wildlife, kind, y=2.5), []
    foe.hit(1, seat.actor.body.position, seat.actor)
    live(wildlife, 0.5)
    for source in (seat.actor.body.position, None):
        before = foe.health
        foe.hurt(4, source)
        lost.append(before - foe.health)
    assert lost[0] < 1.5 and lost[1] == pytest.approx(4)


# Air


def test_geese_fly_high_in_a_wedge():
    seat, wildlife = arena("day")
    geese = [put(wildlife, "goose", n - 3, -28, FLOOR + 6) for n in range(7)]
    live(wildlife, 9)
    leader, *others = geese
    turn = math.radians(leader.heading)
    offsets = [complex(g.body.x - leader.body.x, g.body.y - leader.body.y) for g in others]
    behind = np.array(offsets) * np.exp(-1j * turn)
    assert leader.body.z > FLOOR + 12 and (behind.imag < -0.5).all()
    assert (behind.real > 0).sum() == 3 and seat.actor.character.health == 20


def test_geese_that_have_passed_do_not_pile_up_out_of_sight():
    seat, wildlife = arena("day")
    put(wildlife, "goose")
    seat.actor.teleport((0.5, -65, FLOOR))
    live(wildlife, 1.1)
    assert not wildlife.living()


def test_a_fed_magpie_comes_back_with_one_gift_even_after_a_save():
    seat, wildlife = arena("day")
    hold(seat, "rice")
    put(wildlife, "magpie").use(seat.actor)
    seat, wildlife = reopened(seat)
    live(wildlife, 25)
    assert spoils(seat).total() == 1 and spoils(seat).keys() <= content().loot["magpie"].odds.keys()


def test_a_firefly_is_caught_by_hand():
    seat, wildlife = arena()
    firefly = put(wildlife, "firefly")
    assert firefly.use(seat.actor) and not firefly.use(seat.actor)
    assert spoils(seat) == {"firefly": 1} and not wildlife.living()


def test_a_butterfly_helps_a_field_along():
    seat, wildlife = arena("day")
    field = range(-8, 9)
    build_blocks(seat, "farmland", field, field, [FLOOR - 1])
    build_blocks(seat, "wheat_shoots", field, field)
    put(wildlife, "butterfly", z=FLOOR + 1)
    live(wildlife, 15)
    assert sum(seat.realm.land.get(x, y, FLOOR).props["age"] for x in field for y in field) == 1


# Caves


def test_a_bat_roosts_until_a_torch_comes():
    seat, wildlife = arena()
    seat.actor.motion.sneaking = True
    fill(seat, (-9, -9, FLOOR + 5), (9, 9, FLOOR + 5), "stone")
    bat = put(wildlife, "bat", y=1, z=FLOOR + 2)
    assert until(seat, wildlife, lambda: bat.mind.roosting) and bat.body.z > FLOOR + 4
    assert not until(seat, wildlife, lambda: not bat.mind.roosting, 3)
    hold(seat, "torch")
    assert until(seat, wildlife, lambda: not bat.mind.roosting, 1)


def test_a_hen_keeps_a_centipede_off():
    seat, wildlife = arena()
    put(wildlife, "hen", y=0).spellbound = 99
    put(wildlife, "centipede", y=9)
    assert not until(seat, wildlife, hurt(seat), 12)


def test_a_pangolin_that_rolls_into_a_wall_is_stunned_and_sheds():
    seat, wildlife = arena()
    build_blocks(seat, "stone", range(-4, 5), [-1], (FLOOR, FLOOR + 1))
    pangolin = put(wildlife, "pangolin", y=6)
    assert until(seat, wildlife, lambda: pangolin.threat and pangolin.threat.progress > 0.9)
    seat.actor.teleport((3, 1, FLOOR))
    assert until(seat, wildlife, lambda: spoils(seat), 2)
    assert spoils(seat) == {"crystal_shard": 1} and pangolin.mind.open


def test_a_fed_salamander_warns_of_monsters():
    seat, wildlife = arena()
    hold(seat, "raw_fish")
    put(wildlife, "salamander").use(seat.actor)
    put(wildlife, "sporeling", y=14)
    live(wildlife, 6)
    assert any("菌人" in each for each in notices(seat))


def test_water_scalds_a_huodou():
    _, wildlife = pond("night", 4)
    hound = put(wildlife, "huodou", z=FLOOR - 3)
    live(wildlife, 2)
    assert hound.health <= hound.max_health - 9


# The wilds, and guards


def test_a_monkey_pays_for_three_stolen_fruits():
    seat, wildlife = arena("day")
    hold(seat, "peach", 4)
    put(wildlife, "monkey")
    for _ in range(3):
        live(wildlife, 12)
        seat.realm.sky.days += 0.05
    assert spoils(seat) == {"peach": 1, "monkey_wine": 1}


def test_a_crowded_camel_spits():
    seat, wildlife = arena("day")
    put(wildlife, "camel", y=2).ticks = 4
    assert until(seat, wildlife, hurt(seat), 3) and "slow" in seat.actor.effects


def test_a_yak_is_milked_once_and_its_herd_avenges_it():
    seat, wildlife = arena("day")
    herd = [put(wildlife, "yak", x, 5) for x in (-3, 0, 3)]
    hold(seat, "bucket", 2)
    for _ in range(2):
        herd[0].use(seat.actor)
    assert spoils(seat) == {"bucket": 1, "yak_milk": 1}
    herd[0].hit(1, seat.actor.body.position, seat.actor)
    live(wildlife, 0.2)
    assert all(each.threat for each in herd)


def test_a_stag_bows_to_a_crouch_and_one_startled_deer_moves_the_herd():
    seat, wildlife = arena("day")
    stag, far = wildlife.spawn("deer", (0.5, 4, FLOOR), {"stag": 1}), put(wildlife, "deer", y=13)
    seat.actor.motion.sneaking = True
    live(wildlife, 2.5)
    assert spoils(seat) == {"antler": 2} and stag.mind.model == "deer"
    seat.actor.motion.sneaking = False
    live(wildlife, 0.5)
    assert far.mind.busy


def test_a_peacock_answers_a_flower():
    seat, wildlife = arena("day")
    hold(seat, "red_flower")
    peacock = put(wildlife, "peacock")
    live(wildlife, 14)
    assert peacock.mind.model == "peacock_displaying" and spoils(seat)["peacock_plume"] == 1


def test_wolves_bite_by_turns_and_keep_from_a_torch():
    seat, wildlife = arena()
    pack = [put(wildlife, "wolf", x, 9) for x in (-3, 0, 3)]
    hold(seat, "torch")
    assert not until(seat, wildlife, hurt(seat), 10)
    hold(seat, "stick")
    assert not until(seat, wildlife, lambda: sum(bool(each.threat) for each in pack) > 1, 10)
    assert hurt(seat)()


def test_a_struck_fox_leaves_phantoms_that_yield_nothing():
    seat, wildlife = arena()
    put(wildlife, "fox").hit(1, seat.actor.body.position, seat.actor)
    assert [each.kind_id for each in wildlife.awake] == ["fox", "fox_phantom", "fox_phantom"]
    for phantom in wildlife.awake[1:]:
        phantom.hit(1, seat.actor.body.position, seat.actor)
    assert len(wildlife.awake) == 1 and not spoils(seat)


def test_a_toll_buys_off_a_whole_gang():
    seat, wildlife = arena("day")
    gang = [wildlife.post_guard("bandit", (x, 3, FLOOR)) for x in (-2, 2)]
    hold(seat, "coin", 7)
    live(wildlife, 0.5)
    assert gang[0].use(seat.actor) and spoils(seat) == {"coin": 2}
    assert not until(seat, wildlife, hurt(seat), 10)
    gang[1].hit(1, seat.actor.body.position, seat.actor)
    assert until(seat, wildlife, hurt(seat))


def test_no_new_monster_hurts_through_a_hut():
    seat, wildlife = arena()
    pen(seat, "glass", 1, (FLOOR, FLOOR + 1))
    build_blocks(seat, "glass", [0], [0], [FLOOR + 2])
    for kind in FIGHTERS:
        put(wildlife, kind, y=-2.5).hit(1, seat.actor.body.position, seat.actor)
    run(seat, 10)
    assert seat.actor.character.health == 20 and not seat.actor.effects
