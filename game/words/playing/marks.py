"""What lies over the grid's cells: capsules beneath the letters, and the letters themselves."""

import math
from collections.abc import Iterable
from typing import Any

from panda3d.core import NodePath

from game.engine.clock import linear, overshoot
from game.engine.geometry import Point, Rect, clamp, lerp
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.widget import Widget
from game.words.rules.palette import HIGHLIGHT_ALPHA
from game.words.rules.puzzle import Cells
from game.words.style import SECONDS, reduced_motion
from models_procedural.color import BLACK, WHITE, Color, fade, mix

GIRTH = 0.78  # of a capsule, in cells
LETTER_SIZE = 0.52
RAISED = 1.2  # a letter under the finger
CHASE = 34  # the head of a capsule closes on the finger at this rate
SPARKS = 7  # at each end of a word


def draw_capsule(pen: Canvas, start: Point, end: Point, girth: float, color: Color) -> None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    rect = Rect.around(start[0] + dx / 2, start[1] + dy / 2, math.hypot(dx, dy) + girth, girth)
    pen.box(
        rect,
        fade(color, HIGHLIGHT_ALPHA),
        radius=girth / 2,
        border=girth / 24,
        border_color=mix(color, BLACK, 0.1),
        angle=math.degrees(math.atan2(dy, dx)),
    )


class Capsule(Widget):
    """Fills the grid, and draws between two points given in cells."""

    def __init__(self, cells: int, start: Point, end: Point, color: Color, glow: float = 0) -> None:
        super().__init__()
        self._cells, self._start, self._color = cells, start, color
        self._head = self.target = end
        self._swell, self._glow, self._burst = 1.0, glow, 1.0

    def step(self, dt: float) -> None:
        if self._head != self.target:
            share = 1 if math.dist(self._head, self.target) < 0.01 else 1 - math.exp(-CHASE * dt)
            (x, y), (to_x, to_y) = self._head, self.target
            self._head = self.target if share == 1 else (lerp(x, to_x, share), lerp(y, to_y, share))
            self.repaint()

    def pop(self) -> None:
        def show(share: float) -> None:
            self._glow, self._burst = 1 - share, 1.0 if reduced_motion(self) else share
            if not reduced_motion(self):
                self._swell = 1 + 0.32 * math.sin(math.pi * min(1, 1.7 * share)) * (1 - share)
            self.repaint()

        self.clock.tween(2 * SECONDS, show, linear)

    def vanish(self, *, shake: bool = False) -> None:
        def show(share: float) -> None:
            self.fade(1 - share * share)
            if shake and not reduced_motion(self):
                self.pose(dx=11 * math.sin(6 * math.pi * share) * (1 - share))

        self.clock.tween(0.3 if shake else 0.15, show, linear, self.destroy)

    def paint(self, pen: Canvas) -> None:
        pitch = self.bounds.w / self._cells
        start, end = (((x + 0.5) * pitch, (y + 0.5) * pitch) for x, y in (self._start, self._head))
        girth = GIRTH * pitch * self._swell
        if self._glow:
            pen.line(start, end, 1.12 * girth, fade(self._color, 0.5 * self._glow), 0.2 * pitch)
        draw_capsule(pen, start, end, girth, self._color)
        if self._burst < 1:
            reach, left = pitch * (1.15 - 0.7 * (1 - self._burst) ** 3), 1 - self._burst
            for index in range(2 * SPARKS):
                (x, y), angle = (start, end)[index % 2], math.tau * index / (2 * SPARKS)
                spot = (x + reach * math.cos(angle), y + reach * math.sin(angle))
                color = mix(self._color, WHITE, 0.2 * (index % 3))
                pen.circle(spot, 0.11 * pitch * left, color)


class Letters(Widget):
    """Each letter has a node of its own, so that it can swell without a new painting."""

    def __init__(self, letters: str, color: Color) -> None:
        super().__init__()
        self._letters, self._color, self._cells = letters, color, math.isqrt(len(letters))
        self._nodes: list[NodePath[Any]] = []
        self._raised: Cells = ()

    def paint(self, pen: Canvas) -> None:
        root, pitch = pen.root, self.bounds.w / self._cells
        lower = self._letters.islower()
        size = (LETTER_SIZE + 0.1 * lower + 0.06 * (self._cells > 12)) * pitch
        rise = -0.08 * size * lower  # small letters sit low
        self._nodes = []
        for cell, letter in enumerate(self._letters):
            row, column = divmod(cell, self._cells)
            pen.root = node = root.attach_new_node("letter")
            node.set_pos(pen.snap((column + 0.5) * pitch), pen.snap((row + 0.5) * pitch), 0)
            pen.text(letter, 0, rise, self._color, size=size, face=Face.BOLD, align=CENTER)
            self._nodes.append(node)
        pen.texts = []  # scripts get the grid as rows

    def _resize(self, sizes: Iterable[tuple[int, float]]) -> None:
        if self._nodes and not reduced_motion(self):
            for cell, size in sizes:
                self._nodes[cell].set_scale(max(1e-3, size))

    def lift(self, cells: Cells) -> None:
        self._resize((cell, RAISED if cell in cells else 1) for cell in (*self._raised, *cells))
        self._raised = cells

    def ripple(self, cells: Cells) -> None:
        """A bump that runs along a word."""

        def show(share: float) -> None:
            turns = (clamp(2 * share - index / len(cells), 0, 1) for index in range(len(cells)))
            self._resize(zip(cells, (1 + 0.4 * math.sin(math.pi * t) for t in turns), strict=True))

        self.clock.tween(2 * SECONDS, show, linear)

    def arrive(self) -> None:
        """They spring up in a wave from the top left corner."""
        count = self._cells

        def show(share: float) -> None:
            sizes = [overshoot(clamp(2 * share - d / (2 * count), 0, 1)) for d in range(2 * count)]
            self._resize((cell, sizes[sum(divmod(cell, count))]) for cell in range(count * count))

        self.clock.tween(1.5 * SECONDS, show, linear)
