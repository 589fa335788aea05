"""The sounds of a fight: the count, the blow, the parry, coins, and the foe's voice."""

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
    triangle,
)

COUNTING = (57, 60, 62, 64, 67, 69, 72, 74, 76, 79)  # the music's pentatonic scale


def _metal(pitch: float, decay: float) -> Samples:
    """Partials that are out of tune with one another, as a gong's are."""
    rings = (
        gain * envelope(sine(phase(pitch * ratio, 5 * decay)), 0.001, decay / ratio**0.5)
        for ratio, gain in ((1, 1), (1.48, 0.6), (2.31, 0.45), (3.57, 0.25))
    )
    return arrange((0, samples(ring)) for ring in rings)


def count(step: int) -> Samples:
    """A wood block, higher for each card counted."""
    return normalise(envelope(triangle(phase(hertz(COUNTING[step] + 12), 0.09)), 0.001, 0.02), 0.2)


def hit(heavy: bool) -> Samples:
    decay = 0.09 if heavy else 0.04
    body = envelope(sine(phase(190, 4 * decay, 55)), 0.001, decay)
    crack = envelope(band(noise(4 * decay), 500, 5000), 0.001, decay / 3)
    return normalise(samples(body + 1.5 * crack), 0.6 if heavy else 0.35)


def parry() -> Samples:
    return normalise(_metal(1250, 0.06), 0.25)


def coin() -> Samples:
    return normalise(arrange(((0, _metal(2100, 0.03)), (0.06, _metal(2800, 0.05)))), 0.18)


def growl() -> Samples:
    throat = saw(phase(95, 0.45, 60)) * (1 + 0.6 * sine(phase(31, 0.45)))
    return normalise(envelope(band(samples(throat), 70, 900), 0.04, 0.16), 0.4)


def slain() -> Samples:
    return normalise(_metal(147, 0.45), 0.6)
