"""设置: the same choices as the edit panel, a page for each subject."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial

from game.engine.geometry import Rect
from game.engine.text.learned import LearnedWords
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.layout import Column
from game.engine.ui.widget import Widget
from game.pod.system import System
from game.pod.ui import preferences
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import CardCell, Cell, Group, Inset, Sheet, padded
from game.pod.ui.choices import setting_row
from game.pod.ui.page import App, AppPage, BarButton, NavBar
from game.pod.ui.swipe import SwipeRow, offer_undo
from game.pod.ui.theme import CAPTION, GAP, TARGET
from models_procedural.color import WHITE, mix, rgb

Section = Callable[[System], list[Widget]]

# Each subject's title, symbol, colour and section; the apps and the keyboard have their own.
SUBJECTS: dict[str, tuple[str, str, str, Section | None]] = {
    "wallpaper": ("壁纸", "picture", "#32ade6", preferences.wallpapers),
    "display": ("显示与外观", "star", "#007aff", preferences.display),
    "sound": ("声音", "speaker", "#ff3b30", preferences.sound),
    "apps": ("应用与程序坞", "grid", "#5856d6", None),
    "games": ("游戏难度", "sliders", "#ff9500", preferences.difficulty),
    "keyboard": ("键盘", "keys", "#34c759", None),
    "about": ("关于本机", "info", "#8e8e93", preferences.about),
}


def _badge(symbol: str, code: str, pen: Canvas, rect: Rect, _: Widget) -> None:
    pen.box(rect.inset(4), mix(rgb(code), WHITE, 0.2), to=rgb(code), radius=14)
    draw_symbol(pen, symbol, rect.center, 30, WHITE)


class _KeyboardPage(AppPage):
    """The words that the on-screen keyboard has learnt."""

    legend = (("{remove}", "删除"), ("Ctrl + Z", "撤销删除"))

    def __init__(self, app: App) -> None:
        self._profile, self._words = app.system.services.profile, list[tuple[str, str]]()
        self._rows, self._count = (
            ListView(0, TARGET + 4, self._row),
            Label(size=CAPTION, muted=True),
        )
        self._clear = BarButton("清空", partial(self._forget, None), name="clear")
        learns = padded(Group(setting_row(app.system.settings, "keyboard.learns")), GAP)
        body = Column(Widget(), learns, padded(self._count, 36), Inset(self._rows).growing())
        super().__init__(app, "settings.keyboard", NavBar("键盘", self._clear), body)

    def describe(self) -> dict[str, object]:
        return {"words": [word for word, _ in self._words]}

    def on_show(self) -> None:
        self._words = list(LearnedWords.load(self._profile).words().items())
        self._rows.reload(count := len(self._words))
        self._clear.enabled = bool(count)
        self._count.text = (
            f"记住了 {count} 个词，只存在这台电脑上。向左滑可以删除。"
            if count
            else "在屏幕键盘上选过的词，下次会排在前面。"
        )

    def _row(self, index: int) -> Widget:
        word, spelling = self._words[index]
        forget = partial(self._forget, word)
        cell = CardCell(word, lambda: row.open(), name=f"word.{word}", value=spelling, symbol="")
        row: SwipeRow = SwipeRow(cell, forget)
        return row

    def _forget(self, word: str | None) -> None:
        """One word, or all."""

        def keep(words: LearnedWords) -> None:
            words.save(self._profile)
            self.on_show()

        before = LearnedWords.load(self._profile)
        after = deepcopy(before) if word else LearnedWords()
        after.forget(word or "")
        keep(after)
        offer_undo(self, f"已删除“{word}”" if word else "已清空记住的词", partial(keep, before))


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
        if subject == "keyboard":
            self.open(_KeyboardPage(self))
            return
        title, _, _, section = SUBJECTS[subject]
        body = Sheet(*section(self.system)) if section else preferences.AppManager(self.system)
        self.open(AppPage(self, f"settings.{subject}", NavBar(title), body))
