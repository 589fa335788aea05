"""Rain, the hum of caves, and quiet music that is composed afresh each time."""

import random
from functools import cache
from typing import NamedTuple

import numpy as np

from models_procedural.sandbox.wonders import bell
from models_procedural.synth import (
    RATE,
    Samples,
    arrange,
    band,
    envelope,
    hertz,
    noise,
    normalise,
    phase,
    samples,
    sine,
    times,
)

TUNE_SECONDS = 70


class Mood(NamedTuple):
    root: int  # MIDI
    scale: tuple[int, ...]
    beat: float  # seconds
    brightness: float
    bells: bool = False  # they take the melody from the zither


MOODS = {
    "day": Mood(62, (0, 2, 4, 7, 9), 0.62, 0.55),
    "night": Mood(57, (0, 3, 5, 7, 10), 0.85, 0.35),
    "starsea": Mood(64, (0, 2, 5, 7, 9), 0.9, 0.3, bells=True),
    "ending": Mood(62, (0, 2, 4, 7, 9), 0.5, 0.65, bells=True),
}
ECHOES = ((0, 1), (0.23, 0.25), (0.51, 0.12))  # delay and level
RHYTHMS = ((1, 1, 2, 1, 3), (2, 1, 1, 4), (1.5, 0.5, 2, 1, 1, 2), (0.5, 0.5, 1, 2, 4), (3, 1, 4))


def rain() -> Samples:
    rng = random.Random(1)
    drops = [(rng.uniform(0, 6), drip(rng.uniform(1500, 4000), 0.02) * 0.1) for _ in range(150)]
    return normalise(arrange([(0, band(noise(6), 500, 5500)), *drops], 6), 0.6)


def cave() -> Samples:
    swell = 0.7 + 0.3 * np.sin(times(16) * np.pi / 4)
    hum = normalise(samples(band(noise(16), 60, 320) * swell), 0.5)
    drips = [
        (start + 0.31 * echo, drip(pitch, 0.09) * 0.25 * 0.4**echo)
        for start, pitch in ((2, 900), (7.3, 1250), (12.1, 760))
        for echo in range(4)
    ]
    return arrange([(0, hum), *drips], 16)


def drip(pitch: float, seconds: float) -> Samples:
    return envelope(sine(phase(pitch, seconds, 1.6 * pitch)), 0.001, seconds / 3, 0.003)


def _pluck(note: int, brightness: float) -> Samples:
    """A zither string: its upper partials die first."""
    partials = (
        (
            0.0,
            envelope(sine(phase(hertz(note) * n, 4 / n)), 0.004, 1.1 / n, 0.2)
            * brightness ** (n - 1),
        )
        for n in range(1, 6)
    )
    return arrange(partials)


def tune(mood_name: str, seed: int) -> Samples:
    """Phrases wander on a pentatonic scale, answer each other, and come home over a slow bass."""
    mood, rng = MOODS[mood_name], random.Random(seed)

    @cache
    def string(degree: int) -> Samples:
        octave, step = divmod(degree, len(mood.scale))
        note = mood.root + 12 * octave + mood.scale[step]
        return (
            0.7 * bell(note + 12) if mood.bells and degree >= -1 else _pluck(note, mood.brightness)
        )

    def phrase(ending: int) -> list[tuple[int, float]]:
        degree, notes = ending, []
        for length in reversed(rng.choice(RHYTHMS)):
            notes.append((degree, length))
            degree = max(-1, min(8, degree + rng.choice((-2, -1, -1, 1, 1, 2))))
        return notes[::-1]

    call, parts, clock = phrase(3), [], 0.0
    form = (call, phrase(1), call, phrase(0), phrase(5), phrase(3), call, phrase(0))
    for notes, bass in zip(form, (-5, -7, -6, -5, -6, -7, -4, -5), strict=True):
        parts += [(clock, 0.6, string(bass)), (clock + 2 * mood.beat, 0.3, string(bass + 3))]
        for degree, length in notes:
            parts.append((clock + rng.uniform(0, 0.03), rng.uniform(0.6, 0.9), string(degree)))
            clock += length * mood.beat
        clock += mood.beat
    track = np.zeros(round((clock + 5) * RATE), np.float32)  # filled in place: it is megabytes long
    for start, level, sound in parts:
        for delay, echo in ECHOES:
            track[round((start + delay) * RATE) :][: len(sound)] += level * echo * sound
    track *= 0.4 / max(track.max(), -track.min())
    return track
