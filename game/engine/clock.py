"""Pausable time, with timers and tweens that run on it."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass

Ease = Callable[[float], float]

STEP = 1 / 60
ROUNDING = 1e-9  # sixty steps of 1/60 s must count as a whole second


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


class Calendar:
    """The local date and time. A script pins it, and it then moves with the script's steps."""

    def __init__(self) -> None:
        self.pinned: datetime.datetime | None = None

    def now(self) -> datetime.datetime:
        return self.pinned or datetime.datetime.now()

    def advance(self, dt: float) -> None:
        if self.pinned:
            self.pinned += datetime.timedelta(seconds=dt)
