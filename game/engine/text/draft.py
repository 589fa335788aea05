"""A text being edited: its caret, its selection and its history. It knows nothing of drawing."""

import re
from collections import deque

import numpy as np

from game.engine.text.flow import boundaries, code_points

UNDO_STEPS = 200
LONGEST_EMOJI = 16  # code points
UNWANTED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
NEWLINES = re.compile("\r\n?|[\n\u2028\u2029]")
# What Ctrl and an arrow step over, and a double click selects.
WORD = re.compile(r"[0-9A-Za-z_À-ɏ]+|[\u3400-\u9fff]+")


class Draft:
    """The selection lies between `mark` and `caret`. `limit` counts an emoji as one character."""

    def __init__(self, text: str, limit: int, *, multiline: bool) -> None:
        self.limit, self.multiline = limit, multiline
        self._undo: deque[tuple[str, int, int]] = deque(maxlen=UNDO_STEPS)
        self._redo: deque[tuple[str, int, int]] = deque()
        self.mark = self.caret = 0
        self.reset(text)

    def reset(self, text: str) -> None:
        """Start afresh on another text."""
        self._undo.clear()
        self._redo.clear()
        self._become(text, len(text), len(text))

    @property
    def span(self) -> tuple[int, int]:
        return min(self.mark, self.caret), max(self.mark, self.caret)

    @property
    def selection(self) -> str:
        return self.text[slice(*self.span)]

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def move(self, place: int, *, extend: bool = False) -> None:
        self.caret = int(self._stops[self._count(max(0, min(len(self.text), place)))])
        self.mark = self.mark if extend else self.caret
        self._run = ""

    def select(self, start: int, end: int) -> None:
        self.move(start)
        self.move(end, extend=True)

    def beside(self, place: int, step: int) -> int:
        """The place one character to the left (-1) or right (1)."""
        return int(self._stops[max(0, min(len(self._stops) - 1, self._count(place) + step))])

    def word_at(self, place: int) -> tuple[int, int]:
        """The word that holds the character after `place`, or else that character."""
        start = self.beside(place, -1 if self.text[place : place + 1] in "\n" else 0)
        for word in WORD.finditer(self.text, self.text.rfind("\n", 0, start) + 1):
            if word.end() > start:
                if word.start() <= start:
                    return word.span()
                break
        return start, self.beside(start, 1)

    def word_beside(self, place: int, step: int) -> int:
        if step > 0:
            return word.end() if (word := WORD.search(self.text, place)) else len(self.text)
        return max((word.start() for word in WORD.finditer(self.text, 0, place)), default=0)

    def insert(self, text: str) -> bool:
        """Replace the selection with as much of `text` as fits. Returns whether all of it did."""
        start, end = self.span
        staying = self._count(len(self.text)) - self._count(end) + self._count(start)
        room = max(0, self.limit - staying)
        text = self._clean(text[: LONGEST_EMOJI * (room + 1) + 1])
        stops = np.flatnonzero(boundaries(code_points(text)))
        kept = text[: stops[min(room, len(stops) - 1)]]
        if kept:
            self._replace(start, end, kept, "typing" if len(kept) < 8 and kept.isalnum() else "")
        return kept == text

    def erase(self, step: int = 0, *, word: bool = False) -> None:
        """Delete the selection; or with none, what is to the left (-1) or right (1)."""
        start, end = self.span
        if start == end and step:
            other = self.word_beside(start, step) if word else self.beside(start, step)
            start, end = sorted((start, other))
        if start != end:
            self._replace(start, end, "", "erasing" if self.mark == self.caret else "")

    def undo(self) -> None:
        if self._undo:
            self._redo.append((self.text, self.mark, self.caret))
            self._become(*self._undo.pop())

    def redo(self) -> None:
        if self._redo:
            self._undo.append((self.text, self.mark, self.caret))
            self._become(*self._redo.pop())

    def _clean(self, text: str) -> str:
        text = UNWANTED.sub("", NEWLINES.sub("\n", text).replace("\t", " "))
        return text if self.multiline else text.strip("\n").replace("\n", " ")

    def _count(self, place: int) -> int:
        """How many characters lie before a place."""
        return int(np.searchsorted(self._stops, place))

    def _replace(self, start: int, end: int, text: str, run: str) -> None:
        """Edits of the same kind of `run`, one after another, are undone together."""
        if not run or run != self._run:
            self._undo.append((self.text, self.mark, self.caret))
        self._redo.clear()
        caret = start + len(text)
        self._become(self.text[:start] + text + self.text[end:], caret, caret)
        self._run = run

    def _become(self, text: str, mark: int, caret: int) -> None:
        self.text = text
        self._stops = np.flatnonzero(boundaries(code_points(text)))
        self.select(mark, caret)
