"""The few Xlib and XInput 2 structures that we read and write."""

from collections.abc import Sequence
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    Union,
    c_char_p,
    c_double,
    c_int,
    c_long,
    c_uint,
    c_ulong,
    c_void_p,
)

KEY_PRESS, KEY_RELEASE, GENERIC_EVENT = 2, 3, 35  # XInput numbers its key events alike
SELECTION_NOTIFY, CLIENT_MESSAGE = 31, 33

_HEADER = (("type", c_int), ("serial", c_ulong), ("sent", c_int), ("display", c_void_p))
_EXTENSION = (*_HEADER, ("extension", c_int), ("kind", c_int))


class DeviceEvent(Structure):
    _fields_ = (
        *_EXTENSION, ("time", c_ulong), ("device", c_int), ("source", c_int), ("detail", c_int),
        ("windows", c_ulong * 3), ("on_root", c_double * 2), ("at", c_double * 2),
        ("flags", c_int), ("buttons", c_void_p * 2), ("valuators", c_void_p * 3),
        ("modifiers", c_int * 4), ("group", c_int * 4),
    )  # fmt: skip


class Cookie(Structure):
    _fields_ = (*_EXTENSION, ("cookie", c_uint), ("event", POINTER(DeviceEvent)))


class KeyEvent(Structure):
    _fields_ = (
        *_HEADER, ("window", c_ulong), ("root", c_ulong), ("child", c_ulong), ("time", c_ulong),
        ("places", c_int * 4), ("state", c_uint), ("code", c_uint), ("same_screen", c_int),
    )  # fmt: skip


class ClientMessage(Structure):
    _fields_ = (
        *_HEADER, ("window", c_ulong), ("kind", c_ulong), ("bits", c_int), ("data", c_long * 5),
    )  # fmt: skip


class Event(Union):
    _fields_ = (
        ("type", c_int), ("key", KeyEvent), ("cookie", Cookie), ("message", ClientMessage),
        ("room", c_long * 24),
    )  # fmt: skip


class Interest(Structure):
    _fields_ = (("device", c_int), ("length", c_int), ("bits", c_char_p))


class DeviceInfo(Structure):
    """Each class begins with its type; a touch class goes on with a source, a mode and a count."""

    _fields_ = (
        ("device", c_int), ("name", c_char_p), ("use", c_int), ("attachment", c_int),
        ("enabled", c_int), ("class_count", c_int), ("classes", POINTER(POINTER(c_int))),
    )  # fmt: skip


def atom(x: CDLL, display: c_void_p, name: str) -> int:
    x.XInternAtom.restype = c_ulong
    return int(x.XInternAtom(display, name.encode(), False))


def set_property(
    x: CDLL, display: c_void_p, window: c_ulong, name: str, kind: str, value: bytes | Sequence[int]
) -> None:
    atoms = (c_ulong(atom(x, display, text)) for text in (name, kind))
    bits, data = (8, value) if isinstance(value, bytes) else (32, (c_ulong * len(value))(*value))
    x.XChangeProperty(display, window, *atoms, bits, 0, data, len(value))
