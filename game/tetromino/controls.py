"""Held keys and time. Time passes in fixed ticks, so the frame rate never changes a game."""

from dataclasses import dataclass, field

from msgspec import Struct

from game.engine.input.repeat import KeyRepeat
from game.tetromino import moves
from game.tetromino.board import COLUMNS, ROWS
from game.tetromino.play import Event, Phase, Play, What
from game.tetromino.ruleset import RuleSet

TICK = 0.005  # seconds
SHIFTS = {"left": -1, "right": 1}
TURNS = {"turn": 1, "turn_back": -1, "turn_half": 2}
BUFFER_LENGTH = 12  # keys; more than any one piece needs
LATE_DROP_SECONDS = 0.12  # a drop this soon after a piece locked by itself was meant for that one
SOFT_GRACE_SECONDS = 0.2  # before an instant soft drop that is still held takes a new piece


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
    keeps_charge: bool = False  # a direction that stayed down under another needs no new delay
    soft: bool = False
    unspent: float = 0.0  # seconds, less than a tick
    buffered: list[str] = field(default_factory=list)  # pressed while no piece was in play
    time: float = 0.0
    charged_at: dict[str, float] = field(default_factory=dict)  # when each direction repeats from
    drops_from: float = 0.0
    soft_from: float = 0.0


def new_controls(handling: Handling) -> Controls:
    repeat = KeyRepeat(handling.repeat_delay, max(handling.repeat_interval, TICK / COLUMNS))
    return Controls(repeat, max(handling.soft_interval, TICK / (2 * ROWS)), keeps_charge=True)


def press(play: Play, rules: RuleSet, controls: Controls, action: str) -> list[Event]:
    """A key acts at once, without waiting for a tick. Between pieces it waits for the next."""
    if action in SHIFTS:
        controls.repeat.press(action)
        controls.charged_at[action] = controls.time + controls.repeat.delay
    elif action == "down":
        controls.soft, controls.soft_from = True, 0.0
    elif action == "drop" and controls.time < controls.drops_from:
        return []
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
    repeat = controls.repeat
    was_repeating = repeat.held[-1:] == [action]
    repeat.release(action)
    if controls.keeps_charge and was_repeating and repeat.held:
        repeat.wait = max(0.0, controls.charged_at.get(repeat.held[-1], 0) - controls.time)
    controls.soft &= action != "down"


def _act(play: Play, rules: RuleSet, controls: Controls, action: str) -> list[Event]:
    if action in SHIFTS:
        return moves.shift(play, rules, SHIFTS[action])
    if action in TURNS:
        return moves.turn(play, rules, TURNS[action])
    if action in ("down", "step_down"):
        play.fallen = 0.0
        rows = 2 * ROWS if action == "down" and _is_instant(rules, controls) else 1
        return [event for _ in range(rows) for event in moves.descend(play, rules, soft=True)]
    if action == "hold":
        return moves.hold(play, rules)
    return moves.hard_drop(play, rules) if action == "drop" else []


def _soft_interval(rules: RuleSet, controls: Controls) -> float:
    return controls.soft_interval or rules.speed.soft_drop


def _is_instant(rules: RuleSet, controls: Controls) -> bool:
    return _soft_interval(rules, controls) < TICK / ROWS


def due_ticks(controls: Controls, dt: float) -> int:
    count = int((controls.unspent + dt) / TICK + 1e-6)
    controls.unspent += dt - count * TICK
    return count


def tick(
    play: Play, rules: RuleSet, controls: Controls, interval: float, dt: float = TICK
) -> list[Event]:
    """`interval` is the seconds that gravity takes over a row."""
    repeats = controls.repeat.advance(dt)  # it charges between pieces too
    controls.time += dt
    if play.phase is Phase.READY:
        controls.soft_from = controls.time + SOFT_GRACE_SECONDS * _is_instant(rules, controls)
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
    if soft := controls.soft and controls.time >= controls.soft_from:
        interval = min(interval, _soft_interval(rules, controls))
    fell = moves.fall(play, rules, dt, interval, soft=soft)
    if any(event.what == What.LOCKED for event in fell):
        controls.drops_from = controls.time + LATE_DROP_SECONDS
    return events + fell
