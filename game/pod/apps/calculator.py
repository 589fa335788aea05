"""计算器."""

import unicodedata
from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Gesture, Phase
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.rules.calculator import Calculator
from game.pod.ui.cells import DeviceControl
from game.pod.ui.page import App, AppPage, NavBar
from game.pod.ui.theme import ORANGE, SCREEN, SWIPE
from models_procedural.color import BLACK, WHITE, mix, rgb
from models_procedural.pod.sounds import keystroke

KEYS = ("clear negate % /", "7 8 9 *", "4 5 6 -", "1 2 3 +", "0 . =")
CAPTIONS = {"clear": "AC", "negate": "±", "/": "÷", "*": "×", "-": "−"}
TYPED = {"x": "*", "×": "*", "÷": "/", "。": ".", "、": "/", "c": "clear", "n": "negate"}
PITCH, TOP = 124, 164
READOUT = Rect(0, 0, SCREEN.w, TOP)


class _Key(DeviceControl):
    clicks = lit = False

    def paint(self, pen: Canvas) -> None:
        theme, face = self.theme, self.bounds.inset(7)
        if self.name in "+-*/=":
            fill, ink = (WHITE, ORANGE) if self.lit else (ORANGE, WHITE)
            ink = BLACK if theme.contrast else ink
        else:
            fill, ink = (
                (rgb("#333336"), WHITE) if self.name in ".0123456789" else (rgb("#a9a9ae"), BLACK)
            )
        fill = mix(fill, WHITE, {Look.HOVERED: 0.12, Look.PRESSED: 0.4}.get(self.look, 0))
        rim = 2 * theme.contrast
        pen.box(face, mix(fill, WHITE, 0.1), to=fill, radius=55, border=rim, border_color=WHITE)
        if self.ringed:
            theme.draw_focus(pen, face.inset(-4), 59)
        size = 56 if self.name in "+-*/=" else 48 if self.name in ".0123456789" else 40
        pen.text(self.text, PITCH / 2, PITCH / 2, ink, size=size, align=CENTER)


class _Keypad(AppPage):
    dark = True
    legend = (("0-9 + - * / %", "输入"), ("回车", "等于"), ("C", "清除"), ("N", "正负号"))

    def __init__(self, app: App) -> None:
        self._calculator = app.system.load("calculator", Calculator) or Calculator()
        self._readout = Drawing(self._paint_readout).at(READOUT)
        self._keys: dict[str, _Key] = {}
        for row, names in enumerate(KEYS):
            x = 12
            for name in names.split():
                width = PITCH * (2 if name == "0" else 1)
                key = _Key(CAPTIONS.get(name, name), partial(self._press, name), name=name)
                self._keys[name] = key.at(Rect(x, TOP + row * PITCH, width, PITCH))
                x += width
        super().__init__(
            app, "calculator", NavBar("计算器"), Widget(self._readout, *self._keys.values())
        )
        self._show()

    def describe(self) -> dict[str, object]:
        return {"display": self._calculator.display}

    def _press(self, key: str) -> None:
        self._calculator.press(key)
        self.system.services.audio.play(keystroke)
        self.system.save("calculator", self._calculator)
        self._show()

    def _show(self) -> None:
        self._readout.repaint()
        self._keys["clear"].text = "AC" if self._calculator.clears_all else "C"
        for name, key in self._keys.items():
            if key.lit != (name == self._calculator.lit):
                key.lit = not key.lit
                key.repaint()

    def _type(self, name: str) -> None:
        self.set_focus(None)  # so that Enter means equals
        self._press(name)
        if key := self._keys.get(name):
            key.set_pressed(True)
            self.clock.after(0.08, partial(key.set_pressed, False))

    def on_text(self, text: str) -> bool:
        for char in unicodedata.normalize("NFKC", text).lower():
            if (name := TYPED.get(char, char)) in self._keys:
                self._type(name)
        return True

    def on_key(self, key: str, phase: Phase) -> bool:
        name = {"enter": "=", "backspace": "backspace", "delete": "clear"}.get(key)
        if name and (phase is Phase.PRESS or name == "backspace"):
            self._type(name)
        return name is not None or TYPED.get(key, key) in self._keys  # or C would do two things

    def on_release(self, gesture: Gesture) -> None:
        """A swipe across the readout takes back a digit."""
        if abs(gesture.offset[0]) >= SWIPE and not gesture.cancelled:
            self._press("backspace")

    def _paint_readout(self, pen: Canvas, area: Rect) -> None:
        text = self._calculator.display
        size = next(n for n in (116, 100, 88, 78, 70) if n == 70 or pen.text_width(text, n) < 464)
        pen.text(text, area.w - 32, area.h - 22 - size * 0.4, WHITE, size=size, align=RIGHT)


class CalculatorApp(App):
    def start(self) -> None:
        self.open(_Keypad(self))
