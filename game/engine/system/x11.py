"""X11 and XWayland, over a connection of our own that speaks XInput 2.2."""

import ctypes
import os
from collections.abc import Iterator
from ctypes import byref, c_int, c_ulong, c_void_p

import numpy as np
from panda3d.core import GraphicsWindow, WindowProperties
from PIL import Image

from game.engine.geometry import Point
from game.engine.system.plain import System, SystemEvent, Touch
from game.engine.system.x11_drop import DropTarget
from game.engine.system.x11_ime import InputMethod
from game.engine.system.xlib import (
    GENERIC_EVENT,
    KEY_PRESS,
    KEY_RELEASE,
    DeviceEvent,
    DeviceInfo,
    Event,
    Interest,
    set_property,
)

TOUCH_PHASES = {18: "down", 19: "move", 20: "up"}
KEY_EVENTS = (KEY_PRESS, KEY_RELEASE)
ALL_DEVICES, MASTER_DEVICES = 0, 1
TOUCH_CLASS, TOUCHSCREEN = 8, 1


class X11(System):
    """Raises OSError if a library is missing or the server is too old."""

    takes_drops = True

    def __init__(self, window: GraphicsWindow) -> None:
        super().__init__(window)
        self._x, self._input = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXi.so.6")
        self._fixes = ctypes.CDLL("libXfixes.so.3")
        self._x.XOpenDisplay.restype = c_void_p
        self._x.XDefaultRootWindow.restype = c_ulong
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
        self._method = InputMethod(self._x, self._display, self._id)
        self._drops = DropTarget(self._x, self._display, self._id)
        self._caret: Point | None = None
        self._barriers: list[int] = []
        self._listen()

    def _listen(self) -> None:
        """The server sends Panda no core event for whatever is chosen here: nothing is doubled."""
        kinds = (*TOUCH_PHASES, *(KEY_EVENTS if self._takes_keys else ()))
        bits = sum(1 << kind for kind in kinds).to_bytes(4, "little")
        interest = Interest(MASTER_DEVICES, len(bits), bits)
        self._input.XISelectEvents(self._display, self._id, byref(interest), 1)
        self._x.XSync(self._display, False)

    def events(self) -> Iterator[SystemEvent]:
        x, display, event = self._x, self._display, Event()
        x.XSync(display, False)  # so that a touch is never later than the pointer that it moved
        while x.XPending(display):
            x.XNextEvent(display, byref(event))
            if event.type == GENERIC_EVENT and x.XGetEventData(display, byref(event)):
                news = DeviceEvent.from_buffer_copy(event.cookie.event.contents)
                x.XFreeEventData(display, byref(event))
                if news.kind in TOUCH_PHASES:
                    yield Touch(news.detail, TOUCH_PHASES[news.kind], (news.at[0], news.at[1]))
                else:
                    yield from self._method.offer(news)
            elif x.XFilterEvent(byref(event), c_ulong()):
                continue
            elif event.type in KEY_EVENTS:
                yield self._method.read(event)
            elif drop := self._drops.receive(event):
                yield drop
        yield from self._method.kept_releases()

    def type_at(self, caret: Point | None) -> None:
        if self._has_input_method and caret != self._caret:
            self._caret = caret
            self._method.focus(caret)
        takes_keys = caret is not None and self._method.alive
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
        middle = self.middle
        back = (to - int(at) for to, at in zip(middle, position, strict=True))
        self._x.XWarpPointer(self._display, c_ulong(), c_ulong(), 0, 0, 0, 0, *back)
        self._x.XSync(self._display, False)
        return middle

    def label(self, title: str, icon: Image.Image) -> None:
        """Panda sets no icon, and writes the older of the two titles as if it were Latin-1."""
        target = self._x, self._display, self._id
        set_property(*target, "WM_NAME", "UTF8_STRING", title.encode())
        pixels = np.frombuffer(icon.tobytes("raw", "BGRA"), "<u4").tolist()
        set_property(*target, "_NET_WM_ICON", "CARDINAL", [*icon.size, *pixels])
        self._x.XFlush(self._display)

    def fingers(self) -> int:
        self._input.XIQueryDevice.restype = ctypes.POINTER(DeviceInfo)
        devices = self._input.XIQueryDevice(self._display, ALL_DEVICES, byref(count := c_int()))
        classes = (
            each for info in devices[: count.value] for each in info.classes[: info.class_count]
        )
        counts = [each[3] for each in classes if each[0] == TOUCH_CLASS and each[2] == TOUCHSCREEN]
        self._input.XIFreeDeviceInfo(devices)
        return int(max(counts, default=0))
