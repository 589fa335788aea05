"""Finds somewhere to stand in a kind of cave."""

import numpy as np

from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import AIR, OPAQUE
from game.sandbox.worldgen.caves.carving import COVER, Caves
from game.sandbox.worldgen.caves.layout import KINDS, RIVER, UPPER
from game.sandbox.worldgen.terrain import BATCH, Terrain

SIDE = 32  # columns along each survey
STEPS = (16, 64, 256)  # between them, in one survey after another
TRIES = 4
ROOMY = 0.7  # of the greatest height that a storey's halls can have


def nearest_cave(terrain: Terrain, caves: Caves, biome: str, x: int, y: int) -> Cell | None:
    """In a roomy hall, and on dry ground."""
    wanted, storeys = KINDS.index(biome), caves.storeys
    for step in STEPS:
        left, near = ((at // step - SIDE // 2) * step for at in (x, y))
        layout = storeys.layout(left, near, SIDE, UPPER + 1, step)
        ground = terrain.surface(left, near, SIDE, step).height
        room = np.minimum(layout.roof, ground - COVER) - layout.levels
        fit = (layout.kind == wanted) & (room >= ROOMY * storeys.tallest[: UPPER + 1])
        fit &= (layout.floor >= layout.levels) | (wanted == RIVER)
        places = [(left + c * step, near + r * step, s) for s, r, c in np.argwhere(fit).tolist()]
        places.sort(key=lambda place: (place[0] - x) ** 2 + (place[1] - y) ** 2)
        for across, along, storey in places[:TRIES]:
            if cell := _footing(terrain, biome, across, along, int(storeys.levels[storey])):
                return cell
    return None


def _footing(terrain: Terrain, biome: str, x: int, y: int, level: int) -> Cell | None:
    left, near = x - x % BATCH, y - y % BATCH
    slab = terrain.generate(left, near)[level - 1 : level + 7]
    clear = (slab[1:-3] == AIR) & (slab[2:-2] == AIR) & (slab[3:-1] == AIR) & (slab[4:] == AIR)
    found = np.argwhere(clear & (slab[:-4] >= OPAQUE)).tolist()
    cells = [(left + column, near + row, level + z) for z, row, column in found]
    cells.sort(key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2 + 9 * (cell[2] - level))
    return next((cell for cell in cells[:TRIES] if terrain.biome_at(*cell) == biome), None)
