"""Plays synthesised sounds: samples become WAV files on a RAM disk, which Panda then loads."""

import io
import itertools
import wave
import weakref
from collections.abc import Callable, Hashable

import numpy as np
from panda3d.core import (
    AudioManager,
    AudioSound,
    Filename,
    MovieAudio,
    VirtualFileMountRamdisk,
    VirtualFileSystem,
)

from game.engine.jobs import Jobs
from game.engine.settings import Settings
from models_procedural.synth import RATE, Samples

Maker = Callable[..., Samples]

VOICES = 4  # how often one effect can overlap itself
MOUNT = "/synth"


def _wav(sound: Samples) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for start in range(0, len(sound), RATE):  # by the second, so that music needs no big copies
            file.writeframes(
                (np.clip(sound[start : start + RATE], -1, 1) * 32767).astype("<i2").data
            )
    return data.getvalue()


class Track:
    """A long sound. It is made in the background and obeys its orders once it is ready."""

    def __init__(self, loop: bool, volume: float) -> None:
        self.ready = self.hushed = False
        self._sound: AudioSound | None = None
        self._loop, self._volume, self._rate = loop, volume, 1.0
        self._playing, self._start, self._closed = False, 0.0, False
        self._free: Callable[[], object] = lambda: None

    def attach(self, sound: AudioSound, free: Callable[[], object]) -> None:
        self.ready, self._sound, self._free = True, sound, free
        sound.set_loop(self._loop)
        self.adjust()
        if self._closed:
            self.close()
        elif self._playing:
            self.play(self._start)

    @property
    def position(self) -> float | None:
        """Seconds played, by the sound device's clock; None when no device is playing it."""
        if self._sound and self._sound.status() == AudioSound.PLAYING:
            return self._sound.get_time()
        return None

    def play(self, start: float | None = None) -> None:
        """Play from `start` seconds, or go on from the last pause."""
        if start is None and self._playing:
            return
        self._playing, self._start = True, self._start if start is None else start
        if self._sound:
            self._sound.set_time(self._start)
            self._sound.play()

    def pause(self) -> None:
        if self._playing and self._sound:
            self._start = self.position or 0.0
            self._sound.stop()
        self._playing = False

    def adjust(self, *, volume: float | None = None, rate: float | None = None) -> None:
        self._volume = self._volume if volume is None else volume
        self._rate = rate or self._rate
        if self._sound:
            self._sound.set_volume(0 if self.hushed else self._volume)
            self._sound.set_play_rate(self._rate)

    def close(self) -> None:
        self.pause()
        self._closed = True
        if self._sound:
            self._sound = None
            self._free()


class Audio:
    """A sound is named by its maker and the maker's arguments."""

    def __init__(
        self, effects: AudioManager, music: AudioManager, settings: Settings, jobs: Jobs
    ) -> None:
        self._effects, self._music, self._settings, self._jobs = effects, music, settings, jobs
        self._files = VirtualFileSystem.get_global_ptr()
        self._files.mount(VirtualFileMountRamdisk(), MOUNT, 0)
        self._serial = itertools.count()
        self._voices: dict[Hashable, list[AudioSound]] = {}
        self._tunes: weakref.WeakSet[Track] = weakref.WeakSet()
        self._hushed = False
        self.generation = 0  # how often the device has been opened anew
        music.set_concurrent_sound_limit(0)
        settings.watch("audio.", self._apply_volumes)
        self._apply_volumes()

    @property
    def works(self) -> bool:
        """Whether there is a device to play on."""
        return self._effects.is_valid()

    def play(
        self,
        make: Maker,
        *arguments: Hashable,
        volume: float = 1.0,
        rate: float = 1.0,
        pan: float = 0.0,
    ) -> None:
        """Play a short effect, made on first use. `pan` runs from -1 (left) to 1 (right)."""
        key = (make, arguments)
        if key not in self._voices:
            file = self._write(_wav(make(*arguments)))
            self._voices[key] = [self._load(self._effects, file) for _ in range(VOICES)]
        voices = self._voices[key]
        voices.append(voice := voices.pop(0))
        voice.set_volume(volume)
        voice.set_play_rate(rate)
        voice.set_3d_attributes(pan * 0.9, 0.4, 0, 0, 0, 0)
        voice.play()

    def track(
        self,
        make: Maker,
        *arguments: Hashable,
        loop: bool = True,
        volume: float = 1.0,
        music: bool = True,
    ) -> Track:
        """A track, not yet playing; `close` it when done. Ambience passes `music=False`."""
        track = Track(loop, volume)
        manager = self._music if music else self._effects
        if music:
            track.hushed = self._hushed
            self._tunes.add(track)

        def attach(data: bytes) -> None:
            file = self._write(data)

            def free() -> None:
                manager.uncache_sound(file)
                self._files.delete_file(file)

            track.attach(self._load(manager, file), free)

        self._jobs.run(lambda: _wav(make(*arguments)), attach)
        return track

    def stream(self, source: MovieAudio) -> AudioSound | None:
        """Music that is read as it plays; None with no sound device."""
        if not self._music.is_valid():
            return None
        return self._music.get_sound(source, False, AudioManager.SM_stream)

    def hush_music(self, hushed: bool) -> None:
        """Silence the games' own music, while the player's songs take its place."""
        self._hushed = hushed
        for track in self._tunes:
            track.hushed = hushed
            track.adjust()

    def update(self) -> None:
        self._effects.update()
        self._music.update()

    def _write(self, data: bytes) -> Filename:
        file = Filename(f"{MOUNT}/{next(self._serial)}.wav")
        self._files.write_file(file, data, False)
        return file

    def _load(self, manager: AudioManager, file: Filename) -> AudioSound:
        return manager.get_sound(file, manager is self._effects, AudioManager.SM_sample)

    def _apply_volumes(self) -> None:
        master = self._settings.number("audio.master")
        self._effects.set_volume(master * self._settings.number("audio.effects"))
        self._music.set_volume(master * self._settings.number("audio.music"))
