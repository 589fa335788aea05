import itertools
import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.text.emoji import is_emoji
from game.engine.ui.emoji_picker import in_group
from game.words.rules.entries import Entry
from game.words.rules.feasibility import refusal
from game.words.rules.generator import generate
from game.words.rules.library import levels, packs
from game.words.rules.packing import pack
from game.words.rules.puzzle import COUNTS, SEEDS, SIZES, STAGES, Recipe
from game.words.rules.vocabulary import Vocabulary, blocked_words
from tests.words import solver

UNLIKE = list("🍕🚀🌲📚⭐🐙🎸🌈🔥🎲🧲🪁🎁🦋🍌🔔")


def listed(words, emoji=UNLIKE):
    return Vocabulary(map(Entry, words.split(), itertools.cycle(emoji)))


def checked(vocabulary, size, count, stage=8, seed=0):
    puzzle = generate(Recipe("", size, count, stage, seed), vocabulary)
    answers = [answer.entry.word for answer in puzzle.answers]
    assert len(set(answers)) == count and len(puzzle.rows) == size
    forbidden = {each.word for each in vocabulary.candidates} | set(blocked_words())
    forbidden |= {3 * letter for letter in string.ascii_uppercase}
    solver.check(puzzle.rows, answers, forbidden)
    return puzzle


def words_of(puzzle):
    return {answer.entry.word for answer in puzzle.answers}


@pytest.mark.parametrize("size", SIZES)
def test_every_allowed_setting_gives_a_sound_puzzle(size):
    entries = [entry for entry in packs()["mixed"].entries if len(entry.word) <= size]
    vocabulary = Vocabulary(entries)
    for count in COUNTS:
        if refused := refusal(vocabulary, size, count):
            assert (size, count, refused.remedy) == (6, 8, (7, 8))
            continue
        for stage in STAGES[1::2]:
            checked(vocabulary, size, count, stage, seed=size * count * stage)


# Few letters, so that palindromes, reversals and words within words are common.
@given(
    words=st.sets(st.text("ABERST", min_size=3, max_size=10), min_size=3, max_size=16),
    size=st.sampled_from(SIZES),
    count=st.sampled_from(COUNTS),
    stage=st.sampled_from(STAGES[1:]),
    seed=st.integers(0, SEEDS[-1]),
)
def test_any_list_gets_a_sound_puzzle_or_a_refusal_whose_advice_works(
    words, size, count, stage, seed
):
    vocabulary = listed(" ".join(sorted(words)))
    if refused := refusal(vocabulary, size, count):
        if not refused.remedy:
            assert any(a in b or a[::-1] in b for a, b in itertools.permutations(words, 2))
            return
        size, count = refused.remedy
        assert refusal(vocabulary, size, count) is None
    checked(vocabulary, size, count, stage, seed)


@pytest.mark.parametrize("name", packs())
def test_every_pack_plays_at_every_level(name):
    for level in levels().values():
        checked(packs()[name].vocabulary, level.size, level.count, level.stages[1])
        playable = [entry for entry in packs()[name].entries if len(entry.word) <= level.size]
        assert level.size == 6 or len(playable) == len(packs()[name].entries)
        assert refusal(Vocabulary(playable), level.size, level.count) is None


def test_the_packs_are_many_and_their_clues_distinct():
    themed = [pack for name, pack in packs().items() if name not in ("mixed", "pairs")]
    entries = [entry for pack in themed for entry in pack.entries]
    assert len(themed) >= 8 and len(entries) >= 250
    assert len({e.word for e in entries}) == len({e.emoji for e in entries}) == len(entries)
    assert {len(entry.word) for entry in packs()["mixed"].entries} == {4, 5, 6, 7}
    assert len({pack.number for pack in packs().values()}) == len(packs())
    assert Entry("RAINBOW", "🌧️+🏹", "彩虹") in packs()["pairs"].entries
    for entry in (*entries, *packs()["pairs"].entries):
        assert entry.meaning and all(map(is_emoji, entry.pictures)), entry


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("BANANA ROCKET GUITAR SPIDER CASTLE MONKEY", 6),
        ("TREE BOOK STAR FISH MOON KITE DRUM LAMP", 6),
        ("PIZZA TIGER HOUSE CLOUD BREAD SNAKE ROBOT", 6),
        ("BANANA ROCKET GUITAR SPIDER CASTLE MONKEY PENCIL DOLPHIN", 7),
    ],
)
def test_a_grid_with_hardly_a_spare_cell_is_still_filled(words, size):
    vocabulary, count = listed(words), len(words.split())
    assert refusal(vocabulary, size, count) is None
    assert len({checked(vocabulary, size, count, seed=seed).letters for seed in range(6)}) == 6


def test_the_packer_gives_up_on_no_layout_that_exists():
    for size, count in ((6, 7), (6, 8), (7, 8)):
        for lengths in itertools.combinations_with_replacement(range(size, 2, -1), count):
            assert pack(size, lengths) or not pack(size, lengths, 10**9)


def test_words_that_hide_in_each_other_or_look_alike_never_meet_yet_all_appear():
    words = "STAR STARFISH RATS KAYAK CAR BUS HAND PALM CAT DOG"
    vocabulary = listed(words, ["⭐", "🐠", "🐀", "🛶", "🚗", "🚌", "✋🏻", "✋🏿", "🐱", "🐶"])
    teams = [words_of(checked(vocabulary, 8, 5, seed=seed)) for seed in range(60)]
    assert set().union(*teams) == set(words.split())
    for rivals in ({"STAR", "STARFISH", "RATS"}, {"CAR", "BUS"}, {"HAND", "PALM"}):
        assert all(len(team & rivals) <= 1 for team in teams)


def test_later_stages_have_longer_words_and_harder_directions():
    def sample(stage):
        puzzles = [
            generate(Recipe("", 8, 5, stage, s), packs()["mixed"].vocabulary) for s in range(60)
        ]
        runs = [answer.cells for puzzle in puzzles for answer in puzzle.answers]
        strides = [cells[1] - cells[0] for cells in runs]
        return sum(map(len, runs)), sum(stride not in (1, 8) for stride in strides), set(strides)

    (_, _, easy), (letters, awkward, first), (more_letters, more_awkward, _) = map(
        sample, (0, 2, 15)
    )
    assert easy == {1, 8, 9}
    assert first == {1, -1, 7, -7, 8, -8, 9, -9}
    assert more_letters > letters and more_awkward > awkward


@pytest.mark.parametrize(
    ("words", "size", "count", "reason", "remedy"),
    [
        ("CAT DOG", 8, 3, "只有 2 个单词", None),
        ("CAT DOG PIG COW", 8, 5, "只有 4 个单词", (8, 4)),
        ("CAT DOG STRAWBERRY", 8, 3, "STRAWBERRY 有 10 个字母", (10, 3)),
        ("BANANA ROCKET GUITAR SPIDER CASTLE MONKEY PENCIL", 6, 7, "摆不下 7 个", (7, 7)),
        ("MICROPHONE ONE CAT DOG", 8, 4, "放不下。MICROPHONE 和 ONE", (10, 3)),
        ("STAR FISH STARFISH CAT DOG", 8, 4, "STARFISH 和 FISH", (8, 3)),
    ],
)
def test_a_refusal_gives_its_reason_and_settings_that_do(words, size, count, reason, remedy):
    refused = refusal(listed(words), size, count)
    assert reason in refused.reason and refused.remedy == remedy


def test_one_emoji_for_a_long_list_is_refused_without_a_long_search():
    words = ("".join(letters) for letters in itertools.product("BCDFGHJK", repeat=4))
    refused = refusal(listed(" ".join(words), UNLIKE[:4]), 8, 5)
    assert "表情太像" in refused.reason and refused.remedy == (8, 4)


def test_a_list_that_any_filler_would_spell_is_refused():
    words = ("".join(each) for each in itertools.product(string.ascii_uppercase, repeat=3))
    assert "短单词太多" in refusal(listed(" ".join(itertools.islice(words, 5000))), 8, 3).reason


def test_filler_avoids_all_of_five_thousand_words():
    rng = random.Random(1)
    words = {
        "".join(rng.choices("EEETTAAOOIINSRHLDCUMPB", k=rng.randint(3, 10))) for _ in range(5000)
    }
    vocabulary = listed(" ".join(sorted(words)), in_group("Objects"))
    assert refusal(vocabulary, 12, 8) is None
    for seed in range(5):
        checked(vocabulary, 12, 8, seed=seed)
