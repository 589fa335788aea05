"""The list of alarms, and the page that edits one."""

from functools import partial

from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.values import Toggle
from game.engine.ui.dialogs.dialog import alert
from game.engine.ui.layout import Grid, Row
from game.pod.apps.clock.wheel import Wheel, Wheels
from game.pod.rules.timekeeping import MOST_ALARMS, WEEKDAYS, Alarm, to_24_hours
from game.pod.ui.cells import Cell, DeviceControl, Group, Sheet, SlimField, caption
from game.pod.ui.page import App, AppPage, BarButton, NavBar
from game.pod.ui.swipe import SwipeRow, offer_undo
from game.pod.ui.theme import CAPTION, MARGIN, TITLE


def _delete_alarm(app: App, alarm: Alarm) -> None:
    system = app.system

    def restore() -> None:
        system.timepieces.set_alarm(alarm)
        system.save_timepieces()

    system.timepieces.alarms.remove(alarm)
    system.save_timepieces()
    offer_undo(app.page, f"已删除 {system.time_text(alarm.hour, alarm.minute)} 的闹钟", restore)


class _AlarmCell(DeviceControl):
    def __init__(self, app: App, alarm: Alarm, number: int) -> None:
        time = app.system.time_text(alarm.hour, alarm.minute)
        super().__init__(time, lambda: app.open(_Editor(app, alarm)), name=f"alarm.{number}")
        self._alarm, self._face = alarm, app.system.clock_face(alarm.hour, alarm.minute)
        self.sized(height=128).growing()

    def paint(self, pen: Canvas) -> None:
        theme, alarm = self.theme, self._alarm
        theme.draw_touch(pen, self.bounds, self.look, self.ringed)
        ink = theme.ink if alarm.enabled or alarm.snoozed_until else theme.muted
        half, digits = self._face
        pen.text(half, MARGIN, 58, ink, size=TITLE)
        pen.text(digits, MARGIN + 68 * bool(half), 48, ink, size=60)
        when = "稍后提醒中" if alarm.snoozed_until else alarm.repeat_text
        room = self.bounds.w - MARGIN
        pen.text(f"{alarm.label}，{when}", MARGIN, 100, theme.muted, size=CAPTION, width=room)


class AlarmList(Sheet):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._alarms = app, app.system.timepieces.alarms
        self._listed: object = None

    def step(self, dt: float) -> None:
        """Alarms also change by ringing, so the list follows them rather than its own controls."""
        state = (repr(self._alarms), self._app.system.choice("hours"))
        if state != self._listed:
            self._listed = state
            rows = [self._row(number, alarm) for number, alarm in enumerate(self._alarms, 1)]
            add = Cell("添加闹钟", self.add_alarm, name="new", symbol="plus")
            self.fill(
                Group(*rows, add),
                caption("收起机器后闹钟也会响，退出方寸后不会。错过的会留在锁屏上。"),
            )

    def _row(self, number: int, alarm: Alarm) -> SwipeRow:
        armed = alarm.enabled or bool(alarm.snoozed_until)
        switch = Toggle("", armed, partial(self._arm, alarm), name=f"alarm.{number}.on")
        row = Row(cell := _AlarmCell(self._app, alarm, number), switch.sized(124), gap=0)
        return SwipeRow(row, partial(_delete_alarm, self._app, alarm), name=cell.name)

    def _arm(self, alarm: Alarm, armed: bool) -> None:
        alarm.enabled, alarm.snoozed_until = armed, None
        self._app.system.save_timepieces()

    def add_alarm(self) -> None:
        if len(self._alarms) >= MOST_ALARMS:
            alert(self, "闹钟太多了", f"最多可以设 {MOST_ALARMS} 个，先删掉一个吧。")
            return
        now = self._app.system.now()
        self._app.open(_Editor(self._app, Alarm(now.hour, now.minute)))


class _Day(DeviceControl):
    def __init__(self, text: str, name: str, days: set[int], covered: set[int]) -> None:
        super().__init__(text, name=name)
        self._days, self._covered = days, covered

    def activated(self) -> None:
        assert self.parent
        if self._covered <= self._days:
            self._days -= self._covered
        else:
            self._days |= self._covered
        for day in self.parent.children:
            day.repaint()

    def paint(self, pen: Canvas) -> None:
        theme, face, chosen = self.theme, self.bounds.inset(4, 12), self._covered <= self._days
        theme.draw_card(pen, face, theme.shaded(theme.accent if chosen else theme.panel, self.look))
        ink = theme.on_accent if chosen else theme.ink
        pen.text("✓" * chosen + self.text, *face.center, ink, align=CENTER)
        if self.ringed:
            theme.draw_focus(pen, face)


class _Editor(AppPage):
    dark = True
    legend = (("↑ ↓", "转动滚轮"),)

    def __init__(self, app: App, alarm: Alarm) -> None:
        system, self._alarm, self._days = app.system, alarm, set(alarm.days)
        self._twelve = system.choice("hours") == "12h"
        hours = (
            [str(hour or 12) for hour in range(12)]
            if self._twelve
            else [f"{h:02}" for h in range(24)]
        )
        self._half = Wheel(system, ("上午", "下午"), alarm.hour // 12, "half")
        self._half.visible = self._twelve
        self._hour = Wheel(system, hours, alarm.hour % len(hours), "hour")
        self._minute = Wheel(
            system, [f"{minute:02}" for minute in range(60)], alarm.minute, "minute"
        )
        self._label = SlimField(alarm.label, name="label", hint="标签", limit=16)
        self._snoozes = Toggle("稍后提醒（9 分钟）", alarm.snoozes, lambda _: None, name="snoozes")
        days = [_Day(f"周{day}", f"day.{n + 1}", self._days, {n}) for n, day in enumerate(WEEKDAYS)]
        every = _Day("每天", "day.all", self._days, set(range(7)))
        known = alarm in system.timepieces.alarms
        sheet = Sheet(
            Wheels(self._half, self._hour, self._minute),
            Grid(4, *days, every, gap=0),
            self._label,
            Group(self._snoozes),
        )
        buttons = [BarButton("存储", self._store, name="save")]
        if known:
            sheet.column.add(Group(Cell("删除闹钟", self._delete, name="delete", symbol="bin")))
            sheet.column.add(caption(""))
        super().__init__(
            app, "clock.alarm", NavBar("编辑闹钟" if known else "添加闹钟", *buttons), sheet
        )

    def _store(self) -> None:
        alarm, hour = self._alarm, self._hour.index
        alarm.hour = to_24_hours(hour, bool(self._half.index)) if self._twelve else hour
        alarm.minute, alarm.days = self._minute.index, self._days
        alarm.label, alarm.snoozes = self._label.value.strip() or "闹钟", self._snoozes.value
        alarm.enabled, alarm.snoozed_until = True, None
        self.system.timepieces.set_alarm(alarm)
        self.system.save_timepieces()
        self.app.back()

    def _delete(self) -> None:
        self.app.back()
        _delete_alarm(self.app, self._alarm)
