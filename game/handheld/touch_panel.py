"""Gestures on the LCD itself, in either of two modes."""

from game.engine.input.events import Gesture
from game.engine.ui.widget import Widget
from game.handheld.keys import Change
from models_procedural.handheld import plan

BOTTOM = 0.78  # below this share of the height, a press drops the piece
SWIPE_UP = 2 * plan.CELL


class TouchPanel(Widget):
    solid = True

    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change = change
        self._held: dict[Gesture, str] = {}
        self._anchors: dict[Gesture, tuple[float, float]] = {}  # where a swipe last had effect

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_press(self, gesture: Gesture) -> None:
        if self.desktop.services.settings.choice("handheld.gestures") == "swipe":
            self._anchors[gesture] = gesture.position
            return
        across, down = gesture.position[0] / self.bounds.w, gesture.position[1] / self.bounds.h
        third = ("left", "turn", "right")[min(2, int(3 * across))]
        self._hold(gesture, "down" if down > BOTTOM else third)

    def on_move(self, gesture: Gesture) -> None:
        while gesture in self._anchors:
            x, y = self._anchors[gesture]
            dx, dy = gesture.position[0] - x, gesture.position[1] - y
            if abs(dx) >= max(plan.CELL, abs(dy)):
                self._anchors[gesture] = x + plan.CELL * dx / abs(dx), gesture.position[1]
                self._strike(gesture, "right" if dx > 0 else "left")
            elif dy >= plan.CELL:
                self._anchors[gesture] = gesture.position[0], y + plan.CELL
                self._hold(gesture, "down")
            elif dy <= -SWIPE_UP:
                del self._anchors[gesture]  # one level for each swipe
                self._strike(gesture, "boost")
            else:
                return

    def on_release(self, gesture: Gesture) -> None:
        self._let_go(gesture)
        if self._anchors.pop(gesture, None) and not (gesture.dragging or gesture.cancelled):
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
