"""The pod's player in the pause menu, for when the pod is in the bag."""

from functools import partial

from game.engine.playback.player import MusicPlayer
from game.engine.ui.canvas import CENTER
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.layout import Column, Row
from game.sandbox.client.audio.soundscape import carries_pod
from game.sandbox.client.client import Client


class SongControls(Column):
    """It takes no room unless there is a song to play."""

    def __init__(self, player: MusicPlayer, client: Client) -> None:
        self._player = player
        self._play = Button("", player.toggle, name="play_song")
        buttons = (
            Button("上一首", partial(player.skip, -1), name="previous_song"),
            self._play,
            Button("下一首", partial(player.skip, 1), name="next_song"),
        )
        title = Label(self._caption, muted=True, align=CENTER, wraps=False)
        super().__init__(title, Row(*(button.growing() for button in buttons)), gap=2)
        self.visible = bool(self._caption()) and carries_pod(client)
        self.step(0)

    def _caption(self) -> str:
        songs, song = self._player.songs, self._player.current
        return f"♪ {songs.caption(song)}" if songs and song else ""

    def step(self, dt: float) -> None:
        self._play.text = "暂停音乐" if self._player.playing else "播放"
