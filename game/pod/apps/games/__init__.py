"""游戏: the arcade's front page."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from game.engine.content import load_config
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.layout import Grid
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.apps.games.bricks import BricksPage
from game.pod.apps.games.snake import SnakePage, record_key
from game.pod.rules.bricks import Breaker, Level
from game.pod.rules.challenges import Result
from game.pod.rules.snake import Snake
from game.pod.system import System
from game.pod.ui.cells import Cell, DeviceControl, Group, Sheet, caption
from game.pod.ui.choices import setting_row, watching
from game.pod.ui.page import App, AppPage, NavBar
from game.pod.ui.play import ArenaApp
from game.pod.ui.theme import CAPTION, LARGE
from models_procedural.color import BLACK, WHITE, fade
from models_procedural.pod.boards import bricks_poster, snake_poster


class _Poster(DeviceControl):
    def __init__(
        self,
        system: System,
        name: str,
        lines: tuple[str, str],
        make: Callable[[int, int], Image.Image],
        command: Callable[[], object],
    ) -> None:
        super().__init__(lines[0], command, name=name)
        self._system, self._note, self._make = system, lines[1], make
        self.sized(height=250)

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        self._system.art.draw(pen, self, area, 22, self._make)
        if self.look is not Look.READY:
            pen.box(area, fade(BLACK if self.look is Look.PRESSED else WHITE, 0.12), radius=22)
        pen.text(self.text, 26, 54, WHITE, size=LARGE, face=Face.BOLD)
        pen.text(self._note, 28, 106, WHITE, size=CAPTION)
        if self.ringed:
            self.theme.draw_focus(pen, area, 22)


class _LevelKey(DeviceControl):
    number = 0

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_card(pen, area, theme.shaded(theme.panel, self.look))
        ink = theme.accent if self.enabled else theme.muted
        pen.text(str(self.number), area.w / 2, 44, ink, size=LARGE, face=Face.BOLD, align=CENTER)
        pen.text(self.text, area.w / 2, 96, theme.muted, size=CAPTION, align=CENTER)
        if self.ringed:
            theme.draw_focus(pen, area)


class _Levels(AppPage):
    dark = True

    def __init__(self, app: App) -> None:
        self._levels = load_config("pod/bricks.toml", dict[str, list[Level]])["levels"]
        self._sheet = Sheet()
        super().__init__(app, "games.levels", NavBar("打砖块"), self._sheet)

    def on_show(self) -> None:
        reached, keys = self.system.best("bricks/level") or 0, []
        for index, level in enumerate(self._levels):
            title = level.title if index <= reached else "未解锁"
            key = _LevelKey(title, partial(self.begin, index), name=f"level.{index + 1}")
            key.number, key.enabled = index + 1, index <= reached
            keys.append(key.sized(height=128))
        cards: list[Widget] = []
        if (saved := self.system.load("games.bricks", Breaker)) and saved.level < len(keys):
            resume, score = partial(self._play, saved), f"{saved.score} 分"
            cards.append(
                Group(Cell(f"继续第 {saved.level + 1} 关", resume, name="continue", value=score))
            )
        hint = caption(
            "接住落下的胶囊：“宽”加宽挡板，“慢”让球减速，“分”多出两个球，“命”多一次机会。"
        )
        self._sheet.fill(*cards, Grid(4, *keys, gap=10), hint)

    def begin(self, level: int) -> None:
        self._play(Breaker(first_level=level).begin(level, self._levels))

    def _play(self, game: Breaker) -> None:
        self.app.open(BricksPage(self.app, game, self._levels))


class _Arcade(AppPage):
    dark = True

    def __init__(self, app: App) -> None:
        self._sheet = Sheet()
        super().__init__(app, "games", NavBar("游戏"), self._sheet)
        watching(self, self.system.settings, "pod.snake_speed", self.on_show)

    def on_show(self) -> None:
        system, app = self.system, self.app
        speed, saved = system.choice("snake_speed"), system.load("games.snake", Snake)
        snake = (
            f"继续上一局 · {saved.score} 分"
            if saved
            else f"最高 {system.best(record_key(speed)) or 0} 分"
        )
        score, level = (system.best(f"bricks/{what}") or 0 for what in ("score", "level"))
        bricks = f"最高 {score} 分 · 第 {level + 1} 关"
        self._sheet.fill(
            _Poster(
                system,
                "snake",
                ("贪吃蛇", snake),
                snake_poster,
                lambda: app.open(SnakePage(app, saved)),
            ),
            _Poster(
                system, "bricks", ("打砖块", bricks), bricks_poster, lambda: app.open(_Levels(app))
            ),
            Group(setting_row(system.settings, "pod.snake_speed")),
        )


class GamesApp(ArenaApp):
    def start(self) -> None:
        self.open(_Arcade(self))

    def take_on(self, result: Result) -> None:
        if result.game == "snake":
            speed, length = result.options
            self.open(SnakePage(self, Snake.new(speed, int(length), result.seed)))
        else:
            self.open(levels := _Levels(self))
            levels.begin(int(result.options[0]) - 1)
