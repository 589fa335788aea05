"""The play screen of a guest. Whatever goes wrong in it ends the visit, and nothing more."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.engine.errors import PlayerError
from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.widget import Widget
from game.sandbox.client.ui.host import Host
from game.sandbox.client.ui.play import PlayScreen
from game.sandbox.net.guest import blaming_the_host
from game.sandbox.visit import Visit

SILENCE = 3.0  # seconds without a word from the host, after which the player is told, and again


class Visiting(Widget):
    def __init__(self, game: Host, visit: Visit, ended: Callable[[str], object]) -> None:
        """`ended` is given the reason."""
        super().__init__()
        self._game, self._ended, self._reason = game, ended, ""
        self._client, self._connection = visit.client, visit.connection
        self.play: PlayScreen | None = None
        self._warned = 0.0  # when, in this silence
        self.cleanup.callback(visit.connection.close)

    def begin(self) -> None:
        with self._guarded():
            self.play = self.add(PlayScreen(self._game, self._client))

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with blaming_the_host():
                yield
        except PlayerError as error:
            self.replace()
            self.play, self._reason = None, str(error)

    def advance(self, dt: float) -> None:
        if self.play:
            with self._guarded():
                self._connection.exchange()
                self._mind_silence(self.play)
                self.play.steer(dt)
                super().advance(dt)
                if self.alive:
                    self.desktop.refresh()  # painting may meet the host's nonsense too
        if self._reason and self.alive:
            self._ended(self._reason)

    def _mind_silence(self, play: PlayScreen) -> None:
        now, heard = time.monotonic(), self._connection.heard
        if now - max(heard, self._warned) > SILENCE:
            self._warned = now
            toast(play, "房主那边没有回音，正在等待…")
        elif 0 < self._warned < heard:
            self._warned = 0.0
            toast(play, "连接恢复了")

    def settle(self) -> None:
        """A script waits for answers, and for the land after a leap."""
        client, connection, play = self._client, self._connection, self.play
        if not play:
            return
        with self._guarded():
            connection.wait_for_answers()
            play.catch_up()
            landed = client.land.ready(client.body.x, client.body.y)
            while not landed:
                play.scene.stream()
                connection.wait_for_answers()
                connection.exchange(wait=True)
                play.catch_up()
                play.scene.settle()
                built = play.scene.streamer.progress == 1
                landed = built and client.land.ready(client.body.x, client.body.y)

    def describe(self) -> dict[str, object]:
        if self.play:
            with self._guarded():
                self._client.send_look()
                return self._connection.describe() | self._client.workbench.describe()
        return {}
