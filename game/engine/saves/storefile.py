"""A store as a file: its layout, and how to make, open, check and salvage one."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any

from game.engine.errors import PlayerError, explain
from game.engine.jobs import Progress
from game.engine.saves import drafts

APPLICATION_ID = 0x46414E47  # "FANG" in the file's header tells our files from others
FORMAT_VERSION = 2
PAGE = 4096
SMALLEST_ROW = 12  # bytes
DAMAGED, BUSY, READ_ONLY = "存档文件已损坏", "存档正被另一个方寸窗口使用", "存档所在的位置是只读的"
LOG_HEADER = 32  # bytes, which change whenever the log starts afresh
SNAPSHOT_TRIES = 5
UNLOCKED = "vfs=win32-none" if os.name == "nt" else "vfs=unix-none"

LAYOUT = f"""
    PRAGMA page_size = {PAGE};
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE record (key TEXT PRIMARY KEY, crc INTEGER NOT NULL, value BLOB NOT NULL)
"""
PUT = """INSERT INTO record VALUES (?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET crc = excluded.crc, value = excluded.value"""
SELECT = "SELECT CAST(key AS BLOB), CAST(crc AS INTEGER), CAST(value AS BLOB), rowid FROM record"

Record = tuple[str, bytes]


class StoreError(PlayerError):
    pass


class DamagedStoreError(StoreError):
    pass


class BusyStoreError(StoreError):
    pass


class DiskError(StoreError):
    """The disk is full, read-only or failing; the file itself may be whole."""


@contextmanager
def translated() -> Iterator[None]:
    """Whatever goes wrong inside comes out as a StoreError."""
    try:
        yield
    except OSError as error:
        raise DiskError(explain(error)) from error
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite quotes a garbled layout
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise BusyStoreError(BUSY) from error
        reason = {
            sqlite3.SQLITE_FULL: "磁盘空间不足",
            sqlite3.SQLITE_READONLY: READ_ONLY,
            sqlite3.SQLITE_CANTOPEN: "无法打开存档所在的位置",
            sqlite3.SQLITE_IOERR: "磁盘读写出错（可能已满或已断开）",
            sqlite3.SQLITE_PERM: "没有访问权限",
        }.get(code)
        raise (DiskError(reason) if reason else DamagedStoreError(DAMAGED)) from error


def sealed(key: str, value: bytes) -> tuple[str, int, bytes]:
    """A row. SQLite notices a broken page, but not a changed byte within a value."""
    return key, zlib.crc32(value, zlib.crc32(key.encode())), value


def unsealed(row: Any) -> Record:
    key, crc, value, _ = row
    if zlib.crc32(value or b"", zlib.crc32(key or b"")) != crc or not key:
        raise DamagedStoreError(DAMAGED)
    return key.decode(), value or b""


def read(db: sqlite3.Connection, key: str) -> bytes | None:
    with translated():
        row = db.execute(f"{SELECT} WHERE key = ?", (key,)).fetchone()
    return row and unsealed(row)[1]


def log_of(path: Path) -> Path:
    """The write-ahead log, which exists while a store is open, and after a crash."""
    return path.with_name(f"{path.name}-wal")


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A file to write, which then becomes `path`: it appears whole or not at all."""
    with translated(), drafts.drafting(path) as draft:
        yield draft


def scratch(path: Path | None) -> sqlite3.Connection:
    """For a draft, which needs no protection from crashes."""
    db = sqlite3.connect(path or ":memory:", check_same_thread=False)
    db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    return db


def fill(draft: Path, records: Iterable[Record]) -> None:
    with translated(), closing(scratch(draft)) as db:
        db.executescript(LAYOUT)
        for key, value in records:
            db.execute(PUT, sealed(key, value))
        db.commit()


def build(path: Path, records: Iterable[Record]) -> None:
    with drafting(path) as draft:
        fill(draft, records)


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, and takes a network folder as `file:////host/share`."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _open(path: Path, options: str) -> sqlite3.Connection:
    uri = f"{uri_of(path.absolute())}?{options}"
    return sqlite3.connect(uri, uri=True, timeout=0.05, check_same_thread=False)


@contextmanager
def _checked(path: Path, options: str) -> Iterator[sqlite3.Connection]:
    """Opened, and found to be ours before anything can be written. It is closed on failure."""
    with translated():
        # SQLite would take an emptied file for a new one, and pad one that is cut short.
        size = path.stat().st_size
        if size < PAGE or (size % PAGE and not log_of(path).exists()):
            raise DamagedStoreError(DAMAGED)
        db = _open(path, options)
        try:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise DamagedStoreError("这个文件已损坏，或者不是方寸的存档")
            if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                raise StoreError("存档来自更新的版本，请先升级游戏")
            db.execute(f"{SELECT} LIMIT 1").fetchall()
            yield db
        except BaseException:
            db.close()
            raise


def _writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def connect(path: Path) -> sqlite3.Connection:
    """Open a store for writing, and lock out other copies of the game."""
    if not _writable(path):
        raise DiskError(READ_ONLY)
    with _checked(path, "mode=rw") as db:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA fullfsync = ON")  # macOS's plain one stops at the drive's cache
            db.executescript("BEGIN EXCLUSIVE; DELETE FROM record WHERE 0; COMMIT")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_READONLY:  # only its header can say so
                raise DamagedStoreError(DAMAGED) from error
            raise
        return db


def look(path: Path) -> sqlite3.Connection:
    """Open a store that nobody is writing, with what a crash left in its log. Takes no lock."""
    with _checked(path, f"mode=ro&{UNLOCKED}" if log_of(path).exists() else "immutable=1") as db:
        return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A quick look, which takes no lock and writes nothing unless a log has to be replayed."""
    try:
        db = connect(path) if log_of(path).exists() else look(path)
    except DiskError:
        db = look(path)
    with closing(db):
        yield db


def fingerprint(path: Path) -> tuple[int, ...]:
    """It changes whenever anything is saved."""
    with translated():
        file, log = path.stat(), log_of(path)
        return file.st_size, file.st_mtime_ns, log.stat().st_size if log.exists() else 0


def _log_header(path: Path) -> bytes:
    with suppress(FileNotFoundError), log_of(path).open("rb") as log:
        return log.read(LOG_HEADER)
    return b""


@contextmanager
def snapshot(path: Path, beside: Path) -> Iterator[Path]:
    """A passing copy of a store that another copy of the game has locked, and is writing.

    Pages reach the file only from the log. So the file, and then the log, make a whole store
    unless the log started afresh while they were being copied.
    """
    with ExitStack() as scope:
        with translated():
            copy = scope.enter_context(drafts.workspace(beside)) / path.name
            for _ in range(SNAPSHOT_TRIES):
                before = _log_header(path) or fingerprint(path)
                shutil.copyfile(path, copy)
                log_of(copy).unlink(missing_ok=True)
                with suppress(FileNotFoundError):
                    shutil.copyfile(log_of(path), log_of(copy))
                if before == (_log_header(path) or fingerprint(path)):
                    break
            else:
                raise BusyStoreError(BUSY)
        yield copy


def verify(db: sqlite3.Connection, progress: Progress) -> None:
    """Check every page and every record."""
    with translated():
        db.set_progress_handler(lambda: progress.cancelled, 100_000)
        try:
            verdict = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
        finally:
            db.set_progress_handler(None, 0)
            progress.report(0)
        if verdict != "ok":
            raise DamagedStoreError(DAMAGED)
        count = db.execute("SELECT count(*) FROM record").fetchone()[0]
        for done, row in enumerate(db.execute(SELECT)):
            progress.report(done / count)
            unsealed(row)


def listed_keys(path: Path) -> set[str]:
    """The keys that a damaged file's index still gives."""
    keys = set()
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(_open(path, "immutable=1")) as db:
        db.execute("PRAGMA writable_schema = ON")
        for (key,) in db.execute("SELECT CAST(key AS BLOB) FROM record ORDER BY key"):
            keys.add((key or b"").decode())
    return keys


def salvage(path: Path, progress: Progress) -> Iterator[Record]:
    """Every record that is still whole, stepping over the pages that are not."""
    number, limit = 0, path.stat().st_size // SMALLEST_ROW
    with closing(_open(path, "immutable=1")) as db:
        try:
            db.execute("PRAGMA writable_schema = ON")  # which also lets a cut-short file be read
            db.execute(f"{SELECT} LIMIT 0")
        except (sqlite3.Error, UnicodeDecodeError):
            return
        with suppress(sqlite3.Error):
            limit = min(limit, db.execute("SELECT max(rowid) FROM record").fetchone()[0] or 0)
        while number < limit:
            progress.report(number / limit)
            number += 1
            with suppress(sqlite3.Error, DamagedStoreError):
                if row := db.execute(f"{SELECT} WHERE rowid >= ? LIMIT 1", (number,)).fetchone():
                    record = unsealed(row)
                    number = max(number, row[3])
                    yield record
                else:
                    return
