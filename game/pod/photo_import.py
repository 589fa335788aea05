"""Bringing the player's picture files into the album, one after another, in the background."""

import zlib
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from game.engine.errors import PlayerError, explain
from game.engine.jobs import Jobs
from game.engine.system.filesystem import is_folder, list_folder, printable
from game.pod.album import Album, PhotoInfo
from game.pod.rules import pictures

MOST_NAMED = 5  # failures in a report
# In a folder, pictures of other kinds are tried too, so that the report names them.
LISTED = (*pictures.SUFFIXES, ".gif", ".tif", ".tiff", ".avif", ".dng", ".svg")


@dataclass
class ImportReport:
    total: int = 0
    added: int = 0
    repeated: int = 0
    failures: list[tuple[str, str]] = field(default_factory=list)  # a file's name, and why
    left_out: str = ""  # why the rest were not tried

    @property
    def done(self) -> int:
        return self.added + self.repeated + len(self.failures)

    @property
    def summary(self) -> str:
        if self.total == self.repeated == 1:
            return "这张照片已经在相册里了"
        repeated = f"，{self.repeated} 张原来就有" * bool(self.repeated)
        return f"已导入 {self.added} 张照片{repeated}"

    @property
    def problems(self) -> str:
        lines = [f"{name}：{reason}" for name, reason in self.failures[:MOST_NAMED]]
        if (more := len(self.failures) - MOST_NAMED) > 0:
            lines.append(f"另有 {more} 个文件也没能导入。")
        if self.left_out:
            lines.append(f"还有 {self.total - self.done} 张没有导入：{self.left_out}")
        return "\n".join([*lines, pictures.LIMITS] if self.failures else lines)


def holds_pictures(path: Path) -> bool:
    """A picture, or a folder of them. A record's folder with its cover is neither."""
    if not is_folder(path):
        return path.suffix.lower() in pictures.SUFFIXES
    try:
        files = [each for each in path.iterdir() if each.suffix and each.name[0] != "."]
    except OSError:
        return False
    return 2 * sum(each.suffix.lower() in LISTED for each in files) > len(files)


def _read(path: Path) -> tuple[PhotoInfo, bytes] | PlayerError:
    try:
        image = pictures.read_picture(path)
    except PlayerError as refusal:
        return refusal
    data = pictures.encode(image)
    return PhotoInfo(pictures.title_of(path), *image.size, zlib.crc32(data)), data


class PhotoImporter:
    """Each picture is saved as it arrives, so that stopping or quitting keeps those done."""

    def __init__(self, album: Album, jobs: Jobs) -> None:
        self._album, self._jobs = album, jobs
        self._waiting: deque[Path] = deque()
        self.busy = self._closed = False
        self.report: ImportReport | None = None  # until whoever shows it has taken it

    def start(self, paths: Iterable[Path]) -> None:
        """A folder stands for the pictures in it."""
        report = self.report = self.report or ImportReport()
        for path in paths:
            try:
                entries = list_folder(path, LISTED) if is_folder(path) else None
            except OSError as error:
                report.failures.append((printable(path.name), f"{explain(error)}。"))
                report.total += 1
                continue
            files = [path] if entries is None else [e.path for e in entries if not e.is_folder]
            self._waiting += files
            report.total += len(files)
        if not self.busy:
            self._read_next(report)

    def stop(self) -> None:
        self._waiting.clear()

    def close(self) -> None:
        """The device is being put away. Its next album would not know of a late arrival."""
        self._closed = True

    def _read_next(self, report: ImportReport) -> None:
        self.busy = bool(self._waiting)
        if self.busy:
            path = self._waiting.popleft()
            self._jobs.run(partial(_read, path), partial(self._arrive, report, path))

    def _arrive(
        self, report: ImportReport, path: Path, result: tuple[PhotoInfo, bytes] | PlayerError
    ) -> None:
        if self._closed:
            return
        if isinstance(result, PlayerError):
            report.failures.append((printable(path.name), str(result)))
        elif self._album.holds(result[0].checksum):
            report.repeated += 1
        else:
            try:
                self._album.add_encoded(*result)
                report.added += 1
            except PlayerError as full:
                report.left_out = str(full)
                self.stop()
        self._read_next(report)
