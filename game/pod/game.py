"""The game: the desk with the device on it, and the keys that work everywhere on it."""

from game.engine.game import Game
from game.engine.input.events import Action
from game.pod.shell.desk import Desk
from game.pod.shell.display import Display


class PodGame(Game):
    id = "pod"

    def start(self) -> None:
        self.display = Display(self.services)
        self._desk = self.add(Desk(self.display, self.leave))
        self.display.start()

    def save(self) -> None:
        self.display.save()

    def suspend(self) -> None:
        self.display.pause()

    def describe(self) -> dict[str, object]:
        display, layout = self.display, self.display.system.layout
        shell = {"app": display.app, "locked": display.locked, "editing": display.home.editing}
        return shell | {"grid": layout.grid, "dock": layout.dock} | display.front.describe()

    def on_action(self, action: Action) -> bool:
        display = self.display
        command = {
            "ui.back": display.press_home if display.app else self.leave,
            "home": display.press_home,
            "lock": display.lock,
            "view": self._desk.toggle_view,
        }.get(action.id)
        if command and action.pressed:
            command()
        return command is not None
