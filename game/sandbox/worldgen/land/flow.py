"""Which way a river runs at a place. Its blocks are still water, so they cannot say."""

import math

import numpy as np

from game.sandbox.voxels.currents import STILL
from game.sandbox.worldgen.land.geography import Geography
from game.sandbox.worldgen.land.rivers import Rivers

SPEED = 1.2  # blocks a second
SPAN = 2  # blocks between the samples
MIDSTREAM = 4  # blocks from a bank
STRETCH = (0.3, 3.0)  # of a reach by its bends; outside this it is a lake, or where reaches meet


def river_flow(geography: Geography, rivers: Rivers, x: int, y: int) -> tuple[float, float, int]:
    """East and north, and the height of that water over the sea."""
    marks = np.array((0, SPAN))
    columns, rows = x + marks, y + marks[:, None]
    field = geography.fields.at(columns, rows)
    bent = columns + field["bend_x"], rows + field["bend_y"]
    valleys = rivers.valleys(*bent, np.zeros((2, 2)))
    (here, east), (north, _) = valleys.course.tolist()
    length, level = math.hypot(east - here, north - here), int(valleys.water[0, 0])
    if valleys.edge[0, 0] > SPAN or not STRETCH[0] < length / SPAN < STRETCH[1]:
        return *STILL, level
    (edge, edge_east), (edge_north, _) = valleys.edge.tolist()
    pull = max(0.0, min(1.0, 1 + edge / MIDSTREAM)) / SPAN  # away from a bank that is near
    east = (east - here) / length + pull * (edge - edge_east)
    north = (north - here) / length + pull * (edge - edge_north)
    gain = SPEED / max(1.0, math.hypot(east, north))
    return gain * east, gain * north, level
