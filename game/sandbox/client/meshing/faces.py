"""The faces of a box inside a cell: their corners, and what hides them."""

import math
from collections.abc import Iterable

from game.sandbox.voxels.shapes import Box

# The axes along which a face's u and v run, and its corners in them, anticlockwise from outside.
FACE_AXES = ((1, 2), (1, 2), (0, 2), (0, 2), (0, 1), (0, 1))
FORWARDS, BACKWARDS = ((0, 0), (1, 0), (1, 1), (0, 1)), ((0, 0), (0, 1), (1, 1), (1, 0))
FACE_CORNERS = (FORWARDS, BACKWARDS, BACKWARDS, FORWARDS, FORWARDS, BACKWARDS)
# A part of a cell's wall is a mask of 8×8 bits, each for 2×2 sixteenths.
WHOLE_WALL = (1 << 64) - 1
NO_RUN = 3  # in place of an axis


def _plane(box: Box, face: int) -> float:
    return box[face // 2 + (0 if face % 2 else 3)]


def face_corners(box: Box, face: int) -> list[list[float]]:
    corners = []
    for ends in FACE_CORNERS[face]:
        corner = [_plane(box, face)] * 3
        for axis, end in zip(FACE_AXES[face], ends, strict=True):
            corner[axis] = box[axis + 3 * end]
        corners.append(corner)
    return corners


def on_wall(box: Box, face: int) -> bool:
    return _plane(box, face) == (0 if face % 2 else 16)


def wall_mask(box: Box, face: int, *, covered: bool) -> int:
    """The bits that a face reaches into, or only those that it has wholly `covered`."""
    if not on_wall(box, face):
        return 0
    start, end = (math.ceil, math.floor) if covered else (math.floor, math.ceil)
    columns, rows = (
        range(max(0, start(box[axis] / 2)), min(8, end(box[axis + 3] / 2)))
        for axis in FACE_AXES[face]
    )
    return sum(1 << column for column in columns) * sum(1 << 8 * row for row in rows)


def buried(box: Box, face: int, others: Iterable[Box]) -> bool:
    """Whether one of the other boxes lies against all of the face."""
    w, (u, v) = face // 2, FACE_AXES[face]
    beyond = _plane(box, face) + (-0.01 if face % 2 else 0.01)
    return any(
        other[w] < beyond < other[w + 3]
        and other[u] <= box[u] < box[u + 3] <= other[u + 3]
        and other[v] <= box[v] < box[v + 3] <= other[v + 3]
        for other in others
    )


def run_axis(box: Box, face: int) -> int:
    """An axis along which the face crosses its cell, and so can join the next one's."""
    return next((axis for axis in FACE_AXES[face] if box[axis::3] == (0, 16)), NO_RUN)
