"""Finds the nearest place in a biome."""

from collections.abc import Iterator

import numpy as np

from game.sandbox.voxels.arrays import Cell, tops
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.caves.finding import nearest_cave
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.terrain import BATCH, Terrain, batch_of

SIDE = 96  # samples along a square
STEPS = (8, 16, 32, 64, 128, 256)  # each square is twice as wide as the last
REACH = SIDE * STEPS[-1] // 2
CHECKED = 24  # in each square; from afar a biome may show where it is not


def nearest_biome(terrain: Terrain, biome: str, x: int, y: int) -> Cell | None:
    """Somewhere to stand in it; away from its frayed edge, if it is wide enough."""
    return next(filter(None, search_biome(terrain, biome, x, y)), None)


def search_biome(terrain: Terrain, biome: str, x: int, y: int) -> Iterator[Cell | None]:
    """As `nearest_biome`, with None after each try that failed."""
    if isinstance(terrain, Overworld) and terrain.caves and terrain.biomes[biome].role == "cave":
        yield nearest_cave(terrain, terrain.caves, biome, x, y)
        return
    number = terrain.biome_ids.index(biome)
    for step in STEPS:
        left, near = (at - at % step - SIDE // 2 * step for at in (x, y))
        here = terrain.surface(left, near, SIDE, step).biome == number
        beside = sum(np.roll(here, shift, axis) * 1 for shift in (-2, -1, 1, 2) for axis in (0, 1))
        rows, columns = np.nonzero(here)
        away = np.hypot(rows - SIDE // 2, columns - SIDE // 2) - 1.5 * (here * beside)[here]
        for n in np.argsort(away, kind="stable")[:CHECKED].tolist():
            spot = left + columns.item(n) * step, near + rows.item(n) * step
            yield _open_ground(terrain, number, *spot) if terrain.biome_at(*spot) == biome else None
        yield None


def _open_ground(terrain: Terrain, biome: int, x: int, y: int) -> Cell | None:
    """Close by, on the ground or the water, with nothing above."""
    left, near = batch_of(x), batch_of(y)
    land, top = terrain.surface(left, near, BATCH), tops(terrain.generate(left, near) != AIR)
    rows, columns = np.nonzero((land.biome == biome) & (top > 0))
    if not len(rows):
        return None
    covered = (top != np.maximum(land.height, land.water))[rows, columns]
    best = (np.hypot(near + rows - y, left + columns - x) + 2 * BATCH * covered).argmin()
    return left + columns.item(best), near + rows.item(best), int(top[rows[best], columns[best]])
