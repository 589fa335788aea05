"""Loops for the band, from tunes in numbered notation. The format is in config/rogue/music.toml."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
from msgspec import Struct

from models_procedural.rogue.instruments import DRUMS, PITCHED
from models_procedural.synth import RATE, Samples, arrange, samples

BAR = 8  # eighth notes
DO = 72  # every piece has 1 = C, so that the chimes of play suit it
DEGREES = dict(zip("1234567", (0, 2, 4, 5, 7, 9, 11), strict=True))
PENTATONIC = (0, 2, 4, 7, 9)
TOKEN = re.compile(r"(b?)([0-7-])([,']?)")
OCTAVES = {",": -12, "": 0, "'": 12}
ROOM = ((0.043, 0.16), (0.071, 0.13), (0.127, 0.11), (0.211, 0.08), (0.337, 0.06))  # seconds, gain
LEAD_GAIN, SECOND_GAIN = 0.3, 0.13
LOUDNESS = 0.105  # the root mean square of every loop
PEAK = 0.62


class Tune(Struct, frozen=True, forbid_unknown_fields=True):
    notes: str
    roots: str

    def __post_init__(self) -> None:
        bars = self.notes.split()
        if len(bars) != len(self.roots.split()):
            raise ValueError("a tune needs one root for each bar")
        for bar in bars:
            if len(TOKEN.findall(bar)) != BAR or TOKEN.sub("", bar):
                raise ValueError(f"the bar {bar} is not {BAR} eighth notes")


class Figure(Struct, frozen=True, array_like=True):
    """One accompanying instrument's bar."""

    instrument: str
    octave: int
    gain: float
    steps: str


class Beat(Struct, frozen=True, array_like=True):
    drum: str
    steps: str


class Section(Struct, frozen=True, array_like=True):
    tune: str
    lead: str
    second: str
    backing: str
    beat: str


class Piece(Struct, frozen=True, forbid_unknown_fields=True):
    tempo: float
    tunes: dict[str, Tune]
    form: tuple[Section, ...]


class Score(Struct, frozen=True, forbid_unknown_fields=True):
    backings: dict[str, tuple[Figure, ...]]
    beats: dict[str, tuple[Beat, ...]]
    pieces: dict[str, Piece]


def _pitch(flat: str, degree: str, octave: str) -> int:
    return DO + DEGREES[degree] - len(flat) + OCTAVES[octave]


def _held(steps: list[str]) -> Iterator[tuple[int, int]]:
    """Where each note starts, and for how many steps it is held."""
    starts = [at for at, step in enumerate(steps) if step != "-"]
    for at, end in zip(starts, [*starts[1:], len(steps)], strict=True):
        if steps[at] not in "0.":
            yield at, end - at


def _chord(root: int) -> dict[str, int]:
    """Root, fifth and octave, then the pentatonic note that is nearest a tenth."""
    tenth = next(root + step for step in (16, 15, 14, 17) if (root + step) % 12 in PENTATONIC)
    return {"r": root, "f": root + 7, "o": root + 12, "t": tenth}


def _notes(
    score: Score, piece: Piece, section: Section
) -> Iterator[tuple[float, float, str, int, float]]:
    """Start and length in eighths, instrument, pitch and gain."""
    tune = piece.tunes[section.tune]
    tokens = TOKEN.findall(tune.notes)
    for at, length in _held([degree for _, degree, _ in tokens]):
        pitch, stress = _pitch(*tokens[at]), 0.85 if at % 2 else 1
        yield at, length, section.lead, pitch, LEAD_GAIN * stress
        if section.second:
            yield at, length, section.second, pitch - 12, SECOND_GAIN
    for bar, root in enumerate(TOKEN.findall(tune.roots)):
        chord = _chord(48 + (_pitch(*root) + 5) % 12 - 5)  # from G2 to F#3
        for figure in score.backings[section.backing]:
            step = BAR / len(figure.steps)
            for at, length in _held(list(figure.steps)):
                pitch = chord[figure.steps[at]] + 12 * figure.octave
                yield bar * BAR + at * step, length * step, figure.instrument, pitch, figure.gain


def _strokes(beats: tuple[Beat, ...], bars: int) -> Iterator[tuple[float, str, float]]:
    """Start in eighths, drum and gain. A pattern of several bars goes round."""
    for beat in beats:
        pattern = beat.steps.split()
        for bar in range(bars):
            steps = pattern[bar % len(pattern)]
            for at, step in enumerate(steps):
                if step != ".":
                    yield BAR * (bar + at / len(steps)), beat.drum, 1 if step == "X" else 0.5


def loop_seconds(piece: Piece) -> float:
    bars = sum(len(piece.tunes[section.tune].roots.split()) for section in piece.form)
    return bars * BAR * 30 / piece.tempo


def music(score: Score, name: str) -> Samples:
    piece = score.pieces[name]
    eighth = 30 / piece.tempo

    @cache
    def note(instrument: str, pitch: int, length: float, gain: float) -> Samples:
        return samples(gain * PITCHED[instrument](pitch, length * eighth))

    stroke = cache(lambda drum, gain: samples(gain * DRUMS[drum]()))
    parts, start = [], 0
    for section in piece.form:
        bars = len(piece.tunes[section.tune].roots.split())
        for at, length, instrument, pitch, gain in _notes(score, piece, section):
            parts.append(((start + at) * eighth, note(instrument, pitch, length, gain)))
        for at, drum, gain in _strokes(score.beats[section.beat], bars):
            parts.append(((start + at) * eighth, stroke(drum, gain)))
        start += bars * BAR
    dry = arrange(parts, loop_seconds(piece))
    wet = dry.copy()
    for seconds, gain in ROOM:
        wet += gain * np.roll(dry, round(seconds * RATE))
    wet *= LOUDNESS / PEAK / np.sqrt(np.mean(wet**2))
    return samples(PEAK * np.tanh(wet))  # drums are rounded off, not clipped
