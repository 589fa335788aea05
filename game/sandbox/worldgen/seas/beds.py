"""What grows under water, and the ice that floats on it."""

import itertools
from functools import cached_property

import numpy as np

from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, tops
from game.sandbox.voxels.blocks import OPAQUE, WATER
from game.sandbox.worldgen.noise import ramp, scramble
from game.sandbox.worldgen.scatter import Figures, Planter, Spots, odds, spans
from game.sandbox.worldgen.seas.figures import FORMS, chimney, coral
from game.sandbox.worldgen.terrain import Surface, Terrain

FRESH = "fresh"  # the bed of water in a biome that has none of its own
THICKET, FIELD = 26, 110  # wavelengths: of patches of plants, and of reefs and fields of vents
FLOE, BERG = 21, 64
TALLEST_KELP, TALLEST_BERG = 26, 16
SHALLOWEST_VENT = 14


class Seas:
    def __init__(self, terrain: Terrain, content: Content) -> None:
        self._terrain, self._blocks = terrain, content.blocks
        names, beds = list(content.tables.seabeds), content.tables.seabeds.values()
        self._beds = np.array([names.index(b if b in names else FRESH) for b in terrain.biomes])
        tables = [odds(each, self._blocks) for bed in beds for each in (bed.plants, bed.thickets)]
        self._planter = Planter(self._blocks, np.array(tables), hanging=False, medium=WATER)
        self._reefs = [block for bed in beds for block in bed.reefs]
        self._reef_counts = np.array([len(bed.reefs) * FORMS for bed in beds])
        self._first_reefs = np.cumsum(self._reef_counts) - self._reef_counts
        self._vents, self._icy = np.array([(bed.vents, bed.ice) for bed in beds]).T

    @cached_property
    def _corals(self) -> Figures:
        cases = list(itertools.product(self._reefs, range(FORMS)))
        return Figures("corals", lambda: [coral(*each) for each in cases], self._blocks, cases)

    @cached_property
    def _chimneys(self) -> Figures:
        return Figures("chimneys", lambda: [chimney(form) for form in range(FORMS)], self._blocks)

    def _noise(self, x: Array, y: Array, wavelength: int) -> Array:
        return self._terrain.noise.plane(x / wavelength + wavelength, y / wavelength)

    def decorate(self, volume: Array, x: int, y: int, surface: Surface, step: int = 1) -> None:
        """`surface` has one more column on every side. Distant water has only its ice."""
        floor, brim = surface.height[1:-1, 1:-1], surface.water[1:-1, 1:-1]
        depth = brim - floor
        if depth.max() < 2:
            return
        beds, side, seed = self._beds[surface.biome[1:-1, 1:-1]], len(floor), self._terrain.seed
        across, along = x + np.arange(side) * step, y + np.arange(side)[:, None] * step
        if (icy := self._icy[beds] & (depth > 0)).any():
            self._freeze(volume, across, along, icy, floor, brim)
        if step > 1:
            return
        if (counts := self._reef_counts[beds] * (depth > 2)).any():
            reef = (counts > 0) & (self._noise(across, along, FIELD) > -0.5)
            for salt in (41, 42, 43):
                spots = Spots.over(seed + salt, x + 5 * salt, y + 7 * salt, side)
                shapes = (self._first_reefs[beds] + spots.hashes % np.maximum(counts, 1)) * reef
                # In the shallows only its top shows, so that none breaks the surface.
                feet = np.minimum(floor - 1, brim - 2 - self._corals.heights[shapes])
                grows = reef & (spots.hashes >> 12 & 3 > 1)
                self._corals.stand(volume, spots, shapes, feet, brim * grows, WATER)
            low = int(floor.min()) - 1
            floor = np.where(
                reef, tops(volume[low : brim.max()] >= OPAQUE).astype(int) + low, floor
            )
        if (venting := self._vents[beds] & (depth > SHALLOWEST_VENT)).any():
            spots = Spots.over(seed + 44, x, y, side)
            active = self._noise(across - spots.dx, along - spots.dy, FIELD) > 0.45
            venting &= spots.hashes >> 12 & 63 < np.where(active, 30, 1)
            self._chimneys.stand(volume, spots, spots.hashes % FORMS, floor, brim * venting, WATER)
        tables = 2 * beds + (self._noise(across, along, THICKET) > 0)
        room = np.minimum(brim - floor - 1, TALLEST_KELP)
        self._planter.plant(volume, tables, scramble(seed + 45, across, along), floor, room)

    def _freeze(
        self, volume: Array, x: Array, y: Array, icy: Array, floor: Array, brim: Array
    ) -> None:
        """Floes with leads of open water between them, and bergs that are mostly under it."""
        floe, berg = self._noise(x, y, FLOE), self._noise(x, y, BERG)
        flat, number = volume.ravel(), self._terrain.number
        floes = (np.abs(floe) > 0.2 - 0.3 * berg) & (berg > -0.4)
        cells, columns = spans(volume, icy, brim - 1, brim)
        flat[cells] = np.where(floes, number("ice"), WATER).ravel()[columns]
        bulk = ramp(berg + 0.12 * floe, 0.62, 0.9) * ramp((brim - floor).astype(np.float32), 2, 10)
        rise = (np.sqrt(bulk) * TALLEST_BERG * (0.7 + 0.3 * floe)).astype(np.intp) * icy
        keel = np.maximum(brim - 1 - 3 * rise // 2, floor)
        flat[spans(volume, rise > 0, keel, brim + rise)[0]] = number("berg_ice")
        flat[spans(volume, rise > 0, brim + rise - 1, brim + rise)[0]] = number("snow")
