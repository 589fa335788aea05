"""TOML files, decoded into typed records. A mistake names its file and key, in Chinese."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.engine.cache import cached
from game.engine.errors import PlayerError
from game.engine.paths import CONFIG
from game.engine.text.flow import clip

T = TypeVar("T")

TYPE_NAMES = {
    "str": "带引号的文字",
    "int": "整数",
    "float": "数字",
    "bool": " true 或 false",
    "array": "列表 [ ]",
    "object": "表 { }",
}
# What msgspec says, and how we say it.
COMPLAINTS = (
    (r"unknown field `(.*)`", "没有“{}”这一项（留意拼写和大小写）"),
    (r"missing required field `(.*)`", "缺少 {}"),
    (r"Invalid enum value (.*)", "不能是 {}"),
    (r"` >= (.*)", "不能小于 {}"),
    (r"` <= (.*)", "不能大于 {}"),
    (r"` > (.*)", "必须大于 {}"),
    (r"` < (.*)", "必须小于 {}"),
    (r"of length >= (\d+)", "至少要有 {} 项"),
    (r"of length <= (\d+)", "长度不能超过 {}"),
    (r"of length (\d+)", "应当正好有 {} 项"),
)


class ConfigError(PlayerError):
    def __init__(self, file: str | Path, problem: str) -> None:
        super().__init__(f"配置文件 {file} 有误：{problem}")


def load_config(name: str | Path, record: type[T]) -> T:
    """Decode a file under `config/`."""
    data = cached("config", dict[str, Any], lambda: read_toml(CONFIG / name), str(name))
    return convert(data, record, name)


def read_toml(file: Path) -> dict[str, Any]:
    import tomllib  # most launches find all their files in the cache

    try:
        text = file.read_text("utf-8-sig")
        return tomllib.loads(text)
    except UnicodeDecodeError as error:
        raise ConfigError(file, "它不是 UTF-8 文本，请用 UTF-8 编码另存") from error
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(file, _syntax_problem(str(error), text)) from error
    except (RecursionError, ValueError) as error:
        raise ConfigError(file, "括号套得太深，或者数字太长") from error


def convert(data: Any, record: type[T], file: str | Path, key: str = "") -> T:
    """`key` says where in its file `data` lies."""
    try:
        return msgspec.convert(data, record, str_keys=True)
    except msgspec.ValidationError as error:
        complaint, _, path = str(error).partition(" - at `$")
        path = path.removesuffix("`")
        if "[...]" in path:  # msgspec does not say which key of a table
            culprit = next((k for k, one in _singled(data, path) if _fails(one, record, error)), "")
            path = path.replace("[...]", f".{culprit}", 1).replace("[...]", "")
        where = (key + path).lstrip(".")
        raise ConfigError(file, f"{where} {_translate(complaint)}".lstrip()) from error


def _singled(data: Any, path: str) -> Iterator[tuple[str, Any]]:
    """Copies of `data` in which the first table of `path` keeps only one key each."""
    step = re.match(r"\.(\w+)|\[(\d+)\]", path)
    if not step:
        yield from ((key, {key: value}) for key, value in data.items())
        return
    place = step[1] or int(step[2])
    for key, inner in _singled(data[place], path[step.end() :]):
        copy = data.copy()
        copy[place] = inner
        yield key, copy


def _fails(data: Any, record: type[T], like: Exception) -> bool:
    try:
        msgspec.convert(data, record, str_keys=True)
    except msgspec.ValidationError as error:
        return str(error) == str(like)
    return False


def _translate(complaint: str) -> str:
    for pattern, words in COMPLAINTS:
        if found := re.search(pattern, complaint):
            return words.format(*found.groups())
    wanted = re.match(r"Expected `(\w+)", complaint)
    return f"应当是{TYPE_NAMES[wanted[1]]}" if wanted and wanted[1] in TYPE_NAMES else complaint


def _syntax_problem(complaint: str, text: str) -> str:
    place = re.search(r"line (\d+), column (\d+)", complaint)
    if not place:
        return "文件末尾少了引号或括号，或者最后一项写重了"
    line = text.split("\n")[int(place[1]) - 1]
    letter = line[int(place[2]) - 1 :][:1]
    if letter in set("“”‘’【】。、") or unicodedata.normalize("NFKC", letter) != letter:
        cause = f"“{letter}”是全角或特殊字符，请改用半角的英文符号"
    elif re.search("twice|overwrite|Duplicate", complaint):
        cause = "这一项写了两遍"
    else:
        cause = f"第 {place[2]} 个字附近不合 TOML 的写法"
    return f"第 {place[1]} 行（{clip(line.strip(), 30)}），{cause}"
