import codecs
import itertools
import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.ui.dialogs.emoji_picker import in_group
from game.words.rules.directions import ALL_DIRECTIONS, Direction
from game.words.rules.entries import Entry
from game.words.rules.generation.feasibility import refusal as refusal_of
from game.words.rules.generation.generator import generate
from game.words.rules.generation.packing import Space, pack
from game.words.rules.generation.vocabulary import Vocabulary, blocked_words, vocabulary_of
from game.words.rules.library import built_in, levels, packs
from game.words.rules.puzzle import COUNTS, SEEDS, SIZES, STAGES, Recipe
from tests.words import solver

UNLIKE = list("🍕🚀🌲📚⭐🐙🎸🌈🔥🎲🧲🪁🎁🦋🍌🔔")


def listed(words, emoji=UNLIKE, curated=False):
    return Vocabulary(map(Entry, words.split(), itertools.cycle(emoji)), curated=curated)


def refusal(vocabulary, size, count, directions=ALL_DIRECTIONS):
    return refusal_of(vocabulary, Recipe("", size, count, STAGES[-1], 0, directions))


def checked(vocabulary, size, count, stage=8, seed=0, directions=ALL_DIRECTIONS):
    puzzle = generate(Recipe("", size, count, stage, seed, directions), vocabulary)
    answers = [answer.entry.word for answer in puzzle.answers]
    assert len(set(answers)) == count and len(puzzle.rows) == size
    words = {*(each.word for each in vocabulary.candidates), *blocked_words(), *built_in()}
    words |= {3 * letter for letter in string.ascii_uppercase}
    places = solver.check(puzzle.rows, answers, {word for word in words if len(word) > 2})
    if vocabulary.candidates[0].curated:
        assert all(len(places[word]) == 1 for word in answers)
    return puzzle


def words_of(puzzle):
    return {answer.entry.word for answer in puzzle.answers}


@pytest.mark.parametrize("size", SIZES)
def test_every_allowed_setting_gives_a_sound_puzzle(size):
    entries = [entry for entry in packs()["mixed"].entries if len(entry.word) <= size]
    vocabulary = Vocabulary(entries, curated=True)
    for count in (*COUNTS[::4], COUNTS[-1]):
        if refused := refusal(vocabulary, size, count):
            assert 4 * count > 0.7 * size**2 and refused.remedy[1] == count
            continue
        for stage in STAGES[::15]:
            checked(vocabulary, size, count, stage, seed=size * count + stage)


# Few letters, so that palindromes, reversals and words within words are common.
@given(
    words=st.sets(st.text("ABERST", min_size=2, max_size=10), min_size=3, max_size=16),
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
        size, count = refused.remedy
        assert refusal(vocabulary, size, count) is None
    checked(vocabulary, size, count, stage, seed)


@pytest.mark.parametrize("name", packs())
def test_every_pack_plays_at_every_level(name):
    for level in levels().values():
        checked(vocabulary_of(packs()[name]), level.size, level.count, level.stages[1])
        playable = [entry for entry in packs()[name].entries if len(entry.word) <= level.size]
        assert refusal(Vocabulary(playable, curated=True), level.size, level.count) is None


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
            assert pack(Space(size), lengths) or not pack(Space(size), lengths, 10**9)


def test_built_in_words_that_hide_in_each_other_or_look_alike_never_meet_yet_all_appear():
    words = "STAR STARFISH RATS KAYAK CAR BUS HAND PALM CAT DOG"
    vocabulary = listed(
        words, ["⭐", "🐠", "🐀", "🛶", "🚗", "🚌", "✋🏻", "✋🏿", "🐱", "🐶"], True
    )
    teams = [words_of(checked(vocabulary, 8, 5, seed=seed)) for seed in range(60)]
    assert set().union(*teams) == set(words.split())
    for rivals in ({"STAR", "STARFISH", "RATS"}, {"CAR", "BUS"}, {"HAND", "PALM"}):
        assert all(len(team & rivals) <= 1 for team in teams)


def test_later_stages_have_longer_words_and_harder_directions():
    def sample(stage):
        puzzles = [
            generate(Recipe("", 8, 5, stage, s), vocabulary_of(packs()["mixed"])) for s in range(60)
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
        ("MICROPHONE ONE CAT DOG", 8, 5, "只有 4 个单词", (10, 4)),
    ],
)
def test_a_refusal_gives_its_reason_and_settings_that_do(words, size, count, reason, remedy):
    refused = refusal(listed(words), size, count)
    assert reason in refused.reason and refused.remedy == remedy


@pytest.mark.parametrize(
    ("words", "emoji"),
    [
        ("RED YELLOW GREEN BLUE BLACK WHITE", "🔴🟡🟢🔵⚫⚪"),
        ("PEN PENCIL CRAYON MOTHER GRANDMOTHER", "🖊✏🖍👩👩"),
        ("TV GO NO ON IN IS IT WINDOW SAW WAS", UNLIKE),
    ],
)
def test_a_teachers_words_all_meet_however_alike(words, emoji):
    vocabulary, count = listed(words, emoji), len(words.split())
    assert refusal(vocabulary, 11, count) is None
    for seed in range(5):
        assert words_of(checked(vocabulary, 11, count, seed=seed)) == set(words.split())


@pytest.mark.parametrize("size", [12, 16])
@pytest.mark.parametrize("names", ["e", "s", "se", "e s", "ne w", "n sw nw"])
def test_twenty_words_run_only_in_the_chosen_directions(names, size):
    directions = tuple(map(Direction, names.split()))
    vocabulary = Vocabulary(packs()["actions"].entries[:20], curated=False)
    assert refusal(vocabulary, size, 20, directions) is None
    puzzle = checked(vocabulary, size, 20, directions=directions)
    strides = {answer.cells[1] - answer.cells[0] for answer in puzzle.answers}
    assert strides <= {dx + size * dy for dx, dy in (each.step for each in directions)}


def test_a_crowded_grid_keeps_to_its_direction_too():
    vocabulary = listed("BANANA ROCKET GUITAR SPIDER CASTLE MONKEY")
    for seed in range(8):
        puzzle = checked(vocabulary, 6, 6, seed=seed, directions=(Direction.SOUTH,))
        assert {answer.cells[1] - answer.cells[0] for answer in puzzle.answers} == {6}


def test_the_filler_spells_no_built_in_word_and_nothing_rude():
    rude = codecs.decode("FZHG FPNG CBBS AVT SHX JBT FUNOV AVZN PNB", "rot13").split()
    assert set(rude) <= set(blocked_words()) and len(blocked_words()) > 500
    for seed in range(300):
        checked(vocabulary_of(packs()["mixed"]), 8, 5, stage=2 + seed % 8, seed=seed)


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
