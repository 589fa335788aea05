"""The look that all of the game's screens share."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from panda3d.core import Texture

from game.engine.geometry import Point, Rect
from game.engine.rendering.graphics import make_texture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.layer import Screen
from game.engine.ui.theme import LEGIBLE_PIXELS, PASTEL, Look
from game.engine.ui.widget import Size, Widget
from game.words.rules.palette import contrast
from models_procedural.color import BLACK, WHITE, Color, fade, mix, rgb
from models_procedural.words.icons import icon

PORTRAIT: Size = (720, 1280)
WIDE: Size = (1740, 1000)
SMALLEST_WIDE: Size = (1160, 2000 / 3)
RADIUS = 16
SMALL = 22  # the smallest text: 12 pixels when the portrait layout is 720 pixels high
SECONDS = 0.26  # of every transition

INK, MUTED, ACCENT = rgb("#27305c"), rgb("#636d99"), rgb("#5a67f2")
GREEN, GOLD = rgb("#17b362"), rgb("#f59b00")
THEME = replace(
    PASTEL, radius=RADIUS, gloss=0.13, ink=INK, muted=MUTED, accent=ACCENT, danger=rgb("#d93f5f"),
    panel=rgb("#fbfcff"), raised=rgb("#e9eeff"), outline=rgb("#d3dbf7"), scrim=rgb("#4a55b0", 0.34),
)  # fmt: skip


class Finish(NamedTuple):
    top: Color
    bottom: Color
    ink: Color


PLAIN = Finish(WHITE, rgb("#f1f4ff"), INK)
BOLD = Finish(rgb("#7785ff"), rgb("#5a55ee"), WHITE)
SUNNY = Finish(rgb("#ffe58a"), rgb("#ffc83d"), rgb("#5c3a00"))


class Card(Widget):
    """In a `Scenery`, it finds its face and shadow already painted."""

    face: tuple[Color, Color] = (THEME.panel, THEME.panel)  # top and bottom


class WordsScreen(Screen):
    """A screen in whichever of the two layouts gives the larger grid."""

    smallest_portrait: Size = (480, 2560 / 3)

    def __init__(self, name: str, *children: Widget, back: Callable[[], object]) -> None:
        super().__init__(name, *children, theme=THEME, back=back)

    def logical_size(self, offered: Rect) -> Size:
        return WIDE if is_wide(offered) else PORTRAIT

    def smallest_size(self, offered: Rect) -> Size | None:
        if is_wide(offered):
            return SMALLEST_WIDE
        return None if self.desktop.ui_scale == 1 else self.smallest_portrait

    def least_scale(self) -> float:
        """A button stays as large as a finger, and the smallest text legible."""
        button = self.desktop.plain_finger / (THEME.control_height - 1)
        return max(button, LEGIBLE_PIXELS * self.desktop.density / SMALL)


def is_wide(area: Rect) -> bool:
    return area.w > area.h


def reduced_motion(widget: Widget) -> bool:
    return widget.desktop.services.settings.flag("display.reduce_motion")


def ink_on(ground: Color) -> Color:
    return max(INK, WHITE, key=lambda ink: contrast(ink, ground))


@cache
def icon_texture(name: str) -> Texture:
    return make_texture(icon(name), mipmap=True)


def draw_face(pen: Canvas, area: Rect, top: Color, bottom: Color) -> None:
    pen.box(area, top, to=bottom, radius=RADIUS, border=2, border_color=mix(top, WHITE, 0.7))


def draw_tick(pen: Canvas, center: Point, radius: float) -> None:
    x, y = center
    pen.circle(center, radius, rgb("#38d884"), to=GREEN, border=radius / 7, border_color=WHITE)
    corner, width = (x - 0.1 * radius, y + 0.3 * radius), radius / 4.5
    pen.line((x - 0.4 * radius, y), corner, width, WHITE)
    pen.line(corner, (x + 0.42 * radius, y - 0.3 * radius), width, WHITE)


def fitted(pen: Canvas, text: str, size: float, room: float, least: float = 12) -> float:
    """The size, from `size` down to `least`, at which a bold text fits."""
    while size > least and pen.text_width(text, size, Face.BOLD) > room:
        size = max(least, size - 2)
    return size


class IconButton(Control, Card):
    """An icon beside its text, or above it if `stacked`. A narrow plain one has its icon alone."""

    def __init__(
        self,
        text: str,
        symbol: str,
        command: Callable[[], object],
        *,
        name: str,
        finish: Finish = PLAIN,
        tint: Color | None = None,
        stacked: bool = False,
    ) -> None:
        super().__init__(text, command, name=name)
        self._symbol, self._finish, self._stacked = symbol, finish, stacked
        self._tint = tint or finish.ink
        self.face = (finish.top, finish.bottom)
        self.baked = True  # False for one outside any `Scenery`
        self.badge = False  # a dot that says there is something new behind it

    def measure(self, room: float) -> Size:
        return self.theme.control_height, self.theme.control_height

    def paint(self, pen: Canvas) -> None:
        area, (top, bottom, ink), tint = self.bounds, self._finish, self._tint
        if self.look is Look.PRESSED:
            top = mix(bottom, BLACK, 0.07)
        elif self.look is Look.HOVERED:
            top, bottom = (
                mix(top, WHITE, 0.2),
                mix(bottom, THEME.outline if ink == INK else top, 0.5),
            )
        elif self.look is Look.DISABLED:
            (top, bottom, _), ink, tint = PLAIN, fade(MUTED, 0.6), fade(MUTED, 0.6)
        if self.look is not Look.READY or not self.baked:
            draw_face(pen, area, top, bottom)
        if self.ringed:
            self.theme.draw_focus(pen, area)
        if self.badge:
            pen.circle(
                (area.right - 10, area.y + 10), 12, rgb("#ff5f7e"), border=3, border_color=WHITE
            )
        area = area.moved(0, 2 * (self.look is Look.PRESSED))
        (x, y), texture = area.center, icon_texture(self._symbol)
        narrow = area.w < 1.4 * area.h
        if self._stacked or (narrow and self._finish is not PLAIN):
            large = area.h > 104 and area.w > 130
            side, size = (46.0, 26.0) if large else (38, SMALL)
            pen.image(texture, Rect.around(x, y - 0.68 * size, side, side), tint=tint)
            pen.text(self.text, x, y + 0.62 * side, ink, size=size, align=CENTER)
        elif narrow:
            pen.image(texture, Rect.around(x, y, 40, 40), tint=tint)
        else:
            size = min(32, (area.w - 24) / (len(self.text) + 1.6))
            left = x - (pen.text_width(self.text, size, Face.BOLD) + 1.6 * size) / 2
            pen.image(texture, Rect(left, y - 0.625 * size, 1.25 * size, 1.25 * size), tint=tint)
            pen.text(self.text, left + 1.6 * size, y, ink, size=size, face=Face.BOLD)
        self._paint_key(pen, area, fade(ink, 0.55))

    def _paint_key(self, pen: Canvas, area: Rect, color: Color) -> None:
        """On a laptop's wide window, each button names the key of the action it is named after."""
        roomy = is_wide(self.screen.bounds) and self.screen.bounds.h > 0.9 * WIDE[1]
        if self.name in self.keymap.defaults and roomy:
            x, y = area.x + 11, area.y + 18
            pen.text(self.keymap.label(self.name), x, y, color, size=18)
