"""Saving a file where the teacher chooses."""

from collections.abc import Callable
from pathlib import Path

from game.engine.jobs import Progress
from game.engine.saves.drafts import drafting
from game.engine.ui.dialogs.dialog import alert
from game.engine.ui.dialogs.files import FileBrowser
from game.engine.ui.dialogs.work import work
from game.engine.ui.widget import Widget
from game.words.rules.lists import WordList


def ask_save(
    host: Widget,
    doing: str,
    name: str,
    suffix: str,
    make: Callable[[Progress], bytes],
    done: Callable[[Path], object],
) -> None:
    """The file appears whole or not at all."""

    def begin(target: Path) -> None:
        def write(progress: Progress) -> Path:
            data = make(progress)
            with drafting(target) as draft:
                draft.write_bytes(data)
            return target

        work(host, doing, write, done)

    host.push(FileBrowser(host, "保存到哪里", [suffix], begin, name, purpose=f"words{suffix}"))


def ask_export(host: Widget, words: WordList) -> None:
    def done(target: Path) -> None:
        alert(host, "导出完成", f"已保存到 {target}\n可以用 Excel 打开，也可以再导入。")

    ask_save(host, "导出", words.name, ".csv", lambda _: words.as_csv(), done)
