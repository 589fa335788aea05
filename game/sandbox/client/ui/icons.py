"""Pictures of items and signs, as textures."""

from functools import lru_cache

from panda3d.core import Texture
from PIL import Image

from game.engine.geometry import Rect
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import RIGHT, Canvas
from game.sandbox.client.meshing.looks import face_texture
from game.sandbox.client.render.models import display_state
from game.sandbox.common.inventory import Stack
from game.sandbox.content.registry import Content
from models_procedural.color import BLACK, WHITE, mix, rgb
from models_procedural.sandbox.icons import draw_box
from models_procedural.sandbox.textures import item_picture, texture

SLOT = 24  # units, unless a finger needs more
ICON = 16  # units; a picture is drawn at whole multiples of its pixels
BLOCK_ICON = 20
SEEN_FACES = (4, 3, 0)  # top, south, east
PAPER, VERMILION = rgb("#f0d060"), rgb("#c82820")
WORN_OUT, FRESH = rgb("#e0483c"), rgb("#6fd05a")


@lru_cache(2048)
def sign(recipe: str) -> Texture:
    return make_texture(Image.fromarray(item_picture(recipe)), smooth=False)


@lru_cache(2048)
def _block_icon(content: Content, block_id: str, pixels: int) -> Texture:
    state, picture = display_state(content, block_id), Image.new("RGBA", (pixels, pixels))
    for box, _, override in sorted(state.pieces, key=lambda p: (p.box[2], p.box[0] - p.box[4])):
        faces = [texture(face_texture(state, face, override)) for face in SEEN_FACES]
        draw_box(picture, box, faces, (pixels / 2, pixels / 2), 0.44 * pixels)
    return make_texture(picture, smooth=False)


def icon_zoom(side: float, scale: float) -> float:
    """How much a picture is enlarged in a slot that has grown to take a finger."""
    return 1 if side < 1.2 * SLOT else max(1, side * scale // (BLOCK_ICON + 1.5) / scale)


def item_icon(
    content: Content, item_id: str, scale: float, zoom: float = 1
) -> tuple[float, Texture]:
    """Its size in units, and its picture."""
    item = content.items[item_id]
    if item.icon:
        return ICON * zoom, sign(item.icon)
    return BLOCK_ICON * zoom, _block_icon(content, item.block, round(BLOCK_ICON * zoom * scale))


def draw_item(
    pen: Canvas,
    content: Content,
    item_id: str,
    at: tuple[float, float],
    alpha: float = 1,
    zoom: float = 1,
) -> None:
    size, picture = item_icon(content, item_id, pen.scale, zoom)
    corner = pen.snap(at[0] - size / 2), pen.snap(at[1] - size / 2)
    pen.image(picture, Rect(*corner, size, size), tint=(1, 1, 1, alpha))


def draw_stack(pen: Canvas, content: Content, stack: Stack, area: Rect) -> None:
    draw_item(pen, content, stack.item, area.center, zoom=icon_zoom(area.h, pen.scale))
    for number, (_, grade) in enumerate(stack.talismans):
        slip = Rect(area.x + 1.5 + 4 * number, area.y + 1.5, 3, 5 + 2 * grade)  # longer by grade
        pen.box(slip.inset(-0.5), BLACK)
        pen.box(slip, PAPER)
        for stroke in range(grade + 1):
            pen.box(Rect(slip.x + 0.5, slip.y + 1 + 2 * stroke, 2, 1), VERMILION)
    if stack.count > 1:
        pen.text(
            str(stack.count), area.right - 1, area.bottom - 6, WHITE, align=RIGHT, shadow=BLACK
        )
    if stack.wear and (life := content.items[stack.item].durability):
        left, bar = 1 - stack.wear / life, Rect(area.x + 4, area.bottom - 5, area.w - 8, 2)
        pen.box(bar, BLACK)
        pen.box(bar._replace(w=max(1, bar.w * left), h=1.5), mix(WORN_OUT, FRESH, left))
