"""The device's own achievements."""

from functools import cache

from game.engine.achievements import Achievement, measured
from game.engine.content import load_config
from game.pod.system import System
from models_procedural.pod.photos import PHOTOS

SNAKE_SPEEDS = ("slow", "normal", "fast")


@cache
def _declared() -> dict[str, Achievement]:
    return load_config("pod/achievements.toml", dict[str, Achievement])


def achievements(system: System) -> list[Achievement]:
    def best(key: str) -> int:
        return system.best(key) or 0

    figures = {
        "puzzles": sum(bool(best(f"puzzle/{name}")) for name in PHOTOS),
        "snake": max(best(f"snake/{speed}") for speed in SNAKE_SPEEDS),
        "endings": sum(len(thread.endings) for thread in system.conversations.threads.values()),
    }
    return measured(_declared(), lambda measure: figures.get(measure, best(measure)))
