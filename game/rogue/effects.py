"""Short-lived things in play: sparks, trails, shock waves and floating words."""

from collections.abc import Callable, Sequence

import numpy as np
from panda3d.core import GeomNode

from game.engine.clock import linear
from game.engine.geometry import Point, Rect
from game.engine.rendering.graphics import quad_geom, vertex_format
from game.engine.rendering.shaders import load_shader
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.widget import Widget
from game.rogue import look
from game.rogue.well import cell_rect
from game.tetromino.ruleset import Cell
from models_procedural.color import CLEAR, WHITE, Color, fade
from models_procedural.rogue import blocks

SPARK = vertex_format(vertex=2, velocity=2, life=2, light=4)
SHADERS = "game/rogue/shaders/sparks"
SPARK_SECONDS = 0.9
WORDS_WIDTH = 144

Painter = Callable[[Canvas, Rect], object]


class Effects(Widget):
    """Where it is given cells, it has the well's rectangle."""

    def __init__(self) -> None:
        super().__init__()
        self._random = np.random.default_rng(0)

    @property
    def calm(self) -> bool:
        return self.desktop.services.settings.flag("display.reduce_motion")

    def centre(self, cell: Cell) -> Point:
        return cell_rect(self.bounds, cell).center

    def sparks(self, sources: Sequence[tuple[Cell, Color]], each: int, speed: float) -> None:
        self._emit([(*self.centre(cell), *color) for cell, color in sources], each, speed)

    def burst(self, point: Point, color: Color, count: int, speed: float) -> None:
        self._emit([(*point, *color)], count, speed)

    def _emit(self, sources: Sequence[tuple[float, ...]], each: int, speed: float) -> None:
        if self.calm or not sources:
            return
        count = each * len(sources)
        starts = np.repeat(sources, each, axis=0)
        angle, force, life, size = self._random.random((4, count, 1))
        way = np.hstack([np.cos(2 * np.pi * angle), np.sin(2 * np.pi * angle) - 0.4])
        flight = [way * speed * (0.2 + force), SPARK_SECONDS * (0.4 + 0.6 * life), 5 + 9 * size**2]
        records = np.hstack([starts[:, :2] + 10 * way, *flight, starts[:, 2:]]).astype(np.float32)
        node = GeomNode("sparks")
        node.add_geom(quad_geom(SPARK, records.repeat(4, axis=0)))
        burst = self.node.attach_new_node(node, sort=-1)
        burst.set_shader(load_shader(f"{SHADERS}.vert", f"{SHADERS}.frag"))

        def age(share: float) -> None:
            burst.set_shader_input("age", share * SPARK_SECONDS)
            self.desktop.redraw()

        self.clock.tween(SPARK_SECONDS, age, linear, burst.remove_node)

    def fleeting(
        self, painter: Painter, seconds: float, *, hold: float = 0, rise: float = 0, pop: float = 0
    ) -> Widget:
        """It stays for the share `hold` of its time, then fades. `pop` is its first size."""
        widget = self.add(Drawing(painter))
        rise, pop = (0, 0) if self.calm else (rise, pop)

        def animate(share: float) -> None:
            widget.fade(min(1, (1 - share) / (1 - hold)))
            settling = max(0, 1 - share * seconds / 0.25) ** 3
            widget.pose(
                dy=-rise * (1 - (1 - share) ** 3), zoom=1 + (pop - 1) * settling if pop else 1
            )

        self.clock.tween(seconds, animate, linear, widget.destroy)
        return widget

    def glint(self, cells: Sequence[Cell], color: Color = WHITE, seconds: float = 0.22) -> None:
        def paint(pen: Canvas, area: Rect) -> None:
            for cell in cells:
                pen.box(cell_rect(area, cell), fade(color, 0.7), radius=4, blur=2)

        self.fleeting(paint, seconds)

    def trail(self, cells: Sequence[Cell], rows: int, mark: str) -> None:
        """The streak that a piece leaves when it is dropped onto `cells`."""
        color, tops = blocks.color_of(mark), dict(sorted(cells, reverse=True))

        def paint(pen: Canvas, area: Rect) -> None:
            for cell in tops.items():
                foot = cell_rect(area, cell)
                length = min(rows, 9) * foot.h
                pen.box(
                    foot._replace(y=foot.y - length, h=length), fade(color, 0), to=fade(color, 0.4)
                )

        self.fleeting(paint, 0.2)

    def shock(self, cell: Cell, radius: float, color: Color) -> None:
        def paint(pen: Canvas, area: Rect) -> None:
            pen.circle(area.center, 0.7 * radius, fade(color, 0.6), blur=0.25 * radius)
            pen.circle(area.center, radius, CLEAR, border=5, border_color=color, blur=2)

        self.fleeting(paint, 0.4, pop=0.2).at(Rect.around(*self.centre(cell), 2, 2))

    def words(
        self, text: str, y: float, size: float, color: Color, *, seconds: float = 1.1
    ) -> None:
        """To the left of the well, where they hide nothing of the game."""

        def paint(pen: Canvas, area: Rect) -> None:
            fitted = min(size, size * area.w / pen.text_width(text, size, Face.BOLD))
            width = pen.text_width(text, fitted, Face.BOLD)
            plate = Rect.around(*area.center, width + 14, 1.15 * fitted)
            pen.box(plate, fade(look.NIGHT, 0.8), radius=size, blur=9)
            pen.text(text, *area.center, color, size=fitted, face=Face.BOLD, align=CENTER)

        line = Rect(-WORDS_WIDTH - 12, y - size / 2, WORDS_WIDTH, size)
        self.fleeting(paint, seconds, hold=0.65, rise=34, pop=1.2).at(line)
