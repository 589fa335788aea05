"""Measures how late sound reaches the player: they tap along with clicks, by ear alone."""

from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action
from game.engine.playback.sources import synth_source
from game.engine.playback.stream import Stream
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button, HeldKey
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look, Tone
from game.pod.music.controls import PLAYER_KEYS
from game.pod.rules.music.calibration import BEAT, BEATS, COUNT_IN, TAPS, Calibration
from game.pod.ui.cells import device_theme_of
from game.pod.ui.page import App, AppPage, NavBar
from game.pod.ui.theme import CAPTION, GAP, GREEN, TITLE
from models_procedural.color import WHITE, fade, mix
from models_procedural.pod.sounds import metronome

LATENCY = "pod.latency"
INTRO = "戴上平时用的耳机，先听四下预备，\n再跟着每一声“嗒”点圆盘或按空格。\n只凭耳朵，别看屏幕。"
UNSTEADY = "点得不够稳，测不准。再试一次吧。"


class _Pad(HeldKey):
    def paint(self, pen: Canvas) -> None:
        theme, center = device_theme_of(self), self.bounds.center
        fill = mix(theme.panel, theme.accent, 0.8 if self.look is Look.PRESSED else 0.2)
        pen.circle(center, 130, fill, border=4, border_color=theme.accent)
        pen.text(self.text, *center, WHITE, size=TITLE, face=Face.BOLD, align=CENTER)


class CalibrationPage(AppPage):
    dark = True
    legend = (("空格", "开始，然后跟着拍"), ("回车", "用测出的数值"))

    def __init__(self, app: App) -> None:
        self._taps, self._finished = Calibration(), 0.0
        self._stream: Stream | None = None
        self._pad = _Pad("开始", lambda down: self._tap() if down else None, name="pad").sized(
            height=290
        )
        self._gauge = Drawing(self._paint_gauge).sized(height=170)
        self._advice = Label(INTRO, size=CAPTION, muted=True, align=CENTER).sized(height=100)
        self._apply = Button("用这个数值", self._keep, name="apply", tone=Tone.PRIMARY)
        self._apply.enabled = False
        reset = Button("恢复为 0", self._reset, name="reset")
        buttons = Row(reset.growing(), self._apply.growing())
        body = Column(self._advice, self._pad, self._gauge, buttons, padding=GAP + 8)
        super().__init__(app, "music.calibrate", NavBar("校准延迟"), body)
        self.cleanup.callback(self._stop)

    def describe(self) -> dict[str, object]:
        time = self._stream.position if self._stream else None
        latency = self.system.settings.number(LATENCY)
        return {
            "time": time,
            "taps": len(self._taps.errors),
            "measured": self._taps.result,
            "latency": latency,
        }

    def _tap(self) -> None:
        services = self.system.services
        if self._stream:
            self._taps.tap(self._stream.position)
            if len(self._taps.errors) == TAPS:
                self._finish()
        elif not self._taps.errors or self.clock.time > self._finished + 2 * BEAT:  # not a last tap
            services.music.pause()
            self.set_focus(None)
            source = synth_source(lambda: metronome(BEAT, BEATS, COUNT_IN))
            self._stream = Stream(services.audio, source, 0, scripted=services.scripted)
            services.audio.hush_music(True)
            self._taps, self._advice.text = Calibration(), INTRO
            self._pad.text, self._apply.enabled = "跟着拍", False
        self._gauge.repaint()

    def _stop(self) -> None:
        if self._stream:
            self._stream.close()
            self._stream = None
            self.system.services.audio.hush_music(self.system.services.music.playing)
        self._finished = self.clock.time

    def _finish(self) -> None:
        self._stop()
        result = self._taps.result
        self._pad.text, self._apply.enabled = "再测一次", result is not None
        self._advice.text = UNSTEADY if result is None else f"测得的延迟是 {result} 毫秒。"
        self._gauge.repaint()

    def _keep(self) -> None:
        self.system.settings.set(LATENCY, self._taps.result or 0)
        self.app.back()

    def _reset(self) -> None:
        self.system.settings.set(LATENCY, 0)
        self._gauge.repaint()

    def pause(self) -> None:
        if self._stream:
            self._stop()
            self._taps, self._pad.text = Calibration(), "开始"
            self._gauge.repaint()

    def on_leave(self) -> None:
        self._stop()

    def step(self, dt: float) -> None:
        if self._stream:
            self._stream.update(dt)
            if self._stream.finished:
                self._finish()

    def on_action(self, action: Action) -> bool:
        if action.id == "ui.accept" and action.pressed and not self.focus:
            (self._keep if self._apply.enabled else self._tap)()
            return True
        tapping = action.id.startswith("lane_") or action.id == "beat"
        if tapping:
            self._pad.set_pressed(not action.released)
            if action.pressed:
                self._tap()
        return tapping or action.id in PLAYER_KEYS or super().on_action(action)

    def _paint_gauge(self, pen: Canvas, area: Rect) -> None:
        """Each tap is a mark on a line from early to late."""
        theme, errors = self.theme, self._taps.errors
        low, high = self.system.settings.declared[LATENCY].range
        line = Rect(24, 60, area.w - 48, 4)

        def x_of(milliseconds: float) -> float:
            return line.x + line.w * clamp((milliseconds - low) / (high - low), 0, 1)

        pen.box(line, theme.raised, radius=2)
        pen.box(Rect.around(x_of(0), 62, 3, 40), theme.muted)
        for error in errors:
            pen.circle((x_of(1000 * error), 62), 11, fade(theme.accent, 0.55))
        if not self._stream and (result := self._taps.result) is not None:
            pen.box(Rect.around(x_of(result), 62, 6, 56), GREEN, radius=3)
        for word, place in (("早", low + 10), ("准", 0), ("晚", high - 10)):
            pen.text(word, x_of(place), 16, theme.muted, size=CAPTION, align=CENTER)
        now = f"现在的延迟补偿：{self.system.settings.number(LATENCY):g} 毫秒"
        status = f"{len(errors)} / {TAPS}" if self._stream else now
        pen.text(status, area.w / 2, 128, theme.ink, align=CENTER)
