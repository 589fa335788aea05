"""What outlasts a run: results, history, the ladder, achievements and the codex."""

import datetime

from msgspec import Struct

from game.engine.achievements import Achievement, measured
from game.rogue.rules.content import Content
from game.rogue.rules.state import Run, Setup

KEPT_RESULTS = 10
KEPT_HISTORY = 50


class Result(Struct, frozen=True):
    score: int
    lines: int
    level: int
    seconds: float
    date: datetime.date
    won: bool = False
    run: int = 0  # the serial number of a Rogue run


class PastRun(Struct, frozen=True):
    result: Result
    setup: Setup | None  # none for a run begun before there were seed codes
    stage: int
    foe: str  # the last one met
    owned: dict[str, int]
    daily: str = ""


class Records(Struct):
    results: dict[str, list[Result]] = {}  # by mode, best first
    games: dict[str, int] = {}
    seen: list[str] = []  # cards that have been offered
    progress: dict[str, int] = {}  # the highest value so far of each achievement's measure
    met: list[str] = []  # foes
    history: list[PastRun] = []  # the latest first
    begun: int = 0  # runs, which gives each its serial number
    ladder: dict[str, int] = {}  # the highest difficulty that each character has won
    daily: dict[str, int] = {}  # the best score of each date


def reach(records: Records, measures: dict[str, int]) -> None:
    for measure, amount in measures.items():
        records.progress[measure] = max(amount, records.progress.get(measure, 0))


def watch_run(records: Records, run: Run, content: Content) -> None:
    shown = (*run.offer, *run.owned, *(run.visit.wares if run.visit else ()))
    records.seen += [key for key in dict.fromkeys(shown) if key not in records.seen]
    records.met += [key for key in dict.fromkeys(run.met) if key not in records.met]
    evolutions = sum(content.upgrades[key].rarity == "evolution" for key in run.owned)
    measures = {
        "level": run.level - run.picks,
        "stage": run.stage + 1,
        "minutes": int(run.seconds // 60),
        "score": run.play.score,
        "evolutions": evolutions,
        "seen": len(records.seen),
        "met": len(records.met),
        "won": int(run.won),
        "winners": len(records.ladder),
        "ladder": max(records.ladder.values(), default=0),
        "dailies": len(records.daily),
    }
    reach(records, run.tally | measures)


def count_result(records: Records, mode: str, result: Result) -> None:
    _rank(records, mode, result)
    records.games[mode] = records.games.get(mode, 0) + 1
    records.games["wins"] = records.games.get("wins", 0) + result.won


def _rank(records: Records, mode: str, result: Result) -> None:
    others = [r for r in records.results.get(mode, []) if not result.run or r.run != result.run]
    records.results[mode] = sorted([*others, result], key=lambda each: -each.score)[:KEPT_RESULTS]


def record_run(records: Records, run: Run, content: Content, result: Result) -> None:
    """Called at a win and at the end. The second call replaces what the first one wrote."""
    others = [past for past in records.history if past.result.run != run.number]
    if is_first := len(others) == len(records.history):
        count_result(records, "rogue", result)
    else:
        _rank(records, "rogue", result)
    setup = run.setup if run.setup.seed else None
    past = PastRun(result, setup, run.stage, run.fight.foe, dict(run.owned), run.daily)
    records.history = [past, *others][:KEPT_HISTORY]
    if run.daily:
        records.daily[run.daily] = max(result.score, records.daily.get(run.daily, 0))
    if run.won and is_first:  # a seed code can play any rung, but a win climbs only one
        rung = min(run.setup.difficulty, top_difficulty(records, content))
        records.ladder[run.setup.character] = max(records.ladder.get(run.setup.character, 0), rung)


def top_difficulty(records: Records, content: Content) -> int:
    """The highest that may be chosen: one above the highest won."""
    return min(len(content.ladder), max(records.ladder.values(), default=0) + 1)


def locked_cards(records: Records, content: Content) -> tuple[str, ...]:
    feats = achievements(records, content)
    return tuple(feat.unlocks for feat in feats if feat.unlocks and not feat.earned)


def best_score(records: Records, mode: str) -> int:
    return max((result.score for result in records.results.get(mode, [])), default=0)


def achievements(records: Records, content: Content) -> list[Achievement]:
    return measured(content.tuning.achievements, records.progress.get)
