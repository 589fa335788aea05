"""The first screen: the three modes, and everything to read."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from game.engine.game import Game
from game.engine.geometry import Point, Rect
from game.engine.paths import ASSETS
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Drawing, Label, Picture
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.settings_page import SettingsDialog
from game.engine.ui.layout import Row
from game.engine.ui.theme import Tone
from game.rogue import look, wording
from game.rogue.menus.codex import Codex
from game.rogue.menus.help import help_dialog
from game.rogue.menus.records import RecordsDialog
from game.rogue.menus.start import Start
from game.rogue.modes import TITLES, Mode
from game.rogue.rules.records import best_score
from game.rogue.saves import SavedState
from game.rogue.sprint.lobby import SprintCard
from models_procedural.color import WHITE, fade, mix, rgb
from models_procedural.rogue.title import title_scene

TITLE = "肉鸽方块"
MODES = {
    "classic": ("classic", look.CYAN, "消行、升级、越来越快", "最纯粹的无尽方块"),
    "rogue": ("thunder", rgb("#ff6fd0"), "三选一，组出你的流派", "一路降妖，直到幽都"),
}


class ModeCard(Control):
    def __init__(self, mode: str, status: str, command: Callable[[], object]) -> None:
        super().__init__(TITLES[mode], command, name=mode)
        self._status = status

    def on_hover(self, point: Point | None) -> None:
        if point and self.screen.focus is not self:
            self.screen.set_focus(self)

    def paint(self, pen: Canvas) -> None:
        area, lit = self.bounds, self.screen.focus is self
        icon, color, *lines = MODES[self.name]
        look.draw_glass(pen, area, color, lit=lit)
        centre = (74, area.h / 2 - 16)
        pen.circle(centre, 38, fade(color, 0.3 if lit else 0.1), blur=18)
        look.draw_icon(pen, icon, centre, 92, mix(color, WHITE, 0.25))
        top = area.h / 2 - 56
        pen.text(self.text, 140, top, look.INK, size=32, face=Face.BOLD)
        for number, line in enumerate(lines):
            pen.text(line, 140, top + 43 + 27 * number, look.INK if lit else look.MUTED, size=18)
        pen.box(Rect(22, area.h - 48, area.w - 44, 1), fade(color, 0.3))
        pen.text(self._status, area.w / 2, area.h - 25, color, size=17, align=CENTER)


class Menu(look.MenuScreen):
    def __init__(
        self,
        game: Game,
        saved: SavedState,
        play: Callable[[Mode, bool], object],
        race: Callable[[], object],
    ) -> None:
        """`play` takes a game, and whether it is one to resume."""
        self._saved, self._play = saved, play
        self._backdrop = Picture(self._scene)
        self._motto = Drawing(_paint_motto)
        self._cards = [
            ModeCard(mode, self._status(mode), partial(self._choose, mode)) for mode in MODES
        ]
        self._sprint = SprintCard(game.services, race)
        pages: dict[str, tuple[str, Callable[[], Dialog]]] = {
            "help": ("帮助", lambda: help_dialog(game.keymap)),
            "codex": ("图鉴", lambda: Codex(saved)),
            "records": ("记录", lambda: RecordsDialog(saved, self._replay)),
            "settings": ("设置", lambda: SettingsDialog(game.services, ["rogue"])),
        }
        buttons = [
            Button(text, partial(self._open, make), name=n) for n, (text, make) in pages.items()
        ]
        buttons.append(Button(game.leave_label, game.leave, name="leave"))
        self._buttons = Row(*(button.growing() for button in buttons))
        parts = (self._backdrop, self._motto, *self._cards, self._sprint, self._buttons)
        super().__init__("menu", *parts, theme=look.THEME, back=game.leave)
        self.set_focus(self._cards[0])

    def _open(self, make: Callable[[], Dialog]) -> None:
        self.push(make())

    def _status(self, mode: str) -> str:
        if game := self._saved.unfinished.get(mode):
            return f"有未完成的一局 · {wording.number(game.play.score)} 分"
        best = best_score(self._saved.records, mode)
        return f"最高 {wording.number(best)} 分" if best else "开始第一局"

    def _choose(self, mode: str) -> None:
        if mode not in self._saved.unfinished:
            self._begin(mode)
            return
        game = self._saved.unfinished[mode]
        anew = Button("新的一局", lambda: dialog.close_then(partial(self._begin, mode)), name="new")
        resume = Button(
            "继续上局", partial(self._play, game, True), name="continue", tone=Tone.PRIMARY
        )
        note = Label(f"{self._status(mode)}。开始新的一局会结束它。", muted=True)
        dialog: Dialog = self.push(
            Dialog(TITLES[mode], note, anew, resume, cancel="取消", name="resume", span=26)
        )

    def _begin(self, mode: str) -> None:
        if mode == "classic":
            self._play(self._saved.begin_classic(), False)
        else:
            self._open_start()

    def _open_start(self) -> Start:
        """It covers the whole window, so the title need not be drawn beneath it."""
        start = self.push(Start(self._saved, lambda run: self._play(run, False)))
        for part in self.children[:-1]:
            part.node.hide()
            start.cleanup.callback(part.node.show)
        return start

    def _replay(self, code: str) -> None:
        self._open_start().ask_code(code)

    def on_resize(self) -> None:
        self._motto.at(
            self.spot((0, 236, 1280, 40), (0, 330, 720, 40), (0, 116, 854, 30), (0, 178, 480, 30))
        )
        for index, card in enumerate(self._cards):
            wide, tall = (236 + 418 * index, 292, 390, 200), (120, 400 + 236 * index, 480, 216)
            card.at(
                self.spot(
                    wide, tall, (23 + 410 * index, 154, 398, 172), (30, 224 + 188 * index, 420, 174)
                )
            )
        self._sprint.at(
            self.spot(
                (236, 510, 808, 86), (120, 872, 480, 124), (23, 338, 808, 64), (30, 600, 420, 124)
            )
        )
        self._buttons.at(
            self.spot(
                (236, 616, 808, 82), (30, 1030, 660, 84), (23, 414, 808, 56), (10, 752, 460, 64)
            )
        )

    def _scene(self, width: int, height: int) -> Image.Image:
        sign = self.spot(
            (290, 40, 700, 220), (10, 120, 700, 220), (217, 0, 420, 132), (10, 26, 460, 145)
        )
        left, top, across, down = (round(side * self.scale) for side in sign)
        font = ASSETS / "fonts" / Face.BOLD.value
        return title_scene(width, height, TITLE, font, (left, top, across, down))


def _paint_motto(pen: Canvas, area: Rect) -> None:
    pen.texts.append(TITLE)  # the sign above is baked into the backdrop
    pen.text("每 一 局 ， 都 是 新 的 玩 法", *area.center, look.MUTED, size=20, align=CENTER)
