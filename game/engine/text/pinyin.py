"""From pinyin to the words it may mean, by the table that tools/pack_assets.py makes."""

import gzip
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from game.engine.paths import ASSETS
from game.engine.text.learned import TABLE_SCORE, LearnedWords, syllables

LONGEST_SPELLING = 24  # letters, of one word
WORD_COST = 10  # favours a sentence of few long words over one of many short ones
LEARNED_COST = 85  # within a sentence, a learnt word is as likely as an everyday one


class Candidate(NamedTuple):
    text: str
    letters: int  # how many of the typed letters it stands for


@cache
def table() -> list[bytes]:
    return gzip.decompress((ASSETS / "pinyin" / "words.txt.gz").read_bytes()).split(b"\n")


def _words(spelling: str, most: int = -1) -> list[tuple[str, int]]:
    """Words with their costs, the likeliest first."""
    key, lines = f"{spelling} ".encode(), table()
    line = lines[min(bisect_left(lines, key), len(lines) - 1)]
    fields = line.decode().split(" ", 2 * most + 1)[1:] if line.startswith(key) else []
    return [(word, int(cost)) for word, cost in zip(fields[::2], fields[1::2], strict=False)]


def _likeliest(spelling: str, learned: LearnedWords) -> list[tuple[str, int]]:
    """The word that a spelling stands for within a sentence, if there is one."""
    known = _words(spelling, 1)
    for word, score in learned.of(spelling).items():
        if score > TABLE_SCORE and len(syllables(spelling, word)) > 1:
            return [(word, min([LEARNED_COST, *(cost for _, cost in known)]))]
    return known


def _endings(letters: str, learned: LearnedWords) -> dict[int, tuple[int, str]]:
    """For each place from which the rest can be read as words, the cheapest such reading."""
    best = {len(letters): (0, "")}
    for start in reversed(range(len(letters))):
        readings = [
            (cost + WORD_COST + best[end][0], word + best[end][1])
            for end in best
            if end - start <= LONGEST_SPELLING
            for word, cost in _likeliest(letters[start:end], learned)
        ]
        if readings:
            best[start] = min(readings)
    return best


def _ranked(known: list[str], scores: dict[str, float]) -> list[str]:
    """The table's words, with the player's own before or just after the first of them."""
    ranks = dict.fromkeys(known[:1], TABLE_SCORE) | scores
    return [*sorted(ranks, key=lambda word: -ranks[word]), *known]


def candidates(letters: str, learned: LearnedWords | None = None) -> list[Candidate]:
    """The likeliest reading of all the letters, then words for ever fewer of them."""
    learned = learned or LearnedWords()
    endings, found = _endings(letters, learned), dict[str, int]()
    # A word that leaves unreadable letters behind is seldom the one meant.
    for end in sorted(range(1, len(letters) + 1), key=lambda end: (end not in endings, -end)):
        sentence = [endings[0][1]] if end == len(letters) and 0 in endings else []
        known = sentence + [word for word, _ in _words(letters[:end])]
        for word in _ranked(known, learned.of(letters[:end])):
            found.setdefault(word, end)
    return [Candidate(*pair) for pair in found.items()]
