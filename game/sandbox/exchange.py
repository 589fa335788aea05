"""A world as one JSON file, to carry elsewhere. An import adds a new world, or changes nothing."""

import codecs
import re
from collections import deque
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from game.engine.errors import PlayerError, explained
from game.engine.jobs import Progress
from game.engine.storage import Store
from game.engine.storefile import FORMAT_VERSION, Record, drafting
from game.sandbox.saves import Meta, Worlds, read_meta
from game.sandbox.sim.player import Player
from game.sandbox.sim.simulation import Rules
from game.sandbox.sim.sky import Sky
from game.sandbox.world.archive import BUILT_KEY, CHUNK_KEY, Keys, unpack_names

FORMAT = "fangcun-world"
LARGEST_FILE = 1 << 30
LONGEST_KEY = 200
PIECE = 1 << 20  # bytes checked at a time, to spare a second copy of the whole
DAMAGED = "这个世界文件已损坏，无法导入"
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class _File(msgspec.Struct):
    records: dict[str, msgspec.Raw] = {}
    blobs: dict[str, msgspec.Raw] = {}  # chunks and pictures, in Base64


def _is_json(data: bytes) -> bool:
    try:
        data.decode()
        msgspec.json.decode(data, type=msgspec.Raw)
    except UNREADABLE:
        return False
    return True


def export_world(store: Store, target: Path, progress: Progress) -> None:
    """Blobs are written as they are read, so a world need not fit in memory."""
    read_meta(store)
    encode, records, comma = msgspec.json.encode, {}, b""
    with drafting(target) as draft, draft.open("wb") as output:
        output.write(encode(_Header(FORMAT, FORMAT_VERSION))[:-1] + b',\n"blobs":{')
        for key, data in store.records(progress):
            if not key.startswith("damaged/") and _is_json(data):
                records[key] = msgspec.Raw(data)
            else:
                output.write(b"%b\n%b:%b" % (comma, encode(key), encode(data)))
                comma = b","
        output.write(b'},\n"records":%b}\n' % encode(records))
        if output.tell() > LARGEST_FILE:
            raise PlayerError("这个世界超过了 1 GB，请在大厅里导出全部存档")


def _read(source: Path) -> _File:
    with explained():
        if source.stat().st_size > LARGEST_FILE:
            raise PlayerError("文件太大了，最多 1 GB")
        data = source.read_bytes()
    text = memoryview(data)[len(codecs.BOM_UTF8) * data.startswith(codecs.BOM_UTF8) :]
    try:
        pieces = (bytes(text[at : at + PIECE]) for at in range(0, len(text), PIECE))
        deque(codecs.iterdecode(pieces, "utf-8"), maxlen=0)
        header = msgspec.json.decode(text, type=_Header)
    except UnicodeDecodeError as error:
        raise PlayerError("这个文件不是 UTF-8 编码的文本，请用原始的导出文件") from error
    except UNREADABLE as error:
        place = re.search(r"\(byte (\d+)\)", str(error))
        line = place and data.count(b"\n", 0, int(place[1])) + 1
        where = f"（第 {line} 行不合 JSON 的写法）" if line else ""
        raise PlayerError(f"这个文件已损坏{where}，或者不是方寸导出的世界") from error
    if header.format != FORMAT:
        raise PlayerError("这不是方寸导出的世界")
    if header.version > FORMAT_VERSION:
        raise PlayerError("这个世界来自更新的版本，请先升级游戏")
    return msgspec.json.decode(text, type=_File)


def _decode(key: str, data: msgspec.Raw, kind: Any) -> Any:
    try:
        return msgspec.json.decode(data, type=kind)
    except UNREADABLE as error:
        field = str(error).partition(" - at `$")[2].removesuffix("`")
        raise PlayerError(f"{DAMAGED}：{key}{field} 的内容不对") from error


def _checked(file: _File, meta: Meta, rules: Rules, progress: Progress) -> Iterator[Record]:
    types: Mapping[str, Any] = {
        "meta": Meta,
        "player": Player,
        "sky": Sky,
        **{f"{r}/{s.key}": s.record for r in rules.realms for s in rules.systems if s.key},
    }
    if any(not 0 < len(key) <= LONGEST_KEY for key in (*file.records, *file.blobs)):
        raise PlayerError(DAMAGED)
    for key, data in file.records.items():
        kind = Keys if BUILT_KEY.fullmatch(key) else types.get(key, msgspec.Raw)
        record = _decode(key, data, kind)
        if CHUNK_KEY.fullmatch(key) or (key == "player" and record.realm not in rules.realms):
            raise PlayerError(DAMAGED)
        yield key, bytes(data)
    for key, data in progress.over(file.blobs.items()):
        if key in types or key in file.records or BUILT_KEY.fullmatch(key):
            raise PlayerError(DAMAGED)
        blob = _decode(key, data, bytes)
        if CHUNK_KEY.fullmatch(key):
            unpack_names(blob, meta.height)
        yield key, blob


def import_world(source: Path, worlds: Worlds, rules: Rules, progress: Progress) -> Path:
    try:
        file = _read(source)
        meta = _decode("meta", file.records.get("meta", msgspec.Raw()), Meta)
        return worlds.add(_checked(file, meta, rules, progress))
    except UNREADABLE as error:
        raise PlayerError(DAMAGED) from error
