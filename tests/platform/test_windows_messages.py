"""The Windows layer, on any system, with its DLLs replaced. `test_shipping.py` runs it in Wine."""

import ctypes
import errno
import runpy
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import panda3d.direct
import pytest
from panda3d.core import GraphicsWindowInputDevice

from game.engine.errors import explain
from game.engine.system.plain import Wheel


@pytest.fixture
def windows(monkeypatch):
    registry, shortcuts = MagicMock(), []
    with monkeypatch.context() as importing:
        importing.setattr(sys, "platform", "win32")
        importing.setitem(sys.modules, "winreg", registry)
        importing.setattr(panda3d.direct, "allowAccessibilityShortcutKeys", shortcuts.append)
        layer = runpy.run_module("game.engine.system.windows")["Windows"]
    for name in ("WinDLL", "WINFUNCTYPE"):
        monkeypatch.setattr(ctypes, name, Mock(), raising=False)
    ctypes.WinDLL().SetWindowLongPtrW.return_value = 1
    window = Mock()
    window.get_window_handle().get_int_handle.return_value = 1
    window.get_input_device.return_value = Mock(spec=GraphicsWindowInputDevice)
    return SimpleNamespace(system=layer(window), registry=registry, shortcuts=shortcuts)


def test_wheel_turns_keep_their_size_and_never_reach_panda(windows):
    for delta in (-8, 120):
        windows.system._receive(1, 0x20A, (delta & 0xFFFF) << 16 | 4, 0)
    assert [*windows.system.events()] == [Wheel(8), Wheel(-120)]
    ctypes.WinDLL().CallWindowProcW.assert_not_called()


def test_the_sticky_keys_shortcut_is_off_only_while_we_have_the_keyboard(windows):
    for focused in (False, True, True, False, True):
        windows.system.set_focused(focused)
    windows.system.close()
    assert windows.shortcuts == [False, True, False, True]


@pytest.mark.parametrize(
    ("build", "setting", "advised"),
    [(19045, None, False), (22631, None, True), (22631, 0, False), (22631, 1, True)],
)
def test_three_fingers_are_the_systems_on_windows_11(windows, monkeypatch, build, setting, advised):
    version = SimpleNamespace(build=build)
    monkeypatch.setattr(sys, "getwindowsversion", lambda: version, raising=False)
    windows.registry.QueryValueEx.side_effect = [
        FileNotFoundError if setting is None else [setting]
    ]
    assert ("三指和四指" in windows.system.gesture_advice()) is advised


def test_sound_is_fed_while_windows_drags_the_window(windows):
    user, windows.system.while_held = ctypes.WinDLL(), (feed := Mock())
    user.CallWindowProcW.return_value = 0
    windows.system._receive(1, 0x231, 0, 0)
    _, timer, *_ = user.SetTimer.call_args.args
    for each in (timer, timer + 1, timer):
        windows.system._receive(1, 0x113, each, 0)
    windows.system._receive(1, 0x232, 0, 0)
    assert (feed.call_count, user.KillTimer.call_args.args[1]) == (2, timer)


def test_a_file_that_another_program_holds_is_not_called_forbidden():
    error = PermissionError(errno.EACCES, "The process cannot access the file")
    error.winerror = 32
    assert explain(error) == "文件正被别的程序占用"
