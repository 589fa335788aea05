"""Tells a player who has no console why the program cannot go on, without Panda's help."""

import ctypes
import os
import shutil
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

TITLE = "方寸"
ERROR_BOX = 0x10
APPLE_SCRIPT = (
    "on run given",
    "display alert (item 1 of given) message (item 2 of given)",
    "end run",
)


def has_console() -> bool:
    """A desktop starts programs with no error stream, or with one that leads to its own log."""
    with suppress(OSError, ValueError, AttributeError):
        return sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    return False


def _commands(text: str, log: Path | None) -> list[list[str]]:
    if sys.platform == "darwin":
        return [
            ["osascript", *(word for line in APPLE_SCRIPT for word in ("-e", line)), TITLE, text]
        ]
    return [
        ["zenity", "--error", "--no-markup", "--title", TITLE, "--text", text],
        ["kdialog", "--title", TITLE, "--error", text],
        ["notify-send", "--urgency=critical", TITLE, text],
        *([["xdg-open", str(log)]] if log else []),  # the log ends with the same message
    ]


def message_box(text: str, log: Path | None = None) -> None:
    if sys.platform == "win32":
        ctypes.WinDLL("user32").MessageBoxW(None, text, TITLE, ERROR_BOX)
    elif command := next((each for each in _commands(text, log) if shutil.which(each[0])), None):
        with suppress(OSError):
            subprocess.run(command, check=False)
