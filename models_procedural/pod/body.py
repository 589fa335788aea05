"""The device's shell, seen from the front, with a window where the screen shows through."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from models_procedural.color import rgb

Field = NDArray[np.floating[Any]]

SCREEN_WIDTH, SCREEN_HEIGHT, SCREEN_RADIUS = 520, 920, 40
BEZEL = 80  # above and below the screen
RIM = 18  # the metal band all round
WIDTH, HEIGHT = SCREEN_WIDTH + 2 * RIM, SCREEN_HEIGHT + 2 * (BEZEL + RIM)
RADIUS = 82
GLARE = 0.05  # it fades out above the middle of the screen


class Finish(NamedTuple):
    face: str
    metal: str
    mark: str  # the symbol on the Home key


FINISHES = {
    "black": Finish("#1d1d1f", "#7c7f88", "#b9bcc4"),
    "white": Finish("#fbfbfd", "#dfe1e7", "#8e9099"),
    "silver": Finish("#e8e8ed", "#aeb2bb", "#74777f"),
    "gold": Finish("#fad7bd", "#dcab7c", "#a9774d"),
    "red": Finish("#c1272d", "#e5565a", "#ffd9d9"),
}


def _distance(x: Field, y: Field, width: float, height: float, radius: float) -> Field:
    """From the edge of a rounded box about the origin; negative inside."""
    dx, dy = np.abs(x) - (width / 2 - radius), np.abs(y) - (height / 2 - radius)
    outside = np.sqrt(np.maximum(dx, 0) ** 2 + np.maximum(dy, 0) ** 2)
    distance: Field = outside + np.minimum(np.maximum(dx, dy), 0) - radius
    return distance


def body(finish: str, width: int, height: int) -> Image.Image:
    face, metal = (
        np.array(rgb(code)[:3], np.float32)[:, None, None] for code in FINISHES[finish][:2]
    )
    scale = width / WIDTH
    x = (np.arange(width, dtype=np.float32)[None, :] + 0.5) / scale - WIDTH / 2
    y = (np.arange(height, dtype=np.float32)[:, None] + 0.5) * HEIGHT / height - HEIGHT / 2

    def inside(distance: Field) -> Field:
        cover: Field = np.clip(0.5 - distance * scale, 0, 1)
        return cover

    depth = -_distance(x, y, WIDTH, HEIGHT, RADIUS)
    diagonal = (x / WIDTH + y / HEIGHT * 1.4 + 1.2) / 2.4  # 0 at the top left
    # The band is a rounded edge, a polished chamfer, then the dark seam against the glass.
    profile = np.interp(depth, (0, 2.5, 6, 8, 9.5, 11), (0.5, 0.95, 1.05, 1.5, 1.2, 0.45))
    band = metal * (profile * (0.92 + 0.2 * np.sin(diagonal * 17))).astype(np.float32)
    brushed = np.random.default_rng(0).normal(0, 0.005, (height, 1)).astype(np.float32)
    sheen = inside(y + 2.1 * x + 130) * np.clip(0.1 - diagonal * 0.13, 0, 1)
    color = face * (1.03 - 0.13 * diagonal) + sheen + brushed * (finish not in ("black", "white"))
    color += (band - color) * inside(depth - 11)

    top = slice(0, int((RIM + BEZEL) * scale))
    level = y[top] + HEIGHT / 2 - RIM - BEZEL / 2 + 2
    mesh = 0.07 + 0.2 * (np.sin(x * 1.5) * np.sin(level * 1.5) > 0.1)
    for cover, ink in (
        (inside(_distance(x, level, 104, 16, 8)), metal * 0.7),
        (inside(_distance(x, level, 100, 12, 6)), mesh),
        (inside(np.hypot(x + 92, level) - 10), np.float32(0.04)),
        (inside(np.hypot(x + 92, level) - 5), np.array([0.09, 0.16, 0.36])[:, None, None]),
        (inside(np.hypot(x + 94, level + 2) - 1.6), np.float32(0.75)),
    ):
        color[:, top] += (ink - color[:, top]) * cover

    glass = _distance(x, y, SCREEN_WIDTH - 2, SCREEN_HEIGHT - 2, SCREEN_RADIUS)
    color *= 1 - 0.97 * inside(glass - 4)
    window = inside(glass)
    glare = (
        GLARE * np.clip(-y / 300, 0, 1) * (1 - x / WIDTH) * (0.5 + 0.7 * inside(y + 2.1 * x + 130))
    )
    alpha = inside(-depth) * (1 - window) + window * glare
    color += (1 - color) * (window * glare / np.maximum(alpha, 1e-4))
    color[:, (window == 1)] = 1
    pixels = np.clip(np.concatenate((color, alpha[None])) * 255 + 0.5, 0, 255).astype(np.uint8)
    return Image.merge("RGBA", [Image.fromarray(channel) for channel in pixels])
