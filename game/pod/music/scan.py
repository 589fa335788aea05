"""Finds the songs in the player's folders, and tells new, changed and moved ones apart."""

import hashlib
import itertools
import os
import stat
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.system.filesystem import is_file, is_folder
from game.pod.music import m3u
from game.pod.music.tags import KNOWN, describe
from game.pod.rules.music.catalogue import SongInfo
from game.pod.rules.music.naming import named

Refusal = Callable[[OSError], object]

MOST_SONGS, MOST_LISTS = 50_000, 100
WINDOWS_CLOUD, MACOS_CLOUD = 0x441000, 0x40000000  # offline or recalled on access; dataless
WANTED = (*KNOWN, *m3u.SUFFIXES)
SKIPPED = ("$recycle.bin", "system volume information", "__macosx")


class Found(NamedTuple):
    path: bytes
    size: int
    modified: int
    in_cloud: bool
    depth: int


def _in_cloud(facts: os.stat_result) -> bool:
    windows, macos = getattr(facts, "st_file_attributes", 0), getattr(facts, "st_flags", 0)
    return bool(windows & WINDOWS_CLOUD or macos & MACOS_CLOUD)


def _files(
    source: Path, seen: set[str], progress: Progress, refuse: Refusal
) -> Iterator[tuple[str, int]]:
    if not is_folder(source):
        yield str(source), 0
        return
    for folder, inner, names in os.walk(source, onerror=refuse, followlinks=True):
        progress.report(0)
        if (real := os.path.normcase(os.path.realpath(folder))) in seen:  # added twice, or a loop
            inner.clear()
            continue
        seen.add(real)
        inner[:] = sorted(n for n in inner if not n.startswith(".") and n.lower() not in SKIPPED)
        depth = len(Path(folder).parts) - len(source.parts)
        for name in sorted(names):
            if name.lower().endswith(WANTED) and not name.startswith("._"):
                yield f"{folder}{'' if folder.endswith(os.sep) else os.sep}{name}", depth


def _found(
    sources: Iterable[Path], data: Path, progress: Progress, refuse: Refusal
) -> Iterator[Found]:
    seen: set[str] = set()
    home = f"{data}{os.sep}"
    for file, depth in itertools.chain.from_iterable(
        _files(each, seen, progress, refuse) for each in sources
    ):
        try:
            facts = os.stat(file)  # noqa: PTH116
        except OSError as error:
            refuse(error)
        else:
            if stat.S_ISREG(facts.st_mode):
                name = file[len(home) :].replace(os.sep, "/") if file.startswith(home) else file
                yield Found(
                    os.fsencode(name), facts.st_size, facts.st_mtime_ns, _in_cloud(facts), depth
                )


class Scan:
    """One pass. Its methods run on a thread, one call at a time, and change nothing but itself."""

    def __init__(self, sources: list[Path], data: Path, known: Mapping[str, SongInfo]) -> None:
        self._sources, self._data, self._known = sources, data, dict(known)
        self.progress = Progress()
        self.songs: dict[str, SongInfo] = {}
        self.total = 0  # of the files that must be read
        self.overflows = False
        self.refusals: list[OSError] = []  # of folders and files that could not be looked at
        self.absent: set[Path] = set()
        self.lists: dict[bytes, m3u.ListFile] = {}
        self._list_files: list[bytes] = []
        self._unread: list[Found] = []
        self._by_path = {song.path: song for song in known.values()}
        self._gone: list[SongInfo] = []
        self._gone_by_content: dict[tuple[int, float], list[SongInfo]] = {}

    @property
    def left(self) -> int:
        return len(self._unread)

    def walk(self) -> None:
        self.absent = {each for each in self._sources if not (is_folder(each) or is_file(each))}
        found = _found(self._sources, self._data, self.progress, self.refusals.append)
        files = {each.path: each for each in itertools.islice(found, MOST_SONGS)}
        self.overflows = next(found, None) is not None
        for file in files.values():
            if os.fsdecode(file.path).lower().endswith(m3u.SUFFIXES):
                self._list_files.append(file.path)
                continue
            old = self._by_path.get(file.path)
            same = old and (old.size, old.modified, old.in_cloud, old.depth) == file[1:]
            if old and old.names and same and old.problem not in ("missing", "unreadable"):
                self.songs[old.id] = old
            else:
                self._unread.append(file)
        self.total = len(self._unread)
        self._unread.reverse()
        self._gone = [
            song
            for song in self._known.values()
            if song.path not in files or self._by_path[song.path] is not song
        ]
        for song in self._gone:
            self._gone_by_content.setdefault((song.size, song.seconds), []).append(song)

    def read(self, count: int) -> None:
        for _ in range(min(count, self.left)):
            self.progress.report(1 - self.left / self.total)
            file = self._unread[-1]
            song = SongInfo("", "", *file)
            describe(song, self._data / os.fsdecode(file.path))
            song.id = self._id_for(song)
            self.songs[song.id] = song
            self._unread.pop()

    def conclude(self, known_lists: Collection[bytes]) -> None:
        """With every song in hand: guess what tags leave out, and read the new playlist files."""
        self.songs = {song.id: song for song in named(self.songs.values())}
        for path in [each for each in self._list_files if each not in known_lists][:MOST_LISTS]:
            self.progress.report(1)
            with suppress(PlayerError):
                self.lists[path] = m3u.read_m3u(self._data / os.fsdecode(path), self.songs.values())

    def vanished(self) -> list[SongInfo]:
        """Songs that were known, and have not been found anywhere."""
        gone = (song for song in self._gone if song.id not in self.songs)
        return [msgspec.structs.replace(song, problem="missing") for song in gone]

    def _id_for(self, song: SongInfo) -> str:
        if old := self._by_path.get(song.path) or self._moved(song):
            return old.id
        ids = (
            hashlib.blake2s(song.path + bytes(salt), digest_size=6) for salt in itertools.count()
        )
        return next(
            each
            for each in (digest.hexdigest() for digest in ids)
            if each not in self._known and each not in self.songs
        )

    def _moved(self, song: SongInfo) -> SongInfo | None:
        """A vanished song of its size and length. If the name has changed too, the only such."""
        alike = self._gone_by_content.get((song.size, song.seconds), []) if song.seconds else []
        titled = [
            old for old in alike if old.title == song.title or old.names[-1:] == song.names[-1:]
        ]
        # Moving or renaming a file keeps its date.
        dated = [old for old in alike if old.modified == song.modified]
        if old := next(iter(titled or (dated if len(dated) == 1 else [])), None):
            alike.remove(old)
        return old
