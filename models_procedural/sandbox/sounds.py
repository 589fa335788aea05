"""The sandbox's sound effects, by name."""

from collections.abc import Callable
from typing import NamedTuple

from models_procedural.sandbox import battle, calls, machines, travel_sounds, wonders, workings
from models_procedural.synth import (
    Samples,
    arrange,
    band,
    envelope,
    hertz,
    noise,
    normalise,
    phase,
    saw,
    sine,
    triangle,
)


class Material(NamedTuple):
    hiss: tuple[float, float]  # the band of its noise
    decay: float
    knock: float  # the pitch of its body
    ring: float  # how loud that is
    grains: int  # crunchy things are several tiny sounds


MATERIALS = {
    "stone": Material((700, 3800), 0.022, 310, 0.35, 1),
    "wood": Material((250, 1500), 0.025, 185, 0.9, 1),
    "earth": Material((120, 900), 0.04, 95, 0.4, 2),
    "grass": Material((1400, 6000), 0.035, 110, 0.12, 3),
    "sand": Material((900, 4200), 0.062, 90, 0.05, 4),
    "snow": Material((500, 2200), 0.03, 140, 0.1, 5),
    "cloth": Material((150, 700), 0.05, 80, 0.15, 1),
    "glass": Material((3000, 9000), 0.015, 2100, 0.6, 1),
    "metal": Material((1500, 6000), 0.015, 880, 0.7, 1),
    "water": Material((400, 2400), 0.09, 420, 0.1, 3),
}


def _contact(name: str, weight: float, pieces: int = 0) -> Samples:
    material = MATERIALS.get(name, MATERIALS["stone"])
    parts = []
    for grain in range(material.grains + pieces):
        hiss = normalise(band(noise(0.25, grain), *material.hiss), 1)
        pitch = material.knock * (1 + 0.23 * (grain * 3 % 5))
        body = material.ring * sine(phase(pitch, 0.25, 0.9 * pitch))
        sound = envelope(hiss, 0.002, material.decay * weight) + envelope(
            body, 0.001, 0.03 * weight
        )
        parts.append((grain * (0.034 if pieces else 0.017), sound * 0.8**grain))
    return normalise(arrange(parts), 0.6)


def _step(material: str) -> Samples:
    """The heel, and then the toe."""
    return arrange([(0, _contact(material, 0.8)), (0.1, 0.75 * _contact(material, 0.6))])


def _blip(start: float, end: float, seconds: float, peak: float = 0.5) -> Samples:
    return normalise(envelope(sine(phase(start, seconds, end)), 0.004, seconds / 2.5), peak)


def _rush(low: float, high: float, seconds: float, attack: float, peak: float = 0.5) -> Samples:
    return normalise(envelope(band(noise(seconds), low, high), attack, seconds / 3.5, 0.05), peak)


def _hurt(_: str) -> Samples:
    voice = envelope(band(saw(phase(230, 0.22, 130)), 150, 900), 0.005, 0.08)
    return normalise(arrange([(0, voice), (0, _contact("earth", 1.2))]), 0.75)


def _door(way: str) -> Samples:
    creak = envelope(
        band(saw(phase(*((70, 0.2, 120) if way == "open" else (110, 0.1, 70)))), 500, 1600), 0.03
    )
    return normalise(
        arrange([(0, 0.7 * creak), (0 if way == "open" else 0.09, _contact("wood", 1.3))]), 0.55
    )


def _chime(_: str) -> Samples:
    notes = (
        envelope(triangle(phase(hertz(note), 0.7)), 0.003, 0.18) for note in ("G5", "A5", "D6")
    )
    return normalise(arrange((0.09 * number, note) for number, note in enumerate(notes)), 0.4)


def _thunder(_: str) -> Samples:
    rolls = [(0.35 * n, _rush(25, 220 - 30 * n, 3.0, 0.05 + 0.1 * n, 0.8**n)) for n in range(4)]
    return normalise(arrange([(0, _rush(200, 2500, 0.5, 0.004, 0.6)), *rolls]), 0.9)


EFFECTS: dict[str, Callable[[str], Samples]] = {
    "step": _step,
    "dig": lambda material: _contact(material, 1.0),
    "place": lambda material: _contact(material, 1.4),
    "break": lambda material: _contact(material, 1.5, pieces=4),
    "pickup": lambda _: _blip(620, 1250, 0.08),
    "toss": lambda _: _rush(600, 2500, 0.16, 0.04, 0.25),
    "splash": lambda _: _rush(300, 3200, 0.7, 0.02),
    "hiss": lambda _: _rush(3000, 9000, 0.8, 0.02, 0.4),
    "chew": lambda _: _contact("snow", 0.8) * 0.7,
    "gulp": lambda _: _blip(260, 120, 0.16),
    "snap": lambda _: _contact("metal", 2, pieces=2),
    "craft": lambda _: arrange([(0, _contact("wood", 1)), (0.08, _blip(700, 1050, 0.12, 0.3))]),
    "hurt": _hurt,
    "door": _door,
    "chime": _chime,
    "thunder": _thunder,
    **battle.EFFECTS,
    **calls.EFFECTS,
    **machines.EFFECTS,
    **travel_sounds.EFFECTS,
    **wonders.EFFECTS,
    **workings.EFFECTS,
}


def effect(name: str, of: str) -> Samples:
    return EFFECTS[name](of)
