"""The course of a run: pay, picks, roads and stops, codes and records."""

import datetime

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rogue_bot import play_run
from game.engine.errors import PlayerError
from game.rogue import wording
from game.rogue.rules import codes, offers, records, road
from game.rogue.rules import run as rules
from game.rogue.rules.content import lockable, stage_at
from game.rogue.rules.state import Road, Run, RunEvent, Setup
from game.tetromino import moves
from game.tetromino.board import full_rows
from game.tetromino.play import Phase, What
from models_procedural.rogue.icons import ICONS
from tests.rogue.bench import CONTENT, HOLED, Bench

UPGRADES = st.lists(st.sampled_from(list(CONTENT.upgrades)), max_size=45)
ACTIONS = ("left", "right", "down", "drop", "drop", "turn", "turn_back", "hold", "wait")
SIX = ("blast", "salvage", "brink", "brink", "sheath", "miner", "purse")
TODAY = datetime.date(2030, 1, 31)


def equipped(keys, **options):
    bench = Bench(**options)
    for key in keys:
        if offers.stacks_gained(bench.run, CONTENT, key):
            offers.grant(bench.run, CONTENT, key)
    return bench


def visiting(stop, *cards, coins=500):
    bench = Bench(*cards)
    bench.run.coins, bench.run.roads = coins, [Road("event", "fox", stop)]
    road.take_road(bench.run, CONTENT, 0)
    return bench


def test_base_score_and_exp():
    benches = [Bench() for _ in range(4)]
    paid = [(bench.clear(rows), bench.run.exp) for rows, bench in enumerate(benches, 1)]
    assert paid == [(100, 10), (300, 25), (600, 45), (1000, 80)]


def test_spins_back_to_back_and_perfect_clears_are_paid_as_damage():
    bench = Bench()
    assert bench.spin() == 1400
    bench.miss()
    assert (bench.clear(4, chained=True), bench.clear(4, on=())) == (1500, 4000)
    assert bench.fight.full_health - bench.fight.health == bench.play.score == 6900


def test_a_strike_is_counted_card_by_card():
    bench = Bench("score_multiplier", "four_line_bonus", "miner", foe="paper")
    damage = bench.clear(4, row=".GGGGGGGGG")
    sources, (base, added, *percents) = zip(*bench.steps(), strict=True)
    assert sources == ("clear", "miner", "four_line_bonus", "score_multiplier", "paper")
    assert damage == round((base + added) * percents[0] * percents[1] * percents[2] / 100**3)


def test_picks_queue_up_to_two_and_the_game_stands_still():
    bench = Bench(level=1)
    run = bench.run
    run.exp = 10_000
    bench.clear(4)
    assert (run.level, run.picks) == (3, 2)
    before = msgspec.json.encode(run)
    for action in ACTIONS:
        bench.tap(action)
    bench.wait(5)
    assert msgspec.json.encode(run) == before
    run.exp = 0
    offers.pick(run, CONTENT, 0)
    assert len(run.offer) == 3
    offers.skip(run, CONTENT)
    bench.wait(0.01)
    assert (run.offer, bench.play.phase, len(run.owned)) == ([], Phase.FALLING, 1)
    assert run.coins >= CONTENT.tuning.skip_coins


def test_a_reroll_shows_other_cards_for_nothing_and_then_for_coins():
    run = Bench().run
    run.rerolls, run.coins = 1, CONTENT.tuning.reroll_price
    offers.deal(run, CONTENT)
    for allowed in (True, True, False):
        before = set(run.offer)
        assert offers.reroll(run, CONTENT) == allowed
        assert before.isdisjoint(run.offer) == allowed


def test_banished_and_locked_cards_are_never_offered():
    run = Bench(locked=tuple(lockable(CONTENT.tuning))).run
    run.banishes = 1
    offers.deal(run, CONTENT)
    gone, *others = run.offer
    assert (offers.banish(run, CONTENT, 0), offers.banish(run, CONTENT, 0)) == (True, False)
    assert run.offer[1:] == others
    assert not {gone, *run.setup.locked} & set(offers.draw(run, CONTENT, "level", 99))


def test_full_slots_cost_a_card_that_nothing_needs():
    run = Bench(*SIX).run
    assert offers.discardable(run, CONTENT, "quarry") == ["salvage", "sheath", "purse", "brink"]
    offers.take(run, CONTENT, "hold")
    offers.take(run, CONTENT, "quarry", "brink")
    assert list(run.owned) == ["blast", "salvage", "sheath", "miner", "purse", "hold", "quarry"]
    assert run.coins == 2 * CONTENT.tuning.discard_coins


def test_no_card_for_later_stages_is_offered_in_the_finale():
    late = {"first_strike", "double_growth", "dice", "relief", "interest", "exp_multiplier"}
    offered = [
        set(offers.draw(Bench(stage=n).run, CONTENT, "level", 99)) & late for n in (9, 11, 12)
    ]
    assert offered == [late, set(), late]


def test_a_dry_pool_in_the_finale_still_offers_three_cards_that_work():
    pairs = ("combo_bonus", "wave", "four_line_bonus", "quake", "gambler", "jackpot")
    run = Bench(*pairs, stage=11).run
    run.owned |= {key: CONTENT.upgrades[key].most for key in pairs}
    for key, card in CONTENT.upgrades.items():
        if card.most and not card.slot and set(card.needs) <= set(pairs):
            run.owned[key] = card.most
    del run.owned["burden"]  # it adds a slot
    run.banished, run.shields = ["burden"], CONTENT.tuning.most_shields
    assert sum(offers.can_work(run, CONTENT, key) for key in CONTENT.upgrades) < 3
    offers.deal(run, CONTENT)
    assert len(set(run.offer)) == 3
    assert not {"dice", "double_growth", *run.banished, *run.owned} & set(run.offer)
    before, taken = set(run.owned), run.offer[2]
    offers.pick(run, CONTENT, 2, "quake")
    assert set(run.owned) ^ before == {taken, "quake", "thunder"}


def test_a_pair_brings_its_evolution():
    run = Bench("four_line_bonus", "quake").run
    offers.deal(run, CONTENT)
    assert "thunder" in run.offer


@pytest.mark.parametrize("seed", range(4))
def test_an_offer_is_always_three_different_cards_that_can_work(seed):
    bench = Bench(seed=seed)
    run = bench.run
    run.picks = 120
    offers.deal(run, CONTENT)
    while run.offer:
        assert len(set(run.offer)) == 3
        assert not all(offers.needs_room(run, CONTENT, key) for key in run.offer)
        for key in run.offer:
            card = CONTENT.upgrades[key]
            assert set(card.needs) <= set(run.owned)
            assert not card.most or run.owned.get(key, 0) < card.most
            assert key != "bulwark" or run.shields or "mason" in run.owned
        offers.pick(run, CONTENT, run.picks % 3)
        assert len(bench.ask("slotted")) <= bench.ask("stat", "slots")


def test_removed_rows_feed_nothing():
    bench = equipped(["sweeper", "quake", "relief", "miner"] * 3, level=1)
    bench.run.counters = {"sweeper": 5}
    bench.clear(4, on=[HOLED.replace("J", "G")] * 12)
    assert (bench.play.lines, bench.play.score, bench.amounts(RunEvent.GAINED)) == (4, 1000, [80])
    assert bench.swept > 3


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_way_through_a_run_and_on(seed):
    bench, kinds = Bench(seed=seed), set()
    run = bench.run
    run.met = run.met[:1]
    while run.stage < 16:
        run.fight.health, run.fight.form = 1, len(CONTENT.foes[run.fight.foe].forms) - 1
        bench.clear(4)
        assert run.celebrating == (run.stage == 12)
        if run.celebrating:
            ranks = [CONTENT.foes[foe].rank for foe in run.met]
            assert (ranks[3::4], len(set(run.met))) == (["boss", "boss", "finale"], 12)
            rules.go_endless(run, CONTENT)
        while run.offer:
            offers.skip(run, CONTENT)
        assert len({way.kind for way in run.roads}) == 3
        kinds |= {way.kind for way in run.roads}
        road.take_road(run, CONTENT, run.stage % 3)
        if run.visit:
            road.leave(run, CONTENT)
    assert kinds == {"elite", "shop", "rest", "event"}
    assert stage_at(CONTENT.tuning, 10**6).health > stage_at(CONTENT.tuning, 16).health


def test_runs_meet_different_foes():
    runs = [rules.new_run(CONTENT, Setup(seed)) for seed in range(1, 40)]
    assert len({run.fight.foe for run in runs}) == 6
    assert len({road.next_boss(run, CONTENT) for run in runs}) == 4


def test_the_shop_sells_each_thing_once_to_those_who_can_pay():
    run = visiting("shop", coins=80).run
    ware = run.visit.wares[0]
    price = road.price(run, CONTENT, ware)
    for key in (ware, ware, "bag"):
        road.choose(run, CONTENT, key)
    assert (run.owned, run.coins, run.extra_slots) == ({ware: 1}, 80 - price, 0)
    assert [road.obstacle(run, CONTENT, key) for key in (ware, "bag")] == ["taken", "coins"]


@pytest.mark.parametrize(
    ("stop", "option"),
    [(key, each) for key, stop in CONTENT.stops.items() for each in stop.options],
)
def test_every_option_changes_the_run_and_is_harmless_to_a_player_with_nothing(stop, option):
    assert CONTENT.stops[stop].options[option].icon in ICONS
    rich, poor = visiting(stop, "brink", "haste"), visiting(stop, coins=0)
    rich.lay(HOLED)
    before = msgspec.json.decode(msgspec.json.encode(rich.run))
    for bench in (rich, poor):
        road.choose(bench.run, CONTENT, option)
        road.leave(bench.run, CONTENT)
    after = msgspec.json.decode(msgspec.json.encode(rich.run))
    changed = {key for key in before if before[key] != after[key]}
    wounded = rich.run.fight.health < rich.run.fight.full_health
    assert wounded or changed - {"luck", "visit", "fight", "met", "tally"}
    assert poor.run.coins >= 0


@given(UPGRADES, st.sampled_from(list(CONTENT.foes)), st.randoms(use_true_random=False))
def test_random_play_keeps_the_state_legal_and_resumes_exactly(keys, foe, random):
    bench, twin = (equipped(keys, foe=foe, level=1, difficulty=10) for _ in range(2))
    for each in (bench, twin):
        each.lay(*["GGG....GGG", "JJJJ..JJJJ", "GGGG..GGGG"] * 3)
        each.fight.beats, each.fight.power = 3, 3
    for action in random.choices(ACTIONS, k=60):
        twin.run = msgspec.json.decode(msgspec.json.encode(twin.run), type=Run)
        for each in (bench, twin):
            if each.run.offer:
                offers.pick(each.run, CONTENT, 0)
            each.tap(action)
            each.wait(0.25 if action == "wait" else 0.02)
        play = bench.play
        assert twin.run == bench.run
        assert not play.piece or moves.fits(play, CONTENT.rules, play.piece)
        assert play.phase in (Phase.CLEARING, Phase.OVER) or not full_rows(play.board)
    assert (play.lines, play.score) == (sum(bench.amounts(What.CLEARED)), bench.scored)


def test_a_bot_repeats_a_run_exactly_and_none_runs_away():
    assert play_run(CONTENT, Setup(1)) == play_run(CONTENT, Setup(1))
    greedy = play_run(CONTENT, Setup(2), "exp", 3)
    assert (greedy.level <= 60, greedy.most_waiting <= 3) == (True, True)


SETUPS = st.builds(
    Setup,
    st.integers(1, codes.SEEDS - 1),
    st.sampled_from(list(CONTENT.characters)),
    st.integers(1, 10),
    st.integers(0, 12).map(lambda count: tuple(lockable(CONTENT.tuning)[:count])),
)


@given(SETUPS)
def test_a_seed_code_holds_the_whole_setup_however_it_is_typed(setup):
    code = codes.encode(CONTENT, setup)
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
    sloppy = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')}\n"
    assert {codes.decode(CONTENT, typed) for typed in (code, wide, sloppy)} == {setup}


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "12 位"), ("ABCD-EFGH", "8 位"), ("种子", "种"), ("0" * 12, "抄错")]
)
def test_a_wrong_code_says_why(typed, cause):
    with pytest.raises(PlayerError, match=cause):
        codes.decode(CONTENT, typed)


def test_each_day_has_its_own_run():
    days = [codes.daily(CONTENT, TODAY + datetime.timedelta(days)) for days in range(5)]
    assert len({day.seed for day in days}) == len({day.character for day in days}) == 5
    assert days[0] == codes.daily(CONTENT, TODAY)


def test_a_win_counts_once_and_opens_the_next_rung_and_a_card():
    kept, run = records.Records(), Bench(difficulty=9).run  # by a seed code
    assert len(records.locked_cards(kept, CONTENT)) == 12 <= codes.LOCK_BITS
    run.won = True
    for score in (500, 900):
        records.record_run(
            kept, run, CONTENT, records.Result(score, 1, 1, 1, TODAY, True, run.number)
        )
    records.watch_run(kept, run, CONTENT)
    assert (kept.games, len(kept.history)) == ({"rogue": 1, "wins": 1}, 1)
    assert [result.score for result in kept.results["rogue"]] == [900]
    assert records.top_difficulty(kept, CONTENT) == 2
    assert "execute" not in records.locked_cards(kept, CONTENT)


def test_every_rung_is_harder_and_every_achievement_has_an_icon():
    assert len({tuple(rung.stats.items()) for rung in CONTENT.ladder}) == 10
    assert all(feat.icon in ICONS for feat in CONTENT.tuning.achievements.values())


def test_large_numbers_stay_short():
    amounts = (9_999_999, 12_345_678, 987_654_321, 10**15, 10**40)
    assert list(map(wording.number, amounts)) == [
        "9,999,999",
        "1234万",
        "9.8亿",
        "1000万亿",
        "1.0e40",
    ]
    assert all(len(wording.short(7**power)) <= 7 for power in range(100))
