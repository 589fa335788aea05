"""Where the program's own files and the player's files are."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONFIG = ROOT / "config"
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


def unused_path(wanted: Path) -> Path:
    """`wanted`, numbered if need be so that no existing file is overwritten."""
    path, number = wanted, 1
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path
