"""The sounds of the Star Sea: its gate, its winds and its dragon."""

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
    samples,
    saw,
    sine,
    times,
)

# A struck bronze bar: each partial's pitch, strength and seconds to fade.
BELL = ((1, 1, 1.3), (2, 0.3, 0.9), (2.76, 0.28, 0.4), (5.4, 0.1, 0.15))
PENTATONIC = (0, 2, 4, 7, 9)
DRUM_BEATS = (0.2, 0.18, 0.155)  # seconds, for each phase of the fight
# `O` is the great drum, `o` the small one, `x` the rim.
DRUM_BARS = ("O..o..O.x.O.o.x.", "O.oO.oO.x.Oo.ox.", "O.oOxoO.OoxOooxo")


def bell(note: float, seconds: float = 4) -> Samples:
    return arrange(
        (0.0, strength * envelope(sine(phase(hertz(note) * ratio, seconds)), 0.003, decay, 0.3))
        for ratio, strength, decay in BELL
    )


def _peal(root: int, count: int, gap: float) -> Samples:
    notes = (root + 12 * (n // 5) + PENTATONIC[n % 5] for n in range(count))
    return normalise(arrange((gap * n, bell(note, 2)) for n, note in enumerate(notes)), 0.5)


def _wind(low: float, high: float, seconds: float, attack: float) -> Samples:
    return normalise(
        envelope(band(noise(seconds, 3), low, high), attack, None, seconds - attack), 0.4
    )


def _drum(pitch: float, seconds: float) -> Samples:
    skin = envelope(sine(phase(1.5 * pitch, seconds, 0.8 * pitch)), 0.002, seconds / 4)
    return samples(skin + 0.7 * envelope(band(noise(seconds), pitch, 12 * pitch), 0.001, 0.025))


def _voice(start: float, end: float, seconds: float, peak: float) -> Samples:
    throat = saw(phase(start, seconds, end)) + saw(phase(1.49 * start, seconds, 1.51 * end))
    growl = (throat + noise(seconds)) * (0.7 + 0.3 * np.sin(2 * np.pi * 27 * times(seconds)))
    return normalise(envelope(band(samples(growl), 70, 1100), seconds / 6, None, seconds / 2), peak)


CALLS: dict[str, Callable[[], Samples]] = {
    "roar": lambda: _voice(125, 62, 2.2, 0.8),
    "charge": lambda: arrange([(0, _voice(70, 170, 1.4, 0.6)), (1.3, _wind(200, 2400, 1.3, 0.4))]),
    "sigh": lambda: arrange([(0, 0.5 * _drum(50, 0.7)), (0.1, _voice(80, 45, 1.3, 0.35))]),
    "hurt": lambda: arrange([(0, _voice(190, 120, 0.3, 0.45)), (0, 0.3 * _drum(120, 0.15))]),
    "glance": lambda: normalise(bell(98, 0.35), 0.3),
}


def _gate(what: str) -> Samples:
    if what == "open":
        return normalise(arrange([(0, 0.5 * bell(45)), (0.1, _peal(69, 8, 0.11))]), 0.6)
    return arrange([(0, 0.6 * _wind(500, 5000, 1.4, 0.15)), (0, 0.7 * _peal(76, 6, 0.06))])


def _whale_song(mood: str) -> Samples:
    start, peak, end = (170, 310, 230) if mood == "call" else (300, 340, 120)
    rise = envelope(sine(phase(start, 1.2, peak)), 0.5, None, 0.3)
    song = arrange([(0, rise), (0.9, envelope(sine(phase(peak, 1.8, end)), 0.3, None, 1.2))])
    return normalise(arrange((0.37 * echo, song * 0.45**echo) for echo in range(4)), 0.6)


def drums(phase_number: int) -> Samples:
    """A loop for the fight, with a gong at the head of every fourth bar."""
    beat, bar = DRUM_BEATS[phase_number], DRUM_BARS[phase_number]
    kit = {"O": _drum(62, 0.7), "o": 0.5 * _drum(115, 0.3), "x": 0.25 * _drum(700, 0.06)}
    strokes = 3 * bar + bar[:10] + "ooooOO"
    parts = [(n * beat, kit[stroke]) for n, stroke in enumerate(strokes) if stroke in kit]
    return normalise(arrange([(0, 0.5 * bell(40)), *parts], len(strokes) * beat), 0.6)


EFFECTS: dict[str, Callable[[str], Samples]] = {
    "gate": _gate,
    "dragon": lambda call: CALLS[call](),
    "whale_song": _whale_song,
    "gust": lambda _: _wind(300, 2600, 0.9, 0.15),
    "omen": lambda _: 0.14 * envelope(sine(phase(2100, 1.5, 600)), 0.5, None, 0.2),
    "meteor": lambda _: normalise(arrange([(0, _drum(55, 0.8)), (0, 0.2 * bell(93, 0.8))]), 0.8),
    "tide": lambda _: arrange([(0, 0.3 * bell(40, 2)), (0, _wind(90, 700, 2, 0.7))]),
    "moonrise": lambda _: normalise(arrange([(0, 0.5 * bell(38)), (0.3, _peal(62, 13, 0.2))]), 0.7),
}
