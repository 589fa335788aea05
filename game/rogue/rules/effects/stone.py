"""镇岳: the foe's rock is fuel, and shields are weapons."""

from game.rogue.rules import terrain
from game.rogue.rules.actions import (
    Hooks,
    Moment,
    add,
    charge,
    gain_shields,
    multiply,
    raise_safely,
    strike,
)
from game.rogue.rules.state import Turn

QUARRY_CEILING = 7
MOST_ROCK_ROWS = 6


def _dug(turn: Turn) -> int:
    return terrain.rock_rows(terrain.split_rows(turn.clear.marks))


def _miner(turn: Turn, points: float) -> None:
    add(turn, points * _dug(turn))


def _thorns(turn: Turn, points: float) -> None:
    strike(turn, points * turn.parried)


def _bulwark(turn: Turn, points: float) -> None:
    add(turn, points * min(turn.run.shields, turn.content.tuning.most_shields))


def _mason(turn: Turn, rows: float) -> bool:
    return gain_shields(turn, charge(turn, _dug(turn), rows))


def _quarry(turn: Turn, every: float) -> bool:
    return bool(raise_safely(turn, charge(turn, 1, every), QUARRY_CEILING))


def _mountain(turn: Turn, bonus: float) -> None:
    rows = terrain.rock_rows(turn.run.play.board) + _dug(turn)
    multiply(turn, 1 + bonus * min(rows, MOST_ROCK_ROWS))


HOOKS: Hooks = {
    "miner": {Moment.ADDING: _miner},
    "thorns": {Moment.PARRIED: _thorns},
    "bulwark": {Moment.ADDING: _bulwark},
    "mason": {Moment.CLEARED: _mason},
    "quarry": {Moment.BETWEEN: _quarry},
    "mountain": {Moment.MULTIPLYING: _mountain},
}
