"""The lair in the molten deep: an arena in a moat of lava, under a dome with masks round it.

A winding stair leads down to it from a gatehouse.
"""

import numpy as np

from game.sandbox.worldgen.caves.layout import DEEPEST, LOWER
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.depths.tunnels import join_caves, seal, storeys_of
from game.sandbox.worldgen.structures.mason import Mason, disc, grid
from game.sandbox.worldgen.structures.parts.tiling import reach
from game.sandbox.worldgen.structures.plot import Plot, Structure
from game.sandbox.worldgen.structures.roofs import WEST

ARENA, MOAT = 14, 18  # the last ring of each
WELL, FLIGHT = 4, 3  # from the stairwell's middle to its walls; steps along each of them
LOWEST_ROOF, HIGHEST_ROOF = 11, 17
# The left half of a taotie: bronze, and fire.
MASK = """
    BB..B..
    .BB.BBB
    ..BBBBB
    .BBFFBB
    BBBFFBB
    B.BBBBB
    ..BF.F.
    ..B....
"""
STONES = {"B": "{bronze}", "F": "{glow}", ".": "{wall}"}


def build_lair(plot: Plot, rng: Chooser) -> Structure | None:
    m = Mason(plot, rng, turns=rng.between(0, 3))
    storeys, radius = storeys_of(m), rng.between(26, 29)
    levels = storeys.levels.tolist()
    tall = min(max(levels[LOWER] - levels[DEEPEST] - 5, LOWEST_ROOF), HIGHEST_ROOF)
    m = m.at(z=levels[DEEPEST] + 1)
    x, y = disc(radius + 1)
    if m.ground(x, y).min() < tall + 4:
        return None
    ring = reach("round", x, y)
    share = (ring / (radius + 1)).clip(0, 1)
    roof = (
        6 + ((tall - 6) * np.sqrt(1 - share * share * share)).astype(np.intp) - (x * y + x) % 5 // 4
    )
    inside = ring <= radius
    m.columns(x, y, -5, 0, "{base}")
    m.columns(x, y, roof - 3, roof + 2, "{rock}")
    seal(m, levels[LOWER:], x, y, 0, roof + 2)
    m.columns(x[inside], y[inside], 0, roof[inside], "air")
    if not join_caves(m, storeys, DEEPEST, radius - 1):
        return None
    moat, axes = (ring > ARENA) & (ring <= MOAT), (x == 0) | (y == 0)
    floors = {
        "{wall}": ring <= ARENA,
        "{inlay}": (ring % 4 == 2) & (ring <= ARENA),
        "{glow}": (ring == 1) | ((ring % 4 == 2) & (ring <= ARENA) & (axes | (abs(x) == abs(y)))),
        "air": moat,
    }
    for block, where in floors.items():
        m.cells(x[where], y[where], -1, block)
    m.cells(x[moat], y[moat], -2, "lava")
    m.put(0, 0, 0, "forge_altar")
    m.mark("altar", 0, 0, 0)
    sights = rng.shuffled((_mask, _forge, _hoard, rng.pick((_mask, _forge, _hoard))))
    for turns, sight in enumerate(sights):
        side = m.at(turns=turns)
        _bridge(side)
        sight(side.at(0, radius - 4))
        _pillar(side.at(*(rng.between(15, 16),) * 2), tall)
        side.mark("guard", 7, MOAT + 3, 0)
        plot.designs.append(sight.__name__.lstrip("_"))
    gate = _stairwell(m.at(-8, -radius - 3 - WELL))
    return gate.finish((0, -WELL - 3, 0), hidden_below=-2) if gate else None


def _stairwell(m: Mason) -> Mason | None:
    """From a passage into the hall, up to a gatehouse with a cauldron on top. Returns its frame."""
    x, y = grid(-WELL - 4, -WELL - 4, WELL + 4, WELL + 4)
    if m.wet(x, y).any():
        return None
    flights = (int(np.median(m.ground(x, y))) + FLIGHT - 1) // FLIGHT
    gate, top = m.at(z=FLIGHT * flights, turns=flights), FLIGHT * flights
    gate.level(x, y, 0, "{wall}")
    gate.bank(3)
    m.fill((-WELL, -WELL, -2), (WELL, WELL, top + 5), "{wall}")
    m.fill((1 - WELL, 1 - WELL, 0), (WELL - 1, WELL - 1, top + 3), "air")
    m.fill((-1, -1, 0), (1, 1, top + 3), "{wall}")
    for number in range(flights):
        flight = m.at(z=FLIGHT * number, turns=number)
        flight.fill((-3, -3, -1), (-2, -2, -1), "{wall}")
        for z in range(FLIGHT):
            flight.fill((z - 1, -3, z - 1), (z - 1, -2, z - 1), "{wall}")
            flight.fill((z - 1, -3, z), (z - 1, -2, z), f"{{wall}}_stairs[facing={WEST}]")
        flight.put(-1, -1, 2, "{glow}")
    # The passage leaves from under the third flight, which is well overhead.
    m.fill((-2, WELL, -2), (2, WELL + 5, -1), "{wall}")
    m.fill((-1, WELL, 0), (1, WELL + 6, 2), "air")
    _gatehouse(gate)
    return gate


def _gatehouse(m: Mason) -> None:
    m.fill((-3, -3, -1), (3, -2, -1), "{wall}")
    m.fill((2, -1, -1), (3, -1, -1), "{wall}")
    m.fill((2, -1, 0), (3, -1, 0), "{wall}_fence")
    m.walls((-WELL, -WELL, 4), (WELL, WELL, 4), "{glow}")
    m.fill((-WELL - 1, -WELL - 1, 5), (WELL + 1, WELL + 1, 5), "{wall}")
    m.fill((-1, -WELL, 0), (1, -WELL, 2), "air")
    for side in (-3, 3):
        m.put(side, -WELL - 2, 0, "{wall}")
        m.put(side, -WELL - 2, 1, "{fire}")
    _cauldron(m.at(z=6))


def _bridge(m: Mason) -> None:
    m.fill((-2, ARENA, -1), (2, MOAT + 1, -1), "{wall}")
    for x in (-2, 2):
        m.fill((x, ARENA, 0), (x, MOAT + 1, 0), "{wall}_fence")
        for y in (ARENA, MOAT + 1):
            m.put(x, y, 0, "{wall}")
            m.put(x, y, 1, "{fire}")


def _pillar(m: Mason, tall: int) -> None:
    m.fill((-2, -2, 0), (2, 2, 0), "{wall}_slab")
    m.fill((-1, -1, 0), (1, 1, tall), "{seam}")
    for z in (0, 4, 8):
        m.walls((-1, -1, z), (1, 1, z), "{glow}")


def _mask(m: Mason) -> None:
    for z, row in enumerate(reversed(MASK.split())):
        for x, letter in enumerate(row, 1 - len(row)):
            for side in (-x, x):
                m.put(side, 1, z, "{wall}")
                m.put(side, 0, z, "air" if letter == "." else STONES[letter])
    m.put(0, 0, 0, "{coffer}[facing=2]")


def _cauldron(m: Mason) -> None:
    """A great 鼎, full of lava."""
    for x in (-2, 2):
        for y in (-2, 2):
            m.fill((x, y, 0), (x, y, 1), "{bronze}")
        m.fill((x, 0, 5), (x, 0, 6), "{bronze}")
    m.fill((-2, -2, 2), (2, 2, 4), "{bronze}")
    m.walls((-2, -2, 3), (2, 2, 3), "{glow}")
    m.fill((-1, -1, 4), (1, 1, 4), "lava")
    m.fill((-1, -1, -1), (1, 1, -1), "magma_rock")


def _forge(m: Mason) -> None:
    _cauldron(m)
    m.put(0, 0, 0, "anvil")


def _hoard(m: Mason) -> None:
    m.fill((-4, -1, 0), (4, 2, 0), "{wall}_slab")
    m.fill((-3, 0, 0), (3, 2, 0), "{inlay}")
    m.fill((-3, 2, 1), (3, 2, 1), "gold_ore|gold_ore|jade_ore|old_urn|darksteel_ore")
    for x in (-1, 1):
        m.put(x, 0, 1, "{coffer}[facing=2]")
        m.put(3 * x, 0, 1, "{fire}")
