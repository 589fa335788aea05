"""The report that a player attaches to a bug.

A log may hold paths and the player's own words, in the message of an exception for instance. So a
report copies no log: it takes only the kinds of line that are known to hold neither.
"""

from __future__ import annotations

import ctypes
import getpass
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.diagnostics.facts import Facts, as_text
from game.engine.diagnostics.run_log import FAULTS, SOUND_LOG, logs_in, read_log
from game.engine.paths import ROOT

if TYPE_CHECKING:
    from game.engine.settings import Settings

REPORT_FILE = "诊断报告.txt"
MOST_LINES, MOST_FRAMES = 60, 8  # of one log; of one traceback
RECORD = re.compile(r"[\d-]{10} [\d:,]{12} [A-Z]+ ([\w.]+): (.*)")
FRAME = re.compile(r' +File "(.*)", line (\d+),? in ([\w<>]+)$', re.ASCII)
EXCEPTION = re.compile(r"[\w.]+", re.ASCII)
SAFE_LOGGERS = ("game.engine.rendering.shaders", "game.engine.sound.sound_device")
# Panda's EGL always warns of a display that it then does without.
DRIVER = re.compile(r":display(?!:egldisplay\(warning)|:audio\(|Assertion failed")
SOUND_ERROR = re.compile(r"AL lib: \(EE\) [^'\"\n]*")  # up to a device's name
# From the start of a path to the end of the line, since a path may have spaces in it.
PATH = re.compile(r"(?<![\w/])(/|~|[A-Za-z]:[\\/]|\\\\).*")


def _module(file: str) -> str:
    """One of our files from the project's root; any other by its name alone."""
    path = file.replace("\\", "/")
    root = f"{ROOT.as_posix()}/"
    return path.removeprefix(root) if path.startswith(root) else path.rpartition("/")[2]


def troubles(log: str) -> Iterator[str]:
    """The drivers' complaints, and where and of what class each exception was."""
    heading, frames = "", list[str]()
    for line in (*log.splitlines(), ""):
        if frame := FRAME.match(line):
            frames.append(f"  {_module(frame[1])}:{frame[2]} {frame[3]}")
        if line.startswith(" "):
            continue
        if heading.startswith("Traceback") and frames and (kind := EXCEPTION.match(line)):
            yield from (kind[0], *frames[::-1][:MOST_FRAMES])
        elif heading.startswith("Current thread"):  # the one that died
            yield from frames[:MOST_FRAMES]
        heading, frames = line, []
        if line.startswith(FAULTS):
            yield line
        elif record := RECORD.fullmatch(line):
            source, message = record.groups()
            if source in SAFE_LOGGERS or (source == "game.panda" and DRIVER.match(message)):
                yield PATH.sub("…", message)


def _changed(settings: Settings) -> list[str]:
    """Switches, numbers and choices. A setting that takes any text may hold the player's."""
    return [
        f"{key}={settings.choice(key)}"
        for key, setting in settings.declared.items()
        if (setting.options or not isinstance(setting.default, str))
        and settings.value(key) != setting.default
    ]


def _sound_errors(logs: Path) -> list[str]:
    with suppress(OSError):  # OpenAL leaves its log in the C library's buffer
        ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
    errors = dict.fromkeys(SOUND_ERROR.findall(read_log(logs / SOUND_LOG)))
    return [PATH.sub("…", error) for error in errors][:MOST_FRAMES]


def compose(facts: Facts, settings: Settings | None, logs: Path) -> str:
    parts = ["方寸诊断报告", as_text(facts)]
    if settings:
        parts += ["【改过的设置】", " ".join(_changed(settings)) or "没有"]
    if errors := _sound_errors(logs):
        parts += ["【OpenAL】", *errors]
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
