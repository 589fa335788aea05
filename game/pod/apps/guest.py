"""Another game of the collection, running on the device's screen."""

from game.engine.game import Game, host
from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.theme import PIXEL
from game.engine.ui.widget import Widget
from game.pod.system import System
from game.pod.ui.page import App, AppPage, NavBar
from game.pod.ui.theme import SCREEN, STATUS_BAR
from models_procedural.color import BLACK

STAGE = Rect(0, STATUS_BAR, SCREEN.w, SCREEN.h - STATUS_BAR - 14)  # clear of the round corners


class _GuestPage(AppPage):
    dark = needs_close_view = True
    navigable = False

    def __init__(self, app: App, game_id: str) -> None:
        self._game_id, self._stage = game_id, Widget().at(STAGE).themed(PIXEL)
        self._stage.clips = True
        self._guest: Game | None = None
        super().__init__(app, game_id, NavBar(""), Widget(self._stage))
        self.bar.visible = False

    def on_resize(self) -> None:
        """In a low window the device is turned on its side, and the game gets all of its screen."""
        self._stage.at(self.bounds if self.bounds.w > SCREEN.w + 1 else STAGE)

    def on_show(self) -> None:
        self._stage.node.find_all_matches("still").detach()
        self._guest = guest = host(self._stage, self._game_id, self.system.go_home, "主屏幕")
        guest.resume()
        keymap = guest.keymap
        keys = ((keymap.label(action), each.label) for action, each in keymap.defaults.items())
        self.legend = tuple((key.partition(" /")[0], what) for key, what in keys if key)[:6]

    def pause(self) -> None:
        if self._guest:
            self._guest.suspend()

    def on_hide(self) -> None:
        """The game is saved and closed, so that only one copy ever holds its save.

        A copy of its scene graph stays, for the closing zoom.
        """
        if self._guest:
            self._guest.node.copy_to(self._stage.node).name = "still"
            self._guest.destroy()
            self._guest = None

    def paint(self, pen: Canvas) -> None:
        if self.bounds.w > SCREEN.w + 1:
            return
        pen.box(Rect(0, 0, SCREEN.w, STAGE.y + 2), BLACK)
        pen.box(Rect(0, STAGE.bottom - 2, SCREEN.w, SCREEN.h - STAGE.bottom + 2), BLACK)


class GuestApp(App):
    def __init__(self, system: System, game_id: str) -> None:
        super().__init__(system)
        self._game_id = game_id

    def start(self) -> None:
        self.open(_GuestPage(self, self._game_id))
