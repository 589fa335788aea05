"""The player in the bag, in a niche. They turn by themselves, or by a drag."""

from collections.abc import Callable
from functools import cache, lru_cache

from panda3d.core import Texture

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Live
from game.sandbox.client.client import Client
from game.sandbox.client.render.held import armour_colours
from game.sandbox.client.ui.theme import BRASS, RED_LACQUER
from game.sandbox.content.registry import Content
from models_procedural.color import fade, rgb
from models_procedural.sandbox.creatures.portraits import Portrait
from models_procedural.sandbox.figure import figure

TALL, WIDE, FEET = 2.3, 1.4, 2.17  # of its picture, in blocks
SHARPEST = 64  # pixels to the block; a larger picture is a multiple of a smaller
TURN_RATE, DRAG_RATE, STEP = 30.0, 3.0, 3  # degrees: a second, a unit, and between pictures
REST = 3.0  # seconds that it stays as it was left


@lru_cache(1)
def _pictures(
    content: Content, worn: tuple[str, ...], look: int, zoom: int
) -> Callable[[int], Texture]:
    """By heading, each made when it is first shown."""
    portrait = Portrait(figure(armour_colours(content.items, worn), look=look), zoom)
    size = round(WIDE * zoom), round(TALL * zoom), round(FEET * zoom)
    return cache(lambda heading: make_texture(portrait.picture(heading, *size), smooth=False))


class Figure(Live):
    solid = True

    def __init__(self, client: Client) -> None:
        super().__init__(name="figure")
        self._client, self._heading, self._resting = client, -24.0, 0.0
        self._asked: object = None
        self._picture: Callable[[int], Texture] | None = None

    def _ask_for(self, worn: tuple[str, ...], look: int, zoom: int) -> None:
        """On a thread, so that the bag opens without waiting for it."""
        wanted = self._client.content, worn, look, zoom

        def take(picture: Callable[[int], Texture]) -> None:
            if self.alive and self._asked == wanted:
                self._picture = picture
                self.repaint()

        if wanted != self._asked:
            self._asked = wanted
            self.desktop.services.jobs.run(lambda: _pictures(*wanted), take)

    def showing(self) -> tuple[tuple[str, ...], int, int]:
        worn = tuple(stack.item if stack else "" for stack in self._client.status.worn[:-1])
        heading = round(self._heading / STEP) * STEP % 360
        return worn, self._client.company.me.persona.look, heading

    def step(self, dt: float) -> None:
        source, settings = self.desktop.input, self.desktop.services.settings
        self._resting -= dt
        left, right = (source.keys.strength(self.keymap, f"look_{s}") for s in ("left", "right"))
        if push := right - left:
            self._heading += 6 * TURN_RATE * push * dt
        elif self._resting < 0 and not settings.flag("display.reduce_motion"):
            self._heading += TURN_RATE * dt
        super().step(dt)

    def on_move(self, gesture: Gesture) -> None:
        self._heading += DRAG_RATE * gesture.delta[0]
        self._resting = REST

    def paint(self, pen: Canvas) -> None:
        area, (worn, look, heading) = self.bounds, self.showing()
        pixels = min((area.h - 8) / TALL, area.w / WIDE) * pen.scale
        times = -int(-pixels // SHARPEST) or 1
        zoom = max(8, int(pixels / times))
        width, height = (round(side * zoom) * times / pen.scale for side in (WIDE, TALL))
        frame = Rect(pen.snap((area.w - width) / 2), pen.snap((area.h - height) / 2), width, height)
        niche = Rect.around(*area.center, min(area.w, 0.8 * area.h), area.h)
        sky, mist = rgb("#a9c8c4"), rgb("#f6eed6")
        pen.box(niche, sky, to=mist, radius=niche.w / 4, border=1.5, border_color=RED_LACQUER)
        shade = Rect.around(area.w / 2, frame.y + height * FEET / TALL, 0.7 * width, 0.07 * height)
        pen.box(shade, fade(BRASS, 0.6), radius=shade.h / 2)
        self._ask_for(worn, look, zoom)
        if self._picture:
            pen.image(self._picture(heading), frame)
