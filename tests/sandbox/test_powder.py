"""Gunpowder, fire, and the rules of a world."""

from itertools import product

import pytest

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.world_rules import WorldRules
from game.sandbox.content.goals import Banged
from game.sandbox.protocol.commands import SetMode, SetRules, UseHeld
from game.sandbox.storage.worlds import read_meta
from game.sandbox.voxels.body import middle
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.powder.blasts import blast
from game.sandbox.world.features.powder.charges import Charges
from game.sandbox.world.features.powder.fire import MOST_FLAMES, Fires
from tests.sandbox.worlds import FLOOR, fill, flat_world, open_world, reloaded, settle, ticks


def count(seat, low, high, block):
    cells = product(*(range(a, b + 1) for a, b in zip(low, high, strict=True)))
    return sum(seat.realm.land.get(*cell).id == block for cell in cells)


def test_a_lever_lights_a_fuse_and_kegs_set_each_other_off_losing_nothing():
    seat, hole = flat_world(ground="stone"), ((5, 5, 0), (28, 26, FLOOR - 1))
    before = count(seat, *hole, "stone")
    for x, block in enumerate(("lever", "fuse", "fuse", "powder_keg", "air", "powder_keg"), 12):
        seat.realm.set_block((x, 16, FLOOR), seat.realm.blocks[block])
    seat.use_block((12, 16, FLOOR))
    ticks(seat, 2)
    assert [lit.kind for lit in reloaded(seat.realm.system(Charges))] == ["powder_keg"]
    ticks(seat, 4)
    dropped = totals(drop.stack for drop in seat.realm.entities.of(Drop))
    assert dropped["cobblestone"] == before - count(seat, *hole, "stone") > 40
    assert "powder_keg" not in dropped and seat.realm.land.get(17, 16, FLOOR).id == "air"


def test_a_firecracker_reports_its_bang():
    seat, heard = flat_world(), []
    seat.actor.give(Stack("firecracker"))
    seat.actor.report = heard.append
    seat.send(UseHeld())
    ticks(seat, 1.5)
    assert [each.at[1] > 5 for each in heard if isinstance(each, Banged)] == [True]


@pytest.mark.parametrize("protected", [True, False])
def test_a_wild_blast_breaks_land_but_not_buildings(protected):
    seat = open_world()
    settle(seat)
    seat.send(SetRules(WorldRules(protect_builds=protected)))
    x, y = (part + 14 for part in seat.actor.body.cell[:2])
    z = seat.realm.land.roof(x, y) - 16
    wall = (x + 1, y - 1, z - 1), (x + 1, y + 1, z + 1)
    fill(seat, *wall, "planks")
    fill(seat, (x, y, z), (x, y, z), "air")
    blast(seat.realm, middle((x, y, z)), 4.5)
    assert count(seat, *wall, "planks") == 9 * protected
    assert seat.realm.land.get(x - 1, y, z).id == "air"
    seat.close()


@pytest.mark.parametrize(
    ("deliberate", "rules", "burns"),
    [(True, {}, True), (False, {}, False), (True, {"fire_spreads": False}, False)],
)
def test_fire_spreads_within_bounds_and_burns_out(deliberate, rules, burns):
    seat, stack = flat_world(), ((10, 10, FLOOR), (17, 17, FLOOR + 2))
    seat.send(SetRules(WorldRules(**rules)))
    fill(seat, *stack, "wool")
    fires, peak = seat.realm.system(Fires), 0
    assert fires.kindle((9, 12, FLOOR), deliberate=deliberate)
    for _ in range(90):
        if fires.flames:
            ticks(seat, 1)
            peak = max(peak, len(fires.flames))
    assert not fires.flames and not count(seat, (8, 8, FLOOR), (19, 19, FLOOR + 5), "fire")
    left = count(seat, *stack, "wool")
    assert (left < 40 and 20 < peak <= MOST_FLAMES) if burns else left == 192


def test_fire_sets_alight_and_water_and_rain_put_it_out():
    seat = flat_world()
    fires = seat.realm.system(Fires)
    fires.kindle(seat.actor.body.cell)
    ticks(seat, 0.3)
    assert "burning" in seat.actor.effects
    fill(seat, (0, 0, FLOOR), (0, 0, FLOOR), "water")
    fires.rains_on = lambda cell: True
    fill(seat, (12, 12, FLOOR), (12, 12, FLOOR), "log")
    fires.kindle((12, 12, FLOOR + 1), deliberate=True)
    ticks(seat, 4)
    assert not fires.flames and not seat.actor.effects


def test_the_lock_shuts_cheats_and_is_never_undone():
    seat = flat_world()
    seat.send(SetMode("creative"), SetRules(WorldRules(locked=True)), SetRules(WorldRules()))
    seat.send(SetMode("creative"))
    for name in seat.realm.rules.console.keys() - {"help", "seed"}:
        assert "不能作弊" in seat.say(name)
    seat.world.save()
    assert not seat.actor.character.creative and read_meta(seat.world.store).rules.locked
