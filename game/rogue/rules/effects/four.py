"""四消: a tall clean stack, and one great blow."""

from game.rogue.rules import terrain
from game.rogue.rules.actions import Hooks, Moment, add, blunt, gain_shields, multiply, sweep
from game.rogue.rules.state import Turn

MOST_SHEATHED = 10  # pieces
LONGEST_STREAK = 4


def _near_four(turn: Turn, rows: float) -> bool:
    if acts := len(turn.clear.rows) == rows:
        turn.clear = turn.clear._replace(four=True)
    return acts


def _four_line_bonus(turn: Turn, factor: float) -> None:
    if turn.clear.four:
        multiply(turn, factor)


def _streak(turn: Turn, bonus: float) -> None:
    counters = turn.run.counters
    before = counters.get("streak", 0) * turn.clear.four
    counters["streak"] = min(LONGEST_STREAK, before + 1) * turn.clear.four
    multiply(turn, 1 + bonus * before)


def _sheathe(turn: Turn, points: float) -> None:
    turn.run.counters["sheath"] = min(MOST_SHEATHED, turn.run.counters.get("sheath", 0) + 1)


def _unsheathe(turn: Turn, points: float) -> None:
    if turn.clear.four:
        add(turn, points * turn.run.counters.pop("sheath", 0))


def _quake(turn: Turn, rows: float) -> bool:
    return turn.clear.four and sweep(turn, rows)


def _summon(turn: Turn, cooldown: float) -> bool:
    play, counters = turn.run.play, turn.run.counters
    counters["summon"] = max(0, counters.get("summon", 0) - 1)
    if counters["summon"] or "I" in play.queue[:2] or not terrain.has_well(play.board):
        return False
    play.queue.insert(1, "I")  # after the piece that the player has already planned for
    counters["summon"] = cooldown
    return True


def _pierce(turn: Turn, power: float) -> bool:
    return turn.clear.four and blunt(turn, power)


def _thunder(turn: Turn, factor: float) -> bool:
    return turn.clear.four and gain_shields(turn, 1)


HOOKS: Hooks = {
    "near_four": {Moment.JUDGING: _near_four},
    "sheath": {Moment.MISSED: _sheathe, Moment.ADDING: _unsheathe},
    "four_line_bonus": {Moment.MULTIPLYING: _four_line_bonus},
    "streak": {Moment.MULTIPLYING: _streak},
    "quake": {Moment.CLEARED: _quake},
    "summon": {Moment.BETWEEN: _summon},
    "pierce": {Moment.CLEARED: _pierce},
    "thunder": {Moment.MULTIPLYING: _four_line_bonus, Moment.CLEARED: _thunder},
}
