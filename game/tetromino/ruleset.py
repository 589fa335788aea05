"""Everything in which one falling-block game differs from another, as data."""

from functools import cache
from typing import Literal

from msgspec import Struct

Cell = tuple[int, int]  # column and row; row 0 is the top

KINDS = "IOTSZJL"


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    rows: tuple[str, ...]  # a square box, `#` for a cell; the shape turns within it
    kicks: str  # the name of its kick table
    lift: int = 0  # rows by which its box appears above the others


class Speed(Struct, frozen=True, forbid_unknown_fields=True):
    """Seconds a row: `first`, times `factor` a level up to `knee`, then times `late_factor`."""

    first: float
    factor: float
    knee: int
    late_factor: float
    floor: float
    soft_drop: float


class Scoring(Struct, frozen=True, forbid_unknown_fields=True):
    clears: tuple[int, int, int, int]
    combo_factor: float
    combo_cap: float
    soft_drop_bonus: float
    times_level: bool
    lines_per_level: int
    top_level: int


class Skill(Struct, frozen=True, forbid_unknown_fields=True):
    """What T-spins, back-to-back clears and perfect clears pay."""

    spins: tuple[int, int, int, int]  # for 0 to 3 rows, in place of the usual points
    minis: tuple[int, int, int]
    back_to_back: float  # a factor
    perfect: tuple[int, int, int, int]  # for 1 to 4 rows, on top


class RuleSet(Struct, frozen=True, forbid_unknown_fields=True):
    shapes: dict[str, Shape]
    kicks: dict[str, dict[str, tuple[Cell, ...]]]  # table, then a turn such as "01" or "any"
    spawn: Cell
    randomiser: Literal["uniform", "bag"]
    lock_delay: float  # with 0, a piece locks the first time that it cannot fall
    lock_resets: int
    clear_seconds: float
    speed: Speed
    scoring: Scoring
    skill: Skill | None = None
    spawn_above: bool = False  # pieces enter over the well, and may lock partly there
    hold: bool = False


@cache
def turns(rows: tuple[str, ...]) -> tuple[tuple[Cell, ...], ...]:
    """A shape's four states, each a quarter turn clockwise from the one before."""
    states = [tuple((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#")]
    for _ in range(3):
        states.append(tuple((len(rows) - 1 - y, x) for x, y in states[-1]))
    return tuple(states)


def kicks(rules: RuleSet, kind: str, start: int, end: int) -> tuple[Cell, ...]:
    table = rules.kicks[rules.shapes[kind].kicks]
    return table.get(f"{start}{end}") or table["any"]


def fall_interval(speed: Speed, level: int) -> float:
    early, late = min(level, speed.knee) - 1, max(0, level - speed.knee)
    return max(speed.floor, speed.first * speed.factor**early * speed.late_factor**late)
