"""The layout of the ZIP file that holds everything."""

import hashlib
import re
import struct
import zipfile
from collections.abc import Iterable
from pathlib import Path

import msgspec

from game.engine.saves.storefile import Record

FORMAT, VERSION = "fangcun-profile", 2
MANIFEST, PROFILE = "manifest.json", "profile.records"
WORLD = re.compile(r"worlds/([0-9a-f]{12})\.records")
LENGTHS = struct.Struct("<HI")  # of a record's key and value, which follow
LARGEST_RECORD, LARGEST_PROFILE, LARGEST_MANIFEST = 64 << 20, 1 << 30, 64 << 20
LARGEST_WORLDS = LARGEST_FILES = 32 << 30
MOST_PROFILE_RECORDS, MOST_WORLDS, MOST_FILES = 100_000, 1000, 100_000
PIECE = 1 << 20
PROFILE_TITLE = "设置和小游戏的进度"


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


def world_entry(path: Path) -> str:
    """After its file's name, unless the player has changed that."""
    usual = f"worlds/{path.stem}.records"
    digest = hashlib.sha256(bytes(path)).hexdigest()[:12]
    return usual if WORLD.fullmatch(usual) else f"worlds/{digest}.records"


def entry_name(path: Path, data: Path) -> str:
    return path.relative_to(data).as_posix().encode(errors="replace").decode()
