"""The time of day in large digits."""

import datetime

from game.engine.ui.canvas import BASELINE, Canvas
from game.pod.system import System
from models_procedural.color import Color

HALF_SIZE, HALF_GAP = 0.3, 0.1  # of the digits' size


def draw_time(
    pen: Canvas,
    system: System,
    now: datetime.datetime,
    x: float,
    y: float,
    size: float,
    ink: Color,
    *,
    seconds: bool = False,
) -> None:
    """Centred on a point, with 上午 or 下午 before the digits and on their baseline."""
    half, digits = system.clock_face(now.hour, now.minute)
    digits += f":{now.second:02}" if seconds else ""
    small = max(30, HALF_SIZE * size)
    lead = pen.text_width(half, small) + HALF_GAP * size if half else 0
    left = x - (lead + pen.text_width(digits, size)) / 2
    pen.text(half, left, y + BASELINE * (size - small) - 0.08 * small, ink, size=small)
    pen.text(digits, left + lead, y, ink, size=size)
