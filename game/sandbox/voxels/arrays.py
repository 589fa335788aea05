"""Array types and the few array idioms that the world's modules share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Cell = tuple[int, int, int]

# Face numbers, as used everywhere: +x, -x, +y, -y, up, down. `face ^ 1` is the opposite one.
NORMALS: tuple[Cell, ...] = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))
UP, DOWN = 4, 5
SIDEWAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))  # the first four, across the land
# A block's `facing` counts quarter turns anticlockwise from north, as Panda's heading does.
FACING_FACES = (2, 1, 3, 0)
UPPER_LAYERS = 112  # of a box, in which most often all its columns end


def beside(cell: Cell, face: int) -> Cell:
    dx, dy, dz = NORMALS[face]
    return cell[0] + dx, cell[1] + dy, cell[2] + dz


def expand(starts: Array, counts: Array) -> tuple[Array, Array]:
    """For slices of a table, given by start and length: each row's slice number, and the rows."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - (np.cumsum(counts) - counts))[owners]


def flat_steps(volume: Array) -> Array:
    """How far each face's neighbour is in the flattened volume."""
    _, rows, columns = volume.shape
    return np.array([1, -1, columns, -columns, rows * columns, -rows * columns])


def height_type(volume: Array) -> type[np.unsignedinteger[Any]]:
    """The narrowest that can count its layers, since bytes are twice as quick."""
    return np.uint8 if len(volume) < 256 else np.uint16


def filled_height(volume: Array) -> int:
    """One more than its highest layer that is not all zero; 0 if it has none."""
    filled = volume.reshape(len(volume), -1).max(axis=1).nonzero()[0]
    return int(filled[-1]) + 1 if len(filled) else 0


def tops(mask: Array) -> Array:
    """For each column, one more than the height of its highest true cell; 0 if it has none."""
    low = max(0, len(mask) - UPPER_LAYERS)
    heights = np.arange(1, len(mask) - low + 1, dtype=np.uint8)[:, None, None]
    highest: Array = (mask[low:].view(np.uint8) * heights).max(axis=0, initial=0)
    if not low:
        return highest
    found, highest = highest > 0, highest.astype(height_type(mask)) + low
    return highest if found.all() else np.where(found, highest, tops(mask[:low]))
