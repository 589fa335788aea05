"""Effects, food, talismans, alchemy and fishing, with no window."""

import msgspec
import pytest

from game.sandbox.client.ui.facts import item_facts, talisman_line
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.content.alchemy import HEATS, Known
from game.sandbox.content.catches import Spot
from game.sandbox.content.sources import depths
from game.sandbox.protocol.commands import (
    CloseWindow,
    Erase,
    FanFurnace,
    Inscribe,
    LightFurnace,
    Select,
    Toss,
    UseHeld,
)
from game.sandbox.storage.character import SavedActor
from game.sandbox.world.blows import Blow
from game.sandbox.world.effects import apply_effect
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.growth.fishing import Anglers
from game.sandbox.world.melee import deal
from tests.sandbox.worlds import FLOOR, content, fill, flat_world, notices, run, ticks, words

BESIDE = (2, 0, FLOOR)
HAND = ("bag", 0)


def seat_with(*stacks, station=None, **effects):
    seat = flat_world()
    seat.actor.give(*stacks)
    seat.actor.effects.update(effects)
    if station:
        seat.realm.set_block(BESIDE, seat.realm.blocks[station])
        seat.use_block(BESIDE)
    ticks(seat, 0.1)
    return seat


def owned(seat):
    return totals(seat.actor.character.bag)


def test_speed_follows_effects():
    def walked(**effects):
        seat = seat_with(**effects)
        run(seat, 1, forward=1)
        return seat.actor.body.y - 0.5

    plain = walked()
    assert walked(swift=9) == pytest.approx(1.3 * plain, rel=0.02)
    assert walked(slow=9) == pytest.approx(0.6 * plain, rel=0.02)


def test_poison_never_kills_and_tea_ends_it():
    seat = seat_with(Stack("chrysanthemum_tea"), poison=60)
    seat.actor.character.health, seat.actor.character.hunger = 3, 10
    seat.realm.options.difficulty = "easy"
    ticks(seat, 7)
    assert seat.actor.character.health == 1
    run(seat, 0.7, use=True)
    assert set(seat.world.describe(seat.actor)["effects"]) == {"night_vision"}


@pytest.mark.parametrize(
    ("block", "effect"), [("water", "water_breathing"), ("lava", "fire_proof")]
)
def test_pills_open_the_sea_and_the_molten_deep(block, effect):
    for effects, harmed in (({effect: 60}, False), ({}, True)):
        seat = seat_with(**effects)
        seat.actor.character.breath, seat.actor.character.hunger = 1, 10
        seat.realm.options.difficulty = "easy"
        fill(seat, (0, 0, FLOOR), (0, 0, FLOOR + 2 * (block == "water")), block)
        ticks(seat, 2)
        assert (seat.actor.character.health < 20) == harmed


def test_rebirth_takes_one_deadly_blow():
    seat = seat_with(rebirth=60)
    seat.actor.teleport((0.5, 0.5, FLOOR + 40))
    run(seat, 2.5)
    assert not seat.actor.character.death and "rebirth" not in seat.actor.effects


def test_a_creature_keeps_its_effects_and_suffers_them():
    seat = seat_with()
    ox = seat.realm.system(Wildlife).spawn("buffalo", (5.5, 5.5, FLOOR))
    apply_effect(seat.realm, ox, "burning", 10)
    ticks(seat, 3)
    assert ox.max_health - ox.health == 3 and ox.record().effects["burning"] == pytest.approx(7)


def test_the_console_gives_and_refuses_effects():
    seat = seat_with()
    assert seat.say("effect 疾行 5") == "疾行 5 秒"
    assert "最多" in seat.say("effect swift 99999")
    seat.say("effect clear")
    assert not seat.actor.effects


def test_no_two_dishes_do_the_same():
    items, cooked = content().items, [r for r in content().recipes if r.at == "stove"]
    dishes = {recipe.makes for recipe in cooked if items[recipe.makes].food}
    assert len([key for key in dishes if items[key].effects]) >= 45
    does = [(items[k].food, items[k].heal, *sorted(items[k].effects.items())) for k in dishes]
    assert len(set(does)) == len(does)
    assert item_facts(content(), "tea") == [
        "饱食 +1　生命 +4　入口快",
        "巧手 2 分：挖掘快五成",
        "解除迟缓、虚弱",
    ]


def test_every_talisman_and_formula_can_be_had():
    had = depths(content()).keys()
    assert len(content().talismans) >= 12
    for key, talisman in content().talismans.items():
        assert all(needs.keys() <= had for needs in talisman.needs), key
        assert "{" not in talisman_line(content(), key, 3)
    pairs = {(each.chief, each.minister) for each in content().formulas.values()}
    assert len(pairs) == len(content().formulas) and content().formulas.keys() <= had


def test_the_desk_charges_for_a_talisman_and_checks_it():
    stock = Stack("paper", 5), Stack("cinnabar", 5), Stack("flint", 3), Stack("feather", 9)
    seat = seat_with(Stack("iron_sword", wear=7), *stock, station="talisman_desk")
    seat.send(Inscribe(HAND, "feather"), Inscribe(("bag", 99), "keen"), Inscribe(HAND, "nothing"))
    seat.send(Inscribe(HAND, "keen"), Inscribe(HAND, "keen"))
    assert seat.actor.character.bag[0] == Stack("iron_sword", 1, 7, (("keen", 1),))
    assert owned(seat) == {"iron_sword": 1, "paper": 4, "cinnabar": 4, "feather": 9}
    seat.say("mode creative")
    seat.send(*(Inscribe(HAND, key) for key in ("keen",) * 5 + ("flame", "frost", "venom")))
    seat.send(Erase(HAND, "flame"))
    assert seat.actor.character.bag[0].talismans == (("keen", 3), ("frost", 1))


def test_talismans_work_and_outlast_wear_tossing_death_and_saving():
    written = (("keen", 2), ("frost", 2), ("tough", 3))
    seat = seat_with(Stack("iron_sword", talismans=written))
    actor, ox = seat.actor, seat.realm.system(Wildlife).spawn("buffalo", (9.5, 9.5, FLOOR))
    deal(seat.realm, actor, ox, Blow(5))
    assert ox.max_health - ox.health == pytest.approx(6.2) and ox.effects == {"slow": 4}
    for _ in range(280):
        actor.wear_out()
    assert 75 < actor.character.bag[0].wear < 125
    actor.motion.pitch = -89
    seat.send(Toss(HAND))
    run(seat, 3, sneak=True)
    seat.say("effect burning 100")
    actor.character.health = 0.5
    ticks(seat, 1.1)
    assert actor.character.death and not actor.effects and not owned(seat)
    seat.use_block(tuple(int(part // 1) for part in actor.character.last_death[1]))
    saved = msgspec.json.encode(actor.saved(seat.realm.land))
    assert msgspec.json.decode(saved, type=SavedActor).character.bag[0].talismans == written


def refine(seat, herbs, heat):
    window, (low, high) = seat.actor.window, HEATS.get(heat, (1, 1))
    seat.send(LightFurnace(herbs))
    while window.firing:
        if window.firing.heat < (low + high) / 2 - 0.04:
            seat.send(FanFurnace())
        ticks(seat, 0.05)
    return words(window.verdict)


def test_a_formula_is_found_by_following_the_hints():
    stock = (Stack(key, 9) for key in ("reed", "wheat", "yam", "cordyceps", "salt", "coal"))
    seat = seat_with(*stock, station="pill_furnace")
    assert "臣药该用补气的" in refine(seat, ("reed", "wheat", "wheat"), "fierce")
    assert "药引该属水" in refine(seat, ("reed", "yam", "wheat"), "fierce")
    assert "要用文火" in refine(seat, ("reed", "yam", "salt"), "fierce")
    said = refine(seat, ("reed", "cordyceps", "salt"), "gentle")
    assert said == "悟出了避水丹！得丹 4 粒：炉火纯青，君臣相生"
    assert seat.actor.character.formulas["gill_pill"] & Known.MADE
    assert [owned(seat)[key] for key in ("gill_pill", "dross", "reed", "coal")] == [4, 3, 5, 5]
    assert "炸炉" in refine(seat, ("reed", "yam", "salt"), "too much")


def test_leaving_the_furnace_early_costs_nothing_and_herbs_must_be_owned():
    seat = seat_with(Stack("reed", 3), Stack("coal"), station="pill_furnace")
    seat.send(LightFurnace(("reed", "reed", "yam")), LightFurnace(("reed", "reed", "coal")))
    assert not seat.actor.window.firing
    seat.send(LightFurnace(("reed",) * 3))
    ticks(seat, 1)
    seat.send(CloseWindow(seat.actor.windows_opened))
    assert owned(seat) == {"reed": 3, "coal": 1} and not seat.realm.land.get(*BESIDE).props["lit"]


def angler(pond=True):
    seat = seat_with(Stack("fishing_rod"), Stack("bait", 5))
    if pond:
        fill(seat, (-4, 4, FLOOR - 1), (4, 14, FLOOR - 1), "water")
    seat.send(UseHeld())
    return seat, seat.realm.system(Anglers).float_of(seat.actor)


def test_a_fish_is_landed_by_answering_the_bite_and_reeling_at_rest():
    seat, cast = angler()
    for _ in range(1200):
        if cast not in seat.realm.entities:
            break
        ticks(seat, 0.05)
        if cast.phase in ("biting", "resting"):
            seat.send(UseHeld())
    assert owned(seat) == {"fishing_rod": 1, "bait": 4, cast.catch: 1}
    assert seat.actor.character.bag[0].wear == 1


def test_pulling_against_a_run_snaps_the_line_and_land_gives_nothing():
    seat, cast = angler()
    while cast.phase != "biting":
        ticks(seat, 0.05)
    cast.catch, cast.phase, cast.wait, cast.seconds = "carp", "running", 9, 1
    seat.send(*[UseHeld()] * 3)
    assert "线崩断了" in notices(seat)[-1] and "carp" not in owned(seat)
    seat, cast = angler(pond=False)
    ticks(seat, 3)
    assert cast.phase == "aground"
    seat.send(Select(1))
    ticks(seat, 0.1)
    assert cast not in seat.realm.entities


def test_the_catch_depends_on_place_hour_and_weather():
    def biting(**changes):
        spot = Spot("fresh", "grassland", 1, "day", "clear", False)._replace(**changes)
        return {key for key, catch in content().catches.items() if catch.suits(spot)}

    assert biting(hour="night") - biting() == {"catfish"}
    assert biting(weather="rain") - biting() == {"eel"}
    assert biting(biome="plateau") - biting() == {"naked_carp"}
    assert biting(hour="twilight", baited=True) - biting(hour="twilight") == {"koi"}
    assert "blindfish" in biting(water="cave") and "carp" not in biting(water="sea")


def test_a_furnace_that_was_lit_when_the_game_stopped_goes_out():
    seat = seat_with(*map(Stack, ("reed", "yam", "salt", "coal")), station="pill_furnace")
    seat.send(LightFurnace(("reed", "yam", "salt")))
    again = flat_world(saved={"timers": seat.realm.timers.snapshot()})
    again.realm.land.set(BESIDE, lit := seat.realm.land.get(*BESIDE))
    ticks(again, 11)
    assert (lit.props["lit"], again.realm.land.get(*BESIDE).props["lit"]) == (1, 0)
