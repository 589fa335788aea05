"""What grows on the sea floor."""

from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.terrain import Surface, Terrain


class Seas:
    def __init__(self, terrain: Terrain, content: Content) -> None:
        self._terrain = terrain

    def decorate(self, volume: Array, x: int, y: int, surface: Surface) -> None:
        """`surface` has one more column on every side."""
