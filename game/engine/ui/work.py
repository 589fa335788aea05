"""Slow file work, behind a dialog with a progress bar."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.engine.errors import PlayerError, explained
from game.engine.geometry import Rect
from game.engine.jobs import CancelledError, Progress
from game.engine.storage import exporting
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.dialog import Dialog, alert
from game.engine.ui.files import FileBrowser
from game.engine.ui.widget import Size, Widget

T = TypeVar("T")


class _Bar(Widget):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress, self._percent = progress, 0

    def measure(self, room: float) -> Size:
        return room, 0.8 * self.theme.control_height

    def step(self, dt: float) -> None:
        if (percent := int(100 * self._progress.share)) > self._percent:
            self._percent = percent
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        theme, inner = self.theme, self.bounds.inset(2 * self.theme.line)
        theme.draw_well(pen, self.bounds)
        done = Rect(inner.x, inner.y, inner.w * self._percent / 100, inner.h)
        pen.box(done, theme.accent, radius=theme.radius)
        pen.text(f"{self._percent}%", *inner.center, theme.ink, align=CENTER, shadow=theme.outline)


def work(
    host: Widget, doing: str, job: Callable[[Progress], T], then: Callable[[T], object]
) -> None:
    """Run `job` on a thread, and hand `then` its result; or tell the player why it failed."""
    progress = Progress()

    def attempt() -> Callable[[], object]:
        try:
            with explained():
                result = job(progress)
        except CancelledError:
            return bool
        except PlayerError as error:
            reason = str(error)
            return lambda: alert(host, f"{doing}失败", reason)
        return lambda: then(result)

    def finish(outcome: Callable[[], object]) -> None:
        if waiting.alive:
            waiting.close_then(outcome)

    def cancel() -> None:
        progress.cancelled = True

    waiting = host.push(Dialog(f"正在{doing}…", _Bar(progress), cancel="取消", name="working"))
    waiting.back = cancel  # the dialog stays until the job has tidied up
    waiting.cleanup.callback(cancel)
    host.desktop.services.jobs.run(attempt, finish)


def ask_export(
    host: Widget,
    name: str,
    suffixes: Collection[str],
    export: Callable[[Path, Progress], object],
) -> None:
    """If `export` returns a sentence, such as what it left out, the player is told that too."""

    def job(target: Path, progress: Progress) -> str:
        with exporting(host.desktop.services.profile, target.parent):
            note = export(target, progress)
        return f"已保存到 {target}" + (f"\n{note}" if note and isinstance(note, str) else "")

    def begin(target: Path) -> None:
        work(host, "导出", partial(job, target), lambda news: alert(host, "导出完成", news))

    host.push(FileBrowser(host, "导出到哪里", suffixes, begin, name))
