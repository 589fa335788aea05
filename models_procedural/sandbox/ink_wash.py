"""The journal's paper, seals and ink landscapes, at a pixel to the unit."""

import zlib

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from models_procedural.color import rgb, to_bytes

Field = NDArray[np.float64]
# For each scene: how high its ranges rise, how many peaks they have, and the share that is water.
RANGES = {
    "cottage": (0.26, 3, 0.0),
    "peaks": (0.52, 7, 0.0),
    "pagoda": (0.36, 4, 0.0),
    "cave": (0.26, 15, 0.0),
    "sea": (0.16, 3, 0.26),
    "river": (0.36, 8, 0.16),
    "road": (0.3, 2, 0.0),
    "moon": (0.34, 5, 0.0),
}
LAYERS = 3


def _clouding(rng: np.random.Generator, width: int, height: int, grain: int) -> Field:
    """Smooth noise from -0.5 to 0.5."""
    coarse = rng.random((height // grain + 2, width // grain + 2), np.float32)
    smooth = Image.fromarray(coarse).resize((width, height), Image.Resampling.BICUBIC)
    return np.asarray(np.asarray(smooth, float) - 0.5)


def paper(width: int, height: int) -> Image.Image:
    rng = np.random.default_rng(1)
    tone = 7 * _clouding(rng, width, height, 60) + 4 * _clouding(rng, width, height, 2)
    y, x = np.ogrid[:height, :width]
    edge = np.minimum(np.minimum(x, width - x), np.minimum(y, height - y))
    tone -= 13 * np.exp(-edge / 9)
    pixels = np.array([239, 228, 200]) + tone[..., None] * [1, 1.15, 1.6]
    sheet = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    pen = ImageDraw.Draw(sheet, "RGBA")
    for fx, fy, dx, dy in rng.random((width * height // 700, 4)):  # fibres
        start = fx * width, fy * height
        pen.line([start, (start[0] + 12 * dx - 6, start[1] + 8 * dy - 4)], (150, 120, 70, 20))
    return sheet


def seal(width: int, height: int) -> Image.Image:
    """White, to be tinted, with the chipped rim of a stone that has been much used."""
    rng = np.random.default_rng(width * height)
    alpha = 255 - 36 * rng.random((height, width))
    rim = np.ones((height, width), bool)
    rim[1:-1, 1:-1] = False
    alpha[rim & (rng.random((height, width)) < 0.22)] = 70
    alpha[:: height - 1, :: width - 1] = 0
    picture = Image.new("RGBA", (width, height), "white")
    picture.putalpha(Image.fromarray(alpha.astype(np.uint8)))
    return picture


def _ridge(rng: np.random.Generator, width: int, peaks: int) -> Field:
    """From 0 to 1."""
    x = np.linspace(0, 1, width)
    middles = (np.arange(peaks) + rng.random(peaks)) / peaks
    spreads, heights = rng.uniform(0.3, 0.6, peaks) / peaks, rng.uniform(0.35, 1, peaks)
    humps = heights * np.exp(-(np.abs((x[:, None] - middles) / spreads) ** 1.9))
    return np.asarray(humps.max(axis=1) + 0.05 * _clouding(rng, width, 1, 5)[0])


def landscape(scene: str, colour: str, name: str, width: int, height: int) -> Image.Image:
    """Pale enough to write over. Each range is dark at its crest, and fades into mist."""
    width, height = max(width, 8), max(height, 8)
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    rise, peaks, water = RANGES[scene]
    y, shore = np.arange(height)[:, None], height * (1 - water)
    wash, blots = np.zeros((height, width)), 1 + 0.7 * _clouding(rng, width, height, 7)
    for layer in range(LAYERS):
        foot = shore - 0.07 * height * (LAYERS - 1 - layer) * (not water)
        crest = foot - height * rise * (1 - 0.26 * layer) * _ridge(rng, width, peaks)
        depth = np.maximum(y - crest, 0)
        ink = (0.13 + 0.06 * layer) * np.exp(-depth / (0.09 * height)) + 0.09 * np.exp(-depth / 2)
        wash = np.where((y >= crest) & (y < shore), ink * blots + 0.25 * wash, wash)
    if scene == "cave":
        wash = np.maximum(wash, 0.6 * wash[::-1, ::-1])
    picture = Image.new("RGBA", (width, height), to_bytes(rgb(colour)))
    picture.putalpha(Image.fromarray((255 * wash.clip(0, 1)).astype(np.uint8)))
    details = Image.new("RGBA", picture.size)
    _details(ImageDraw.Draw(details), rng, scene, colour, (width, height), shore, crest)
    return Image.alpha_composite(picture, details)


def _details(
    pen: ImageDraw.ImageDraw,
    rng: np.random.Generator,
    scene: str,
    colour: str,
    size: tuple[int, int],
    shore: float,
    crest: Field,
) -> None:
    (width, height), ink, pale = size, to_bytes(rgb(colour, 0.45)), to_bytes(rgb(colour, 0.2))
    if scene != "cave":
        disc = (210, 160, 60, 60) if scene == "moon" else (196, 60, 44, 48)
        pen.ellipse((width - 58, 50, width - 22, 86), disc)
        for bird in range(5):
            bx, by = 18 + 9 * bird, 62 + 4 * abs(bird - 2) + int(rng.integers(3))
            pen.line([(bx - 3, by - 2), (bx, by), (bx + 3, by - 2)], ink)
    for wx, wy, length in rng.random((round(height - shore), 3)):
        start = wx * width, shore + 2 + wy * (height - shore)
        pen.line([start, (start[0] + 6 + 22 * length * wy, start[1])], pale)
    x = width - 34
    ground = min(height - 4, crest[x] + 3)
    if shore < height:
        level = (shore + height) / 2
        pen.polygon([(x - 16, level - 3), (x + 16, level - 4), (x + 9, level), (x - 9, level)], ink)
        pen.polygon(
            [(x - 6, level - 6), (x - 3, level - 27), (x + 7, level - 22), (x + 9, level - 6)],
            pale,
            ink,
        )
    elif scene in ("cottage", "pagoda"):
        for storey in range(1 if scene == "cottage" else 5):
            half, eave = 15 - 2 * storey, ground - 8 - 10 * storey
            pen.rectangle((x - half + 5, eave, x + half - 5, eave + 8), pale)
            roof = [(-half - 2, -3), (-half + 4, -2), (-half + 7, -6), (half - 7, -6)]
            roof += [(half - 4, -2), (half + 2, -3), (half - 2, 1), (2 - half, 1)]
            pen.polygon([(x + dx, eave + dy) for dx, dy in roof], ink)
    for tree in (12, 24, 41) if scene != "cave" and shore == height else ():
        root = min(height, crest[min(tree, width - 1)] + 3)
        pen.line([(tree, root), (tree + 1, root - 17)], ink)
        for bough in range(4):
            level = root - 17 + 3 * bough
            pen.line(
                [(tree - 1 - bough, level + 1), (tree + 1, level), (tree + 3 + bough, level + 1)],
                ink,
            )
