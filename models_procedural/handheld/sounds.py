"""The beeper: seven effects and the tunes, all from pulse waves."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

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
    square,
    triangle,
)

GATE = 0.88  # the share of its length for which a note sounds


class Song(Struct, frozen=True, forbid_unknown_fields=True):
    tempo: float  # quarter notes a minute
    bar: int  # eighth notes
    duty: float
    roots: tuple[int, ...]
    melody: tuple[tuple[int, float], ...]
    bass_step: int = 1
    drums: bool = True

    def __post_init__(self) -> None:
        if sum(length for _, length in self.melody) != self.bar * len(self.roots):
            raise ValueError("旋律与低音的小节数不一致")


def _beep(pitch: float, seconds: float, to: float | None = None, gain: float = 0.5) -> Samples:
    return samples(gain * envelope(square(phase(pitch, seconds, to)), 0.001, None, 0.008))


def _run(notes: Sequence[int], step: float, last: float) -> Samples:
    lengths = [*[step * GATE] * (len(notes) - 1), last]
    return arrange((n * step, _beep(hertz(note), lengths[n])) for n, note in enumerate(notes))


def move() -> Samples:
    return _beep(1320, 0.028, gain=0.3)


def turn() -> Samples:
    return _beep(760, 0.07, 1700, gain=0.36)


def land() -> Samples:
    thud = envelope(triangle(phase(190, 0.11, 60)), 0.001, 0.05)
    return arrange([(0, samples(0.5 * thud)), (0, _beep(150, 0.06, 80, gain=0.4))])


def clear(rows: int) -> Samples:
    return _run([84, 88, 91, 96, 100, 103][: rows + 2], 0.055, 0.1)


def level_up() -> Samples:
    return _run([72, 76, 79, 84, 79, 84, 88, 91], 0.06, 0.22)


def game_over() -> Samples:
    return _run([76, 74, 72, 71, 69, 65, 64, 57], 0.15, 0.5)


def key() -> Samples:
    return _beep(2090, 0.035, gain=0.26)


def _parts(song: Song, eighth: float) -> Iterator[tuple[float, Samples]]:
    start = 0.0
    for note, length in song.melody:
        if note:
            wave = square(phase(hertz(note), length * eighth * GATE), song.duty)
            yield start * eighth, envelope(wave, 0.004, 0.9, 0.02)
        start += length
    hat = envelope(band(noise(0.05), 5000, 12000), 0.001, 0.012)
    snare = envelope(band(noise(0.1, 1), 1200, 6000), 0.001, 0.03)
    for bar, root in enumerate(song.roots):
        for count, beat in enumerate(range(0, song.bar, song.bass_step)):
            cycle = phase(hertz(root + 12 * (count % 2)), song.bass_step * eighth * 0.8)
            stepped = samples((triangle(cycle) * 8).round() / 8)  # four bits, as such chips had
            yield (bar * song.bar + beat) * eighth, samples(0.42 * envelope(stepped, 0.004))
        for beat in range(song.bar if song.drums else 0):
            yield (bar * song.bar + beat) * eighth, samples(0.3 * (snare if beat % 4 == 2 else hat))


def tune(song: Song) -> Samples:
    eighth = 30 / song.tempo
    loop = arrange(_parts(song, eighth), eighth * song.bar * len(song.roots))
    return normalise(loop, 0.4)
