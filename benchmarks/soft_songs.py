"""Songs of little but soft attacks: notes that swell, waver and ring on beneath one another."""

from typing import NamedTuple

import numpy as np

from benchmarks.known_songs import RATE, Array, KnownSong

MAJOR = np.array([0, 2, 4, 5, 7, 9, 11, 12, 14, 16])


class Instrument(NamedTuple):
    tempo: float
    attack: tuple[float, float]  # the least and most seconds to full strength
    curve: float = 1.0  # of the swell: under 1 it starts quickly, over 1 it creeps in
    ring: float = 0.6  # seconds for which a note sounds on beneath the next
    vibrato: float = 0.3  # semitones
    harmonics: int = 6
    dullness: float = 1.0  # the nth harmonic is n to this power weaker
    players: int = 1  # in unison, and a little out of tune
    breath: float = 0.0
    lowest: int = 57  # MIDI note
    looseness: float = 0.0  # seconds off the beat
    rubato: float = 0.0  # the share by which the tempo sways


TUNED_ON = {
    "violin": Instrument(88, (0.09, 0.09), ring=0.8, vibrato=0.6),
    "viola": Instrument(72, (0.08, 0.14), ring=0.5, lowest=50, looseness=0.01),
    "strings": Instrument(100, (0.07, 0.12), ring=0.4, vibrato=0.15, players=3, harmonics=8),
    "horn": Instrument(80, (0.1, 0.16), 0.8, 1.0, 0.0, dullness=1.6, rubato=0.1),
    "flute": Instrument(108, (0.06, 0.11), 1.2, 0.3, 0.2, 3, 2.0, breath=0.03, lowest=70),
    "cello": Instrument(66, (0.1, 0.15), 0.9, 0.7, 0.25, 12, 0.9, lowest=41, rubato=0.15),
    "choir": Instrument(76, (0.09, 0.15), 1.0, 0.5, 0.35, 7, 1.3, 4, 0.01, 55, 0.012),
    "erhu": Instrument(92, (0.06, 0.13), 1.1, 0.25, 0.7, 10, 0.7, 1, 0.01, 62, 0.02, 0.08),
    "reed organ": Instrument(116, (0.08, 0.1), 0.7, 0.9, 0.0, 9, 0.8, 2, lowest=53),
}
HELD_OUT = {  # the analysis was never adjusted to these
    "dizi": Instrument(96, (0.05, 0.1), 1.0, 0.35, 0.45, 5, 1.2, 1, 0.05, 69, 0.015),
    "sheng": Instrument(84, (0.09, 0.13), 0.9, 0.8, 0.0, 10, 0.9, 2, 0.01, 60, 0.01, 0.1),
    "cellos": Instrument(70, (0.08, 0.14), 1.0, 0.9, 0.3, 10, 1.0, 3, 0.0, 45, 0.01),
    "humming": Instrument(90, (0.08, 0.12), 1.1, 0.5, 0.4, 4, 1.8, 2, 0.01, 58, 0.0, 0.12),
    "fiddle": Instrument(124, (0.06, 0.09), 0.8, 0.6, 0.5, 9, 0.8, 1, 0.02, 64, 0.012),
}


def _note(voice: Instrument, note: int, seconds: float, rng: np.random.Generator) -> Array:
    time = np.arange(int((seconds + voice.ring) * RATE), dtype=np.float32) / RATE
    sound = voice.breath * rng.standard_normal(len(time), np.float32)
    for _ in range(voice.players):
        waver = voice.vibrato * np.sin(2 * np.pi * (rng.uniform(5, 6.2) * time + rng.random()))
        pitch = 440 * 2 ** ((note - 69 + rng.normal(0, 0.04) + waver) / 12)
        turn = 2 * np.pi * np.cumsum(pitch) / RATE + np.float32(rng.uniform(0, 7))
        for n in range(1, voice.harmonics + 1):
            sound += np.sin(n * turn) / n**voice.dullness
    swell = np.minimum(time / rng.uniform(*voice.attack), 1) ** voice.curve
    return np.asarray(sound * swell * np.exp(-time / 2) * np.minimum(time[::-1] / voice.ring, 1))


def soft_song(voice: Instrument, seconds: float, seed: int) -> KnownSong:
    """One line that moves by steps, leaps and repeated notes, with no drum or bass to lean on."""
    rng = np.random.default_rng(seed)
    sound = np.zeros(int((seconds + 4) * RATE), np.float32)
    beats = [rng.uniform(0.3, 0.9)]
    while beats[-1] < seconds - 1:
        beats.append(beats[-1] + 60 / voice.tempo / (1 + voice.rubato * np.sin(len(beats) / 3)))
    halves = np.interp(np.arange(0, len(beats) - 1, 0.5), np.arange(len(beats)), beats)
    played = halves[rng.random(len(halves)) < np.resize((0.9, 0.5), len(halves))]
    onsets, key = played + rng.normal(0, voice.looseness, len(played)), rng.integers(5)
    for at, held in zip(onsets, np.diff(onsets, append=onsets[-1] + 0.5), strict=True):
        part = _note(voice, voice.lowest + key + rng.choice(MAJOR), min(held, 2), rng)
        sound[int(at * RATE) :][: len(part)] += rng.uniform(0.6, 1) * part
    sound = sound[: int(seconds * RATE)]
    return KnownSong(sound * (0.9 / np.abs(sound).max()), onsets, np.array(beats))
