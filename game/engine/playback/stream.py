"""One song on its way to the speakers: decoded on a thread, and queued in a `UserDataAudio`."""

import time
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from panda3d.core import AudioSound, UserDataAudio

from game.engine.errors import PlayerError
from game.engine.playback.sources import Chunks, Source
from game.engine.sound.audio import Audio

AHEAD = 6.0  # seconds decoded in advance, which is as long a stall of the main thread as it rides
JOIN_SECONDS = 0.5  # before its end, the next song may be queued behind it
FASTEST = 1.005  # a sound card's clock against the computer's
LONGEST_BACKLOG = 30.0  # seconds; a script may run further ahead of a real device than that


class Stream:
    """Plays from `start` seconds until it is closed. A negative start is silence until zero.

    Its position is the sound device's. With no device, or under a script, it is the sum of the
    steps; the song is decoded all the same, so that it ends, or fails, at the same place.
    """

    def __init__(self, audio: Audio, source: Source, start: float, *, scripted: bool) -> None:
        self._audio, self.source, self._scripted = audio, source, scripted
        self._thread = ThreadPoolExecutor(1, "stream")
        self.position = start
        self.error = ""  # why it ends early
        self._sound: AudioSound | None = None
        self._open()

    @property
    def started(self) -> bool:
        """Whether there has been anything to hear yet."""
        return self._decoded > self._start

    @property
    def end(self) -> float:
        """Where it ends, once it has all been decoded."""
        return self._decoded

    @property
    def joinable(self) -> bool:
        """Whether a device is about to play the last of it."""
        playing = not self._scripted and self._pending is None and self._heard() is not None
        return playing and 0 < self._decoded - self.position < JOIN_SECONDS

    @property
    def finished(self) -> bool:
        return self._pending is None and self.position >= self._decoded

    def update(self, dt: float) -> None:
        if self._generation != self._audio.generation:  # the device has changed
            self._release()
            self._open()
        self._feed()
        heard = None if self._scripted else self._heard()
        self.position = min(self.position + dt if heard is None else heard, self._decoded)

    def close(self) -> None:
        self._release()
        self._thread.shutdown(wait=False)

    def _open(self) -> None:
        self._generation = self._audio.generation
        self._start = self._decoded = self.position
        self._origin = self.position  # the time in this song at which its sound began
        self._chunks = self._padded(self._start)
        self._pending: Future[NDArray[np.int16] | None] | None = self._request()
        self._samples = UserDataAudio(self.source.rate, 2, True)
        self._began = 0.0

    def follow(self, last: "Stream") -> None:
        """Take over a joinable stream's sound, so that not a sample lies between the two songs."""
        self._samples, self._sound, self._began = last._samples, last._sound, last._began
        self._origin, self.position = last._origin - last.end, last.position - last.end
        last._sound = None

    def _release(self) -> None:
        if self._sound:
            self._sound.stop()
            self._sound = None
        self._thread.submit(self._chunks.close)

    def _padded(self, start: float) -> Chunks:
        chunks = self.source.chunks(max(0.0, start))
        if start < 0 and (first := next(chunks, None)) is not None:
            yield np.pad(first, ((round(-start * self.source.rate), 0), (0, 0)))
        yield from chunks

    def _request(self) -> Future[NDArray[np.int16] | None]:
        return self._thread.submit(next, self._chunks, None)

    def _feed(self) -> None:
        pending = self._pending
        if not pending or self._decoded > self.position + AHEAD:
            return
        if not (self._scripted or pending.done()):
            return
        try:
            chunk = pending.result()
        except PlayerError as error:
            chunk, self.error = None, str(error)
        if chunk is None:
            self._pending = None
            return
        self._pending = self._request()
        self._queue(chunk)
        self._decoded += len(chunk) / self.source.rate

    def _queue(self, chunk: NDArray[np.int16]) -> None:
        heard = self._heard() if self.started or self._sound else self._start
        if heard is not None and self._decoded - heard < LONGEST_BACKLOG:
            self._samples.append(chunk.tobytes())  # type: ignore[call-overload]
        if not (self.started or self._sound):
            self._sound, self._began = self._audio.stream(self._samples), time.monotonic()
            if self._sound:
                self._sound.play()

    def _heard(self) -> float | None:
        if not self._sound or self._sound.status() != AudioSound.PLAYING:
            return None
        # A device that has been unplugged swallows its queue at once; time does not.
        return self._origin + min(
            self._sound.get_time(), FASTEST * (time.monotonic() - self._began)
        )
