"""A thread that works through a list of jobs, which its owner replaces whenever it likes.

NumPy lets go of the interpreter lock for its long operations, so a thread keeps frames as steady as
a process would, and shares the land without copying it.
"""

import threading
import time
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from typing import Generic, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

REST = 2.5  # for each unit of work
URGENT_DISTANCE, URGENT_BACKLOG = 56, 24


class Worker(Generic[Job, Result]):
    def __init__(self, name: str, work: Callable[[Job], Result]) -> None:
        self._work = work
        self._jobs: list[Job] = []  # the next one last
        self._started: list[Job] = []  # until its result has been taken
        self._done: SimpleQueue[tuple[Job, Result | Exception]] = SimpleQueue()
        self._wake = threading.Condition()
        self._closing, self._hurried = False, True
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._jobs or self._started)

    def schedule(self, jobs: list[tuple[float, Job]]) -> None:
        """Each comes with its distance, and the nearest is done first."""
        jobs.sort(key=lambda each: -each[0])
        with self._wake:
            self._jobs = [job for _, job in jobs if job not in self._started]
            self._hurried = len(jobs) > URGENT_BACKLOG or bool(
                jobs and jobs[-1][0] < URGENT_DISTANCE
            )
            self._wake.notify()

    def results(self, *, wait: bool = False) -> Iterator[Result]:
        """Those that are ready, or with `wait` all that are to come."""
        while not self._done.empty() or (wait and self.busy):
            if wait:
                with self._wake:
                    self._hurried = True
                    self._wake.notify()
            job, result = self._done.get()
            with self._wake:
                self._started.remove(job)
            if isinstance(result, Exception):
                raise result
            yield result

    def close(self) -> None:
        with self._wake:
            self._closing = True
            self._wake.notify()
        self._thread.join()

    def _run(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._jobs or self._closing)
                if self._closing:
                    return
                self._started.append(job := self._jobs[-1])
                self._jobs.pop()
            start = time.thread_time()
            try:
                self._done.put((job, self._work(job)))
            except Exception as error:
                self._done.put((job, error))
            # With time in hand it rests between jobs, so that no frame meets several of them.
            with self._wake:
                self._wake.wait_for(
                    lambda: self._hurried or self._closing, REST * (time.thread_time() - start)
                )
