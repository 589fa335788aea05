"""How the keyboard's keys look and feel."""

import dataclasses
from collections.abc import Callable
from itertools import pairwise

from game.engine.geometry import Point, Rect
from game.engine.input.events import Gesture
from game.engine.input.repeat import KeyRepeat
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.control import Control
from game.engine.ui.theme import GLOSSY, Look
from game.engine.ui.widget import Size
from models_procedural.color import BLACK, CLEAR, WHITE, Color, fade, mix, rgb

SLATE = dataclasses.replace(
    GLOSSY, text_size=22, control_height=52, gap=0, radius=8, ink=rgb("#f3f5f9"),
    muted=rgb("#7f8899"), accent=rgb("#3d82e6"), panel=rgb("#1d222b"), raised=rgb("#4a5363"),
    sunken=rgb("#313845"),
)  # fmt: skip
MARGIN = 3  # around a key's face; it still belongs to the key
WORD_SIZE = 18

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
    """Named `key.<name>`. An `icon`, from ICONS or an emoji, is shown instead of its text."""

    focusable = False

    def __init__(
        self,
        text: str,
        command: Callable[[], object],
        *,
        name: str = "",
        icon: str = "",
        color: Color = SLATE.raised,
        repeats: bool = False,
        size: float | None = None,
    ) -> None:
        super().__init__(text, command, name=f"key.{name or icon or text}")
        self.color, self._icon = color, icon
        self._size = size or (WORD_SIZE if len(text) > 1 and not icon else SLATE.text_size)
        self._repeat = KeyRepeat(delay=0.4, interval=0.06) if repeats else None
        self._aimed = False

    def aim(self, aimed: bool) -> None:
        """Show that the gamepad is on it."""
        self._aimed = aimed
        self.repaint()

    def measure(self, room: float) -> Size:
        width = 0 if self._icon else self.text_width(self.text, self._size) + 26
        return max(SLATE.control_height, width), SLATE.control_height

    def on_press(self, gesture: Gesture) -> None:
        super().on_press(gesture)
        if self._repeat:
            self._repeat.press(self.name)
            self.activate()

    def on_release(self, gesture: Gesture) -> None:
        if self._repeat:
            self._repeat.clear()
            self.set_pressed(False)
        super().on_release(gesture)

    def step(self, dt: float) -> None:
        for _ in self._repeat.advance(dt) if self._repeat else ():
            self.activated()

    def paint(self, pen: Canvas) -> None:
        face = self.bounds.inset(MARGIN)
        light = {Look.PRESSED: 0.3, Look.HOVERED: 0.1}.get(self.look, 0)
        if self.color != SLATE.panel:
            pen.box(face.moved(0, 1.5), fade(BLACK, 0.45), radius=SLATE.radius)
        if light or self.color != SLATE.panel:
            pen.box(face, mix(self.color, WHITE, light), radius=SLATE.radius)
        if self._aimed:
            pen.box(face.inset(-2), CLEAR, radius=SLATE.radius + 2, border=3, border_color=WHITE)
        self._paint_legend(pen, face, SLATE.ink if self.enabled else SLATE.muted)

    def _paint_legend(self, pen: Canvas, face: Rect, ink: Color) -> None:
        x, y = face.center
        if self._icon not in ICONS:
            pen.text(
                self._icon or self.text, x, y, ink, size=self._size, align=CENTER, width=face.w
            )
        for stroke in ICONS.get(self._icon, ()):
            for (ax, ay), (bx, by) in pairwise(stroke):
                pen.line((x + ax, y + ay), (x + bx, y + by), 2, ink)
