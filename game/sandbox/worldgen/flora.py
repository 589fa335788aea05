"""Trees: a few grown shapes of each species, stamped wherever the terrain wants one."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from game.sandbox.content.nature import Species
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import AIR, Blocks
from game.sandbox.worldgen.trees import VARIANTS, Cells, grow


def _sketch(species: Species, variant: int, step: int) -> Cells:
    """The same tree from afar, `step` blocks to the cell, in very few faces."""
    tree = grow(species, variant)
    crown = sorted({z for (_, _, z), name in tree.items() if name == species.leaves})
    if species.form in ("mound", "spire", "fallen") and step > 4:
        return {}
    if species.form == "stalk" or not crown:
        return {cell: species.trunk for cell in tree if cell[:2] == (0, 0)}
    foot, top = (
        (crown[0], crown[-1])
        if species.form == "cone"
        else (max(crown[0], crown[-1] - 3), crown[-1])
    )
    if step > 2:
        return {(0, 0, z): species.leaves for z in range(foot * (step == 4) // 2, top)}
    shoulder = (foot + top) // 2 if species.form == "cone" else top - 1
    cells: Cells = {
        (0, 0, z): species.trunk if z < foot else species.leaves for z in range(top + 1)
    }
    dx, dy = (1 if variant & bit else -1 for bit in (1, 2))
    for z in range(foot, shoulder + 1):
        cells |= dict.fromkeys(((dx, 0, z), (0, dy, z), (dx, dy, z)), species.leaves)
    return cells


class Forest:
    """Shapes are grown when first needed, and thinned for land drawn `step` blocks to the cell."""

    def __init__(self, species: Mapping[str, Species], blocks: Blocks, step: int) -> None:
        self._species, self._blocks, self._step = list(species.values()), blocks, step
        self._shape = cache(self._grow)

    def _grow(self, shape: int) -> Array:
        """A row for each block: x, y, z, its state, and whether it is wood."""
        kind, variant = self._species[shape // VARIANTS], shape % VARIANTS
        cells = grow(kind, variant) if self._step == 1 else _sketch(kind, variant, self._step)
        rows = [(*at, self._blocks[name].number, name == kind.trunk) for at, name in cells.items()]
        return np.array(rows, np.intp).reshape(-1, 5)

    def plant(self, volume: Array, x: Array, y: Array, z: Array, shapes: Array) -> None:
        """Trunks may stand outside the volume; `shapes` is species × VARIANTS + variant."""
        if not (trees := list(map(self._shape, shapes.tolist()))):
            return
        dx, dy, dz, states, wood = np.concatenate(trees).T
        x, y, z = np.repeat((x, y, z), list(map(len, trees)), axis=1) + np.stack((dx, dy, dz))
        depth, height, width = volume.shape
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height) & (z >= 0) & (z < depth)
        cells, states = ((z * height + y) * width + x)[inside], states[inside]
        flat = volume.ravel()
        free, wood = flat[cells] == AIR, wood[inside] != 0
        for chosen in (free & ~wood, free & wood):
            flat[cells[chosen]] = states[chosen]
