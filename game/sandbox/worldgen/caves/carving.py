"""Caves and ores."""

from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.terrain import Surface, Terrain


class Caves:
    def __init__(self, terrain: Terrain, content: Content) -> None:
        self._terrain = terrain

    def carve(self, volume: Array, x: int, y: int, surface: Surface) -> None:
        """`surface` has one more column on every side. Trees stand where it is `fertile`."""
        volume[0] = self._terrain.number("bedrock")
