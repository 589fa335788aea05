"""Gunpowder, fire, and the rules of a world."""

import shutil
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

from game.engine.saves.storage import Store
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.world_rules import WorldRules
from game.sandbox.content.goals import Banged
from game.sandbox.protocol.commands import SetMode, SetOptions, SetRules, UseHeld
from game.sandbox.storage.worlds import read_meta
from game.sandbox.voxels.body import middle
from game.sandbox.world.arrivals import send
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.powder.blasts import blast
from game.sandbox.world.features.powder.builds import Builds, Diggings
from game.sandbox.world.features.powder.charges import Charges
from game.sandbox.world.features.powder.fire import MOST_FLAMES, Fires
from tests.player import ROOT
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


def test_a_locked_world_has_its_own_weather():
    seat = flat_world()
    seat.send(SetOptions("normal", "clear"), SetRules(WorldRules(locked=True)))
    seat.send(SetOptions("easy", "storm"))
    assert (seat.realm.options.difficulty, seat.realm.options.weather) == ("easy", "auto")


@pytest.mark.parametrize("protected", [True, False])
def test_flowing_lava_starts_a_wild_fire(protected):
    seat, stack = flat_world(), ((12, 10, FLOOR), (13, 12, FLOOR))
    seat.send(SetRules(WorldRules(protect_builds=protected)))
    fill(seat, *stack, "wool")
    seat.realm.set_block((10, 11, FLOOR), seat.realm.blocks["lava"])
    ticks(seat, 20)
    assert (count(seat, *stack, "wool") == 6) == protected


def test_a_block_that_was_dug_out_and_put_back_is_protected():
    seat, cell = flat_world(), (9, 9, FLOOR - 3)
    builds, stone = seat.realm.system(Builds), seat.realm.land.get(*cell)
    assert not builds.spares(cell)
    seat.realm.break_block(cell, seat.actor)
    seat.realm.set_block(cell, stone, seat.actor)
    again = flat_world(saved={"restored": reloaded(builds)}).realm.system(Builds)
    assert again.spares(cell) and not again.spares((9, 12, FLOOR - 3))


def test_it_is_protected_when_put_back_in_a_later_sitting():
    seat, cell = flat_world(), (9, 9, FLOOR - 3)
    stone = seat.realm.land.get(*cell)
    seat.realm.break_block(cell, seat.actor)
    later = flat_world(saved={"dug": reloaded(seat.realm.system(Diggings))})
    builds = later.realm.system(Builds)
    assert not builds.spares(cell)
    later.realm.set_block(cell, later.realm.blocks.air)
    later.realm.set_block(cell, stone, later.actor)
    assert builds.spares(cell)


def test_a_wild_blast_spares_a_village():
    seat = open_world()
    village = seat.realm.terrain.atlas.nearest("village", 0, 0, 4096)
    send(seat.realm, seat.actor, village.arrival)
    settle(seat)
    (x, y, z), land = village.arrival, seat.realm.land
    near = product(range(x - 20, x + 20), range(y - 20, y + 20), range(z, z + 5))
    timber = [c for c in near if village.planned(c) == land.get(*c).number > 0]
    timber = [cell for cell in timber if land.get(*cell).block.sound == "wood"]
    blast(seat.realm, middle(timber[len(timber) // 2]), 6)
    assert all(land.get(*cell).number for cell in timber)
    seat.close()


def test_what_was_built_in_a_format_1_world_is_protected(tmp_path):
    (sample,) = (ROOT / "tests" / "samples" / "0.1.0" / "worlds").glob("*.db")
    with closing(Store(Path(shutil.copy(sample, tmp_path)))) as store:
        seat, lantern = open_world(store=store), (96, -29, 52)
        settle(seat)
        blast(seat.realm, middle(lantern), 4.5)
        assert seat.realm.land.get(*lantern).id == "lantern"
        blast(seat.realm, middle(lantern), 4.5, deliberate=True)
        assert seat.realm.land.get(*lantern).id == "air"
        seat.close()


def test_a_blast_leaves_altars_and_the_water_round_weeds():
    seat = flat_world()
    fill(seat, (11, 10, FLOOR), (11, 10, FLOOR), "forge_altar")
    seat.realm.land.set((9, 10, FLOOR), seat.realm.blocks["kelp"])
    blast(seat.realm, middle((10, 10, FLOOR)), 4.5, deliberate=True)
    assert [seat.realm.land.get(x, 10, FLOOR).id for x in (9, 11)] == ["water", "forge_altar"]
