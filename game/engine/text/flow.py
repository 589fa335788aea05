"""Where a line may break, and where each character of an edited text stands.

An editor lays out its whole text at every keystroke, so this works on arrays, with the rules
that Chinese, Latin and emoji need.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Container
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]
Flags = NDArray[np.bool_]

NEWLINE, SPACE, JOINER = 0x0A, 0x20, 0x200D
LONGEST_CLUSTER = 16  # code points
FIRST_WIDE = 0x2300  # from here on, a line may break on either side of a character
HANZI = (0x4E00, 0x9FFF)
FLAG_LETTERS = (0x1F1E6, 0x1F1FF)
# Joiner, keycap, variation selector, skin tones, and the tags of regional flags.
ATTACHED = ((JOINER, JOINER), (0x20E3, 0x20E3), (0xFE0F, 0xFE0F), (0x1F3FB, 0x1F3FF),
            (0xE0020, 0xE007F))  # fmt: skip
JOINING = re.compile("|".join(f"[{chr(a)}-{chr(b)}]" for a, b in (*ATTACHED, FLAG_LETTERS)))
NEVER_FIRST = [ord(char) for char in " \u3000\n/,.;:!?)]}%，。、；：！？）】》」』〉”’…～％·"]
DASHES = [ord(char) for char in "-–/"]
NEVER_LAST = [ord(char) for char in "([{（【《「『〈“‘￥"]


def code_points(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _within(codes: Codes, span: tuple[int, int]) -> Flags:
    return (codes >= span[0]) & (codes <= span[1])


def _latest(flags: Flags) -> NDArray[np.intp]:
    """For each place, the last one up to it that is flagged."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), 0))


def boundaries(codes: Codes) -> Flags:
    """For each of the `len(codes) + 1` places, whether it lies between two whole characters."""
    attached = np.logical_or.reduce([_within(codes, span) for span in ATTACHED])
    attached[1:] |= codes[:-1] == JOINER
    if (letters := _within(codes, FLAG_LETTERS)).any():  # they pair off from the left
        run_starts = letters & ~np.append(False, letters[:-1])
        attached |= letters & ((np.arange(len(codes)) - _latest(run_starts)) % 2 == 1)
    between = np.append(~attached, True)
    between[0] = True
    between[:-1] |= codes == NEWLINE
    between[1:] |= codes == NEWLINE
    return between


def line_breaks(codes: Codes, between: Flags) -> Flags:
    """Those of the boundaries `between` at which a line may end."""
    in_word = (codes < FIRST_WIDE) & (codes > SPACE)
    breakable = between.copy()
    dashes = np.isin(codes, DASHES, kind="table")  # to sort instead, NumPy imports `numpy.ma`
    joints = dashes & np.append(False, in_word & ~dashes)[:-1]  # not the sign of -5 or --check
    breakable[1:-1] &= ~(in_word[:-1] & in_word[1:] & ~joints[:-1])
    breakable[:-1] &= ~np.isin(codes, NEVER_FIRST, kind="table")
    breakable[1:] &= ~np.isin(codes, NEVER_LAST, kind="table")
    return breakable


def clip(text: str, most: int) -> str:
    """The first so many characters, as people count them: a joined emoji or a flag is one."""
    if len(text) <= most or not JOINING.search(text, 0, most + 1):
        return text[:most]
    head = text[: LONGEST_CLUSTER * (most + 1)]
    stops = np.flatnonzero(boundaries(code_points(head)))
    return head[: stops[min(most, len(stops) - 1)]]


def distinct_name(name: str, mark: str, taken: Container[str], most: int) -> str:
    """The name with a mark in brackets, numbered if need be, within so many characters."""
    tails = (f"（{mark}{f' {number}' * (number > 1)}）" for number in count(1))
    names = (clip(name, most - len(tail)) + tail for tail in tails)
    return next(each for each in names if each not in taken)


def showable(char: str) -> bool:
    """`str.isprintable` would take the joints out of a joined emoji."""
    return char.isprintable() or any(low <= ord(char) <= high for low, high in ATTACHED)


class Flow:
    """`text` in lines no wider than `width`. Places are indices into the string."""

    def __init__(self, text: str, width: float, measure: Callable[[str], float]) -> None:
        self.text = text
        codes = code_points(text)
        self._between = boundaries(codes)
        self._xs = np.append(0.0, np.cumsum(self._advances(codes, measure)))
        self.starts = self._line_starts(codes, width)

    def _advances(self, codes: Codes, measure: Callable[[str], float]) -> NDArray[np.float64]:
        # Measuring a glyph rasterises it, so one hanzi stands for all, and one emoji too.
        pictured = ~(self._between[:-1] & self._between[1:]) | _within(codes, (0x1F300, 0x1FAFF))
        kinds = np.where(pictured, ord("😀"), np.where(_within(codes, HANZI), ord("国"), codes))
        distinct, which = np.unique(kinds, return_inverse=True)
        widths = np.array([measure(chr(code)) for code in distinct.tolist()])
        return np.where(self._between[:-1] & (codes != NEWLINE), widths[which], 0.0)

    def _line_starts(self, codes: Codes, width: float) -> list[int]:
        count = len(codes)
        breakable = line_breaks(codes, self._between)
        last_break, last_boundary = _latest(breakable), _latest(self._between)
        reach = np.searchsorted(self._xs, self._xs + width + 0.01, "right") - 1
        starts, start = [], 0
        for end in (*np.flatnonzero(codes == NEWLINE).tolist(), count):
            starts.append(start)
            while (fits := reach.item(start)) < end:
                fits += self.text[fits] == " "  # a space may hang over the edge
                if fits == end:
                    break
                # A word longer than the line is cut anywhere.
                cut = last_break.item(fits)
                start = cut if cut > start else max(last_boundary.item(fits), start + 1)
                starts.append(start)
            start = end + 1
        return starts

    def line_of(self, place: int) -> int:
        return bisect_right(self.starts, place) - 1

    def span(self, line: int) -> tuple[int, int]:
        """Where a line starts and ends, without its newline."""
        if line + 1 == len(self.starts):
            return self.starts[line], len(self.text)
        end = self.starts[line + 1]
        return self.starts[line], end - (self.text[end - 1] == "\n")

    def x_of(self, place: int, line: int) -> float:
        return float(self._xs[place] - self._xs[self.starts[line]])

    def place_at(self, line: int, x: float) -> int:
        """The nearest place in a line, which may be its very end."""
        start, end = self.span(line)
        places = start + np.flatnonzero(self._between[start : end + 1])
        if not len(places):
            return start
        return int(places[np.abs(self._xs[places] - self._xs[start] - x).argmin()])

    def pieces(self, line: int, start: int, end: int) -> list[tuple[float, str]]:
        """Part of a line as runs of plain text and single emoji, each with its x."""
        wide = ~self._between[start + 1 : end + 1] | (code_points(self.text[start:end]) > 0xFFFF)
        edges = (np.append(wide, False) | np.append(False, wide)) & self._between[start : end + 1]
        cuts = sorted({start, end, *(start + np.flatnonzero(edges)).tolist()})
        return [(self.x_of(a, line), self.text[a:b]) for a, b in pairwise(cuts)]
