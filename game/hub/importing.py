"""Importing everything, and restoring the profile. A failure changes nothing."""

import hashlib
import itertools
import shutil
from collections import Counter
from collections.abc import Collection
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from game.engine.errors import PlayerError
from game.engine.jobs import CancelledError, Progress
from game.engine.saves import drafts
from game.engine.saves.backups import Reason, set_aside_log
from game.engine.saves.storage import LOCAL, Store, borrowed
from game.engine.saves.storefile import StoreError, drafting, fill
from game.engine.services import Inspector
from game.engine.text.flow import clip
from game.hub import bundle, parts, sources
from game.hub.bundle import PROFILE_TITLE, Manifest
from game.hub.folders import FOLDERS, count_items, place, place_content, portable
from game.hub.parts import Parts, part_of, present
from game.hub.sources import Source, UnreadableError
from game.hub.worlds import digest_of, meta_of, name_of, renamed, title_of

UNSAVED_PROFILE = "个人存档现在无法保存，请关掉别的方寸窗口，重新打开后再试"


class Preview(NamedTuple):
    source: Path
    known: Parts
    parts: dict[str, dict[str, bytes]]  # the profile's records, by game or SETTINGS
    worlds: int
    manifest: Manifest
    missing: list[str]  # what should be in it, and cannot be had


class Report(NamedTuple):
    worlds: int
    items: Counter[str]  # by folder
    left_out: list[str]  # a line for each
    made: Counter[str]  # notes, word lists and the like, by their noun
    taken: list[str]  # the parts whose progress is now the file's


def inspect(path: Path, known: Parts, profile: Store, progress: Progress) -> Preview:
    """What a file or a folder holds. Nothing is changed."""
    ours = profile.path or profile.stands_in_for
    with suppress(OSError):  # even looking at our own profile would give up the lock on it
        if ours and any(sources.resolved(path).samefile(each) for each in (ours, ours.parent)):
            raise PlayerError("这就是现在正在用的存档")
    with sources.opened(path) as source:
        found, missing = dict[str, dict[str, bytes]](), source.missing
        try:
            for key, value in source.profile(progress):
                if not key.startswith(parts.STAYING):
                    found.setdefault(part_of(key), {})[key] = value
        except UnreadableError as error:
            found = {}
            missing.append(f"{PROFILE_TITLE}：{error}")
        missing += [f"{clip(p, 32)} 的记录：这个版本用不上" for p in found if p not in known]
        found = {part: records for part, records in found.items() if part in known}
        return Preview(path, known, found, len(source.worlds), source.manifest, missing)


def clashes(preview: Preview, profile: Store) -> list[str]:
    """The parts that would replace different progress."""
    return [
        part
        for part, theirs in preview.parts.items()
        if parts.clash(present(profile, part), theirs, preview.known[part])
    ]


def _place_for(source: Source, name: str, usual: Path, progress: Progress) -> Path | None:
    """Beside another state of the same world; nowhere if it is here already."""
    if not usual.exists():
        return usual
    digest = digest_of(source.records(name, progress))
    for number in itertools.count():
        spare = hashlib.sha256(f"{digest}/{number}".encode()).hexdigest()[:12]
        path = usual.with_stem(spare) if number else usual
        if not path.exists():
            return path
        with suppress(StoreError), borrowed(path, path.parent) as store:
            if digest_of(store.records(progress)) == digest:
                break
    return None


def _name_within(source: Source, entry: str) -> str:
    """Of a damaged world, if its name comes before the damage."""
    with suppress(UnreadableError):
        metas = (meta_of(data) for key, data in source.records(entry, Progress()) if key == "meta")
        return str(next(metas, {}).get("name", ""))
    return ""


class _Import:
    """Everything is unpacked into `staging`, and then moved to its place. `undo` takes it back."""

    def __init__(self, source: Source, data: Path, staging: Path, undo: ExitStack) -> None:
        self._source, self._data, self._staging, self._undo = source, data, staging, undo
        self.items: Counter[str] = Counter()
        self.left_out: list[str] = []

    def _unpack(self, progress: Progress, share: float) -> None:
        files, total, done = self._source.manifest.files, self._source.size_of_files + 1, 0
        for strange in sorted({file.name.partition("/")[0] for file in files} - FOLDERS.keys()):
            self.left_out.append(f"{clip(strange, 32)} 文件夹：这个版本用不上")
        incomplete = set()
        for file in files:
            top, item, *_ = file.name.split("/")
            progress.stage(share * done / total, share * (done + file.size) / total)
            done += file.size
            try:
                if top in FOLDERS:
                    self._source.extract(file, self._staging, progress)
            except UnreadableError as error:
                self.left_out.append(f"{file.name}：{error}")
                incomplete.add((top, item))
        if files and sources.CUT_SHORT in self._source.missing:
            top, item, *_ = files[-1].name.split("/")
            incomplete.add((top, item))
        for top, item in sorted(incomplete):
            if top in FOLDERS and FOLDERS[top].content:
                shutil.rmtree(self._staging / top / portable(item), ignore_errors=True)
                self.left_out.append(f"{FOLDERS[top].title} {item}：它的文件可能不全")

    def add_files(self, inspector: Inspector, progress: Progress, share: float) -> None:
        self._unpack(progress, share)
        for name, folder in FOLDERS.items():
            staged, here = self._staging / name, self._data / name
            if staged.is_dir() and folder.content:
                self.items[name], refused = place_content(
                    staged, here, inspector.check_content, self._undo
                )
                self.left_out += [f"{folder.title} {item}：{why}" for item, why in refused.items()]
            elif staged.is_dir():
                new = place(staged, here, self._undo)
                self.items += count_items(bundle.entry_name(path, self._data) for path in new)

    def add_worlds(self, inspector: Inspector, progress: Progress, start: float) -> int:
        source, folder, worlds = self._source, self._data / "worlds", self._source.worlds
        ready, share = {}, (1 - start) / max(1, len(worlds))
        taken = set(map(name_of, folder.glob("*.db"))) if worlds else set()
        for number, (world, entry) in enumerate(worlds.items()):
            progress.stage(start + number * share, start + (number + 0.5) * share)
            usual = folder / f"{world}.db"
            try:
                if not (path := _place_for(source, entry, usual, progress)):
                    continue
                draft = self._staging / path.name
                fill(draft, renamed(source.records(entry, progress), taken))
            except UnreadableError as error:
                self.left_out.append(f"{title_of(_name_within(source, entry), usual)}：{error}")
                continue
            progress.stage(start + (number + 0.5) * share, start + (number + 1) * share)
            try:
                inspector.check_world(draft, progress)
            except CancelledError:
                raise
            except PlayerError as error:
                self.left_out.append(f"{title_of(name_of(draft), usual)}：已损坏，{error}")
            else:
                ready[path] = draft
        for path, draft in ready.items():  # all are written before the first one appears
            self._undo.callback(path.unlink, missing_ok=True)
            set_aside_log(path)
            with drafting(path) as spot:
                shutil.move(draft, spot)
        return len(ready)


def _profile_changes(
    preview: Preview, replaced: Collection[str], profile: Store
) -> tuple[dict[str, bytes | None], Counter[str], list[str]]:
    """The records to save; how much of the player's making they add; whose progress they hold."""
    changes, made, taken = dict[str, bytes | None](), Counter[str](), []
    for part, theirs in preview.parts.items():
        ours, kinds = present(profile, part), preview.known[part]
        take = part in replaced or not parts.progress_in(ours, kinds)
        if take := take and bool(parts.progress_in(theirs, kinds)):
            taken.append(part)
        new = parts.combined(*((theirs, ours) if take else (ours, theirs)), kinds)
        changes |= {key: new.get(key) for key in {*ours, *new} if new.get(key) != ours.get(key)}
        made += Counter(parts.amounts(new, kinds)) - Counter(parts.amounts(ours, kinds))
    return changes, made, taken


def import_all(
    preview: Preview,
    replaced: Collection[str],
    profile: Store,
    data: Path,
    inspector: Inspector,
    progress: Progress,
) -> Report:
    """Add the files, the worlds, what the player made, and the parts that are new or `replaced`."""
    if profile.path is None:
        raise PlayerError(UNSAVED_PROFILE)
    changes, made, taken = _profile_changes(preview, replaced, profile)
    with (
        sources.opened(preview.source) as source,
        drafts.workspace(data) as staging,
        ExitStack() as undo,
    ):
        size = source.size_of_worlds + source.size_of_files
        if size > shutil.disk_usage(data).free:
            raise PlayerError("磁盘空间不足")
        job, share = _Import(source, data, staging, undo), source.size_of_files / (size + 1)
        job.add_files(inspector, progress, share)  # first, since worlds are tried with the packs
        worlds = job.add_worlds(inspector, progress, share)
        profile.require_written()
        if replaced:
            profile.back_up(Reason.IMPORT, Progress())
        undo.callback(profile.save, {key: profile.read(key) for key in changes})
        profile.save(changes)
        profile.require_written()
        undo.pop_all()
    return Report(worlds, +job.items, preview.missing + job.left_out, made, taken)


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
