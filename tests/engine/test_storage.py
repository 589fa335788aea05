import errno
import os
import random
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from game.engine.jobs import CancelledError, Progress
from game.engine.saves import drafts, storage, storefile
from game.engine.saves.backups import Backups, Reason
from game.engine.saves.storage import Store, borrowed, open_profile
from game.engine.saves.storefile import BusyStoreError, DamagedStoreError, StoreError
from tests.caps import capped
from tests.player import ROOT

RECORDS = {f"thing/{n:03}": random.Random(n).randbytes(50 * n) for n in range(1, 120)}
DAMAGE = {
    "emptied": lambda data: b"",
    "halved": lambda data: data[: len(data) // 8192 * 4096],
    "a byte short": lambda data: data[:-1],
    "zeroed": lambda data: bytes(len(data)),
    "foreign": lambda data: b"hello\n" * 2048,
    "write version": lambda data: data[:18] + b"\x09" + data[19:],
    "a page lost": lambda data: data[:40960] + bytes(4096) + data[45056:],
    "one bit": lambda data: data.replace(RECORDS["thing/010"][:8], b"12345678"),
}


@pytest.fixture
def path(tmp_path):
    with closing(Store(tmp_path / "profile.db", backed_up=True)) as store:
        store.save(RECORDS)
    return tmp_path / "profile.db"


@contextmanager
def full_disk(size=0):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(store):
    return dict(store.records(Progress()))


def test_records_last_and_can_be_deleted(path):
    with closing(Store(path)) as store:
        store.save({"thing/001": None, "引号'\"; --": [1, 2], "empty": b""})
        assert "thing/001" not in store.keys("thing/")
    with closing(Store(path)) as store:
        assert store.load("引号'\"; --", list[int]) == [1, 2]
        assert (store.read("thing/001"), store.read("empty")) == (None, b"")


def test_a_record_of_the_wrong_shape_is_kept_aside(path):
    with closing(Store(path)) as store:
        store.save({"score": "high"})
        assert store.load("score", int) is None
        assert store.read("damaged/0/score") == b'"high"'


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_profile_is_set_aside_and_recovered_from_its_backup(path, kind):
    path.write_bytes(damaged := DAMAGE[kind](path.read_bytes()))
    with closing(open_profile(path)) as store:
        assert contents(store) == RECORDS
        assert "备份恢复" in store.problems.get_nowait()
    assert (path.parent / "damaged" / path.name).read_bytes() == damaged


def test_recovery_keeps_what_is_newer_than_the_backup_and_skips_a_bad_backup(path):
    with closing(Store(path, backed_up=True)) as store:
        store.save({"later": b"1"})
    Backups(path).all()[0].path.write_bytes(b"")
    path.write_bytes(DAMAGE["one bit"](path.read_bytes()))
    with closing(open_profile(path)) as store:
        assert contents(store) == RECORDS | {"later": b"1"}


def test_garbling_never_gives_a_wrong_record(path):
    clean, dice = path.read_bytes(), random.Random(3)
    for round_ in range(60):
        data = bytearray(clean)
        for _ in range(dice.choice((1, 4, 40))):
            data[dice.randrange(len(data) if round_ % 2 else 4 * 4096)] = dice.randrange(256)
        path.write_bytes(data)
        with capped(), closing(open_profile(path)) as store:
            if store.path:
                assert contents(store) == RECORDS
            else:
                assert "更新的版本" in store.problems.get_nowait()


def test_damage_met_while_open_stops_all_writing(path):
    path.write_bytes(DAMAGE["a page lost"](path.read_bytes()))
    before = path.read_bytes()
    with closing(Store(path)) as store:
        found = [store.read(key) for key in RECORDS]
        assert None in found
        assert isinstance(store.damage, DamagedStoreError)
        store.save({"new": b"1"})
        assert not store.flush()
        assert store.read("new") == b"1"
        with pytest.raises(DamagedStoreError):
            contents(store)
    assert path.read_bytes() == before


def test_a_newer_store_is_refused_untouched(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with closing(open_profile(path)) as store:
        store.save({"new": b"1"})
        assert "更新的版本" in store.problems.get_nowait()
    assert path.read_bytes() == before


def test_a_second_copy_is_locked_out(path):
    with closing(Store(path)) as first:
        with pytest.raises(BusyStoreError):
            Store(path)
        with pytest.raises(BusyStoreError), storefile.reading(path):
            pass
        first.save({"new": b"1"})
        assert first.flush()


def test_a_full_disk_keeps_the_last_save_and_retries(path):
    with closing(Store(path)) as store:
        with full_disk():
            store.save({"thing/001": b"new"})
            flushed = store.flush(), store.flush()
        assert flushed == (False, False)
        assert "保存失败" in store.problems.get_nowait()
        assert store.problems.empty()
        assert contents(store) == RECORDS | {"thing/001": b"new"}
        assert store.flush()


def test_a_read_only_store_opens_and_says_that_it_cannot_save(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    before = path.read_bytes()
    with closing(open_profile(path)) as store:
        store.save({"new": b"1"})
        with pytest.raises(StoreError, match="只读"):
            store.require_written()
        assert contents(store) == RECORDS | {"new": b"1"}
    assert path.read_bytes() == before


def crash(path, then=""):
    """Another program saves `latest`, does something more, and dies with its log unmerged."""
    script = f"""
import os, sys
from pathlib import Path
from game.engine.saves.storage import Store, exporting
from game.engine.saves.storefile import drafting
store = Store(Path(sys.argv[1]))
store.save({{"latest": b"1"}})
store.flush()
{then}
os._exit(0)"""
    subprocess.run([sys.executable, "-c", script, path], cwd=ROOT, check=True)
    assert storefile.log_of(path).stat().st_size


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_read_only_disk_gives_all_that_a_crash_left_in_the_log(path, monkeypatch):
    crash(path)
    monkeypatch.setattr(os, "access", lambda *_: False)
    before = files_in(path.parent)
    with closing(open_profile(path)) as store:
        assert store.problems.empty()
        assert contents(store) == RECORDS | {"latest": b"1"}
        store.save({"new": b"1"})
        with pytest.raises(StoreError, match="只读"):
            store.require_written()
    with storefile.reading(path) as db:
        assert storefile.read(db, "latest") == b"1"
    assert files_in(path.parent) == before


def test_a_store_opened_on_a_full_disk_is_read_and_later_written(tmp_path):
    storefile.build(path := tmp_path / "profile.db", RECORDS.items())
    with full_disk():
        store = open_profile(path)
        store.save({"new": b"1"})
        flushed = store.flush()
    with closing(store):
        assert not flushed
        assert contents(store) == RECORDS | {"new": b"1"}
        assert store.flush()
        with pytest.raises(BusyStoreError):
            Store(path)
    with closing(Store(path)) as store:
        assert store.read("new") == b"1"


def test_a_store_that_could_not_be_locked_never_overwrites_anothers_saves(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)
        first = Store(path)
    with closing(first):
        with closing(Store(path)) as second:
            second.save({"score": bytes(9000)})
        first.save({"score": b"1"})
        with pytest.raises(StoreError, match="另一个"):
            first.require_written()
    with closing(Store(path)) as store:
        assert store.read("score") == bytes(9000)


def test_a_second_window_starts_from_the_first_ones_profile_and_leaves_it_alone(path):
    with closing(Store(path)) as first:
        first.save({"latest": b"1"})
        first.flush()
        with closing(open_profile(path)) as second:
            assert "不会被保存" in second.problems.get_nowait()
            second.save({"mine": b"2", "latest": b"1"})
            assert contents(second) == RECORDS | {"latest": b"1", "mine": b"2"}
            assert second.unsaved_keys() == ["mine"]
        assert first.read("mine") is None
    assert not list(path.parent.rglob("*.draft"))


def test_a_store_that_another_program_is_writing_is_borrowed_whole(tmp_path):
    path, counts = tmp_path / "profile.db", set()
    command = [sys.executable, "-c", STEADY_WRITER, path]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as writer:
        try:
            writer.stdout.readline()
            while len(counts) < 30:
                with borrowed(path, tmp_path) as store:
                    store.verify(Progress())
                    counts.add(count := store.load("chest", int))
                    assert store.load("bag", int) == -count
                    assert store.read("land") == bytes([count % 256]) * 500_000
        finally:
            writer.kill()


STEADY_WRITER = """
import itertools, sys, time
from pathlib import Path
from game.engine.saves.storage import Store
store = Store(Path(sys.argv[1]))
for count in itertools.count(1):  # which fills the log, and starts it afresh, again and again
    store.save({"chest": count, "land": bytes([count % 256]) * 500_000, "bag": -count})
    store.flush()
    print(flush=True)
    time.sleep(0.01)
"""


def test_a_log_whose_store_was_deleted_is_kept_out_of_the_new_one(path):
    crash(path)
    path.unlink()
    with closing(open_profile(path)) as store:
        assert contents(store) == {}
        assert "备份" in store.problems.get_nowait()
    assert (path.parent / "damaged" / "profile.db-wal").exists()


def test_the_next_start_clears_the_drafts_of_killed_jobs_and_no_others(path, tmp_path_factory):
    usb, data = tmp_path_factory.mktemp("usb"), path.parent
    places = [usb / "a.zip", data / "worlds/a.db", data / "worlds/backups/a/1.bak"]
    places += [data / "screenshots/a.png", data / "backups/profile/1.bak", data / "damaged/a.db"]
    jobs = f"""
jobs = [exporting(store, Path({str(usb)!r}))]
jobs += [drafting(Path(place)) for place in {list(map(str, places))}]
for job in jobs:
    if draft := job.__enter__():
        draft.write_bytes(b"half")"""
    crash(path, jobs)
    assert len([*usb.iterdir(), *data.rglob("*.draft")]) == len(places)
    (data / "worlds" / "b.db.999999999.draft").touch()  # as version 0.1.0 named them
    kept = {usb / "论文.2024.draft", data / "worlds" / f"c.db.{os.getppid()}.fangcun.draft"}
    for file in kept:
        file.touch()
    with closing(open_profile(path)) as store:
        assert not store.keys("local/")
    assert {*usb.iterdir(), *data.rglob("*.draft")} == kept


def scanner(monkeypatch, holds):
    """As on Windows, while a virus scanner has a new file open."""
    rename, tries = Path.replace, iter(range(holds))

    def replace(source, target):
        if next(tries, None) is not None:
            raise PermissionError(errno.EACCES, "used by another process")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(drafts.time, "sleep", lambda seconds: None)


def test_a_new_file_that_a_virus_scanner_holds_is_waited_for(tmp_path, monkeypatch):
    scanner(monkeypatch, holds=5)
    with closing(open_profile(path := tmp_path / "profile.db")) as store:
        store.save({"new": b"1"})
        assert store.problems.empty()
    with closing(Store(path)) as store:
        assert store.read("new") == b"1"


def test_a_file_that_is_never_let_go_is_a_message_and_no_draft(tmp_path, monkeypatch):
    scanner(monkeypatch, holds=100)
    with pytest.raises(StoreError, match="权限"):
        storefile.build(tmp_path / "a.db", ())
    assert not list(tmp_path.iterdir())


def test_a_network_folder_gets_an_address_that_sqlite_accepts(path):
    share = PureWindowsPath(r"\\nas\家 1\profile.db")
    assert storefile.uri_of(share) == "file:////nas/%E5%AE%B6%201/profile.db"
    assert storefile.uri_of(PureWindowsPath("C:/a#b/c.db")) == "file:///C:/a%23b/c.db"
    assert storefile.uri_of(PurePosixPath("/a?b/c.db")) == "file:///a%3Fb/c.db"
    if os.name == "posix":  # where `//tmp/x` is `/tmp/x`, so a local folder stands in for a share
        uri = storefile.uri_of(PureWindowsPath(f"/{path}"))
        assert uri.startswith("file:////")
        with closing(sqlite3.connect(f"{uri}?immutable=1", uri=True)) as db:
            assert storefile.read(db, "thing/001") == RECORDS["thing/001"]


def test_a_backup_taken_during_saving_holds_whole_transactions(path, monkeypatch):
    monkeypatch.setattr(storage, "COPY_PAGES", 2)
    with closing(Store(path)) as store:
        copy = path.with_name("copy.db")
        copying = threading.Thread(target=store.copy_to, args=(copy, Progress()))
        copying.start()
        saves = 0
        while copying.is_alive():
            saves += 1
            store.save({"thing/001": saves, "thing/119": saves})
            store.flush()
    with closing(Store(copy)) as store:
        assert store.read("thing/001") == store.read("thing/119")
    assert saves > 1


def test_play_is_backed_up_without_closing(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "FIRST_BACKUP", 0)
    with closing(Store(path := tmp_path / "world.db", backed_up=True)) as store:
        store.save(RECORDS)
        deadline = time.monotonic() + 20
        while not Backups(path).all() and time.monotonic() < deadline:
            time.sleep(0.01)
        assert Backups(path).newest_good(Progress())


def test_a_cancelled_backup_leaves_nothing(path):
    progress, backups = Progress(), Backups(path)
    progress.cancelled, before = True, sorted(backups.folder.iterdir())
    with closing(Store(path)) as store, pytest.raises(CancelledError):
        backups.add(lambda draft: store.copy_to(draft, progress), Reason.BY_HAND)
    assert sorted(backups.folder.iterdir()) == before


WRITER = """
import sys
from pathlib import Path
from game.engine.saves.storage import open_profile
while True:
    store = open_profile(Path(sys.argv[1]))
    for _ in range(5):
        count = (store.load("chest", int) or 0) + 1
        store.save({"chest": count, "land": bytes([count % 256]) * 50_000, "bag": -count})
        store.flush()
        print(count, flush=True)
    store.close()
"""


def test_killed_at_any_moment_it_opens_with_every_finished_save(tmp_path):
    path, dice = tmp_path / "profile.db", random.Random(1)
    for _ in range(int(os.environ.get("FANGCUN_KILLS", "8"))):
        command = [sys.executable, "-c", WRITER, path]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as writer:
            first = writer.stdout.readline()
            time.sleep(dice.uniform(0, 0.08))
            writer.kill()
            finished = int((first + writer.stdout.read()).split()[-1])
        with closing(open_profile(path)) as store:
            count = store.load("chest", int)
            assert store.problems.empty()
            assert count >= finished
            assert store.load("bag", int) == -count
            assert store.read("land") == bytes([count % 256]) * 50_000
