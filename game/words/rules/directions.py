"""The eight ways in which a word can run."""

from collections.abc import Iterable
from enum import StrEnum

Step = tuple[int, int]  # columns, rows


class Direction(StrEnum):
    EAST = "e"
    SOUTH = "s"
    SOUTHEAST = "se"
    NORTHEAST = "ne"
    WEST = "w"
    NORTH = "n"
    NORTHWEST = "nw"
    SOUTHWEST = "sw"

    @property
    def step(self) -> Step:
        return ("e" in self) - ("w" in self), ("s" in self) - ("n" in self)

    @property
    def arrow(self) -> str:
        return "→↓↘↗←↑↖↙"[ALL_DIRECTIONS.index(self)]


Directions = tuple[Direction, ...]

ALL_DIRECTIONS: Directions = tuple(Direction)
EASY_DIRECTIONS: Directions = (Direction.EAST, Direction.SOUTH, Direction.SOUTHEAST)


def usable(chosen: Iterable[Direction], stage: int) -> Directions:
    """Those of the chosen directions that a stage allows: stage 0 never reads backwards."""
    allowed = ALL_DIRECTIONS if stage else EASY_DIRECTIONS
    wanted = set(chosen)
    return tuple(each for each in allowed if each in wanted) or allowed
