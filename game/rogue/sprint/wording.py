"""How a race's figures are written."""

from game.rogue import look
from game.rogue.sprint.rules import SPLITS, Goal, Result
from game.tetromino.controls import TICK
from models_procedural.color import Color


def time_text(ticks: int, decimals: int = 3) -> str:
    """Cut short, as a stopwatch's is, not rounded."""
    seconds, thousandths = divmod(round(ticks * TICK * 1000), 1000)
    return f"{look.clock_text(seconds)}.{f'{thousandths:03}'[:decimals]}"


def figure_text(goal: Goal, figure: int) -> str:
    """A split or an outcome: a time, or points."""
    return time_text(figure) if goal.lines else f"{figure:,} 分"


def outcome_text(goal: Goal, result: Result) -> str:
    return figure_text(goal, result.ticks if goal.lines else result.score)


def split_name(goal: Goal, index: int) -> str:
    if goal.lines:
        return f"{goal.lines * (index + 1) // SPLITS} 行"
    return look.clock_text(goal.seconds * (index + 1) / SPLITS)


def lead(goal: Goal, figure: int, best: int) -> tuple[str, Color]:
    """How far from the best, in green when ahead of it."""
    gap = figure - best
    ahead = gap <= 0 if goal.lines else gap >= 0
    text = f"{gap * TICK:+.2f}" if goal.lines else f"{gap:+,}"
    return text, look.GREEN if ahead else look.RED
