"""Feeds the real keyboard, mouse and touchscreen to the router."""

import math
import time

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import ButtonThrower, ModifierButtons

from game.engine.geometry import Point
from game.engine.input.router import Input
from game.engine.system.plain import System, Touch

EITHER_SIDE = {side + key: key for side in "lr" for key in ("shift", "control", "alt", "meta")}
# A finger drags the system's pointer along. That is not the mouse moving.
TOUCH_ECHO_SECONDS = 0.15
MOUSE_WAKES = 6  # pixels that the mouse must move to take over from a finger


class Devices(DirectObject):
    def __init__(self, base: ShowBase, system: System, router: Input) -> None:
        super().__init__()
        self._system, self._window, self._router = system, system.window, router
        self._held_in: tuple[int, ...] | None = None  # the window's place, while it has the mouse
        self._last: Point | None = None
        self._fingers: set[int] = set()
        self._touched = -math.inf
        self._half_character = ""
        assert base.buttonThrowers
        thrower: ButtonThrower = base.buttonThrowers[0].node()  # type: ignore[attr-defined]
        thrower.set_modifier_buttons(ModifierButtons())
        thrower.set_specific_flag(False)
        # Raw events name a key by its position, and leave repeating to us.
        thrower.set_raw_button_down_event("key-down")
        thrower.set_raw_button_up_event("key-up")
        thrower.set_button_down_event("button-down")
        thrower.set_button_up_event("button-up")
        thrower.set_keystroke_event("keystroke")
        for edge, down in (("down", True), ("up", False)):
            self.accept(f"key-{edge}", self._key, [down])
            self.accept(f"button-{edge}", self._mouse_button, [down])
        self.accept("keystroke", self._keystroke)

    def poll(self, focused: bool, caret: Point | None) -> None:
        """Once a frame. `caret` is where text is being typed, if it is."""
        if not focused:
            self._fingers.clear()
        self._system.type_at(caret if focused else None)
        place = None
        if self._router.captured and focused:
            shape = self._window.get_properties()
            corner = (shape.get_x_origin(), shape.get_y_origin()) if shape.has_origin() else ()
            place = (*corner, shape.get_x_size(), shape.get_y_size())
        if place != self._held_in:
            self._held_in = place
            self._system.capture(place is not None)
            self._last = None if place else self._last
        self._follow_pointers()

    def _pointer(self) -> Point | None:
        pointer = self._window.get_pointer(0)
        return (pointer.get_x(), pointer.get_y()) if pointer.get_in_window() else None

    def _follow_pointers(self) -> None:
        # Read first: a touch that moved the pointer is then known, however slow its effect is.
        position, now = self._pointer(), time.monotonic()
        for event in self._system.events():
            if isinstance(event, Touch):
                self._touch(event)
            else:
                self._key(event.down, event.key)
                self._keystroke(event.text)
        if position is None:
            self._router.pointers.hover(None)
        elif self._fingers or now - self._touched < TOUCH_ECHO_SECONDS:
            self._last = None  # where the finger leaves the pointer is seen only afterwards
        elif position != self._last:
            self._move_mouse(position)

    def _touch(self, touch: Touch) -> None:
        if touch.phase == "down":
            self._fingers.add(touch.finger)
        elif touch.phase != "move":
            self._fingers.discard(touch.finger)
        self._touched, self._last = time.monotonic(), None
        self._router.touch(*touch)

    def _move_mouse(self, position: Point) -> None:
        last = self._last
        if self._router.finger and math.dist(position, last or position) < MOUSE_WAKES:
            self._last = last or position
            return
        self._last = position
        if not self._held_in:
            self._router.move_cursor(position)
            return
        if last:
            self._router.look(position[0] - last[0], position[1] - last[1])
        self._last = self._system.recentre(position)

    def _key(self, down: bool, name: str) -> None:
        if name and not name.startswith(("mouse", "wheel")):
            self._router.button(EITHER_SIDE.get(name, name), down)

    def _mouse_button(self, down: bool, name: str) -> None:
        if name.startswith(("mouse", "wheel")):
            self._follow_pointers()
            self._fingers.clear()  # a touch whose end was never reported must not block the mouse
            if self._router.finger:  # it has left the pointer elsewhere
                self._router.cursor = self._pointer() or self._router.cursor
            self._router.button(name, down)

    def _keystroke(self, char: str) -> None:
        if "\ud800" <= char <= "\udbff":  # Windows sends an emoji as two halves
            self._half_character = char
        elif char >= " " and char != "\x7f":
            halves, self._half_character = self._half_character + char, ""
            whole = halves.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            self._router.keys.type(whole)
