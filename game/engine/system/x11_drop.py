"""Files dropped on the window, by the XDND protocol, version 5.

Its messages go to whichever connection made a window, and Panda ignores them. So Panda's window
names a proxy: an unseen window of our own connection, which sources then talk to instead.
"""

import ctypes
import os
from ctypes import byref, c_int, c_long, c_ulong, c_void_p
from pathlib import Path
from urllib.parse import unquote_to_bytes

from game.engine.system.plain import Drop
from game.engine.system.xlib import (
    CLIENT_MESSAGE,
    SELECTION_NOTIFY,
    ClientMessage,
    Event,
    atom,
    set_property,
)

VERSION = 5
FILES = "text/uri-list"
LONGEST_LIST = 1 << 20  # in words of four bytes


def files_in(uri_list: bytes) -> list[Path]:
    """Links to anything but files are left out."""
    uris = (line.strip(b"\0 ") for line in uri_list.splitlines())
    places = (uri.removeprefix(b"file:") for uri in uris if uri.startswith(b"file:/"))
    # Sources write file:/a, file:///a or file://this-machine/a.
    paths = (place[2:].partition(b"/")[2] if place[:2] == b"//" else place[1:] for place in places)
    return [Path("/", os.fsdecode(unquote_to_bytes(path))) for path in paths]


class DropTarget:
    def __init__(self, x: ctypes.CDLL, display: c_void_p, window: c_ulong) -> None:
        self._x, self._display, self._window = x, display, window
        x.XCreateSimpleWindow.restype = c_ulong
        root, black = c_ulong(x.XDefaultRootWindow(display)), c_ulong()
        self._proxy = c_ulong(x.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, black, black))
        for each in (self._proxy, window):
            set_property(x, display, each, "XdndProxy", "WINDOW", [self._proxy.value])
            set_property(x, display, each, "XdndAware", "ATOM", [VERSION])
        self._source, self._has_files = 0, False

    def receive(self, event: Event) -> Drop | None:
        if event.type == CLIENT_MESSAGE:
            self._answer(event.message)
        elif event.type == SELECTION_NOTIFY and self._source:
            files = files_in(self._read(self._proxy.value, "XdndSelection"))
            self._finish(bool(files))
            return Drop(files)
        return None

    def _answer(self, message: ClientMessage) -> None:
        source, flags, *rest = message.data
        if message.kind == self._atom("XdndEnter"):
            more = memoryview(self._read(source, "XdndTypeList")).cast("L") if flags & 1 else ()
            self._source, self._has_files = source, self._atom(FILES) in (*rest, *more)
        elif source != self._source:
            return
        elif message.kind == self._atom("XdndPosition"):
            action = self._atom("XdndActionCopy") * self._has_files  # never a move
            self._send("XdndStatus", self._has_files, 0, 0, action)
        elif message.kind == self._atom("XdndDrop") and self._has_files:
            selection, wanted = c_ulong(self._atom("XdndSelection")), c_ulong(self._atom(FILES))
            moment = c_ulong(rest[0] & 0xFFFFFFFF)
            self._x.XConvertSelection(
                self._display, selection, wanted, selection, self._proxy, moment
            )
        elif message.kind == self._atom("XdndDrop"):
            self._finish(False)

    def _finish(self, taken: bool) -> None:
        self._send("XdndFinished", taken, self._atom("XdndActionCopy") * taken)
        self._source = 0

    def _send(self, kind: str, *data: int) -> None:
        message = ClientMessage(CLIENT_MESSAGE, window=self._source, kind=self._atom(kind), bits=32)
        message.data = (self._window.value, *data)
        event = byref(Event(message=message))
        self._x.XSendEvent(self._display, c_ulong(self._source), False, c_long(), event)

    def _read(self, window: int, name: str) -> bytes:
        bits, count, data = c_int(), c_ulong(), c_void_p()
        wanted = c_ulong(window), c_ulong(self._atom(name)), c_long(), c_long(LONGEST_LIST)
        found = byref(c_ulong()), byref(bits), byref(count), byref(c_ulong()), byref(data)
        if self._x.XGetWindowProperty(self._display, *wanted, False, c_ulong(), *found) or not data:
            return b""
        width = ctypes.sizeof(c_ulong) if bits.value == 32 else bits.value // 8  # Xlib widens words
        contents = ctypes.string_at(data, count.value * width)
        self._x.XFree(data)
        return contents

    def _atom(self, name: str) -> int:
        return atom(self._x, self._display, name)
