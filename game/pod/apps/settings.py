"""设置: the same choices as the edit panel, a page for each subject."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.widget import Widget
from game.pod.system import System
from game.pod.ui import preferences
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import Cell, Group, Sheet
from game.pod.ui.choices import setting_row
from game.pod.ui.page import App, AppPage, NavBar
from models_procedural.color import WHITE, mix, rgb

Section = Callable[[System], list[Widget]]

# Each subject's title, symbol, colour and section; the apps have a sheet of their own.
SUBJECTS: dict[str, tuple[str, str, str, Section | None]] = {
    "wallpaper": ("壁纸", "picture", "#32ade6", preferences.wallpapers),
    "display": ("显示与外观", "star", "#007aff", preferences.display),
    "sound": ("声音", "speaker", "#ff3b30", preferences.sound),
    "apps": ("应用与程序坞", "grid", "#5856d6", None),
    "games": ("游戏难度", "sliders", "#ff9500", preferences.difficulty),
    "about": ("关于本机", "info", "#8e8e93", preferences.about),
}


def _badge(symbol: str, code: str, pen: Canvas, rect: Rect, _: Widget) -> None:
    pen.box(rect.inset(4), mix(rgb(code), WHITE, 0.2), to=rgb(code), radius=14)
    draw_symbol(pen, symbol, rect.center, 30, WHITE)


class SettingsApp(App):
    def start(self) -> None:
        cells = [
            Cell(
                title,
                partial(self._open, subject),
                name=subject,
                picture=partial(_badge, symbol, code),
            )
            for subject, (title, symbol, code, _) in SUBJECTS.items()
        ]
        volume = Group(setting_row(self.system.settings, "audio.master"))
        sheet = Sheet(volume, Group(*cells[:3]), Group(*cells[3:]))
        self.open(AppPage(self, "settings", NavBar("设置"), sheet))

    def _open(self, subject: str) -> None:
        title, _, _, section = SUBJECTS[subject]
        body = Sheet(*section(self.system)) if section else preferences.AppManager(self.system)
        self.open(AppPage(self, f"settings.{subject}", NavBar(title), body))
