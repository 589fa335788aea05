"""The ending: the moon over the village, a few lines, and what the player did to get here."""

import math
import random
from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.sound.audio import Track
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label, Picture
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.protocol.commands import GoHome
from models_procedural.color import BLACK, rgb
from models_procedural.sandbox import ambience, vistas

GOLD = rgb("#ffe0a0")
VERSES = (
    "它不是恶龙，只是在黑暗里待得太久，",
    "想把唯一的光含在嘴里。",
    "你从一棵树、一块石头起，",
    "一路点着灯，走到了它的面前。",
    "如今月亮回到天上，照着星海，",
    "也照着你亲手盖起的那方寸屋檐。",
)
LINE_SECONDS = 1.3
LANTERNS = 36
TUNE = 15  # the seed of its music


def record(client: Client) -> str:
    goals, progress = client.outlook.goals, client.progress
    reached = f"目标 {len(progress.goals & goals.keys())}/{len(goals)}" * bool(goals)
    return f"第 {int(client.sky.days) + 1} 天　用过 {progress.kinds_placed} 种方块　{reached}"


def _shade(pen: Canvas, area: Rect) -> None:
    """Stars behind the words would read as punctuation."""
    pen.box(area, rgb("#14123c", 0.85), radius=20, blur=22)


class _Lanterns(Widget):
    def __init__(self) -> None:
        super().__init__()
        roll = random.Random(15).random
        self._all = [(roll(), roll(), 0.4 + roll() ** 3) for _ in range(LANTERNS)]
        self._seconds = 0.0

    def drift(self, dt: float) -> None:
        self._seconds += dt
        self.repaint()

    def paint(self, pen: Canvas) -> None:
        for across, start, size in self._all:
            risen = (start + self._seconds * size / 40) % 1
            x = self.bounds.w * (0.52 + 0.47 * across) + 5 * math.sin(9 * (risen + start))
            y, alpha = self.bounds.h * 0.92 * (1 - risen), min(1, 12 * risen, 3 - 3 * risen)
            pen.circle((x, y), 5 * size, rgb("#ff9840", 0.3 * alpha), blur=4 * size)
            paper = Rect.around(x, y, 5 * size, 7 * size)
            pen.box(paper, rgb("#f07840", alpha), to=rgb("#fff0b0", alpha), radius=size)


class EndingScreen(Screen):
    def __init__(self, client: Client) -> None:
        self._client, self._lanterns = client, _Lanterns()
        line = partial(Label, align=CENTER, shadow=BLACK)
        stay = Button("留在星海", self.destroy, name="stay")
        home = Button("回家", self._go_home, name="home", tone=Tone.PRIMARY)
        self._choices = Row(home.growing(), stay.growing())
        self._lines: list[Widget] = [
            line("月　圆", size=36, color=GOLD),
            *map(line, VERSES),
            line(record(client), color=GOLD).sized(height=30),
            Widget(self._choices).sized(height=28),
        ]
        words = Drawing(_shade, Column(*self._lines, gap=4)).sized(250).anchored(0.14, 0.42)
        super().__init__("ending", Picture(vistas.finale), self._lanterns, words, back=self._back)
        self._seconds = 0.0
        self._music: Track | None = None
        self._reveal()

    @property
    def _told(self) -> bool:
        return self._seconds >= LINE_SECONDS * len(self._lines)

    def _reveal(self) -> None:
        self._choices.visible = self._seconds > LINE_SECONDS * (len(self._lines) - 1)
        for number, widget in enumerate(self._lines):
            widget.fade(max(0.0, min(1.0, self._seconds / LINE_SECONDS - number)))

    def _back(self) -> None:
        if self._told:
            self.destroy()
        else:
            self._seconds = LINE_SECONDS * len(self._lines)

    def on_tap(self, gesture: Gesture) -> None:
        self._seconds += LINE_SECONDS

    def _go_home(self) -> None:
        self.destroy()
        self._client.send(GoHome())

    def step(self, dt: float) -> None:
        services = self.desktop.services
        if not self._music:
            self._music = services.audio.track(ambience.tune, "ending", TUNE)
            self.cleanup.callback(self._music.close)
            self._music.play()
        self._seconds += dt
        self._reveal()
        if not services.settings.flag("display.reduce_motion"):
            self._lanterns.drift(dt)
