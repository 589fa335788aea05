import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from game.engine import cache
from game.engine.cache import cached


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FANGCUN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def tables(*inputs, made):
    def make():
        made.append(inputs)
        return {"odd": np.arange(3, dtype=np.uint8), "wide": np.eye(3)[:, :2], "name": "石头"}

    found = cached("tables", dict, make, *inputs)
    assert found["odd"].tolist() == [0, 1, 2]
    assert found["wide"].tolist() == [[1, 0], [0, 1], [0, 0]]
    assert found["wide"].flags.aligned
    assert found["name"] == "石头"


def test_a_result_is_made_once_for_the_same_inputs():
    made = []
    for seed in (1, 10**30, 1, 10**30):
        tables(seed, made=made)
    assert made == [(1,), (10**30,)]


def test_an_entry_damaged_or_cut_short_anywhere_is_made_again(folder):
    tables(made=(made := []))
    (file,) = folder.iterdir()
    whole = file.read_bytes()
    places = [*range(0, len(whole) - 8, 16), *range(len(whole) - 8, len(whole))]
    for at in places:
        for spoilt in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            file.write_bytes(spoilt)
            tables(made=made)
    assert len(made) == 1 + 2 * len(places)
    assert file.read_bytes() == whole


def test_a_folder_that_cannot_be_written_only_costs_time(folder):
    folder.write_text("in the way")
    made = []
    tables(made=made)
    tables(made=made)
    assert len(made) == 2


def test_a_full_disk_leaves_nothing_behind(folder, monkeypatch):
    def write_half(file, data):
        with file.open("wb") as opened:
            opened.write(data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    tables(made=[])
    assert list(folder.iterdir()) == []


def test_many_writers_and_pruners_at_once_all_get_their_own_results(monkeypatch):
    def ask(number):
        found = cached("row", np.ndarray, lambda: np.full(50_000, number % 5), number % 5)
        return found.tolist() == [number % 5] * 50_000

    monkeypatch.setattr(cache, "MOST_ENTRIES", 3)
    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(ask, range(120)))


def test_an_entry_cannot_pass_for_another(folder):
    cached("number", int, lambda: 1, "one")
    (one,) = folder.iterdir()
    cached("number", int, lambda: 2, "two")
    (two,) = set(folder.iterdir()) - {one}
    one.replace(two)
    assert cached("number", int, lambda: 2, "two") == 2


def test_the_first_launch_gets_what_later_ones_do():
    first, later = (cached("pair", dict, lambda: {"pair": (1, 2)}) for _ in range(2))
    assert first == later


def test_an_entrys_bytes_are_never_taken_for_objects(folder):
    tables(made=(made := []))
    (file,) = folder.iterdir()
    body = file.read_bytes()[:-4].replace(b"\xa3<f8", b"\xa3|O8")
    file.write_bytes(body + cache._checksum(body, file.name))
    tables(made=made)
    assert len(made) == 2


def test_the_folder_stays_within_its_size(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    for size in (1000, 1001, 1002, 9000, 1003):
        assert len(cached("zeros", bytes, lambda size=size: bytes(size), size)) == size
        assert sum(file.stat().st_size for file in folder.iterdir()) <= 2500


def test_the_least_recently_used_go_and_other_files_stay(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 2)
    made = []
    tables("kept", made=made)
    (folder / "notes.txt").touch()
    for other in range(3):
        for file in folder.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
        tables("kept", made=made)
        tables(other, made=made)
    assert made == [("kept",), (0,), (1,), (2,)]
    assert len(list(folder.iterdir())) == 3
    assert (folder / "notes.txt").exists()


@pytest.mark.parametrize(
    ("frozen", "changed"),
    [(False, "game/a/b.py"), (False, "models_procedural/c.py"), (False, "config/d/e.toml"),
     (True, "fangcun"), (True, "config/d/e.toml")],
)  # fmt: skip
def test_a_changed_program_finds_nothing(tmp_path, monkeypatch, frozen, changed):
    for name in ("game/a/b.py", "models_procedural/c.py", "config/d/e.toml", "fangcun"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("1")
        os.utime(tmp_path / name, (0, 0))
    for name, value in {"ROOT": tmp_path, "CONFIG": tmp_path / "config", "FROZEN": frozen}.items():
        monkeypatch.setattr(cache, name, value)
    monkeypatch.setattr(cache, "_program", cache._program.__wrapped__)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "fangcun"))
    made = []
    tables(made=made)
    tables(made=made)
    (tmp_path / changed).write_text("2")
    tables(made=made)
    assert len(made) == 2
