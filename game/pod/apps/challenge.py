"""挑战: friends' challenge codes, the player's latest results, and every game's achievements."""

from collections.abc import Callable
from functools import partial

from game.engine.achievements import Achievement
from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.system import clipboard
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.dialogs.dialog import alert
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.pod.courses import GAMES, courses
from game.pod.rules.challenges import LONGEST_TEXT, Result, Rival, code_of, read_code
from game.pod.ui.cells import Cell, Group, Sheet, SlimField, caption
from game.pod.ui.page import App, AppPage, NavBar
from game.pod.ui.preferences import icon_painter
from game.pod.ui.sharing import SharePage
from game.pod.ui.swipe import SwipeRow, delete_from


class _Achievements(AppPage):
    def __init__(self, app: App, game: str) -> None:
        services = app.system.services
        achievements = sorted(
            services.journal[game].achievements, key=lambda achievement: not achievement.earned
        )
        body = (
            Group(*map(self._cell, achievements))
            if achievements
            else caption("玩过之后，成就会列在这里。")
        )
        super().__init__(app, "challenge.feats", NavBar(services.listing(game).title), Sheet(body))

    @staticmethod
    def _cell(achievement: Achievement) -> Cell:
        def medal(pen: Canvas, rect: Rect, _: Widget) -> None:
            pen.emoji(
                "🏅" if achievement.earned else "🔒",
                rect.inset(12),
                alpha=1 if achievement.earned else 0.4,
            )

        value = (
            "已达成" if achievement.earned else f"{achievement.reached:g} / {achievement.goal:g}"
        )
        return Cell(
            achievement.title, None, note=achievement.how, value=value, symbol="", picture=medal
        )


class _Front(AppPage):
    def __init__(self, app: App) -> None:
        self._courses, self._sheet = courses(app.system), Sheet()
        super().__init__(app, "challenge", NavBar("挑战"), self._sheet)

    def on_show(self) -> None:
        log, services = self.system.challenges, self.system.services
        self._field = SlimField(
            name="code", hint="朋友的挑战码", limit=LONGEST_TEXT, submit=self._enter, latin=True
        )
        buttons = Row(
            Button("粘贴", self._paste, name="paste").growing(),
            Button("应战", self._enter, name="accept", tone=Tone.PRIMARY).growing(),
        )
        rivals = [
            self._rival_row(rival, f"rival.{number}")
            for number, rival in enumerate(log.rivals, 1)
            if rival.result.course in self._courses
        ]
        mine = [
            self._cell(result, f"result.{game}", "分享", self._share)
            for game, result in log.latest.items()
            if result.course in self._courses
        ]
        achievements = [
            Cell(
                listing.title,
                partial(self.app.follow, listing.id),
                name=f"feats.{listing.id}",
                value=f"{len(services.journal[listing.id].earned)} 个",
            )
            for listing in services.catalog
        ]
        self._sheet.fill(
            Group(Column(self._field, buttons, gap=4), padding=14),
            *([caption("朋友的挑战"), Group(*rivals)] if rivals else []),
            caption(
                "我最近的成绩"
                if mine
                else "玩完一局拼图、贪吃蛇、打砖块或音乐，就能把成绩做成卡片，向朋友发起挑战。"
            ),
            *([Group(*mine)] if mine else []),
            caption("成就"),
            Group(*achievements),
        )

    def _rival_row(self, rival: Rival, name: str) -> Widget:
        log = self.system.challenges

        def changed() -> None:
            self.system.save("challenges", log)
            self.on_show()

        cell = self._cell(rival.result, name, rival.verdict, self._take_on)
        return SwipeRow(cell, partial(delete_from, self, log.rivals, rival, cell.text, changed))

    def _cell(self, result: Result, name: str, value: str, act: Callable[[Result], object]) -> Cell:
        game = GAMES[result.game]
        return Cell(
            f"{game.title} {result.score_text()}",
            partial(act, result),
            name=name,
            note=self._courses[result.course].title,
            value=value,
            symbol="",
            picture=icon_painter(self.system, game.app),
        )

    def _share(self, result: Result) -> None:
        self.app.open(SharePage(self.app, result))

    def _paste(self) -> None:
        if text := clipboard.paste(self):
            self._accept(text)

    def _enter(self) -> None:
        self._accept(self._field.value)

    def _accept(self, text: str) -> None:
        try:
            result = read_code(text, self._courses)
        except PlayerError as refusal:
            alert(self, "读不懂这个挑战码", str(refusal))
            return
        self.system.challenges.accept(result)
        self.system.save("challenges", self.system.challenges)
        self._take_on(result)

    def _take_on(self, result: Result) -> None:
        self.system.open_app(GAMES[result.game].app, code_of(result))


class ChallengeApp(App):
    def start(self) -> None:
        self.open(_Front(self))

    def follow(self, link: str) -> None:
        """To the achievements of the game whose id the link begins with."""
        self.unwind()
        self.open(_Achievements(self, link.partition("/")[0]))
