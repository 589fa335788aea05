"""The sounds of fighting: weapons, guards, and the voices and blows of the altars' bosses."""

from collections.abc import Callable

import numpy as np

from models_procedural.sandbox.wonders import bell
from models_procedural.synth import (
    Samples,
    arrange,
    band,
    envelope,
    noise,
    normalise,
    phase,
    samples,
    saw,
    sine,
    times,
)

# By motion: the band of the air that it cuts, and for how long.
WHOOSHES = {
    "slash": (1800, 6000, 0.16),
    "sweep": (900, 3800, 0.26),
    "thrust": (1300, 3000, 0.18),
    "whirl": (450, 1700, 0.3),
    "smash": (260, 1000, 0.45),
    "dodge": (500, 2600, 0.28),
}
# The pitch of the body struck, the top of its crack, and the seconds that it takes to fade.
IMPACTS = {
    "chop": (330, 2400, 0.035),
    "slash": (520, 7000, 0.035),
    "sweep": (410, 5200, 0.05),
    "thrust": (600, 3600, 0.03),
    "whirl": (360, 1800, 0.045),
    "smash": (250, 2000, 0.09),
    "heavy": (280, 6000, 0.11),
}
# By mood: where a boss's voice starts and ends, as multiples of its pitch, and its seconds.
MOODS = {
    "roar": (1.3, 0.7, 1.9),
    "warn": (0.8, 1.5, 0.7),
    "hurt": (1.7, 1.1, 0.25),
    "reel": (1.5, 0.8, 0.9),
    "die": (1.6, 0.45, 2.8),
}


def _air(low: float, high: float, seconds: float, swell: float = 0.45) -> Samples:
    rush = band(noise(seconds, 5), low, high)
    return normalise(envelope(rush, swell * seconds, None, (1 - swell) * seconds), 0.4)


def _impact(pitch: float, crack: float, decay: float) -> Samples:
    seconds = 5 * decay
    body = envelope(sine(phase(1.6 * pitch, seconds, 0.6 * pitch)), 0.001, decay)
    edge = envelope(normalise(band(noise(seconds, 2), pitch, crack), 1), 0.001, decay / 2)
    return normalise(samples(body + edge), 0.7)


def _guard(outcome: str) -> Samples:
    if outcome == "warning":  # of a blow that can be blocked
        return normalise(arrange([(0, bell(86, 0.3)), (0.07, bell(91, 0.4))]), 0.4)
    knock = _impact(380, 3000, 0.04)
    if outcome == "parried":
        return normalise(arrange([(0, knock), (0, bell(93, 0.9)), (0.05, bell(100, 0.7))]), 0.7)
    if outcome == "broken":
        return normalise(
            arrange((0.06 * n, _impact(460 - 60 * n, 5000, 0.05)) for n in range(4)), 0.7
        )
    return normalise(arrange([(0, knock), (0, 0.2 * bell(74, 0.25))]), 0.6)


def _voice(pitch: float, rattle: float, top: float, mood: str) -> Samples:
    start, end, seconds = MOODS[mood]
    pipes = (saw(phase(n * pitch * start, seconds, n * pitch * end)) for n in (1, 1.52, 2.03))
    shake = 0.65 + 0.35 * np.sin(2 * np.pi * rattle * times(seconds))
    throat = band(samples((sum(pipes) + 1.5 * noise(seconds, 7)) * shake), 240, top)
    return normalise(envelope(throat, seconds / 8, None, seconds / 2), 0.7)


def _taotie(mood: str) -> Samples:
    """Bellows in a bronze pot."""
    return normalise(arrange([(0, _voice(95, 19, 1300, mood)), (0, 0.15 * bell(57, 1))]), 0.7)


def _surge(element: str) -> Samples:
    if element == "fire":
        return normalise(arrange([(0, _impact(240, 1800, 0.14)), (0, _air(300, 3000, 0.8, 0.1))]))
    return normalise(arrange([(0, _impact(300, 5000, 0.07)), (0, _air(700, 7000, 0.9, 0.15))]))


EFFECTS: dict[str, Callable[[str], Samples]] = {
    "whoosh": lambda motion: _air(*WHOOSHES.get(motion, WHOOSHES["slash"])),
    "impact": lambda motion: _impact(*IMPACTS.get(motion, IMPACTS["chop"])),
    "guard": _guard,
    "surge": _surge,
    "taotie": lambda mood: _taotie(mood or "roar"),
    "flood_king": lambda mood: _voice(170, 34, 3200, mood or "roar"),
}
