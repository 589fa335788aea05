"""Exporting everything, with a list of whatever had to be left out."""

import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.engine.errors import explain
from game.engine.jobs import Progress
from game.engine.paths import exists
from game.engine.saves.backups import Backups
from game.engine.saves.storage import LOCAL, Store, borrowed, exporting
from game.engine.saves.storefile import Record, StoreError, drafting
from game.hub import bundle
from game.hub.bundle import PROFILE, PROFILE_TITLE, File, Manifest, write_records
from game.hub.folders import FOLDERS, count_items, files_in
from game.hub.worlds import name_of, title_of

PASSING = ("window", "hub/", "sandbox/last", "journal/", LOCAL)  # no progress is in these keys


class Report(NamedTuple):
    worlds: int
    items: Counter[str]  # by folder
    left_out: list[str]  # a line for each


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
                names = map(name_of, (path, *(backup.path for backup in Backups(path).all())))
                title = title_of(next(filter(None, names), ""), path)
                self.manifest.left_out.append(f"{title}：{error}")
                return
            write_records(self._archive, bundle.world_entry(path), store.records(self._progress))
            self.manifest.worlds += 1
            self._world_bytes += store.size

    def add_file(self, path: Path) -> None:
        name = bundle.entry_name(path, self._data)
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
