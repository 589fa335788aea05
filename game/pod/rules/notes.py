"""Notes, their order, search, and the bin."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import msgspec

LONGEST = 100_000  # characters in a note


@lru_cache(4096)  # a search folds every note again at each keystroke
def fold(text: str) -> str:
    """The form in which texts are compared: letter case and full width make no difference."""
    return unicodedata.normalize("NFKC", text).casefold()


class TextNote(msgspec.Struct, eq=False):
    number: int
    text: str
    changed: float  # a POSIX timestamp
    deleted: bool = False

    def summary(self) -> tuple[str, str]:
        """Its first two lines that are not blank, cut short."""
        lines = filter(None, map(str.strip, self.text.lstrip()[:400].splitlines()))
        return next(lines, "新备忘录")[:40], next(lines, "")[:40]


def search(notes: Iterable[TextNote], query: str, *, deleted: bool = False) -> list[TextNote]:
    """The notes that hold every word of the query, latest first."""
    words = fold(query).split()

    def matches(note: TextNote) -> bool:
        text = fold(note.text) if words else ""
        return all(word in text for word in words)

    found = (note for note in notes if note.deleted == deleted and matches(note))
    return sorted(found, key=lambda note: (note.changed, note.number), reverse=True)
