"""The biome that the player is in, and lightning."""

import math
from typing import Any

from game.sandbox.sim.body import direction
from game.sandbox.sim.events import Lightning
from game.sandbox.sim.hooks import TICK, Feature, System
from game.sandbox.sim.player import HOME_REALM
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.terrain import Biome

STRIKE_SECONDS = 11  # on average
LOOK_AGAIN = 6  # blocks walked


class Climate(System):
    def __init__(self, sim: Simulation, saved: Any) -> None:
        super().__init__(sim, saved)
        self._look()

    def _look(self) -> None:
        x, y, _ = self._seen_at = self.sim.body.cell
        self.biome_id = self.sim.terrain.biome_at(x, y)
        self.biome: Biome = self.sim.terrain.biomes[self.biome_id]

    @property
    def downpour(self) -> float:
        """How hard it rains or snows here, from 0 to 1."""
        if self.biome.dry or self.sim.realm != HOME_REALM:
            return 0.0
        return max(0.0, self.sim.sky.overcast - 0.4) / 0.6

    def tick(self) -> None:
        sim = self.sim
        if math.dist(self._seen_at, sim.body.position) > LOOK_AGAIN:
            self._look()
        if self.downpour > 0.9 and sim.random.random() < TICK / STRIKE_SECONDS:
            dx, dy, _ = direction(sim.random.uniform(0, 360))
            away = sim.random.uniform(30, 80)
            x, y = math.floor(sim.body.x + dx * away), math.floor(sim.body.y + dy * away)
            if sim.land.ready(x, y):
                sim.emit(Lightning((x + 0.5, y + 0.5, sim.land.roof(x, y))))


FEATURE = Feature([Climate])
