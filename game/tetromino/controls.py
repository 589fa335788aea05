"""Held keys and time. Time passes in fixed ticks, so the frame rate never changes a game."""

from dataclasses import dataclass

from game.engine.input.repeat import KeyRepeat
from game.tetromino import moves
from game.tetromino.play import Event, Phase, Play
from game.tetromino.ruleset import RuleSet

TICK = 0.005  # seconds
SHIFTS = {"left": -1, "right": 1}
TURNS = {"turn": 1, "turn_back": -1}


@dataclass
class Controls:
    """Never saved: a resumed game starts with no key held."""

    repeat: KeyRepeat
    soft: bool = False
    unspent: float = 0.0  # seconds, less than a tick


def press(play: Play, rules: RuleSet, controls: Controls, action: str) -> list[Event]:
    """A key acts at once, without waiting for a tick."""
    if action in SHIFTS:
        controls.repeat.press(action)
        return moves.shift(play, rules, SHIFTS[action])
    if action in TURNS:
        return moves.turn(play, rules, TURNS[action])
    if action == "down":
        controls.soft, play.fallen = True, 0.0
        return moves.descend(play, rules, soft=True)
    return moves.hard_drop(play, rules) if action == "drop" else []


def release(controls: Controls, action: str) -> None:
    controls.repeat.release(action)
    controls.soft &= action != "down"


def due_ticks(controls: Controls, dt: float) -> int:
    count = int((controls.unspent + dt) / TICK + 1e-6)
    controls.unspent += dt - count * TICK
    return count


def tick(
    play: Play, rules: RuleSet, controls: Controls, interval: float, dt: float = TICK
) -> list[Event]:
    """`interval` is the seconds that gravity takes over a row."""
    events = [
        event
        for key in controls.repeat.advance(dt)
        for event in moves.shift(play, rules, SHIFTS[key])
    ]
    if play.phase is Phase.READY:
        return moves.spawn(play, rules)
    if play.phase is Phase.CLEARING:
        return moves.flash(play, rules, dt)
    return events + moves.fall(play, rules, dt, interval, soft=controls.soft)
