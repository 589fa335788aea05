"""A world as one JSON file, to carry elsewhere. An import adds a new world, or changes nothing."""

import codecs
import re
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.engine.errors import PlayerError, explained
from game.engine.jobs import Progress
from game.engine.saves.storage import Store
from game.engine.saves.storefile import FORMAT_VERSION, Record, drafting
from game.engine.text.flow import clip, distinct_name
from game.sandbox.common.bounds import UNREADABLE
from game.sandbox.content.loading import PACKS
from game.sandbox.storage.worlds import LONGEST_NAME, Worlds, peek, read_meta

FORMAT = "fangcun-world"
LARGEST_FILE = 1 << 30
PIECE = 1 << 20  # bytes checked at a time, to spare a second copy of the whole
DAMAGED = "这个世界文件已损坏，无法导入"
FOREIGN = "这不是方寸导出的世界"


class UnplayableError(PlayerError):
    """Why a world from elsewhere is refused."""


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0
    packs: list[str] = []  # those installed where it was exported


class Imported(NamedTuple):
    path: Path
    lacking: list[str]  # packs that it may need, and that are not here


class _File(_Header):
    records: dict[str, msgspec.Raw] = {}
    blobs: dict[str, msgspec.Raw] = {}  # chunks and pictures, in Base64


def _is_json(data: bytes) -> bool:
    try:
        data.decode()
        msgspec.json.decode(data, type=msgspec.Raw)
    except UNREADABLE:
        return False
    return True


def _packs(data: Path) -> list[str]:
    folders = sorted(path for path in (data / PACKS).glob("[!._]*") if path.is_dir())
    return [path.name.encode(errors="replace").decode() for path in folders]


def export_world(store: Store, target: Path, progress: Progress) -> None:
    """Blobs are written as they are read, so a world need not fit in memory."""
    read_meta(store)
    header = _Header(FORMAT, FORMAT_VERSION, _packs(store.path.parents[1]) if store.path else [])
    encode, records, comma = msgspec.json.encode, {}, b""
    with drafting(target) as draft, draft.open("wb") as output:
        output.write(encode(header)[:-1] + b',\n"blobs":{')
        for key, data in store.records(progress):
            if not key.startswith("damaged/") and _is_json(data):
                records[key] = msgspec.Raw(data)
            else:
                output.write(b"%b\n%b:%b" % (comma, encode(key), encode(data)))
                comma = b","
        output.write(b'},\n"records":%b}\n' % encode(records))
        if output.tell() > LARGEST_FILE:
            raise PlayerError("这个世界超过了 1 GB，请在大厅里导出全部存档")


def packs_left_behind(data: Path) -> str:
    """What to tell the player after exporting one world."""
    if not _packs(data):
        return ""
    return "内容包不在这个文件里。要一起带走，请在大厅的“存档”里导出全部。"


def packs_lacking(names: list[str]) -> str:
    """What to tell the player after importing one."""
    listed = clip(" ".join("、".join(names).split()), 100)
    advice = "世界里来自它的方块和物品会原样留着，装上后就恢复。"
    return f"导出它的电脑装有内容包 {listed}，这里没有。{advice}" if names else ""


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
    except msgspec.ValidationError as error:
        field = str(error).partition(" - at `$.")[2].removesuffix("`")
        raise PlayerError(f"{DAMAGED}：{field} 的内容不对" if field else FOREIGN) from error
    except UNREADABLE as error:
        place = re.search(r"\(byte (\d+)\)", str(error))
        line = place and data.count(b"\n", 0, int(place[1])) + 1
        where = f"（第 {line} 行不合 JSON 的写法）" if line else ""
        raise PlayerError(f"这个文件已损坏{where}，或者不是方寸导出的世界") from error
    if header.format != FORMAT:
        raise PlayerError(FOREIGN)
    if header.version > FORMAT_VERSION:
        raise PlayerError("这个世界来自更新的版本，请先升级游戏")
    return msgspec.json.decode(text, type=_File)


def _records(file: _File, progress: Progress) -> Iterator[Record]:
    if file.records.keys() & file.blobs.keys():
        raise PlayerError(DAMAGED)
    for key, data in progress.over([*file.records.items(), *file.blobs.items()]):
        if not key:
            raise PlayerError(DAMAGED)
        yield key, bytes(data) if key in file.records else msgspec.json.decode(data, type=bytes)


def import_world(
    source: Path, worlds: Worlds, try_out: Callable[[Path, Progress], None], progress: Progress
) -> Imported:
    taken = {entry.name for entry in worlds.entries()}

    def check(draft: Path) -> None:
        try:
            try_out(draft, progress.stage(0.4, 1))
        except UnplayableError as error:
            raise PlayerError(f"{DAMAGED}：{error}") from error
        if (name := peek(draft).name) in taken:
            worlds.rename(draft, distinct_name(name, "导入", taken, LONGEST_NAME))

    try:
        file = _read(source)
        path = worlds.add(_records(file, progress.stage(0, 0.4)), check)
    except UNREADABLE as error:
        raise PlayerError(DAMAGED) from error
    return Imported(path, sorted(set(file.packs) - set(_packs(worlds.folder.parent))))
