"""时钟: the time, alarms, the stopwatch and the countdown, each on a tab."""

from game.engine.ui.widget import Widget
from game.pod.apps.clock.alarms import AlarmList
from game.pod.apps.clock.face import ClockFace
from game.pod.apps.clock.timers import CountdownTab, StopwatchTab
from game.pod.ui.frost import Frost
from game.pod.ui.page import App, AppPage, BarButton, NavBar, TabBar

TABS = {
    "clock": ("时钟", "clock"), "alarms": ("闹钟", "alarm"),
    "stopwatch": ("秒表", "stopwatch"), "timer": ("计时器", "timer"),
}  # fmt: skip


class _Tabs(AppPage):
    dark = True

    def __init__(self, app: App) -> None:
        system, alarms = app.system, AlarmList(app)
        self._add = BarButton("添加", alarms.add_alarm, name="add", symbol="plus")
        bodies = (ClockFace(system), alarms, StopwatchTab(system), CountdownTab(system))
        self._tabs = dict(zip(TABS, bodies, strict=True))
        super().__init__(
            app, "clock", NavBar("", self._add), Widget(*bodies), TabBar(TABS, self._show)
        )
        self.frost: Frost = self.add(Frost(None))
        self._alarms = alarms
        self._show("clock")

    def _show(self, chosen: str) -> None:
        self.bar.retitle(TABS[chosen][0])
        self._add.visible = chosen == "alarms"
        self.frost.watch(self._alarms.column if chosen == "alarms" else None)
        for tab, body in self._tabs.items():
            body.visible = tab == chosen

    def describe(self) -> dict[str, object]:
        return {"alarms": self.system.timepieces.alarms}


class ClockApp(App):
    def start(self) -> None:
        self.open(_Tabs(self))

    def follow(self, link: str) -> None:
        if link in TABS:
            self.unwind()
            next(each for each in self.page.walk() if isinstance(each, TabBar)).choose(link)
