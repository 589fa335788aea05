"""Great trees and rock arches. Each stands wholly inside one batch, so none needs a neighbour."""

import math
import random
from functools import lru_cache

import numpy as np

from game.sandbox.content.nature import Species
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR, Blocks
from game.sandbox.worldgen.trees import Cells, Roll, disc

SPREAD = 11  # from the middle to the furthest leaf
ROOTS = 4  # blocks under its foot
STOUTEST = 4  # blocks across a distant trunk
BEARINGS = ((10, 3), (-7, 7), (-3, -10), (3, 10), (7, -7), (-10, -3), (7, 7), (-7, -7))  # tenths


def _limb(cells: Cells, start: Cell, end: Cell, block: str) -> None:
    length = 2 * max(1, *(abs(b - a) for a, b in zip(start, end, strict=True)))
    for n in range(length + 1):
        x, y, z = (a + round((b - a) * n / length) for a, b in zip(start, end, strict=True))
        cells[x, y, z] = block


def _bole(species: Species, height: int, roll: Roll) -> Cells:
    cells: Cells = {}
    for z in range(-ROOTS, height):
        girth = 2.1 if z < 1 else 1.5 if z < height * 0.3 else 1.0 if z < height * 0.7 else 0
        disc(cells, (0, 0, z), girth, species.trunk, roll)
    return cells


def _broad(species: Species, height: int, roll: Roll) -> Cells:
    """Limbs that each end in a cloud of leaves."""
    cells, ends, turn = _bole(species, height, roll), [(0, 0, height)], int(roll() * 8)
    for n in range(8):
        share, (east, north) = n / 8, BEARINGS[(n + turn) % 8]
        out, z = 0.72 - 0.4 * share * share, int(height * (0.55 + 0.38 * share))
        ends.append(end := (round(east * out), round(north * out), z))
        _limb(cells, (0, 0, max(2, z - 4)), end, species.trunk)
        if species.form == "banyan" and n < 6:
            _limb(cells, end, (end[0], end[1], -ROOTS), species.trunk)
    for x, y, z in ends:
        for up, radius in enumerate((3.2, 3.5 + 0.4 * roll(), 2.4)):
            disc(cells, (x, y, z + up), radius, species.leaves, roll, SPREAD)
        for dx, dy in ((3, 0), (-3, 0), (0, 3), (0, -3), (2, 2), (-2, -2), (2, -2), (-2, 2)):
            for drop in range(int(roll() * 6) if species.form == "giant_weeping" else 0):
                cells.setdefault((x + dx, y + dy, z - 1 - drop), species.leaves)
    return cells


def _cone(species: Species, height: int, roll: Roll) -> Cells:
    cells = _bole(species, height, roll)
    for depth in range(height - 5):
        radius = (0.6 + 0.26 * depth) * (0.55, 0.8, 1.0)[depth % 3]
        disc(cells, (0, 0, height + 1 - depth), radius, species.leaves, roll, SPREAD)
    return cells


def _cap(species: Species, height: int, roll: Roll) -> Cells:
    cells = _bole(species, height, roll)
    for depth, radius in enumerate((3.5, 5.6, 7.0, 7.6)):
        layer: Cells = {}
        disc(layer, (0, 0, height - depth), radius, species.leaves, roll, SPREAD)
        hollow = max(0, radius - 2.4) * (depth > 0)
        cells |= {c: b for c, b in layer.items() if c[0] * c[0] + c[1] * c[1] >= hollow * hollow}
    return cells


def _arch(species: Species, height: int, roll: Roll) -> Cells:
    cells: Cells = {}
    east, north = BEARINGS[int(roll() * 8)]
    for n in range(-24, 25):
        share = n / 24
        x, y = round(east * 0.8 * share), round(north * 0.8 * share)
        top = int(height * math.sqrt(1 - 0.8 * share * share))
        for z in range(top - 2 if abs(n) < 20 else -ROOTS, top + 1):
            disc(cells, (x, y, z), 1.2 + 1.3 * (1 - z / height), species.trunk, roll, SPREAD)
    return cells


@lru_cache(128)
def giant(species: Species, variant: int, blocks: Blocks) -> Array:
    """States as [z, y, x], with its foot `ROOTS` up and `SPREAD` in."""
    roll, (low, high) = random.Random(variant).random, species.height
    form = {"giant_cone": _cone, "giant_cap": _cap, "arch": _arch}.get(species.form, _broad)
    cells = form(species, 2 * low + int(roll() * (2 * (high - low) + 1)), roll)
    x, y, z = np.array(list(cells)).T
    states = np.zeros((z.max() + 1 + ROOTS, 2 * SPREAD + 1, 2 * SPREAD + 1), np.uint16)
    states[z + ROOTS, y + SPREAD, x + SPREAD] = [blocks[name].number for name in cells.values()]
    return states


@lru_cache(256)
def sketched(species: Species, variant: int, blocks: Blocks, step: int) -> Array:
    """The same, `step` columns to the cell. A crown keeps its width, and hides its limbs."""
    states, side = giant(species, variant, blocks), SPREAD // step
    picked = states[:, SPREAD % step :: step, SPREAD % step :: step]
    if step <= 2 or not species.leaves:
        return picked
    leaves, count = blocks[species.leaves].number, 2 * side + 1
    starts = (SPREAD - step // 2 + step * np.arange(-side, side + 1)).clip(0)
    leafy = (states == leaves).astype(np.intp)
    for axis in (1, 2):
        leafy = np.add.reduceat(leafy, starts, axis)
    crown = leafy >= step * step // 6
    # Filled between its lowest and highest leaves, a column has far fewer faces.
    crown = np.logical_or.accumulate(crown) & np.logical_or.accumulate(crown[::-1])[::-1]
    sketch = np.zeros((len(states), count, count), np.uint16)
    # A trunk as wide as a coarser cell would be a tower, so there it is part of the crown.
    stem = picked[0, side, side] if step <= STOUTEST else leaves
    sketch[: crown[:, side, side].argmax(), side, side] = stem
    sketch[crown] = leaves
    return sketch


def stand(volume: Array, states: Array, foot: Cell) -> None:
    """`foot` is in the volume's cells."""
    side = states.shape[1] // 2
    corner = foot[2] - ROOTS, foot[1] - side, foot[0] - side
    spans = list(zip(corner, states.shape, strict=True))
    there = volume[*(slice(max(0, at), max(0, at + size)) for at, size in spans)]
    kept = (slice(max(0, -at), max(0, -at) + n) for at, n in zip(corner, there.shape, strict=True))
    np.copyto(there, states[*kept], where=there == AIR)
