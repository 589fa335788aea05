"""The sandbox's everyday sounds are as loud as another game's keys; its quiet ones stay quiet."""

from types import SimpleNamespace

import numpy as np
import pytest

from game.sandbox.client.audio.soundscape import Soundscape
from game.sandbox.common.clock import STEP
from game.sandbox.protocol.events import Sound
from models_procedural.mastering import master_cue
from models_procedural.pod.sounds import keystroke
from models_procedural.synth import RATE
from tests.loudness import overall_level, sounding_level
from tests.sandbox.worlds import FLOOR, fill, flat_world, run

SECONDS = 5


class Mix:
    """Stands in for `Audio`, on the world's clock."""

    def __init__(self):
        self.samples, self.seconds = np.zeros((SECONDS + 2) * RATE), 0.0

    def play(self, make, *arguments, volume=1.0, **_):
        sound, start = volume * master_cue(make(*arguments)), round(self.seconds * RATE)
        self.samples[start : start + len(sound)] += sound


def soundscape_of(seat, mix):
    client = SimpleNamespace(terrain=SimpleNamespace(seed=1), motion=seat.actor.motion)
    return Soundscape(client, SimpleNamespace(audio=mix, music=None))


def level_of(seat, **controls):
    mix = Mix()
    soundscape = soundscape_of(seat, mix)
    while mix.seconds < SECONDS:
        seat.actor.events.clear()
        run(seat, STEP, **controls)
        for event in seat.actor.events:
            soundscape.on_event(event)
        mix.seconds += STEP
    return sounding_level(mix.samples)


@pytest.fixture(scope="module")
def typed():
    """The pod's keys, three to the second."""
    mix = Mix()
    for count in range(3 * SECONDS):
        mix.seconds = count / 3
        mix.play(keystroke)
    return mix.samples[: SECONDS * RATE]


@pytest.fixture(scope="module")
def typing(typed):
    return sounding_level(typed)


def test_typing_is_as_loud_with_its_pauses_counted(typed, typing):
    assert overall_level(typed) > typing - 1.5


@pytest.mark.parametrize("ground", ["grass", "stone", "sand", "planks", "snow"])
def test_walking_and_digging_are_as_loud_as_typing(ground, typing):
    seat = flat_world(ground)
    fill(seat, (0, 2, FLOOR + 1), (0, 3, FLOOR + 1), ground)
    assert level_of(seat, attack=True) == pytest.approx(typing, abs=2)
    assert level_of(seat, forward=-1) == pytest.approx(typing, abs=2)


def test_sneaking_stays_quiet(typing):
    seat = flat_world()
    run(seat, 2)  # past the journal's first chime
    assert level_of(seat, forward=1, sneak=True) < typing - 10


@pytest.mark.parametrize(("blocks", "volume"), [(1, 1), (4, 1), (16, 0.25), (28, 0)])
def test_a_sound_fades_only_beyond_arms_length(blocks, volume):
    seat, volumes = flat_world(), [0]
    audio = SimpleNamespace(play=lambda *_, volume, **__: volumes.append(volume))
    x, y, z = seat.actor.motion.eye
    soundscape_of(seat, audio).on_event(Sound("dig", "stone", (x, y + blocks, z)))
    assert volumes[-1] == pytest.approx(volume)
