import json
import os
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

from game.engine import storefile
from game.engine.backups import Backups, Reason
from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.storage import Store, open_profile
from game.hub import transfer
from game.hub.folders import FOLDERS, portable
from game.sandbox.trial import Inspector
from tests.caps import capped
from tests.engine.test_storage import contents, crash, full_disk
from tests.player import ROOT

PARTS = ("rogue", "words", "settings")
THEIRS = {"rogue/run": b"1", "journal/rogue": b"2", "words/progress": b"3", "keys/rogue": b"4"}
WORLD = "0123456789ab"


class Computer:
    def __init__(self, folder, records, worlds):
        self.folder, self.profile = folder, Store(folder / "profile.db")
        self.inspector = Mock()  # which passes everything
        self.profile.save(records)
        self.profile.flush()
        for name, value in worlds.items():
            storefile.build(folder / "worlds" / f"{name}.db", [("meta", value)])

    def worlds(self):
        found = []
        for path in (self.folder / "worlds").glob("*"):
            with closing(Store(path)) as store:
                found.append(store.read("meta"))
        return sorted(found)

    def bring(self, file, replaced=()):
        bundle = transfer.inspect(file, PARTS, Progress())
        self.report = transfer.import_all(
            bundle, replaced, self.profile, self.folder, self.inspector, Progress()
        )
        return self.report.worlds

    def send(self, file, chosen=(), profile=None):
        profile = profile or self.profile
        return transfer.export_all(profile, self.folder, (), file, Progress(), chosen)

    def put(self, files):
        for name, data in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(data)

    def files(self):
        found = (file for name in FOLDERS for file in (self.folder / name).rglob("*"))
        return {f.relative_to(self.folder).as_posix(): f.read_bytes() for f in found if f.is_file()}


@pytest.fixture
def file(tmp_path):
    worlds = {WORLD: b"theirs", "renamed by hand": b"x" * 20_000}
    theirs = Computer(tmp_path / "theirs", THEIRS | {"window": b"[1,1]", "local/x": b"/"}, worlds)
    (theirs.folder / "worlds" / "broken.db").write_bytes(b"")
    with closing(theirs.profile):
        assert theirs.send(tmp_path / "a.zip").left_out == ["世界 broken：存档文件已损坏"]
    return tmp_path / "a.zip"


@pytest.fixture
def mine(tmp_path):
    computer = Computer(tmp_path / "mine", {"rogue/records": b"mine"}, {WORLD: b"mine"})
    with closing(computer.profile):
        yield computer


def untouched(mine):
    return (contents(mine.profile), mine.worlds()) == ({"rogue/records": b"mine"}, [b"mine"])


def test_nothing_is_overwritten_unasked(file, mine):
    assert transfer.clashes(transfer.inspect(file, PARTS, Progress()), mine.profile) == ["rogue"]
    assert mine.bring(file) == 2
    assert contents(mine.profile) == {
        "rogue/records": b"mine", "words/progress": b"3", "keys/rogue": b"4",
    }  # fmt: skip
    assert mine.worlds() == [b"mine", b"theirs", b"x" * 20_000]


def test_a_game_is_replaced_whole_and_a_second_import_adds_nothing(file, mine):
    mine.bring(file, ["rogue"])
    assert contents(mine.profile) == THEIRS
    assert mine.bring(file) == 0


def test_what_an_import_replaced_stays_and_can_be_restored(file, mine):
    mine.bring(file, ["rogue"])
    for number in range(10):
        mine.profile.save({"words/progress": number})
        mine.profile.flush()
        mine.profile.back_up(Reason.TIMED, Progress())
    backups = Backups(mine.profile.path)
    (replaced,) = (each for each in backups.all() if each.reason is Reason.IMPORT)
    present = contents(mine.profile)
    transfer.restore_profile(mine.profile, replaced.path, Progress())
    assert contents(mine.profile) == {"rogue/records": b"mine"}
    transfer.restore_profile(mine.profile, backups.all()[0].path, Progress())
    assert contents(mine.profile) == present


def rewritten(file, changes):
    with zipfile.ZipFile(file) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (entries | changes).items():
            archive.writestr(name, data)


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"manifest.json": b'{"format":"fangcun-profile","version":9}'}, "更新的版本"),
        ({"manifest.json": b"[]"}, "不是方寸"),
        ({"worlds/../../outside.records": b""}, "不是方寸"),
        ({"worlds/0123456789ab.records": b"\x01\x00\xff\xff\xff\xffk"}, "已损坏"),
        ({"profile.records": b"\x01\x00\x00\x00\x00\x00k" * 100_001}, "太大"),
    ],
)
def test_a_bad_file_says_why_and_changes_nothing(file, mine, changes, says):
    rewritten(file, changes)
    with pytest.raises(PlayerError, match=says):
        mine.bring(file, ["rogue"])
    assert untouched(mine)


def test_a_full_disk_changes_nothing(file, mine):
    with pytest.raises(PlayerError, match="磁盘"), full_disk(16_384):
        mine.bring(file)
    assert untouched(mine)


def test_worlds_are_taken_back_if_the_profile_cannot_be_written(file, mine):
    rewritten(file, {"profile.records": b"\x07\x00\x00\x00\x10\x00words/x" + bytes(1 << 20)})
    with pytest.raises(PlayerError, match="磁盘"), full_disk(200_000):
        mine.bring(file)
    assert untouched(mine)


def test_a_garbled_file_imports_whole_or_not_at_all(file, mine):
    clean, rng = file.read_bytes(), random.Random(4)
    places = [*range(400), *range(len(clean) - 500, len(clean))]
    for _ in range(400):
        data = bytearray(clean[: rng.choice([len(clean)] * 9 + [rng.randrange(len(clean))])])
        data[rng.choice(places) % len(data)] ^= 1 << rng.randrange(8)
        file.write_bytes(data)
        try:
            with capped():
                added = mine.bring(file)
        except PlayerError:
            assert untouched(mine)
            continue
        assert (added, mine.profile.read("words/progress")) == (2, b"3")
        mine.profile.save({"words/progress": None, "keys/rogue": None})
        for path in (mine.folder / "worlds").glob("*"):
            if path.stem != WORLD:
                path.unlink()


def test_a_world_that_cannot_be_saved_is_exported_as_it_is_in_memory(mine, tmp_path):
    with closing(Store(mine.folder / "worlds" / f"{WORLD}.db")) as world:
        with full_disk():
            world.save({"meta": b"unsaved"})
            assert not world.flush()
        file = tmp_path / "b.zip"
        report = transfer.export_all(mine.profile, mine.folder, [world], file, Progress())
        assert report.left_out == []
    with zipfile.ZipFile(file) as archive:
        assert archive.read(f"worlds/{WORLD}.records").endswith(b"metaunsaved")


@pytest.fixture
def fresh(tmp_path):
    computer = Computer(tmp_path / "fresh", {}, {})
    with closing(computer.profile):
        yield computer


def test_a_second_window_exports_what_the_first_has_saved_by_now(mine, fresh, tmp_path):
    with (
        closing(open_profile(mine.profile.path)) as second,
        closing(Store(mine.folder / "worlds" / f"{WORLD}.db")) as world,
    ):
        for store, key in ((mine.profile, "words/progress"), (world, "meta")):
            store.save({key: b"later"})
            store.flush()
        assert mine.send(tmp_path / "b.zip", profile=second).left_out == []
        second.save({"rogue/records": b"played here"})
        assert "这个窗口里" in mine.send(tmp_path / "c.zip", profile=second).left_out[0]
    fresh.bring(tmp_path / "b.zip")
    assert contents(fresh.profile) == {"rogue/records": b"mine", "words/progress": b"later"}
    assert fresh.worlds() == [b"later"]
    assert not list(tmp_path.rglob("*.draft"))


def test_a_read_only_disk_is_exported_whole_after_a_crash(mine, tmp_path, monkeypatch):
    crash(mine.folder / "worlds" / f"{WORLD}.db")
    storefile.build(path := tmp_path / "profile.db", [("rogue/run", b"1")])
    crash(path)
    monkeypatch.setattr(os, "access", lambda *_: False)
    with closing(open_profile(path)) as profile:
        assert mine.send(tmp_path / "b.zip", profile=profile).left_out == []
    with zipfile.ZipFile(tmp_path / "b.zip") as archive:
        assert b"latest1" in archive.read(f"worlds/{WORLD}.records")
        assert b"latest1" in archive.read("profile.records")
        assert b"local/" not in archive.read("profile.records")


def test_a_profile_that_cannot_be_read_is_named_by_the_export_and_the_import(mine, tmp_path):
    storefile.build(path := tmp_path / "profile.db", ())
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    with closing(open_profile(path)) as profile:
        report = mine.send(tmp_path / "b.zip", profile=profile)
    assert report.left_out == ["设置和小游戏的进度：存档来自更新的版本，请先升级游戏"]
    preview = transfer.inspect(tmp_path / "b.zip", PARTS, Progress())
    assert (preview.manifest.left_out, preview.manifest.worlds) == (report.left_out, 1)


FILES = {"screenshots/桃源.png": b"1", "blueprints/塔.schem": b"2", "packs/柿子/items/a.toml": b""}
SONGS = {"music/专辑/晴天.mp3": b"3"}


def test_files_travel_and_songs_only_by_choice(mine, fresh, tmp_path):
    mine.put(FILES | SONGS | {"packs/柿子/.git/config": b"", "logs/a.log": b""})
    os.utime(mine.folder / "screenshots/桃源.png", (1.7e9, 1.7e9))
    assert mine.send(tmp_path / "b.zip").items == {"screenshots": 1, "blueprints": 1, "packs": 1}
    fresh.bring(tmp_path / "b.zip")
    assert fresh.files() == FILES
    assert (fresh.folder / "screenshots/桃源.png").stat().st_mtime == 1.7e9
    mine.send(tmp_path / "c.zip", ["music"])
    fresh.bring(tmp_path / "c.zip")
    assert (fresh.files(), fresh.report.items) == (FILES | SONGS, {"music": 1})


def test_no_file_is_overwritten_and_two_versions_of_a_pack_never_mix(mine, fresh, tmp_path):
    mine.put(FILES)
    fresh.put(ours := {"screenshots/桃源.png": b"ours", "packs/柿子/blocks/b.toml": b""})
    mine.send(tmp_path / "b.zip")
    for _ in range(2):
        fresh.bring(tmp_path / "b.zip")
        assert fresh.files() == ours | {"screenshots/桃源-2.png": b"1", "blueprints/塔.schem": b"2"}
        assert fresh.report.left_out == ["内容包 柿子：这里已有同名而内容不同的一份，保持不变"]


def test_a_file_that_cannot_be_read_is_named(mine, tmp_path, monkeypatch):
    def refuse(path, *arguments, **options):
        if path.suffix == ".png":
            raise PermissionError(13, "no")
        return real(path, *arguments, **options)

    mine.put(FILES)
    (mine.folder / "packs/柿子/loop").symlink_to(mine.folder / "packs")
    real = Path.open
    monkeypatch.setattr(Path, "open", refuse)
    assert mine.send(tmp_path / "b.zip").left_out == ["screenshots/桃源.png：没有访问权限"]


def test_a_pack_or_a_world_that_would_not_play_is_left_out_and_named(mine, fresh, tmp_path):
    shutil.copytree(ROOT / "docs/example-pack", mine.folder / "packs/renamed")
    shutil.copytree(ROOT / "docs/example-pack", fresh.folder / "packs/example")
    mine.put({"packs/tea/items/a.toml": b'[tea_x]\nname = "tea"\nicon = "grain #336633"'})
    (sample,) = (ROOT / "tests/samples/0.1.0/worlds").glob("*.db")
    shutil.copy(sample, mine.folder / "worlds")
    records = [("meta", '{"name":"坏","seed":1}'.encode()), ("sky", b'{"days":-1}')]
    storefile.build(mine.folder / "worlds" / f"{WORLD}.db", records)
    mine.send(tmp_path / "b.zip")
    fresh.inspector = Inspector(fresh.folder)
    assert fresh.bring(tmp_path / "b.zip") == 1
    pack, world = fresh.report.left_out
    assert pack.startswith("内容包 renamed：")
    assert world == "世界“坏”：已损坏，sky.days 的内容不对"
    assert sorted(path.name for path in (fresh.folder / "packs").iterdir()) == ["example", "tea"]
    fresh.inspector.check_content()


def test_files_are_taken_back_if_the_import_fails(mine, fresh, tmp_path):
    mine.put(FILES)
    mine.profile.save({"words/x": bytes(1 << 20)})
    mine.send(tmp_path / "b.zip")
    with pytest.raises(PlayerError, match="磁盘"), full_disk(200_000):
        fresh.bring(tmp_path / "b.zip")
    assert (fresh.files(), fresh.worlds(), contents(fresh.profile)) == ({}, [], {})
    assert not list(tmp_path.rglob("*.draft"))


def test_an_export_unpacked_and_zipped_again_still_imports(mine, fresh, tmp_path):
    mine.put(FILES)
    mine.send(tmp_path / "b.zip")
    with (
        zipfile.ZipFile(tmp_path / "b.zip") as old,
        zipfile.ZipFile(tmp_path / "c.zip", "w", zipfile.ZIP_DEFLATED) as new,
    ):
        new.mkdir("saves")
        new.writestr("__MACOSX/saves/._manifest.json", b"x")
        for name in old.namelist():
            new.writestr(f"saves/{name}".encode("gbk").decode("cp437"), old.read(name))
    assert (fresh.bring(tmp_path / "c.zip"), fresh.files()) == (1, FILES)


def test_a_file_of_version_1_imports(fresh, tmp_path):
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as archive:
        archive.writestr("profile.records", b"\x09\x00\x01\x00\x00\x00rogue/run7")
        archive.writestr(f"worlds/{WORLD}.records", b"\x04\x00\x01\x00\x00\x00metax")
        archive.writestr("manifest.json", '{"format":"fangcun-profile","version":1,"worlds":1}')
    fresh.bring(tmp_path / "old.zip")
    assert (contents(fresh.profile), fresh.worlds()) == ({"rogue/run": b"7"}, [b"x"])


@pytest.mark.parametrize(
    "name", ["packs/../profile.db", "/packs/a", "screenshots", "worlds/a.db", "packs/..\\..\\a"]
)
def test_no_name_in_a_file_leads_out_of_the_travelling_folders(file, mine, tmp_path, name):
    manifest = {"format": "fangcun-profile", "version": 2, "worlds": 2, "files": [[name, 0, 0]]}
    rewritten(file, {"manifest.json": json.dumps(manifest), "x": b""})
    with suppress(PlayerError):
        mine.bring(file)
    empty = [path for path in tmp_path.rglob("*") if path.is_file() and not path.stat().st_size]
    strays = {path.name for path in empty if path.parent != mine.folder / "packs"}
    assert strays <= {"broken.db", "profile.db-wal"}


def test_names_become_ones_that_every_system_takes():
    names = ("a:b?.mp3", "CON.png", "end.", "长" * 200 + ".png", "..\\x")
    assert list(map(portable, names)) == [
        "a_b_.mp3",
        "_CON.png",
        "end_",
        "长" * 66 + ".png",
        ".._x",
    ]


@pytest.mark.parametrize("replaced", [[], ["words"]])
def test_word_lists_are_added_whichever_progress_is_kept(mine, fresh, tmp_path, replaced):
    mine.profile.save({"words/progress": b"1", "words/lists/1": b"A", "words/lists/2": b"B"})
    fresh.profile.save({"words/progress": b"2", "words/lists/1": b"b", "words/lists/3": b"C"})
    mine.send(tmp_path / "b.zip")
    for added in (2, 0):
        fresh.bring(tmp_path / "b.zip", replaced)
        lists = [fresh.profile.read(f"words/lists/{number}") for number in range(1, 6)]
        assert (lists, fresh.report.collected) == ([b"b", b"A", b"C", b"B", None], added)
