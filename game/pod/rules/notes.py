"""Notes, their order, search, the bin, and their export as text files."""

import os
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from game.engine.bounds import Timestamp
from game.engine.jobs import Progress
from game.engine.paths import unused_path
from game.engine.saves.drafts import drafting
from game.engine.text.flow import clip

LONGEST = 100_000  # characters in a note
EARLIEST, LATEST = 2 * 86_400, 3e10  # beyond these timestamps, Windows has no date


@lru_cache(4096)  # a search folds every note again at each keystroke
def fold(text: str) -> str:
    """The form in which texts are compared: letter case and full width make no difference."""
    return unicodedata.normalize("NFKC", text).casefold()


class TextNote(msgspec.Struct, eq=False):
    number: int
    text: str
    changed: Timestamp
    deleted: bool = False
    edit: int = 0  # counts the edits of all notes, and orders them even if the clock is set back

    def __post_init__(self) -> None:
        self.changed = min(max(self.changed, EARLIEST), LATEST)

    def summary(self) -> tuple[str, str]:
        """Its first two lines that are not blank, cut short."""
        lines = filter(None, map(str.strip, clip(self.text.lstrip(), 400).splitlines()))
        return clip(next(lines, "新备忘录"), 40), clip(next(lines, ""), 40)


def search(notes: Iterable[TextNote], query: str, *, deleted: bool = False) -> list[TextNote]:
    """The notes that hold every word of the query, latest first."""
    words = fold(query).split()

    def matches(note: TextNote) -> bool:
        text = fold(note.text) if words else ""
        return all(word in text for word in words)

    found = (note for note in notes if note.deleted == deleted and matches(note))
    return sorted(found, key=lambda note: (note.edit, note.changed, note.number), reverse=True)


def _write(note: TextNote, path: Path) -> None:
    """UTF-8 with this system's line ends, dated as the note is."""
    path.write_text(note.text, "utf-8")
    with suppress(OSError, OverflowError):  # not every disk keeps such a date
        os.utime(path, (note.changed, note.changed))


def export_note(note: TextNote, path: Path) -> None:
    with drafting(path) as draft:
        _write(note, draft)


def export_notes(notes: Collection[TextNote], parent: Path, progress: Progress) -> Path:
    """A file for each, in a new folder. Only a title's letters and digits reach the path."""
    folder = unused_path(parent / "方寸-备忘录")
    folder.mkdir()
    for number, note in enumerate(progress.over(notes), 1):
        words = "".join(char if char.isalnum() else " " for char in note.summary()[0]).split()
        _write(note, folder / (" ".join([f"{number:03}", *(words or ["备忘录"])]) + ".txt"))
    return folder
