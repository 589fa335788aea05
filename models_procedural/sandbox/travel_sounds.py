"""Hooves, water, rails and wind."""

from collections.abc import Callable

from models_procedural.sandbox.calls import Voice
from models_procedural.synth import (
    Samples,
    arrange,
    band,
    envelope,
    noise,
    normalise,
    phase,
    sine,
)


def _knock(pitch: float, decay: float, grit: float) -> Samples:
    body = envelope(sine(phase(pitch, 5 * decay, 0.8 * pitch)), 0.001, decay)
    return body + grit * envelope(band(noise(5 * decay), 900, 4200), 0.001, decay / 2)


def _hooves(*beats: float) -> Samples:
    clops = ((at, _knock(520 + 130 * (n % 2), 0.022, 1.2)) for n, at in enumerate(beats))
    return normalise(arrange(clops), 0.5)


def _air(low: float, high: float, seconds: float) -> Samples:
    """It swells and fades, so that one runs into the next."""
    return normalise(envelope(band(noise(seconds), low, high), seconds / 2, None, seconds / 2), 0.3)


def _ringing(*pitches: float) -> list[tuple[float, Samples]]:
    tones = (envelope(sine(phase(pitch, 0.9)), 0.003, 0.22) for pitch in pitches)
    return [(0.07 * number, 0.2 * tone) for number, tone in enumerate(tones)]


def _stroke() -> Samples:
    drips = [(0.3 + 0.09 * n, 0.1 * _knock(900 + 260 * n, 0.02, 0)) for n in range(3)]
    return arrange([(0, _air(350, 2200, 0.55)), *drips])


CUES: dict[str, Callable[[], Samples]] = {
    "walk": lambda: _hooves(0, 0.19),
    "trot": lambda: _hooves(0, 0.035),
    "gallop": lambda: _hooves(0, 0.075, 0.16, 0.2),
    "clack": lambda: normalise(arrange((at, _knock(760, 0.018, 2)) for at in (0, 0.085)), 0.4),
    "stroke": _stroke,
    "wash": lambda: _air(400, 3000, 1.6),
    "breeze": lambda: _air(300, 1100, 1.8),
    "blade": lambda: _air(700, 2600, 1.2),
    "tack": lambda: arrange([(0, _air(300, 1500, 0.14)), *_ringing(2350, 3100)]),
    "sword": lambda: arrange([(0, _air(2000, 7000, 0.35)), *_ringing(1760, 2640, 3520)]),
    "cloud": lambda: arrange([(0, _air(300, 1400, 0.8)), *_ringing(587, 659, 880, 988)]),
}
EFFECTS: dict[str, Callable[[str], Samples]] = {
    "ride": lambda cue: CUES[cue](),
    "neigh": Voice([(0.95, (620, 1080, 980, 820, 640, 420))], (950, 2300), (12, 0.09), 0.35),
}
