"""X11 and XWayland, over a connection of our own that speaks XInput 2.2."""

import ctypes
import os
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_double, c_int, c_long, c_uint, c_ulong, c_void_p

import numpy as np
from panda3d.core import GraphicsWindow, WindowProperties
from PIL import Image

from game.engine.geometry import Point
from game.engine.system.plain import Keystroke, System, Touch

KEY_PRESS, KEY_RELEASE = 2, 3
TOUCH_PHASES = {18: "down", 19: "move", 20: "up"}
MASTER_DEVICES = 1
KEYPAD = range(0xFFAA, 0xFFBA)  # keysyms whose low seven bits are their character

# Panda's names for keys by position: runs of key codes, each under its first.
KEY_RUNS = {
    9: "escape 1 2 3 4 5 6 7 8 9 0 - = backspace tab q w e r t y u i o p [ ] enter lcontrol"
    " a s d f g h j k l ; ' ` lshift \\ z x c v b n m , . / rshift * lalt space caps_lock"
    " f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 num_lock scroll_lock 7 8 9 - 4 5 6 + 1 2 3 0 .",
    95: "f11 f12",
    104: "enter rcontrol / print_screen ralt",
    110: "home arrow_up page_up arrow_left arrow_right end arrow_down page_down insert delete",
    133: "lmeta rmeta menu",
}
KEYS = {code: key for first, run in KEY_RUNS.items() for code, key in enumerate(run.split(), first)}

_HEADER = (
    ("type", c_int), ("serial", c_ulong), ("sent", c_int), ("display", c_void_p),
    ("extension", c_int), ("kind", c_int),
)  # fmt: skip


class _DeviceEvent(ctypes.Structure):
    _fields_ = (
        *_HEADER, ("time", c_ulong), ("device", c_int), ("source", c_int), ("detail", c_int),
        ("windows", c_ulong * 3), ("on_root", c_double * 2), ("at", c_double * 2),
        ("flags", c_int), ("buttons", c_void_p * 2), ("valuators", c_void_p * 3),
        ("modifiers", c_int * 4), ("group", c_int * 4),
    )  # fmt: skip


class _Envelope(ctypes.Structure):
    """An XEvent, read as the cookie that carries an XInput event."""

    _fields_ = (
        *_HEADER, ("cookie", c_uint), ("event", ctypes.POINTER(_DeviceEvent)),
        ("unused", c_long * 24),
    )  # fmt: skip


class _Interest(ctypes.Structure):
    _fields_ = (("device", c_int), ("length", c_int), ("bits", c_char_p))


class X11(System):
    """Raises OSError if a library is missing or the server is too old."""

    def __init__(self, window: GraphicsWindow) -> None:
        super().__init__(window)
        self._x, self._input = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXi.so.6")
        self._fixes = ctypes.CDLL("libXfixes.so.3")
        self._x.XOpenDisplay.restype = c_void_p
        self._x.XInternAtom.restype = self._x.XDefaultRootWindow.restype = c_ulong
        self._fixes.XFixesCreatePointerBarrier.restype = c_ulong
        self._display = c_void_p(self._x.XOpenDisplay(None))
        self._id = c_ulong(window.get_window_handle().get_int_handle())
        major, minor = c_int(2), c_int(2)
        refused = not self._display or self._input.XIQueryVersion(
            self._display, byref(major), byref(minor)
        )
        if refused or (major.value, minor.value) < (2, 2):
            raise OSError("XInput 2.2 is not available")
        self._has_input_method = os.environ.get("XMODIFIERS", "") not in ("", "@im=none")
        self._takes_keys = False
        self._held: set[str] = set()
        self._barriers: list[int] = []
        self._listen()

    def _listen(self) -> None:
        """The server sends Panda no core event for whatever is chosen here: nothing is doubled."""
        kinds = (*TOUCH_PHASES, *((KEY_PRESS, KEY_RELEASE) if self._takes_keys else ()))
        bits = sum(1 << kind for kind in kinds).to_bytes(4, "little")
        interest = _Interest(MASTER_DEVICES, len(bits), bits)
        self._input.XISelectEvents(self._display, self._id, byref(interest), 1)
        self._x.XSync(self._display, False)

    def events(self) -> Iterator[Touch | Keystroke]:
        x, display, envelope = self._x, self._display, _Envelope()
        x.XSync(display, False)  # so that a touch is never later than the pointer that it moved
        while x.XPending(display):
            x.XNextEvent(display, byref(envelope))
            if not x.XGetEventData(display, byref(envelope)):
                continue
            event = _DeviceEvent.from_buffer_copy(envelope.event.contents)
            x.XFreeEventData(display, byref(envelope))
            if event.kind in TOUCH_PHASES:
                yield Touch(event.detail, TOUCH_PHASES[event.kind], (event.at[0], event.at[1]))
            elif key := KEYS.get(event.detail):
                down = event.kind == KEY_PRESS
                (self._held.add if down else self._held.discard)(key)
                yield Keystroke(key, down, self._text(event) if down else "")
        while self._held and not self._takes_keys:  # the input method may keep their releases
            yield Keystroke(self._held.pop(), False)

    def _text(self, event: _DeviceEvent) -> str:
        state, symbol = event.modifiers[3] | event.group[3] << 13, c_ulong()
        self._x.XkbLookupKeySym(self._display, event.detail, state, byref(c_uint()), byref(symbol))
        if symbol.value in KEYPAD:
            return chr(symbol.value & 0x7F)
        return chr(symbol.value) if symbol.value < 0x100 else ""

    def type_at(self, caret: Point | None) -> None:
        """Panda shows every key to the input method first, so during play it gets none."""
        takes_keys = self._has_input_method and caret is None
        if takes_keys != self._takes_keys:
            self._takes_keys = takes_keys
            self._listen()

    def capture(self, captured: bool) -> None:
        """Barriers hold the mouse in. Panda's grab would turn the next finger into a click."""
        x, display = self._x, self._display
        self.window.request_properties(WindowProperties(cursor_hidden=captured))
        while self._barriers:
            self._fixes.XFixesDestroyPointerBarrier(display, c_ulong(self._barriers.pop()))
        if captured:
            root, across, down = c_ulong(x.XDefaultRootWindow(display)), c_int(), c_int()
            corner = byref(across), byref(down), byref(c_ulong())
            x.XTranslateCoordinates(display, self._id, root, 0, 0, *corner)
            width, height = self.window.get_x_size(), self.window.get_y_size()
            left, top = max(0, across.value), max(0, down.value)
            right, bottom = across.value + width, down.value + height
            sides = [(edge, top, edge, bottom) for edge in (left, right)]
            sides += [(left, edge, right, edge) for edge in (top, bottom)]
            x.XWarpPointer(display, c_ulong(), self._id, 0, 0, 0, 0, width // 2, height // 2)
            make = self._fixes.XFixesCreatePointerBarrier
            if left < right and top < bottom:
                self._barriers = [make(display, root, *side, 0, 0, None) for side in sides]
        x.XSync(display, False)

    def recentre(self, position: Point) -> Point:
        """By a distance and at once, so that no motion since `position` was read is lost."""
        middle = self.window.get_x_size() // 2, self.window.get_y_size() // 2
        back = (to - int(at) for to, at in zip(middle, position, strict=True))
        self._x.XWarpPointer(self._display, c_ulong(), c_ulong(), 0, 0, 0, 0, *back)
        self._x.XSync(self._display, False)
        return middle

    def label(self, title: str, icon: Image.Image) -> None:
        """Panda sets no icon, and writes the older of the two titles as if it were Latin-1."""
        name = title.encode()
        self._set_property("WM_NAME", "UTF8_STRING", 8, name, len(name))
        pixels = np.frombuffer(icon.tobytes("raw", "BGRA"), "<u4")
        words = np.append(icon.size, pixels).astype(c_ulong)
        self._set_property("_NET_WM_ICON", "CARDINAL", 32, words.tobytes(), len(words))
        self._x.XFlush(self._display)

    def _set_property(self, name: str, kind: str, bits: int, data: bytes, count: int) -> None:
        atoms = (self._x.XInternAtom(self._display, text.encode(), False) for text in (name, kind))
        self._x.XChangeProperty(self._display, self._id, *map(c_ulong, atoms), bits, 0, data, count)
