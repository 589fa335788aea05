"""Glassy effects."""

from collections.abc import Sequence

from models_procedural.synth import (
    Samples,
    arrange,
    band,
    envelope,
    hertz,
    noise,
    normalise,
    phase,
    samples,
    saw,
    sine,
    triangle,
)

SCALE = (69, 72, 74, 76, 79)  # A minor pentatonic, so that every chime suits the music


def _bell(note: float, decay: float = 0.12) -> Samples:
    pitch, seconds = hertz(note), 5 * decay
    overtone = envelope(sine(phase(3 * pitch, seconds)), 0.001, decay / 3)
    return samples(envelope(sine(phase(pitch, seconds)), 0.002, decay) + 0.3 * overtone)


def _chime(notes: Sequence[float], step: float, decay: float, peak: float) -> Samples:
    return normalise(arrange((n * step, _bell(note, decay)) for n, note in enumerate(notes)), peak)


def _thump(start: float, end: float, decay: float, grit: float, bright: float) -> Samples:
    body = envelope(sine(phase(start, 4 * decay, end)), 0.001, decay)
    return samples(body + grit * envelope(band(noise(4 * decay), 60, bright), 0.001, decay * 0.7))


def move() -> Samples:
    return normalise(envelope(triangle(phase(520, 0.035)), 0.001, 0.009), 0.16)


def turn() -> Samples:
    return normalise(envelope(triangle(phase(660, 0.07, 990)), 0.002, 0.022), 0.2)


def lock() -> Samples:
    return normalise(_thump(240, 110, 0.025, 0.5, 2500), 0.3)


def drop() -> Samples:
    return normalise(_thump(170, 45, 0.06, 0.9, 3500), 0.5)


def hold() -> Samples:
    return _chime((76, 69), 0.045, 0.04, 0.25)


def clear(rows: int, combo: int) -> Samples:
    """Each further clear of a combo starts a step higher."""
    steps = range(combo, combo + rows + 1 + 2 * (rows >= 4))
    return _chime([SCALE[n % 5] + 12 * (n // 5) for n in steps], 0.045, 0.13, 0.4 + 0.05 * rows)


def level_up() -> Samples:
    return _chime((69, 76, 81, 84, 88, 93), 0.07, 0.25, 0.55)


def pick() -> Samples:
    return _chime((81, 88, 93), 0.03, 0.2, 0.5)


def proc() -> Samples:
    return _chime((88, 93), 0.06, 0.08, 0.25)


def bust() -> Samples:
    return normalise(envelope(triangle(phase(330, 0.35, 150)), 0.005, 0.16), 0.35)


def blast() -> Samples:
    return normalise(_thump(120, 28, 0.2, 3.5, 1400), 0.8)


def rumble() -> Samples:
    return normalise(_thump(70, 48, 0.11, 5, 320), 0.45)


def alarm() -> Samples:
    horns = ((0.32 * n, envelope(saw(phase(hertz(45 + n % 2), 0.5)), 0.03, 0.3)) for n in range(4))
    return normalise(band(arrange(horns), 60, 1100), 0.5)


def defeat() -> Samples:
    return _chime((76, 72, 69, 64, 60, 57, 45), 0.17, 0.35, 0.55)


def victory() -> Samples:
    return _chime((69, 73, 76, 81, 76, 81, 85, 88, 93), 0.11, 0.4, 0.6)
