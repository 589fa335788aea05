"""What works by being held or worn, and the grapple's pull."""

import math
from typing import Any

from game.sandbox.sim.body import Vector
from game.sandbox.sim.drops import MAGNET, Drops
from game.sandbox.sim.events import Burst, Notice, Sound
from game.sandbox.sim.hooks import TICK, System, Use
from game.sandbox.sim.player import FULL_BREATH, HOTBAR, WORN
from game.sandbox.sim.raycast import cast
from game.sandbox.sim.simulation import Simulation
from game.sandbox.sim.walking import JUMP

DRIFT, PULL, ATTRACTION = 2.2, 20.0, 12.0  # blocks a second
LEAP = 1.4  # times the speed of a jump
ROPE, LODESTONE_REACH = 32, 10
LONGEST_PULL = 2.5  # seconds


class Charms(System):
    def __init__(self, sim: Simulation, saved: Any) -> None:
        super().__init__(sim, saved)
        self._hook: Vector | None = None
        self._pulled = 0.0
        self._leaping = False

    def hook(self, point: Vector) -> None:
        self._hook, self._pulled = point, 0.0

    def tick(self) -> None:
        sim, player, body = self.sim, self.sim.player, self.sim.body
        held = sim.hands.item.groups
        if self._hook:
            self._pull(self._hook)
        elif "parachutes" in held and body.vz < -DRIFT and not player.flying:
            body.vz, player.fallen = -DRIFT, 0.0
        if "attracting" in held:
            self._attract()
        if player.breath < FULL_BREATH and any(
            stack and "gills" in sim.items[stack.item].groups for stack in player.bag[:HOTBAR]
        ):
            player.breath = FULL_BREATH
        boots, rising = player.worn[WORN.index("feet")], 0.8 * JUMP < body.vz <= JUMP
        if rising and not self._leaping and boots and "leaping" in sim.items[boots.item].groups:
            self._leaping = not (player.flying or self._hook)
            body.vz *= LEAP if self._leaping else 1
        self._leaping &= body.vz > 0

    def _pull(self, hook: Vector) -> None:
        sim, body = self.sim, self.sim.body
        self._pulled += TICK
        gap = (hook[0] - body.x, hook[1] - body.y, hook[2] - body.z - 0.5)
        length = math.hypot(*gap)
        sim.player.fallen = 0.0
        if length < 1.5 or self._pulled > LONGEST_PULL or sim.walking.sneaking or sim.player.death:
            self._hook = None
            body.vx, body.vy, body.vz = 0.2 * body.vx, 0.2 * body.vy, JUMP  # and over the ledge
            return
        body.vx, body.vy, body.vz = (PULL * part / length for part in gap)
        body.vz += 1.5
        body.grounded = False

    def _attract(self) -> None:
        sim = self.sim
        for drop in sim.system(Drops).near(LODESTONE_REACH):
            away = math.dist(drop.body.position, sim.body.position)
            if drop.age > 0 and MAGNET - 1 < away < LODESTONE_REACH:
                drop.fly_to(sim.land, sim.walking.eye, ATTRACTION)


class Grapple(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        eye, ray = sim.walking.eye, sim.hands.ray
        hit = cast(sim.land, eye, ray, ROPE)
        if not (hit and hit.distance and sim.land.ready(*hit.cell[:2])):
            sim.emit(Notice("够不着"))
            return False
        sim.system(Charms).hook(hit.point)
        sim.vitals.wear_out(sim.player.held)
        sim.emit(Sound("toss"), Sound("dig", "metal", hit.point))
        for along in range(2, math.floor(hit.distance) + 1):
            x, y, z = (start + along * part for start, part in zip(eye, ray, strict=True))
            sim.emit(Burst((x, y, z), "twist #c4a868", 2, 0, True))
        return True
