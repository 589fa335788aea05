"""The home realm, with what people have built in it. Each land is a subclass."""

import numpy as np

from game.sandbox.content.nature import HOME_REALM, LandId
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.caves.carving import Caves
from game.sandbox.worldgen.structures.atlas import Atlas
from game.sandbox.worldgen.terrain import Surface, Terrain
from game.sandbox.worldgen.trees import REACH


class Overworld(Terrain):
    caves: Caves | None = None  # unless the land has plain ones of its own

    def __init__(self, content: Content, land: LandId, seed: int, height: int) -> None:
        super().__init__(content, HOME_REALM, seed, height, land)
        self.identity = content.identity, land, seed, height  # all that the land depends on
        self.atlas = Atlas(self, content)
        self.trunks = self.blocks.numbers(lambda state: state.is_a("logs"))

    def cave_at(self, x: int, y: int, z: int, ground: int) -> str | None:
        return self.caves.biome_at(x, y, z, ground) if self.caves else None

    def surroundings(self, x: int, y: int, count: int, step: int) -> Surface:
        wide = super().surroundings(x, y, count, step)
        if not self.caves or step > 1:
            return wide
        return wide._replace(fertile=wide.fertile & ~self.caves.mouths(x - REACH, y - REACH, wide))

    def furnish(self, volume: Array, x: int, y: int, step: int) -> None:
        self.atlas.lay_over(volume, x, y, step)

    def uncleared(self, left: int, near: int, wide: Surface, step: int) -> Array:
        """A tree in a clearing never grows, so it leaves no crown hanging over the edge."""
        fertile: Array = wide.fertile & ~self.cleared(left, near, len(wide.height), step)
        return fertile

    def cleared(self, left: int, near: int, count: int, step: int = 1) -> Array:
        """The columns on and around what has been built."""
        cleared = np.zeros((count, count), bool)
        for structure in self.atlas.within(left, near, count * step, step):
            theirs, ours = structure.overlap(left, near, count, step)
            cleared[theirs] |= structure.cleared[::step, ::step][ours]
        for routes in self.atlas.sketched(step):
            routes.clear(cleared, left, near, step)
        return cleared
