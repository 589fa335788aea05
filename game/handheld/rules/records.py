"""The leaderboard, the achievements and the skins that they unlock."""

import datetime
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.engine.achievements import Achievement, earned_ids, measured
from game.engine.bounds import Tally
from game.tetromino.play import Play
from game.tetromino.ruleset import RuleSet

RECENT_GAMES = 10


class Skin(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    color: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
    total: int = 0
    achievement: str = ""
    matte: bool = False


class Rewards(Struct, frozen=True, forbid_unknown_fields=True):
    achievements: dict[str, Achievement]
    skins: dict[str, dict[str, Skin]]  # by part of the device, then by id


class Result(Struct, frozen=True):
    score: Tally
    lines: Tally
    level: Tally
    date: datetime.date


class Records(Struct):
    best: Tally = 0
    total: Tally = 0  # points over all games
    recent: list[Result] = []  # oldest first
    progress: dict[str, float] = {}  # the highest value so far of each achievement's measure


def _reach(records: Records, measure: str, value: float) -> None:
    records.progress[measure] = max(value, records.progress.get(measure, 0))


def count_time(records: Records, seconds: float) -> None:
    records.progress["hours"] = records.progress.get("hours", 0) + seconds / 3600


def count_clear(records: Records, play: Play, rules: RuleSet, rows: int, points: int) -> None:
    records.total += points
    records.best = max(records.best, play.score)
    _reach(records, "clear", rows)
    _reach(records, "score", play.score)
    # Neither a starting level nor the speed key earns anything.
    _reach(records, "level", 1 + play.lines // rules.scoring.lines_per_level)


def count_game(records: Records, result: Result) -> None:
    records.recent = [*records.recent, result][-RECENT_GAMES:]
    _reach(records, "games", 1)


def leaderboard(records: Records) -> list[Result]:
    return sorted(records.recent, key=lambda result: -result.score)


def achievements(records: Records, rewards: Rewards) -> list[Achievement]:
    return measured(rewards.achievements, records.progress.get)


def is_unlocked(records: Records, rewards: Rewards, skin: Skin) -> bool:
    earned = skin.achievement in ("", *earned_ids(achievements(records, rewards)))
    return earned and records.total >= skin.total


def worn(records: Records, rewards: Rewards, part: str, chosen: str) -> Skin:
    """The chosen skin, or the part's first if that one is locked."""
    skin = rewards.skins[part].get(chosen)
    usable = skin and is_unlocked(records, rewards, skin)
    return skin if skin and usable else next(iter(rewards.skins[part].values()))


def prizes(records: Records, rewards: Rewards) -> list[Achievement]:
    """Achievements and skins alike, titled as they are announced."""
    won = [replace(a, title=f"成就「{a.title}」") for a in achievements(records, rewards)]
    for part, skins in rewards.skins.items():
        for key, skin in skins.items():
            unlocked = is_unlocked(records, rewards, skin)
            won.append(
                Achievement(f"皮肤「{skin.name}」", "", id=f"{part}/{key}", reached=int(unlocked))
            )
    return won
