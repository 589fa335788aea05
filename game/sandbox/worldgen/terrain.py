"""What every realm's generator shares: biomes, noise fields, trees, plants and distant land.

A generator is a pure function of its seed and the place, so land is the same in any order.
"""

import threading
from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from game.engine.turns import give_way
from game.sandbox.content.nature import LandId, Role
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.flora import Forest
from game.sandbox.worldgen.noise import LATTICE, Fields, Octaves, Simplex, chance, refine, scramble
from game.sandbox.worldgen.trees import REACH, VARIANTS

BATCH = 32  # land is generated this many blocks square at a time
BATCH_OFFSET = 16  # so that four batches hold a tile of light and its margin
TREE_CELL = 4  # at most one tree stands in a square of this side
TERRACE = 4
ODDS = 1024  # slots in a biome's table of trees or plants
NO_TREE = -1


class Surface(NamedTuple):
    """Columns of land, each array as [y, x]."""

    height: Array  # of the first cell above the ground
    biome: Array
    top: Array  # states
    soil: Array
    fertile: Array  # whether trees and plants may stand here
    water: Array  # the first cell above its water; it is dry where that is not above `height`

    @property
    def wet(self) -> Array:
        under: Array = self.height < self.water
        return under


class Terrain:
    """A subclass names its `fields`, and writes `surface`, `ground` and `spawn`."""

    fields: Mapping[str, Octaves]
    sea = 0  # the first cell above it

    def __init__(
        self, content: Content, realm: str, seed: int, height: int, land: LandId | None = None
    ) -> None:
        blocks, self.land = content.blocks, land
        biomes = {key: b for key, b in content.biomes_of(realm).items() if b.found_in(land)}
        self.seed, self.height, self.blocks, self.biomes = seed, height, blocks, biomes
        trees = [b.trees | (b.scatter if land == "continents" else {}) for b in biomes.values()]
        species = content.species
        self.biome_ids = list(biomes)
        self.noise = Simplex.seeded(seed)
        self._forest: Callable[[int], Forest] = cache(lambda step: Forest(species, blocks, step))
        self.tops = np.array([self.number(biome.top) for biome in biomes.values()], np.uint16)
        self.soils = np.array([self.number(biome.soil) for biome in biomes.values()], np.uint16)
        kinds = list(species)
        self._trees = np.array([odds(chances, kinds.index, NO_TREE) for chances in trees])
        self._plants = np.array([odds(b.plants, self.number, AIR) for b in biomes.values()])
        self._around_batch = lru_cache(64)(
            lambda x, y: self.surface(x - REACH, y - REACH, BATCH + 2 * REACH)
        )
        self._prepared: dict[tuple[int, int], Array] = {}
        self._preparing = threading.Lock()

    @cached_property
    def noises(self) -> Fields:
        return Fields(self.noise, self.fields)

    def number(self, name: str) -> int:
        return self.blocks[name].number

    def playing(self, role: Role) -> int:
        """The number of the biome that has this role."""
        return [biome.role for biome in self.biomes.values()].index(role)

    def surface(self, x: int, y: int, count: int, step: int = 1) -> Surface:
        """`count` by `count` columns, `step` apart; x, y and the span are multiples of LATTICE."""
        raise NotImplementedError

    def ground(self, x: int, y: int, surface: Surface, step: int) -> Array:
        """Bare land as [z, y, x], for a surface that has one more column on every side."""
        raise NotImplementedError

    def spawn(self) -> Cell:
        raise NotImplementedError

    def first_heading(self) -> float:
        """Which way to face at the spawn."""
        return 0.0

    def stream_at(self, x: float, y: float, z: float) -> tuple[float, float]:
        """How fast a river there carries a boat, east and north."""
        return 0.0, 0.0

    def streams(self, x: int, y: int, surface: Surface, step: int) -> Array:
        """For each column by a river: east and north as a unit vector, and the water's height."""
        return np.zeros((*surface.height.shape, 3), np.float32)

    def furnish(self, volume: Array, x: int, y: int, step: int) -> None:
        """Add whatever is built on or under the land."""

    def uncleared(self, left: int, near: int, wide: Surface, step: int) -> Array:
        """The fertile columns that nobody has cleared."""
        return wide.fertile

    def column(self, x: int, y: int) -> Surface:
        """One column's numbers. It is quick near the last that were asked for or generated."""
        left, near = batch_of(x), batch_of(y)
        at = y - near + REACH, x - left + REACH
        return Surface(*(part[at] for part in self._around_batch(left, near)))

    def biome_at(self, x: int, y: int, z: int | None = None) -> str:
        """That of the surface; or of the cave at height `z`, if there is one."""
        column = self.column(x, y)
        cave = z is not None and self.cave_at(x, y, z, int(column.height))
        return cave or self.biome_ids[int(column.biome)]

    def cave_at(self, x: int, y: int, z: int, ground: int) -> str | None:
        return None

    def sample(self, x: int, y: int, count: int, step: int) -> dict[str, Array]:
        """Every field over a square: all octaves in one call, on a lattice, then interpolated."""
        spacing = max(LATTICE, step)
        marks = np.arange(count * step // spacing + 1) * spacing
        sums = np.array(list(self.noises.at(x + marks, y + marks[:, None]).values()))
        fine = refine(refine(sums, spacing // step, 2), spacing // step, 1)
        return dict(zip(self.fields, fine, strict=True))

    def surroundings(self, x: int, y: int, count: int, step: int) -> Surface:
        """The columns that a square is made from: its own, and REACH more on every side."""
        if (x, y, count, step) == (batch_of(x), batch_of(y), BATCH, 1):
            return Surface(*(part.copy() for part in self._around_batch(x, y)))
        wide = self.surface(x - REACH * step, y - REACH * step, count + 2 * REACH, step)
        if (rise := min(step // 2, TERRACE)) > 1:  # far land climbs in taller steps, of fewer faces
            rounded = (wide.height + rise // 2) // rise * rise
            wide.height[:] = np.where(wide.wet, np.minimum(rounded, wide.water - 1), rounded)
        return wide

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
        """States as [z, y, x] for a square from (x, y). With `step` over 1 it is a sketch."""
        left, near = x - REACH * step, y - REACH * step
        wide = wide or self.surroundings(x, y, count, step)
        rim = slice(REACH - 1, 1 - REACH)
        give_way()
        volume = self.ground(x, y, Surface(*(part[rim, rim] for part in wide)), step)
        give_way()
        wooded = self.uncleared(left, near, wide, step) if built else wide.fertile
        self.add_trees(volume, left, near, wide._replace(fertile=wooded), step)
        if step == 1:
            inner = slice(REACH, -REACH)
            self.add_plants(volume, x, y, Surface(*(part[inner, inner] for part in wide)))
        if built:
            self.furnish(volume, x, y, step)
        return volume

    def prepare_batch(self, x: int, y: int) -> None:
        """Generate it before it is asked for."""
        with self._preparing:
            self._prepared[x, y] = self.generate(x, y)

    def take_batch(self, x: int, y: int) -> Array:
        """It waits for one that is being prepared, rather than plan the same structures again."""
        with self._preparing:
            prepared = self._prepared.pop((x, y), None)
        return self.generate(x, y) if prepared is None else prepared

    def add_trees(self, volume: Array, left: int, near: int, wide: Surface, step: int) -> None:
        spacing = max(TREE_CELL, step)
        marks = np.arange(len(wide.height) * step // spacing) * spacing
        hashes = scramble(self.seed + 1, left + marks, near + marks[:, None])
        column = (marks + hashes % 3) // step
        row = (marks[:, None] + hashes // 3 % 3) // step
        species = self._trees[wide.biome[row, column], (hashes >> 8) % ODDS]
        foot = wide.height[row, column]
        stands = (species != NO_TREE) & wide.fertile[row, column] & (foot < self.height - 14)
        shapes = species * VARIANTS + (hashes >> 20) % VARIANTS
        self._forest(step).plant(
            volume, column[stands] - REACH, row[stands] - REACH, foot[stands], shapes[stands]
        )

    def add_plants(self, volume: Array, x: int, y: int, surface: Surface) -> None:
        marks = np.arange(len(surface.height))
        hashes = chance(self.seed + 2, x + marks, y + marks[:, None])
        plants = self._plants[surface.biome, (hashes * ODDS).astype(np.intp)]
        row, column = np.nonzero((plants != AIR) & surface.fertile)
        z = surface.height[row, column]
        free = volume[z, row, column] == AIR
        volume[z[free], row[free], column[free]] = plants[row[free], column[free]]


def batch_of(at: int) -> int:
    """Where the batch that holds this coordinate begins."""
    return at - (at - BATCH_OFFSET) % BATCH


def odds(chances: Mapping[str, float], number: Callable[[str], int], blank: int) -> list[int]:
    """A table to look a hash up in."""
    slots = [n for name, share in chances.items() for n in [number(name)] * round(share * ODDS)]
    return (slots + [blank] * ODDS)[:ODDS]
