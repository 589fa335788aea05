"""Which backups stay."""

import datetime
import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.saves import storage
from game.engine.saves.backups import (
    AUTOMATIC,
    DAY,
    HOUR,
    MINUTE,
    WEEK,
    Backup,
    Backups,
    Reason,
    thinned,
)
from game.engine.saves.storage import Store

START = datetime.datetime(2030, 1, 7, 9)
AMPLE = 1e12


def after(events, room=AMPLE):
    """What is left, newest first, of backups of one byte made at those times for those reasons."""
    backups = []
    for serial, (taken, reason) in enumerate(events):
        backups.insert(0, Backup(serial, taken, Path(), reason, 1))
        gone = thinned(backups, room)
        backups = [each for each in backups if each not in gone]
    return backups


def evenings(days):
    """Three hours of play a day."""
    return [
        (START + d * DAY + n * 10 * MINUTE, Reason.TIMED) for d in range(days) for n in range(18)
    ]


def spans(backups):
    ages = [backups[0].taken - each.taken for each in backups[1:]]
    limits = ((0 * HOUR, HOUR), (HOUR, DAY), (DAY, WEEK), (WEEK, 9 * WEEK))
    return [sum(low < age <= high for age in ages) for low, high in limits]


def test_automatic_backups_thin_out_by_minutes_hours_days_and_weeks():
    left = after(evenings(70))
    assert spans(left) == [5, 2, 8, 7]
    assert len(left) == 23


def test_with_little_room_they_still_span_every_age():
    left = after(evenings(30), room=8)
    assert len(left) == 8
    assert all(spans(left))
    assert len(after(evenings(3), room=0)) == 2


def test_a_long_absence_or_a_wrong_clock_costs_next_to_nothing():
    before = after(evenings(20))
    for jump in (400 * DAY, -400 * DAY):
        later = after([*evenings(20), (START + jump, Reason.TIMED)])
        assert len(set(before) - set(later)) <= 4  # the oldest of each length


@given(
    st.lists(st.tuples(st.integers(-(10**4), 10**6), st.sampled_from(Reason)), max_size=60),
    st.integers(0, 40),
)
def test_short_visits_flush_nothing_and_only_automatic_backups_go(made, room):
    events = [(START + minutes * MINUTE, reason) for minutes, reason in made]
    left = after(events, room)
    kept = [reason for _, reason in events if reason not in AUTOMATIC]
    assert [each.reason for each in left if each.reason not in AUTOMATIC] == kept[::-1]
    assert sum(each.reason in AUTOMATIC for each in left) <= max(2, room)
    visits = [(START + n * HOUR, Reason.VISIT) for n in range(30)]
    assert {each for each in left if each.reason is not Reason.VISIT} <= set(
        after(events + visits, room)
    )


@pytest.mark.parametrize(("total", "free"), [(50 * 3500, 10**9), (10**9, 5 * 3500 - 4000)])
def test_they_keep_to_their_share_of_the_disk(tmp_path, monkeypatch, total, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=total, free=free))
    backups = Backups(tmp_path / "a.db")
    backups.folder.mkdir(parents=True)
    for day in range(1, 4):
        (backups.folder / f"{day}-2020010{day}-120000-auto.bak").write_bytes(bytes(1000))
    backups.add(lambda draft: draft.write_bytes(bytes(1000)), Reason.TIMED)
    assert len(backups.all()) == 3


def test_a_backup_that_would_fill_the_disk_is_skipped_and_the_player_told(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=10**9, free=20_000))
    monkeypatch.setattr(storage, "FIRST_BACKUP", 0)
    with closing(Store(path := tmp_path / "a.db", backed_up=True)) as store:
        store.save({"land": bytes(50_000)})
        assert store.problems.get(timeout=20) == "自动备份没能完成：磁盘空间不足。存档本身完好。"
    assert not Backups(path).all()
