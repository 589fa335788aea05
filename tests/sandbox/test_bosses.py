"""The fights at the altars."""

from itertools import product

import pytest

from benchmarks.playthrough.duels import ALTAR, equip, fight_boss
from benchmarks.playthrough.fighting import EXACT, HEEDLESS
from game.sandbox.client.ui.steering import MOUSE_DEGREES
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.protocol.commands import Respawn
from game.sandbox.world.effects import apply_effect
from game.sandbox.world.features.bosses.altars import Altars
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.powder.blasts import blast
from game.sandbox.world.features.realms.dragon import Dragon
from tests.sandbox.test_creatures_play import command
from tests.sandbox.worlds import FLOOR, fill, flat_world, notices, reloaded, run

BOSSES = [("taotie", "jade", "forge_ember"), ("flood_king", "darksteel", "tide_pearl")]


def arena(boss, tier="jade", placed=0, **options):
    seat = flat_world(difficulty="normal", **options)
    equip(seat, tier)
    altars = seat.realm.system(Altars)
    seat.realm.set_block(ALTAR, seat.realm.blocks.get(altars.kinds[boss].altar, placed=placed))
    return seat, altars


@pytest.mark.parametrize(("boss", "tier", "spoil"), BOSSES)
def test_heeding_the_warnings_wins_and_a_rematch_takes_an_offering(boss, tier, spoil):
    seat, altars = arena(boss, tier)
    me = seat.actor.character
    seat.use_block(ALTAR)
    seconds = fight_boss(seat, EXACT).seconds
    assert not me.death and 30 < seconds < 150 and totals(me.bag)[spoil] >= 2
    run(seat, 4)
    seat.use_block(ALTAR)
    assert not altars.fights
    me.held.set(Stack(altars.kinds[boss].offering))
    seat.use_block(ALTAR)
    assert altars.fights[boss].boss.phase == 0 and not me.held.stack


@pytest.mark.parametrize(("boss", "tier", "spoil"), BOSSES)
def test_trading_blows_loses_and_costs_only_the_phase_in_hand(boss, tier, spoil):
    seat, altars = arena(boss, tier)
    seat.use_block(ALTAR)
    fight_boss(seat, HEEDLESS)
    run(seat, 0.2)
    assert seat.actor.character.death.subject == boss and not altars.fights
    seat.send(Respawn())
    assert altars.progress[boss].health % altars.kinds[boss].phase_health == 0
    assert spoil not in totals(seat.actor.character.bag)


def test_a_fight_goes_on_after_a_save():
    seat, altars = arena("taotie")
    seat.use_block(ALTAR)
    fight_boss(seat, EXACT, seconds=25)
    run(seat, 0.1)
    boss = altars.fights["taotie"].boss
    again, altars = arena("taotie", saved={"bosses": reloaded(altars)})
    run(again, 0.1)
    assert altars.fights["taotie"].boss.health == boss.health
    assert boss.health < 600


def test_a_placed_altar_needs_depth_or_sea_and_room():
    seat, altars = arena("flood_king", placed=1)
    seat.use_block(ALTAR)
    assert "潮声" in notices(seat)[-1] and not altars.fights
    deep = seat.realm.terrain.sea - 2
    for x, y in product(range(-24, 25, 8), range(-22, 27, 8)):
        seat.realm.land.set((x, y, deep), seat.realm.blocks["water"])
    seat.use_block(ALTAR)
    assert altars.fights
    seat, altars = arena("taotie", placed=1)
    fill(seat, (-5, -3, FLOOR + 3), (5, 7, FLOOR + 3), "stone")
    seat.use_block(ALTAR)
    assert "地方太小" in notices(seat)[-1]
    fill(seat, (-5, -3, FLOOR + 3), (5, 7, FLOOR + 3), "air")
    seat.use_block(ALTAR)
    assert altars.fights


@pytest.mark.parametrize(
    ("boss", "effect", "harmed"),
    [("taotie", "poison", True), ("taotie", "burning", False), ("flood_king", "burning", True)],
)
def test_effects_wear_a_boss_down_unless_it_is_made_of_them(boss, effect, harmed):
    seat, altars = arena(boss)
    seat.actor.character.mode = "creative"
    seat.use_block(ALTAR)
    run(seat, 2)
    foe = altars.fights[boss].boss
    full = foe.health
    apply_effect(seat.realm, foe, effect, 5)  # while it still roars
    run(seat, 6)
    assert (foe.health < full) == harmed and not foe.effects


def test_the_dragon_feels_a_bomb_or_a_spell_once_however_many_coils_they_touch():
    seat, harms = flat_world(), []
    dragon = Dragon((4, 9, FLOOR + 1), lambda damage, _: harms.append(damage))
    for coil in dragon.coils:
        seat.realm.entities.add(coil).fighting = True
    blast(seat.realm, (14, 9, FLOOR + 2), 3, seat.actor, breaks=False)
    assert len(harms) == 1
    for coil in dragon.coils:
        apply_effect(seat.realm, coil, "burning", 3.01)
    run(seat, 4)
    assert harms[1:] == [1, 1, 1]


def test_a_chipped_stone_lion_fights_back_even_when_watched():
    seat, _ = arena("taotie")
    lion = seat.realm.system(Wildlife).spawn("suanni", (3.5, 4, FLOOR))
    seat.actor.motion.heading = 320
    lion.hit(2, seat.actor.body.position, seat.actor)
    run(seat, 2.5)
    assert seat.actor.character.health < 20


PRESSES = {
    "keys": {"attack": "mouse1", "guard": "mouse3", "dodge": "c", "off_hand": "f"},
    "pad": {"attack": "rtrigger", "guard": "ltrigger", "dodge": "face_x", "off_hand": "dpad_right"},
}


@pytest.mark.parametrize("device", ["keys", "pad", "touch"])
def test_a_boss_is_fought_through_the_real_input(launch, device):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32", size="844x390")

    def press(action, seconds=0.05):
        if device == "touch":
            return player.touch(player.center(action), seconds)["game"]
        key = PRESSES[device][action]
        down, up = (
            (f"pad {key} 1", f"pad {key} 0") if device == "pad" else (f"down {key}", f"up {key}")
        )
        return player.do(down, f"wait {seconds}", up, "wait 0.05")["game"]

    def wait_for(wanted):
        return next(game for _ in range(400) if wanted(game := player.do("wait 0.1")["game"]))

    def warned(game):
        return any(
            p.get("blockable") and 0.1 < p["warning"] - p["age"] < 0.25
            for p in game["boss"]["perils"]
        )

    player.do("tap 新建世界", "tap 创建", *command("tp 0.5 0.5 120"), *command("mode creative"))
    for line in (
        "fill -12 -12 109 12 12 109 stone",
        "fill 0 2 110 0 2 110 forge_altar",
        "tp 0.5 0.5 110",
        "give iron_shield",
    ):
        player.do("wait 0.2", *command(line))
    if device == "touch":
        player.touch((400, 100), 0.4)
    player.do(*command("mode survival"))  # in creative mode the pad's key opens the tools
    player.do(f"look {press('off_hand')['heading'] / MOUSE_DEGREES} 0", *command("mode creative"))
    player.do(*command("give jade_sword"), "look 0 -900", "look 0 1030", "wait 0.1")
    assert player.do("key mouse3", "look 0 -280", "wait 0.1")["game"]["boss"]["id"] == "taotie"
    if device == "touch":
        player.touch((400, 100), 0.05)
    wait_for(lambda game: game["boss"]["pose"] == "raise_right")
    player.do(*command("mode survival"))
    before = wait_for(warned)
    assert before["off_hand"] == "iron_shield"
    assert press("guard", 0.3)["health"] >= before["health"]
    assert press("attack")["boss"]["health"] < before["boss"]["health"]
    press("dodge")
    assert player.do("wait 0.3", "frames 1")["game"]["position"][1] < before["position"][1] - 2
