"""Feeds the real keyboard, mouse and touchscreen to the router."""

import math
import time
from collections.abc import Callable

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import ButtonThrower, ModifierButtons

from game.engine.geometry import Point
from game.engine.input.router import WHEEL, Input
from game.engine.input.wheel import WheelBursts
from game.engine.system.plain import Drop, Keystroke, System, Touch, Wheel

EITHER_SIDE = {side + key: key for side in "lr" for key in ("shift", "control", "alt", "meta")}
# A finger drags the system's pointer along. That is not the mouse moving.
TOUCH_ECHO_SECONDS = 0.15
MOUSE_WAKES = 6  # pixels that the mouse must move to take over from a finger
LAYOUT_SWITCHES = ("alt", "meta", "control")  # every system's chord for that has one of these
MOUSE_OUTSIDE = "把鼠标移回窗口里，就能转动视角"
NO_FILES = "只能拖入这台电脑上的文件，一次不要超过一千个"


class Devices(DirectObject):
    """Calls `tell` with advice for the player, and `read_layout` when that may have changed."""

    def __init__(
        self,
        base: ShowBase,
        system: System,
        router: Input,
        tell: Callable[[str], object],
        read_layout: Callable[[], object],
    ) -> None:
        super().__init__()
        self._tell, self._read_layout = tell, read_layout
        self._bursts = WheelBursts()
        self._awaits_mouse = self._advised = False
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
            self._lose_fingers()
            self._fingers.clear()
        self._system.set_focused(focused)
        self._system.type_at(caret if focused else None)
        place = None
        wanted, awaited = self._router.captured and focused, self._awaits_mouse
        out_of_reach = self._system.wayland and not self._held_in and self._pointer() is None
        self._awaits_mouse = wanted and out_of_reach
        if self._awaits_mouse and not awaited:
            self._tell(MOUSE_OUTSIDE)
        if wanted and not out_of_reach:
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
        turns = []
        for event in self._system.events():
            match event:
                case Touch():
                    self._touch(event)
                case Keystroke(key, down, text):
                    self._key(down, key)
                    self._keystroke(text)
                case Wheel(turn):
                    turns.append(turn)
                case Drop([]):
                    self._tell(NO_FILES)
                case Drop(files):
                    self._router.drop(files)
        if position is None:
            self._router.pointers.hover(None)
        elif self._fingers or now - self._touched < TOUCH_ECHO_SECONDS:
            self._last = None  # where the finger leaves the pointer is seen only afterwards
        elif position != self._last:
            self._move_mouse(position)
        for turn in turns:
            self._router.cursor = position or self._router.cursor
            self._router.wheel(turn)

    def _lose_fingers(self) -> None:
        """Several fingers taken away at once are the system's gesture, which only it can stop."""
        if len(self._fingers) > 1 and not self._advised:
            self._advised = True
            if advice := self._system.gesture_advice():
                self._tell(f"三根手指一起按，会被系统当成手势。{advice}")

    def _touch(self, touch: Touch) -> None:
        if touch.phase == "cancel" and touch.finger in self._fingers:
            self._lose_fingers()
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
            self._router.button(key := EITHER_SIDE.get(name, name), down)
            if key in LAYOUT_SWITCHES and not down:
                self._read_layout()

    def _mouse_button(self, down: bool, name: str) -> None:
        if name.startswith(("mouse", "wheel")):
            self._follow_pointers()
            self._fingers.clear()  # a touch whose end was never reported must not block the mouse
            if self._router.finger:  # it has left the pointer elsewhere
                self._router.cursor = self._pointer() or self._router.cursor
            if name not in WHEEL or not self._system.rounds_wheel_up:
                self._router.button(name, down)
            elif down:
                self._router.wheel(WHEEL[name] * self._bursts.turn(time.monotonic()))

    def _keystroke(self, char: str) -> None:
        if "\ud800" <= char <= "\udbff":  # Windows sends an emoji as two halves
            self._half_character = char
        elif char >= " " and char != "\x7f":
            halves, self._half_character = self._half_character + char, ""
            whole = halves.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            self._router.keys.type(whole)
