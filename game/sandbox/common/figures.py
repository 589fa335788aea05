"""The cells of lines, cylinders and spheres. The world builds them, and a client previews them."""

import math

import numpy as np

from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.clips import Region, shifted


def interior(mask: Array) -> Array:
    """The cells whose six neighbours are all in the mask."""
    wide, inner = np.pad(mask, 1), slice(1, -1)
    inside: Array = mask & wide[inner, inner, 2:] & wide[inner, inner, :-2]
    inside &= wide[inner, 2:, inner] & wide[inner, :-2, inner]
    inside &= wide[2:, inner, inner] & wide[:-2, inner, inner]
    return inside


def line(start: Cell, end: Cell) -> list[Cell]:
    steps = max(map(abs, shifted(end, start, -1)))
    points = np.floor(np.linspace(start, end, steps + 1) + 0.5).astype(int)
    return [(x, y, z) for x, y, z in points.tolist()]


def round_region(middle: Cell, rim: Cell, height: int | None) -> Region:
    """Of a cylinder that stands on its middle; with no height, of a sphere."""
    if height is None:
        return Region.between(middle, middle).grown(round(math.dist(middle, rim)))
    radius = round(math.dist(middle[:2], rim[:2]))
    low, high = (-radius, -radius, 0), (radius, radius, height - 1)
    return Region.between(shifted(middle, low), shifted(middle, high))


def round_mask(region: Region, *, sphere: bool, hollow: bool) -> Array:
    radius = region.size[0] // 2
    squares = np.arange(-radius, radius + 1, dtype=np.int32) ** 2
    spread = squares + squares[:, None] + (squares if sphere else np.zeros(3, int))[:, None, None]
    mask = spread <= radius * (radius + 1)  # a radius and a half, so that no lone cell sticks out
    if hollow:
        mask &= ~interior(mask)
    return mask if sphere else np.broadcast_to(mask[1], region.shape)
