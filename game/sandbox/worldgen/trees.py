"""The shapes of trees, and of the logs and rocks that lie among them."""

import random
from collections.abc import Callable

from game.engine.turns import give_way
from game.sandbox.content.nature import Species
from game.sandbox.voxels.arrays import SIDEWAYS, Cell

REACH = 4  # no tree spreads further from its trunk
VARIANTS = 6
Cells = dict[Cell, str]
Roll = Callable[[], float]


def disc(cells: Cells, at: Cell, radius: float, block: str, roll: Roll, reach: int = REACH) -> None:
    give_way()
    span = max(REACH, int(radius) + 1)
    for dy in range(-span, span + 1):
        for dx in range(-span, span + 1):
            x, y = at[0] + dx, at[1] + dy
            inside = dx * dx + dy * dy <= radius * radius + 0.9 * roll()
            if inside and max(abs(x), abs(y)) <= reach:
                cells.setdefault((x, y, at[2]), block)


def grow(species: Species, variant: int) -> Cells:
    """The blocks of one tree, from the foot of its trunk."""
    roll = random.Random(variant).random  # the one method whose sequence Python guarantees
    low, high = species.height
    height = low + variant % (high - low + 1)
    return _FORMS.get(species.form, _crowned)(species, height, variant, roll)


def _trunk(species: Species, height: int) -> Cells:
    return {(0, 0, z): species.trunk for z in range(height)}


def _crowned(species: Species, height: int, variant: int, roll: Roll) -> Cells:
    cells, leaves = _trunk(species, height), species.leaves
    # The radius of each layer of the crown, from just above the trunk downwards.
    crown: list[float] = {
        "round": [1.1, 2.1, 2.7 + 0.1 * variant, 2.2],
        "oval": [0.1, 1.1, 1.6, 2.1, 2.5, 2.9, 2.5, 1.6][: height - 1],
        "cone": [0.1, 1.0, 0.1, 1.5, 1.0, 2.2, 1.4, 2.9][: height - 1],
        "parasol": [1.6, 2.9],
        "weeping": [1.6, 2.7, 3.1],
        "stilted": [1.6, 2.9, 3.3],
        "stalk": [0.1, 1.0, 0.1, 1.0] if leaves else [],
        "cap": [1.5, 2.4 + 0.15 * variant],
    }[species.form]
    for depth, radius in enumerate(crown):
        disc(cells, (0, 0, height - depth), radius, leaves, roll)
    if species.form == "parasol":
        dx, dy = ((1, 0), (0, 1), (-1, 0), (0, -1))[variant % 4]
        cells[dx, dy, height - 3] = cells[2 * dx, 2 * dy, height - 3] = species.trunk
        disc(cells, (2 * dx, 2 * dy, height - 2), 1.9, leaves, roll)
    if species.form == "stilted":
        del cells[0, 0, 0]
        for dx, dy in SIDEWAYS:
            root = [(dx, dy, 1), *((2 * dx, 2 * dy, -z) for z in range(3))]
            cells |= dict.fromkeys(root, species.trunk)
    if species.form in ("weeping", "cap"):
        rim = height - len(crown) + 1
        for x, y, z in list(cells):
            hanging = z == rim and x * x + y * y > (crown[-1] - 0.9) ** 2
            length = 1 if species.form == "cap" else int(roll() * 4) * ((x + y) % 2)
            for drop in range(1, min(length, rim - 1) * hanging + 1):
                cells[x, y, z - drop] = leaves
    return cells


def _tiered(species: Species, height: int, variant: int, roll: Roll) -> Cells:
    """Flat boughs held out to one side and then another, as in a painting."""
    cells = _trunk(species, height)
    disc(cells, (0, 0, height), 2.1, species.leaves, roll)
    for tier, z in enumerate(range(height - 2, 1, -2)):
        dx, dy = SIDEWAYS[(variant + (0, 1, 2, 0)[tier % 4]) % 4]
        length = 2 + tier % 2
        cells |= {(n * dx, n * dy, z - 1): species.trunk for n in range(1, length + 1)}
        disc(cells, (length * dx, length * dy, z), 1.7, species.leaves, roll)
    return cells


def _palm(species: Species, height: int, variant: int, roll: Roll) -> Cells:
    tall = height > 5
    (x, y), bend = SIDEWAYS[variant % 4] if tall else (0, 0), height // 2
    cells = _trunk(species, bend + 1) | {(x, y, z): species.trunk for z in range(bend, height)}
    frond = [(0, 0, 0), (1, 0, 0), (2, 0, 0), (2, 0, -1)]
    frond += [(3, 0, -1), (3, 0, -2), (1, 1, 0), (1, 1, 1), (2, 2, 0)] * tall
    for dx, dy in SIDEWAYS:
        for out, aside, up in frond:
            spot = (x + out * dx - aside * dy, y + out * dy + aside * dx, height + up)
            cells.setdefault(spot, species.leaves)
    return cells


def _mound(species: Species, height: int, variant: int, roll: Roll) -> Cells:
    """Its foot is sunk, so that it sits on a slope."""
    cells: Cells = {}
    for z in range(-2, height):
        share = max(z + 0.4, -0.4 * z) / height
        disc(
            cells, (0, 0, z), (0.8 + 0.45 * height) * max(0, 1 - share * share), species.trunk, roll
        )
    return cells


def _spire(species: Species, height: int, variant: int, roll: Roll) -> Cells:
    tops = {(0, 0): height} | {side: int(height * 0.7 * roll()) for side in SIDEWAYS}
    return {(*at, z): species.trunk for at, top in tops.items() for z in range(-2, top)}


def _fallen(species: Species, height: int, variant: int, roll: Roll) -> Cells:
    """A stump, and the rest lying beside it."""
    dx, dy = SIDEWAYS[variant % 4]
    return {(n * dx, n * dy, 0): species.trunk for n in (-3, *range(-1, min(height - 1, REACH)))}


_FORMS: dict[str, Callable[[Species, int, int, Roll], Cells]] = {
    "tiered": _tiered,
    "palm": _palm,
    "mound": _mound,
    "spire": _spire,
    "fallen": _fallen,
}
