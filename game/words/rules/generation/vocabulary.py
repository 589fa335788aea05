"""A word list, prepared for making puzzles: which words clash, and what may not be spelt."""

import codecs
import string
from collections.abc import Collection, Iterable
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from game.engine.content import load_config
from game.engine.text.emoji_names import bare
from game.words.rules.entries import Entry
from game.words.rules.library import Pack, built_in

PREFIX = 3  # letters; also the shortest word that is kept out of every puzzle

Lengths = dict[str, set[int]]  # of the words that begin with each prefix


@cache
def _groups() -> dict[str, str]:
    groups = load_config("words/alike.toml", dict[str, list[str]])["groups"]
    return {emoji: group for group in groups for emoji in bare(group).split()}


@cache
def blocked_words() -> list[str]:
    kinds = load_config("words/blocked.toml", dict[str, str])
    return codecs.decode(" ".join(kinds.values()), "rot13").split()


def _indexed(words: Iterable[str]) -> tuple[set[str], Lengths]:
    """The words in both directions."""
    both = {way for word in words if len(word) >= PREFIX for way in (word, word[::-1])}
    lengths: Lengths = {}
    for word in both:
        lengths.setdefault(word[:PREFIX], set()).add(len(word))
    return both, lengths


@cache
def _always_forbidden() -> tuple[set[str], Lengths]:
    triples = (3 * letter for letter in string.ascii_uppercase)  # they look like a fault
    return _indexed((*blocked_words(), *built_in(), *triples))


def _looks(entry: Entry) -> tuple[str, ...]:
    """The same for all emoji that look alike, whatever their skin tone."""
    pictures = [bare(emoji) for emoji in entry.pictures]
    return tuple(_groups().get(emoji, emoji) for emoji in pictures) or (entry.word,)


class Candidate(NamedTuple):
    entry: Entry
    word: str
    backwards: str
    looks: tuple[str, ...]
    curated: bool

    def overlaps(self, other: "Candidate") -> bool:
        """STAR would be found a second time inside STARFISH, and also inside RATS."""
        short, long = (self, other) if len(self.word) < len(other.word) else (other, self)
        return short.word in long.word or short.backwards in long.word

    def clashes(self, other: "Candidate") -> bool:
        if not self.curated:
            return self.word == other.word
        return self.looks[0] in other.looks or self.looks[-1] in other.looks or self.overlaps(other)


class Vocabulary:
    """Shortest words first, so the order of a list does not change its puzzles.

    Only `curated` words can clash. A teacher wants RED with BLUE, and PEN with PENCIL.
    """

    def __init__(
        self, entries: Iterable[Entry], *, curated: bool, rare: Collection[str] = ()
    ) -> None:
        self.rare = rare
        self.candidates = [
            Candidate(
                entry, entry.word, entry.word[::-1], _looks(entry) if curated else (), curated
            )
            for entry in sorted(entries, key=lambda entry: (len(entry.word), entry.word))
        ]

    @cached_property
    def _forbidden(self) -> tuple[set[str], Lengths]:
        words, lengths = _always_forbidden()
        own, own_lengths = _indexed(each.word for each in self.candidates if each.word not in words)
        both = {start: found | lengths.get(start, set()) for start, found in own_lengths.items()}
        return (words | own, lengths | both) if own else (words, lengths)

    def spelt(self, line: str, through: int) -> list[tuple[int, int]]:
        """The first and last index of each forbidden word that passes `through`."""
        words, lengths = self._forbidden
        return [
            (start, start + length - 1)
            for start in range(through + 1)
            for length in lengths.get(line[start : start + PREFIX], ())
            if through < start + length <= len(line) and line[start : start + length] in words
        ]


@lru_cache(8)
def vocabulary_of(pack: Pack) -> Vocabulary:
    return Vocabulary(pack.entries, curated=pack.curated, rare=pack.rare)
