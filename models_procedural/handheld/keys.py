"""The keys, each standing proud or pressed in, with the shadow that it casts."""

import numpy as np
from PIL import Image

from models_procedural.color import WHITE, Color, mix, rgb
from models_procedural.handheld import plan
from models_procedural.handheld.relief import (
    Field,
    Outline,
    Relief,
    around,
    field,
    ramp,
    rounded,
    shoulder,
    stroke,
)

MARGIN = 12  # round a key, for its shadow
TRAVEL = 2.5  # how far a key sinks
BLUE, GREEN, RED, GREY = rgb("#1f66d0"), rgb("#21a14b"), rgb("#de3229"), rgb("#474950")


def key_size(action: str) -> tuple[float, float]:
    if action in plan.ARMS or action == "hub":
        return plan.ARM - 2, plan.ARM - 2
    if action == "power":
        return plan.POWER_SIZE
    radius = plan.TURN_RADIUS if action == "turn" else plan.SMALL_RADIUS
    return 2 * radius, 2 * radius


def key(action: str, scale: float, pressed: bool = False, struck: bool = False) -> Image.Image:
    """`action` may also be `hub`, the middle of the cross. `struck` draws a slash across it."""
    width, height = key_size(action)
    square = action in plan.ARMS or action == "hub"
    color = {"reset": RED, "power": GREY}.get(action, BLUE if width > 50 else GREEN)
    box = around(0, 0, width + 2 * MARGIN, height + 2 * MARGIN)
    sheet = Relief(box, (round(box[2] * scale), round(box[3] * scale)), color, 0.8)
    outline = rounded(around(0, 0, width, height), 8 if square else height / 2)
    stand = 1.0 if pressed or action == "hub" else 1.0 + TRAVEL
    foot = outline(sheet.x, sheet.y)
    shadow = ramp(outline(sheet.x - 0.7 * stand, sheet.y - 1.1 * stand) - 1.7 * stand, 2.8 * stand)
    sheet.y = sheet.y + (stand - 1)  # the cap is seen a little above its foot
    cap = outline(sheet.x, sheet.y) + 0.6
    spread = (sheet.x / width) ** 2 + (sheet.y / height) ** 2
    bevel = min(7.0, height / 3.6)
    sheet.height += 0.8 * bevel * shoulder(cap, bevel) - spread * height * (0.1 if square else 0.3)
    sheet.shade *= (0.45 + 0.55 * sheet.cover(cap)) * (0.88 if pressed else 1)
    _mark(sheet, action, color)
    if struck:
        sheet.mould(box, stroke((-9, 9), (9, -9), 2.1), 0, color=WHITE)
    solid = sheet.cover(field(np.minimum(cap, foot)))
    under = Image.new("RGBA", sheet.height.shape[::-1], (28, 14, 0))
    under.putalpha(Image.fromarray((shadow * 135).astype(np.uint8)))
    return Image.alpha_composite(under, sheet.photograph(solid, 0.035, 44))


def _mark(sheet: Relief, action: str, color: Color) -> None:
    if action in plan.ARMS:
        arrow = _arrowhead((0, 0), plan.ARMS[action], 10)
        sheet.mould(sheet.box, arrow, -1.5, 1.8, color=mix(color, WHITE, 0.78))
    elif action == "hub":
        sheet.height -= 3.2 * ramp(field(np.hypot(sheet.x, sheet.y) - 19), 17)
    elif action == "turn":
        sheet.mould(sheet.box, _circling_arrow, -0.7, 1.4, color=rgb("#f4f6fa"))


def _arrowhead(at: tuple[float, float], way: tuple[float, float], size: float) -> Outline:
    def distance(x: Field, y: Field) -> Field:
        ahead = (x - at[0]) * way[0] + (y - at[1]) * way[1]
        aside = np.abs((x - at[0]) * way[1] - (y - at[1]) * way[0])
        return field(np.maximum(-ahead - 0.6 * size, 0.8 * aside + 0.6 * ahead - 0.55 * size))

    return distance


def _circling_arrow(x: Field, y: Field) -> Field:
    ring = np.abs(np.hypot(x, y) - 24) - 3.8
    opening = np.minimum(0.87 * x + 0.5 * y, 0.1 * x - y)  # a wedge at the upper right
    head = _arrowhead((13.5, -19.5), (0.82, 0.57), 12)(x, y)
    return field(np.minimum(np.maximum(ring, opening), head))
