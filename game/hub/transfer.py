"""Exporting and importing everything. Each says what it left out; a failure changes nothing."""

import hashlib
import itertools
import shutil
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.engine import drafts
from game.engine.backups import Backups, Reason, set_aside_log
from game.engine.errors import PlayerError, explain
from game.engine.jobs import CancelledError, Progress
from game.engine.paths import exists
from game.engine.services import Inspector
from game.engine.storage import LOCAL, Store, borrowed, exporting
from game.engine.storefile import Record, StoreError, drafting, fill, read, reading
from game.engine.text.flow import clip
from game.hub import bundle
from game.hub.bundle import LENGTHS, PROFILE, WORLD, Bundle, File, Manifest, write_records
from game.hub.folders import FOLDERS, files_in, place, place_content

SETTINGS = "settings"
COLLECTED = ("words/lists/",)  # records that stand alone: an import adds them, and replaces none
PROFILE_TITLE = "设置和小游戏的进度"
PASSING = ("window", "hub/", "sandbox/last", "journal/", LOCAL)  # no progress is in these keys
UNSAVED_PROFILE = "个人存档现在无法保存，请关掉别的方寸窗口，重新打开后再试"


class Preview(NamedTuple):
    source: Path
    parts: dict[str, dict[str, bytes]]  # the profile's records, by game or SETTINGS
    collected: dict[str, bytes]
    manifest: Manifest


class Report(NamedTuple):
    worlds: int
    items: Counter[str]  # by folder
    left_out: list[str]  # a line for each
    collected: int = 0


class _Named(msgspec.Struct):
    name: str


def part_of(key: str) -> str:
    """Whose record it is. A part is taken whole or not at all, so its records always agree."""
    first, _, rest = key.partition("/")
    return {"journal": rest, "keys": SETTINGS}.get(first, first)


def count_items(names: Iterable[str]) -> Counter[str]:
    """By folder, from files' names. A pack counts once, however many files it has."""
    paths = (name.split("/") for name in names)
    items = {tuple(p[:2] if FOLDERS[p[0]].content else p) for p in paths if p[0] in FOLDERS}
    return Counter(item[0] for item in items)


def _title(file: Path, older: Iterable[Path] = ()) -> str:
    """A world by its name, if its file or an `older` copy still tells it."""
    for source in (file, *older):
        with suppress(StoreError, ValueError, RecursionError), reading(source) as db:
            name = msgspec.json.decode(read(db, "meta") or b"", type=_Named).name
            return f"世界“{clip(' '.join(name.split()), 32)}”"
    return f"世界 {file.name.partition('.')[0]}"


# Exporting


def _sound(store: Store, progress: Progress) -> Store:
    store.verify(progress)
    store.require_sound()
    return store


def _profile_records(
    profile: Store, beside: Path, left_out: list[str], progress: Progress
) -> Iterator[Record]:
    """A window that runs on a stand-in exports the real profile, as it is now."""
    with ExitStack() as scope:
        try:
            store = profile
            if profile.stands_in_for:
                if any(not key.startswith(PASSING) for key in profile.unsaved_keys()):
                    left_out.append("这个窗口里改的设置和玩的小游戏：它们没有存进个人存档")
                store = scope.enter_context(borrowed(profile.stands_in_for, beside))
            _sound(store, progress)
            if store.size > bundle.LARGEST_PROFILE:
                raise StoreError("超过了 1 GB")
        except StoreError as error:
            left_out.append(f"{PROFILE_TITLE}：{error}")
            return
        yield from (record for record in store.records(progress) if not record[0].startswith(LOCAL))


def _world_id(path: Path) -> str:
    """Its file's name, unless the player has changed that."""
    usual = WORLD.fullmatch(f"worlds/{path.stem}.records")
    return path.stem if usual else hashlib.sha256(bytes(path)).hexdigest()[:12]


class _Export:
    def __init__(self, archive: zipfile.ZipFile, data: Path, progress: Progress) -> None:
        self._archive, self._data, self._progress = archive, data, progress
        self.manifest = Manifest(bundle.FORMAT, bundle.VERSION)
        self._world_bytes = self._file_bytes = 0

    def worlds(self) -> list[Path]:
        """With those of which only backups are left, so that they are named."""
        folder = self._data / "worlds"
        try:
            files = {path for path in folder.iterdir() if path.suffix == ".db"}
        except FileNotFoundError:
            return []
        except OSError as error:
            self.manifest.left_out.append(f"所有的世界：{explain(error)}")
            return []
        return sorted(files | set(Backups.orphans(folder)))

    def add_world(self, path: Path, in_use: Collection[Store], beside: Path) -> None:
        with ExitStack() as scope:
            try:
                store = next((each for each in in_use if each.path == path), None)
                store = store or scope.enter_context(borrowed(path, beside))
                _sound(store, self._progress)
                too_large = self._world_bytes + store.size > bundle.LARGEST_WORLDS
                if too_large or self.manifest.worlds >= bundle.MOST_WORLDS:
                    raise StoreError(f"一个文件最多装 {bundle.MOST_WORLDS} 个世界，一共 32 GB")
            except StoreError as error:
                scope.close()
                title = _title(path, (backup.path for backup in Backups(path).all()))
                self.manifest.left_out.append(f"{title}：{error}")
                return
            name = f"worlds/{_world_id(path)}.records"
            write_records(self._archive, name, store.records(self._progress))
            self.manifest.worlds += 1
            self._world_bytes += store.size

    def add_file(self, path: Path) -> None:
        name = path.relative_to(self._data).as_posix().encode(errors="replace").decode()
        with ExitStack() as scope:
            try:
                file = scope.enter_context(path.open("rb"))
                info = zipfile.ZipInfo.from_file(path, name, strict_timestamps=False)
            except OSError as error:
                self.manifest.left_out.append(f"{name}：{explain(error)}")
                return
            too_large = self._file_bytes + info.file_size > bundle.LARGEST_FILES
            if too_large or len(self.manifest.files) >= bundle.MOST_FILES:
                self.manifest.left_out.append(f"{name}：一个文件最多装十万个文件，一共 32 GB")
                return
            with self._archive.open(info, "w") as entry:
                while piece := file.read(bundle.PIECE):
                    self._progress.report(min(1, file.tell() / max(1, info.file_size)))
                    entry.write(piece)
        self.manifest.files.append(File(name, info.file_size, info.CRC))
        self._file_bytes += info.file_size


def _staged(paths: list[Path], progress: Progress) -> Iterator[Path]:
    """Each in turn, with a share of the progress bar that fits its size."""
    sizes = [1 + (path.stat().st_size if exists(path) else 0) for path in paths]
    total, done = sum(sizes), 0
    for path, size in zip(paths, sizes, strict=True):
        progress.stage(done / total, (done + size) / total).report(0)
        done += size
        yield path


def export_all(
    profile: Store,
    data: Path,
    in_use: Collection[Store],
    target: Path,
    progress: Progress,
    chosen: Collection[str] = (),
) -> Report:
    """Worlds `in_use` go as they are in memory. Optional folders go only if `chosen`."""
    with (
        exporting(profile, target.parent),
        drafting(target) as draft,
        zipfile.ZipFile(draft, "w") as archive,
    ):
        export = _Export(archive, data, progress)
        manifest, worlds = export.manifest, export.worlds()
        records = _profile_records(profile, target.parent, manifest.left_out, progress.stage(0, 0))
        write_records(archive, PROFILE, records)
        wanted = [name for name, folder in FOLDERS.items() if name in chosen or not folder.optional]
        files = [file for name in wanted for file in files_in(data / name, manifest.left_out)]
        for number, path in enumerate(_staged(worlds + files, progress)):
            if number < len(worlds):
                export.add_world(path, in_use, target.parent)
            else:
                export.add_file(path)
        manifest.left_out = [line.encode(errors="replace").decode() for line in manifest.left_out]
        archive.writestr(bundle.MANIFEST, msgspec.json.encode(manifest))
    return Report(manifest.worlds, count_items(f.name for f in manifest.files), manifest.left_out)


# Importing


def inspect(source: Path, wanted: Collection[str], progress: Progress) -> Preview:
    """What a file holds, with the `wanted` parts of its profile. Nothing is changed."""
    with bundle.opened(source) as file:
        parts, collected = dict[str, dict[str, bytes]](), {}
        for key, value in file.profile(progress):
            if key.startswith(COLLECTED):
                collected[key] = value
            elif part_of(key) in wanted:
                parts.setdefault(part_of(key), {})[key] = value
        return Preview(source, parts, collected, file.manifest)


def _present(profile: Store, part: str) -> dict[str, bytes | None]:
    keys = (key for key in profile.keys("") if not key.startswith(COLLECTED))
    return {key: profile.read(key) for key in keys if part_of(key) == part}


def _newly_collected(preview: Preview, profile: Store) -> dict[str, bytes]:
    """Those that are not here yet, each under its own key or else the first free number."""
    here = {key: profile.read(key) for prefix in COLLECTED for key in profile.keys(prefix)}
    known, new = set(here.values()), {}
    for key, value in preview.collected.items():
        if value not in known:
            numbered = (f"{key.rpartition('/')[0]}/{number}" for number in itertools.count(1))
            free = (k for k in itertools.chain([key], numbered) if k not in here and k not in new)
            new[next(free)] = value
    return new


def clashes(preview: Preview, profile: Store) -> list[str]:
    """The parts that would replace something different."""
    return [part for part, new in preview.parts.items() if _present(profile, part) not in ({}, new)]


def _digest(records: Iterable[Record]) -> str:
    digest = hashlib.sha256()
    for key, value in records:
        digest.update(LENGTHS.pack(len(key), len(value)) + key.encode() + value)
    return digest.hexdigest()[:12]


def _place_for(file: Bundle, name: str, usual: Path, progress: Progress) -> Path | None:
    """Beside another state of the same world; nowhere if it is here already."""
    if not usual.exists():
        return usual
    digest = _digest(file.records(name, progress))
    for number in itertools.count():
        spare = hashlib.sha256(f"{digest}/{number}".encode()).hexdigest()[:12]
        path = usual.with_stem(spare) if number else usual
        if not path.exists():
            return path
        with suppress(StoreError), borrowed(path, path.parent) as store:
            if _digest(store.records(progress)) == digest:
                break
    return None


class _Import:
    """Everything is unpacked into `staging`, and then moved to its place. `undo` takes it back."""

    def __init__(self, file: Bundle, data: Path, staging: Path, undo: ExitStack) -> None:
        self._file, self._data, self._staging, self._undo = file, data, staging, undo
        self.items: Counter[str] = Counter()
        self.left_out: list[str] = []

    def add_files(self, inspector: Inspector, progress: Progress, share: float) -> None:
        files, total, done = self._file.manifest.files, self._file.size_of_files + 1, 0
        for strange in sorted({file.name.partition("/")[0] for file in files} - FOLDERS.keys()):
            self.left_out.append(f"{clip(strange, 32)} 文件夹：这个版本用不上")
        for file in files:
            if file.name.partition("/")[0] in FOLDERS:
                progress.stage(share * done / total, share * (done + file.size) / total)
                self._file.extract(file, self._staging, progress)
            done += file.size
        for name, folder in FOLDERS.items():
            staged, here = self._staging / name, self._data / name
            if staged.is_dir() and folder.content:
                self.items[name], refused = place_content(
                    staged, here, inspector.check_content, self._undo
                )
                self.left_out += [f"{folder.title} {item}：{why}" for item, why in refused.items()]
            elif staged.is_dir():
                self.items[name] = place(staged, here, self._undo)

    def add_worlds(self, inspector: Inspector, progress: Progress, start: float) -> int:
        ready, share = {}, (1 - start) / max(1, len(self._file.worlds))
        for number, (world, name) in enumerate(self._file.worlds.items()):
            progress.stage(start + number * share, start + (number + 0.5) * share)
            path = _place_for(self._file, name, self._data / "worlds" / f"{world}.db", progress)
            if not path:
                continue
            fill(draft := self._staging / path.name, self._file.records(name, progress))
            progress.stage(start + (number + 0.5) * share, start + (number + 1) * share)
            try:
                inspector.check_world(draft, progress)
            except CancelledError:
                raise
            except PlayerError as error:
                self.left_out.append(f"{_title(draft)}：已损坏，{error}")
            else:
                ready[path] = draft
        for path, draft in ready.items():  # all are written before the first one appears
            self._undo.callback(path.unlink, missing_ok=True)
            set_aside_log(path)
            with drafting(path) as spot:
                shutil.move(draft, spot)
        return len(ready)


def import_all(
    preview: Preview,
    replaced: Collection[str],
    profile: Store,
    data: Path,
    inspector: Inspector,
    progress: Progress,
) -> Report:
    """Add the files, the worlds, the parts that are new, and those to be `replaced`."""
    if profile.path is None:
        raise PlayerError(UNSAVED_PROFILE)
    kept = set(clashes(preview, profile)) - set(replaced)
    collected = _newly_collected(preview, profile)
    before: dict[str, bytes | None] = dict.fromkeys(collected)
    after: dict[str, bytes | None] = dict(collected)
    for part in preview.parts.keys() - kept:
        present = _present(profile, part)
        before |= dict.fromkeys(preview.parts[part]) | present
        after |= dict.fromkeys(present) | preview.parts[part]
    with (
        bundle.opened(preview.source) as file,
        drafts.workspace(data) as staging,
        ExitStack() as undo,
    ):
        size = file.size_of_worlds + file.size_of_files
        if size > shutil.disk_usage(data).free:
            raise PlayerError("磁盘空间不足")
        job, share = _Import(file, data, staging, undo), file.size_of_files / (size + 1)
        job.add_files(inspector, progress, share)  # first, since worlds are tried with the packs
        worlds = job.add_worlds(inspector, progress, share)
        profile.require_written()
        if replaced:
            profile.back_up(Reason.IMPORT, Progress())
        undo.callback(profile.save, before)
        profile.save(after)
        profile.require_written()
        undo.pop_all()
    return Report(worlds, +job.items, job.left_out, len(collected))


def restore_profile(profile: Store, backup: Path, progress: Progress) -> None:
    """Keep the present as a backup, and then take every record from `backup` at once."""
    if profile.path is None:
        raise PlayerError(UNSAVED_PROFILE)
    with closing(Store(backup, detached=True)) as source:
        records = dict(source.records(progress.stage(0, 0.5)))
    profile.back_up(Reason.RESTORE, progress.stage(0.5, 1))
    keys = {key for key in (*profile.keys(""), *records) if not key.startswith(("window", LOCAL))}
    with ExitStack() as undo:
        undo.callback(profile.save, {key: profile.read(key) for key in keys})
        profile.save({key: records.get(key) for key in keys})
        profile.require_written()
        undo.pop_all()
