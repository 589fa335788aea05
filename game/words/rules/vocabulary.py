"""A word list, prepared for making puzzles: which words clash, and what may not be spelt."""

import codecs
import re
import string
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from game.engine.content import load_config
from game.words.rules.entries import SHORTEST, Entry

SKIN_AND_STYLE = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]")


@cache
def _groups() -> dict[str, str]:
    groups = load_config("words/alike.toml", dict[str, list[str]])["groups"]
    return {emoji: group for group in groups for emoji in SKIN_AND_STYLE.sub("", group).split()}


@cache
def blocked_words() -> list[str]:
    hidden = load_config("words/blocked.toml", dict[str, list[str]])["words"]
    return [codecs.decode(word, "rot13") for word in hidden]


def _look(emoji: str) -> str:
    """The same for all emoji that look alike, whatever their skin tone."""
    bare = SKIN_AND_STYLE.sub("", emoji)
    return _groups().get(bare, bare)


class Candidate(NamedTuple):
    entry: Entry
    word: str
    backwards: str
    looks: tuple[str, ...]

    def overlaps(self, other: "Candidate") -> bool:
        """STAR would be found a second time inside STARFISH, and also inside RATS."""
        short, long = (self, other) if len(self.word) < len(other.word) else (other, self)
        return short.word in long.word or short.backwards in long.word

    def clashes(self, other: "Candidate") -> bool:
        return self.looks[0] in other.looks or self.looks[-1] in other.looks or self.overlaps(other)


class Vocabulary:
    """Shortest words first, so the order of a list does not change its puzzles."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.candidates = [
            Candidate(entry, entry.word, entry.word[::-1], tuple(map(_look, entry.pictures)))
            for entry in sorted(entries, key=lambda entry: (len(entry.word), entry.word))
        ]

    @cached_property
    def _forbidden(self) -> tuple[set[str], dict[str, set[int]]]:
        """Every word in both directions, and the lengths that follow each three first letters."""
        words = {*blocked_words(), *(candidate.word for candidate in self.candidates)}
        words |= {3 * letter for letter in string.ascii_uppercase}  # they look like a fault
        words |= {word[::-1] for word in words}
        lengths: dict[str, set[int]] = {}
        for word in words:
            lengths.setdefault(word[:SHORTEST], set()).add(len(word))
        return words, lengths

    def spelt(self, line: str, through: int) -> Iterator[tuple[int, int]]:
        """The first and last index of each listed or obscene word that passes `through`."""
        words, lengths = self._forbidden
        for start in range(through + 1):
            for length in lengths.get(line[start : start + SHORTEST], ()):
                end = start + length
                if through < end <= len(line) and line[start:end] in words:
                    yield start, end - 1
