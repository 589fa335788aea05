"""What is built in the Star Sea: the way from the old gate to the dragon's terrace, and shrines."""

import itertools
import math
from collections.abc import Mapping

from game.sandbox.content.nature import Species
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import state_name
from game.sandbox.worldgen.moongate import Gate
from game.sandbox.worldgen.trees import grow

Cells = dict[Cell, str]

DECK = 64  # the height of feet all along the way, which runs east
OLD_GATE = Gate((-5, 0, DECK), 3)
PAVILION_X, TERRACE_X = 40, 80
TERRACE_RADIUS = 15
CENSER = (TERRACE_X, 0, DECK)
BRIDGES = ((9, 31), (49, TERRACE_X - TERRACE_RADIUS))
SLAB, FENCE = "moon_marble_slab", "moon_marble_fence"
ARMS = {"east": (1, 0), "west": (-1, 0), "north": (0, 1), "south": (0, -1)}


def _square(reach: int) -> list[tuple[int, int]]:
    span = range(-reach, reach + 1)
    return list(itertools.product(span, span))


def _lamp(cells: Cells, x: int, y: int, z: int = DECK) -> None:
    cells[x, y, z - 1] = "moon_marble"
    cells[x, y, z] = cells[x, y, z + 1] = FENCE
    cells[x, y, z + 2] = "star_lantern"


def _path(cells: Cells) -> None:
    for x, y in itertools.product(range(-7, BRIDGES[1][1] + 1), range(-2, 3)):
        cells |= {(x, y, DECK + up): "air" for up in range(5)}
        if abs(y) < 2 or x < -2:
            cells[x, y, DECK - 1] = "star_tiles" if y == 0 and x % 2 else "moon_marble"
    for x, y in itertools.product((-3, 7), (-3, 3)):
        _lamp(cells, x, y)
    for cell, props in OLD_GATE.ring().items():
        cells[cell] = state_name("gate_relic", props)
    cells |= dict.fromkeys(OLD_GATE.opening(), "gate_veil")


def _garden(cells: Cells, species: Mapping[str, Species]) -> None:
    """All that the incense takes grows within sight of the gate, whatever the seed."""
    for variant, (x, y) in enumerate(((4, 7), (3, -7), (-6, 6), (-5, -7))):
        tree = grow(species["osmanthus"], variant + 1)
        cells |= {(x + dx, y + dy, DECK + dz): name for (dx, dy, dz), name in tree.items()}
        cells[x, y, DECK - 1] = "moon_grass"
    for number, x in enumerate((-6, -1, 1, 3, 6)):
        for y in (3 + number % 2, -4 + number % 2):
            cells[x, y, DECK - 1] = "moon_grass"
            cells[x, y, DECK] = "star_crystal" if (number + (y > 0)) % 2 else "moon_lotus"


def _bridge(cells: Cells, west: int, east: int) -> None:
    """It arches by half blocks, so that it can be walked without a jump."""
    for x, y in itertools.product(range(west, east + 1), range(-2, 3)):
        whole, half = divmod(min((min(x - west, east - x) + 1) // 3, 2), 2)
        z = DECK + whole
        cells[x, y, DECK - 1] = "air"
        cells[x, y, z - 1] = "moon_marble"
        if abs(y) == 2:
            cells[x, y, z] = "moon_marble" if half else FENCE
            cells[x, y, z + half] = FENCE
            if x in (west + 7, east - 7):
                _lamp(cells, x, y, z)
        elif half:
            cells[x, y, z] = SLAB


def _pavilion(cells: Cells) -> None:
    for dx, y in _square(5):
        x, ring = PAVILION_X + dx, max(abs(dx), abs(y))
        cells |= {(x, y, DECK + up): "air" for up in range(11)}
        if ring < 5:
            cells[x, y, DECK - 1] = "star_tiles" if ring in (0, 2) else "moon_marble"
        if ring == 3:
            cells[x, y, DECK + 4] = "osmanthus_planks"
        if abs(dx) == abs(y) == 3:
            cells |= {(x, y, DECK + up): "moon_pillar" for up in range(4)}
        # Shallow eaves that turn up at the corners, and a steep peak; in half blocks.
        rise = (19, 16, 13, 11, 10, 9)[ring] + (ring == 5) * max(0, min(abs(dx), abs(y)) - 3)
        z, upper = DECK + rise // 2, rise % 2
        cells[x, y, z] = state_name("star_roof_slab", {"upper": upper * (ring > 3)})
        if ring < 4:
            cells[x, y, z - 1 + upper] = cells[x, y, z - 1] = "star_roof"
        if abs(dx) == abs(y) == 5:
            cells[x, y, z - 1] = "lantern"
    cells[PAVILION_X, 0, DECK + 10] = "star_lantern"
    cells[PAVILION_X, 0, DECK + 7] = "star_lantern"


def _terrace(cells: Cells) -> None:
    """A ring of glass lets the sky's light through to its underside."""

    def within(dx: int, y: int) -> bool:
        return math.sqrt(dx * dx + y * y) < TERRACE_RADIUS + 0.5

    for dx, y in _square(TERRACE_RADIUS):
        if not within(dx, y):
            continue
        x, radius = TERRACE_X + dx, round(math.sqrt(dx * dx + y * y))
        spoke = radius > 7 and (dx * y == 0 or abs(dx) == abs(y))
        pale = spoke or radius in (0, 1, 5, 7) or radius > 13
        cells[x, y, DECK - 1] = "moon_marble" if pale else "star_tiles"
        if radius == 6:
            cells[x, y, DECK - 1] = "star_glass"
            continue
        depth = 20 - 3 * radius if radius < 6 else 6 - abs(radius - 10) + (dx * 7 + y * 3) % 2
        cells |= {(x, y, DECK - 2 - down): "moon_rock" for down in range(depth)}
        if (dx * 5 + y * 11) % 17 == 0:
            cells[x, y, DECK - 2 - depth] = "star_icicle"
        edge = not all(within(dx + i, y + j) for i, j in _square(1))
        if edge and (dx > 0 or abs(y) > 1):
            cells[x, y, DECK] = FENCE
        if (abs(dx), abs(y)) in ((13, 5), (5, 13)):
            cells |= {(x, y, DECK + up): "moon_pillar" for up in range(3)}
            cells[x, y, DECK + 3], cells[x, y, DECK + 4] = "star_lantern", "star_roof_slab"
    cells[CENSER] = "moon_censer"


def shrine() -> Cells:
    """A casket under a roof, on a rock of its own; the casket is at the origin."""
    cells: Cells = {}
    for x, y in _square(4):
        ring, corner, spread = max(abs(x), abs(y)), abs(x) == abs(y), x * x + y * y
        if spread > 20:
            continue
        cells[x, y, -1] = "moon_marble" if ring < 3 else "star_moss"
        depth = (24 - spread) // 4 + (x + 2 * y) % 2
        cells |= {(x, y, -2 - down): "moon_rock" for down in range(depth)}
        if ring < 4:
            rise = (11, 10, 9, 8)[ring] + (corner and ring == 3)
            cells[x, y, rise // 2] = state_name("star_roof_slab", {"upper": rise % 2})
        if ring < 3:
            cells[x, y, 4] = "star_roof"
        if corner and ring == 2:
            cells |= {(x, y, up): "moon_pillar" for up in range(4)}
        elif corner and ring == 3:
            cells[x, y, 3] = "lantern"
    cells[0, 0, 5], cells[0, 0, 6] = "star_roof", "star_lantern"
    return cells | {(0, 0, 0): "star_casket", (0, 0, -8): "star_icicle"}


def moonway(species: Mapping[str, Species]) -> Cells:
    cells: Cells = {}
    _path(cells)
    _garden(cells, species)
    for west, east in BRIDGES:
        _bridge(cells, west, east)
    _pavilion(cells)
    _terrace(cells)
    joined = {}
    for (x, y, z), name in cells.items():
        if name == FENCE:
            beside = {arm: cells.get((x + dx, y + dy, z)) for arm, (dx, dy) in ARMS.items()}
            arms = {arm: int(other in (FENCE, "moon_marble")) for arm, other in beside.items()}
            joined[x, y, z] = state_name(FENCE, arms)
    return cells | joined
