"""The voices of creatures, and the sounds of fighting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from models_procedural.synth import (
    RATE,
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
    triangle,
)

# How each mood changes a call's pitch, and its length.
MOODS = {"call": (1.0, 1.0), "warn": (1.12, 0.7), "hurt": (1.3, 0.55), "die": (0.85, 1.2)}


@dataclass(frozen=True)
class Voice:
    """A buzz through two resonances, as a throat makes. Call it with a mood."""

    syllables: Sequence[tuple[float, Sequence[float]]]  # seconds, and the pitches passed through
    formants: tuple[float, float]
    quaver: tuple[float, float] = (6, 0.01)  # its rate and its depth
    breath: float = 0.1
    gap: float = 0.05

    def __call__(self, mood: str) -> Samples:
        lift, stretch = MOODS.get(mood, MOODS["call"])
        parts, start = [], 0.0
        for seconds, pitches in self.syllables if mood == "call" else self.syllables[-1:]:
            clock = times(seconds * stretch)
            quaver = np.sin(2 * np.pi * self.quaver[0] * clock)
            tune = np.interp(clock, np.linspace(0, clock[-1], len(pitches)), pitches) * lift
            tune *= (1 + self.quaver[1] * quaver) * (1 - 0.35 * (mood == "die") * clock / clock[-1])
            buzz = saw(samples(np.cumsum(tune) / RATE % 1)) * (1 + 4 * self.quaver[1] * quaver)
            source = samples(buzz + self.breath * noise(seconds * stretch))
            low, high = (band(source, 0.85 * each, 1.15 * each) for each in self.formants)
            parts.append((start, envelope(low + 0.6 * high, seconds / 8, None, seconds / 3)))
            start += seconds + self.gap
        return normalise(arrange(parts), 0.5)


def _thump(_: str) -> Samples:
    body = envelope(sine(phase(170, 0.14, 60)), 0.001, 0.045)
    return normalise(body + 2 * envelope(band(noise(0.14), 400, 2200), 0.001, 0.015), 0.7)


def _twang(_: str) -> Samples:
    string = envelope(band(saw(phase(190, 0.3, 150)), 120, 1100), 0.001, 0.06)
    return normalise(string + envelope(band(noise(0.3), 1500, 5000), 0.04, 0.06), 0.55)


def _snip(_: str) -> Samples:
    blade = envelope(band(noise(0.07), 3000, 9000), 0.03, 0.03, 0.002)
    return normalise(arrange([(0, blade), (0.12, blade)]), 0.45)


def _squelch(mood: str) -> Samples:
    lift = MOODS.get(mood, MOODS["call"])[0]
    drops = (envelope(sine(phase(p * lift, 0.1, 2.6 * p)), 0.004, 0.04) for p in (170, 240, 140))
    return normalise(arrange((0.075 * number, drop) for number, drop in enumerate(drops)), 0.5)


def _warning(shape: str) -> Samples:
    """An opera clapper, with a rhythm for each shape of attack."""
    beats = {"lane": (0, 0.08, 0.16), "ring": (0, 0.2), "shot": (0, 0.07)}.get(shape, (0,))
    pitch = {"ring": 620, "shot": 1480}.get(shape, 1040)
    knock = envelope(triangle(phase(pitch, 0.12, 0.92 * pitch)), 0.001, 0.028)
    knock += envelope(band(noise(0.12), 1800, 5200), 0.001, 0.008)
    return normalise(arrange((start, knock) for start in beats), 0.6)


def _stomp(_: str) -> Samples:
    boom = envelope(sine(phase(240, 0.45, 70)), 0.002, 0.11)
    return normalise(boom + 2.5 * envelope(band(noise(0.45), 220, 1500), 0.002, 0.08), 0.75)


EFFECTS: dict[str, Callable[[str], Samples]] = {
    "warning": _warning,
    "stomp": _stomp,
    "grind": Voice([(0.5, (60, 75, 58)), (0.5, (70, 52))], (480, 1500), (31, 0.2), 4),
    "click": Voice([(0.025, (1300, 1100))] * 4 + [(0.14, (800, 1250))], (1900, 4200), gap=0.05),
    "froth": Voice(
        [(0.08, (p, 1.8 * p)) for p in (150, 210, 170)] + [(0.3, (130, 260))],
        (520, 1300),
        (24, 0.2),
        1,
    ),
    "jeer": Voice(
        [(0.12, (170, 190)), (0.12, (165, 180)), (0.3, (200, 140))], (700, 1200), breath=0.5
    ),
    "cluck": Voice([(0.07, (380, 300))] * 3 + [(0.24, (420, 680, 560))], (900, 2100), gap=0.08),
    "crow": Voice(
        [(0.13, (520, 600)), (0.13, (640, 700)), (0.8, (720, 800, 780, 740, 560))],
        (1300, 2600),
        (38, 0.02),
    ),
    "bleat": Voice([(0.7, (260, 310, 300, 270))], (750, 1900), (9, 0.07)),
    "grunt": Voice([(0.13, (95, 130, 85)), (0.2, (100, 160, 80))], (420, 1100), (34, 0.16), 0.6),
    "low": Voice([(1.1, (85, 118, 122, 112, 78))], (300, 680)),
    "squeak": Voice([(0.06, (1500, 1900)), (0.1, (1700, 2200, 1600))], (2000, 3600)),
    "whoop": Voice([(0.16, (620, 900)), (0.4, (760, 980, 900))], (1100, 2300), (27, 0.04)),
    "hum": Voice([(0.16, (200, 240)), (0.34, (250, 290, 190))], (380, 900), (12, 0.04)),
    "groan": Voice([(1.0, (72, 92, 84, 60))], (380, 820), (21, 0.08), 0.7),
    "chitter": Voice(
        [(0.035, (900, 700))] * 6 + [(0.22, (500, 380))], (2600, 5200), breath=3, gap=0.02
    ),
    "cackle": Voice(
        [(0.09, (p, 0.85 * p)) for p in (700, 660, 610)] + [(0.3, (560, 400))],
        (900, 2700),
        (8, 0.05),
    ),
    "rumble": Voice([(0.8, (42, 55, 38))], (160, 520), (15, 0.2), 2),
    "squelch": _squelch,
    "thump": _thump,
    "twang": _twang,
    "snip": _snip,
    "bullseye": lambda _: normalise(envelope(triangle(phase(1320, 0.2)), 0.002, 0.05), 0.4),
    "flare": lambda _: normalise(envelope(band(noise(0.45), 250, 1400), 0.05, 0.14), 0.55),
}
