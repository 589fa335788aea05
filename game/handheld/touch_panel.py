"""Gestures on the LCD itself, in either of two modes."""

from dataclasses import dataclass

from game.engine.geometry import Rect, clamp
from game.engine.input.events import Gesture
from game.engine.ui.widget import Widget
from game.handheld.keys import Change
from models_procedural.handheld import plan

BOTTOM = 0.78  # below this share of the well's height, a press drops the piece
SWIPE_UP = 2 * plan.CELL
TAP_SECONDS = 0.45  # a finger that stays longer was resting
SLIP_PIXELS = 26  # a tap may travel this far, however small the window


@dataclass
class _Swipe:
    x: float  # where it last had an effect
    y: float
    dragged: bool = False  # it has gone further than a tap slips
    steered: bool = False  # it has moved or lowered the piece, so it asks for no speed
    boosted: bool = False


class TouchPanel(Widget):
    solid = True

    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change = change
        self._held: dict[Gesture, str] = {}
        self._swipes: dict[Gesture, _Swipe] = {}

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_press(self, gesture: Gesture) -> None:
        if self.desktop.services.settings.choice("handheld.gestures") == "swipe":
            self._swipes[gesture] = _Swipe(*gesture.position)
            return
        # The thirds are the well's. What lies beside it counts as the nearest.
        (x, y), well = gesture.position, Rect(*plan.WELL)
        third = ("left", "turn", "right")[int(clamp(3 * (x - well.x) / well.w, 0, 2))]
        self._hold(gesture, "down" if (y - well.y) / well.h > BOTTOM else third)

    def on_move(self, gesture: Gesture) -> None:
        if not (swipe := self._swipes.get(gesture)):
            return
        x, y = gesture.position
        swipe.dragged |= max(map(abs, gesture.offset)) >= max(plan.CELL, SLIP_PIXELS / self.scale)
        while swipe.dragged and not swipe.boosted:
            dx, dy = x - swipe.x, y - swipe.y
            if abs(dx) >= max(plan.CELL, abs(dy)):
                swipe.x, swipe.y, swipe.steered = swipe.x + plan.CELL * dx / abs(dx), y, True
                self._strike(gesture, "right" if dx > 0 else "left")
            elif dy >= plan.CELL:
                swipe.x, swipe.y, swipe.steered = x, swipe.y + plan.CELL, True
                self._hold(gesture, "down")
            elif swipe.steered and dy <= -plan.CELL / 2:  # easing back stops the fall
                swipe.y = y
                self._let_go(gesture)
            elif dy <= -SWIPE_UP:
                swipe.boosted = True  # one level for each swipe
                self._strike(gesture, "boost")
            else:
                return

    def on_release(self, gesture: Gesture) -> None:
        self._let_go(gesture)
        swipe, brief = self._swipes.pop(gesture, None), gesture.seconds < TAP_SECONDS
        if swipe and brief and not (swipe.dragged or gesture.cancelled):
            self._strike(gesture, "turn")

    def _hold(self, gesture: Gesture, action: str) -> None:
        self._let_go(gesture)
        self._held[gesture] = action
        self._change(action, True)

    def _let_go(self, gesture: Gesture) -> None:
        if action := self._held.pop(gesture, None):
            self._change(action, False)

    def _strike(self, gesture: Gesture, action: str) -> None:
        self._hold(gesture, action)
        self._let_go(gesture)
