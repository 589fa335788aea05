"""The files of one pack. Names are only ever looked up in its listing, so none can lead outside."""

import unicodedata
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from game.engine.cache import cached
from game.engine.content import ConfigError, read_toml
from game.engine.errors import PlayerError

MOST_FILES = 2000
MOST_TOML_BYTES = 512 * 1024  # in one pack
DEEPEST = 8  # of folders, and of tables within tables
# Kept as written; every other text is an id or a texture recipe.
PROSE = ("name", "note", "title", "hint", "how")
DRAWN = ("models", "designs")  # their letters stand for colours and blocks, and keep their case
# The other kinds need rules in code, or would change what exists.
OPEN_KINDS = (
    *("shapes", "blocks", "items", "recipes", "models", "creatures"),
    *("species", "veins", "biomes", "airs", "designs", "styles", "loot", "goals", "weapons"),
    *("effects", "herbs", "formulas", "catches", "chapters"),
)
_Parsed = dict[str, dict[str, dict[str, Any]]]  # by kind, and then by file name


def visible(folder: Path) -> list[Path]:
    """Without what file managers and archivers leave behind, and what a leading `_` turns off."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_")))


def leads_nowhere(path: Path) -> bool:
    """Whether it is a link to nothing, to itself, or to a folder that it lies in."""
    return path.is_symlink() and (
        not path.exists() or path.parent.resolve().is_relative_to(path.resolve())
    )


def plain(text: str) -> str:
    """An id or a path, however it was typed."""
    return unicodedata.normalize("NFKC", text).strip().lower().replace("\\", "/")


class Pack:
    """The game's own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def sheets(self, kind: str) -> Iterator[tuple[Path, dict[str, Any]]]:
        for name, data in self._parsed.get(kind, {}).items():
            yield self.folder / kind / name, data

    @cached_property
    def _parsed(self) -> _Parsed:
        return cached("pack", _Parsed, self._parse, self.folder.name)

    def _parse(self) -> _Parsed:
        return {
            kind.name: {file.name: read_toml(file) for file in sorted(kind.glob("*.toml"))}
            for kind in self.folder.iterdir()
            if kind.is_dir()
        }


class PlayerPack(Pack):
    """It is read within limits, and as people really type."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.files: dict[str, Path] = {}  # by plain path within the pack
        self._seen = 0
        self._list(folder, 0)
        self._sheets = {name: file for name, file in self.files.items() if name.endswith(".toml")}
        for name, file in self.files.items():
            if name.endswith(".toml.txt"):  # as Notepad saves it
                raise ConfigError(file, "它的扩展名多了 .txt，请去掉")
        for name, file in self._sheets.items():
            if name.partition("/")[0] not in OPEN_KINDS:
                raise ConfigError(
                    file, f"它应当放在 {folder} 下的 {'、'.join(OPEN_KINDS)} 文件夹之一"
                )
        if sum(file.stat().st_size for file in self._sheets.values()) > MOST_TOML_BYTES:
            raise self._refusal(f"里的 TOML 文件加起来不能超过 {MOST_TOML_BYTES // 1024} KB")

    def _refusal(self, problem: str) -> PlayerError:
        return PlayerError(f"内容包 {self.folder} {problem}")

    def _list(self, folder: Path, depth: int) -> None:
        for path in visible(folder):
            self._seen += 1
            name = plain(path.relative_to(self.folder).as_posix())
            if self._seen > MOST_FILES or depth > DEEPEST:
                raise self._refusal(f"太大了：最多 {MOST_FILES} 个文件、{DEEPEST} 层文件夹")
            if leads_nowhere(path):
                raise self._refusal(f"里的 {name} 是打不开的链接，请换成文件本身")
            if not path.resolve().is_relative_to(self.folder.resolve()):
                raise self._refusal(f"里的 {name} 是指向包外的链接，请换成文件本身")
            if path.is_dir():
                self._list(path, depth + 1)
            elif path.is_file() and self.files.setdefault(name, path) != path:
                raise self._refusal(f"里有两个 {name}，名字只差大小写或全半角")

    def sheets(self, kind: str) -> Iterator[tuple[Path, dict[str, Any]]]:
        for name, file in sorted(self._sheets.items()):
            if name.startswith(f"{kind}/"):
                data = read_toml(file)
                drawn = {plain(key): entry for key, entry in data.items()}
                yield file, drawn if kind in DRAWN else _tidy(data, file)


def _tidy(value: Any, file: Path, key: str = "", depth: int = 0) -> Any:
    """Keys and ids lose their case, their full width and stray spaces."""
    if depth > DEEPEST:
        raise ConfigError(file, f"{key} 的括号套得太深了")
    if isinstance(value, str):
        return " ".join(value.split()) if key in PROSE else plain(value)
    if isinstance(value, list):
        return [_tidy(each, file, key, depth + 1) for each in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for name, each in value.items():
        if plain(name) in table:
            raise ConfigError(file, f"{name} 写了两遍（不分大小写）")
        table[plain(name)] = _tidy(each, file, plain(name), depth + 1)
    return table
