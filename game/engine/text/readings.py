"""From characters to pinyin: sorting names as a Chinese list does, and finding them by sound."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.engine.text.pinyin import table

SYLLABLE = re.compile(rb"(?:[zcs]h|[b-df-hj-np-tw-z])?[aeiouv]{1,3}(?:ng?|r)? ")
LONGEST_SYLLABLE = 6
PLANE = 0x10000  # the table holds nothing beyond it
OTHER = "#"  # the heading of names that begin with no letter
SYMBOLS, DIGITS = re.compile(r"[\W_]+"), re.compile(r"[0-9]+")


@cache
def _syllables() -> dict[str, dict[str, int]]:
    """The characters that each syllable may be, with their costs."""
    found = {}
    for line in filter(SYLLABLE.match, table()):
        syllable, *fields = line.decode().split()
        pairs = zip(fields[::2], fields[1::2], strict=True)
        if characters := {word: int(cost) for word, cost in pairs if len(word) == 1}:
            found[syllable] = characters
    return found


@cache
def _commonest() -> dict[int, str]:
    """Each character's commonest reading, and then itself, so that namesakes stay together."""
    readings = defaultdict(list)
    for syllable, characters in _syllables().items():
        for char, cost in characters.items():
            readings[char].append((cost, syllable))
    return {ord(char): f"{min(found)[1]} {char}" for char, found in readings.items()}


@lru_cache(128)
def _beginning_with(letters: str) -> NDArray[np.bool_]:
    """By code point, whether a character has a reading that begins so."""
    fits = np.zeros(PLANE, bool)
    for syllable, characters in _syllables().items():
        if syllable.startswith(letters):
            fits[list(map(ord, characters))] = True
    return fits


@cache
def _traditional() -> NDArray[np.bool_]:
    """By code point, whether it lies outside the simplified set."""
    outside = np.ones(PLANE, bool)
    codes = bytes(
        b for row in range(0xB0, 0xF7 + 1) for cell in range(0xA1, 0xFF) for b in (row, cell)
    )
    outside[list(map(ord, codes.decode("gbk", "ignore")))] = False
    return outside


@lru_cache(128)
def _forms(char: str) -> NDArray[np.bool_]:
    """A character, and those of the other script that sound like it: 听 finds 聽, and 聽 听."""
    fits = np.zeros(PLANE, bool)
    if reading := _commonest().get(ord(char)):
        fits[list(map(ord, _syllables()[reading.split()[0]]))] = True
        fits &= _traditional() != _traditional()[ord(char)]
    return fits


def plain(text: str) -> str:
    """Without case, width, accents, spaces and punctuation."""
    return SYMBOLS.sub("", unicodedata.normalize("NFKD", text).casefold())


@lru_cache(1 << 14)
def sort_key(name: str) -> tuple[bool, str]:
    """By pinyin among Latin names, 2 before 10, and whatever begins with no letter last."""
    key = DIGITS.sub(lambda digits: digits[0].zfill(8), plain(name))
    key = key if key.isascii() else key.translate(_commonest())
    return not "a" <= key[:1] <= "z", key


def _read_out(name: str) -> list[str]:
    return [_commonest().get(ord(char), char).partition(" ")[0] for char in name]


def spellings(name: str) -> set[str]:
    """The full pinyin of every run of its characters, by their commonest readings."""
    parts = _read_out(name)
    return {"".join(parts[a:b]) for b in range(len(parts) + 1) for a in range(b)}


def pinyin(name: str) -> str:
    return "".join(_read_out(name))


def initial(name: str) -> str:
    other, key = sort_key(name[:8])
    return OTHER if other else key[0].upper()


class SearchIndex:
    """Finds names by their text, their pinyin, its initials, or any mixture: 晴tian, qt.

    All names lie in one array. A search keeps, for each length of the query, the places where a
    match that long ends, and extends them all at once.
    """

    def __init__(self, names: Sequence[str]) -> None:
        parts = [plain(name) + "\0" for name in names]
        self._codes = np.frombuffer("".join([*parts, "\0"]).encode("utf-32-le"), np.uint32)
        self._characters = np.where(self._codes < PLANE, self._codes, 0)
        self._ends = np.cumsum([len(part) for part in parts])

    def find(self, word: str) -> set[int]:
        """The numbers of the names that hold the word."""
        return self._owners(self._match(word, np.arange(len(self._codes))))

    def find_whole(self, word: str) -> set[int]:
        """Those that the word spells from their first character to their last."""
        ends = self._match(word, np.concatenate(([0], self._ends[:-1])))
        return self._owners(ends[self._codes[ends] == 0])

    def _owners(self, places: NDArray[np.intp]) -> set[int]:
        return set(np.searchsorted(self._ends, places, "right").tolist())

    def _match(self, word: str, starts: NDArray[np.intp]) -> NDArray[np.intp]:
        """The places just after the matches that begin at any of `starts`."""
        word = plain(word.replace("ü", "v"))
        if not word:
            return starts[:0]
        ends: list[list[NDArray[np.intp]]] = [[] for _ in range(len(word) + 1)]
        ends[0].append(starts)
        for start, char in enumerate(word):
            if not ends[start]:
                continue
            places = np.unique(np.concatenate(ends[start])) if start else ends[0][0]
            characters = self._characters[places]
            same = self._codes[places] == ord(char)
            ends[start + 1].append(
                places[same if char.isascii() else same | _forms(char)[characters]] + 1
            )
            for end in range(start + 1, min(len(word), start + LONGEST_SYLLABLE) + 1):
                if not (letters := word[start:end]).isascii():
                    break
                ends[end].append(places[_beginning_with(letters)[characters]] + 1)
        return np.concatenate(ends[-1])
