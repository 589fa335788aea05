"""How a beast too big for paths gets through a wood: through the leaves, and round the trunks."""

import math
from itertools import product

from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Body, Vector, lerp
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.rays import cast

FEELER, STEP_UP, PEEK = 1.3, 1.05, 0.1  # blocks
TURNS = (35, 65, 90)  # degrees
LONGEST_DETOUR = 40  # ticks; what takes longer is a wall, and is climbed


def _gives_way(state: State) -> bool:
    wild = state.is_a("leaves") and not state.props.get("placed")
    return wild or state.id == "bamboo"


class Woods:
    def __init__(self, land: Land) -> None:
        states = land.blocks.states.values()
        self._land, self.foliage = land, frozenset(filter(_gives_way, states))
        self._trees = self.foliage | {state for state in states if state.is_a("logs")}
        self._side, self._detour = 1, 0

    def _ground(self, x: int, y: int, z: int) -> int:
        while z > 0:
            below = self._land.get(x, y, z - 1)
            if below.fluid or (below.boxes and below not in self.foliage):
                break
            z -= 1
        return z

    def footing(self, x: int, y: int) -> tuple[Vector, bool]:
        """Where it would stand there, under any leaves; and whether that is on dry ground."""
        roofs = self._land.roofs(x - 1, y - 1, 3)
        z, column, row = max(
            (self._ground(x + dx, y + dy, int(roofs[dy + 1, dx + 1])), x + dx, y + dy)
            for dx, dy in product((-1, 0, 1), repeat=2)
        )
        below = self._land.get(column, row, z - 1)
        return (x + 0.5, y + 0.5, float(z)), not (below.fluid or below in self._trees)

    def in_sight(self, start: Vector, end: Vector) -> bool:
        """Whether nothing but foliage lies between two points."""
        away, passed = math.dist(start, end) or 1.0, 0.0
        dx, dy, dz = ((there - here) / away for here, there in zip(start, end, strict=True))
        while passed < away:
            origin = lerp(start, end, passed / away)
            hit = cast(self._land, origin, (dx, dy, dz), away - passed, solid_only=True)
            if not hit or hit.state not in self.foliage:
                return not hit
            passed += hit.distance + PEEK
        return True

    def _is_open(self, body: Body, angle: float, through: frozenset[State]) -> bool:
        probe = Body(body.position, body.radius, body.height)
        probe.through = through
        dx, dy = FEELER * math.cos(angle), FEELER * math.sin(angle)
        return any(probe.fits(self._land, dx, dy, rise) for rise in (0.05, STEP_UP))

    def way_to(self, body: Body, goal: Vector) -> Vector:
        """The goal, or a point beside the trunk that stands in the way."""
        angle = math.atan2(goal[1] - body.y, goal[0] - body.x)
        if self._is_open(body, angle, self.foliage) or not self._is_open(body, angle, self._trees):
            self._detour = max(0, self._detour - 1)
            return goal
        self._detour = min(2 * LONGEST_DETOUR, self._detour + 1)
        sides = (self._side, -self._side) if self._detour < LONGEST_DETOUR else ()
        for side, turn in product(sides, TURNS):
            if self._is_open(body, aside := angle + side * math.radians(turn), self.foliage):
                self._side = side
                return body.x + 3 * math.cos(aside), body.y + 3 * math.sin(aside), body.z
        return goal
