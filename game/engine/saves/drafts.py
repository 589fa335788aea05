"""Files that appear whole or not at all, and the clearing away of those that a kill left behind."""

import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# Names hold the writer's process id. Stores' drafts may also lack the program's name.
DRAFT = re.compile(r".+\.(\d{1,9})\.fangcun\.draft|.+\.(?:db|bak)\.(\d{1,9})\.draft")
STALE_SECONDS = 24 * 3600  # by then, its process id may be another program's
RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1.0)
QUERY_PROCESS, STILL_ACTIVE = 0x1000, 259  # Windows's
SWEPT = ("*", "*/*", "backups/*/*", "worlds/damaged/*", "worlds/backups/*/*")  # in the data folder


def _suffix() -> str:
    return f".{os.getpid()}.fangcun.draft"


def replace(source: Path, target: Path) -> None:
    """Rename, patiently: on Windows a virus scanner holds a new file for a moment."""
    for pause in RETRY_SECONDS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def sync(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())
        if sys.platform == "darwin":  # where that leaves it in the drive's cache
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(opened, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows and some network disks refuse."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A file to write, which then becomes `path`."""
    draft = path.with_name(path.name + _suffix())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        sweep(path.parent)
        draft.unlink(missing_ok=True)
        yield draft
        for pause in RETRY_SECONDS:
            with suppress(PermissionError):
                sync(draft)
                break
            time.sleep(pause)
        replace(draft, path)
        _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def workspace(parent: Path) -> Iterator[Path]:
    """An empty folder, which lasts as long as a job."""
    sweep(parent)
    with tempfile.TemporaryDirectory(_suffix(), "", parent, ignore_cleanup_errors=True) as name:
        yield Path(name)


def _running(pid: int) -> bool:
    """Raises OSError if there is no such process."""
    if sys.platform == "win32":  # which has no harmless signal
        import _winapi

        handle = _winapi.OpenProcess(QUERY_PROCESS, False, pid)
        try:
            return _winapi.GetExitCodeProcess(handle) == STILL_ACTIVE
        finally:
            _winapi.CloseHandle(handle)
    os.kill(pid, 0)
    return True


def _in_use(draft: Path, writer: int) -> bool:
    if writer == os.getpid():
        return True
    if abs(time.time() - draft.stat().st_mtime) > STALE_SECONDS:
        return False
    with suppress(OSError):
        return _running(writer)
    return False


def sweep(folder: Path, pattern: str = "*") -> None:
    """Remove the drafts whose program has gone."""
    with suppress(OSError):
        for draft in list(folder.glob(f"{pattern}.draft")):
            with suppress(OSError):
                name = DRAFT.fullmatch(draft.name)
                if name and not _in_use(draft, int(name[1] or name[2])):
                    (shutil.rmtree if draft.is_dir() else Path.unlink)(draft)


def sweep_data(folder: Path) -> None:
    for pattern in SWEPT:
        sweep(folder, pattern)
