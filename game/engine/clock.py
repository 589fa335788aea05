"""Pausable time, with timers and tweens that run on it; and the calendar."""

import datetime
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import msgspec

Ease = Callable[[float], float]

STEP = 1 / 60
ROUNDING = 1e-9  # sixty steps of 1/60 s must count as a whole second
NO_UPTIME = 1e15  # later than any, so it proves nothing


def linear(share: float) -> float:
    return share


def ease_in(share: float) -> float:
    return share**3


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 3


def ease_in_out(share: float) -> float:
    return share * share * (3 - 2 * share)


def overshoot(share: float) -> float:
    return 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2


@dataclass(eq=False)
class Timer:
    start: float
    seconds: float
    apply: Callable[[float], object] | None
    ease: Ease
    then: Callable[[], object] | None
    running: bool = True

    def cancel(self) -> None:
        self.running = False

    def finish(self) -> None:
        """Jump to the end now."""
        if self.running:
            self.running = False
            if self.apply:
                self.apply(1.0)
            if self.then:
                self.then()


class Clock:
    def __init__(self) -> None:
        self.time = 0.0
        self.paused = False
        self._timers: list[Timer] = []

    def after(self, seconds: float, then: Callable[[], object]) -> Timer:
        self._timers.append(Timer(self.time, seconds, None, linear, then))
        return self._timers[-1]

    def tween(
        self,
        seconds: float,
        apply: Callable[[float], object],
        ease: Ease = ease_out,
        then: Callable[[], object] | None = None,
    ) -> Timer:
        """Call `apply` now and at each step, with an eased share that goes from 0 to 1."""
        apply(0.0)
        self._timers.append(Timer(self.time, seconds, apply, ease, then))
        return self._timers[-1]

    @property
    def tweening(self) -> bool:
        return not self.paused and any(timer.running and timer.apply for timer in self._timers)

    def advance(self, dt: float) -> None:
        if self.paused:
            return
        self.time += dt
        for timer in tuple(self._timers):
            elapsed = self.time - timer.start
            if elapsed >= timer.seconds - ROUNDING:
                timer.finish()
            elif timer.running and timer.apply:
                timer.apply(timer.ease(elapsed / timer.seconds))
        self._timers = [timer for timer in self._timers if timer.running]

    def cancel_all(self) -> None:
        for timer in self._timers:
            timer.cancel()


def uptime() -> float:
    """Seconds since the computer started, sleep included. Nobody can set this clock."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class Moment(msgspec.Struct, frozen=True):
    """A point in time that can be saved, and measured from in this run or a later one."""

    wall: float = 0.0  # a POSIX timestamp
    uptime: float = NO_UPTIME
    run: str = ""
    elapsed: float = 0.0  # in that run


class Calendar:
    """The local date and time, which the player can set, and `elapsed`, which they cannot.

    In a script both move with the script's steps.
    """

    def __init__(self, scripted: bool = False) -> None:
        launch = datetime.datetime.now()
        self._pinned = launch if scripted else None
        self._launched, self._launch_uptime = launch.timestamp(), 0.0 if scripted else uptime()
        self._run, self._stepped = os.urandom(8).hex(), 0.0

    def now(self) -> datetime.datetime:
        return self._pinned or datetime.datetime.now()

    @property
    def elapsed(self) -> float:
        """Seconds since the program started. Durations are measured on this."""
        return self._stepped if self._pinned else uptime() - self._launch_uptime

    def moment(self) -> Moment:
        since_boot = NO_UPTIME if self._pinned else uptime()
        return Moment(self.now().timestamp(), since_boot, self._run, self.elapsed)

    def since(self, moment: Moment) -> float:
        """Seconds that have passed. The date is trusted only for the gap between two runs.

        At least the rise in uptime has passed, with or without a restart of the computer.
        """
        if moment.run == self._run:
            return self.elapsed - moment.elapsed
        gap = max(0, self._launched - moment.wall, self._launch_uptime - moment.uptime)
        return gap + self.elapsed

    def advance(self, dt: float) -> None:
        if self._pinned:
            self._pinned += datetime.timedelta(seconds=dt)
            self._stepped += dt

    def set(self, date: datetime.datetime) -> None:
        """For scripts. A date later than any so far is time that the computer slept through."""
        self._pinned = date
        if self._stepped <= STEP:  # the date on which the run begins
            self._launched = date.timestamp() - self._stepped
        self._stepped = max(self._stepped, date.timestamp() - self._launched)
