"""The player's solid symbols, white on clear, to be tinted."""

import numpy as np
from PIL import Image, ImageDraw

SAMPLES = 4  # drawn this many times as large, and reduced
ROUNDING = 1.1


def _heart() -> tuple[float, ...]:
    turn = np.linspace(0, 2 * np.pi, 80)
    down = -13 * np.cos(turn) + 5 * np.cos(2 * turn) + 2 * np.cos(3 * turn) + np.cos(4 * turn)
    return tuple(np.column_stack((8.6 * np.sin(turn) ** 3, 0.53 * down - 1.2)).ravel().tolist())


# Polygons within a square from -10 to 10.
GLYPHS = {
    "play": ((-5.5, -8, 8, 0, -5.5, 8),),
    "pause": ((-6, -8, -2.8, -8, -2.8, 8, -6, 8), (6, -8, 2.8, -8, 2.8, 8, 6, 8)),
    "next": ((-8, -6.2, 2.5, 0, -8, 6.2), (6, -6.2, 7, -6.2, 7, 6.2, 6, 6.2)),
    "previous": ((8, -6.2, -2.5, 0, 8, 6.2), (-6, -6.2, -7, -6.2, -7, 6.2, -6, 6.2)),
    "heart": (_heart(),),
}


def glyph(name: str, filled: bool, pixels: int) -> Image.Image:
    side = pixels * SAMPLES
    mask, radius = Image.new("L", (side, side)), ROUNDING * side / 20
    draw = ImageDraw.Draw(mask)
    for outline in GLYPHS[name]:
        corners = ((np.reshape(outline, (-1, 2)) + 10) * side / 20).tolist()
        points = [(x, y) for x, y in corners]
        if filled:
            draw.polygon(points, 255)
        draw.line([*points, points[0]], 255, round(2 * radius))
        for point in points:
            draw.circle(point, radius - 0.5, 255)
    image = Image.new("RGBA", (pixels, pixels), "white")
    image.putalpha(mask.reduce(SAMPLES))
    return image
