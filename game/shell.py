"""The widget that holds the running game, and answers the keys that work everywhere."""

from collections.abc import Sequence
from pathlib import Path

from game.engine.errors import explain
from game.engine.input.events import Action
from game.engine.paths import unused_path
from game.engine.ui.dialogs.dialog import toast
from game.engine.ui.widget import Widget

SONG_KEYS = {"ui.previous_song": -1, "ui.play_song": 0, "ui.next_song": 1}
UNWANTED_DROP = "这个画面用不上拖进来的文件。请先打开要导入它的地方，再拖进来。"


class Shell(Widget):
    hears_all_keys = True

    def on_action(self, action: Action) -> bool:
        if action.pressed and action.id == "ui.fullscreen":
            self.desktop.services.window.toggle_fullscreen()
        elif action.pressed and action.id == "ui.screenshot":
            self._screenshot()
        elif action.pressed and action.id in SONG_KEYS:
            music, step = self.desktop.services.music, SONG_KEYS[action.id]
            if step:
                music.skip(step)
            else:
                music.toggle()
        return action.id in ("ui.fullscreen", "ui.screenshot", *SONG_KEYS)

    def on_drop(self, files: Sequence[Path]) -> bool:
        toast(self.desktop.active_screen or self, UNWANTED_DROP, local=True)
        return True

    def _screenshot(self) -> None:
        services, screen = self.desktop.services, self.desktop.active_screen
        name = f"{services.calendar.now():%Y%m%d-%H%M%S}.png"
        picture = services.window.try_photograph()
        if picture is None:
            toast(screen or self, "截图失败：窗口正在变化，请再试一次")
            return
        try:
            services.folders.screenshots.mkdir(parents=True, exist_ok=True)
            file = unused_path(services.folders.screenshots / name)
            picture.save(file, compress_level=1)
            message = f"截图已保存到 {file}"
        except OSError as error:
            message = f"截图失败：{explain(error)}"
        toast(screen or self, message)
