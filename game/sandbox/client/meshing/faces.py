"""The faces of a box inside a cell: their corners, and what hides them."""

from collections.abc import Iterable
from itertools import product
from operator import itemgetter
from typing import cast

import numpy as np

from game.sandbox.voxels.arrays import Array, expand
from game.sandbox.voxels.shapes import Box, Piece

# The axes along which a face's u and v run, and its corners in them, anticlockwise from outside.
FACE_AXES = ((1, 2), (1, 2), (0, 2), (0, 2), (0, 1), (0, 1))
FORWARDS, BACKWARDS = ((0, 0), (1, 0), (1, 1), (0, 1)), ((0, 0), (0, 1), (1, 1), (1, 0))
FACE_CORNERS = (FORWARDS, BACKWARDS, BACKWARDS, FORWARDS, FORWARDS, BACKWARDS)
# A part of a cell's wall is a mask of 8×8 bits, each for 2×2 sixteenths.
WHOLE_WALL = (1 << 64) - 1
NO_RUN = 3  # in place of an axis
SLIM = 4  # sixteenths: the thickest bar
_SPANS = np.array(  # [columns or rows, start, end]
    [
        [[sum(1 << n * gap for n in range(a, b)) for b in range(9)] for a in range(9)]
        for gap in (1, 8)
    ],
    np.uint64,
)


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


def turned(boxes: Array, quarters: Array) -> Array:
    """Each row by its own number of quarter turns, anticlockwise."""
    boxes = boxes.copy()
    for turn in (1, 2, 3):
        more = quarters >= turn
        boxes[more] = boxes[more][:, [4, 0, 2, 1, 3, 5]] * [-1, 1, 1, -1, 1, 1] + [16, 0, 0] * 2
    return boxes


def planes(boxes: Array, face: int) -> Array:
    return boxes[:, face // 2 + (0 if face % 2 else 3)]


def wall_masks(boxes: Array, face: int, *, covered: bool) -> Array:
    """The bits that each box's face reaches into, or only those that it has wholly `covered`."""
    start, end = (np.ceil, np.floor) if covered else (np.floor, np.ceil)
    columns, rows = (
        (
            start(boxes[:, a] / 2).clip(0, 8).astype(int),
            end(boxes[:, a + 3] / 2).clip(0, 8).astype(int),
        )
        for a in FACE_AXES[face]
    )
    masks: Array = _SPANS[0][columns] * _SPANS[1][rows]
    return np.where(planes(boxes, face) == (0 if face % 2 else 16), masks, np.uint64(0))


def buried(boxes: Array, counts: Array) -> Array:
    """For [face, box]: whether other boxes of its group lie against all of that face.

    The groups are runs of `counts` boxes.
    """
    group = np.repeat(np.arange(len(counts)), counts)
    ours, theirs = expand((np.cumsum(counts) - counts)[group], counts[group])
    for low, high in zip(boxes.T[:3], boxes.T[3:], strict=True):
        touch = (low[ours] <= high[theirs]) & (low[theirs] <= high[ours])
        ours, theirs = ours[touch], theirs[touch]
    box, other = boxes[ours], boxes[theirs]
    # What the other covers, as a mask like a wall's that starts at this box's corner.
    unit = np.maximum(2, (box[:, 3:] - box[:, :3]) / 8)
    starts = np.ceil((other[:, :3] - box[:, :3]) / unit).clip(0, 8).astype(int)
    ends = np.where(other[:, 3:] < box[:, 3:], (other[:, 3:] - box[:, :3]) // unit, 8).astype(int)
    covered = np.zeros((6, len(boxes)), np.uint64)
    for face, (u, v) in enumerate(FACE_AXES):
        beyond, w = planes(box, face) + (-0.01 if face % 2 else 0.01), face // 2
        on = np.flatnonzero((other[:, w] < beyond) & (beyond < other[:, w + 3]))
        masks = _SPANS[0][starts[on, u], ends[on, u]] * _SPANS[1][starts[on, v], ends[on, v]]
        np.bitwise_or.at(covered[face], ours[on], masks)
    return np.equal(covered, WHOLE_WALL)


def _within(inner: Box, outer: Box, axes: Iterable[int]) -> bool:
    return all(outer[axis] <= inner[axis] and inner[axis + 3] <= outer[axis + 3] for axis in axes)


def with_bars(pieces: list[Piece]) -> list[Piece]:
    """The same solid, with slim pieces carried through the others from wall to wall where they can.

    A fence's two half rails thus become one bar, which can join the next cell's.
    """
    for piece, axis in product(pieces, range(3)):
        box, across = piece.box, FACE_AXES[2 * axis]
        if (box[axis] == 0) == (box[axis + 3] == 16) or box != piece.unslid:
            continue
        if any(box[each + 3] - box[each] > SLIM for each in across):
            continue
        alike = [each for each in pieces if each[1:] == (each.box, piece.texture)]
        reach = 0.0
        for other in sorted((each.box for each in alike), key=itemgetter(axis)):
            if other[axis] <= reach and _within(box, other, across):
                reach = max(reach, other[axis + 3])
        if reach >= 16 >= box[axis + 3]:
            bar = cast(Box, (*box[:axis], 0, *box[axis + 1 : axis + 3], 16, *box[axis + 4 :]))
            inside = [each for each in alike if _within(each.box, bar, range(3))]
            pieces = [
                *(each for each in pieces if each not in inside),
                Piece(bar, bar, piece.texture),
            ]
    return pieces


def run_axes(boxes: Array, face: int) -> Array:
    """An axis along which each face crosses its cell, and so can join the next one's."""
    crosses = [(boxes[:, axis] == 0) & (boxes[:, axis + 3] == 16) for axis in FACE_AXES[face]]
    return np.select(crosses, FACE_AXES[face], NO_RUN)
