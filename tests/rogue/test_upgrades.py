"""Each upgrade has a test, named after it, of what the player sees it do."""

import pytest

from game.rogue.rules import offers
from game.rogue.rules.content import effect_text
from game.rogue.rules.hooks import HOOKS
from game.rogue.rules.state import Note
from game.tetromino.board import EMPTY_ROW
from game.tetromino.play import Phase, Piece, What
from models_procedural.rogue.icons import ICONS
from tests.rogue.bench import CONTENT, HOLED, OPEN_LEFT, Bench


def bombed(*upgrades):
    """The bomb lands on column 5 of five rows that have a hole at the bottom."""
    bench = Bench("blast", *upgrades)
    bench.lay(*[".LLLLLLLL."] * 5)
    bench.drop(Piece("I", 4, 0))
    return bench


def rows_risen(*upgrades, seconds=62, seed=1):
    bench = Bench(*upgrades, stage=1, seed=seed)
    bench.run.rising = seconds / bench.ask("rise_seconds")
    bench.drop(Piece("O", 3, -1))
    return sum(bench.amounts(Note.ROSE))


@pytest.mark.parametrize("key", CONTENT.upgrades)
def test_every_upgrade_has_an_icon_a_number_and_a_test(key):
    upgrade = CONTENT.upgrades[key]
    assert key in ICONS
    assert any(char.isdigit() for char in effect_text(upgrade, 1))
    assert upgrade.most <= 1 or effect_text(upgrade, 1) != effect_text(upgrade, 2)
    assert f"test_{key}" in globals()


def test_every_hook_belongs_to_an_upgrade():
    assert {key for hooks in HOOKS.values() for key in hooks} <= set(CONTENT.upgrades)


def test_score_multiplier():
    assert Bench("score_multiplier", "score_multiplier").clear(2) == (450, 25)


def test_exp_multiplier():
    assert Bench("exp_multiplier").clear(4) == (1000, 92)


def test_brink():
    assert Bench("brink").clear(4, above=[HOLED] * 5) == (1000, 80)
    assert Bench("brink").clear(4, above=[HOLED] * 6) == (1500, 120)


def test_bounty():
    bench = Bench("bounty")
    for clears in range(1, 7):
        bench.clear(4, above=[HOLED])
        assert bench.swept == (clears == 6)


def test_spin():
    bench = Bench("spin")
    bench.lay("JJ........", "J...JJJJJJ", "JJ.JJJJJJJ")
    bench.play.piece = Piece("T", 1, 17, 1)
    bench.tap("turn")
    bench.drop(bench.play.piece)
    assert (bench.play.score, bench.run.shields) == (600, 1)
    assert bench.clear(1) == (100, 10)


def test_miner():
    assert Bench("miner").clear(2, row=".GGGGGGGGG") == (300, 37)
    assert Bench("miner").clear(2) == (300, 25)


def test_double_growth():
    run = Bench("double_growth").run
    run.picks = 2
    offers.deal(run, CONTENT)
    assert all(CONTENT.upgrades[key].most != 1 for key in run.offer)
    first = run.offer[0]
    offers.pick(run, CONTENT, 0)
    assert (run.owned[first], run.doubled) == (2, False)
    assert "10 层护盾" in effect_text(CONTENT.upgrades["shield"], 2, 2)


def test_slow_fall():
    usual, slow = Bench(), Bench(*["slow_fall"] * 4)
    for bench in (usual, slow):
        bench.play.piece = Piece("T", 3, 0)
        bench.wait(7.3)
    assert (usual.play.piece.y, slow.play.piece.y) == (8, 4)


def test_preview_plus_one():
    assert [Bench(*["preview_plus_one"] * n).ask("previews") for n in range(5)] == [1, 2, 3, 4, 5]


def test_hold():
    without, bench = Bench(), Bench("hold")
    first, second = bench.play.piece.kind, bench.play.queue[0]
    for each in (without, bench, bench):
        each.tap("hold")
    assert (without.run.held, without.play.piece.kind) == (None, first)
    assert (bench.run.held, bench.play.piece.kind) == (first, second)
    bench.drop(bench.play.piece)
    bench.tap("hold")
    assert bench.play.piece.kind == first


def test_composure():
    bench = Bench("composure")
    bench.play.piece = Piece("O", 3, 17)
    bench.wait(0.74)
    assert not bench.amounts(What.LOCKED)
    bench.wait(0.01)
    assert bench.amounts(What.LOCKED)


@pytest.mark.parametrize("height", [20])
def test_last_chance(height):
    bench = Bench("last_chance")
    for survives in (True, False):
        bench.lay(*[".JJJJJJJJ."] * height)
        bench.drop(Piece("I", 2, 16 - height, 1))
        assert (bench.play.phase is Phase.FALLING) == survives
        assert not survives or bench.play.board[:4] == [EMPTY_ROW] * 4
    assert len(bench.amounts(What.ENDED)) == 1


def test_sweeper():
    bench = Bench("sweeper")
    for _ in range(5):
        bench.clear(4, above=[HOLED])
    assert (bench.swept, bench.height) == (1, 0)
    assert (bench.play.lines, bench.play.score) == (20, 5000)


def test_relief():
    bench = Bench("relief", level=1)
    bench.lay("...OO.....", *[OPEN_LEFT] * 3)
    bench.drop(Piece("I", -2, 0, 1))
    assert (bench.run.level, bench.height) == (2, 0)


def test_stable():
    patched = 0
    for seed in range(200):
        bench = Bench("stable", seed=seed)
        bench.lay("....J.....")
        bench.drop(Piece("O", 3, -1))
        patched += bench.play.board[-1] == "....JP...."
    assert 18 <= patched <= 45


def test_shield():
    assert (rows_risen(seconds=122), rows_risen("shield", seconds=122)) == (6, 1)


def test_dam():
    assert (rows_risen(), rows_risen("dam")) == (3, 2)


def test_aligned():
    def stayed(*upgrades):
        benches = [Bench(*upgrades, seed=seed, stage=1) for seed in range(150)]
        for bench in benches:
            bench.run.rising = 1
            bench.drop(Piece("O", 3, -1))
        return sum(bench.play.board[-1][0] == "." for bench in benches)

    assert stayed() < 75 < 95 < stayed("aligned", "aligned")


def test_blast():
    bench = bombed()
    assert bench.play.board[14:17] == [".......I..", ".LLL...LL.", ".LLLLLLLL."]
    for pieces in range(2, 31):
        bench.clear(0)
        assert bench.run.armed == (pieces == 30)


def test_rubble_falls_and_may_complete_a_row():
    bench = Bench("blast")
    bench.lay("....SSS...", *[EMPTY_ROW] * 3, "JJJJ...JJJ")
    bench.drop(Piece("I", 4, 17))
    assert bench.play.lines == 1


def test_a_bomb_waits_for_the_rows_that_it_completes():
    bench = Bench("blast")
    assert bench.clear(4, above=[HOLED] * 2) == (1000, 80)
    assert bench.amounts(Note.BLASTED) == [1]


def test_big_blast():
    assert (bombed().run.tally["blasted"], bombed("big_blast").run.tally["blasted"]) == (6, 14)


def test_salvage():
    bench = bombed("salvage")
    assert (bench.play.score, bench.run.exp) == (180, 18)


def test_fuse():
    bench = Bench("blast", "fuse")
    for _ in range(11):
        bench.clear(2)
    assert bench.run.armed


def test_drill():
    bench = bombed("drill")
    assert bench.swept == 0
    bench.run.armed = True
    bench.drop(Piece("I", 4, 0))
    assert bench.swept == 1


def test_combo_bonus():
    bench = Bench("combo_bonus")
    assert [bench.clear(n)[0] for n in (1, 1, 1, 0, 1)] == [100, 125, 150, 0, 100]


def combos(bench, clears):
    return [(bench.clear(rows), bench.play.combo)[1] for rows in clears]


def test_afterglow():
    assert combos(Bench("afterglow"), (1, 0, 1, 0, 0, 1)) == [1, 1, 2, 2, 0, 1]


def test_perpetual():
    assert combos(Bench("perpetual"), (1, 1, 1, 1, 0, 1)) == [1, 2, 3, 4, 2, 3]


def test_freeze():
    usual, frozen = Bench(stage=1), Bench("freeze", stage=1)
    for bench in (usual, frozen):
        combos(bench, (1, 1))
    assert (usual.run.rising - frozen.run.rising) * 20 == pytest.approx(1)


def test_wave():
    bench = Bench("wave")
    for combo in range(1, 9):
        bench.clear(1, above=[HOLED])
        assert bench.swept == combo // 4


def test_four_line_bonus():
    bench = Bench("four_line_bonus")
    assert [bench.clear(3), bench.clear(4)] == [(600, 45), (1500, 120)]


def test_quake():
    bench = Bench("quake", "quake")
    assert (bench.clear(4, above=[HOLED] * 4), bench.height) == ((1000, 80), 1)
    bench.clear(3, above=[HOLED] * 4)
    bench.clear(2, above=[HOLED] * 4)
    assert bench.swept == 3 + 2


def test_streak():
    bench = Bench("streak")
    assert [bench.clear(n)[0] for n in (4, 0, 4, 1, 4)] == [1000, 0, 1500, 100, 1000]


def test_summon():
    bench = Bench("summon")
    for expected in ("IT", "TT"):
        bench.play.queue[:] = "TTTTTTTT"
        bench.lay(*[OPEN_LEFT] * 4)
        bench.drop(Piece("O", 3, -1))
        assert bench.play.queue[:2] == list(expected)


def test_thunder():
    bench = Bench("thunder")
    combos(bench, (3, 4))
    assert bench.run.shields == 1


def test_gambler():
    bench = Bench("gambler")
    paid = [bench.clear(1) for _ in range(200)]
    assert set(paid) == {(0, 0), (200, 20)}
    assert 100 < paid.count((200, 20)) < 140


def test_cheat():
    bench = Bench("gambler", "cheat")
    paid = [bench.clear(1)[0] for _ in range(40)]
    assert {paid[at + 1] for at in range(39) if paid[at] == 0} == {200}


def test_kind_bag():
    def awkward(bench):
        return sum((bench.clear(0), bench.play.piece.kind in "SZ")[1] for _ in range(350))

    assert awkward(Bench("kind_bag", "kind_bag")) < 80 < 98 < awkward(Bench())


def test_dice():
    assert Bench("dice").run.rerolls == Bench().run.rerolls + 3
