"""The talismans that have rules of their own, and where talismans can go."""

from functools import partial

import pytest

from game.engine.jobs import Progress
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.content.goals import Slew
from game.sandbox.protocol.commands import QuickMove
from game.sandbox.storage.exchange import export_world, import_world
from game.sandbox.storage.worlds import Worlds, opened
from game.sandbox.trial import check_world
from game.sandbox.voxels.body import middle
from game.sandbox.world.actor import Harvested
from game.sandbox.world.blows import Blow
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.powder.blasts import blast
from game.sandbox.world.melee import deal
from tests.sandbox.test_growth import BESIDE, seat_with
from tests.sandbox.worlds import FLOOR, content, flat_world, ticks


def wielding(item, talisman, wear=0):
    return seat_with(Stack(item, 1, wear, ((talisman, 3),)))


def strike(seat, kind, damage=5, x=2):
    foe = seat.realm.system(Wildlife).spawn(kind, (x, 2, FLOOR))
    deal(seat.realm, seat.actor, foe, Blow(damage, seat.actor.body.position))
    return foe.max_health - foe.health


def test_bane_is_for_spirits_and_leech_for_enemies():
    seat = wielding("iron_sword", "bane")
    assert (strike(seat, "stiff"), strike(seat, "tiger")) == (pytest.approx(8), 5)
    seat = wielding("iron_sword", "leech")
    seat.actor.character.health = 10
    strike(seat, "pig")
    strike(seat, "stiff")
    assert seat.actor.character.health == 10.75


def test_what_a_flame_finishes_off_counts_as_slain():
    seat, reported = wielding("iron_sword", "flame"), []
    strike(seat, "pig", content().creatures["pig"].health - 1)
    seat.actor.report = reported.append
    ticks(seat, 3)
    assert reported.count(Slew("pig")) == 1


def test_thunder_leaps_to_enemies_only():
    seat = wielding("iron_sword", "thunder")
    wildlife = seat.realm.system(Wildlife)
    foe, pig = (wildlife.spawn(kind, (4, 2, FLOOR)) for kind in ("tiger", "pig"))
    seat.realm.rng.random = lambda: 0.0
    strike(seat, "stiff")
    assert (foe.max_health - foe.health, pig.max_health - pig.health) == (6, 0)


@pytest.mark.parametrize(
    ("talisman", "spoils"), [("smelt", {"iron_ingot": 1}), ("fortune", {"raw_iron": 2})]
)
def test_an_ore_is_smelted_or_doubled(talisman, spoils):
    seat, cell = wielding("iron_pick", talisman), (9, 9, FLOOR)
    realm, ore = seat.realm, seat.realm.blocks["iron_ore"]
    realm.set_block(cell, ore)
    realm.rng.random = lambda: 0.0
    realm.break_block(cell, seat.actor)
    seat.actor.report(Harvested(cell, ore))
    assert totals(drop.stack for drop in realm.entities.of(Drop)) == spoils


def test_mend_repairs_three_points_in_ten_seconds():
    seat = wielding("iron_pick", "mend", wear=10)
    ticks(seat, 10)
    assert seat.actor.character.held.stack.wear == 7


def test_they_survive_a_chest_an_export_and_the_chest_being_blown_up(tmp_path):
    sword = Stack("iron_sword", 1, 7, (("thunder", 2), ("mend", 1)))
    seat = seat_with(sword, station="chest")
    seat.send(QuickMove(("bag", 0)))
    seat.world.save()
    export_world(seat.world.store, tmp_path / "world.json", Progress())
    check = partial(check_world, content())
    copy = import_world(tmp_path / "world.json", Worlds(tmp_path), check, Progress())
    with opened(copy.path) as store:
        chests = store.load(f"home/{Containers.key}", Containers.record)
    again = flat_world(saved={Containers.key: chests})
    again.realm.land.set(BESIDE, again.realm.blocks["chest"])
    blast(again.realm, middle(BESIDE), 2, deliberate=True)
    assert [drop.stack for drop in again.realm.entities.of(Drop)].count(sword) == 1
    assert "iron_sword" not in totals(seat.actor.character.bag)
