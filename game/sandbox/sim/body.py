"""Boxes that move through the land without passing into it."""

import math
from math import floor

from game.sandbox.world.arrays import Cell
from game.sandbox.world.blocks import State
from game.sandbox.world.chunks import Land
from game.sandbox.world.shapes import Box

Vector = tuple[float, float, float]

GRAVITY = 28.0  # blocks a second, a second
TERMINAL_SPEED = 60.0
STEP_HEIGHT = 0.6
SIDEWAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
SKIN = 1e-6  # keeps a body from touching what stopped it; doubles hold this at the world's edge


def middle(cell: Cell) -> Vector:
    return cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5


def direction(heading: float, pitch: float = 0) -> Vector:
    """Degrees, as Panda counts them: heading 0 is +y and turns left; pitch is upwards."""
    turn, lift = math.radians(heading), math.radians(pitch)
    return -math.sin(turn) * math.cos(lift), math.cos(turn) * math.cos(lift), math.sin(lift)


def overlaps(one: Box, other: Box) -> bool:
    return all(one[axis] < other[axis + 3] and other[axis] < one[axis + 3] for axis in range(3))


def boxes_at(state: State, x: int, y: int, z: int) -> list[Box]:
    return [(x + a, y + b, z + c, x + d, y + e, z + f) for a, b, c, d, e, f in state.boxes]


def obstacles(land: Land, area: Box) -> list[Box]:
    """The solid boxes that may meet an area. Land that is not ready is a wall of endless height."""
    found: list[Box] = []
    get, heights = land.get, range(floor(area[2] - 0.5), floor(area[5]) + 1)  # fences reach up
    for x in range(floor(area[0]), floor(area[3]) + 1):
        for y in range(floor(area[1]), floor(area[4]) + 1):
            if not land.ready(x, y):
                found.append((x, y, -math.inf, x + 1, y + 1, math.inf))
                continue
            for z in heights:
                if (state := get(x, y, z)).boxes:
                    found += boxes_at(state, x, y, z)
    return found


def _slide(box: list[float], walls: list[Box], axis: int, wanted: float) -> float:
    """Move `box` as far along one axis as it can go, and return how far that was."""
    if not wanted:
        return 0.0
    u, v = (axis + 1) % 3, (axis + 2) % 3
    for wall in walls:
        if (
            box[u] < wall[u + 3]
            and wall[u] < box[u + 3]
            and box[v] < wall[v + 3]
            and wall[v] < box[v + 3]
        ):
            if wanted > 0 and box[axis + 3] <= wall[axis] + SKIN:
                wanted = min(wanted, wall[axis] - box[axis + 3] - SKIN)
            elif wanted < 0 and box[axis] >= wall[axis + 3] - SKIN:
                wanted = max(wanted, wall[axis + 3] - box[axis] + SKIN)
    box[axis] += wanted
    box[axis + 3] += wanted
    return wanted


class Body:
    """Its position is the middle of its feet."""

    def __init__(self, position: Vector, radius: float, height: float) -> None:
        self.x, self.y, self.z = self.previous = position
        self.radius, self.height = radius, height
        self.vx = self.vy = self.vz = 0.0
        self.grounded = self.blocked = False  # on something; stopped sideways

    @property
    def position(self) -> Vector:
        return self.x, self.y, self.z

    @property
    def cell(self) -> Cell:
        return floor(self.x), floor(self.y), floor(self.z + 0.01)

    @property
    def box(self) -> Box:
        x, y, z, radius = self.x, self.y, self.z, self.radius
        return x - radius, y - radius, z, x + radius, y + radius, z + self.height

    def put(self, position: Vector) -> None:
        self.x, self.y, self.z = self.previous = position
        self.vx = self.vy = self.vz = 0.0
        self.grounded = False

    def between(self, share: float) -> Vector:
        """Where to draw it, this far from its last step to its present one."""
        x, y, z = self.previous
        return x + (self.x - x) * share, y + (self.y - y) * share, z + (self.z - z) * share

    def fits(self, land: Land, dx: float = 0, dy: float = 0, dz: float = 0) -> bool:
        x0, y0, z0, x1, y1, z1 = self.box
        box = (x0 + dx, y0 + dy, z0 + dz + SKIN, x1 + dx, y1 + dy, z1 + dz)
        return not any(overlaps(box, wall) for wall in obstacles(land, box))

    def on_ready_land(self, land: Land) -> bool:
        x0, y0, _, x1, y1, _ = self.box
        return all(land.ready(x, y) for x in (x0, x1) for y in (y0, y1))

    def squeeze_out(self, land: Land) -> None:
        """From inside a block: aside if there is room, as when a door swings into it; else up."""
        nudges = ((x * gap, y * gap) for gap in (0.1, 0.25, 0.5, 0.85) for x, y in SIDEWAYS)
        dx, dy = next((nudge for nudge in nudges if self.fits(land, *nudge)), (0, 0))
        self.put((self.x + dx, self.y + dy, self.z if dx or dy else floor(self.z) + 1))

    def fall(self, dt: float) -> None:
        self.vz = max(-TERMINAL_SPEED, self.vz - GRAVITY * dt)

    def move(self, land: Land, dt: float) -> None:
        """Go by the velocity, sliding along walls and stepping up low ledges."""
        self.previous = self.position
        dx, dy, dz = self.vx * dt, self.vy * dt, self.vz * dt
        x0, y0, z0, x1, y1, z1 = box = [*self.box]
        reach = (x0 + min(dx, 0), y0 + min(dy, 0), z0 + min(dz, 0))
        walls = obstacles(
            land, (*reach, x1 + max(dx, 0), y1 + max(dy, 0), z1 + max(dz, STEP_HEIGHT))
        )
        if _slide(box, walls, 2, dz) != dz:
            self.grounded, self.vz = dz < 0, 0.0
        else:
            self.grounded = False
        stepped = box.copy()
        went = _slide(box, walls, 0, dx), _slide(box, walls, 1, dy)
        if went != (dx, dy) and self.grounded:
            rise = _slide(stepped, walls, 2, STEP_HEIGHT)
            higher = _slide(stepped, walls, 0, dx), _slide(stepped, walls, 1, dy)
            if math.hypot(*higher) > math.hypot(*went) + 4 * SKIN:
                _slide(stepped, walls, 2, -rise)
                box, went = stepped, higher
        self.blocked = went != (dx, dy)
        self.vx, self.vy = self.vx * (went[0] == dx), self.vy * (went[1] == dy)
        self.x, self.y, self.z = self.x + went[0], self.y + went[1], box[2]
