"""Typing through fcitx or IBus.

Panda cannot: it never gives its input context the focus. Keys come this way only while a field is
being edited, so an input method never sees those of a game.
"""

import ctypes
import time
from collections.abc import Iterator
from ctypes import byref, c_int, c_short, c_ulong, c_void_p

from game.engine.geometry import Point
from game.engine.system.plain import Keystroke
from game.engine.system.xlib import KEY_PRESS, DeviceEvent, Event, KeyEvent

OWN_WINDOW_STYLE = 0x0408  # the input method shows the letters and candidates itself
ANSWER_SECONDS = 0.2
LONGEST_TEXT = 4096  # bytes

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


class InputMethod:
    """Keys are `offer`ed to it. It sends back its text, and the keys that it has no use for."""

    def __init__(self, x: ctypes.CDLL, display: c_void_p, window: c_ulong) -> None:
        self._x, self._display, self._window = x, display, window
        x.XOpenIM.restype = x.XCreateIC.restype = x.XVaCreateNestedList.restype = c_void_p
        self._context = c_void_p()
        self._on_exit = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)(self._forget)
        self._lifted: dict[int, float] = {}  # when keys were let go, until that comes back

    @property
    def alive(self) -> bool:
        return bool(self._context)

    def _forget(self, *_: object) -> None:
        """The input method has quit, and Xlib has freed the context."""
        self._context = c_void_p()

    def _open(self) -> None:
        x, window = self._x, self._window
        x.XSetLocaleModifiers(b"")  # the one that XMODIFIERS names
        if method := c_void_p(x.XOpenIM(self._display, None, None, None)):
            callback = (c_void_p * 2)(None, ctypes.cast(self._on_exit, c_void_p))
            x.XSetIMValues(method, b"destroyCallback", callback, None)
            style = b"inputStyle", c_ulong(OWN_WINDOW_STYLE)
            windows = b"clientWindow", window, b"focusWindow", window
            self._context = c_void_p(x.XCreateIC(method, *style, *windows, None))

    def focus(self, caret: Point | None) -> None:
        """Start typing at a caret, or stop."""
        x = self._x
        if caret and not self._context:
            self._open()
        if self._context and caret:
            spot = (c_short * 2)(*map(round, caret))
            place = c_void_p(x.XVaCreateNestedList(0, b"spotLocation", spot, None))
            x.XSetICValues(self._context, b"preeditAttributes", place, None)
            x.XFree(place)
            x.XSetICFocus(self._context)
        elif self._context:
            x.XUnsetICFocus(self._context)

    def offer(self, event: DeviceEvent) -> Iterator[Keystroke]:
        if event.kind == KEY_PRESS:
            self._lifted.pop(event.detail, None)
        else:
            self._lifted[event.detail] = time.monotonic()
        key = KeyEvent(event.kind, event.serial, False, self._display, self._window)
        key.root, key.time, key.code = event.windows[0], event.time, event.detail
        key.state, key.same_screen = event.modifiers[3] | event.group[3] << 13, True
        core = Event(key=key)
        if not self._x.XFilterEvent(byref(core), c_ulong()):
            yield self.read(core)

    def read(self, event: Event) -> Keystroke:
        """A key event that has come back. One without a key carries only text."""
        down, code, text = event.type == KEY_PRESS, event.key.code, ""
        if not down:
            self._lifted.pop(code, None)
        if down and self._context:
            room = ctypes.create_string_buffer(LONGEST_TEXT)
            found = byref(c_ulong()), byref(c_int())
            self._x.Xutf8LookupString(self._context, byref(event), room, len(room) - 1, *found)
            text = room.value.decode(errors="ignore")
        return Keystroke(KEYS.get(code, ""), down, text)

    def kept_releases(self) -> Iterator[Keystroke]:
        """It may pass on a press and keep the release, as with the Shift that switches language."""
        for code, moment in tuple(self._lifted.items()):
            if time.monotonic() - moment > ANSWER_SECONDS:
                del self._lifted[code]
                if code in KEYS:
                    yield Keystroke(KEYS[code], False)
