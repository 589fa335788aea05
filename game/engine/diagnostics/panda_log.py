"""Brings Panda's own output, which a program without a console loses, into the log."""

import atexit
import logging
import re
import sys
from functools import cache

from panda3d.core import LineStream, Notify

# What goes wrong in these has a sentence of our own, so the console is spared it.
QUIET = re.compile(":audio|:device|:display(?!:gsg)")

log = logging.getLogger("game.panda")


class PandaLog:
    def __init__(self) -> None:
        self._stream = LineStream()
        self._category = ""  # a message's further lines do not repeat it
        Notify.ptr().set_ostream_ptr(self._stream, False)
        atexit.register(self._close)

    def drain(self) -> None:
        while self._stream.is_text_available():
            try:
                line = self._stream.get_line()
            except UnicodeDecodeError as error:  # a driver's words, in the system's code page
                line = error.object.decode(errors="replace")
            if line.startswith((":", "Assertion failed")):
                self._category = line.partition(" ")[0]
            elif line.strip():
                line = f"{self._category} {line}"
            if line.strip():
                log.warning("%s", line)
                if sys.stderr and not QUIET.match(line):
                    print(line, file=sys.stderr)

    def _close(self) -> None:
        self.drain()
        Notify.ptr().set_ostream_ptr(None, False)


@cache
def panda_log() -> PandaLog:
    """Panda has one stream for the whole process."""
    return PandaLog()
