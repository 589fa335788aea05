"""Soft mallets and bells, all in C major, so that effects always agree with the music."""

from functools import cache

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
    sine,
)

LADDER = ("C5", "D5", "E5", "G5", "A5", "C6", "D6", "E6", "G6", "A6", "C7", "D7")
BEAT = 60 / 92  # seconds
CHORDS = {
    "C": "C3 G3 C4 E4", "a": "A2 E3 A3 C4", "F": "F2 C3 A3 C4", "G": "G2 D3 G3 B3",
    "e": "E2 E3 G3 B3", "d": "D3 F3 A3 D4",
}  # fmt: skip
# A bar is a chord, then eight half beats of the tune.
SONG = """
    C E5 . G5 . A5 G5 . .    a E5 . C5 . D5 E5 . .    F A4 . C5 . F5 . E5 C5    G D5 . . . . . G4 .
    C E5 . G5 . C6 . G5 .    e B5 . G5 . E5 . . .     F A5 . F5 . E5 . C5 .     G D5 . E5 . D5 . . .
    F . . A5 C6 A5 . G5 .    C . . E5 G5 E5 . C5 .    d D5 . F5 . A5 . F5 E5    G D5 . . . G5 . . .
    a C6 . A5 . E5 . G5 .    F A5 . . G5 F5 . C5 .    G D5 . G5 . E5 . D5 .     C C5 . . . . . . .
"""
BROKEN_CHORD = (
    (0, 0, 0.55),
    (1, 2, 0.22),
    (1.5, 3, 0.2),
    (2, 1, 0.34),
    (3, 2, 0.2),
    (3.5, 3, 0.16),
)


def _partials(note: str, seconds: float, *partials: tuple[float, float, float]) -> Samples:
    """Each partial is a multiple of the pitch, a loudness and a time to decay."""
    return arrange(
        (0, gain * envelope(sine(phase(hertz(note) * ratio, seconds)), 0.004, decay, seconds / 4))
        for ratio, gain, decay in partials
    )


@cache
def _mallet(note: str, decay: float) -> Samples:
    return _partials(note, 4 * decay, (1, 1, decay), (4, 0.16, decay / 6))


@cache
def _bell(note: str, decay: float) -> Samples:
    return _partials(note, 4 * decay, (1, 1, decay), (2, 0.22, decay / 2), (3, 0.08, decay / 4))


def _run(notes: str, spacing: float, decay: float) -> Samples:
    return arrange((i * spacing, _bell(note, decay)) for i, note in enumerate(notes.split()))


def letter(count: int) -> Samples:
    """One step higher for each letter under the finger."""
    return normalise(_mallet(LADDER[min(count, len(LADDER)) - 1], 0.045), 0.3)


def found(count: int) -> Samples:
    """A pop, and a chime that starts higher with each word."""
    start = min(count, len(LADDER) - 5)
    pop = envelope(sine(phase(320, 0.07, 900)), 0.002, 0.03)
    chime = _run(" ".join(LADDER[start - 1 : start + 5 : 2]), 0.065, 0.15)
    return normalise(arrange([(0, pop), (0.03, chime)]), 0.55)


def miss() -> Samples:
    return normalise(arrange([(0, _mallet("E4", 0.04)), (0.1, _mallet("C4", 0.06))]), 0.32)


def hint() -> Samples:
    return normalise(_run("G6 E6 G6 C7", 0.05, 0.1), 0.3)


def deal() -> Samples:
    swish = 0.5 * envelope(band(noise(0.25), 1500, 5000), 0.1, release=0.15)
    tiles = ((0.04 * i, 0.4 * _mallet(note, 0.03)) for i, note in enumerate(LADDER[:6]))
    return normalise(arrange([(0, swish), *tiles]), 0.25)


def fanfare() -> Samples:
    chord = ((0.52, 0.6 * _bell(note, 0.4)) for note in ("C4", "G4", "E5", "C6"))
    popper = envelope(band(noise(0.2), 700, 6000), 0.002, 0.04)
    runs = [(0, _run("G4 C5 E5 G5", 0.11, 0.13)), (0.8, 0.3 * _run("E6 G6 C7 E7", 0.07, 0.15))]
    return normalise(arrange([(0, popper), *runs, *chord]), 0.65)


def music() -> Samples:
    """Sixteen bars of music box over a marimba, with an echo, as a seamless loop."""
    words = SONG.split()
    bars = [words[at : at + 9] for at in range(0, len(words), 9)]
    parts = []
    for number, (chord, *tune) in enumerate(bars):
        start, notes = 4 * number * BEAT, CHORDS[chord].split()
        for beat, voice, gain in BROKEN_CHORD:
            parts.append((start + beat * BEAT, samples(gain * _mallet(notes[voice], 0.36))))
        for half, note in enumerate(tune):
            for delay, gain in ((0, 0.4), (0.75, 0.08)) if note != "." else ():
                parts.append((start + (half / 2 + delay) * BEAT, samples(gain * _bell(note, 0.4))))
    return normalise(arrange(parts, 4 * len(bars) * BEAT), 0.4)
