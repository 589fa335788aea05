"""Two volleys of paper, from the lower corners."""

import random

import numpy as np

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.widget import Widget
from models_procedural.color import rgb

COLORS = tuple(map(rgb, ("#ff6b9a", "#ffc21f", "#35dc82", "#4db5ff", "#8a7bff", "#ff9457")))
PIECES = 120
DRAG = 2.3  # a piece loses its launch speed at this rate, and then flutters down
FALL = 0.3  # heights a second
LIFETIME = 4.6


class Confetti(Widget):
    """Each piece's place is a function of the time, so nothing is stepped but the clock."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self._random = np.random.default_rng(rng.getrandbits(32)).random((6, PIECES))
        self.clock.after(LIFETIME, self.destroy)

    def step(self, dt: float) -> None:
        self.repaint()

    def paint(self, pen: Canvas) -> None:
        area, (reach, rise, delay, phase, spin, bulk) = self.bounds, self._random
        time = np.maximum(0, self.clock.time - 0.35 * delay**2)
        flown, side = 1 - np.exp(-DRAG * time), np.arange(PIECES) % 2
        sway = 22 * flown * np.sin(3 * time + 7 * phase)
        x = area.w * (side + (1 - 2 * side) * (0.72 * reach * flown - 0.02)) + sway
        y = area.h * (0.9 - (0.55 + 0.75 * rise) * flown + FALL * (0.85 + 0.4 * bulk) * time)
        width = (17 + 12 * bulk) * min(1, 2 * (LIFETIME - self.clock.time))
        height = width * (0.12 + 0.5 * np.abs(np.cos((4 + 5 * spin) * time + 7 * phase)))
        angle = 360 * (phase + (spin - 0.5) * 1.5 * time)
        for index, (*place, turn) in enumerate(np.stack([x, y, width, height, angle], 1).tolist()):
            pen.box(Rect.around(*place), COLORS[index // 2 % len(COLORS)], radius=3, angle=turn)
