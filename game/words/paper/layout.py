"""The pages of a worksheet and of its answer key, in points from the top left of an A4 sheet.

Everything but the pictures is black or grey, since schools copy in black and white.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from game.engine.geometry import Point, Rect
from game.engine.text.wrap import shorten, wrap
from game.words.rules.directions import Directions
from game.words.rules.entries import Entry, brief, letters_of
from game.words.rules.importing.pieces import EMOJI
from game.words.rules.puzzle import Puzzle
from game.words.rules.worksheets import Clues, PrintOptions

A4 = (595.28, 841.89)
BODY = Rect(42, 38, A4[0] - 84, A4[1] - 84)
LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0
BLACK, DARK, GREY, LIGHT, PALE = 0.0, 0.25, 0.5, 0.62, 0.92
HEADER = 108
LARGEST_CELL = 48
BANK_TEXT, BANK_LINE = 11.5, 17
# In black and white, these say nothing without their Chinese: plain colours, hearts and flags.
ONLY_COLOR = re.compile(
    "[🔴🔵⚫⚪⬛⬜❤💙-💜🖤🤍🤎🧡🥇-🥉\U0001f7e0-\U0001f7eb\U0001fa75-\U0001fa77\U0001f1e6-\U0001f1ff]"
)


class Pen(Protocol):
    """Greys run from 0, black, to 1. A text's `y` is its middle."""

    def box(
        self, rect: Rect, radius: float, fill: float | None, edge: float | None, weight: float = 1
    ) -> None: ...
    def line(self, start: Point, end: Point, weight: float, grey: float) -> None: ...
    def text(
        self,
        text: str,
        at: Point,
        size: float,
        grey: float = BLACK,
        align: float = LEFT,
        *,
        bold: bool = False,
    ) -> None: ...
    def width(self, text: str, size: float, *, bold: bool = False) -> float: ...
    def picture(self, emoji: str, rect: Rect) -> None: ...


@dataclass(frozen=True)
class Worksheet:
    """What all versions share."""

    title: str
    options: PrintOptions
    directions: Directions
    lower: bool
    captioned: bool = False  # its pictures do not name their words

    @property
    def keys_per_page(self) -> int:
        return 1 if self.options.versions == 1 else 4

    @property
    def pages(self) -> int:
        count = self.options.versions
        return count + math.ceil(count / self.keys_per_page) * self.options.answer_key


def _printable(text: str) -> str:
    return " ".join(re.sub(EMOJI, "", text).split())


def _has_bold(text: str) -> bool:
    """The bold face is cut down to GB2312 and Latin."""
    return all(char < "\u0180" or char.encode("gb2312", "ignore") for char in text)


def _fitted_text(
    pen: Pen, text: str, area: Rect, size: float, align: float = LEFT, *, bold: bool = False
) -> None:
    """One line, made smaller and then cut short until it fits."""
    bold = bold and _has_bold(text)
    size = max(0.6 * size, min(size, size * area.w / max(1, pen.width(text, size, bold=bold))))
    text = shorten(text, area.w + 0.5, lambda part: pen.width(part, size, bold=bold))
    pen.text(text, (area.x + align * area.w, area.center[1]), size, BLACK, align, bold=bold)


def draw_sheet(pen: Pen, sheet: Worksheet, puzzle: Puzzle, number: int, *, solved: bool) -> None:
    """A pupil's page; or, `solved`, the same with its answers."""
    _draw_header(pen, sheet, puzzle, number, solved=solved)
    words = sorted((answer.entry for answer in puzzle.answers), key=lambda entry: entry.word)
    bank = _bank_lines(pen, sheet, words) if sheet.options.word_bank else []
    bank_height = len(bank) * BANK_LINE + 30 if bank else 0
    count, longest = len(words), max(len(entry.text()) for entry in words)
    across = 2 if count <= 6 else 4 if count > 15 and (longest <= 10 or bank) else 3
    rows = math.ceil(count / across)
    room = BODY.h - HEADER - bank_height - 16
    row_height = max(41, min(60, (room - min(430, LARGEST_CELL * puzzle.size)) / rows))
    side = min(room - rows * row_height, BODY.w, LARGEST_CELL * puzzle.size)
    slack = (room - side - rows * row_height) / 3
    grid = Rect(BODY.center[0] - side / 2, BODY.y + HEADER + slack, side, side)
    _draw_grid(pen, sheet, puzzle, grid, solved=solved)
    top = grid.bottom + 16 + slack
    for index in range(count):
        row, column = divmod(index, across)
        pitch = (BODY.w + 10) / across
        area = Rect(BODY.x + column * pitch, top + row * row_height, pitch - 10, row_height - 5)
        _draw_clue(pen, sheet, puzzle, index, area, solved=solved)
    if bank:
        _draw_bank(
            pen, bank, Rect(BODY.x, BODY.bottom - bank_height + 12, BODY.w, bank_height - 12)
        )
    _draw_footer(pen, f"第 {number} 份" if sheet.options.individual else "")


def _draw_header(pen: Pen, sheet: Worksheet, puzzle: Puzzle, number: int, *, solved: bool) -> None:
    title = Rect(BODY.x + 64, BODY.y, BODY.w - 128, 34)
    _fitted_text(pen, _printable(sheet.title), title, 25, CENTER, bold=True)
    if label := "答案" if solved else f"第 {number} 份" if sheet.options.individual else "":
        badge = Rect(BODY.right - 58, BODY.y + 6, 58, 22)
        pen.box(badge, 11, None, BLACK)
        pen.text(label, badge.center, 10, BLACK, CENTER, bold=True)
    y, pitch = BODY.y + 58, (BODY.w + 18) / 3
    for index, caption in enumerate(("姓名 Name", "班级 Class", "日期 Date")):
        x = BODY.x + index * pitch
        pen.text(caption, (x, y), 10.5)
        pen.line((x + pen.width(caption, 10.5) + 4, y + 7), (x + pitch - 18, y + 7), 0.7, BLACK)
    strip = Rect(BODY.x, y + 18, BODY.w, 22)
    pen.box(strip, 11, PALE, None)
    look = {Clues.BOTH: "看提示", Clues.PICTURES: "看图", Clues.CHINESE: "看中文"}
    task = f"{look[sheet.options.clues]}想单词，在方格里圈出来，再写在四线格上。"
    if any(not answer.entry.text().isalpha() for answer in puzzle.answers):
        task += "方格里没有空格和标点。"
    pen.text(task, (strip.x + 12, strip.center[1]), 9.5)
    arrows = " ".join(direction.arrow for direction in sheet.directions)
    pen.text(f"方向  {arrows}", (strip.right - 12, strip.center[1]), 10, BLACK, RIGHT)


def _draw_footer(pen: Pen, note: str) -> None:
    y = BODY.bottom + 16
    pen.text("方寸 · 表情猎手", (BODY.x, y), 7.5, GREY)
    pen.text(note, (BODY.right, y), 7.5, GREY, RIGHT)


def _draw_grid(pen: Pen, sheet: Worksheet, puzzle: Puzzle, frame: Rect, *, solved: bool) -> None:
    area = frame.inset(3)
    pitch = area.w / puzzle.size

    def center(cell: int) -> Point:
        x, y = puzzle.position(cell)
        return area.x + (x + 0.5) * pitch, area.y + (y + 0.5) * pitch

    for index in range(1, puzzle.size):
        x, y = area.x + index * pitch, area.y + index * pitch
        pen.line((x, frame.y), (x, frame.bottom), 0.5, LIGHT)
        pen.line((frame.x, y), (frame.right, y), 0.5, LIGHT)
    pen.box(frame, min(10, 0.4 * pitch), None, BLACK, 1.6)
    answers = [answer.cells for answer in puzzle.answers if solved]
    for cells in answers:
        straight = abs(cells[1] - cells[0]) in (1, puzzle.size)
        girth = (0.78 if straight else 0.62) * pitch  # diagonals lie closer together
        for weight, grey in ((girth + 2, BLACK), (girth, PALE)):
            pen.line(center(cells[0]), center(cells[-1]), weight, grey)
    marked = {cell for cells in answers for cell in cells}
    size = (0.66 if sheet.lower else 0.58) * pitch
    for cell, letter in enumerate(puzzle.letters.lower() if sheet.lower else puzzle.letters):
        x, y = center(cell)
        grey = GREY if solved and cell not in marked else BLACK
        pen.text(
            letter, (x, y - 0.08 * size * sheet.lower), size, grey, CENTER, bold=cell in marked
        )


def _letter_counts(entry: Entry) -> str:
    """As a crossword gives them: 2, 2, 6 for go to school."""
    return ", ".join(str(len(letters_of(word))) for word in re.split("[ -]+", entry.text()))


def _clue_parts(sheet: Worksheet, puzzle: Puzzle, index: int) -> tuple[list[str], str]:
    """The pictures and the text. Whichever was asked for, a clue never goes without."""
    entry, wanted = puzzle.answers[index].entry, sheet.options.clues
    meaning = _printable(entry.meaning)
    pictures = [] if wanted is Clues.CHINESE and meaning else entry.pictures
    plain = puzzle.picture_tells(index) and not (sheet.captioned or ONLY_COLOR.match(entry.emoji))
    if wanted is Clues.PICTURES and plain:
        meaning = ""
    return pictures, meaning if pictures or meaning else entry.text(lower=sheet.lower)


def _draw_clue(
    pen: Pen, sheet: Worksheet, puzzle: Puzzle, index: int, area: Rect, *, solved: bool
) -> None:
    """A number, the picture, and under the Chinese the four lines that pupils write English on."""
    entry, (pictures, meaning) = puzzle.answers[index].entry, _clue_parts(sheet, puzzle, index)
    side = min(area.h - 2, 44, 0.24 * area.w if len(pictures) < 2 else 0.16 * area.w)
    x = area.x
    for emoji in pictures:
        pen.picture(emoji, Rect(x, area.center[1] - side / 2 + 2, side, side))
        x += side + 6
    if len(pictures) > 1:
        pen.text("+", (area.x + side + 3, area.center[1] + 2), 9, BLACK, CENTER, bold=True)
    staff = min(27, area.h - 15)
    top, size = area.bottom - staff, 9.5 if area.h < 45 else 11
    label, letters = f"{index + 1}. ", f"({_letter_counts(entry)})"
    pen.text(label, (x, top - 8), size, bold=True)
    pen.text(letters, (area.right, top - 8), 8, DARK, RIGHT)
    left = x + pen.width(label, size, bold=True)
    room = area.right - pen.width(letters, 8) - 2 - left
    meaning = brief(meaning, lambda text: pen.width(text, 0.8 * size) <= room)
    _fitted_text(pen, meaning, Rect(left, top - 16, room, 16), size)
    for line in range(4):
        y = top + line * staff / 3
        pen.line((x, y), (area.right, y), *((0.8, DARK) if line == 2 else (0.5, GREY)))
    if solved:
        word, size = entry.text(), 0.6 * staff
        size = min(size, size * (area.right - x - 6) / pen.width(word, size, bold=True))
        pen.text(word, (x + 4, top + 2 * staff / 3 - 0.36 * size), size, bold=True)


def _bank_lines(pen: Pen, sheet: Worksheet, entries: list[Entry]) -> list[list[str]]:
    """In alphabetical order, which gives no clue away; on lines of about one length."""
    words = [entry.text(lower=sheet.lower) for entry in entries]
    for count in range(1, len(words)):
        size = math.ceil(len(words) / count)
        lines = [words[at : at + size] for at in range(0, len(words), size)]
        widths = (sum(pen.width(word, BANK_TEXT) + 16 for word in line) for line in lines)
        if max(widths) <= BODY.w - 20:
            return lines
    return [[word] for word in words]


def _draw_bank(pen: Pen, lines: list[list[str]], area: Rect) -> None:
    pen.box(area, 9, None, BLACK, 0.8)
    pen.box(Rect(area.x + 14, area.y - 6, 86, 12), 6, 1, None)
    pen.text("词库 Word Bank", (area.x + 57, area.y), 9, BLACK, CENTER, bold=True)
    for number, words in enumerate(lines):
        widths = [pen.width(word, BANK_TEXT) for word in words]
        gap = min(40, (area.w - sum(widths)) / (len(words) + 1))
        x = area.center[0] - (sum(widths) + gap * (len(words) - 1)) / 2
        for word, width in zip(words, widths, strict=True):
            pen.text(word, (x, area.y + 10 + (number + 0.5) * BANK_LINE), BANK_TEXT)
            x += width + gap


def draw_keys(pen: Pen, sheet: Worksheet, puzzles: Sequence[Puzzle], first: int) -> None:
    """The answers of up to four versions, of which the first has that number."""
    title = f"{_printable(sheet.title)} · 答案"
    _fitted_text(pen, title, BODY._replace(h=26), 17, CENTER, bold=True)
    width, height = (BODY.w - 24) / 2, (BODY.h - 40) / 2
    for index, puzzle in enumerate(puzzles):
        row, column = divmod(index, 2)
        x, y = BODY.x + column * (width + 24), BODY.y + 40 + row * height
        pen.text(f"第 {first + index} 份", (x, y + 6), 11, bold=True)
        _draw_grid(pen, sheet, puzzle, Rect(x, y + 18, width, width), solved=True)
        words = (answer.entry.text() for answer in puzzle.answers)
        listed = "   ".join(
            f"{at}. {word}".replace(" ", "\xa0") for at, word in enumerate(words, 1)
        )
        for size in (10, 9, 8, 7, 6):
            lines = wrap(listed, width, partial(pen.width, size=size))
            if 1.4 * size * len(lines) <= height - width - 32:
                break
        for number, line in enumerate(lines):
            pen.text(line.replace("\xa0", " "), (x, y + width + 30 + 1.4 * size * number), size)
    _draw_footer(pen, "答案")
