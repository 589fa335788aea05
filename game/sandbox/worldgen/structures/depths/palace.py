"""The Dragon King's palace: dry halls round a crystal dome, in a walled garden on the sea floor."""

import numpy as np

from game.sandbox.worldgen.seas.figures import FORMS, coral
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.depths import palace_halls as halls
from game.sandbox.worldgen.structures.depths.palace_halls import DOME
from game.sandbox.worldgen.structures.depths.sunken import flood
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.parts.grounds import enclosure
from game.sandbox.worldgen.structures.parts.halls import archway, pagoda, pavilion
from game.sandbox.worldgen.structures.plot import Plot, Structure

WIDE, LONG = 38, 46  # from its middle to its walls
TALLEST = 25
WING = 28  # from the middle to the side halls
GATE, THRONE = -25, 29
CORALS = ("rose_coral", "gold_coral", "blue_coral", "violet_coral")
# A dragon's way round its pillar.
COIL = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def build_palace(plot: Plot, rng: Chooser) -> Structure | None:
    m = Mason(plot, rng, turns=rng.between(0, 3))
    x, y = grid(-WIDE - 2, -LONG - 2, WIDE + 2, LONG + 2)
    if not m.wet(x, y).all():
        return None
    water = int(m.water(x, y).min())
    m = m.at(z=min(int(np.median(m.ground(x, y))) + 2, water - TALLEST))
    _grounds(m, water - m.origin[2])
    halls.dome(m)
    gate, throne = rng.between(6, 7), rng.between(9, 11)
    halls.gatehouse(m.at(0, GATE), gate, 3)
    halls.throne_hall(m.at(0, THRONE), throne, 6)
    halls.corridor(m, GATE + 3, -DOME)
    halls.corridor(m, DOME, THRONE - 6)
    rooms = iter(rng.shuffled(halls.ROOMS))
    for side in (-1, 1):
        wing, a = m.at(turns=-side), rng.between(5, 6)
        halls.room(wing.at(0, WING), a, 4, next(rooms))
        halls.corridor(wing, DOME, WING - 4)
        for end in (-1, 1):
            corner, chosen = wing.at(end * 21, WING), rng.share()
            if chosen < 0.5:
                halls.room(corner, 5, 4, next(rooms))
                halls.corridor(wing.at(0, WING, turns=-end), a, 16)
            elif chosen < 0.8:
                pavilion(corner, rng.pick(("octagon", "square")), 4, double=True)
            else:
                _reef(corner, 5)
        pagoda(m.at(side * 24, LONG - 9), "octagon", 4, 3)
        _dragon_pillar(m.at(side * 7, GATE - 10))
        for across in (16, 28):
            _reef(m.at(side * across, -LONG + 9), 5)
        _reef(m.at(side * 16, 18), 2)
        _reef(m.at(side * 15, -19), 2)
    return flood(m.finish((0, GATE, 0)), plot)


def _grounds(m: Mason, surface: int) -> None:
    x, y = grid(-WIDE - 2, -LONG - 2, WIDE + 2, LONG + 2)
    ground = m.ground(x, y)
    m.plot.reserve(m.origin[2] + min(int(ground.min()), 0) - 3, m.origin[2] + surface)
    # Where it is sunk into the floor, its outermost columns shut off the caves.
    m.columns(x, y, np.minimum(ground, 0) - 3, np.maximum(ground, 0), "{base}")
    m.fill((-WIDE - 1, -LONG - 1, 0), (WIDE + 1, LONG + 1, surface - 1), "water")
    m.fill((-WIDE, -LONG, -1), (WIDE, LONG, -1), "sand")
    m.fill((1 - WIDE, 1 - LONG, 0), (WIDE - 1, LONG - 1, 0), "{weeds}")
    enclosure(m, WIDE, LONG, 3)
    for along in range(-LONG + 4, LONG, 7):
        for side in (-WIDE, WIDE):
            m.put(side, along, 1, "{lamp}")
    m.fill((-6, -LONG, 0), (6, GATE - 4, 5), "water")
    m.fill((-4, -LONG - 1, -1), (4, GATE, -1), "{floor}")
    for along in range(-LONG + 3, GATE - 4, 4):
        m.put(0, along, -1, "{lamp}")
        for side in (-4, 4):
            m.put(side, along, 0, "{rail}")
            m.put(side, along, 1, "{lantern}")
    archway(m.at(0, -LONG), wide=True)
    for side in (-2, 2):
        m.mark("guard", side, GATE - 6, 0)


def _dragon_pillar(m: Mason) -> None:
    """A golden dragon climbs it, after the pearl on top."""
    m.fill((-1, -1, -1), (1, 1, 0), "{base}")
    m.fill((0, 0, 1), (0, 0, 12), "{floor}")
    m.put(0, 0, 13, "{lamp}")
    for step in range(23):
        m.put(*COIL[step % len(COIL)], 1 + step * 10 // 23, "{gold}")
    m.fill((0, -3, 11), (0, -1, 11), "{gold}")
    m.fill((0, -2, 12), (0, -1, 12), "{gold}")
    m.put(0, -3, 12, "red_coral")
    for side in (-1, 1):
        m.put(side, -2, 12, "{lamp}")
        m.put(side, -2, 13, "staghorn_coral")


def _reef(m: Mason, spread: int) -> None:
    rng = m.rng
    for _ in range(1 + spread // 2):
        head = m.at(rng.between(-spread, spread) // 2, rng.between(-spread, spread) // 2)
        figure = coral(rng.pick(CORALS), rng.between(0, FORMS - 1 if spread > 2 else 3))
        for (x, y, z), block in figure.items():
            head.put(x, y, z, block)
