"""The sounds of gunpowder, fire, fishing and alchemy."""

from collections.abc import Callable

import numpy as np

from models_procedural.synth import (
    Samples,
    arrange,
    band,
    envelope,
    hertz,
    noise,
    normalise,
    phase,
    sine,
)


def _puff(low: float, high: float, seconds: float, decay: float, seed: int = 0) -> Samples:
    return normalise(envelope(band(noise(seconds, seed), low, high), 0.001, decay, 0.02), 1)


def _crackles(count: int, seconds: float, low: float, seed: int) -> Samples:
    rng = np.random.default_rng(seed)
    starts = np.sort(rng.uniform(0, seconds, count))
    return arrange(
        (
            start,
            _puff(low, 7000, 0.04, 0.006, n) * rng.uniform(0.3, 1) * (1 - 0.7 * start / seconds),
        )
        for n, start in enumerate(starts)
    )


def _blast(_: str) -> Samples:
    """The crack, the thump, the roll, and then falling grit."""
    thump = envelope(sine(phase(150, 0.7, 42)), 0.002, 0.18)
    parts = [(0, _puff(500, 7000, 0.2, 0.035)), (0, thump), (0.01, _puff(120, 1400, 1.8, 0.38, 1))]
    return normalise(arrange([*parts, (0.35, 0.16 * _crackles(36, 1.3, 1200, 2))]))


def _bang(_: str) -> Samples:
    crack = _puff(700, 8000, 0.16, 0.018) + 0.6 * _puff(200, 900, 0.16, 0.03, 1)
    return normalise(arrange([(0, crack), (0.11, 0.14 * _puff(500, 2500, 0.3, 0.08, 2))]))


def _fuse(_: str) -> Samples:
    hiss = envelope(band(noise(0.9, 3), 3500, 9000), 0.03, 0.6, 0.2)
    return normalise(arrange([(0, hiss), (0, 0.5 * _crackles(22, 0.8, 2500, 4))]))


def _flames(_: str) -> Samples:
    roar = envelope(band(noise(1.2, 5), 220, 900), 0.3, release=0.5)
    return normalise(arrange([(0, 1.2 * roar), (0, _crackles(12, 1.1, 1400, 6))]))


def _kindle(_: str) -> Samples:
    catch = envelope(band(noise(0.5, 7), 250, 1800), 0.09, 0.15, 0.1)
    return normalise(arrange([(0, 0.4 * _puff(3000, 9000, 0.08, 0.02)), (0.04, catch)]))


def _drip(pitch: float) -> Samples:
    return envelope(sine(phase(pitch, 0.12, 2.3 * pitch)), 0.002, 0.035)


def _plop(weight: str) -> Samples:
    if weight != "bite":
        return normalise(arrange([(0, _drip(520)), (0, 0.2 * _puff(900, 4000, 0.15, 0.04))]))
    return normalise(
        arrange([(0, _drip(300)), (0.07, _drip(430)), (0, _puff(500, 4500, 0.5, 0.12))])
    )


def _reel(_: str) -> Samples:
    return normalise(arrange((0.035 * n, _puff(1500, 4500, 0.02, 0.004, n)) for n in range(9)))


def _simmer(_: str) -> Samples:
    rng = np.random.default_rng(8)
    drips = ((rng.uniform(0, 0.8), _drip(rng.uniform(260, 560))) for _ in range(9))
    return normalise(arrange(drips))


def _bell(note: str) -> Samples:
    partials = ((1, 1, 0.45), (2.76, 0.4, 0.2), (5.4, 0.15, 0.08))
    return arrange(
        (0, gain * envelope(sine(phase(hertz(note) * ratio, 1.3)), 0.002, decay))
        for ratio, gain, decay in partials
    )


def _pill(_: str) -> Samples:
    return normalise(
        arrange((0.11 * n, _bell(note)) for n, note in enumerate(("D5", "G5", "A5", "D6")))
    )


def _brush(_: str) -> Samples:
    strokes = [
        (0.16 * n, envelope(band(noise(0.14, n), 1800, 6000), 0.05, release=0.06)) for n in range(3)
    ]
    return normalise(arrange([*strokes, (0.5, 0.6 * _bell("A5")), (0.6, 0.5 * _bell("E6"))]))


EFFECTS: dict[str, Callable[[str], Samples]] = {
    "blast": _blast,
    "bang": _bang,
    "fuse": _fuse,
    "flames": _flames,
    "kindle": _kindle,
    "plop": _plop,
    "reel": _reel,
    "simmer": _simmer,
    "pill": _pill,
    "brush": _brush,
}
