"""The backdrop: a nebula, with panels of dark glass and a neon-edged well baked into it.

It is nearly colourless, so that each stage can tint it for nothing.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Box = tuple[float, float, float, float]  # left, top, width and height in pixels

COARSE = 6
STARS = 260


def _clouds(random: np.random.Generator, size: tuple[int, int]) -> NDArray[np.float32]:
    total = np.zeros(size[::-1], np.float32)
    for cells, weight in ((3, 0.5), (6, 0.27), (13, 0.15), (29, 0.08)):
        lattice = random.random((cells, max(2, cells * size[0] // size[1])), np.float32)
        total += weight * np.asarray(
            Image.fromarray(lattice).resize(size, Image.Resampling.BICUBIC)
        )
    return total


@lru_cache(2)
def _nebula(width: int, height: int) -> Image.Image:
    random, size = np.random.default_rng(11), (width // COARSE + 2, height // COARSE + 2)
    x, y = np.linspace(-1, 1, size[0])[None, :], np.linspace(-1, 1, size[1])[:, None]
    vignette = np.clip(1.15 - 0.5 * x**2 - 0.35 * y**2, 0, 1)[..., None]
    warm, cold = (np.clip(_clouds(random, size) - 0.3, 0, 1)[..., None] ** 2 for _ in range(2))
    horizon = np.exp(-3 * (1 - y) - 1.2 * x**2)[..., None]
    light = np.array([15, 12, 24]) + warm * (400, 110, 290) + cold * (60, 240, 270) + horizon * 62
    image = Image.fromarray(np.clip(light * vignette, 0, 255).astype(np.uint8))
    image = image.resize((width, height), Image.Resampling.BILINEAR)
    pen, unit = ImageDraw.Draw(image, "RGBA"), min(width, height) / 720
    for across, down, strength in random.random((STARS, 3)).tolist():
        left, top, side = across * width, down * height, unit * (0.4 + 1.8 * strength**6)
        pen.ellipse(
            (left, top, left + side, top + side), (255, 255, 255, int(50 + 205 * strength**2))
        )
    return image


def _pane(image: Image.Image, box: Box, unit: float, *, neon: bool) -> None:
    """Darken a rounded box and light its edge. Only the pixels near it are touched."""
    reach = round((40 if neon else 3) * unit)
    left, top = round(box[0]) - reach, round(box[1]) - reach
    area = (left, top, left + round(box[2]) + 2 * reach, top + round(box[3]) + 2 * reach)
    pixels = np.asarray(image.crop(area), np.float32)
    height, width = pixels.shape[:2]
    radius = (7 if neon else 12) * unit
    x, y = (np.arange(n, dtype=np.float32) + 0.5 - n / 2 for n in (width, height))
    dx = np.abs(x)[None, :] - (width / 2 - reach - radius)
    dy = np.abs(y)[:, None] - (height / 2 - reach - radius)
    distance = (
        np.hypot(np.maximum(dx, 0), np.maximum(dy, 0)) + np.minimum(np.maximum(dx, dy), 0) - radius
    )
    inside, down = np.clip(0.5 - distance, 0, 1), (y / height + 0.5)[:, None]
    line = np.clip((1.3 if neon else 0.6) * unit + 0.5 - np.abs(distance), 0, 1)
    if neon:
        halo = np.clip(1 - np.abs(distance) / reach, 0, 1) ** 4 * (1 - 0.6 * inside)
        light = inside * (4 + 16 * down**3) + (255 * line + 125 * halo) * (0.6 + 0.4 * down)
    else:
        light = inside * (22 - 12 * down) + line * (95 - 50 * down)
    pixels = pixels * (1 - (0.86 if neon else 0.68) * inside)[..., None] + light[..., None]
    image.paste(Image.fromarray(np.minimum(pixels, 255).astype(np.uint8)), area[:2])


def sky(
    width: int, height: int, panels: Sequence[Box] = (), well: Box | None = None, unit: float = 1
) -> Image.Image:
    image = _nebula(width, height).copy()
    if well:
        left, top, across, down = well
        rim, cell = 5 * unit, across / 10
        _pane(image, (left - rim, top - rim, across + 2 * rim, down + 2 * rim), unit, neon=True)
        pen = ImageDraw.Draw(image, "RGBA")
        xs, ys = [left + n * cell for n in range(1, 10)], [top + n * cell for n in range(1, 20)]
        for x in xs:
            pen.line((x, top, x, top + down), (255, 255, 255, 15))
        for y in ys:
            pen.line((left, y, left + across, y), (255, 255, 255, 15))
        pen.point([(x, y) for x in xs for y in ys], (255, 255, 255, 70))
    for panel in panels:
        _pane(image, panel, unit, neon=False)
    return image
