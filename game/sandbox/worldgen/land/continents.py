"""The land of new worlds."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

import numpy as np

from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.worldgen.caves.carving import Caves
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.seas import Seas
from game.sandbox.worldgen.terrain import Octaves, Surface


class Continents(Overworld):
    fields: ClassVar[Mapping[str, Octaves]] = {  # type: ignore[misc]
        "land": ((1400, 1), (330, 0.3), (90, 0.07)),
        "kind": ((1500, 1),),
    }

    def __init__(self, content: Content, seed: int, height: int) -> None:
        super().__init__(content, "continents", seed, height)
        self.sea = max(48, height // 4)
        self.caves, self.seas = Caves(self, content), Seas(self, content)

    def surface(self, x: int, y: int, count: int, step: int = 1) -> Surface:
        field = self.sample(x, y, count, step)
        height = (self.sea + 8 + 30 * field["land"]).astype(np.intp)
        biome = (field["kind"] * 20).astype(np.intp) % len(self.biomes)
        water = np.full_like(height, self.sea)
        return Surface(height, biome, self.tops[biome], self.soils[biome], height >= water, water)

    def ground(self, x: int, y: int, surface: Surface, step: int) -> Array:
        height, _, top, _, _, water = (part[1:-1, 1:-1] for part in surface)
        z = np.arange(self.height)[:, None, None]
        volume = np.where(z < height, self.number("stone"), (z < water) * self.number("water"))
        volume = volume.astype(np.uint16)
        np.put_along_axis(volume, height[None] - 1, top[None], axis=0)
        if step == 1:
            self.caves.carve(volume, x, y, surface)
            self.seas.decorate(volume, x, y, surface)
        return volume

    @cached_property
    def _spawn(self) -> Cell:
        land = self.surface(0, 0, 64, 32)
        row, column = np.argwhere(land.fertile)[0].tolist()
        return 32 * column, 32 * row, land.height.item(row, column)

    def spawn(self) -> Cell:
        return self._spawn
