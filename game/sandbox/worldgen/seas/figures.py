"""Heads of coral, and the chimneys of vents."""

import math

from game.sandbox.voxels.arrays import SIDEWAYS, Cell
from game.sandbox.worldgen.scatter import COLUMNS, Figure
from game.sandbox.worldgen.structures.choices import Chooser

FORMS = 8


def coral(block: str, form: int) -> Figure:
    """A dome, stacked tables, a branching tree or a clump of fingers; small, and then large."""
    rng, large = Chooser(block, form), form // 4
    cells: set[Cell] = set()
    if form % 4 == 0:
        reach = 5 + 6 * large
        cells = {(x, y, z) for x, y in COLUMNS for z in range(4) if x * x + y * y + z * z <= reach}
    elif form % 4 == 1:
        cells = {(0, 0, z) for z in range(3 + 3 * large)}
        for z, reach in ((3, 5 + 5 * large), (6, 5))[: 1 + large]:
            dx = rng.between(-1, 1)
            cells |= {(x, y, z) for x, y in COLUMNS if (x - dx) ** 2 + y * y <= reach}
    elif form % 4 == 2:
        cells = {(0, 0, z) for z in range(4 + 3 * large)}
        for dx, dy in SIDEWAYS:
            z = rng.between(1, 2 + large)
            for out in range(1, 3 + large):
                rise = rng.between(0, 1) + (out == 2 + large)
                cells |= {(dx * out, dy * out, z + up) for up in range(rise + 1)}
                z += rise
    else:
        for x, y in COLUMNS:
            if x * x + y * y <= 4 + 4 * large:
                tall = rng.between(3, 5 + 2 * large) if x % 2 == y % 2 == 0 else 2
                cells |= {(x, y, z) for z in range(tall)}
    return dict.fromkeys(sorted(cells), block)


def chimney(form: int) -> Figure:
    """With a vent on top, and tube worms round its foot."""
    rng, tall, cells = Chooser("chimney", form), 3 + form, {}
    for x, y in COLUMNS:
        away = math.sqrt(x * x + y * y)
        height = int(tall / (1 + 1.1 * away * away) + rng.share() * (0 < away < 2.5))
        for z in range(height):
            cells[x, y, z] = "magma_rock" if rng.share() < 0.2 else "cinder_rock"
        if not away:
            cells[x, y, height] = "sea_vent"
        elif away < 4.3 and rng.share() < 0.35:
            cells[x, y, height] = "tube_worms"
    return cells
