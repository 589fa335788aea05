"""The status bar: signal, time and battery."""

from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.widget import Widget
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.theme import CAPTION, SCREEN, STATUS_BAR
from models_procedural.color import BLACK, CLEAR, WHITE, fade
from models_procedural.pod.sketch import polar

EMPTIEST = 20  # per cent; the battery is for show, and never runs out
SECONDS_A_PER_CENT = 150


class StatusBar(Widget):
    def __init__(self, system: System) -> None:
        super().__init__()
        self._system = system
        self._shown = ("", 100, False, False, True)
        self.dark = True
        self.at(Rect(0, 0, SCREEN.w, STATUS_BAR))

    def step(self, dt: float) -> None:
        now, alarms = self._system.now(), self._system.timepieces.alarms
        charge = max(EMPTIEST, 100 - int(self.clock.time / SECONDS_A_PER_CENT))
        armed = any(alarm.enabled or alarm.snoozed_until for alarm in alarms)
        shown = (
            self._system.time_text(now.hour, now.minute),
            charge,
            armed,
            self._system.services.music.playing,
            self.dark,
        )
        if shown != self._shown:
            self._shown = shown
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        time, charge, armed, playing, dark = self._shown
        ink, y = WHITE if dark else BLACK, 21
        if dark:
            pen.box(self.bounds, fade(BLACK, 0.3), to=fade(BLACK, 0))
        for dot in range(5):
            pen.circle(
                (36 + 14 * dot, y), 5.2, ink if dot < 4 else CLEAR, border=1.6, border_color=ink
            )
        pen.circle((122, y + 7), 2.6, ink)
        for radius in (9, 16):
            arc = [polar(122, y + 8, radius, turn) for turn in range(-45, 46, 18)]
            for place in range(len(arc) - 1):
                pen.line(arc[place], arc[place + 1], 3, ink)
        cell = Rect(SCREEN.w - 70, y - 9, 37, 18)
        pen.box(cell, CLEAR, radius=5, border=1.8, border_color=ink)
        pen.box(cell.inset(3.4)._replace(w=(cell.w - 6.8) * charge / 100), ink, radius=2)
        pen.box(Rect(cell.right + 1.5, y - 3, 3, 6), ink, radius=1.5)
        if playing:
            draw_symbol(pen, "note", (160, y), 17, ink)
        if armed:
            draw_symbol(pen, "alarm", (cell.x - 86, y), 19, ink)
        pen.text(time, SCREEN.w / 2, y, ink, size=CAPTION, face=Face.BOLD, align=CENTER)
        pen.text(f"{charge}%", cell.x - 7, y, ink, size=CAPTION, align=RIGHT)
