"""Homes of earth: the round house of a whole clan, and caves dug into a loess hillside."""

import numpy as np

from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.parts import grounds, halls
from game.sandbox.worldgen.structures.parts.tiling import Plan, reach, tile
from game.sandbox.worldgen.structures.plot import Plot, Structure

FLOOR = 4  # from one storey of a round house to the next
ROOMS, GALLERY = 4, 7  # from its outer wall in to the rooms' fronts, and to the gallery's rail
SPOKES = ((1, 5), (3, 4), (4, 3), (5, 1))  # the directions of the partitions in each quarter
RING_ROOF = np.array([1, 2, 3, 4, 6, 7])
TRADES = ("farmer", "weaver", "carpenter", "herbalist", "smith", "hunter")
CAVE_PITCH, YARD, CAVE_DEPTH, FACE = 7, 7, 7, 7


def build_tulou(plot: Plot, rng: Chooser) -> Structure | None:
    radius, storeys = rng.between(18, 22), rng.between(3, 4)
    plan: Plan = "round" if rng.share() < 0.8 else "square"
    radius -= 3 * (plan == "square")
    if not (m := grounds.settled(Mason(plot, rng), radius, radius, 10)):
        return None
    x, y = grid(-radius - 3, -radius - 3, radius + 3, radius + 3)
    inset, top = radius - reach(plan, x, y), storeys * FLOOR
    m.level(x[inset >= -2], y[inset >= -2], 0, "{paving}")
    m.bank()
    spokes = np.zeros(x.shape, bool)
    for dx, dy in SPOKES:
        spokes |= np.abs(np.abs(x) * dy - np.abs(y) * dx) <= 2

    def ring(chosen: np.ndarray, low: int, high: int, name: str) -> None:
        m.columns(x[chosen], y[chosen], low, high, name)

    rooms, gaps = (inset > 0) & (inset < ROOMS), ~spokes & ((x + 2 * y) % 4 == 0)
    ring(rooms, 0, top, "indoors")
    ring(inset == 0, 0, top, "{wall}")
    ring(inset == 0, 0, 2, "{dado}")
    ring((inset == ROOMS) | (rooms & spokes), 0, top, "{floor}")
    ring((inset == GALLERY) & spokes, 0, top, "{post}")
    doorways = (np.minimum(np.abs(x), np.abs(y)) == 0) | (np.abs(np.abs(x) - np.abs(y)) == 0)
    for dx, dy in ((1, 2), (2, 1)):
        doorways |= np.abs(np.abs(x) * dy - np.abs(y) * dx) <= 1
    for z in range(0, top, FLOOR):
        ring((inset == ROOMS) & gaps, z + 1, z + 2, "{window}")
        ring((inset == ROOMS) & doorways, z, z + 2, "air")
        ring((inset == GALLERY) & doorways & ~spokes, z + 2, z + 3, "{lantern}")
        ring((inset > 0) & (inset <= GALLERY), z + 3, z + 4, "{floor}")
        if z:
            ring((inset == GALLERY) & ~spokes, z, z + 1, "{rail}")
            ring(inset == GALLERY + 1, z - 1, z, "{roof}_slab")
            ring((inset == 0) & gaps & (z > FLOOR), z + 1, z + 2, "{window}")
    from_eaves = np.minimum(inset + 2, GALLERY + 1 - inset)
    heights = RING_ROOF[from_eaves.clip(0)]
    tile(m.at(z=top), x, y, heights, from_eaves >= 0, from_eaves, 2)
    _furnish_tulou(m, radius, storeys)
    return m.finish(grounds.descent(m, -radius - 2, 8))


def _furnish_tulou(m: Mason, radius: int, storeys: int) -> None:
    first = m.rng.between(0, len(TRADES))
    for turns in range(4):
        room = m.at(turns=turns).at(0, radius - 1)
        for storey in range(turns == 2, storeys):
            floor = room.at(z=storey * FLOOR)
            bedside = halls.bed(floor, -1, 0)
            floor.put(
                1, 0, 0, "{coffer}[facing=2]" if m.rng.share() < 0.35 else "cabinet[facing=2]"
            )
            floor.put(0, 0, 2, "{lantern}")
            if not storey:
                floor.house(TRADES[(first + turns) % len(TRADES)], bedside, (1, -GALLERY - 1, 0))
        if turns % 2:
            rungs = (2, -ROOMS, 0), (2, -ROOMS, (storeys - 1) * FLOOR)
            room.fill((2, 1 - ROOMS, 0), (2, 1 - ROOMS, storeys * FLOOR - 1), "{post}")
            room.fill(*rungs, "ladder[facing=2]")
    gate = m.at(0, -radius)
    gate.fill((-2, 0, 0), (2, 0, 3), "{base}")
    gate.fill((-1, 0, 0), (1, ROOMS, 2), "air")
    gate.put(0, -1, 4, "gilt_plaque[facing=2]")
    gate.fill((-3, -1, 5), (3, -1, 5), "{roof}_slab")
    for side in (-1, 1):
        gate.put(2 * side, -1, 1, "blessing[facing=2]")
        gate.put(3 * side, -1, 4, "{lantern}")
        m.mark("pastime", 3 * side, -4, 0)
    shrine = m.at(0, 1)
    halls.hall(shrine, 3, 2)
    shrine.put(0, 1, 0, "censer")
    shrine.put(2, 1, 0, "scholar_coffer[facing=2]")
    grounds.stele(m.at(-2, -3))
    m.put(4, -3, 0, "millstone")
    m.put(-4, -2, 0, "water_jar")


def build_cave_homes(plot: Plot, rng: Chooser) -> Structure | None:
    m, count = grounds.uphill(Mason(plot, rng), 14, 22), rng.between(2, 3)
    pitch = YARD + CAVE_DEPTH + 1
    m = m.at(0, -pitch * (count - 1) // 2 - 4)
    m = m.at(z=grounds.height_of(m, -12, -YARD, 12, 0))
    if m.wet(*grid(-16, -YARD, 16, pitch * count - YARD)).any():
        return None
    tiers = [m.at(0, n * pitch, n * FACE) for n in range(count)]
    halves = sorted((rng.between(1, 2) for _ in tiers), reverse=True)
    edges = [half * CAVE_PITCH + 4 for half in halves]
    for tier, edge in zip(tiers, edges, strict=True):
        tier.level(*grid(-edge - 5, -YARD, edge + 5, -1), 0, "path", "{earth}")
        x, y = grid(-edge, 0, edge, CAVE_DEPTH)
        tier.level(x, y, FACE, body="{earth}")
        tier.columns(x, y, -1, FACE - 1, "{earth}")
    m.bank(6)
    trades = iter(TRADES[rng.between(0, 2) :])
    for number, (tier, half, edge) in enumerate(zip(tiers, halves, edges, strict=True)):
        for place in range(-half, half + 1):
            _cave(tier.at(place * CAVE_PITCH), next(trades, "") if abs(place) == 1 else "")
        tier.fill((-edge, -1, FACE - 1), (edge, -1, FACE - 1), "{roof}_slab")
        tier.fill((-edge, 0, FACE - 1), (edge, 0, FACE - 1), "{base}")
        tier.fill((-edge, 0, FACE), (edge, 0, FACE), "{balustrade}")
        for x_at, thing in zip(
            (-9, -3, 4, 10), ("hay_bale", "millstone", "water_jar", "hay_bale"), strict=True
        ):
            tier.put(x_at, rng.between(1 - YARD, -4), 0, thing)
        tier.mark("pastime", 0, -3, 0)
        if number < count - 1:
            side = rng.pick((-1, 1))
            grounds.stairway(
                tier.at(side * (edges[number + 1] + 3 if edges[number + 1] == edge else edge + 3)),
                -2,
                CAVE_DEPTH + 3,
                0,
                FACE,
            )
            tiers[number + 1].level(
                *grid(0, 2 - YARD, side * (edge + 4), 4 - YARD), 0, "path", "{earth}"
            )
    grounds.stele(m.at(3, -YARD))
    grounds.tree(m, -edges[0] - 3, 2 - YARD)
    return m.finish(grounds.descent(m, -YARD, 8))


def _cave(m: Mason, trade: str) -> None:
    """A vaulted room behind a stone arch, with a door and paper windows."""
    x, y = grid(-3, 0, 3, CAVE_DEPTH - 1)
    vault = np.array([5, 5, 4, 0])[np.abs(x)]
    m.columns(x[0], 0, 0, np.array([6, 6, 5, 4])[np.abs(x[0])], "{base}")
    m.columns(x[1:], y[1:], 0, vault[1:], "air")
    m.columns(x[0], 0, 0, vault[0], "air")
    m.columns(x[1], 1, 0, vault[1], "{window}")
    m.fill((-2, 1, 0), (2, 1, 0), "{dado}")
    m.fill((-2, 1, 2), (2, 1, 2), "{frame}")
    m.fill((-2, 0, -1), (2, CAVE_DEPTH - 1, -1), "{paving}")
    halls.door(m.at(-1, 1))
    m.put(1, 0, 1, "blessing[facing=2]")
    m.put(3, -1, 4, "{lantern}")
    m.put(3, -1, 5, "{rail}")
    m.put(-3, -1, 2, "dried_peppers[facing=2]")
    back = CAVE_DEPTH - 1
    bedside = halls.bed(m, -2, back)
    m.put(2, back, 0, "{coffer}[facing=2]" if m.rng.share() < 0.5 else "cabinet[facing=2]")
    m.put(2, 3, 0, m.rng.pick(("stove", "loom", "table", "water_jar")))
    m.put(0, 4, 4, "{lantern}")
    if trade:
        m.house(trade, bedside, (0, -2, 0))
