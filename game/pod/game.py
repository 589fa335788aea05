"""The game: the desk with the device on it, and the keys that work everywhere on it."""

from game.engine.game import Game
from game.engine.input.events import Action
from game.engine.journal import Achievement
from game.pod.achievements import achievements
from game.pod.shell.desk import Desk
from game.pod.shell.display import Display

HOME = "home"  # saved in place of an app's id


class PodGame(Game):
    id = "pod"

    def start(self) -> None:
        self.display = Display(self.services, self.surroundings)
        self._desk = self.add(Desk(self.display, self.leave, self.leave_label))
        self.display.start()
        self._resumable = self.display.system.load("app", str)

    def resume(self) -> None:
        if self._resumable == HOME:
            self.display.go_home()
        elif self._resumable in self.display.system.layout.installed:
            self.display.open_app(self._resumable)

    def left_off(self) -> str:
        app = self.display.app
        return f"正在用{self.display.system.apps[app].title}" if app else ""

    def achievements(self) -> list[Achievement]:
        return achievements(self.display.system)

    def save(self) -> None:
        display = self.display
        display.save()
        display.system.save("app", None if display.locked else display.app or HOME)

    def suspend(self) -> None:
        self.display.pause()

    def describe(self) -> dict[str, object]:
        display, layout = self.display, self.display.system.layout
        shell = {"app": display.app, "locked": display.locked, "editing": display.home.editing}
        home = {"grid": layout.grid, "dock": layout.dock, "pages": layout.pages}
        badges = {app: count for app in layout.installed if (count := display.system.badge(app))}
        news = {
            "badges": badges,
            "notices": [each.title for each in display.system.notice_board.notices],
        }
        return shell | home | {"page": display.home.pager.page} | news | display.front.describe()

    def on_action(self, action: Action) -> bool:
        display = self.display
        command = {
            "ui.back": display.press_home if display.app else self.leave,
            "home": display.press_home,
            "notice": display.open_banner,
            "lock": display.lock,
            "view": self._desk.toggle_view,
        }.get(action.id)
        if command and action.pressed:
            command()
        return command is not None
