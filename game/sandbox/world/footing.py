"""The search for somewhere safe to stand, in the land as it is now."""

import itertools
import math
from collections import deque
from collections.abc import Callable, Iterator

from game.sandbox.common.player import HEIGHT, RADIUS
from game.sandbox.voxels.arrays import Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Body, Vector
from game.sandbox.voxels.land import Land

SEARCH = 5  # blocks around the wanted place
LONGEST_LADDER, MOST_SEARCHED = 512, 20_000


def _harmful(state: State) -> bool:
    return state.block.harm > 0 or state.is_a("portals")


def _roomy(land: Land, spot: Vector, *, wading: bool = False) -> bool:
    x, y, z = map(math.floor, spot)
    cells = [land.get(x, y, up) for up in range(z, math.floor(spot[2] + HEIGHT) + 1)]
    wet = any(state.fluid for state in cells[wading:])
    return not (wet or any(map(_harmful, cells))) and Body(spot, RADIUS, HEIGHT).fits(land)


def _standing_spot(land: Land, cell: Cell, *, wading: bool = False) -> Vector | None:
    """On the floor of a cell, or on something low in it, such as a slab or a bed."""
    x, y, z = cell
    here, below = land.get(x, y, z), land.get(x, y, z - 1)
    under_feet = (b for b in here.boxes if max(b[:2]) < 0.5 + RADIUS and min(b[3:5]) > 0.5 - RADIUS)
    rise = max((box[5] for box in under_feet), default=0)
    floored = 0 < rise < 1 or (not rise and below.firm_top and not below.block.harm)
    spot = (x + 0.5, y + 0.5, z + rise)
    return (
        spot
        if floored and land.holds((x, y, z - 1)) and _roomy(land, spot, wading=wading)
        else None
    )


def searchable(land: Land, around: Vector) -> bool:
    reach = (-SEARCH - 1, SEARCH + 1)
    return all(land.ready(around[0] + dx, around[1] + dy) for dx in reach for dy in reach)


def footing_in_room(land: Land, start: Cell) -> Vector | None:
    """The nearest in the same room: dry if it can be, and otherwise with the head above water."""
    cells = ((cell, wading) for wading in (False, True) for cell in room_around(land, start))
    return next(filter(None, (_standing_spot(land, cell, wading=w) for cell, w in cells)), None)


def _partition(state: State) -> bool:
    """Furniture can be stepped over; anything as high or as wide as its cell parts two rooms."""
    return state.block.behaviour != "bed" and any(
        box[5] >= 1 or (box[:2], box[3:5]) == ((0, 0), (1, 1)) for box in state.boxes
    )


def room_around(
    land: Land, start: Cell, reach: int = SEARCH, parts: Callable[[State], bool] = _partition
) -> Iterator[Cell]:
    """The cells nearby that no wall or door parts from this one, the nearest first."""
    queue, seen = deque([start]), {start}
    while queue:
        yield (cell := queue.popleft())
        for other in (beside(cell, face) for face in range(6)):
            near = all(abs(a - b) <= reach for a, b in zip(other, start, strict=True))
            if near and other not in seen and not parts(land.get(*other)):
                seen.add(other)
                queue.append(other)


def footing_near(land: Land, start: Cell) -> Vector | None:
    """In the same room if it can be, and otherwise beyond its walls."""
    if not land.get(*start).opaque and (spot := footing_in_room(land, start)):
        return spot
    span, (x, y, z) = range(-SEARCH, SEARCH + 1), start
    offsets = sorted(itertools.product(span, repeat=3), key=lambda offset: math.hypot(*offset))
    spots = (_standing_spot(land, (x + dx, y + dy, z + dz)) for dx, dy, dz in offsets)
    return next(filter(None, spots), None)


def footing_beyond_unknown(land: Land, start: Cell) -> Vector | None:
    """From inside a missing pack's block, which may have been a ladder: never through a wall."""
    cells = room_around(land, start, LONGEST_LADDER, lambda s: _partition(s) and s.id != "unknown")
    loaded = (cell for cell in itertools.islice(cells, MOST_SEARCHED) if land.holds(cell))
    return next(filter(None, (_standing_spot(land, cell) for cell in loaded)), None)


def footing_in_column(land: Land, start: Cell) -> Vector | None:
    """The first footing above a cell; or else below it, as when a tower has been taken down."""
    x, y, z = start
    z = max(1, min(z, land.height))
    heights = (*range(z, land.height + 1), *range(z - 1, 0, -1))
    return next(filter(None, (_standing_spot(land, (x, y, up)) for up in heights)), None)


def room_above(land: Land, start: Cell) -> Cell:
    x, y, z = start
    z = max(1, min(z, land.height))
    while not _roomy(land, (x + 0.5, y + 0.5, z)):
        z += 1
    return x, y, z
