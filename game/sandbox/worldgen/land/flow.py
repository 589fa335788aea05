"""Which way a river runs at a place. Its blocks are still water, so they cannot say."""

import math

import numpy as np

from game.sandbox.voxels.currents import STILL
from game.sandbox.worldgen.land.geography import Geography
from game.sandbox.worldgen.land.rivers import Rivers

SPEED = 1.2  # blocks a second
SPAN = 2  # blocks between the samples


def river_flow(geography: Geography, rivers: Rivers, x: int, y: int) -> tuple[float, float, int]:
    """East and north, and the height of that water over the sea."""
    marks = np.array((0, SPAN))
    columns, rows = x + marks, y + marks[:, None]
    field = geography.fields.at(columns, rows)
    bent = columns + field["bend_x"], rows + field["bend_y"]
    level = int(rivers.valleys(*bent, np.zeros((2, 2))).water[0, 0])
    (u, u_east), (u_north, _) = bent[0].tolist()
    (v, v_east), (v_north, _) = bent[1].tolist()
    du, dv = rivers.downstream(u, v)
    # Undo the bend, by the inverse of how it changes from one sample to the next.
    a, b, c, d = u_east - u, u_north - u, v_east - v, v_north - v
    east, north = d * du - b * dv, a * dv - c * du
    if not (length := math.hypot(east, north)):
        return *STILL, level
    gain = math.copysign(SPEED / length, a * d - b * c)
    return gain * east, gain * north, level
