"""Short notices that stack up in a corner of their own, never over the well."""

from functools import partial
from typing import NamedTuple

from game.engine.clock import linear
from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.widget import Widget
from game.rogue import look
from models_procedural.color import Color, fade

LINE = 38
SECONDS, FADING = 1.8, 0.3  # it stays, of which it fades


class Notice(NamedTuple):
    icon: str
    text: str
    color: Color
    seconds: float


class Notices(Widget):
    """They fill its rectangle from the bottom, and never leave it: the others wait their turn."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[int, tuple[Notice, Widget]] = {}  # by line
        self._waiting: list[Notice] = []

    def post(self, icon: str, text: str, color: Color, seconds: float = SECONDS) -> None:
        """A short notice that would be stale by its turn gives way to the next."""
        self._waiting = [each for each in self._waiting if each.seconds > SECONDS]
        self._waiting.append(Notice(icon, text, color, seconds))
        self.step(0)

    def on_resize(self) -> None:
        self._waiting[:0] = [notice for notice, widget in self._shown.values() if widget.alive]
        self.replace()

    def step(self, dt: float) -> None:
        if not self._waiting:
            return
        self._shown = {line: entry for line, entry in self._shown.items() if entry[1].alive}
        free = [line for line in range(round(self.bounds.h / LINE)) if line not in self._shown]
        brief = [line for line, (notice, _) in self._shown.items() if notice.seconds <= SECONDS]
        same = [line for line in brief if self._shown[line][0] == self._waiting[0]]
        if lines := same or free or brief:
            self._show(lines[0], self._waiting.pop(0))

    def _show(self, line: int, notice: Notice) -> None:
        if line in self._shown:
            self._shown.pop(line)[1].destroy()
        widget = self.add(Drawing(partial(_paint, notice)))
        widget.at(Rect(0, self.bounds.h - (line + 1) * LINE, self.bounds.w, LINE))
        self._shown[line] = notice, widget

        def leave() -> None:
            widget.clock.tween(FADING, lambda share: widget.fade(1 - share), linear, widget.destroy)

        widget.clock.after(notice.seconds - FADING, leave)


def _paint(notice: Notice, pen: Canvas, area: Rect) -> None:
    width = min(area.w, pen.text_width(notice.text, 17) + 56)
    plate = Rect.around(*area.center, width, LINE - 4)
    pen.box(plate, fade(look.NIGHT, 0.92), radius=17, border=1.5, border_color=notice.color)
    look.draw_icon(pen, notice.icon, (plate.x + 22, plate.center[1]), 28, notice.color)
    pen.text(notice.text, plate.x + 41, plate.center[1], look.INK, size=17, width=width - 48)
