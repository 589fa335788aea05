"""The analogue dial, with the digits and the date below it."""

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.widget import Widget
from game.pod.rules.timekeeping import date_text
from game.pod.system import System
from game.pod.ui.clockface import draw_time
from game.pod.ui.theme import ORANGE, TITLE
from models_procedural.color import BLACK, WHITE, fade, rgb
from models_procedural.pod.sketch import polar

MIDDLE, RADIUS = (260, 256), 216
INK = rgb("#16161a")


class ClockFace(Widget):
    def __init__(self, system: System) -> None:
        self._system, self._hands = system, Drawing(self._paint_hands)
        super().__init__(self._hands)
        self._second = -1

    def step(self, dt: float) -> None:
        if (second := int(self._system.now().timestamp())) != self._second:
            self._second = second
            self._hands.repaint()

    def paint(self, pen: Canvas) -> None:
        pen.circle(MIDDLE, RADIUS + 12, rgb("#c9ccd6"), to=rgb("#4a4d57"))
        pen.circle(MIDDLE, RADIUS, rgb("#e4e6ee"), to=WHITE)
        for mark in range(60):
            inner, width = (RADIUS - 28, 5) if mark % 5 == 0 else (RADIUS - 19, 2)
            pen.line(
                polar(*MIDDLE, inner, mark * 6), polar(*MIDDLE, RADIUS - 10, mark * 6), width, INK
            )
        for hour in range(1, 13):
            pen.text(str(hour), *polar(*MIDDLE, RADIUS - 60, hour * 30), INK, size=40, align=CENTER)

    def _paint_hands(self, pen: Canvas, area: Rect) -> None:
        now = self._system.now()
        minutes = now.minute + now.second / 60
        hands = (
            (now.hour * 30 + minutes / 2, 112, 13, INK),
            (minutes * 6, 178, 9, INK),
            (now.second * 6, 194, 3.5, ORANGE),
        )
        for turn, length, width, ink in hands:
            (x, y), (tip_x, tip_y) = polar(*MIDDLE, -24, turn), polar(*MIDDLE, length, turn)
            pen.line((x, y + 4), (tip_x, tip_y + 4), width, fade(BLACK, 0.3), blur=3)
            pen.line((x, y), (tip_x, tip_y), width, ink)
        pen.circle(MIDDLE, 9, WHITE, border=5, border_color=ORANGE)
        draw_time(pen, self._system, now, MIDDLE[0], 566, 88, WHITE, seconds=True)
        date = f"{now.year}年{date_text(now)}"
        pen.text(date, MIDDLE[0], 642, self.theme.muted, size=TITLE, align=CENTER)
