"""Backups, exports and imports, through the real input."""

import shutil
import zipfile
from contextlib import closing

import pytest

from game.engine.jobs import Progress
from game.engine.saves.backups import Backups, Reason
from game.engine.saves.storage import Store
from tests.hub.test_play import NEAR, NEW_WORLD, command, said
from tests.player import ROOT


@pytest.mark.parametrize("script", ["saves_keys.txt", "saves_touch.txt"])
def test_backups_are_taken_told_apart_restored_and_deleted(launch, script):
    player = launch("--play", "sandbox", *NEAR)
    by_hand, restored, deleted, world, profile, rolled_back, exported = player.run(script)
    assert "手动备份 · 一直保留" in by_hand["texts"]
    assert "自动备份" in by_hand["texts"]
    assert "玩了 0 秒 · 生存 · 第 1 天" in by_hand["texts"]
    assert "恢复前的样子 · 一直保留" in restored["texts"]
    assert ("4 份" in said(restored), "3 份" in said(deleted)) == (True, True)
    assert world["game"]["inventory"] == {"torch": 9}
    assert "手动备份 · 一直保留" in profile["texts"]
    assert "恢复完成" in rolled_back["texts"]
    assert "导出完成" in exported["texts"]


def test_a_second_window_exports_the_first_ones_progress(launch, tmp_path):
    first = launch("--play", "words", *NEAR)
    first.do("wait 2", "key escape", "tap sandbox", *NEW_WORLD, *command("give torch 9"), "wait 6")
    second = launch(*NEAR)
    assert "不会被保存" in said(second.do("wait 0.1"))
    assert "导出完成" in second.do("tap close", "tap saves", "tap export", "tap save")["texts"]
    (file,) = first.data_dir.glob("*.zip")
    new = launch(*NEAR, data_dir=tmp_path / "new")
    new.do(f"drop {file}", "wait 0.2", "tap confirm", "tap close", "tap close")
    assert "resume.words" in {each["name"] for each in new.do()["controls"]}
    assert new.do("tap resume.sandbox")["game"]["inventory"] == {"torch": 9}


def test_an_export_that_leaves_a_world_out_is_not_called_complete(launch, tmp_path):
    for name in ("worlds/0123456789ab.db", "music/晴天.mp3"):
        (tmp_path / "data" / name).parent.mkdir(parents=True)
        (tmp_path / "data" / name).write_bytes(b"?")
    player = launch()
    state = player.do("tap saves", "tap export", "tap save")
    assert "导出完成" not in said(state)
    assert "导出不完整" in state["texts"]
    assert "世界 0123456789ab：存档文件已损坏" in said(state)
    assert "没有选择带上 1 首歌曲" in said(state)
    player.do("tap close", "tap with.music", "tap export", "tap save")
    names = [zipfile.ZipFile(file).namelist() for file in player.data_dir.glob("*.zip")]
    assert sorted("music/晴天.mp3" in each for each in names) == [False, True]


def profile_with_backups(folder, *states):
    with closing(Store(folder / "profile.db")) as profile:
        for records in states:
            profile.save(records)
            profile.back_up(Reason.BY_HAND, Progress())
    return Backups(folder / "profile.db")


def test_arrows_choose_a_backup_and_a_damaged_one_changes_nothing(launch, tmp_path):
    states = ({"journal/words": {"seconds": n}, "words/x": b"precious"} for n in (11, 22, 33))
    backups = profile_with_backups(tmp_path / "data", *states)
    oldest = backups.all()[-1].path
    oldest.write_bytes(oldest.read_bytes().replace(b"precious", b"PRECIOUS"))
    player = launch()
    state = player.do("tap saves", "tap backups", "key arrow_down", "key enter")
    assert "（手动备份，玩了 22 秒）？" in said(state)
    state = player.do("key escape", "key arrow_down", "key enter", "tap confirm")
    assert "这份备份已损坏，请换一份" in said(state)
    assert "这份备份已损坏" in player.do("tap close")["texts"]
    assert len(backups.all()) == 3


def test_an_import_shows_both_sides_and_takes_an_old_folder_by_touch(launch, tmp_path):
    profile_with_backups(tmp_path / "data", {"journal/words": {"seconds": 5}})
    (tmp_path / "data/old/worlds").mkdir(parents=True)
    profile_with_backups(tmp_path / "data/old", {"journal/words": {"seconds": 7200}})
    player = launch()
    player.touch("saves")
    state = player.do("tap import", "tap old", "tap profile.db")
    assert "这里玩了 5 秒，0 个成就；文件里玩了 2 小时 0 分，0 个成就" in state["texts"]
    assert "已导入的进度：表情猎手。" in player.do("tap replace.words", "tap confirm")["texts"]
    (tmp_path / "world.json").write_text("{}")
    assert "“世界列表”里导入" in said(player.do("tap close", f"drop {tmp_path}/world.json"))


def test_a_game_that_keeps_crashing_can_start_afresh_with_its_notes(launch, tmp_path):
    note = {"number": 1, "text": "买牛奶", "changed": 1e9}
    backups = profile_with_backups(
        tmp_path / "data", {"pod/notes/1": note, "pod/records": {"x": 1}}
    )
    for _ in range(2):
        with pytest.raises(AssertionError, match="脚本第"):
            launch().do("tap pod", "tap nothing of that name")
    player = launch()
    assert player.do("tap pod")["screen"] == "hub.recovery"
    assert "买牛奶" in player.do("tap reset", "key enter", "wait 0.5", "tap notes")["texts"]
    player.quit()
    (kept,) = (each for each in backups.all() if each.reason is Reason.RESET)
    for path, records in ((kept.path, b'{"x":1}'), (tmp_path / "data/profile.db", None)):
        with closing(Store(path, detached=True)) as store:
            assert store.read("pod/records") == records
    assert launch().do("tap pod")["screen"].startswith("pod")


def test_dropped_worlds_all_come_and_say_what_they_lack(launch, tmp_path):
    shutil.copytree(ROOT / "docs/example-pack", tmp_path / "data/packs/柿子")
    player = launch("--play", "sandbox", *NEAR)
    player.do(*NEW_WORLD, "key escape", "tap quit", "tap worlds", "tap export", "tap save")
    (file,) = player.data_dir.glob("*.json")
    (bad := tmp_path / "bad.json").write_text('{"format": "fangcun-world", "version": "2"}')
    other = launch("--play", "sandbox", *NEAR, data_dir=tmp_path / "other")
    state = other.do("tap worlds", f"drop {file}|{bad}|{file}")
    for news in (
        "导入不完整",
        "（导入）”",
        "内容包 柿子，这里没有",
        "bad.json",
        "version 的内容不对",
    ):
        assert news in said(state)
    assert sorted(path.suffix for path in (tmp_path / "other/worlds").iterdir()) == [".db"] * 2
    assert "大厅的“存档”" in said(other.do("tap close", f"drop {tmp_path}/all.zip"))
