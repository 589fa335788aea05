"""Timber buildings. Each stands on its frame's origin, with its floor in the layer below."""

from itertools import product

import numpy as np

from game.sandbox.voxels.arrays import Cell
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.parts.tiling import (
    OVERHANG,
    WHOLE,
    Form,
    Plan,
    reach,
    roof,
    spire,
)

BAY = 3  # between pillars
STOREY = 5
CORNERS = tuple(product((-1, 1), repeat=2))


def _bays(half: int) -> list[int]:
    """Where pillars stand along a wall: either side of a wide middle bay, and at its ends."""
    return [side * at for at in (*range(2, half - 1, BAY), half) for side in (-1, 1)]


def _storey(m: Mason, a: int, b: int, tall: int, front: int) -> None:
    m.fill((-a, front, 0), (a, b, tall - 1), "indoors")
    m.walls((-a, front, 0), (a, b, tall - 2), "{wall}")
    m.walls((-a, front, 0), (a, b, 0), "{dado}")
    m.fill((1 - a, front, 1), (a - 1, front, tall - 2), "{window}")
    for side in (-a, a):
        m.put(side, (front + b) // 2, tall - 2, "{window}")
    m.walls((-a, -b, tall - 1), (a, b, tall - 1), "{beam}")
    m.fill((-a, front, tall - 1), (a, front, tall - 1), "{beam}")
    for x, y in product(_bays(a), {-b, front, b}):
        m.fill((x, y, 0), (x, y, tall - 2), "{pillar}" if y == -b != front else "{frame}")
        if y == -b and a > 3:
            m.put(x, y - 1, tall - 1, "{bracket}")


def hall(m: Mason, a: int, b: int, form: Form = "half_hip", *, grand: bool = False) -> None:
    """Walls at x = ±a and y = ±b. A grand one has a porch, an open doorway and double eaves."""
    tall, front = (6, 2 - b) if grand else (4, -b)
    m.fill((-a, -b, -1), (a, b, -1), "{floor}")
    _storey(m, a, b, tall, front)
    if grand:
        m.fill((-1, front, 0), (1, front, 3), "air")
        roof(m.at(z=tall), a, b, "hip", rings=OVERHANG + 1)
        m.walls((1 - a, 1 - b, tall), (a - 1, b - 1, tall + 1), "{beam}")
        _storey(m.at(z=tall + 1), a - 1, b - 1, 4, 1 - b)
        m.put(0, -b, tall + 3, "gilt_plaque[facing=2]")
        roof(m.at(z=tall + STOREY), a - 1, b - 1, form)
    else:
        door(m.at(0, front))
        roof(m.at(z=tall), a, b, form, over=OVERHANG if b > 2 else 1)
    for x in {-a + 1, a - 1, *((-3, 3) * grand)}:
        m.put(x, -b - 1, tall - 1, "{lantern}")
    m.fill((1 - a, 0, tall), (a - 1, 0, tall), "{frame}")
    for x in (1 - a // 2 * 2, a // 2 * 2 - 1) if a > 4 else (0,):
        m.put(x, 0, tall - 1, "{lantern}")


def door(m: Mason) -> None:
    m.put(0, 0, 0, "{door}[facing=2]")
    m.put(0, 0, 1, "{door}[facing=2,upper=1]")


def bed(m: Mason, x: int, y: int) -> Cell:
    """Its head is at x, y, to the north. Returns the cell beside its foot, to the east."""
    m.put(x, y, 0, "bed[facing=0,head=1]")
    m.put(x, y - 1, 0, "bed[facing=0]")
    return x + 1, y - 1, 0


def lodge(m: Mason, a: int, b: int, trade: str = "", form: Form = "gable") -> None:
    """A hall furnished to live in."""
    hall(m, a, b, form)
    bedside = bed(m, 1 - a, b - 1)
    m.put(a - 1, b - 1, 0, "{coffer}[facing=2]" if m.rng.share() < 0.5 else "cabinet[facing=2]")
    m.put(a - 1, 1 - b, 0, m.rng.pick(("water_jar", "vase", "bonsai", "table")))
    m.put(0, b - 1, 1, m.rng.pick(("painting", "blessing", "lucky_knot")) + "[facing=2]")
    if trade:
        m.house(trade, bedside, (1, -b - 2, 0))


def pavilion(m: Mason, plan: Plan, radius: int, *, double: bool = False) -> None:
    """Open all round, with benches between its pillars."""
    x, y = grid(-radius, -radius, radius, radius)
    ring = reach(plan, x, y)
    m.columns(x[ring <= radius], y[ring <= radius], 0, 4, "air")
    m.cells(x[ring <= radius], y[ring <= radius], -1, "{paving}")
    rim, nearer = ring == radius, np.minimum(np.abs(x), np.abs(y))
    post = int(np.abs(x[0][rim[0]]).max())
    posts = rim & (nearer == post) & (np.maximum(np.abs(x), np.abs(y)) == radius)
    m.cells(x[rim & (nearer > 0)], y[rim & (nearer > 0)], 0, "{rail}")
    m.columns(x[posts], y[posts], 0, 3, "{pillar}")
    m.cells(x[rim], y[rim], 3, "{beam}")
    if double:
        spire(m.at(z=4), plan, radius, OVERHANG + 1)
        m.columns(x[ring == radius - 1], y[ring == radius - 1], 4, 7, "{beam}")
    spire(m.at(z=7 if double else 4), plan, radius - double)
    m.fill((0, 0, 4), (0, 0, 4 + 3 * double + radius - double), "rope")
    m.put(0, 0, 3, "{lantern}")


def pagoda(m: Mason, plan: Plan, radius: int, storeys: int) -> Cell:
    """A ladder runs up through every floor. Returns the middle of the top one."""
    x, y = grid(-radius, -radius, radius, radius)
    ring, over = reach(plan, x, y), OVERHANG + (radius > 4)
    for number in range(storeys):
        size, floor = radius - number * (radius - 2) // storeys, m.at(z=number * STOREY)
        inside, rim = ring < size, ring == size
        floor.columns(x[inside], y[inside], 0, STOREY, "indoors")
        floor.cells(x[inside], y[inside], -1, "{floor}")
        floor.columns(x[rim], y[rim], -1, STOREY - 1, "{wall}")
        floor.cells(x[rim], y[rim], STOREY - 2, "{beam}")
        eaves = floor.at(z=STOREY - 1)
        peak = spire(eaves, plan, size, over + 1 if number < storeys - 1 else WHOLE, over)
        for turns in range(4):
            face = floor.at(turns=turns)
            if number or not turns:
                face.fill((0, -size, 0 if not number else 1), (0, -size, 2), "air")
            if (number + storeys) % 2:
                corner = size + 1 if plan == "square" else (size + 1) * 7 // 10
                face.put(corner, corner, STOREY - 2, "{lantern}")
        floor.put(-1, -1, STOREY - 2, "{lantern}")
        floor.put(-1, -1, STOREY - 1, "{floor}")
    top = (storeys - 1) * STOREY
    m.fill((1, 1, 0), (1, 1, top), "ladder[facing=1]")
    m.fill((2, 1, 0), (2, 1, top), "{frame}")
    eaves.fill((0, 0, peak), (0, 0, peak + 1), "gilt_bronze")
    eaves.fill((0, 0, peak + 2), (0, 0, peak + 3), "{finial}")
    return 0, 0, top


def archway(m: Mason, *, wide: bool = False) -> None:
    """A 牌坊 across the y axis: one bay, or three."""
    for side in (-1, 1) if wide else ():
        m.columns(5 * side, 0, min(0, m.ground(5 * side, 0)) - 1, 4, "{arch}")
        m.fill((3 * side, 0, 3), (5 * side, 0, 3), "{lintel}")
        m.fill((3 * side, 0, 4), (5 * side, 0, 4), "{roof}")
        m.fill((3 * side, 0, 5), (5 * side, 0, 5), "{ridge}[facing=1]")
        m.put(6 * side, 0, 4, "{roof}_slab[upper=1]")
        m.put(6 * side, 0, 5, f"{{horn}}[facing={2 + side}]")
        for y in (-1, 1):
            m.fill((3 * side, y, 4), (6 * side, y, 4), "{roof}_slab")
    tall = 7 if wide else 6
    for side in (-1, 1):
        m.columns(2 * side, 0, min(0, m.ground(2 * side, 0)) - 1, tall, "{arch}")
        m.put(2 * side, -1, 0, "stone_lion[facing=2]")
        m.columns(2 * side, -1, min(0, m.ground(2 * side, -1)) - 1, 0, "{base}")
    m.fill((-1, 0, tall - 3 + (not wide)), (1, 0, tall - 1), "{lintel}")
    m.put(0, -1, tall - 2, "gilt_plaque[facing=2]")
    m.put(0, 1, tall - 2, "gilt_plaque[facing=0]")
    roof(m.at(z=tall), 2, 0, "gable", over=1)
