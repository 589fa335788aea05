"""What earlier ages left: ruins on the land, and tombs of several rooms beneath it."""

import numpy as np

from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.structures.blueprints import MARGIN, Blueprint
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.plot import Plot, Structure
from game.sandbox.worldgen.structures.streets import heading

STEEPEST = 3
PITCH = 14  # from the middle of a tomb's room to the next
HALF_ROOM, ROOM_HEIGHT = 5, 5
ROOMS = (8, 12)
COVER = 14  # from the lowest ground above a tomb down to its floor
LOWEST = 10

Room = tuple[int, int]  # counted from the one under the entrance


def _settle(plot: Plot, blueprint: Blueprint) -> Cell | None:
    """Level the plot's middle for it, and return its corner; None on water or a steep slope."""
    _, rows, columns = blueprint.states.shape
    x, y = plot.site.span // 2 - columns // 2, plot.site.span // 2 - rows // 2
    area = np.s_[y : y + rows, x : x + columns]
    land = plot.land.height[area]
    level = int(np.median(land))
    if plot.land.wet[area].any() or np.abs(land - level).max() > STEEPEST:
        return None
    plot.levels[area] = level
    return x, y, level - 1


def _entrance(blueprint: Blueprint, corner: Cell) -> Cell:
    x, y, z = blueprint.mark("entrance")
    return corner[0] + x, corner[1] + y, corner[2] + z


def build_ruin(plot: Plot, rng: Chooser) -> Structure | None:
    design = rng.pick(plot.style.designs)
    blueprint = plot.drafter.blueprint(design, plot.style_id, rng.between(0, 3))
    if not (corner := _settle(plot, blueprint)):
        return None
    plot.grade()
    plot.stamp(blueprint, corner)
    plot.designs.append(design)
    return plot.finish(_entrance(blueprint, corner))


def _maze(rng: Chooser) -> dict[Room, Room]:
    """Each room and the one that leads to it, nearest the entrance first."""
    rooms, wanted = {(0, 0): (0, 0)}, rng.between(*ROOMS)
    while len(rooms) < wanted:
        (x, y), (dx, dy) = rng.pick(list(rooms)), heading(rng.between(0, 3))
        if max(abs(x + dx), abs(y + dy)) <= 2:
            rooms.setdefault((x + dx, y + dy), (x, y))
    return rooms


def _depth(rooms: dict[Room, Room], room: Room) -> int:
    return 0 if room == (0, 0) else 1 + _depth(rooms, rooms[room])


def build_tomb(plot: Plot, rng: Chooser) -> Structure | None:
    drafter, middle = plot.drafter, plot.site.span // 2
    mound = drafter.blueprint("tomb_gate", plot.style_id)
    if not (corner := _settle(plot, mound)):
        return None
    floor = max(LOWEST, int(plot.land.height.min()) - COVER)
    roof = floor + ROOM_HEIGHT
    plot.grade(floor - 1)
    plot.stamp(mound, corner)
    wall = int(drafter.material(plot.style, "wall")[0])
    rooms = _maze(rng)
    vault = max(rooms, key=lambda room: _depth(rooms, room))
    first = rng.between(0, len(plot.style.designs))
    for number, (column, row) in enumerate(rooms, first):
        design = plot.style.designs[number % len(plot.style.designs)]
        design = {(0, 0): "tomb_landing", vault: "tomb_vault"}.get((column, row), design)
        room = drafter.blueprint(design, plot.style_id, rng.between(0, 3) * (number != first))
        x, y = middle + PITCH * column, middle + PITCH * row
        low, high = (x - HALF_ROOM, y - HALF_ROOM), (x + HALF_ROOM, y + HALF_ROOM)
        plot.fill((*low, floor - 1), (*high, floor - 1), wall)  # or a pool could drain into a cave
        plot.fill((*low, floor), (*high, roof), AIR)
        plot.stamp(room, (low[0] - MARGIN, low[1] - MARGIN, floor))
        plot.designs.append(design)
    for room_at, parent in list(rooms.items())[1:]:
        x, y = (middle + PITCH * (a + b) // 2 for a, b in zip(room_at, parent, strict=True))
        dx, dy = (2, 1) if room_at[0] != parent[0] else (1, 2)
        plot.fill((x - 2, y - 2, floor), (x + 2, y + 2, floor + 4), wall)
        plot.fill((x - dx, y - dy, floor + 1), (x + dx, y + dy, floor + 3), AIR)
    # The shaft, with a ladder on its north side that goes on down to the landing's floor.
    plot.fill((middle - 1, middle - 1, roof), (middle + 1, middle + 1, corner[2] - 1), wall)
    ladder = drafter.blocks.get("ladder", facing=2).number
    plot.fill((middle, middle, floor + 1), (middle, middle, corner[2] + 1), ladder)
    return plot.finish(_entrance(mound, corner))
