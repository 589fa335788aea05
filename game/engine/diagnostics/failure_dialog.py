"""Tells of a failure, and offers the report that would help to mend it."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from game.engine.diagnostics.facts import gather
from game.engine.diagnostics.report import REPORT_FILE, compose
from game.engine.errors import explain
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import Dialog, toast
from game.engine.ui.widget import Widget


def _show_folder(folder: Path) -> None:
    try:
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen([opener, folder], stdout=subprocess.DEVNULL)
    except OSError as error:  # the toast has said where it is
        logging.getLogger(__name__).info("No file manager: %s", error)


def tell_failure(host: Widget, title: str, message: str, then: Callable[[], object] = bool) -> None:
    """The report goes beside the logs: after a crash, no job can run a file browser."""
    services = host.desktop.services

    def save() -> None:
        logs, facts = services.folders.logs, gather(services.window, services.audio.works)
        try:
            (logs / REPORT_FILE).write_text(compose(facts, services.settings, logs), "utf-8-sig")
        except OSError as error:
            toast(dialog, f"报告没能保存：{explain(error)}")
            return
        toast(dialog, f"已保存到日志旁边：{REPORT_FILE}")
        if not services.scripted:
            _show_folder(logs)

    report = Button("保存报告", save, name="report")
    dialog = Dialog(title, Label(message, muted=True), report, cancel="知道了", name="alert")
    dialog.back = lambda: dialog.close_then(then)
    host.push(dialog).set_focus(next(each for each in dialog.walk() if each.name == "close"))
