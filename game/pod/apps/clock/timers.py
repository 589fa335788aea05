"""The stopwatch and the countdown."""

import math

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.layout import Column, Row, spacer
from game.engine.ui.widget import Widget
from game.pod.apps.clock.wheel import Wheel, Wheels
from game.pod.rules.timekeeping import MOST_LAPS, Stopwatch, duration_text
from game.pod.system import System
from game.pod.ui.cells import Cell, Disc, Inset, padded
from game.pod.ui.theme import CAPTION, GREEN, ORANGE, RED
from models_procedural.color import WHITE, rgb
from models_procedural.pod.sketch import polar

GREY = rgb("#c9c9d0")
RING_RADIUS, RING_MARKS = 200, 60


class StopwatchTab(Column):
    def __init__(self, system: System) -> None:
        self._system, self._readout = system, Drawing(self._paint_readout).sized(height=220)
        self._lap = Disc("计次", self._lap_or_reset, GREY, "lap")
        self._toggle = Disc("启动", self._start_or_stop, GREEN, "start")
        self._laps = ListView(0, 64, self._lap_row)
        keys = padded(Row(self._lap, spacer(), self._toggle), 28)
        super().__init__(self._readout, keys, Inset(self._laps).growing())
        self._show()

    @property
    def _watch(self) -> Stopwatch:
        return self._system.timepieces.stopwatch

    def _elapsed(self) -> float:
        return self._watch.elapsed(self._system.steady())

    def _start_or_stop(self) -> None:
        self._watch.toggle(self._system.steady())
        self._changed()

    def _lap_or_reset(self) -> None:
        if self._watch.running:
            self._watch.laps.append(self._elapsed())
        else:
            self._system.timepieces.stopwatch = Stopwatch()
        self._changed()

    def _changed(self) -> None:
        self._system.save_timepieces()
        self._show()

    def _show(self) -> None:
        watch = self._watch
        self._toggle.become(*(("停止", RED) if watch.running else ("启动", GREEN)))
        usable = len(watch.laps) < MOST_LAPS if watch.running else watch.banked > 0
        self._lap.become("复位" if usable and not watch.running else "计次", GREY, usable)
        self._laps.reload(len(watch.laps))
        self._readout.repaint()

    def _lap_row(self, index: int) -> Widget:
        times = self._watch.lap_times()
        time = times[-1 - index]
        mark = {max(times): " · 最慢", min(times): " · 最快"}.get(time, "") * (len(times) > 1)
        value = duration_text(time, hundredths=True)
        return Cell(f"计次 {len(times) - index}{mark}", None, value=value, symbol="")

    def step(self, dt: float) -> None:
        if self._watch.running:
            self._readout.repaint()

    def _paint_readout(self, pen: Canvas, area: Rect) -> None:
        text = duration_text(self._elapsed(), hundredths=True)
        pen.text(text, area.w / 2, 124, WHITE, size=116 if len(text) <= 8 else 78, align=CENTER)


class CountdownTab(Column):
    def __init__(self, system: System) -> None:
        self._system, self._times = system, system.timepieces
        minutes, seconds = divmod(self._times.countdown_seconds, 60)
        self._wheels = [
            Wheel(system, [f"{n} {unit}" for n in range(count)], index, name, self._choose)
            for name, unit, count, index in (
                ("hours", "时", 24, minutes // 60), ("minutes", "分", 60, minutes % 60),
                ("seconds", "秒", 60, seconds),
            )
        ]  # fmt: skip
        self._chooser, self._ring = padded(Wheels(*self._wheels)), Drawing(self._paint_ring)
        self._cancel = Disc("取消", self._stop, GREY, "cancel")
        self._toggle = Disc("开始", self._start_or_pause, GREEN, "start")
        top = Widget(Column(spacer(), self._chooser, spacer()), self._ring).sized(height=500)
        keys = padded(Row(self._cancel, spacer(), self._toggle), 28)
        note = Label("收起机器后也会响，退出方寸后不会", size=CAPTION, muted=True, align=CENTER)
        super().__init__(top, keys, note, gap=10)
        self._shown: object = None

    def _choose(self) -> None:
        hours, minutes, seconds = (wheel.index for wheel in self._wheels)
        self._times.countdown_seconds = 3600 * hours + 60 * minutes + seconds

    def _start_or_pause(self) -> None:
        self._times.countdown = self._times.countdown or Stopwatch()
        self._times.countdown.toggle(self._system.steady())
        self._system.save_timepieces()

    def _stop(self) -> None:
        self._times.countdown = None
        self._system.save_timepieces()

    def _left(self) -> int:
        return max(0, math.ceil(self._times.remaining(self._system.steady()) - 1e-3))

    def step(self, dt: float) -> None:
        countdown = self._times.countdown
        shown = (self._left(), countdown and countdown.running)
        if shown == self._shown:
            return
        self._shown = shown
        self._chooser.visible, self._ring.visible = not countdown, bool(countdown)
        self._ring.repaint()
        self._cancel.become("取消", GREY, bool(countdown))
        if countdown and countdown.running:
            self._toggle.become("暂停", ORANGE)
        else:
            self._toggle.become("继续" if countdown else "开始", GREEN, self._left() > 0)

    def _paint_ring(self, pen: Canvas, area: Rect) -> None:
        lit = RING_MARKS * self._left() / max(1, self._times.countdown_seconds)
        for mark in range(RING_MARKS):
            reach, ink = (30, ORANGE) if mark < lit else (14, self.theme.raised)
            ends = (polar(*area.center, r, mark * 6) for r in (RING_RADIUS - reach, RING_RADIUS))
            pen.line(next(ends), next(ends), 7, ink)
        text = duration_text(self._left())
        pen.text(text, *area.center, WHITE, size=100 if len(text) <= 5 else 78, align=CENTER)
