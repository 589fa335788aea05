"""Playing by touch: on-screen keys, and gestures anywhere else."""

from collections.abc import Callable
from dataclasses import dataclass

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import HeldKey
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.rogue import look
from models_procedural.color import fade

Change = Callable[[str, bool], object]

STRIDE = 32  # units of finger travel for each cell, as in the well
STEP_AT = 0.7 * STRIDE  # the piece keeps near the finger, and never flutters between two cells
TAP_SECONDS = 0.45  # a finger that stays longer was resting
SLIP_PIXELS = 26  # a tap may travel this far, however small the window
FLICK_SPEED = 800  # units a second; a swipe down that is still this fast as it lifts is a drop
# Each key's word, and its place in the wide layout. In portrait they stand in a row, in this order.
KEYS = {
    "left": ("左移", (30, 492, 120, 104)),
    "down": ("软降", (96, 606, 120, 92)),
    "right": ("右移", (162, 492, 120, 104)),
    "hold": ("暂存", (932, 606, 120, 92)),
    "drop": ("直落", (1064, 606, 120, 92)),
    "turn_half": ("半圈", (866, 492, 120, 104)),
    "turn_back": ("逆转", (998, 492, 120, 104)),
    "turn": ("顺转", (1130, 492, 120, 104)),
}
KEY_ROW = Rect(6, 1130, 708, 136)
KEY_GAP, DROP_GAP = 2, 18  # a thumb that misses another key must not drop the piece


class TouchKey(HeldKey):
    def __init__(self, action: str, change: Change) -> None:
        super().__init__(KEYS[action][0], lambda down: change(action, down), name=action)

    def paint(self, pen: Canvas) -> None:
        area, pressed = self.bounds, self.look is Look.PRESSED
        color = look.GOLD if self.name == "drop" else look.CYAN
        fill = fade(color, 0.35 if pressed else 0)
        pen.box(area, fill, radius=22, border=2, border_color=fade(color, 1 if pressed else 0.45))
        x, y = area.center
        if self.name == "turn_half":
            pen.text("180°", x + 3, y - 11, color, size=27, face=Face.BOLD, align=CENTER)
        else:
            look.draw_icon(pen, self.name, (x, y - 11), 50, color)
        pen.text(self.text, x, y + 28, look.MUTED, size=16, align=CENTER)


@dataclass
class _Swipe:
    x: float  # where it last had an effect
    y: float
    piece: int
    dragged: bool = False  # it has gone further than a tap slips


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
        swipe.dragged |= max(map(abs, gesture.offset)) >= max(STEP_AT, SLIP_PIXELS / self.scale)
        while swipe.dragged and max(abs(dx := x - swipe.x), dy := y - swipe.y) >= STEP_AT:
            if abs(dx) >= dy:
                swipe.x, swipe.y = swipe.x + STRIDE * dx / abs(dx), y
                self._strike("right" if dx > 0 else "left")
            else:
                swipe.x, swipe.y = x, swipe.y + STRIDE
                if swipe.piece == self.pieces:
                    self._strike("step_down")

    def on_release(self, gesture: Gesture) -> None:
        swipe, (across, down) = self._swipes.pop(gesture), gesture.offset
        if gesture.cancelled:
            return
        speed_across, speed_down = gesture.velocity
        if not swipe.dragged:
            if gesture.seconds < TAP_SECONDS:
                self._strike("turn")
        elif swipe.piece != self.pieces:
            return
        elif down > 1.5 * STRIDE and speed_down > max(FLICK_SPEED, 2 * abs(speed_across)):
            self._strike("drop")
        elif -down > max(2 * STRIDE, abs(across)):
            self._strike("hold")

    def _strike(self, action: str) -> None:
        self._change(action, True)
        self._change(action, False)


class TouchControls(Widget):
    """The pad and the keys over it. It fills a `RogueScreen`, beneath its own buttons."""

    def __init__(self, change: Change, can_hold: Callable[[], bool]) -> None:
        self._can_hold = can_hold
        self.pad = GesturePad(change)
        self.keys = {action: TouchKey(action, change) for action in KEYS}
        self.covered = False  # by an overlay
        self._holding: bool | None = None
        super().__init__(self.pad, *self.keys.values())

    @property
    def _page(self) -> look.RogueScreen:
        assert isinstance(self.screen, look.RogueScreen)
        return self.screen

    @property
    def wanted_keys(self) -> bool:
        """Whether the player wants keys on screen."""
        wish = self.desktop.services.settings.choice("rogue.touch_keys")
        return wish == "always" or (
            wish == "auto" and (self._page.tall or self.desktop.input.finger)
        )

    def on_resize(self) -> None:
        self._holding = self._can_hold()
        row = [action for action in KEYS if self._holding or action != "hold"]
        pitch, x = (KEY_ROW.w - 2 * DROP_GAP) / len(row), KEY_ROW.x
        for action in row:
            apart = DROP_GAP * (action == "drop")
            tall = KEY_ROW._replace(x=x + apart, w=pitch - KEY_GAP)
            self.keys[action].at(self._page.spot(KEYS[action][1], tall))
            x += pitch + 2 * apart
        self._show_keys()

    def step(self, dt: float) -> None:
        if self._holding != self._can_hold():
            self.on_resize()
        self._show_keys()

    def _show_keys(self) -> None:
        shown = self.wanted_keys and not self.covered
        for action, key in self.keys.items():
            key.visible = shown and (action != "hold" or bool(self._holding))
