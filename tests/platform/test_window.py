"""The program in a real window, under a real keyboard and mouse."""

import shutil
import subprocess

from PIL import Image

from tests.platform.live import eventually
from tests.player import unavailable


def test_title_screenshot_full_screen_and_remembered_size(window):
    bench = window()
    assert bench.do()["size"] == [960, 540]
    assert bench.xdotool("getwindowname", bench.window) == "方寸"
    bench.env["LC_ALL"] = "C.UTF-8"
    assert bench.xdotool("search", "--name", "方寸") == bench.window

    bench.xdotool("windowsize", bench.window, 700, 400)
    bench.until(lambda state: state["size"] == [700, 400])
    bench.xdotool("key", "F2")
    bench.until(lambda state: any("截图已保存" in text for text in state["texts"]))
    (file,) = (bench.data_dir / "screenshots").iterdir()
    with Image.open(file) as picture:
        assert (picture.size, picture.mode) == ((700, 400), "RGB")
        assert len(picture.getcolors(1 << 16)) > 5

    for size, full in (([1280, 720], True), ([700, 400], False), ([1280, 720], True)):
        bench.xdotool("key", "F11")
        state = bench.until(lambda state, size=size: state["size"] == size)
        assert state["game"]["fullscreen"] is full
    bench.close()
    assert window().do()["size"] == [700, 400]


def test_lost_focus_releases_keys_pauses_and_saves(window):
    bench = window("--size", "640x360", XMODIFIERS="@im=not_running")
    bench.click("area")
    bench.xdotool("type", "Hi there")
    bench.until(lambda state: state["game"]["area"] == "Hi there")
    bench.xdotool("keydown", "Left")
    before = bench.until(lambda state: state["game"]["down"] == ["arrow_left"])["game"]
    bench.xdotool("windowunmap", bench.window)
    after = bench.until(lambda state: not state["game"]["down"])["game"]
    assert after["suspended"] == before["suspended"] + 1
    eventually(lambda: any(b"Hi there" in f.read_bytes() for f in bench.data_dir.glob("profile*")))


def test_a_crash_saves_logs_and_explains(window, open_bench):
    bench = window("--size", "640x360")
    bench.click("area")
    bench.xdotool("type", "keep me")
    bench.until(lambda state: state["game"]["area"] == "keep me")
    bench.click("crash")
    texts = bench.until(lambda state: state["screen"] == "crash")["texts"]
    (log,) = bench.data_dir.glob("logs/crash-*.log")
    assert "ZeroDivisionError" in log.read_text("utf-8")
    assert texts[:2] == ["方寸遇到了意外", f"程序出错了。进度已经保存。日志在 {log}"]
    bench.xdotool("key", "Return")
    assert bench.process.wait(30) == 1
    assert open_bench("--headless", "--script", "-").game()["area"] == "keep me"


def test_the_system_clipboard_works_both_ways(window):
    if not shutil.which("xclip"):
        unavailable("xclip is not installed")
    bench, xclip = window("--size", "640x360"), ["xclip", "-selection", "clipboard"]
    quiet = {"env": bench.env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(xclip, input="外面\r\n来的😀".encode(), check=True, **quiet)
    bench.click("area")
    bench.xdotool("key", "ctrl+v")
    bench.until(lambda state: state["game"]["area"] == "外面\n来的😀")
    bench.xdotool("key", "shift+Left", "shift+Left", "ctrl+x")
    bench.until(lambda state: state["game"]["area"] == "外面\n来")
    eventually(lambda: subprocess.check_output([*xclip, "-o"], env=bench.env).decode() == "的😀")
