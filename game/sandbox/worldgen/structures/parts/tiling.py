"""Sweeping roofs of any plan, laid in half blocks from each column's distance to the eaves."""

from typing import Literal

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.roofs import EAST, NORTH, SOUTH, WEST

Form = Literal["hip", "half_hip", "gable"]
Plan = Literal["square", "octagon", "round"]

# The top of the tiles in half blocks, by the distance from the eaves: level first, then steep.
CURVE = np.array([1, 2, 3, 4, 6, 8, 10, 12, 14, 18, 22, 26, 30, 34])
OVERHANG = 2
WHOLE = len(CURVE)
NO_TILE = 999


def reach(plan: Plan, x: Array, y: Array) -> Array:
    """Each column's ring, counted from the middle."""
    across, along = np.abs(x), np.abs(y)
    if plan == "round":
        return np.asarray(np.sqrt(x * x + y * y) + 0.5).astype(np.intp)
    square: Array = np.maximum(across, along)
    return square if plan == "square" else np.maximum(square, ((across + along) * 5 + 4) // 7)


def tile(m: Mason, x: Array, y: Array, top: Array, laid: Array, inset: Array, walls: int) -> None:
    """Tiles reach `top` half blocks up where `laid`, over a wall `walls` from the eaves."""
    wide = np.pad(np.where(laid, top, NO_TILE), 1, constant_values=NO_TILE)
    around = np.stack((wide[2:, 1:-1], wide[1:-1, :-2], wide[:-2, 1:-1], wide[1:-1, 2:]))
    lowest, facings = around.min(axis=0)[laid], around.argmin(axis=0)[laid]
    x, y, top, inset = x[laid], y[laid], top[laid], inset[laid]
    under = np.maximum(top - 1 - (inset > 0), 0)
    under -= (top - lowest > 1) & (inset == 0)
    m.columns(x, y, 0, np.where(inset > walls, under // 2, 0), "indoors")
    m.columns(x, y, lowest // 2, (under + 1) // 2 * (top - lowest > 2), "{gable}")
    m.columns(x, y, under // 2, under // 2 + under % 2, "{roof}_slab[upper=1]")
    m.columns(x, y, 0, (under + 1) // 2 * (inset == walls), "{gable}")
    m.columns(x, y, (under + 1) // 2, top // 2, "{roof}")
    m.columns(x, y, top // 2, top // 2 + top % 2, "{roof}_slab")
    steep = (top - lowest > 1) & (top % 2 == 0) & (inset > 1)
    for facing in (NORTH, WEST, SOUTH, EAST) if steep.any() else ():
        here = steep & (facings == facing)
        m.cells(x[here], y[here], top[here] // 2 - 1, f"{{roof}}_stairs[facing={facing}]")


def roof(
    m: Mason, a: int, b: int, form: Form = "half_hip", rings: int = WHOLE, over: int = OVERHANG
) -> None:
    """Over walls at x = ±a and y = ±b whose top is at the origin. Few `rings` make only eaves."""
    ends = 1 if form == "gable" else over
    x, y = grid(-a - ends, -b - over, a + ends, b + over)
    from_end, from_side = a + ends - np.abs(x), b + over - np.abs(y)
    gable = {"hip": b + over, "half_hip": over + 1, "gable": 0}[form]
    inset = np.where(from_end >= gable, from_side, np.minimum(from_end, from_side))
    corner = np.maximum(from_end, from_side)
    top = CURVE[inset] + np.maximum(0, min(over + 1, b + 1) - corner - inset)
    top += (from_end == from_side) & (inset > 0) & (from_end < gable)
    crest = inset == b + over
    top[crest] = (CURVE[b + over - 1] + 1) // 2 * 2
    enclosed = np.minimum(from_end + over - ends, from_side)
    tile(m, x, y, top, inset < rings, enclosed, over)
    if rings < WHOLE:
        return
    end, z = int(x[crest].max()), int(top[crest].max()) // 2
    if not end:
        m.put(0, 0, z, "{roof}")
        m.put(0, 0, z + 1, "{finial}")
        return
    m.fill((-end, 0, z), (end, 0, z), f"{{ridge}}[facing={WEST}]")
    m.put(-end, 0, z, f"{{horn}}[facing={WEST}]")
    m.put(end, 0, z, f"{{horn}}[facing={EAST}]")


def spire(m: Mason, plan: Plan, radius: int, rings: int = WHOLE, over: int = OVERHANG) -> int:
    """A pointed roof over walls of that radius. Returns the height of its top."""
    edge = radius + over
    x, y = grid(-edge, -edge, edge, edge)
    inset = edge - reach(plan, x, y)
    laid, inset = (inset >= 0) & (inset < rings), np.maximum(inset, 0)
    across, along = np.abs(x), np.abs(y)
    lift = np.zeros_like(inset)
    if plan == "square":
        lift = np.maximum(0, 2 + (radius > 2) - (edge - np.minimum(across, along)) - inset)
    elif plan == "octagon":
        straight = int(across[0][laid[0]].max())
        lift = (over - 1) * (
            (np.maximum(across, along) == edge) & (np.minimum(across, along) == straight)
        )
    tile(m, x, y, CURVE[inset * laid] + lift, laid, inset, over)
    peak = (int(CURVE[min(edge, WHOLE - 1)]) + 1) // 2
    if rings == WHOLE:
        m.put(0, 0, peak - 1, "{roof}")
        m.put(0, 0, peak, "{finial}")
    return peak
