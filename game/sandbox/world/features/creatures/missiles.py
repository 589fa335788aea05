"""Things in flight: arrows, and whatever monsters throw."""

import math
from typing import Annotated

import msgspec
from msgspec.structs import replace

from game.sandbox.common.bounds import Place, Text
from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import Cause
from game.sandbox.protocol.events import Burst, Landed, Sound
from game.sandbox.protocol.views import MissileView
from game.sandbox.voxels.body import Body, Vector
from game.sandbox.voxels.rays import cast, enter_box
from game.sandbox.voxels.shapes import Box
from game.sandbox.world.actor import Actor
from game.sandbox.world.blows import Blow
from game.sandbox.world.entities import Entity
from game.sandbox.world.features.creatures.mind import wound
from game.sandbox.world.melee import deal
from game.sandbox.world.realm import Realm, System

LIFETIME = 8.0  # seconds
STUCK_SECONDS = 1.5  # an arrow stands where it struck, and then falls as an item
GIRTH = 0.15  # a near miss counts

Small = Annotated[float, msgspec.Meta(ge=-1000, le=1000)]
Sparks = Annotated[str, msgspec.Meta(max_length=13, pattern="^(grain #[0-9a-f]{6})?$")]


class Flight(msgspec.Struct):
    """What is saved of a missile."""

    model: Text
    position: Place
    velocity: tuple[Small, Small, Small]
    damage: Small
    thrower: Text = ""  # a monster or a trap; it hurts only actors. Without one, only creatures.
    gravity: Small = 0
    burst: Sparks = ""  # a texture recipe, for the sparks that it trails and ends in
    item: Text = ""  # what can be picked up where it lands
    seconds: Small = LIFETIME  # left
    stuck: bool = False
    level: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 0  # of the bow


class Missile(Entity):
    def __init__(self, flight: Flight, archer: Actor | None = None) -> None:
        self.flight, self.archer, self.body = flight, archer, Body(flight.position, 0, 0)

    def view(self) -> MissileView:
        body, flight = self.body, self.flight
        return MissileView(self.id, body.previous, body.position, flight.model, flight.velocity)


Saved = Annotated[list[Flight], msgspec.Meta(max_length=10_000)]


def aim(start: Vector, goal: Vector, speed: float, gravity: float = 0) -> Vector:
    """The velocity that takes a missile there."""
    seconds = math.dist(start, goal) / speed or TICK
    dx, dy, dz = ((there - here) / seconds for here, there in zip(start, goal, strict=True))
    return dx, dy, dz + gravity * seconds / 2


def _widened(box: Box) -> Box:
    x0, y0, z0, x1, y1, z1 = box
    return x0 - GIRTH, y0 - GIRTH, z0 - GIRTH, x1 + GIRTH, y1 + GIRTH, z1 + GIRTH


class Missiles(System):
    key, record = "missiles", Saved

    def __init__(self, realm: Realm, saved: Saved | None) -> None:
        super().__init__(realm, saved)
        for flight in saved or []:
            realm.entities.add(Missile(flight))

    def tick(self) -> None:
        for missile in self.realm.entities.of(Missile):
            missile.flight.seconds -= TICK
            if missile.flight.seconds <= 0:
                self._end(missile)
            elif not missile.flight.stuck:
                self._fly(missile)
            missile.body.glide(missile.flight.position)

    def _fly(self, missile: Missile) -> None:
        realm, flight = self.realm, missile.flight
        (x, y, z), (vx, vy, vz) = flight.position, flight.velocity
        flight.velocity = vx, vy, (vz := vz - flight.gravity * TICK)
        if not (speed := math.hypot(vx, vy, vz)):
            return
        ray = dx, dy, dz = vx / speed, vy / speed, vz / speed
        wall = cast(realm.land, flight.position, ray, speed * TICK, solid_only=True)
        reach = max(0.0, wall.distance - 0.1) if wall else speed * TICK
        struck = self._strike(missile, ray, reach)
        flight.position = x + dx * reach, y + dy * reach, z + dz * reach
        if struck or (wall and flight.burst):
            flight.item = ""
            self._end(missile)
        elif wall:
            flight.stuck, flight.seconds = True, STUCK_SECONDS
            realm.emit(Sound("dig", wall.state.block.sound, wall.point))
        elif flight.burst and round(flight.seconds / TICK) % 3 == 0:
            realm.emit(Burst((x, y, z), flight.burst, 1, 0.4, True))

    def _strike(self, missile: Missile, ray: Vector, reach: float) -> bool:
        realm, flight, (x, y, z) = self.realm, missile.flight, missile.flight.position
        source = (x - 2 * ray[0], y - 2 * ray[1], z)

        def entry(*boxes: Box) -> float:
            found = (enter_box(flight.position, ray, _widened(box)) for box in boxes)
            return min((each[0] for each in found if each), default=math.inf)

        if flight.thrower:
            victim = min(realm.actors, key=lambda actor: entry(actor.body.box))
            if hits := entry(victim.body.box) <= reach:
                if flight.thrower in realm.blocks.declared:
                    victim.hurt(flight.damage, Cause("trap", flight.thrower), source=source)
                else:
                    wound(realm, victim, flight.thrower, flight.damage, source)
            return hits
        ride = missile.archer.motion.ride if missile.archer else None  # they shoot from within it
        nearby = realm.targets_near(flight.position, reach + 4)
        nearby = [each for each in nearby if not ride or each.body is not ride.body]
        first = min(nearby, key=lambda target: entry(*target.hit_boxes), default=None)
        if first is None or entry(*first.hit_boxes) > reach:
            return False
        archer = missile.archer if missile.archer in realm.actors else None
        if archer:
            deal(realm, archer, first, Blow(flight.damage, source, level=flight.level, ranged=True))
            archer.emit(Sound("bullseye", volume=0.5), Landed(1))
        else:
            first.hit(flight.damage, source, None)
        return True

    def _end(self, missile: Missile) -> None:
        flight = missile.flight
        self.realm.entities.remove(missile)
        if flight.burst:
            self.realm.emit(Burst(flight.position, flight.burst, 10, 2, True))
        if flight.item:
            self.realm.drop(Stack(flight.item), flight.position)

    def snapshot(self) -> Saved:
        return [replace(each.flight) for each in self.realm.entities.of(Missile)]
