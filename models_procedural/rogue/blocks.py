"""Blocks of glowing glass, and the light that a stack of them sheds."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageFilter

from models_procedural.color import Color, rgb, to_bytes

COLORS = {
    "I": rgb("#2fe0ff"), "O": rgb("#ffd435"), "T": rgb("#c263ff"), "S": rgb("#43ee85"),
    "Z": rgb("#ff4d6d"), "J": rgb("#4a7dff"), "L": rgb("#ff9333"),
    "G": rgb("#69718c"), "P": rgb("#d9fff4"),
    "$": rgb("#ffc02e"), "B": rgb("#ff5a2a"), "Q": rgb("#e8f4ff"),
}  # fmt: skip
ROCK = "G"
ROUND = "$BQ"  # gold, a mine and the dragon's pearl
GLOW_DETAIL = 4  # texels to a cell
GLOW_MARGIN = 1  # cells


def block(side: int, mark: str) -> Image.Image:
    along = (np.arange(side, dtype=np.float32) + 0.5) / side - 0.5
    x, y = along[None, :], along[:, None]
    dx, dy = np.abs(x) - 0.36, np.abs(y) - 0.36
    depth = (
        0.11 - np.hypot(np.maximum(dx, 0), np.maximum(dy, 0)) - np.minimum(np.maximum(dx, dy), 0)
    )
    rim = np.clip((0.065 - depth) * side + 0.5, 0, 1)
    if mark == ROCK:
        grit = np.random.default_rng(2).random((side, side))
        stripes = np.clip(np.sin((x + y) * 22) * 3, -1, 1)
        light = (0.5 - 0.2 * y + 0.05 * stripes + 0.07 * grit) * (1 - rim) + rim * (0.85 - 0.6 * y)
        white = 0 * light
    elif mark in ROUND:
        radius, square = np.hypot(x, y), np.maximum(np.abs(x), np.abs(y))
        face = np.clip((0.4 - radius) * side + 0.5, 0, 1)
        if mark == "$":  # a coin has a square hole
            face *= np.clip((square - 0.12) * side + 0.5, 0, 1)
        light = 0.28 + face * (0.72 - 0.5 * (x + y) * (x + y > 0)) + 0.4 * rim
        white = face * 0.85 * np.exp(-((x + 0.17) ** 2 + (y + 0.19) ** 2) / 0.018)
    else:
        core = np.clip((0.19 - np.maximum(np.abs(x), np.abs(y))) * side + 0.5, 0, 1)
        light = 0.5 - 0.22 * y + 0.42 * np.exp(-np.abs(depth - 0.05) / 0.075) + 0.3 * core
        light = light * (1 - rim) + rim
        sheen = np.clip((-0.18 - x * 0.5 - y) * side * 0.4, 0, 1)
        white = (
            rim * np.clip(0.22 - 0.55 * y - 0.2 * x, 0, 1) + 0.1 * sheen + core * (0.12 - 0.4 * y)
        )
    color = np.array(COLORS[mark][:3]) * light[..., None]
    color += (1 - color) * white[..., None]
    pixels = np.dstack([color, np.clip(depth * side + 0.5, 0, 1)])
    return Image.fromarray((255 * np.clip(pixels, 0, 1)).astype(np.uint8))


def atlas(side: int) -> Image.Image:
    """Every block in a row, in the order of `COLORS`."""
    sheet = Image.new("RGBA", (side * len(COLORS), side))
    for index, mark in enumerate(COLORS):
        sheet.paste(block(side, mark), (index * side, 0))
    return sheet


def glow(rows: Sequence[str]) -> Image.Image:
    """It reaches `GLOW_MARGIN` beyond the rows on every side."""
    lights = {mark: bytes(to_bytes(color)) for mark, color in COLORS.items() if mark != ROCK}
    texels = b"".join(lights.get(mark, bytes(4)) for row in rows for mark in row)
    width, height = len(rows[0]), len(rows)
    cells = Image.frombytes("RGBa", (width, height), texels)
    cells = cells.crop((-GLOW_MARGIN, -GLOW_MARGIN, width + GLOW_MARGIN, height + GLOW_MARGIN))
    size = (cells.width * GLOW_DETAIL, cells.height * GLOW_DETAIL)
    soft = cells.resize(size, Image.Resampling.NEAREST).filter(ImageFilter.GaussianBlur(1.7))
    return soft.convert("RGBA")


def color_of(mark: str) -> Color:
    return COLORS.get(mark, COLORS[ROCK])


def pile(image: Image.Image, rows: Sequence[str], corner: tuple[int, int], cell: int) -> None:
    """Paint rows of blocks and their glow onto a picture."""
    (left, top), light = corner, glow(rows)
    size = (light.width * cell // GLOW_DETAIL, light.height * cell // GLOW_DETAIL)
    light = light.resize(size, Image.Resampling.BILINEAR)
    image.paste(light, (left - cell * GLOW_MARGIN, top - cell * GLOW_MARGIN), light)
    sprites = {mark: block(cell, mark) for mark in set("".join(rows)) & set(COLORS)}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark in sprites:
                image.paste(sprites[mark], (left + x * cell, top + y * cell), sprites[mark])
