"""A mountain temple: an archway, a long stairway, and courts that climb the slope."""

from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.parts import grounds, halls
from game.sandbox.worldgen.structures.parts.figures import gilt_image
from game.sandbox.worldgen.structures.parts.tiling import Plan
from game.sandbox.worldgen.structures.plot import Plot, Structure

FOOT, LOWER, UPPER = -52, 0, 33  # along the axis: the archway, and the middle of each court
LOWER_HALF, UPPER_HALF = 9, 16
MISFIT = 14  # blocks between a court and the land under it


def build_temple(plot: Plot, rng: Chooser) -> Structure | None:
    m = grounds.uphill(Mason(plot, rng), 16, 48)
    foot = FOOT + rng.between(0, 6)
    while m.wet(0, foot) and foot < -24:
        foot += 1
    m = m.at(z=m.ground(0, foot))
    wide, wider = rng.between(13, 15), rng.between(19, 22)
    lands = [grounds.height_of(m, -wide, y - 4, wide, y + 8) for y in (LOWER, UPPER)]
    lower = min(max(lands[0] + 1, 4), -LOWER_HALF - foot - 4)
    gap = UPPER - UPPER_HALF - LOWER_HALF
    upper = min(max(lands[1] + 1, lower + 4), lower + gap + 6)
    soaked = m.wet(*grid(-wider, -LOWER_HALF, wider, UPPER + UPPER_HALF)).mean() > 0.03
    if soaked or m.wet(0, foot) or max(abs(lower - lands[0]), abs(upper - lands[1])) > MISFIT:
        return None
    below, above = m.at(0, LOWER, lower), m.at(0, UPPER, upper)
    grounds.terrace(below, wide, LOWER_HALF, "marble_fence")
    grounds.terrace(above, wider, UPPER_HALF, "marble_fence")
    m.level(*grid(-6, foot - 2, 6, foot + 1), 0, "{paving}")
    m.bank(4)
    grounds.stairway(m, foot + 2, -LOWER_HALF, 0, lower)
    grounds.stairway(m, LOWER_HALF - 6, UPPER - UPPER_HALF, lower, upper, 2)
    halls.archway(m.at(0, foot), wide=rng.share() < 0.7)
    grounds.stele(m.at(4, foot - 2))
    _gate_court(below, wide)
    _main_court(above, wider)
    for y in range(foot + 8, -LOWER_HALF - 4, 9):
        grounds.tree(m, rng.pick((-1, 1)) * rng.between(6, 8), y)
    return m.finish((0, foot - 2, 0))


def _gate_court(m: Mason, wide: int) -> None:
    gate = m.at(0, -4)
    halls.hall(gate, 5, 3)
    for y in (-3, 3):
        gate.fill((-1, y, 0), (1, y, 2), "air")
    for side in (-1, 1):
        gate.put(4 * side, 0, 0, "{base}")
        gate.put(4 * side, 0, 1, f"stone_figure[facing={2 - side}]")
        m.put(3 * side, -8, 0, "stone_lion[facing=2]")
    double = m.rng.share() < 0.6
    for side, instrument in ((-1, "temple_bell"), (1, "rain_drum")):
        tower = m.at(side * (wide - 3), 3)
        halls.pavilion(tower, "square", 2, double=double)
        tower.put(0, 0, 0, instrument)
    m.mark("pastime", 4, 2, 0)
    m.mark("pastime", -4, 2, 0)


def _main_court(m: Mason, wide: int) -> None:
    rng, a = m.rng, m.rng.pick((8, 8, 11))
    main = m.at(0, 8, 1)
    main.fill((-a - 1, -7, -1), (a + 1, 7, -1), "marble")
    main.fill((-2, -8, -1), (2, -8, -1), "marble_stairs[facing=2]")
    halls.hall(main, a, 6, rng.pick(("hip", "half_hip", "half_hip")), grand=True)
    for x in (-4, 0, 4):
        gilt_image(main.at(x, 4))
    main.fill((-1, 0, 0), (1, 0, 0), "table")
    main.put(0, 0, 1, "censer")
    for side in (-1, 1):
        main.put(side, 0, 1, "candle[lit=1]")
        main.put(side, -2, 0, "cushion")
        main.put(3 * side, 1, 0, "stone_lantern")
        main.put(2 * side, 0, 5, "palace_lantern")
        main.fill((side * (a - 1), 1, 0), (side * (a - 1), 4, 2), "bookshelf")
        m.put(3 * side, -3, 0, "stone_lantern")
    main.put(rng.pick((-2, 2)), 0, 0, "temple_coffer[facing=2]")
    m.put(0, -7, 0, "carved_marble")
    m.put(0, -7, 1, "brazier[lit=1]")
    side = rng.pick((-1, 1))
    halls.lodge(m.at(side * (wide - 5), -8, turns=2 + side), 5, 3, "monk", "half_hip")
    across = m.at(-side * (wide - 6), -8, turns=2 - side)
    if rng.share() < 0.7:
        plans: tuple[Plan, ...] = ("square", "octagon")
        top = halls.pagoda(across, rng.pick(plans), 4, rng.pick((5, 5, 7)))
        across.put(-1, 1, top[2], "relic_coffer[facing=2]")
    else:
        halls.lodge(across, 5, 3, "monk", "half_hip")
    grounds.stele(m.at(-side * 5, -12))
    for x, y in ((side * (wide - 3), 4), (-side * (wide - 3), 11), (side * 7, -12)):
        grounds.tree(m, x, y)
