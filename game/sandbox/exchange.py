"""A world as one JSON file, to carry elsewhere. An import adds a new world, or changes nothing."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from game.engine.errors import PlayerError, explain
from game.engine.storage import FORMAT_VERSION, Store
from game.sandbox.saves import Meta, Worlds, read_meta
from game.sandbox.sim.player import Player
from game.sandbox.sim.simulation import Rules
from game.sandbox.sim.sky import Sky
from game.sandbox.world.archive import unpack_names

FORMAT = "fangcun-world"
LARGEST_FILE = 1 << 30
CHUNK_KEY = re.compile(r"\w+/chunk/-?\d{1,9}/-?\d{1,9}")
DAMAGED = "这个世界文件已损坏，无法导入"


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class _File(_Header):
    records: dict[str, msgspec.Raw] = {}
    blobs: dict[str, bytes] = {}  # chunks and pictures, in Base64


def _is_json(data: bytes) -> bool:
    try:
        msgspec.json.decode(data, type=msgspec.Raw)
    except msgspec.DecodeError:
        return False
    return True


def export_world(store: Store, target: Path) -> None:
    read_meta(store)
    file = _File(FORMAT, FORMAT_VERSION)
    for key in store.keys(""):
        data = store.read(key) or b""
        if not key.startswith("damaged/") and data[:1] in b"{[" and _is_json(data):
            file.records[key] = msgspec.Raw(data)
        else:
            file.blobs[key] = data
    try:
        with target.open("xb") as output:
            try:
                output.write(msgspec.json.encode(file))
                output.flush()
            except OSError:
                target.unlink()
                raise
    except OSError as error:
        raise PlayerError(explain(error)) from error


def _read(source: Path) -> _File:
    try:
        if source.stat().st_size > LARGEST_FILE:
            raise PlayerError("文件太大了，最多 1 GB")
        text = source.read_text("utf-8-sig")
        header = msgspec.json.decode(text, type=_Header)
    except OSError as error:
        raise PlayerError(explain(error)) from error
    except UnicodeDecodeError as error:
        raise PlayerError("这个文件不是 UTF-8 编码的文本，请用原始的导出文件") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise PlayerError("这个文件已损坏，或者不是方寸导出的世界") from error
    if header.format != FORMAT:
        raise PlayerError("这不是方寸导出的世界")
    if header.version > FORMAT_VERSION:
        raise PlayerError("这个世界来自更新的版本，请先升级游戏")
    return msgspec.json.decode(text, type=_File)


def _check(file: _File, rules: Rules) -> Meta:
    types: Mapping[str, Any] = {
        "player": Player,
        "sky": Sky,
        **{f"{realm}/built": set[tuple[int, int]] for realm in rules.realms},
        **{f"{r}/{s.key}": s.record for r in rules.realms for s in rules.systems if s.key},
    }
    if "meta" not in file.records or file.blobs.keys() & {"meta", *types}:
        raise PlayerError(DAMAGED)
    meta = msgspec.json.decode(file.records["meta"], type=Meta)
    for key, data in file.records.items():
        record = msgspec.json.decode(data, type=types.get(key, msgspec.Raw))
        if CHUNK_KEY.fullmatch(key) or (key == "player" and record.realm not in rules.realms):
            raise PlayerError(DAMAGED)
    for key, blob in file.blobs.items():
        if CHUNK_KEY.fullmatch(key):
            unpack_names(blob, meta.height)
    return meta


def import_world(source: Path, worlds: Worlds, rules: Rules) -> Meta:
    try:
        file = _read(source)
        meta = _check(file, rules)
    except (msgspec.DecodeError, RecursionError) as error:
        raise PlayerError(DAMAGED) from error
    records = {key: bytes(data) for key, data in file.records.items()}
    worlds.write(worlds.new_path(), {**records, **file.blobs})
    return meta
