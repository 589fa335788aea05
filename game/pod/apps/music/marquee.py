"""A line of text that is too long for its place, and slides to show its end."""

from game.engine.clock import linear
from game.engine.text.fonts import Face
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.widget import Widget
from models_procedural.color import Color

SPEED = 70  # units a second
REST_SECONDS, PASSES = 2.0, 2  # at either end; then it stays still, and costs nothing


class Marquee(Widget):
    clips = True

    def __init__(self, size: float, color: Color, face: Face | None = None) -> None:
        self._line = Drawing(lambda pen, _: self._paint_line(pen))
        super().__init__(self._line)
        self._size, self._color, self._face, self._text = size, color, face, ""

    def show(self, text: str, *, still: bool) -> None:
        self._text = text
        self._line.repaint()
        self._rewind(0 if still else PASSES)

    def _rewind(self, passes: int) -> None:
        self.clock.cancel_all()
        self._line.pose()
        if passes:
            self.clock.after(REST_SECONDS, lambda: self._slide(passes))

    def _slide(self, passes: int) -> None:
        hidden = self.text_width(self._text, self._size, self._face) - self.bounds.w

        def move(share: float) -> None:
            self._line.pose(dx=-round(hidden * share * self.scale) / self.scale)

        def rest() -> None:
            self.clock.after(REST_SECONDS, lambda: self._rewind(passes - 1))

        if hidden > 0:
            self.clock.tween(hidden / SPEED, move, linear, rest)

    @property
    def moving(self) -> bool:
        return False  # no tap waits for it

    def _paint_line(self, pen: Canvas) -> None:
        spare = self.bounds.w - pen.text_width(self._text, self._size, self._face)
        x, y = max(0, spare / 2), self.bounds.h / 2
        pen.text(self._text, x, y, self._color, size=self._size, face=self._face)
