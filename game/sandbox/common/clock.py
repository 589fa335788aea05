"""The world's fixed steps, whatever the frame rate."""

TICK = 1 / 20  # seconds; everything but an actor's body moves at this rate
STEPS_A_TICK = 3
STEP = TICK / STEPS_A_TICK
ROUNDING = 1e-9


class Metronome:
    """Turns time as it passes into whole periods."""

    def __init__(self, period: float) -> None:
        self._period, self.spare = period, 0.0

    def beats(self, dt: float) -> range:
        count = int((self.spare + dt + ROUNDING) // self._period)
        self.spare += dt - count * self._period
        return range(count)

    @property
    def share(self) -> float:
        """How far the present moment is into the next period."""
        return max(0.0, self.spare / self._period)
