"""The ZIP file that holds everything: its layout, and reading it with every part checked."""

import os
import re
import struct
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from game.engine.errors import PlayerError, explained
from game.engine.jobs import Progress
from game.engine.paths import unused_path
from game.engine.storefile import Record
from game.hub.folders import DEEPEST, portable

FORMAT, VERSION = "fangcun-profile", 2
MANIFEST, PROFILE = "manifest.json", "profile.records"
WORLD = re.compile(r"worlds/([0-9a-f]{12})\.records")
LENGTHS = struct.Struct("<HI")  # of a record's key and value, which follow
LARGEST_RECORD, LARGEST_PROFILE, LARGEST_MANIFEST = 64 << 20, 1 << 30, 64 << 20
LARGEST_WORLDS = LARGEST_FILES = 32 << 30
MOST_PROFILE_RECORDS, MOST_WORLDS, MOST_FILES = 100_000, 1000, 100_000
PIECE = 1 << 20
DAMAGED = "这个文件已损坏，或者不是方寸导出的存档"


class File(msgspec.Struct, array_like=True):
    name: str  # within the data folder
    size: int
    crc: int


class Manifest(msgspec.Struct):
    """A ZIP file's own directory has no checksum, so this says what must be there."""

    format: str = ""
    version: int = 0
    worlds: int = 0
    files: list[File] = []
    left_out: list[str] = []  # by the export


def write_records(archive: zipfile.ZipFile, name: str, records: Iterable[Record]) -> None:
    with archive.open(name, "w", force_zip64=True) as entry:
        for key, value in records:
            entry.write(LENGTHS.pack(len(key.encode()), len(value)) + key.encode() + value)


class Bundle:
    """An open file. It may have been unpacked and zipped again, within a folder or not."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        infos = [info for info in archive.infolist() if not info.is_dir()]
        plain = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if any(info.compress_type not in plain or info.header_offset < 0 for info in infos):
            raise PlayerError(DAMAGED)
        manifests = (i.filename for i in infos if i.filename.rpartition("/")[2] == MANIFEST)
        top = min(manifests, key=len).removesuffix(MANIFEST)
        self._infos = {info.filename.removeprefix(top): info for info in infos}
        with archive.open(self._infos[MANIFEST]) as entry:
            self.manifest = msgspec.json.decode(entry.read(LARGEST_MANIFEST), type=Manifest)
        if self.manifest.format != FORMAT:
            raise PlayerError(DAMAGED)
        if self.manifest.version > VERSION:
            raise PlayerError("这份存档来自更新的版本，请先升级游戏")
        self.worlds = {m[1]: name for name in self._infos if (m := WORLD.fullmatch(name))}
        self._by_content = {(info.file_size, info.CRC): info for info in infos}
        self._check()

    def _check(self) -> None:
        files = self.manifest.files
        paths = [name.split("/") for name in (*self._infos, *(file.name for file in files))]
        if (
            len(self.worlds) != self.manifest.worlds
            or any({"", ".", ".."} & set(path) or len(path) > DEEPEST + 4 for path in paths)
            or any("/" not in f.name or (f.size, f.crc) not in self._by_content for f in files)
        ):
            raise PlayerError(DAMAGED)
        if len(self.worlds) > MOST_WORLDS or self.size_of_worlds > LARGEST_WORLDS:
            raise PlayerError(f"存档太大了，最多 {MOST_WORLDS} 个世界，一共 32 GB")
        if len(files) > MOST_FILES or self.size_of_files > LARGEST_FILES:
            raise PlayerError("存档里的文件太多了，最多十万个，一共 32 GB")

    @property
    def size_of_worlds(self) -> int:
        return sum(self._infos[name].file_size for name in self.worlds.values())

    @property
    def size_of_files(self) -> int:
        return sum(file.size for file in self.manifest.files)

    def profile(self, progress: Progress) -> Iterator[Record]:
        too_large = PlayerError("个人存档太大了，最多 1 GB、十万条记录")
        if self._infos[PROFILE].file_size > LARGEST_PROFILE:
            raise too_large
        for count, record in enumerate(self.records(PROFILE, progress)):
            if count >= MOST_PROFILE_RECORDS:
                raise too_large
            yield record

    def records(self, name: str, progress: Progress) -> Iterator[Record]:
        with self._archive.open(info := self._infos[name]) as entry:
            while head := entry.read(LENGTHS.size):
                progress.report(entry.tell() / info.file_size)
                key_length, length = LENGTHS.unpack(head)
                if length > LARGEST_RECORD or not key_length:
                    raise PlayerError(DAMAGED)
                key, value = entry.read(key_length), entry.read(length)
                if (len(key), len(value)) != (key_length, length):
                    raise PlayerError(DAMAGED)
                yield key.decode(), value

    def extract(self, file: File, folder: Path, progress: Progress) -> None:
        """Other archivers garble Chinese names, so an entry is also found by its checksum."""
        info = self._infos.get(file.name)
        if info is None or (info.file_size, info.CRC) != (file.size, file.crc):
            info = self._by_content[file.size, file.crc]
        target = unused_path(folder.joinpath(*map(portable, file.name.split("/"))))
        target.parent.mkdir(parents=True, exist_ok=True)
        with self._archive.open(info) as entry, target.open("wb") as output:
            while piece := entry.read(PIECE):
                progress.report(entry.tell() / file.size)
                output.write(piece)
            output.flush()
            os.fsync(output.fileno())
        with suppress(OSError, OverflowError):
            os.utime(target, (time.time(), time.mktime((*info.date_time, 0, 0, -1))))


@contextmanager
def opened(source: Path) -> Iterator[Bundle]:
    with explained(), source.open("rb") as file:
        try:
            try:
                bundle = Bundle(zipfile.ZipFile(file))
            except OSError as error:  # a garbled directory points before the file's start
                raise PlayerError(DAMAGED) from error
            yield bundle
        except (
            zipfile.BadZipFile, zlib.error, struct.error, msgspec.DecodeError, EOFError, KeyError,
            ValueError, RuntimeError,
        ) as error:  # fmt: skip
            raise PlayerError(DAMAGED) from error
