"""Going between the realms, and always arriving on firm ground."""

import math

from game.sandbox.sim.events import Burst, Notice, Sound, Travel
from game.sandbox.sim.features.console import UsageError
from game.sandbox.sim.features.realms.isles import STAR_SEA
from game.sandbox.sim.footing import footing_near
from game.sandbox.sim.hooks import System
from game.sandbox.sim.player import HOME_REALM
from game.sandbox.sim.simulation import Simulation
from game.sandbox.sim.sky import DAY_SECONDS
from game.sandbox.world.moongate import Gate
from game.sandbox.world.moonway import OLD_GATE

NAMES = {HOME_REALM: "人间", STAR_SEA: "星海"}
# In `Player.deeds` from leaving until landing, so that a crossing survives being cut short.
UNDER_WAY = "crossing"
CAUGHT_AT, CATCH_HARM = -4, 4  # the height at which the wind catches a fall, and what that costs
FELL_AGAIN = 12  # seconds


class Crossing(System):
    """Each realm remembers the gate that the player left it by, and takes them back there."""

    key, record = "left_by", Gate | None

    def __init__(self, sim: Simulation, saved: Gate | None) -> None:
        super().__init__(sim, saved)
        self._left_by = saved or (OLD_GATE if sim.realm == STAR_SEA else None)
        self._landing = self.under_way
        self._caught_on = -math.inf  # days
        if self.under_way:
            self._go_to_gate()

    @property
    def under_way(self) -> bool:
        return UNDER_WAY in self.sim.player.deeds

    def leave(self, gate: Gate | None = None) -> None:
        """Go to the other realm. Its `Crossing` places the player before any land is asked for."""
        self._left_by, self._landing = gate or self._left_by, False
        self.sim.player.deeds.add(UNDER_WAY)
        self.sim.emit(Travel(STAR_SEA if self.sim.realm == HOME_REALM else HOME_REALM))

    def _go_to_gate(self) -> None:
        player = self.sim.player
        if gate := self._left_by:
            x, y, z = gate.cell(0, 0, 2)
            player.heading, player.pitch = 90.0 * gate.facing, 0.0
            self.sim.arrivals.go((x + 0.5, y + 0.5, z), "footing")
        else:
            self.sim.arrivals.go_home()

    def tick(self) -> None:
        sim = self.sim
        if self._landing:
            self._landing = False
            self._arrive()
        elif sim.realm == STAR_SEA and sim.body.z < CAUGHT_AT:
            self._catch()

    def _arrive(self) -> None:
        sim, deeds = self.sim, self.sim.player.deeds
        deeds.discard(UNDER_WAY)
        deeds.add(f"reached:{sim.realm}")
        if sim.realm == HOME_REALM and "guardian" in deeds:
            deeds.add("homecoming")
        sim.emit(Sound("gate", "cross"), Notice(f"你来到了{NAMES[sim.realm]}"))

    def _catch(self) -> None:
        """Back to where they last stood. Falling twice is the way off a lonely island."""
        sim = self.sim
        again = (sim.sky.days - self._caught_on) * DAY_SECONDS < FELL_AGAIN
        self._caught_on = sim.sky.days
        x, y, z = (math.floor(part + 0.01) for part in sim.walking.safe_spot)
        if not again and (spot := footing_near(sim.land, (x, y, z))):
            sim.arrivals.go(spot, "footing")
            sim.emit(Notice("星风把你托了回来；马上再跳一次，就送你回月洞门"))
        else:
            self._go_to_gate()
            sim.emit(Notice("星风把你送回了月洞门"))
        sim.vitals.hurt(min(CATCH_HARM, sim.player.health - 1), "坠入了星海", armoured=False)
        sim.emit(Sound("gust"), Burst(sim.body.position, "grain #d8ecff", 24, 2, True))

    def snapshot(self) -> Gate | None:
        return self._left_by


def realm_command(sim: Simulation, words: list[str]) -> str:
    for realm, name in NAMES.items():
        if words in ([realm], [name]):
            if realm == sim.realm:
                return f"你已经在{name}了"
            sim.system(Crossing).leave()
            return f"前往{name}"
    raise UsageError
