"""The one store: named records in a SQLite file, written off the frame's path."""

import sqlite3
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

import msgspec

from game.engine.errors import PlayerError, explain
from game.engine.paths import unused_path

T = TypeVar("T")

APPLICATION_ID = 0x46414E47  # "FANG" in the file's header tells our files from others
FORMAT_VERSION = 1


class StoreError(PlayerError):
    pass


class DamagedStoreError(StoreError):
    pass


class BusyStoreError(StoreError):
    pass


def _translate(error: sqlite3.Error) -> StoreError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_BUSY:
        return BusyStoreError("存档正被另一个方寸窗口使用")
    reason = {
        sqlite3.SQLITE_FULL: "磁盘空间不足",
        sqlite3.SQLITE_READONLY: "存档所在的位置是只读的",
        sqlite3.SQLITE_CANTOPEN: "无法打开存档所在的位置",
        sqlite3.SQLITE_IOERR: "磁盘读写出错，可能空间不足",
    }.get(code)
    return StoreError(reason) if reason else DamagedStoreError("存档文件已损坏")


class Store:
    """Each `save` is one transaction. One that fails is kept, and tried again with the next.

    Values are `bytes`, or anything that msgspec writes as JSON; `None` deletes a record.
    """

    def __init__(self, path: Path | None) -> None:
        """Open or create a store; with no path, one that lasts only for this run."""
        self.path = path
        self.problems: SimpleQueue[str] = SimpleQueue()  # sentences for the player
        self._unwritten: dict[str, bytes | None] = {}
        self._unwritten_lock = threading.Lock()
        self._file_lock = threading.Lock()
        self._failure = ""
        self._db = _connect(path)
        self._writer = ThreadPoolExecutor(1, "store")

    def read(self, key: str) -> bytes | None:
        with self._unwritten_lock:
            if key in self._unwritten:
                return self._unwritten[key]
        rows = self._query("SELECT CAST(value AS BLOB) FROM record WHERE key = ?", key)
        return rows[0] if rows else None

    def load(self, key: str, record: type[T]) -> T | None:
        """The record under `key`, or None. One that cannot be read is kept under another key."""
        data = self.read(key)
        if data is None:
            return None
        try:
            return msgspec.json.decode(data, type=record)
        except (msgspec.DecodeError, UnicodeDecodeError):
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
        stored = {key.decode(errors="replace") for key in self._query(query, prefix)}
        return sorted(key for key in stored | set(waiting) if waiting.get(key, b"") is not None)

    def save(self, records: Mapping[str, object]) -> None:
        encoded = {
            key: value if value is None or isinstance(value, bytes) else msgspec.json.encode(value)
            for key, value in records.items()
        }
        with self._unwritten_lock:
            self._unwritten.update(encoded)
        self._writer.submit(self._write)

    def flush(self) -> bool:
        """Wait for the disk. False if something could not be written."""
        return self._writer.submit(self._write).result()

    def require_written(self) -> None:
        """Wait for the disk, and raise if something could not be written."""
        if not self.flush():
            raise StoreError(self._failure)

    def close(self) -> None:
        self.flush()
        self._writer.shutdown()
        self._db.close()

    def _query(self, query: str, argument: str) -> list[bytes]:
        try:
            with self._file_lock:
                return [row[0] for row in self._db.execute(query, (argument,))]
        except sqlite3.Error as error:
            raise _translate(error) from error

    def _write(self) -> bool:
        with self._unwritten_lock:
            batch = dict(self._unwritten)
        try:
            with self._file_lock, self._db:
                kept = [(key, data) for key, data in batch.items() if data is not None]
                deleted = [(key,) for key, data in batch.items() if data is None]
                self._db.executemany("INSERT OR REPLACE INTO record VALUES (?, ?)", kept)
                self._db.executemany("DELETE FROM record WHERE key = ?", deleted)
        except sqlite3.Error as error:
            if not self._failure:
                self.problems.put(
                    f"保存失败：{_translate(error)}。上次的存档完好，稍后会自动重试。"
                )
            self._failure = str(_translate(error))
            return False
        self._failure = ""
        with self._unwritten_lock:
            for key, data in batch.items():
                if self._unwritten[key] is data:
                    del self._unwritten[key]
        return True


def _connect(path: Path | None) -> sqlite3.Connection:
    try:
        if path and not path.exists():
            _create(path)
        db = sqlite3.connect(path or ":memory:", timeout=0.2, check_same_thread=False)
    except OSError as error:
        raise StoreError(explain(error)) from error
    except sqlite3.Error as error:
        raise _translate(error) from error
    try:
        if path is None:
            _lay_out(db)
        _claim(db)
    except (sqlite3.Error, StoreError) as error:
        db.close()
        raise _translate(error) if isinstance(error, sqlite3.Error) else error from None
    return db


def _lay_out(db: sqlite3.Connection) -> None:
    db.executescript(
        f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
        "CREATE TABLE IF NOT EXISTS record (key TEXT PRIMARY KEY, value BLOB NOT NULL); COMMIT"
    )


def _create(path: Path) -> None:
    """A store appears whole or not at all, so an empty file always means damage."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    db = sqlite3.connect(draft)
    try:
        _lay_out(db)
    finally:
        db.close()
    draft.replace(path)


def _claim(db: sqlite3.Connection) -> None:
    """Check whose file this is before any write, then lock out other copies of the game."""
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise DamagedStoreError("这个文件已损坏，或者不是方寸的存档")
    if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
        raise StoreError("存档来自更新的版本，请先升级游戏")
    db.execute("SELECT key FROM record LIMIT 1").fetchall()
    db.execute("PRAGMA journal_mode = WAL")
    db.executescript("BEGIN EXCLUSIVE; COMMIT")


def open_profile(path: Path) -> Store:
    """The profile, whatever state it is in: the games must always start."""
    try:
        try:
            store = Store(path)
            try:
                for key in store.keys(""):
                    store.read(key)
            except StoreError:
                store.close()
                raise
        except DamagedStoreError:
            aside = path.rename(unused_path(path.with_stem(f"{path.stem}-damaged")))
            store = Store(path)
            store.problems.put(f"个人存档已损坏，原文件保留为 {aside.name}，现已新建一份。")
    except (StoreError, OSError) as error:
        store = Store(None)
        reason = explain(error) if isinstance(error, OSError) else error
        store.problems.put(f"{reason}。这次的设置和小游戏进度不会被保存。")
    return store
