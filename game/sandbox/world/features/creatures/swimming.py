"""How minds get about under water."""

import math

from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.world.features.creatures.fighting import BUBBLES, Fighter
from game.sandbox.world.features.creatures.mind import Plan, ticks


class Swimming(Fighter):
    """It cruises through open water, and turns back from the shore."""

    def is_water(self, point: Vector) -> bool:
        state = self.realm.land.get(*map(math.floor, point))
        return state.fluid == "water" and not state.boxes

    @property
    def actor_swims(self) -> bool:
        x, y, z = self.actor.body.position
        return self.is_water((x, y, z + 0.5))

    def open_water(self, heading: float, blocks: float, rise: float = 0) -> Vector | None:
        """A point in the water about that way, or failing that any way."""
        x, y, z = self.me.middle
        for spread, share in ((35, 1), (80, 0.7), (180, 0.5), (180, 0.25)):
            dx, dy, _ = direction(heading + self.rng.uniform(-spread, spread))
            dx, dy, dz = dx * blocks * share, dy * blocks * share, rise + self.rng.uniform(-1, 1)
            if all(self.is_water((x + dx * s, y + dy * s, z + dz * share)) for s in (0.5, 1)):
                return x + dx, y + dy, self.me.body.z + dz * share
        return None

    def cruise(self, pace: float = 1, rise: float = 0) -> Plan:
        if goal := self.open_water(self.me.heading, 6, rise):
            yield from self.go_to(goal, pace, near=0.8, seconds=4)
        yield

    def dart_from(self, source: Vector, pace: float = 3) -> Plan:
        body = self.me.body
        away = math.degrees(math.atan2(source[0] - body.x, body.y - source[1]))
        if goal := self.open_water(away, 7):
            yield from self.go_to(goal, pace, near=1, seconds=1.5)
        yield

    def leap(self, speed: float) -> Plan:
        """Out of the water and in again, if the surface is near and there is water to land in."""
        me, (x, y, z) = self.me, self.me.middle
        landing = self.ahead(3)
        if self.is_water((x, y, z + 3)) or not self.is_water((*landing[:2], z)):
            return
        for _ in ticks(2):
            if not self.is_water((me.body.x, me.body.y, me.middle[2] + 0.7)):
                dx, dy, _z = direction(me.heading)
                me.body.vx, me.body.vy, me.body.vz = 3 * dx, 3 * dy, speed
                self.realm.emit(Sound("splash", at=me.eye, volume=0.5), Burst(me.eye, BUBBLES, 12))
                break
            me.wish = (0, 0, 2.5)
            yield
        yield from self.wait(0.3)

    def pastime(self) -> Plan:
        return self.cruise()

    def struck(self, source: Vector) -> None:
        self.do(self.dart_from(source))


class Fish(Swimming):
    """Out of the water it can only flop about."""

    def tick(self) -> None:
        me, body = self.me, self.me.body
        if me.swimming:
            super().tick()
        elif not body.grounded:
            me.wish = (body.vx, body.vy, 0)
        elif me.ticks % 12 == 0:
            me.threat, me.heading = None, self.rng.uniform(0, 360)
            body.vx, body.vy, _ = (2 * part for part in direction(me.heading))
            me.jump(4.5)
            self.realm.emit(Sound("step", "water", me.middle, 0.5))
