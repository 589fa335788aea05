"""Where a bot puts a piece: a glance at every straight drop, then a closer look at a few.

Rows are bitboards. It misjudges a little, sees no further than the piece in hand and the held one,
and never tucks. The only spin it knows is a T into a slot under one overhang.
"""

import random
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from game.tetromino.board import COLUMNS, EMPTY, GARBAGE, ROWS, Board
from game.tetromino.play import Piece
from game.tetromino.ruleset import turns

MISJUDGEMENT = 3.0  # noise on a place's cost, where a new hole costs about 25
GLANCES = 6  # it weighs only this many of the places that look best
# Costs, on the features of Pierre Dellacherie's well-known player.
HEIGHT, LINE, ROW_EDGE, COLUMN_EDGE, HOLE, PIT = 3.5, 3.0, 3.0, 9.0, 8.0, 3.0
SPOILT_WELL, COMBO_CLEAR, SPIN_SLOT, SPIN_ROW, BLASTED_CELL = 16, 22, 14, 45, 5
SAFE_HEIGHT = 10  # above this, it forgets its style and clears what it can
FULL = (1 << COLUMNS) - 1
WALLS = 1 | 1 << COLUMNS + 1


class Form(NamedTuple):
    """One turn of a shape: the lowest row in each of its columns, and each row's cells as bits."""

    turn: int
    left: int
    feet: tuple[int, ...]
    rows: tuple[tuple[int, int], ...]


class Aims(NamedTuple):
    fours: bool = False  # keep one column open
    well: int = 0  # that column
    combo: bool = False  # a combo is running, and worth keeping
    spins: bool = False  # build and keep T slots
    bomb: int = 0  # the reach of the bomb in hand


class Place(NamedTuple):
    cost: float
    piece: Piece
    spun: bool = False


@cache
def forms(shape: tuple[str, ...]) -> list[Form]:
    found: dict[frozenset[tuple[int, int]], Form] = {}
    for turn, cells in enumerate(turns(shape)):
        columns, rows = sorted({x for x, _ in cells}), sorted({y for _, y in cells})
        feet = tuple(max(y for x, y in cells if x == column) for column in columns)
        masks = tuple((r, sum(1 << x - columns[0] for x, y in cells if y == r)) for r in rows)
        form = Form(turn, columns[0], feet, masks)
        found.setdefault(frozenset((x - columns[0], y - rows[0]) for x, y in cells), form)
    return list(found.values())


@lru_cache(4096)
def bits(row: str) -> int:
    return sum(1 << x for x, mark in enumerate(row) if mark != EMPTY)


@cache
def row_features(row: int) -> tuple[float, int]:
    """The cost of a row by itself, and its cells that lie empty between two full ones."""
    walled = row << 1 | WALLS
    pits = ~row & walled & walled >> 2 & FULL
    return ROW_EDGE * ((walled ^ walled >> 1).bit_count() - 3) + PIT * pits.bit_count(), pits


def untidiness(rows: list[int]) -> float:
    cost, above, covered, pits_above = 0.0, 0, 0, 0
    for row in rows:
        own, pits = row_features(row)
        cost += own + COLUMN_EDGE * (row ^ above).bit_count()
        if holes := covered & ~row:
            cost += HOLE * holes.bit_count()
        if deep := pits & pits_above:
            cost += 1.5 * PIT * deep.bit_count()
        above, covered, pits_above = row, covered | row, pits
    return cost + COLUMN_EDGE * (FULL ^ above).bit_count()


def t_slots(rows: list[int]) -> Iterator[tuple[int, int]]:
    """The left column and the row of the arms of each downward T that could be turned in."""
    covered = 0
    for y in range(1, len(rows) - 1):
        above, arms, stem = rows[y - 1 : y + 2]
        free = (
            ~arms
            & ~(above | covered) >> 1
            & ~arms >> 1
            & ~arms >> 2
            & stem
            & ~stem >> 1
            & stem >> 2
        )
        open_left, open_right = ~(above | covered) & above >> 2, above & ~(above | covered) >> 2
        found = free & (open_left | open_right) & FULL >> 2
        while found:
            yield (found & -found).bit_length() - 1, y
            found &= found - 1
        covered |= above


def _with_t(rows: list[int], x: int, y: int) -> tuple[list[int], int]:
    """The rows that are left after a T in that slot, and how many it clears."""
    after = rows[:]
    after[y] |= 0b111 << x
    after[y + 1] |= 0b010 << x
    return [row for row in after if 0 < row < FULL], after.count(FULL)


def _judge(rows: list[int], aims: Aims) -> float:
    if aims.fours:
        return untidiness([row | 1 << aims.well for row in rows])
    if aims.spins:
        for x, y in t_slots(rows):
            after, lines = _with_t(rows, x, y)
            if lines:
                return untidiness(after) - SPIN_SLOT * lines
    return untidiness(rows)


def _blasted(rows: list[int], x: int, y: int, reach: int) -> int:
    mask = ((1 << 2 * reach + 1) - 1 << x) >> reach
    return sum((row & mask).bit_count() for row in rows[max(0, y - reach) : y + reach + 1])


def places(board: Board, kind: str, shape: tuple[str, ...], aims: Aims) -> Iterator[Place]:
    rows = [bits(row) for row in board]
    tops, covered, holes = [ROWS] * COLUMNS, 0, 0
    for y, row in enumerate(rows):
        new = row & ~covered
        holes |= GARBAGE not in board[y] and covered & ~row
        covered |= row
        while new:
            tops[(new & -new).bit_length() - 1] = y
            new &= new - 1
    safe = min(tops) > ROWS - SAFE_HEIGHT
    well = max(range(COLUMNS), key=lambda x: tops[x] + 0.5 * (x == COLUMNS - 1))
    rock = next((row for row in board if row.count(GARBAGE) > 5), "")
    clean = not holes and (not rock or rock[well] == EMPTY)
    aims = aims._replace(fours=aims.fours and safe and clean, well=well, spins=aims.spins and safe)
    for x, y in t_slots(rows) if kind == "T" else ():
        after, lines = _with_t(rows, x, y)
        if lines:
            cost = _judge(after, aims) - SPIN_ROW * lines - HEIGHT * y
            yield Place(cost, Piece(kind, x, y - 1, 2), spun=True)
    drops = []
    for form in forms(shape):
        width, depth = len(form.feet), form.rows[-1][0]
        for left in range(COLUMNS - width + 1):
            rests = [tops[x] - foot - 1 for x, foot in enumerate(form.feet, left)]
            y = min(rests)
            spoils = aims.fours and left <= aims.well < left + width and width > 1
            if y + form.rows[0][0] >= 0:
                drops.append((3 * (width - rests.count(y) + spoils) - y - depth, form, left, y))
    likely = sorted(drops)[: GLANCES * (3 if aims.spins or aims.bomb else 1)]
    for rank, (_, form, left, y) in enumerate(likely):
        after = rows[:]
        for row, mask in form.rows:
            after[y + row] |= mask << left
        if rank >= GLANCES and not aims.bomb and not any(t_slots(after)):
            continue  # a style adds its own kind of place, never a better eye for the others
        lines = after.count(FULL)
        cost = -LINE * lines - HEIGHT * (y + (form.rows[0][0] + form.rows[-1][0]) / 2)
        cost -= COMBO_CLEAR * (aims.combo and lines == 1)
        if aims.fours:
            cost += SPOILT_WELL * ((left <= aims.well < left + len(form.feet)) - 4 * (lines == 4))
        if aims.bomb:
            dx, dy = turns(shape)[form.turn][1]
            cost -= BLASTED_CELL * _blasted(after, left - form.left + dx, y + dy, aims.bomb)
        cost += _judge([row for row in after if 0 < row < FULL], aims)
        yield Place(cost, Piece(kind, left - form.left, y, form.turn))


def best_place(
    board: Board, kind: str, shape: tuple[str, ...], aims: Aims, rng: random.Random
) -> Place | None:
    judged = (
        place._replace(cost=place.cost + rng.gauss(0, MISJUDGEMENT))
        for place in places(board, kind, shape, aims)
    )
    return min(judged, key=lambda place: place.cost, default=None)
