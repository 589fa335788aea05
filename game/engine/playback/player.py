"""The music player. It is a service, so it plays on when the screen that started it has closed."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from game.engine.playback.queue import Queue, Repeat
from game.engine.playback.sources import DAMAGED, Source
from game.engine.playback.stream import Stream
from game.engine.saves.storage import Store
from game.engine.sound.audio import Audio

QUEUE_KEY, PLACE_KEY = "playback/queue", "playback/place"
RESTART_SECONDS = 3.0  # later than this, "previous" goes back to the start of the same song
AUTOSAVE_SECONDS = 15.0
CUT_SHORT = "文件不完整，后面的部分读不出来"
LEAST_SHARE, LEEWAY_SECONDS = 0.9, 2.0  # of its stated length, which a whole song reaches


class Songs(Protocol):
    """What the player is told of the songs that it knows by id."""

    def source(self, song: str) -> Source: ...

    def seconds(self, song: str) -> float: ...

    def caption(self, song: str) -> str: ...

    def close(self) -> None: ...


class Failure(NamedTuple):
    song: str
    reason: str
    skipped: bool  # the queue went on without it; otherwise the listener had chosen that very song


class MusicPlayer:
    """While it plays, the games' own music is silent."""

    def __init__(self, audio: Audio, profile: Store, rng: random.Random, *, scripted: bool) -> None:
        self._audio, self._profile, self._rng, self._scripted = audio, profile, rng, scripted
        self.songs: Songs | None = None
        self.queue = Queue()
        self.queue_version = 0  # counts its changes
        self.current = ""
        self.position = 0.0
        self.failure: Failure | None = None  # until whoever tells the listener clears it
        self.on_screen = False  # some game is showing what it plays
        self._announced = ("", False)
        self.sleep_in = math.inf  # seconds of play until it pauses
        self._stream: Stream | None = None
        self._direction = 0  # in which to pass over a song that fails; 0 to stop at it
        self._failed_in_a_row = 0
        self._unsaved = 0.0

    def attach(self, songs: Songs) -> None:
        """Take up the saved queue, paused."""
        self.songs = songs
        self.queue = self._profile.load(QUEUE_KEY, Queue) or Queue()
        self.current, self.position = self._profile.load(PLACE_KEY, tuple[str, float]) or ("", 0.0)

    def detach(self) -> None:
        self.pause()
        if self.songs:
            self.songs.close()
        self.songs, self.queue, self.current = None, Queue(), ""
        self.failure, self.sleep_in = None, math.inf

    @property
    def playing(self) -> bool:
        return self._stream is not None

    def play(self, songs: Sequence[str], first: str | None = None) -> None:
        """Queue these, and start with `first`; without one, shuffle them."""
        self._failed_in_a_row = 0
        self.queue.shuffled |= first is None
        self.queue.fill(songs, first or "", self._rng)
        self._save_queue()
        if not (self.playing and first == self.current):
            self._start(first or self.queue.order[0], 0, direction=int(first is None))

    def jump_to(self, song: str) -> None:
        self._start(song, 0, direction=0)

    def play_next(self, song: str) -> None:
        self.queue.insert(song, self.current)
        self._save_queue()
        if not self.current:
            self._cue(song, 0)

    def remove(self, song: str) -> None:
        if song == self.current:
            following = self.queue.after(song, 1)
            if following and following != song:
                self._move_to(following, 0, direction=1)
            else:
                self.pause()
                self._cue(next((each for each in self.queue.order if each != song), ""), 0)
        self.queue.remove(song)
        self._save_queue()

    def restore(self, queue: Queue) -> None:
        """Take back a removal."""
        self.queue = queue
        self._save_queue()
        if not self.current:
            self._cue(queue.order[0], 0)

    def resume(self) -> None:
        if self.current and not self.playing:
            self._start(self.current, self.position, direction=0)

    def pause(self) -> None:
        if self._stream:
            self._stream.close()
            self._stream = None
            self._audio.hush_music(False)
            self.save()

    def toggle(self) -> None:
        (self.pause if self.playing else self.resume)()

    def seek(self, seconds: float) -> None:
        if self.songs and self.current:
            seconds = max(0.0, min(seconds, self.songs.seconds(self.current)))
            self._move_to(self.current, seconds, direction=1)

    def skip(self, step: int, *, restart: bool = True) -> None:
        """To the next song or the previous. The ends of the queue are joined."""
        order, self._failed_in_a_row = self.queue.order, 0
        if restart and step < 0 and self.position > RESTART_SECONDS:
            self.seek(0)
        elif order:
            self._move_to(self.queue.after(self.current, step) or order[min(step, 0)], 0, step)

    def set_shuffled(self, shuffled: bool) -> None:
        self.queue.shuffle(shuffled, self.current, self._rng)
        self._save_queue()

    def set_repeat(self, repeat: Repeat) -> None:
        self.queue.repeat = repeat
        self._save_queue()

    def update(self, dt: float) -> None:
        if not (stream := self._stream):
            return
        stream.update(dt)
        self.position = max(0.0, stream.position)  # below zero while the last song ends
        self.sleep_in -= dt
        self._unsaved += dt
        if self.sleep_in <= 0:
            self.sleep_in = math.inf
            self.pause()
        elif stream.finished:
            self._go_on(stream)
        elif stream.joinable and not self._fault(stream):
            self._join(stream)
        elif self._unsaved > AUTOSAVE_SECONDS:
            self.save()

    def take_news(self) -> str:
        """A line for the listener, as the song goes out of sight or changes there."""
        now = (self.current, self.playing and not self.on_screen)
        before, self._announced = self._announced, now
        if self.on_screen or before == self._announced or not (self.songs and self.current):
            return ""
        return f"♪ {self.songs.caption(self.current)}" if self.playing else "音乐已暂停"

    def save(self) -> None:
        self._unsaved = 0.0
        if self.songs:
            self._profile.save({PLACE_KEY: (self.current, self.position)})

    def _save_queue(self) -> None:
        self.queue_version += 1
        self._profile.save({QUEUE_KEY: self.queue})

    def _cue(self, song: str, position: float) -> None:
        self.current, self.position = song, position
        self.save()

    def _move_to(self, song: str, position: float, direction: int) -> None:
        """It goes on playing, or stays paused."""
        if self.playing:
            self._start(song, position, direction)
        else:
            self._cue(song, position)

    def _start(self, song: str, position: float, direction: int) -> None:
        assert self.songs
        if self._stream:
            self._stream.close()
        source, self._direction = self.songs.source(song), direction
        self._stream = Stream(self._audio, source, position, scripted=self._scripted)
        self._audio.hush_music(True)
        self._cue(song, position)

    def _fault(self, stream: Stream) -> str:
        assert self.songs
        if stream.error or not stream.end:
            return stream.error or DAMAGED
        whole = LEAST_SHARE * self.songs.seconds(self.current) - LEEWAY_SECONDS
        return CUT_SHORT if stream.end < whole else ""

    def _join(self, stream: Stream) -> None:
        """Without a gap, as a live album needs. Songs of different sample rates cannot be."""
        assert self.songs
        song = self.current if self.queue.repeat == "one" else self.queue.after(self.current, 1)
        if song and (source := self.songs.source(song)).rate == stream.source.rate:
            self._stream = Stream(self._audio, source, 0, scripted=False)
            self._stream.follow(stream)
            stream.close()
            self._direction, self._failed_in_a_row = 1, 0
            self._cue(song, 0)

    def _go_on(self, stream: Stream) -> None:
        fault = self._fault(stream)
        unheard = bool(fault) and not stream.started
        step = self._direction if unheard else 1
        self._failed_in_a_row = (self._failed_in_a_row + 1) * unheard
        if fault:
            self.failure = Failure(self.current, fault, skipped=bool(step))
        if not step or self._failed_in_a_row >= max(1, len(self.queue.order)):
            self.pause()
            self._cue(self.current, self.position * bool(stream.error))
        elif self.queue.repeat == "one" and not fault:
            self._start(self.current, 0, direction=1)
        elif following := self.queue.after(self.current, step):
            self._start(following, 0, step)
        else:
            self.pause()
            self._cue(next(iter(self.queue.order), ""), 0)
