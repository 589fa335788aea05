"""A small Chinese band. A pitched instrument takes a MIDI note and seconds; a drum, nothing."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from models_procedural.synth import (
    RATE,
    Samples,
    arrange,
    band,
    envelope,
    hertz,
    noise,
    phase,
    samples,
    sine,
    times,
)

TABLE = 2048  # samples in one cycle of a waveform
VIBRATO_HERTZ = 5.6
TREMOLO_SECONDS = 0.075


@cache
def _table(harmonics: tuple[float, ...]) -> Samples:
    cycle = samples(np.arange(TABLE) / TABLE)
    wave = np.sum([gain * sine(cycle * n) for n, gain in enumerate(harmonics, 1)], axis=0)
    return samples(wave / np.abs(wave).max())


def _voice(
    note: float, seconds: float, harmonics: tuple[float, ...], vibrato: float = 0, scoop: float = 0
) -> Samples:
    """`vibrato` sets in slowly, and the note begins `scoop` flat; both are in semitones."""
    clock, pitch = times(seconds), hertz(note)
    cycles = clock * pitch
    if vibrato or scoop:  # the integral of the bend, as a share of the pitch
        wobble = np.minimum(1, clock / 0.45) * sine(clock * VIBRATO_HERTZ) / (6.28 * VIBRATO_HERTZ)
        slide = 0.035 * (np.exp(-clock / 0.035) - 1)
        cycles = cycles + 0.0578 * pitch * (vibrato * wobble + scoop * slide)
    audible = harmonics[: int(0.45 * RATE / pitch)]
    return samples(_table(audible)[(cycles * TABLE).astype(np.int32) & (TABLE - 1)])


def _plucked(note: float, seconds: float, ring: float, vibrato: float = 0) -> Samples:
    """A bright attack that dies quickly, over a round tone that rings on."""
    bright = _voice(note, seconds, (0, 0.6, 1, 0.8, 0.5, 0.6, 0.2, 0.35, 0.25, 0.15), vibrato)
    body = _voice(note, seconds, (1, 0.45, 0.2, 0.08), vibrato)
    return samples(0.6 * envelope(bright, 0.001, ring / 5) + envelope(body, 0.002, ring, 0.05))


def zheng(note: float, seconds: float) -> Samples:
    return _plucked(note, min(1.8, seconds + 0.6), 0.5, 0.3 * (seconds > 0.6))


def pipa(note: float, seconds: float) -> Samples:
    """A long note is a roll of the fingers."""
    stroke = _plucked(note, 0.4, 0.14)
    count = int(seconds / TREMOLO_SECONDS) if seconds > 0.5 else 1
    return arrange(
        (n * TREMOLO_SECONDS, stroke * (0.5 + 0.12 * (n % 2) if n else 1.2)) for n in range(count)
    )


def dizi(note: float, seconds: float) -> Samples:
    tone = _voice(note, seconds + 0.04, (1, 0.22, 0.2, 0.05, 0.06), 0.22, 0.7)
    breath = _breath()[: len(tone)]
    tone[: len(breath)] += breath
    return 0.5 * envelope(tone, 0.03, 2.5, 0.07)


@cache
def _breath() -> Samples:
    return 0.3 * envelope(band(noise(0.5, 5), 1500, 4500), 0.01, 0.12)


def erhu(note: float, seconds: float) -> Samples:
    harmonics = (0.8, 1, 0.55, 0.6, 0.25, 0.3, 0.16, 0.1, 0.08)
    return 0.8 * envelope(_voice(note, seconds + 0.06, harmonics, 0.35, 0.8), 0.05, 3, 0.09)


def suona(note: float, seconds: float) -> Samples:
    harmonics = (0.6, 0.8, 1, 0.8, 0.6, 0.35, 0.3, 0.16, 0.1, 0.05)
    return 0.95 * envelope(_voice(note, seconds, harmonics, 0.3, 1.1), 0.015, 2, 0.04)


def sheng(note: float, seconds: float) -> Samples:
    reeds = (1, 0.3, 0.45, 0.12, 0.16)
    pair = _voice(note - 0.05, seconds + 0.2, reeds) + _voice(note + 0.05, seconds + 0.2, reeds)
    return 0.4 * envelope(pair, min(0.25, seconds / 4), None, 0.25)


def _metal(pitch: float, partials: Sequence[float], ring: float, glide: float = 1) -> Samples:
    tones = (
        envelope(
            sine(phase(pitch * ratio, 3 * ring, glide * pitch * ratio)), 0.002, ring / n**0.6, ring
        )
        / n
        for n, ratio in enumerate(partials, 1)
    )
    return samples(np.sum(list(tones), axis=0))


def bells(note: float, seconds: float) -> Samples:
    return 0.7 * _metal(hertz(note), (1, 2, 2.76, 4.07), 0.55)


def bones(note: float, seconds: float) -> Samples:
    """A dry xylophone."""
    return _metal(hertz(note + 12), (1, 3.01, 5.4), 0.11)


def bass(note: float, seconds: float) -> Samples:
    return envelope(_voice(note, seconds, (1, 0.6, 0.35, 0.2, 0.1)), 0.005, 0.2 + seconds / 2, 0.03)


def _skin(start: float, end: float, decay: float, slap: float) -> Samples:
    body = envelope(sine(phase(start, 4 * decay, end)), 0.001, decay)
    return samples(body + slap * envelope(band(noise(4 * decay, 3), 150, 2400), 0.001, 0.02))


def _hiss(low: float, decay: float) -> Samples:
    return envelope(band(noise(4 * decay, 4), low, 11_000), 0.001, decay)


PITCHED: dict[str, Callable[[float, float], Samples]] = {
    make.__name__: make for make in (zheng, pipa, dizi, erhu, suona, sheng, bells, bones, bass)
}
DRUMS: dict[str, Callable[[], Samples]] = {
    "drum": lambda: 0.5 * _skin(125, 42, 0.1, 0.8),
    "tom": lambda: 0.28 * _skin(230, 140, 0.055, 1.4),
    "block": lambda: 0.15 * _metal(1050, (1, 1.58), 0.022),
    "tick": lambda: 0.1 * _hiss(7000, 0.014),
    "cymbal": lambda: 0.17 * _hiss(3200, 0.09),
    "gong": lambda: 0.17 * _metal(110, (1, 2.02, 2.9, 3.7, 5.2, 6.6), 0.9, 0.93),
    "small_gong": lambda: 0.09 * _metal(560, (1, 1.5, 2.3), 0.14, 1.22),  # its pitch rises
}
