"""How late a player's taps come after the clicks of a metronome."""

from dataclasses import dataclass, field
from statistics import median

BEAT = 0.75  # seconds
COUNT_IN, TAPS, BEATS = 4, 12, 24
EARLIEST = 0.3  # seconds before a click; any other tap is late for the click before
FEWEST_TAPS = 8
WIDEST_SPREAD = 0.05  # seconds: the median distance of the taps from their median
STEP = 5  # milliseconds


@dataclass
class Calibration:
    """Click n sounds at n beats, from 1."""

    errors: list[float] = field(default_factory=list)
    _last_click: int = COUNT_IN

    def tap(self, time: float) -> None:
        """The count-in is not measured, and neither is a second tap for one click."""
        click = int((time + EARLIEST) / BEAT)
        if click > self._last_click:
            self._last_click = click
            self.errors.append(time - click * BEAT)

    @property
    def result(self) -> int | None:
        """Milliseconds; None if the taps are too few or too scattered."""
        if len(self.errors) < FEWEST_TAPS:
            return None
        middle = median(self.errors)
        steady = median(abs(error - middle) for error in self.errors) <= WIDEST_SPREAD
        return STEP * round(1000 * middle / STEP) if steady else None
