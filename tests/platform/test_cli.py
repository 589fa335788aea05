"""The command line's contract."""

import json
import os
import subprocess
import sys

import pytest

from game.cli import GAMES
from game.engine.rendering.shaders import all_programs
from tests.player import COMMAND, opengl_failure, unavailable
from tests.words.documents import xlsx


@pytest.fixture
def run(tmp_path):
    if failure := opengl_failure():
        unavailable(f"no OpenGL: {failure}")

    def run(*arguments, script="", **env):
        command = [*COMMAND, "--data-dir", tmp_path / "存 档", *arguments]
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 60}
        return subprocess.run(command, input=script, env=os.environ | env, **options)

    return run


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["--play", "chess"], 2, "sandbox"),
        (["--size", "10x10"], 2, "320x180"),
        (["--size", "big"], 2, "1280x720"),
        (["--set", "audio.master=7"], 1, "audio.master 应为 0 到 1 之间的数"),
        (["--set", "no.such=1"], 1, "没有名为 no.such 的设置"),
        (["--headless", "--script", "missing.txt"], 1, "无法读取脚本 missing.txt"),
    ],
)
def test_a_bad_argument_is_refused_in_a_sentence(run, arguments, code, said):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (code, "")
    assert said in result.stderr
    assert "Traceback" not in result.stderr


def test_only_states_reach_standard_output_and_a_failure_names_its_line(run, tmp_path):
    script = f"\ufeffSTATE\r\n# 注释\r\nshot {tmp_path / '图.png'}\r\ntap 没有\r\nstate\r\n"
    result = run(
        "--headless", "--size", "８００×４８０", "--script", "-", script=script, LC_ALL="C"
    )
    (state,) = map(json.loads, result.stdout.splitlines())
    assert state["screen"].startswith("hub")
    assert state["size"] == [800, 480]
    assert (tmp_path / "图.png").exists()
    assert result.returncode == 1
    assert "脚本第 4 行：现在点不到“没有”" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_without_a_display_it_says_so(run):
    result = run(DISPLAY="none")  # an empty one would be taken for :0
    assert result.returncode == 1
    said = "方寸无法启动：没有找到显示器，或者显卡驱动不支持 OpenGL 3.2。日志在 "
    assert result.stderr.startswith(said)


def test_a_data_folder_that_cannot_be_used_is_left_alone_and_the_player_told(run, tmp_path):
    (tmp_path / "存 档").write_text("mine")
    result = run("--headless", "--script", "-", script="state")
    assert "存档提示" in json.loads(result.stdout)["texts"]
    assert (tmp_path / "存 档").read_text() == "mine"


@pytest.mark.parametrize("game", GAMES)
def test_every_game_opens_and_draws(run, game):
    result = run("--headless", "--play", game.upper(), "--script", "-", script="frames 2\nstate")
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["screen"].startswith(game)


def test_check_compiles_every_shader(run):
    result = run("--check", DISPLAY="")
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"共 {len(all_programs())} 个，全部能编译" in result.stdout


@pytest.mark.parametrize("name", ["词表.xlsx", "词表.csv"])
def test_word_lists_are_read_by_libraries_that_a_build_must_carry(launch, tmp_path, name):
    rows = [["apple", "苹果"], ["horse", "一匹马"], ["river", "河流"]]
    text = "\r\n".join(map(",".join, rows)).encode("gb18030")
    (tmp_path / name).write_bytes(xlsx(rows) if name.endswith("xlsx") else text)
    game = launch("--play", "words").do(f"drop {tmp_path / name}", "wait 0.3")["game"]
    assert [[each["word"].lower(), each["meaning"]] for each in game["imported"]] == rows
