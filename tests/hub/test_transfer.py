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

from game.catalog import CATALOG
from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.saves import storefile
from game.engine.saves.backups import Backups, Reason
from game.engine.saves.storage import Store, open_profile
from game.engine.text.learned import LearnedWords
from game.hub import importing, parts, sources, transfer
from game.hub.folders import FOLDERS, portable
from game.pod.album import AlbumIndex, PhotoInfo
from game.pod.rules.music.catalogue import Playlist
from game.pod.rules.notes import TextNote
from game.sandbox.trial import Inspector
from game.words.rules.entries import make_entry
from game.words.rules.lists import WordList
from game.words.saves import Shelf
from tests.caps import capped
from tests.engine.test_storage import contents, crash, full_disk
from tests.player import ROOT

PARTS = parts.parts_of(CATALOG)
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
        bundle = importing.inspect(file, PARTS, self.profile, Progress())
        self.report = importing.import_all(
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
    assert importing.clashes(
        importing.inspect(file, PARTS, mine.profile, Progress()), mine.profile
    ) == ["rogue"]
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
    importing.restore_profile(mine.profile, replaced.path, Progress())
    assert contents(mine.profile) == {"rogue/records": b"mine"}
    importing.restore_profile(mine.profile, backups.all()[0].path, Progress())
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


def test_a_garbled_file_brings_only_what_is_whole_and_names_the_rest(file, mine):
    clean, rng = file.read_bytes(), random.Random(4)
    places = [*range(400), *range(len(clean) - 500, len(clean))]
    for _ in range(400):
        data = bytearray(clean[: rng.choice([len(clean)] * 9 + [rng.randrange(1, len(clean))])])
        data[rng.choice(places) % len(data)] ^= 1 << rng.randrange(8)
        file.write_bytes(data)
        try:
            with capped():
                added = mine.bring(file)
        except PlayerError:
            assert untouched(mine)
            continue
        assert set(mine.worlds()) <= {b"mine", b"theirs", b"x" * 20_000}
        assert mine.profile.read("words/progress") in (b"3", None)
        assert mine.report.left_out or (added, mine.profile.read("words/progress")) == (2, b"3")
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
    preview = importing.inspect(tmp_path / "b.zip", PARTS, mine.profile, Progress())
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


@pytest.mark.parametrize("form", ["export", "data folder"])
def test_the_cache_never_travels(mine, fresh, tmp_path, form):
    """On Windows it lies inside the data folder."""
    mine.put(FILES | {"Cache/looks-0.fangcun-cache": b"tables"})
    mine.send(tmp_path / "b.zip")
    assert b"fangcun-cache" not in (tmp_path / "b.zip").read_bytes()
    fresh.bring(tmp_path / "b.zip" if form == "export" else mine.folder)
    assert fresh.files() == FILES
    assert list(fresh.folder.rglob("*.fangcun-cache")) == []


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


PACK = {"packs/茶/a.toml": b"first of the pack", "packs/茶/b.toml": b"second of the pack"}
SHOTS = {"screenshots/a.png": b"first picture", "screenshots/b.png": b"second picture"}
NAMED = '{"name":"桃源","seed":1}'.encode()


@pytest.fixture
def rich(mine, tmp_path):
    mine.put(PACK | SHOTS)
    storefile.build(mine.folder / "worlds" / f"{WORLD}.db", [("meta", NAMED), ("x", b"its land")])
    mine.profile.save({"rogue/records": b"best scores"})
    mine.profile.flush()
    mine.send(tmp_path / "b.zip")
    return tmp_path / "b.zip"


@pytest.mark.parametrize(
    ("hit", "says", "files", "worlds"),
    [
        (b"first picture", "screenshots/a.png", [*PACK, "screenshots/b.png"], 1),
        (b"second of the pack", "内容包 茶", SHOTS, 1),
        (b"its land", "世界", PACK | SHOTS, 0),
        (b"best scores", "小游戏的进度", PACK | SHOTS, 1),
    ],
)
def test_one_bad_byte_costs_only_the_part_that_it_is_in(rich, fresh, hit, says, files, worlds):
    rich.write_bytes(rich.read_bytes().replace(hit, hit.upper()))
    assert (fresh.bring(rich), set(fresh.files())) == (worlds, set(files))
    assert says in fresh.report.left_out[-1]
    assert contents(fresh.profile) == ({} if "进度" in says else {"rogue/records": b"best scores"})


@pytest.mark.parametrize(
    ("cut", "files"), [(b"second of", []), (b"second picture", [*PACK, "screenshots/a.png"])]
)
def test_a_file_cut_short_gives_what_comes_before_the_cut(rich, fresh, cut, files):
    rich.write_bytes(rich.read_bytes().partition(cut)[0])
    assert (fresh.bring(rich), set(fresh.files())) == (1, set(files))
    assert fresh.report.left_out[0] == sources.CUT_SHORT
    assert contents(fresh.profile) == {"rogue/records": b"best scores"}


@pytest.mark.parametrize("form", ["unpacked", "unpacked/manifest.json", "old", "old/profile.db"])
def test_an_unpacked_export_or_an_old_data_folder_imports(rich, mine, fresh, tmp_path, form):
    shutil.unpack_archive(rich, tmp_path / "unpacked")
    old = shutil.copytree(mine.folder, tmp_path / "old")  # as a kill leaves it, with its log
    before = {path: path.read_bytes() for path in old.rglob("*") if path.is_file()}
    assert (fresh.bring(tmp_path / form), fresh.files()) == (1, PACK | SHOTS)
    assert contents(fresh.profile) == {"rogue/records": b"best scores"}
    assert (fresh.bring(rich), fresh.report.left_out) == (0, [])
    assert before == {path: path.read_bytes() for path in old.rglob("*") if path.is_file()}


def test_a_lone_world_or_backup_imports_but_never_the_profile_in_use(rich, mine, fresh):
    mine.profile.back_up(Reason.BY_HAND, Progress())
    assert fresh.bring(mine.folder / "worlds" / f"{WORLD}.db") == 1
    assert fresh.bring(Backups(mine.profile.path).all()[0].path) == 0
    assert contents(fresh.profile) == {"rogue/records": b"best scores"}
    for own in (fresh.folder, fresh.profile.path):
        with pytest.raises(PlayerError, match="正在用"):
            fresh.bring(own)


def test_another_state_of_a_world_gets_a_name_of_its_own_once(rich, fresh):
    storefile.build(fresh.folder / "worlds" / f"{WORLD}.db", [("meta", NAMED)])
    assert (fresh.bring(rich), fresh.bring(rich)) == (1, 0)
    assert {json.loads(meta)["name"] for meta in fresh.worlds()} == {"桃源", "桃源（导入）"}


def test_progress_that_was_only_saved_again_is_no_clash(mine, fresh, tmp_path):
    mine.profile.save({"journal/words": b'{"seconds":1,"left_off":""}'})
    fresh.profile.save({"journal/words": b'{"left_off":"","seconds":1.0}'})
    mine.send(tmp_path / "b.zip")
    preview = importing.inspect(tmp_path / "b.zip", PARTS, fresh.profile, Progress())
    assert importing.clashes(preview, fresh.profile) == []


def test_lyrics_are_no_songs_and_an_earlier_export_is_no_screenshot(mine, fresh, tmp_path):
    mine.put(SONGS | {"music/专辑/晴天.lrc": b"", "screenshots/方寸-全部存档20300101.zip": b""})
    assert mine.send(tmp_path / "b.zip", ["music"]).items == {"music": 1}
    fresh.bring(tmp_path / "b.zip")
    assert (len(fresh.files()), fresh.report.items) == (2, {"music": 1})


def test_no_record_is_dropped_without_a_word(mine, fresh, tmp_path):
    mine.profile.save({"playback/queue": b"{}", "keyboard/words": b"{}", "chess/board": b"1"})
    mine.send(tmp_path / "b.zip")
    fresh.bring(tmp_path / "b.zip")
    assert fresh.profile.read("playback/queue") == b"{}"
    assert fresh.report.left_out == ["chess 的记录：这个版本用不上"]


def test_a_path_that_this_system_refuses_costs_only_that_file(rich, fresh, monkeypatch):
    def touch(path):
        if path.name == "a.png":
            raise FileNotFoundError(2, "as Windows says of a long path")

    monkeypatch.setattr(Path, "touch", touch)
    assert (fresh.bring(rich), set(fresh.files())) == (1, {*PACK, "screenshots/b.png"})
    assert fresh.report.left_out == ["screenshots/a.png：这台电脑不接受它的路径，可能太长了"]


def belongings(who, songs):
    entries = [make_entry(who, "🍎", "")]
    return {
        "pod/app": who,
        "pod/notes/1": TextNote(1, "欢迎", 1.0),
        "pod/notes/2": TextNote(2, who, 1.0),
        "pod/album": AlbumIndex({"shot-1": PhotoInfo(who, 1, 1)}, 1),
        "pod/photo/shot-1.jpg": who.encode(),
        "pod/music/playlists": [Playlist("", songs), Playlist(who)],
        "words/progress": {"earned": [who]},
        "words/lists/1": WordList(own_entries=tuple(entries)),
        "keyboard/words": {"scores": {"ni": {who: 1.0}}},
    }


@pytest.mark.parametrize(("replaced", "kept"), [([], "HERE"), (["pod", "words"], "THERE")])
def test_what_a_player_made_is_added_whichever_progress_is_kept(
    mine, fresh, tmp_path, replaced, kept
):
    mine.profile.save(belongings("THERE", ["a", "b"]))
    fresh.profile.save(belongings("HERE", ["b", "c"]))
    mine.send(tmp_path / "b.zip")
    profile, both = fresh.profile, [kept, *{"HERE", "THERE"} - {kept}]
    for added in (5, 0):
        fresh.bring(tmp_path / "b.zip", replaced)
        assert sorted(fresh.report.made.values()) == [1] * added
        notes = [profile.load(f"pod/notes/{n}", TextNote) for n in (1, 2, 3)]
        assert [(note.number, note.text) for note in notes] == list(enumerate(["欢迎", *both], 1))
        shots = profile.load("pod/album", AlbumIndex).shots
        photos = [(info.title, profile.read(f"pod/photo/{n}.jpg")) for n, info in shots.items()]
        assert photos == [(who, who.encode()) for who in both]
        liked, *named = profile.load("pod/music/playlists", list[Playlist])
        assert (sorted(liked.songs), [each.name for each in named]) == (["a", "b", "c"], both)
        lists = Shelf(profile).lists.values()
        assert [each.entries[0].word for each in lists] == both
        assert len({each.name for each in lists}) == 2
        assert set(LearnedWords.load(profile).words()) == set(both)
        assert profile.load("pod/app", str) == kept


@pytest.mark.parametrize("played_here", [False, True])
def test_the_one_word_list_of_the_first_release_comes_once(mine, fresh, tmp_path, played_here):
    design = {"own_entries": [make_entry("kayak", "🛶", "")]}
    mine.profile.save({"words/design": design, "words/progress": {}})
    fresh.profile.save({"words/progress": {"earned": ["x"]} if played_here else None})
    mine.send(tmp_path / "b.zip")
    for _ in range(2):
        fresh.bring(tmp_path / "b.zip")
        assert [each.entries[0].word for each in Shelf(fresh.profile).lists.values()] == ["KAYAK"]
