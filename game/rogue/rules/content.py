"""What `config/rogue/` declares: cards, foes, characters, stops and the numbers of a run."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.engine.achievements import Achievement
from game.engine.content import ConfigError, load_config
from game.tetromino.ruleset import RuleSet

Build = Literal["blast", "combo", "four", "spin", "stone", "fate"]
Category = Literal[Build, "score", "growth", "control", "survival", "curse"]
Rarity = Literal["common", "rare", "epic", "evolution", "curse"]
Attack = Literal["rise", "rubble", "rocks", "hex", "haste", "mend"]
Rank = Literal["opener", "foe", "boss", "finale"]
PickKind = Literal["level", "rare", "forge"]
Stat = Literal[
    "damage",  # each source multiplies every strike by 1 plus its own value
    "exp",  # a share more
    "slow",  # a share more time for each row of gravity
    "speed",  # levels of gravity
    "preview",
    "hold",
    "lock_delay",  # seconds
    "no_ghost",
    "dark",  # the stack shows only near the piece
    "wait",  # beats between attacks
    "power",  # of each attack
    "patience",  # attacks before a foe's rage begins
    "health",  # a share more for foes
    "aligned",  # the chance that an attack's gap is where the last one was
    "start_rows",  # of rock, at the start of each fight
    "blast_reach",
    "slots",
    "price",  # a share more in shops
    "rerolls",  # at the start of a run, like the next two
    "banishes",
    "coins",
]
Tint = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]

BOSSES = ("boss", "finale")
BUILDS: tuple[str, ...] = get_args(Build)


class Upgrade(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    category: Category
    rarity: Rarity
    text: str
    most: int = 1  # stacks; 0 for a card that pays once and is gone
    first: float = 1
    step: float = 0
    stat: Stat | None = None  # what its value adds to
    stats: dict[Stat, float] = {}  # fixed additions
    needs: tuple[str, ...] = ()
    when: Literal["shields", "shops", "stages"] | None = None  # offered only while any are left
    slot: bool = True
    weight: float = 1  # times its rarity's, until it is owned
    cry: str = ""


class Move(Struct, frozen=True, array_like=True):
    attack: Attack
    power: int


class Form(Struct, frozen=True, forbid_unknown_fields=True):
    """One phase of a foe. `rule` names its hooks in `effects/foes.py`, which are given `value`."""

    rule: str
    title: str
    text: str
    moves: Annotated[tuple[Move, ...], Meta(min_length=1)]
    value: float = 1
    stats: dict[Stat, float] = {}


class Foe(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    tint: Tint
    forms: Annotated[tuple[Form, ...], Meta(min_length=1, max_length=3)]
    rank: Rank = "foe"  # an opener may come first
    health: float = 1  # times the stage's
    ending: str = ""  # told when a finale is won


class StagePlan(Struct, frozen=True, forbid_unknown_fields=True):
    health: int
    speed: int  # a level on the rule set's speed curve
    power: int = 0
    patience: int = 0  # more attacks before the rage
    rank: Rank = "foe"


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    text: str
    tint: Tint
    cards: tuple[str, ...] = ()
    stats: dict[Stat, float] = {}


class Difficulty(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    text: str
    stats: dict[Stat, float] = {}  # once loaded, with those of all the rungs below


class Outcome(Struct, frozen=True, forbid_unknown_fields=True):
    """What a choice at a stop does."""

    told: str = ""
    coins: int = 0
    shields: int = 0
    rerolls: int = 0
    banishes: int = 0
    slots: int = 0
    rows: int = 0  # of rock
    wipe: bool = False  # empties the well
    curse: bool = False  # a random one
    cleanse: bool = False  # lifts the latest curse
    offering: bool = False  # gives up the card with the fewest stacks
    wound: float = 0  # the share of health that the next foe starts without
    picks: tuple[PickKind, ...] = ()


class Option(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    text: str
    icon: str
    outcomes: Annotated[tuple[Outcome, ...], Meta(min_length=1)]  # equally likely
    price: int = 0


class Stop(Struct, frozen=True, forbid_unknown_fields=True):
    """The rest, the shop, or an event."""

    name: str
    text: str
    icon: str
    options: dict[str, Option]


class Tuning(Struct, frozen=True, forbid_unknown_fields=True):
    exp: tuple[int, int, int, int]  # for one to four rows
    first_need: int
    need_step: int
    base: dict[Stat, float]  # every run's stats before anything is added
    blunt: tuple[int, int, int, int]  # power taken off an attack by one to four rows
    blunting_combo: int  # from this combo on, a clear takes off one more
    combo_points: int  # for each clear of a combo after the first
    blast_points: int  # for each cell
    beat_seconds: float  # time, too, brings an attack nearer
    most_shields: int
    most_slots: int
    weights: dict[Rarity, float]
    kindred_weight: float  # for cards of a build that the player has begun
    prices: dict[Rarity, int]
    skip_coins: int
    reroll_price: int  # once the free ones are spent
    discard_coins: int  # for each stack
    rewards: dict[str, int]  # coins for a foe, an elite and a boss
    elite_health: float
    boss_patience: int
    endless_health: float  # a factor for each stage after the last
    acts: tuple[str, ...]
    stages: tuple[StagePlan, ...]
    achievements: dict[str, Achievement]


class Starts(Struct, frozen=True, forbid_unknown_fields=True):
    characters: dict[str, Character]
    ladder: tuple[Difficulty, ...]


class Content(Struct, frozen=True):
    rules: RuleSet
    upgrades: dict[str, Upgrade]
    foes: dict[str, Foe]
    stops: dict[str, Stop]
    characters: dict[str, Character]
    ladder: tuple[Difficulty, ...]
    tuning: Tuning
    sources: dict[str, tuple[str, ...]]  # for each stat, the cards that add to it


def load_content() -> Content:
    upgrades = load_config("rogue/upgrades.toml", dict[str, Upgrade])
    starts, tuning = load_config("rogue/starts.toml", Starts), load_config("rogue/run.toml", Tuning)
    _check("upgrades", (key for each in upgrades.values() for key in each.needs), upgrades)
    _check("starts", (key for each in starts.characters.values() for key in each.cards), upgrades)
    _check("run", lockable(tuning), upgrades)
    sources = {
        name: tuple(key for key, card in upgrades.items() if name in (card.stat, *card.stats))
        for name in get_args(Stat)
    }
    return Content(
        load_config("rogue/rules.toml", RuleSet),
        upgrades,
        load_config("rogue/foes.toml", dict[str, Foe]),
        load_config("rogue/stops.toml", dict[str, Stop]),
        starts.characters,
        _accumulate(starts.ladder),
        tuning,
        sources,
    )


def _check(file: str, cards: Iterable[str], known: Collection[str]) -> None:
    if unknown := set(cards) - set(known):
        raise ConfigError(f"rogue/{file}.toml", f"没有叫 {min(unknown)} 的强化")


def _accumulate(ladder: Iterable[Difficulty]) -> tuple[Difficulty, ...]:
    total: dict[Stat, float] = {}
    rungs = []
    for rung in ladder:
        total = total | {name: total.get(name, 0) + more for name, more in rung.stats.items()}
        rungs.append(replace(rung, stats=total))
    return tuple(rungs)


def lockable(tuning: Tuning) -> list[str]:
    return [feat.unlocks for feat in tuning.achievements.values() if feat.unlocks]


def value_at(upgrade: Upgrade, stacks: int) -> float:
    """Stacks beyond the limit, which an old save may hold, add nothing."""
    return upgrade.first + upgrade.step * (min(stacks, upgrade.most or 1) - 1)


def effect_text(upgrade: Upgrade, stacks: int, gained: int = 1) -> str:
    """A card that pays once does so for each stack `gained`."""
    return upgrade.text.format(value_at(upgrade, stacks) * (1 if upgrade.most else gained))


def stage_at(tuning: Tuning, number: int) -> StagePlan:
    """Stages count from 0. After the finale they go on for ever, with a boss at every fourth."""
    beyond = number - len(tuning.stages) + 1
    if beyond <= 0:
        return tuning.stages[number]
    last, boss = tuning.stages[-2], beyond % 4 == 0
    health = round(last.health * tuning.endless_health ** min(beyond, 80) * (1 + boss))
    return StagePlan(
        health, last.speed + beyond, last.power + beyond // 4, rank="boss" if boss else "foe"
    )
