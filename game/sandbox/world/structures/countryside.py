"""The home realm, with what people have built in it."""

from collections.abc import Mapping
from pathlib import Path

from game.sandbox.world.arrays import Array, Cell
from game.sandbox.world.blocks import Blocks
from game.sandbox.world.flora import Species
from game.sandbox.world.overworld import Overworld, Vein
from game.sandbox.world.structures.atlas import Atlas
from game.sandbox.world.terrain import Biome, Surface


class Countryside(Overworld):
    def __init__(
        self,
        seed: int,
        height: int,
        blocks: Blocks,
        biomes: Mapping[str, Biome],
        species: Mapping[str, Species],
        veins: Mapping[str, Vein],
        structures: Path,
    ) -> None:
        super().__init__(seed, height, blocks, biomes, species, veins)
        wild = Overworld(seed, height, blocks, biomes, species, veins)
        self.atlas = Atlas(wild, structures, species)

    def spawn(self) -> Cell:
        return self.atlas.spawn

    def furnish(self, volume: Array, x: int, y: int, step: int) -> None:
        for structure in self.atlas.within(x, y, volume.shape[1] * step, step):
            structure.lay_over(volume, x, y, step)

    def _add_trees(self, volume: Array, left: int, near: int, wide: Surface, step: int) -> None:
        """A tree in a clearing never grows, so it leaves no crown hanging over the edge."""
        count = len(wide.height)
        for structure in self.atlas.within(left, near, count * step, step):
            theirs, ours = structure.overlap(left, near, count, step)
            wide = wide._replace(fertile=wide.fertile.copy())
            wide.fertile[theirs] &= ~structure.cleared[::step, ::step][ours]
        super()._add_trees(volume, left, near, wide, step)
