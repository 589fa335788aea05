import msgspec
import pytest

from game.engine.saves.storage import Store
from game.words.rules.dealer import Choice
from game.words.rules.entries import Entry
from game.words.rules.lists import Draft, Looks, WordList
from game.words.rules.progress import Progress
from game.words.saves import Shelf

OLD_PALETTE = {
    "grid": "#ffffff", "letter": "#27305c", "select": "#ffc21f", "found": "#2bb8d9",
    "card": "#ffd9e8", "rotates": True,
}  # fmt: skip
OLD_DESIGN = {
    "own_entries": [["APPLE", "🍎", "苹果"], ["DOG", "🐶", ""], ["STAR", "⭐", "星"]],
    "size": 7, "count": 3, "palette": OLD_PALETTE, "timer": False,
}  # fmt: skip
ENTRIES = (Entry("APPLE", "🍎", "苹果"), Entry("DOG", "🐶"), Entry("STAR", "⭐", "星"))


@pytest.fixture
def profile():
    yield (store := Store(None))
    store.close()


def test_the_first_versions_list_becomes_the_first_list(profile):
    profile.save(
        {
            "words/design": OLD_DESIGN,
            "words/draft": OLD_DESIGN | {"size": 9},
            "words/choice": {"pack": "custom", "level": "hard"},
        }
    )
    for shelf in (Shelf(profile), Shelf(profile)):
        assert shelf.lists == {1: WordList("我的词表", ENTRIES, 7, 3)}
        assert (shelf.looks.palette.found, shelf.looks.timer) == ("#2bb8d9", False)
        assert (shelf.choice, shelf.draft().words.size) == (Choice("custom", "normal", 1), 9)
    assert not profile.keys("words/d") and not profile.keys("damaged/")


def test_a_draft_that_was_never_applied_is_kept_too(profile):
    profile.save({"words/draft": OLD_DESIGN})
    assert Shelf(profile).draft().words.entries == ENTRIES


def test_records_from_another_computer_never_replace_a_list(profile):
    Shelf(profile).add(mine := WordList("我的", ENTRIES[:2]))
    profile.save({"words/editing": Draft(1, WordList("别人的", ENTRIES), Looks())})
    assert Shelf(profile).draft().number == 2
    profile.save({"words/design": OLD_DESIGN})
    lists = Shelf(profile).lists
    assert lists[1] == mine and [lists[2].entries, lists[3].entries] == [ENTRIES, ENTRIES]


def test_the_first_versions_records_open():
    old = {"counts": {"wins": 2}, "times": {"custom/8/5": [{"seconds": 9, "day": "", "pack": ""}]}}
    progress = msgspec.convert(old | {"words": ["SOCCER"], "earned": ["first"]}, Progress)
    assert (progress.best("custom/8/5"), progress.tally("words"), progress.to_review) == (9, 1, {})


def test_lists_are_as_many_as_wanted_and_one_damaged_spares_the_rest(profile):
    shelf = Shelf(profile)
    assert [shelf.add(WordList("单元", ENTRIES)) for _ in range(120)] == [*range(1, 121)]
    shelf.choose(Choice("custom", "easy", 7))
    shelf.delete(7)
    profile.save({"words/lists/9": b"{"})
    again = Shelf(profile)
    assert list(again.lists) == [number for number in range(1, 121) if number not in (7, 9)]
    assert len({words.name for words in again.lists.values()}) == 118
    assert again.choice == Choice("mixed", "easy", 1) and profile.keys("damaged/")
