"""Giant mushrooms and crystals."""

import itertools

from game.sandbox.voxels.arrays import Cell
from game.sandbox.worldgen.scatter import COLUMNS, RADIUS, Figure
from game.sandbox.worldgen.structures.choices import Chooser

ROOT = 3  # layers under the level of the floor, in case it dips
SIZES, VARIANTS = 3, 6
HEIGHTS = (4, 7, 10)  # of each size
CAPS = ("glowcap", "rose_cap", "amber_cap")
GEMS = ("amethyst", "aquamarine")


def mushroom(size: int, variant: int) -> Figure:
    """A dome, or a flat parasol with a second one lower down its stem."""
    cap, top, radius = CAPS[variant % 3], ROOT + HEIGHTS[size] - 1, 2.3 + size
    cells: dict[Cell, str] = {(0, 0, z): "glowcap_stem" for z in range(top)}
    for x, y in COLUMNS:
        out = (x * x + y * y) / (radius * radius)
        if out > 1:
            continue
        if variant < 3:
            cells[x, y, top - (out > 0.3)] = cap
            if out > 0.62 and size:
                cells[x, y, top - 2] = cap
        else:
            cells[x, y, top] = cap
            if size and 0 < out < 0.3:
                cells[x, y, top - 2 - size] = cap
    return cells


def crystals(size: int, variant: int) -> Figure:
    """Prisms that lean apart from one root, and taper."""
    rng, cells = Chooser("crystals", size, variant), {}
    for number in range(3 + size):
        length = HEIGHTS[size] * (1 if number == 0 else 0.35 + 0.35 * rng.share())
        lean = (0.7 if number == 0 else 1.6) * min(1, 5 / length)
        dx, dy = lean * (rng.share() - 0.5), lean * (rng.share() - 0.5)
        for z in range(-ROOT, round(length)):
            girth = (0.9 + 0.4 * size * (number == 0)) * min(1, 0.45 + (length - z - 1) / 5)
            for x, y in itertools.product(*(_near(by * (z + 1)) for by in (dx, dy))):
                across, along = abs(x - dx * (z + 1)), abs(y - dy * (z + 1))
                if max(across, along) <= 0.5 or across + along <= girth:
                    cells[x, y, ROOT + z] = GEMS[variant % 2]
            cells[round(dx * z), round(dy * z), ROOT + z] = GEMS[variant % 2]  # keeps it joined
    return cells


def _near(at: float) -> range:
    return range(max(-RADIUS, round(at) - 2), min(RADIUS, round(at) + 2) + 1)


def cave_figures() -> list[Figure]:
    """By kind, then size, then variant."""
    cases = itertools.product((mushroom, crystals), range(SIZES), range(VARIANTS))
    return [make(size, variant) for make, size, variant in cases]
