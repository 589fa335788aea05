"""A surface that is dragged with one finger, and pinched with two or by the wheel."""

import math

from game.engine.geometry import Point
from game.engine.input.events import Action, Gesture
from game.engine.ui.widget import Widget

WHEEL_STEP, KEY_STEP = 1.25, 1.5
KEY_SPEED = 420  # units a second


class PinchSurface(Widget):
    solid = clips = True

    def __init__(self, *children: Widget) -> None:
        super().__init__(*children)
        self._fingers: dict[Gesture, Point] = {}
        self.pinched = False  # since the first finger came down

    def magnify(self, factor: float, about: Point) -> None:
        raise NotImplementedError

    def pan(self, dx: float, dy: float) -> None:
        raise NotImplementedError

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_press(self, gesture: Gesture) -> None:
        self.pinched = bool(self._fingers)
        self._fingers[gesture] = gesture.position

    def on_move(self, gesture: Gesture) -> None:
        fingers = self._fingers
        (x, y), old = gesture.position, fingers[gesture]
        other = next((spot for finger, spot in fingers.items() if finger is not gesture), None)
        if other:  # the other finger keeps hold of its spot, so this one's follows too
            self.magnify(max(1, math.dist((x, y), other)) / max(1, math.dist(old, other)), other)
        elif gesture.dragging:
            self.pan(x - old[0], y - old[1])
        else:
            return
        fingers[gesture] = x, y

    def on_release(self, gesture: Gesture) -> None:
        self._fingers.pop(gesture, None)

    def on_wheel(self, notches: int) -> bool:
        self.magnify(WHEEL_STEP**-notches, self.from_window(self.desktop.input.cursor))
        return True

    def zoom_by_key(self, action: Action) -> bool:
        """For the page to call, as the surface itself never has the focus."""
        if (zooming := action.id in ("zoom_in", "zoom_out")) and not action.released:
            self.magnify(KEY_STEP if action.id == "zoom_in" else 1 / KEY_STEP, self.bounds.center)
        return zooming

    def pan_by_keys(self, dt: float) -> None:
        def push(less: str, more: str) -> float:
            strength, keymap = self.desktop.input.keys.strength, self.keymap
            return KEY_SPEED * dt * (strength(keymap, less) - strength(keymap, more))

        if self.desktop.input.keys.down and self.screen.active:
            dx, dy = push("pan_left", "pan_right"), push("pan_up", "pan_down")
            if dx or dy:
                self.pan(dx, dy)
