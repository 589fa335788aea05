"""课堂: the words and the teams of a new match."""

from collections.abc import Callable
from functools import partial

from game.engine.errors import PlayerError
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.values import Tabs
from game.engine.ui.dialogs.dialog import Dialog, alert
from game.engine.ui.layout import Column
from game.engine.ui.theme import Tone
from game.words.lesson_form import LessonForm, labelled
from game.words.rules.dealer import Choice, Dealer
from game.words.rules.teams import TEAM_COUNTS, Match

RULES = "各队轮流报位置（如 B3 到 F3），划出来就得 1 分。点队名换队，再点一下可以改名。"


class ClassSetupDialog(Dialog):
    def __init__(
        self,
        dealer: Dealer,
        choice: Choice,
        unfinished: Match | None,
        start: Callable[[Match], object],
    ) -> None:
        self._dealer, self._start = dealer, start
        self._form = LessonForm(dealer, choice, bool)
        teams = len(unfinished.scores) if unfinished else TEAM_COUNTS[0]
        self._teams = Tabs({str(count): f"{count} 队" for count in TEAM_COUNTS}, str(teams), bool)
        body = Column(
            self._form, labelled("分组", self._teams), Label(RULES, size=24, muted=True), gap=12
        )
        buttons = [Button("开始比赛", self._begin, name="start", tone=Tone.PRIMARY)]
        if unfinished:
            text = f"继续上次（{' : '.join(map(str, unfinished.scores))}）"
            go_on = partial(self.close_then, partial(start, unfinished))
            buttons[0].text, buttons[0].tone = "重新开始", Tone.PLAIN
            buttons.append(Button(text, go_on, name="resume", tone=Tone.PRIMARY))
        super().__init__("课堂比赛", body, *buttons, cancel="取消", name="class_setup", span=30)

    def _begin(self) -> None:
        choice, count = self._form.choice, self._form.count
        try:
            dealt = self._dealer.lesson_round(choice, count)
        except PlayerError as error:
            alert(self, "这样出不了题", str(error))
        else:
            match = Match(choice, count, dealt, [0] * int(self._teams.value))
            self.close_then(partial(self._start, match))
