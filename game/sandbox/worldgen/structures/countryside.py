"""The home realm, with what people have built in it."""

from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.structures.atlas import Atlas
from game.sandbox.worldgen.terrain import Surface


class Countryside(Overworld):
    def __init__(self, content: Content, realm: str, seed: int, height: int) -> None:
        super().__init__(content, realm, seed, height)
        self.atlas = Atlas(Overworld(content, realm, seed, height), content)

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
