"""The report that a player attaches to a bug.

A log may hold paths and the player's own words, in the message of an exception for instance. So a
report copies no log: it takes only the kinds of line that are known to hold neither.
"""

import getpass
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.engine.diagnostics.facts import Facts, as_text
from game.engine.diagnostics.run_log import FAULTS, logs_in, read_log
from game.engine.paths import ROOT
from game.engine.settings import Settings

MOST_LINES = 60  # of one log
RECORD = re.compile(r"[\d-]{10} [\d:,]{12} [A-Z]+ ([\w.]+): (.*)")
FRAME = re.compile(r' +File "(.*)", line (\d+),? in ([\w<>]+)$', re.ASCII)
EXCEPTION = re.compile(r"[\w.]+", re.ASCII)
DRIVER = (":display", ":audio(", "Assertion failed")
# From the start of a path to the end of the line, since a path may have spaces in it.
PATH = re.compile(r"(?<![\w/])(/|~|[A-Za-z]:[\\/]|\\\\).*")


def _module(file: str) -> str:
    """One of our files from the project's root; any other by its name alone."""
    path = file.replace("\\", "/")
    root = f"{ROOT.as_posix()}/"
    return path.removeprefix(root) if path.startswith(root) else path.rpartition("/")[2]


def troubles(log: str) -> Iterator[str]:
    """The drivers' complaints, and where and of what class each exception was."""
    in_traceback = False
    for line in log.splitlines():
        if record := RECORD.fullmatch(line):
            source, message = record.groups()
            if source == "game.engine.shaders" or (
                source == "game.panda" and message.startswith(DRIVER)
            ):
                yield PATH.sub("…", message)
        elif frame := FRAME.match(line):
            yield f"  {_module(frame[1])}:{frame[2]} {frame[3]}"
        elif line.startswith(FAULTS):
            yield line
        elif in_traceback and (kind := EXCEPTION.match(line)):
            yield kind[0]
        if not line.startswith(" "):
            in_traceback = line == "Traceback (most recent call last):"


def _changed(settings: Settings) -> list[str]:
    """Switches, numbers and choices. A setting that takes any text may hold the player's."""
    return [
        f"{key}={settings.choice(key)}"
        for key, setting in settings.declared.items()
        if (setting.options or not isinstance(setting.default, str))
        and settings.value(key) != setting.default
    ]


def compose(facts: Facts, settings: Settings, logs: Path) -> str:
    parts = [
        "方寸诊断报告",
        as_text(facts),
        "【改过的设置】",
        " ".join(_changed(settings)) or "没有",
    ]
    told: list[list[str]] = []
    for file in (*logs_in(logs, "crash"), *logs_in(logs)):
        if (lines := [*troubles(read_log(file))][-MOST_LINES:]) and lines not in told:
            told.append(lines)
            parts += [f"【{file.stem}】", *lines]
    text = "\n".join(parts) + "\n"
    with suppress(
        OSError, KeyError, ImportError
    ):  # a kernel built at home carries its maker's name
        text = re.sub(rf"\b{re.escape(getpass.getuser())}\b(?![.:]\w)", "…", text)
    return text
