"""Reads a blueprint of any format. Its first bytes say which, whatever it is called."""

import stat
from pathlib import Path

from game.engine.errors import PlayerError, explained
from game.sandbox.blueprints import mts, schem, vox
from game.sandbox.blueprints.schematic import LARGEST_FILE, Schematic, tidy_title

SUFFIXES = (".schem", ".vox", ".mts")
READERS = {
    schem.GZIP: schem.read,
    b"\x0a\x00": schem.read,  # not compressed
    vox.SIGNATURE: vox.read,
    mts.SIGNATURE: mts.read,
}


def contents(file: Path) -> bytes:
    with explained():
        facts = file.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise PlayerError("这不是普通的文件。")
        if facts.st_size > LARGEST_FILE:
            raise PlayerError(f"这个文件太大了，最多 {LARGEST_FILE >> 20} MB。")
        return file.read_bytes()


def decode(data: bytes) -> Schematic:
    for signature, reader in READERS.items():
        if data.startswith(signature):
            return reader(data)
    raise PlayerError("这不是蓝图文件。能读的有 .schem、.vox 和 .mts。")


def read(file: Path) -> Schematic:
    schematic = decode(contents(file))
    schematic.title = schematic.title or tidy_title(file.stem) or "未命名"
    return schematic
