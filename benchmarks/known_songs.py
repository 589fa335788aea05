"""Songs whose onsets and beats are known, for measuring the chart maker. No two seeds are alike."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

RATE = 44_100
SCALE = np.array([0, 2, 4, 7, 9, 12, 14, 16])


class Style(NamedTuple):
    tempos: tuple[float, ...] = (120,)  # for equal parts of the song
    glide: bool = False  # from each tempo to the next, instead of a step
    swing: float = 0.5  # where in a beat its second eighth falls
    noise: float | None = None  # decibels by which the music is louder
    drums: bool = True
    attack: float = 0.004  # of the melody, in seconds
    vibrato: float = 0.0  # semitones
    looseness: float = 0.0  # seconds by which a player is off the beat
    echo: float = 0.0
    ring: float = 0.0  # seconds for which a note sounds on beneath the next


STYLES = {
    "plain": Style(),
    "noise": Style(noise=10),
    "loud noise": Style((96,), noise=0),
    "swing": Style((132,), swing=2 / 3),
    "tempo step": Style((92, 138)),
    "tempo glide": Style((80, 150), glide=True),
    "no drums": Style((84,), drums=False, looseness=0.015, echo=0.3),
    "voice": Style((104,), attack=0.04, vibrato=0.5, echo=0.3),
    "voice alone": Style((76,), drums=False, attack=0.04, vibrato=0.5, echo=0.3, noise=25),
    "bowed": Style((88,), drums=False, attack=0.09, vibrato=0.3),
    "fast": Style((176,), noise=20),
    "all at once": Style((100, 140), swing=0.64, noise=10, vibrato=0.3, looseness=0.008, echo=0.3),
}
HARDEST = {"bowed, ringing": STYLES["bowed"]._replace(ring=0.8, vibrato=0.8)}  # timed, not tested


class KnownSong(NamedTuple):
    sound: Array
    onsets: Array
    beats: Array


def _tone(note: int, seconds: float, attack: float, decay: float, vibrato: float = 0) -> Array:
    time = np.arange(int(seconds * RATE), dtype=np.float32) / RATE
    bend = 2 ** (vibrato * np.sin(2 * np.pi * 5.5 * time) / 12)
    turn = (2 * np.pi * 440 * 2 ** ((note - 69) / 12) / RATE * np.cumsum(bend)).astype(np.float32)
    shape = np.minimum(time / attack, 1) * np.exp(-time / decay)
    harmonics = sum(np.sin(n * turn) / n for n in range(1, 6))
    return np.asarray(harmonics * shape * np.minimum(time[::-1] / 0.03, 1))


def _drums(rng: np.random.Generator) -> tuple[Array, Array, Array]:
    time = np.arange(RATE // 5) / RATE
    hiss = rng.normal(0, 0.4, len(time))
    kick = np.sin(2 * np.pi * (50 * time + 3 * (1 - np.exp(-35 * time)))) * np.exp(-time / 0.05)
    return kick, hiss * np.exp(-time / 0.035), 0.2 * np.diff(hiss, prepend=0) * np.exp(-time / 0.01)


def _tempo(style: Style, share: float) -> float:
    if style.glide:
        return float(np.interp(share, np.linspace(0, 1, len(style.tempos)), style.tempos))
    return style.tempos[int(share * len(style.tempos))]


def known_song(style: Style, seconds: float, seed: int) -> KnownSong:
    rng = np.random.default_rng(seed)
    sound: Array = np.zeros(int((seconds + 4) * RATE), np.float32)
    onsets: list[float] = []
    beats: list[float] = []
    kick, snare, hat = _drums(rng)

    def play(time: float, part: Array, volume: float) -> None:
        start = int(time * RATE)
        sound[start : start + len(part)] += volume * rng.uniform(0.6, 1) * part
        onsets.append(time)

    time, key = rng.uniform(0.3, 0.9), rng.integers(55, 67)
    while time < seconds - 1:
        length, number = 60 / _tempo(style, time / seconds), len(beats)
        beats.append(time)
        for half, (start, end) in enumerate(((0, style.swing), (style.swing, 1))):
            at = time + start * length + rng.normal(0, style.looseness)
            if rng.random() < (0.85, 0.55)[half]:
                held, decay = (end - start) * length + style.ring, 2.0 if style.vibrato else 0.3
                play(
                    at,
                    _tone(key + rng.choice(SCALE), held, style.attack, decay, style.vibrato),
                    0.5,
                )
            if style.drums and (not half or rng.random() < 0.6):
                play(at, hat if half else (kick, snare)[number % 2], 0.9)
            if not half and number % 2 == 0:
                play(at, _tone(key - 24 + rng.choice(SCALE[:4]), 2 * length, 0.008, 0.6), 0.35)
        time += length
    sound = sound[: int(seconds * RATE)]
    if style.echo:  # a room: many weak reflections
        dry = sound.copy()
        for delay in rng.integers(RATE // 80, RATE // 3, 24):
            sound[delay:] += dry[:-delay] * np.float32(style.echo * np.exp(-7 * delay / RATE) / 2)
    if style.noise is not None:
        sound += rng.normal(0, sound.std() / 10 ** (style.noise / 20), len(sound))
    return KnownSong(sound * (0.9 / np.abs(sound).max()), np.unique(onsets), np.array(beats))


def share_near(times: ArrayLike, truth: ArrayLike, within: float = 0.03) -> float:
    """The share of `times` that lie that close to one of `truth`."""
    return float(np.mean(np.abs(np.subtract.outer(np.asarray(times), truth)).min(axis=1) <= within))
