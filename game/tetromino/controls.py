"""Held keys and time. Time passes in fixed ticks, so the frame rate never changes a game."""

from dataclasses import dataclass, field

from msgspec import Struct

from game.engine.input.repeat import KeyRepeat
from game.tetromino import moves
from game.tetromino.board import COLUMNS, ROWS
from game.tetromino.play import Event, Phase, Play
from game.tetromino.ruleset import RuleSet

TICK = 0.005  # seconds
SHIFTS = {"left": -1, "right": 1}
TURNS = {"turn": 1, "turn_back": -1, "turn_half": 2}
BUFFER_LENGTH = 12  # keys; more than any one piece needs


class Handling(Struct, frozen=True):
    """A player's timings, in seconds. An interval of 0 goes all the way at once."""

    repeat_delay: float
    repeat_interval: float
    soft_interval: float


@dataclass
class Controls:
    """Never saved: a resumed game starts with no key held."""

    repeat: KeyRepeat
    soft_interval: float | None = None  # in place of the rule set's
    soft: bool = False
    unspent: float = 0.0  # seconds, less than a tick
    buffered: list[str] = field(default_factory=list)  # pressed while no piece was in play


def new_controls(handling: Handling) -> Controls:
    repeat = KeyRepeat(handling.repeat_delay, max(handling.repeat_interval, TICK / COLUMNS))
    return Controls(repeat, max(handling.soft_interval, TICK / (2 * ROWS)))


def press(play: Play, rules: RuleSet, controls: Controls, action: str) -> list[Event]:
    """A key acts at once, without waiting for a tick. Between pieces it waits for the next."""
    if action in SHIFTS:
        controls.repeat.press(action)
    controls.soft |= action == "down"
    if play.piece and not controls.buffered:
        return _act(play, rules, controls, action)
    if len(controls.buffered) < BUFFER_LENGTH:
        controls.buffered.append(action)
    return []


def carry_over(controls: Controls, action: str) -> None:
    """A key that is already down when play goes on: it repeats from the first tick."""
    if action in SHIFTS:
        controls.repeat.press(action)
        controls.repeat.wait = 0.0
    controls.soft |= action == "down"


def release(controls: Controls, action: str) -> None:
    controls.repeat.release(action)
    controls.soft &= action != "down"


def _act(play: Play, rules: RuleSet, controls: Controls, action: str) -> list[Event]:
    if action in SHIFTS:
        return moves.shift(play, rules, SHIFTS[action])
    if action in TURNS:
        return moves.turn(play, rules, TURNS[action])
    if action in ("down", "step_down"):
        play.fallen = 0.0
        instant = action == "down" and _soft_interval(rules, controls) < TICK / ROWS
        rows = 2 * ROWS if instant else 1
        return [event for _ in range(rows) for event in moves.descend(play, rules, soft=True)]
    if action == "hold":
        return moves.hold(play, rules)
    return moves.hard_drop(play, rules) if action == "drop" else []


def _soft_interval(rules: RuleSet, controls: Controls) -> float:
    return controls.soft_interval or rules.speed.soft_drop


def due_ticks(controls: Controls, dt: float) -> int:
    count = int((controls.unspent + dt) / TICK + 1e-6)
    controls.unspent += dt - count * TICK
    return count


def tick(
    play: Play, rules: RuleSet, controls: Controls, interval: float, dt: float = TICK
) -> list[Event]:
    """`interval` is the seconds that gravity takes over a row."""
    repeats = controls.repeat.advance(dt)  # it charges between pieces too
    if play.phase is Phase.READY:
        return moves.spawn(play, rules)
    if play.phase is Phase.CLEARING:
        return moves.flash(play, rules, dt)
    events: list[Event] = []
    while play.piece and controls.buffered:
        action = controls.buffered.pop(0)
        events += _act(play, rules, controls, action)
        if action == "hold":  # the game has its say on a new piece before keys do
            return events
    if repeats:
        events += moves.shift(play, rules, SHIFTS[repeats[0]], len(repeats))
    if controls.soft:
        interval = min(interval, _soft_interval(rules, controls))
    return events + moves.fall(play, rules, dt, interval, soft=controls.soft)
