"""What works by being held or worn, and the grapple's pull."""

import math
from typing import Any

import msgspec

from game.sandbox.common.clock import TICK
from game.sandbox.common.movement import JUMP
from game.sandbox.common.player import FULL_BREATH, HOTBAR, WORN
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.rays import cast
from game.sandbox.world.actor import Actor
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.drops import MAGNET, fly_to
from game.sandbox.world.realm import Realm, System, Use

DRIFT, PULL, ATTRACTION = 2.2, 20.0, 12.0  # blocks a second
LEAP = 1.4  # times the speed of a jump
ROPE, LODESTONE_REACH = 32, 10
LONGEST_PULL = 2.5  # seconds


class _Hook(msgspec.Struct):
    point: Vector
    seconds: float = 0.0  # for which it has pulled


class Charms(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._hooks: dict[int, _Hook] = {}  # by actor
        self._leaping: set[int] = set()

    def hook(self, actor: Actor, point: Vector) -> None:
        self._hooks[actor.id] = _Hook(point)

    def tick_actor(self, actor: Actor) -> None:
        realm, me, motion, body = self.realm, actor.character, actor.motion, actor.body
        held = actor.item.groups
        if hook := self._hooks.get(actor.id):
            self._pull(actor, hook)
        elif "parachutes" in held and body.vz < -DRIFT and not motion.flying:
            body.vz, motion.fallen = -DRIFT, 0.0
        if "attracting" in held or actor.traits.magnet:
            self._attract(actor)
        if me.breath < FULL_BREATH and any(
            stack and "gills" in realm.items[stack.item].groups for stack in me.bag[:HOTBAR]
        ):
            me.breath = FULL_BREATH
        boots, rising = me.worn[WORN.index("feet")], 0.8 * JUMP < body.vz <= JUMP
        springy = boots and "leaping" in realm.items[boots.item].groups
        if rising and springy and not (actor.id in self._leaping or motion.flying or hook):
            self._leaping.add(actor.id)
            body.vz *= LEAP
        elif body.vz <= 0:
            self._leaping.discard(actor.id)

    def _pull(self, actor: Actor, hook: _Hook) -> None:
        body, (x, y, z) = actor.body, hook.point
        hook.seconds += TICK
        gap = (x - body.x, y - body.y, z - body.z - 0.5)
        length = math.hypot(*gap)
        actor.motion.fallen = 0.0
        lets_go = actor.motion.sneaking or actor.character.death
        if length < 1.5 or hook.seconds > LONGEST_PULL or lets_go:
            del self._hooks[actor.id]
            body.vx, body.vy, body.vz = 0.2 * body.vx, 0.2 * body.vy, JUMP  # and over the ledge
            return
        body.vx, body.vy, body.vz = (PULL * part / length for part in gap)
        body.vz += 1.5
        body.grounded = False

    def _attract(self, actor: Actor) -> None:
        for drop in self.realm.entities.near(actor.body.position, LODESTONE_REACH, Drop):
            away = math.dist(drop.body.position, actor.body.position)
            if drop.age > 0 and MAGNET - 1 < away < LODESTONE_REACH:
                fly_to(self.realm.land, drop, actor.motion.eye, ATTRACTION)


class Grapple(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        eye, ray = actor.motion.eye, actor.motion.ray
        hit = cast(realm.land, eye, ray, ROPE)
        if not (hit and hit.distance and realm.land.ready(*hit.cell[:2])):
            actor.emit(notice("out_of_reach"))
            return False
        realm.system(Charms).hook(actor, hit.point)
        actor.wear_out()
        actor.emit(Sound("toss"), Sound("dig", "metal", hit.point))
        for along in range(2, math.floor(hit.distance) + 1):
            x, y, z = (start + along * part for start, part in zip(eye, ray, strict=True))
            actor.emit(Burst((x, y, z), "twist #c4a868", 2, 0, True))
        return True
