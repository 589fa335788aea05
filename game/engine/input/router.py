"""The way in for every device and for scripts."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

from game.engine.geometry import Point
from game.engine.input.events import Button
from game.engine.input.keys import Keys
from game.engine.input.listener import Listener
from game.engine.input.pointers import Pointers
from game.engine.input.surface import Surface
from game.engine.input.wheel import NOTCH, WheelSum

MOUSE_BUTTONS = {"mouse1": Button.LEFT, "mouse2": Button.MIDDLE, "mouse3": Button.RIGHT}
WHEEL = {"wheel_up": -1, "wheel_down": 1}


class Input:
    def __init__(self, desktop: Surface[Any]) -> None:
        self._desktop: Surface[Listener] = desktop
        self.keys = Keys(desktop)
        self.pointers = Pointers(desktop)
        self._wheel = WheelSum()
        self.cursor: Point = (0.0, 0.0)
        self.finger = False  # the last thing to point was a finger, so touch controls are shown

    @property
    def captured(self) -> bool:
        """Whether the mouse turns a camera, and its buttons are keys."""
        screen = self._desktop.active_screen
        return screen is not None and screen.captures_mouse and not self.finger

    def button(self, name: str, down: bool) -> None:
        """A key, mouse button or wheel notch, by Panda's name for it."""
        if not down:
            self.pointers.up(name)
            self.keys.release(name)
            return
        if name in MOUSE_BUTTONS:
            self.finger = self.keys.on_pad = False
            if not self.captured:
                self.pointers.down(name, self.cursor, MOUSE_BUTTONS[name])
                return
        elif name in WHEEL and not self.captured:
            widget = self._desktop.widget_at(self.cursor)
            if widget and any(each.on_wheel(WHEEL[name]) for each in widget.lineage()):
                return
        self.keys.press(name)

    def wheel(self, turn: int) -> None:
        """A wheel's or touchpad's turn downwards, in 120ths of a notch."""
        under = None if self.captured else self._desktop.widget_at(self.cursor)
        lineage = under.lineage() if under else ()
        takers = (each for each in lineage if type(each).on_wheel is not Listener.on_wheel)
        if (innermost := next(takers, None)) and innermost.on_fine_wheel(turn / NOTCH):
            return
        notches = self._wheel.add(turn)
        for _ in range(abs(notches)):
            for down in (True, False):
                self.button("wheel_down" if notches > 0 else "wheel_up", down)

    def move_cursor(self, position: Point) -> None:
        self.cursor, self.finger = position, False
        for name in MOUSE_BUTTONS:
            self.pointers.move(name, position)
        self.pointers.hover(None if self.captured else position)

    def look(self, right: float, down: float) -> None:
        self.finger = False
        if screen := self._desktop.active_screen:
            screen.on_look(right, down)

    def touch(self, finger: Hashable, phase: str, position: Point) -> None:
        """`phase` is `down`, `move`, `up` or `cancel`."""
        pointer = ("finger", finger)
        if phase == "down":
            self.finger, self.keys.on_pad = True, False
            self.pointers.hover(None)
            self.pointers.down(pointer, position, Button.FINGER)
            return
        if phase != "cancel":
            self.pointers.move(pointer, position)
        if phase != "move":
            self.pointers.up(pointer, cancelled=phase == "cancel")

    def drop(self, files: Sequence[Path]) -> bool:
        """Offer files to the active screen's widgets, topmost first, then to the games around."""
        self._desktop.refresh()
        screen = self._desktop.active_screen
        if screen is None:
            return False
        around = [widget for widget in screen.lineage() if widget.hears_all_keys]
        return any(widget.on_drop(files) for widget in (*[*screen.walk()][::-1], *around))

    def release_all(self) -> None:
        self.pointers.cancel_all()
        self.pointers.hover(None)
        self.keys.release_all()

    def step(self, dt: float) -> None:
        self.finger &= not self.keys.on_pad  # a gamepad needs the crosshair, and no thumb keys
        self.pointers.step(dt)
        self.keys.step(dt)
