"""How two computers' word lists are put together."""

import msgspec
from msgspec.structs import replace

from game.engine.user_content import Records, UserContent, decoded, free_number
from game.words.rules.entries import Entry
from game.words.rules.lists import FIRST_LIST, WordList, unused_name
from game.words.saves import LISTS, OLD_DESIGN, OldDesign

LIST_KEY = LISTS + "{}"


def _lists(records: Records) -> list[WordList]:
    """With the one list of version 0.1.0. One that was never filled is nobody's work."""
    found = [decoded(data, WordList) for key, data in records.items() if key != OLD_DESIGN]
    if old := decoded(records.get(OLD_DESIGN), OldDesign):
        found.append(old.as_draft(FIRST_LIST).words)
    return [words for words in found if words and words != WordList()]


def _content(words: WordList) -> tuple[Entry, ...] | str:
    return words.name if words.own_entries is None else words.own_entries


def _merge(kept: Records, other: Records) -> Records:
    merged, ours = dict(kept), _lists(kept)
    known, names = set(map(_content, ours)), {words.name for words in ours}
    for words in _lists(other):
        if _content(words) not in known:
            names.add(name := unused_name(words.name, names))
            key = LIST_KEY.format(free_number(LIST_KEY, FIRST_LIST, merged))
            merged[key] = msgspec.json.encode(replace(words, name=name))
    return merged


USER_CONTENT = (UserContent("份词表", (LISTS, OLD_DESIGN), _merge, lambda r: len(_lists(r))),)
