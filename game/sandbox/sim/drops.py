"""Items lying on the ground, and flying to the player."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.sandbox.sim.body import Body, Vector
from game.sandbox.sim.bounds import Number, Place
from game.sandbox.sim.events import Sound
from game.sandbox.sim.hooks import TICK, System
from game.sandbox.sim.inventory import Slot, Stack, room, stow
from game.sandbox.sim.raycast import in_sight
from game.sandbox.world.chunks import Land

if TYPE_CHECKING:
    from game.sandbox.sim.simulation import Simulation

MAGNET, GRAB = 3.2, 0.9  # blocks from the player's middle
MAGNET_SPEED = 9.0
MERGE = 1.2
ACTIVE = 64  # further than this from the player, drops wait unchanged
LIFETIME = 1800  # seconds, counted only while active, and while the item's pack is there
Saved = list[tuple[Stack, Place, Number]]


class Drop:
    def __init__(self, stack: Stack, position: Vector, age: float) -> None:
        self.stack, self.age = stack, age  # a negative age is time until it can be picked up
        self.body = Body(position, 0.125, 0.25)

    @property
    def middle(self) -> Vector:
        return self.body.x, self.body.y, self.body.z + self.body.height / 2

    def fly_to(self, land: Land, goal: Vector, speed: float) -> bool:
        """One tick's flight towards a point, if nothing is in between."""
        body, start = self.body, self.middle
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

    def __init__(self, sim: "Simulation", saved: Saved | None) -> None:
        super().__init__(sim, saved)
        self.all = [Drop(*each) for each in saved or []]
        self._turn = 0

    def add(self, stack: Stack, position: Vector, thrown: Vector | None) -> None:
        roll = self.sim.random.uniform
        drop = Drop(stack, position, -1.5 if thrown else -0.25)
        drop.body.vx, drop.body.vy, drop.body.vz = thrown or (roll(-1, 1), roll(-1, 1), roll(2, 4))
        self.all.append(drop)

    def near(self, distance: float) -> Iterator[Drop]:
        x, y, _ = self.sim.body.position
        return (
            d for d in self.all if abs(d.body.x - x) < distance and abs(d.body.y - y) < distance
        )

    def tick(self) -> None:
        self._turn += 1
        for number, drop in enumerate(tuple(self.near(ACTIVE))):
            body = drop.body
            if not self.sim.land.ready(body.x, body.y):
                continue
            drop.age += TICK * (drop.age <= 0 or drop.stack.item in self.sim.items)
            if drop.age > LIFETIME or body.z < -32:
                self.all.remove(drop)
            elif drop.age > 0 and self._attract(drop):
                continue
            elif not body.grounded or (self._turn + number) % 8 == 0:  # at rest, only now and then
                self._tumble(drop)
            else:
                body.previous = body.position

    def _attract(self, drop: Drop) -> bool:
        sim, body, player = self.sim, drop.body, self.sim.player
        chest = (sim.body.x, sim.body.y, sim.body.z + 0.8)
        distance = math.dist(body.position, chest)
        if distance > MAGNET or player.death:
            return False
        if not any(room(slot, drop.stack, sim.items) for slot in player.bag_slots):
            return False
        goals = (chest, sim.walking.eye)  # out of a hole, only the eye may be in sight
        if distance > GRAB:
            return any(drop.fly_to(sim.land, goal, MAGNET_SPEED) for goal in goals)
        if not any(in_sight(sim.land, drop.middle, goal) for goal in goals):
            return False
        sim.emit(Sound("pickup", volume=0.5))
        if left := stow(drop.stack, player.bag_slots, sim.items):
            drop.stack = left
        else:
            self.all.remove(drop)
        return True

    def _tumble(self, drop: Drop) -> None:
        body, land = drop.body, self.sim.land
        was_grounded = body.grounded
        if land.get(*body.cell).liquid:
            body.vx, body.vy, body.vz = 0.8 * body.vx, 0.8 * body.vy, min(1.0, 0.7 * body.vz + 0.5)
        else:
            body.fall(TICK)
        body.move(land, TICK)
        if body.grounded:
            body.vx = body.vy = 0.0
            if not was_grounded:
                self._merge(drop)

    def _merge(self, drop: Drop) -> None:
        stack, sim = drop.stack, self.sim
        for other in self.all:
            if (
                other.stack.item == stack.item
                and other is not drop
                and math.dist(other.body.position, drop.body.position) < MERGE
                and room(Slot([other.stack], 0), stack, sim.items) >= stack.count
                and in_sight(sim.land, drop.middle, other.middle)
            ):
                other.stack = Stack(stack.item, other.stack.count + stack.count, stack.wear)
                other.age = min(other.age, drop.age)
                self.all.remove(drop)
                return

    def snapshot(self) -> Saved:
        return [(drop.stack, drop.body.position, drop.age) for drop in self.all]
