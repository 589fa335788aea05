"""The player's worlds: one store each, in `worlds/` of the data folder."""

import hashlib
import shutil
import unicodedata
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from game.engine.errors import PlayerError, explained
from game.engine.jobs import Progress
from game.engine.saves import storefile
from game.engine.saves.backups import Backup, Backups, Reason, Repair
from game.engine.saves.storage import Store
from game.engine.saves.storefile import (
    BusyStoreError,
    DamagedStoreError,
    DiskError,
    Record,
    StoreError,
)
from game.engine.text.flow import clip
from game.sandbox.common.bounds import UNREADABLE
from game.sandbox.common.player import Difficulty, Mode
from game.sandbox.common.sky import WeatherRule
from game.sandbox.common.world_rules import WorldRules
from game.sandbox.content.nature import LandId
from game.sandbox.storage.archive import CHUNK_KEY, tighten
from game.sandbox.storage.character import HOST, SavedActor
from game.sandbox.storage.migration import MOVED_RECORDS, is_format_1
from game.sandbox.voxels.chunks import HIGHEST_WORLD

LONGEST_NAME = 32
LONGEST_SEED = 64
THUMBNAIL = (222, 126)
REPACKED_AT_ONCE = 500  # chunks


class Meta(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=16 * LONGEST_NAME)]
    seed: Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]
    height: Annotated[int, msgspec.Meta(ge=96, le=HIGHEST_WORLD)] = 128
    mode: Mode = "survival"
    played_at: Annotated[str, msgspec.Meta(max_length=32)] = ""  # ISO, local time
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e12)] = 0.0
    day: Annotated[int, msgspec.Meta(ge=1, le=2 * 10**9)] = 1
    difficulty: Difficulty | None = None  # format 1 left these two to the profile
    weather: WeatherRule | None = None
    rules: WorldRules = WorldRules()
    land: LandId = "classic"

    def __post_init__(self) -> None:
        """A name is one line, whatever an imported file says."""
        composed = unicodedata.normalize("NFC", self.name)  # the fonts have no loose accents
        spaced = (" " if unicodedata.category(char) == "Cc" else char for char in composed)
        self.name = "".join(spaced)[: 16 * LONGEST_NAME].strip() or "未命名"


class Entry(NamedTuple):
    """A world in the list; with no `meta`, `problem` says why it cannot be opened."""

    path: Path
    meta: Meta | None
    thumbnail: bytes | None = None
    problem: PlayerError | None = None
    last_name: str = ""  # from a backup

    @property
    def name(self) -> str:
        return self.meta.name if self.meta else self.last_name or self.path.name


def seed_from(text: str) -> int:
    """A number is itself; any other text always gives the same number."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if text.removeprefix("-").isdecimal() and -(2**63) <= int(text) < 2**63:
        return int(text)
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8], signed=True)


def _decode_meta(data: bytes | None) -> Meta:
    try:
        return msgspec.json.decode(data or b"", type=Meta)
    except UNREADABLE as error:
        raise DamagedStoreError(storefile.DAMAGED) from error


def read_meta(store: Store) -> Meta:
    """Unlike `Store.load`, this never writes to a damaged file."""
    return _decode_meta(store.read("meta"))


def _require_file(path: Path) -> None:
    with storefile.translated():
        if not path.exists():
            kind = DamagedStoreError if Backups(path).all() else StoreError
            raise kind("这个世界的文件已经不在了")


def _usable(record: Record) -> bool:
    """Whether it is of the right shape, if it is one that a world cannot be opened without."""
    kind = {"meta": Meta, f"actor/{HOST}": SavedActor}.get(record[0])
    try:
        return kind is None or msgspec.json.decode(record[1], type=kind) is not None
    except UNREADABLE:
        return False


def _across_formats(repair: Repair) -> Repair:
    """A backup of format 1 gives `player`, which is used only if the host's record was lost."""
    if "player" not in repair.borrowed:
        return repair
    host = f"actor/{HOST}"
    borrowed = [key for key in repair.borrowed if key not in ("player", *MOVED_RECORDS)]
    lost = [key for key in repair.lost if key != host]
    return repair._replace(borrowed=borrowed + [host] * (host not in repair.kept), lost=lost)


def peek(path: Path) -> Entry:
    """What the list shows of a world, or of one of its backups."""
    try:
        _require_file(path)
        with storefile.reading(path) as db:
            meta = _decode_meta(storefile.read(db, "meta"))
            return Entry(path, meta, storefile.read(db, "thumbnail"))
    except PlayerError as error:
        return Entry(path, None, None, error)


def _named(entry: Entry) -> Entry:
    """A world that cannot be read is still known by its name, if a backup has it."""
    metas = () if entry.meta else (peek(each.path).meta for each in Backups(entry.path).all())
    return entry._replace(last_name=next((meta.name for meta in metas if meta), ""))


@contextmanager
def opened(path: Path, *, backed_up: bool = False) -> Iterator[Store]:
    _require_file(path)  # or a new, empty store would be made
    with closing(Store(path, backed_up=backed_up)) as store:
        store.require_sound()
        read_meta(store)
        if backed_up and is_format_1(store):
            with suppress(DiskError):  # the migration is one transaction, and safe without it
                store.back_up(Reason.UPGRADE, Progress())
        yield store


class Worlds:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "worlds"

    def paths(self) -> list[Path]:
        return sorted(self.folder.glob("*.db"))

    def entries(self) -> list[Entry]:
        """The last played first."""
        entries = map(_named, map(peek, self.paths() + Backups.orphans(self.folder)))
        return sorted(entries, key=lambda e: e.meta.played_at if e.meta else "", reverse=True)

    def create(self, meta: Meta) -> Path:
        return self.add([("meta", msgspec.json.encode(meta))])

    def add(self, records: Iterable[Record], check: Callable[[Path], object] = bool) -> Path:
        """`check` may refuse it by raising. Its name, the player's text, never becomes a file's."""
        path = self.folder / f"{uuid.uuid4().hex[:12]}.db"
        with storefile.drafting(path) as draft:
            storefile.fill(draft, records)
            check(draft)
        return path

    def rename(self, path: Path, name: str) -> None:
        with opened(path) as store:
            store.save({"meta": msgspec.structs.replace(read_meta(store), name=name)})
            store.require_written()

    def copy(self, path: Path, progress: Progress) -> Path:
        with opened(path) as store:
            meta = read_meta(store)
            meta.name = f"{clip(meta.name, LONGEST_NAME - 3)[: 16 * LONGEST_NAME - 3]} 副本"
            renamed = msgspec.json.encode(meta)
            return self.add(
                (key, renamed if key == "meta" else data) for key, data in store.records(progress)
            )

    def compact(self, path: Path, progress: Progress) -> tuple[int, int]:
        """Pack chunks as tightly as play has no time to. Returns the sizes before and after."""
        with opened(path) as store:
            before, height, batch = store.size, read_meta(store).height, {}
            store.verify(progress.stage(0, 0.1))
            for key, data in store.records(progress.stage(0.1, 0.9)):
                if CHUNK_KEY.fullmatch(key) and len(tighter := tighten(data, height)) < len(data):
                    batch[key] = tighter
                if len(batch) >= REPACKED_AT_ONCE:
                    store.save(batch)
                    store.require_written()
                    batch = {}
            store.save(batch)
            store.vacuum()
            return before, store.size

    def back_up(self, path: Path, progress: Progress, reason: Reason = Reason.BY_HAND) -> None:
        with opened(path) as store:
            store.back_up(reason, progress)

    def restore(self, path: Path, backup: Backup, progress: Progress) -> Repair:
        """The present state becomes a backup that stays; if it is damaged, it is set aside."""
        problem = self._unless_busy(path)
        if problem and not isinstance(problem, DamagedStoreError):
            raise problem
        if not problem:
            try:
                self.back_up(path, progress.stage(0, 0.5), Reason.RESTORE)
            except DamagedStoreError as error:
                problem = error
        kept = None if problem else storefile.fingerprint(path)

        def check(draft: Path) -> None:
            self._unless_busy(path)
            if kept and kept != storefile.fingerprint(path):
                raise StoreError("这个世界刚被另一个方寸窗口改动过，请再试一次")

        return Backups(path).restore(backup, progress.stage(0.5, 1), check, damaged=bool(problem))

    def mend(self, path: Path, backup: Backup | None, progress: Progress) -> Repair:
        """Keep all that can still be read."""

        def check(draft: Path) -> None:
            self._unless_busy(path)
            if peek(draft).problem:
                raise PlayerError("文件损坏得太厉害，没能救回来。原文件没有被改动。")

        self._unless_busy(path)
        return _across_formats(Backups(path).mend(backup, progress, check, _usable))

    def delete(self, path: Path) -> None:
        self._unless_busy(path)
        with explained():
            for file in (path, storefile.log_of(path)):
                file.unlink(missing_ok=True)
            if Backups(path).folder.exists():
                shutil.rmtree(Backups(path).folder)

    def _unless_busy(self, path: Path) -> PlayerError | None:
        if isinstance(problem := peek(path).problem, BusyStoreError):
            raise problem
        return problem
