"""Textures made from the device's pictures, and the small symbols that are drawn as strokes."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from panda3d.core import Texture
from PIL import Image

from game.engine.geometry import Point, Rect
from game.engine.jobs import Jobs
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import Canvas
from game.engine.ui.widget import Widget
from models_procedural.color import BLACK, CLEAR, WHITE, Color, fade
from models_procedural.pod.icons import icon

Maker = Callable[..., Image.Image]

KEPT = 64  # textures of each kind
ICON_ROUNDING = 0.22  # of the side

# Within a square from -10 to 10: lines through points, and rings as x, y and radius.
SYMBOLS: dict[str, tuple[tuple[float, ...], ...]] = {
    "back": ((4, -9, -5, 0, 4, 9),),
    "next": ((-4, -9, 5, 0, -4, 9),),
    "plus": ((-9, 0, 9, 0), (0, -9, 0, 9)),
    "cross": ((-7, -7, 7, 7), (-7, 7, 7, -7)),
    "check": ((-8, 1, -3, 7, 8, -7),),
    "arrow": ((-9, 0, 9, 0), (2, -7, 9, 0, 2, 7)),
    "pause": ((-4.5, -8, -4.5, 8), (-3.5, -8, -3.5, 8), (3.5, -8, 3.5, 8), (4.5, -8, 4.5, 8)),
    "bin": ((-9, -6, 9, -6), (-3, -9, 3, -9), (-7, -6, -6, 9, 6, 9, 7, -6), (0, -1, 0, 5)),
    "write": ((1, -7, -8, -7, -8, 9, 8, 9, 8, 0), (0, 2, 9, -8)),
    "smile": ((0, 0, 10.5), (-3.5, -3, -3.5, -2), (3.5, -3, 3.5, -2), (-4, 3, -2, 5, 2, 5, 4, 3)),
    "house": ((-10, 0, 0, -9, 10, 0), (-7, -2, -7, 9, 7, 9, 7, -2), (0, 9, 0, 4)),
    "book": ((0, -6, -9, -8, -9, 7, 0, 9, 9, 7, 9, -8, 0, -6, 0, 9),),
    "star": ((0, -9, 3, -3, 9, -2, 5, 3, 6, 9, 0, 6, -6, 9, -5, 3, -9, -2, -3, -3, 0, -9),),
    "clock": ((0, 0, 10.5), (0, -5.5, 0, 0, 4, 2.5)),
    "alarm": ((0, 1, 9), (0, -3, 0, 1, -3, 3), (-9, -7, -6, -9.5), (9, -7, 6, -9.5)),
    "stopwatch": ((0, 1.5, 9), (0, 2, 3, -2), (-2.5, -10, 2.5, -10), (7, -7, 8, -8)),
    "timer": ((-7, -9, 7, -9, 6, -5, -6, 5, -7, 9, 7, 9, 6, 5, -6, -5, -7, -9),),
    "picture": ((-10, -8, 10, -8, 10, 8, -10, 8, -10, -8), (-9, 6, -3, -1, 2, 5, 5, 2, 9, 6)),
    "grid": ((-9, -9, 9, -9, 9, 9, -9, 9, -9, -9), (0, -9, 0, 9), (-9, 0, 9, 0)),
    "sliders": ((-9, -5, 0, -5), (4, -5, 4), (9, 5, 0, 5), (-4, 5, 4)),
    "speaker": ((-9, -3, -4, -3, 2, -8, 2, 8, -4, 3, -9, 3, -9, -3), (7, -5, 9, 0, 7, 5)),
    "zoom": ((-2, -2, 8), (4, 4, 9, 9), (-5, -2, 1, -2), (-2, -5, -2, 1)),
    "unzoom": ((-2, -2, 8), (4, 4, 9, 9), (-5, -2, 1, -2)),
    "send": ((-10, -1, 9, -8, 4, 9, -1, 2, -10, -1), (-1, 2, 9, -8)),
    "device": ((-6, -10, 6, -10, 6, 10, -6, 10, -6, -10), (-5, 5, -1, -1, 5, 5)),
    "keys": (
        (-11, -8, 11, -8, 11, 8, -11, 8, -11, -8),
        (-4, 3.5, 4, 3.5),
        *((x, -2.5, x + 0.1, -2.5) for x in (-6, -2, 2, 6)),
    ),
    "add": ((0, 0, 12), (-5, 0, 5, 0), (0, -5, 0, 5)),
    "more": ((-8, 0, 2.2), (0, 0, 2.2), (8, 0, 2.2)),
    "search": ((-2, -2, 8), (4, 4, 9, 9)),
    "folder": ((-10, -8, -3, -8, -1, -5, 10, -5, 10, 8, -10, 8, -10, -8), (-10, -1, 10, -1)),
    "letters": ((-10, 7, -5, -7, 0, 7), (-8, 2.5, -2, 2.5), (3, -7, 10, -7, 3, 7, 10, 7)),
    "note": ((-6, 6, 3.8), (6, 4, 3.8), (-3, 6, -3, -7, 9, -9, 9, 4)),
    "disc": ((0, 0, 10.5), (0, 0, 3.4)),
    "person": ((0, -4.5, 5.4), (-9, 9, -8, 5.5, -4, 3.5, 4, 3.5, 8, 5.5, 9, 9)),
    "list": ((-9, -7, 9, -7), (-9, 0, 9, 0), (-9, 7, 3, 7)),
    "lanes": ((-10, 8, 10, 8), (-5, -9, -9, 8), (5, -9, 9, 8), (-2, -5, 0, -5), (-1, 2, 4, 2)),
    "play": ((-6, -9, 9, 0, -6, 9, -6, -9),),
    "covers": ((-5, -7, 5, -7, 5, 7, -5, 7, -5, -7), (-10, -5, -10, 5), (10, -5, 10, 5)),
    "lyrics": ((-10, -8, 10, -8, 10, 5, 0, 5, -5, 9, -5, 5, -10, 5, -10, -8), (-5, -1.5, 5, -1.5)),
    "shuffle": (
        (-10, -6, -5, -6, 3, 6, 10, 6), (-10, 6, -5, 6, 3, -6, 10, -6),
        (7, -9, 10, -6, 7, -3), (7, 3, 10, 6, 7, 9),
    ),
    "repeat": (
        (-10, 1, -10, -4, -8, -6, 9, -6), (6, -9, 9, -6, 6, -3),
        (10, -1, 10, 4, 8, 6, -9, 6), (-6, 3, -9, 6, -6, 9),
    ),
    "repeat_one": (
        (-12, 2, -12, -6, -10, -8, 10, -8), (7, -11, 10, -8, 7, -5),
        (12, -2, 12, 6, 10, 8, -10, 8), (-7, 5, -10, 8, -7, 11), (-2, -2, 0.5, -4, 0.5, 4),
    ),
    "mute": ((-9, -3, -6, -3, 0, -8, 0, 8, -6, 3, -9, 3, -9, -3), (4, -3, 10, 3), (4, 3, 10, -3)),
    "sun": (
        (0, 0, 5), (0, -10, 0, -8), (0, 8, 0, 10), (-10, 0, -8, 0), (8, 0, 10, 0),
        (-7, -7, -6, -6), (7, 7, 6, 6), (-7, 7, -6, 6), (7, -7, 6, -6),
    ),
    "dusk": (
        (-10, 4, 10, 4), (-5, 4, -4.5, 0.5, -2, -2, 2, -2, 4.5, 0.5, 5, 4), (0, -9, 0, -6.5),
        (-9, -5, -7, -3), (9, -5, 7, -3), (-5, 8.5, 5, 8.5),
    ),
    "moon": (
        (-2, -9, -6.5, -6.5, -9, -2, -8.5, 3.5, -5, 7.5, 0, 9, 5, 7.5, 8.5, 3, 4, 3.5, 0, 1.5,
         -2.5, -2, -3, -6, -2, -9),
    ),
    "contrast": (
        (0, 0, 10.5), (0, -9, 0, 9, 1.5, 9, 1.5, -9, 3, -8, 3, 8, 4.5, 8, 4.5, -8, 6, -7, 6, 7),
        (7.5, -5, 7.5, 5),
    ),
    "sleep": ((-9, -1, -1, -1, -9, 8, -1, 8), (3, -8, 9, -8, 3, -1, 9, -1)),
    "torch": ((6, -6, -6, -6, -6, -10, 6, -10, 6, -6, 3, -1, 3, 10, -3, 10, -3, -1, -6, -6),),
    "calculator": (
        (-8, -10, 8, -10, 8, 10, -8, 10, -8, -10), (-4, -5, 4, -5),
        (-3, 1, 1.4), (3, 1, 1.4), (-3, 5.5, 1.4), (3, 5.5, 1.4),
    ),
    "camera": ((-10, -6, -5, -6, -3, -9, 3, -9, 5, -6, 10, -6, 10, 8, -10, 8, -10, -6), (0, 1, 5)),
    "info": ((0, 0, 10.5), (0, -4.5, 0, -4.4), (0, -0.5, 0, 5)),
}  # fmt: skip


def draw_symbol(pen: Canvas, name: str, center: Point, size: float, color: Color) -> None:
    unit, (x, y) = size / 20, center
    width = max(3, 1.7 * unit)
    for marks in SYMBOLS[name]:
        points = [
            (x + a * unit, y + b * unit) for a, b in zip(marks[::2], marks[1::2], strict=False)
        ]
        if len(marks) == 3:
            pen.circle(points[0], marks[2] * unit, CLEAR, border=width, border_color=color)
        for start, end in zip(points, points[1:], strict=False):  # noqa: RUF007
            pen.line(start, end, width, color)


class Art:
    """A texture is named by its maker and the maker's arguments."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self.texture: Callable[..., Texture] = lru_cache(KEPT)(self._make)
        self._ready: dict[Hashable, Texture] = {}
        self._waiting: dict[Hashable, set[Widget]] = {}

    @staticmethod
    def _make(make: Maker, *arguments: Hashable) -> Texture:
        return make_texture(make(*arguments))

    def later(self, widget: Widget, make: Maker, *arguments: Hashable) -> Texture | None:
        """None while it is being made in the background; the widget is then repainted."""
        key = (make, arguments)

        def arrive(image: Image.Image) -> None:
            self._ready[key] = make_texture(image)
            if len(self._ready) > KEPT:
                del self._ready[next(iter(self._ready))]
            for waiter in self._waiting.pop(key):
                waiter.repaint()

        if key not in self._ready:
            if key not in self._waiting:
                self._jobs.run(lambda: make(*arguments), arrive)
            self._waiting.setdefault(key, set()).add(widget)
        return self._ready.get(key)

    def draw(
        self, pen: Canvas, widget: Widget, rect: Rect, radius: float, make: Maker, *names: str
    ) -> None:
        """A picture made in the background, at the size that it has on screen."""
        size = (max(1, round(side * pen.scale)) for side in rect[2:])
        if texture := self.later(widget, make, *names, *size):
            pen.image(texture, rect, radius=radius)
        else:
            pen.box(rect, fade(widget.theme.muted, 0.25), radius=radius)

    def draw_icon(self, pen: Canvas, app: str, glossy: bool, rect: Rect) -> None:
        pixels, radius = max(1, round(rect.w * pen.scale)), ICON_ROUNDING * rect.w
        rect = Rect(pen.snap(rect.x), pen.snap(rect.y), pixels / pen.scale, pixels / pen.scale)
        pen.box(
            rect.moved(0, 2),
            fade(BLACK, 0.3 if glossy else 0.1),
            radius=radius,
            blur=4,
            hollow=True,
        )
        pen.image(self.texture(icon, app, glossy, pixels), rect, radius=radius)
        if glossy:
            pen.box(rect, CLEAR, radius=radius, border=1.2, border_color=fade(WHITE, 0.25))
