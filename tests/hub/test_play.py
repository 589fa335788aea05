"""Crossings between the games, and the hub's own pages, through the real input."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from game.sandbox.storage.worlds import Worlds, opened
from tests.player import ROOT, opengl_failure, unavailable

NEAR = ("--set", "sandbox.view_distance=32", "--set", "sandbox.difficulty=peaceful")
NEW_WORLD = ("tap 新建世界", "tap 创建", "wait 0.3")


def command(text):
    return "key /", f"type {text}", "key enter"


def said(state):
    return "\n".join(state["texts"])


@pytest.fixture
def sandbox(launch):
    return lambda: launch("--play", "sandbox", *NEAR)


def test_every_crossing_by_keys(launch):
    player = launch(*NEAR)
    states = player.run("crossing_keys.txt")
    held, lowered, again, pod, arcade, board, chart, photo, world, hub, resumed = states
    assert held["screen"] == "handheld.playing"
    assert set("".join(held["game"]["board"])) != {"."}
    assert lowered["screen"] == "sandbox.play"
    assert lowered["game"]["time"] > "07:15"
    for state in (again, resumed):
        assert state["game"]["phase"] == "paused"
        assert state["game"]["board"] == held["game"]["board"]
    assert pod["screen"].startswith("pod")
    assert (arcade["screen"], arcade["game"]["mode"]) == ("rogue.playing", "classic")
    assert (board["screen"], len(board["game"]["grid"])) == ("words.play", 8)
    assert chart["screen"] == "sandbox.map"
    assert "家" in chart["texts"]
    assert "1.2×" in photo["texts"]
    assert (world["game"]["heading"], world["game"]["explored"]) == (270, True)
    (file,) = (player.data_dir / "screenshots").iterdir()
    with Image.open(file) as picture:
        assert picture.size == (1280, 720)
        assert len(picture.getcolors(1 << 20)) > 200
    assert "第1天·新的世界" in hub["texts"]
    assert {"resume.rogue", "resume.words"} <= {each["name"] for each in hub["controls"]}


def test_every_crossing_by_touch(launch):
    player = launch(*NEAR)
    held, pod, arcade, board, moved, back, world, resumed = player.run("crossing_touch.txt")
    assert held["screen"] == "handheld.playing"
    assert pod["screen"].startswith("pod")
    assert arcade["game"]["mode"] == "rogue"
    assert board["screen"] == "words.play"
    x, y, _ = world["game"]["position"]
    assert f"中心 {x:.0f}, {y:.0f}" in back["texts"]
    middle = next(text for text in moved["texts"] if text.startswith("中心"))
    assert float(middle[3:].split(",")[0]) == pytest.approx(x + 100, abs=1)
    assert len(list((player.data_dir / "screenshots").iterdir())) == 1
    assert resumed["game"]["position"] == world["game"]["position"]


def test_hurt_lowers_the_device_and_achievements_bring_a_trophy_once(sandbox):
    player = sandbox()
    x, y, z = player.do(*NEW_WORLD, *command("give handheld"))["game"]["position"]
    player.do("key mouse3", "wait 1.5", "key enter", "down arrow_down", "wait 25", "up arrow_down")
    state = player.do("tap lower")
    assert state["game"]["inventory"] == {"handheld": 1, "handheld_trophy": 1}
    raised = player.do(*command(f"tp {x} {y} {z + 9}"), "key mouse3", "wait 0.3", "key enter")
    assert raised["screen"].startswith("handheld")
    hurt = player.do("wait 1")
    assert hurt["screen"] == "sandbox.play"
    assert hurt["game"]["health"] < 20
    assert hurt["game"]["inventory"]["handheld_trophy"] == 1
    chart = player.do(*command(f"tp {x} {y} {z + 50}"), "wait 3.5", "tap respawn", "key m")
    assert "倒下的地方" in chart["texts"]
    page = player.do("key m", "key escape", "tap hub", "tap records", "tap tab.handheld")
    assert {"初次尝试", "已达成", "1/5", "27 秒"} <= set(page["texts"])


def test_everything_moves_to_another_computer(launch, tmp_path):
    old = launch("--play", "sandbox", *NEAR)
    old.do(*NEW_WORLD, *command("give torch 9"), "key escape", "tap hub", "tap words", "wait 2")
    grid = old.do()["game"]["grid"]
    assert "导出完成" in old.do("key escape", "tap saves", "tap export", "tap save")["texts"]
    (file,) = old.data_dir.glob("*.zip")
    new = launch(*NEAR, data_dir=tmp_path / "new", seed=2)
    new.do("tap words", "key escape")
    file.rename(new.data_dir / "a.zip")
    new.do("tap saves", "tap import", "tap a.zip", "tap replace.words")
    assert "添加了 1 个世界。" in new.do("tap confirm")["texts"]
    assert new.do("tap close", "tap close", "tap resume.words")["game"]["grid"] == grid
    assert new.do("key escape", "tap resume.sandbox")["game"]["inventory"] == {"torch": 9}


def test_the_world_list_restores_copies_and_rescues(sandbox):
    player = sandbox()
    player.do(*NEW_WORLD, *command("give torch 9"), "key escape", "tap quit", "tap continue")
    player.do(*command("give torch 1"), "key escape", "tap quit", "tap worlds")
    (path,) = Worlds(player.data_dir).paths()
    rows = [c for c in player.do("tap backups")["controls"] if c["text"].endswith("的备份")]
    x, y, *_ = rows[1]["rect"]
    player.touch((x + 20, y + 20))
    player.do("tap restore", "tap confirm", "tap close")
    assert "压缩完成" in player.do("tap compact")["texts"]
    assert "新的世界 副本" in player.do("tap close", "tap copy")["texts"]
    assert player.do("tap 新的世界", "tap play")["game"]["inventory"] == {"torch": 9}
    player.do("key escape", "tap quit")
    path.write_bytes(damaged := path.read_bytes()[:9000])
    assert "完好备份" in said(player.do("tap continue"))
    assert player.do("tap restore", "tap close")["game"]["inventory"] == {"torch": 9}
    assert (path.parent / "damaged" / path.name).read_bytes() == damaged


def test_damage_met_in_play_is_a_message(sandbox):
    player = sandbox()
    x, y, z = player.do(*NEW_WORLD, *command("mode creative"), "wait 1")["game"]["position"]
    player.do(*command(f"tp {x + 900} {y} 120"), "key escape", "tap quit")
    (path,) = Worlds(player.data_dir).paths()
    with opened(path) as store:  # too large to be checked on opening
        chunk = store.read(f"home/chunk/{x // 16:.0f}/{y // 16:.0f}")
        store.save({"ballast": bytes(5 << 20)})
    path.write_bytes(path.read_bytes().replace(chunk[-8:], b"????????"))
    assert player.do("tap continue")["screen"] == "sandbox.play"
    assert player.do(*command(f"tp {x} {y} {z}"), "wait 0.2")["screen"] == "sandbox.damaged"
    assert player.do("tap mend", "tap close", "wait 0.2")["screen"] == "sandbox.play"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_a_full_disk_says_so_and_asks_before_leaving(sandbox):
    import resource

    def limit(size):
        resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def dismiss():
        while player.do()["screen"] in ("sandbox.confirm", "sandbox.alert"):
            player.do("tap close")

    player = sandbox()
    player.do(*NEW_WORLD, *command("give torch 9"), "wait 1")
    limit(4096)
    state = player.do("wait 5")
    assert "导出到别的磁盘" in said(state)
    dismiss()
    assert player.do("down w", "wait 0.5", "up w")["game"]["position"] != state["game"]["position"]
    player.do("key escape")
    dismiss()
    assert player.do("tap quit")["screen"] == "sandbox.unsaved"
    limit(resource.RLIM_INFINITY)
    assert "导出完成" in player.do("tap export", "tap save")["texts"]
    (file,) = player.data_dir.glob("*.json")
    assert json.loads(file.read_bytes())["records"]["actor/host"]["character"]["bag"][0]


def test_changing_games_leaks_nothing():
    """The benchmark makes two hundred changes; a leak shows in far fewer."""
    if failure := opengl_failure():
        unavailable(failure)
    script = "from benchmarks.hosting_leaks import main; main(1)"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    before, after = json.loads(run.stdout)
    assert after.pop("megabytes") < before.pop("megabytes") + 40
    assert after == before


def test_a_game_in_the_pod_in_the_world_is_paused_by_lost_focus_and_keeps_its_save(sandbox):
    player = sandbox()
    player.do(*NEW_WORLD, *command("give pod"), "key mouse3", "wait 0.5", "key enter", "wait 0.5")
    player.do("tap store", "tap cover.rogue", "tap get.rogue", "wait 4", "tap get.rogue", "wait 1")
    inner = player.do("tap classic", "key space", "wait 0.5")
    assert inner["screen"] == "rogue.playing"
    assert player.do("focus off", "focus on")["screen"] == "sandbox.pause"
    assert player.do("tap resume")["game"]["phase"] == "paused"
    again = player.do("focus off", "focus on", "tap hub", "tap resume.rogue")
    assert again["game"]["board"] == inner["game"]["board"] != ["." * 10] * 20
