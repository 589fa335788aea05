"""The controls under the thumbs. They appear with the first finger, and already answer to it."""

import math
from collections.abc import Callable
from functools import partial

from game.engine.game import Game
from game.engine.geometry import Point, Rect
from game.engine.input.events import Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.control import Control, HeldKey
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.sandbox.ui.hud import GLASS, Watching
from game.sandbox.ui.icons import sign
from models_procedural.color import BLACK, WHITE, fade

THROW = 34  # units of the stick's travel
SPRINT_THROW = 1.45  # of that
DEAD_ZONE = 0.12


def _draw_key(pen: Canvas, control: Control, symbol: str, lit: bool) -> None:
    area, theme = control.bounds, control.theme
    color = fade(theme.accent, 0.7) if lit or control.look is Look.PRESSED else GLASS
    pen.box(area, color, radius=area.w / 4, border=1, border_color=fade(WHITE, 0.35))
    size = 32 if area.w > 40 else 16
    pen.image(sign(f"{symbol} #f4ecd8"), Rect.around(*area.center, size, size))


class CornerButton(Control, Watching):
    """Shown to mouse and finger alike; for the mouse it names its key."""

    focusable = False

    def __init__(
        self, text: str, symbol: str, command: Callable[[], object], key: str = ""
    ) -> None:
        super().__init__(text, command, name=symbol)
        self._symbol, self._key = symbol, key
        self.sized(24, 24)

    def showing(self) -> str:
        return "" if self.desktop.input.finger else self._key

    def paint(self, pen: Canvas) -> None:
        _draw_key(pen, self, self._symbol, False)
        pen.text(self.showing(), 12, 31, fade(WHITE, 0.85), align=CENTER, shadow=BLACK)


class _ThumbKey(HeldKey):
    def __init__(self, game: Game, text: str, action: str, symbol: str, size: float) -> None:
        super().__init__(text, partial(self._send, game, action), name=action)
        self._symbol, self.lit = symbol, False
        self.sized(size, size)

    @staticmethod
    def _send(game: Game, action: str, down: bool) -> None:
        (game.press if down else game.release)(action)

    def covers(self, point: Point) -> bool:
        return self.desktop.input.finger and self.bounds.inset(-4).contains(*point)

    def paint(self, pen: Canvas) -> None:
        _draw_key(pen, self, self._symbol, self.lit)


class Joystick(Widget):
    """It centres itself wherever the thumb lands in its corner."""

    solid = is_control = True
    text = "摇杆"

    def __init__(self) -> None:
        super().__init__(name="joystick")
        self._thumb: Gesture | None = None
        self._middle: Point | None = None
        self._push: Point = (0, 0)  # in throws

    @property
    def steering(self) -> tuple[float, float, bool]:
        """Forward, right, and whether it is pushed far enough to sprint."""
        (right, down), length = self._push, math.hypot(*self._push)
        share = (length > DEAD_ZONE) / max(1, length)
        return -down * share, right * share, length >= SPRINT_THROW

    def covers(self, point: Point) -> bool:
        return self.desktop.input.finger and super().covers(point)

    def on_press(self, gesture: Gesture) -> None:
        if self._thumb is None:
            self._thumb, self._middle = gesture, gesture.position
            self.repaint()

    def on_move(self, gesture: Gesture) -> None:
        if gesture is self._thumb:
            self._push = gesture.offset[0] / THROW, gesture.offset[1] / THROW
            self.repaint()

    def on_release(self, gesture: Gesture) -> None:
        if gesture is self._thumb:
            self._thumb, self._middle, self._push = None, None, (0, 0)
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        x, y = self._middle or (80, self.bounds.h - 72)
        forward, right, sprints = self.steering
        rim = self.theme.accent if sprints else fade(WHITE, 0.35)
        pen.circle((x, y), THROW + 8, fade(GLASS, 0.6), border=1 + sprints, border_color=rim)
        pen.circle((x + THROW * right, y - THROW * forward), 17, fade(self.theme.ink, 0.6))


class TouchControls(Widget):
    def __init__(self, game: Game) -> None:
        self.joystick = Joystick()
        self._sneak = _ThumbKey(game, "潜行", "sneak", "sneak", 36)
        super().__init__(
            self.joystick.sized(196, 190).anchored(0, 1),
            _ThumbKey(game, "跳跃", "jump", "jump", 52).anchored(1, 1, -26, -52),
            self._sneak.anchored(1, 1, -90, -24),
            _ThumbKey(game, "丢弃", "drop", "toss", 24).anchored(0.5, 1, 130, -4),
        )
        self.node.hide()

    def show_sneaking(self, sneaking: bool) -> None:
        if sneaking != self._sneak.lit:
            self._sneak.lit = sneaking
            self._sneak.repaint()

    def step(self, dt: float) -> None:
        self.node.node().set_overall_hidden(not self.desktop.input.finger)
