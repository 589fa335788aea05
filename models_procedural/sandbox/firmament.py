"""The sky of the Star Sea: the Silver River, the great moon, and the stars underfoot."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from models_procedural.sandbox.heavens import SQUARE, Quads

RIVER_SIZE = (512, 48)
MOON_SIZE, MOON_RADIUS = 96, 27


def _mottle(size: tuple[int, int], grain: int, seed: int) -> NDArray[np.float32]:
    """Cloudy noise from 0 to 1."""
    rng = np.random.default_rng(seed)
    octaves = []
    for cell in (grain, grain // 2, grain // 4):
        coarse = rng.random((size[1] // cell + 1, size[0] // cell + 1), np.float32)
        octaves.append(np.asarray(Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC)))
    mottle: NDArray[np.float32] = np.average(octaves, axis=0, weights=(4, 2, 1))
    return mottle


def river_band(segments: int = 32) -> Quads:
    """An arch over the whole sky, from +y to -y."""
    along = (np.arange(segments)[:, None] + (SQUARE[:, 0] > 0)) / segments
    side, turn = np.broadcast_to(SQUARE[:, 1], along.shape), np.pi * (1.06 * along - 0.03)
    columns = (0.19 * side, np.cos(turn), np.sin(turn), along, (side + 1) / 2, 0 * side, 0 * side)
    return np.stack(columns, -1).astype(np.float32)


def river() -> Image.Image:
    across = np.linspace(-1, 1, RIVER_SIZE[1])[:, None]
    rift = np.exp(-(((across + 0.9 * (_mottle(RIVER_SIZE, 32, 3) - 0.5)) / 0.13) ** 2))
    glow = (1 - across**2) ** 2 * (0.15 + 1.25 * _mottle(RIVER_SIZE, 16, 1)) * (1 - 0.6 * rift)
    glow = np.floor(glow.clip(0, 1) * 9) / 9
    hue = (3 * _mottle(RIVER_SIZE, 48, 2) - 1).clip(0, 1)[..., None]
    color = hue * (235, 120, 215) + (1 - hue) * (80, 170, 250)
    color += (255 - color) * glow[..., None] ** 3
    return Image.fromarray(np.dstack((color, 190 * glow**1.4)).astype(np.uint8))


def great_moon(fullness: float) -> Image.Image:
    """From a dark disc in a red corona, to a full moon in a golden halo."""
    y, x = np.mgrid[:MOON_SIZE, :MOON_SIZE] - (MOON_SIZE - 1) / 2
    radius = np.hypot(x, y) / MOON_RADIUS
    seas = np.digitize(_mottle((MOON_SIZE, MOON_SIZE), 16, 8) - 0.12 * radius**6, (0.3, 0.39))
    face = np.array([(232, 212, 180), (246, 230, 194), (255, 246, 216)])[seas]
    shadowed = np.hypot(x + 2 + 56 * fullness, y + 1.5) < MOON_RADIUS + 0.5
    face = np.where(shadowed[..., None], face * (0.24, 0.11, 0.22), face)
    halo = np.array((255, 90, 110)) + fullness * np.array((0, 140, 70))
    fading = np.ceil(6 * (1.75 - radius).clip(0, 1) / 0.75) / 6
    color = np.where(radius[..., None] < 1, face, halo)
    alpha = np.where(radius < 1, 255, 120 * fading**3)
    return Image.fromarray(np.dstack((color, alpha)).astype(np.uint8))


def particles(count: int, seed: int) -> Quads:
    """Seven random numbers for each card; the shader makes stars or lanterns of them."""
    return np.random.default_rng(seed).random((count, 1, 7), np.float32).repeat(4, axis=1)
