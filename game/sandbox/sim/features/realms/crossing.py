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
from game.sandbox.world.arrays import Cell
from game.sandbox.world.moongate import Gate
from game.sandbox.world.moonway import OLD_GATE

NAMES = {HOME_REALM: "人间", STAR_SEA: "星海"}
# In `Player.deeds` from leaving until landing, so that a crossing survives being cut short.
UNDER_WAY = "crossing"
SEARCH = 5  # blocks around a landing place
CAUGHT_AT, CATCH_HARM = 8, 4  # the height at which the wind catches a fall, and what that costs


def _harmless(sim: Simulation, cell: Cell) -> bool:
    state = sim.land.get(*cell)
    return not (state.boxes or state.liquid or state.block.harm or state.id == "gate_veil")


def _standable(sim: Simulation, cell: Cell) -> bool:
    x, y, z = cell
    ground = sim.land.get(x, y, z - 1)
    firm = ground.firm_top and not ground.block.harm
    return firm and _harmless(sim, cell) and _harmless(sim, (x, y, z + 1))


def land_near(sim: Simulation, wanted: Vector) -> None:
    """Stand the player on the nearest safe block, or failing that on a new one in the open."""
    x, y, z = (math.floor(part + 0.01) for part in wanted)
    offsets = itertools.product(range(-SEARCH, SEARCH + 1), repeat=3)
    near = (
        (x + dx, y + dy, z + dz) for dx, dy, dz in sorted(offsets, key=lambda o: math.hypot(*o))
    )
    cell = next((cell for cell in near if _standable(sim, cell)), None)
    if cell is None:
        z = max(1, min(z, sim.land.height))
        while not all(_harmless(sim, (x, y, z + up)) for up in range(2)):
            z += 1
        cell = x, y, z
        if sim.land.get(x, y, z - 1).block.replaceable:
            sim.set_block((x, y, z - 1), sim.blocks["moon_marble"])
    sim.teleport((cell[0] + 0.5, cell[1] + 0.5, cell[2]))
    sim.walking.safe_spot = sim.body.position


class Crossing(System):
    """Each realm remembers the gate that the player left it by, and takes them back there."""

    key, record = "left_by", Gate | None

    def __init__(self, sim: Simulation, saved: Gate | None) -> None:
        super().__init__(sim, saved)
        self._left_by = saved or (OLD_GATE if sim.realm == STAR_SEA else None)
        self._landing: Vector | None = None
        if UNDER_WAY in sim.player.deeds:
            self._landing = sim.player.home
            if gate := self._left_by:
                x, y, z = gate.cell(0, 0, 2)
                self._landing = x + 0.5, y + 0.5, z
                sim.player.heading, sim.player.pitch = 90.0 * gate.facing, 0.0
            sim.teleport(self._landing)

    @property
    def under_way(self) -> bool:
        return UNDER_WAY in self.sim.player.deeds

    def leave(self, gate: Gate | None = None) -> None:
        """Go to the other realm. Its `Crossing` places the player before any land is asked for."""
        self._left_by, self._landing = gate or self._left_by, None
        self.sim.player.deeds.add(UNDER_WAY)
        self.sim.emit(Travel(STAR_SEA if self.sim.realm == HOME_REALM else HOME_REALM))

    def tick(self) -> None:
        sim, deeds = self.sim, self.sim.player.deeds
        if self._landing:
            land_near(sim, self._landing)
            self._landing = None
            deeds.discard(UNDER_WAY)
            deeds.add(f"reached:{sim.realm}")
            if sim.realm == HOME_REALM and "guardian" in deeds:
                deeds.add("homecoming")
            sim.emit(Sound("gate", "cross"), Notice(f"你来到了{NAMES[sim.realm]}"))
        elif sim.realm == STAR_SEA and sim.body.z < CAUGHT_AT and not sim.player.flying:
            self._catch()

    def _catch(self) -> None:
        sim = self.sim
        x, y, z = spot = sim.walking.safe_spot
        if not sim.land.ready(x, y):  # they have glided far: wait there for the land to come back
            sim.teleport(spot)
        else:
            land_near(sim, (x, y, max(z, CAUGHT_AT + SEARCH + 1)))
        sim.vitals.hurt(min(CATCH_HARM, sim.player.health - 1), "坠入了星海", armoured=False)
        sim.emit(
            Sound("gust"),
            Burst(sim.body.position, "grain #d8ecff", 24, 2, True),
            Notice("一阵星风把你托了回来"),
        )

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
