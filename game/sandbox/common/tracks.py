"""Where a piece of rail leads.

A side is a quarter turn from north, anticlockwise. A rail runs from its back to its `facing`:
level, bent to the right instead, or climbing. A switch has a branch besides.
"""

from functools import lru_cache
from typing import NamedTuple

from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.land import Land

STRAIGHT, CURVE, SLOPE = range(3)  # a rail's `form`
SIDES = ((0, 1), (-1, 0), (0, -1), (1, 0))


class End(NamedTuple):
    side: int
    rise: int = 0  # 1 at the top of a slope


def opposite(side: int) -> int:
    return (side + 2) % 4


@lru_cache(256)
def ends(state: State) -> tuple[End, ...]:
    """Its back first, and a switch's branch last. Other blocks have none."""
    if not state.is_a("rails"):
        return ()
    facing, form = state.props["facing"], state.props.get("form", STRAIGHT)
    back, right = End(opposite(facing)), End((facing + 3) % 4)
    if "left" in state.props:
        return back, End(facing), End((facing + 1) % 4) if state.props["left"] else right
    return back, right if form == CURVE else End(facing, int(form == SLOPE))


def next_rail(land: Land, cell: Cell, end: End) -> Cell | None:
    """The rail that meets this end."""
    dx, dy = SIDES[end.side]
    for rise in (0, 1):
        other = cell[0] + dx, cell[1] + dy, cell[2] + end.rise - rise
        if End(opposite(end.side), rise) in ends(land.get(*other)):
            return other
    return None
