"""A window with only what Panda gives it. This is all that macOS gets."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from panda3d.core import GraphicsWindow, WindowProperties
from PIL import Image

from game.engine.geometry import Point

# Only macOS has a relative mouse that works. Elsewhere it is put back after every move.
RELATIVE_MOUSE = sys.platform == "darwin"


class Touch(NamedTuple):
    finger: int
    phase: str  # as `Input.touch` takes it
    position: Point  # in window pixels


class Keystroke(NamedTuple):
    key: str
    down: bool
    text: str = ""


class Wheel(NamedTuple):
    turn: int  # as `Input.wheel` takes it


class Drop(NamedTuple):
    files: list[Path]  # empty if what was dropped is no file


SystemEvent = Touch | Keystroke | Wheel | Drop


class System:
    takes_drops = False
    rounds_wheel_up = sys.platform == "darwin"  # a touchpad's smallest turn arrives as a notch

    def __init__(self, window: GraphicsWindow) -> None:
        self.window = window
        self.while_held: Callable[[], object] = bool  # called while the system holds up `pump`
        # Wayland lets no program fetch the pointer from outside its window.
        self.wayland = sys.platform == "linux" and bool(os.getenv("WAYLAND_DISPLAY"))

    def density(self) -> float | None:
        """The scale of the display that the window is on now, where each has its own."""
        return None

    def fingers(self) -> int:
        """How many the touchscreen can tell apart; 0 if none is known."""
        return 0

    def gesture_advice(self) -> str:
        """If the system keeps three fingers for itself, how the player can stop that."""
        return ""

    def set_focused(self, focused: bool) -> None:
        """The window has gained or lost the keyboard."""

    def pump(self) -> None:
        """Called before Panda looks for the system's events."""

    def events(self) -> Iterator[SystemEvent]:
        """Whatever has happened since the last call, and that Panda does not report."""
        return iter(())

    def label(self, title: str, icon: Image.Image) -> None:
        """Name the window in the task bar."""

    def type_at(self, caret: Point | None) -> None:
        """Let the input method work, below the caret; or with None, keep it off the keys."""

    def capture(self, captured: bool) -> None:
        """Hide the mouse and hold it in the window, or free it."""
        modes = WindowProperties
        request = WindowProperties(cursor_hidden=captured, mouse_mode=modes.M_absolute)
        if captured:
            # macOS would freeze a pointer outside the window there, and report no motion.
            self.window.move_pointer(0, *self.middle)
            request.set_mouse_mode(modes.M_relative if RELATIVE_MOUSE else modes.M_confined)
        self.window.request_properties(request)

    @property
    def middle(self) -> tuple[int, int]:
        return self.window.get_x_size() // 2, self.window.get_y_size() // 2

    def recentre(self, position: Point) -> Point:
        """Take the captured mouse from there back to the middle. Returns where it now is."""
        middle = self.middle
        return middle if not RELATIVE_MOUSE and self.window.move_pointer(0, *middle) else position

    def close(self) -> None:
        """Called as the program ends."""
