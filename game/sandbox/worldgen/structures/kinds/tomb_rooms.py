"""The rooms of a prince's tomb. One enters from the south, and leaves by `onward` quarter turns."""

import numpy as np

from game.sandbox.voxels.arrays import Cell
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.parts.halls import CORNERS
from game.sandbox.worldgen.structures.plot import Puzzle, PuzzleKind
from game.sandbox.worldgen.structures.streets import heading

PITCH, HALF, TALL = 15, 5, 5  # from the middle of a room to the next; to its walls; to its ceiling
INNER = HALF - 1
PIT = 4
ELEMENTS = 5  # wood, fire, earth, metal, water: each feeds the next, and masters the one after
LUO_SHU = ((4, 9, 2), (3, 5, 7), (8, 1, 6))
DIPPER = ((-3, 1), (-2, 3), (0, 2), (1, 0), (1, -2), (3, -2), (3, 0))
BELLS, TUNE = 5, 5


def _light(m: Mason) -> None:
    for x, y in CORNERS:
        m.put(3 * x, 3 * y, TALL - 1, "{lantern}")


def landing(m: Mason, onward: int) -> None:
    _light(m)
    m.fill((3, 3, 0), (3, 3, 1), "stele[facing=2]")
    m.mark("warning", 3, 3, 0)
    m.put(-3, 3, 0, "old_urn")


def army(m: Mason, onward: int) -> None:
    _light(m)
    x, y = grid(-INNER, -INNER, INNER, INNER)
    ranks = (np.minimum(np.abs(x), np.abs(y)) > 1) & (x % 2 == 0) & (y % 2 == 0)
    m.cells(x[ranks], y[ranks], 0, "{wall}")
    m.cells(x[ranks], y[ranks], 1, "clay_soldier[facing=2]")
    m.put(3, 4, 0, "{coffer}[facing=2]")
    m.mark("guard", -1, 1, 0)
    m.mark("guard", 1, 1, 0)


def vault(m: Mason, onward: int) -> None:
    _light(m)
    m.fill((-3, -3, TALL), (3, 3, TALL), "coffered_ceiling")
    m.fill((-2, -1, 0), (2, 4, 0), "{step}")
    m.fill((-1, 0, 0), (1, 4, 0), "carved_marble")
    m.fill((0, 2, 1), (0, 4, 1), "lacquer_planks")
    m.fill((0, 2, 2), (0, 4, 2), "lacquer_planks_slab")
    m.put(0, 0, 1, "sealed_coffer[facing=2]")
    for x, y in CORNERS:
        m.fill((4 * x, 3 * y, 0), (4 * x, 3 * y, 3), "{pillar}")
        m.put(4 * x, 4 * y, 0, "old_urn")
    m.mark("guard", -3, 1, 0)
    m.mark("warden", 3, 1, 0)


# Traps


def _unsafe(m: Mason, onward: int) -> list[tuple[int, int]]:
    """All the floor but one winding path from door to door."""
    dx, dy = heading(onward)
    side = -dx or m.rng.pick((-1, 1))
    turning = (side * m.rng.between(2, 3), m.rng.between(-3, -2)), (-side, m.rng.between(2, 3))
    x, y = 0, -INNER
    safe = {(x, y)}
    for goal_x, goal_y in (
        *turning,
        (dx * (INNER - 1), dy * (INNER - 1)),
        (dx * INNER, dy * INNER),
    ):
        while (x, y) != (goal_x, goal_y):
            if y != goal_y:
                y += 1 if goal_y > y else -1
            else:
                x += 1 if goal_x > x else -1
            safe.add((x, y))
    span = range(-INNER, INNER + 1)
    return [(x, y) for x in span for y in span if (x, y) not in safe]


def darts(m: Mason, onward: int) -> None:
    _light(m)
    for x, y in _unsafe(m, onward):
        m.put(x, y, -1, "trap_tile")
    for turns in range(4):
        for x in range(-INNER, INNER + 1):
            if abs(x) > 1 or turns not in (2, onward):
                m.at(turns=turns).put(x, HALF, 1, "dart_hole")


def pitfall(m: Mason, onward: int) -> None:
    _light(m)
    m.fill((-HALF, -HALF, -PIT - 2), (HALF, HALF, -2), "{wall}")
    m.fill((-INNER, -INNER, -PIT), (INNER, INNER, -2), "air")
    m.fill((-INNER, 1 - INNER, -PIT), (INNER, INNER, -PIT), "spikes|spikes|air")
    for x, y in _unsafe(m, onward):
        m.put(x, y, -1, "crumbling_tile")
    m.fill((1, -INNER, -PIT), (1, -INNER, -1), "ladder[facing=0]")


def flames(m: Mason, onward: int) -> None:
    _light(m)
    for at in range(-INNER, INNER + 1):
        for line in (-3, -2, 2, 3):
            for x, y, beat in ((at, line, 0), (line, at, 1)):
                m.put(x, y, -1, "flame_vent")
                m.mark(f"vent_{beat}", x, y, 0)


# Puzzles


def _seal(
    m: Mason, onward: int, kind: PuzzleKind, pieces: list[Cell], answer: list[int], riddle: str
) -> None:
    _light(m)
    way_on = m.at(turns=onward)
    way_on.fill((-1, HALF, 0), (1, HALF, 2), "tomb_seal")
    way_on.put(0, HALF, 1, "tomb_seal_eye")
    door = tuple(way_on.world(x, HALF, z) for x in (-1, 0, 1) for z in range(3))
    m.fill((-3, -2, 0), (-3, -2, 1), "riddle_stone[facing=2]")
    cells = tuple(m.world(*cell) for cell in pieces)
    m.plot.puzzles.append(Puzzle(kind, cells, tuple(answer), door, m.world(-3, -2, 0), riddle))


def elements(m: Mason, onward: int) -> None:
    first, stride = m.rng.between(0, ELEMENTS - 1), m.rng.between(1, 2)
    answer = [(first + stride * place) % ELEMENTS for place in range(ELEMENTS)]
    pieces = [(x, 1, 1) for x in range(-2, 3)]
    m.fill((-2, 1, 0), (2, 1, 0), "{dado}")
    m.put(-2, 1, 2, "candle[lit=1]")
    for cell, right in zip(pieces, answer, strict=True):
        m.put(*cell, f"element_dial[face={(right + m.rng.between(1, 4)) % ELEMENTS}]")
    _seal(m, onward, "dials", pieces, answer, "feeding" if stride == 1 else "mastering")


def magic_square(m: Mason, onward: int) -> None:
    """A corner and a side's middle that is not opposite fix the whole square."""
    square = np.rot90(np.array(LUO_SHU)[:: m.rng.pick((-1, 1))], m.rng.between(0, 3)) - 1
    given, pieces, answer = ((0, 0), m.rng.pick(((0, 1), (1, 0), (1, 2))), (1, 1)), [], []
    for (row, column), right in np.ndenumerate(square):
        cell = column - 1, row, -1
        if (row, column) in given:
            m.put(*cell, f"number_stone[face={right}]")
        else:
            m.put(*cell, f"number_dial[face={(right - m.rng.between(1, 4)) % 9}]")
            pieces.append(cell)
            answer.append(int(right))
    _seal(m, onward, "dials", pieces, answer, "square")


def seven_lamps(m: Mason, onward: int) -> None:
    """They are put out by the same moves that a player has, so they can always be lit again."""
    lit = np.ones(len(DIPPER), np.intp)
    for place in m.rng.shuffled(range(len(DIPPER)))[: m.rng.between(3, 4)]:
        lit[max(0, place - 1) : place + 2] ^= 1
    for (x, y), (next_x, next_y), on in zip(DIPPER, (*DIPPER[1:], DIPPER[-1]), lit, strict=True):
        m.put(x, y, 0, f"dipper_lamp[lit={on}]")
        m.put(x, y, -1, "{dado}")
        m.put((x + next_x) // 2, (y + next_y) // 2, -1, "{dado}")
    _seal(m, onward, "lamps", [(x, y, 0) for x, y in DIPPER], [1] * len(DIPPER), "lamps")


def bells(m: Mason, onward: int) -> None:
    pieces = [(x, 2, 1) for x in range(-2, BELLS - 2)]
    m.fill((-3, 2, 2), (3, 2, 2), "lacquer_planks_slab")
    for x in (-3, 3):
        m.fill((x, 2, 0), (x, 2, 1), "{pillar}")
    for cell in pieces:
        m.put(*cell, "tomb_bell")
    m.put(2, -1, 0, "tomb_chime[facing=2]")
    tune = [m.rng.between(0, BELLS - 1)]
    while len(tune) < TUNE:
        tune.append((tune[-1] + m.rng.between(1, BELLS - 1)) % BELLS)
    _seal(m, onward, "bells", [*pieces, (2, -1, 0)], tune, "bells")


TRAPS = (darts, pitfall, flames)
PUZZLES = (elements, magic_square, seven_lamps, bells)
