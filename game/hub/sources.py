"""What an import reads: an export's ZIP file, a folder of saves, or a single store.

A part that cannot be read raises `UnreadableError`, so that the rest can still come in.
"""

import errno
import os
import struct
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, cast

import msgspec

from game.engine.errors import PlayerError, explain, explained
from game.engine.jobs import Progress
from game.engine.paths import unused_path
from game.engine.saves.storage import Store
from game.engine.saves.storefile import Record, StoreError, read, reading
from game.hub import bundle
from game.hub.bundle import LENGTHS, MANIFEST, PIECE, PROFILE, WORLD, File, Manifest
from game.hub.folders import DEEPEST, FOLDERS, files_in, portable

STORE_SUFFIXES, PROFILE_STORE = (".db", ".bak"), "profile.db"
DAMAGED = "这个文件已损坏，或者不是方寸导出的存档"
CUT_SHORT = "这个文件不完整，可能没有复制完：排在后面的内容不在里面"
GARBLED = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, RuntimeError)
# Windows answers a path that is too long as it does one that is missing.
REFUSED_NAME = (errno.ENAMETOOLONG, errno.ENOENT, errno.EINVAL, errno.EEXIST, errno.ENOTDIR)
LOCAL_HEADER = struct.Struct("<4s4xH4xI4xIHH")  # mark, method, CRC, size, name's and extra's length
ZIP64_SIZE = struct.Struct("<HxxQ")


class UnreadableError(PlayerError):
    pass


class Entry(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]]
    modified: float = 0.0
    crc: int = 0


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnreadableError(explain(error)) from error
    except StoreError as error:
        raise UnreadableError(str(error)) from error
    except GARBLED as error:
        raise UnreadableError("在文件里已损坏") from error


def _file_records(entry: Entry, progress: Progress) -> Iterator[Record]:
    with _reading(), entry.open() as file:
        done = 0
        while head := file.read(LENGTHS.size):
            progress.report(min(1, done / max(1, entry.size)))
            key_length, length = LENGTHS.unpack(head)
            if length > bundle.LARGEST_RECORD or not key_length:
                raise EOFError
            key, value = file.read(key_length), file.read(length)
            if (len(key), len(value)) != (key_length, length):
                raise EOFError
            done += LENGTHS.size + key_length + length
            yield key.decode(), value


def _store_records(path: Path, progress: Progress) -> Iterator[Record]:
    with _reading(), closing(Store(path, detached=True)) as store:
        store.verify(progress)
        yield from store.records(progress)


def _pieces(entry: Entry) -> Iterator[bytes]:
    with _reading(), entry.open() as file:
        while piece := file.read(PIECE):
            yield piece


class Source:
    """Its parts go by their names in an export, whatever it really is."""

    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.entries: dict[str, Entry] = {}
        self.stores: dict[str, Path] = {}  # the entries that are stores, and not runs of records
        self.missing: list[str] = []  # lines for the player

    def add_store(self, name: str, path: Path) -> None:
        self.add_path(name, path)
        self.stores[name] = path

    def add_path(self, name: str, path: Path) -> None:
        stat = path.stat()
        self.entries[name] = Entry(stat.st_size, lambda: path.open("rb"), stat.st_mtime)

    def list_files(self) -> None:
        """For want of a manifest that does."""
        loose = {name: e for name, e in self.entries.items() if name.partition("/")[0] in FOLDERS}
        self.manifest.files = [File(name, each.size, each.crc) for name, each in loose.items()]

    def check(self) -> None:
        files = self.manifest.files
        paths = [name.split("/") for name in (*self.entries, *(file.name for file in files))]
        if any({"", ".", ".."} & set(path) or len(path) > DEEPEST + 4 for path in paths) or any(
            "/" not in file.name or file.size < 0 for file in files
        ):
            raise PlayerError(DAMAGED)
        if len(self.worlds) > bundle.MOST_WORLDS or self.size_of_worlds > bundle.LARGEST_WORLDS:
            raise PlayerError(f"存档太大了，最多 {bundle.MOST_WORLDS} 个世界，一共 32 GB")
        if len(files) > bundle.MOST_FILES or self.size_of_files > bundle.LARGEST_FILES:
            raise PlayerError("存档里的文件太多了，最多十万个，一共 32 GB")
        if (lacking := self.manifest.worlds - len(self.worlds)) > 0:
            self.missing.append(f"{lacking} 个世界：文件里找不到")

    @property
    def worlds(self) -> dict[str, str]:
        """Each one's id, and its entry's name."""
        return {match[1]: name for name in self.entries if (match := WORLD.fullmatch(name))}

    @property
    def size_of_worlds(self) -> int:
        return sum(self.entries[name].size for name in self.worlds.values())

    @property
    def size_of_files(self) -> int:
        return sum(file.size for file in self.manifest.files)

    def profile(self, progress: Progress) -> Iterator[Record]:
        too_large = PlayerError("个人存档太大了，最多 1 GB、十万条记录")
        if PROFILE not in self.entries:
            return
        if self.entries[PROFILE].size > bundle.LARGEST_PROFILE:
            raise too_large
        for count, record in enumerate(self.records(PROFILE, progress)):
            if count >= bundle.MOST_PROFILE_RECORDS:
                raise too_large
            yield record

    def records(self, name: str, progress: Progress) -> Iterator[Record]:
        if name in self.stores:
            return _store_records(self.stores[name], progress)
        return _file_records(self.entries[name], progress)

    def extract(self, file: File, folder: Path, progress: Progress) -> None:
        if (entry := self.entries.get(file.name)) is None:
            raise UnreadableError("文件里找不到")
        try:
            target = unused_path(folder.joinpath(*map(portable, file.name.split("/"))))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.touch()
        except OSError as error:
            if error.errno not in REFUSED_NAME:
                raise
            raise UnreadableError("这台电脑不接受它的路径，可能太长了") from error
        with ExitStack() as undo:
            undo.callback(target.unlink, missing_ok=True)
            with target.open("wb") as output:
                for piece in _pieces(entry):
                    output.write(piece)
                    progress.report(min(1, output.tell() / max(1, file.size)))
                output.flush()
                os.fsync(output.fileno())
            undo.pop_all()
        with suppress(OSError, OverflowError):
            os.utime(target, (time.time(), entry.modified or time.time()))


def _manifest(entry: Entry) -> Manifest:
    with entry.open() as file:
        data = file.read(bundle.LARGEST_MANIFEST)
    try:
        manifest = msgspec.json.decode(data, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise PlayerError(DAMAGED) from error
    if manifest.format != bundle.FORMAT:
        raise PlayerError(DAMAGED)
    if manifest.version > bundle.VERSION:
        raise PlayerError("这份存档来自更新的版本，请先升级游戏")
    return manifest


def _from_zip(file: IO[bytes]) -> Source:
    """It may have been unpacked and zipped again, within a folder or not."""
    archive = zipfile.ZipFile(file)
    infos = [info for info in archive.infolist() if not info.is_dir()]
    plain = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(info.compress_type not in plain or info.header_offset < 0 for info in infos):
        raise zipfile.BadZipFile
    manifests = (i.filename for i in infos if i.filename.rpartition("/")[2] == MANIFEST)
    top = min(manifests, key=len).removesuffix(MANIFEST)
    entries = {
        info.filename.removeprefix(top): Entry(
            info.file_size,
            partial(archive.open, info),
            time.mktime((*info.date_time, 0, 0, -1)),
            info.CRC,
        )
        for info in infos
    }
    source = Source(_manifest(entries[MANIFEST]))
    source.entries, by_content = entries, {(e.size, e.crc): e for e in entries.values()}
    for name, size, crc in map(msgspec.structs.astuple, source.manifest.files):
        # Other archivers garble Chinese names, so an entry is also found by its checksum.
        if name not in entries and (size, crc) in by_content:
            entries[name] = by_content[size, crc]
    source.manifest.files = [
        File(f.name, entries[f.name].size, f.crc) if f.name in entries else f
        for f in source.manifest.files
    ]
    if PROFILE not in entries:
        source.missing.append(f"{bundle.PROFILE_TITLE}：文件里找不到")
    return source


def _from_cut_zip(file: IO[bytes]) -> Source:
    """A ZIP file's directory is at its end. Without it, our own entries are found one by one."""

    def open_at(start: int, info: zipfile.ZipInfo) -> IO[bytes]:
        file.seek(start)
        return cast("IO[bytes]", zipfile.ZipExtFile(file, "r", info))

    source, end = Source(Manifest()), file.seek(0, os.SEEK_END)
    file.seek(0)
    with suppress(*GARBLED):
        while len(source.entries) <= bundle.MOST_FILES + bundle.MOST_WORLDS + 1:
            mark, method, crc, size, *lengths = LOCAL_HEADER.unpack(file.read(LOCAL_HEADER.size))
            name, extra = map(file.read, lengths)
            if extra.startswith(b"\x01\x00"):
                _, size = ZIP64_SIZE.unpack_from(extra)
            if mark != b"PK\x03\x04" or method != zipfile.ZIP_STORED or file.tell() + size > end:
                break
            info = zipfile.ZipInfo(name.decode())
            info.CRC, info.file_size, info.compress_size = crc, size, size
            source.entries[info.filename] = Entry(size, partial(open_at, file.tell(), info))
            file.seek(size, os.SEEK_CUR)
    if PROFILE not in source.entries:
        raise PlayerError(DAMAGED)
    source.list_files()
    source.missing.append(CUT_SHORT)
    return source


def _from_folder(folder: Path) -> Source:
    """An unpacked export, or another computer's data folder."""
    source = Source(Manifest())
    if (folder / MANIFEST).is_file():
        source.add_path(MANIFEST, folder / MANIFEST)
        source.manifest = _manifest(source.entries[MANIFEST])
    if (folder / PROFILE).is_file():
        source.add_path(PROFILE, folder / PROFILE)
    elif (folder / PROFILE_STORE).is_file():
        source.add_store(PROFILE, folder / PROFILE_STORE)
    for path in sorted(folder.glob("worlds/*")):
        if path.suffix == ".records":
            source.add_path(bundle.world_entry(path), path)
        elif path.suffix == ".db":
            source.add_store(bundle.world_entry(path), path)
    if not source.entries:
        raise PlayerError("这个文件夹里没有方寸的存档")
    for name in FOLDERS:
        for path in files_in(folder / name, source.missing):
            source.add_path(bundle.entry_name(path, folder), path)
    lost = {file.name for file in source.manifest.files} - source.entries.keys()
    source.list_files()
    if len(source.manifest.files) < len(lost):
        source.missing.append("一些截图、内容包或歌曲：文件夹里找不到")
    return source


def _from_store(path: Path) -> Source:
    """A world or a profile, or a backup of either."""
    source = Source(Manifest())
    with reading(path) as db:
        is_world = read(db, "meta") is not None
    source.add_store(bundle.world_entry(path) if is_world else PROFILE, path)
    return source


def resolved(path: Path) -> Path:
    """A file browser picks only files, so a folder's chief file stands for it."""
    chief = path.name == MANIFEST or (
        path.name == PROFILE_STORE and any((path.parent / n).is_dir() for n in ("worlds", *FOLDERS))
    )
    return path.parent if chief else path


@contextmanager
def opened(path: Path) -> Iterator[Source]:
    with explained(), ExitStack() as scope:
        if (path := resolved(path)).is_dir():
            source = _from_folder(path)
        elif path.suffix.lower() in STORE_SUFFIXES:
            source = _from_store(path)
        elif path.suffix.lower() == ".json":
            raise PlayerError("单个世界的 JSON 文件，请在方寸世界的“世界列表”里导入")
        else:
            file = scope.enter_context(path.open("rb"))
            try:
                source = _from_zip(file)
            except (*GARBLED, OSError, OverflowError):  # a garbled directory points anywhere
                source = _from_cut_zip(file)
        source.check()
        yield source
