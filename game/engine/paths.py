"""Where the program's own files and the player's files are."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

FROZEN = hasattr(sys, "frozen")  # this is a program made by build_apps


def _root() -> Path:
    if not FROZEN:
        return Path(__file__).resolve().parents[2]
    folder = Path(sys.executable).resolve().parent
    return folder.with_name("Resources") if folder.name == "MacOS" else folder


ROOT = _root()
# A wheel keeps config/ inside the package, to leave that name free for others.
CONFIG = ROOT / "game" / "config" if (ROOT / "game" / "config").is_dir() else ROOT / "config"
ASSETS = ROOT / "game" / "assets"


@dataclass(frozen=True)
class Folders:
    data: Path
    documents: Path  # where the file browser starts

    @property
    def profile(self) -> Path:
        return self.data / "profile.db"

    @property
    def screenshots(self) -> Path:
        return self.data / "screenshots"

    @property
    def logs(self) -> Path:
        return self.data / "logs"


def exists(path: Path) -> bool:
    """`Path.exists` raises where a folder may not be looked into; this says no."""
    return os.path.exists(path)  # noqa: PTH110


def unused_path(wanted: Path) -> Path:
    """`wanted`, numbered if need be so that no existing file is overwritten."""
    path, number = wanted, 1
    while os.path.lexists(path):  # `Path.exists` raises in a folder that refuses
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path
