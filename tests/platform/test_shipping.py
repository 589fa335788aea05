"""What players download, run where players run it. `.ci/slow` sets the stage for these."""

import ast
import json
import os
import re
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.cli import GAMES
from tests.platform.live import Bench
from tests.player import ROOT, SCRIPTS

pytestmark = pytest.mark.shipping

STAGE = Path(os.environ.get("FANGCUN_STAGE", ""))
LINUX, WINDOWS = "manylinux_2_28_x86_64", "win_amd64"
FOLDER = "我的 游戏"
LARGEST_DOWNLOAD = 80_000_000
# Beside the play-throughs: tests that use a library which is imported late.
SONG = "test_a_song_of_the_data_folder_plays_with_its_lyrics_and_is_there_next_time"
PHOTOS = "test_a_folder_of_photos_is_imported_once_and_a_bad_file_named"
LISTS = "test_word_lists_are_read_by_libraries_that_a_build_must_carry"
ALSO_BUILT = {
    "pod": [f"tests/pod/test_music_play.py::{SONG}", f"tests/pod/test_habits.py::{PHOTOS}"],
    "words": [
        f"tests/platform/test_cli.py::{LISTS}",
        "tests/words/test_teaching.py::test_by_touch_alone",
    ],
}
# Wine cannot hand a program the nameless file that collects its errors, but can a pipe to it.
WINE = ("bash", "-c", 'exec wine "$@" 2> >(cat >&2)', "-")


def call(*command, **options):
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)
    assert run.returncode == 0, (run.stdout + run.stderr)[-3000:]
    return run.stdout


def contents(folder):
    return {path: path.stat().st_mtime for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A clone of the last commit, so that nothing uncommitted can make a check pass."""
    folder = tmp_path_factory.mktemp("checkout")
    call("git", "clone", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def downloads(checkout):
    call(sys.executable, "setup.py", "bdist_apps", cwd=checkout)
    return {name: next((checkout / "dist").glob(f"*{name}*")) for name in (LINUX, WINDOWS)}


def play_through(checkout, game, command, env=os.environ):
    """Run the game's own tests of its two play-through scripts on another program."""
    tests = {
        f"{file}::{node.name}": set(scripts)
        for file in (checkout / "tests" / game).rglob("test_*.py")
        for node in ast.parse(file.read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef)
        and (scripts := re.findall(rf"{game}_(keys|touch)\.txt", ast.unparse(node)))
    }
    assert set().union(*tests.values()) == {"keys", "touch"}
    tests |= dict.fromkeys(ALSO_BUILT.get(game, ()))
    env = {**env, "CI": "true", "FANGCUN_COMMAND": shlex.join(map(str, command))}
    call(sys.executable, "-m", "pytest", "-n0", *tests, cwd=checkout, env=env)


@pytest.fixture(scope="module")
def bare_debian(downloads):
    """The command that runs the Linux program in there, and an environment for its tests."""
    root = STAGE / "debian"
    # The root's /tmp goes by one name inside and outside, so tests can share files with it.
    alias = root / root.relative_to("/")
    for old in (root / "opt" / FOLDER, *(root / "tmp").iterdir()):
        shutil.rmtree(old, ignore_errors=True)
    alias.parent.mkdir(parents=True, exist_ok=True)
    alias.unlink(missing_ok=True)
    alias.symlink_to("/")
    shutil.unpack_archive(downloads[LINUX], root / "opt" / FOLDER, filter="data")
    enter = ["unshare", "--pid", "--kill-child", f"--root={root}", "--mount-proc", "env", "-i"]
    return [*enter, f"/opt/{FOLDER}/fangcun/fangcun"], os.environ | {"TMPDIR": str(root / "tmp")}


@pytest.fixture(scope="module")
def wine():
    """Wine's environment, on an X server of its own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        env = os.environ | {
            "DISPLAY": f":{int(server.stdout.readline())}",
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(STAGE / "wine"),
            "WINEDEBUG": "-all",
            # Wine has its own C++ runtime, which would hide a file missing from the download.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;vcruntime140_1,vcruntime140,msvcp140=n;mscoree=",
        }
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": env}
        (STAGE / "wine").mkdir(exist_ok=True)
        subprocess.run(["wineserver", "--persistent"], **quiet)
        subprocess.run(["wineboot"], check=True, **quiet)
        yield env
        subprocess.run(["wineserver", "--kill"], **quiet)
        server.terminate()


@pytest.fixture(scope="module")
def windows_folder(downloads, tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows") / FOLDER
    shutil.unpack_archive(downloads[WINDOWS], folder)
    shutil.copy(STAGE / "ucrt" / "ucrtbase.dll", folder / "fangcun")
    # Rust libraries take random bytes from a DLL that Windows 10 has and Wine 8 lacks.
    forwarder = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
    (folder / "random.def").write_text(forwarder)
    link = ["ld", "-m", "i386pep", "--shared", "--entry", "0", "random.def"]
    call(*link, "-o", "fangcun/bcryptprimitives.dll", cwd=folder)
    return folder / "fangcun"


def test_the_downloads_are_small_and_carry_their_licences(downloads):
    assert all(file.stat().st_size <= LARGEST_DOWNLOAD for file in downloads.values())
    with zipfile.ZipFile(downloads[WINDOWS]) as archive:
        for name in ("fangcun", "python", "panda3d", "numpy", "pillow", "RimePinyin-LICENSE"):
            assert len(archive.read(f"fangcun/licences/{name}.txt")) > 500
        assert "诊断" in archive.read("fangcun/使用说明.txt").decode("utf-8-sig")
        assert "fangcun/玩法/方寸世界.txt" in archive.namelist()


def test_the_cpp_runtime_is_of_one_recent_version(windows_folder):
    def version(file):
        info = file.read_bytes().partition(b"\xbd\x04\xef\xfe")[2]  # VS_FIXEDFILEINFO
        return struct.unpack_from("<HH", info, 4)[::-1]

    runtime = re.compile(r"(msvcp|vcruntime)140\w*\.dll", re.IGNORECASE)
    files = [file for file in windows_folder.iterdir() if runtime.fullmatch(file.name)]
    assert len({file.name.lower() for file in files}) == len(files) >= 3
    (only,) = set(map(version, files))
    assert only >= (14, 44)


def test_the_windows_program_checks_itself(windows_folder, wine, tmp_path):
    program = [*WINE, windows_folder / "fangcun-console.exe"]
    report = call(*program, "--check", "--data-dir", tmp_path, env=wine)
    assert all(words in report for words in ("全部能编译", "系统：Windows", "拖入文件：可以"))


def test_the_windows_program_has_an_icon_a_version_and_no_console(windows_folder):
    for name, subsystem in (("fangcun.exe", 2), ("fangcun-console.exe", 3)):
        data = (windows_folder / name).read_bytes()
        assert data[int.from_bytes(data[0x3C:0x40], "little") + 0x5C] == subsystem
        assert b"\x89PNG" in data  # the largest icon
        assert "ProductName\0\0方寸".encode("utf-16-le") in data


@pytest.mark.parametrize("game", GAMES)
def test_linux_on_bare_debian(checkout, bare_debian, game):
    before = contents(STAGE / "debian" / "opt")
    play_through(checkout, game, *bare_debian)
    assert contents(STAGE / "debian" / "opt") == before


@pytest.mark.parametrize("game", GAMES)
def test_windows_under_wine(checkout, windows_folder, wine, game):
    before = contents(windows_folder)
    play_through(checkout, game, [*WINE, windows_folder / "fangcun-console.exe"], wine)
    assert contents(windows_folder) == before


@pytest.mark.parametrize("seed", [1, 123456789])
def test_a_seed_gives_the_same_sandbox_world_everywhere(
    checkout, bare_debian, windows_folder, wine, seed
):
    def visit(command, env):
        with tempfile.TemporaryDirectory(dir=bare_debian[1]["TMPDIR"]) as folder:
            script = (SCRIPTS / "platform_world.txt").read_text("utf-8") + f"shot {folder}/图.png"
            arguments = ["--play", "sandbox", "--seed", str(seed), "--data-dir", folder]
            output = call(
                *command, *arguments, "--headless", "--script", "-", input=script, env=env
            )
            with Image.open(f"{folder}/图.png") as picture:
                games = [json.loads(line)["game"] for line in output.splitlines()]
                return [(each["position"], each["target"]) for each in games], np.asarray(picture)

    places, picture = visit([sys.executable, checkout / "main.py"], os.environ)
    assert len({str(place) for place in places}) > 2
    for program in (bare_debian, ([*WINE, windows_folder / "fangcun-console.exe"], wine)):
        their_places, their_picture = visit(*program)
        assert their_places == places
        assert (their_picture != picture).any(axis=2).mean() < 0.01


def test_a_double_click_on_windows_opens_a_window(windows_folder, wine, tmp_path):
    picture = tmp_path / "大厅.png"
    (script := tmp_path / "脚本.txt").write_text(f"frames 3\nshot {picture}", "utf-8")
    arguments = ["--data-dir", tmp_path, "--size", "800x480", "--script", script]
    call("wine", "start", "/wait", "/unix", windows_folder / "fangcun.exe", *arguments, env=wine)
    with Image.open(picture) as shot:
        assert shot.size == (800, 480)
        assert len(shot.getcolors(1 << 20)) > 5


def test_windows_messages_under_wine(checkout, wine, tmp_path):
    bench_tree = tmp_path / "tree"
    call("git", "clone", checkout, bench_tree)
    shutil.copy(bench_tree / "tests" / "platform" / "workbench.py", bench_tree / "main.py")
    call(sys.executable, "setup.py", "build_apps", "--platforms", WINDOWS, cwd=bench_tree)
    folder = bench_tree / "build" / WINDOWS
    shutil.copy(STAGE / "ucrt" / "ucrtbase.dll", folder)
    command = [*WINE, folder / "fangcun-console.exe"]
    with Bench("--size", "640x360", data_dir=tmp_path / "data", env=wine, command=command) as bench:
        x, y = map(round, bench.center("area"))
        bench.do(f"post 0x246 2 {x} {y}", f"post 0x247 2 {x} {y}")
        bench.until(lambda state: "空格" in state["texts"])  # a finger raises our keyboard
        # Text as an input method sends it, around a Backspace that it kept for itself.
        bench.do("post 0x286 0x4f60 1 0", "post 0x100 0xe5 1 0x0e", "post 0x101 8 1 0xc00e")
        bench.do("post 0x102 0xd83d 1 0", "post 0x102 0xde00 1 0")
        assert bench.until(lambda state: "😀" in state["game"]["area"])["game"]["area"] == "你😀"

        bench.do("tap record", "post 0x246 2 50 300", "post 0x246 3 500 100")
        bench.do("post 0x245 3 400 150", "post 0x247 3 400 150", "post 0x24c 2 0 0")
        bench.do("post 0x246 4 9 9", "post 0x247 0x80000004 9 9", "post 0x100 0x57 1 0x11")
        assert bench.until(lambda state: state["game"]["down"])["game"]["log"][:7] == [
            ["press", "FINGER", 50, 300], ["press", "FINGER", 500, 100],
            ["release", "FINGER", 400, 150], ["cancel", "FINGER", 50, 300],
            ["press", "FINGER", 9, 9], ["cancel", "FINGER", 9, 9], ["key", "w"],
        ]  # fmt: skip
        # A touchpad's swipe of 31 turns of -8, and two files from Explorer.
        bench.do(*["post 0x20a 0xfff80000 0 0"] * 31, r"drag C:\歌.mp3 D:\b")
        log = bench.until(lambda state: state["game"]["log"][-1][0] == "drop")["game"]["log"]
        assert log.count(["key", "wheel_down"]) == 2
        assert log[-1] == ["drop", r"C:\歌.mp3", r"D:\b"]
        bench.process.stdin.write("post 0x10 0 0 0\n")  # the close button
        bench.process.stdin.flush()
        assert bench.process.wait(60) == 0, bench.errors()


@pytest.fixture(scope="module", params=["3.11-wheel", "3.11-git", "3.13-wheel", "3.13-git"])
def installed(request, checkout, tmp_path_factory):
    """A new virtual environment, outside the checkout, with the project in it."""
    python, source = request.param.split("-")
    folder = tmp_path_factory.mktemp("install")
    environment = folder / FOLDER
    call(STAGE / f"python{python}" / "bin" / "python", "-m", "venv", environment)
    pip, wanted = [environment / "bin" / "python", "-m", "pip"], f"git+{checkout.as_uri()}"
    if source == "wheel":
        call(*pip, "wheel", "--no-deps", "--wheel-dir", folder, wanted)
        (wanted,) = folder.glob("*.whl")
    call(*pip, "install", wanted)
    assert not list(environment.glob("lib/*/site-packages/config"))
    return environment


@pytest.mark.parametrize("game", GAMES)
def test_installed_by_pip(checkout, installed, game):
    before = contents(installed)
    play_through(checkout, game, ["env", "--chdir=/", installed / "bin" / "fangcun"])
    assert contents(installed) == before
