"""Slow file work, behind a dialog with a progress bar."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.engine.errors import PlayerError, explained
from game.engine.jobs import CancelledError, Progress
from game.engine.saves.storage import exporting
from game.engine.ui.controls.progress import ProgressBar
from game.engine.ui.dialogs.dialog import Dialog, alert
from game.engine.ui.dialogs.files import FileBrowser
from game.engine.ui.widget import Widget

T = TypeVar("T")


def work(
    host: Widget,
    doing: str,
    job: Callable[[Progress], T],
    then: Callable[[T], object],
    *,
    after_failure: Callable[[], object] | None = None,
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
            return lambda: alert(host, f"{doing}失败", reason, after_failure)
        return lambda: then(result)

    def finish(outcome: Callable[[], object]) -> None:
        if waiting.alive:
            waiting.close_then(outcome)

    def cancel() -> None:
        progress.cancelled = True

    bar = ProgressBar(lambda: progress.share)
    waiting = host.push(Dialog(f"正在{doing}…", bar, cancel="取消", name="working"))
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

    host.push(FileBrowser(host, "导出到哪里", suffixes, begin, name, purpose="export"))
