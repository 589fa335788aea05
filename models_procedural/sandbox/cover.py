"""The sandbox's card in the hub: a hillside in blocks, at dawn."""

import numpy as np
from PIL import Image, ImageDraw

from models_procedural.sandbox.icons import draw_box
from models_procedural.sandbox.textures import texture

GRASS = ("turf #74ad48", "soil #8d6746 + fringe #74ad48")
BLOCKS = {
    "g": GRASS,
    "s": ("rock #8a9098",) * 2,
    "o": ("rock #8a9098 + nuggets #4fd0a0",) * 2,
    "w": ("ripples #4a9ad0",) * 2,
    "t": ("rings #c0935a #6b4644", "bark #6b4644"),
    "p": ("plain #d67f9e + foliage #ee9fb8 + dots #fbe3ea",) * 2,
}
# Layers from the bottom up; rows run from back to front.
LAYERS = (
    "... .so .ss",
    "ssg sgw gww",
    "gg. g.. ...",
    "t.. ... ...",
    "t.. ... ...",
    "pp. p.. ...",
    "p.. ... ...",
)


def cover(width: int, height: int) -> Image.Image:
    shares = np.linspace(0, 1, height)[:, None, None]
    sky = np.array((74, 132, 214)) * (1 - shares) + np.array((250, 214, 170)) * shares
    picture = Image.fromarray(sky.repeat(width, axis=1).astype(np.uint8)).convert("RGBA")
    pen, unit = ImageDraw.Draw(picture), width / 24
    pen.ellipse((16.5 * unit, 2.5 * unit, 21.5 * unit, 7.5 * unit), "#fff3c4")
    for x, y, length in ((14, 6.5, 7), (16, 5.5, 3), (1, 12, 4), (19, 14, 5)):
        pen.rectangle((x * unit, y * unit, (x + length) * unit, (y + 1) * unit), "#f2f6fd")
    half = max(2, round(min(width, 0.72 * height) / 7.2))
    for z, layer in enumerate(LAYERS):
        for row, cells in enumerate(layer.split()):
            for column, letter in enumerate(cells):
                if letter in BLOCKS:
                    top, side = map(texture, BLOCKS[letter])
                    middle = (
                        width / 2 + (column - row) * half,
                        height / 2 + ((column + row) / 2 + 2.1 - 1.15 * z) * half,
                    )
                    draw_box(picture, (0, 0, 0, 16, 16, 16), (top, side, side), middle, half)
    return picture.convert("RGB")
