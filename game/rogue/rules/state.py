"""The state of a run, which is also its save, and the values that follow from it."""

import dataclasses
import math
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from game.rogue.rules.content import (
    BOSSES,
    BUILDS,
    Content,
    Form,
    Move,
    PickKind,
    StagePlan,
    Stat,
    stage_at,
    value_at,
)
from game.tetromino.chance import Chance
from game.tetromino.play import Count, Event, Play, Spin
from game.tetromino.ruleset import Cell, RuleSet, fall_interval

BOMB_CELL = 1  # which of a piece's cells carries the bomb
PATCH, GOLD, MINE, PEARL = "P", "$", "B", "Q"  # marks on the board
HASTE_LEVELS = 6
MOST_PREVIEWS = 5

RoadKind = Literal["elite", "shop", "rest", "event"]


class RunEvent(StrEnum):
    """What can happen in a run, beside the core's `What`."""

    # A strike is counted up in these steps. `marks` is a card, a foe's rule or the kind of clear.
    OPENED = auto()  # with `amount` of damage
    ADDED = auto()
    MULTIPLIED = auto()  # by `amount` per cent
    STRUCK = auto()  # the foe lost `amount`

    GAINED = auto()  # `amount` of EXP
    EARNED = auto()  # `amount` of coins
    ACTED = auto()  # the card or rule `marks` did something
    SWEPT = auto()  # `rows` were removed by a card; `marks` is what they held
    BLASTED = auto()  # round `cells[0]`, as far as `amount`; the other cells held `marks`
    FILLED = auto()  # `cells` were added by a card
    ROCK = auto()  # `cells` were added by the foe
    EATEN = auto()  # `cells`, which held `marks`, were taken by the foe
    ROSE = auto()
    SHOVED = auto()
    BLUNTED = auto()  # the announced attack lost `amount` of its power
    SHIELDED = auto()
    ATTACKED = auto()  # the attack `marks` landed with the power `amount`, which may be 0
    HEALED = auto()
    TRANSFORMED = auto()  # the foe took its next form
    DEFEATED = auto()


class Setup(Struct, frozen=True):
    """All that a seed code holds: with the same one, the same play gives the same run."""

    seed: int = 0
    character: str = "taoist"
    difficulty: int = 1
    locked: tuple[str, ...] = ()  # cards that are never offered


class Fight(Struct):
    foe: str = ""
    elite: bool = False
    health: int = 1
    full_health: int = 1
    form: Count = 0
    attacks: Count = 0  # made in this form
    power: Count = 0  # what is left of the announced attack
    beats: float = 0.0  # until it lands
    pieces: Count = 0
    clears: Count = 0
    due: bool = False  # a piece has locked, and the foe has not yet had its turn
    column: int | None = None  # that its rule has marked
    wish: str = ""  # the kind of piece that it asks for
    last_rows: Count = 0
    dry: Count = 0  # pieces since the last clear
    haste: Count = 0  # pieces still to fall fast
    sealed: str = ""  # a card that does nothing for now


class Road(Struct, frozen=True):
    kind: RoadKind
    foe: str  # who waits at its end
    stop: str = ""


class Visit(Struct):
    """A stop on the way to `foe`."""

    stop: str
    foe: str
    wares: list[str] = []
    taken: list[str] = []  # options and wares
    outcome: int | None = None  # of the option taken, unless this is the shop
    cards: list[str] = []  # that the outcome gave or took
    wound: float = 0.0


class Run(Struct):
    play: Play
    rng: Chance = field(name="luck")  # apart from the pieces' own, so cards never reorder them
    rerolls: Count = 0
    banishes: Count = 0
    coins: Count = 0
    setup: Setup = Setup()
    number: Count = 0  # its serial number in the records
    shared: bool = False  # begun from a seed code or as the daily run
    daily: str = ""  # the date, for a daily run
    level: int = 1
    exp: Count = 0
    owned: dict[str, int] = {}  # stacks, in the order taken
    counters: dict[str, float] = {}  # what each card remembers, by its id
    banished: list[str] = []
    extra_slots: Count = 0
    picks: Count = 0  # level-ups not yet spent
    gifts: list[PickKind] = []  # other picks, which follow those
    offer: list[str] = []  # while it holds cards, the game stands still
    doubled: bool = False
    armed: bool = False  # the piece in play carries a bomb
    gilded: bool = False  # or is of gold
    bomb: Cell | None = None  # one that has landed, and waits for full rows to go first
    last_kind: str = ""  # of the piece whose rows are flashing
    shields: Count = 0
    gap: Count = 0
    seconds: float = 0.0
    stage: Count = 0
    foe_health: float = 1.0  # a factor; less for a run that was built for the rules of 0.1.0
    fight: Fight = field(default_factory=Fight)
    met: list[str] = []
    visited: list[str] = []
    roads: list[Road] = []
    visit: Visit | None = None
    won: bool = False
    celebrating: bool = False  # the game stands still until the player chooses to go on
    tally: dict[str, int] = {}  # for the summary and achievements
    dealt: dict[str, int] = {}  # damage, by the card that added it


class Clear(NamedTuple):
    """A clear as cards judge it."""

    rows: tuple[int, ...] = ()
    marks: str = ""
    kind: str = ""  # of the piece that made it
    four: bool = False
    spin: Spin = Spin.NONE


@dataclasses.dataclass(slots=True)
class Turn:
    """One call into the rules, with what hooks need to know of the latest lock or clear."""

    run: Run
    content: Content
    events: list[Event] = dataclasses.field(default_factory=list)
    cause: Event = Event("")  # noqa: RUF009
    clear: Clear = Clear()  # noqa: RUF009
    source: str = ""  # the card or rule whose hook is running
    damage: float = 0.0  # the strike being counted up
    exp: float = 0.0
    parried: int = 0  # power that was blunted or blocked
    bombs: list[Cell] = dataclasses.field(default_factory=list)  # about to go off


def form(run: Run, content: Content) -> Form:
    return content.foes[run.fight.foe].forms[run.fight.form]


def stage(run: Run, content: Content) -> StagePlan:
    return stage_at(content.tuning, run.stage)


def is_boss(run: Run, content: Content) -> bool:
    return content.foes[run.fight.foe].rank in BOSSES


def value(run: Run, content: Content, key: str) -> float:
    stacks = run.owned.get(key)
    return value_at(content.upgrades[key], stacks) if stacks and key != run.fight.sealed else 0


def card_stats(run: Run, content: Content, name: Stat) -> list[tuple[str, float]]:
    """What each owned card adds to a stat."""
    return [
        (key, content.upgrades[key].stats.get(name) or value(run, content, key))
        for key in content.sources[name]
        if key in run.owned and key != run.fight.sealed
    ]


def stat(run: Run, content: Content, name: Stat) -> float:
    total = content.tuning.base.get(name, 0)
    total += content.characters[run.setup.character].stats.get(name, 0)
    total += content.ladder[run.setup.difficulty - 1].stats.get(name, 0)
    if run.fight.foe:
        total += form(run, content).stats.get(name, 0)
    return total + sum(amount for _, amount in card_stats(run, content, name))


def rule_set(run: Run, content: Content) -> RuleSet:
    delay = content.rules.lock_delay + stat(run, content, "lock_delay")
    return replace(content.rules, lock_delay=delay, hold="hold" in run.owned)


def exp_needed(run: Run, content: Content) -> int:
    return content.tuning.first_need + content.tuning.need_step * (run.level - 1)


def interval(run: Run, content: Content) -> float:
    level = stage(run, content).speed + stat(run, content, "speed")
    level += HASTE_LEVELS * bool(run.fight.haste)
    return fall_interval(content.rules.speed, round(level)) * (1 + stat(run, content, "slow"))


def previews(run: Run, content: Content) -> int:
    return min(MOST_PREVIEWS, round(stat(run, content, "preview")))


def blast_reach(run: Run, content: Content) -> int:
    return round(stat(run, content, "blast_reach"))


def slots(run: Run, content: Content) -> int:
    """An old save may hold more cards than it has slots for. It keeps them."""
    return max(round(stat(run, content, "slots")) + run.extra_slots, len(slotted(run, content)))


def slotted(run: Run, content: Content) -> list[str]:
    return [key for key in run.owned if content.upgrades[key].slot]


def curses(run: Run, content: Content) -> list[str]:
    return [key for key in run.owned if content.upgrades[key].category == "curse"]


def main_build(run: Run, content: Content) -> str:
    """The build with the most stacks, if any."""
    stacks = dict.fromkeys(BUILDS, 0)
    for key, owned in run.owned.items():
        if (card := content.upgrades[key]).category in stacks and card.most:
            stacks[card.category] += owned
    return max(stacks, key=stacks.__getitem__) if any(stacks.values()) else ""


def next_move(run: Run, content: Content) -> Move:
    moves = form(run, content).moves
    return moves[run.fight.attacks % len(moves)]


def rage(run: Run, content: Content) -> int:
    """The power that a long fight adds to each attack; 0 or less while the foe is patient."""
    single = is_boss(run, content) and len(content.foes[run.fight.foe].forms) == 1
    patience = stat(run, content, "patience") + content.tuning.boss_patience * single
    return run.fight.attacks + 1 - round(patience) - stage(run, content).patience


def beats_left(run: Run) -> int:
    return max(0, math.ceil(run.fight.beats))


def count(run: Run, name: str, amount: int = 1) -> None:
    run.tally[name] = run.tally.get(name, 0) + amount


def reach(run: Run, name: str, amount: int) -> None:
    run.tally[name] = max(run.tally.get(name, 0), amount)
