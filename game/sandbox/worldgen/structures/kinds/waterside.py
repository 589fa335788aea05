"""By the water: a scholar's walled garden round its pond, and a fishing hamlet on stilts."""

from itertools import product

import numpy as np

from game.sandbox.worldgen.noise import scramble
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.mason import Mason, disc, grid
from game.sandbox.worldgen.structures.parts import grounds, halls
from game.sandbox.worldgen.structures.parts.tiling import Plan, roof
from game.sandbox.worldgen.structures.plot import Plot, Structure, spread

FLOWERS = "red_flower|white_flower|purple_flower|yellow_flower|fern|tall_grass"
PIER, BERTH = 41, 11  # its length, and the distance between the huts along it


def build_garden(plot: Plot, rng: Chooser) -> Structure | None:
    a, b = rng.between(21, 25), rng.between(20, 23)
    if not (m := grounds.settled(Mason(plot, rng), a, b, 7)):
        return None
    m.level(*grid(-a - 1, -b - 3, a + 1, b + 1), 0, "grass")
    m.bank()
    grounds.enclosure(m, a, b, 5)
    for x in (*range(6, a - 1, 5), *range(-6, 1 - a, -5)):
        m.put(x, -b, 2, "{window}")
    across, up = disc(2)
    m.cells(across[up > -2], -b, up[up > -2] + 1, "air")  # the moon gate
    roof(m.at(0, -b, 5), 3, 0, "gable", over=1)
    side = rng.pick((-1, 1))
    _pond(m, a - 8, b - 12)
    _zigzag(m, -b - 3, b - 11)
    study = m.at(0, b - 6)
    m.fill((-9, b - 12, -1), (9, b - 1, -1), "{paving}")
    halls.lodge(study, 8, 4, "scholar", "half_hip")
    study.fill((2, 3, 0), (5, 3, 2), "bookshelf")
    study.put(-3, 3, 0, "scholar_coffer[facing=2]")
    study.put(-4, 0, 0, "paper_screen[facing=1]")
    study.put(3, 0, 0, "table")
    study.put(3, 0, 1, "bonsai")
    plans: tuple[Plan, ...] = ("square", "octagon")
    shore = m.at(side * (a - 11), rng.between(-6, -2))
    halls.pavilion(shore, rng.pick(plans), 3, double=rng.share() < 0.5)
    shore.fill((side * 4, -1, -1), (side * 8, 1, -1), "{paving}")
    shore.put(0, 0, 0, "puzzle_board[facing=2]")
    shore.mark("pastime", 1, 1, 0)
    _corridor(m.at(side * (a - 2), 0, turns=1), b - 4)
    _rockery(m.at(-side * (a - 7), rng.between(-12, -8)), 5, rng.between(7, 10))
    _rockery(m.at(-side * (a - 6), 9), 3, 5)
    grounds.stele(m.at(4, 3 - b))
    for x, y in ((-15, b - 6), (15, b - 6), (8, 5 - b), (-7, 5 - b), (a - 7, 5 - b), (4 - a, 0)):
        grounds.tree(m, side * x, y)
    return m.finish(grounds.descent(m, -b - 3, 6))


def _pond(m: Mason, a: int, b: int) -> None:
    x, y = grid(-a - 6, -b - 9, a + 6, b + 3)
    water = np.zeros(x.shape, bool)
    for cx in range(5 - a, a - 3, 5):
        radius, cy = m.rng.between(5, 7), m.rng.between(4 - b, b - 8)
        water |= (x - cx) ** 2 + (y - cy) ** 2 < radius * radius
    shore, luck = spread(water) & ~water, scramble(m.rng.between(0, 999), x, y) % 12
    m.columns(x[water], y[water], -3, 0, "water")
    m.cells(x[water], y[water], -3, "pebble_path")
    m.cells(x[water & (luck < 2)], y[water & (luck < 2)], 0, "lotus_leaf|lotus_leaf|lotus")
    m.cells(x[shore], y[shore], -1, "{rock}")
    m.cells(x[shore & (luck < 3)], y[shore & (luck < 3)], 0, "{rock}|cobblestone_slab")
    beds = ~spread(water) & (luck == 0)
    m.cells(x[beds], y[beds], 0, FLOWERS)


def _zigzag(m: Mason, start: int, end: int) -> None:
    """The path from the gate, which crosses the pond as a bridge of many turns."""
    x = 0
    for y in range(start, end, 4):
        following = 0 if y < start + 4 or y + 8 >= end else (3 if x <= 0 else -2)
        for one, other in (((x, y), (x, y + 4)), ((x, y + 4), (following, y + 4))):
            (x0, x1), (y0, y1) = sorted((one[0], other[0])), (one[1], other[1])
            m.fill((x0 - 1, y0, -1), (x1, y1 + 1, -1), "marble")
            m.fill((x0 - 1, y0, 0), (x1, y1 + 1, 0), "air")
        x = following


def _corridor(m: Mason, half: int) -> None:
    m.fill((-half, -1, -1), (half, 1, -1), "{paving}")
    m.fill((-half, -1, 0), (half, 1, 0), "air")
    for x in range(-half, half + 1, 4):
        for y in (-1, 1):
            m.fill((x, y, 0), (x, y, 2), "{pillar}")
        m.put(x, 0, 3, "{lantern}")
    m.fill((-half, -2, 3), (half, -1, 3), "{roof}_slab")
    m.fill((-half, 1, 3), (half, 1, 3), "{roof}")
    m.fill((-half, -1, 3), (half, -1, 3), "{roof}")
    m.fill((-half, 0, 4), (half, 0, 4), "{ridge}[facing=1]")


def _rockery(m: Mason, radius: int, tall: int) -> None:
    """Lean, pitted rocks, as collectors like them."""
    x, y = disc(radius)
    luck = scramble(m.rng.between(0, 999), x, y)
    tops = tall * (radius * radius + 2 - x * x - y * y) // (radius * radius) * (2 + luck % 4) // 5
    m.columns(x, y, -1, tops, "{rock}")
    holed = (tops > 3) & (luck % 3 == 0)
    m.cells(x[holed], y[holed], tops[holed] - 2, "air")
    m.cells(x[luck % 7 == 0], y[luck % 7 == 0], tops[luck % 7 == 0].clip(0), "leaves[placed=1]")


def _landing(m: Mason) -> Mason | None:
    """A frame at the water's edge, level with a deck, that has the most open water to its north."""
    x, y = grid(-12, 2, 12, PIER)
    x, y, along = x[::3, ::4], y[::3, ::4], np.arange(-36, 4)
    best, most = None, 0.75
    for turns, across in product(range(4), range(-20, 21, 8)):
        line = m.at(turns=turns).at(across, 0)
        wet = line.wet(0 * along, along)
        for start in along[:-1][~wet[:-1] & wet[1:]].tolist():
            frame = line.at(0, start, line.water(0, start + 1) + 2)
            share = (frame.wet(x, y) & (frame.water(x, y) == -2)).mean()
            if share > most and abs(frame.ground(0, -4)) < 4 and not frame.wet(0, -4):
                best, most = frame, share
    return best


def build_hamlet(plot: Plot, rng: Chooser) -> Structure | None:
    if not (m := _landing(Mason(plot, rng))):
        return None
    length = PIER - rng.between(0, 6)
    _deck(m.at(0, length // 2), 1, length // 2)
    trades = ["fisher", "host", "fisher", "carpenter"]
    for y, side in product(range(7, length - 4, BERTH), (-1, 1)):
        out = rng.between(8, 10)
        berth = m.at(side * out, y + rng.between(-1, 1), turns=2 + side)
        if berth.ground(0, 0) > 0:
            continue
        if len(trades) < 3 and rng.share() < 0.25:
            _boat(m.at(side * 4, y, -2))
            continue
        _deck(berth.at(0, (-2 - out) // 2), 1, (out - 3) // 2)
        _deck(berth.at(0, -1), 4, 4)
        halls.lodge(berth, 3, 2, trades.pop(0) if trades else "", rng.pick(("gable", "hip")))
        _rack(berth.at(-3, -5), rng.pick(("drying_fish", "fishing_net")))
        grounds.lamp_post(m.at(side, y - 4, turns=2 + side))
    head = m.at(0, length + 1)
    _deck(head, 4, 3)
    grounds.banner(head.at(3, 2), 11, "blue_wool")
    head.put(-3, 2, 0, "fisher_coffer[facing=2]")
    head.mark("pastime", 0, 1, 0)
    grounds.stele(head.at(0, 3))
    _boat(head.at(-7, 0, -2))
    return m.finish(grounds.descent(m, 0, 8)) if len(trades) < 3 else None


def _deck(m: Mason, a: int, b: int) -> None:
    x, y = grid(-a, -b, a, b)
    m.columns(x, y, 0, np.maximum(m.ground(x, y), 0) + 1, "air")
    m.cells(x, y, -1, "{deck}")
    piles = (np.abs(x) == a) & ((y + b) % 4 == 0)
    m.columns(x[piles], y[piles], m.ground(x[piles], y[piles]) - 1, 0, "{post}")
    m.clear(x, y)


def _rack(m: Mason, hung: str) -> None:
    for x in (-1, 1):
        m.fill((x, 0, 0), (x, 0, 2), "{rail}")
    m.put(0, 0, 2, "{rail}")
    m.fill((0, 0, 0), (0, 0, 1), f"{hung}[facing=2]")


def _boat(m: Mason) -> None:
    """A sampan with a black awning, moored along the y axis. The origin is just above the water."""
    if not m.wet(*grid(-1, -3, 1, 3)).all():
        return
    m.fill((-1, -2, -1), (1, 2, -1), "pine_planks")
    for side in (-1, 1):
        m.put(0, 3 * side, -1, "pine_planks")
        m.put(0, 3 * side, 0, f"pine_planks_stairs[facing={1 + side}]")
        m.fill((side, -2, 0), (side, 2, 0), "pine_planks_slab")
        m.fill((side, -1, 0), (side, 0, 0), "pine_planks")
        m.fill((side, -1, 1), (side, 0, 1), f"roof_tiles_stairs[facing={2 + side}]")
    m.fill((0, -1, 1), (0, 0, 1), "roof_tiles_slab[upper=1]")
