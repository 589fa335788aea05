"""Looking into the player's folders. Any of them may refuse, vanish or be slow."""

import os
import string
import sys
import warnings
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from glob import glob
from pathlib import Path

import platformdirs
from PIL import Image, ImageOps

from game.engine.text.flow import showable
from game.engine.text.readings import sort_key

WINDOWS_HIDDEN = 2  # FILE_ATTRIBUTE_HIDDEN
WINDOWS_IN_CLOUD = 0x441000  # OFFLINE, RECALL_ON_OPEN and RECALL_ON_DATA_ACCESS
MACOS_IN_CLOUD = 0x40000000  # SF_DATALESS
MOUNT_FOLDERS = ("/Volumes/*", "/media/*/*", "/run/media/*/*", "/mnt/*")
PICTURE_SUFFIXES = frozenset((".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp"))
MOST_PREVIEW_PIXELS = 30_000_000  # that have to be decoded; a JPEG is read at an eighth


@dataclass(frozen=True)
class Entry:
    path: Path
    is_folder: bool
    label: str = ""
    in_cloud: bool = False  # opening it would download it

    @property
    def previewable(self) -> bool:
        return not (self.is_folder or self.in_cloud)

    @cached_property
    def spelling(self) -> tuple[bool, str]:
        """By pinyin, with 第2课 before 第10课."""
        return sort_key(self.name if self.is_folder else self.name.rpartition(".")[0])

    @property
    def name(self) -> str:
        return self.label or printable(self.path.name or str(self.path))


def printable(text: str) -> str:
    """A name on disk may hold bytes that are not text, and line breaks."""
    return "".join(char if showable(char) else "?" for char in text)


def list_folder(folder: Path, suffixes: Collection[str]) -> list[Entry]:
    """Its folders, then its files with those suffixes. Raises OSError if it cannot be listed."""
    entries = []
    with os.scandir(folder) as scan:
        for item in scan:
            try:
                nested = item.is_dir()
                wanted = nested or (Path(item.name).suffix.lower() in suffixes and item.is_file())
                if wanted and not _hidden(item):
                    entries.append(Entry(Path(item), nested, in_cloud=_in_cloud(item)))
            except OSError:  # one entry that refuses must not hide the rest
                continue
    return sorted(entries, key=lambda entry: (not entry.is_folder, entry.spelling, entry.name))


def is_folder(path: Path) -> bool:
    """`Path.is_dir` raises on a locked or unformatted drive; this says no."""
    return os.path.isdir(path)  # noqa: PTH112


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113


def list_places() -> list[Entry]:
    """The usual folders, and then the drives."""
    usual = (
        Entry(platformdirs.user_desktop_path(), True, "桌面"),
        Entry(platformdirs.user_downloads_path(), True, "下载"),
        Entry(platformdirs.user_pictures_path(), True, "图片"),
        Entry(platformdirs.user_music_path(), True, "音乐"),
    )
    return [place for place in usual if is_folder(place.path)] + [
        Entry(Path(root), True) for root in _drives()
    ]


def _drives() -> list[str]:
    if sys.platform == "win32":  # without touching them: a dead network drive answers in 20 s
        import ctypes

        present = ctypes.WinDLL("kernel32").GetLogicalDrives()
        return [f"{name}:/" for n, name in enumerate(string.ascii_uppercase) if present >> n & 1]
    # Unlike `Path.glob`, this passes over whatever refuses.
    mounted = (root for pattern in MOUNT_FOLDERS for root in glob(f"{pattern}/"))  # noqa: PTH207
    return ["/", *sorted(mounted)]


def picture_thumbnail(path: Path, side: int) -> Image.Image | None:
    """Upright and about `side` pixels across; None if it is no picture, or too large to try."""
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        return None
    with (
        warnings.catch_warnings(action="ignore"),
        Image.open(path, formats=("PNG", "JPEG", "WEBP", "GIF", "BMP")) as image,
    ):
        image.draft(None, (side, side))
        if image.width * image.height > MOST_PREVIEW_PIXELS:
            return None
        image.thumbnail((2 * side, 2 * side))
        return ImageOps.exif_transpose(image)


def _hidden(item: os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and item.stat().st_file_attributes & WINDOWS_HIDDEN:
        return True
    return item.name.startswith(".")


def _in_cloud(item: os.DirEntry[str]) -> bool:
    if sys.platform == "win32":
        return bool(item.stat().st_file_attributes & WINDOWS_IN_CLOUD)
    if sys.platform == "darwin":
        return bool(item.stat().st_flags & MACOS_IN_CLOUD)
    return False
