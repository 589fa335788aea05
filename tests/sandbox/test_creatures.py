import math

import msgspec
import numpy as np
import pytest

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.player import Cause
from game.sandbox.content.sources import all_sources
from game.sandbox.protocol.events import Sound
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.creatures import spawning
from game.sandbox.world.features.creatures.missiles import Missiles
from game.sandbox.world.features.creatures.paths import BUDGET
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from models_procedural.sandbox.creatures import MODELS
from models_procedural.sandbox.creatures.rig import build
from models_procedural.sandbox.sounds import effect
from tests.sandbox.worlds import (
    FLOOR,
    content,
    even_light,
    flat_world,
    reloaded,
    run,
    words,
)

MONSTERS = ("stiff", "spider", "blot", "droplet", "lantern_ghost", "suanni")


def arena(time="night", difficulty="normal", saved=None, spawns=False, ground="grass"):
    seat = flat_world(ground, difficulty=difficulty, saved=saved)
    seat.realm.sky.set_time(time)
    if not spawns:
        seat.realm.system(Spawner).habitats.clear()
    return seat, seat.realm.system(Wildlife)


def put(wildlife, kind, x=0.5, y=3.0, z=FLOOR):
    return wildlife.spawn(kind, (x, y, z))


def build_blocks(seat, block, xs, ys, zs=(FLOOR,)):
    seat.realm.set_blocks({(x, y, z): seat.realm.blocks[block] for x in xs for y in ys for z in zs})


def pen(seat, block, reach, zs=(FLOOR,)):
    side = range(-reach, reach + 1)
    build_blocks(seat, block, side, (-reach, reach), zs)
    build_blocks(seat, block, (-reach, reach), side, zs)


def live(wildlife, seconds):
    """Only the creatures move, which is much quicker than `run`."""
    for _ in range(round(seconds / TICK)):
        wildlife.tick()


def spoils(seat):
    return totals(
        [*seat.actor.character.bag, *(drop.stack for drop in seat.realm.entities.of(Drop))]
    )


def reopened(seat):
    saved = {
        system.key: reloaded(system)
        for system in (seat.realm.system(Wildlife), seat.realm.system(Missiles))
    }
    return arena(saved=saved)


@pytest.mark.parametrize("key", content().creatures)
def test_everything_that_a_kind_names_exists(key):
    _, wildlife = arena()
    kind, creature = content().creatures[key], put(wildlife, key)
    assert creature.mind.model in MODELS
    assert {*kind.eats, *kind.gives, *(each.item for each in kind.drops)} <= content().items.keys()
    for habitat in kind.spawn:
        assert set(habitat.biomes) <= content().biomes_of(habitat.realm).keys()
    for mood in ("call", "warn", "hurt", "die") if kind.voice else ():
        assert 0.1 < np.abs(effect(kind.voice, mood)).max() <= 1


def test_every_model_is_small_and_samples_inside_its_skin():
    for name, model in MODELS.items():
        mesh, skin = build(model)
        assert len(mesh) <= (150 if model.scale <= 1.5 else 400), name
        assert (mesh[..., 6:8] > 0).all() and (mesh[..., 6:8] < skin.shape[1::-1]).all(), name
        outward = np.cross(mesh[:, 1, :3] - mesh[:, 0, :3], mesh[:, 2, :3] - mesh[:, 1, :3])
        assert ((outward * mesh[:, 0, 3:6]).sum(axis=1) > 0).all(), name


def test_creatures_are_the_source_of_their_spoils():
    wanted = "hide feather egg raw_meat raw_fowl wool bone silk ink ember"
    assert set(wanted.split()) <= {source.item for source in all_sources(content())}


# Paths


def walk(seat, creature, goal, seconds=25):
    creature.mind.do(creature.mind.go_to(goal))
    for _ in range(round(seconds / TICK)):
        if creature.mind.busy:
            seat.realm.system(Wildlife).tick()
    return math.dist(creature.body.position, goal) < 1


@pytest.mark.parametrize("kind", ["pig", "hare", "buffalo"])
def test_a_walker_goes_round_a_wall_and_up_a_step(kind):
    seat, wildlife = arena()
    seat.actor.character.mode = "creative"
    build_blocks(seat, "stone", range(-4, 5), [6], (FLOOR, FLOOR + 1))
    build_blocks(seat, "stone", range(-1, 2), range(9, 12))
    assert walk(seat, put(wildlife, kind), (0.5, 10.5, FLOOR + 1))


@pytest.mark.parametrize("kind", ["buffalo", "stiff", "blot"])
def test_a_wide_walker_gets_through_an_open_door_but_not_a_shut_one(kind):
    seat, wildlife = arena()
    seat.actor.character.mode = "creative"
    pen(seat, "stone", 4, (FLOOR, FLOOR + 1))
    walker = put(wildlife, kind, -2.5, 3.5)
    for opened in (0, 1):
        halves = {up: seat.realm.blocks.get("door", open=opened, upper=up) for up in (0, 1)}
        seat.realm.set_blocks({(1, 4, FLOOR + up): half for up, half in halves.items()})
        assert walk(seat, walker, (-1.5, 7.5, FLOOR)) == bool(opened)


def test_a_walker_keeps_out_of_lava_and_off_cliffs():
    seat, wildlife = arena()
    build_blocks(seat, "air", range(4), [6], range(2, FLOOR))
    build_blocks(seat, "lava", range(-4, -1), [6], [FLOOR - 1])
    build_blocks(seat, "stone", [-1], [6], (FLOOR, FLOOR + 1))
    pig = put(wildlife, "pig")
    assert walk(seat, pig, (0.5, 9.5, FLOOR))
    assert pig.health == pig.kind.health


def test_a_walker_swims_a_pond_and_climbs_out():
    seat, wildlife = arena()
    build_blocks(seat, "water", range(-9, 10), range(5, 8), (FLOOR - 2, FLOOR - 1))
    assert walk(seat, put(wildlife, "sheep", y=6.5, z=FLOOR - 2), (0.5, 9.5, FLOOR))


def test_a_fence_holds_a_frightened_herd():
    seat, wildlife = arena()
    pen(seat, "planks_fence", 3)
    herd = [put(wildlife, kind, y=1.5) for kind in ("sheep", "hen", "hare", "pig", "panda")]
    for creature in herd:
        creature.hit(1, seat.actor.body.position, seat.actor)
    live(wildlife, 60)
    assert all(max(abs(each.body.x - 0.5), abs(each.body.y - 0.5)) < 3 for each in herd)


def test_hopeless_searches_share_a_budget_and_end():
    seat, wildlife = arena()
    pen(seat, "stone", 2, (FLOOR, FLOOR + 1))
    ask = wildlife.paths.ask
    hopeless = [ask((x, 12, FLOOR), (0, 0, FLOOR), 2, opens_doors=False) for x in range(10)]
    easy = ask((9, 9, FLOOR), (9, 12, FLOOR), 2, opens_doors=False)
    assert wildlife.paths.tick() == BUDGET
    assert list(easy.path) == [(9, y, FLOOR) for y in (10, 11, 12)]
    assert max(wildlife.paths.tick() for _ in range(120)) == BUDGET
    assert all(math.dist(search.path[-1], (0, 0, FLOOR)) == 3 for search in hopeless)


# Fighting


@pytest.mark.parametrize("kind", MONSTERS)
def test_each_monster_comes_and_hurts_a_player_who_looks_away(kind):
    seat, wildlife = arena()
    put(wildlife, kind, y=-7)
    for _ in range(20):
        run(seat, 0.5 * (seat.actor.character.health == 20))
    assert seat.actor.character.health == 20 - content().creatures[kind].damage


@pytest.mark.parametrize("wall", ["planks", "glass"])
def test_no_monster_hurts_through_a_hut(wall):
    seat, wildlife = arena()
    pen(seat, wall, 1, (FLOOR, FLOOR + 1))
    build_blocks(seat, wall, [0], [0], [FLOOR + 2])
    for kind in MONSTERS:
        put(wildlife, kind, y=-2).hit(1, seat.actor.body.position, seat.actor)
    run(seat, 12)
    assert seat.actor.character.health == 20


@pytest.mark.parametrize(("difficulty", "lost"), [("peaceful", 0), ("easy", 1.5), ("hard", 4.5)])
def test_difficulty_scales_blows_and_peace_banishes_monsters(difficulty, lost):
    seat, wildlife = arena(difficulty=difficulty)
    put(wildlife, "stiff", y=1.5)
    run(seat, 1.2)
    assert seat.actor.character.health == 20 - lost
    assert bool(wildlife.awake) == bool(lost)


def test_a_blow_knocks_back_and_a_death_yields_once():
    seat, wildlife = arena()
    pig, seat.actor.motion.pitch = put(wildlife, "pig", y=2.5), -32
    seat.actor.character.held.set(Stack("stone_sword"))
    seat.hands.press_attack()
    run(seat, 0.4)
    assert pig.health == 4 and pig.body.y > 3.8
    assert any(isinstance(e, Sound) and e.name == "grunt" and e.at for e in seat.actor.events)
    for _ in range(3):
        pig.hit(5, seat.actor.body.position, seat.actor)
    assert not reopened(seat)[1].living()
    run(seat, 1)
    assert 2 <= spoils(seat)["raw_meat"] <= 3 and not wildlife.awake


def test_a_stiff_cannot_find_a_player_who_crouches():
    seat, wildlife = arena()
    stiff = put(wildlife, "stiff", y=5)
    run(seat, 10, sneak=True)
    assert seat.actor.character.health == 20 and not stiff.mind.busy


def test_a_stone_lion_stands_still_while_watched():
    seat, wildlife = arena()
    lion = put(wildlife, "suanni", y=8)
    run(seat, 4)
    assert lion.body.y == 8
    seat.actor.motion.heading = 180
    run(seat, 1)
    assert lion.body.y < 6


def test_a_spider_climbs_a_wall():
    seat, wildlife = arena()
    build_blocks(seat, "stone", range(-1, 2), range(-1, 2), range(FLOOR, FLOOR + 4))
    seat.actor.teleport((0.5, 1.5, FLOOR + 4))
    put(wildlife, "spider", y=9)
    run(seat, 8)
    assert seat.actor.character.health < 20


def test_a_blot_splits_and_sunrise_clears_the_field():
    seat, wildlife = arena()
    seat.actor.character.mode = "creative"
    put(wildlife, "blot").hit(99, seat.actor.body.position, seat.actor)
    assert [each.kind_id for each in wildlife.awake if each.alive] == [
        "droplet",
        "droplet",
    ]
    seat.realm.sky.set_time("day")
    live(wildlife, 20)
    assert not wildlife.awake


def test_a_talisman_holds_a_monster_for_a_while():
    seat, wildlife = arena()
    put(wildlife, "stiff", y=2)
    seat.actor.character.held.set(Stack("talisman"))
    assert seat.hands.use() and not seat.actor.character.held.stack
    run(seat, 9)
    assert seat.actor.character.health == 20
    run(seat, 4)
    assert seat.actor.character.health < 20


def test_monsters_do_not_wait_for_a_dead_player():
    seat, wildlife = arena()
    seat.actor.character.health = 1
    put(wildlife, "stiff", y=2)
    run(seat, 3)
    assert seat.actor.character.death == Cause("creature", "stiff") and not wildlife.awake


def test_a_buffalo_charges_once():
    seat, wildlife = arena()
    put(wildlife, "buffalo").hit(1, seat.actor.body.position, seat.actor)
    run(seat, 2.9)
    assert seat.actor.character.health == 16
    run(seat, 10)
    assert seat.actor.character.health > 16


def loose_an_arrow(seat, seconds=1.0):
    seat.actor.character.bag[:2] = Stack("bow"), Stack("arrow", 2)
    run(seat, seconds, use=True)
    run(seat, 0.05)


def test_an_arrow_hits_the_first_creature_in_its_way():
    seat, wildlife = arena()
    near, far = put(wildlife, "stiff", y=14), put(wildlife, "stiff", y=15)
    loose_an_arrow(seat)
    run(seat, 0.6)
    assert (near.health, far.health) == (far.max_health - 8, far.max_health)
    assert spoils(seat)["arrow"] == 1 and seat.actor.character.bag[0].wear == 1


def test_an_arrow_that_misses_is_never_lost_even_across_a_save():
    seat, _ = arena()
    seat.actor.motion.pitch = -5
    loose_an_arrow(seat)
    seat, _ = reopened(seat)
    run(seat, 3)
    assert spoils(seat) == {"arrow": 1}


def test_a_twitch_of_the_bow_spends_nothing():
    seat, _ = arena()
    loose_an_arrow(seat, 0.1)
    assert seat.actor.character.bag[:2] == [Stack("bow"), Stack("arrow", 2)]


# Husbandry


def test_fed_animals_follow_breed_once_and_the_young_grow():
    seat, wildlife = arena("day")
    seat.actor.character.held.set(Stack("wheat", 5))
    pair = [put(wildlife, "sheep", x, 7) for x in (-3, 3)]
    run(seat, 5)
    assert all(each.mind.distance < 3.5 for each in pair)
    for _ in range(2):
        assert all(each.use(seat.actor) for each in pair)
        run(seat, 6)
    (lamb,) = (each for each in wildlife.awake if each.youth)
    assert seat.actor.character.held.stack.count == 3 and words(lamb.name) == "小云纹羊"
    lamb.set_youth(1)
    run(seat, 1.1)
    assert lamb.body.height == pair[0].body.height


def test_a_fleece_is_shorn_once_and_grows_back():
    seat, wildlife = arena("day")
    seat.actor.character.held.set(Stack("shears"))
    sheep = put(wildlife, "sheep")
    sheep.use(seat.actor)
    sheep.use(seat.actor)
    assert 2 <= spoils(seat)["wool"] <= 3 and sheep.mind.model == "sheep_shorn"
    seat.realm.sky.days += 0.2
    live(wildlife, 90)
    assert sheep.mind.model == "sheep"


@pytest.mark.parametrize(("kind", "gifts"), [("hen", {"egg"}), ("pig", {"mushroom", "yam"})])
def test_kept_animals_give_things(kind, gifts):
    seat, wildlife = arena("day")
    pen(seat, "planks_fence", 4)
    put(wildlife, kind)
    for _ in range(2):
        live(wildlife, 60)
        seat.realm.sky.days += 0.4
    assert spoils(seat).total() == 1 and spoils(seat).keys() <= gifts


def test_a_startled_crane_flies_off_and_lands_unhurt():
    _, wildlife = arena("day")
    crane = put(wildlife, "crane")
    live(wildlife, 2)
    assert crane.body.z > FLOOR + 2
    live(wildlife, 9)
    assert crane.mind.distance > 12 and crane.health == 6 and not crane.flying


# Coming and going


def census(seat, wildlife, seconds=120):
    for _ in range(round(seconds / TICK)):
        seat.realm.system(Spawner).tick()
        seat.realm.system(Spawner).tick_actor(seat.actor)
    return [each for each in wildlife.awake if each.kind.hostile]


def set_light(seat, word):
    for tile in seat.realm.land.lights:
        seat.realm.land.lights[tile] = even_light(word)


def test_the_first_day_has_no_monsters_even_in_the_dark():
    seat, wildlife = arena("noon", "hard", spawns=True)
    set_light(seat, 0)
    assert not census(seat, wildlife)
    seat.realm.sky.days += 1
    assert census(seat, wildlife)


def test_the_first_night_brings_only_a_few_slow_monsters_and_none_close():
    seat, wildlife = arena("night", "hard", spawns=True)
    monsters = census(seat, wildlife)
    assert len(monsters) == spawning.FIRST_NIGHT_MONSTERS
    assert all(each.kind_id in ("stiff", "blot") and each.mind.distance > 18 for each in monsters)


def fight(seat, wildlife, seconds):
    """Stand still, turn to the nearest monster four times a second, and swing."""
    for _ in range(4 * seconds):
        foes = [each for each in wildlife.awake if each.alive and each.kind.hostile]
        if foes:
            x, y, z = np.subtract(
                min(foes, key=lambda f: f.mind.distance).middle, seat.actor.motion.eye
            )
            seat.actor.motion.heading = math.degrees(math.atan2(-x, y))
            seat.actor.motion.pitch = math.degrees(math.atan2(z, math.hypot(x, y)))
        seat.hands.aim()
        run(seat, 0.25, attack=seat.actor.target in foes)


def test_a_wooden_sword_beats_the_whole_first_night_at_once():
    seat, wildlife = arena()
    seat.actor.character.held.set(Stack("wooden_sword"))
    for kind, x, y in (("stiff", 6, 0), ("stiff", -6, 0), ("blot", 0, 6)):
        put(wildlife, kind, x, y)
    fight(seat, wildlife, 30)
    assert not wildlife.awake and seat.actor.character.health >= 10


def test_lamps_keep_monsters_away():
    seat, wildlife = arena(spawns=True)
    set_light(seat, 15 | (spawning.DIM + 1) << 4)
    assert not census(seat, wildlife)


@pytest.mark.parametrize(("biome", "kind"), [("desert", "hare"), ("bamboo", "panda")])
def test_animals_come_by_biome(biome, kind):
    seat, wildlife = arena("day", spawns=True)
    seat.realm.terrain.biome_at = lambda x, y: biome
    census(seat, wildlife)
    found = [each.kind_id for each in wildlife.awake if not each.kind.flies]
    assert kind in found and "sheep" not in found and len(found) == spawning.MOST_ANIMALS


def test_creatures_are_saved_and_only_wild_ones_are_forgotten():
    seat, wildlife = arena()
    put(wildlife, "hen", y=25)
    sheep = wildlife.spawn("sheep", (0.5, 3, FLOOR), {"shorn": 9.0}, youth=50)
    sheep.hurt(3)
    live(wildlife, 1)
    wildlife.asleep.append(msgspec.structs.replace(sheep.record(), kind="unheard_of"))
    before = wildlife.living()
    seat, wildlife = reopened(seat)
    assert wildlife.living() == before
    for spot in (500, 0):
        seat.actor.teleport((spot, 0, FLOOR))
        live(wildlife, 2)
    assert [record.kind for record in wildlife.living()] == ["sheep", "unheard_of"]
    assert (wildlife.awake[0].health, wildlife.awake[0].mind.model) == (5, "sheep_shorn")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("summon 青牛", "召来了青牛"),
        ("／ＳＵＭＭＯＮ  hen ~ ~4 ~", "召来了芦花鸡"),
        ("summon", "用法"),
        ("summon hen 4", "用法"),
        ("summon hen ~ ~4 ~ 2", "召来了芦花鸡"),
        ("summon shee", "是不是 sheep"),
        ("summon stiff", "和平难度"),
        ("summon hen 0 0 3", "容不下"),
        ("summon hen 9999 0 20", "太远"),
    ],
)
def test_summon(line, answer):
    seat, wildlife = arena(difficulty="peaceful")
    assert answer in seat.say(line)
    assert len(wildlife.awake) == answer.startswith("召来")
