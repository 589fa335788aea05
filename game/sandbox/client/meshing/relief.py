"""A coarse map of the land around the eye: how it faces the sun, its shadows, and its valleys.

It comes from the generator, so it reaches as far as the view without any land being loaded.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import AIR
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.chunks import CHUNK, Chunk, Key
from game.sandbox.voxels.land import Land
from game.sandbox.worldgen.terrain import Terrain

STEP = 8  # blocks between samples
PATCH = 256  # blocks; the map is put together from squares of this side
VALLEY = 6  # samples, on each side, among which the lowest counts as a valley's floor
UNIT = 2  # blocks of height in each step of a byte
CLOUD_SEA = 0.33  # of the way from the sea to the top of the world
Soundings = dict[Key, tuple[Chunk, Array]]


class Area(NamedTuple):
    column: int  # of its first patch
    row: int
    patches: int  # along each side

    @classmethod
    def around(cls, x: float, y: float, view: float) -> "Area":
        reach = math.ceil(view / PATCH)
        return cls(int(x // PATCH) - reach, int(y // PATCH) - reach, 2 * reach + 1)

    @property
    def corner(self) -> tuple[int, int]:
        return self.column * PATCH, self.row * PATCH


class Relief(NamedTuple):
    """Each array is [y, x]."""

    area: Area
    height: Array  # of the ground, or of the water over it
    floor: Array  # of the valley, where mist gathers
    cover: Array  # by the sea of cloud, from 0 to 1
    colors: Array
    streams: Array = np.zeros((1, 1, 3))  # as `Terrain.streams`

    def at(self, field: Array, x: float, y: float) -> float:
        """Between samples; beyond the map, at its edge."""
        (left, near), last = self.area.corner, len(field) - 1.001
        (column, across), (row, along) = (
            divmod(min(max(part / STEP, 0), last), 1) for part in (x - left, y - near)
        )
        (a, b), (c, d) = field[int(row) : int(row) + 2, int(column) : int(column) + 2].tolist()
        return float((a + (b - a) * across) * (1 - along) + (c + (d - c) * across) * along)

    def has_river(self, x: float, y: float, reach: float) -> bool:
        """Within a square around that point."""
        (left, near), side = self.area.corner, math.ceil(reach / STEP) + 1
        column, row = (max(0, int(part // STEP) - side) for part in (x - left, y - near))
        return bool(
            self.streams[row : row + 2 * side + 1, column : column + 2 * side + 1, :2].any()
        )


def cloud_sea_level(terrain: Terrain) -> float:
    return terrain.sea + CLOUD_SEA * (terrain.height - terrain.sea)


def filtered(field: Array, reach: int, combine: Callable[..., Array] = np.mean) -> Array:
    """Each sample combined with those in a square around it."""
    field = np.pad(field, reach, "edge")
    for _ in range(2):
        windows = sliding_window_view(field, len(field) - 2 * reach, axis=0)
        field = np.ascontiguousarray(combine(windows, axis=0))
    return field


def shade_heights(height: Array, light: Vector) -> Array:
    """How high the shadow of other land stands over each sample. Its reach doubles each round."""
    level = max(math.hypot(*light[:2]), 1e-3)
    slope, count = max(light[2], 0.05) / level, len(height)

    def cast(field: Array, samples: int) -> Array:
        dx, dy = (round(samples * part / level) for part in light[:2])
        rows, columns = ((np.arange(count) + shift).clip(0, count - 1) for shift in (dy, dx))
        shifted: Array = field[rows][:, columns] - slope * STEP * math.hypot(dx, dy)
        return shifted

    shade = cast(height, 2)  # nearer than this, the samples are too coarse to judge
    for samples in (1, 2, 4, 8, 16, 32):
        shade = np.maximum(shade, cast(shade, samples))
    return shade


def as_dug(relief: Relief, land: Land, known: Soundings | None = None) -> Relief:
    """Lowered to the loaded land, so that a hill that was dug away casts no shadow.

    `known` is kept up to date, and spares the next call the chunks that it has seen: a replica
    replaces a chunk whenever it changes.
    """
    (left, near), height, side = relief.area.corner, relief.height.copy(), CHUNK // STEP
    known = {} if known is None else known
    before = known.copy()
    known.clear()
    for key, chunk in land.chunks.copy().items():
        row, column = (key[1] * CHUNK - near) // STEP, (key[0] * CHUNK - left) // STEP
        if 0 <= row < len(height) and 0 <= column < len(height):
            samples = height[row : row + side, column : column + side]
            if not (found := before.get(key)) or found[0] is not chunk:
                found = chunk, _sounded(chunk, samples)
            known[key] = found
            samples[:] = found[1]
    return relief._replace(height=height)


def _sounded(chunk: Chunk, samples: Array) -> Array:
    lowered = samples.copy()
    for row, column in product(range(len(samples)), repeat=2):
        z, at = int(samples.item(row, column)), STEP * (row * CHUNK + column)
        while z > 0 and chunk.cells.peek((z - 1) >> 4)[(z - 1 & 15) << 8 | at] == AIR:
            z -= 1
        lowered[row, column] = z
    return lowered


def _bytes(*channels: Array) -> Array:
    packed: Array = np.dstack(channels).clip(0, 255).round().astype(np.uint8)
    return packed


def lit_map(relief: Relief, light: Vector) -> Array:
    """`relief` of `relief.glsl`."""
    height = relief.height
    rise_y, rise_x = np.gradient(height, STEP)
    facing = (light[2] - rise_x * light[0] - rise_y * light[1]) / np.sqrt(1 + rise_x**2 + rise_y**2)
    facing += ((height - filtered(height, 3)) / 36).clip(-0.4, 0.25)  # gullies dark, crests light
    shade = shade_heights(height, light)
    return _bytes(127.5 * (1 + facing), 255 * relief.cover, relief.floor / UNIT, shade / UNIT)


def ground_map(relief: Relief) -> Array:
    """`ground` of `relief.glsl`."""
    return _bytes(relief.colors, relief.height / UNIT)


def stream_map(relief: Relief) -> Array:
    """`streams` of `water.frag`."""
    way, level = relief.streams[..., :2], relief.streams[..., 2]
    return _bytes(127.5 * (1 + way), level / UNIT, 255 * (way != 0).max(axis=2))


class ReliefMaker:
    def __init__(self, terrain: Terrain, colors: Array, cloudy: list[bool]) -> None:
        """`colors` is by state, and `cloudy` by biome."""
        self._terrain, self._colors, self._cloudy = terrain, colors, np.array(cloudy)
        self._patch = lru_cache(128)(self._sample)
        self.make = lru_cache(1)(self._make)

    def _sample(self, column: int, row: int) -> Array:
        x, y = column * PATCH, row * PATCH
        surface = self._terrain.surface(x, y, PATCH // STEP, STEP)
        height = np.maximum(surface.height, surface.water)
        fields = (height, self._cloudy[surface.biome], self._colors[surface.top])
        return np.dstack((*fields, self._terrain.streams(x, y, surface, STEP))).astype(np.float32)

    def _make(self, area: Area) -> Relief:
        span = range(area.patches)
        rows = [np.hstack([self._patch(area.column + x, area.row + y) for x in span]) for y in span]
        fields = np.vstack(rows)
        height, cover = np.ascontiguousarray(fields[..., 0]), fields[..., 1]
        floor = filtered(filtered(height, VALLEY, np.min), VALLEY)
        cover = (2.2 * filtered(filtered(cover, 8), 4) - 0.1).clip(0, 1)
        return Relief(area, height, floor, cover, fields[..., 2:5], fields[..., 5:])
