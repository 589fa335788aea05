"""A structure as distant land shows it: in whole cubes, several columns to the cell."""

from typing import NamedTuple

import numpy as np

from game.engine.turns import give_way
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.structures.blueprints import INDOORS, KEEP, Drafter

FILLED = {2: 1, 4: 3, 8: 10, 16: 28}  # by step: the blocks that it takes to fill a cell


class Outline(NamedTuple):
    floor: int
    states: Array


def sampled(states: Array, floor: int, drafter: Drafter, wall: int) -> dict[int, Outline]:
    """By step, from every other column. One stands for each cell, which suits small houses."""
    sketch = drafter.distant[states]
    sketch[sketch == INDOORS] = wall
    return {step: Outline(floor, sketch[:, :: step // 2, :: step // 2]) for step in FILLED}


def _halved(values: Array, combine: np.ufunc) -> Array:
    rows = combine(values[..., ::2, :], values[..., 1::2, :])
    halved: Array = combine(rows[..., ::2], rows[..., 1::2])
    return halved


def massed(
    states: Array, floor: int, ground: Array, drafter: Drafter, style: str, coarsest: int
) -> dict[int, Outline]:
    """By step. Every column has a say, so that a tower or a wall is never passed over."""
    ranked, weights = drafter.prominence(style)
    built = np.flatnonzero(states != KEEP)
    first, solid = np.zeros(states.shape, ranked.dtype), np.zeros(states.shape, weights.dtype)
    first.put(built, ranked.take(numbers := states.take(built)))
    solid.put(built, weights.take(numbers))
    hollow = (states == AIR).view(np.uint8)
    outlines = {}
    for step, enough in FILLED.items():
        if step > coarsest:
            break
        give_way()
        first, ground = _halved(first, np.maximum), _halved(ground, np.maximum)
        solid, hollow = (_halved(each, np.add).astype(np.uint16) for each in (solid, hollow))
        # A cell that a building only overlaps stays empty, or every tower would be stout.
        beside = np.pad(solid, ((0, 0), (1, 1), (1, 1)))
        most = np.maximum(beside[:, :-2, 1:-1], beside[:, 2:, 1:-1])
        most = np.maximum(most, np.maximum(beside[:, 1:-1, :-2], beside[:, 1:-1, 2:]))
        filled = (solid >= enough) & (
            (step == 2) | (5 * solid >= 3 * np.minimum(most, step * step))
        )
        cells = np.where(filled, first & 0xFFFF, np.where(2 * hollow > step * step, AIR, KEEP))
        # Distant ground is only roughly where it should be, so footings reach further down.
        lowest = filled.argmax(axis=0)
        footed = filled.any(axis=0) & (floor + lowest < ground)
        footing = np.take_along_axis(cells, lowest[None], axis=0)
        extra = min(step, floor)
        cells = np.pad(cells, ((extra, 0), (0, 0), (0, 0)), constant_values=KEEP)
        z = np.arange(-extra, len(states))[:, None, None]
        cells = np.where(footed & (z < lowest) & (z >= lowest - extra), footing, cells)
        outlines[step] = Outline(floor - extra, cells.astype(np.uint16))
    return outlines
