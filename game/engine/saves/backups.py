"""A store's backups, and the ways back from damage."""

import datetime
import itertools
import re
import shutil
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from game.engine.jobs import Progress
from game.engine.paths import unused_path
from game.engine.saves import drafts
from game.engine.saves.storefile import (
    DiskError,
    Record,
    StoreError,
    drafting,
    fill,
    listed_keys,
    log_of,
    reading,
    salvage,
    translated,
    verify,
)

MINUTE, HOUR, DAY, WEEK = (datetime.timedelta(minutes=n) for n in (1, 60, 1440, 10_080))
# Of each length of time, so many periods keep their first backup. Only periods of play count, so
# neither a long absence nor a wrong clock costs any.
PERIODS = ((WEEK, 8), (DAY, 7), (HOUR, 6), (10 * MINUTE, 6))
NEWEST_KEPT = 3
SHARE_OF_DISK, SHARE_OF_FREE = 0.02, 0.2  # for the automatic backups of one store
FEWEST_KEPT = 2  # whatever their size
STAMP = "%Y%m%d-%H%M%S"
NAME = re.compile(r"(\d{1,18})-(\d{8}-\d{6})(?:-([a-z]+))?")


class Reason(Enum):
    """Why a backup was made. Its file's name ends in the value."""

    TIMED = "auto"
    VISIT = "visit"  # on closing after a short visit
    BY_HAND = "manual"
    RESTORE = "restore"  # what a restore replaced
    IMPORT = "import"  # what an import replaced
    UPGRADE = "upgrade"  # as an older version left it
    RESET = "reset"  # what starting a game afresh replaced
    UNKNOWN = None  # version 0.1.0 did not say, so it may have been any of these


AUTOMATIC = (Reason.TIMED, Reason.VISIT)
REPLACED = (Reason.RESTORE, Reason.IMPORT, Reason.RESET)
REASON_NAMES = {
    Reason.TIMED: "自动备份",
    Reason.VISIT: "自动备份",
    Reason.BY_HAND: "手动备份",
    Reason.RESTORE: "恢复前的样子",
    Reason.IMPORT: "导入前的样子",
    Reason.UPGRADE: "升级前的样子",
    Reason.RESET: "从头开始前的样子",
    Reason.UNKNOWN: "旧版本的备份",
}


class Backup(NamedTuple):
    serial: int  # clocks can be set back, so this gives the order
    taken: datetime.datetime
    path: Path
    reason: Reason
    size: int  # bytes

    @property
    def when(self) -> str:
        year = f"{self.taken.year} 年 " * (self.taken.year != datetime.date.today().year)
        return f"{year}{self.taken.month} 月 {self.taken.day} 日 {self.taken:%H:%M}"


class Repair(NamedTuple):
    aside: Path | None  # where the damaged file is kept
    borrowed: Sequence[str] = ()  # the keys whose records are the backup's
    lost: Sequence[str] = ()  # as far as the damaged file still lists them
    backed_up: bool = False  # the file was sound, and has become a backup
    kept: Collection[str] = ()  # the keys whose records are the damaged file's own


def _worth_keeping(backups: Sequence[Backup]) -> list[Backup]:
    """Of backups given newest first, those to keep. The first few already span all ages."""
    tiers = [list(backups[:NEWEST_KEPT])]
    for length, count in PERIODS:
        firsts = {(each.taken - datetime.datetime.min) // length: each for each in backups}
        tiers.append(list(firsts.values())[:count])
    return list(dict.fromkeys(filter(None, itertools.chain(*itertools.zip_longest(*tiers)))))


def thinned(backups: Sequence[Backup], room: float) -> list[Backup]:
    """The automatic backups to delete, so that the rest fit in `room` bytes.

    Those of short visits are counted apart and come last, so they never push out the others.
    """
    timed, visits = ([each for each in backups if each.reason is why] for why in AUTOMATIC)
    wanted = _worth_keeping(timed) + _worth_keeping(visits)
    totals = itertools.accumulate(each.size for each in wanted)
    kept = wanted[: max(FEWEST_KEPT, sum(total <= room for total in totals))]
    return [each for each in timed + visits if each not in kept]


def set_aside_log(file: Path) -> None:
    """A log whose store has gone must not be replayed into the next one of that name."""
    with translated():
        if log_of(file).exists():
            aside = unused_path(log_of(file.parent / "damaged" / file.name))
            aside.parent.mkdir(exist_ok=True)
            drafts.replace(log_of(file), aside)


class Backups:
    def __init__(self, file: Path) -> None:
        self._file = file
        self.folder = file.parent / "backups" / file.stem

    @staticmethod
    def orphans(folder: Path) -> list[Path]:
        """The stores of a folder that have gone, though their backups remain."""
        files = (folder / f"{each.name}.db" for each in folder.glob("backups/*"))
        return [file for file in files if not file.exists() and Backups(file).all()]

    def all(self) -> list[Backup]:
        """The newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.glob("*.bak"):
                with suppress(ValueError, OSError):
                    if name := NAME.fullmatch(path.stem):
                        taken, reason = datetime.datetime.fromisoformat(name[2]), Reason(name[3])
                        found.append(Backup(int(name[1]), taken, path, reason, path.stat().st_size))
        return sorted(found, reverse=True)

    def add(self, copy: Callable[[Path], object], reason: Reason, size: int = 0) -> None:
        """`copy` writes a checked copy, or raises: so damage never pushes a good backup out.

        An automatic one is refused if `size` bytes would leave the store itself short of room.
        """
        serial = 1 + max((backup.serial for backup in self.all()), default=0)
        name = f"{serial}-{datetime.datetime.now():{STAMP}}-{reason.value}.bak"
        with drafting(self.folder / name) as draft:
            if reason in AUTOMATIC and shutil.disk_usage(self.folder).free < 2 * size:
                self._thin()
                raise DiskError("磁盘空间不足")
            copy(draft)
        if reason in AUTOMATIC:
            self._thin()

    def _thin(self) -> None:
        backups = self.all()
        with suppress(OSError):
            disk = shutil.disk_usage(self.folder)
            free = disk.free + sum(each.size for each in backups if each.reason in AUTOMATIC)
            for backup in thinned(backups, min(SHARE_OF_DISK * disk.total, SHARE_OF_FREE * free)):
                with suppress(OSError):
                    backup.path.unlink()

    def newest_good(self, progress: Progress) -> Backup | None:
        """What a restore or an import replaced is a past that was given up, so it comes last."""
        for backup in sorted(self.all(), key=lambda each: each.reason in REPLACED):
            with suppress(StoreError), reading(backup.path) as db:
                verify(db, progress)
                return backup
        return None

    def restore(
        self, backup: Backup, progress: Progress, check: Callable[[Path], object], *, damaged: bool
    ) -> Repair:
        """Put a backup in the closed store's place, unless `check` refuses it by raising."""
        with reading(backup.path) as db:
            verify(db, progress)
        with drafting(self._file) as draft:
            shutil.copyfile(backup.path, draft)
            check(draft)
            aside = self._set_aside() if damaged else None
            set_aside_log(self._file)
            return Repair(aside, backed_up=not damaged)

    def mend(
        self,
        backup: Backup | None,
        progress: Progress,
        check: Callable[[Path], object] = bool,
        usable: Callable[[Record], bool] = bool,
    ) -> Repair:
        """Rebuild a damaged store from its whole and `usable` records, and a backup's for the rest.

        `check` may refuse the result by raising.
        """
        theirs, own = set[str](), set[str]()

        def records(source: Path | None, keys: set[str], start: float) -> Iterator[Record]:
            if source and source.exists():
                for record in filter(usable, salvage(source, progress.stage(start, start + 0.5))):
                    keys.add(record[0])
                    yield record

        with drafting(self._file) as draft:
            older = records(backup.path if backup else None, theirs, 0)
            fill(draft, itertools.chain(older, records(self._file, own, 0.5)))
            check(draft)
            lost = listed_keys(self._file) - own - theirs
            aside = self._set_aside()
            set_aside_log(self._file)
            return Repair(aside, sorted(theirs - own), sorted(lost), kept=own)

    def _set_aside(self) -> Path | None:
        """By copying, so that there is never a moment with no file in the store's place."""
        if not self._file.exists():
            return None
        aside = unused_path(self._file.parent / "damaged" / self._file.name)
        with drafting(aside) as draft:
            shutil.copyfile(self._file, draft)
        if log_of(self._file).exists():
            drafts.replace(log_of(self._file), log_of(aside))
        return aside
