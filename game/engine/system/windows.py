"""Windows, through a window procedure that sees each message before Panda's does."""

import ctypes
import io
import sys
import winreg
from collections import deque
from collections.abc import Iterator
from ctypes import byref, c_short, c_ssize_t, c_void_p, wintypes
from pathlib import Path

from panda3d.core import GraphicsWindow, GraphicsWindowInputDevice
from panda3d.direct import allowAccessibilityShortcutKeys, storeAccessibilityShortcutKeys
from PIL import Image

from game.engine.geometry import Point
from game.engine.system.plain import Drop, System, SystemEvent, Touch, Wheel

assert sys.platform == "win32"

WM_SETICON, WM_KEYDOWN, WM_POINTERCAPTURECHANGED = 0x80, 0x100, 0x24C
WM_CHAR, WM_IME_CHAR, WM_MOUSEWHEEL, WM_DROPFILES = 0x102, 0x286, 0x20A, 0x233
WM_TIMER, HELD_TIMER, HELD_MILLISECONDS = 0x113, 0xFC, 50
# Windows runs a loop of its own while the window is dragged or its menu is open.
HOLDS, RELEASES = (0x231, 0x211), (0x232, 0x212)
POINTER_PHASES = {0x245: "move", 0x246: "down", 0x247: "up", WM_POINTERCAPTURECHANGED: "cancel"}
MOUSE_MESSAGES = range(0x200, 0x20A)
IME_MESSAGES = (*range(0x10D, 0x110), *range(0x281, 0x292))
POINTER_CANCELLED = 0x8000 << 16
FROM_TOUCH = 0xFF515700  # marks a mouse message that Windows made up for a finger
VK_PROCESSKEY = 0xE5  # a key that the input method has used
GWLP_WNDPROC, IACE_DEFAULT, CFS_POINT, PM_REMOVE = -4, 0x10, 2, 1
ICON_FORMAT, SM_MAXIMUMTOUCHES, FILE_COUNT = 0x30000, 95, -1
PLAIN_DPI = 96
WINDOWS_11 = 22000  # its first build
MESSAGE = (wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM)


class _CompositionForm(ctypes.Structure):
    _fields_ = (("style", wintypes.DWORD), ("position", wintypes.POINT), ("area", wintypes.RECT))


class Windows(System):
    takes_drops = True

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
        self._events: deque[SystemEvent] = deque()
        self._focused = False
        self._shell = ctypes.WinDLL("shell32")
        self._shell.DragAcceptFiles(self._handle, True)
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
        self.set_focused(False)
        self._user.SetWindowLongPtrW(self._handle, GWLP_WNDPROC, c_void_p(self._panda))

    def set_focused(self, focused: bool) -> None:
        """Five taps on Shift would raise the Sticky Keys prompt. The switch is the whole system's,
        so it is off only while we have the keyboard; Sticky Keys that are in use stay on."""
        if focused != self._focused:
            self._focused = focused
            if focused:
                storeAccessibilityShortcutKeys()
            allowAccessibilityShortcutKeys(not focused)

    def density(self) -> float | None:
        return max(1.0, int(self._user.GetDpiForWindow(self._handle)) / PLAIN_DPI)

    def fingers(self) -> int:
        return int(self._user.GetSystemMetrics(SM_MAXIMUMTOUCHES))

    def gesture_advice(self) -> str:
        """No program can turn Windows 11's gestures off for its own window."""
        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\Desktop") as key:
                keeps = bool(winreg.QueryValueEx(key, "TouchGestureSetting")[0])
        except OSError:
            keeps = sys.getwindowsversion().build >= WINDOWS_11
        return "请在系统的“设置 → 蓝牙和其他设备 → 触控”里关掉“三指和四指触摸手势”" * keeps

    def _dropped(self, drop: c_void_p) -> Drop:
        query, files = self._shell.DragQueryFileW, []
        for index in range(query(drop, FILE_COUNT, None, 0)):
            name = ctypes.create_unicode_buffer(query(drop, index, None, 0) + 1)
            query(drop, index, name, len(name))
            files.append(Path(name.value))
        self._shell.DragFinish(drop)
        return Drop(files)

    def _receive(self, handle: int, message: int, word: int, long: int) -> int:
        user = self._user
        if message in HOLDS:
            user.SetTimer(self._handle, HELD_TIMER, HELD_MILLISECONDS, None)
        elif message in RELEASES:
            user.KillTimer(self._handle, HELD_TIMER)
        if (message, word) == (WM_TIMER, HELD_TIMER):
            self.while_held()
        elif message in POINTER_PHASES:  # used up here, so Windows makes no click of it
            point = wintypes.POINT(c_short(long).value, c_short(long >> 16).value)
            user.ScreenToClient(self._handle, byref(point))
            phase = "cancel" if word & POINTER_CANCELLED else POINTER_PHASES[message]
            self._events.append(Touch(word & 0xFFFF, phase, (point.x, point.y)))
        elif message == WM_MOUSEWHEEL:  # Panda would round a touchpad's small turns up to notches
            self._events.append(Wheel(-c_short(word >> 16).value))
        elif message == WM_DROPFILES:
            self._events.append(self._dropped(c_void_p(word)))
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

    def events(self) -> Iterator[SystemEvent]:
        while self._events:
            yield self._events.popleft()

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
