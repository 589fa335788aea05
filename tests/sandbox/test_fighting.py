"""Weapons, the guard, the dodge, the off-hand and sleep."""

import msgspec
import pytest

from game.sandbox.client.bodies import OVERREACH, clear_of, inside
from game.sandbox.client.outlines import Outline
from game.sandbox.common.clock import STEP
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.player import FULL, Cause
from game.sandbox.protocol.commands import Attack, Respawn, SwapHands, UseHeld
from game.sandbox.storage.character import Character
from game.sandbox.voxels.body import direction
from game.sandbox.world.arrivals import send
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from models_procedural.sandbox.creatures.rig import build
from tests.sandbox.worlds import FLOOR, Seat, content, fill, flat_world, notices, run

AHEAD, BEHIND = (0.5, 3, FLOOR), (0.5, -3, FLOOR)
BLOW = Cause("creature", "stiff")


def armed(held=None, off_hand=None):
    seat = flat_world(difficulty="normal")
    seat.realm.system(Spawner).habitats.clear()
    seat.realm.sky.set_time("night")
    seat.actor.character.bag[0] = held and Stack(held, 1)
    seat.actor.character.worn[-1] = off_hand and Stack(off_hand, 1)
    return seat


def dummy(seat, x, y):
    each = seat.realm.system(Wildlife).spawn("stiff", (x, y, FLOOR))
    each.kind = msgspec.structs.replace(each.kind, heft=1.0)
    each.health = each.max_health = each.spellbound = 1000
    return each


@pytest.mark.parametrize(
    "weapon", ["iron_sword", "iron_dao", "iron_spear", "iron_staff", "stone_hammer"]
)
def test_rhythm_beats_holding_and_holding_beats_mashing(weapon):
    dealt = []
    for style in ("rhythm", "hold", "mash"):
        seat = armed(weapon)
        foe = dummy(seat, 0.5, 2.5)
        for step in range(round(5 / STEP)):
            ready = seat.hands.melee.readiness == 1
            if {"rhythm": ready, "hold": False, "mash": step % 9 == 0}[style]:
                seat.send(Attack())
            run(seat, STEP, attack=style == "hold")
        dealt.append(1000 - foe.health)
    assert dealt[0] > dealt[1] > 1.5 * dealt[2] > 0


@pytest.mark.parametrize(
    ("weapon", "struck"),
    [
        ("iron_sword", {"near"}),
        ("iron_dao", {"near", "aside"}),
        ("iron_spear", {"near", "far"}),
        ("iron_staff", {"near", "aside", "flank"}),
    ],
)
def test_weapons_differ_in_whom_they_reach(weapon, struck):
    seat = armed(weapon)
    spots = {"near": (0.5, 2.5), "far": (0.5, 5.5), "aside": (2.5, 2.5), "flank": (-3, 0.5)}
    foes = {name: dummy(seat, *spot) for name, spot in spots.items()}
    pig = seat.realm.system(Wildlife).spawn("pig", (-0.5, 2.5, FLOOR))
    seat.send(Attack())
    run(seat, 0.3)
    assert {name for name, foe in foes.items() if foe.health < 1000} == struck
    assert pig.health == pig.max_health


@pytest.mark.parametrize(
    ("held_for", "source", "blockable", "lost"),
    [(0.1, AHEAD, True, 0), (0.6, AHEAD, True, 2), (0.1, BEHIND, True, 8), (0.1, AHEAD, False, 8)],
)
def test_a_shield_parries_early_and_blocks_late_from_the_front(held_for, source, blockable, lost):
    seat = armed("iron_sword", "wooden_shield")
    run(seat, held_for, use=True)
    seat.actor.hurt(8, BLOW, source=source, blockable=blockable)
    assert seat.actor.character.health == FULL - lost


def test_a_parry_doubles_the_answer_but_a_fluttered_guard_never_parries():
    seat = armed("iron_sword")
    foe = dummy(seat, *AHEAD[:2])
    run(seat, 0.1, guard=True)
    assert not seat.actor.hurt(8, BLOW, source=AHEAD)
    run(seat, 0.1)
    seat.send(Attack())
    assert foe.health == 1000 - 12
    for _ in range(5):
        run(seat, 0.1)
        run(seat, 0.1, guard=True)
    assert seat.actor.hurt(8, BLOW, source=AHEAD)


def test_a_guard_held_for_ever_breaks():
    seat = armed(None, "darksteel_shield")
    for _ in range(3):
        run(seat, 0.6, guard=True)
        assert seat.actor.character.health == FULL
        seat.actor.hurt(11, BLOW, source=AHEAD)
    run(seat, 0.6, guard=True)
    assert seat.actor.character.health == FULL - 5.5 and not seat.actor.guard.raised


def test_a_dodge_covers_ground_avoids_blows_and_needs_a_rest():
    seat = armed()
    run(seat, 0.2)
    run(seat, 0.2, dodge=True, right=1)
    assert not seat.actor.hurt(8, BLOW, source=AHEAD)
    run(seat, 0.5, dodge=True)
    assert 3 < seat.actor.body.x - 0.5 < 4.5
    assert seat.actor.hurt(8, BLOW, source=AHEAD)


def test_the_off_hand_places_torches_swaps_for_a_shield_and_outlives_a_death():
    seat = armed("iron_pick")
    me, seat.actor.motion.pitch = seat.actor.character, -40
    me.bag[20] = Stack("torch", 5)
    seat.send(SwapHands(), UseHeld())
    assert seat.realm.land.get(0, 2, FLOOR).id == "torch" and me.off_hand.stack.count == 4
    me.bag[21] = Stack("iron_shield")
    before = totals([*me.bag, *me.worn])
    seat.send(SwapHands())
    assert me.off_hand.stack.item == "iron_shield"
    seat.actor.hurt(99, Cause("fell"))
    seat.send(Respawn())
    seat.use_block(tuple(int(part) for part in me.last_death[1]))
    assert me.off_hand.stack.item == "iron_shield" and totals([*me.bag, *me.worn]) == before


def test_a_character_saved_without_an_off_hand_gains_one():
    old = b'{"home":[0,0,0],"worn":[["iron_helmet",1,3],null,null,null]}'
    assert msgspec.json.decode(old, type=Character).worn == [
        Stack("iron_helmet", 1, 3),
        *[None] * 4,
    ]


def test_a_crossbow_repeats_and_darts_are_spent():
    seat = armed("crossbow")
    me, foe = seat.actor.character, dummy(seat, 0.5, 6)
    me.bag[1], me.bag[2] = Stack("arrow", 5), Stack("dart", 3)
    run(seat, 1.9, hold=True)
    assert (me.bag[1].count, foe.health) == (2, 1000 - 18)
    me.selected = 2
    seat.send(UseHeld(), UseHeld())
    run(seat, 0.5)
    assert (me.bag[2].count, foe.health) == (2, 1000 - 22)


def test_each_tier_of_armour_has_its_quality():
    parts = ("helmet", "cuirass", "greaves", "boots")
    seat = armed()
    me = seat.actor.character
    me.worn[:4] = [Stack(f"darksteel_{part}") for part in parts]
    seat.actor.hurt(8, BLOW, source=AHEAD)
    assert seat.actor.body.vy == 0
    me.worn[:4] = [Stack(f"tide_{part}") for part in parts]
    fill(seat, (-1, -1, FLOOR), (1, 1, FLOOR + 3), "water")
    run(seat, 2)
    assert me.breath > 11.8


def bedroom():
    seat = armed()
    blocks = seat.realm.blocks
    seat.realm.set_blocks({(0, 2, FLOOR): blocks["bed"], (0, 3, FLOOR): blocks["bed[head=1]"]})
    return seat


def test_sleep_is_refused_near_danger_and_broken_by_it():
    seat = bedroom()
    foe = dummy(seat, 9, 3)
    seat.use_block((0, 2, FLOOR))
    assert not seat.actor.bed and notices(seat)[-1] == "蹦蹦僵就在附近，睡不着"
    fill(seat, (6, -3, FLOOR), (6, 9, FLOOR + 3), "stone")
    seat.use_block((0, 2, FLOOR))
    run(seat, 0.2)
    assert seat.actor.bed
    foe.body.put((3, 3, FLOOR))
    run(seat, 0.2)
    assert not seat.actor.bed and seat.realm.sky.night


def test_the_night_runs_on_while_everyone_lies_in_bed():
    seat = bedroom()
    sky, guest = seat.realm.sky, Seat(seat.world, "guest")
    send(seat.realm, guest.actor, (5.5, 0.5, FLOOR))
    start = sky.days
    seat.use_block((0, 2, FLOOR))
    run(seat, 2)
    assert sky.days - start < 0.01 and "大家都躺下" in notices(guest)[-1]
    seat.world.leave(guest.actor)
    run(seat, 2)
    assert sky.night and sky.days - start > 0.03
    run(seat, 0.1, jump=True)
    assert not seat.actor.bed
    seat.use_block((0, 2, FLOOR))
    run(seat, 8)
    assert not (sky.night or seat.actor.bed) and 1 < sky.days < 1.04


def test_the_camera_leaves_a_long_body_without_entering_a_wall():
    seat = armed()
    fill(seat, (-3, -2, FLOOR), (3, -2, FLOOR + 4), "stone")
    coils = [(-1, y - 1, FLOOR, 2, y + 1, FLOOR + 2.6) for y in range(-3, 8)]
    eye = clear_of(coils, seat.realm.land, seat.actor.motion.eye, 0, 0)
    assert not inside(eye, coils) and eye[1] > -1


@pytest.mark.parametrize("heading", [0, 50, 200])
def test_the_camera_keeps_out_of_every_snout_and_tail(heading):
    dx, dy, _ = direction(heading)
    for key, kind in content().creatures.items():
        model = content().models.get(kind.model or key)
        if model and kind.size[0] >= 0.8:
            outline = Outline(model)
            boxes = list(outline.boxes((0, 0, 0), heading, 1, 0.01))
            corners = build(model)[0][::5, 0, :3].tolist()
            turned = ((y * dx + x * dy, y * dy - x * dx, z) for x, y, z in corners)
            assert all(inside(corner, boxes) for corner in turned), key
            assert outline.reach < 0.8 + OVERREACH * kind.size[0] / 2, key


def test_nobody_lies_down_beside_a_fire():
    seat = bedroom()
    fill(seat, (3, 4, FLOOR), (3, 4, FLOOR), "fire")
    seat.use_block((0, 2, FLOOR))
    assert not seat.actor.bed and "着火" in notices(seat)[-1]


def test_someone_in_another_realm_does_not_hold_up_the_night():
    seat = bedroom()
    guest, start = Seat(seat.world, "guest"), seat.realm.sky.days
    seat.realm.dismiss(guest.actor)  # as at a gate
    seat.use_block((0, 2, FLOOR))
    for _ in range(60):
        seat.realm.tick()
    assert seat.actor.bed and seat.realm.sky.days > start + 0.03


def test_others_are_shown_an_actors_gear_and_guard():
    seat = armed("iron_spear", "iron_shield")
    run(seat, 0.1, guard=True)
    view = seat.actor.view()
    assert (view.held, view.worn[-1], view.stance) == ("iron_spear", "iron_shield", "guard")
