"""Every cue and tune, as it is played."""

from collections import defaultdict

import numpy as np
import pytest

from models_procedural import synth
from models_procedural.mastering import master_cue, master_tune
from models_procedural.sandbox.sounds import effect
from models_procedural.synth import RATE
from tests.engine.sounds import all_sounds
from tests.loudness import a_weighted

GAMES = {"sandbox", "handheld", "rogue", "pod", "words"}


def metered(sound):
    """Its A-weighted level overall and in its loudest eighth of a second; its share over 200 Hz."""
    length = 1 << (len(sound) + RATE // 8).bit_length()
    spectrum, pitch = np.fft.rfft(sound, length), np.fft.rfftfreq(length, 1 / RATE)
    energy = np.cumsum(a_weighted(sound) ** 2)
    loudest = (energy[RATE // 8 :] - np.append(0, energy[: -RATE // 8 - 1])).max() / (RATE // 8)
    power = np.abs(spectrum) ** 2
    mean, fast = 10 * np.log10((energy[-1] / len(sound), loudest))
    return mean, fast, power[pitch > 200].sum() / power.sum()


def spread(levels):
    return max(levels) - min(levels)


def test_all_games_are_equally_loud_and_every_sound_is_heard_on_a_laptop():
    tunes, cues = defaultdict(dict), defaultdict(dict)
    for game, is_tune, name, make in all_sounds():
        sound = (master_tune if is_tune else master_cue)(make())
        mean, fast, heard = metered(sound)
        assert np.abs(sound).max() <= 0.7, name
        assert heard > (0.1 if is_tune else 0.35), name
        (tunes if is_tune else cues)[game][name] = mean if is_tune else fast
    assert set(tunes) == set(cues) == GAMES
    assert spread([level for game in tunes.values() for level in game.values()]) < 1
    for figure in (min, max):  # each game's ticks, and its fanfares
        assert spread([figure(game.values()) for game in cues.values()]) < 2
    moves = (cues[game][f"{game}.sounds.move()"] for game in ("handheld", "rogue"))
    assert spread(list(moves)) < 1


def test_a_new_sound_obeys_whatever_its_maker_did():
    hum = synth.envelope(synth.sine(synth.phase(70, 0.5)))
    beep = synth.envelope(synth.square(synth.phase(2000, 0.5)))
    levels = [metered(master_cue(sound)) for sound in (0.01 * hum, 0.01 * beep, 3 * beep)]
    assert spread([fast for _, fast, _ in levels]) < 1
    assert metered(hum)[2] < 0.001
    assert levels[0][2] > 0.35
    assert not master_cue(0 * beep).any()


@pytest.mark.parametrize(
    ("name", "of", "rate"),
    [
        ("note", "堂鼓", 0.5),
        ("note", "古筝", 0.5),
        ("whale_song", "call", 0.875),
        ("blast", "", 0.75),
    ],
)
def test_a_slowed_cue_is_still_heard_on_a_laptop(name, of, rate):
    sound = master_cue(effect(name, of), rate)
    played = np.interp(np.arange(0, len(sound), rate), np.arange(len(sound)), sound)
    assert metered(played)[2] > 0.35


@pytest.mark.parametrize("pitch", [110, 1321, 2091, 5003])
@pytest.mark.parametrize(
    "wave", [synth.square, lambda cycle: synth.square(cycle, 0.125), synth.saw, synth.triangle]
)
def test_a_wave_has_no_tones_but_its_harmonics(wave, pitch):
    power = (
        np.abs(np.fft.rfft(wave(synth.phase(pitch, 1)).astype(float))) ** 2
    )  # a bin to the hertz
    assert 1 - power[::pitch].sum() / power.sum() < 1e-6


def test_a_wave_keeps_its_shape():
    cycle = synth.phase(100, 0.1)
    for wave, plain in (
        (synth.square(cycle, 0.25), np.where(cycle < 0.25, 0.75, -0.25)),
        (synth.saw(cycle), 2 * cycle - 1),
        (synth.triangle(cycle), 4 * np.abs(cycle - 0.5) - 1),
    ):
        assert np.abs(wave - plain).mean() < 0.02
