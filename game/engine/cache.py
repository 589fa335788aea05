"""Slow results that the program can always make again, kept on disk between launches.

An entry's file is named after the program's own files and the entry's inputs. So it is never out of
date: after any change, it is only no longer found. It holds raw arrays, MessagePack and a footer.
"""

import hashlib
import os
import struct
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
import platformdirs
from numpy.typing import NDArray

from game.engine.paths import CONFIG, FROZEN, ROOT

T = TypeVar("T")

MOST_BYTES, MOST_ENTRIES = 128 << 20, 512
SUFFIX = ".fangcun-cache"  # no other file is ever removed
FOOTER = struct.Struct("<II")  # the CRC-32 of all before it, and where the MessagePack starts
ALIGNMENT = 16


def cached(name: str, kind: type[T], make: Callable[[], T], *inputs: object) -> T:
    """What `make` returns: records, plain values and NumPy arrays.

    `inputs` must hold all that it depends on, other than the program's code and `config/`.
    """
    file = _folder() / f"{name}-{digest(_program(), inputs)}{SUFFIX}"
    with suppress(OSError, ValueError, struct.error):
        return _read(file, kind)
    made = make()
    with suppress(OSError):
        _write(file, made)
        _prune(file.parent)
    return made


def digest(*values: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(values), digest_size=16).hexdigest()


def _folder() -> Path:
    chosen = os.environ.get("FANGCUN_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("fangcun", appauthor=False)


@cache
def _program() -> str:
    """Each file's size and time, which is also how Python tells that compiled code is fresh."""
    code = [Path(sys.executable)] if FROZEN else [ROOT / "game", ROOT / "models_procedural"]
    stamps = sorted(stamp for path in (*code, CONFIG) for stamp in _stamps(path))
    return digest(sys.version, np.__version__, stamps)


def _stamps(path: Path | os.DirEntry[str]) -> Iterator[tuple[bytes, int, int]]:
    if not path.is_dir():
        with suppress(OSError):  # such as an editor's lock, which is a link to nothing
            facts = path.stat()
            yield os.fsencode(path), facts.st_size, facts.st_mtime_ns
    elif path.name != "__pycache__":
        for entry in list(os.scandir(path)):
            yield from _stamps(entry)


def _read(file: Path, kind: type[T]) -> T:
    """Its arrays are views of the one buffer that it is read into."""
    data = np.fromfile(file, np.uint8)
    checksum, start = FOOTER.unpack(data[-FOOTER.size :].data)
    if zlib.crc32((body := data[: -FOOTER.size]).data) != checksum:
        raise ValueError("damaged")
    with suppress(OSError):
        os.utime(file)  # the least recently used go first

    def array(code: int, place: memoryview) -> NDArray[Any]:
        dtype, shape, offset = msgspec.msgpack.decode(place)
        return np.ndarray(shape, dtype, data.data, offset)

    return msgspec.msgpack.decode(body[start:].data, type=kind, ext_hook=array)


def _write(file: Path, value: object) -> None:
    """Unlike a save it needs no sync, since the checksum finds whatever a power cut leaves."""
    data = bytearray()

    def place(array: NDArray[Any]) -> msgspec.msgpack.Ext:
        where = array.dtype.str, array.shape, len(data)
        data.extend(array.tobytes() + bytes(-array.nbytes % ALIGNMENT))
        return msgspec.msgpack.Ext(0, msgspec.msgpack.encode(where))

    record = msgspec.msgpack.encode(value, enc_hook=place)
    start = len(data)
    data += record
    data += FOOTER.pack(zlib.crc32(data), start)
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"draft-{os.getpid()}-{threading.get_ident()}{SUFFIX}")
    try:
        draft.write_bytes(data)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _prune(folder: Path) -> None:
    entries = [(each.stat(), each) for each in os.scandir(folder) if each.name.endswith(SUFFIX)]
    entries.sort(key=lambda entry: -entry[0].st_mtime)
    total = 0
    for count, (facts, entry) in enumerate(entries, 1):
        total += facts.st_size
        if total > MOST_BYTES or count > MOST_ENTRIES:
            Path(entry).unlink()
