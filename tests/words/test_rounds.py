import datetime
import random

import msgspec
import pytest
from msgspec.structs import replace

from game.engine.errors import PlayerError
from game.words.rules.codes import DIGITS, long_code
from game.words.rules.dealer import Choice, Dealer
from game.words.rules.design import Design
from game.words.rules.entries import Entry
from game.words.rules.library import achievements, levels, packs
from game.words.rules.palette import Palette
from game.words.rules.progress import Progress
from game.words.rules.round import Hint, Round, Verdict, clock_text

DAY = datetime.date(2030, 1, 31)
OWN = Design((Entry("KAYAK", "🛶", "皮艇"), Entry("CHINA", "🇨🇳"), Entry("ONE", "1️⃣", "一")), 6, 3)


def dealer(design=None, seed=1, **choice):
    return Dealer(design or Design(), Choice(**choice), random.Random(seed))


def win(playing, seconds=100.0):
    for answer in playing.puzzle.answers:
        playing.submit(answer.cells)
    playing.seconds = seconds
    return playing


def test_a_word_counts_from_either_end_and_only_once():
    playing = dealer().next_round(Progress())
    first, second = (answer.cells for answer in playing.puzzle.answers[:2])
    verdicts = [playing.submit(cells) for cells in (first[:-1], first, first[::-1], second[::-1])]
    assert verdicts == [Verdict.WRONG, Verdict.FOUND, Verdict.AGAIN, Verdict.FOUND]
    assert (playing.found, playing.mistakes, playing.won) == ([0, 1], 1, False)
    assert win(playing).won


@pytest.mark.parametrize(
    ("point", "cells"),
    [
        ((3.2, 2.9), (27,)),
        ((6.1, 3.9), (27, 28, 29, 30)),
        ((5.6, 5.2), (27, 36, 45)),
        ((0.8, 5.1), (27, 34, 41)),
        ((3.4, -9), (27, 19, 11, 3)),
    ],
)
def test_a_drag_snaps_to_eight_directions_and_stays_on_the_grid(point, cells):
    assert dealer().next_round(Progress()).puzzle.toward(27, *point) == cells


def test_hints_go_step_by_step_cost_time_and_run_out():
    playing = dealer().next_round(Progress())
    assert [playing.hint(3), playing.hint(), playing.hint(), playing.hint(3)] == [3, 3, 3, 0]
    assert (playing.hinted(3), playing.hinted(0), playing.seconds) == (Hint.END, Hint.START, 40)
    while playing.hint() is not None:
        pass
    assert playing.seconds == 150
    assert (clock_text(playing.seconds), clock_text(3661)) == ("02:30", "1:01:01")


@pytest.mark.parametrize("damage", [('"size":8', '"size":9'), ('"found":[]', '"found":[7]')])
def test_a_saved_round_comes_back_whole_or_not_at_all(damage):
    playing = dealer().next_round(Progress())
    playing.hint()
    saved = msgspec.json.encode(playing).decode()
    assert msgspec.json.decode(saved, type=Round) == playing
    with pytest.raises(msgspec.DecodeError):
        msgspec.json.decode(saved.replace(*damage), type=Round)


def test_a_short_code_gives_a_friend_the_same_puzzle_however_it_is_typed():
    for pack, level in zip(packs(), [*levels()] * 4, strict=False):
        mine = dealer(pack=pack, level=level)
        playing = mine.next_round(Progress())
        code = mine.short_code(playing)
        wide = "".join(chr(ord(char) + 0xFEE0) for char in code)
        for typed in (code, f" {code.lower().replace('-', ' ').replace('0', 'o')}\n", wide):
            assert dealer(seed=2).coded_round(typed).puzzle == playing.puzzle


def test_codes_keep_their_meaning_between_runs_and_machines():
    assert dealer().coded_round("4HD7J-1FJHG").puzzle.rows[0] == "YNINSAEW"


def test_a_mistyped_code_is_refused():
    code = dealer().short_code(dealer().next_round(Progress())).replace("-", "")
    slips = [code[:at] + digit + code[at + 1 :] for at in range(10) for digit in DIGITS[::5]]
    for wrong in {*slips, "", "UUUUUUUUUU", code[1:], "FCW" + "A" * 40, "9" * 5000} - {code}:
        with pytest.raises(PlayerError):
            dealer().coded_round(wrong)


def test_a_custom_puzzle_needs_the_same_list_or_the_long_code():
    teacher = dealer(OWN, pack="custom")
    playing = teacher.next_round(Progress())
    short, whole = teacher.short_code(playing), long_code(playing.puzzle)
    reordered = replace(OWN, own_entries=OWN.entries[::-1])
    assert dealer(reordered).coded_round(short).puzzle == playing.puzzle
    assert dealer().coded_round(whole.lower()).puzzle == playing.puzzle
    with pytest.raises(PlayerError, match="完整代码"):
        dealer().coded_round(short)
    with pytest.raises(PlayerError, match="缺了一部分"):
        dealer().coded_round(whole[:-8])


def test_the_daily_challenge_is_everyones_and_ranked_once():
    progress, today = Progress(), dealer().daily_round(DAY)
    assert today == dealer(OWN, seed=2, pack="custom").daily_round(DAY)
    assert today.puzzle != dealer().daily_round(DAY + datetime.timedelta(1)).puzzle
    progress.record(win(today, 90), DAY)
    progress.record(win(dealer().daily_round(DAY), 5), DAY)
    assert (progress.best("daily"), progress.days) == (90, {"2030-01-31": 90})


def test_a_streak_lasts_until_a_day_is_missed():
    progress, days = Progress(), [DAY + datetime.timedelta(n) for n in range(9)]
    earned = [progress.record(win(dealer().daily_round(day)), day).earned for day in days[:7]]
    assert [progress.streak(day) for day in days[6:]] == [7, 7, 0]
    assert "streak" in earned[6] and "streak" not in earned[5]


def test_best_times_are_kept_by_level_and_never_for_a_friends_puzzle():
    progress, mine = Progress(), dealer()
    times = (80, 90, 60, 70, 99, 95)
    outcomes = [progress.record(win(mine.next_round(progress), each), DAY) for each in times]
    assert [outcome.record for outcome in outcomes] == [False, False, True, False, False, False]
    shared = mine.coded_round(mine.short_code(mine.next_round(progress)))
    assert progress.record(win(shared, 1), DAY).earned == ["friend"]
    assert [time.seconds for time in progress.times["normal"]] == [60, 70, 80, 90, 95]
    assert progress.best("hard") is None
    assert mine.next_round(progress).recipe.stage == levels()["normal"].stages[0] + 6


def test_every_achievement_can_be_earned():
    progress = Progress()
    for seed, pack in enumerate([*packs(), "custom"] * 8):
        mine, day = dealer(seed=seed, pack=pack, level="master"), DAY + datetime.timedelta(seed)
        playing = mine.daily_round(day) if seed < 7 else mine.next_round(progress)
        progress.record(win(playing, 30), day)
    progress.record(Round(playing.puzzle), DAY)
    assert sorted(progress.earned) == sorted(achievements())


def test_applying_a_design_plays_it_unless_only_its_looks_changed():
    animals = dealer(pack="animals", level="hard")
    assert animals.redesigned(Design(timer=False)).choice == Choice("animals", "hard")
    assert animals.redesigned(Design(size=9)).choice.pack == "custom"
    assert dealer(OWN, pack="custom").redesigned(Design()).choice == Choice()


@pytest.mark.parametrize(
    ("colors", "fault"),
    [
        ({"letter": "#777777"}, "网格背景色的对比度只有 4.4"),
        ({"found": "#000044"}, "已找到高亮色的对比度"),
        ({"select": "#ffffee"}, "选择高亮色与网格背景色太接近"),
        ({"select": "#35dc82"}, "选择高亮色与已找到高亮色太接近"),
    ],
)
def test_colours_must_stay_readable(colors, fault):
    assert Palette().faults() == []
    assert Palette("#10162e", "#ffffff", "#c2410c", "#15803d", "#202040").faults() == []
    assert fault in Palette(**colors).faults()[0]
