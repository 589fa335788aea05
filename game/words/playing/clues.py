"""The clue cards: a picture or the Chinese, a blank for each letter, and once found the word."""

import math
from collections.abc import Callable
from functools import partial

from game.engine.clock import linear, overshoot
from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.text.wrap import wrap
from game.engine.ui.canvas import CENTER, LEFT, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Drawing
from game.engine.ui.widget import Size, Widget
from game.words.rules.entries import brief
from game.words.rules.lists import Looks
from game.words.rules.round import Hint, Round
from game.words.style import (
    GOLD,
    RADIUS,
    SECONDS,
    SMALL,
    Card,
    draw_tick,
    fitted,
    ink_on,
    is_wide,
    reduced_motion,
)
from models_procedural.color import CLEAR, WHITE, Color, fade, mix

GAP = 12
TALLEST, WIDEST_IN_A_ROW = 190, 220
SMALLEST_TEXT = 17
TWO_LINES = 110  # the least height of a card with two lines of text under its picture


def _lies_flat(width: float, height: float) -> bool:
    """Whether a card of this size has its text beside the picture, not under it."""
    return width >= (2.1 if height >= TWO_LINES else 1.5) * height


class ClueCard(Control, Card):
    focusable = False  # the `clue` key steps through them

    def __init__(self, playing: Round, index: int, looks: Looks, tap: Callable[[], object]) -> None:
        self._round, self._index = playing, index
        self._entry = playing.puzzle.answers[index].entry
        self._word = self._entry.text(lower=looks.lower)
        self._color = color = looks.palette.card_color(index)
        self._clue = Drawing(self._paint_pictures if self._entry.emoji else self._paint_text_clue)
        self._tick = Drawing(lambda pen, area: draw_tick(pen, area.center, area.w / 2))
        text = self._entry.emoji or self._entry.meaning or self._word
        super().__init__(text, tap, self._clue, self._tick, name=f"clue.{index}")
        self._tick.visible = index in playing.found
        self.face = (mix(color, WHITE, 0.06 if ink_on(color) == WHITE else 0.45), color)
        self.chosen = False  # the next hint is for it

    def check_off(self) -> None:
        self._tick.visible = True
        self.repaint()
        self.bounce()
        if not reduced_motion(self):
            self._tick.clock.tween(
                0.3, lambda share: self._tick.pose(zoom=share, angle=-40 * (1 - share)), overshoot
            )

    def bounce(self) -> None:
        force = 1 if self._entry.emoji else 0.25

        def show(share: float) -> None:
            wave = force * math.sin(math.pi * share)
            self._clue.pose(zoom=1 + 0.3 * wave, angle=12 * math.sin(math.tau * share) * wave)

        if not reduced_motion(self):
            self._clue.clock.tween(1.4 * SECONDS, show, linear)

    def arrive(self, delay: float) -> None:
        def show(share: float) -> None:
            self._clue.pose(zoom=overshoot(max(0.0, share * (1 + delay) - delay)))

        if not reduced_motion(self):
            self._clue.clock.tween(SECONDS * (1 + delay), show, linear)

    def _parts(self) -> tuple[Rect, Rect, Rect | None]:
        """Where the clue goes, the word, and the caption if there is room for one."""
        area, pair = self.bounds, len(self._entry.pictures) > 1
        if not self._entry.emoji:
            line = min(38, 0.36 * area.h)
            clue = min(area.h - line - 12, 76)
            top = (area.h - clue - line) / 2
            return Rect(8, top, area.w - 16, clue), Rect(8, top + clue, area.w - 16, line), None
        if _lies_flat(area.w, area.h):
            side = min(0.16 * area.w if pair else 96, 0.7 * area.h, 0.27 * area.w)
            margin, line = 0.055 * area.w, min(38, 0.44 * area.h)
            picture = Rect(margin, (area.h - side) / 2, 2.35 * side if pair else side, side)
            left = picture.right + 0.9 * margin
            word = Rect(left, area.h / 2 - line + 2, area.w - left - 0.7 * margin, line)
            return picture, word, word.moved(0, line)
        lines = 1 + (area.h >= TWO_LINES)
        side = min(area.h - 28 * lines - 10, 0.38 * area.w if pair else min(84, area.w - 16))
        top = 0.42 * (area.h - side - 28 * lines)
        picture = Rect.around(area.w / 2, top + side / 2, 2.35 * side if pair else side, side)
        word = Rect(5, picture.bottom + 0.5 * top, area.w - 10, 28)
        return picture, word, word.moved(0, 28) if lines > 1 else None

    def arrange(self) -> None:
        area, clue = self.bounds, self._parts()[0]
        self._clue.place(clue)
        side = max(30, 0.46 * clue.h) if self._entry.emoji else 30
        x = min(clue.right - side / 5, area.w - side / 2) if self._entry.emoji else area.w - 12
        y = max(side / 2, clue.y + side / 4) if self._entry.emoji else 12
        self._tick.place(Rect.around(x, y, side, side))

    def _paint_pictures(self, pen: Canvas, area: Rect) -> None:
        first, *second = self._entry.pictures
        pen.emoji(first, area._replace(w=area.h))
        for emoji in second:
            pen.emoji(emoji, Rect(area.w - area.h, 0, area.h, area.h))
            (x, y), arm = area.center, 0.3 * (area.w - 2 * area.h)
            for dx, dy in ((arm, 0), (0, arm)):
                pen.line((x - dx, y - dy), (x + dx, y + dy), 3.5, ink_on(self._color))

    def _paint_text_clue(self, pen: Canvas, area: Rect) -> None:
        """As large as fits: on one line, or else on as many as there is room for."""
        room = area.w * (1 if area.h < 2.3 * SMALL else 1.8)
        clue = brief(self.text, lambda text: pen.text_width(text, SMALL, Face.BOLD) <= room)
        size = fitted(pen, clue, min(46, 0.72 * area.h), area.w, least=SMALL)
        if pen.text_width(clue, size, Face.BOLD) > area.w:
            size = max(SMALLEST_TEXT, min(size, area.h / 2.3))
        lines = wrap(clue, area.w, lambda text: pen.text_width(text, size, Face.BOLD))
        most = max(1, int(area.h / (1.12 * size)))
        lines = [*lines[: most - 1], "".join(lines[most - 1 :])] if len(lines) > most else lines
        for number, line in enumerate(lines):
            y = area.h / 2 + 1.15 * size * (number - (len(lines) - 1) / 2)
            write = partial(pen.text, size=size, face=Face.BOLD, align=CENTER, width=area.w)
            write(line, area.w / 2, y, ink_on(self._color))
        pen.texts = [self.text]

    def paint(self, pen: Canvas) -> None:
        area, ink, entry, playing = self.bounds, ink_on(self._color), self._entry, self._round
        if self.chosen:
            pen.box(area, CLEAR, radius=RADIUS, border=5, border_color=GOLD)
        _, word, caption = self._parts()
        align = LEFT if entry.emoji and _lies_flat(area.w, area.h) else CENTER
        found, hint = self._index in playing.found, playing.hinted(self._index)
        needed = playing.captioned or not playing.puzzle.picture_tells(self._index)
        told = found or hint or needed or self.desktop.services.settings.flag("words.meanings")
        if found:
            size = fitted(pen, self._word, 0.92 * word.h, word.w)
            x, y = word.x + align * word.w, word.center[1]
            pen.text(self._word, x, y, ink, size=size, face=Face.BOLD, align=align)
        elif told and not (caption or hint) and entry.emoji and entry.meaning:
            caption = word  # there is room for one line, and the meaning says more than blanks
        else:
            self._paint_blanks(pen, word, align, hint, ink)
        if caption:
            text, room = (told and entry.meaning) or f"{len(entry.word)} 个字母", caption.w
            text = brief(text, lambda part: pen.text_width(part, SMALL - 2) <= room)
            size = fitted(
                pen,
                text,
                27 if told and caption.h > 30 else SMALL + 3 * (caption.h > 34),
                caption.w,
                SMALLEST_TEXT,
            )
            x, y = caption.x + align * caption.w, caption.center[1]
            pen.text(text, x, y, fade(ink, 0.82), size=size, align=align, width=caption.w)

    def _paint_blanks(self, pen: Canvas, area: Rect, align: float, hint: Hint, ink: Color) -> None:
        """A phrase keeps its spaces and hyphens."""
        word = self._word
        pitch = min(0.8 * area.h, area.w / len(word))
        left, y = area.x + align * (area.w - pitch * len(word)), area.bottom - 0.14 * area.h
        given = len(word) if hint >= Hint.SPELLING else bool(hint)
        size = min(0.74 * area.h, (1.3 if given > 1 else 2) * pitch)
        weight = min(4, 0.22 * pitch)
        for index, letter in enumerate(word):
            x, half = left + (index + 0.5) * pitch, 0.34 * pitch - weight / 2
            if letter.isalpha():
                pen.line((x - half, y), (x + half, y), weight, fade(ink, 0.55))
            elif letter == "'" and index >= given:
                pen.line((x + 2, y - 0.9 * size), (x - 2, y - 0.45 * size), weight, ink)
            elif letter == "-":
                pen.line((x - half, y - 0.4 * size), (x + half, y - 0.4 * size), weight, ink)
        for index, letter in enumerate(word):
            x = left + (index + 0.5) * pitch
            if letter not in " -" and (index < given or letter == "."):
                pen.text(
                    letter, x, y - 5 - 0.4 * size, ink, size=size, face=Face.BOLD, align=CENTER
                )


class ClueRack(Widget):
    """The cards, in the rows and columns that give them the most room."""

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[ClueCard] = []
        self.chosen: int | None = None

    def deal(self, playing: Round, looks: Looks, tap: Callable[[int], object]) -> None:
        indices = range(len(playing.puzzle.answers))
        self.cards = [ClueCard(playing, index, looks, partial(tap, index)) for index in indices]
        self.chosen = None
        self.replace(*self.cards)

    def arrive(self) -> None:
        for index, card in enumerate(self.cards):
            card.arrive(index / len(self.cards))

    def choose(self, chosen: int | None) -> None:
        self.chosen = chosen
        for index, card in enumerate(self.cards):
            if card.chosen != (index == chosen):
                card.chosen = index == chosen
                card.repaint()

    def following(self, missing: list[int]) -> int:
        """The one of these after the chosen card, going round."""
        later = (index for index in missing if self.chosen is None or index > self.chosen)
        return next(later, missing[0])

    def _card_size(self, across: int, gap: float) -> Size:
        area, rows = self.bounds, math.ceil(len(self.cards) / across)
        width, height = (area.w + gap) / across - gap, (area.h + gap) / rows - gap
        return min(width, WIDEST_IN_A_ROW) if is_wide(area) else width, min(height, TALLEST)

    def arrange(self) -> None:
        area, cards = self.bounds, self.cards
        if not cards:
            return
        gap = GAP if len(cards) <= 10 else 8

        upright = 0.9 if is_wide(area) else 0.62  # above the grid, one row is best

        def merit(across: int) -> tuple[float, float]:
            width, height = self._card_size(across, gap)
            flat = _lies_flat(width, height)
            room = min(width / 2.6, height) if flat else upright * min(width, height / 1.25)
            return min(self.finger, width, height), room

        across = max(range(1, len(cards) + 1), key=merit)
        rows = math.ceil(len(cards) / across)
        across = math.ceil(len(cards) / rows)
        width, height = self._card_size(across, gap)
        top = (area.h - rows * (height + gap) + gap) / 2 if is_wide(area) else 0
        for index, card in enumerate(cards):
            row, column = divmod(index, across)
            in_row = min(across, len(cards) - row * across) if is_wide(area) else across
            left = (area.w - in_row * (width + gap) + gap) / 2
            card.place(
                Rect(left + column * (width + gap), top + row * (height + gap), width, height)
            )
