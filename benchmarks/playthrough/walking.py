"""Following paths: walking, swimming, digging, bridging and climbing."""

import contextlib
import itertools
import math
from collections.abc import Callable

from benchmarks.playthrough.avatar import Avatar, StuckError
from benchmarks.playthrough.paths import Goal, Planner, Step, floor_height, near, stages
from game.sandbox.common.clock import STEP
from game.sandbox.common.movement import EYE
from game.sandbox.common.player import RADIUS
from game.sandbox.voxels.arrays import DOWN, UP, Cell, beside
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import cast

PATIENCE = 8  # plans in a row that bring it no nearer
STEP_SECONDS = 2.5
ARM = 3.0  # blocks; what is dug further off is not picked up


class Walker:
    def __init__(self, avatar: Avatar) -> None:
        self._avatar = avatar
        self._shunned: dict[Cell, float] = {}  # where steps have failed
        self.interrupt: Callable[[], bool] = bool  # asked between steps; true if it did something

    def here(self) -> Cell:
        """The cell of its feet. On an edge, that is the one with the floor."""
        avatar, body = self._avatar, self._avatar.body
        avatar.wait(2, lambda: body.grounded or avatar.actor.motion.swimming)
        if not body.grounded:
            return math.floor(body.x), math.floor(body.y), math.floor(body.z + 0.4)
        z, offsets = math.ceil(body.z - 0.01), itertools.product((0, -RADIUS, RADIUS), repeat=2)
        cells = [(math.floor(body.x + dx), math.floor(body.y + dy), z) for dx, dy in offsets]
        return next((cell for cell in cells if avatar.block(beside(cell, DOWN)).boxes), cells[0])

    def planner(self) -> Planner:
        avatar = self._avatar
        builds = bool(avatar.filler())
        return Planner(
            avatar.realm.land.get, avatar.dig_seconds, builds=builds, shunned=self._shunned
        )

    def go(self, goal: Goal) -> None:
        nearest, tries = math.inf, 0
        while not goal.reached(here := self.here()):
            if goal.distance(here) < nearest:
                nearest, tries = goal.distance(here), 0
            if (tries := tries + 1) > PATIENCE or not (steps := self.planner().route(here, goal)):
                raise StuckError(f"no way on from {here}")
            for step, following in itertools.zip_longest(steps, steps[1:]):
                if self.interrupt():
                    tries -= 1
                    break
                if not self._take(step, following):
                    self._shunned[step.to] = 2 * self._shunned.get(step.to, 1)
                    break

    def reach(self, cell: Cell) -> None:
        """Get to where that block is in sight and at arm's length, but not underfoot."""
        land, target = self._avatar.realm.land, middle(cell)

        def reached(at: Cell) -> bool:
            eye = at[0] + 0.5, at[1] + 0.5, at[2] + EYE
            if (away := math.dist(eye, target)) > ARM or (at[:2] == cell[:2] and at[2] >= cell[2]):
                return False
            if 1 in (math.dist(at, cell), math.dist(beside(at, UP), cell)):
                return True
            x, y, z = ((to - start) / away for start, to in zip(eye, target, strict=True))
            hit = cast(land, eye, (x, y, z), away - 0.1, solid_only=True)
            return not hit or hit.cell == cell

        self.go(Goal(near(cell).distance, reached))
        self.stop()

    def travel(self, end: Cell) -> None:
        """Over the surface, to somewhere above or near that cell."""
        for x, y, z in stages(self._avatar.realm.terrain, self.here(), end):

            def distance(at: Cell, x: int = x, y: int = y, z: int = z) -> float:
                return math.dist(at[:2], (x, y)) + max(0, z - 4 - at[2])

            with contextlib.suppress(StuckError):  # the next stage may be easier
                self.go(Goal(distance, lambda at: distance(at) < 7))

    def dive(self) -> None:
        """Straight down to the bed, as fast as it can swim."""
        avatar = self._avatar
        avatar.wait(3)
        while not avatar.body.grounded:
            avatar.heading, avatar.pitch = (avatar.heading + 90) % 360, -90
            avatar.step(forward=1, sprint=True, jump=False)

    def stop(self) -> None:
        """In the middle of its cell."""
        self._move(self.here(), stops=True)

    def _take(self, step: Step, following: Step | None) -> bool:
        avatar, floor = self._avatar, beside(step.to, DOWN)
        for cell in step.digs:
            while avatar.block(cell).boxes:
                if not avatar.dig(cell):
                    return False
                if avatar.block(beside(cell, UP)).block.behaviour == "falling":
                    avatar.wait(0.5)
        if step.builds and not avatar.block(floor).boxes and not self._build(floor):
            return False
        feet = avatar.block(step.to)
        if feet.boxes or feet.block.harm or not (floor_height(avatar.block(floor)) or feet.fluid):
            return False
        runs_on = following and following.to[2] >= step.to[2] and following[1:] == ((), False)
        return self._move(step.to, stops=not runs_on)

    def _build(self, floor: Cell) -> bool:
        """Under itself, at the top of a jump; or ahead, leaning over the edge."""
        avatar, body, (x, y, z) = self._avatar, self._avatar.body, middle(floor)
        if not (filler := avatar.filler()):
            return False
        if not (avatar.block(floor).block.replaceable or avatar.dig(floor)):
            return False
        if body.z < z:
            avatar.wait(1, lambda: body.z > z + 0.55, jump=True)
        else:
            lean = avatar.push(x - body.x, y - body.y)
            avatar.wait(1.5, lambda: math.dist((x, y), (body.x, body.y)) < 0.4, sneak=True, **lean)
        return avatar.put(filler, floor)

    def _move(self, cell: Cell, *, stops: bool) -> bool:
        avatar, body, motion = self._avatar, self._avatar.body, self._avatar.actor.motion
        x, y, _ = middle(cell)
        wet, drops = bool(avatar.block(cell).fluid), cell[2] < body.z - 1.5
        z = cell[2] - 1 + (1 if wet else floor_height(avatar.block(beside(cell, DOWN))))
        for _ in range(round(STEP_SECONDS / STEP)):
            away, rise = math.dist((x, y), (body.x, body.y)), z - body.z
            level = -0.95 < rise < 0.4 if wet else abs(rise) < 0.3 and (body.grounded or not stops)
            if level and away < (0.19 if stops and not wet else 0.45):
                return True
            if away > 0.5:
                avatar.face((x, y, motion.eye[2]))
            hurries = not (stops or drops) and away > 0.45
            gain, brake = (9, 0) if hurries else (4, 0.1 if body.grounded else 0.3)
            east, north = (
                gain * (x - body.x) - brake * body.vx,
                gain * (y - body.y) - brake * body.vy,
            )
            sinks = motion.swimming and rise < -0.9
            jumps = not sinks if motion.swimming else rise > 0.55 and away < 1.4
            avatar.step(**avatar.push(east, north), sprint=hurries, jump=jumps, sneak=sinks)
        return False
