"""The ground that a blow covers, for the world to strike and a client to warn of."""

import math
from typing import Literal

from game.sandbox.voxels.body import Vector, direction

Shape = Literal["fan", "strip", "ring"]
BELOW, ABOVE = 2.0, 4.0  # blocks that it reaches from its own height


def faces(position: Vector, heading: float, point: Vector, degrees: float) -> bool:
    """Whether a point lies within a level fan that wide."""
    (dx, dy, _), x, y = direction(heading), point[0] - position[0], point[1] - position[1]
    return x * dx + y * dy >= math.cos(math.radians(degrees / 2)) * math.hypot(x, y)


def covers(
    shape: Shape, at: Vector, heading: float, reach: float, width: float, point: Vector
) -> bool:
    """`width` is a fan's degrees, half a strip's width, or the radius of a ring's safe middle."""
    x, y, z = point[0] - at[0], point[1] - at[1], point[2] - at[2]
    if not -BELOW < z < ABOVE:
        return False
    if shape == "strip":
        dx, dy, _ = direction(heading)
        return 0 < x * dx + y * dy < reach and abs(x * dy - y * dx) < width
    if shape == "ring":
        return width <= math.hypot(x, y) < reach
    return math.hypot(x, y) < reach and faces(at, heading, point, width)
