"""The menu's backdrop: a neon sign in the night, over a skyline of blocks."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from models_procedural.rogue import blocks
from models_procedural.rogue.sky import sky

TINT = (150, 130, 255)
CELLS = 18  # along the shorter side
LEFT_TOWER = (
    "..T....", ".TT....", "..T....", ".......", ".......", ".......", "I......", "I......",
    "IS.....", "ISS....", "JJS....", "JOO.Z..", "JOOLZZ.",
)  # fmt: skip
RIGHT_TOWER = (
    "...LL..", "....L..", "....L..", ".......", ".......", ".......", ".......", ".......",
    ".......", ".....OO", "....ZOO", "...ZZJJ", "..TZSSJ", ".TTSS.J",
)  # fmt: skip
TALL_ROWS = 4  # a portrait screen has room only for the towers' feet


def _neon_sign(text: str, font: Path, width: int, height: int) -> Image.Image:
    """Slanted letters that run from cyan to magenta, in a halo of their own light."""
    size = (width, height)
    letters = Image.new("L", size)
    face = ImageFont.truetype(font, max(1, height * 0.56))
    ImageDraw.Draw(letters).text((width / 2, height * 0.47), text, 255, face, "mm")
    slant = (1, 0.14, -0.07 * height, 0, 1, 0)
    letters = letters.transform(size, Image.Transform.AFFINE, slant, Image.Resampling.BICUBIC)
    stops = np.array(
        [[(0, 215, 255), (40, 190, 255), (170, 90, 255), (255, 60, 170), (255, 60, 140)]]
    )
    halo = Image.fromarray(stops.astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
    core = ImageChops.screen(
        halo, ImageChops.invert(Image.linear_gradient("L")).resize(size).convert("RGB")
    )
    halo.putalpha(letters.filter(ImageFilter.GaussianBlur(height / 14)))
    core.putalpha(letters)
    return Image.alpha_composite(halo, core)


def title_scene(
    width: int, height: int, text: str, font: Path, sign: tuple[int, int, int, int]
) -> Image.Image:
    image = ImageChops.multiply(sky(width, height), Image.new("RGB", (width, height), TINT))
    cell = max(2, min(width, height) // CELLS)
    for tower, left in ((LEFT_TOWER, 0), (RIGHT_TOWER, width - cell * len(RIGHT_TOWER[0]))):
        rows = tower if width > height else tower[-TALL_ROWS:]
        blocks.pile(image, rows, (left, height - cell * len(rows)), cell)
    letters = _neon_sign(text, font, max(1, sign[2]), max(1, sign[3]))
    image.paste(letters, sign[:2], letters)
    return image
