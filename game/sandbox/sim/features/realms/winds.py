"""Riding the air: springy clouds, the feather robe and the wind fan."""

from typing import Any

from game.sandbox.sim.body import Vector
from game.sandbox.sim.events import Burst, Sound
from game.sandbox.sim.hooks import TICK, System, Use
from game.sandbox.sim.player import WORN
from game.sandbox.sim.simulation import Simulation
from game.sandbox.sim.walking import CEILING

BOUNCE, GUST, DRIFT_DOWN = 21.0, 19.0, 2.0  # blocks a second
GUST_SECONDS, GUST_PAUSE, GUST_LIFT = 0.7, 1.2, 3.0
PUFF = "grain #f4f0ff"


class Winds(System):
    """Whoever the wind has lifted comes down softly, even after a save."""

    key, record = "borne", bool

    def __init__(self, sim: Simulation, saved: Any) -> None:
        super().__init__(sim, saved)
        self._borne = bool(saved)
        self._gust: Vector = (0, 0, 0)
        self._gust_age = GUST_PAUSE

    def blow(self) -> bool:
        if self._gust_age < GUST_PAUSE:
            return False
        self._gust, self._gust_age = self.sim.hands.ray, 0.0
        return True

    def tick(self) -> None:
        sim, body, walking = self.sim, self.sim.body, self.sim.walking
        self._gust_age += TICK
        if self._gust_age < GUST_SECONDS:
            body.vx, body.vy, rise = (GUST * part for part in self._gust)
            body.vz = min(0.0, rise) if body.z > sim.land.height + CEILING else rise + GUST_LIFT
            self._borne, body.grounded = True, False
        elif body.grounded:
            self._borne = walking.underfoot().is_a("springy") and not walking.sneaking
            if self._borne:
                body.vz, body.grounded = BOUNCE, False
                sim.emit(
                    Sound("gust", volume=0.5, rate=1.4), Burst(body.position, PUFF, 14, 2, True)
                )
        robe = sim.player.worn[WORN.index("body")]
        if self._borne or (robe and "gliders" in sim.items[robe.item].groups):
            # The robe leaves plain jumps alone, and opens once a fall is longer.
            self._borne |= sim.player.fallen > 1.5
            if self._borne:
                sim.player.fallen = 0.0
                if not (walking.sneaking or sim.player.flying):
                    body.vz = max(body.vz, -DRIFT_DOWN)

    def snapshot(self) -> bool:
        return self._borne


class Gust(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        if not sim.system(Winds).blow():
            return False
        sim.vitals.wear_out(sim.player.held)
        sim.emit(Sound("gust"), Burst(sim.body.position, PUFF, 20, 3, True))
        return True
