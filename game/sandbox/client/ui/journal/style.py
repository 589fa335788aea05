"""Paper, ink and seals."""

from functools import lru_cache

from panda3d.core import Texture

from game.engine.geometry import Point, Rect
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import CENTER, Canvas
from game.sandbox.client.ui.theme import CREAM, RED_LACQUER
from game.sandbox.content.goals import Chapter
from models_procedural.color import Color, fade, rgb
from models_procedural.sandbox import ink_wash

PAPER, INK, FAINT = rgb("#efe4c8"), rgb("#2b2622"), rgb("#70634f")
CINNABAR, GOLD, CLOTH = rgb("#b8322a"), rgb("#c88a22"), RED_LACQUER


@lru_cache(1)
def paper(width: int, height: int) -> Texture:
    return make_texture(ink_wash.paper(width, height), smooth=False)


@lru_cache(4)
def painting(chapter: Chapter, width: int, height: int) -> Texture:
    picture = ink_wash.landscape(chapter.scene, chapter.colour, chapter.name, width, height)
    return make_texture(picture, smooth=False)


@lru_cache(8)
def _seal(width: int, height: int) -> Texture:
    return make_texture(ink_wash.seal(width, height), smooth=False)


def draw_seal(pen: Canvas, text: str, at: Point, color: Color = CINNABAR, size: int = 12) -> None:
    """Its characters stand one above another."""
    width, height = size + size // 2, size * len(text) + size // 2
    area = Rect.around(*at, width, height)
    pen.image(
        _seal(width, height), area._replace(x=pen.snap(area.x), y=pen.snap(area.y)), tint=color
    )
    for row, char in enumerate(text):
        y = at[1] + size * (row - (len(text) - 1) / 2)
        pen.text(char, at[0], y, fade(CREAM, color[3]), size=size, align=CENTER)


def draw_stroke(pen: Canvas, area: Rect, share: float) -> None:
    """A bar of progress, like a brush's stroke."""
    pen.box(area, fade(INK, 0.14), radius=area.h / 2)
    pen.box(area._replace(w=area.w * share), CINNABAR, radius=area.h / 2)
