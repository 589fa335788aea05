"""Plays synthesised sounds: samples become WAV files on a RAM disk, which Panda then loads."""

import io
import itertools
import math
import time
import wave
import weakref
from collections.abc import Callable, Hashable
from typing import NamedTuple

import msgspec
import numpy as np
from panda3d.core import (
    AudioManager,
    AudioSound,
    Filename,
    MovieAudio,
    VirtualFileMountRamdisk,
    VirtualFileSystem,
)

from game.engine.geometry import clamp
from game.engine.jobs import Jobs
from game.engine.settings import Settings
from game.engine.sound.sound_device import PROBE_SECONDS, SoundDevice
from models_procedural.mastering import master_cue, master_tune, peak
from models_procedural.synth import RATE, Samples

Maker = Callable[..., Samples]

VOICES = 4  # how often one effect can overlap itself
RATE_STEPS = 8  # up to the natural rate
MOUNT = "/synth"
STREAM_VOLUME = 0.5  # recorded songs are mastered far louder than the games' own
CENTRE_GAIN = 0.6  # what each speaker gets of a mono sound
BLOCK = RATE // 20  # samples to each entry of a cue's `peaks`
LATENCY = 0.1  # seconds by which the device may lag
RECOVERY = 1.0  # how much of the full volume comes back in a second, after ducking


def as_stream(tune: Samples) -> Samples:
    """A synthesised tune that, streamed in stereo, is as loud as it would be as a track."""
    sound = master_tune(tune)
    sound *= CENTRE_GAIN / STREAM_VOLUME
    return sound


def _wav(sound: Samples) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for start in range(0, len(sound), RATE):  # by the second, so that music needs no big copies
            file.writeframes(
                (np.clip(sound[start : start + RATE], -1, 1) * 32767).astype("<i2").data
            )
    return data.getvalue()


class _Cue(msgspec.Struct):
    file: Filename
    peaks: list[float]  # the highest sample still to come, from each block on
    voices: list[AudioSound] = []


class _Ringing(msgspec.Struct, frozen=True):
    """A cue that is being heard."""

    cue: _Cue
    began: float
    volume: float
    rate: float

    def peak(self, now: float) -> float:
        block = int(max(0.0, now - self.began - LATENCY) * self.rate * RATE / BLOCK)
        return self.volume * self.cue.peaks[block] if block < len(self.cue.peaks) else 0.0


class _Rendered(NamedTuple):
    wav: bytes
    seconds: float
    peak: float


class Track:
    """A long sound. It is made in the background and obeys its orders once it is ready."""

    def __init__(self, loop: bool, volume: float, music: bool) -> None:
        self.ready = self.hushed = False
        self.music = music
        self._sound: AudioSound | None = None
        self._loop, self._volume, self._rate = loop, volume, 1.0
        self._playing, self._start, self._closed = False, 0.0, False
        self._seconds = self._peak = 0.0
        self._since = 0.0  # when it was at `_start`
        self._load: Callable[[], AudioSound] | None = None
        self._free: Callable[[], object] = lambda: None

    def attach(
        self, load: Callable[[], AudioSound], free: Callable[[], object], made: _Rendered
    ) -> None:
        self.ready, self._load, self._free = True, load, free
        self._seconds, self._peak = made.seconds, made.peak
        self._load_sound()
        if self._closed:
            self.close()
        elif self._playing:
            self.play(self._start)

    def reload(self) -> None:
        """Go on, on a new device, from where it would be by now."""
        if self._sound:
            reached = self._reached()
            self._load_sound()
            if self._playing and reached < self._seconds:
                self.play(reached)

    def _load_sound(self) -> None:
        assert self._load
        self._sound = self._load()
        self._sound.set_loop(self._loop)
        self.adjust()

    def _reached(self) -> float:
        """By the computer's clock, which goes on when the device's has stopped."""
        seconds = self._start + (time.monotonic() - self._since) * self._rate
        return seconds % self._seconds if self._loop and self._seconds else seconds

    @property
    def position(self) -> float | None:
        """Seconds played, by the sound device's clock; None when no device is playing it."""
        if self._sound and self._sound.status() == AudioSound.PLAYING:
            return self._sound.get_time()
        return None

    @property
    def peak(self) -> float:
        return self._peak * self._volume if self._playing and not self.hushed else 0.0

    def play(self, start: float | None = None) -> None:
        """Play from `start` seconds, or go on from the last pause."""
        if start is None and self._playing:
            return
        self._playing, self._start = True, self._start if start is None else start
        self._since = time.monotonic()
        if self._sound:
            self._sound.set_time(self._start)
            self._sound.play()

    def pause(self) -> None:
        if self._playing and self._sound:
            self._start = self.position or 0.0
            self._sound.stop()
        self._playing = False

    def adjust(self, *, volume: float | None = None, rate: float | None = None) -> None:
        if rate and self._playing and self._sound:
            self._start, self._since = self._reached(), time.monotonic()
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
    """A sound is named by its maker and the maker's arguments, and is mastered as it is made.

    The mix never clips: when the peaks of all that plays could add up to more than full scale,
    everything is turned down by that much, and then comes back.
    """

    def __init__(
        self, effects: AudioManager, music: AudioManager, settings: Settings, jobs: Jobs
    ) -> None:
        self._settings, self._jobs = settings, jobs
        self._files = VirtualFileSystem.get_global_ptr()
        self._files.mount(VirtualFileMountRamdisk(), MOUNT, 0)
        self._serial = itertools.count()
        silence = self._write(_wav(np.zeros(PROBE_SECONDS * RATE, np.float32)))
        self._device = SoundDevice(effects, music, silence)
        self._cues: dict[Hashable, _Cue] = {}
        self._ringing: dict[int, _Ringing] = {}  # by the voice's id
        self._tracks: weakref.WeakSet[Track] = weakref.WeakSet()
        self._streams: list[AudioSound] = []
        self._hushed = False
        self._ducked, self._ducked_at = 1.0, 0.0  # the share of the volume that is left
        settings.watch("audio.", self._apply_volumes)
        self._apply_volumes()

    @property
    def works(self) -> bool:
        """Whether there is a device to play on."""
        return self._device.works

    @property
    def generation(self) -> int:
        """How often the device has been opened anew, which ends every stream."""
        return self._device.generation

    def play(
        self,
        make: Maker,
        *arguments: Hashable,
        volume: float = 1.0,
        rate: float = 1.0,
        pan: float = 0.0,
    ) -> None:
        """Play a short effect, made on first use. `pan` runs from -1 (left) to 1 (right)."""
        # Slowed, a cue may sink below what a laptop plays, so each step of rate has its own copy.
        slowed = clamp(math.floor(rate * RATE_STEPS), 1, RATE_STEPS) / RATE_STEPS
        key = (make, arguments, slowed)
        if key not in self._cues:
            sound = master_cue(make(*arguments), slowed)
            blocks = np.maximum.reduceat(np.abs(sound), np.arange(0, len(sound), BLOCK))
            peaks = np.maximum.accumulate(blocks[::-1])[::-1]
            self._cues[key] = _Cue(self._write(_wav(sound)), peaks.tolist())
        cue = self._cues[key]
        voice = cue.voices.pop(0) if len(cue.voices) == VOICES else self._load(cue.file, False)
        cue.voices.append(voice)
        self._ringing[id(voice)] = _Ringing(cue, time.monotonic(), volume, rate)
        self._duck()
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
        track = Track(loop, volume, music)
        track.hushed = music and self._hushed
        self._tracks.add(track)

        def render() -> _Rendered:
            sound = (master_tune if music else master_cue)(make(*arguments))
            return _Rendered(_wav(sound), len(sound) / RATE, peak(sound))

        def attach(made: _Rendered) -> None:
            file = self._write(made.wav)

            def free() -> None:
                self._manager(music).uncache_sound(file)
                self._files.delete_file(file)

            track.attach(lambda: self._load(file, music), free, made)

        self._jobs.run(render, attach)
        return track

    def stream(self, source: MovieAudio) -> AudioSound | None:
        """Music that is read as it plays; None with no sound device."""
        if not self.works:
            return None
        sound = self._device.music.get_sound(source, False, AudioManager.SM_stream)
        sound.set_volume(STREAM_VOLUME)
        self._streams.append(sound)
        self._duck()
        return sound

    def hush_music(self, hushed: bool) -> None:
        """Silence the games' own music, while the player's songs take its place."""
        self._hushed = hushed
        for track in self._tracks:
            track.hushed = hushed and track.music
            track.adjust()

    def update(self) -> None:
        generation = self.generation
        self._device.update()
        if self.generation != generation:
            self._apply_volumes()
            self._ringing.clear()
            for cue in self._cues.values():
                cue.voices.clear()
            for track in self._tracks:
                track.reload()
        self._streams = [each for each in self._streams if each.status() == AudioSound.PLAYING]
        self._duck()

    def _duck(self) -> None:
        now, (effects, music) = time.monotonic(), self._volumes()
        worst = 0.0
        for key, ringing in tuple(self._ringing.items()):
            if level := ringing.peak(now):
                worst += effects * level
            else:
                del self._ringing[key]
        for track in self._tracks:
            worst += track.peak * (music if track.music else effects)
        for stream in self._streams:
            worst += music * stream.get_volume()
        ducked = min(1 / max(1.0, worst), self._ducked + RECOVERY * (now - self._ducked_at))
        self._ducked_at = now
        if ducked != self._ducked:
            self._ducked = ducked
            self._apply_volumes()

    def _write(self, data: bytes) -> Filename:
        file = Filename(f"{MOUNT}/{next(self._serial)}.wav")
        self._files.write_file(file, data, False)
        return file

    def _manager(self, music: bool) -> AudioManager:
        return self._device.music if music else self._device.effects

    def _load(self, file: Filename, music: bool) -> AudioSound:
        return self._manager(music).get_sound(file, not music, AudioManager.SM_sample)

    def _volumes(self) -> tuple[float, float]:
        number = self._settings.number
        master = number("audio.master")
        return master * number("audio.effects"), master * number("audio.music")

    def _apply_volumes(self) -> None:
        for music, volume in enumerate(self._volumes()):
            self._manager(bool(music)).set_volume(volume * self._ducked)
