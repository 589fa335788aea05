"""The clue cards: an emoji, a blank for each letter, and once found the word and its meaning."""

import math
from collections.abc import Callable

from game.engine.clock import linear, overshoot
from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, LEFT, Canvas
from game.engine.ui.control import Control
from game.engine.ui.display import Drawing
from game.engine.ui.widget import Widget
from game.words.rules.round import Hint, Round
from game.words.style import (
    GOLD,
    RADIUS,
    SECONDS,
    SMALL,
    Card,
    calm,
    draw_tick,
    fitted,
    ink_on,
    is_wide,
)
from models_procedural.color import CLEAR, WHITE, Color, fade, mix

IN_A_ROW = 5  # more clues than this take two rows
GAP = 12
TALLEST = 190


class ClueCard(Control, Card):
    focusable = False  # the `clue` key steps through them

    def __init__(self, playing: Round, index: int, color: Color, tap: Callable[[], object]) -> None:
        self._round, self._index, self._color = playing, index, color
        self._entry = playing.puzzle.answers[index].entry
        self._picture = Drawing(self._paint_picture)
        self._tick = Drawing(lambda pen, area: draw_tick(pen, area.center, area.w / 2))
        super().__init__(self._entry.emoji, tap, self._picture, self._tick, name=f"clue.{index}")
        self._tick.visible = index in playing.found
        self.face = (mix(color, WHITE, 0.06 if ink_on(color) == WHITE else 0.45), color)
        self.chosen = False  # the next hint is for it

    def check_off(self) -> None:
        self._tick.visible = True
        self.repaint()
        self.bounce()
        if not calm(self):
            self._tick.clock.tween(
                0.3, lambda share: self._tick.pose(zoom=share, angle=-40 * (1 - share)), overshoot
            )

    def bounce(self) -> None:
        def show(share: float) -> None:
            wave = math.sin(math.pi * share)
            self._picture.pose(zoom=1 + 0.3 * wave, angle=12 * math.sin(math.tau * share) * wave)

        if not calm(self):
            self._picture.clock.tween(1.4 * SECONDS, show, linear)

    def arrive(self, delay: float) -> None:
        def show(share: float) -> None:
            self._picture.pose(zoom=overshoot(max(0.0, share * (1 + delay) - delay)))

        if not calm(self):
            self._picture.clock.tween(SECONDS * (1 + delay), show, linear)

    @property
    def _beside(self) -> bool:
        """Whether the text goes beside the emoji, not under it."""
        return self.bounds.w > 300

    def _picture_rect(self) -> Rect:
        area, pair = self.bounds, len(self._entry.pictures) > 1
        if self._beside:
            side = min(56 if pair else 96, 0.74 * area.h)
            return Rect(
                16 if pair else 22, (area.h - side) / 2, 2.35 * side if pair else side, side
            )
        side = min(area.h - 64, 0.38 * area.w if pair else 84)
        return Rect.around(area.w / 2, 0.45 * area.h - 21, 2.35 * side if pair else side, side)

    def arrange(self) -> None:
        picture = self._picture_rect()
        self._picture.place(picture)
        side = max(32, 0.46 * picture.h)
        x = min(picture.right - side / 5, self.bounds.w - side / 2)
        self._tick.place(Rect.around(x, max(side / 2, picture.y + side / 4), side, side))

    def _paint_picture(self, pen: Canvas, area: Rect) -> None:
        first, *second = self._entry.pictures
        pen.emoji(first, area._replace(w=area.h))
        for emoji in second:
            pen.emoji(emoji, Rect(area.w - area.h, 0, area.h, area.h))
            (x, y), arm = area.center, 0.3 * (area.w - 2 * area.h)
            for dx, dy in ((arm, 0), (0, arm)):
                pen.line((x - dx, y - dy), (x + dx, y + dy), 3.5, ink_on(self._color))

    def paint(self, pen: Canvas) -> None:
        area, ink = self.bounds, ink_on(self._color)
        if self.chosen:
            pen.box(area, CLEAR, radius=RADIUS, border=5, border_color=GOLD)
        if self._beside:
            left = self._picture_rect().right + 20
            word = Rect(left, area.h / 2 - 36, area.w - left - 16, 38)
            caption, size, align = word.moved(0, 38), 25, LEFT
        else:
            word = Rect(6, 0.9 * area.h - 50, area.w - 12, 28)
            caption, size, align = word.moved(0, 28), SMALL, CENTER
        found, hint = self._index in self._round.found, self._round.hinted(self._index)
        if found:
            large = fitted(pen, self._entry.word, 0.92 * word.h, word.w)
            x, y = word.x + align * word.w, word.center[1]
            pen.text(self._entry.word, x, y, ink, size=large, face=Face.BOLD, align=align)
        else:
            self._paint_blanks(pen, word, align, hint, ink)
        told = found or hint or self.desktop.services.settings.flag("words.meanings")
        text = (told and self._entry.meaning) or f"{len(self._entry.word)} 个字母"
        x, y = caption.x + align * caption.w, caption.center[1]
        pen.text(text, x, y, fade(ink, 0.82), size=size, align=align, width=caption.w)

    def _paint_blanks(self, pen: Canvas, area: Rect, align: float, hint: Hint, ink: Color) -> None:
        word = self._entry.word
        pitch = min(0.8 * area.h, area.w / len(word))
        left, y = area.x + align * (area.w - pitch * len(word)), area.bottom - 0.14 * area.h
        given = word if hint >= Hint.SPELLING else word[:1] if hint else ""
        for index in range(len(word)):
            x, half = left + (index + 0.5) * pitch, 0.34 * pitch - 2
            pen.line((x - half, y), (x + half, y), 4, fade(ink, 0.34))
        for index, letter in enumerate(given):
            size = min(0.74 * area.h, (1.15 if len(given) > 1 else 2) * pitch)
            x = left + (index + 0.5) * pitch
            pen.text(letter, x, y - 5 - 0.4 * size, ink, size=size, face=Face.BOLD, align=CENTER)


class ClueRack(Widget):
    """A column beside the grid, or one or two rows above it."""

    def arrange(self) -> None:
        area, cards = self.bounds, self.children
        if is_wide(area):
            rows = 1 + (len(cards) > IN_A_ROW)
            height = (area.h + GAP) / rows - GAP
        else:
            rows, height = len(cards), min(TALLEST, (area.h + GAP) / len(cards) - GAP)
        across = -(-len(cards) // rows)
        width = min((area.w + GAP) / across - GAP, area.w if across == 1 else 220)
        top = (area.h - rows * (height + GAP) + GAP) / 2 if is_wide(area) else 0
        for index, card in enumerate(cards):
            row, column = divmod(index, across)
            in_row = min(across, len(cards) - row * across)
            left = (area.w - in_row * (width + GAP) + GAP) / 2
            card.place(
                Rect(left + column * (width + GAP), top + row * (height + GAP), width, height)
            )
