"""Trees: a few grown shapes of each species, stamped wherever the terrain wants one."""

import random
from collections.abc import Callable, Mapping
from typing import Literal

import msgspec
import numpy as np

from game.sandbox.world.arrays import Array, Cell, expand
from game.sandbox.world.blocks import AIR, Blocks

REACH = 4  # no tree spreads further from its trunk
VARIANTS = 6
Cells = dict[Cell, str]


class Species(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    form: Literal["round", "cone", "parasol", "weeping", "stalk", "cap"]
    trunk: str
    height: tuple[int, int]
    leaves: str = ""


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


class Forest:
    """All shapes of all species in one table, thinned for land drawn `step` blocks to the cell."""

    def __init__(self, species: Mapping[str, Species], blocks: Blocks, step: int) -> None:
        self.numbers = {name: number for number, name in enumerate(species)}
        rows, counts = [], []
        for kind in species.values():
            for variant in range(VARIANTS):
                kept = [
                    (x // step, y // step, z, self._far(kind, name, step), name == kind.trunk)
                    for (x, y, z), name in grow(kind, variant).items()
                    if x % step == 0 and y % step == 0 and (step < 4 or x == y == 0)
                    if step == 1 or kind.form != "stalk" or x == y == 0
                ]
                rows += [(x, y, z, blocks[name].number, wood) for x, y, z, name, wood in kept]
                counts.append(len(kept))
        self._x, self._y, self._z, self._states, self._wood = np.array(rows).T.copy()
        self._counts = np.array(counts)
        self._starts = np.cumsum(counts) - counts

    @staticmethod
    def _far(kind: Species, name: str, step: int) -> str:
        thin = step > 2 or (step == 2 and kind.form == "stalk")
        return kind.leaves if thin and kind.leaves else name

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
