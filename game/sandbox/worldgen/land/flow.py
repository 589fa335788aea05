"""Which way a river runs at a place. Its blocks are still water, so they cannot say."""

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.land.geography import Geography
from game.sandbox.worldgen.land.rivers import Rivers

SPEED = 1.2  # blocks a second
SPAN = 2  # blocks between the samples
SHALLOWS = 2  # blocks past a bank at which it is still felt
# How far ahead the stream aims. A boat is steered to midstream; foam keeps to its lane.
BOAT_LEAD, FOAM_LEAD = 6, 80


def _flows(
    geography: Geography, rivers: Rivers, x: Array, y: Array, lead: int, shallows: int
) -> Array:
    """A row for each point: east and north as a unit vector or none, and the water's level."""
    columns, rows = x + np.array([[0], [SPAN], [0]]), y + np.array([[0], [0], [SPAN]])
    field = geography.fields.at(columns, rows)
    u, v = columns + field["bend_x"], rows + field["bend_y"]
    level = rivers.valleys(u[:1], v[:1], np.zeros_like(u[:1])).water[0]
    (du,), (dv,) = rivers.downstream(u[:1], v[:1], lead, shallows)
    # Undo the bend, by the inverse of how it changes from one sample to the next.
    (a, b), (c, d) = u[1:] - u[0], v[1:] - v[0]
    east, north = d * du - b * dv, a * dv - c * du
    gain = np.sign(a * d - b * c) * (level > 0) / np.maximum(np.hypot(east, north), 1e-9)
    return np.column_stack((gain * east, gain * north, level))


def river_flow(geography: Geography, rivers: Rivers, x: int, y: int) -> tuple[float, float, int]:
    """East and north, and the height of that water over the sea."""
    flows = _flows(geography, rivers, np.array([x]), np.array([y]), BOAT_LEAD, SHALLOWS)
    east, north, level = flows[0].tolist()
    return SPEED * east, SPEED * north, int(level)


def river_map(geography: Geography, rivers: Rivers, x: Array, y: Array, reach: int) -> Array:
    """The way that foam runs, for points within `reach` of a bank; rows as in `_flows`."""
    return _flows(geography, rivers, x, y, FOAM_LEAD, reach)
