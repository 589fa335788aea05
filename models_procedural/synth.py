"""A small synthesiser. A sound is an array of mono samples between -1 and 1."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

Samples = NDArray[np.float32]

RATE = 32_000
HIGHEST_HARMONIC = 15_000  # Hz
TABLE = 4096  # samples in one cycle of a waveform
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def samples(values: ArrayLike) -> Samples:
    return np.asarray(values, np.float32)


def times(seconds: float) -> Samples:
    return samples(np.arange(round(seconds * RATE)) / RATE)


def hertz(note: str | float) -> float:
    """The pitch of a MIDI number, or of a name such as `A4`, `F#3` or `Bb2`."""
    if isinstance(note, str):
        note = SEMITONES[note[0]] + note.count("#") - note.count("b") + 12 * (int(note[-1]) + 1)
    return float(440 * 2 ** ((note - 69) / 12))


def phase(pitch: float, seconds: float, glide_to: float | None = None) -> Samples:
    """The place in the cycle, from 0 to 1, at each sample: what the waveforms below take."""
    count = round(seconds * RATE)
    if glide_to is None:
        return samples(np.arange(count) * (pitch / RATE) % 1)
    return samples(np.cumsum(np.geomspace(pitch, glide_to, count)) / RATE % 1)


def sine(cycle: Samples) -> Samples:
    return samples(np.sin(2 * np.pi * cycle))


def square(cycle: Samples, duty: float = 0.5) -> Samples:
    """High for the first `duty` of the cycle."""
    return _played(_wave_table("square", _harmonics(cycle), duty), cycle)


def triangle(cycle: Samples) -> Samples:
    return _played(_wave_table("triangle", _harmonics(cycle), 0), cycle)


def saw(cycle: Samples) -> Samples:
    return _played(_wave_table("saw", _harmonics(cycle), 0), cycle)


def _harmonics(cycle: Samples) -> int:
    """How many fit at its highest pitch. Any more would fold back as tones that are out of tune."""
    steps = np.diff(cycle)
    fastest = float(np.abs(steps - np.rint(steps)).max(initial=1e-6))
    return int(np.clip(HIGHEST_HARMONIC / RATE / fastest, 1, TABLE // 16))


@lru_cache(64)
def _wave_table(shape: str, harmonics: int, duty: float) -> Samples:
    """One cycle, from its Fourier series, and its first sample again."""
    n = np.arange(1, harmonics + 1)
    series = {
        "saw": 1j / (np.pi * n),
        "square": (1 - np.exp(-2j * np.pi * n * duty)) / (2j * np.pi * n),
        "triangle": 4 * (n % 2) / np.square(np.pi * n),
    }[shape]
    table = np.fft.irfft(np.append(0, series), TABLE) * TABLE
    return samples(np.append(table, table[0]))


def _played(table: Samples, cycle: Samples) -> Samples:
    place = cycle * np.float32(TABLE)
    whole = np.floor(place)
    index = whole.astype(np.intp) & (TABLE - 1)
    before = table[index]
    return samples(before + (table[index + 1] - before) * (place - whole))


def noise(seconds: float, seed: int = 0) -> Samples:
    return samples(np.random.default_rng(seed).uniform(-1, 1, round(seconds * RATE)))


def band(sound: Samples, low: float, high: float) -> Samples:
    """Keep what lies between two pitches. The filter wraps round, so a loop stays seamless."""
    pitch = np.maximum(np.fft.rfftfreq(len(sound), 1 / RATE), 1e-3)
    gain = 1 / np.sqrt((1 + (low / pitch) ** 4) * (1 + (pitch / high) ** 4))
    return samples(np.fft.irfft(np.fft.rfft(sound) * gain, len(sound)))


def envelope(
    sound: Samples, attack: float = 0.003, decay: float | None = None, release: float = 0.01
) -> Samples:
    """Fade in and out; with `decay`, also fall to 1/e in each such span of seconds."""
    clock = np.arange(len(sound), dtype=np.float32) / RATE
    gain = np.minimum(1, np.minimum(clock / attack, clock[::-1] / release))
    return samples(sound * (gain * np.exp(-clock / decay) if decay else gain))


def arrange(parts: Iterable[tuple[float, Samples]], loop_seconds: float | None = None) -> Samples:
    """Sum sounds, each at its start time. In a loop, tails ring on over the beginning."""
    placed = [(round(start * RATE), sound) for start, sound in parts]
    end = max(start + len(sound) for start, sound in placed)
    length = round(loop_seconds * RATE) if loop_seconds else end
    track = np.zeros(-(-end // length) * length, np.float32)
    for start, sound in placed:
        track[start : start + len(sound)] += sound
    return samples(track.reshape(-1, length).sum(axis=0)) if len(track) > length else track


def normalise(sound: Samples, peak: float = 0.8) -> Samples:
    return samples(sound * (peak / max(sound.max(), -sound.min())))


def click() -> Samples:
    """The sound of every menu control."""
    return normalise(envelope(triangle(phase(920, 0.06, 610)), 0.001, 0.014), 0.35)
