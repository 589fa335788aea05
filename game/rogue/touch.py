"""Playing by touch: on-screen keys, and gestures anywhere else."""

from collections.abc import Callable
from dataclasses import dataclass

from game.engine.input.events import Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.control import HeldKey
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.rogue import look
from models_procedural.color import fade

Change = Callable[[str, bool], object]

STRIDE = 34  # units of finger travel for each cell
FLICK_SPEED, FLICK_SECONDS = 900, 0.3  # a faster and shorter swipe down is a hard drop
# Each key's word, and its place in the wide and the portrait layout.
KEYS = {
    "left": ("左移", (30, 492, 120, 104), (12, 1130, 100, 136)),
    "right": ("右移", (162, 492, 120, 104), (224, 1130, 100, 136)),
    "down": ("软降", (96, 606, 120, 92), (118, 1130, 100, 136)),
    "drop": ("直落", (1064, 606, 120, 92), (396, 1130, 100, 136)),
    "turn_back": ("逆转", (998, 492, 120, 104), (502, 1130, 100, 136)),
    "turn": ("顺转", (1130, 492, 120, 104), (608, 1130, 100, 136)),
    "hold": ("暂存", (932, 606, 120, 92), (584, 860, 120, 100)),
}


class TouchKey(HeldKey):
    def __init__(self, action: str, change: Change) -> None:
        super().__init__(KEYS[action][0], lambda down: change(action, down), name=action)

    def paint(self, pen: Canvas) -> None:
        area, pressed = self.bounds, self.look is Look.PRESSED
        color = look.GOLD if self.name == "drop" else look.CYAN
        fill = fade(color, 0.35 if pressed else 0)
        pen.box(area, fill, radius=22, border=2, border_color=fade(color, 1 if pressed else 0.45))
        x, y = area.center
        look.draw_icon(pen, self.name, (x, y - 11), 50, color)
        pen.text(self.text, x, y + 28, look.MUTED, size=16, align=CENTER)


@dataclass
class _Swipe:
    x: float  # where it last had an effect
    y: float
    piece: int


class GesturePad(Widget):
    """Drag to move and lower, flick down to drop, swipe up to hold, tap to turn."""

    solid = True

    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change = change
        self._swipes: dict[Gesture, _Swipe] = {}
        self.pieces = 0  # counted by the owner, so that a swipe never drops the next piece

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_press(self, gesture: Gesture) -> None:
        self._swipes[gesture] = _Swipe(*gesture.position, self.pieces)

    def on_move(self, gesture: Gesture) -> None:
        swipe, (x, y) = self._swipes[gesture], gesture.position
        while max(abs(dx := x - swipe.x), dy := y - swipe.y) >= STRIDE:
            if abs(dx) >= dy:
                swipe.x, swipe.y = swipe.x + STRIDE * dx / abs(dx), y
                self._strike("right" if dx > 0 else "left")
            else:
                swipe.x, swipe.y = x, swipe.y + STRIDE
                if swipe.piece == self.pieces:
                    self._strike("down")

    def on_release(self, gesture: Gesture) -> None:
        swipe, (across, down) = self._swipes.pop(gesture), gesture.offset
        if gesture.cancelled or swipe.piece != self.pieces:
            return
        quick = gesture.seconds < FLICK_SECONDS and down > max(2 * STRIDE, abs(across))
        speed_across, speed_down = gesture.velocity
        if quick or speed_down > max(FLICK_SPEED, 2 * abs(speed_across)):
            self._strike("drop")
        elif -down > max(2 * STRIDE, abs(across)):
            self._strike("hold")

    def on_tap(self, gesture: Gesture) -> None:
        self._strike("turn")

    def _strike(self, action: str) -> None:
        self._change(action, True)
        self._change(action, False)
