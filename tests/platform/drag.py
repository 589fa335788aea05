"""The source's half of an XDND drag, as a file manager plays it: `python -m … WINDOW TYPE DATA`.

Prints whether the target accepted, and whether it reported success.
"""

import ctypes
import sys
from ctypes import byref, c_int, c_long, c_ulong, c_void_p

from game.engine.system.xlib import (
    CLIENT_MESSAGE,
    SELECTION_NOTIFY,
    ClientMessage,
    Event,
    atom,
    set_property,
)

x = ctypes.CDLL("libX11.so.6")
x.XOpenDisplay.restype = c_void_p
display = c_void_p(x.XOpenDisplay(None))
target, kind, data = int(sys.argv[1]), sys.argv[2], sys.argv[3].encode()
source = x.XCreateSimpleWindow(display, c_ulong(x.XDefaultRootWindow(display)), 0, 0, 1, 1, 0, 0, 0)


def named(name):
    return atom(x, display, name)


def word(window, name):
    found, unused = ctypes.POINTER(c_ulong)(), (c_ulong(), c_int(), c_ulong(), c_ulong())
    asked = c_ulong(window), c_ulong(named(name)), c_long(0), c_long(1), False, c_ulong()
    x.XGetWindowProperty(display, *asked, *map(byref, unused), byref(found))
    return found[0]


def send(name, *words):
    message = ClientMessage(CLIENT_MESSAGE, window=target, kind=named(name), bits=32)
    message.data = (source, *words)
    x.XSendEvent(display, c_ulong(proxy), False, c_long(), byref(Event(message=message)))


def receive():
    x.XNextEvent(display, byref(event := Event()))
    return event


proxy = word(target, "XdndProxy")
assert (word(proxy, "XdndProxy"), word(proxy, "XdndAware")) == (proxy, 5)
x.XSetSelectionOwner(display, c_ulong(named("XdndSelection")), c_ulong(source), c_ulong())
types = [named(each) for each in ("a/b", "c/d", "e/f", kind)]
set_property(x, display, c_ulong(source), "XdndTypeList", "ATOM", types)
send("XdndEnter", 5 << 24 | 1, *types[:3])
send("XdndPosition", 0, 50 << 16 | 50, 0, named("XdndActionMove"))
status = receive().message
assert (status.kind, status.data[0]) == (named("XdndStatus"), target)
if status.data[1] & 1:
    assert status.data[4] == named("XdndActionCopy")
    send("XdndDrop", 0, 0)
    requestor, selection, wanted, where, moment = receive().room[5:10]
    x.XChangeProperty(display, *map(c_ulong, (requestor, where, wanted)), 8, 0, data, len(data))
    answer = Event(room=(SELECTION_NOTIFY, 0, 0, 0, requestor, selection, wanted, where, moment))
    x.XSendEvent(display, c_ulong(requestor), False, c_long(), byref(answer))
    print("taken" if receive().message.data[1] & 1 else "failed")
else:
    print("refused")
