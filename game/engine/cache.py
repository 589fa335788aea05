"""Slow results that the program can always make again, kept on disk between launches.

An entry's file is named after the program's own files and the entry's inputs. So it is never out of
date: after any change, it is only no longer found. It holds raw arrays, MessagePack, where
that starts, and a CRC-32: never a pickle or code.
"""

import hashlib
import math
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
import PIL
import platformdirs
from numpy.typing import NDArray

from game.engine.paths import CONFIG, FROZEN, ROOT

T = TypeVar("T")

MOST_BYTES, MOST_ENTRIES = 128 << 20, 512
SUFFIX = ".fangcun-cache"  # no other file is ever removed
WORD = struct.Struct("<I")
ALIGNMENT = 16


def cached(name: str, kind: type[T], make: Callable[[], T], *inputs: object) -> T:
    """What `make` returns: records, plain values and NumPy arrays.

    `inputs` must hold all that it depends on, other than the program's code and `config/`.
    """
    file = _folder() / f"{name}-{digest(_program(), inputs)}{SUFFIX}"
    with suppress(OSError, ValueError, TypeError, struct.error):
        return _decode(_read(file), kind, file.name)
    data = _encode(make(), file.name)
    with suppress(OSError):
        _write(file, data)
        _prune(file.parent)
    return _decode(data, kind, file.name)  # so that the first launch gets what later ones do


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
    return digest(sys.version, np.__version__, PIL.__version__, stamps)


def _stamps(path: Path | os.DirEntry[str]) -> Iterator[tuple[bytes, int, int]]:
    if not path.is_dir():
        with suppress(OSError):  # such as an editor's lock, which is a link to nothing
            facts = path.stat()
            yield os.fsencode(path), facts.st_size, facts.st_mtime_ns
    elif path.name != "__pycache__":
        for entry in list(os.scandir(path)):
            yield from _stamps(entry)


def _checksum(data: bytearray | memoryview, name: str) -> bytes:
    """It covers the file's name too, so that no entry can pass for another."""
    return WORD.pack(zlib.crc32(data, zlib.crc32(name.encode())))


def _encode(value: object, name: str) -> memoryview:
    data = bytearray()

    def place(array: NDArray[Any]) -> msgspec.msgpack.Ext:
        where = array.dtype.str, array.shape, len(data)
        data.extend(array.tobytes() + bytes(-array.nbytes % ALIGNMENT))
        return msgspec.msgpack.Ext(0, msgspec.msgpack.encode(where))

    record = msgspec.msgpack.encode(value, enc_hook=place)
    data += record + WORD.pack(len(data))
    data += _checksum(data, name)
    return memoryview(data)


def _decode(data: memoryview, kind: type[T], name: str) -> T:
    """Its arrays are views of `data`."""
    body, end = data[: -WORD.size], len(data) - 2 * WORD.size
    if _checksum(body, name) != data[-WORD.size :]:
        raise ValueError("damaged")
    (start,) = WORD.unpack(body[end:])

    def array(code: int, place: memoryview) -> NDArray[Any]:
        dtype, shape, offset = msgspec.msgpack.decode(place, type=tuple[str, list[int], int])
        # Unlike the constructor of arrays, this refuses to take bytes for Python objects.
        return np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape)

    return msgspec.msgpack.decode(body[start:end], type=kind, ext_hook=array)


def _read(file: Path) -> memoryview:
    data = np.fromfile(file, np.uint8, min(file.stat().st_size, MOST_BYTES))
    with suppress(OSError):
        os.utime(file)  # the least recently used go first
    return data.data


def _write(file: Path, data: memoryview) -> None:
    """Unlike a save it needs no sync, since the checksum finds whatever a power cut leaves."""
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
            Path(entry).unlink(missing_ok=True)
