"""Which way flowing water carries what is in it."""

import math

from game.sandbox.voxels.arrays import SIDEWAYS, Cell
from game.sandbox.voxels.land import Land

SPEED = 1.5  # blocks a second; slower than swimming, so that one can always go upstream
STILL = (0.0, 0.0)
DRAG = 0.6  # of a river's speed, for what has no keel
PLUNGE = 2.0  # downwards, in a waterfall


def current(land: Land, cell: Cell) -> tuple[float, float]:
    """Away from where it comes from."""
    x, y, z = cell
    here = land.get(x, y, z)
    if here.id != "water" or not (level := here.props["level"]):
        return STILL
    east = north = 0.0
    for dx, dy in SIDEWAYS:
        there = land.get(x + dx, y + dy, z)
        if there.id == "water":
            fall = there.props["level"] - level
            east, north = east + fall * dx, north + fall * dy
    length = math.hypot(east, north)
    return (SPEED * east / length, SPEED * north / length) if length else STILL


def drift(land: Land, cell: Cell) -> tuple[float, float]:
    """For what floats or swims: the current there, or else the river's."""
    if (
        (flow := current(land, cell)) != STILL
        or not land.stream
        or land.get(*cell).fluid != "water"
    ):
        return flow
    east, north = land.stream(*cell)
    return DRAG * east, DRAG * north


def plunge(land: Land, cell: Cell) -> float:
    here = land.get(*cell)
    return PLUNGE if here.id == "water" and here.props["falling"] else 0.0
