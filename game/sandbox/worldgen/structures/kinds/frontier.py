"""Far from any town: a caravan inn, a bandits' stockade and a herders' camp."""

import numpy as np

from game.sandbox.worldgen.noise import scramble
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.mason import Mason, disc, grid
from game.sandbox.worldgen.structures.parts import grounds, halls
from game.sandbox.worldgen.structures.parts.tiling import reach, roof
from game.sandbox.worldgen.structures.plot import Plot, Structure, spread

CAMP_SPOTS = ((0, 9), (-14, 4), (14, 5), (-10, -9), (11, -8), (-9, 19), (10, 20))


def build_inn(plot: Plot, rng: Chooser) -> Structure | None:
    a, b = rng.between(17, 20), rng.between(16, 18)
    if not (m := grounds.settled(Mason(plot, rng), a, b, 8)):
        return None
    m.level(*grid(-a - 2, -b - 4, a + 2, b + 2), 0, body="")
    m.bank()
    m.fill((-a, -b, -1), (a, b, -1), "{yard}")
    m.fill((-1, -b - 4, -1), (1, b, -1), "{paving}")
    m.walls((-a, -b, 0), (a, b, 4), "{wall}")
    m.walls((-a, -b, 5), (a, b, 5), "{wall}|{wall}_slab")
    for turns, (dx, dy) in enumerate(halls.CORNERS):
        if dy < 0 or rng.share() < 0.5:
            _turret(m.at(dx * a, dy * b, turns=2 * (dy < 0)), 7 + turns % 2 + rng.between(0, 2))
    gate = m.at(0, -b)
    gate.fill((-4, -1, 0), (4, 1, 5), "{wall}")
    gate.fill((-4, -1, 5), (4, 1, 5), "{gable}")
    gate.fill((-1, -1, 0), (1, 1, 3), "air")
    gate.put(0, -2, 4, "gilt_plaque[facing=2]")
    roof(gate.at(z=6), 4, 1)
    for side in (-1, 1):
        gate.put(3 * side, -2, 5, "{lantern}")
    grounds.banner(m.at(7, -b - 3), 12, "red_wool")
    grounds.stele(m.at(-5, -b - 3))
    _taproom(m.at(0, b - 7))
    side = rng.pick((-1, 1))
    halls.lodge(m.at(side * (a - 5), -5, turns=2 + side), 5, 3, "merchant")
    _stable(m.at(-side * (a - 4), -5, turns=2 - side))
    m.at(side * 6, -8).stamp("well")
    m.at(-side * 6, -9).stamp("stall")
    return m.finish(grounds.descent(m, -b - 4, 6))


def _turret(m: Mason, tall: int) -> None:
    m.fill((-2, -2, -3), (2, 2, tall - 1), "{wall}")
    m.walls((-2, -2, tall - 2), (2, 2, tall - 2), "{gable}")
    halls.pavilion(m.at(z=tall), "square", 2)
    m.fill((0, -3, 0), (0, -3, tall - 1), "ladder[facing=2]")


def _taproom(m: Mason) -> None:
    halls.hall(m, 11, 5, grand=True)
    m.fill((-9, -3, 6), (9, 3, 6), "{floor}")
    m.fill((9, 3, 0), (9, 3, 7), "ladder[facing=2]")
    m.fill((9, 4, 0), (9, 4, 7), "{frame}")
    for x in (-8, -4, 0, 4):
        halls.bed(m.at(z=7), x, 3)
        m.put(x + 1, 3, 7, "caravan_coffer[facing=2]" if x == 0 else "table")
        m.put(x + 1, 3, 8, "air" if x == 0 else "candle[lit=1]")
    m.fill((-3, 2, 0), (3, 2, 0), "table")
    m.put(-2, 2, 1, "vase")
    m.fill((-3, 4, 0), (3, 4, 0), "water_jar|cabinet[facing=2]|stove")
    for x in (-6, 6):
        m.put(x, -1, 0, "table")
        m.put(x - 1, -1, 0, "stool")
        m.put(x + 1, -1, 0, "stool")
        m.put(x, 1, 5, "{lantern}")
        m.mark("pastime", x, 0, 0)
    m.house("host", halls.bed(m, -10, 4), (0, 3, 0))


def _stable(m: Mason) -> None:
    m.fill((-6, -3, 3), (6, 3, 3), "thatch_slab")
    m.fill((-6, -1, 3), (6, 1, 3), "thatch")
    m.fill((-6, 0, 4), (6, 0, 4), "thatch_slab")
    for x in range(-6, 7, 4):
        m.fill((x, -2, 0), (x, 2, 0), "{rail}")
        for y in (-2, 2):
            m.fill((x, y, 0), (x, y, 2), "{rail}")
    for x in (-4, 0, 4):
        m.put(x, 2, 0, "hay_bale|hay_bale|water_jar")
    m.put(5, 2, 0, "caravan_coffer[facing=2]")
    m.mark("stall", -4, 0, 0)


def build_stockade(plot: Plot, rng: Chooser) -> Structure | None:
    a, b = rng.between(20, 24), rng.between(20, 24)
    if not (m := grounds.settled(Mason(plot, rng), a - 5, b - 5, 13)):
        return None
    x, y = grid(-a - 2, -b - 2, a + 2, b + 2)
    inside = x * x * b * b + y * y * a * a < a * a * b * b
    for dx, dy in halls.CORNERS:  # bulges, so that no two have one outline
        radius = rng.between(6, 11)
        away = (x - dx * (a - 11)) ** 2 + (y - dy * (b - 11)) ** 2
        inside |= away < radius * radius
    if m.wet(x[inside], y[inside]).mean() > 0.05:
        return None
    m.level(x[inside], y[inside], m.ground(x, y)[inside] // 3, "{yard}")
    m.bank()
    gate = _pad(m.at(0, 1 - b), 6, 3)
    for side in (-1, 1):
        _watchtower(_pad(m.at(side * 6, 7 - b), 2, 2), rng.between(6, 8))
    _watchtower(_pad(m.at(rng.pick((-1, 1)) * (a - 7), 6), 2, 2), 11)
    _lair_hall(_pad(m.at(0, b - 10), 9, 6))
    for spot in ((-12, -4), (12, -5), (-9, -12), (10, -12))[: rng.between(3, 4)]:
        _tent(_pad(m.at(*spot, turns=1 if spot[0] < 0 else 3), 3, 3))
    fire = _pad(m.at(0, -3), 3, 3)
    fire.put(0, 0, 0, "brazier[lit=1]")
    fire.fill((-2, -1, 0), (-2, 1, 0), "{post}")
    fire.mark("guard", 2, 0, 0)
    grounds.banner(fire.at(3, 3), 15, "yellow_wool")
    fence = inside & spread(~inside)
    ground = m.ground(x[fence], y[fence])
    tops = ground + 4 + scramble(1, x[fence], y[fence]) % 2
    m.columns(x[fence], y[fence], ground - 1, tops, "{post}")
    m.cells(x[fence], y[fence], tops, "{rail}|air")
    _stockade_gate(gate)
    return gate.finish(grounds.descent(gate, -3, 8))


def _stockade_gate(m: Mason) -> None:
    m.fill((-1, -3, 0), (1, 3, 7), "air")
    m.fill((-2, -1, 4), (2, -1, 4), "{post}")
    m.put(0, -2, 4, "gilt_plaque[facing=2]")
    for side in (-1, 1):
        m.fill((2 * side, -1, 0), (2 * side, 2, 3), "{post}")
        m.put(2 * side, -1, 5, "{post}")
        m.put(2 * side, -1, 6, "brazier[lit=1]")
        m.fill((3 * side, -3, 0), (5 * side, -3, 0), "spikes")


def _pad(m: Mason, a: int, b: int) -> Mason:
    """A frame on a patch that has been levelled where it stands."""
    m = m.at(z=m.ground(0, 0))
    m.level(*grid(-a, -b, a, b), 0, "{yard}")
    return m


def _watchtower(m: Mason, tall: int) -> None:
    m.fill((-2, -2, tall), (2, 2, tall), "{floor}")
    m.walls((-2, -2, tall + 1), (2, 2, tall + 1), "{rail}")
    for dx, dy in halls.CORNERS:
        m.fill((dx, dy, 0), (dx, dy, tall), "{post}")
        m.fill((2 * dx, 2 * dy, tall + 1), (2 * dx, 2 * dy, tall + 3), "{rail}")
    m.walls((-1, -1, tall // 2), (1, 1, tall // 2), "{post}")
    m.fill((1, 0, 0), (1, 0, tall), "ladder[facing=2]")
    roof(m.at(z=tall + 4), 2, 2, "hip", over=1)
    m.put(0, 0, tall + 4, "{lantern}")
    m.mark("guard", -1, 0, tall + 1)


def _lair_hall(m: Mason) -> None:
    halls.hall(m, 8, 4)
    m.fill((-1, -4, 0), (1, -4, 2), "air")
    m.fill((0, -3, 0), (0, 2, 0), "red_carpet")
    m.put(0, 3, 0, "chair[facing=2]")
    m.put(-6, 3, 0, "stele[facing=2]")
    for side in (-1, 1):
        m.put(2 * side, 3, 0, "bandit_coffer[facing=2]")
        m.fill((4 * side, -2, 0), (4 * side, 1, 0), "table")
        m.fill((7 * side, -3, 0), (7 * side, 3, 0), "old_urn|water_jar|air|hay_bale")
        m.mark("guard", 2 * side, 1, 0)


def _tent(m: Mason) -> None:
    for x in range(-3, 4):
        z = 3 - abs(x)
        cloth = f"{{roof}}_stairs[facing={1 if x < 0 else 3}]" if x else "{roof}_slab"
        m.fill((x, -2, z), (x, 2, z), cloth)
        m.columns(x, 2, 0, z, "{floor}")
    m.put(-1, 1, 0, "hay_bale")
    m.put(1, 1, 0, "armoury_coffer[facing=2]|old_urn")
    m.mark("guard", 0, 0, 0)


def build_camp(plot: Plot, rng: Chooser) -> Structure | None:
    if not (m := grounds.settled(Mason(plot, rng), 16, 20, 7)):
        return None
    x, y = disc(22)
    dry = ~m.wet(x, y)
    m.level(x[dry], y[dry], m.ground(x, y)[dry] // 2, body="")
    yurts = []
    for number, (east, north) in enumerate(CAMP_SPOTS[: rng.between(5, 7)]):
        spot, radius = (
            m.at(east + rng.between(-1, 1), north - 4),
            5 if not number else rng.between(3, 4),
        )
        yurts.append((spot.at(z=spot.ground(0, 0)), radius))
        yurts[-1][0].level(*disc(radius + 1), 0, body="")
    hearth = m.at(0, -9, m.ground(0, -9))
    hearth.level(*disc(3), 0, "path", "")
    m.bank(3)
    for number, (yurt, radius) in enumerate(yurts):
        _yurt(yurt, radius, ("merchant", "herder", "herder", "weaver", "")[min(number, 4)])
    hearth.put(0, 0, 0, "brazier[lit=1]")
    hearth.mark("pastime", 2, 0, 0)
    hearth.mark("pastime", -2, 0, 0)
    hearth.mark("stall", 0, 2, 0)
    pen = m.at(0, 17, m.ground(0, 17))
    pen.level(*grid(-3, -3, 3, 3), 0, body="")
    pen.walls((-3, -3, 0), (3, 3, 0), "{rail}")
    pen.put(2, 2, 0, "hay_bale")
    pen.mark("flock", 0, 0, 0)
    pen.mark("flock", -1, 1, 0)
    grounds.banner(hearth.at(-3, -2), 10, "blue_wool")
    grounds.stele(hearth.at(2, -2))
    return hearth.finish((0, -2, 0))


def _yurt(m: Mason, radius: int, trade: str) -> None:
    x, y = disc(radius)
    inset = radius - reach("round", x, y)
    top = 3 + (2 * inset + 1) // 3
    m.cells(x, y, -1, "{floor}")
    m.columns(x, y, 0, top, "indoors")
    m.columns(x, y, np.where(inset > 0, top - 1, 0), top + (inset > 0), "{wall}")
    m.cells(x[inset == 0], y[inset == 0], 2, "{dado}")
    crown = inset >= radius - 1
    m.cells(x[crown], y[crown], top[crown], "{dado}")
    m.put(0, 0, int(top.max()) + 1, "{finial}")
    m.put(0, 0, int(top.max()) - 2, "{lantern}")
    halls.door(m.at(0, -radius))
    m.put(0, 0, 0, "red_carpet")
    m.put(1, radius - 1, 0, "caravan_coffer[facing=2]" if radius > 4 else "{coffer}[facing=2]")
    bedside = halls.bed(m, -1, radius - 1)
    if trade:
        m.house(trade, bedside, (1, -radius - 1, 0))
