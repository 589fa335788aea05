"""Blocks that hold water are drawn twice: as their own shape, and as the water around it."""

import numpy as np

from game.sandbox.client.meshing.looks import Looks
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import OPAQUE, WATER


def flooded(volume: Array, looks: Looks) -> Array:
    """The same box, with plain water in place of every soaked block."""
    flat = volume.ravel()
    cells = np.flatnonzero((flat > WATER) & (flat < OPAQUE))
    if not len(cells := cells[looks.soaked[flat[cells]]]):
        return volume
    flat = flat.copy()
    flat[cells] = WATER
    return flat.reshape(volume.shape)
