"""回旋: T pieces, and pieces turned into places where they could not fall."""

from game.rogue.rules import terrain
from game.rogue.rules.actions import Hooks, Moment, add, multiply, strike
from game.rogue.rules.state import PATCH, RunEvent, Turn
from game.tetromino.board import COLUMNS, ROWS, put, stack_height
from game.tetromino.chance import one_of
from game.tetromino.play import Event, Spin

TAIJI_POWER = 4
CARVING_HEIGHT = 8  # no slot is laid on a higher stack


def _spun(turn: Turn) -> bool:
    return turn.clear.spin is not Spin.NONE


def _spin(turn: Turn, factor: float) -> None:
    if _spun(turn):
        multiply(turn, factor)


def _count_as_spin(turn: Turn, points: float) -> None:
    if turn.clear.kind == "T" and not _spun(turn):
        turn.clear = turn.clear._replace(spin=Spin.MINI)


def _whirl(turn: Turn, points: float) -> None:
    add(turn, points * (turn.clear.kind == "T"))


def _all_spin(turn: Turn, unused: float) -> bool:
    play, lock = turn.run.play, turn.cause
    if acts := play.spun and lock.marks not in "TO" and terrain.is_stuck(play.board, lock.cells):
        play.spin = Spin.FULL
    return acts and bool(lock.rows)


def _t_rush(turn: Turn, pieces: float) -> None:
    queue = turn.run.play.queue
    spots = [at for at in range(-7, 0) if queue[at] in "JLO"]
    for at in spots[: round(pieces)]:
        queue[at] = "T"


def _carve(turn: Turn, cooldown: float) -> bool:
    """Lay two rows with a T slot on the stack. Their overhang comes to rest on its peak."""
    play, counters = turn.run.play, turn.run.counters
    counters["carve"] = max(0, counters.get("carve", 0) - 1)
    if counters["carve"] or play.queue[0] != "T" or stack_height(play.board) > CARVING_HEIGHT:
        return False
    top = ROWS - stack_height(play.board)
    peak = one_of(
        turn.run.rng, [x for x in range(COLUMNS) if terrain.surface(play.board, x) == top]
    )
    stem = peak + 1 if peak < COLUMNS // 2 else peak - 1
    cells = [(x, top - 1) for x in range(COLUMNS) if x != stem]
    cells += [(x, top - 2) for x in range(COLUMNS) if abs(x - stem) > 1] + [(peak, top - 3)]
    put(play.board, cells, PATCH)
    turn.events.append(Event(RunEvent.FILLED, cells=tuple(cells)))
    counters["carve"] = cooldown
    return True


def _cyclone(turn: Turn, rows: float) -> bool:
    board = turn.run.play.board
    before = board[:]
    if _spun(turn):
        terrain.settle(board, range(COLUMNS), min(ROWS - 1, turn.clear.rows[-1] + round(rows)))
    return board != before


def _taiji(turn: Turn, points: float) -> None:
    if _spun(turn) and (power := min(TAIJI_POWER, turn.run.fight.power)):
        strike(turn, points * power)


HOOKS: Hooks = {
    "whirl": {Moment.JUDGING: _count_as_spin, Moment.ADDING: _whirl},
    "spin": {Moment.MULTIPLYING: _spin},
    "all_spin": {Moment.LOCKED: _all_spin},
    "t_rush": {Moment.BAG: _t_rush},
    "carve": {Moment.BETWEEN: _carve},
    "cyclone": {Moment.CLEARED: _cyclone},
    "taiji": {Moment.CLEARED: _taiji},
}
