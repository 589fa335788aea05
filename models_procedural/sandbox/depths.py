"""Loops for under the ground and under water."""

import random

import numpy as np

from models_procedural.sandbox.ambience import drip
from models_procedural.sandbox.wonders import bell
from models_procedural.synth import (
    Samples,
    arrange,
    band,
    envelope,
    noise,
    normalise,
    samples,
    times,
)

SECONDS = 12
Sounds = list[tuple[float, Samples]]


def _wash(low: float, high: float, level: float, swells: int) -> tuple[float, Samples]:
    swell = 0.7 + 0.3 * np.sin(times(SECONDS) * 2 * np.pi * swells / SECONDS)
    return 0, normalise(samples(band(noise(SECONDS, swells), low, high) * swell), level)


def _drips(count: int, low: float, high: float, seconds: float, level: float) -> Sounds:
    roll = random.Random(count).uniform
    return [
        (roll(0, SECONDS), drip(roll(low, high), seconds) * level * roll(0.4, 1))
        for _ in range(count)
    ]


def _echoing(sounds: Sounds, delay: float) -> Sounds:
    return [(start + n * delay, sound * 0.4**n) for start, sound in sounds for n in range(4)]


def dripping() -> Samples:
    return arrange(
        [_wash(120, 420, 0.1, 1), *_echoing(_drips(17, 700, 1900, 0.09, 0.4), 0.27)], SECONDS
    )


def spores() -> Samples:
    """A breath, and soft puffs."""
    puff = envelope(normalise(band(noise(0.5, 3), 900, 2600), 0.25), 0.04, 0.12, 0.1)
    puffs = _echoing([(start, puff) for start in (1.2, 5.9, 6.5, 9.8)], 0.22)
    return arrange([_wash(240, 620, 0.2, 3), *puffs, *_drips(6, 300, 480, 0.22, 0.2)], SECONDS)


def chimes() -> Samples:
    notes = ((0.5, 86), (3.1, 93), (3.6, 90), (7.4, 95), (9.3, 88))
    rung = _echoing([(start, normalise(bell(note), 0.2)) for start, note in notes], 0.37)
    return arrange([_wash(1700, 2300, 0.03, 2), *rung], SECONDS)


def stream() -> Samples:
    return arrange([_wash(350, 2200, 0.22, 4), *_drips(220, 450, 1500, 0.05, 0.16)], SECONDS)


def magma() -> Samples:
    """A roar, with slow bubbles and crackling."""
    pops = (*_drips(19, 210, 340, 0.2, 0.35), *_drips(70, 2200, 4200, 0.008, 0.2))
    return arrange([_wash(90, 520, 0.4, 2), *pops], SECONDS)


def underwater() -> Samples:
    runs = [
        (start + 0.07 * n, drip(380 + 70 * n + 90 * (n % 3), 0.07) * 0.22)
        for start in (1.4, 5.2, 9.6)
        for n in range(7)
    ]
    return arrange([_wash(150, 560, 0.4, 2), *runs], SECONDS)


# By cave biome, and by liquid.
LOOPS = {
    "dripstone": dripping,
    "fungus_cave": spores,
    "crystal_cave": chimes,
    "underground_river": stream,
    "molten_deep": magma,
    "water": underwater,
}
