"""Cards that suit any build, and the curses."""

from game.rogue.rules import terrain
from game.rogue.rules.actions import (
    Hooks,
    Moment,
    add,
    charge,
    earn,
    form_floor,
    gain_shields,
    land_strike,
    multiply,
    open_strike,
    raise_safely,
    remove,
    sweep,
)
from game.rogue.rules.state import PATCH, RunEvent, Turn
from game.tetromino.board import EMPTY_ROW, ROWS, put, remove_rows, stack_height
from game.tetromino.chance import one_of, roll
from game.tetromino.play import Event, Phase
from game.tetromino.ruleset import KINDS

BRINK_HEIGHT = 9
OPENING_CLEARS = 3
RAINBOW_COLORS = 5
SPAWN_ROWS = 4
DEBT_COINS, DEBT_ROWS, DEBT_CEILING = 25, 4, 14


def _brink(turn: Turn, factor: float) -> None:
    if stack_height(turn.run.play.board) + len(turn.clear.rows) >= BRINK_HEIGHT:
        multiply(turn, factor)


def _first_strike(turn: Turn, factor: float) -> None:
    if turn.run.fight.clears < OPENING_CLEARS:
        multiply(turn, factor)


def _execute(turn: Turn, share: float) -> None:
    fight = turn.run.fight
    if not form_floor(turn) and 0 < fight.health <= share * form_floor(turn, -1):
        open_strike(turn, turn.source, fight.health)
        land_strike(turn)


def _rainbow(turn: Turn, points: float) -> None:
    rows = terrain.split_rows(turn.clear.marks)
    add(turn, points * sum(len(set(row) & set(KINDS)) >= RAINBOW_COLORS for row in rows))


def _double_growth(turn: Turn, rerolls: float) -> None:
    turn.run.doubled = True
    turn.run.rerolls += round(rerolls)


def _kind_bag(turn: Turn, chance: float) -> None:
    queue, rng = turn.run.play.queue, turn.run.rng
    queue[-7:] = [one_of(rng, "IT") if k in "SZ" and roll(rng) < chance else k for k in queue[-7:]]


def _stable(turn: Turn, chance: float) -> bool:
    board, rng = turn.run.play.board, turn.run.rng
    if roll(rng) >= chance or not (holes := terrain.holes_beside(board, turn.cause.cells)):
        return False
    hole = one_of(rng, holes)
    put(board, [hole], PATCH)
    turn.events.append(Event(RunEvent.FILLED, cells=(hole,)))
    return True


def _sweeper(turn: Turn, lines: float) -> bool:
    return sweep(turn, charge(turn, len(turn.clear.rows), lines))


def _relief(turn: Turn, rows: float) -> bool:
    top = ROWS - stack_height(turn.run.play.board)
    return remove(turn, range(top, top + round(rows)))


def _last_chance(turn: Turn, rows: float) -> bool:
    run = turn.run
    if run.counters.get("last_chance"):
        return False
    run.counters["last_chance"], run.play.phase = 1, Phase.READY
    run.play.above.clear()
    board = run.play.board
    filled = [y for y, row in enumerate(board) if row != EMPTY_ROW]
    remove(turn, filled[-max(round(rows), len(filled) - (ROWS - SPAWN_ROWS)) :])
    remove_rows(board, [y for y, row in enumerate(board) if row == EMPTY_ROW])
    return True


def _collect_debt(turn: Turn, loan: float) -> bool:
    if turn.run.fight.form:
        return False
    if turn.run.coins < DEBT_COINS:
        raise_safely(turn, DEBT_ROWS, DEBT_CEILING)
    earn(turn, -DEBT_COINS)
    return True


HOOKS: Hooks = {
    "brink": {Moment.MULTIPLYING: _brink},
    "first_strike": {Moment.MULTIPLYING: _first_strike},
    "execute": {Moment.STRUCK: _execute},
    "rainbow": {Moment.ADDING: _rainbow},
    "double_growth": {Moment.PICKED: _double_growth},
    "kind_bag": {Moment.BAG: _kind_bag},
    "stable": {Moment.LOCKED: _stable},
    "sweeper": {Moment.CLEARED: _sweeper},
    "relief": {Moment.LEVELLED: _relief},
    "last_chance": {Moment.ENDED: _last_chance},
    "shield": {Moment.PICKED: gain_shields},
    "debt": {Moment.PICKED: earn, Moment.BEGUN: _collect_debt},
}
