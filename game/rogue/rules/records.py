"""What outlasts a run: results, achievements and the codex."""

import datetime

from msgspec import Struct

from game.rogue.rules.content import Achievement, Content
from game.rogue.rules.state import Run

KEPT_RESULTS = 10


class Result(Struct, frozen=True):
    score: int
    lines: int
    level: int
    seconds: float
    date: datetime.date
    won: bool = False


class Records(Struct):
    results: dict[str, list[Result]] = {}  # by mode, best first
    games: dict[str, int] = {}
    seen: list[str] = []  # upgrades that have been offered
    progress: dict[str, int] = {}  # the highest value so far of each achievement's measure


def reach(records: Records, measures: dict[str, int]) -> None:
    for measure, amount in measures.items():
        records.progress[measure] = max(amount, records.progress.get(measure, 0))


def watch_run(records: Records, run: Run, content: Content) -> None:
    records.seen += [key for key in run.offer if key not in records.seen]
    evolutions = sum(content.upgrades[key].rarity == "evolution" for key in run.owned)
    measures = {
        "level": run.level - run.picks,
        "stage": run.stage + 1,
        "minutes": int(run.seconds // 60),
        "score": run.play.score,
        "evolutions": evolutions,
        "seen": len(records.seen),
        "won": int(run.won),
    }
    reach(records, run.tally | measures)


def count_result(records: Records, mode: str, result: Result) -> None:
    results = [*records.results.get(mode, []), result]
    records.results[mode] = sorted(results, key=lambda each: -each.score)[:KEPT_RESULTS]
    records.games[mode] = records.games.get(mode, 0) + 1
    records.games["wins"] = records.games.get("wins", 0) + result.won


def best_score(records: Records, mode: str) -> int:
    return max((result.score for result in records.results.get(mode, [])), default=0)


def has_won(records: Records, achievement: Achievement) -> bool:
    return records.progress.get(achievement.measure, 0) >= achievement.goal
