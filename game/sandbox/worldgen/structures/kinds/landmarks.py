"""What stands alone to be seen from afar: pagodas, summit pavilions, stupas and memorial arches."""

import numpy as np

from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.mason import Mason, disc, grid
from game.sandbox.worldgen.structures.parts import grounds, halls
from game.sandbox.worldgen.structures.parts.tiling import Plan, reach
from game.sandbox.worldgen.structures.plot import Plot, Structure

PLANS: tuple[Plan, ...] = ("octagon", "octagon", "square")
# A stupa's radius in each layer above its steps, in tenths of its greatest: a vase, then a spire.
STUPA = (7, 7, 8, 9, 9, 10, 10, 10, 9, 7, 4, 4)
ARCH_SPACING = 9


def _hilltop(plot: Plot, rng: Chooser, plan: Plan, radius: int) -> Mason | None:
    """A railed platform on the highest ground, facing the easiest way down."""
    m = grounds.summit(Mason(plot, rng), plot.site.span // 2 - radius - 12)
    x, y = grid(-radius, -radius, radius, radius)
    ring = reach(plan, x, y)
    x, y, rim = x[ring <= radius], y[ring <= radius], ring[ring <= radius] == radius
    m = m.at(z=int(np.median(m.ground(x, y))) + 1)
    if m.wet(x, y).any():
        return None
    ways = (m.at(turns=turns) for turns in range(4))
    m = max(ways, key=lambda way: min(way.ground(0, -radius - 6), 0) - 99 * way.wet(0, -radius - 6))
    m.level(x, y, 0, "{paving}")
    m.bank(2)
    m.cells(x[rim], y[rim], 0, "{balustrade}")
    return m


def build_pagoda(plot: Plot, rng: Chooser) -> Structure | None:
    plan, radius = rng.pick(PLANS), rng.between(5, 6)
    if not (m := _hilltop(plot, rng, plan, radius + 4)):
        return None
    storeys = min(rng.pick((7, 7, 9)), (plot.ceiling - m.origin[2] - 12) // halls.STOREY)
    if storeys < 3:
        return None
    *_, top = halls.pagoda(m, plan, radius, storeys)
    m.put(-1, 1, top, "relic_coffer[facing=2]")
    m.put(0, 2, 0, "stone_figure[facing=2]")
    m.put(-1, 2, 0, "censer")
    for storey in range(1, storeys - 1):
        m.put(-1, 1, storey * halls.STOREY, "stone_figure[facing=2]|old_urn|bookshelf|temple_bell")
    m.mark("guard", 0, -1, (storeys - 2) * halls.STOREY)
    grounds.stele(m.at(3, -radius - 2))
    return m.finish(grounds.descent(m, -radius - 4, 12))


def build_pavilion(plot: Plot, rng: Chooser) -> Structure | None:
    plan = rng.pick(PLANS)
    radius = rng.between(2, 3) if plan == "square" else rng.between(3, 4)
    if not (m := _hilltop(plot, rng, plan, radius + 3)):
        return None
    halls.pavilion(m, plan, radius, double=radius > 2 and rng.share() < 0.7)
    m.put(0, 0, 0, "table")
    m.put(0, 0, 1, "vase")
    m.put(-1, 0, 0, "stool")
    m.put(1, 1, 0, "traveller_coffer[facing=2]")
    grounds.stele(m.at(0, radius + 2))
    grounds.descent(m, -radius - 3, 12)
    for side in (-1, 1):
        grounds.tree(m, side * (radius + 6), rng.between(-2, 4))
    return m.finish((0, -radius - 1, 0))


def build_stupa(plot: Plot, rng: Chooser) -> Structure | None:
    radius = rng.between(5, 7)
    if not (m := _hilltop(plot, rng, "square", radius + 5)):
        return None
    for z, half in enumerate((radius + 1, radius + 1, radius + 1, radius, radius, radius - 1)):
        m.fill((-half, -half, z), (half, half, z), "{dado}" if z == 2 else "{wall}")
    z = 6
    for tenths in STUPA:
        m.cells(*disc(radius * tenths // 10), z, "{hem}" if z == 6 else "{wall}")
        z += 1
    for ring in range(rng.between(7, 9)):
        m.cells(*disc(1 if ring < 6 else 0), z, "{hem}" if ring % 2 else "{dado}")
        z += 1
    m.cells(*disc(2), z, "yellow_glazed_tiles_slab")
    m.put(0, 0, z, "{hem}")
    m.put(0, 0, z + 1, "{finial}")
    m.fill((-1, -radius - 1, 0), (1, 2 - radius, 1), "air")
    m.put(0, 2 - radius, 0, "relic_coffer[facing=2]")
    m.put(1, 2 - radius, 0, "candle[lit=1]")
    m.put(-1, 2 - radius, 0, "stone_figure[facing=2]")
    for turns in range(4):
        _flag_line(m.at(turns=turns), z - 1, radius + 12)
        m.at(turns=turns).put(radius + 1, radius + 1, 3, "stone_lantern")
    grounds.stele(m.at(3, -radius - 3))
    return m.finish(grounds.descent(m, -radius - 5, 10))


def _flag_line(m: Mason, top: int, far: int) -> None:
    """It sags from the spire to a pole at the north-east."""
    foot = m.ground(far, far)
    if not m.holds(far, far) or not -12 < foot < 6:
        return
    m.fill((far, far, foot - 1), (far, far, foot + 4), "pine_planks_fence")
    out = np.arange(1, far + 1)
    z = foot + 4 + (top - foot - 4) * (far - out) * (3 * far - 2 * out) // (3 * far * far)
    m.columns(out[:-1], out[:-1], np.minimum(z[1:] + 1, z[:-1]), z[:-1] + 1, "{flags}")


def build_arches(plot: Plot, rng: Chooser) -> Structure | None:
    """An avenue of them, which leads to the hall of the family that they honour."""
    if not (m := grounds.settled(Mason(plot, rng), 6, 34, 6)):
        return None
    start, court = 14 - ARCH_SPACING * rng.between(3, 5), m.at(0, 27)
    grounds.terrace(court, 10, 8)
    m.level(*grid(-6, start - 3, 6, 18), 0, body="")
    m.bank()
    m.fill((-1, start - 3, -1), (1, 18, -1), "{paving}")
    for y in range(start, 15, ARCH_SPACING):
        halls.archway(m.at(0, y), wide=rng.share() < 0.75)
        grounds.stele(m.at(rng.pick((-4, 4)), y + 4))
        grounds.tree(m, rng.pick((-10, 10)), y + 4)
    court.fill((-1, -8, 0), (1, -8, 0), "air")
    shrine = court.at(0, 2)
    halls.lodge(shrine, 8, 4, "scholar", "half_hip")
    shrine.fill((-2, 3, 0), (2, 3, 0), "table")
    shrine.put(0, 3, 1, "censer")
    shrine.put(4, 3, 0, "scholar_coffer[facing=2]")
    for side in (-1, 1):
        shrine.put(2 * side, 3, 1, "candle[lit=1]")
        court.put(3 * side, -6, 0, "stone_lantern")
    return m.finish((0, start - 3, 0))
