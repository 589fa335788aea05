"""Feeds the real keyboard and mouse to the router."""

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import ButtonThrower, GraphicsWindow, ModifierButtons, WindowProperties

from game.engine.input.router import Input

EITHER_SIDE = {side + key: key for side in "lr" for key in ("shift", "control", "alt", "meta")}


class Devices(DirectObject):
    def __init__(self, base: ShowBase, window: GraphicsWindow, router: Input) -> None:
        super().__init__()
        self._window, self._router = window, router
        self._captured = False
        self._last: tuple[float, float] | None = None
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

    def poll(self, focused: bool) -> None:
        """Once a frame: follow the mouse, and capture or free it."""
        self._follow_mouse()
        wanted = self._router.captured and focused
        if wanted != self._captured:
            self._captured, self._last = wanted, None
            request = WindowProperties()
            request.set_cursor_hidden(wanted)
            modes = WindowProperties
            request.set_mouse_mode(modes.M_confined if wanted else modes.M_absolute)
            self._window.request_properties(request)

    def _follow_mouse(self) -> None:
        pointer = self._window.get_pointer(0)
        if not pointer.get_in_window():
            return
        position, last = (pointer.get_x(), pointer.get_y()), self._last
        self._last = position
        if position == last:
            return
        if not self._captured:
            self._router.move_cursor(position)
            return
        if last:
            self._router.look(position[0] - last[0], position[1] - last[1])
        centre = self._window.get_x_size() // 2, self._window.get_y_size() // 2
        if self._window.move_pointer(0, *centre):
            self._last = centre

    def _key(self, down: bool, name: str) -> None:
        if not name.startswith(("mouse", "wheel")):
            self._router.button(EITHER_SIDE.get(name, name), down)

    def _mouse_button(self, down: bool, name: str) -> None:
        if name.startswith(("mouse", "wheel")):
            self._follow_mouse()
            self._router.button(name, down)

    def _keystroke(self, char: str) -> None:
        if char >= " " and char != "\x7f":
            self._router.keys.type(char)
