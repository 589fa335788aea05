"""Trees: a few grown shapes of each species, stamped wherever the terrain wants one."""

import random
from collections.abc import Callable, Mapping

import numpy as np

from game.sandbox.content.nature import Species
from game.sandbox.voxels.arrays import Array, Cell, expand
from game.sandbox.voxels.blocks import AIR, Blocks

REACH = 4  # no tree spreads further from its trunk
VARIANTS = 6
Cells = dict[Cell, str]


def _disc(cells: Cells, at: Cell, radius: float, block: str, roll: Callable[[], float]) -> None:
    for dy in range(-REACH, REACH + 1):
        for dx in range(-REACH, REACH + 1):
            x, y = at[0] + dx, at[1] + dy
            inside = dx * dx + dy * dy <= radius * radius + 0.9 * roll()
            if inside and max(abs(x), abs(y)) <= REACH:
                cells.setdefault((x, y, at[2]), block)


def grow(species: Species, variant: int) -> Cells:
    """The blocks of one tree, from the foot of its trunk."""
    roll = random.Random(variant).random  # the one method whose sequence Python guarantees
    low, high = species.height
    height, leaves = low + variant % (high - low + 1), species.leaves
    cells: Cells = {(0, 0, z): species.trunk for z in range(height)}
    # The radius of each layer of the crown, from just above the trunk downwards.
    crown: list[float] = {
        "round": [1.1, 2.1, 2.7 + 0.1 * variant, 2.2],
        "cone": [0.1, 1.0, 0.1, 1.5, 1.0, 2.2, 1.4, 2.9][: height - 1],
        "parasol": [1.6, 2.9],
        "weeping": [1.6, 2.7, 3.1],
        "stalk": [0.1, 1.0, 0.1, 1.0] if leaves else [],
        "cap": [1.5, 2.4 + 0.15 * variant],
    }[species.form]
    for depth, radius in enumerate(crown):
        _disc(cells, (0, 0, height - depth), radius, leaves, roll)
    if species.form == "parasol":
        dx, dy = ((1, 0), (0, 1), (-1, 0), (0, -1))[variant % 4]
        cells[dx, dy, height - 3] = cells[2 * dx, 2 * dy, height - 3] = species.trunk
        _disc(cells, (2 * dx, 2 * dy, height - 2), 1.9, leaves, roll)
    if species.form in ("weeping", "cap"):
        rim = height - len(crown) + 1
        for x, y, z in list(cells):
            hanging = z == rim and x * x + y * y > (crown[-1] - 0.9) ** 2
            length = 1 if species.form == "cap" else int(roll() * 4) * ((x + y) % 2)
            for drop in range(1, min(length, rim - 1) * hanging + 1):
                cells[x, y, z - drop] = leaves
    return cells


def _sketch(species: Species, variant: int, step: int) -> Cells:
    """The same tree from afar, `step` blocks to the cell, in very few faces."""
    tree = grow(species, variant)
    crown = sorted({z for (_, _, z), name in tree.items() if name == species.leaves})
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
    """All shapes of all species in one table, thinned for land drawn `step` blocks to the cell."""

    def __init__(self, species: Mapping[str, Species], blocks: Blocks, step: int) -> None:
        self.numbers = {name: number for number, name in enumerate(species)}
        rows, counts = [], []
        for kind in species.values():
            for variant in range(VARIANTS):
                cells = grow(kind, variant) if step == 1 else _sketch(kind, variant, step)
                kept = [(*cell, name, name == kind.trunk) for cell, name in cells.items()]
                rows += [(x, y, z, blocks[name].number, wood) for x, y, z, name, wood in kept]
                counts.append(len(kept))
        self._x, self._y, self._z, self._states, self._wood = np.array(rows).T.copy()
        self._counts = np.array(counts)
        self._starts = np.cumsum(counts) - counts

    def plant(self, volume: Array, x: Array, y: Array, z: Array, shapes: Array) -> None:
        """Trunks may stand outside the volume; `shapes` is species × VARIANTS + variant."""
        trees, rows = expand(self._starts[shapes], self._counts[shapes])
        x, y, z = x[trees] + self._x[rows], y[trees] + self._y[rows], z[trees] + self._z[rows]
        depth, height, width = volume.shape
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height) & (z >= 0) & (z < depth)
        cells, rows = ((z * height + y) * width + x)[inside], rows[inside]
        flat = volume.ravel()
        free, wood = flat[cells] == AIR, self._wood[rows] != 0
        for chosen in (free & ~wood, free & wood):
            flat[cells[chosen]] = self._states[rows[chosen]]
