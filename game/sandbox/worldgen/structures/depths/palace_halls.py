"""The dry parts of the Dragon King's palace. They are walled with whole blocks, and face south."""

from collections.abc import Callable

import numpy as np

from game.sandbox.worldgen.structures.depths.sunken import DRY
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.parts.tiling import OVERHANG, Form, reach, roof, spire

DOME, DRUM, CROWN = 15, 9, 8  # its radius, the height of its wall, and of its glass above that
Furnisher = Callable[[Mason, int, int], None]
# The wall behind the throne, from the top: a dragon in gold, over waves.
MURAL = """
    ..G.G.........GG.
    .GGGG...GGG...G..
    GGLGG..GG.GG.GG..
    ...GGGGG...GGG...
    L..G..G.....G....
"""


def _shell(m: Mason, a: int, b: int, tall: int) -> None:
    m.fill((-a - 1, -b - 1, -1), (a + 1, b + 1, -1), "{floor}")
    m.fill((-a - 1, -b - 1, 0), (a + 1, b + 1, 0), "water")
    m.fill((-a, -b, 0), (a, b, tall), "{wall}")
    m.walls((-a, -b, 1), (a, b, tall - 2), "{window}")
    m.walls((-a, -b, tall - 1), (a, b, tall - 1), "{beam}")
    m.fill((1 - a, 1 - b, tall), (a - 1, b - 1, tall), "{ceiling}")
    m.fill((1 - a, 1 - b, 0), (a - 1, b - 1, tall - 1), DRY)
    for x in (side * at for at in (*range(2, a - 1, 3), a) for side in (-1, 1)):
        for y in (-b, b):
            m.fill((x, y, 0), (x, y, tall - 2), "{frame}")
            m.put(x, y + (y > 0) - (y < 0), tall - 1, "{lantern}")
        if abs(x) < a:
            m.put(x, 0, tall - 1, "{lantern}")


def _roofed(m: Mason, a: int, b: int) -> None:
    forms: tuple[Form, ...] = ("hip", "half_hip")
    roof(m.at(z=5), a, b, m.rng.pick(forms))
    _shell(m, a, b, 5)
    _string_pearls(m.at(z=5), a, b)


def _string_pearls(m: Mason, a: int, b: int) -> None:
    """Lamps along the eaves, which draw a roof's outline in dark water."""
    x, y = grid(-a - OVERHANG, -b - OVERHANG, a + OVERHANG, b + OVERHANG)
    from_end, from_side = a + OVERHANG - np.abs(x), b + OVERHANG - np.abs(y)
    strung = (from_end * from_side == 0) & ((from_end + from_side) % 3 == 0)
    m.cells(x[strung], y[strung], 0, "{lamp}")


def corridor(m: Mason, start: int, end: int) -> None:
    """Of glass, along the y axis, through the walls at both its ends."""
    m.fill((-2, start, -1), (2, end, -1), "{floor}")
    m.fill((-2, start, 0), (2, end, 4), "{window}")
    for y in (*range(start, end - 1, 3), end):
        m.fill((-2, y, 0), (2, y, 4), "{frame}")
        m.put(0, y, 4, "{lamp}")
    m.fill((-1, start, 0), (1, end, 3), DRY)


def gatehouse(m: Mason, a: int, b: int) -> None:
    _roofed(m, a, b)
    m.fill((-1, -b, 0), (1, -b, 3), "{veil}")
    for side in (-1, 1):
        m.put(side * 3, -b - 2, 0, "stone_lion[facing=2]")
        m.put(side * (a - 1), b - 1, 0, "vase")
        m.mark("guard", side * 4, 0, 0)


def dome(m: Mason) -> None:
    """The arena, with the altar in its middle."""
    spire(m.at(z=DRUM - 2), "round", DOME, OVERHANG + 1)
    x, y = grid(-DOME - 1, -DOME - 1, DOME + 1, DOME + 1)
    ring = reach("round", x, y)
    rise = np.sqrt(np.maximum(1 - (x * x + y * y) / (DOME * DOME), 0))
    inside = np.where(ring < DOME, DRUM + (CROWN * rise).astype(np.intp), 0)
    wide = np.pad(inside, 1)
    outside = np.max((wide[2:, 1:-1], wide[:-2, 1:-1], wide[1:-1, 2:], wide[1:-1, :-2]), axis=0)
    outside = np.maximum(outside, inside + 1) * (ring <= DOME)
    rib = (x == 0) | (y == 0) | (np.abs(x) == np.abs(y))
    post = (ring == DOME) & np.isin(np.minimum(np.abs(x), np.abs(y)), (3, 7, 10))
    m.columns(x, y, 0, outside, "{window}")
    m.columns(x[rib], y[rib], DRUM, outside[rib], "{gold}")
    stud = rib & (ring % 3 == 1) & (ring < DOME)
    m.cells(x[stud], y[stud], outside[stud], "{lamp}")
    for low, high, block in ((0, 1, "{wall}"), (DRUM - 3, DRUM, "{beam}")):
        m.columns(x[ring == DOME], y[ring == DOME], low, high, block)
    m.columns(x[post], y[post], 0, DRUM - 3, "{frame}")
    m.cells(x[post], y[post], 4, "{lamp}")
    m.columns(x, y, 0, inside, DRY)
    pavings = {
        "{floor}": ring <= DOME + 1,
        "{wall}": (ring % 5 == 3) | ((ring > 8) & (ring < 13) & ((x + y) % 2 == 0)),
        "{gold}": ring == 1,
        "{lamp}": rib & (ring % 5 == 3),
    }
    for block, where in pavings.items():
        m.cells(x[where & (ring <= DOME + 1)], y[where & (ring <= DOME + 1)], -1, block)
    top = DRUM + CROWN
    m.fill((-1, -1, top), (1, 1, top + 2), "{lamp}")
    m.put(0, 0, 0, "tide_altar")
    m.mark("altar", 0, 0, 0)


def throne_hall(m: Mason, a: int, b: int) -> None:
    tall = 8
    roof(m.at(z=tall), a, b, "hip", rings=OVERHANG + 2)
    m.fill((2 - a, 2 - b, tall), (a - 2, b - 2, tall + 3), "{beam}")
    roof(m.at(z=tall + 4), a - 2, b - 2, "hip")
    _shell(m, a, b, tall)
    _string_pearls(m.at(z=tall), a, b)
    _string_pearls(m.at(z=tall + 4), a - 2, b - 2)
    m.fill((1 - a, b, 0), (a - 1, b, tall - 1), "{wall}")
    for z, row in enumerate(reversed(MURAL.split()), 3):
        for x, letter in enumerate(row, -(len(row) // 2)):
            m.put(x, b, z, {"G": "{gold}", "L": "{lamp}", ".": "{wall}"}[letter])
    m.fill((-1, 1 - b, -1), (1, b - 4, -1), "{frame}")
    m.fill((-4, b - 4, 0), (4, b - 1, 0), "{floor}_slab")
    m.fill((-3, b - 3, 0), (3, b - 1, 0), "{floor}")
    m.fill((-1, b - 1, 1), (1, b - 1, 2), "{gold}")
    m.put(0, b - 2, 1, "chair[facing=2]")
    for side in (-1, 1):
        m.put(3 * side, b - 1, 1, "{treasure}[facing=2]")
        m.put(3 * side, b - 3, 1, "censer")
        for y in (-3, 1):
            m.fill((6 * side, y, 0), (6 * side, y, tall - 1), "{frame}")
            m.put(6 * side, y, 3, "{lamp}")
        m.mark("guard", 3 * side, -1, 0)


def room(m: Mason, a: int, b: int, furnish: Furnisher) -> None:
    """Furniture keeps clear of both axes, where corridors may come in."""
    _roofed(m, a, b)
    furnish(m, a, b)
    m.put(m.rng.pick((-1, 1)), b - 1, 0, "{coffer}[facing=2]")
    m.mark("guard", 0, 0, 0)
    m.plot.designs.append(furnish.__name__.lstrip("_"))


def _along_walls(m: Mason, a: int, b: int, *layers: str) -> None:
    for side in (-1, 1):
        for y in (1 - b, b - 1):
            for z, block in enumerate(layers):
                m.fill((2 * side, y, z), ((a - 1) * side, y, z), block)


def _treasury(m: Mason, a: int, b: int) -> None:
    _along_walls(
        m, a, b, "{gold}|{floor}|jade_ore|gold_ore|{floor}", f"vase|{DRY}|amethyst_cluster"
    )
    m.put(0, b - 1, 0, "{treasure}[facing=2]")


def _library(m: Mason, a: int, b: int) -> None:
    _along_walls(m, a, b, "bookshelf", "bookshelf", f"bookshelf|{DRY}")


def _banquet(m: Mason, a: int, b: int) -> None:
    _along_walls(m, a, b, "table", f"candle|{DRY}|{DRY}")
    for x in (-3, 3):
        for y in (2 - b, b - 2):
            m.put(x, y, 0, "stool")


def _armoury(m: Mason, a: int, b: int) -> None:
    _along_walls(m, a, b, f"anvil|whetstone|gong|{DRY}|{DRY}")
    m.mark("guard", 2, 0, 0)


def _pearl_beds(m: Mason, a: int, b: int) -> None:
    for side in (-1, 1):
        m.fill((2 * side, 2, -1), ((a - 1) * side, b - 1, -1), "pearl_clam|water|anemone|clam")


def _chamber(m: Mason, a: int, b: int) -> None:
    m.put(1 - a, b - 1, 0, "silk_bed[facing=0,head=1]")
    m.put(1 - a, b - 2, 0, "silk_bed[facing=0]")
    m.fill((2, b - 1, 0), (a - 1, b - 1, 0), "paper_screen[facing=2]")
    m.put(a - 1, 1 - b, 0, "bonsai")


ROOMS: tuple[Furnisher, ...] = (_treasury, _library, _banquet, _armoury, _pearl_beds, _chamber)
