"""爆破: bombs do the damage, and clears feed the bombs."""

from game.rogue.rules.actions import Hooks, Moment, add, blunt, charge, multiply, sweep
from game.rogue.rules.state import MINE, Turn, value
from game.tetromino.board import COLUMNS, EMPTY, ROWS, put
from game.tetromino.chance import one_of

MOST_POWDER = 6  # rows
DRILL_BLASTS = 6
HEAVY_PACE = 0.5  # of the charge, for a bomb of 5×5


def _first_bomb(turn: Turn, every: float) -> None:
    turn.run.armed = True


def _arm(turn: Turn, every: float) -> None:
    heavy = value(turn.run, turn.content, "big_blast")
    turn.run.armed = bool(charge(turn, HEAVY_PACE if heavy else 1, every))


def _salvage(turn: Turn, points: float) -> None:
    add(turn, points * len(turn.cause.marks))
    turn.exp += len(turn.cause.marks)


def _fuse(turn: Turn, pieces: float) -> None:
    turn.run.counters["blast"] = turn.run.counters.get("blast", 0) + pieces * len(turn.clear.rows)


def _store_powder(turn: Turn, bonus: float) -> None:
    counters = turn.run.counters
    counters["powder"] = min(MOST_POWDER, counters.get("powder", 0) + len(turn.clear.rows))


def _burn_powder(turn: Turn, bonus: float) -> None:
    multiply(turn, 1 + bonus * turn.run.counters.pop("powder", 0))


def _lay_mines(turn: Turn, mines: float) -> bool:
    board = turn.run.play.board
    for y in range(ROWS - min(turn.cause.amount, round(mines)), ROWS):
        rock = [x for x in range(COLUMNS) if board[y][x] != EMPTY]
        put(board, [(one_of(turn.run.rng, rock), y)], MINE)
    return True


def _drill(turn: Turn, factor: float) -> bool:
    return sweep(turn, charge(turn, 1, DRILL_BLASTS))


HOOKS: Hooks = {
    "blast": {Moment.PICKED: _first_bomb, Moment.LOCKED: _arm},
    "salvage": {Moment.BLASTING: _salvage},
    "fuse": {Moment.CLEARED: _fuse},
    "powder": {Moment.CLEARED: _store_powder, Moment.BLASTING: _burn_powder},
    "mines": {Moment.ROSE: _lay_mines},
    "shock": {Moment.BLASTED: blunt},
    "drill": {Moment.BLASTING: multiply, Moment.BLASTED: _drill},
}
