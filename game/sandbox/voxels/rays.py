"""What a ray meets first."""

import math
from typing import NamedTuple

from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.shapes import Box, in_blocks

WHOLE: Box = (0, 0, 0, 1, 1, 1)


class Hit(NamedTuple):
    cell: Cell
    face: int
    state: State
    distance: float
    point: Vector


def enter_box(origin: Vector, ray: Vector, box: Box) -> tuple[float, int] | None:
    """How far along the ray it enters a box, and through which face; 0 from inside."""
    near, far, face = -math.inf, math.inf, 0
    for axis in range(3):
        if not ray[axis]:
            if not box[axis] <= origin[axis] <= box[axis + 3]:
                return None
            continue
        start, rate = origin[axis], ray[axis]
        low, high = (box[axis] - start) / rate, (box[axis + 3] - start) / rate
        if low > high:
            low, high = high, low
        if low > near:
            near, face = low, 2 * axis + (rate > 0)
        if high < far:
            far = high
    return (max(near, 0), face) if near <= far and far >= 0 else None


def _pickable(state: State, sources: bool, solid_only: bool) -> list[Box]:
    if solid_only:
        return state.boxes
    if state.liquid:
        return [WHOLE] if sources and not any(state.props.values()) else []
    if state.outline and state.shape.shades:
        return [in_blocks(piece.box) for piece in state.pieces]
    return [state.outline] if state.outline else []


def cast(
    land: Land,
    origin: Vector,
    ray: Vector,
    reach: float,
    *,
    sources: bool = False,
    solid_only: bool = False,
) -> Hit | None:
    """Walk the cells along a unit ray. With `sources`, still water and lava stop it too.

    From inside something such as scaffolding, that is met only if nothing else is.
    """
    around: Hit | None = None
    cell = [math.floor(part) for part in origin]
    spans = [abs(1 / part) if part else math.inf for part in ray]
    exits = [
        (at + (part > 0) - start) / part if part else math.inf
        for at, start, part in zip(cell, origin, ray, strict=True)
    ]
    while True:
        x, y, z = cell
        state = land.get(x, y, z)
        if state.number:
            local = (origin[0] - x, origin[1] - y, origin[2] - z)
            entries = (enter_box(local, ray, box) for box in _pickable(state, sources, solid_only))
            if (entry := min(filter(None, entries), default=None)) and entry[0] <= reach:
                px, py, pz = (
                    start + part * entry[0] for start, part in zip(origin, ray, strict=True)
                )
                hit = Hit((x, y, z), entry[1], state, entry[0], (px, py, pz))
                if hit.distance or state.boxes or state.liquid:
                    return hit
                around = hit
        axis = exits.index(min(exits))
        if exits[axis] > reach:
            return around
        cell[axis] += 1 if ray[axis] > 0 else -1
        exits[axis] += spans[axis]


def in_sight(land: Land, start: Vector, end: Vector) -> bool:
    """Whether nothing solid lies between two points."""
    away = math.dist(start, end) or 1e-6
    x, y, z = ((there - here) / away for here, there in zip(start, end, strict=True))
    return not cast(land, start, (x, y, z), away, solid_only=True)
