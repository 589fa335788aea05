"""Riding the air: springy clouds, the feather robe and the wind fan."""

from typing import Any

from game.sandbox.common.clock import TICK
from game.sandbox.common.player import WORN
from game.sandbox.common.riding.flight import CEILING
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.body import Vector
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Realm, System, Use

BOUNCE, GUST, DRIFT_DOWN = 21.0, 19.0, 2.0  # blocks a second
GUST_SECONDS, GUST_PAUSE, GUST_LIFT = 0.7, 1.2, 3.0
PUFF = "grain #f4f0ff"


class Winds(System):
    """Whoever the wind has lifted comes down softly, even after a save."""

    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._gusts: dict[int, tuple[Vector, float]] = {}  # by actor: its direction and its age

    def blow(self, actor: Actor) -> bool:
        fresh = actor.id not in self._gusts
        self._gusts.setdefault(actor.id, (actor.motion.ray, 0.0))
        return fresh

    def tick_actor(self, actor: Actor) -> None:
        land, me, motion, body = self.realm.land, actor.character, actor.motion, actor.body
        way, age = self._gusts.pop(actor.id, ((0, 0, 0), GUST_PAUSE))
        if (age := age + TICK) < GUST_PAUSE:
            self._gusts[actor.id] = way, age
        if age < GUST_SECONDS:
            body.vx, body.vy, rise = (GUST * part for part in way)
            body.vz = min(0.0, rise) if body.z > land.height + CEILING else rise + GUST_LIFT
            me.borne, body.grounded = True, False
        elif body.grounded:
            me.borne = motion.underfoot(land).is_a("springy") and not motion.sneaking
            if me.borne:
                body.vz, body.grounded = BOUNCE, False
                puff = Burst(body.position, PUFF, 14, 2, True)
                actor.emit(Sound("gust", volume=0.5, rate=1.4), puff)
        robe = me.worn[WORN.index("body")]
        if me.borne or (robe and "gliders" in actor.items[robe.item].groups):
            # The robe leaves plain jumps alone, and opens once a fall is longer.
            me.borne |= motion.fallen > 1.5
            if me.borne:
                motion.fallen = 0.0
                if not (motion.sneaking or motion.flying):
                    body.vz = max(body.vz, -DRIFT_DOWN)


class Gust(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if not realm.system(Winds).blow(actor):
            return False
        actor.wear_out()
        actor.emit(Sound("gust"), Burst(actor.body.position, PUFF, 20, 3, True))
        return True
