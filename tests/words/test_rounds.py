import datetime
import random

import msgspec
import pytest
from msgspec.structs import replace

from game.engine.errors import PlayerError
from game.words.rules.codes import DIGITS, long_code
from game.words.rules.dealer import Choice, Dealer
from game.words.rules.directions import Direction
from game.words.rules.entries import Entry, make_entry
from game.words.rules.library import achievements, levels, packs
from game.words.rules.lists import WordList
from game.words.rules.palette import Palette
from game.words.rules.progress import Progress
from game.words.rules.round import Hint, Round, Verdict, clock_text
from game.words.rules.teams import Match

DAY = datetime.date(2030, 1, 31)
WORDS = (make_entry("kayak", "🛶", "皮艇"), make_entry("China", "🇨🇳"), make_entry("of", "", "的"))
OWN = WordList("第一课", WORDS, 6, 3)


def dealer(words=None, seed=1):
    return Dealer({1: words or WordList()}, random.Random(seed))


def deal(words=None, seed=1, progress=None, **choice):
    return dealer(words, seed).next_round(Choice(**choice), progress or Progress())


def cells_of(playing, word):
    return next(answer.cells for answer in playing.puzzle.answers if answer.entry.word == word)


def win(playing, seconds=100.0):
    for answer in playing.puzzle.answers:
        playing.submit(answer.cells)
    playing.seconds = seconds
    return playing


def test_a_word_counts_from_either_end_and_only_once():
    playing = deal()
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
    assert deal().puzzle.toward(27, *point) == cells


def test_hints_go_step_by_step_cost_time_and_run_out():
    playing = deal()
    assert [playing.hint(3), playing.hint(), playing.hint(), playing.hint(3)] == [3, 3, 3, 0]
    assert (playing.hinted(3), playing.hinted(0), playing.seconds) == (Hint.END, Hint.START, 40)
    while playing.hint() is not None:
        pass
    assert playing.seconds == 150
    assert (clock_text(playing.seconds), clock_text(3661)) == ("02:30", "1:01:01")


@pytest.mark.parametrize(
    "damage", [('"size":8', '"size":9'), ('"found":[]', '"found":[7]'), ('"day":""', '"day":"x"')]
)
def test_a_saved_round_comes_back_whole_or_not_at_all(damage):
    playing = deal()
    playing.hint()
    saved = msgspec.json.encode(playing).decode()
    assert msgspec.json.decode(saved, type=Round) == playing
    with pytest.raises(msgspec.DecodeError):
        msgspec.json.decode(saved.replace(*damage), type=Round)


def test_a_short_code_gives_a_friend_the_same_puzzle_however_it_is_typed():
    for pack, level in zip(packs(), [*levels()] * 8, strict=False):
        playing = deal(pack=pack, level=level)
        code = dealer().short_code(playing)
        wide = "".join(chr(ord(char) + 0xFEE0) for char in code)
        for typed in (code, f" {code.lower().replace('-', ' ').replace('0', 'o')}\n", wide):
            assert dealer(seed=2).coded_round(typed).puzzle == playing.puzzle


def test_codes_keep_their_meaning_between_runs_and_machines():
    assert dealer().coded_round("F11K-SX10-YCGB").puzzle.rows[0] == "IIUIGLDM"


def test_a_code_is_offered_only_while_it_still_gives_the_puzzle():
    playing = deal(OWN, pack="custom")
    assert dealer(replace(OWN, own_entries=WORDS[:2])).short_code(playing) is None
    assert dealer().short_code(replace(deal(), puzzle=deal(seed=2).puzzle)) is None
    with pytest.raises(PlayerError, match="旧版本"):
        dealer().coded_round("4HD7J-1FJHG")
    sums = deal(pack="pairs").puzzle
    assert dealer().coded_round(long_code(sums)).puzzle == sums


def test_a_mistyped_code_is_refused():
    code = dealer().short_code(deal()).replace("-", "")
    slips = [code[:at] + digit + code[at + 1 :] for at in range(12) for digit in DIGITS[::5]]
    for wrong in {*slips, "", "UUUUUUUUUUUU", code[1:], "FCW" + "A" * 40, "9" * 5000} - {code}:
        with pytest.raises(PlayerError):
            dealer().coded_round(wrong)


def test_a_custom_puzzle_needs_the_same_list_or_the_long_code():
    downwards = replace(OWN, directions=(Direction.SOUTH,))
    playing = deal(downwards, pack="custom")
    short, whole = dealer(downwards).short_code(playing), long_code(playing.puzzle)
    reordered = replace(OWN, own_entries=OWN.entries[::-1])
    assert dealer(reordered).coded_round(short).puzzle == playing.puzzle
    assert dealer().coded_round(whole.lower()).puzzle == playing.puzzle
    with pytest.raises(PlayerError, match="完整代码"):
        dealer().coded_round(short)
    with pytest.raises(PlayerError, match="缺了一部分"):
        dealer().coded_round(whole[:-8])


def test_the_daily_challenge_is_everyones_and_ranked_once():
    progress, today = Progress(), dealer().daily_round(DAY)
    assert today == dealer(OWN, seed=2).daily_round(DAY)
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
    outcomes = [
        progress.record(win(mine.next_round(Choice(), progress), each), DAY) for each in times
    ]
    assert [outcome.record for outcome in outcomes] == [False, False, True, False, False, False]
    shared = mine.coded_round(mine.short_code(mine.next_round(Choice(), progress)))
    assert progress.record(win(shared, 1), DAY).earned == ["friend"]
    assert [time.seconds for time in progress.times["normal"]] == [60, 70, 80, 90, 95]
    assert progress.best("hard") is None
    assert mine.next_round(Choice(), progress).recipe.stage == levels()["normal"].stages[0] + 6


def test_every_achievement_can_be_earned():
    progress = Progress()
    for seed, pack in enumerate([*packs(), "custom"] * 4 + ["pairs"] * 4):
        day = DAY + datetime.timedelta(seed)
        playing = deal(seed=seed, pack=pack, level="master")
        playing = dealer().daily_round(day) if seed < 7 else playing
        progress.record(win(playing, 30), day)
    for board in ("", "review", "review", "review"):
        progress.record(Round(playing.puzzle, board=board), DAY)
    assert sorted(progress.earned) == sorted(achievements())


@pytest.mark.parametrize("level", levels())
def test_a_list_is_played_at_any_level_and_the_easiest_never_reads_backwards(level):
    rounds = [deal(OWN, seed, pack="custom", level=level) for seed in range(30)]
    answers = [answer for playing in rounds for answer in playing.puzzle.answers]
    assert {answer.entry for answer in answers} == set(WORDS)
    strides = {answer.cells[1] - answer.cells[0] for answer in answers}
    assert (strides == {1, 6, 7}) == (level == "easy")


def test_beginners_get_no_rare_words():
    def words(level):
        rounds = (deal(seed=seed, pack="animals", level=level) for seed in range(20))
        return {answer.entry.word for playing in rounds for answer in playing.puzzle.answers}

    assert [bool(words(level) & packs()["animals"].rare) for level in ("easy", "hard")] == [0, 1]


def test_a_picture_that_could_be_another_word_comes_with_its_meaning():
    clues = {"APPLE": "🍎", "SON": "👦", "FRY": "🫔", "WRAP": "🫔", "OF": "", "PINATA": "🪅"}
    words = WordList("", tuple(Entry(*clue) for clue in clues.items()), 8, 6)
    puzzle = deal(words, pack="custom").puzzle
    told = {each.entry.word for at, each in enumerate(puzzle.answers) if puzzle.picture_tells(at)}
    assert told == {"APPLE", "PINATA"}


def test_a_word_inside_an_answer_is_no_mistake():
    words = WordList("", tuple(Entry(word, "") for word in ("PEN", "PENCIL", "BEAR")), 8, 3)
    playing = deal(words, pack="custom")
    inside = cells_of(playing, "PENCIL")[:3]
    assert playing.submit(cells_of(playing, "BEAR")[1:]) is Verdict.OTHER_WORD
    assert playing.submit(inside) is Verdict.FOUND
    assert playing.cells_of(playing.found[0]) == inside
    assert playing.submit(cells_of(playing, "PEN")) is Verdict.AGAIN
    assert playing.mistakes == 0 and len(playing.missing) == 2


def test_hinted_words_come_back_until_they_are_found_unaided():
    progress, playing = Progress(), deal()
    hinted = [playing.puzzle.answers[playing.hint(index)].entry.word for index in (1, 3)]
    progress.note_words(win(playing))
    review = dealer().review_round(Choice(), progress)
    assert set(hinted) < {answer.entry.word for answer in review.puzzle.answers}
    review.hint(review.answer_on(cells_of(review, hinted[0])))
    progress.note_words(win(review))
    assert list(progress.to_review) == hinted[:1]
    progress.record(review, DAY)
    assert not progress.times and "friend" not in progress.earned


def test_teams_score_in_turn_and_revealed_words_score_nothing():
    match = Match(Choice(), 10, dealer().lesson_round(Choice(), 10), [0, 0, 0])
    answers = match.round.puzzle.answers
    for cells in (answers[0].cells, answers[0].cells, answers[1].cells[:2], answers[1].cells):
        match.submit(cells)
    assert (match.scores, match.turn, match.finders) == ([1, 1, 0], 2, {0: 0, 1: 1})
    assert (match.reveal(7), match.reveal(7), match.submit(answers[7].cells)) == (
        7,
        2,
        Verdict.AGAIN,
    )
    match.adjust(2, -1)
    match.go_on(dealer().lesson_round(Choice(), 10))
    assert (match.scores, match.leaders, match.finders) == ([1, 1, 0], [0, 1], {})


@pytest.mark.parametrize("pack", packs())
def test_a_lesson_can_hold_as_many_words_as_are_offered(pack):
    choice = Choice(pack, "easy")
    count = dealer().most_words(choice)
    assert count >= 15 and len(dealer().lesson_round(choice, count).puzzle.answers) == count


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
