"""Outlines, written as the points that they pass through.

A path is `"x,y x,y! x,y"`: a smooth curve through the points, with a corner at each `!`.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

STEPS = np.linspace(0, 1, 9)[:-1, None]  # along each span of a curve
ROUND = np.linspace(0, 2 * np.pi, 40, endpoint=False)
CAP = np.linspace(0, np.pi, 7)[1:-1, None]


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.maximum(np.hypot(*vectors.T), 1e-9)[:, None])


@lru_cache(2048)
def curve(path: str, closed: bool = False) -> Points:
    words = path.split()
    knots = np.array([word.rstrip("!").split(",") for word in words], float)
    smooth = np.array([not word.endswith("!") for word in words], float)[:, None]
    if not closed:
        smooth[[0, -1]] = 0
    after, before = np.roll(knots, -1, 0), np.roll(knots, 1, 0)
    heading = unit(unit(after - knots) + unit(knots - before)) * smooth
    reach = np.hypot(*(after - knots).T)[:, None] * 0.36
    leave, arrive = knots + heading * reach, after - np.roll(heading, -1, 0) * reach
    t, u = STEPS, 1 - STEPS
    a, b, c, d = (each[:, None] for each in (knots, leave, arrive, after))
    spans = u**3 * a + 3 * u * u * t * b + 3 * u * t * t * c + t**3 * d
    points = spans.reshape(-1, 2)
    return np.asarray(points if closed else points[: 1 - len(STEPS)])


def symmetric(half: str) -> str:
    """A closed path from its right half, which begins and ends on the middle line."""
    inner = half.split()[-2:0:-1]
    return " ".join([half, *(word[1:] if word[0] == "-" else f"-{word}" for word in inner)])


def ellipse(x: float, y: float, across: float, down: float) -> Points:
    return np.column_stack([x + across * np.cos(ROUND), y + down * np.sin(ROUND)])


def spiral(x: float, y: float, radius: float, turns: float = 1.6) -> Points:
    share = np.linspace(1, 0.08, round(20 * turns + radius))
    angle = 2 * np.pi * turns * (1 - share)
    return np.column_stack([x + radius * share * np.cos(angle), y - radius * share * np.sin(angle)])


def _travelled(points: Points) -> Points:
    lengths = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    return np.asarray(lengths / max(lengths[-1], 1e-9))


def thickened(spine: Points, radii: tuple[float, ...]) -> Points:
    """The outline of a stroke with round ends, whose radius passes evenly through `radii`."""
    radius = np.interp(_travelled(spine), np.linspace(0, 1, len(radii)), radii)[:, None]
    ahead = unit(np.gradient(spine, axis=0))
    side = ahead[:, ::-1] * (1, -1)
    end, start = (
        spine[i] + way * radius[i] * (np.cos(CAP) * side[i] + np.sin(CAP) * ahead[i])
        for i, way in ((-1, 1), (0, -1))
    )
    return np.vstack([spine + side * radius, end, (spine - side * radius)[::-1], start])


def along(path: str, count: int) -> list[tuple[float, float, float]]:
    """Evenly spaced places on a path: x, y, and its heading there in degrees, clockwise."""
    points = curve(path)
    travelled, shares = _travelled(points), (np.arange(count) + 0.5) / count
    ahead = unit(np.gradient(points, axis=0))
    x, y, dx, dy = (np.interp(shares, travelled, column) for column in (*points.T, *ahead.T))
    return list(zip(x.tolist(), y.tolist(), np.degrees(np.arctan2(dy, dx)).tolist(), strict=True))
