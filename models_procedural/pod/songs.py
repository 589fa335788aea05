"""Songs: a written melody and chords, arranged for a small synthesised band."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Literal

import msgspec
import numpy as np

from models_procedural import synth
from models_procedural.synth import RATE, Samples, envelope, hertz, phase, samples, sine

BAR = 8  # eighth notes
INTRO_BARS, OUTRO_BARS = 2, 1
SCALES = {"major": (0, 2, 4, 5, 7, 9, 11), "minor": (0, 2, 3, 5, 7, 8, 10)}
DEGREES = "uvwxyz1234567abcde"  # from the second below the tonic's octave, upwards
TONIC = DEGREES.index("1")
HOLD, REST = "-", "."


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    chords: str  # a scale degree for each bar
    melody: str  # a character for each eighth; spaces are ignored
    drums: str  # for one bar: k kick, s snare, h hi-hat
    bass: str  # for one bar: 1 root, 5 fifth, 8 octave

    def __post_init__(self) -> None:
        marks = self.melody.replace(" ", "")
        if len(marks) != BAR * len(self.chords) or not set(marks) <= {*DEGREES, HOLD, REST}:
            raise ValueError("a melody has eight known marks for each chord")


class Song(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    style: str
    cover: str
    tempo: int
    tonic: str
    scale: Literal["major", "minor"]
    lead: Literal["bell", "pluck", "chip", "saw"]
    form: tuple[int, ...]  # the order of its sections
    sections: tuple[Section, ...]

    @property
    def eighth(self) -> float:
        return 30 / self.tempo

    @property
    def seconds(self) -> float:
        bars = sum(len(self.sections[index].chords) for index in self.form)
        return (INTRO_BARS + bars + OUTRO_BARS) * BAR * self.eighth

    def pitch(self, degree: int) -> float:
        octave, step = divmod(degree, 7)
        return float(hertz(self.tonic) * 2 ** (octave + SCALES[self.scale][step] / 12))

    def melody(self) -> Iterator[tuple[int, int, int]]:
        """Each note's eighth, its degree above the tonic, and its length in eighths."""
        marks = "".join(self.sections[index].melody for index in self.form).replace(" ", "")
        for place, mark in enumerate(marks):
            if mark in DEGREES:
                rest = marks[place + 1 :]
                length = 1 + len(rest) - len(rest.lstrip(HOLD))
                yield INTRO_BARS * BAR + place, DEGREES.index(mark) - TONIC, length


def _partials(pitch: float, seconds: float, weights: tuple[float, ...], decay: float) -> Samples:
    """Harmonics that die away, the higher the sooner."""
    clock = synth.times(seconds)
    tone = np.zeros_like(clock)
    for number, weight in enumerate(weights, 1):
        if weight and pitch * number < RATE / 2:
            tone += (
                weight * sine(phase(pitch * number, seconds)) * np.exp(-clock * number**0.7 / decay)
            )
    return envelope(tone, 0.003, release=0.05)


def _voice(kind: str, pitch: float, seconds: float) -> Samples:
    if kind == "bell":
        return _partials(pitch, seconds + 0.45, (1, 0.25, 0, 0.3, 0, 0.06), 0.55)
    if kind == "pluck":
        return _partials(pitch, seconds + 0.5, (0.8, 0.55, 0.35, 0.2, 0.14, 0.1, 0.06), 0.5)
    if kind == "chip":
        return _partials(pitch, seconds * 0.9, (0.75, 0, 0.27, 0, 0.17, 0, 0.12, 0, 0.09), 2.5)
    if kind == "bass":
        return _partials(pitch, seconds, (1, 0.5, 0.22, 0.1), 0.7)
    pair = sum(synth.saw(phase(pitch * detune, seconds)) for detune in (0.997, 1.003))
    if kind == "pad":
        return envelope(synth.band(samples(pair), 120, 1100), 0.12, release=0.2)
    return envelope(synth.band(samples(pair), 150, 3200) * 0.75, 0.008, 1.2, 0.05)


def _drum(mark: str) -> Samples:
    if mark == "k":
        return envelope(sine(phase(150, 0.2, 38)), 0.001, 0.075) * 0.8
    if mark == "s":
        rattle = synth.band(synth.noise(0.2), 900, 7000) + 0.5 * sine(phase(200, 0.2, 150))
        return envelope(rattle, 0.001, 0.05) * 0.45
    return envelope(synth.band(synth.noise(0.06, 1), 6500, 14000), 0.001, 0.016) * 0.22


def render(song: Song) -> Samples:
    voice: Callable[[str, float, float], Samples] = cache(_voice)
    drum, eighth = cache(_drum), song.eighth
    parts: list[tuple[float, Samples]] = []

    def play(kind: str, at: float, degree: int, length: float, volume: float) -> None:
        parts.append((at * eighth, voice(kind, song.pitch(degree), length * eighth) * volume))

    for at, degree, length in song.melody():
        play(song.lead, at, degree, length, 0.46)
        play(song.lead, at + 1.5, degree, length, 0.08)  # an echo
    first = song.sections[song.form[0]]
    bars = [(first.chords[0], "h.h.h.h.", "1......."), (first.chords[-1], "k.k.k.ss", "1...5...")]
    for section in (song.sections[index] for index in song.form):
        bars += [(chord, section.drums, section.bass) for chord in section.chords]
    for bar, (chord, drums, bass) in enumerate([*bars, ("1", "k.......", "1.......")]):
        root, start = int(chord) - 1, bar * BAR
        triad = [(root + third) % 7 - 7 for third in (0, 2, 4)]
        for degree in triad:
            play("pad", start, degree, BAR, 0.075)
        for beat in range(BAR):
            if drums[beat] != REST:
                parts.append(((start + beat) * eighth, drum(drums[beat])))
            if bass[beat] != REST:
                lift = {"1": 0, "5": 4, "8": 7}[bass[beat]]
                length = 2 if bass[beat + 1 : beat + 2] == REST else 1
                play("bass", start + beat, (root + 2) % 7 - 23 + lift, length, 0.34)
            if bar < len(bars):
                play("pluck", start + beat, sorted(triad)[(0, 1, 2, 1)[beat % 4]], 1, 0.08)
    return synth.normalise(samples(np.tanh(synth.arrange(parts))), 0.85)
