"""Lightning."""

import math

from game.sandbox.common.climate import Climate
from game.sandbox.common.clock import TICK
from game.sandbox.protocol.events import Lightning
from game.sandbox.voxels.body import direction
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.powder.fire import Fires
from game.sandbox.world.realm import Feature, System

STRIKE_SECONDS = 11  # on average, near each actor
STORM = 0.9  # of the hardest downpour


class Storms(System):
    def tick_actor(self, actor: Actor) -> None:
        realm, body, rng = self.realm, actor.body, self.realm.rng
        if realm.sky.overcast < STORM or rng.random() >= TICK / STRIKE_SECONDS:
            return
        climate = Climate(realm.terrain, realm.content.sky_of(realm.id), body.position)
        (dx, dy, _), away = direction(rng.uniform(0, 360)), rng.uniform(30, 80)
        x, y = math.floor(body.x + dx * away), math.floor(body.y + dy * away)
        if climate.downpour(realm.sky) > STORM and realm.land.ready(x, y):
            z = realm.land.roof(x, y)
            realm.emit(Lightning((x + 0.5, y + 0.5, z)))
            realm.system(Fires).kindle((x, y, z))


FEATURE = Feature([Storms])
