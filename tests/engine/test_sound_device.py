"""The real mix: it comes back after its device has gone, and it never clips."""

import sys
import time
from contextlib import ExitStack, closing

import numpy as np
import pytest

from models_procedural.synth import RATE
from tests.engine.speakers import Speakers

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a named pipe")
TUNE = "(tune := audio.track(tone, 440)).play()"


@pytest.fixture
def open_speakers(tmp_path):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Speakers(tmp_path, **options)))


def strength(sound, pitch):
    window = np.hanning(len(sound))
    turning = np.exp(2j * np.pi * pitch * np.arange(len(sound)) / RATE)
    return abs(2 * (sound * window * turning).sum() / window.sum())


def until(speakers, condition):
    deadline = time.monotonic() + 20
    while speakers.ask(condition) != "True":
        assert time.monotonic() < deadline, condition
        time.sleep(0.05)


def heard(speakers, *pitches):
    sound = speakers.listen(0.9)[-RATE // 4 :]
    return [strength(sound, pitch) for pitch in pitches]


def test_tunes_songs_and_cues_come_back_as_loud_as_before(open_speakers):
    speakers, cue = open_speakers(), "audio.play(tone, 1000, 3)"
    for line in (TUNE, "stream(660)", "(paused := audio.track(tone, 2000)).pause()", cue):
        speakers.ask(line)
    before = heard(speakers, 440, 660, 1000)
    assert min(before) > 0.01
    speakers.unplug()
    until(speakers, "not audio.works")
    speakers.ask(cue)
    speakers.plug()
    until(speakers, "audio.works and bool(tune.position)")
    assert float(speakers.ask("tune.position")) > 0.7  # not from its beginning
    speakers.ask(cue)
    *after, paused = heard(speakers, 440, 660, 1000, 2000)
    assert after == pytest.approx(before, rel=0.1)
    assert paused < 1e-4


def test_a_device_is_found_later_and_left_when_the_system_picks_another(open_speakers):
    speakers = open_speakers(plugged=False)
    speakers.ask(TUNE)
    speakers.plug()
    until(speakers, "audio.works")
    assert heard(speakers, 440)[0] > 0.01
    speakers.listen(2)  # past a restart of the silent probe
    assert speakers.ask("audio.generation") == "1"
    speakers.ask("system.update(output='headphones')")
    until(speakers, "audio.generation == 2")
    assert heard(speakers, 440)[0] > 0.01


def test_a_built_in_song_is_as_loud_streamed_as_played_whole(open_speakers):
    speakers = open_speakers()
    speakers.ask("(tune := audio.track(tone, 1000)).play(), stream(1060)")
    whole, streamed = heard(speakers, 1000, 1060)
    assert abs(20 * np.log10(streamed / whole)) < 1


def test_the_loudest_pile_up_stays_within_full_scale_and_then_recovers(open_speakers):
    speakers = open_speakers()
    speakers.ask(f"[settings.set('audio.' + each, 1) for each in ('master', 'music')], {TUNE}")
    speakers.ask("stream()")
    (alone,) = heard(speakers, 440)
    pile = "[audio.play(tone, 210, 0.4 + n / 1000, pan=-1) for n in range(8) for _ in range(4)]"
    speakers.process.stdin.write(f"{pile} and None\n")
    speakers.process.stdin.flush()
    assert 0.3 < np.abs(speakers.listen(2.5)).max() <= 1
    assert heard(speakers, 440)[0] == pytest.approx(alone, rel=0.05)


def test_no_silence_lies_between_two_songs(open_speakers):
    speakers = open_speakers()
    speakers.ask("album('800', '1200')")
    sound = speakers.listen(4.5)
    loud = np.flatnonzero(np.abs(sound) > 0.005)
    assert np.diff(loud).max() < RATE // 500
    assert strength(sound[loud[0] :][: RATE // 4], 800) > 0.01
    assert strength(sound[: loud[-1]][-RATE // 4 :], 1200) > 0.01
    assert speakers.ask("streams[-1].playing") == "False"
