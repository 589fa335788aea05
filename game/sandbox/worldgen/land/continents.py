"""The land of new worlds: geography, then relief, then cover, and then blocks."""

import math
from functools import cached_property, lru_cache, partial

import numpy as np

from game.engine.cache import cached
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.caves.carving import COVER, Caves
from game.sandbox.worldgen.caves.layout import POOL_DEPTH, RIVERS
from game.sandbox.worldgen.land.cover import HEADROOM, Cover, highest_beside
from game.sandbox.worldgen.land.flow import SPEED, river_flow, river_map
from game.sandbox.worldgen.land.geography import FIELDS, Geography
from game.sandbox.worldgen.land.giants import ROOTS, SPREAD, sketched, stand
from game.sandbox.worldgen.land.relief import Sculptor
from game.sandbox.worldgen.land.start import VISTA, Start, find_start, in_vista
from game.sandbox.worldgen.noise import LATTICE, chance, scramble
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.seas import Seas
from game.sandbox.worldgen.structures.plot import spread
from game.sandbox.worldgen.terrain import BATCH, NO_TREE, ODDS, Surface, batch_of, odds
from game.sandbox.worldgen.trees import REACH, VARIANTS

FULL_LAND, FULL_SEA = 280, 96  # blocks above and below the sea, in a world 384 high
SOIL, CRAG = 4, 28  # depths: of soil, and of ice or a bare face
SHALLOW = 3
FURTHEST_GIANTS = 8  # the coarsest step that shows them
CROPS = {"green_paddy": "green_paddy_rice", "golden_paddy": "golden_paddy_rice"}


class Continents(Overworld):
    caves: Caves
    fields = FIELDS

    def __init__(self, content: Content, seed: int, height: int) -> None:
        super().__init__(content, "continents", seed, height)
        self.sea = max(48, height // 4)
        scale, biomes = (height - self.sea - HEADROOM) / FULL_LAND, self.biomes.values()
        self.geography = Geography(self.noises, seed)
        self.sculptor = Sculptor(self.geography, seed, scale, self.sea / FULL_SEA)
        self._cover, self._species = Cover(self, scale), list(content.species.values())
        kinds = list(content.species)
        self._giants = np.array([odds(biome.giants, kinds.index, NO_TREE) for biome in biomes])
        self._afloat = np.array([odds(biome.afloat, self.number, AIR) for biome in biomes])
        self._flow = lru_cache(512)(partial(river_flow, self.geography, self.sculptor.rivers))
        self.caves, self.seas = Caves(self, content), Seas(self, content)
        self._cave_flow = lru_cache(512)(self.caves.storeys.river_flow)

    def surface(self, x: int, y: int, count: int, step: int = 1) -> Surface:
        return self._cover.surface(self.sculptor.relief(x, y, count, step), step)

    def generate(
        self,
        x: int,
        y: int,
        count: int = BATCH,
        step: int = 1,
        *,
        built: bool = True,
        wide: Surface | None = None,
    ) -> Array:
        """Any square but a batch is cut from batches, since ores and giants are placed by batch."""
        if step > 1:
            return super().generate(x, y, count, step, built=built, wide=wide)
        if (x, y, count) == (batch_of(x), batch_of(y), BATCH):
            wide = wide or self.surroundings(x, y, count, step)
            volume = super().generate(x, y, built=built, wide=wide)
            self.caves.arch_mouths(
                volume, x, y, wide, partial(self.cleared, x, y, BATCH) if built else None
            )
            return volume
        lefts, nears = (range(batch_of(at), at + count, BATCH) for at in (x, y))
        whole = np.block([[self.generate(i, j, built=built) for i in lefts] for j in nears])
        return whole[:, y - nears[0] :, x - lefts[0] :][:, :count, :count].copy()

    def ground(self, x: int, y: int, surface: Surface, step: int) -> Array:
        height, biome, top, soil, _, water = (part[1:-1, 1:-1] for part in surface)
        low, high = max(0, min(int(height.min()) - SOIL, self.sea - 4)), int(height.max())
        volume, rocks = np.zeros((self.height, *height.shape), np.uint16), self._cover.rocks
        z = np.arange(low, high, dtype=np.int16)[:, None, None]
        volume[:low] = self.number("stone")
        volume[low:high] = rocks[low:high].take(biome, axis=1) * (z < height.astype(np.int16))
        soiled, thick = soil != rocks[height - 1, biome], self._cover.thick[soil]
        for where, cover, depth in (
            (soiled, soil if step == 1 else top, SOIL),
            (thick, soil, CRAG),
        ):
            row, column = np.nonzero(where)
            volume[height[row, column] - np.arange(2, depth + 1)[:, None], row, column] = cover[
                where
            ]
        np.put_along_axis(volume, height[None] - 1, top[None], axis=0)
        if (wet := height < water).any():
            self._fill_waters(volume, surface, wet, step)
        if step == 1:
            self.caves.carve(volume, x, y, surface)
        self.seas.decorate(volume, x, y, surface, step)
        return volume

    def _fill_waters(self, volume: Array, surface: Surface, wet: Array, step: int) -> None:
        """Falls are made as the rules of liquids would leave them, so they stay as they are."""
        height, biome, _, _, _, water = (part[1:-1, 1:-1] for part in surface)
        low, high = int(height[wet].min()), int(water[wet].max())
        z = np.arange(low, high)[:, None, None]
        volume[low:high][(z >= height) & (z < water)] = self.number("water")
        upstream = highest_beside(surface.water * surface.wet)
        for row, column in np.argwhere(wet & (upstream > water)).tolist():
            foot, lip = water.item(row, column), upstream.item(row, column) - 1
            volume[foot:lip, row, column] = self.number("water[falling=1]")
            volume[lip, row, column] = self.number("water[level=1]" if step == 1 else "water")
        frozen = np.nonzero(wet & self._cover.frozen[biome] & (upstream <= water))
        volume[water[frozen] - 1, *frozen] = self.number("ice")

    def cleared(self, left: int, near: int, count: int, step: int = 1) -> Array:
        cleared, ((x, y, _), east, north) = super().cleared(left, near, count, step), self._start
        if all(-VISTA < at < count * step + VISTA for at in (x - left, y - near)):
            marks = np.arange(count) * step
            cleared |= in_vista(left - x + marks, near - y + marks[:, None], east, north)
        return cleared

    def add_trees(self, volume: Array, left: int, near: int, wide: Surface, step: int) -> None:
        if step <= FURTHEST_GIANTS:
            self._add_giants(volume, left, near, wide, step)
        super().add_trees(volume, left, near, wide, step)

    def _add_giants(self, volume: Array, left: int, near: int, land: Surface, step: int) -> None:
        """On level ground, most of which is wild and dry."""
        count, side, room = len(land.height), SPREAD // step, BATCH - 2 * SPREAD
        x, y = (np.arange(batch_of(at), at + count * step, BATCH) for at in (left, near))
        hashes = scramble(self.seed + 4, x, y[:, None])
        columns = (x - left + SPREAD + hashes % room) // step
        rows = (y[:, None] - near + SPREAD + hashes // room % room) // step
        inside = (np.minimum(rows, columns) >= 0) & (np.maximum(rows, columns) < count)
        kinds = self._giants[land.biome[rows % count, columns % count], (hashes >> 10) % ODDS]
        for at in zip(*np.nonzero(inside & (kinds != NO_TREE)), strict=True):
            row, column = int(rows[at]), int(columns[at])
            under = tuple(slice(max(0, each - side), each + side + 1) for each in (row, column))
            foot = land.height.item(row, column)
            level = np.abs(land.height[under] - foot).max() <= 2 * ROOTS
            if level and land.fertile[row, column] and land.fertile[under].mean() > 0.9:
                variant = int(hashes[at] >> 21) % VARIANTS
                states = sketched(self._species[kinds[at]], variant, self.blocks, step)
                if foot + len(states) - ROOTS < self.height:
                    stand(volume, states, (column - REACH, row - REACH, foot))

    def add_plants(self, volume: Array, x: int, y: int, surface: Surface) -> None:
        super().add_plants(volume, x, y, surface)
        marks, depth = np.arange(BATCH), surface.water - surface.height
        slots = (chance(self.seed + 5, x + marks, y + marks[:, None]) * ODDS).astype(np.intp)
        plants = self._afloat[surface.biome, slots] * ((depth > 0) & (depth <= SHALLOW))
        for paddy, rice in CROPS.items():
            plants[surface.top == self.number(paddy)] = self.number(rice)
        row, column = np.nonzero(plants)
        z = np.maximum(surface.height, surface.water)[row, column]
        free = (volume[z, row, column] == AIR) & (volume[z - 1, row, column] != AIR)
        volume[z[free], row[free], column[free]] = plants[row[free], column[free]]

    @cached_property
    def _start(self) -> Start:
        return cached("start", Start, partial(find_start, self, self.geography), self.identity)

    def spawn(self) -> Cell:
        return self._start.cell

    def stream_at(self, x: float, y: float, z: float) -> tuple[float, float]:
        if -POOL_DEPTH <= z - self.caves.storeys.levels.item(RIVERS) < 1:
            if z > self.column(math.floor(x), math.floor(y)).height - COVER:  # the sea's own floor
                return 0.0, 0.0
            east, north = self._cave_flow(*(math.floor(at / LATTICE) * LATTICE for at in (x, y)))
            return SPEED * east, SPEED * north
        east, north, level = self._flow(math.floor(x / 2) * 2, math.floor(y / 2) * 2)
        return (east, north) if level > 0 and abs(self.sea + level - z) < 3 else (0.0, 0.0)

    def streams(self, x: int, y: int, surface: Surface, step: int) -> Array:
        streams = super().streams(x, y, surface, step)
        rows, columns = np.nonzero(spread(surface.wet & (surface.water > self.sea)))
        if len(rows):
            places = x + columns * step, y + rows * step
            found = river_map(self.geography, self.sculptor.rivers, *places, step)
            streams[rows, columns] = found + np.array((0, 0, self.sea))
        return streams

    def first_heading(self) -> float:
        return self._start.heading
