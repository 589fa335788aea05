"""The one store: named records in a SQLite file, written off the frame's path."""

import datetime
import os
import threading
import time
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

import msgspec

from game.engine.errors import PlayerError
from game.engine.jobs import CancelledError, Progress
from game.engine.paths import exists
from game.engine.saves import drafts, storefile
from game.engine.saves.backups import AUTOMATIC, REPLACED, Backups, Reason, set_aside_log
from game.engine.saves.storefile import (
    BusyStoreError,
    DamagedStoreError,
    DiskError,
    Record,
    StoreError,
    translated,
)

T = TypeVar("T")

FIRST_BACKUP, BACKUP_SECONDS = 30, 600  # after opening; after the last one
SHORT_VISIT = 120  # seconds
CHECKED_ON_OPENING = 4 << 20  # bytes; a larger file is checked as it is read and backed up
BACKED_UP_ON_CLOSING = 32 << 20
COPY_PAGES = 64  # at a time, so that play never waits long for the file
LOCAL = "local/"  # records that belong to this computer, and are never exported
EXPORTS = f"{LOCAL}exporting"


class Store:
    """Each `save` is one transaction. One that fails is kept, and tried again with the next.

    Values are `bytes`, or anything that msgspec writes as JSON; `None` deletes a record. Once it
    meets `damage` it writes no more, and what it cannot read counts as missing.
    """

    def __init__(
        self, path: Path | None, *, backed_up: bool = False, detached: bool = False
    ) -> None:
        """Open or create a store; with no path, one that lasts only for this run.

        A `detached` one only reads its file, and keeps what is saved to it in memory.
        """
        self.path, self._detached = path, detached
        self.problems: SimpleQueue[str] = SimpleQueue()  # sentences for the player
        self.failure = ""  # why the last write failed
        self.damage: StoreError | None = None
        self.stands_in_for: Path | None = None  # a file that could not be opened
        self.cleanup = ExitStack()  # closed after the store
        self._unwritten: dict[str, bytes | None] = {}
        self._unwritten_lock = threading.Lock()
        self._file_lock, self._backup_lock = threading.Lock(), threading.Lock()
        self._unlocked: object = None  # the file's fingerprint, while it can only be read
        if not path:
            self._db = storefile.scratch(None)
            self._db.executescript(storefile.LAYOUT)
        elif detached:
            self._db = storefile.look(path)
        else:
            if not exists(path):
                set_aside_log(path)
                storefile.build(path, ())
            self._connect(path)
        self._writer, self._copier = ThreadPoolExecutor(1, "store"), ThreadPoolExecutor(1, "backup")
        self._writing: Future[bool] | None = None
        self._backups = Backups(path) if path and backed_up else None
        self._backup_due, self._backing_up = time.monotonic() + FIRST_BACKUP, Progress()
        self._changed = False  # since the last backup
        self._opened_at, self._backup_failed = time.monotonic(), False
        if backed_up and self.size <= CHECKED_ON_OPENING:
            self.verify(Progress())

    def _connect(self, path: Path) -> DiskError | None:
        """On a full or read-only disk the file is still read. Returns why it is not written."""
        try:
            self._db, self._unlocked = storefile.connect(path), None
        except DiskError as error:
            self._db, self._unlocked = storefile.look(path), storefile.fingerprint(path)
            return error
        return None

    def _reconnect(self, path: Path) -> None:
        """The disk may have recovered. What another window has saved since is never mixed with."""
        if storefile.fingerprint(path) != self._unlocked:
            raise StoreError("存档已被另一个方寸窗口改动")
        self._db.close()  # first, since closing a file gives up this program's locks on it
        try:
            error = self._connect(path)
        except BusyStoreError:
            self._db = storefile.look(path)
            raise
        if error:
            raise error

    @property
    def size(self) -> int:
        """In bytes."""
        with self._watching():
            return int(self._db.execute("PRAGMA page_count").fetchone()[0]) * storefile.PAGE
        return 0

    def read(self, key: str) -> bytes | None:
        with self._unwritten_lock:
            if key in self._unwritten:
                return self._unwritten[key]
        with self._watching():
            return storefile.read(self._db, key)
        return None

    def load(self, key: str, record: type[T]) -> T | None:
        """The record under `key`, or None. One that cannot be read is kept under another key."""
        data = self.read(key)
        if data is None:
            return None
        try:
            return msgspec.json.decode(data, type=record)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            self.set_aside(key, data, "有一条存档记录已损坏，已另行保留，其余内容不受影响。")
            return None

    def set_aside(self, key: str, data: bytes, notice: str) -> None:
        """Move a damaged record to a key that nothing writes to, and tell the player."""
        self.save({f"damaged/{len(self.keys('damaged/'))}/{key}": data, key: None})
        self.problems.put(notice)

    def keys(self, prefix: str) -> list[str]:
        with self._unwritten_lock:
            waiting = {key: data for key, data in self._unwritten.items() if key.startswith(prefix)}
        query = "SELECT CAST(key AS BLOB) FROM record WHERE key >= ?1 AND key < ?1 || char(1114111)"
        stored: set[str] = set()
        with self._watching():
            stored = {(key or b"").decode() for (key,) in self._db.execute(query, (prefix,))}
        return sorted(key for key in stored | set(waiting) if waiting.get(key, b"") is not None)

    def unsaved_keys(self) -> list[str]:
        """Those whose records differ from the file's."""
        with self._unwritten_lock:
            waiting = dict(self._unwritten)
        with self._watching():
            return [key for key, data in waiting.items() if data != storefile.read(self._db, key)]
        return list(waiting)

    def records(self, progress: Progress) -> Iterator[Record]:
        """All of them, written or not. Raises rather than leave one out."""
        for key in progress.over(self.keys("")):
            data = self.read(key)
            self.require_sound()
            if data is None:
                raise DamagedStoreError(storefile.DAMAGED)
            yield key, data
        self.require_sound()

    def save(self, records: Mapping[str, object]) -> None:
        encoded = {
            key: value if value is None or isinstance(value, bytes) else msgspec.json.encode(value)
            for key, value in records.items()
        }
        with self._unwritten_lock:
            self._unwritten.update(encoded)
        self._writing = self._writer.submit(self._write)

    def settle(self) -> None:
        """Wait until the last save has been tried."""
        if self._writing:
            self._writing.result()

    def flush(self) -> bool:
        """Wait for the disk. False if something could not be written."""
        return self._writer.submit(self._write).result()

    def require_written(self) -> None:
        """Wait for the disk, and raise if something could not be written."""
        if not self.flush():
            raise self.damage or StoreError(self.failure)

    def require_sound(self) -> None:
        if self.damage:
            raise self.damage

    def verify(self, progress: Progress) -> None:
        """Look for `damage` everywhere."""
        with self._watching():
            storefile.verify(self._db, progress)

    def copy_to(self, draft: Path, progress: Progress) -> None:
        """Write a checked copy of what has been saved. Other threads may go on saving."""

        def breathe(status: int, left: int, total: int) -> None:
            self._file_lock.release()
            time.sleep(0.0005)
            self._file_lock.acquire()
            progress.report((1 - left / max(total, 1)) / 2)

        self.require_sound()
        try:
            with translated(), closing(storefile.scratch(draft)) as copy, self._file_lock:
                self._db.backup(copy, pages=COPY_PAGES, progress=breathe)
            with storefile.reading(draft) as copy:
                storefile.verify(copy, progress.stage(progress.share, 1))
        except DamagedStoreError as error:
            self._note_damage(error)
            raise

    def back_up(self, reason: Reason, progress: Progress) -> None:
        assert self.path
        if reason not in AUTOMATIC:
            self.require_written()
        with self._backup_lock:
            Backups(self.path).add(partial(self.copy_to, progress=progress), reason, self.size)

    def vacuum(self) -> None:
        """Give unused pages back to the disk."""
        self.require_written()
        with translated(), self._file_lock:
            self._db.execute("VACUUM")

    def close(self) -> None:
        self.flush()
        self._writer.shutdown()
        self._backing_up.cancelled = True
        self._copier.shutdown()
        if self._changed and self.size <= BACKED_UP_ON_CLOSING:
            short = time.monotonic() - self._opened_at < SHORT_VISIT
            self._back_up(Reason.VISIT if short else Reason.TIMED, Progress())
        self._db.close()
        self.cleanup.close()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        """For reading: a failure is noted as damage, and not raised."""
        try:
            with self._file_lock, translated():
                yield
        except StoreError as error:
            self._note_damage(error)

    def _note_damage(self, error: StoreError) -> None:
        if not self.damage:
            self.damage, self.failure = error, str(error)
            self.problems.put(f"{error}。为了保护它，从现在起不再保存；下次打开时可以恢复。")

    def _write(self) -> bool:
        with self._unwritten_lock:
            batch = dict(self._unwritten)
        if self.damage or self._detached or not batch:
            return not self.damage
        kept = [storefile.sealed(key, data) for key, data in batch.items() if data is not None]
        deleted = [(key,) for key, data in batch.items() if data is None]
        try:
            with translated(), self._file_lock:
                if self.path and self._unlocked:
                    self._reconnect(self.path)
                with self._db:
                    self._db.executemany(storefile.PUT, kept)
                    self._db.executemany("DELETE FROM record WHERE key = ?", deleted)
                    # With the first new record, so that an older version never misreads it.
                    self._db.execute(f"PRAGMA user_version = {storefile.FORMAT_VERSION}")
        except DamagedStoreError as error:
            self._note_damage(error)
            return False
        except StoreError as error:
            if all(key.startswith(LOCAL) for key in batch):  # no loss worth a warning
                return True
            if not self.failure:
                self.problems.put(f"保存失败：{error}。上次的存档完好，稍后会自动重试。")
            self.failure = str(error)
            return False
        self.failure = ""
        with self._unwritten_lock:
            for key, data in batch.items():
                if self._unwritten[key] is data:
                    del self._unwritten[key]
        self._changed = True
        self._back_up_if_due()
        return True

    def _back_up_if_due(self) -> None:
        if not (self._backups and self._changed and time.monotonic() >= self._backup_due):
            return
        last = [each for each in self._backups.all()[:1] if each.reason not in REPLACED]
        ages = [abs((datetime.datetime.now() - each.taken).total_seconds()) for each in last]
        left = BACKUP_SECONDS - min(ages, default=BACKUP_SECONDS)
        self._backup_due = time.monotonic() + (left if left > 0 else BACKUP_SECONDS)
        if left <= 0:
            self._copier.submit(self._back_up, Reason.TIMED, self._backing_up)

    def _back_up(self, reason: Reason, progress: Progress) -> None:
        if not self._backups:
            return
        self._changed = False
        try:
            self.back_up(reason, progress)
        except PlayerError as error:
            self._changed = True
            if not (isinstance(error, CancelledError) or self.failure or self._backup_failed):
                self._backup_failed = True
                self.problems.put(f"自动备份没能完成：{error}。存档本身完好。")


@contextmanager
def borrowed(path: Path, beside: Path) -> Iterator[Store]:
    """A store to read. If another window has it open, it is a passing copy, made `beside` here."""
    if not exists(path):
        raise StoreError("它的文件已经不在了")
    with ExitStack() as scope:
        try:
            store = Store(path)
        except BusyStoreError:
            store = Store(scope.enter_context(storefile.snapshot(path, beside)), detached=True)
        yield scope.enter_context(closing(store))


@contextmanager
def exporting(profile: Store, folder: Path) -> Iterator[None]:
    """Note a folder while a job writes there, so that the next start can clear up after a kill."""
    key = f"{EXPORTS}/{zlib.crc32(bytes(folder))}"
    profile.save({key: bytes(folder.absolute())})
    profile.settle()
    try:
        yield
    finally:
        profile.save({key: None})


def _sweep_exports(profile: Store) -> None:
    for key in profile.keys(EXPORTS):
        folder = Path(os.fsdecode(profile.read(key) or b""))
        if exists(folder):  # or its disk is not plugged in today
            drafts.sweep(folder)
            profile.save({key: None})


def _open_sound(path: Path) -> Store:
    store = Store(path, backed_up=True)
    if store.size > CHECKED_ON_OPENING:
        store.verify(Progress())
    if store.damage:
        store.close()
        raise store.damage
    return store


def _open_mended(path: Path) -> Store:
    backups, missing = Backups(path), not exists(path)
    with suppress(DamagedStoreError):
        store = _open_sound(path)
        if missing and backups.all():
            store.problems.put("个人存档不见了，已重新开始。大厅的“存档 → 备份”里可以找回以前的。")
        return store
    backup = backups.newest_good(Progress())
    repair = backups.mend(backup, Progress())
    store = _open_sound(path)
    rest = f"其余的已从 {backup.when} 的备份恢复" if backup else "其余的没有备份，只能从头开始"
    store.problems.put(f"个人存档已损坏。读得出的内容都已保留，{rest}。原文件留在 {repair.aside}")
    return store


def _stand_in(path: Path, error: StoreError) -> Store:
    """A second window begins with the first one's settings and progress, and saves neither."""
    store = None
    if isinstance(error, BusyStoreError):
        with suppress(StoreError), ExitStack() as scope:
            store = Store(scope.enter_context(storefile.snapshot(path, path.parent)), detached=True)
            store.path, store.cleanup = None, scope.pop_all()
    store = store or Store(None, detached=True)
    store.stands_in_for = path if exists(path) else None
    store.problems.put(f"{error}。这次的设置和小游戏进度不会被保存。")
    return store


def open_profile(path: Path) -> Store:
    """The profile, whatever state it is in: the games must always start."""
    drafts.sweep_data(path.parent)
    try:
        store = _open_mended(path)
    except StoreError as error:
        return _stand_in(path, error)
    _sweep_exports(store)
    return store
