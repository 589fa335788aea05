"""The folders of the data folder that travel with an export, and how their files are placed."""

import filecmp
import itertools
import os
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from game.engine.errors import PlayerError, explain
from game.engine.paths import unused_path
from game.engine.saves import drafts

EXPORT = re.compile(r"方寸-全部存档.*\.zip")  # one saved in these folders must not go in the next
DEEPEST = 12  # folders
LONGEST_NAME = 200  # bytes
# What some system refuses in a file's name.
UNPORTABLE = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]|[. ]$')
DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


class Folder(NamedTuple):
    """Each file or folder directly inside it is one item, and moves whole or not at all."""

    title: str
    unit: str  # the measure word
    optional: bool = False  # it travels only if the player asks
    content: bool = False  # the game loads every item, so two versions of one must never meet
    extras: tuple[str, ...] = ()  # suffixes of the files that go with its items, uncounted


FOLDERS = {
    "packs": Folder("内容包", "个", content=True),
    "screenshots": Folder("截图", "张"),
    "blueprints": Folder("蓝图", "份"),
    "music": Folder("歌曲", "首", optional=True, extras=(".lrc", ".jpg", ".jpeg", ".png", ".webp")),
}


def portable(name: str) -> str:
    """A name that every system takes for an ordinary file."""
    stem, dot, suffix = UNPORTABLE.sub("_", name).rpartition(".")
    if not dot or len(suffix) > 16:
        stem, dot, suffix = stem + dot + suffix, "", ""
    name = stem.encode()[:LONGEST_NAME].decode(errors="ignore") + dot + suffix
    return f"_{name}" if DEVICE.fullmatch(name) or not name else name


def files_in(folder: Path, left_out: list[str], above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Through links too, but without hidden files. What cannot be listed goes in `left_out`."""
    try:
        real = Path(os.path.realpath(folder))
        if real in above:
            return
        if len(above) > DEEPEST:
            left_out.append(f"{folder.name}：文件夹套得太深")
            return
        for path in sorted(folder.iterdir()):
            if path.name.startswith(".") or drafts.DRAFT.fullmatch(path.name):
                continue
            if EXPORT.fullmatch(path.name):
                continue
            if path.is_dir():
                yield from files_in(path, left_out, (*above, real))
            elif path.is_file():
                yield path
            else:
                left_out.append(f"{folder.name}/{path.name}：不是能读的文件")
    except (FileNotFoundError, NotADirectoryError):
        if folder.is_symlink():
            left_out.append(f"{folder.name}：它指向的位置不在了")
    except OSError as error:
        left_out.append(f"{folder.name}：{explain(error)}")


def count_items(names: Iterable[str]) -> Counter[str]:
    """By folder, from files' names. A pack counts once, however many files it has."""
    paths = [path for name in names if (path := name.split("/"))[0] in FOLDERS]
    counted = (path for path in paths if not path[-1].lower().endswith(FOLDERS[path[0]].extras))
    items = {tuple(path[:2] if FOLDERS[path[0]].content else path) for path in counted}
    return Counter(item[0] for item in items)


def size_of(folder: Path) -> tuple[int, int]:
    """The items of one of `FOLDERS`, and their bytes."""
    sizes = {}
    for file in files_in(folder, []):
        with suppress(OSError):
            sizes[file.relative_to(folder.parent).as_posix()] = file.stat().st_size
    return count_items(sizes)[folder.name], sum(sizes.values())


def _same(one: Path, other: Path) -> bool:
    if one.is_file() or other.is_file():
        return one.is_file() and other.is_file() and filecmp.cmp(one, other, shallow=False)
    ours, theirs = ([f.relative_to(top) for f in files_in(top, [])] for top in (one, other))
    return ours == theirs and all(_same(one / name, other / name) for name in ours)


def _remove(item: Path) -> None:
    with suppress(OSError):
        (shutil.rmtree if item.is_dir() else Path.unlink)(item)


def _spot_for(item: Path, folder: Path) -> Path | None:
    """Its own name, or else a numbered one; nowhere if it is here already."""
    for number in itertools.count(1):
        spot = folder / (item.name if number == 1 else f"{item.stem}-{number}{item.suffix}")
        if not os.path.lexists(spot):
            return spot
        if _same(item, spot):
            break
    return None


def place(staged: Path, folder: Path, undo: ExitStack) -> list[Path]:
    """Move items in, beside any of the same name. Returns the files that were new."""
    new = []
    for item in sorted(staged.iterdir()):
        if item.is_dir():  # such as an album, which joins the one here
            album = folder / item.name
            new += place(item, unused_path(album) if album.is_file() else album, undo)
        elif spot := _spot_for(item, folder):
            _move(item, spot, undo)
            new.append(spot)
    return new


def _move(item: Path, spot: Path, undo: ExitStack) -> None:
    spot.parent.mkdir(parents=True, exist_ok=True)
    undo.callback(_remove, spot)
    if item.stat().st_dev == spot.parent.stat().st_dev:
        drafts.replace(item, spot)
    else:  # the folder is a link to another disk
        shutil.move(item, spot)


def place_content(
    staged: Path, folder: Path, check: Callable[[], object], undo: ExitStack
) -> tuple[int, Mapping[str, str]]:
    """Add the items with which `check` still passes. Returns how many, and why not the others."""
    refused, waiting = {}, []
    for item in sorted(staged.iterdir()):
        if not os.path.lexists(folder / item.name):
            waiting.append(item)
        elif not _same(item, folder / item.name):
            refused[item.name] = "这里已有同名而内容不同的一份，保持不变"

    def fault() -> str:
        try:
            check()
        except PlayerError as error:
            return str(error)
        return ""

    def attempt(items: list[Path]) -> bool:
        for item in items:
            _move(item, folder / item.name, undo)
        problem = "" if broken_before else fault()
        for item in items if problem else ():
            shutil.move(folder / item.name, item)
            refused[item.name] = problem
        return not problem

    broken_before, wanted = bool(waiting and fault()), list(waiting)
    if waiting and not attempt(waiting):
        while added := [item for item in waiting if attempt([item])]:  # one may need another
            waiting = [item for item in waiting if item not in added]
    else:
        waiting = []
    for item in set(wanted) - set(waiting):
        refused.pop(item.name, None)
    return len(wanted) - len(waiting), refused
