"""Items lying on the ground, and flying to whoever comes near."""

import itertools
import math

from msgspec.structs import replace

from game.sandbox.common.bounds import Number, Place
from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Slot, Stack, room, stow
from game.sandbox.protocol.events import Sound
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.currents import drift, plunge
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Actor
from game.sandbox.world.entities import Drop
from game.sandbox.world.realm import Feature, Realm, System
from game.sandbox.world.vitals import ABYSS

OVERHEAD = 2.5  # blocks above the feet
MAGNET, GRAB = 3.2, 0.9  # blocks from an actor's middle
MAGNET_SPEED = 9.0
MERGE = 1.2
ACTIVE = 64  # further than this from every actor, drops wait unchanged
LIFETIME = 1800  # seconds, counted only while it is active, unburied, and its pack is there
Saved = list[tuple[Stack, Place, Number]]


def fly_to(land: Land, drop: Drop, goal: Vector, speed: float) -> bool:
    """One tick's flight towards a point, if nothing is in between."""
    body, start = drop.body, drop.middle
    if not in_sight(land, start, goal):
        return False
    gain = speed / max(math.dist(start, goal), speed * TICK)
    body.vx, body.vy, body.vz = ((to - at) * gain for at, to in zip(start, goal, strict=True))
    body.move(land, TICK)
    body.vx = body.vy = body.vz = 0.0
    body.grounded = False
    return True


class Drops(System):
    key, record = "drops", Saved

    def __init__(self, realm: Realm, saved: Saved | None) -> None:
        super().__init__(realm, saved)
        for each in saved or []:
            realm.entities.add(Drop(*each))
        self._turn = 0

    def tick(self) -> None:
        self._turn += 1
        realm, entities = self.realm, self.realm.entities
        around = (entities.near(actor.body.position, ACTIVE, Drop) for actor in realm.actors)
        attracted = set()
        for actor in (
            actor for actor in realm.actors if not actor.character.death and actor.role != "visitor"
        ):
            for drop in entities.near(actor.body.position, MAGNET, Drop):
                if drop.age > 0 and drop not in attracted and self._attract(drop, actor):
                    attracted.add(drop)
        for drop in dict.fromkeys(itertools.chain(*around)):
            body = drop.body
            if drop in attracted or drop not in entities or not realm.land.ready(body.x, body.y):
                continue
            kept = drop.stack.item not in realm.items or body.trapped
            drop.age += TICK * (drop.age <= 0 or not kept)
            if drop.age > LIFETIME or body.z < ABYSS:
                entities.remove(drop)
            elif not body.grounded or (self._turn + drop.id) % 8 == 0:  # at rest, now and then
                self._tumble(drop)
            else:
                body.previous = body.position

    def _attract(self, drop: Drop, actor: Actor) -> bool:
        realm, bag = self.realm, actor.character.bag_slots
        chest = (actor.body.x, actor.body.y, actor.body.z + 0.8)
        distance = math.dist(drop.body.position, chest)
        if distance > MAGNET or not any(room(slot, drop.stack, realm.items) for slot in bag):
            return False
        goals = [chest, eye := actor.motion.eye]  # out of a hole, only the eye may be in sight
        if in_sight(realm.land, eye, overhead := (*chest[:2], actor.body.z + OVERHEAD)):
            goals.append(overhead)  # off a ledge
        if distance > GRAB:
            return any(fly_to(realm.land, drop, goal, MAGNET_SPEED) for goal in goals)
        if not any(in_sight(realm.land, drop.middle, goal) for goal in goals):
            return False
        actor.emit(Sound("pickup", volume=0.5))
        if left := stow(drop.stack, bag, realm.items):
            drop.stack = left
        else:
            realm.entities.remove(drop)
        return True

    def _tumble(self, drop: Drop) -> None:
        body, land = drop.body, self.realm.land
        was_grounded = body.grounded
        if land.get(*body.cell).fluid:
            east, north = drift(land, body.cell)
            body.vx, body.vy = 0.8 * body.vx + 0.2 * east, 0.8 * body.vy + 0.2 * north
            body.vz = min(1.0, 0.7 * body.vz + 0.5 - 0.6 * plunge(land, body.cell))
        else:
            body.fall(TICK)
        body.move(land, TICK)
        if body.grounded:
            body.vx = body.vy = 0.0
            if not (was_grounded or body.trapped):
                self._merge(drop)

    def _merge(self, drop: Drop) -> None:
        stack, realm = drop.stack, self.realm
        for other in realm.entities.near(drop.body.position, MERGE, Drop):
            if (
                other.stack.item == stack.item
                and other is not drop
                and math.dist(other.body.position, drop.body.position) < MERGE
                and room(Slot([other.stack], 0), stack, realm.items) >= stack.count
                and in_sight(realm.land, drop.middle, other.middle)
            ):
                other.stack = replace(stack, count=other.stack.count + stack.count)
                other.age = min(other.age, drop.age)
                realm.entities.remove(drop)
                return

    def snapshot(self) -> Saved:
        return [(d.stack, d.body.position, d.age) for d in self.realm.entities.of(Drop)]


FEATURE = Feature([Drops])
