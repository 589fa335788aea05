"""The blueprints in the data folder, which all worlds share, and those that come with the game."""

import io
import unicodedata
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, PngImagePlugin

from game.engine.errors import PlayerError, explained
from game.engine.jobs import Progress
from game.engine.paths import CONFIG, unused_path
from game.engine.saves.drafts import drafting
from game.sandbox.blueprints import files, schem
from game.sandbox.blueprints.conversion import Conversion, as_schematic
from game.sandbox.blueprints.schematic import tidy_title
from game.sandbox.client.blueprints.exports import png
from game.sandbox.client.blueprints.thumbnail import SIZE, thumbnail
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.content.registry import Content
from game.sandbox.voxels.blocks import Blocks
from game.sandbox.voxels.clips import Clip

FOLDER, BUILT_IN = "blueprints", CONFIG / "sandbox" / "blueprints"
NEW_FILE = "blueprint.schem"  # numbered; a title never becomes part of a path
MOST_LISTED = 5000


class Entry(NamedTuple):
    path: Path
    title: str
    summary: schem.Summary | None = None  # of one that the game saved
    problem: str = ""

    @property
    def built_in(self) -> bool:
        return self.path.parent == BUILT_IN

    def picture(self) -> Image.Image | None:
        with suppress(OSError, SyntaxError, ValueError):
            data = io.BytesIO(self.summary.thumbnail if self.summary else b"")
            with PngImagePlugin.PngImageFile(data) as image:  # reads only the header
                return image.convert("RGBA") if image.size == SIZE else None
        return None


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def encode(clip: Clip, blocks: Blocks, title: str) -> bytes:
    numbers = clip.numbers(blocks)
    if not (count := int(np.count_nonzero(numbers))):
        raise PlayerError("这里面没有方块。")
    picture = png(thumbnail(numbers, looks_of(blocks)))
    return schem.write(as_schematic(clip, tidy_title(title) or "未命名"), count, picture)


def write_whole(path: Path, data: bytes) -> None:
    with explained(), drafting(path) as draft:
        draft.write_bytes(data)


@lru_cache(MOST_LISTED)
def _entry(path: Path, version: object) -> Entry:
    title = tidy_title(path.stem) or "未命名"
    try:
        summary = schem.summary(files.contents(path)) if path.suffix.lower() == ".schem" else None
    except PlayerError as error:
        return Entry(path, title, problem=str(error))
    return Entry(path, (summary and summary.title) or title, summary)


def _listed(folder: Path) -> dict[Path, tuple[int, int]]:
    """Each file's time and size."""
    found = {}
    with suppress(FileNotFoundError, NotADirectoryError):
        named = (path for path in folder.iterdir() if path.suffix.lower() in files.SUFFIXES)
        for path in islice(named, MOST_LISTED):
            with suppress(OSError):
                if path.is_file() and not path.name.startswith("."):
                    found[path] = path.stat().st_mtime_ns, path.stat().st_size
    return found


class Library:
    """Its methods raise PlayerError, and may take a while."""

    def __init__(self, data_folder: Path, content: Content) -> None:
        self.folder, self._content = data_folder / FOLDER, content

    def entries(self, progress: Progress | None = None) -> list[Entry]:
        """The player's, newest first, and then the game's."""
        with explained():
            own, built_in = _listed(self.folder), _listed(BUILT_IN)
        paths = [*sorted(own, key=lambda p: (own[p][0], p), reverse=True), *sorted(built_in)]
        versions = own | built_in
        return [_entry(path, versions[path]) for path in (progress or Progress()).over(paths)]

    def find(self, name: str) -> Path:
        """By its file's name, with or without the suffix, or by its title. Never by a path."""
        with explained():
            paths = [*sorted(_listed(self.folder)), *_listed(BUILT_IN)]
        wanted = folded(name)
        found = (
            [path for path in paths if path.name == name]
            or [path for path in paths if wanted in (folded(path.name), folded(path.stem))]
            or [entry.path for entry in self.entries() if folded(entry.title) == wanted]
        )
        if not found:
            raise PlayerError(f"蓝图文件夹 {FOLDER} 里没有“{tidy_title(name)}”。")
        return found[0]

    def open(self, file: Path, progress: Progress) -> Conversion:
        progress.report(0.1)
        schematic = files.read(file)
        progress.report(0.5)
        return Conversion(schematic, self._content)

    def save(self, clip: Clip, title: str) -> Path:
        data = encode(clip, self._content.blocks, title)
        write_whole(path := unused_path(self.folder / NEW_FILE), data)
        return path

    def rename(self, entry: Entry, title: str) -> None:
        """Its blocks are written back as they were, even those of a missing pack."""
        assert entry.summary and not entry.built_in
        schematic = files.read(entry.path)
        schematic.title = tidy_title(title) or entry.title
        write_whole(entry.path, schem.write(schematic, *entry.summary[2:]))

    def delete(self, entry: Entry) -> None:
        assert not entry.built_in
        with explained():
            entry.path.unlink(missing_ok=True)
