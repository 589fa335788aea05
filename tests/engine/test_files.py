"""The file browsers: choosing, thumbnails, remembered folders, and folders that refuse."""

import os
import sys
import threading

import pytest
from PIL import Image

from game.engine.jobs import Jobs
from game.engine.paths import unused_path
from game.engine.system.filesystem import list_folder
from tests.player import ROOT

COLORS = {"p1.png": (255, 0, 0), "p2.png": (0, 255, 0), "p10.png": (0, 0, 255)}


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "data"
    for inner in ("notes", "locked"):
        (folder / inner).mkdir(parents=True)
    (folder / "notes" / "a.TXT").write_text("a")
    (folder / "broken.png").write_bytes(b"\x89PNG\r\n\x1a\n rubbish")
    for name, color in COLORS.items():
        Image.new("RGB", (300, 200), color).save(folder / name)
    return folder


@pytest.fixture
def bench(launch, data):
    command = [sys.executable, "-m", "tests.engine.browser_bench"]
    return lambda **env: launch(
        "--play", "words", command=command, env={"PYTHONPATH": str(ROOT), "HOME": str(data), **env}
    )


def test_several_files_are_picked_by_finger_mouse_and_keys(bench, data):
    player = bench()

    def picked(*lines):
        return player.do(*lines)["game"]["picked"]

    assert picked("tap many", "tap p2.png") == ["p2.png"]
    marks = ("tap p10.png", "tap p1.png", "tap p2.png", "tap p1.png")
    assert picked("tap many", "tap select", *marks, "tap pick") == ["p10.png", "p2.png"]
    player.do("tap many")
    assert "已选 1 个文件" in player.touch("p1.png", seconds=0.7)["texts"]
    assert picked("down shift", "tap p10.png", "up shift", "tap pick") == list(COLORS)
    every = picked("tap many", "down control", "key a", "up control", "key enter")
    assert every == ["broken.png", *COLORS]
    dropped = f"drop {data / 'p2.png'}|{data / 'notes' / 'a.TXT'}|{data / 'p1.png'}"
    assert picked("tap many", dropped, "tap confirm") == ["p2.png", "p1.png"]

    player.do("tap many", f"shot {data / 'notes' / 'shot.bin'}")
    with Image.open(data / "notes" / "shot.bin") as shot:
        assert {name: shot.getpixel(player.center(name)) for name in COLORS} == COLORS


def test_each_purpose_starts_where_it_last_ended_while_that_folder_lasts(bench, data):
    player, notes = bench(), data / "notes"
    assert player.do("tap one", "tap notes", "tap a.TXT")["game"]["picked"] == str(notes / "a.TXT")
    assert player.do("tap folder", "tap pick")["game"]["picked"] == str(data)
    player.quit()
    player = bench()
    assert str(notes) in player.do("tap one")["texts"]
    assert str(data) in player.do("tap close", "tap folder")["texts"]
    notes.rename(data / "gone")
    assert str(data) in player.do("tap close", "tap one")["texts"]


def test_the_folder_is_remembered_when_nothing_is_chosen(bench, data):
    state = bench().do("tap one", "tap notes", "tap close", "tap one")
    assert str(data / "notes") in state["texts"]


def test_a_folder_that_refuses_is_explained_and_nothing_crashes(bench, data):
    player = bench(DOCUMENTS="locked", HOME=str(data / "locked"))
    refusal = "打不开这个文件夹：没有访问权限"
    state = player.do("tap save", "tap save")
    assert refusal in state["texts"]
    assert state["game"]["picked"] is None
    assert "常用文件夹和磁盘" in player.do("tap up", "tap up", "tap save")["texts"]
    state = player.do(f"drop {data}", "tap locked")
    assert {refusal, str(data)} <= set(state["texts"])
    assert player.do("tap save")["game"]["picked"] == str(data / "方寸-笔记.txt")


def test_a_name_is_found_where_nothing_can_be_asked(tmp_path):
    wanted = tmp_path / ("长" * 200) / "a.png"  # `Path.exists` raises: the name is too long
    assert unused_path(wanted) == wanted


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such names")
def test_odd_entries_are_listed_in_natural_order_or_left_out(tmp_path):
    for name in (
        "第10课.txt",
        "阿姨.txt",
        "第2课.txt",
        ".hidden.txt",
        "two\nlines.txt",
        os.fsdecode(b"\xff.txt"),
    ):
        (tmp_path / name).touch()
    (tmp_path / "loop.txt").symlink_to(tmp_path / "loop.txt")
    os.mkfifo(tmp_path / "pipe.txt")  # reading it would never end
    names = [entry.name for entry in list_folder(tmp_path, [".txt"])]
    assert names == ["阿姨.txt", "第2课.txt", "第10课.txt", "two?lines.txt", "?.txt"]


def test_a_long_list_is_crossed_by_typing_by_arrows_and_by_its_bar(bench, data):
    for number in range(300):
        (data / "notes" / f"n{number}.txt").touch()
    player = bench()
    player.do("tap one", "type no", "key enter", "wait 1.1", "type N25", "key arrow_down")
    assert player.do("key enter")["game"]["picked"] == str(data / "notes" / "n26.txt")
    x, y, width, _ = next(
        c["rect"] for c in player.do("tap one")["controls"] if c["name"] == "a.TXT"
    )
    bar = x + width + 6
    state = player.do(f"mouse {bar} {y + 9}", "down mouse1", f"mouse {bar} 700", "up mouse1")
    assert "n299.txt" in state["texts"]
    assert str(data) in player.do("key backspace")["texts"]


def test_keys_turn_pages_and_going_up_keeps_the_place(bench, data):
    for name in ("相册", *(f"z{number}" for number in range(60))):
        (data / "notes" / name).mkdir()
    player = bench()
    assert "z0" not in player.do("tap one", "tap notes", "key page_down")["texts"]
    assert "a.TXT" in player.do("key end")["texts"]
    assert str(data / "notes" / "相册") in player.do("type xi", "key enter", "wait 1.1")["texts"]
    player.do("tap up", "type z30", "key enter", "wait 0.1")
    assert "z30" in player.do("tap up")["texts"]


def test_cancelling_leaves_the_marks_first_and_asks_about_many(bench, data):
    for number in range(6):
        (data / f"q{number}.png").touch()
    player = bench()
    assert player.do("tap many", "tap select_all", "key escape")["screen"] == "words.confirm"
    assert "多选" in player.do("tap confirm")["texts"]
    assert player.do("tap select", "tap p1.png", "tap close")["screen"] == "words.files"
    assert player.do("tap close")["screen"] == "words.bench"


def test_drives_that_hang_hold_up_no_other_job():
    jobs, answered, done = Jobs(), threading.Event(), threading.Event()
    for _ in range(3):
        jobs.run_apart(answered.wait, print)
    jobs.run(done.set, print)
    assert done.wait(20)
    jobs.close()
    answered.set()
