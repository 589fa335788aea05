"""Backups, exports and imports, through the real input."""

import zipfile

import pytest

from tests.hub.test_play import NEAR, NEW_WORLD, command, said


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
