"""A race, its recording and its records. The same inputs on the same ticks give the same race."""

import datetime
from dataclasses import dataclass, field
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from game.engine.content import load_config
from game.tetromino import controls, plain
from game.tetromino.controls import TICK, Controls, Handling
from game.tetromino.play import Count, Event, Phase, Play, Spin, What
from game.tetromino.ruleset import RuleSet, Scoring, Skill

SPLITS = 4  # a race is compared with the best after each quarter
KEPT_RESULTS = 5
LONGEST_REPLAY = 40_000  # inputs; over an hour of play


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    """So many `lines` against the clock, or so many `seconds` for points."""

    name: str
    about: str
    lines: int = 0
    seconds: int = 0


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    fall_seconds: float
    clear_seconds: float
    scoring: Scoring
    skill: Skill
    goals: dict[str, Goal]


class Stroke(IntEnum):
    PRESS = 0
    RELEASE = 1
    CARRY_OVER = 2


class Input(Struct, frozen=True, array_like=True):
    """A key's stroke, or with `handling`, all keys let go and new timings."""

    tick: Count
    stroke: Stroke = Stroke.PRESS
    action: str = ""
    handling: Handling | None = None


class Result(Struct, frozen=True):
    ticks: Count
    score: Count
    lines: Count
    pieces: Count
    keys: Count
    splits: tuple[int, ...]  # ticks, or points, at each quarter
    date: datetime.date


class Replay(Struct, frozen=True):
    seed: int
    inputs: tuple[Input, ...]


class GoalRecords(Struct):
    results: list[Result] = []  # best first
    replay: Replay | None = None  # of the best
    finished: Count = 0


@dataclass
class Race:
    rules: RuleSet
    goal: Goal
    seed: int
    play: Play
    keys: Controls = field(default_factory=lambda: controls.new_controls(Handling(1, 1, 1)))
    ticks: int = 0
    unspent: float = 0.0  # seconds, less than a tick
    pieces: int = 0
    presses: int = 0
    fours: int = 0
    spins: int = 0
    splits: list[int] = field(default_factory=list)
    inputs: list[Input] = field(default_factory=list)


def load_rules() -> tuple[RuleSet, dict[str, Goal]]:
    config = load_config("rogue/sprint.toml", Config)
    rules = load_config("rogue/rules.toml", RuleSet)
    own = replace(
        rules,
        speed=replace(rules.speed, first=config.fall_seconds),
        clear_seconds=config.clear_seconds,
        scoring=config.scoring,
        skill=config.skill,
        hold=True,
    )
    return own, config.goals


def new_race(rules: RuleSet, goal: Goal, seed: int) -> Race:
    return Race(rules, goal, seed, plain.new_game(rules, seed))


def is_finished(race: Race) -> bool:
    return len(race.splits) == SPLITS


def is_running(race: Race) -> bool:
    return not is_finished(race) and race.play.phase is not Phase.OVER


def pace(pieces: int, ticks: int) -> float:
    """Pieces a second."""
    return pieces / (ticks * TICK) if ticks else 0.0


def apply(race: Race, given: Input) -> list[Event]:
    if not is_running(race):
        return []
    race.inputs.append(given)
    if given.handling:
        race.keys = controls.new_controls(given.handling)
    elif given.stroke is Stroke.RELEASE:
        controls.release(race.keys, given.action)
    elif given.stroke is Stroke.CARRY_OVER:
        controls.carry_over(race.keys, given.action)
    else:
        race.presses += 1
        return _count(race, plain.press(race.play, race.rules, race.keys, given.action))
    return []


def advance(race: Race, dt: float, script: tuple[Input, ...] = ()) -> list[Event]:
    """Let time pass. A replay's inputs, as `script`, are applied as their ticks come."""
    events = []
    due = int((race.unspent + dt) / TICK + 1e-6)
    race.unspent += dt - due * TICK
    for _ in range(due):
        while is_running(race) and (given := _next_input(race, script)):
            events += apply(race, given)
        if not is_running(race):
            break
        race.ticks += 1
        events += _count(race, plain.advance(race.play, race.rules, race.keys, TICK))
    return events


def _next_input(race: Race, script: tuple[Input, ...]) -> Input | None:
    done = len(race.inputs)
    return script[done] if done < len(script) and script[done].tick <= race.ticks else None


def _count(race: Race, events: list[Event]) -> list[Event]:
    for event in events:
        race.pieces += event.what == What.LOCKED
        if event.what == What.CLEARED:
            race.fours += event.amount == 4
            race.spins += event.spin is not Spin.NONE
    goal = race.goal
    if goal.lines:
        share, figure = race.play.lines / goal.lines, race.ticks
    else:
        share, figure = race.ticks / round(goal.seconds / TICK), race.play.score
    race.splits += [figure] * (min(SPLITS, int(share * SPLITS)) - len(race.splits))
    return events


def result_of(race: Race, today: datetime.date) -> Result:
    play = race.play
    splits = tuple(race.splits)
    return Result(race.ticks, play.score, play.lines, race.pieces, race.presses, splits, today)


def record(records: GoalRecords, race: Race, today: datetime.date) -> bool:
    """Count a finished race. True if it is the new best; a tie leaves the older one in front."""
    result = result_of(race, today)
    results = [*records.results, result]
    results.sort(key=lambda each: each.ticks if race.goal.lines else -each.score)
    records.results, records.finished = results[:KEPT_RESULTS], records.finished + 1
    if best := results[0] is result:
        records.replay = replay_of(race) if len(race.inputs) <= LONGEST_REPLAY else None
    return best


def replay_of(race: Race) -> Replay:
    return Replay(race.seed, tuple(race.inputs))


def seek(rules: RuleSet, goal: Goal, replay: Replay, ticks: int) -> Race:
    """The recorded race as it stood after that many ticks."""
    race = new_race(rules, goal, replay.seed)
    advance(race, ticks * TICK, replay.inputs)
    return race
