"""The bot's first tiers on the new land, and the balance that its runs led to."""

from contextlib import closing

import numpy as np
import pytest

from benchmarks.playthrough.campaign import Campaign
from benchmarks.playthrough.duels import ALTAR, equip, fight_monster
from benchmarks.playthrough.fighting import HEEDLESS
from game.sandbox.common.player import FULL, Cause
from game.sandbox.common.sky import TIMES
from game.sandbox.content.goals import Slew
from game.sandbox.protocol.commands import Respawn, RunConsole, SetMode, TakeItem
from game.sandbox.world.arrivals import on_top_of
from game.sandbox.world.features.bosses.altars import Altars
from game.sandbox.world.features.creatures.spawning import MOST_MONSTERS, RESPITE, Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.vitals import REPRIEVE
from tests.sandbox.worlds import (
    FLOOR,
    content,
    fill,
    flat_world,
    new_store,
    open_world,
    terrain,
    ticks,
)


def test_the_bot_goes_from_an_empty_hand_to_an_iron_pick_by_commands(monkeypatch):
    store, sent = new_store(2, difficulty="normal", land="continents", height=384), set()
    with closing(open_world(2, store)) as seat:
        apply = seat.world.apply
        monkeypatch.setattr(seat.world, "apply", lambda *to: (sent.add(type(to[1])), apply(*to)))
        campaign = Campaign(seat, seed=2, limit=900)
        campaign.play("first iron")
    assert [leg.tier for leg in campaign.legs if leg.ended] == ["wood", "stone", "first iron"]
    assert campaign.avatar.count("iron_pick") == 1
    assert not any(leg.deaths for leg in campaign.legs)
    assert not sent & {RunConsole, SetMode, TakeItem} and not seat.actor.character.creative


def test_no_iron_lies_just_under_the_lowlands():
    land = terrain(2, 384, land="continents")
    x, y, _ = land.spawn()
    heights = np.nonzero(land.generate(x, y) == content().blocks["iron_ore"].number)[0]
    assert len(heights) > 50 and heights.max() < land.sea - 10


@pytest.mark.parametrize("kind", ["stiff", "spider"])
def test_a_plain_monster_lands_a_blow_on_someone_who_only_swings_an_iron_sword(kind):
    seat = flat_world(difficulty="normal")
    equip(seat, "iron")
    seat.realm.sky.days = TIMES["night"]
    won, _, lost = fight_monster(seat, HEEDLESS, kind)
    assert won and 0 < lost < 5


def test_whoever_comes_back_to_life_is_left_alone_for_a_while():
    seat = flat_world(difficulty="hard")
    equip(seat, "stone")
    seat.realm.sky.days, me = TIMES["night"], seat.actor.character
    fill(seat, (0, 2, FLOOR), (0, 2, FLOOR), "bed")
    me.home = on_top_of((0, 2, FLOOR))
    seat.actor.hurt(99, Cause("fell"))
    seat.send(Respawn())
    seat.realm.system(Wildlife).spawn("stiff", (2.5, 2.5, FLOOR))
    ticks(seat, REPRIEVE - 1)
    assert me.health == FULL
    ticks(seat, 8)
    assert me.health < FULL


def monsters(seat):
    return sum(each.hostile for each in seat.realm.system(Wildlife).awake)


def night():
    seat = flat_world(difficulty="hard")
    seat.realm.sky.days, seat.actor.character.mode = 1 + TIMES["dusk"] + 0.05, "creative"
    spawner = seat.realm.system(Spawner)
    spawner.habitats = [each for each in spawner.habitats if each[0] == "stiff"]
    return seat


def test_slain_monsters_are_not_replaced_at_once():
    seat = night()
    for _ in range(MOST_MONSTERS["hard"]):
        seat.actor.report(Slew("stiff"))
    ticks(seat, RESPITE["hard"] - 1)
    assert not monsters(seat)
    ticks(seat, 40)
    assert monsters(seat)


def test_no_monster_appears_during_a_boss_fight():
    seat = night()
    seat.realm.system(Altars).wake("taotie", ALTAR, seat.actor)
    ticks(seat, 40)
    assert not monsters(seat)
