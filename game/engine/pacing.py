"""When to step and when to draw, in real time. A still screen costs next to nothing."""

import time

LONGEST_STEP = 0.25  # seconds; after a longer stall the games carry on from where they were
IDLE_RATE = 60  # how often a still screen looks for input, a second
DROWSY_RATE, DROWSY_SECONDS = 30, 2.0  # once nothing has moved or been held for this long
MOVING_GAP = 0.2  # seconds between frames; a ticking clock is not movement
BACKGROUND_RATE = 15
REDRAW_SECONDS = 1.0  # being uncovered sends no event, so a still screen is redrawn this often


class Pacer:
    def __init__(self) -> None:
        self._last_step = self._last_draw = self._last_stir = time.perf_counter()

    def sleep(self, rate: float, *, focused: bool) -> None:
        """Until the next step is due, at no more than `rate` a second."""
        if self._last_draw < self._last_step:
            drowsy = self._last_step - self._last_stir > DROWSY_SECONDS
            idle_rate = DROWSY_RATE if drowsy else IDLE_RATE
            rate = min(rate, idle_rate if focused else BACKGROUND_RATE)
        time.sleep(max(0.0, self._last_step + 1 / rate - time.perf_counter()))

    def begin_step(self) -> float:
        """Returns its length."""
        now = time.perf_counter()
        dt, self._last_step = min(now - self._last_step, LONGEST_STEP), now
        return dt

    def end_step(self, *, changed: bool, held: bool) -> bool:
        """Returns whether to draw it."""
        now = self._last_step
        if held or (changed and now - self._last_draw < MOVING_GAP):
            self._last_stir = now
        if draws := changed or now - self._last_draw > REDRAW_SECONDS:
            self._last_draw = now
        return draws
