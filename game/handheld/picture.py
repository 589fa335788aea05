"""What the LCD should show, and which of its segments that takes."""

from typing import NamedTuple

import numpy as np

from game.tetromino import moves, plain
from game.tetromino.board import COLUMNS, EMPTY, EMPTY_ROW, ROWS, full_rows
from game.tetromino.play import Phase, Piece, Play
from game.tetromino.ruleset import Cell, RuleSet
from models_procedural.handheld import plan, segments
from models_procedural.handheld.relief import Field

DIGITS = {
    " ": "", "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg",
    "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg",
}  # fmt: skip
BLINK_SECONDS = 0.08
SHADOW_LEVEL = 0.24
EMBLEM = (EMPTY_ROW, "###..##.##", ".#..##..##", EMPTY_ROW, "...####...", *[EMPTY_ROW] * 15)


class Picture(NamedTuple):
    board: tuple[str, ...]
    dark: tuple[Cell, ...] = ()
    faint: tuple[Cell, ...] = ()
    preview: tuple[Cell, ...] = ()
    readouts: tuple[tuple[str, str], ...] = ()
    muted: bool = False


def of_play(play: Play, rules: RuleSet, *, shadow: bool, calm: bool) -> Picture:
    """With `calm`, full rows dim instead of blinking."""
    board = tuple(play.board)
    faint = moves.cells(rules, moves.landing(play, rules)) if shadow else ()
    if play.phase is Phase.CLEARING and (calm or int(play.flashed / BLINK_SECONDS) % 2 == 0):
        rows = full_rows(play.board)
        board = tuple(EMPTY_ROW if y in rows else row for y, row in enumerate(board))
        faint = tuple((x, y) for y in rows for x in range(COLUMNS) if calm)
    numbers = {
        "level": plain.level(play, rules),
        "score": play.score,
        "boost": play.boost,
        "lines": play.lines,
    }
    preview = moves.cells(rules, Piece(play.queue[0], 0, 0)) if play.queue else ()
    readouts = tuple((name, str(number)) for name, number in numbers.items())
    return Picture(board, moves.cells(rules, play.piece), faint, preview, readouts)


def of_menu(first_level: int) -> Picture:
    zeros = tuple((name, "0") for name in ("score", "boost", "lines"))
    return Picture(EMBLEM, readouts=(("level", str(first_level)), *zeros))


def _spiral() -> tuple[Cell, ...]:
    cells: list[Cell] = []
    for ring in range(COLUMNS // 2):
        right, bottom = COLUMNS - 1 - ring, ROWS - 1 - ring
        half = [(x, ring) for x in range(ring, right)] + [(right, y) for y in range(ring, bottom)]
        cells += half + [(COLUMNS - 1 - x, ROWS - 1 - y) for x, y in half]
    return tuple(cells)


SPIRAL = _spiral()


def booting(picture: Picture, share: float) -> Picture:
    """The self-test: every digit lights, while a spiral fills the well and empties it again."""
    reach = round(2 * share * len(SPIRAL))
    eights = tuple((name, "8" * count) for name, (*_, count) in plan.READOUTS.items())
    return picture._replace(
        board=picture.board if share > 0.5 else (EMPTY_ROW,) * ROWS,
        dark=SPIRAL[max(0, reach - len(SPIRAL)) : reach],
        preview=tuple((x, y) for x in range(4) for y in range(4)),
        readouts=eights,
    )


def curtained(picture: Picture, share: float) -> Picture:
    """Bricks fill the well from the bottom, and are then lifted from the top."""
    reach = round(2 * share * ROWS)
    lifted = max(0, reach - ROWS)
    rows = range(max(lifted, ROWS - reach), ROWS)
    return picture._replace(
        board=(EMPTY_ROW,) * lifted + picture.board[lifted:],
        dark=tuple((x, y) for y in rows for x in range(COLUMNS)),
    )


def levels(picture: Picture) -> Field:
    driven = np.zeros(segments.COUNT, np.float32)
    driven[: ROWS * COLUMNS] = [mark != EMPTY for mark in "".join(picture.board)]
    for cells, level in ((picture.faint, SHADOW_LEVEL), (picture.dark, 1)):
        driven[[y * COLUMNS + x for x, y in cells if y >= 0]] = level
    driven[[segments.PREVIEW + 4 * y + x for x, y in picture.preview]] = 1
    for name, text in picture.readouts:
        count = plan.READOUTS[name][2]
        for place, digit in enumerate(text.rjust(count) if len(text) <= count else "9" * count):
            first = segments.STARTS[name] + 7 * place
            driven[[first + "abcdefg".index(bar) for bar in DIGITS[digit]]] = 1
    driven[[segments.FRAME, segments.COLON, segments.SLASH if picture.muted else segments.NOTE]] = 1
    return driven
