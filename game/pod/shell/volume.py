"""The two buttons on the device's side, and the gauge that they bring up on its screen."""

from collections.abc import Callable

from game.engine.geometry import Rect, clamp
from game.engine.input.repeat import KeyRepeat
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import HeldKey
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.theme import CAPTION, SCREEN, STATUS_BAR, TARGET
from models_procedural.color import BLACK, WHITE, fade, mix, rgb
from models_procedural.pod.body import FINISHES, RIM

VOLUME = "audio.master"
NOTCHES = 20
SHOWN_SECONDS, FADE_SECONDS = 1.2, 0.25


class VolumeKey(HeldKey):
    """A sliver of metal, with a finger's worth of the desk beside it. Held, it repeats."""

    def __init__(self, system: System, step: int, nudge: Callable[[int], object]) -> None:
        text, name = ("音量加", "volume_up") if step > 0 else ("音量减", "volume_down")
        super().__init__(text, self._hold, name=name)
        self._system, self._step, self._nudge = system, step, nudge
        self._edge = 0.0
        self._repeat = KeyRepeat(delay=0.4, interval=0.1)

    def place_beside(self, device: Rect, *, shown: bool) -> None:
        top = max(device.y + 180, TARGET + 12) + (TARGET + 2) * (self._step < 0)
        left = max(0, device.x + RIM - TARGET)
        width = device.x + RIM - left  # it never reaches the glass
        if self._edge != device.x - left:
            self._edge = device.x - left
            self.repaint()
        self.at(Rect(left, top, width, TARGET))
        self.visible = shown and width >= 96

    def _hold(self, down: bool) -> None:
        if down:
            self._repeat.press(self.name)
            self._nudge(self._step)
        else:
            self._repeat.clear()

    def step(self, dt: float) -> None:
        for _ in self._repeat.advance(dt):
            self._nudge(self._step)

    def paint(self, pen: Canvas) -> None:
        metal = rgb(FINISHES[self._system.choice("body")].metal)
        out, glow = {Look.PRESSED: (3, 0.9), Look.HOVERED: (8, 0.75)}.get(self.look, (8, 0.5))
        key = Rect(self._edge - out, 10, out + 1, 84)
        pen.box(key, mix(metal, WHITE, 0.3), to=mix(metal, BLACK, 0.3), radius=3)
        x, y = self._edge - 40, key.center[1]
        pen.circle(
            (x, y), 21, fade(BLACK, 0.5 * glow), border=1.5, border_color=fade(WHITE, glow / 2)
        )
        pen.line((x - 8, y), (x + 8, y), 3, WHITE)
        if self._step > 0:
            pen.line((x, y - 8), (x, y + 8), 3, WHITE)


class VolumeGauge(Widget):
    """It takes the status bar's place, so that it hides nothing of the page."""

    def __init__(self, system: System) -> None:
        super().__init__()
        self._system, self.visible = system, False
        self.at(Rect(22, 2, SCREEN.w - 44, STATUS_BAR - 2))

    def nudge(self, step: int) -> None:
        system = self._system
        notch = clamp(round(system.settings.number(VOLUME) * NOTCHES) + step, 0, NOTCHES)
        system.settings.set(VOLUME, notch / NOTCHES)
        if not system.services.music.playing:
            system.knock()
        self.visible = True
        self.repaint()
        self.clock.cancel_all()
        self.fade(1)
        self.clock.after(SHOWN_SECONDS, self._retire)

    def _retire(self) -> None:
        def hide() -> None:
            self.visible = False

        self.clock.tween(FADE_SECONDS, lambda share: self.fade(1 - share), then=hide)

    def paint(self, pen: Canvas) -> None:
        area, settings = self.bounds, self._system.settings
        volume, y = settings.number(VOLUME), area.h / 2
        pen.box(area, rgb("#2b2b31"), radius=y, border=1.5, border_color=fade(WHITE, 0.2))
        draw_symbol(pen, "speaker" if volume else "mute", (32, y), 24, WHITE)
        for notch in range(NOTCHES):
            lit = notch < round(volume * NOTCHES)
            pen.box(
                Rect(62 + 16.5 * notch, y - 8, 12, 16), fade(WHITE, 1 if lit else 0.2), radius=2
            )
        pen.text(f"{volume:.0%}", area.w - 46, y, WHITE, size=CAPTION, face=Face.BOLD, align=CENTER)
