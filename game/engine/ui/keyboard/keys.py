"""How the keyboard's keys look and feel."""

import dataclasses
from collections.abc import Callable, Iterable
from enum import Enum, auto
from itertools import pairwise

from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Gesture
from game.engine.input.repeat import KeyRepeat
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.theme import GLOSSY, Look
from game.engine.ui.widget import Size, Widget
from models_procedural.color import BLACK, CLEAR, Color, fade, mix, rgb

# Of a theme, `raised` is for letters, `sunken` for commands, and `control_height` for a row.
SLATE = dataclasses.replace(
    GLOSSY, text_size=22, control_height=52, gap=0, radius=8, ink=rgb("#f3f5f9"),
    muted=rgb("#7f8899"), accent=rgb("#3d82e6"), panel=rgb("#1d222b"), raised=rgb("#4a5363"),
    sunken=rgb("#313845"), gloss=0.06, line=0,
)  # fmt: skip
KEY_WIDTH = 52  # of the narrowest key, which is never lower than that either
MARGIN = 3  # around a key's face; it still belongs to the key
PADDING = 24  # to both sides of a word
WORD_SHARE = 0.82  # of the text size, for a legend of several characters
ICON_TEXT_SIZE = 22  # the icons are drawn to go with this
POPUP_SIZE, POPUP_TEXT = (78, 66), 1.7


class Cap(Enum):
    """The look of a key's face."""

    LETTER = auto()
    COMMAND = auto()
    ACCENT = auto()
    FLAT = auto()


# Strokes about a key's centre.
ICONS: dict[str, tuple[tuple[Point, ...], ...]] = {
    "shift": (((0, -10), (10, 1), (5, 1), (5, 9), (-5, 9), (-5, 1), (-10, 1), (0, -10)),),
    "backspace": (
        ((-14, 0), (-6, -9), (13, -9), (13, 9), (-6, 9), (-14, 0)),
        ((-1, -4), (7, 4)),
        ((-1, 4), (7, -4)),
    ),
    "left": (((4, -8), (-4, 0), (4, 8)),),
    "right": (((-4, -8), (4, 0), (-4, 8)),),
    "hide": (((-9, -6), (0, 2), (9, -6)), ((-9, 8), (9, 8))),
    "keyboard": (
        ((-15, -10), (15, -10), (15, 10), (-15, 10), (-15, -10)),
        ((-7, 5), (7, 5)),
        *(((x, y), (x + 0.5, y)) for x in (-9, -3, 3, 9) for y in (-5, 0)),
    ),
}


class Key(Control):
    """Named `key.<name>`. An `icon`, from ICONS or an emoji, is shown instead of its text.

    `size` is that of its legend, as a share of the theme's.
    """

    focusable = False

    def __init__(
        self,
        text: str,
        command: Callable[[], object],
        *,
        name: str = "",
        icon: str = "",
        cap: Cap = Cap.LETTER,
        repeats: bool = False,
        size: float | None = None,
    ) -> None:
        super().__init__(text, command, name=f"key.{name or icon or text}")
        self.cap, self._icon = cap, icon
        self._legend_share = size or (WORD_SHARE if len(text) > 1 and not icon else 1)
        self._repeat = KeyRepeat(delay=0.4, interval=0.06) if repeats else None
        self._aimed = False

    @property
    def _size(self) -> float:
        return self._legend_share * self.theme.text_size

    def aim(self, aimed: bool) -> None:
        """Show that the gamepad is on it."""
        self._aimed = aimed
        self.repaint()

    def measure(self, room: float) -> Size:
        width = 0 if self._icon else self.text_width(self.text, self._size) + PADDING
        return max(KEY_WIDTH, width), self.theme.control_height

    def on_press(self, gesture: Gesture) -> None:
        super().on_press(gesture)
        if self._repeat:
            self._repeat.press(self.name)
            self.activate()

    def on_move(self, gesture: Gesture) -> None:
        self.set_pressed(self.covers(gesture.position))  # thumbs slide as they type

    def on_release(self, gesture: Gesture) -> None:
        if self._repeat:
            self._repeat.clear()
            self.set_pressed(False)
        super().on_release(gesture)

    def step(self, dt: float) -> None:
        for _ in self._repeat.advance(dt) if self._repeat else ():
            self.activated()

    @property
    def face(self) -> Rect:
        """A tall row leaves more room between its keys and the next row's."""
        return self.bounds.inset(MARGIN, MARGIN + (self.bounds.h - KEY_WIDTH) / 6)

    def paint(self, pen: Canvas) -> None:
        theme, face, flat = self.theme, self.face, self.cap is Cap.FLAT
        colors = {Cap.LETTER: theme.raised, Cap.COMMAND: theme.sunken, Cap.ACCENT: theme.accent}
        touch = {Look.PRESSED: 0.25, Look.HOVERED: 0.08}.get(self.look, 0)
        color = mix(colors.get(self.cap, theme.panel), theme.ink, touch)
        if not flat:
            pen.box(face.moved(0, 1.5), fade(BLACK, 0.45), radius=theme.radius)
        if touch or not flat:
            self._paint_cap(pen, face, color)
        if self._aimed:
            ring = face.inset(-2)
            pen.box(ring, CLEAR, radius=theme.radius + 2, border=3, border_color=theme.ink)
        ink = theme.on_accent if self.cap is Cap.ACCENT else theme.ink
        self._paint_legend(pen, face, ink if self.enabled else theme.muted)

    def _paint_cap(self, pen: Canvas, face: Rect, color: Color) -> None:
        theme = self.theme
        foot, rim = mix(color, BLACK, theme.gloss), theme.outline
        pen.box(face, color, to=foot, radius=theme.radius, border=theme.line, border_color=rim)

    def _paint_legend(self, pen: Canvas, face: Rect, ink: Color) -> None:
        (x, y), unit = face.center, self.theme.text_size / ICON_TEXT_SIZE
        if self._icon not in ICONS:
            pen.text(
                self._icon or self.text, x, y, ink, size=self._size, align=CENTER, width=face.w
            )
        for stroke in ICONS.get(self._icon, ()):
            for start, end in pairwise((x + dx * unit, y + dy * unit) for dx, dy in stroke):
                pen.line(start, end, 2 * unit, ink)


class CharacterKey(Key):
    """Pressed, it pops up from under the finger, which can still slide to the key that it meant."""

    def __init__(
        self,
        char: str,
        type_char: Callable[[str], object],
        keys: Callable[[], Iterable[Widget]],
        size: float | None = None,
    ) -> None:
        super().__init__(char, lambda: type_char(self.text), size=size)
        self._keys = keys
        self._under_finger: CharacterKey | None = None

    def _slide_to(self, key: "CharacterKey | None") -> None:
        if key is not self._under_finger:
            for each, pressed in ((self._under_finger, False), (key, True)):
                if each and each.alive:
                    each.set_pressed(pressed)
            self._under_finger = key

    def on_press(self, gesture: Gesture) -> None:
        self._slide_to(self)

    def on_move(self, gesture: Gesture) -> None:
        """Onto any other kind of key it keeps its last letter, and off the keyboard it has none."""
        point = self.to_window(gesture.position)
        under = next((key for key in self._keys() if key.window_rect().contains(*point)), None)
        if gesture.dragging and (under is None or isinstance(under, CharacterKey)):
            self._slide_to(under)

    def on_release(self, gesture: Gesture) -> None:
        key = self._under_finger
        self._slide_to(None)
        if key and key.alive and not gesture.cancelled:
            key.activate()

    def paint(self, pen: Canvas) -> None:
        if self.look is not Look.PRESSED:
            super().paint(pen)
            return
        theme, face = self.theme, self.face
        assert self.parent
        width, height = max(POPUP_SIZE[0], face.w + 8), POPUP_SIZE[1]
        left = -self.rect.x + MARGIN  # it stays within its row's ends
        x = clamp(face.center[0] - width / 2, left, left + self.parent.rect.w - 2 * MARGIN - width)
        head, radius = Rect(x, face.y - height - 4, width, height), 1.6 * theme.radius
        neck = Rect(face.x, head.center[1], face.w, face.bottom - head.center[1])
        for part in (head, neck):
            pen.box(part.moved(0, 2), fade(BLACK, 0.5), radius=radius, blur=4)
        pen.box(head, theme.raised, radius=radius)
        pen.box(neck, theme.raised, radius=theme.radius)
        size = min(POPUP_TEXT * self._size, 0.75 * height)
        pen.text(self.text, *head.center, theme.ink, size=size, align=CENTER)
