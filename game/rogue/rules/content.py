"""What `config/rogue/` declares: upgrades, stages, achievements and the numbers of a run."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.engine.content import load_config
from game.engine.errors import PlayerError
from game.tetromino.ruleset import RuleSet

Category = Literal["score", "growth", "control", "survival", "blast", "combo", "four", "fate"]
Rarity = Literal["common", "rare", "epic", "evolution"]
Stat = Literal[
    "score", "exp", "slow", "preview", "hold", "lock_delay", "dam", "aligned", "blast_reach"
]
Tint = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]


class Upgrade(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    category: Category
    rarity: Rarity
    text: str
    most: int = 1  # stacks; 0 for no limit
    first: float = 1
    step: float = 0
    stat: Stat | None = None
    needs: tuple[str, ...] = ()
    cry: str = ""


class Stage(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    rule: str
    seconds: float
    speed: int  # a level on the rule set's speed curve
    tint: Tint
    rise: float = 0  # seconds between rising rows; 0 for none
    boss: Literal["fog", "rocks", "surge"] | None = None


class Endless(Struct, frozen=True, forbid_unknown_fields=True):
    """After the last stage, each further one is a level faster and its rows rise sooner."""

    seconds: float
    rise_factor: float
    tint: Tint


class Achievement(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    how: str
    measure: str
    goal: int
    icon: str


class Tuning(Struct, frozen=True, forbid_unknown_fields=True):
    exp: tuple[int, int, int, int]  # for one to four rows
    first_need: int
    need_step: int
    rerolls: int
    aligned: float  # the chance that a rising row has its gap where the last one had
    rock_pieces: int  # pieces between falling rocks
    weights: dict[Rarity, float]
    kindred_weight: float  # for upgrades of a category that the player has begun to build
    stages: tuple[Stage, ...]
    endless: Endless
    achievements: dict[str, Achievement]


class Content(Struct, frozen=True):
    rules: RuleSet
    upgrades: dict[str, Upgrade]
    tuning: Tuning


def load_content() -> Content:
    upgrades = load_config("rogue/upgrades.toml", dict[str, Upgrade])
    for key, upgrade in upgrades.items():
        if unknown := set(upgrade.needs) - set(upgrades):
            raise PlayerError(
                f"配置文件 rogue/upgrades.toml 有误：{key} 需要的 {min(unknown)} 不存在"
            )
    rules = load_config("rogue/rules.toml", RuleSet)
    return Content(rules, upgrades, load_config("rogue/run.toml", Tuning))


def value_at(upgrade: Upgrade, stacks: int) -> float:
    return upgrade.first + upgrade.step * (stacks - 1)


def effect_text(upgrade: Upgrade, stacks: int, gained: int = 1) -> str:
    """An upgrade without a `step` pays its value once for each stack `gained`."""
    return upgrade.text.format(value_at(upgrade, stacks) * (1 if upgrade.step else gained))


def stage_at(tuning: Tuning, number: int) -> Stage:
    """Stages count from 0, and never run out."""
    beyond = number - len(tuning.stages) + 1
    if beyond <= 0:
        return tuning.stages[number]
    last, endless = tuning.stages[-1], tuning.endless
    rise = last.rise / 2 * endless.rise_factor**beyond
    name = f"无尽 {beyond}"
    return Stage(
        name, "每一层都更快，能走多远？", endless.seconds, last.speed + beyond, endless.tint, rise
    )
