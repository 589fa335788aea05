"""Playlists as other players keep them: a text file with a path on each line."""

import itertools
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from game.engine.errors import PlayerError, explained
from game.pod.music.tags import file_name, folded, read_text
from game.pod.rules.music.catalogue import SongInfo

SUFFIXES = (".m3u8", ".m3u")
LARGEST = 8 << 20  # bytes


class ListFile(NamedTuple):
    name: str
    songs: list[str]  # ids
    unknown: int  # lines that name no song of the library


def _steps(path: str) -> list[str]:
    """From the file's own name upwards."""
    return folded(path).replace("\\", "/").split("/")[::-1]


def _shared(steps: list[str], others: list[str]) -> int:
    return sum(1 for _ in itertools.takewhile(bool, map(str.__eq__, steps, others)))


def read_m3u(file: Path, songs: Iterable[SongInfo]) -> ListFile:
    """A line means the song whose path ends most like it, so a list from another computer works.

    No file that it names is opened.
    """
    with explained():
        if file.stat().st_size > LARGEST:
            raise PlayerError(f"歌单文件超过了 {LARGEST >> 20} MB")
        lines = [line.strip().strip('"') for line in read_text(file, LARGEST).splitlines()]
    by_name = defaultdict(list)
    for song in songs:
        steps = _steps(os.fsdecode(song.path))
        by_name[steps[0]].append((steps, song.id))
    found, unknown = [], 0
    for line in lines:
        if not line or line.startswith("#"):
            continue
        line = unquote(line) if line.lower().startswith("file:") else line
        absolute = re.match(r"[/\\]|\w+:", line)
        steps = _steps(
            line if absolute else os.path.normpath(file.parent / line.replace("\\", "/"))
        )
        if alike := by_name.get(steps[0]):
            found.append(max(alike, key=lambda each: _shared(each[0], steps))[1])
        else:
            unknown += 1
    return ListFile(file_name(file).rpartition(".")[0], list(dict.fromkeys(found)), unknown)


def write_m3u(file: Path, songs: Iterable[tuple[SongInfo, Path]]) -> None:
    lines = [b"#EXTM3U"]
    for song, path in songs:
        lines += f"#EXTINF:{song.seconds:.0f},{song.credit} - {song.title}".encode(), bytes(path)
    with explained(), file.open("xb") as opened:
        opened.write(b"\r\n".join([*lines, b""]))
