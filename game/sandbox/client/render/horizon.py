"""What the ground hides: for each bearing and distance, the steepest slope up to the land so far.

It holds for any eye within `leeway` of its own along x and y, and no higher. For that, each column
counts only as high as the lowest ground near it.
"""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.tiles import Tile

BEARINGS = 512
WIDTHS = 7  # it is kept for fans of 1, 2, 4... bearings
RING_GAP = 2.0  # blocks between rings
RING_SHARE = 1 / 48  # or this share of their radius, if that is more
ABYSS = -30_000  # the height of land that is not there


@lru_cache(1)
def _rings(reach: float) -> tuple[Array, Array, Array]:
    """Their radii, and x and y of each [ring, bearing]."""
    radii = [RING_GAP]
    while radii[-1] < reach:
        radii.append(radii[-1] + max(RING_GAP, RING_SHARE * radii[-1]))
    turns = (np.arange(BEARINGS) + 0.5) * math.tau / BEARINGS
    x, y = (np.outer(radii, part(turns)).astype(np.float32) for part in (np.cos, np.sin))
    return np.array(radii, np.float32), x, y


def _eroded(field: Array, reach: int) -> Array:
    """The least of each square of `2 * reach + 1` samples, at its first corner."""
    width = 1
    while gap := min(width, 2 * reach + 1 - width):
        field = np.minimum(field[:-gap], field[gap:])
        field = np.minimum(field[:, :-gap], field[:, gap:])
        width += gap
    return field


class Horizon:
    def __init__(
        self, grounds: Mapping[Tile, Array], eye: Vector, leeway: float, reach: float
    ) -> None:
        self._eye, self._leeway = eye, leeway
        self._radii, self._x, self._y = _rings(reach)
        heights = np.full(self._x.shape, ABYSS, np.int16)
        for level in {tile.level for tile in grounds}:
            self._sample({t: g for t, g in grounds.items() if t.level == level}, level, heights)
        heights[heights <= 0] = ABYSS  # over the void
        slopes = (heights - np.float32(eye[2])) / self._radii[:, None]
        # [width, ring, first bearing]; ring 0 is the eye's own place, and hides nothing.
        self._fans = fans = np.full((WIDTHS, len(slopes) + 1, BEARINGS), ABYSS, np.float32)
        for ring, row in enumerate(slopes):
            np.maximum(fans[0, ring], row, out=fans[0, ring + 1])
        for width in range(WIDTHS - 1):
            np.minimum(fans[width], np.roll(fans[width], -1 << width, 1), out=fans[width + 1])

    def _sample(self, grounds: Mapping[Tile, Array], level: int, heights: Array) -> None:
        """Raise `heights` to the ground of tiles of one size."""
        step, places = 1 << level, np.array([tile[1:] for tile in grounds]) * TILE
        eye = np.array(self._eye[:2]) / step
        away = np.hypot(*(places + TILE / 2 - eye).T) * step
        rings = slice(*self._radii.searchsorted((away.min() - TILE * step, away.max())))
        # A ray may pass as far from a sample as the eye may move, and half a bearing more.
        slack = math.ceil((self._leeway + away.max() * math.pi / BEARINGS) / step)
        corner = places.min(axis=0) - slack - 1
        width, depth = places.max(axis=0) + TILE + slack + 1 - corner
        field = np.full((depth, width), ABYSS, np.int16)
        for (x, y), ground in zip((places - corner).tolist(), grounds.values(), strict=True):
            field[y : y + TILE, x : x + TILE] = ground
        field = _eroded(field, slack)
        columns, rows = (
            (offsets[rings] * (1 / step) + start).clip(0, size - 1).astype(np.int32)
            for offsets, start, size in zip(
                (self._x, self._y), (eye - corner - slack).tolist(), field.shape[::-1], strict=True
            )
        )
        np.maximum(heights[rings], field.take(rows * field.shape[1] + columns), out=heights[rings])

    def hidden_under(self, x: Array, y: Array, radius: Array) -> Array:
        """For circles at these offsets from the eye, the height up to which each is all hidden."""
        away = np.maximum(np.hypot(x, y), radius)
        half = np.arcsin(radius / away) * (BEARINGS / math.tau)
        bearing = np.arctan2(y, x) * (BEARINGS / math.tau) + BEARINGS
        first, end = (bearing - half).astype(int), (bearing + half).astype(int) + 1
        width = np.frexp(end - first)[1] - 1
        rings = self._radii.searchsorted(away - radius) * (width < WIDTHS)
        width = np.minimum(width, WIDTHS - 1)
        slope = np.minimum(
            self._fans[width, rings, first % BEARINGS],
            self._fans[width, rings, (end - (1 << width)) % BEARINGS],
        )
        heights: Array = self._eye[2] + slope * away - np.abs(slope) * radius
        return np.where(rings > 0, heights, ABYSS)
