import msgspec
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rogue_bot import play_run
from game.engine.content import load_config
from game.rogue.rules import offers
from game.rogue.rules import run as rules
from game.rogue.rules.content import stage_at
from game.rogue.rules.state import Note, Run
from game.tetromino import moves
from game.tetromino.board import full_rows
from game.tetromino.play import Phase, Piece, What
from models_procedural.rogue.icons import ICONS
from models_procedural.rogue.sounds import Piece as Music
from tests.rogue.bench import CONTENT, HOLED, Bench

UPGRADES = st.lists(st.sampled_from(list(CONTENT.upgrades)), max_size=45)
ACTIONS = ("left", "right", "down", "drop", "drop", "turn", "turn_back", "hold", "wait")


def equipped(keys, **options):
    bench = Bench(**options)
    for key in keys:
        if offers.stacks_gained(bench.run, CONTENT, key):
            offers.grant(bench.run, CONTENT, key)
    return bench


def test_base_score_and_exp():
    paid = [Bench().clear(rows) for rows in (1, 2, 3, 4)]
    assert paid == [(100, 10), (300, 25), (600, 45), (1000, 80)]


def test_several_levels_queue_several_picks_and_the_game_stands_still():
    bench = Bench(level=1)
    bench.clear(4)
    run = bench.run
    assert (run.level, run.exp, run.picks) == (3, 80 - 30 - 45, 2)
    before = msgspec.json.encode(run)
    for action in ACTIONS:
        bench.tap(action)
    bench.wait(5)
    assert msgspec.json.encode(run) == before
    offers.pick(run, CONTENT, 0)
    assert len(run.offer) == 3
    offers.pick(run, CONTENT, 0)
    bench.wait(0.01)
    assert (run.offer, bench.play.phase) == ([], Phase.FALLING)


def test_a_reroll_shows_other_cards_until_none_is_left():
    run = Bench().run
    offers.deal(run, CONTENT)
    for allowed in (True, True, False):
        before = set(run.offer)
        assert offers.reroll(run, CONTENT) == allowed
        assert before.isdisjoint(run.offer) == allowed


def test_a_pair_brings_its_evolution():
    run = Bench("four_line_bonus", "quake").run
    offers.deal(run, CONTENT)
    assert "thunder" in run.offer


@given(st.integers(0, 999))
def test_an_offer_is_always_three_different_useful_cards(seed):
    run = Bench(seed=seed).run
    run.picks = 150
    offers.deal(run, CONTENT)
    while run.offer:
        assert len(set(run.offer)) == 3
        for key in run.offer:
            upgrade = CONTENT.upgrades[key]
            assert set(upgrade.needs) <= set(run.owned)
            assert not upgrade.most or run.owned.get(key, 0) + 1 + run.doubled <= upgrade.most
        offers.pick(run, CONTENT, run.picks % 3)


def test_removed_rows_feed_nothing():
    bench = equipped(["sweeper", "bounty", "quake", "wave", "relief", "miner"] * 3, level=1)
    bench.run.counters = {"sweeper": 9, "bounty": 3400}
    bench.clear(4, above=[HOLED.replace("J", "G")] * 12)
    assert (bench.play.lines, bench.play.score, bench.amounts(Note.GAINED)) == (4, 1000, [80])
    assert bench.swept == 1 + 1 + 3 + 2 * 2


def test_bosses():
    assert Bench("preview_plus_one", stage=2).ask("previews") == 1
    rocks, surge = Bench(stage=4), Bench(stage=7)
    for _ in range(9):
        rocks.clear(0)
    assert "".join(rocks.play.board).count("G") == 1
    surge.run.rising = 1
    surge.clear(0)
    assert surge.amounts(Note.ROSE) == [2]


def test_rising_rock_can_end_the_game():
    bench = Bench(stage=1)
    bench.lay(*["J........."] * 20)
    bench.run.rising = 1
    bench.drop(Piece("O", 3, -1))
    assert bench.play.phase is Phase.OVER


def test_fifteen_minutes_win_and_then_it_is_endless():
    assert sum(stage.seconds for stage in CONTENT.tuning.stages) == 15 * 60
    bench = Bench(stage=7)
    bench.run.stage_seconds = 100
    bench.clear(0)
    assert bench.run.won
    assert rules.is_halted(bench.run)
    rules.go_endless(bench.run)
    bench.wait(0.01)
    assert bench.play.piece
    near, far = (stage_at(CONTENT.tuning, number) for number in (8, 20))
    assert far.speed > near.speed
    assert far.rise < near.rise


@given(UPGRADES, st.integers(0, 9), st.randoms(use_true_random=False), st.integers(0, 999))
def test_random_play_keeps_the_state_legal_and_resumes_exactly(keys, stage, random, seed):
    bench, twin = (equipped(keys, stage=stage, seed=seed, level=1) for _ in range(2))
    for each in (bench, twin):
        each.lay(*["GGG....GGG", "JJJJ..JJJJ", "GGGG..GGGG"] * 3)
    for action in random.choices(ACTIONS, k=70):
        twin.run = msgspec.json.decode(msgspec.json.encode(twin.run), type=Run)
        for each in (bench, twin):
            if each.run.offer:
                offers.pick(each.run, CONTENT, seed % 3)
            each.tap(action)
            each.wait(0.25 if action == "wait" else 0.02)
        play = bench.play
        assert twin.run == bench.run
        assert not play.piece or moves.fits(play, CONTENT.rules, play.piece)
        assert play.phase in (Phase.CLEARING, Phase.OVER) or not full_rows(play.board)
    assert play.lines == sum(bench.amounts(What.CLEARED))
    assert play.score == sum(bench.amounts(What.SCORED))


def test_the_bot_repeats_a_run_exactly_and_picks_early():
    outcome = play_run(CONTENT, 1)
    assert outcome == play_run(CONTENT, 1)
    assert outcome.picks[0][0] < 40


def test_achievements_have_icons_and_each_lead_fills_its_bars():
    assert all(feat.icon in ICONS for feat in CONTENT.tuning.achievements.values())
    for music in load_config("rogue/music.toml", dict[str, Music]).values():
        assert sum(length for _, length in music.lead) == 8 * len(music.chords)
