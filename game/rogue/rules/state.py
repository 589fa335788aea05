"""The state of a run, which is also its save, and the values that follow from it."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from msgspec import Struct

from game.rogue.rules.content import Content, Stage, Stat, stage_at, value_at
from game.tetromino.chance import Chance
from game.tetromino.play import Count, Event, Kind, Play
from game.tetromino.ruleset import Cell, fall_interval

BOMB_CELL = 1  # which of a piece's cells carries the bomb


class Note(StrEnum):
    """What can happen in a run, beside the core's `What`."""

    GAINED = auto()  # `amount` of EXP
    ACTED = auto()  # the upgrade `marks` did something
    GAMBLED = auto()  # by the upgrade `marks`, the clear pays `amount` times over
    SWEPT = auto()  # `rows` were removed by an upgrade; `marks` is what they held
    BLASTED = auto()  # round `cells[0]`, as far as `amount`; the other cells held `marks`
    FILLED = auto()
    ROSE = auto()
    SHIELDED = auto()
    ROCK = auto()
    HELD = auto()
    STAGE = auto()


class Run(Struct):
    play: Play
    luck: Chance  # apart from the pieces' own, so that upgrades never change their order
    rerolls: Count
    level: int = 1
    exp: Count = 0
    owned: dict[str, int] = {}  # stacks, in the order taken
    counters: dict[str, float] = {}  # what each upgrade remembers, by its id
    picks: Count = 0  # level-ups not yet spent
    offer: list[str] = []  # while it holds cards, the game stands still
    doubled: bool = False
    held: Kind | None = None
    has_swapped: bool = False
    armed: bool = False  # the piece in play carries a bomb
    bomb: Cell | None = None  # one that has landed, and waits for full rows to go first
    shields: Count = 0
    seconds: float = 0.0
    stage: Count = 0
    stage_seconds: float = 0.0
    rising: float = 0.0  # the share of the wait for the next rising row
    gap: Count = 0
    won: bool = False
    celebrating: bool = False  # the game stands still until the player chooses to go on
    tally: dict[str, int] = {}  # for the summary and achievements


@dataclass
class Turn:
    """One call into the rules, with what hooks need to know of the latest lock or clear."""

    run: Run
    content: Content
    events: list[Event] = field(default_factory=list)
    cause: Event = Event("")  # noqa: RUF009
    score: float = 0.0  # the payment being worked out
    exp: float = 0.0


def value(run: Run, content: Content, upgrade: str) -> float:
    stacks = run.owned.get(upgrade)
    return value_at(content.upgrades[upgrade], stacks) if stacks else 0


def stat(run: Run, content: Content, name: Stat) -> float:
    upgrades = content.upgrades
    return sum(value_at(upgrades[k], n) for k, n in run.owned.items() if upgrades[k].stat == name)


def stage(run: Run, content: Content) -> Stage:
    return stage_at(content.tuning, run.stage)


def exp_needed(run: Run, content: Content) -> int:
    return content.tuning.first_need + content.tuning.need_step * (run.level - 1)


def interval(run: Run, content: Content) -> float:
    base = fall_interval(content.rules.speed, stage(run, content).speed)
    return base * (1 + stat(run, content, "slow"))


def rise_seconds(run: Run, content: Content) -> float:
    return stage(run, content).rise * (1 + stat(run, content, "dam"))


def previews(run: Run, content: Content) -> int:
    return round(1 + stat(run, content, "preview") - (stage(run, content).boss == "fog"))


def blast_reach(run: Run, content: Content) -> int:
    return round(1 + stat(run, content, "blast_reach"))


def count(run: Run, name: str, amount: int = 1) -> None:
    run.tally[name] = run.tally.get(name, 0) + amount
