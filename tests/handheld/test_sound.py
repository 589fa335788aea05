import time

import numpy as np
import pytest

from game.engine.content import load_config
from models_procedural.handheld.sounds import Song, tune
from models_procedural.synth import RATE, hertz

SONGS = load_config("handheld/songs.toml", dict[str, Song])


def pitch(sound, rate):
    """The strongest MIDI note above the bass."""
    spectrum = np.abs(np.fft.rfft(sound * np.hanning(len(sound)), rate))
    low = round(hertz(64))
    return round(69 + 12 * np.log2((low + spectrum[low:1500].argmax()) / 440))


@pytest.mark.parametrize("name", SONGS)
def test_every_note_of_a_tune_has_its_pitch(name):
    song = SONGS[name]
    sound, eighth, start = tune(song), RATE * 30 / song.tempo, 0
    for note, length in song.melody:
        if note:
            assert (
                pitch(sound[int(start * eighth) : int((start + 0.85 * length) * eighth)], RATE)
                == note
            )
        start += length
    assert len(sound) == pytest.approx(start * eighth, abs=1)


def test_the_real_mix_plays_the_theme_until_the_mute_key(launch, tmp_path):
    mix, config = tmp_path / "mix.wav", tmp_path / "openal.conf"
    config.write_text(
        "[general]\ndrivers=wave\nchannels=mono\nsample-type=int16\nfrequency=32000\n"
        f"[wave]\nfile={mix}\n"
    )
    environment = {"ALSOFT_CONF": str(config), "ALSOFT_DRIVERS": "wave"}
    player = launch("--play", "handheld", "--set", "audio.effects=0", env=environment)

    def record(seconds):
        """The mixer runs in real time, whatever the script's clock does."""
        wanted, deadline = mix.stat().st_size + 2 * RATE * seconds, time.monotonic() + 30
        while mix.stat().st_size < wanted and time.monotonic() < deadline:
            time.sleep(0.05)

    player.do("key p", "wait 0.1")
    record(1.8)
    player.do("key m", "key arrow_left", "wait 0.1")
    record(0.9)
    player.quit()
    sound = np.frombuffer(mix.read_bytes().partition(b"data")[2][4:], "<i2") / 32768
    sound = sound[np.argmax(np.abs(sound) > 0.01) :]
    eighth = RATE * 30 / 144
    heard = [pitch(sound[int(at * eighth) : int((at + 0.8) * eighth)], RATE) for at in range(8)]
    assert heard == [76, 76, 71, 72, 74, 74, 72, 71]
    assert np.abs(sound[-RATE // 2 :]).max() < 0.001
