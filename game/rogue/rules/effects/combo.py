"""连击: many small clears, never broken off."""

from game.rogue.rules.actions import Hooks, Moment, add, multiply, strike, sweep
from game.rogue.rules.state import Turn

LONGEST_COMBO = 8  # beyond this, a combo pays no more
SHORTEST_FLOURISH = 3


def _combo_bonus(turn: Turn, bonus: float) -> None:
    multiply(turn, 1 + bonus * (min(turn.run.play.combo, LONGEST_COMBO) - 1))


def _afterglow(turn: Turn, misses: float) -> None:
    if turn.run.fight.dry <= misses:
        turn.run.play.combo = turn.cause.amount


def _flourish(turn: Turn, points: float) -> None:
    if not turn.run.play.combo and turn.cause.amount >= SHORTEST_FLOURISH:
        strike(turn, points * min(turn.cause.amount, 2 * LONGEST_COMBO))


def _perpetual(turn: Turn, share: float) -> None:
    turn.run.play.combo = turn.run.play.combo or int(turn.cause.amount * share)


def _freeze(turn: Turn, beats: float) -> None:
    turn.run.fight.beats += beats * (turn.run.play.combo > 1)


def _wave(turn: Turn, every: float) -> bool:
    return turn.run.play.combo % every == 0 and sweep(turn, 1)


def _drumroll(turn: Turn, points: float) -> None:
    add(turn, points * (len(turn.clear.rows) == 1))


def _echo(turn: Turn, share: float) -> None:
    """It echoes what the last clear had before its own echo, so echoes never compound."""
    counters, own = turn.run.counters, turn.damage
    add(turn, share * counters.get("echo", 0) * (turn.run.play.combo > 1))
    counters["echo"] = own


HOOKS: Hooks = {
    "combo_bonus": {Moment.MULTIPLYING: _combo_bonus},
    "afterglow": {Moment.MISSED: _afterglow},
    "flourish": {Moment.MISSED: _flourish},
    "perpetual": {Moment.MISSED: _perpetual},
    "freeze": {Moment.CLEARED: _freeze},
    "wave": {Moment.CLEARED: _wave},
    "drumroll": {Moment.ADDING: _drumroll},
    "echo": {Moment.ADDING: _echo},
}
