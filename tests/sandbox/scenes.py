"""Generated land around a structure, for tests to look at and walk about in."""

import itertools

import numpy as np

from game.sandbox.voxels.arrays import NORMALS
from game.sandbox.worldgen.structures.blueprints import KEEP
from tests.sandbox.worlds import content


def assemble(generator, x, y, span, order=list):
    """A square of land, from batches generated in some order."""
    side = -(-span // 32) * 32
    volume = np.zeros((generator.height, side, side), np.uint16)
    for dx, dy in order(list(itertools.product(range(0, side, 32), repeat=2))):
        volume[:, dy : dy + 32, dx : dx + 32] = generator.generate(x + dx, y + dy)
    return volume


class Scene:
    """A structure in its land, and where a player can get to in it."""

    def __init__(self, home, structure):
        self.structure = structure
        self.site = self.structure.site
        self.x, self.y = self.site.x - self.site.x % 32, self.site.y - self.site.y % 32
        self._near = structure.cleared | (structure.states != KEEP).any(axis=0)
        self.volume = assemble(
            home, self.x, self.y, self.site.span + max(self.site.x % 32, self.site.y % 32)
        )

    def get(self, x, y, z):
        return content().blocks.states[self.volume.item(z, y - self.y, x - self.x)]

    def find(self, wanted):
        numbers = [n for n, state in content().blocks.states.items() if wanted(state)]
        cells = np.argwhere(np.isin(self.volume, numbers)).tolist()
        return [
            (x + self.x, y + self.y, z)
            for z, y, x in cells
            if self.site.gap(x + self.x, y + self.y) < 0
        ]

    def _open(self, x, y, z):
        state = self.get(x, y, z)
        low = state.block.shape == "mat"
        return (
            low
            or not (state.boxes or state.block.harm)
            or state.block.shape == "door"
            or state.is_a("seals")
        )

    def _stands(self, x, y, z):
        if not self._near.item(y - self.site.y, x - self.site.x):
            return False
        below = self.get(x, y, z - 1)
        held = below.liquid or 0 < max((box[5] for box in below.boxes), default=0) <= 1
        held &= below.id != "crumbling_tile"
        held |= below.block.climbable or self.get(x, y, z).block.climbable
        return held and self._open(x, y, z) and self._open(x, y, z + 1)

    def reachable(self):
        """By steps that can be retraced: a block up or down, or along a ladder."""
        seen, front = {self.structure.arrival}, [self.structure.arrival]
        while front:
            x, y, z = front.pop()
            for (dx, dy, _), dz in itertools.product(NORMALS[:5], (0, 1, -1)):
                cell = x + dx, y + dy, z + dz
                if cell in seen or self.site.gap(*cell[:2]) >= 0 or not self._stands(*cell):
                    continue
                if not dz or self._open(*((x, y, z + 2) if dz > 0 else (*cell[:2], z + 1))):
                    seen.add(cell)
                    front.append(cell)
        return seen
