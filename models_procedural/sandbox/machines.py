"""The sounds of circuits, instruments and late tools."""

from collections.abc import Callable, Sequence

from models_procedural.synth import (
    Samples,
    arrange,
    band,
    envelope,
    hertz,
    noise,
    normalise,
    phase,
    sine,
)

Partials = Sequence[tuple[float, float, float]]  # ratio of pitch, loudness, seconds to fade

# Each instrument's middle note, its attack and its partials.
INSTRUMENTS: dict[str, tuple[str, float, Partials]] = {
    "古筝": ("C5", 0.002, [(n, 1 / n**1.2, 0.45 / n**0.7) for n in range(1, 8)]),
    "木鱼": ("C5", 0.001, [(1, 1, 0.07), (3.9, 0.3, 0.02), (9.2, 0.1, 0.008)]),
    "石磬": ("C6", 0.001, [(1, 1, 0.22), (2.76, 0.35, 0.08), (5.4, 0.12, 0.03)]),
    "编钟": ("C5", 0.002, [(1, 1, 0.6), (1.004, 0.5, 0.6), (2.4, 0.4, 0.3), (4.2, 0.2, 0.12)]),
    "堂鼓": ("C3", 0.002, [(1, 1, 0.14), (1.59, 0.5, 0.07), (2.3, 0.3, 0.04)]),
    "竹笛": ("C5", 0.05, [(1, 1, 0.4), (2, 0.3, 0.35), (3, 0.22, 0.3), (5, 0.06, 0.2)]),
}


def _struck(pitch: float, attack: float, partials: Partials, peak: float) -> Samples:
    tones = (
        (0.0, loud * envelope(sine(phase(pitch * ratio, 4 * fade)), attack, fade))
        for ratio, loud, fade in partials
    )
    return normalise(arrange(tones), peak)


def _puff(low: float, high: float, seconds: float, attack: float, peak: float) -> Samples:
    return normalise(envelope(band(noise(seconds), low, high), attack, seconds / 4), peak)


def _note(instrument: str) -> Samples:
    middle, attack, partials = INSTRUMENTS[instrument]
    return _struck(hertz(middle), attack, partials, 0.55)


def _switch(way: str) -> Samples:
    tick = _struck(1250 if way == "on" else 880, 0.001, [(1, 1, 0.012), (2.7, 0.5, 0.006)], 0.4)
    return arrange([(0, 0.5 * tick), (0.035, tick)])


def _piston(way: str) -> Samples:
    knock = _struck(150 if way == "out" else 115, 0.001, INSTRUMENTS["木鱼"][2], 0.45)
    return arrange([(0, _puff(500, 2600, 0.14, 0.03, 0.2)), (0.06, knock)])


def _gong(_: str) -> Samples:
    ratios = (1, 1.01, 1.48, 2.05, 2.62, 3.3, 4.1, 5.7)
    return _struck(132, 0.004, [(ratio, 1 / ratio, 1.1 / ratio**0.5) for ratio in ratios], 0.8)


def _firework(stage: str) -> Samples:
    if stage == "rise":
        return normalise(envelope(sine(phase(900, 1.0, 2400)), 0.05, 0.5), 0.15)
    crackles = [(0.25 + 0.05 * n, _puff(2000, 7000, 0.03, 0.001, 0.25 * 0.85**n)) for n in range(9)]
    return arrange([(0, _puff(50, 900, 0.7, 0.002, 0.8)), *crackles])


EFFECTS: dict[str, Callable[[str], Samples]] = {
    "switch": _switch,
    "piston": _piston,
    "note": _note,
    "gong": _gong,
    "firework": _firework,
}
