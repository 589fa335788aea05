"""Lands to build on: an endless lawn, and a void with one small platform."""

import numpy as np

from game.sandbox.content.nature import LandId
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.terrain import Surface

LEVEL = 32  # the first cell above the ground
SOIL = 4
PLATFORM = 8  # from its middle to its edge


class Flat(Overworld):
    """It has one biome, and no trees, caves, water or structures."""

    kind: LandId = "flat"
    sea = LEVEL  # depth and the clouds are measured from here

    def __init__(self, content: Content, seed: int, height: int) -> None:
        super().__init__(content, self.kind, seed, height)

    def surface(self, x: int, y: int, count: int, step: int = 1) -> Surface:
        biome = np.full((count, count), self.playing("spawn"))
        height, none = np.full_like(biome, LEVEL), np.zeros_like(biome)
        return Surface(height, biome, self.tops[biome], self.soils[biome], none > 0, none)

    def ground(self, x: int, y: int, surface: Surface, step: int) -> Array:
        top, soil = surface.top[1:-1, 1:-1], surface.soil[1:-1, 1:-1]
        volume = np.zeros((self.height, *top.shape), np.uint16)
        volume[: LEVEL - SOIL] = self.number("stone")
        volume[LEVEL - SOIL : LEVEL], volume[LEVEL - 1] = soil, top
        return volume

    def spawn(self) -> Cell:
        return 0, 0, LEVEL


class Void(Flat):
    kind: LandId = "void"

    def surface(self, x: int, y: int, count: int, step: int = 1) -> Surface:
        lawn, marks = super().surface(x, y, count, step), np.arange(count) * step
        across, along = (abs(at + marks + 0.5) < PLATFORM for at in (x, y))
        top = (along[:, None] & across) * np.uint16(self.number("moon_marble"))
        return lawn._replace(height=lawn.height * (top > 0), top=top, soil=top)

    def ground(self, x: int, y: int, surface: Surface, step: int) -> Array:
        top = surface.top[1:-1, 1:-1]
        volume = np.zeros((self.height, *top.shape), np.uint16)
        volume[LEVEL - 1] = top
        return volume
