"""Boxes that move through the land without passing into it."""

import itertools
import math
from collections.abc import Callable
from math import floor

import numpy as np

from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.shapes import Box

Vector = tuple[float, float, float]

GRAVITY = 28.0  # blocks a second, a second
TERMINAL_SPEED = 60.0
STEP_HEIGHT = 0.6
ESCAPE = 1.5  # blocks; a body is never moved further along an axis to free it
SKIN = 1e-6  # keeps a body from touching what stopped it; doubles hold this at the world's edge


def middle(cell: Cell) -> Vector:
    return cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5


def lerp(start: Vector, end: Vector, share: float) -> Vector:
    x, y, z = start
    return x + (end[0] - x) * share, y + (end[1] - y) * share, z + (end[2] - z) * share


def direction(heading: float, pitch: float = 0) -> Vector:
    """Degrees, as Panda counts them: heading 0 is +y and turns left; pitch is upwards."""
    turn, lift = math.radians(heading), math.radians(pitch)
    return -math.sin(turn) * math.cos(lift), math.cos(turn) * math.cos(lift), math.sin(lift)


def overlaps(one: Box, other: Box) -> bool:
    return all(one[axis] < other[axis + 3] and other[axis] < one[axis + 3] for axis in range(3))


def boxes_at(state: State, x: int, y: int, z: int) -> list[Box]:
    return [(x + a, y + b, z + c, x + d, y + e, z + f) for a, b, c, d, e, f in state.boxes]


def obstacles(land: Land, area: Box, through: frozenset[State] = frozenset()) -> list[Box]:
    """The solid boxes that may meet an area. Land that is not ready is a wall of endless height."""
    found: list[Box] = []
    x0, y0, z0, x1, y1, z1 = area
    heights = range(floor(z0 - 0.5), floor(z1) + 1)  # fences reach up
    for x in range(floor(x0), floor(x1) + 1):
        for y in range(floor(y0), floor(y1) + 1):
            if not land.ready(x, y):
                found.append((x, y, -math.inf, x + 1, y + 1, math.inf))
                continue
            for z, state in land.solids(x, y, heights):
                if state not in through:
                    for a, b, c, d, e, f in state.boxes:
                        found.append((x + a, y + b, z + c, x + d, y + e, z + f))
    return found


def _slide(box: list[float], walls: list[Box], axis: int, wanted: float) -> float:
    """Move `box` as far along one axis as it can go, and return how far that was."""
    if not wanted:
        return 0.0
    u, v = (axis + 1) % 3, (axis + 2) % 3
    u_end, v_end = u + 3, v + 3
    u0, v0, u1, v1 = box[u], box[v], box[u_end], box[v_end]
    for wall in walls:
        if v0 < wall[v_end] and u0 < wall[u_end] and wall[u] < u1 and wall[v] < v1:
            if wanted > 0 and box[axis + 3] <= wall[axis] + SKIN:
                wanted = min(wanted, wall[axis] - box[axis + 3] - SKIN)
            elif wanted < 0 and box[axis] >= wall[axis + 3] - SKIN:
                wanted = max(wanted, wall[axis + 3] - box[axis] + SKIN)
    box[axis] += wanted
    box[axis + 3] += wanted
    return wanted


def _embedding(box: Box, walls: list[Box]) -> list[Box]:
    """The walls that a box is in, rather than against."""
    x0, y0, z0, x1, y1, z1 = box
    x0, y0, z0, x1, y1, z1 = x0 + SKIN, y0 + SKIN, z0 + SKIN, x1 - SKIN, y1 - SKIN, z1 - SKIN
    return [
        w
        for w in walls
        if z0 < w[5] and w[2] < z1 and x0 < w[3] and w[0] < x1 and y0 < w[4] and w[1] < y1
    ]


def _sweep(box: Box, walls: list[Box], offset: Vector, order: tuple[int, ...]) -> Vector:
    """How much of an offset is free. The box's centre never enters even what the box is in."""
    whole, went = [*box], [0.0, 0.0, 0.0]
    centre = [
        (box[axis] + box[axis + 3]) / 2 + side * SKIN for side in (-1, 1) for axis in range(3)
    ]
    for axis in order:
        free = _slide(centre.copy(), walls, axis, offset[axis])
        went[axis] = _slide(centre, walls, axis, _slide(whole, walls, axis, free))
    return went[0], went[1], went[2]


def _in_any(along: list[Array]) -> Array:
    """For every x, y and z of a grid, whether some box has all three. Each axis is [stop, box]."""
    x, y, z = (each.astype(np.float32) for each in along)
    return (y[:, None] * x) @ z.T > 0


def _free_offsets(box: Box, solid: Array, around: Array, reach: float) -> Array:
    """Those at which a box is in nothing `solid`, and on its own side of all `around` it."""
    choices, meets = [], []
    for axis in range(3):
        low, high, centre = box[axis], box[axis + 3], (box[axis] + box[axis + 3]) / 2
        starts, ends = solid[axis], solid[axis + 3]
        # It stays put, or ends against some face.
        stops = np.concatenate((ends - low + 2 * SKIN, starts - high - 2 * SKIN, [0]))
        choices.append(stops := np.unique(stops[np.abs(stops) < reach]))
        lows, highs = low + stops[:, None], high + stops[:, None]
        beyond = (lows >= around[axis + 3] - SKIN) & (centre > around[axis])
        before = (highs <= around[axis] + SKIN) & (centre < around[axis + 3])
        inside = (lows < ends - SKIN) & (highs > starts + SKIN)
        meets.append(np.hstack((inside, ~(beyond | before))))
    rows, columns, layers = np.nonzero(~_in_any(meets))
    return np.column_stack((choices[0][columns], choices[1][rows], choices[2][layers]))


def _way_out(box: Box, walls: list[Box]) -> Vector | None:
    """The shortest move that frees a box. Most are short, so it looks close by first."""
    solid, around, tried = np.array(walls).T, np.array(_embedding(box, walls)).T, 0.0
    for reach, longest in ((ESCAPE / 3, ESCAPE / 3), (ESCAPE, math.inf)):
        offsets = _free_offsets(box, solid, around, reach)
        lengths = np.linalg.norm(offsets, axis=1)
        order = np.argsort(lengths, kind="stable")
        for offset in offsets[order[(tried <= lengths[order]) & (lengths[order] < longest)]]:
            least, most = np.minimum(offset, 0) + box[:3], np.maximum(offset, 0) + box[3:]
            met = ((most + SKIN >= solid[:3].T) & (least - SKIN <= solid[3:].T)).all(axis=1)
            near, (x, y, z) = [*itertools.compress(walls, met.tolist())], offset.tolist()
            for axes in itertools.permutations(range(3)):
                if math.dist(_sweep(box, near, (x, y, z), axes), (x, y, z)) < 4 * SKIN:
                    return x, y, z
        tried = longest
    return None


class Body:
    """Its position is the middle of its feet."""

    through: frozenset[State] = frozenset()  # solid blocks that do not stop it

    def __init__(self, position: Vector, radius: float, height: float) -> None:
        self.x, self.y, self.z = self.previous = position
        self.radius, self.height = radius, height
        self.step_height = STEP_HEIGHT
        self.vx = self.vy = self.vz = 0.0
        self.grounded = self.blocked = False  # on something; stopped sideways
        self._trap: tuple[Box, list[Box]] | None = None  # where no way out was last found
        self._walls: tuple[object, list[Box]] = None, []  # of its last move, and what they are of
        self._rest: object = None  # where its last move left it standing still
        self.on_move: Callable[[], object] = tuple  # keeps the index of entities right

    @property
    def position(self) -> Vector:
        return self.x, self.y, self.z

    @property
    def trapped(self) -> bool:
        """It is in a block, and found no way out when it last tried to move."""
        return self._trap is not None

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
        self.on_move()

    def glide(self, position: Vector) -> None:
        """Go there in one step, through anything."""
        self.previous = self.position
        self.x, self.y, self.z = position
        self.on_move()

    def between(self, share: float) -> Vector:
        """Where to draw it, this far from its last step to its present one."""
        return lerp(self.previous, self.position, share)

    def fits(self, land: Land, dx: float = 0, dy: float = 0, dz: float = 0) -> bool:
        x0, y0, z0, x1, y1, z1 = self.box
        box = (x0 + dx, y0 + dy, z0 + dz, x1 + dx, y1 + dy, z1 + dz)
        return not _embedding(box, obstacles(land, box, self.through))

    def on_ready_land(self, land: Land) -> bool:
        x, y, radius, ready = self.x, self.y, self.radius, land.ready
        x0, y0, x1, y1 = x - radius, y - radius, x + radius, y + radius
        return ready(x0, y0) and ready(x1, y1) and ready(x0, y1) and ready(x1, y0)

    def _walls_within(self, land: Land, reach: float) -> list[Box]:
        x0, y0, z0, x1, y1, z1 = self.box
        area = x0 - reach, y0 - reach, z0 - reach, x1 + reach, y1 + reach, z1 + reach
        return obstacles(land, area, self.through)

    def _shift(self, offset: Vector) -> None:
        self.put((self.x + offset[0], self.y + offset[1], self.z + offset[2]))

    def escape(self, land: Land) -> bool:
        """Get out of whatever it is in. With no free way, it stays until it is dug out."""
        box, walls = trap = self.box, self._walls_within(land, ESCAPE)
        if not _embedding(box, walls):
            self._trap = None
            return True
        way = None if trap == self._trap else _way_out(box, walls)
        self._trap = None if way else trap
        self._shift(way or (0, 0, 0))
        self.grounded = not way  # so that it rests, and looks again only now and then
        return way is not None

    def push(self, land: Land, offset: Vector) -> None:
        """Carry it up to a block along, as far as there is room."""
        self._shift(_sweep(self.box, self._walls_within(land, 1), offset, (0, 1, 2)))

    def fall(self, dt: float) -> None:
        self.vz = max(-TERMINAL_SPEED, self.vz - GRAVITY * dt)

    def move(self, land: Land, dt: float) -> None:
        """Go by the velocity, sliding along walls and stepping up low ledges.

        However a body came to be in a block, its next move is to escape.
        """
        self.previous = x, y, z = self.x, self.y, self.z
        dx, dy, dz = self.vx * dt, self.vy * dt, self.vz * dt
        among = land, land.version, land.deliveries, self.through
        stands = dz < 0 and x + dx == x and y + dy == y
        rest = stands and (x, y, z, self.radius, self.height, among)
        if rest == self._rest:
            self._trap, self.grounded, self.blocked, self.vz = None, True, False, 0.0
            self.on_move()
            return
        x0, y0, z0, x1, y1, z1 = start = self.box
        west, east = (x0 + dx, x1) if dx < 0 else (x0, x1 + dx)
        south, north = (y0 + dy, y1) if dy < 0 else (y0, y1 + dy)
        top = z1 + (dz if dz > self.step_height else self.step_height)
        foot = z0 + dz if dz < 0 else z0
        cells = floor(west), floor(south), floor(foot - 0.5), floor(east), floor(north), floor(top)
        if (cells, among) != self._walls[0]:
            area = west, south, foot, east, north, top
            self._walls = (cells, among), obstacles(land, area, self.through)
        if not (walls := self._walls[1]):
            self._trap, self.grounded, self.blocked = None, False, False
            self.x, self.y, self.z = x + dx, y + dy, z + dz
            self.on_move()
            return
        if _embedding(start, walls):
            self.escape(land)
            return
        self._trap, box = None, [*start]
        if _slide(box, walls, 2, dz) != dz:
            self.grounded, self.vz = dz < 0, 0.0
        else:
            self.grounded = False
        stepped = box.copy()
        went = _slide(box, walls, 0, dx), _slide(box, walls, 1, dy)
        if went != (dx, dy) and self.grounded:
            rise = _slide(stepped, walls, 2, self.step_height)
            higher = _slide(stepped, walls, 0, dx), _slide(stepped, walls, 1, dy)
            if math.hypot(*higher) > math.hypot(*went) + 4 * SKIN:
                _slide(stepped, walls, 2, -rise)
                box, went = stepped, higher
        self.blocked = went != (dx, dy)
        self.vx, self.vy = self.vx * (went[0] == dx), self.vy * (went[1] == dy)
        self.x, self.y, self.z = self.x + went[0], self.y + went[1], box[2]
        if stands and self.grounded and self.z == z:
            self._rest = rest
        self.on_move()
