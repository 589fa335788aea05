"""Which loop is playing."""

from functools import partial

from game.engine.content import load_config
from game.engine.sound.audio import Audio, Track
from models_procedural.rogue.music import Score, music


class Music:
    def __init__(self, audio: Audio) -> None:
        self._audio, self._name = audio, ""
        self._score = load_config("rogue/music.toml", Score)
        self._track: Track | None = None

    def play(self, name: str) -> None:
        """The piece that was paused goes on; any other starts from its beginning."""
        if name != self._name or not self._track:
            self.close()
            self._name, self._track = name, self._audio.track(partial(music, self._score), name)
        self._track.play()

    def pause(self) -> None:
        if self._track:
            self._track.pause()

    def close(self) -> None:
        if self._track:
            self._track.close()
        self._track = None
