"""How the main thread and the threads that work beside it share the interpreter.

Python runs one thread at a time, and NumPy and Panda hand over at nearly every call. Beside a busy
thread a step would take several times as long, so such threads stop for it. They run while the
frame is drawn or waited for, when the main thread needs no Python.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SWITCH_SECONDS = 0.0005  # Python's own 5 ms would be lost again at each of a step's handovers
# Seconds of a step, for urgent work and other; a longer one may be waiting for that very thread.
URGENT_PATIENCE, PATIENCE = 0.025, 0.15


class _Thread(threading.local):
    pause: Callable[[], None] | None = None


class _Step:
    def __init__(self) -> None:
        self.over, self.began = threading.Event(), 0.0
        self.over.set()


_thread, _step = _Thread(), _Step()


def switch_often() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)


@contextmanager
def right_of_way() -> Iterator[None]:
    """For the main thread's step."""
    _step.began = time.perf_counter()
    _step.over.clear()
    try:
        yield
    finally:
        _step.over.set()


def waive() -> None:
    """The step is about to wait for another thread."""
    _step.over.set()


def wait_for_step(*, urgent: bool) -> float:
    """Returns how long that took."""
    if _step.over.is_set():
        return 0.0
    start = time.perf_counter()
    _step.over.wait(_step.began + (URGENT_PATIENCE if urgent else PATIENCE) - start)
    return time.perf_counter() - start


def pause_with(pause: Callable[[], None]) -> None:
    """What `give_way` does on this thread."""
    _thread.pause = pause


def give_way() -> None:
    """Long work calls this every millisecond or two. On most threads it does nothing."""
    if _thread.pause:
        _thread.pause()
