"""Work done off the frame's path, with its result handed back on the main thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class Jobs:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(2, "job")
        self._running: list[tuple[Future[Any], Callable[[Any], object]]] = []

    def run(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._running.append((self._pool.submit(work), then))

    def deliver(self, *, wait: bool = False) -> None:
        """Hand over finished results. A job's exception is raised here."""
        while ready := next((job for job in self._running if wait or job[0].done()), None):
            self._running.remove(ready)
            ready[1](ready[0].result())

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._running.clear()
