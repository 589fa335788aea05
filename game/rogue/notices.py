"""Short notices that stack up in a corner of their own, never over the well."""

from game.engine.clock import linear
from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.display import Drawing
from game.engine.ui.widget import Widget
from game.rogue import look
from models_procedural.color import Color, fade

LINE = 38
SECONDS, FADING = 1.8, 0.3  # it stays, of which it fades


class Notices(Widget):
    """They fill its rectangle from the bottom. When it is full, the oldest gives way."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[int, tuple[str, Widget]] = {}

    def post(self, icon: str, text: str, color: Color, seconds: float = SECONDS) -> None:
        def paint(pen: Canvas, area: Rect) -> None:
            width = min(area.w, pen.text_width(text, 17) + 56)
            plate = Rect.around(*area.center, width, LINE - 4)
            pen.box(plate, fade(look.NIGHT, 0.92), radius=17, border=1.5, border_color=color)
            look.draw_icon(pen, icon, (plate.x + 22, plate.center[1]), 28, color)
            pen.text(text, plate.x + 41, plate.center[1], look.INK, size=17, width=width - 48)

        self._lines = {line: entry for line, entry in self._lines.items() if entry[1].alive}
        same = [line for line, (said, _) in self._lines.items() if said == text]
        free = [
            line for line in range(max(1, int(self.bounds.h // LINE))) if line not in self._lines
        ]
        line = (same or free or list(self._lines))[0]
        if line in self._lines:
            self._lines.pop(line)[1].destroy()
        notice = self.add(Drawing(paint))
        notice.at(Rect(0, self.bounds.h - (line + 1) * LINE, self.bounds.w, LINE))
        self._lines[line] = text, notice

        def leave() -> None:
            notice.clock.tween(FADING, lambda share: notice.fade(1 - share), linear, notice.destroy)

        notice.clock.after(seconds - FADING, leave)
