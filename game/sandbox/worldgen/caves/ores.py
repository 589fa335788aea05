"""Veins of ore, in the deep rock and in the mountains."""

import numpy as np

from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, expand
from game.sandbox.worldgen.noise import scramble

DECLARED_SEA = 48  # the heights of veins are for a sea this high
DEEP_ROCK = 18
BAND = 64  # of the mountains
SHAPES = 256


class Ores:
    def __init__(self, content: Content, seed: int, sea: int, height: int) -> None:
        blocks, self._seed = content.blocks, seed
        self._stone, self._slate = blocks["stone"].number, blocks["slate"].number
        self._deep = DEEP_ROCK * sea // DECLARED_SEA
        rows = []
        for name, vein in content.veins.items():
            ore = blocks[name].number
            low, high = (z * sea // DECLARED_SEA for z in vein.heights)
            below, above = (z * sea // DECLARED_SEA for z in vein.barren)
            top = max(low + 1, min(high, below or high))
            count = vein.count * sea // DECLARED_SEA * (top - low) // max(1, high - low)
            rows.append((low, top, ore, vein.size, max(0, count)))
            for low in range(max(sea, above), height, BAND):
                rows.append((low, low + BAND, ore, vein.size, max(0, vein.mountains)))
        *columns, counts = np.array(sorted(rows)).T
        self._low, self._high, self._ore, self._size = np.repeat(columns, counts, axis=1)
        # Each shape is a short random walk, as [axis, shape, step].
        steps = scramble(7, np.arange(SHAPES)[:, None], np.arange(self._size.max()))
        moves = [(steps % 3 == axis) * ((steps >> 2 & 1) * 2 - 1) for axis in range(3)]
        self._walks = np.cumsum(moves, axis=2).reshape(3, -1)
        self._hosts = np.zeros(1 << 16, bool)
        self._hosts[[self._stone, self._slate]] = True
        self._hosts[blocks.numbers(lambda state: state.is_a("ore_bearing"))] = True

    def add(self, volume: Array, x: int, y: int, ground: int, buried: Array) -> None:
        """Under the height `ground`. Each column is hidden from outside up to `buried`."""
        deep, side = volume[: self._deep], volume.shape[1]
        np.copyto(deep, np.uint16(self._slate), where=deep == self._stone)
        count = int(np.searchsorted(self._low, ground))
        hashes = scramble(self._seed + int(scramble(3, x, y)[0]), np.arange(count))
        z = self._low[:count] + (hashes >> 18) % (self._high - self._low)[:count]
        shapes = hashes % SHAPES * (self._walks.shape[1] // SHAPES)
        veins, steps = expand(shapes, self._size[:count] * (z < ground))
        across, along, up = self._walks.take(steps, axis=1)
        across += ((hashes >> 8) % side)[veins]
        along += ((hashes >> 13) % side)[veins]
        up += z[veins]
        cells, flat = (up * side + along) * side + across, volume.ravel()
        taken = (np.minimum(across, along) >= 0) & (np.maximum(across, along) < side) & (up > 0)
        hosts = flat.take(cells, mode="clip")
        # Ore is grey, so it crops out only of plain stone: it would blotch any other cliff.
        hidden = up < buried.take(along * side + across, mode="clip")
        taken &= self._hosts[hosts] & (hidden | (hosts == self._stone))
        flat[cells[taken]] = self._ore[veins[taken]]
