"""Wheels and touchpads. A touchpad sends many small turns, which must add up to a notch."""

import math

NOTCH = 120  # Windows's unit, which we use everywhere
BURST_SECONDS = 0.05  # a wheel's notches come further apart than this, and a touchpad's closer
BURST_TURN = NOTCH // 10


class WheelSum:
    def __init__(self) -> None:
        self._rest = 0

    def add(self, turn: int) -> int:
        """The whole notches that are now complete. Turning back forgets the part left over."""
        total = turn + (self._rest if self._rest * turn >= 0 else 0)
        notches = int(total / NOTCH)
        self._rest = total - notches * NOTCH
        return notches


class WheelBursts:
    """On macOS Panda reports every turn, however small, as a notch. Only their pace tells."""

    def __init__(self) -> None:
        self._last = -math.inf

    def turn(self, now: float) -> int:
        last, self._last = self._last, now
        return NOTCH if now - last > BURST_SECONDS else BURST_TURN
