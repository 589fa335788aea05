"""A picture and a meaning for a bare word, from the packs, the glossary and CLDR's names.

A wrong picture is worse than none, since the meaning can always be the clue: so where the teacher
gave a meaning, a picture must agree with it.
"""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from game.engine.text.emoji_names import bare, emoji_names, stems
from game.words.rules.entries import PLUS, Entry, letters_of
from game.words.rules.library import glossary

SENSE = re.compile("[\u3400-\u9fff]+")
MEASURE = re.compile("^一[个只根本支辆件条张把块杯](?=.)")
VAGUE = set("的地得子儿色小大一个们")  # sharing one of these shows no likeness
UNFIT = set("🖕🚬🏩👙🩲🔞💩🤬🫦💋🔫")  # never offered to a class unasked
MOST_USES = 6  # a keyword of more emoji than this, such as "fruit", pictures none of them
NONE, SIMILAR, RELATED, SAME = range(4)  # how two meanings agree
# Where a name comes from, the most trusted first.
PACK, EVERYDAY, SHORT_NAME, KEYWORD = range(4)


class Sense(NamedTuple):
    source: int
    emoji: str
    meaning: str


@cache
def _by_english() -> dict[str, list[Sense]]:
    senses = {
        word: [Sense(PACK, "" if PLUS in e.emoji else e.emoji, e.meaning) for e in entries]
        for word, entries in glossary().items()
    }
    uses = Counter(word for names in emoji_names().values() for word in names.english[1:])
    for emoji, (english, chinese, everyday) in emoji_names().items():
        if bare(emoji) in UNFIT or english[0].endswith("” button"):
            continue
        keywords = (word for word in english[1:] if uses[word] <= MOST_USES)
        short = english[0].removeprefix("flag: ")
        names = [(EVERYDAY, word) for word in everyday if word.isascii()]
        names += [(SHORT_NAME, short), *((KEYWORD, word) for word in keywords)]
        for source, name in names:
            meaning = "" if source == EVERYDAY else chinese[0].removeprefix("旗: ")
            senses.setdefault(letters_of(name), []).append(Sense(source, emoji, meaning))
    return senses


@cache
def _by_chinese() -> dict[str, str]:
    """Only whole names, since one character can mean many things."""
    named = {names.chinese[0]: emoji for emoji, names in emoji_names().items()}
    entries = (entry for senses in glossary().values() for entry in reversed(senses))
    named |= {entry.meaning: entry.emoji for entry in entries if len(entry.pictures) == 1}
    return {name: emoji for name, emoji in named.items() if len(name) > 1 and emoji not in UNFIT}


def _senses(word: str) -> list[Sense]:
    """Of the word itself; or, if it is not in the glossary, also of its stem or its plural."""
    others = (*sorted(stem.upper() for stem in stems(word.lower())), f"{word}S")
    forms = (word,) if word in glossary() else (word, *others)
    return [sense for form in forms for sense in _by_english().get(form, ())]


def _parts(meaning: str) -> set[str]:
    """Each sense, without the 一个 of 一个苹果 or the 的 of 红色的."""
    return {MEASURE.sub("", part).removesuffix("的") or part for part in SENSE.findall(meaning)}


def _agreement(meaning: str, sense: Sense) -> int:
    given, own = _parts(meaning), _parts(sense.meaning)
    if given & own:
        return SAME
    names = emoji_names().get(sense.emoji)
    # One keyword in each language proves nothing: 🤣 has both "floor" and 地板.
    keywords = names.chinese if names and sense.source != KEYWORD else ()
    if names and given & {*keywords, *names.everyday}:
        return RELATED
    if sense.source not in (PACK, SHORT_NAME):
        return NONE
    cores, own_cores = ({frozenset(part) - VAGUE for part in each} for each in (given, own))
    if any(cores & own_cores):  # 小狗 and 狗
        return RELATED
    return SIMILAR if any(core & other for core in cores for other in own_cores) else NONE


def pictures_of(word: str) -> set[str]:
    return {bare(sense.emoji) for sense in _senses(word)}


def known(word: str) -> bool:
    return any(sense.source != KEYWORD for sense in _senses(word))


def agreement(word: str, meaning: str) -> int:
    return max((_agreement(meaning, sense) for sense in _senses(word)), default=NONE)


def agrees(word: str, meaning: str) -> bool:
    return agreement(word, meaning) > NONE


@cache
def word_for() -> dict[str, str]:
    """The glossary, from Chinese to English."""
    entries = (entry for senses in glossary().values() for entry in senses)
    return {entry.meaning: entry.text() for entry in entries}


def likelier_word(entry: Entry) -> str:
    """The word that the meaning is of, if that is clearly another: rows may have slipped."""
    other = word_for().get(entry.meaning, "")
    return (
        other
        if other and entry.word in glossary() and not agrees(entry.word, entry.meaning)
        else ""
    )


def suggest(entry: Entry) -> Entry:
    """The entry with what it lacks filled in, where something fitting is known."""
    if entry.emoji and entry.meaning:
        return entry
    emoji, meaning = entry.emoji, entry.meaning
    if SENSE.search(meaning):
        emoji = _picture_for(entry.word, meaning)
    else:
        own = _by_english().get(entry.word, ())
        senses = sorted((s for s in own if s.source != KEYWORD), key=lambda s: s.source)
        shown = [sense for sense in senses if bare(sense.emoji) == bare(emoji)] if emoji else []
        pictures = (s.emoji for s in (*senses, *_senses(entry.word)) if s.source < SHORT_NAME)
        emoji = emoji or next(filter(None, (*pictures, *(s.emoji for s in senses))), "")
        meaning = meaning or next((s.meaning for s in (*shown, *senses) if s.meaning), "")
    return Entry(entry.word, emoji, meaning, entry.written)


def _picture_for(word: str, meaning: str) -> str:
    """One that fits the word and its meaning; or else one that the meaning alone names."""
    fitting = [
        ((likeness < SAME, sense.source), sense.emoji)
        for sense in _senses(word)
        if sense.emoji and (likeness := _agreement(meaning, sense)) >= RELATED
    ]
    trusted = [each for each in fitting if each[0][1] == PACK]
    if best := min(trusted or fitting, key=lambda each: each[0], default=None):
        return best[1]
    named = (_by_chinese().get(part) for part in sorted(_parts(meaning), key=meaning.find))
    return next(filter(None, named), "")
