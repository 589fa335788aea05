"""A store's rolling backups, and the ways back from damage."""

import datetime
import itertools
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.engine.jobs import Progress
from game.engine.paths import unused_path
from game.engine.storefile import (
    StoreError,
    drafting,
    fill,
    log_of,
    reading,
    salvage,
    translated,
    verify,
)

NEWEST_KEPT = 3
DAYS_KEPT = 3  # the first backup of each of so many days of play also stays
STAMP = "%Y%m%d-%H%M%S"


class Backup(NamedTuple):
    serial: int  # clocks can be set back, so this gives the order
    taken: datetime.datetime
    path: Path

    @property
    def when(self) -> str:
        return f"{self.taken.month} 月 {self.taken.day} 日 {self.taken:%H:%M}"


def set_aside_log(file: Path) -> None:
    """A log whose store has gone must not be replayed into the next one of that name."""
    with translated():
        if log_of(file).exists():
            aside = unused_path(log_of(file.parent / "damaged" / file.name))
            aside.parent.mkdir(exist_ok=True)
            log_of(file).replace(aside)


class Backups:
    def __init__(self, file: Path) -> None:
        self._file = file
        self.folder = file.parent / "backups" / file.stem

    def all(self) -> list[Backup]:
        """The newest first."""
        found = []
        for path in self.folder.glob("*.bak"):
            serial, _, stamp = path.stem.partition("-")
            with suppress(ValueError):
                found.append(Backup(int(serial), datetime.datetime.strptime(stamp, STAMP), path))
        return sorted(found, reverse=True)

    def add(self, copy: Callable[[Path], object], spared: Backup | None = None) -> None:
        """`copy` writes a checked copy, or raises: so damage never pushes a good backup out."""
        serial = 1 + max((backup.serial for backup in self.all()), default=0)
        with drafting(self.folder / f"{serial}-{datetime.datetime.now():{STAMP}}.bak") as draft:
            copy(draft)
        backups = self.all()
        first_of_day = {backup.taken.date(): backup for backup in backups}
        kept = {spared, *backups[:NEWEST_KEPT], *list(first_of_day.values())[:DAYS_KEPT]}
        for backup in set(backups) - kept:
            with suppress(OSError):
                backup.path.unlink()

    def newest_good(self, progress: Progress) -> Backup | None:
        for backup in self.all():
            with suppress(StoreError), reading(backup.path) as db:
                verify(db, progress)
                return backup
        return None

    def restore(self, backup: Backup, progress: Progress, *, damaged: bool) -> Path | None:
        """Put a backup in the closed store's place. Returns where a damaged file has gone."""
        with reading(backup.path) as db:
            verify(db, progress)
        with drafting(self._file) as draft:
            shutil.copyfile(backup.path, draft)
            return self._set_aside() if damaged else None

    def mend(
        self, backup: Backup | None, progress: Progress, check: Callable[[Path], object] = bool
    ) -> Path:
        """Rebuild a damaged store from its whole records, and a backup's for the others.

        `check` may refuse the result by raising. Returns where the damaged file has gone.
        """
        sources = [backup.path, self._file] if backup else [self._file]
        records = (
            salvage(source, progress.stage(n / len(sources), (n + 1) / len(sources)))
            for n, source in enumerate(sources)
        )
        with drafting(self._file) as draft:
            fill(draft, itertools.chain.from_iterable(records))
            check(draft)
            return self._set_aside()

    def _set_aside(self) -> Path:
        """By copying, so that there is never a moment with no file in the store's place."""
        aside = unused_path(self._file.parent / "damaged" / self._file.name)
        with translated():
            with drafting(aside) as draft:
                shutil.copyfile(self._file, draft)
            if log_of(self._file).exists():
                log_of(self._file).replace(log_of(aside))
        return aside
