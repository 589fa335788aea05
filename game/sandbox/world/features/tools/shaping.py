"""The strokes that fills, figures and roofs are made of, and their images in a mirror."""

from collections.abc import Sequence

import numpy as np

from game.sandbox.common.figures import interior, line, round_mask, round_region
from game.sandbox.common.roofing import roof, roof_region
from game.sandbox.protocol.tools import Draw, Fill, LayRoof, Planes
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import AIR, Blocks, State
from game.sandbox.voxels.clips import KEEP, Region, gathered, restated
from game.sandbox.voxels.turning import flipped
from game.sandbox.world.features.tools.edits import Stroke, require_within_limits

SEGMENT = 16  # cells of a line to a stroke, or a slanting one would need a vast box


def _where(mask: Array, number: int) -> Array:
    return np.where(mask, np.uint16(number), np.uint16(KEEP))


def filling(blocks: Blocks, order: Fill, state: State) -> Stroke:
    def paint(old: Array) -> Array | int:
        if order.filling == "fill":
            return state.number
        if order.filling == "hollow":  # whatever its shape, a skin is left
            return _where(interior(old != AIR), AIR)
        if order.filling == "walls":
            sides = np.ones(old.shape, bool)
            sides[:, 1:-1, 1:-1] = False
            return _where(sides, state.number)
        return restated(old, blocks, replacement)

    def replacement(old: State) -> State:
        """Stairs of one wood become stairs of another, and still face the same way."""
        if old.id != order.replaced if order.replaced else old is blocks.air:
            return old
        if old.shape is not state.shape:
            return state
        return blocks.changed(state, **{k: old.props[k] for k in state.shape.props})

    return Stroke(Region.between(*order.corners), paint)


def drawing(order: Draw, state: State) -> list[Stroke]:
    if order.figure == "line":
        span = Region.between(order.start, order.end)
        require_within_limits(Region.at(span.low, (max(span.size), 1, 1)))
        cells = line(order.start, order.end)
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
        return gathered({c: state.number for c, state in roof(blocks, order.plan).items()}, region)[
            1
        ]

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
