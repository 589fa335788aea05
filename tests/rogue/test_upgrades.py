"""Each card does what it says. Its numbers are read from the content, so tuning breaks nothing."""

import pytest
from pytest import approx

from game.rogue.rules import offers, terrain
from game.rogue.rules.content import BUILDS, effect_text
from game.rogue.rules.hooks import CARD_HOOKS
from game.rogue.rules.state import RunEvent
from game.tetromino import moves
from game.tetromino.board import EMPTY_ROW
from game.tetromino.play import Phase, Piece
from models_procedural.rogue.icons import ICONS
from tests.rogue.bench import BAR, CONTENT, HOLED, OPEN_LEFT, OPEN_ROCK, Bench

SOLID = "JJJJJJJJJ."
CELL = CONTENT.tuning.blast_points


def near(amount):
    return approx(amount, abs=1)


def blast(bench):
    """An O on a solid floor: its bomb takes the O and three cells of the floor's top row."""
    bench.run.armed = True
    bench.lay(SOLID, SOLID, SOLID)
    return bench.drop(Piece("I", 2, 0))


def dealt_kinds(bench, pieces=140):
    kinds = ""
    for _ in range(pieces):
        kinds += bench.play.piece.kind
        bench.miss()
    return kinds


@pytest.mark.parametrize("key", CONTENT.upgrades)
def test_every_card_has_an_effect_an_icon_a_text_and_a_test(key):
    card = CONTENT.upgrades[key]
    assert card.stat or key in CARD_HOOKS or key == "cheat"
    assert key in ICONS
    assert "{" not in effect_text(card, card.most or 1)
    assert f"test_{key}" in globals()


def test_each_build_has_seven_cards_and_an_evolution():
    for build in BUILDS:
        rarities = [card.rarity for card in CONTENT.upgrades.values() if card.category == build]
        assert (len(rarities) >= 7, rarities.count("evolution")) == (True, 1)


def test_score_multiplier():
    bench = Bench("score_multiplier", "score_multiplier")
    assert bench.clear(2) == near(300 * (1 + bench.value("score_multiplier")))


def test_brink():
    bench = Bench("brink")
    assert (bench.clear(1), bench.clear(1, on=[HOLED] * 8)) == (100, 100 * bench.value("brink"))


def test_first_strike():
    bench = Bench("first_strike")
    assert [bench.clear(1) for _ in range(4)] == [100 * bench.value("first_strike")] * 3 + [100]


def test_execute():
    bench = Bench("execute")
    bench.fight.health = round(bench.fight.full_health * bench.value("execute")) + 150
    bench.clear(1)
    assert bench.fight.health
    bench.clear(1)
    assert (bench.fight.health, bench.run.stage) == (0, 1)


def test_rainbow():
    bench = Bench("rainbow")
    assert (bench.clear(1), bench.clear(1, row=".JLSZZZZZZ")) == (100, 100 + bench.value("rainbow"))


def test_exp_multiplier():
    bench = Bench("exp_multiplier")
    bench.clear(4)
    assert bench.run.exp == near(80 * (1 + bench.value("exp_multiplier")))


def test_double_growth():
    run = Bench("double_growth").run
    for key in ("brink", "sheath"):
        offers.take(run, CONTENT, key)
    assert (run.owned["brink"], run.owned["sheath"]) == (2, 1)


def test_slow_fall():
    bench = Bench("slow_fall")
    assert bench.ask("interval") == approx(Bench().ask("interval") * (1 + bench.value("slow_fall")))


def test_preview_plus_one():
    assert [Bench(*["preview_plus_one"] * n).ask("previews") for n in (0, 1, 4)] == [1, 2, 5]


def test_hold():
    locked, bench = Bench(), Bench("hold")
    first = bench.play.piece.kind
    for each in (locked, bench, bench):
        each.tap("hold")
    assert (locked.play.held, bench.play.held) == (None, first)


def test_composure():
    plain, calm = Bench(), Bench("composure")
    for bench in (plain, calm):
        bench.play.piece = moves.landing(bench.play, CONTENT.rules)
        bench.wait(0.6)
    assert (plain.height > 0, calm.height) == (True, 0)


def test_kind_bag():
    kinds = dealt_kinds(Bench("kind_bag", "kind_bag"))
    assert kinds.count("S") + kinds.count("Z") < 30 < 50 < kinds.count("I") + kinds.count("T")


def test_last_chance():
    bench = Bench("last_chance")
    for phase in (Phase.FALLING, Phase.OVER):
        bench.lay(*["....JJ...."] * 20)
        bench.drop(Piece("O", 3, -3))
        assert bench.play.phase is phase


def test_sweeper():
    bench = Bench("sweeper")
    for _ in range(round(bench.value("sweeper"))):
        assert not bench.swept
        bench.clear(1)
    assert bench.swept == 1


def test_relief():
    bench = Bench("relief", level=1)
    bench.clear(3, on=[HOLED] * 5)
    assert bench.swept == bench.value("relief")


def test_stable():
    bench = Bench(*["stable"] * 3)
    for _ in range(20):
        bench.lay("JJJJ.JJJJ.")
        bench.drop(Piece("O", 3, 0))
    assert 4 <= len(bench.amounts(RunEvent.FILLED)) <= 16


def test_shield():
    bench = Bench("shield")
    bench.suffer(bench.run.shields + 1)
    assert (bench.amounts(RunEvent.ROSE), bench.run.shields) == ([1], 0)


def test_dam():
    bench = Bench("dam")
    assert bench.ask("stat", "wait") == Bench().ask("stat", "wait") + bench.value("dam")


def test_blast():
    bench = Bench("blast")
    assert blast(bench) == 6 * CELL
    assert bench.play.board[-4:] == [EMPTY_ROW[:5] + "I....", "JJ...JJJJ.", SOLID, SOLID]
    bench.miss(2 * round(bench.value("blast")))
    assert len(bench.amounts(RunEvent.BLASTED)) == 3


def test_big_blast():
    bench = Bench("blast", "big_blast")
    assert blast(bench) == 14 * CELL
    bench.miss(2 * round(bench.value("blast")))
    assert len(bench.amounts(RunEvent.BLASTED)) == 2


def test_salvage():
    bench = Bench("blast", "salvage")
    assert (blast(bench), bench.run.exp) == (6 * (CELL + bench.value("salvage")), 12)


def test_fuse():
    bench = Bench("blast", "fuse")
    bench.run.armed = False
    bench.clear(3)
    assert bench.run.counters["blast"] == 1 + 3 * bench.value("fuse")


def test_powder():
    bench = Bench("blast", "powder")
    bench.run.armed = False
    bench.clear(2)
    assert [blast(bench), blast(bench)] == [
        near(6 * CELL * (1 + 2 * bench.value("powder"))),
        6 * CELL,
    ]


def test_mines():
    bench = Bench("blast", "mines")
    bench.run.armed = False
    bench.suffer(3)
    assert "".join(bench.play.board).count("B") == 1
    bench.clear(1, row=".GGGBGGGGG", on=["JJJJBJJJJ."])
    assert len(bench.amounts(RunEvent.BLASTED)) == 2


def test_shock():
    bench = Bench("blast", "shock")
    bench.fight.power = 5
    blast(bench)
    assert bench.fight.power == 5 - bench.value("shock")


def test_drill():
    bench = Bench("blast", "drill")
    assert [blast(bench) for _ in range(6)] == [near(6 * CELL * bench.value("drill"))] * 6
    assert bench.swept == 1


def test_combo_bonus():
    bench, extra = Bench("combo_bonus"), CONTENT.tuning.combo_points
    paid = [bench.clear(1, chained=True) for _ in range(2)]
    assert paid == [100, near((100 + extra) * (1 + bench.value("combo_bonus")))]


def test_afterglow():
    bench, combos = Bench("afterglow"), []
    bench.clear(1)
    for _ in range(2):
        bench.miss()
        combos.append(bench.play.combo)
    assert combos == [1, 0]


def test_drumroll():
    bench = Bench("drumroll")
    assert (bench.clear(1), bench.clear(2)) == (100 + bench.value("drumroll"), 300)


def test_echo():
    bench = Bench("echo")
    bench.clear(3)
    bench.clear(1, chained=True)
    assert bench.steps()[-1] == ("echo", near(600 * bench.value("echo")))


def test_freeze():
    plain, frozen = Bench(), Bench("freeze")
    for bench in (plain, frozen, plain, frozen):
        bench.clear(1, chained=True)
    assert frozen.fight.beats - plain.fight.beats == approx(frozen.value("freeze"))


def test_wave():
    bench = Bench("wave")
    for _ in range(round(bench.value("wave"))):
        assert not bench.swept
        bench.clear(1, chained=True)
    assert bench.swept == 1


def test_flourish():
    bench = Bench("flourish")
    for _ in range(3):
        bench.clear(1, chained=True)
    assert (bench.miss(), bench.miss()) == (3 * bench.value("flourish"), 0)


def test_perpetual():
    bench = Bench("perpetual")
    bench.play.combo = 6
    bench.miss()
    assert bench.play.combo == 3


def test_four_line_bonus():
    bench = Bench("four_line_bonus")
    assert (bench.clear(3), bench.clear(4)) == (600, near(1000 * bench.value("four_line_bonus")))


def test_sheath():
    bench = Bench("sheath")
    bench.miss(3)
    assert [bench.clear(n) for n in (1, 4, 4)] == [100, 1000 + 3 * bench.value("sheath"), 1000]


def test_streak():
    bench = Bench("streak")
    paid = [bench.clear(rows) for rows in (4, 4, 1, 4)]
    assert paid == [1000, near(1000 * (1 + bench.value("streak"))), 100, 1000]


def test_quake():
    bench = Bench("quake")
    for rows in (3, 4):
        bench.clear(rows, on=[HOLED] * 3)
    assert bench.swept == bench.value("quake")


def test_summon():
    bench = Bench("summon")
    bench.play.queue[:] = "OOOOOOOO"
    bench.lay(*[OPEN_LEFT] * 4)
    bench.drop(Piece("O", 3, 0))
    assert bench.play.queue[0] == "I"


def test_near_four():
    bench = Bench("four_line_bonus", "near_four")
    assert bench.clear(3) == near(600 * bench.value("four_line_bonus"))


def test_pierce():
    bench = Bench("pierce", foe="paper")
    bench.fight.power = 9
    assert (bench.clear(4), bench.fight.power) == (1000, 6 - bench.value("pierce"))


def test_thunder():
    bench = Bench("thunder")
    assert (bench.clear(4), bench.run.shields) == (near(1000 * bench.value("thunder")), 1)


def test_spin():
    bench = Bench("spin")
    assert (bench.spin(), bench.clear(2)) == (near(Bench().spin() * bench.value("spin")), 300)


def test_whirl():
    bench = Bench("whirl", "spin")
    bench.lay("JJJ...JJJJ", HOLED)
    assert bench.drop(Piece("T", 3, 0)) == near((100 + bench.value("whirl")) * bench.value("spin"))


def test_t_rush():
    assert dealt_kinds(Bench("t_rush")).count("T") >= 38


@pytest.mark.parametrize("peak", range(10))
def test_carve(peak):
    """Wherever the peak is, real keys can turn the T into the slot."""
    bench = Bench("carve")
    bench.play.queue[0] = "T"
    bench.drop(BAR if not peak else Piece("I", peak - 2, 0, 1))
    stem = bench.play.board[-5].index(".")
    turn = "turn" if stem > peak else "turn_back"
    bench.tap(turn)
    for _ in range(abs(stem - 4)):
        bench.tap("right" if stem > 4 else "left")
    for action in (*["down"] * 20, turn, "drop"):
        bench.tap(action)
    bench.wait(0.3)
    assert (bench.scored, terrain.own_holes(bench.play.board)) == (Bench().spin(), 0)


def test_all_spin():
    paid = []
    for bench in (Bench(), Bench("all_spin")):
        bench.lay("JJJJ..JJJJ", "JJJ..JJJJJ", HOLED)
        paid.append(bench.drop(Piece("S", 3, 17), spun=True))
    assert paid == [300, Bench().spin()]


def test_cyclone():
    bench = Bench("cyclone")
    bench.spin(on=["..JJJJJJJ."])
    assert bench.play.board[-2:] == [EMPTY_ROW, "JJJJJJJJJ."]


def test_taiji():
    bench = Bench("taiji")
    bench.fight.power = 5
    assert (bench.spin(), bench.fight.power) == (Bench().spin() + 4 * bench.value("taiji"), 3)


def test_miner():
    bench = Bench("miner")
    assert (bench.clear(2), bench.clear(2, row=OPEN_ROCK)) == (300, 300 + 2 * bench.value("miner"))


def test_thorns():
    bench = Bench("thorns")
    bench.fight.power, bench.run.shields = 5, 2
    assert (bench.clear(2), bench.suffer(3)) == (
        300 + bench.value("thorns"),
        2 * bench.value("thorns"),
    )


def test_aligned():
    def gaps(bench):
        for _ in range(12):
            bench.lay()
            bench.suffer(1)
            yield bench.play.board[-1]

    assert len(set(gaps(Bench("aligned", "aligned")))) == 1 < len(set(gaps(Bench())))


def test_mason():
    bench = Bench("mason")
    bench.clear(round(bench.value("mason")), row=OPEN_ROCK)
    assert bench.run.shields == 1


def test_bulwark():
    bench = Bench("bulwark")
    bench.run.shields = 3
    assert bench.clear(1) == 100 + 3 * bench.value("bulwark")


def test_quarry():
    bench = Bench("quarry")
    bench.miss(round(bench.value("quarry")))
    assert bench.amounts(RunEvent.ROSE) == [1]


def test_mountain():
    bench = Bench("mountain")
    paid = bench.clear(1, row=OPEN_ROCK, on=["GGGGG.GGGG"] * 2)
    assert paid == near(100 * (1 + 3 * bench.value("mountain")))


def test_bounty():
    bench = Bench("bounty")
    assert (bench.clear(4), bench.run.coins, bench.clear(4)) == (1240, 2, 1000)


def test_purse():
    bench = Bench("purse")
    bench.run.coins = 109
    assert bench.clear(4) == near(1000 * (1 + 10 * bench.value("purse")))


def test_gambler():
    bench = Bench("gambler")
    paid = [bench.clear(1) for _ in range(100)]
    assert set(paid) == {0, 300}
    assert paid.count(300) == approx(100 * bench.value("gambler"), abs=15)


def test_jackpot():
    bench = Bench("jackpot")
    assert [bench.clear(1) for _ in range(8)] == [*[100] * 6, 100 * bench.value("jackpot"), 100]


def test_interest():
    bench = Bench("interest")
    bench.run.coins, bench.fight.health = 100, 1
    bench.clear(1)
    assert bench.run.coins == near(
        100 * (1 + bench.value("interest")) + CONTENT.tuning.rewards["foe"]
    )


def test_bribe():
    bench = Bench("bribe")
    bench.run.coins = bench.value("bribe")
    for power in (2, 4, 4):
        bench.suffer(power)
    assert (bench.amounts(RunEvent.ROSE), bench.run.coins) == ([2, 1, 4], 0)


def test_dice():
    plain, run = Bench().run, Bench("dice").run
    assert (run.rerolls - plain.rerolls, run.banishes - plain.banishes) == (2, 1)


def test_cheat():
    bench = Bench("gambler", "cheat")
    paid = "".join("w" if bench.clear(1) else "l" for _ in range(60))
    assert ("l" in paid, "ll" in paid) == (True, False)


def test_haste():
    bench = Bench("haste")
    assert (bench.clear(1) > 100, bench.ask("interval") < Bench().ask("interval") / 2) == (
        True,
        True,
    )


def test_blind():
    bench = Bench("blind")
    assert (bench.clear(1) > 100, bench.ask("stat", "no_ghost")) == (True, 1)


def test_burden():
    bench = Bench("burden")
    assert (bench.ask("slots") - Bench().ask("slots"), bench.height) == (2, 4)


def test_wrath():
    plain, cursed = Bench(), Bench("wrath")
    for bench in (plain, cursed):
        bench.suffer(0)
    assert (cursed.fight.power - plain.fight.power, cursed.clear(1) > 100) == (1, True)


def test_debt():
    bench = Bench("debt")
    assert (bench.run.coins, bench.height) == (bench.value("debt") - 25, 0)
    bench.run.coins = 24
    bench.meet("fox")
    assert (bench.run.coins, bench.height) == (0, 4)
