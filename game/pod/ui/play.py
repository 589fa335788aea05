"""What the pages of the four games share: pausing, saving as they go, and the result."""

from collections.abc import Iterable
from functools import partial

from game.engine.input.events import Action
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import Dialog, confirm
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.pod.courses import GAMES, courses
from game.pod.rules.challenges import Result, read_code
from game.pod.ui.page import App, AppPage, BarButton, NavBar
from game.pod.ui.sharing import SharePage
from game.pod.ui.theme import ORANGE

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
AUTOSAVE_SECONDS = 5
RESULT_DELAY = 0.7  # to see the end, and so that a key still being hit does not skip the result


class PlayPage(AppPage):
    """Its game is saved under the page's name, until it is over."""

    dark = True
    navigable = False
    shareable = True  # a friend's device has the same course

    def __init__(self, app: App, name: str, title: str, board: Widget) -> None:
        pause = BarButton("暂停", self.pause, name="pause", symbol="pause")
        super().__init__(app, name, NavBar(title, pause), board)
        self.playing, self.over = True, False
        self._unsaved = 0.0

    def snapshot(self) -> object:
        raise NotImplementedError

    def renew(self) -> None:
        """Set up a new game."""
        raise NotImplementedError

    def result(self) -> Result:
        """The course, and the score so far."""
        raise NotImplementedError

    @property
    def challenged(self) -> bool:
        """Whether a friend has set this very game, which a restart then repeats."""
        result = self.result()
        return bool(self.system.challenges.on(result.course, result.seed))

    def tick(self, dt: float) -> None:
        raise NotImplementedError

    def on_move_key(self, action: Action) -> bool:
        """An action while the game is running."""
        return False

    def set_playing(self, playing: bool) -> None:
        self.playing = playing

    def save(self) -> None:
        self._unsaved = 0.0
        self.system.save(self.name, None if self.over else self.snapshot())

    def describe(self) -> dict[str, object]:
        return {"phase": "over" if self.over else "playing" if self.playing else "paused"}

    def step(self, dt: float) -> None:
        if self.playing:
            self._unsaved += dt
            self.tick(dt)
            if self._unsaved > AUTOSAVE_SECONDS:
                self.save()

    def on_action(self, action: Action) -> bool:
        if action.id == "pause" and action.pressed:
            self.pause()
            return True
        return self.playing and self.on_move_key(action)

    def on_leave(self) -> None:
        self.set_playing(False)
        self.save()

    def pause(self) -> None:
        if self.playing:
            self.set_playing(False)
            resume = Button("继续", name="resume", tone=Tone.PRIMARY, command=lambda: card.resume())
            again = Button("重新开始", lambda: card.close_then(self._restart), name="restart")
            leave = Button("保存并退出", self.app.back, name="quit")
            card: _PauseCard = self.push(_PauseCard(self, Column(resume, again, leave, gap=0)))
            card.set_focus(resume)

    def _restart(self) -> None:
        self.over = False
        self.renew()
        self.set_playing(True)

    def finish(
        self,
        title: str,
        headline: str,
        facts: Iterable[tuple[str, str]],
        record: bool,
        *more: Widget,
    ) -> None:
        self.set_playing(False)
        self.over = True
        self.save()
        result = self.result()
        if self.shareable and (rival := self.system.challenges.enter(result)):
            goal = rival.result.score
            verdict = (
                "你赢了！" if result.beats(goal) else "打平" if result.score == goal else "还差一点"
            )
            facts = [(f"朋友 {rival.result.score_text()}", verdict), *facts]
        self.system.save("challenges", self.system.challenges)
        share = Button("分享成绩", lambda: self.app.open(SharePage(self.app, result)), name="share")
        body = Column(
            Label(headline, size=72, face=Face.BOLD, color=ORANGE, align=CENTER),
            *[Label("★ 新纪录 ★", align=CENTER)][:record],
            *(
                Row(Label(what, muted=True), Label(fact, align=RIGHT).growing())
                for what, fact in facts
            ),
            *more,
            *[share][: self.shareable],
            gap=4,
        )
        self.clock.after(RESULT_DELAY, partial(self._show_result, title, body))

    def _show_result(self, title: str, body: Widget) -> None:
        leave = Button("退出", self.app.back, name="quit")
        again = Button(
            "再来一局", lambda: card.close_then(self._restart), name="restart", tone=Tone.PRIMARY
        )
        card: Dialog = self.push(
            Dialog(title, body, leave, again, name=f"{self.name}.result", span=17)
        )


class ArenaApp(App):
    """An app with games in it. A link to it is a challenge code."""

    def take_on(self, result: Result) -> None:
        """Start the game in which a friend got that result."""
        raise NotImplementedError

    def follow(self, link: str) -> None:
        result = read_code(link, courses(self.system))
        self.unwind()
        if self.system.services.profile.read(f"pod/{GAMES[result.game].save}"):
            message = "这个游戏还有一局没玩完，应战会替换掉它。"
            confirm(self.page, "开始挑战？", message, "应战", partial(self.take_on, result))
        else:
            self.take_on(result)


class _PauseCard(Dialog):
    def __init__(self, page: PlayPage, buttons: Widget) -> None:
        super().__init__("已暂停", buttons, name=f"{page.name}.paused", span=15)
        self._page = page

    def resume(self) -> None:
        self.destroy()
        self._page.set_playing(True)

    def on_action(self, action: Action) -> bool:
        if action.id == "pause" and action.pressed:
            self.resume()
            return True
        return super().on_action(action)
