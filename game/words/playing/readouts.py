"""The words around the grid: the title, the time, and a line that answers each move."""

from collections.abc import Callable

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.text.wrap import wrap
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.words.rules.round import Round, clock_text
from game.words.style import (
    ACCENT,
    GREEN,
    INK,
    MUTED,
    PLAIN,
    SMALL,
    THEME,
    Card,
    draw_face,
    fitted,
    icon_texture,
)
from models_procedural.color import WHITE, Color, rgb


class Heading(Widget):
    def __init__(self, title: str, subtitle: str = "") -> None:
        super().__init__()
        self._title, self.subtitle = title, subtitle

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        pen.text(self._title, 0, area.h / 2 - 17, INK, size=38, face=Face.BOLD)
        pen.text(self.subtitle, 1, area.h / 2 + 24, MUTED, size=SMALL, width=area.w)


class Stopwatch(Control, Card):
    """The time and the words found so far. A tap pauses."""

    face = (PLAIN.top, PLAIN.bottom)

    def __init__(self, pause: Callable[[], object]) -> None:
        super().__init__("暂停", pause, name="pause")
        self._round: Round | None = None
        self._timed, self._best = True, ""
        self._painted_for: object = None

    def follow(self, playing: Round, timed: bool, best: float | None) -> None:
        self._round, self._timed = playing, timed
        self._best = f"最佳 {clock_text(best)}" if timed and best is not None else ""
        self.repaint()

    def step(self, dt: float) -> None:
        if self._round:
            reading = (self._timed and int(self._round.seconds), len(self._round.found))
            if reading != self._painted_for:
                self._painted_for = reading
                self.repaint()

    def paint(self, pen: Canvas) -> None:
        assert self._round
        area, playing = self.bounds, self._round
        if self.look is not Look.READY:
            draw_face(pen, area, WHITE, THEME.raised)
        if self.ringed:
            self.theme.draw_focus(pen, area)
        total, found, large = len(playing.puzzle.answers), len(playing.found), area.h > 150
        margin, size = (26, 62) if large else (18, 36)
        text = clock_text(playing.seconds) if self._timed else f"{found} / {total}"
        y = margin + 0.42 * size
        size = round(fitted(pen, text, size, area.w - 2 * margin - 0.8 * size))
        pen.text(text, margin, y, INK, size=size, face=Face.BOLD)
        side = 0.9 * size
        button = Rect.around(area.w - margin - side / 2, y, side, side)
        pen.circle(button.center, 0.55 * side, THEME.raised)
        pen.image(icon_texture("pause"), button.inset(0.15 * side), tint=ACCENT)
        gap = 6 if total <= 10 else 3
        pitch, y = (area.w - 2 * margin + gap) / total, area.h - margin - 2
        for index in range(total):
            bar = Rect(margin + index * pitch, y - 5, pitch - gap, 10)
            pen.box(bar, GREEN if index < found else THEME.outline, radius=5)
        if large:
            tally = f"已找到 {found} / {total}" if self._timed else "已找到"
            pen.text(tally, margin, y - 32, MUTED, size=SMALL)
            pen.text(self._best, area.w - margin, y - 32, MUTED, size=SMALL, align=RIGHT)


class Banner(Card):
    """A headline and a note: one above the other if there is room, else on one line."""

    face = (rgb("#f4f1ff"), rgb("#eef1ff"))

    def __init__(self) -> None:
        super().__init__()
        self._said: tuple[str, str, Color] = ("", "", INK)

    def say(self, headline: str, note: str = "", color: Color = INK) -> None:
        self._said = (headline, note, color)
        self.repaint()

    def paint(self, pen: Canvas) -> None:
        area, (headline, note, color) = self.bounds, self._said
        (x, y), room = area.center, area.w - 32
        if area.h < 100:
            whole = pen.text_width(headline, 30, Face.BOLD) + pen.text_width(note, 24) + 28
            share = max(0.8, min(1, room / whole)) if note else 1  # both shrink before one is cut
            size, small = fitted(pen, headline, 30 * share, room), 24 * share
            wide = pen.text_width(headline, size, Face.BOLD) + 14 * bool(headline and note)
            left = x - min(room, wide + pen.text_width(note, small)) / 2
            pen.text(headline, left, y, color, size=size, face=Face.BOLD)
            pen.text(note, left + wide, y, MUTED, size=small, width=room - wide)
            return
        lines = wrap(note, room, lambda text: pen.text_width(text, 24)) if note else []
        lines = lines[: 1 + (area.h > 130 or not headline)]
        top = y - (52 * bool(headline) + 34 * len(lines)) / 2
        size = fitted(pen, headline, 38, room)
        pen.text(headline, x, top + 24, color, size=size, face=Face.BOLD, align=CENTER)
        for number, line in enumerate(lines):
            middle = top + 52 * bool(headline) + 34 * (number + 0.5)
            pen.text(line, x, middle, MUTED, size=24, align=CENTER)
