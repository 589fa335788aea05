"""Work done off the frame's path, with its result handed back on the main thread."""

import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from game.engine.errors import PlayerError

T = TypeVar("T")


class CancelledError(PlayerError):
    pass


class Progress:
    """How far a job has come. The job reports; another thread watches, and may cancel it."""

    def __init__(self) -> None:
        self.share = 0.0
        self.cancelled = False
        self._start, self._end = 0.0, 1.0

    def stage(self, start: float, end: float) -> "Progress":
        """From now on, reports fill this part of the whole."""
        self._start, self._end = start, end
        return self

    def report(self, share: float) -> None:
        if self.cancelled:
            raise CancelledError("已取消")
        self.share = self._start + share * (self._end - self._start)

    def over(self, things: Collection[T]) -> Iterator[T]:
        for done, thing in enumerate(things):
            self.report(done / len(things))
            yield thing


class Jobs:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(2, "job")
        self._running: list[tuple[Future[Any], Callable[[Any], object]]] = []

    def run(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._running.append((self._pool.submit(work), then))

    def run_apart(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """For reading that may hang, as on a dead drive: it holds up no other job, nor quitting."""
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        self._running.append((future, then))
        threading.Thread(target=run, name="job apart", daemon=True).start()

    def deliver(self, *, wait: bool = False) -> None:
        """Hand over finished results. A job's exception is raised here."""
        while ready := next((job for job in self._running if wait or job[0].done()), None):
            self._running.remove(ready)
            ready[1](ready[0].result())

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._running.clear()
