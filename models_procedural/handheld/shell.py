"""The body of the device, with its bezel, its unlit glass and the sockets of its keys."""

import numpy as np
from PIL import Image

from models_procedural.color import BLACK, Color, mix, rgb
from models_procedural.handheld import plan
from models_procedural.handheld.plan import Case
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

BEZEL_COLOR = rgb("#2b2c31")


def body_outline(case: Case) -> Outline:
    return rounded(case.body, 30, 58)


def print_color(plastic: Color) -> Color:
    """The ink that shows on this plastic."""
    return rgb("#1c1608") if sum(plastic[:3]) > 1.5 else rgb("#f2ecdc")


def shell(
    width: int, height: int, plastic: Color, glass: Color, matte: bool, case: Case = plan.UPRIGHT
) -> Image.Image:
    sheet = Relief((0, 0, *case.size), (width, height), plastic, 0.2 if matte else 0.55)
    edge = body_outline(case)(sheet.x, sheet.y)
    _body(sheet, case, edge)
    _decorate(sheet, case, plastic)
    _sockets(sheet, case, plastic)
    _screen(sheet, case, glass)
    return sheet.photograph(sheet.cover(edge), 0.2 if matte else 0.075)


def _body(sheet: Relief, case: Case, edge: Field) -> None:
    width, height = case.size
    bulge = (2 * sheet.x / width - 1) ** 2 * 13.7 + (2 * sheet.y / height - 1) ** 2 * 16.5
    sheet.height += 15 * shoulder(edge + 2.5, 17) - bulge
    # The back half of the case shows as a dark rim beyond the seam.
    sheet.shade *= 0.5 + 0.5 * ramp(edge + 1.5, 2.5)
    sheet.shade *= 1.035 - 0.075 * sheet.y / height


def _decorate(sheet: Relief, case: Case, plastic: Color) -> None:
    x, y = case.title
    for offset in case.title_bricks:
        ink = print_color(plastic)
        for side, color in ((18, ink), (13, plastic), (8, ink)):
            box = around(x + offset, y, side)
            sheet.mould(box, rounded(box, 1), 0, color=color)
    for slot in range(5):
        left, foot = case.grille[0] + slot * 12, case.grille[1]
        slit = stroke((left, foot), (left + 11, foot - 24), 2.7)
        sheet.mould((left - 4, foot - 29, 20, 34), slit, -2.6, 2.4, dim=0.86)


def _sockets(sheet: Relief, case: Case, plastic: Color) -> None:
    gap = mix(plastic, BLACK, 0.8)
    for centre, radius in ((case.dpad, 96.0), (case.turn_key, plan.TURN_RADIUS + 17.0)):
        box = around(*centre, 2 * radius)
        sheet.mould(box, rounded(box, radius), -4.2, 13, dim=0.035)
    strip = (case.first_small_key[0] - 30, case.first_small_key[1] - 22, 246, 44)
    sheet.mould(strip, rounded(strip, 22), -2.2, 6, dim=0.03)
    span, arm = 3 * plan.ARM + 1, plan.ARM + 1
    holes = [(around(*case.dpad, span, arm), 10.0), (around(*case.dpad, arm, span), 10.0)]
    holes += [(around(*case.turn_key, 2 * plan.TURN_RADIUS + 4), plan.TURN_RADIUS + 2)]
    holes += [(around(*at, 2 * plan.SMALL_RADIUS + 3), 16.5) for at in case.small_keys.values()]
    holes += [(around(*case.power_key, plan.POWER_SIZE[0] + 3, plan.POWER_SIZE[1] + 3), 11.5)]
    for box, radius in holes:
        sheet.mould(box, rounded(box, radius), 0, color=gap, gloss=0)


def _screen(sheet: Relief, case: Case, glass: Color) -> None:
    left, top, width, height = case.bezel
    recess = (left - 7, top - 7, width + 14, height + 14)
    sheet.mould(recess, rounded(recess, 24), -4.5, 8)
    sheet.mould(case.bezel, rounded(case.bezel, 17), 2.4, 3.5, color=BEZEL_COLOR, gloss=0.42)
    left, top, width, height = case.glass
    lip = (left - 6, top - 6, width + 12, height + 12)
    sheet.mould(lip, rounded(lip, 10), -5, 6)
    sheet.mould(case.glass, rounded(case.glass, 4), 0, color=glass, gloss=0.05)

    area, x, y = sheet.near(case.glass, 0)
    inside = sheet.cover(rounded(case.glass, 4)(x, y))
    x, y = x - left, y - top
    sheet.grain[area] += 0.7 * inside  # the reflector behind the crystal is finely frosted
    # The bezel stands above the glass, and shades it from the side of the light.
    lit = (1 - 0.42 * np.exp(-np.abs(y) / 7)) * (1 - 0.32 * np.exp(-np.abs(x) / 5.5))
    lit = lit * (1 - 0.14 * np.exp(-np.abs(width - x) / 4) - 0.1 * np.exp(-np.abs(height - y) / 3))
    sheet.shade[area] *= 1 + inside * (lit - 1)

    # One clear cover lies over bezel and glass, and mirrors the edge of a window.
    area, x, y = sheet.near(case.bezel, 0)
    slant = field(x + 0.62 * y)
    sheen = 0.06 * ramp(slant - 350, 46) * np.clip(slant / 330, 0.3, 1)
    sheet.color[:, area[0], area[1]] += sheen * sheet.cover(rounded(case.bezel, 17)(x, y) + 3)
