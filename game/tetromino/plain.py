"""The plain endless game: lines, levels and rising speed."""

import math

from game.tetromino import controls as keys
from game.tetromino import moves
from game.tetromino.board import COLUMNS, push_up
from game.tetromino.chance import Chance, one_of, shuffled
from game.tetromino.controls import Controls
from game.tetromino.play import Event, Play, What
from game.tetromino.ruleset import RuleSet, Scoring, fall_interval
from game.tetromino.scoring import base_points

GARBAGE_GAPS = (2, 3, 4)  # holes in a starting row


def new_game(rules: RuleSet, seed: int, first_level: int = 1, garbage: int = 0) -> Play:
    play = Play(Chance(seed), first_level=first_level)
    for _ in range(garbage):
        gaps = one_of(play.chance, GARBAGE_GAPS)
        push_up(play.board, shuffled(play.chance, range(COLUMNS))[:gaps])
    moves.spawn(play, rules)
    return play


def level(play: Play, rules: RuleSet) -> int:
    gained = play.lines // rules.scoring.lines_per_level
    return min(rules.scoring.top_level, play.first_level + gained)


def interval(play: Play, rules: RuleSet) -> float:
    return fall_interval(rules.speed, level(play, rules) + play.boost)


def combo_factor(scoring: Scoring, combo: int) -> float:
    return min(scoring.combo_cap, scoring.combo_factor ** max(0, combo - 1))


def points_for(play: Play, rules: RuleSet, event: Event) -> int:
    scoring = rules.scoring
    points = base_points(rules, event) * combo_factor(scoring, play.combo)
    points *= scoring.soft_drop_bonus if play.soft_dropped else 1
    points *= level(play, rules) if scoring.times_level else 1
    return math.floor(points + 0.5 + moves.ROUNDING)


def press(play: Play, rules: RuleSet, controls: Controls, action: str) -> list[Event]:
    return _settle(play, rules, keys.press(play, rules, controls, action))


def advance(play: Play, rules: RuleSet, controls: Controls, dt: float) -> list[Event]:
    events = []
    for _ in range(keys.due_ticks(controls, dt)):
        events += _settle(play, rules, keys.tick(play, rules, controls, interval(play, rules)))
    return events


def _settle(play: Play, rules: RuleSet, events: list[Event]) -> list[Event]:
    for event in tuple(events):
        if event.what == What.LOCKED:
            moves.look_for_rows(play)
        if base_points(rules, event):
            points = points_for(play, rules, event)
            play.score += points
            events.append(Event(What.SCORED, points, rows=event.rows or (event.cells[0][1],)))
        if event.what == What.CLEARED:
            crossed = play.lines % rules.scoring.lines_per_level < event.amount
            reached = play.first_level + play.lines // rules.scoring.lines_per_level
            if crossed and reached <= rules.scoring.top_level:
                events.append(Event(What.LEVELLED, reached))
    return events


def describe(play: Play, rules: RuleSet) -> dict[str, object]:
    """What every falling-block game tells a script."""
    return {
        "score": play.score,
        "lines": play.lines,
        "level": level(play, rules),
        "combo": play.combo,
        "board": play.board,
        "piece": moves.cells(rules, play.piece),
        "kind": play.piece and play.piece.kind,
        "next": play.queue[:1],
    }
