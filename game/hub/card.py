"""A game's picture card, and the shelf that they stand on."""

from collections.abc import Callable
from enum import Enum, auto

import numpy as np
from PIL import Image

from game.engine.cache import cached
from game.engine.geometry import Rect
from game.engine.services import Listing
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label, Picture
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import PIXEL, Look, Tone
from game.engine.ui.widget import Widget
from models_procedural.color import CLEAR

WIDTH, WIDEST, ASPECT = 116, 140, 168 / 116  # a card that is WIDTH wide has room for its blurb
ROW_HEIGHT, ROW_WIDTH = 54, 400
GAP, LIFT = 8, 4


class Form(Enum):
    CARDS = auto()
    SMALL_CARDS = auto()  # with their titles alone
    ROWS = auto()


class _Cover(Picture):
    """Only its first size is cached, or dragging the window's edge would fill the cache."""

    def __init__(self, listing: Listing) -> None:
        super().__init__(self._bake)
        self._listing, self._baked = listing, False

    def _bake(self, *size: int) -> Image.Image:
        if self._baked:
            return self._listing.cover(*size)
        self._baked, listing = True, self._listing
        pixels = cached(
            "cover", np.ndarray, lambda: np.asarray(listing.cover(*size)), listing.id, size
        )
        return Image.fromarray(pixels)


class Card(Control):
    def __init__(
        self, listing: Listing, left_off: str, play: Callable[[], object], form: Form
    ) -> None:
        align = 0 if form is Form.ROWS else CENTER
        words = [Label(listing.title, color=PIXEL.accent, align=align)]
        if form is not Form.SMALL_CARDS:
            words.append(Label(left_off or listing.blurb, muted=True, align=align))
        cover, caption = _Cover(listing), Column(*words, gap=-2)
        if form is Form.ROWS:
            content: Widget = Row(
                cover.sized(ROW_HEIGHT), Widget(caption.anchored(0, 0.5)).growing()
            )
        else:
            content = Column(cover.growing(), caption, gap=1)
        super().__init__(listing.title, play, Widget(content, padding=3), name=listing.id)
        self._lift, self._lifts = 0.0, form is not Form.ROWS

    def step(self, dt: float) -> None:
        goal = LIFT * (self._lifts and (self.look is Look.HOVERED or self.ringed))
        if goal != self._lift:
            self._lift += max(-40 * dt, min(40 * dt, goal - self._lift))
            self.pose(dy=-round(self._lift * self.scale) / self.scale)

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_panel(pen, area)
        if self.look is not Look.READY or self.ringed:
            pen.box(area, CLEAR, border=2, border_color=theme.accent)


def with_resume(card: Card, resume: Callable[[], object], form: Form) -> Widget:
    button = Button("继续", resume, name=f"resume.{card.name}", tone=Tone.PRIMARY)
    return (Row if form is Form.ROWS else Column)(card.growing(), button, gap=2)


def form_for(area: Rect, count: int) -> Form:
    if area.h > area.w:
        return Form.ROWS
    return Form.CARDS if (area.w + GAP) / count - GAP >= WIDTH else Form.SMALL_CARDS


class Shelf(Widget):
    """Stands its children along its foot: side by side, or one above another."""

    def __init__(self, form: Form, *cards: Widget) -> None:
        super().__init__(*cards)
        self._form = form

    def arrange(self) -> None:
        area, count = self.bounds, len(self.children)
        if self._form is Form.ROWS:
            width, height = min(ROW_WIDTH, area.w), min(ROW_HEIGHT, (area.h + GAP) / count - GAP)
            x, y = (area.w - width) / 2, area.h + GAP - count * (height + GAP)
            across, down = 0.0, height + GAP
        else:
            width = min(WIDEST, (area.w + GAP) // count - GAP)
            height = min(area.h, round(ASPECT * width))
            x, y = (area.w + GAP - count * (width + GAP)) / 2, area.h - height
            across, down = width + GAP, 0.0
        for number, card in enumerate(self.children):
            card.place(Rect(x + number * across, y + number * down, width, height))
