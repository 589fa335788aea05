"""Going between the realms, and always arriving on firm ground."""

import itertools
import math

from game.sandbox.sim.body import Vector
from game.sandbox.sim.events import Burst, Notice, Sound, Travel
from game.sandbox.sim.features.console import UsageError
from game.sandbox.sim.features.realms.isles import STAR_SEA
from game.sandbox.sim.hooks import System
from game.sandbox.sim.player import HOME_REALM
from game.sandbox.sim.simulation import Simulation
from game.sandbox.sim.sky import DAY_SECONDS
from game.sandbox.world.arrays import Cell
from game.sandbox.world.moongate import Gate
from game.sandbox.world.moonway import OLD_GATE

NAMES = {HOME_REALM: "人间", STAR_SEA: "星海"}
# In `Player.deeds` from leaving until landing, so that a crossing survives being cut short.
UNDER_WAY = "crossing"
SEARCH = 5  # blocks around a landing place
CAUGHT_AT, CATCH_HARM = -4, 4  # the height at which the wind catches a fall, and what that costs
FELL_AGAIN = 12  # seconds


def _harmless(sim: Simulation, cell: Cell) -> bool:
    state = sim.land.get(*cell)
    return not (state.boxes or state.liquid or state.block.harm or state.id == "gate_veil")


def _standable(sim: Simulation, cell: Cell) -> bool:
    x, y, z = cell
    ground = sim.land.get(x, y, z - 1)
    firm = ground.firm_top and not ground.block.harm and sim.land.holds((x, y, z - 1))
    return firm and _harmless(sim, cell) and _harmless(sim, (x, y, z + 1))


def _footing(sim: Simulation, wanted: Vector) -> Cell | None:
    x, y, z = (math.floor(part + 0.01) for part in wanted)
    span = range(-SEARCH, SEARCH + 1)
    offsets = sorted(itertools.product(span, span, span), key=lambda offset: math.hypot(*offset))
    near = ((x + dx, y + dy, z + dz) for dx, dy, dz in offsets)
    return next((cell for cell in near if _standable(sim, cell)), None)


def _make_footing(sim: Simulation, wanted: Vector) -> Cell:
    """Go up until there is room, and lay a block there if there is nothing to stand on."""
    x, y, z = (math.floor(part + 0.01) for part in wanted)
    z = max(1, min(z, sim.land.height))
    while not all(_harmless(sim, (x, y, z + up)) for up in range(2)):
        z += 1
    if sim.land.get(x, y, z - 1).block.replaceable:
        sim.set_block((x, y, z - 1), sim.blocks["moon_marble"])
    return x, y, z


class Crossing(System):
    """Each realm remembers the gate that the player left it by, and takes them back there."""

    key, record = "left_by", Gate | None

    def __init__(self, sim: Simulation, saved: Gate | None) -> None:
        super().__init__(sim, saved)
        self._left_by = saved or (OLD_GATE if sim.realm == STAR_SEA else None)
        self._landing: Vector | None = None  # until the land is there, and a tick finds a footing
        self._caught_on = -math.inf  # days
        if self.under_way:
            self._go_to_gate()
            # Wait above the land, where nothing that has spilled on the spot can do harm.
            sim.teleport((sim.body.x, sim.body.y, sim.land.height + 1))

    @property
    def under_way(self) -> bool:
        return UNDER_WAY in self.sim.player.deeds

    def leave(self, gate: Gate | None = None) -> None:
        """Go to the other realm. Its `Crossing` places the player before any land is asked for."""
        self._left_by, self._landing = gate or self._left_by, None
        self.sim.player.deeds.add(UNDER_WAY)
        self.sim.emit(Travel(STAR_SEA if self.sim.realm == HOME_REALM else HOME_REALM))

    def _go_to_gate(self) -> None:
        player = self.sim.player
        if gate := self._left_by:
            self._stand(gate.cell(0, 0, 2))
            player.heading, player.pitch = 90.0 * gate.facing, 0.0
        else:
            self.sim.teleport(player.home)
        self._landing = self.sim.body.position

    def _stand(self, cell: Cell) -> None:
        self.sim.walking.safe_spot = spot = (cell[0] + 0.5, cell[1] + 0.5, cell[2])
        self.sim.teleport(spot)

    def tick(self) -> None:
        sim = self.sim
        if wanted := self._landing:
            self._landing = None
            self._stand(_footing(sim, wanted) or _make_footing(sim, wanted))
            if self.under_way:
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
        if not again and (cell := _footing(sim, sim.walking.safe_spot)):
            self._stand(cell)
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
