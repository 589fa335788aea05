"""Keyboards, touchpads, buffers and clipboards that behave as their systems' documents say."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pyperclip
import pytest
from PIL import Image

from game.engine.input.devices import Devices
from game.engine.input.wheel import WheelBursts, WheelSum
from game.engine.system import clipboard
from game.engine.system.plain import Touch
from game.engine.system.x11_drop import files_in
from tests.platform.live import FAULTS, eventually
from tests.player import ROOT, unavailable

DISCARDING_SWAP = """
#include <dlfcn.h>
void glXSwapBuffers(void *display, unsigned long window) {
    void *gl = dlopen("libGL.so.1", RTLD_NOW);
    ((void (*)(void *, unsigned long))dlsym(gl, "glXSwapBuffers"))(display, window);
    ((void (*)(int))dlsym(gl, "glDisable"))(0x0C11); /* the scissor test */
    ((void (*)(int))dlsym(gl, "glClear"))(0x4000);
}
"""
# Without a UTF-8 locale, these read and write Mac OS Roman.
PASTEBOARD = """#!{python}
import os, sys
codec = "utf-8" if "UTF-8" in os.getenv("LC_ALL", os.getenv("LANG", "")) else "mac_roman"
if sys.argv[0].endswith("pbcopy"):
    open({board!r}, "wb").write(sys.stdin.buffer.read().decode(codec).encode())
else:
    sys.stdout.buffer.write(open({board!r}, "rb").read().decode().encode(codec, "replace"))
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX paths and scripts")


def need(program):
    if not shutil.which(program):
        unavailable(f"{program} is not installed")


def keys_heard(state):
    return [entry[1] for entry in state["game"]["log"] if entry[0] == "key"]


def test_a_touchpads_small_turns_add_up_to_notches(bench):
    assert keys_heard(bench.do("tap record", *["wheel 8"] * 44)) == ["wheel_down"] * 2
    assert keys_heard(bench.do(*["wheel -8"] * 14))[2:] == []
    assert keys_heard(bench.do("wheel -8", "wheel -240"))[2:] == ["wheel_up"] * 3


def test_a_list_follows_a_touchpad_smoothly_and_as_far_as_a_wheel(bench):
    def top(*lines):
        rects = {each["name"]: each["rect"] for each in bench.do(*lines)["controls"]}
        return rects["bind.modes"][1]

    start = top("tap settings", "tap 按键", "mouse 640 360")
    assert 0 < start - top("wheel 8") < 8
    assert top(*["wheel 8"] * 14) < start - 40
    assert top("key wheel_up") == start


@pytest.mark.parametrize(("events", "apart", "notches"), [(61, 1 / 120, 7), (5, 0.1, 5)])
def test_on_macos_a_swipe_is_a_few_notches_and_a_wheel_loses_none(events, apart, notches):
    bursts, wheel = WheelBursts(), WheelSum()
    assert sum(wheel.add(bursts.turn(count * apart)) for count in range(events)) == notches


def test_a_shortcuts_letter_is_not_typed_but_altgrs_is(bench):
    bench.do("tap area", "wait 0.1", "type 笔记")
    for modifier in ("control", "meta"):
        game = bench.game(f"down {modifier}", "key a", "type A", f"up {modifier}")
        assert (game["area"], game["selection"]) == ("笔记", "笔记")
    assert bench.game("key end", "down control", "down alt", "type @")["area"] == "笔记@"


@posix
def test_the_clipboard_keeps_chinese_when_finder_gives_no_locale(tmp_path, monkeypatch):
    board = tmp_path / "board"
    for name in ("pbcopy", "pbpaste"):
        (tmp_path / name).write_text(PASTEBOARD.format(python=sys.executable, board=str(board)))
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("LC_ALL", "LANG"):
        monkeypatch.setenv(name, "")
    monkeypatch.setattr(clipboard, "sys", SimpleNamespace(platform="darwin"))
    for name, call in zip(("copy", "paste"), pyperclip.init_osx_pbcopy_clipboard(), strict=True):
        monkeypatch.setattr(pyperclip, name, call)
    clipboard.copy(Mock(), "苹果")
    assert (board.read_text("utf-8"), clipboard.paste(Mock())) == ("苹果", "苹果")


def test_fingers_that_the_system_takes_bring_advice_once():
    system, told = Mock(wayland=False), []
    system.gesture_advice.return_value = "请关掉它"
    devices = Devices(
        Mock(buttonThrowers=[Mock()]), system, Mock(captured=False), told.append, bool
    )
    for fingers, advised in ((1, 0), (2, 1), (3, 1)):
        phases = ("down", "cancel")
        system.events.return_value = [Touch(n, at, (9, 9)) for at in phases for n in range(fingers)]
        devices.poll(True, None)
        assert len(told) == advised
    devices.ignore_all()
    assert told[0].endswith("请关掉它")


def test_screenshots_survive_a_discarded_back_buffer_and_a_changing_window(window, tmp_path):
    need("gcc")
    shim = tmp_path / "swap.so"
    build = ["gcc", "-shared", "-fPIC", "-xc", "-", "-o", shim]
    subprocess.run(build, input=DISCARDING_SWAP.encode(), check=True)
    bench = window("--size", "640x360", LD_PRELOAD=str(shim))
    for count, keys in enumerate((["F2"], ["F11", "F2"], ["alt+Return", "F2"]), 1):
        bench.xdotool("key", "--delay", 0, *keys)
        eventually(lambda count=count: len(list(bench.data_dir.glob("screenshots/*"))) == count)
        bench.until(lambda state, keys=keys: state["game"]["fullscreen"] == ("F11" in keys))
    for file in bench.data_dir.glob("screenshots/*"):
        with Image.open(file) as picture:
            assert len(picture.getcolors(1 << 16)) > 5


def test_legends_and_shortcuts_follow_the_layout(window):
    need("setxkbmap")

    def legends():
        controls = bench.do("tap settings", "tap 按键", "tap keys.game", "tap keys.game.sandbox")
        texts = {each["name"]: each["text"] for each in controls["controls"]}
        bench.do("key escape")
        return texts["bind.forward"], texts["bind.left"]

    bench = window("--size", "640x720")
    assert legends() == ("W", "A")
    for layout, expected in (("ru", ("W", "A")), ("fr", ("Z", "Q"))):
        bench.xdotool("key", "Control_L")  # the layout is that of the keyboard last used
        subprocess.run(["setxkbmap", layout], env=bench.env, check=True)
        bench.xdotool("key", "Control_L")
        eventually(lambda expected=expected: legends() == expected)
    bench.click("area")
    bench.xdotool("key", "25", "38", "37+24")  # by key code: Z, Q and Ctrl+A on AZERTY
    bench.until(lambda state: state["game"]["selection"] == "zq")


def test_the_sandboxs_hints_follow_the_layout(open_bench):
    options = "--headless", "--script", "-", "--set", "sandbox.view_distance=32"
    bench = open_bench(*options, command=(*FAULTS, "azerty"), play="sandbox")
    assert "A 丢弃" in "".join(bench.do("tap 新建世界", "tap 创建", "key e", "wait 0.1")["texts"])
    assert "A、E 调时间" in "".join(bench.do("key escape", "key p", "wait 0.1")["texts"])


def test_on_wayland_the_player_is_asked_to_bring_the_mouse_back(window):
    bench = window("--size", "640x360", WAYLAND_DISPLAY="wayland-0")
    bench.xdotool("mousemove", 900, 600)
    bench.do("tap record")
    bench.until(lambda state: "把鼠标移回窗口里，就能转动视角" in state["texts"])
    assert bench.xdotool("getmouselocation").startswith("x:900 y:600")
    bench.xdotool("mousemove", 600, 300)
    eventually(lambda: bench.xdotool("getmouselocation").startswith("x:320 y:180"))
    bench.do()
    bench.xdotool("mousemove_relative", 15, 0)
    bench.until(lambda state: ["look", 15, 0] in state["game"]["log"])


@posix
def test_file_lists_as_file_managers_write_them():
    text = (
        b"# note\r\nfile:///a%20b/%E6%AD%8C.mp3\r\nfile://box/c#1\nfile:/d%FF\r\nabout:blank\r\n\0"
    )
    assert files_in(text) == [Path("/a b/歌.mp3"), Path("/c#1"), Path(os.fsdecode(b"/d\xff"))]


def test_a_drop_arrives_as_one_event(window):
    def drag(kind, data):
        command = [sys.executable, "-m", "tests.platform.drag", bench.window, kind, data]
        return subprocess.check_output(command, env=bench.env, cwd=ROOT, timeout=30).strip()

    bench = window("--size", "640x360")
    assert drag("text/plain", "words") == b"refused"
    assert drag("text/uri-list", "about:blank") == b"failed"
    bench.until(lambda state: any("只能拖入" in text for text in state["texts"]))
    assert drag("text/uri-list", "file:///a") == b"taken"
    bench.until(lambda state: any("用不上拖进来的文件" in text for text in state["texts"]))
    bench.do("tap record")
    assert drag("text/uri-list", "file:///%E6%AD%8C.mp3\r\nfile:///b\r\n") == b"taken"
    assert bench.until(lambda state: state["game"]["log"])["game"]["log"] == [
        ["drop", "/歌.mp3", "/b"]
    ]
