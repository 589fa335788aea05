"""The little that the hub must know of a world: its name, and whether two are the same."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from game.engine.saves.storefile import Record, StoreError, read, reading
from game.engine.text.flow import clip, distinct_name
from game.engine.user_content import decoded
from game.hub.bundle import LENGTHS

LONGEST_NAME = 32


def meta_of(data: bytes | None) -> dict[str, Any]:
    """A world's own record, if it has a name."""
    meta = decoded(data, dict[str, Any]) or {}
    return meta if isinstance(meta.get("name"), str) else {}


def name_of(file: Path) -> str:
    with suppress(StoreError), reading(file) as db:
        return str(meta_of(read(db, "meta")).get("name", ""))
    return ""


def title_of(name: str, file: Path) -> str:
    return f"世界“{clip(' '.join(name.split()), LONGEST_NAME)}”" if name else f"世界 {file.stem}"


def digest_of(records: Iterable[Record]) -> str:
    """Of a world, whatever it is called."""
    digest = hashlib.sha256()
    for key, value in records:
        meta = meta_of(value) if key == "meta" else None
        data = msgspec.json.encode(meta | {"name": ""}, order="sorted") if meta else value
        digest.update(LENGTHS.pack(len(key), len(data)) + key.encode() + data)
    return digest.hexdigest()[:12]


def renamed(records: Iterable[Record], taken: Collection[str]) -> Iterator[Record]:
    """So that the list tells it from a world that is here."""
    for key, value in records:
        if key == "meta" and (meta := meta_of(value)) and meta["name"] in taken:
            meta["name"] = distinct_name(meta["name"], "导入", taken, LONGEST_NAME)
            yield key, msgspec.json.encode(meta)
        else:
            yield key, value
