"""The game: the desk with the device on it, and the keys that work everywhere on it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.engine.achievements import Achievement
from game.engine.game import Game
from game.engine.input.events import Action
from game.pod.achievements import achievements
from game.pod.music.tags import KNOWN
from game.pod.shell.desk import Desk
from game.pod.shell.display import Display

HOME = "home"  # saved in place of an app's id
VOLUME_KEYS = {"volume_down": -1, "volume_up": 1}


class PodGame(Game):
    id = "pod"

    def start(self) -> None:
        self.display = Display(self.services, self.surroundings)
        self._desk = self.add(Desk(self.display, self.leave, self.leave_label))
        self.display.start()
        self.services.music.on_screen = True
        self.cleanup.callback(setattr, self.services.music, "on_screen", False)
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
        self.services.music.save()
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
        page = {"page": display.home.pager.page}
        return shell | home | page | news | self._describe_music() | display.front.describe()

    def _describe_music(self) -> dict[str, object]:
        player = self.services.music
        title = self.display.system.library.song(player.current).title
        song = {"title": title, "position": round(player.position, 3)} if player.current else None
        return {
            "playing": song if player.playing else None,
            "paused": None if player.playing else song,
            "shuffle": player.queue.shuffled,
            "repeat": player.queue.repeat,
            "volume": self.services.settings.number("audio.master"),
        }

    def on_drop(self, files: Sequence[Path]) -> bool:
        """Songs that are dropped on the home or lock screen go to the music app."""
        if self.display.app or not any(file.suffix.lower() in KNOWN for file in files):
            return False
        self.display.open_app("music")
        return "music" in self.display.system.layout.installed and self.desktop.input.drop(files)

    def on_action(self, action: Action) -> bool:
        display, player = self.display, self.services.music
        if action.id in VOLUME_KEYS:
            if not action.released:
                display.volume.nudge(VOLUME_KEYS[action.id])
            return True
        commands: dict[str, Callable[[], object]] = {
            "ui.back": display.press_home if display.app else self.leave,
            "home": display.press_home,
            "notice": display.open_banner,
            "lock": display.lock,
            "controls": display.toggle_controls,
            "play": player.toggle,
            "previous_song": partial(player.skip, -1),
            "next_song": partial(player.skip, 1),
            "view": self._desk.toggle_view,
        }
        command = commands.get(action.id)
        if command and action.pressed:
            command()
        return command is not None
