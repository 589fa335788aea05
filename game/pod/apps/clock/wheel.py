"""A drum that is spun to choose one of its labels."""

import math
from collections.abc import Callable, Sequence

from game.engine.geometry import Rect, clamp, lerp
from game.engine.input.events import Action, Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.layout import Row
from game.engine.ui.widget import Size
from game.pod.system import System
from game.pod.ui.cells import DeviceControl
from models_procedural.color import fade

ROW, HEIGHT = 56, 250
CURVE = 0.44  # radians from one label to the next
COAST_SECONDS = 0.25  # a flick carries on for as long as this at its speed
NUDGES = {"ui.up": -1, "ui.down": 1}


class Wheel(DeviceControl):
    """Its `text` is the chosen label. With more than two labels it goes round."""

    clicks = False

    def __init__(
        self,
        system: System,
        labels: Sequence[str],
        index: int,
        name: str,
        change: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(labels[index], name=name)
        self._system, self._labels, self._change = system, labels, change
        self._turn, self._goal = float(index), index
        self.growing()

    @property
    def index(self) -> int:
        return self._goal % len(self._labels)

    def measure(self, room: float) -> Size:
        return room, HEIGHT

    def _limited(self, turn: float, slack: float = 0) -> float:
        return turn if len(self._labels) > 2 else clamp(turn, -slack, 1 + slack)

    def _show(self, turn: float) -> None:
        if round(turn) != round(self._turn):
            self._system.knock(2600)
        self._turn = turn
        self.repaint()

    def _spin_to(self, goal: float) -> None:
        start, self._goal = self._turn, round(self._limited(goal))
        self.text = self._labels[self.index]
        self._change()
        self.clock.cancel_all()
        seconds = clamp(0.15 * abs(self._goal - start), 0.15, 0.8)
        self.clock.tween(seconds, lambda share: self._show(lerp(start, self._goal, share)))

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_press(self, gesture: Gesture) -> None:
        self.clock.cancel_all()

    def on_move(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self._show(self._limited(self._turn - gesture.delta[1] / ROW, 0.4))

    def on_release(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self._spin_to(self._turn - gesture.velocity[1] * COAST_SECONDS / ROW)
        else:
            self._spin_to(self._goal + round((gesture.position[1] - HEIGHT / 2) / ROW))

    def on_wheel(self, notches: int) -> bool:
        self._spin_to(self._goal + notches)
        return True

    def on_action(self, action: Action) -> bool:
        if action.id in NUDGES and not action.released:
            self._spin_to(self._goal + NUDGES[action.id])
        return action.id in NUDGES

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        theme.draw_touch(pen, Rect.around(*area.center, area.w, ROW + 4), self.look, self.ringed)
        for place in range(round(self._turn) - 3, round(self._turn) + 4):
            angle = (place - self._turn) * CURVE
            if abs(angle) < 1.15 and self._limited(place) == place:
                y, near = area.h / 2 + ROW / CURVE * math.sin(angle), abs(angle) < CURVE / 2
                ink = theme.ink if near else fade(theme.muted, math.cos(angle) ** 2)
                label = self._labels[place % len(self._labels)]
                pen.text(label, area.w / 2, y, ink, size=36 if near else 30, align=CENTER)


class Wheels(Row):
    def __init__(self, *wheels: Wheel) -> None:
        super().__init__(*wheels, gap=0)

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        self.theme.draw_well(pen, Rect.around(*area.center, area.w, ROW + 4))
