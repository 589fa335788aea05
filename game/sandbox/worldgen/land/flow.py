"""Which way a river runs at a place. Its blocks are still water, so they cannot say."""

import math

import numpy as np

from game.sandbox.voxels.currents import STILL
from game.sandbox.worldgen.land.geography import Geography
from game.sandbox.worldgen.land.rivers import Rivers

SPEED = 1.2  # blocks a second
SPAN = 2  # blocks between the samples
STRETCH = (0.3, 3.0)  # of a reach by its bends; outside this it is a lake, or where reaches meet


def river_flow(geography: Geography, rivers: Rivers, x: int, y: int) -> tuple[float, float, int]:
    """East and north, and the height of that water over the sea."""
    marks = np.array((0, SPAN))
    columns, rows = x + marks, y + marks[:, None]
    field = geography.fields.at(columns, rows)
    valleys = rivers.valleys(columns + field["bend_x"], rows + field["bend_y"])
    (here, east), (north, _) = valleys.course.tolist()
    length, level = math.hypot(east - here, north - here), int(valleys.water[0, 0])
    if valleys.edge[0, 0] > SPAN or not STRETCH[0] < length / SPAN < STRETCH[1]:
        return *STILL, level
    return SPEED * (east - here) / length, SPEED * (north - here) / length, level
