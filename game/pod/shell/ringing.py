"""Watches the alarms and the countdown, and rings over whatever is on the screen."""

from collections.abc import Callable

from game.engine.input.events import Action
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.layout import Column
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.pod.reminder import Reminder
from game.pod.rules.timekeeping import SNOOZE_SECONDS, Ring
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.clockface import draw_time
from game.pod.ui.page import DeviceScreen
from game.pod.ui.theme import LARGE, ORANGE, SCREEN
from models_procedural.color import WHITE
from models_procedural.pod.sounds import ringtone

GUARD_SECONDS = 0.5  # a key meant for a game must not answer the alarm
RING_SECONDS = 300  # unanswered for this long, it falls silent but stays on screen


def _link(ring: Ring) -> str:
    return f"{ring.alarm.hour}:{ring.alarm.minute}" if ring.alarm else "timer"


def _notify(system: System, ring: Ring, what: str) -> None:
    alarm = ring.alarm
    subject = f"{system.time_text(alarm.hour, alarm.minute)} 的闹钟" if alarm else "计时器"
    system.notify("clock", _link(ring), ring.title, subject + what)


class RingScreen(DeviceScreen):
    legend = (("回车", "选择"), ("Esc", "稍后提醒或停止"))

    def __init__(self, system: System, ring: Ring) -> None:
        self._system, self._ring, self._since = system, ring, system.now()
        self._snoozes = bool(ring.alarm and ring.alarm.snoozes)
        buttons = [Button("停止", self._stop, name="stop")]
        if self._snoozes:
            buttons.insert(0, Button("稍后提醒", self.dismiss, name="snooze"))
        buttons[0].tone = Tone.PRIMARY
        column = Column(*buttons).sized(340).anchored(0.5, 1, dy=-90)
        super().__init__("alarm", column, theme=system.theme(dark=True), back=self.dismiss)
        self.clock.after(GUARD_SECONDS, lambda: self.set_focus(buttons[0]))
        track = system.services.audio.track(ringtone, music=False)
        track.play()
        self.cleanup.callback(track.close)
        self.clock.after(RING_SECONDS, track.pause)
        self.clock.tween(0.25, self.fade)

    def dismiss(self) -> None:
        """Snooze if it may, and otherwise stop."""
        if self._ring.alarm and self._snoozes:
            self._ring.alarm.snoozed_until = self._system.steady() + SNOOZE_SECONDS
            self._system.save_timepieces()
            _notify(self._system, self._ring, f"推迟了 {SNOOZE_SECONDS // 60} 分钟")
            self.destroy()
        else:
            self._stop()

    def _stop(self) -> None:
        self._system.dismiss("clock", _link(self._ring))
        self.destroy()

    def on_action(self, action: Action) -> bool:
        guarded = self.clock.time < GUARD_SECONDS
        return guarded or super().on_action(action) or action.id == "lock"

    def paint(self, pen: Canvas) -> None:
        system, middle = self._system, SCREEN.w / 2
        glass = system.art.texture(
            system.album.frosted, system.choice("lock_wallpaper"), 40, "#000000", 0.55
        )
        pen.image(glass, SCREEN)
        draw_symbol(pen, "alarm" if self._ring.alarm else "timer", (middle, 190), 100, ORANGE)
        draw_time(pen, system, self._since, middle, 368, 132, WHITE)
        pen.text(self._ring.title, middle, 500, WHITE, size=LARGE, align=CENTER, width=480)


class Ringer(Widget):
    """`interrupt` is called just before it rings."""

    def __init__(self, system: System, interrupt: Callable[[], object]) -> None:
        super().__init__()
        self._system, self._interrupt = system, interrupt
        self._checked = system.timepieces.seen or system.now().timestamp()
        system.services.reminders.pop("pod", None)
        self.cleanup.callback(self._leave_reminder)

    def _leave_reminder(self) -> None:
        services = self._system.services
        services.reminders["pod"] = Reminder(services, self._system.timepieces)

    @property
    def ringing(self) -> RingScreen | None:
        return next((each for each in self.children[::-1] if isinstance(each, RingScreen)), None)

    def step(self, dt: float) -> None:
        timepieces, now = self._system.timepieces, self._system.now()
        if int(now.timestamp()) == int(self._checked) and not timepieces.countdown:
            return
        times, self._checked = (self._checked, now, self._system.steady()), now.timestamp()
        for ring in (missed := timepieces.missed(*times)):
            _notify(self._system, ring, "错过了")
        rings = timepieces.due(*times)
        if rings or missed:
            self._system.save_timepieces()
        for ring in rings:
            self._interrupt()
            self.add(RingScreen(self._system, ring))
            _notify(self._system, ring, "响过了")
