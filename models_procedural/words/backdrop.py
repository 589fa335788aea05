"""All that never moves, in one opaque picture: the sky, the cards and the empty grid."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from models_procedural.color import BLACK, WHITE, Color, fade, mix, rgb, to_bytes

Box = tuple[float, float, float, float]

SKY_TOP, SKY_BOTTOM = rgb("#c9e4ff"), rgb("#f7f9ff")
# Washes of colour: across, down, reach, colour.
WASHES = ((1.0, 0.0, 0.45, "#e3d6ff"), (0.0, 1.0, 0.42, "#ffe3ee"), (1.0, 1.0, 0.4, "#fff3d0"))
SHADE = rgb("#4a5fc1")
CARD_SHADOW = fade(SHADE, 0.2)
GLASS, FROST_DETAIL = rgb("#b9c6ff", 0.45), 240
TRAY_TINT = rgb("#7f97f5")
CELL_GAP = 0.085  # of a cell
DOT_PITCH = 1 / 20  # of the shorter side


def sky(width: int, height: int) -> Image.Image:
    y, x = np.mgrid[0:1:48j, 0:1:48j][..., None]
    pixels = np.array(SKY_TOP[:3]) * (1 - y) + np.array(SKY_BOTTOM[:3]) * y
    for across, down, reach, code in WASHES:
        share = np.exp(-((x - across) ** 2 + (y - down) ** 2) / reach**2)
        pixels += (np.array(rgb(code)[:3]) - pixels) * share
    image = Image.fromarray((255 * pixels).round().astype(np.uint8))
    image = image.resize((width, height), Image.Resampling.BILINEAR)
    pitch = max(8, round(DOT_PITCH * min(width, height)))
    dot = _rounded(pitch // 6 + 1, pitch // 6 + 1, pitch, 0, 0.34)
    for row, top in enumerate(range(pitch // 3, height, pitch)):
        for left in range(row % 2 * pitch // 2, width, pitch):
            image.paste((255, 255, 255), (left, top), dot)
    return image


@lru_cache(16)
def _rounded(width: int, height: int, radius: float, blur: int, alpha: float) -> Image.Image:
    """The mask of a rounded box, with a margin of `blur` in which its edge fades."""
    radius = min(radius, width / 2, height / 2)

    def beyond(side: int) -> tuple[np.ndarray, np.ndarray]:
        distance = np.abs(np.arange(side + 2 * blur) + 0.5 - blur - side / 2) - side / 2 + radius
        return np.unique(np.maximum(distance, -blur - 1), return_inverse=True)

    # Only the corner is worked out; the rows and columns of the middle repeat its last ones.
    (x, columns), (y, rows) = beyond(width), beyond(height)
    y = y[:, None]
    reach = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - radius
    cover = np.clip(0.5 - reach / max(1.2, 2 * blur), 0, 1)
    corner = (255 * alpha * cover * cover * (3 - 2 * cover)).astype(np.uint8)
    return Image.fromarray(corner[rows][:, columns])


def _box(
    image: Image.Image,
    rect: Box,
    radius: float,
    color: Color,
    blur: int = 0,
) -> None:
    x, y, width, height = map(round, rect)
    mask = _rounded(max(1, width), max(1, height), radius, blur, color[3])
    image.paste(to_bytes(color)[:3], (x - blur, y - blur), mask)


def paint_card(image: Image.Image, rect: Box, radius: float, top: Color, bottom: Color) -> None:
    """A soft shadow, a light rim, and a face that shades from `top` to `bottom`."""
    x, y, width, height = map(round, rect)
    edge = max(1, round(radius / 8))
    _box(
        image,
        (x + edge, y + 4 * edge, width - 2 * edge, height - edge),
        radius,
        CARD_SHADOW,
        6 * edge,
    )
    _box(image, (x, y, width, height), radius, mix(top, WHITE, 0.7))
    size = (max(1, width - 2 * edge), max(1, height - 2 * edge))
    shades = np.linspace(to_bytes(top)[:3], to_bytes(bottom)[:3], size[1]).round().astype(np.uint8)
    face = Image.fromarray(shades[:, None]).resize(size, Image.Resampling.NEAREST)
    image.paste(face, (x + edge, y + edge), _rounded(*size, radius - edge, 0, 1))


def frost(image: Image.Image, width: int, height: int) -> Image.Image:
    """A picture as if seen through bright frosted glass."""
    small = image.resize((FROST_DETAIL, FROST_DETAIL * height // width + 1), Image.Resampling.BOX)
    small = small.filter(ImageFilter.GaussianBlur(FROST_DETAIL / 110))
    glass = Image.new("RGB", small.size, to_bytes(GLASS)[:3])
    return Image.blend(small, glass, GLASS[3]).resize((width, height), Image.Resampling.BILINEAR)


def tray_color(cell: Color) -> Color:
    return mix(mix(cell, BLACK, 0.02), TRAY_TINT, 0.24)


def paint_board(
    image: Image.Image,
    grid: tuple[float, float, float],
    cells: int,
    rim: float,
    radius: float,
    color: Color,
) -> None:
    """`grid` is the left, top and side of the cells; the tray reaches `rim` beyond them."""
    left, top, side = grid
    x, y, span, edge = left - rim, top - rim, side + 2 * rim, max(1, round(rim / 4))
    tray = tray_color(color)
    _box(image, (x, y + rim / 2, span, span), radius + rim, fade(SHADE, 0.24), round(1.3 * rim) + 1)
    _box(image, (x, y, span, span), radius + rim, WHITE)
    _box(image, (x + edge, y + edge, span - 2 * edge, span - 2 * edge), radius + rim - edge, tray)
    pitch = side / cells
    size, drop = round(pitch * (1 - CELL_GAP)), max(1, round(pitch / 32))
    corner = min(radius, 0.22 * size)
    for row in range(cells):
        for column in range(cells):
            x = round(left + (column + 0.5) * pitch - size / 2)
            y = round(top + (row + 0.5) * pitch - size / 2)
            _box(image, (x, y + drop, size, size), corner, mix(tray, SHADE, 0.22), 1)
            _box(image, (x, y, size, size), corner, color)
