"""Round-ended strokes for Pillow, which the icons and the cover are drawn with."""

import math
from collections.abc import Sequence

from PIL import ImageDraw

Point = tuple[float, float]
Path = Sequence[Point]


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    """Degrees run clockwise from three o'clock."""
    steps = max(2, round(abs(end - start) / 15))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def stroke(draw: ImageDraw.ImageDraw, path: Path, width: float, ink: str | int) -> None:
    draw.line(path, ink, round(width))
    for point in path:
        draw.circle(point, max(0.5, width / 2 - 0.5), ink)
