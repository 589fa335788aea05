import re

import pytest

from game.engine.content import load_config
from game.engine.text.emoji import is_emoji
from game.engine.text.emoji_names import bare, emoji_names, stems
from game.words.rules.entries import Entry, letters_of
from game.words.rules.library import built_in, packs

THEMED = {name: pack for name, pack in packs().items() if name not in ("mixed", "pairs")}


def forms(word):
    word = letters_of(word).lower()
    return {word, *stems(word), word.removesuffix("y")}


@pytest.mark.parametrize("name", THEMED)
def test_each_picture_is_one_that_cldr_names_by_its_word_or_its_meaning(name):
    for entry in (entry for entry in THEMED[name].entries if entry.emoji):
        english, chinese, _ = emoji_names()[entry.emoji]
        names = [each.removeprefix("flag: ").replace("keycap: 10", "ten") for each in english]
        named = set().union(*map(forms, (*names, *" ".join(names).split())))
        senses = {sense.removesuffix("的") for sense in entry.meaning.split("，")}
        assert forms(entry.word) & named or senses & set(chinese), entry


def test_there_are_eight_hundred_words_with_pictures_and_packs_for_lessons():
    pictured = {entry.word for pack in THEMED.values() for entry in pack.entries if entry.emoji}
    assert len(pictured) >= 800
    lessons = {name for name, pack in THEMED.items() if pack.lesson}
    assert {
        *["colours", "numbers", "family", "body", "classroom", "weather", "jobs", "actions"]
    } <= lessons
    assert len({pack.number for pack in packs().values()}) == len(packs())
    for senses in built_in().values():
        assert all(entry.meaning and all(map(is_emoji, entry.pictures)) for entry in senses)


def test_outside_lessons_a_picture_means_one_word():
    entries = [entry for pack in THEMED.values() if not pack.lesson for entry in pack.entries]
    assert len({e.word for e in entries}) == len({bare(e.emoji) for e in entries}) == len(entries)
    assert {len(entry.word) for entry in packs()["mixed"].entries} == {4, 5, 6, 7}
    alike = bare(" ".join(load_config("words/alike.toml", dict[str, list[str]])["groups"])).split()
    assert len(alike) == len(set(alike))


def test_words_that_once_had_the_wrong_clue():
    assert built_in()["SHIRT"] == [Entry("SHIRT", "👔", "衬衫")]
    assert built_in()["TSHIRT"] == [Entry("TSHIRT", "👕", "T恤衫", "T-shirt")]
    assert built_in()["HAT"] == [Entry("HAT", "👒", "帽子")]
    assert built_in()["CLOVER"] == [Entry("CLOVER", "☘️", "三叶草")]
    assert built_in()["MAPLELEAF"] == [Entry("MAPLELEAF", "🍁", "枫叶", "maple leaf")]
    assert Entry("FOOTBALL", "⚽", "足球") in built_in()["FOOTBALL"]
    assert not {"MAPLE", "SOCCER"} & set(built_in())


def test_neither_half_of_a_sum_is_already_the_answer():
    for entry in packs()["pairs"].entries:
        names = (emoji_names()[emoji].english[0] for emoji in entry.pictures)
        assert entry.word not in (re.sub("[^A-Z]", "", name.upper()) for name in names)
