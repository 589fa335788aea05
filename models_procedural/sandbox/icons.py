"""Blocks drawn from a corner, for icons."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from models_procedural.sandbox.textures import Pixels

RISE = 1.15  # a block's height, for half its width
SHADES = (1.0, 0.84, 0.66)


def draw_box(
    picture: Image.Image,
    box: Sequence[float],
    faces: Sequence[Pixels],
    middle: tuple[float, float],
    half: float,
) -> None:
    """Draw a box, in sixteenths, of a block that is `2 * half` pixels wide around `middle`.

    `faces` are the textures of its top, its south (on the left) and its east (on the right).
    """
    left, top = int(middle[0] - half), int(middle[1] - 1.1 * half)
    seen = _project(tuple(box), (middle[0] - left, middle[1] - top), half)
    drawn = np.zeros((*seen[0][0].shape, 4), np.uint8)
    for pixels, shade, (inside, rows, columns) in zip(faces, SHADES, seen, strict=True):
        drawn[inside] = pixels[rows, columns] * (shade, shade, shade**0.8, 1)
    picture.alpha_composite(Image.fromarray(drawn), (left, top))


@lru_cache(512)
def _project(
    box: tuple[float, ...], middle: tuple[float, float], half: float
) -> list[tuple[NDArray[Any], ...]]:
    """For each face, the pixels that it covers and their texels. Many blocks share a shape."""
    axes = np.array([(half, half / 2), (half, -half / 2), (0, -RISE * half)]) / 16
    low, high = np.array(box[:3]), np.array(box[3:])
    rows, columns = np.mgrid[: int(2.2 * half) + 2, : int(2 * half) + 2]
    points = np.stack((columns + 0.5 - middle[0], rows + 0.5 - middle[1]), axis=2)
    seen: list[tuple[NDArray[Any], ...]] = []
    for u, v, w, level in ((0, 1, 2, high[2]), (0, 2, 1, low[1]), (1, 2, 0, high[0])):
        on_face = (points - (level - 8) * axes[w]) @ np.linalg.inv(axes[[u, v]]) + 8
        inside = ((on_face >= low[[u, v]] - 0.01) & (on_face <= high[[u, v]] + 0.01)).all(axis=2)
        across, up = np.clip(on_face[inside], 0, 15).astype(np.uint8).T
        seen.append((inside, 15 - up, across))
    return seen
