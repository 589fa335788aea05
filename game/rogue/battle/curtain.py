"""A picture and a few words over the well, only while the game stands still."""

from game.engine.clock import linear
from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.widget import Widget
from game.rogue import look
from game.rogue.figure import Portrait
from models_procedural.color import WHITE, Color, fade, mix

FADE_SECONDS = 0.25
TOP = 0.4  # of the well, below the count


class Curtain(Widget):
    """It has the well's rectangle, and is gone after `seconds`."""

    def __init__(
        self, caption: str, title: str, text: str, color: Color, seconds: float, hero: str = ""
    ) -> None:
        super().__init__(*([Portrait(hero)] if hero else []))
        self._words, self._color = (caption, title, text), color

        def show(share: float) -> None:
            self.fade(min(1, min(share, 1 - share) * seconds / FADE_SECONDS))

        self.clock.tween(seconds, show, linear, self.destroy)

    def on_resize(self) -> None:
        side = 0.72 * self.bounds.w
        for portrait in self.children:
            portrait.at(
                Rect((self.bounds.w - side) / 2, TOP * self.bounds.h - side - 8, side, side)
            )

    def paint(self, pen: Canvas) -> None:
        (caption, title, text), area = self._words, self.bounds
        lines = look.wrapped(pen, text, area.w - 36, 21)
        band, x = Rect(0, TOP * area.h, area.w, 138 + 30 * len(lines)), area.w / 2
        pen.box(band, fade(look.NIGHT, 0.92))
        for y in (band.y, band.bottom - 3):
            pen.box(Rect(0, y, area.w, 3), self._color)
        pen.text(caption, x, band.y + 28, self._color, size=19, align=CENTER)
        ink = mix(self._color, WHITE, 0.55)
        pen.text(title, x, band.y + 78, ink, size=56, face=Face.BOLD, align=CENTER)
        for number, line in enumerate(lines):
            pen.text(line, x, band.y + 134 + 30 * number, look.INK, size=21, align=CENTER)
