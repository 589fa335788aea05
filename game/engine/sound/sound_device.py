"""The sound device, opened anew when it is unplugged or the system picks another.

The OpenAL in Panda's wheels keeps to the device it first opened, and Panda does not say when that
has gone. But a dead device reports every sound as played at once, so a silent one is kept playing.
"""

import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from panda3d.core import AudioManager, AudioSound, ConfigVariableString, Filename

from game.engine.paths import CONFIG

PROBE_SECONDS = 4  # the length of the silent sound; it is started again half-way
LOOK_SECONDS = 1.0  # between looks at the system's choice of device
RETRY_SECONDS = (0.5, 4.0)  # the first and the longest wait for a device to come back
RETRY_SECONDS_IF_NEVER = 30.0  # on a computer that may have none at all

log = logging.getLogger(__name__)


@contextmanager
def openal_settings() -> Iterator[None]:
    """OpenAL reads its settings as it first opens. No child process may inherit them."""
    ours = "ALSOFT_CONF" not in os.environ
    if ours:
        os.environ["ALSOFT_CONF"] = str(CONFIG / "openal.conf")
    try:
        yield
    finally:
        if ours:
            del os.environ["ALSOFT_CONF"]


def default_output() -> object:
    """Changes when Windows picks another device. Other systems move the sound by themselves."""
    if sys.platform != "win32":
        return None
    import ctypes

    winmm, mapper, get_preferred = ctypes.WinDLL("winmm"), ctypes.c_void_p(0xFFFFFFFF), 0x2015
    device, flags, caps = ctypes.c_uint32(), ctypes.c_uint32(), ctypes.create_string_buffer(84)
    winmm.waveOutMessage(mapper, get_preferred, ctypes.byref(device), ctypes.byref(flags))
    winmm.waveOutGetDevCapsW(ctypes.c_size_t(device.value), caps, len(caps))
    return caps.raw[8:72].decode("utf-16-le", "replace").partition("\0")[0]  # its name


class SoundDevice:
    """Panda's two managers. All their sounds die with them, whenever `generation` goes up."""

    def __init__(self, effects: AudioManager, music: AudioManager, silence: Filename) -> None:
        self.effects, self.music, self.generation, self._silence = effects, music, 0, silence
        self._wanted = ConfigVariableString("audio-library-name").value != "null"
        self._wait = RETRY_SECONDS[0] if self.works else RETRY_SECONDS_IF_NEVER
        self._probe: AudioSound | None = None
        self._begin(time.monotonic())

    @property
    def works(self) -> bool:
        return self.effects.is_valid()

    def update(self) -> None:
        self.effects.update()
        self.music.update()
        now = time.monotonic()
        if self._wanted and (reason := self._trouble(now)):
            worked = self.works
            self.effects.shutdown()  # of every manager; the device closes with the last
            self.effects, self.music = (AudioManager.create_AudioManager() for _ in range(2))
            self.generation += worked or self.works
            if worked or self.works:
                log.info("Sound device %s; now %s", reason, "open" if self.works else "none")
            if self._wait <= RETRY_SECONDS[1] or self.works:
                steady = worked and now - self._opened > RETRY_SECONDS[1]
                self._wait = RETRY_SECONDS[0] if steady else min(2 * self._wait, RETRY_SECONDS[1])
            self._begin(time.monotonic())

    def _begin(self, now: float) -> None:
        self._opened = self._looked = self._probed = now
        self._output, self._probe, self._lost = default_output(), None, False
        self.music.set_concurrent_sound_limit(0)  # ShowBase allows one
        if self.works:
            self._probe = self.effects.get_sound(self._silence, False, AudioManager.SM_sample)
            self._probe.play()

    def _trouble(self, now: float) -> str:
        """Why it must be opened again now; empty if it need not."""
        if now - self._looked >= LOOK_SECONDS:
            self._looked = now
            if default_output() != self._output:
                return "changed"
        if self._probe and not self._lost:
            if now - self._probed > PROBE_SECONDS / 2:
                self._probed = now
                self._probe.play()
            else:
                self._lost = self._probe.status() != AudioSound.PLAYING
        due = now - self._opened >= self._wait  # one that fails as it opens is not tried each frame
        return "lost" if due and (self._lost or not self._probe) else ""
