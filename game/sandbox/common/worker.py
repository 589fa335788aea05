"""A thread that works through a list of jobs, which its owner replaces whenever it likes.

Unlike a process, a thread shares the land without copying it. To keep frames steady it pauses
wherever a job calls `give_way`: for the main thread's step, and to rest if it has time in hand.
"""

import threading
import time
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from typing import Generic, TypeVar

from game.engine import turns

Job = TypeVar("Job")
Result = TypeVar("Result")

REST = 3.2  # for each unit of work; less as the backlog grows, and none at URGENT_BACKLOG
STINT, LONGEST_REST = 0.002, 0.25  # seconds: of work between rests, and of a rest
URGENT_DISTANCE, URGENT_BACKLOG = 56, 24


class Worker(Generic[Job, Result]):
    def __init__(self, name: str, work: Callable[[Job], Result]) -> None:
        self._work = work
        self._jobs: list[Job] = []  # the next one last
        self._started: list[Job] = []  # until its result has been taken
        self._done: SimpleQueue[tuple[Job, Result | Exception]] = SimpleQueue()
        self._wake = threading.Condition()
        self._closing, self._hurried = False, True
        self._calm = 0  # how many of the jobs are not urgent
        self._rest, self._resumed = 0.0, time.perf_counter()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._jobs or self._started)

    def schedule(self, jobs: list[tuple[float, Job]]) -> None:
        """Each comes with its distance, and the nearest is done first."""
        jobs.sort(key=lambda each: -each[0])
        with self._wake:
            fresh = [each for each in jobs if each[1] not in self._started]
            self._jobs = [job for _, job in fresh]
            self._calm = sum(distance >= URGENT_DISTANCE for distance, _ in fresh)
            self._hurried = bool(jobs and jobs[-1][0] < URGENT_DISTANCE)
            self._rest = REST * (1 - len(jobs) / URGENT_BACKLOG)
            self._wake.notify()

    def results(self, *, wait: bool = False) -> Iterator[Result]:
        """Those that are ready, or with `wait` all that are to come."""
        while not self._done.empty() or (wait and self.busy):
            if wait:
                turns.waive()
                with self._wake:
                    self._rest = 0
                    self._wake.notify()
            job, result = self._done.get()
            with self._wake:
                self._started.remove(job)
            if isinstance(result, Exception):
                raise result
            yield result

    def close(self) -> None:
        turns.waive()
        with self._wake:
            self._closing = True
            self._wake.notify()
        self._thread.join()

    def _pressed(self) -> bool:
        return self._hurried or self._closing or self._rest <= 0

    def _pause(self) -> None:
        """Work is timed by the clock, so a slow or busy machine gives it no greater share."""
        if (worked := time.perf_counter() - self._resumed) > STINT:
            with self._wake:
                self._wake.wait_for(self._pressed, min(self._rest * worked, LONGEST_REST))
            self._resumed = time.perf_counter()
        if not self._closing:
            self._resumed += turns.wait_for_step(urgent=self._hurried)

    def _run(self) -> None:
        turns.pause_with(self._pause)
        while True:
            with self._wake:
                while not (self._jobs or self._closing):
                    self._wake.wait()
                    self._resumed = time.perf_counter()
                if self._closing:
                    return
                self._started.append(job := self._jobs[-1])
                self._jobs.pop()
            try:
                self._done.put((job, self._work(job)))
            except Exception as error:
                self._done.put((job, error))
            with self._wake:
                self._hurried = len(self._jobs) > self._calm
            self._pause()
