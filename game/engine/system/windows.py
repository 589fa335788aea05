"""Windows, through a window procedure that sees each message before Panda's does."""

import ctypes
import io
import sys
from collections import deque
from collections.abc import Iterator
from ctypes import byref, c_short, c_ssize_t, c_void_p, wintypes

from panda3d.core import GraphicsWindow, GraphicsWindowInputDevice
from PIL import Image

from game.engine.geometry import Point
from game.engine.system.plain import Keystroke, System, Touch

assert sys.platform == "win32"

WM_SETICON, WM_KEYDOWN, WM_POINTERCAPTURECHANGED = 0x80, 0x100, 0x24C
WM_CHAR, WM_IME_CHAR = 0x102, 0x286
POINTER_PHASES = {0x245: "move", 0x246: "down", 0x247: "up", WM_POINTERCAPTURECHANGED: "cancel"}
MOUSE_MESSAGES = range(0x200, 0x20A)
IME_MESSAGES = (*range(0x10D, 0x110), *range(0x281, 0x292))
POINTER_CANCELLED = 0x8000 << 16
FROM_TOUCH = 0xFF515700  # marks a mouse message that Windows made up for a finger
VK_PROCESSKEY = 0xE5  # a key that the input method has used
GWLP_WNDPROC, IACE_DEFAULT, CFS_POINT, PM_REMOVE = -4, 0x10, 2, 1
ICON_FORMAT, ERROR_BOX = 0x30000, 0x10
MESSAGE = (wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM)


class _CompositionForm(ctypes.Structure):
    _fields_ = (("style", wintypes.DWORD), ("position", wintypes.POINT), ("area", wintypes.RECT))


def message_box(title: str, text: str) -> None:
    ctypes.WinDLL("user32").MessageBoxW(None, text, title, ERROR_BOX)


class Windows(System):
    def __init__(self, window: GraphicsWindow) -> None:
        super().__init__(window)
        self._user = user = ctypes.WinDLL("user32")
        self._imm = ctypes.WinDLL("imm32")
        user.SetWindowLongPtrW.restype = user.CreateIconFromResourceEx.restype = c_void_p
        user.CallWindowProcW.restype = user.DefWindowProcW.restype = c_ssize_t
        user.CallWindowProcW.argtypes = (c_void_p, *MESSAGE)
        user.DefWindowProcW.argtypes = user.SendMessageW.argtypes = MESSAGE
        self._imm.ImmGetContext.restype = c_void_p
        self._handle = wintypes.HWND(window.get_window_handle().get_int_handle())
        keyboard = window.get_input_device(0)
        assert isinstance(keyboard, GraphicsWindowInputDevice)
        self._keyboard = keyboard
        self._touches: deque[Touch] = deque()
        self._caret: Point | None = None
        self._imm.ImmAssociateContextEx(self._handle, None, 0)
        self._procedure = ctypes.WINFUNCTYPE(c_ssize_t, *MESSAGE)(self._receive)
        self._panda = user.SetWindowLongPtrW(self._handle, GWLP_WNDPROC, self._procedure)

    def pump(self) -> None:
        """Panda's own loop, which engine.prc turns off, would squeeze text into a code page."""
        message = byref(wintypes.MSG())
        while self._user.PeekMessageW(message, None, 0, 0, PM_REMOVE):
            self._user.TranslateMessage(message)
            self._user.DispatchMessageW(message)

    def close(self) -> None:
        """The window outlives the interpreter, and must not call into it."""
        self._user.SetWindowLongPtrW(self._handle, GWLP_WNDPROC, c_void_p(self._panda))

    def _receive(self, handle: int, message: int, word: int, long: int) -> int:
        user = self._user
        if message in POINTER_PHASES:  # used up here, so Windows makes no click of it
            point = wintypes.POINT(c_short(long).value, c_short(long >> 16).value)
            user.ScreenToClient(self._handle, byref(point))
            phase = "cancel" if word & POINTER_CANCELLED else POINTER_PHASES[message]
            self._touches.append(Touch(word & 0xFFFF, phase, (point.x, point.y)))
        elif message in (WM_CHAR, WM_IME_CHAR):  # Panda drops text while an input method is open
            self._keyboard.keystroke(word)
        elif message in IME_MESSAGES:  # Windows shows the candidates, and sends WM_IME_CHAR
            return int(user.DefWindowProcW(handle, message, word, long))
        elif not self._is_echo(message, word):
            return int(user.CallWindowProcW(self._panda, handle, message, word, long))
        return 0

    def _is_echo(self, message: int, word: int) -> bool:
        if message in MOUSE_MESSAGES:
            return bool(self._user.GetMessageExtraInfo() & 0xFFFFFF00 == FROM_TOUCH)
        return message == WM_KEYDOWN and word == VK_PROCESSKEY

    def events(self) -> Iterator[Touch | Keystroke]:
        while self._touches:
            yield self._touches.popleft()

    def type_at(self, caret: Point | None) -> None:
        before, self._caret = self._caret, caret
        if (before is None) != (caret is None):
            self._imm.ImmAssociateContextEx(self._handle, None, IACE_DEFAULT if caret else 0)
        if caret and caret != before and (found := self._imm.ImmGetContext(self._handle)):
            form = _CompositionForm(CFS_POINT, wintypes.POINT(*map(round, caret)))
            self._imm.ImmSetCompositionWindow(c_void_p(found), byref(form))
            self._imm.ImmReleaseContext(self._handle, c_void_p(found))

    def label(self, title: str, icon: Image.Image) -> None:
        icon.save(png := io.BytesIO(), "PNG")
        data = png.getvalue()
        made = self._user.CreateIconFromResourceEx(data, len(data), True, ICON_FORMAT, 0, 0, 0)
        for large in (False, True):
            self._user.SendMessageW(self._handle, WM_SETICON, large, made or 0)
