"""The profile and all worlds as one ZIP file. An import does all that was agreed, or nothing."""

import hashlib
import itertools
import re
import shutil
import struct
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.engine.backups import Backups
from game.engine.errors import PlayerError, explained
from game.engine.jobs import Progress
from game.engine.storage import Store
from game.engine.storefile import FORMAT_VERSION, Record, StoreError, drafting, fill

FORMAT = "fangcun-profile"
MANIFEST, PROFILE = "manifest.json", "profile.records"
WORLD = re.compile(r"worlds/([0-9a-f]{12})\.records")
LENGTHS = struct.Struct("<HI")  # of a record's key and value, which follow
LARGEST_RECORD, LARGEST_PROFILE, LARGEST_WORLDS = 64 << 20, 1 << 30, 32 << 30
MOST_PROFILE_RECORDS, MOST_WORLDS = 100_000, 1000
SETTINGS = "settings"
DAMAGED = "这个文件已损坏，或者不是方寸导出的存档"


class _Manifest(msgspec.Struct):
    format: str = ""
    version: int = 0
    worlds: int = 0  # a ZIP file's own directory has no checksum


class Bundle(NamedTuple):
    source: Path
    parts: dict[str, dict[str, bytes]]  # the profile's records, by game or SETTINGS
    worlds: int


def part_of(key: str) -> str:
    """Whose record it is. A part is taken whole or not at all, so its records always agree."""
    first, _, rest = key.partition("/")
    return {"journal": rest, "keys": SETTINGS}.get(first, first)


def _write(archive: zipfile.ZipFile, name: str, records: Iterable[Record]) -> None:
    with archive.open(name, "w", force_zip64=True) as entry:
        for key, value in records:
            entry.write(LENGTHS.pack(len(key.encode()), len(value)) + key.encode() + value)


def _read(archive: zipfile.ZipFile, name: str, progress: Progress) -> Iterator[Record]:
    with archive.open(name) as entry:
        while head := entry.read(LENGTHS.size):
            progress.report(entry.tell() / archive.getinfo(name).file_size)
            key_length, length = LENGTHS.unpack(head)
            if length > LARGEST_RECORD or not key_length:
                raise PlayerError(DAMAGED)
            key, value = entry.read(key_length), entry.read(length)
            if (len(key), len(value)) != (key_length, length):
                raise PlayerError(DAMAGED)
            yield key.decode(), value


def export_all(
    profile: Store, data: Path, in_use: Collection[Store], target: Path, progress: Progress
) -> list[str]:
    """Worlds `in_use` go as they are in memory. Returns a line for each that was left out."""
    paths, left_out = sorted((data / "worlds").glob("*.db")), []
    with drafting(target) as draft, zipfile.ZipFile(draft, "w") as archive:
        _write(archive, PROFILE, profile.records(progress.stage(0, 0.05)))
        for number, path in enumerate(paths):
            start, share = 0.05 + 0.95 * number / len(paths), 0.95 / len(paths)
            with ExitStack() as scope:
                try:
                    store = next((each for each in in_use if each.path == path), None)
                    store = store or scope.enter_context(closing(Store(path)))
                    store.verify(progress.stage(start, start + share / 4))
                    store.require_sound()
                except StoreError as error:
                    left_out.append(f"{path.name}：{error}")
                    continue
                records = store.records(progress.stage(start + share / 4, start + share))
                _write(archive, f"worlds/{_world_id(path)}.records", records)
        manifest = _Manifest(FORMAT, FORMAT_VERSION, len(paths) - len(left_out))
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
    return left_out


def _world_id(path: Path) -> str:
    """Its file's name, unless the player has changed that."""
    usual = WORLD.fullmatch(f"worlds/{path.stem}.records")
    return path.stem if usual else hashlib.sha256(bytes(path)).hexdigest()[:12]


@contextmanager
def _opened(source: Path) -> Iterator[zipfile.ZipFile]:
    with explained(), source.open("rb") as file:
        try:
            try:
                archive = zipfile.ZipFile(file)
                with archive.open(MANIFEST) as entry:
                    manifest = msgspec.json.decode(entry.read(1000), type=_Manifest)
            except OSError as error:  # a garbled directory points before the file's start
                raise PlayerError(DAMAGED) from error
            if manifest.format != FORMAT:
                raise PlayerError(DAMAGED)
            if manifest.version > FORMAT_VERSION:
                raise PlayerError("这份存档来自更新的版本，请先升级游戏")
            plain = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            for info in archive.infolist():
                known = info.filename in (MANIFEST, PROFILE) or WORLD.fullmatch(info.filename)
                if not known or info.compress_type not in plain or info.header_offset < 0:
                    raise PlayerError(DAMAGED)
            if len(_worlds_in(archive)) != manifest.worlds:
                raise PlayerError(DAMAGED)
            yield archive
        except (
            zipfile.BadZipFile, zlib.error, struct.error, msgspec.DecodeError, EOFError, KeyError,
            ValueError, RuntimeError,
        ) as error:  # fmt: skip
            raise PlayerError(DAMAGED) from error


def _worlds_in(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    found = {m[1]: info for info in archive.infolist() if (m := WORLD.fullmatch(info.filename))}
    if len(found) > MOST_WORLDS or sum(info.file_size for info in found.values()) > LARGEST_WORLDS:
        raise PlayerError(f"存档太大了，最多 {MOST_WORLDS} 个世界，一共 32 GB")
    return found


def inspect(source: Path, wanted: Collection[str], progress: Progress) -> Bundle:
    """What a file holds of the `wanted` parts. Nothing is changed."""
    with _opened(source) as archive:
        worlds, parts = _worlds_in(archive), dict[str, dict[str, bytes]]()
        too_large = PlayerError("个人存档太大了，最多 1 GB、十万条记录")
        if archive.getinfo(PROFILE).file_size > LARGEST_PROFILE:
            raise too_large
        for count, (key, value) in enumerate(_read(archive, PROFILE, progress)):
            if count >= MOST_PROFILE_RECORDS:
                raise too_large
            if part_of(key) in wanted:
                parts.setdefault(part_of(key), {})[key] = value
        return Bundle(source, parts, len(worlds))


def _present(profile: Store, part: str) -> dict[str, bytes | None]:
    return {key: profile.read(key) for key in profile.keys("") if part_of(key) == part}


def clashes(bundle: Bundle, profile: Store) -> list[str]:
    """The parts that would replace something different."""
    return [part for part, new in bundle.parts.items() if _present(profile, part) not in ({}, new)]


def _digest(records: Iterable[Record]) -> str:
    digest = hashlib.sha256()
    for key, value in records:
        digest.update(LENGTHS.pack(len(key), len(value)) + key.encode() + value)
    return digest.hexdigest()[:12]


def _place_for(archive: zipfile.ZipFile, name: str, usual: Path, progress: Progress) -> Path | None:
    """Beside another state of the same world; nowhere if it is here already."""
    if not usual.exists():
        return usual
    digest = _digest(_read(archive, name, progress))
    for number in itertools.count():
        spare = hashlib.sha256(f"{digest}/{number}".encode()).hexdigest()[:12]
        path = usual.with_stem(spare) if number else usual
        if not path.exists():
            return path
        with suppress(StoreError), closing(Store(path)) as store:
            if _digest(store.records(progress)) == digest:
                break
    return None


def import_all(
    bundle: Bundle, replaced: Collection[str], profile: Store, data: Path, progress: Progress
) -> int:
    """Add the worlds, the parts that are new, and those to be `replaced`. Returns worlds added."""
    if profile.path is None:
        raise PlayerError("个人存档现在无法保存，请关掉别的方寸窗口，重新打开后再导入")
    kept = set(clashes(bundle, profile)) - set(replaced)
    before: dict[str, bytes | None] = {}
    after: dict[str, bytes | None] = {}
    for part in bundle.parts.keys() - kept:
        present = _present(profile, part)
        before |= dict.fromkeys(bundle.parts[part]) | present
        after |= dict.fromkeys(present) | bundle.parts[part]
    with _opened(bundle.source) as archive, ExitStack() as undo:
        worlds, added = _worlds_in(archive), []
        if sum(info.file_size for info in worlds.values()) > shutil.disk_usage(data).free:
            raise PlayerError("磁盘空间不足")
        with ExitStack() as drafts:  # all are written before the first one appears
            for number, (world, info) in enumerate(worlds.items()):
                progress.stage(number / len(worlds), (number + 1) / len(worlds))
                usual = data / "worlds" / f"{world}.db"
                if path := _place_for(archive, info.filename, usual, progress):
                    added.append(path)
                    undo.callback(path.unlink, missing_ok=True)
                    draft = drafts.enter_context(drafting(path))
                    fill(draft, _read(archive, info.filename, progress))
            profile.require_written()
            if replaced:
                Backups(profile.path).add(partial(profile.copy_to, progress=Progress()))
        undo.callback(profile.save, before)
        profile.save(after)
        profile.require_written()
        undo.pop_all()
    return len(added)
