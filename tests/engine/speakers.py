"""A stand-in for a sound card: the real OpenAL mixes into a pipe, which can be unplugged.

When a write fails, OpenAL marks its device as disconnected, just as it does for headphones. Run as
a module, this file plays the lines of standard input on an `Audio` of its own.
"""

import os
import random
import select
import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np

from models_procedural.synth import RATE
from tests.player import ROOT


class Speakers:
    """Float samples pass no limiter of OpenAL's, so a mix that would clip shows it."""

    def __init__(self, folder, *, plugged=True):
        self._socket, self._pipe = folder / "jack", None
        config = folder / "openal.conf"
        config.write_text(
            f"[general]\ndrivers=wave\nchannels=stereo\nsample-type=float32\nfrequency={RATE}\n"
            f"[wave]\nfile={self._socket / 'mix'}\n"
        )
        if plugged:
            self.plug()
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            cwd=ROOT,
            env=os.environ | {"ALSOFT_CONF": str(config), "ALSOFT_DRIVERS": "wave"},
        )

    def close(self):
        self.process.kill()
        self.process.communicate()
        if self._pipe is not None:
            self.unplug()

    def plug(self):
        self._socket.mkdir()
        os.mkfifo(self._socket / "mix")
        self._pipe = os.open(self._socket / "mix", os.O_RDWR)

    def unplug(self):
        (self._socket / "mix").unlink()
        self._socket.rmdir()
        os.close(self._pipe)
        self._pipe = None

    def ask(self, expression):
        self.process.stdin.write(expression + "\n")
        self.process.stdin.flush()
        while not select.select([self.process.stdout], [], [], 0.02)[0]:
            self.listen(0)
        return self.process.stdout.readline().strip()

    def listen(self, seconds):
        """The left channel for that long, or for whatever has been mixed already."""
        data, deadline = b"", time.monotonic() + 30
        while self._pipe is not None and time.monotonic() < deadline:
            waiting = len(data) < 8 * RATE * seconds
            if select.select([self._pipe], [], [], 0.05 * waiting)[0]:
                data += os.read(self._pipe, 1 << 16)
            elif not waiting:
                break
        data = data.rpartition(b"data\xff\xff\xff\xff")[2]  # a WAV header, each time it opens
        return np.frombuffer(data[: len(data) // 8 * 8], "<f4")[::2]


def main():
    from panda3d.core import AudioManager, load_prc_file_data

    from game.engine.jobs import Jobs
    from game.engine.playback.player import MusicPlayer
    from game.engine.playback.sources import Source, synth_source
    from game.engine.playback.stream import Stream
    from game.engine.saves.storage import Store
    from game.engine.settings import Settings
    from game.engine.sound import sound_device
    from game.engine.sound.audio import Audio
    from models_procedural import synth

    def tone(pitch, seconds=20):
        return synth.sine(synth.phase(pitch, seconds))

    def full_scale(start):
        while True:
            yield (tone(300, 1) * 32767).astype(np.int16)[:, None].repeat(2, axis=1)

    def stream(pitch=None):
        source = synth_source(lambda: tone(pitch)) if pitch else Source(RATE, full_scale)
        streams.append(Stream(audio, source, 0, scripted=False))

    def album(*pitches):
        songs = SimpleNamespace(
            source=lambda song: synth_source(lambda: tone(int(song), 1.5)), seconds=lambda _: 1.5
        )
        streams.append(MusicPlayer(audio, Store(None), random.Random(), scripted=False))
        streams[-1].attach(songs)
        streams[-1].play(pitches, pitches[0])

    load_prc_file_data("", "audio-library-name p3openal_audio\nnotify-level-audio fatal")
    system = {"output": "speakers"}
    sound_device.default_output = lambda: system["output"]
    sound_device.RETRY_SECONDS_IF_NEVER = 0.5
    settings, jobs, streams = Settings(Store(None)), Jobs(), []
    audio = Audio(*(AudioManager.create_AudioManager() for _ in range(2)), settings, jobs)
    names = locals()
    while True:
        if select.select([sys.stdin], [], [], 0.01)[0]:
            print(eval(sys.stdin.readline(), names), flush=True)
        jobs.deliver(wait=True)
        audio.update()
        for each in streams:
            each.update(0.01)


if __name__ == "__main__":
    main()
