import random
import zipfile
from contextlib import closing

import pytest

from game.engine import storefile
from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.storage import Store
from game.hub import transfer
from tests.caps import capped
from tests.engine.test_storage import contents, full_disk

PARTS = ("rogue", "words", "settings")
THEIRS = {"rogue/run": b"1", "journal/rogue": b"2", "words/progress": b"3", "keys/rogue": b"4"}
WORLD = "0123456789ab"


class Computer:
    def __init__(self, folder, records, worlds):
        self.folder, self.profile = folder, Store(folder / "profile.db")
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
        return transfer.import_all(bundle, replaced, self.profile, self.folder, Progress())


@pytest.fixture
def file(tmp_path):
    worlds = {WORLD: b"theirs", "renamed by hand": b"x" * 20_000}
    theirs = Computer(tmp_path / "theirs", THEIRS | {"window": b"[1,1]"}, worlds)
    (theirs.folder / "worlds" / "broken.db").write_bytes(b"")
    with closing(theirs.profile):
        left_out = transfer.export_all(
            theirs.profile, theirs.folder, (), tmp_path / "a.zip", Progress()
        )
    assert left_out == ["broken.db：存档文件已损坏"]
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
    assert len(list((mine.folder / "backups").rglob("*.bak"))) == 1
    assert mine.bring(file) == 0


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
    clean, dice = file.read_bytes(), random.Random(4)
    places = [*range(400), *range(len(clean) - 500, len(clean))]
    for _ in range(400):
        data = bytearray(clean[: dice.choice([len(clean)] * 9 + [dice.randrange(len(clean))])])
        data[dice.choice(places) % len(data)] ^= 1 << dice.randrange(8)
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
        assert not transfer.export_all(mine.profile, mine.folder, [world], file, Progress())
    with zipfile.ZipFile(file) as archive:
        assert archive.read(f"worlds/{WORLD}.records").endswith(b"metaunsaved")
