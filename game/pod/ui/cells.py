"""Grouped lists: rounded cards of rows, under small headings, in a scrolling column."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Self

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Size, Widget
from game.pod.ui.art import draw_symbol
from game.pod.ui.theme import CAPTION, GAP, LONG_PRESS, MARGIN, TARGET, DeviceTheme
from models_procedural.color import WHITE, Color, mix

Painter = Callable[[Canvas, Rect, Widget], object]  # is given the widget that it paints on

BAR_REACH = 140  # how far content shows on beneath a bar


def device_theme_of(widget: Widget) -> DeviceTheme:
    theme = Widget.theme.fget(widget)  # type: ignore[attr-defined]
    assert isinstance(theme, DeviceTheme)
    return theme


class DeviceControl(Control):
    @property
    def theme(self) -> DeviceTheme:
        return device_theme_of(self)

    def measure(self, room: float) -> Size:
        return TARGET, TARGET

    def on_move(self, gesture: Gesture) -> None:
        """A tap stays within a quarter of a finger. What goes further is a swipe, or nothing."""
        self._swiped |= gesture.dragging and math.hypot(*gesture.offset) > self.finger / 4
        super().on_move(gesture)

    def offer(self, options: Mapping[str, Callable[[], object]]) -> Self:
        """Open a menu of these at a long press."""
        self.hold_seconds, self._options = LONG_PRESS, options
        return self

    def on_hold(self, gesture: Gesture) -> None:
        show_menu(self, self.text, self._options)


class SlimField(TextField):
    """A field that looks lower than a target, and can be touched over all of one."""

    @property
    def theme(self) -> DeviceTheme:
        return _slim(device_theme_of(self))


@cache
def _slim(theme: DeviceTheme) -> DeviceTheme:
    return replace(theme, inset=GAP)


def show_menu(host: Widget, title: str, options: Mapping[str, Callable[[], object]]) -> None:
    def choose(command: Callable[[], object]) -> None:
        menu.close_then(command)

    buttons = (Button(text, partial(choose, act)) for text, act in options.items())
    menu = host.push(Dialog(title, Column(*buttons, gap=0), cancel="取消", name="menu", span=16))


class Cell(DeviceControl):
    """A row to tap: a picture, a title over a note, a value at the right, and a symbol."""

    def __init__(
        self,
        text: str,
        command: Callable[[], object] | None,
        *,
        name: str = "",
        note: str = "",
        value: str = "",
        symbol: str = "next",
        picture: Painter | None = None,
        bold: bool = False,
    ) -> None:
        super().__init__(text, command, name=name)
        self.note, self.value, self.symbol, self._picture = note, value, symbol, picture
        self._face = Face.BOLD if bold else None
        self.solid = self.is_control = self.focusable = command is not None

    def measure(self, room: float) -> Size:
        return room, 112 if self.note and self._picture else TARGET

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_touch(pen, area, self.look, self.ringed)
        left, right, middle = float(MARGIN), area.w - MARGIN, area.h / 2
        if self._picture:
            side = area.h - 32
            self._picture(pen, Rect(GAP, 16, side, side), self)
            left += side + 12
        if self.symbol:
            plain = self.symbol == "next"
            ink = mix(theme.muted, theme.panel, 0.3) if plain else theme.accent
            draw_symbol(pen, self.symbol, (right - 10, middle), 20 if plain else 26, ink)
            right -= 36
        top = middle - 17 * bool(self.note)
        size = CAPTION if self.note else None
        pen.text(self.value, right, top, theme.muted, size=size, align=RIGHT)
        room = right - left - (pen.text_width(self.value, size) + 12) * bool(self.value)
        pen.text(self.text, left, top, theme.ink, face=self._face, width=room)
        pen.text(self.note, left, middle + 19, theme.muted, size=CAPTION, width=right - left)


class CardCell(Cell):
    """A row on a card of its own, for a list too long to be one group."""

    def paint(self, pen: Canvas) -> None:
        self.theme.draw_card(pen, self.bounds.inset(0, 2), self.theme.panel)
        super().paint(pen)


class Group(Column):
    """A card of rows, with hairlines between them."""

    def __init__(self, *rows: Widget, ruled: bool = True, padding: float = 0) -> None:
        super().__init__(*rows, gap=padding / 2, padding=padding)
        self._ruled = ruled

    def paint(self, pen: Canvas) -> None:
        theme, area = device_theme_of(self), self.bounds
        theme.draw_card(pen, area, theme.panel)
        for row in self.shown[1:] if self._ruled else ():
            pen.box(Rect(MARGIN, row.rect.y, area.w - MARGIN, 1 / self.scale), theme.outline)


class Disc(DeviceControl):
    """A round button."""

    def __init__(self, text: str, command: Callable[[], object], color: Color, name: str) -> None:
        super().__init__(text, command, name=name)
        self._color = color
        self.sized(128, 128)

    def become(self, text: str, color: Color, enabled: bool = True) -> None:
        self.text, self._color, self.enabled = text, color, enabled
        self.repaint()

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        fill = theme.shaded(mix(self._color, theme.ground, 0.7), self.look)
        pen.circle(area.center, 64, theme.ground, border=3, border_color=fill)
        pen.circle(area.center, 58, fill)
        ink = mix(self._color, WHITE, 0.7 * theme.contrast) if self.enabled else theme.muted
        pen.text(self.text, *area.center, ink, align=CENTER)
        if self.ringed:
            theme.draw_focus(pen, area, 64)


def padded(child: Widget, across: float = MARGIN) -> Widget:
    return Row(Widget().sized(across), child.growing(), Widget().sized(across), gap=0)


def caption(text: str) -> Widget:
    """A heading or a footnote between cards."""
    return padded(Label(text, size=CAPTION, muted=True))


class Inset(Widget):
    """Equal margins around a scroll view, which keeps one of its own only while it has a bar."""

    def __init__(self, view: ScrollView) -> None:
        super().__init__(view)
        self._view = view

    def arrange(self) -> None:
        area = self.bounds.inset(GAP, 0)
        scrolls = self._view.content.wanted(area.w)[1] > area.h + 0.5
        self._view.place(area._replace(w=area.w + GAP * scrolls))


class _CardScroller(ScrollView):
    """Cards that are out of sight, even through a bar, are not drawn."""

    def on_scroll(self) -> None:
        top, bottom = self.offset - BAR_REACH, self.offset + self.bounds.h + BAR_REACH
        for card in self.content.shown:
            (
                card.node.show
                if card.rect.bottom > top and card.rect.y < bottom
                else card.node.hide
            )()


class Sheet(Widget):
    """Cards in a column that scrolls."""

    def __init__(self, *cards: Widget) -> None:
        self.column = Column()
        self.view = _CardScroller(self.column)
        super().__init__(Inset(self.view))
        self.fill(*cards)

    def fill(self, *cards: Widget) -> None:
        """Show other cards. The keyboard stays on the control of the same name, if there is one."""
        screen = next((each for each in self.lineage() if each.is_screen), None)
        focus = screen and screen.screen.focus
        name = focus.name if focus and self in focus.lineage() else None
        self.column.replace(Widget().sized(height=1), *cards, Widget().sized(height=12))
        if name:
            self.screen.set_focus(next((w for w in self.walk() if w.name == name), None))
