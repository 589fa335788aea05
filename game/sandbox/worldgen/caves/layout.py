"""Where the caves are, as floors and roofs over a square of columns.

Caves lie in storeys. Each has halls, and a winding passage that climbs to and fro between it and
the storey above. A floor is a height for each column, so every way down can be walked, and a pool
is simply floor that lies under its storey's level.
"""

import math
from typing import NamedTuple

import numpy as np

from game.engine.turns import give_way
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.noise import LATTICE, Simplex, ramp, refine
from game.sandbox.worldgen.scatter import Spots

KINDS = ("dripstone", "fungus_cave", "underground_river", "crystal_cave", "molten_deep")
DRIPSTONE, FUNGUS, RIVER, CRYSTAL, MOLTEN = range(len(KINDS))
DEEPEST, LOWER, RIVERS, UPPER = range(4)  # storeys; any above these are in the mountains
LEVELS = {48: (5, 18, 32, 42), 96: (9, 30, 52, 68)}  # of those four, by the height of the sea
MOUNTAIN_STOREY = 36
TALLEST_HALL = 20
POOL_DEPTH = 4  # no pool in a cave reaches further under its storey's level
# Each storey's fields, and their wavelengths.
HALL, BAY, SWELL, WAY, BEND, CLIMB, REGION = range(7)
WAVELENGTHS = np.array([120, 27, 34, 150, 41, 250, 420])[:, None, None, None]
RIVER_WAVELENGTH = 230
HALL_EDGE, HALL_MIDDLE = 0.28, 0.72
RIVER_WIDTH, WAY_WIDTH, GALLERY_WIDTH = 9.0, 2.5, 2.8  # from the middle
GALLERY = 5.5  # about its height


class Layout(NamedTuple):
    """Each array is [storey, y, x]. A floor is the first open cell, and a roof the first shut."""

    levels: Array  # the first cell above the storey's pools
    kind: Array
    floor: Array
    roof: Array
    way_floor: Array
    way_off: Array  # from the passage's middle, in its half widths
    surfacing: Array  # whether the passage may come out under the sky
    spots: Spots

    def ways(self, ground: Array, part: slice = slice(None)) -> tuple[Array, Array]:
        """The floors and roofs of the passages, which widen into mouths as they near the ground."""
        floor, surfacing = self.way_floor[:, part, part], self.surfacing[:, part, part]
        flare = 1 + 0.6 * ramp(floor - ground.astype(np.float32), -16, -5) * surfacing
        off = self.way_off[:, part, part] / flare
        off *= off
        arch = np.sqrt(np.maximum(1 - off, 0))
        roof = ((floor + 2 + 2.9 * arch * flare) * (off < 1)).astype(np.int16)
        return (floor + np.minimum(off, 1)).astype(np.int16), roof


def storey_levels(sea: int, height: int) -> list[int]:
    (low, shallow), (high, deep) = LEVELS.items()
    levels = [a + (b - a) * (sea - low) // (high - low) for a, b in zip(shallow, deep, strict=True)]
    return [
        *levels,
        *range(levels[-1] + MOUNTAIN_STOREY, height + MOUNTAIN_STOREY, MOUNTAIN_STOREY),
    ]


class Storeys:
    def __init__(self, noise: Simplex, seed: int, sea: int, height: int) -> None:
        self._noise, self._seed = noise, seed
        self.levels = np.array(storey_levels(sea, height))
        self._gaps = np.diff(self.levels).astype(np.float32)[:, None, None]
        self.tallest = np.minimum(self._gaps - 4, TALLEST_HALL)

    def under(self, ground: int) -> int:
        """How many there are below that height."""
        return min(max(UPPER + 1, int(np.searchsorted(self.levels, ground))), len(self._gaps))

    def _fields(self, x: int, y: int, count: int, step: int, storeys: int) -> tuple[Array, Array]:
        """The fields as [field, storey, y, x], and the distance to the river. WAY is a distance."""
        spacing, kinds = max(LATTICE, step), len(WAVELENGTHS)
        marks = np.arange(count * step // spacing + 2) * spacing
        shifts = 19.3 * np.arange(storeys) + 151.7 * np.arange(kinds)[:, None]
        across, along, shifts = x + marks, y + marks[:, None], shifts[..., None, None]
        fields = self._noise.plane(across / WAVELENGTHS + shifts, along / WAVELENGTHS - shifts / 3)
        river = self._noise.plane(across / RIVER_WAVELENGTH - 61.3, along / RIVER_WAVELENGTH)
        lines = np.concatenate((fields[WAY], river[None]))
        # Over its slope, a field is the distance to where it is zero; so widths stay even.
        here = lines[:, :-1, :-1]
        east, north = lines[:, :-1, 1:] - here, lines[:, 1:, :-1] - here
        away = here * spacing / (np.sqrt(east * east + north * north) + 0.002 * spacing)
        fields = fields[:, :, :-1, :-1]
        fields[WAY] = away[:-1] + 4 * fields[BEND]
        stack = np.concatenate((fields.reshape(-1, *here.shape[1:]), away[-1:]))
        fine = refine(refine(stack, spacing // step, 2), spacing // step, 1)
        return fine[:-1].reshape(kinds, storeys, count, count), fine[-1]

    def river_flow(self, x: int, y: int) -> tuple[float, float]:
        """Along the underground river, about 1 long; nothing in its lakes. On the lattice."""
        field, river = self._fields(x, y, 2, LATTICE, UPPER + 1)
        (here, east), (north, _) = (river + 5 * field[BEND, RIVERS]).tolist()
        length = math.hypot(east - here, north - here)
        if abs(here) > RIVER_WIDTH or not length:
            return 0.0, 0.0
        east, north = (east - here) / length, (north - here) / length
        pull = 0.6 * here / RIVER_WIDTH  # towards midstream
        return north - pull * east, -east - pull * north

    def layout(self, x: int, y: int, count: int, storeys: int, step: int = 1) -> Layout:
        give_way()
        field, river = self._fields(x, y, count, step, storeys)
        levels, swell = self.levels[:storeys, None, None].astype(np.int16), field[SWELL]
        kind = np.where(field[REGION] > 0.3, np.int8(FUNGUS), np.int8(DRIPSTONE))
        kind[DEEPEST], kind[RIVERS] = MOLTEN, RIVER
        kind[LOWER] = np.where(field[REGION, LOWER] > 0.15, FUNGUS, CRYSTAL)

        inside = (field[HALL] + 0.24 * field[BAY] - HALL_EDGE) * (1 / (HALL_MIDDLE - HALL_EDGE))
        channel = np.abs(river + 5 * field[BEND, RIVERS]) / (RIVER_WIDTH + 2 * field[BAY, RIVERS])
        inside[RIVERS] = np.maximum(inside[RIVERS] - 0.35, 0.8 - 0.8 * channel)
        inside = inside.clip(0, 1)
        # Level galleries join the halls. Each follows the line of a far storey's passage.
        aside = field[WAY, (np.arange(storeys) + 2) % (UPPER + 1)] * (1 / GALLERY_WIDTH)
        gallery = np.sqrt(np.maximum(1 - aside * aside, 0)) * (GALLERY / self.tallest[:storeys])
        gallery[RIVERS] = 0
        vault = np.maximum(np.sqrt(inside), gallery)
        rise = 1.6 + 3 * swell * inside
        rise[DEEPEST] = np.maximum(1.4 + (4 * swell[DEEPEST] - 1) * np.sqrt(inside[DEEPEST]), -2)
        rise[RIVERS] = 1.2 - (3.2 + 0.7 * swell[RIVERS]) * ramp(inside[RIVERS], 0.18, 0.7)
        top = 1.5 + (self.tallest[:storeys] - 1.5) * vault * (0.82 + 0.18 * field[BEND])
        spots = Spots.over(self._seed + 31, x, y, count)
        if step == 1:
            _add_columns(rise, top, kind, spots, gallery == 0)
        floor, roof = (levels + rise).astype(np.int16), (levels + top).astype(np.int16)
        roof = np.where(roof - floor < 2, floor, roof)

        share = (field[CLIMB] * 1.25 + 0.5).clip(0, 1)
        off = np.abs(field[WAY]) / (WAY_WIDTH + 0.7 * field[BAY])
        way_floor = levels + np.float32(1.2) + self._gaps[:storeys] * share
        surfacing = (share > 0) & (share < 1)  # a level one would be a long ditch across a plain
        surfacing[UPPER + 2 :] = True
        return Layout(levels, kind, floor, roof, way_floor, off, surfacing, spots)


def _add_columns(rise: Array, top: Array, kind: Array, spots: Spots, free: Array) -> None:
    """Dripstone grows from floor and roof, and may meet; the deep has stumps and pillars."""
    hashes = spots.hashes
    away = np.sqrt((spots.dx * spots.dx + spots.dy * spots.dy).astype(np.float32))
    cone = np.maximum(1 - away / (2.8 + (hashes & 3).astype(np.float32) * 0.6), 0) * free
    spire = cone * cone * (top - rise) * (kind == DRIPSTONE)
    rise += spire * ((hashes >> 2 & 3).astype(np.float32) * 0.33)
    top -= spire * (0.35 + (hashes >> 4 & 3).astype(np.float32) * 0.3)
    stump = (cone[DEEPEST] > 0.35) * np.array([0, 0, 0, 0, 3, 5, 7, 40], np.float32)[
        hashes >> 6 & 7
    ]
    rise[DEEPEST] += stump * (1 - 0.4 * (cone[DEEPEST] < 0.55).astype(np.float32))
    np.minimum(rise, np.maximum(top, 1), out=rise)
