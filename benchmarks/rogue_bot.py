"""A Rogue player with human limits: it takes time to think and to press, misjudges, and slips.

It plays through the real rules, so gravity can beat it to a place. It never tucks or spins.
"""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from game.engine.input.repeat import KeyRepeat
from game.rogue.rules import offers, state
from game.rogue.rules import run as rules
from game.rogue.rules.content import Content
from game.rogue.rules.state import Run
from game.tetromino import controls
from game.tetromino.board import COLUMNS, EMPTY, GARBAGE, ROWS, Board
from game.tetromino.play import Phase
from game.tetromino.ruleset import turns

THINK_SECONDS = (0.45, 1.05)
PREVIEW_HELP = 0.04  # seconds less thought for each piece that it can see coming
KEY_SECONDS = 0.13
MISJUDGEMENT = 3.0  # noise on a place's cost, where a new hole costs about 25
SLIPS = 0.01  # the share of pieces that end one column off, when it has all the time it needs
HURRY_SLIPS = 0.03  # and more, divided by the seconds that the piece leaves it
GLANCES = 7  # it weighs only this many of the places that look best
# Costs, on the features of Pierre Dellacherie's well-known player.
HEIGHT, LINE, ROW_EDGE, COLUMN_EDGE, HOLE, PIT = 3.5, 3.0, 3.0, 9.0, 8.0, 3.0
SPOILT_WELL = 16
SAFE_HEIGHT = 10  # below this, a four-line build keeps the last column open
FULL = (1 << COLUMNS) - 1
WALLS = 1 | 1 << COLUMNS + 1


class Form(NamedTuple):
    """One turn of a shape: the lowest row in each of its columns, and each row's cells as bits."""

    turn: int
    left: int
    feet: tuple[int, ...]
    rows: tuple[tuple[int, int], ...]


class Outcome(NamedTuple):
    won: bool
    seconds: float
    stage: int
    score: int
    picks: list[tuple[float, str]]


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


@cache
def bits(row: str) -> int:
    return sum(1 << x for x, mark in enumerate(row) if mark != EMPTY)


def untidiness(rows: list[int]) -> float:
    cost, above, covered, pits_above = 0.0, 0, 0, 0
    for row in rows:
        walled = row << 1 | WALLS
        pits = ~row & walled & walled >> 2 & FULL
        cost += ROW_EDGE * ((walled ^ walled >> 1).bit_count() - 3)
        cost += COLUMN_EDGE * (row ^ above).bit_count() + HOLE * (covered & ~row).bit_count()
        cost += PIT * (pits.bit_count() + 1.5 * (pits & pits_above).bit_count())
        above, covered, pits_above = row, covered | row, pits
    return cost + COLUMN_EDGE * (FULL ^ above).bit_count()


def places(board: Board, shape: tuple[str, ...], fours: bool) -> Iterator[tuple[float, int, int]]:
    """The cost, turn and box column of the likely straight drops."""
    columns = ["".join(column).lstrip(EMPTY) for column in zip(*board, strict=True)]
    tops, rows = [ROWS - len(column) for column in columns], [bits(row) for row in board]
    above_rock = "".join(column.split(GARBAGE)[0].rstrip(EMPTY) for column in columns)
    fours = fours and min(tops) > ROWS - SAFE_HEIGHT and EMPTY not in above_rock
    drops = []
    for form in forms(shape):
        for left in range(COLUMNS - len(form.feet) + 1):
            rests = [tops[x] - foot - 1 for x, foot in enumerate(form.feet, left)]
            y = min(rests)
            spoils = fours and left + len(rests) == COLUMNS and len(rests) > 1
            glance = 3 * (len(rests) - rests.count(y) + spoils) - y - form.rows[-1][0]
            if y + form.rows[0][0] >= 0:
                drops.append((glance, form, left, y))
    for _, form, left, y in sorted(drops)[:GLANCES]:
        after = rows[:]
        for row, mask in form.rows:
            after[y + row] |= mask << left
        lines = after.count(FULL)
        after = [row for row in after if 0 < row < FULL]
        cost = -LINE * lines - HEIGHT * (y + (form.rows[0][0] + form.rows[-1][0]) / 2)
        if fours:
            cost += SPOILT_WELL * ((left + len(form.feet) == COLUMNS) - 4 * (lines == 4))
            after = [row | 1 << COLUMNS - 1 for row in after]
        yield cost + untidiness(after), form.turn, left - form.left


def plan(run: Run, content: Content, mind: random.Random) -> list[str]:
    """The keys for the piece in play."""
    play = run.play
    assert play.piece
    fours = sum(n for key, n in run.owned.items() if content.upgrades[key].category == "four") >= 4

    def best(kind: str) -> tuple[float, int, int]:
        likely = places(play.board, content.rules.shapes[kind].rows, fours)
        judged = ((cost + mind.gauss(0, MISJUDGEMENT), turn, x) for cost, turn, x in likely)
        return min(judged, default=(0, 0, content.rules.spawn[0]))

    keys, (cost, turn, x) = [], best(play.piece.kind)
    if "hold" in run.owned and not run.has_swapped and mind.random() < 0.25:  # when it remembers
        other = best(run.held or play.queue[0])
        if other[0] < cost - HOLE or not run.held:
            keys, (cost, turn, x) = ["hold"], other
    headroom = next((y for y, row in enumerate(play.board) if row.strip(EMPTY)), ROWS)
    seconds = headroom * state.interval(run, content) + 0.5 + state.stat(run, content, "lock_delay")
    blind = state.stage(run, content).boss == "fog"
    if mind.random() < SLIPS * (1 + blind) + HURRY_SLIPS / seconds:
        x += mind.choice((-1, 1))
    shift = x - content.rules.spawn[0]
    keys += ["turn_back"] if turn == 3 else ["turn"] * turn
    return [*keys, *["right" if shift > 0 else "left"] * abs(shift), "drop"]


def play_run(
    content: Content, seed: int, build: str | None = None, gifts: Iterable[str] = ()
) -> Outcome:
    """Cards are taken at random, or of the category `build`. It begins with `gifts`."""
    mind, run = random.Random(seed), rules.new_run(content, seed)
    pad = controls.Controls(KeyRepeat(1, 1))
    for gift in gifts:
        offers.grant(run, content, gift)
    picks = []
    while run.play.phase is not Phase.OVER and not run.won:
        if run.offer:
            liked = [key for key in run.offer if content.upgrades[key].category == build]
            picks.append((run.seconds, key := mind.choice(liked or run.offer)))
            offers.pick(run, content, run.offer.index(key))
        elif run.play.piece:
            keys = plan(run, content, mind)
            wait = mind.uniform(*THINK_SECONDS) - PREVIEW_HELP * state.previews(run, content)
            for key in keys:
                rules.tick(run, content, pad, wait)
                if not run.play.piece:
                    break
                rules.press(run, content, pad, key)
                controls.release(pad, key)
                wait = KEY_SECONDS
        else:
            flashing = run.play.phase is Phase.CLEARING
            rules.tick(
                run, content, pad, content.rules.clear_seconds if flashing else controls.TICK
            )
    return Outcome(run.won, run.seconds, run.stage, run.play.score, picks)
