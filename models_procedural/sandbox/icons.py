"""Blocks drawn from a corner, for icons."""

from collections.abc import Sequence

import numpy as np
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
    axes = np.array([(half, half / 2), (half, -half / 2), (0, -RISE * half)]) / 16
    low, high = np.array(box[:3]), np.array(box[3:])
    left, top = int(middle[0] - half), int(middle[1] - 1.1 * half)
    rows, columns = np.mgrid[: int(2.2 * half) + 2, : int(2 * half) + 2]
    points = np.stack((columns + left + 0.5 - middle[0], rows + top + 0.5 - middle[1]), axis=2)
    drawn = np.zeros((*rows.shape, 4), np.uint8)
    planes = ((0, 1, 2, high[2]), (0, 2, 1, low[1]), (1, 2, 0, high[0]))
    for pixels, shade, (u, v, w, level) in zip(faces, SHADES, planes, strict=True):
        on_face = (points - (level - 8) * axes[w]) @ np.linalg.inv(axes[[u, v]]) + 8
        inside = ((on_face >= low[[u, v]] - 0.01) & (on_face <= high[[u, v]] + 0.01)).all(axis=2)
        across, up = np.clip(on_face[inside], 0, 15).astype(int).T
        drawn[inside] = pixels[15 - up, across] * (shade, shade, shade**0.8, 1)
    picture.alpha_composite(Image.fromarray(drawn), (left, top))
