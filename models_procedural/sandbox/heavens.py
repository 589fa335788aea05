"""The sky's models, as quads of position and four details (see `sky.vert`), and its pictures."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Quads = NDArray[np.float32]

PHASES = 8
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def _quads(positions: NDArray[np.float64], details: NDArray[np.float64] | float) -> Quads:
    quads = np.zeros((*positions.shape[:-1], 7), np.float32)
    quads[..., :3], quads[..., 3:] = positions, details
    return quads.reshape(-1, 4, 7)


def dome() -> Quads:
    """Its rings crowd towards the horizon, where the colour changes fastest."""
    lifts = np.radians([-90, -30, 0, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 90])
    turns = np.linspace(0, 2 * np.pi, 33)
    ring, spoke = (
        np.mgrid[: len(lifts) - 1, : len(turns) - 1][..., None] + (SQUARE.T > 0)[:, None, None]
    )
    lift, turn = lifts[ring], turns[spoke % 32]
    rays = np.stack((np.cos(turn) * np.cos(lift), np.sin(turn) * np.cos(lift), np.sin(lift)), -1)
    return _quads(rays, 0)


def stars(count: int = 840) -> Quads:
    rng = np.random.default_rng(3)
    rays = rng.normal(size=(count, 3))
    rays[::2, 1] = 0.2 * rays[::2, 1] + 0.6 * rays[::2, 0]  # half of them crowd into a river
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    side = np.cross(rays, (0, 1, 0.01))
    side /= np.linalg.norm(side, axis=1, keepdims=True)
    brightness = rng.random(count) ** 2
    offsets = SQUARE[:, :1] * side[:, None] + SQUARE[:, 1:] * np.cross(rays, side)[:, None]
    details = np.stack(
        (0.35 + 0.65 * brightness, rng.random(count), 0 * brightness, 0 * brightness), 1
    )
    return _quads(
        rays[:, None] + offsets * (0.0011 + 0.0013 * brightness)[:, None, None], details[:, None]
    )


def disc(radius: float, side: int = 1) -> Quads:
    """A card in the direction of +x, or of -x."""
    details = np.pad((SQUARE + 1) / 2, ((0, 0), (0, 2)))
    return _quads(np.pad(SQUARE * radius, ((0, 0), (1, 0)), constant_values=side), details)


def _round_picture(color: NDArray[np.float64], alpha: NDArray[np.float64]) -> Image.Image:
    return Image.fromarray(np.dstack((color, 255 * alpha)).astype(np.uint8))


def sun() -> Image.Image:
    radius = np.hypot(*np.ogrid[-15.5:16, -15.5:16])
    color = np.where(radius[..., None] < 6.2, (255, 253, 236), (255, 238, 176))
    return _round_picture(
        color, np.select([radius < 7.6, radius < 10.5, radius < 14.5], [1, 0.3, 0.1])
    )


def moon(phase: int) -> Image.Image:
    """Full on day 0."""
    y, x = np.ogrid[-15.5:16, -15.5:16]
    radius, turn = np.hypot(x, y), 2 * np.pi * phase / PHASES
    lit = x * np.sin(turn) + np.sqrt(np.maximum(81 - radius**2, 0)) * np.cos(turn) >= 0
    seas = (
        (np.hypot(x + 3, y + 2) < 2.6)
        | (np.hypot(x - 3, y - 3) < 1.9)
        | (np.hypot(x - 2, y + 5) < 1.3)
    )
    color = np.where(seas[..., None], (196, 206, 226), (238, 241, 248))
    return _round_picture(
        color, np.select([(radius < 9) & lit, radius < 9, radius < 12.5], [1, 0.16, 0.06])
    )
