"""Fireworks: a rising spark, then a ball of stars."""

import math
from typing import Any

from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.body import Vector
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Realm, System, Use

RISE_TICKS, BLOOM_TICKS = 20, 6
RISE, SPREAD, AHEAD = 0.6, 0.7, 10  # blocks a tick; and blocks from a player who aims at the sky
COLOURS = ("#ff5a48", "#ffd04a", "#6af08a", "#6ab8ff", "#e08aff")
STARS = 26
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Fireworks(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._flying: list[tuple[Vector, str, int]] = []  # from where, its colour and its age

    def launch(self, start: Vector) -> None:
        self._flying.append((start, self.realm.rng.choice(COLOURS), 0))
        self.realm.emit(Sound("firework", "rise", start))

    def tick(self) -> None:
        if not self._flying:
            return
        for (x, y, z), colour, age in self._flying:
            z += RISE * min(age, RISE_TICKS)
            if age < RISE_TICKS:
                self.realm.emit(Burst((x, y, z), "plain #ffe0a0", 2, 0.3, True))
                continue
            if age == RISE_TICKS:
                self.realm.emit(Sound("firework", "burst", volume=0.7))
            radius = SPREAD * (age - RISE_TICKS + 1)
            for star in range(STARS):
                up = 1 - (2 * star + 1) / STARS
                out, turn = radius * math.sqrt(1 - up * up), star * GOLDEN_ANGLE
                at = (x + out * math.cos(turn), y + out * math.sin(turn), z + radius * up)
                self.realm.emit(Burst(at, f"grain {colour}", 3, 0.5, True))
        last = RISE_TICKS + BLOOM_TICKS - 1
        self._flying = [(at, colour, age + 1) for at, colour, age in self._flying if age < last]


class Launch(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        (x, y, z), (dx, dy, _), hit = actor.body.position, actor.motion.ray, actor.hit
        realm.system(Fireworks).launch(hit.point if hit else (x + AHEAD * dx, y + AHEAD * dy, z))
        actor.use_up()
        return True
