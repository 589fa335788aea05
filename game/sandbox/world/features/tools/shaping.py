"""The strokes that fills, figures and roofs are made of, and their images in a mirror."""

from collections.abc import Sequence

import numpy as np

from game.sandbox.common.figures import interior, line, round_mask, round_region
from game.sandbox.common.roofing import roof, roof_region
from game.sandbox.protocol.tools import Draw, Fill, LayRoof, Planes
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR, Blocks, State
from game.sandbox.voxels.clips import KEEP, Region, gathered, restated
from game.sandbox.voxels.turning import flipped
from game.sandbox.world.features.tools.edits import Stroke, require_within_limits

SEGMENT = 16  # cells of a line to a stroke, or a slanting one would need a vast box
POSE = ("facing", "axis")  # they mean the same in every shape


def _where(mask: Array, number: int) -> Array:
    return np.where(mask, np.uint16(number), np.uint16(KEEP))


def _along(blocks: Blocks, state: State, size: Cell) -> State:
    """A log or a beam lies along the longest side of what it fills."""
    if state.props.get("axis") is None:
        return state
    return blocks.changed(state, axis=int(np.argmax((size[2], size[0], size[1]))))


def _walls(blocks: Blocks, state: State, region: Region) -> Array:
    """Each side faces outwards, so that a ring of brackets or of eaves is one edit."""
    (width, depth, height), sides = region.size, np.full(region.shape, KEEP, np.uint16)
    # By `facing`. North and south come last, and so take the corners.
    for facing, side in (
        (1, np.s_[..., 0]),
        (3, np.s_[..., -1]),
        (0, np.s_[:, -1]),
        (2, np.s_[:, 0]),
    ):
        laid = state
        if "facing" in state.props and min(width, depth) > 1:
            laid = blocks.changed(state, facing=facing)
        elif height == 1:
            run = (1, depth, 1) if facing % 2 else (width, 1, 1)
            laid = _along(blocks, state, run if min(width, depth) > 1 else region.size)
        sides[side] = laid.number
    return sides


def filling(blocks: Blocks, order: Fill, state: State) -> Stroke:
    region = Region.between(*order.corners)

    def paint(old: Array) -> Array | int:
        if order.filling == "fill":
            single_row = max(region.size) == region.volume
            return (_along(blocks, state, region.size) if single_row else state).number
        if order.filling == "hollow":  # whatever its shape, a skin is left
            return _where(interior(old != AIR), AIR)
        if order.filling == "walls":
            return _walls(blocks, state, region)
        return restated(old, blocks, replacement)

    def replacement(old: State) -> State:
        """Stairs become other stairs, or a roof, and face as they did; a log stays lying."""
        if old.id != order.replaced if order.replaced else old is blocks.air:
            return old
        kept = {*POSE, *(state.shape.props if old.shape is state.shape else ())}
        counts = state.shape.props | state.block.props
        return blocks.changed(
            state, **{k: v for k, v in old.props.items() if k in kept and v < counts.get(k, 0)}
        )

    return Stroke(region, paint)


def drawing(blocks: Blocks, order: Draw, state: State) -> list[Stroke]:
    if order.figure == "line":
        span = Region.between(order.start, order.end)
        require_within_limits(Region.at(span.low, (max(span.size), 1, 1)))
        cells, state = line(order.start, order.end), _along(blocks, state, span.size)
        parts = (cells[start : start + SEGMENT] for start in range(0, len(cells), SEGMENT))
        return [Stroke.of(*gathered(dict.fromkeys(part, state.number))) for part in parts]
    sphere = order.figure == "sphere"
    region = round_region(order.start, order.end, None if sphere else order.height)

    def paint(old: Array) -> Array:
        return _where(round_mask(region, sphere=sphere, hollow=order.hollow), state.number)

    return [Stroke(region, paint)]


def roofing(blocks: Blocks, order: LayRoof) -> Stroke:
    region = roof_region(order.plan)

    def paint(old: Array) -> Array:
        numbers = {cell: state.number for cell, state in roof(blocks, order.plan).items()}
        return gathered(numbers, region)[1]

    return Stroke(region, paint)


def _image(blocks: Blocks, stroke: Stroke, axis: int, plane: int) -> Stroke:
    def reflect(numbers: Array) -> Array:
        turned_over = np.flip(np.broadcast_to(numbers, stroke.region.shape), 2 - axis)
        return restated(turned_over, blocks, lambda state: flipped(blocks, state, axis))

    corners = (stroke.region.low, stroke.region.last)
    a, b = ((x, plane - y, z) if axis else (plane - x, y, z) for x, y, z in corners)
    return Stroke(Region.between(a, b), lambda old: reflect(np.asarray(stroke.paint(reflect(old)))))


def mirrored(blocks: Blocks, strokes: Sequence[Stroke], planes: Planes) -> list[Stroke]:
    """Images come first, so that where the two overlap, what was asked for holds."""
    found = list(strokes)
    for axis, plane in enumerate(planes):
        if plane is not None:
            found[:0] = [_image(blocks, stroke, axis, plane) for stroke in found]
    return found
