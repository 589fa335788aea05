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
    (x0, y0, z0), (dx, dy, dz), inf = origin, ray, math.inf
    x, y, z = math.floor(x0), math.floor(y0), math.floor(z0)
    # How far along the ray it leaves this cell, by each axis.
    by_x = (x + (dx > 0) - x0) / dx if dx else inf
    by_y = (y + (dy > 0) - y0) / dy if dy else inf
    by_z = (z + (dz > 0) - z0) / dz if dz else inf
    while True:
        state = land.get(x, y, z)
        if state.number:
            local, entry = (x0 - x, y0 - y, z0 - z), None
            for box in _pickable(state, sources, solid_only):
                if (met := enter_box(local, ray, box)) and not (entry and entry <= met):
                    entry = met
            if entry and (away := entry[0]) <= reach:
                point = x0 + dx * away, y0 + dy * away, z0 + dz * away
                hit = Hit((x, y, z), entry[1], state, away, point)
                if away or state.boxes or state.liquid:
                    return hit
                around = hit
        if by_x > reach and by_y > reach and by_z > reach:
            return around
        if by_x <= by_y and by_x <= by_z:
            x, by_x = x + (1 if dx > 0 else -1), by_x + abs(1 / dx)
        elif by_y <= by_z:
            y, by_y = y + (1 if dy > 0 else -1), by_y + abs(1 / dy)
        else:
            z, by_z = z + (1 if dz > 0 else -1), by_z + abs(1 / dz)


def in_sight(land: Land, start: Vector, end: Vector) -> bool:
    """Whether nothing solid lies between two points."""
    away = math.dist(start, end) or 1e-6
    x, y, z = ((there - here) / away for here, there in zip(start, end, strict=True))
    return not cast(land, start, (x, y, z), away, solid_only=True)
