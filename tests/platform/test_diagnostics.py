"""Nothing fails silently, and the report tells of the machine but not of its owner."""

import importlib.metadata
import logging
import os
import re
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest

from game.engine.diagnostics import run_log
from game.engine.diagnostics.facts import LIBRARIES
from game.engine.diagnostics.report import troubles
from game.engine.rendering.shaders import all_programs
from tests.platform.live import FAULTS
from tests.player import LOOPBACK, ROOT, SMALL_LAND, opengl_failure, unavailable


@pytest.fixture
def start(tmp_path):
    """Runs the program as a desktop does: its errors go nowhere, and `zenity` shows dialogs."""
    if failure := opengl_failure():
        unavailable(f"no OpenGL: {failure}")
    box, zenity = tmp_path / "box", tmp_path / "zenity"
    zenity.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" > "{box}"\n')
    zenity.chmod(0o755)

    def start(fault, *arguments, script="", **env):
        run = subprocess.run(
            [*FAULTS, fault, "--data-dir", tmp_path / "data", *arguments],
            input=script,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            env=os.environ | {"PATH": str(tmp_path)} | env,
            cwd=ROOT,
            timeout=120,
        )
        shown = box.read_text("utf-8").splitlines()[-1] if box.exists() else ""
        return SimpleNamespace(status=run.returncode, printed=run.stdout, shown=shown)

    return start


def named_log(message):
    with open(message.partition("日志在 ")[2], encoding="utf-8") as file:  # noqa: PTH123
        return file.read()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems would show a real dialog")
class TestWithoutAConsole:
    @pytest.mark.parametrize("module", ["numpy", "msgspec", "panda3d.core", "sqlite3"])
    def test_a_failed_import(self, start, module):
        run = start(f"missing={module}")
        assert run.status == 1
        assert run.shown.startswith("程序出错了。方寸无法运行。程序的文件不全")
        assert f"import of {module} halted" in named_log(run.shown)

    def test_a_folder_that_takes_no_log(self, start, tmp_path):
        (tmp_path / "data").write_text("a file")
        assert "numpy" in named_log(start("missing=numpy", TMPDIR=str(tmp_path)).shown)

    def test_a_driver_that_cannot_draw_the_interface(self, start, x_display):
        run = start("refused=shape.frag", DISPLAY=x_display["DISPLAY"])
        assert "请更新显卡驱动" in run.shown
        log = named_log(run.shown)
        assert "An error occurred while compiling GLSL fragment shader" in log
        assert all(word in log for word in ("Panda3D 1.10", "OpenGL", "声音：", "触屏：", "手柄："))


def test_a_crash_in_a_driver_is_logged_and_told_once_at_the_next_start(start, window):
    assert start("segfault", "--headless", "--script", "-").status != 0
    for _ in range(run_log.KEPT):  # these neither use up the notice nor rotate the log away
        start("none", "--set", "no.such=1", "--headless")
    bench = window("--size", "640x360")
    texts = bench.do()["texts"]
    assert "上次方寸意外退出了" in texts
    log = named_log(next(text for text in texts if "日志在" in text))
    fault, *frames = [*troubles(log)]
    assert fault == "Fatal Python error: Segmentation fault"
    assert any("game/engine/script.py" in frame for frame in frames)
    bench.close()
    assert "上次方寸意外退出了" not in window("--size", "640x360").do()["texts"]


def test_logs_rotate_and_stay_small(tmp_path):
    flood = f"""
import logging, pathlib, threading
from game.engine.diagnostics.run_log import RunLog
RunLog(pathlib.Path({str(tmp_path)!r}))
threading.Thread(target=lambda: 1 / 0).start()
[each.join() for each in threading.enumerate()[1:]]
for number in range(9000):
    logging.warning("%d %s", number, "x" * 50)
logging.critical("the end")
"""
    for number in range(9):
        (old := tmp_path / f"run-{number}.log").touch()
        os.utime(old, (number, number))
    subprocess.run([sys.executable, "-c", flood], cwd=ROOT, check=True, capture_output=True)
    *old, newest = run_log.logs_in(tmp_path)
    assert [file.stem for file in old] == ["run-5", "run-6", "run-7", "run-8"]
    assert newest.stat().st_size < 201_000
    assert "ZeroDivisionError" in (text := newest.read_text("utf-8"))
    assert text.endswith("the end\n")


def test_shaders_are_found_wherever_they_are(tmp_path):
    (folder := tmp_path / "new" / "place").mkdir(parents=True)
    (folder / "a.vert").write_text("// effect mist 雾: b.frag X|Y Z?\n", "utf-8")
    assert sorted(map(str, all_programs(tmp_path))) == [
        f"a.vert b.frag {defines}" for defines in ("X", "X Z", "Y", "Y Z")
    ]


def test_check_names_what_fails_and_nothing_of_the_player(start, tmp_path):
    crash = start("private_crash", "--headless", "--script", "-")
    (log,) = (tmp_path / "data").glob("logs/crash-*.log")
    assert crash.status == 1
    assert "我的日记" in log.read_text("utf-8")
    run = start("refused=sparks.frag,lcd.vert", "--check", "--headless", LOGNAME="Mesa")
    assert run.status == 1
    for expected in (
        f"共 {len(all_programs())} 个，2 个不能编译",
        "sparks.vert sparks.frag，“火花”会被关掉",
        "lcd.vert lcd.frag，用到它的游戏不能运行",
        "syntax error",
        "game/engine/script.py:",
        "\nKeyError\n",
    ):
        assert expected in run.printed
    for private in ("日记", "diary", "zhang", "Mesa", str(tmp_path), str(ROOT)):
        assert private not in run.printed


def test_a_report_keeps_no_path_from_any_system():
    record = logging.Formatter("%(asctime)s").format(logging.makeLogRecord({}))
    log = "\n".join(
        f"{record} WARNING game.panda: :audio(error): No file {path}"
        for path in ("/c/Users/Li Lei/a.mp3", r"C:\Users\Li Lei\a.mp3", r"\\nas\Li", "~Li/a")
    )
    log += '\nCurrent thread 0x1:\n  File "C:\\Users\\Li Lei\\lib\\wave.py", line 3, in open'
    assert set(troubles(log)) == {":audio(error): No file …", "  wave.py:3 open"}


def test_the_page_by_touch_saves_what_check_prints(launch, start):
    def steady(report):
        return re.sub(r"(?m)^.*(测试场景|窗口|存档|【run-).*$", "", report)

    player = launch()
    _, facts, fingers, saved = player.run("diagnostics_touch.txt")
    assert f"共 {len(all_programs())} 个，全部能编译" in facts["texts"]
    assert any(re.match(r"每帧 [\d.]+ 毫秒", text) for text in facts["texts"])
    assert "手指 3 根，最多 3 根" in fingers["texts"]
    assert "导出完成" in saved["texts"]
    (report,) = player.data_dir.glob("*诊断报告.txt")
    player.quit()
    run = start("none", "--check", "--headless", *SMALL_LAND, *LOOPBACK)
    assert (run.status, steady(run.printed)) == (0, steady(report.read_text("utf-8-sig")))


def test_the_page_by_keys_wheel_and_pad(launch):
    facts, inputs, left = launch().run("diagnostics_keys.txt")
    assert "日志" in facts["texts"]
    assert {"滚轮向下 3 格", "键盘：Shift W", "手柄：B"} <= set(inputs["texts"])
    assert left["screen"] == "hub.settings"


@pytest.mark.parametrize("press", ["key space", "key enter", "pad face_a 1"])
def test_a_key_on_trial_presses_no_button(launch, press):
    player = launch()
    player.do("tap 设置", "tap 诊断", "tap 试试输入", "tap 试听声音")
    texts = player.do(press, "wait 0.1")["texts"]
    assert {"键盘：刚才是 空格", "键盘：刚才是 回车", "手柄：A"} & set(texts)
    assert player.do("key escape")["screen"] == "hub.settings"


def test_check_reports_on_a_machine_that_cannot_play(start, tmp_path):
    (profile := tmp_path / "data" / "profile.db").parent.mkdir()
    profile.write_bytes(b"garbage")
    old = start("none", "--check", "--headless", MESA_GL_VERSION_OVERRIDE="2.1")
    incomplete = start("missing=numpy", "--check", "--headless")
    assert (old.status, incomplete.status) == (1, 1)
    assert all(words in old.printed for words in ("不支持 OpenGL 3.2", "OpenGL 2.1", "！存档"))
    assert all(words in incomplete.printed for words in ("numpy", "不能载入", "系统："))
    assert profile.read_bytes() == b"garbage"
    assert {each.name for each in profile.parent.iterdir()} == {"logs", "profile.db"}


def test_check_tries_every_dependency():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    owners = importlib.metadata.packages_distributions()
    tried = {plain(name) for each in LIBRARIES for name in owners.get(each.partition(".")[0], ())}
    assert set(map(plain, project["dependencies"])) <= tried, "add it to facts.LIBRARIES"


def test_a_game_that_cannot_be_drawn_gives_way_to_the_hub(open_bench):
    driver = (*FAULTS, "refused=lcd.vert")
    bench = open_bench("--headless", "--script", "-", command=driver, play="handheld")
    for _ in range(2):
        state = bench.do("wait 0.1")
        assert (state["screen"], "这个游戏画不出来" in state["texts"]) == ("hub.alert", True)
        bench.do("tap 保存报告", "tap 知道了", "tap handheld")
    assert "lcd.vert" in (bench.data_dir / "logs" / "诊断报告.txt").read_text("utf-8")
    assert bench.do("tap 知道了", "tap rogue")["screen"].startswith("rogue")


def test_the_report_says_why_there_is_no_sound(start, x_display, tmp_path):
    (config := tmp_path / "alsoft.conf").write_text("[wave]\nfile=/no/zhang/mix.wav\n")
    sound = {"ALSOFT_CONF": str(config), "ALSOFT_DRIVERS": "wave"}
    report = start("none", "--check", DISPLAY=x_display["DISPLAY"], **sound).printed
    assert all(words in report for words in ("！声音", "【OpenAL】", "Could not open file"))
    assert "zhang" not in report
