"""The voices of creatures, and the sounds of fighting."""

from collections.abc import Callable, Sequence

import msgspec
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


class Voice(msgspec.Struct, frozen=True):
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


def _bubbles(mood: str, pitch: float) -> Samples:
    pitch *= MOODS.get(mood, MOODS["call"])[0]
    rising = (
        envelope(sine(phase(p * pitch, 0.07, 1.7 * p * pitch)), 0.003, 0.02) for p in (1, 1.3)
    )
    return normalise(arrange((0.11 * number, each) for number, each in enumerate(rising)), 0.3)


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
    "bubble": lambda mood: _bubbles(mood, 620),
    "burble": lambda mood: _bubbles(mood, 300),
    "croak": Voice([(0.05, (210, 190))] * 4, (600, 1400), (40, 0.1), gap=0.04),
    "whistle": Voice(
        [(0.2, (1500, 2600)), (0.35, (2600, 1800, 2900))], (2200, 3000), (14, 0.03), 0
    ),
    "knock": Voice([(0.05, (240, 200)), (0.07, (220, 160))], (500, 900), breath=1, gap=0.16),
    "gnash": Voice([(0.08, (130, 90)), (0.35, (110, 70))], (600, 2400), (33, 0.2), 3),
    "moan": Voice([(1.3, (290, 370, 350, 260, 240))], (480, 950), (7, 0.06), 0.8),
    "chatter": Voice([(0.05, (760, 620))] * 5, (1900, 3400), (60, 0.1), 1.5, 0.045),
    "honk": Voice([(0.1, (330, 360)), (0.24, (470, 520, 440))], (950, 1750), (30, 0.015), gap=0.02),
    "chirr": Voice([(0.04, (3200, 3300))] * 3, (3300, 6500), breath=0, gap=0.03),
    "flutter": Voice([(0.3, (90, 110))], (2400, 4800), (16, 0.24), 8),
    "screech": Voice(
        [(0.14, (900, 1150)), (0.55, (1250, 1100, 720))], (1500, 3100), (45, 0.05), 0.5
    ),
    "ping": Voice([(0.03, (3600, 2400))] * 4, (3000, 5200), breath=0, gap=0.06),
    "rattle": Voice(
        [(0.02, (400, 300))] * 9 + [(0.3, (300, 260))], (3400, 6800), breath=6, gap=0.015
    ),
    "giggle": Voice([(0.06, (p, 1.15 * p)) for p in (820, 900, 860, 760)], (1100, 2900), gap=0.04),
    "tinkle": Voice([(0.09, (p, p)) for p in (1760, 2350, 1980)], (2000, 4100), breath=0.05, gap=0),
    "wail": Voice(
        [(0.3, (420, 520, 480)), (0.75, (450, 560, 540, 400))], (1150, 2800), (9, 0.04), 0.2
    ),
    "snarl": Voice([(0.12, (190, 130)), (0.5, (120, 150, 100))], (620, 1900), (42, 0.18), 1.4),
    "hoot": Voice(
        [(0.1, (p, 1.3 * p)) for p in (480, 560, 680)] + [(0.25, (900, 620))], (800, 1500)
    ),
    "bray": Voice([(0.9, (130, 165, 150, 105))], (560, 1150), (17, 0.13), 0.5),
    "huff": Voice([(0.2, (110, 95)), (0.3, (120, 80))], (440, 980), (28, 0.1), 1.6, 0.1),
    "bell": Voice([(0.45, (700, 1150, 1100, 620))], (1150, 2300), (11, 0.015), 0.15),
    "mew": Voice([(0.16, (520, 640)), (0.5, (820, 860, 600))], (1400, 2500), (20, 0.02), gap=0.02),
    "bark": Voice(
        [(0.11, (330, 520, 300)), (0.14, (350, 560, 280))], (760, 1600), breath=0.7, gap=0.12
    ),
    "miaow": Voice([(0.6, (560, 760, 820, 700, 500))], (1250, 2700), (7, 0.012), 0.08),
    "purr": Voice([(0.8, (26, 28)), (0.7, (24, 23))], (380, 820), (26, 0.2), 1.2, 0.12),
    "caw": Voice([(0.28, (390, 420, 340))] * 2, (1000, 1700), (52, 0.08), 0.7, 0.14),
    "roar": Voice([(1.1, (85, 135, 125, 95, 65))], (480, 1050), (29, 0.2), 1.8),
    "growl": Voice([(0.6, (105, 125, 98))], (520, 1300), (36, 0.2), 0.9),
    "howl": Voice([(1.7, (310, 470, 500, 490, 470, 360))], (480, 950), (5, 0.012), 0.05),
    "yip": Voice([(0.08, (700, 980))] * 2 + [(0.4, (880, 1040, 700))], (1300, 3000), (8, 0.05)),
    "bellow": Voice(
        [(0.35, (70, 120)), (1.5, (95, 165, 150, 140, 70))], (420, 1150), (23, 0.2), 1.5, 0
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
