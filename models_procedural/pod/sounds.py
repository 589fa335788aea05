"""The device's own sounds."""

from models_procedural import synth
from models_procedural.synth import Samples, envelope, hertz, normalise, phase, sine

# The notes of each chime, the seconds between them, and how long each rings.
CHIMES = {
    "unlock": ("E5 B5", 0.05, 0.05), "lock": ("B4 E4", 0.04, 0.03), "eat": ("C6 G6", 0.04, 0.04),
    "bonus": ("E5 A5 C#6 E6", 0.05, 0.08), "win": ("C5 E5 G5 C6 G5 C6", 0.1, 0.16),
    "lose": ("G4 Eb4 C4", 0.13, 0.14), "sent": ("G5 D6", 0.05, 0.05),
    "received": ("A5 F#6 D6", 0.09, 0.12), "brick": ("A5", 0, 0.04), "paddle": ("D4", 0, 0.05),
    "wall": ("G4", 0, 0.015), "lift": ("D5 A5", 0.03, 0.025), "notice": ("D6 A5 E6", 0.07, 0.1),
}  # fmt: skip


def _bell(note: str, decay: float) -> Samples:
    pitch, seconds = hertz(note), 6 * decay
    overtone = envelope(sine(phase(4 * pitch, seconds)), decay=decay / 4)
    return envelope(sine(phase(pitch, seconds)) + 0.3 * overtone, decay=decay)


def chime(name: str) -> Samples:
    notes, pace, decay = CHIMES[name]
    parts = ((number * pace, _bell(note, decay)) for number, note in enumerate(notes.split()))
    return normalise(synth.arrange(parts), 0.4)


def knock(pitch: int) -> Samples:
    """A tile or a wheel: a tick of noise around that pitch."""
    return normalise(envelope(synth.band(synth.noise(0.05), pitch, 2 * pitch), 0.001, 0.007), 0.35)


def keystroke() -> Samples:
    """A key going down, and springing back."""
    return synth.arrange([(0, knock(1400)), (0.12, 0.8 * knock(1700))])


def metronome(beat: float, beats: int, count_in: int) -> Samples:
    """Clicks from one beat in. Those of the count-in are higher."""
    high, low = (_bell(note, 0.012) for note in ("E7", "A6"))
    parts = ((number * beat, high if number <= count_in else low) for number in range(1, beats + 1))
    return normalise(synth.arrange(parts, (beats + 1) * beat), 0.9)


def shutter() -> Samples:
    return normalise(
        synth.arrange([(0, knock(2200)), (0.07, knock(900)), (0.09, knock(3000))]), 0.6
    )


def ringtone() -> Samples:
    notes = ("E5", "G#5", "B5", "E6", "B5", "G#5", "C#6", "B5")
    parts = ((number * 0.16, _bell(note, 0.2)) for number, note in enumerate(notes))
    return normalise(synth.arrange(parts, 2.2), 0.8)
