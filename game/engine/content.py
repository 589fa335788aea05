"""TOML files, decoded into typed records."""

from pathlib import Path
from typing import TypeVar

import msgspec

from game.engine.errors import PlayerError
from game.engine.paths import CONFIG

T = TypeVar("T")


def load_config(name: str | Path, record: type[T]) -> T:
    """Decode a file under `config/`. A mistake names its file and key."""
    try:
        return msgspec.toml.decode((CONFIG / name).read_text("utf-8-sig"), type=record)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise PlayerError(f"配置文件 {name} 有误：{error}") from error
