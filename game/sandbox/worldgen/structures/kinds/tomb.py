"""A prince's tomb: a mound, and under it a chain of trapped rooms and sealed doors."""

from collections.abc import Callable

import numpy as np

from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.kinds import tomb_rooms as rooms
from game.sandbox.worldgen.structures.kinds.tomb_rooms import HALF, PITCH, TALL
from game.sandbox.worldgen.structures.mason import Mason, disc, grid
from game.sandbox.worldgen.structures.parts import grounds, halls
from game.sandbox.worldgen.structures.parts.tiling import roof
from game.sandbox.worldgen.structures.plot import Plot, Structure
from game.sandbox.worldgen.structures.streets import heading

COVER, DEEPEST = 11, 22  # from the lowest ground, and from the gate, down to its floor
GATE = -HALF - DEEPEST - 1
STAIR_ROOMS = ((0, -1), (0, -2))
CHAIN, SIDE_ROOMS = 8, 3

Room = tuple[int, int]
Fitting = Callable[[Mason, int], None]  # takes the turn by which the way leaves


def _beyond(room: Room, facing: int) -> Room:
    dx, dy = heading(facing)
    return room[0] + dx, room[1] + dy


def _vacant(room: Room, taken: list[Room]) -> bool:
    return max(map(abs, room)) <= 2 and room not in taken and room not in STAIR_ROOMS


def _chain(rng: Chooser) -> tuple[list[Room], list[int]]:
    """The rooms from the landing to the vault, and the way that one faces on entering each."""
    chain, facings = [(0, 0)], [0]
    while len(chain) <= CHAIN:
        if ways := [way for way in range(4) if _vacant(_beyond(chain[-1], way), chain)]:
            facings.append(rng.pick(ways))
            chain.append(_beyond(chain[-1], facings[-1]))
        else:
            del chain[1:], facings[1:]
    return chain, facings


def build_princes_tomb(plot: Plot, rng: Chooser) -> Structure | None:
    m = Mason(plot, rng, turns=rng.between(0, 3))
    m = m.at(z=m.ground(0, GATE))
    depth = max(14, COVER - int(m.ground(*grid(-35, -35, 35, 35)).min()))
    if depth > DEEPEST or m.origin[2] - depth < 12 or m.wet(*grid(-14, GATE - 11, 14, 12)).any():
        return None
    _spirit_way(m)
    below, (chain, facings) = m.at(z=-depth), _chain(rng)
    traps, puzzles = rng.shuffled(rooms.TRAPS), rng.shuffled(rooms.PUZZLES)
    furnished = iter(rng.shuffled(plot.style.designs))
    fittings: list[Fitting] = [rooms.landing, traps[0], puzzles[0], traps[1], puzzles[1]]
    fittings += [rooms.army, traps[2], puzzles[2], rooms.vault]
    frames = [
        below.at(PITCH * x, PITCH * y, 0, f) for (x, y), f in zip(chain, facings, strict=True)
    ]
    for frame in frames:
        _shell(frame)
    taken, entered = list(chain), frames[1:]
    for number in rng.shuffled([0, 2, 4, 5, 7]):
        ways = [way for way in range(4) if _vacant(_beyond(chain[number], way), taken)]
        if ways and len(taken) <= CHAIN + SIDE_ROOMS:
            taken.append(_beyond(chain[number], way := rng.pick(ways)))
            entered.append(below.at(PITCH * taken[-1][0], PITCH * taken[-1][1], 0, way))
            _shell(entered[-1])
            entered[-1].stamp(next(furnished))
    for frame in entered:
        frame.fill((-2, HALF - PITCH + 1, -1), (2, -HALF - 1, 3), "{wall}")
        frame.fill((-1, HALF - PITCH, 0), (1, -HALF, 2), "air")
    for frame, fitting, facing, onward in zip(
        frames, fittings, facings, [*facings[1:], 0], strict=True
    ):
        fitting(frame, (onward - facing) % 4)
    _stairs(m, depth)
    return m.finish((0, GATE - 3, 0), hidden_below=-3)


def _shell(m: Mason) -> None:
    m.fill((-HALF, -HALF, -2), (HALF, HALF, TALL), "{wall}")
    m.walls((-HALF, -HALF, 3), (HALF, HALF, 3), "{dado}")
    m.fill((1 - HALF, 1 - HALF, 0), (HALF - 1, HALF - 1, TALL - 2), "air")
    m.fill((2 - HALF, 2 - HALF, TALL - 1), (HALF - 2, HALF - 2, TALL - 1), "air")
    m.fill((1 - HALF, 1 - HALF, -1), (HALF - 1, HALF - 1, -1), "{floor}")


def _spirit_way(m: Mason) -> None:
    m.level(*grid(-5, GATE - 11, 5, GATE + 5), 0, body="")
    m.bank()
    radius = m.rng.between(13, 16)
    x, y = disc(radius) if m.rng.share() < 0.5 else grid(-radius, -radius, radius, radius)
    round_top = len(x.shape) == 1
    inset = radius - (np.sqrt(x * x + y * y) if round_top else np.maximum(np.abs(x), np.abs(y)))
    height = np.minimum(inset * (2 * radius - inset) // (1.3 * radius), 11).astype(np.intp)
    mound = m.at(0, GATE + radius + 3)
    mound.level(x, y, np.maximum(height + 2, mound.ground(x, y)), body="")
    rim = (inset < 1) & (mound.ground(x, y) < 5)
    mound.columns(x[rim], y[rim], -3, 3, "{base}")
    m.fill((-1, GATE - 11, -1), (1, GATE, -1), "{paving}")
    halls.archway(m.at(0, GATE - 10))
    for side in (-1, 1):
        for y_at, beast in ((-7, "stone_lion"), (-5, "clay_soldier")):
            m.put(3 * side, GATE + y_at, 0, "{base}")
            m.put(3 * side, GATE + y_at, 1, f"{beast}[facing={2 - side}]")
    grounds.stele(m.at(3, GATE - 3))


def _stairs(m: Mason, depth: int) -> None:
    x, y = grid(-2, GATE, 2, -HALF)
    level = np.maximum(GATE + 1 - y, -depth).clip(None, 0)
    m.columns(x[:-1], y[:-1], level[:-1] - 2, level[:-1] + 6, "{wall}")
    gate = m.at(0, GATE + 1)
    gate.fill((-3, -1, 0), (3, 2, 5), "vermilion_wall")
    gate.fill((-3, -1, 0), (3, 2, 0), "{base}")
    gate.put(0, -2, 4, "gilt_plaque[facing=2]")
    roof(gate.at(z=6), 3, 2)
    x, y, level = x[:, 1:-1], y[:, 1:-1], level[:, 1:-1]
    steps = (y > GATE + 1) & (y <= GATE + 1 + depth)
    m.columns(x, y, level, level + 4 + steps, "air")
    m.cells(x[steps], y[steps], level[steps], "stone_bricks_stairs[facing=0]")
    m.cells(x[3::6, 1], y[3::6, 1], level[3::6, 1] + 4, "{lantern}")
