"""Brings every sound to the same loudness, whoever made it. The engine does this before playing.

Levels are A-weighted, in dB from full scale. So a maker's own gain does not matter: to make one
sound quieter than another, give `Audio.play` a `volume`.
"""

import math

import numpy as np

from models_procedural.synth import RATE, Samples, band, samples

TUNE_LEVEL = -26.0  # over its whole length
CUE_LEVEL = -23.0  # over its loudest WINDOW
TICK_LEVEL = -28.0  # for the brief cues that come with every key and step
TICK_SECONDS, CUE_SECONDS = 0.07, 0.2  # between these lengths the level rises evenly
WINDOW = RATE // 8  # a sound level meter's "fast"
KNEE, CEILING = 0.45, 0.7  # peaks above the first are rounded off, and never pass the second
LOWEST_HEARD = 200  # Hz; a laptop's speakers give nothing below it
LEAST_HEARD = 0.4  # the share of a cue's energy that must lie above that
BLOCK = 1 << 14  # samples
SILENCE = 1e-12


def master_cue(sound: Samples, rate: float = 1.0) -> Samples:
    """A sound effect that small speakers can play at that rate, at the level for its length."""
    if not sound.any():
        return sound
    if heard_share(sound, rate) < LEAST_HEARD:
        sound = _with_overtones(sound, rate)
    level = float(np.interp(duration(sound), (TICK_SECONDS, CUE_SECONDS), (TICK_LEVEL, CUE_LEVEL)))
    gain = _ratio(level - loudest_level(sound))
    if gain * peak(sound) > KNEE:  # rounding off takes some loudness, which is made up for
        gain *= _ratio(level - loudest_level(_rounded(sound, gain)))
    return _rounded(sound, gain)


def master_tune(sound: Samples) -> Samples:
    if not sound.any():
        return sound
    if heard_share(sound) < LEAST_HEARD / 4:  # drums alone; it would muddy chords
        sound = _with_overtones(sound)
    return _rounded(sound, _ratio(TUNE_LEVEL - mean_level(sound)))


def peak(sound: Samples) -> float:
    return float(max(sound.max(initial=0), -sound.min(initial=0)))


def duration(sound: Samples) -> float:
    """The seconds that hold nine tenths of its energy: a long faint tail does not count."""
    energy = np.cumsum(np.square(sound, dtype=np.float64))
    start, end = np.searchsorted(energy, energy[-1] * np.array((0.02, 0.92)))
    return float(end - start) / RATE


def loudest_level(sound: Samples) -> float:
    length = _padded(len(sound) + WINDOW)
    weighted = np.fft.irfft(np.fft.rfft(sound, length) * _a_weights(length))
    energy = np.cumsum(np.square(weighted, dtype=np.float64))
    return _decibels(max(energy[WINDOW], (energy[WINDOW:] - energy[:-WINDOW]).max()) / WINDOW)


def mean_level(sound: Samples) -> float:
    power = _spectrum(sound) * np.square(_a_weights(BLOCK))
    return _decibels(2 * float(power.sum()) / BLOCK / len(sound))


def heard_share(sound: Samples, rate: float = 1.0) -> float:
    power = _spectrum(sound)
    return float(power[math.ceil(LOWEST_HEARD / rate * BLOCK / RATE) :].sum() / power.sum())


def _spectrum(sound: Samples) -> Samples:
    """Its energy at each pitch, taken a block at a time, since a tune is megabytes long."""
    power = np.zeros(BLOCK // 2 + 1, np.float32)
    for start in range(0, len(sound), BLOCK):
        power += np.square(np.abs(np.fft.rfft(sound[start : start + BLOCK], BLOCK)))
    return power


def _with_overtones(sound: Samples, rate: float = 1.0) -> Samples:
    """Trade some of a low sound's bass for its harmonics, from which the ear infers the bass."""
    padded = np.pad(sound / peak(sound), (0, _padded(len(sound)) - len(sound)))
    # Rectifying makes the even harmonics, and saturating the odd ones.
    shaped = samples(np.abs(padded) + 0.5 * np.tanh(5 * padded))
    overtones = band(band(shaped, 260 / rate, 1200 / rate), 260 / rate, RATE)[: len(sound)]
    overtones *= np.minimum(1, np.arange(len(sound))[::-1] / 160)  # it must still end at rest
    overtones *= np.linalg.norm(sound) / np.linalg.norm(overtones)
    mixes = (samples(sound + amount * overtones) for amount in (0.25, 0.5, 0.75, 1, 1.5, 2.5))
    return next((mix for mix in mixes if heard_share(mix, rate) >= LEAST_HEARD), overtones)


def _rounded(sound: Samples, gain: float) -> Samples:
    sound = sound * np.float32(gain)
    over, room = (sound > KNEE) | (sound < -KNEE), CEILING - KNEE
    loud = sound[over]
    sound[over] = np.sign(loud) * (KNEE + room * np.tanh((np.abs(loud) - KNEE) / room))
    return sound


def _a_weights(length: int) -> Samples:
    """The A curve of IEC 61672, at each bin of a real FFT of that length."""
    f2 = np.square(np.fft.rfftfreq(length, 1 / RATE))
    poles = (f2 + 20.6**2) * np.sqrt((f2 + 107.7**2) * (f2 + 737.9**2)) * (f2 + 12194**2)
    return samples(_ratio(2.0) * 12194**2 * f2**2 / poles)


def _padded(length: int) -> int:
    """A length at which an FFT is quick."""
    return 1 << length.bit_length()


def _ratio(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def _decibels(power: float) -> float:
    return 10 * math.log10(max(power, SILENCE))
