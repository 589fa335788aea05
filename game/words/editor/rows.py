"""The parts of a row in the editor's lists."""

from collections.abc import Callable

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.layout import Row
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.words.rules.entries import Entry
from game.words.style import INK, MUTED, RADIUS, THEME, fitted, icon_texture
from models_procedural.color import Color, fade

ROW_HEIGHT = 80
TEXT_LEFT = 84


class RowControl(Control):
    """Lit under the pointer, and ruled off below."""

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        if self.ringed or self.look is not Look.READY:
            pen.box(area.inset(0, 3), THEME.raised, radius=RADIUS)
        if self.ringed:
            THEME.draw_focus(pen, area.inset(6, 8))
        pen.box(Rect(TEXT_LEFT - 4, area.h - 1, area.w - 16, 1.5), fade(THEME.outline, 0.7))


class RowIcon(Control):
    """A small button at the end of a row."""

    def __init__(
        self, text: str, symbol: str, tint: Color, command: Callable[[], object], *, name: str
    ) -> None:
        super().__init__(text, command, name=name)
        self._symbol, self._tint = symbol, tint
        self.sized(ROW_HEIGHT, ROW_HEIGHT)

    def paint(self, pen: Canvas) -> None:
        center, lit = self.bounds.center, self.ringed or self.look is not Look.READY
        if lit:
            glow = fade(self._tint, 0.14)
            pen.circle(center, 28, glow, border=3 * self.ringed, border_color=THEME.accent)
        tint = self._tint if lit else MUTED
        pen.image(icon_texture(self._symbol), Rect.around(*center, 36, 36), tint=tint)


class Removable(Row):
    def __init__(self, control: Control, remove: Callable[[], object], name: str) -> None:
        self.cross = RowIcon("删除", "cross", THEME.danger, remove, name=f"remove.{name}")
        super().__init__(control.growing(), self.cross, gap=0)


def draw_entry(pen: Canvas, entry: Entry, area: Rect, y: float, *, lower: bool = True) -> None:
    """The picture in the middle of the row's height; the word and its meaning at `y`."""
    picture = Rect.around(40, area.h / 2, 52, 52)
    if entry.emoji:
        pen.emoji(entry.emoji, picture)
    else:  # the text is the clue
        pen.box(picture, THEME.raised, radius=12)
        mark = "中" if entry.meaning else "Aa"
        pen.text(mark, *picture.center, MUTED, size=24, face=Face.BOLD, align=CENTER)
    word = entry.text(lower=lower)
    size = fitted(pen, word, 28, 0.62 * area.w - TEXT_LEFT, least=18)
    pen.text(word, TEXT_LEFT, y, INK, size=size, face=Face.BOLD)
    left = max(0.5 * area.w, TEXT_LEFT + 16 + pen.text_width(word, size, Face.BOLD))
    room = area.w - left - 8
    size = fitted(pen, entry.meaning, 26, room, least=20)
    pen.text(entry.meaning, left, y, MUTED, size=size, width=room)


def focus_row(rows: ListView, name: str, otherwise: Widget) -> None:
    """Rows are made afresh after an edit, and the keyboard must not lose its place."""
    rows.desktop.refresh()
    rows.screen.set_focus(next((each for each in rows.walk() if each.name == name), otherwise))
