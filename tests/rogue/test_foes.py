"""Each foe's rule, and the attacks that they share."""

import pytest

from game.engine.content import load_config
from game.rogue.rules import terrain
from game.rogue.rules.effects.foes import HOOKS
from game.rogue.rules.state import RunEvent
from game.tetromino.play import Phase, Piece
from models_procedural.rogue.figures.roster import MAKERS
from models_procedural.rogue.music import Score
from tests.rogue.bench import BAR, CONTENT, HOLED, OPEN_LEFT, Bench

SQUARE = Piece("O", 3, 0)


def test_every_foe_is_drawn_and_has_a_rule_of_its_own_and_each_boss_its_music():
    foes, pieces = CONTENT.foes, load_config("rogue/music.toml", Score).pieces
    bosses = [key for key, foe in foes.items() if foe.rank in ("boss", "finale")]
    assert (len(foes) - len(bosses), len(bosses)) == (12, 6)
    assert {*foes, *CONTENT.characters} <= set(MAKERS)
    assert set(bosses) <= set(pieces)
    assert len({foe.forms[0].rule for foe in foes.values()}) == len(foes)
    assert {form.rule for foe in foes.values() for form in foe.forms} == set(HOOKS)


def test_an_attack_is_announced_and_lands_after_its_beats():
    bench = Bench()
    bench.fight.power, bench.fight.beats = 3, 2.5
    bench.miss(2)
    assert not bench.amounts(RunEvent.ROSE)
    bench.miss()
    assert bench.amounts(RunEvent.ROSE) == [3]
    assert len(set(bench.play.board[-3:])) == 1


def test_time_alone_brings_an_attack_nearer():
    bench = Bench()
    bench.wait(CONTENT.tuning.beat_seconds)
    assert bench.fight.beats == pytest.approx(999)


@pytest.mark.parametrize(("rows", "left"), [(1, 5), (2, 4), (3, 4), (4, 2)])
def test_a_good_clear_blunts_it(rows, left):
    bench = Bench()
    bench.fight.power = 5
    bench.clear(rows)
    assert bench.fight.power == left


def test_a_spin_blunts_more_and_a_perfect_clear_all():
    bench = Bench()
    bench.fight.power = 9
    bench.spin()
    assert bench.fight.power == 7
    bench.clear(4, on=())
    assert (bench.fight.power, bench.run.tally["broken"]) == (0, 1)


def test_the_other_attacks():
    rocks, hexed, hasty, mended = (Bench(foe=foe) for foe in ("stone_lion", "fox", "paper", "tree"))
    slow, mended.fight.health = hasty.ask("interval"), 100
    hexed.play.queue[:] = "OOOOOOOO"
    for bench in (rocks, hexed, hasty, mended):
        bench.suffer(2, move=1)
    assert "".join(rocks.play.board).count("G") == 2
    assert [kind in "SZ" for kind in hexed.play.queue[:3]] == [True, True, False]
    assert hasty.ask("interval") < slow / 2
    assert mended.fight.health == 100 + 0.04 * mended.fight.full_health


def test_a_long_fight_enrages_the_foe():
    calm, angry = Bench(stage=4), Bench(stage=4)
    calm.suffer(0, move=2)
    angry.suffer(0, move=14)
    assert angry.fight.power - calm.fight.power == 16 - calm.ask("stat", "patience")


def test_rising_rock_can_end_the_game_unless_there_is_a_last_chance():
    for cards, phase in (((), Phase.OVER), (("last_chance",), Phase.FALLING)):
        bench = Bench(*cards)
        bench.lay(*["J........."] * 18)
        bench.suffer(3)
        assert bench.play.phase is phase


def test_no_blow_skips_a_form():
    bench = Bench(foe="zhulong")
    bench.fight.health, bench.fight.full_health = 300, 300
    assert bench.clear(4) > 300
    assert (bench.fight.health, bench.fight.form) == (200, 1)


@pytest.mark.parametrize(
    ("foe", "form", "clears", "paid"),
    [
        ("stone_lion", 0, (1, 2), (25, 300)),
        ("jiangshi", 0, (1, 1, 2), (100, 50, 300)),
        ("paper", 0, (2, 4), (300, 500)),
        ("bone", 0, (1, 2), (200, 225)),
        ("bone", 1, (1, 2), (75, 600)),
        ("bone", 2, (2, 4), (225, 2000)),
    ],
)
def test_rules_about_the_size_of_a_clear(foe, form, clears, paid):
    bench = Bench(foe=foe, form=form)
    assert tuple(map(bench.clear, clears)) == paid


@pytest.mark.parametrize(("foe", "paid"), [("water_ghost", [50, 100]), ("zhulong", [75, 150])])
def test_rules_about_the_height_of_a_clear(foe, paid):
    assert [Bench(foe=foe).clear(1, on=[HOLED] * below) for below in (2, 4)] == paid


def test_the_toad_wants_a_piece_and_then_another():
    bench = Bench(foe="toad")
    bench.fight.wish = "I"
    assert (bench.clear(1), bench.clear(1)) == (250, 75)


def test_nian_fears_red():
    bench = Bench(foe="nian")
    assert (bench.clear(1), bench.clear(1, row=".ZZLJJJJJJ")) == (50, 150)


def test_the_dragon_hides_one_pearl_at_a_time():
    bench = Bench(foe="dragon")
    bench.suffer(0)
    assert "".join(bench.play.board).count("Q") == 1
    assert (bench.clear(1), bench.clear(1, row=".GGGGQGGGG")) == (70, 400)


def test_the_ape_throws_at_the_column_it_marked():
    bench = Bench(foe="shanxiao")
    column = bench.fight.column
    bench.miss(8)
    assert [event.cells[0][0] for event in bench.events if event.what == RunEvent.ROCK] == [column]


def test_the_fox_mirrors_and_the_bull_shoves():
    fox, bull = Bench(foe="fox"), Bench(foe="bull")
    bull.fight.pieces = 8
    for bench in (fox, bull):
        bench.lay("L.......JJ")
        bench.suffer(0)
    assert (fox.play.board[-1], bull.play.board[-1]) == ("JJ..OO...L", "JL...OO..J")


def test_the_web_and_the_blaze_hasten_the_attack():
    spider, plain, blaze = Bench(foe="spider"), Bench(), Bench(foe="zhulong", form=2)
    spider.fight.column = 0
    for bench in (spider, plain, blaze):
        bench.lay(*[HOLED] * 6)
        bench.drop(BAR)
    assert spider.fight.beats == blaze.fight.beats == pytest.approx(plain.fight.beats - 1)


def test_the_rat_heals_by_the_players_own_holes():
    bench = Bench(foe="rat")
    bench.fight.health = 100
    bench.lay("JJJ.......", "..J.......", "G.GGGGGGGG")
    bench.suffer(0)
    assert bench.amounts(RunEvent.HEALED) == [0.02 * bench.fight.full_health]


def test_no_bar_falls_in_a_drought():
    bench = Bench(foe="drought")
    for _ in range(30):
        bench.miss()
        assert "I" not in (bench.play.piece.kind, *bench.play.queue)


def test_roots_cap_a_shaft_that_they_have_marked():
    bench = Bench(foe="tree")
    bench.fight.pieces = 8
    bench.lay(*[OPEN_LEFT] * 3)
    bench.drop(SQUARE)
    assert (bench.fight.column, terrain.deepest_shaft(bench.play.board)[0]) == (0, 3)
    bench.drop(SQUARE)
    assert (bench.play.lines, terrain.surface(bench.play.board, 0)) == (1, 20)


def test_taotie_swallows_a_column_then_a_card_and_then_hungers():
    bench = Bench(foe="taotie")
    bench.fight.pieces, bench.fight.column = 11, 9
    bench.lay(HOLED, HOLED)
    bench.drop(Piece("O", 0, 0))
    assert bench.play.board[-2:] == ["JJJJJ.JJJ."] * 2
    bench = Bench("drumroll", foe="taotie", form=1)
    assert (bench.fight.sealed, bench.clear(1)) == ("drumroll", 100)
    bench = Bench(foe="taotie", form=2)
    bench.fight.health = 100
    bench.miss(6)
    assert bench.amounts(RunEvent.HEALED) == [20_000]
