"""The drifts, junctions and rooms of a mine. Each frame's y axis points along the drift."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.sandbox.worldgen.structures.depths.tunnels import seal
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.parts.tiling import roof

PITCH = 12  # between junctions
STEEPEST = PITCH - 3  # the most that one drift drops
SETS = (3, 6, 9)  # where timbers stand along one
ROOM = 3  # from a room's middle to its walls
BENDS = {0: "rail", 1: "rail[form=1,facing=3]", 3: "rail[form=1]"}  # by quarter turns to the left


class Drift(NamedTuple):
    frame: Mason  # at the junction that it leaves
    drop: int
    storey: int  # of its far end; -1 between two
    main: bool  # it carries the railway
    onward: list[int]  # the ways on from its far end, the railway's first

    @property
    def end(self) -> Mason:
        return self.frame.at(0, PITCH, -self.drop)


def pithead(m: Mason) -> None:
    x, y = grid(-6, -7, 6, 2)
    m.level(x, y, 0, "gravel|path|cobblestone|path")
    m.bank()
    m.clear(*grid(-3, 0, 3, PITCH))
    shed = m.at(0, 0, 0, 1)
    for side in (-2, 2):
        for along in (-3, 2):
            m.fill((side, along, -1), (side, along, 3), "{post}")
        m.fill((side, -3, 3), (side, 2, 3), "{beam}")
    m.fill((-1, -3, 3), (1, -3, 3), "{beam}")
    m.put(1, -3, 2, "lantern")
    roof(shed.at(z=4), 3, 2, "gable", over=1)
    m.fill((0, -5, -1), (0, 1, -1), "{base}")
    m.fill((0, -5, 0), (0, 0, 0), "rail")
    side = m.rng.pick((-1, 1))
    m.fill((4 * side, -6, 0), (6 * side, -4, 0), "{ore3}|cobblestone|cobblestone")
    m.put(5 * side, -5, 1, "{ore3}")
    m.fill((-5 * side, -4, 0), (-5 * side, -1, m.rng.between(0, 1)), "stacked_logs")
    m.put(-4 * side, -6, 0, m.rng.pick(("workbench", "water_jar", "whetstone")))


def build_drifts(drifts: list[Drift], levels: list[int]) -> None:
    """All walls first and then all hollows, so that none blocks another."""
    x, y = grid(-2, -2, 2, PITCH + 2)
    for drift in (each for each in drifts if each.drop):
        floor = -(y - 1).clip(0, drift.drop)
        seal(drift.frame, levels, x, y, floor - 2, np.minimum(floor + 6, drift.frame.ground(x, y)))
    x, y = grid(-1, 2, 1, PITCH + 1)
    for drift in drifts:
        m, floor = drift.frame, -(y - 1).clip(0, drift.drop)
        m.cells(x, y, floor - 1, "{floor}")
        m.columns(x, y, floor, floor + 4 + (floor > -drift.drop) + (y == drift.drop + 1), "air")
    for drift in drifts:
        _timber(drift)
        _lay_rails(drift)
        if not drift.onward:
            _room(drift)


def _timber(drift: Drift) -> None:
    m, rng = drift.frame, drift.frame.rng
    for y in SETS[:: 2 if drift.drop else 1]:
        z = -min(y - 1, drift.drop)
        beam = z + 3 + (y <= drift.drop + 1)
        m.fill((-1, y, beam), (1, y, beam), "{beam}")
        for x in (-2, 2):
            m.fill((x, y, z - 1), (x, y, beam), "{post}")
        if rng.share() < (0.5 if drift.main else 0.2):
            m.put(rng.pick((-1, 1)), y, beam - 1, "lantern")
        elif rng.share() < 0.4:
            m.put(rng.pick((-1, 1)), y, beam - 1, "old_web")
    for y in range(2, drift.drop + 2):
        for x in (-1, 1):
            m.put(x, y, 1 - y, "{step}[facing=0]")
    if drift.storey >= 0 and not drift.drop:
        x, y = rng.pick((-2, 2)), rng.pick((4, 7))
        if rng.share() < 0.45:
            m.fill((x, y, 0), (x, y + 1, rng.between(0, 2)), f"{{ore{drift.storey}}}|{{wall}}")
        elif rng.share() < 0.4:
            m.put(x // 2, y, 0, rng.pick(("old_urn", "gravel", "cobblestone_slab", "toadstool")))


def _lay_rails(drift: Drift) -> None:
    m, end = drift.frame, drift.end
    if drift.main:
        m.put(0, 1, 0, "rail")
        for y in range(2, PITCH):
            m.put(
                0,
                y,
                -min(y - 1, drift.drop),
                "rail[form=2,facing=2]" if y < drift.drop + 2 else "rail",
            )
        end.put(0, 0, 0, BENDS.get((drift.onward[0] - m.turns) % 4 if drift.onward else 0, "rail"))
    elif m.rng.share() < 0.6:
        m.fill((0, m.rng.between(2, 4), 0), (0, m.rng.between(6, PITCH - 2), 0), "rail")
    if len(drift.onward) > 1:
        end.put(0, 0, 4, "{beam}")
        end.put(0, 0, 3, "lantern")


def _room(drift: Drift) -> None:
    m = drift.end
    m.fill((-ROOM, 1 - ROOM, -1), (ROOM, ROOM, -1), "{floor}")
    m.fill((-ROOM, 1 - ROOM, 0), (ROOM, ROOM, 3), "air")
    for x in (-ROOM, ROOM):
        m.fill((x, ROOM, 0), (x, ROOM, 2), "{post}")
    m.fill((-ROOM, ROOM, 3), (ROOM, ROOM, 3), "{beam}")
    furnish = m.rng.pick(ROOMS)
    furnish(m, drift.storey)
    m.plot.designs.append(furnish.__name__.lstrip("_"))


def _store(m: Mason, storey: int) -> None:
    m.put(0, ROOM, 0, f"{{coffer{storey}}}[facing=2]")
    m.put(1, ROOM, 2, "lantern")
    for x in (-ROOM, ROOM):
        m.fill((x, -1, 0), (x, 2, 0), "old_urn|coal_block|air|stacked_logs|hay_bale")


def _camp(m: Mason, storey: int) -> None:
    m.put(-2, 2, 0, "bed[facing=0,head=1]")
    m.put(-2, 1, 0, "bed[facing=0]")
    for y, block in enumerate(("furnace[facing=1]", "workbench", "water_jar")):
        m.put(ROOM, y, 0, block)
    m.put(0, ROOM, 2, "lantern")
    m.put(1, ROOM, 0, f"{{coffer{storey}}}[facing=2]")


def _face(m: Mason, storey: int) -> None:
    """Where the miners left off."""
    m.fill((-2, ROOM + 1, 0), (2, ROOM + 2, 2), f"{{ore{storey}}}|{{wall}}")
    m.fill((-1, ROOM, 0), (1, ROOM, 0), f"{{ore{storey}}}|air")
    m.put(-2, ROOM, 2, "lantern")
    m.mark("guard", 0, 1, 0)


def _nest(m: Mason, storey: int) -> None:
    m.fill((-ROOM, -1, 0), (ROOM, 2, 3), "old_web|air|air|air|air")
    m.put(-1, ROOM, 0, f"{{coffer{storey}}}[facing=2]")
    for x in (-1, 2):
        m.mark("guard", x, 1, 0)


ROOMS: tuple[Callable[[Mason, int], None], ...] = (_store, _camp, _face, _nest)
