"""The log of one run. It uses the standard library alone, so it works when nothing else does."""

import datetime
import faulthandler
import logging
import os
import platform
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from game import __version__
from game.engine.paths import FROZEN, unused_path

KEPT = 5  # logs of runs, and as many of crashes
LONGEST = 200_000  # bytes; past this only a fatal error is written
ENDED = "The run has ended"
SOUND_LOG = "openal.log"  # which OpenAL writes itself, anew in each run
UNTOLD = ".untold"  # marks a crash's log until the player has heard of it
FAULTS = ("Fatal Python error:", "Windows fatal exception:")  # as faulthandler begins

log = logging.getLogger(__name__)


def logs_in(folder: Path, kind: str = "run") -> list[Path]:
    """The oldest first."""
    with suppress(OSError):
        return sorted(folder.glob(f"{kind}-*.log"), key=lambda file: (file.stat().st_mtime, file))
    return []


def read_log(file: Path) -> str:
    with suppress(OSError):
        return file.read_text("utf-8", "replace")
    return ""


class RunLog(logging.Handler):
    """Each run has a file of its own, since Windows cannot rename one that another copy has open.

    If `folder` cannot be written, the log goes to the system's temporary folder.
    """

    def __init__(self, folder: Path | None) -> None:
        super().__init__(logging.INFO)
        self.path: Path | None = None
        self._last = ""
        self._file = self._open(folder)
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logging.getLogger().addHandler(self)
        logging.getLogger("game").setLevel(logging.INFO)
        logging.captureWarnings(True)
        faulthandler.enable(self._file)
        self._report_strays()
        log.info("Fangcun %s%s", __version__, ", built" * FROZEN)
        log.info("Python %s on %s %s", sys.version, sys.platform, platform.release())

    def _open(self, folder: Path | None) -> int:
        name = f"run-{datetime.datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}.log"
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_APPEND
        with suppress(OSError):
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
                earlier = logs_in(folder)
                file, self.path = os.open(folder / name, flags, 0o600), folder / name
                os.environ.setdefault("ALSOFT_LOGFILE", str(folder / SOUND_LOG))
                if earlier:
                    _keep_if_fatal(earlier[-1])
                _prune(folder, "run")
                return file
        with suppress(OSError):
            file, spare = tempfile.mkstemp(f"-{name}", "fangcun-")
            self.path = Path(spare)
            return file
        return os.open(os.devnull, os.O_WRONLY)

    def _report_strays(self) -> None:
        """Exceptions in threads and in callbacks from C reach no handler of ours."""
        threads, callbacks = threading.excepthook, sys.unraisablehook

        def in_thread(stray: threading.ExceptHookArgs) -> None:
            log.error("A thread failed", exc_info=stray.exc_value)
            threads(stray)

        def in_callback(stray: "sys.UnraisableHookArgs") -> None:
            log.error("A callback failed", exc_info=stray.exc_value)
            callbacks(stray)

        threading.excepthook, sys.unraisablehook = in_thread, in_callback

    def emit(self, record: logging.LogRecord) -> None:
        last, self._last = self._last, record.getMessage()
        with suppress(OSError):  # a full disk must not stop the game
            room = os.fstat(self._file).st_size < LONGEST and last != self._last
            if room or record.levelno >= logging.CRITICAL or self._last == ENDED:
                os.write(self._file, f"{self.format(record)}\n".encode(errors="backslashreplace"))

    def keep_crash(self) -> Path | None:
        """Copy the log as it stands to where later runs do not rotate it away."""
        if self.path and self.path.name.startswith("run-"):
            with suppress(OSError):
                name = f"crash-{datetime.datetime.now():%Y%m%d-%H%M%S}.log"
                (copy := unused_path(self.path.with_name(name))).write_bytes(self.path.read_bytes())
                _prune(copy.parent, "crash")
                return copy
        return self.path


def _keep_if_fatal(file: Path) -> None:
    """A run that died on the spot could neither keep its log nor tell the player."""
    text = read_log(file)
    if ENDED not in text and any(fault in text for fault in FAULTS):
        with suppress(OSError):
            kept = file.rename(file.with_name(file.name.replace("run-", "crash-")))
            kept.with_suffix(UNTOLD).touch()
            _prune(file.parent, "crash")


def take_untold_crash(folder: Path) -> Path | None:
    """The log of the latest such run, once."""
    latest = None
    with suppress(OSError):
        for mark in sorted(folder.glob(f"*{UNTOLD}")):
            mark.unlink()
            latest = mark.with_suffix(".log")
    return latest


def _prune(folder: Path, kind: str) -> None:
    for file in logs_in(folder, kind)[:-KEPT]:
        with suppress(OSError):
            file.unlink()
