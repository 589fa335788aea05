"""Health, hunger, breath, death and coming back."""

import math
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.sandbox.sim.body import Vector
from game.sandbox.sim.events import Hurt, Sound
from game.sandbox.sim.inventory import Slot
from game.sandbox.sim.player import FULL, FULL_BREATH

if TYPE_CHECKING:
    from game.sandbox.sim.simulation import Simulation

GRACE = 0.5  # seconds after a hurt in which only a worse one counts
IDLE_HUNGER = 1 / 75  # a second
WELL_FED = 15
HEAL_SECONDS, STARVE_SECONDS = 3.0, 4.0
ARMOUR_SHARE = 0.04  # of a blow, for each point
ABYSS = -32
STARVES_DOWN_TO = {"peaceful": FULL, "easy": 10, "normal": 1, "hard": 0}


class Vitals:
    def __init__(self, sim: "Simulation") -> None:
        self._sim = sim
        self._grace, self._last_hurt = 0.0, 0.0
        self._pulse = 0.0  # towards the next point healed or starved

    @property
    def armour(self) -> int:
        return sum(self._sim.items[stack.item].armour for stack in self._sim.player.worn if stack)

    def tire(self, hunger: float) -> None:
        player = self._sim.player
        if not player.creative:
            player.hunger = max(0.0, player.hunger - hunger)

    def feed(self, food: float, heal: float = 0) -> None:
        player = self._sim.player
        player.hunger, player.health = (
            min(FULL, player.hunger + food),
            min(FULL, player.health + heal),
        )

    def wear_out(self, slot: Slot) -> None:
        """One use of a tool or piece of armour."""
        stack = slot.stack
        if (
            not stack
            or self._sim.player.creative
            or not (life := self._sim.items[stack.item].durability)
        ):
            return
        if stack.wear + 1 < life:
            slot.set(replace(stack, wear=stack.wear + 1))
        else:  # of several, as after a pack has changed, one breaks
            slot.set(replace(stack, wear=0).resized(stack.count - 1))
            self._sim.emit(Sound("snap"))

    def hurt(
        self, amount: float, cause: str, *, source: Vector | None = None, armoured: bool = True
    ) -> bool:
        """`cause` ends the sentence “你…”. A blow from a `source` knocks back."""
        sim, player = self._sim, self._sim.player
        fresh = amount - (self._last_hurt if self._grace > 0 else 0)
        if player.creative or player.death or fresh <= 0:
            return False
        self._grace, self._last_hurt = GRACE, amount
        if armoured:
            fresh *= max(0.2, 1 - ARMOUR_SHARE * self.armour)
            for slot in player.worn_slots(sim.items):
                self.wear_out(slot)
        if source:
            away = math.atan2(sim.body.y - source[1], sim.body.x - source[0])
            sim.body.vx, sim.body.vy, sim.body.vz = 8 * math.cos(away), 8 * math.sin(away), 5.0
            sim.body.grounded = False
        player.health = max(0.0, round(player.health - fresh, 2))
        sim.emit(Hurt(fresh), Sound("hurt"))
        if not player.health:
            self._die(cause)
        return True

    def respawn(self) -> None:
        sim, player = self._sim, self._sim.player
        player.health, player.hunger, player.breath = FULL, FULL, FULL_BREATH
        player.death = ""
        sim.arrivals.go_home()

    def tick(self, dt: float) -> None:
        sim, player = self._sim, self._sim.player
        self._grace -= dt
        if sim.body.z < ABYSS:
            if player.creative:
                sim.arrivals.go(sim.walking.safe_spot, "footing")
            self.hurt(4, "掉进了无底的虚空", armoured=False)
        submerged = sim.land.get(*map(math.floor, sim.walking.eye)).liquid and not player.creative
        player.breath = max(0.0, min(FULL_BREATH, player.breath + (-dt if submerged else 4 * dt)))
        if not player.breath:
            self.hurt(1, "在水里憋得太久了", armoured=False)
        self._touch_harm()
        self._digest(dt)

    def _touch_harm(self) -> None:
        x0, y0, z0, x1, y1, z1 = self._sim.body.box
        for x in {math.floor(x0), math.floor(x1)}:
            for y in {math.floor(y0), math.floor(y1)}:
                for z in {math.floor(z0 + 0.1), math.floor(z1 - 0.3)}:
                    if (block := self._sim.land.get(x, y, z).block).harm:
                        self.hurt(block.harm * GRACE, f"碰到了{block.name}")

    def _digest(self, dt: float) -> None:
        player, difficulty = self._sim.player, self._sim.options.difficulty
        self.tire(IDLE_HUNGER * dt)
        healing = player.health < FULL and (player.hunger >= WELL_FED or difficulty == "peaceful")
        starving = not player.hunger and player.health > STARVES_DOWN_TO[difficulty]
        self._pulse = self._pulse + dt if healing or starving else 0.0
        if healing and self._pulse >= HEAL_SECONDS:
            self._pulse = 0.0
            self.feed(0, 1)
            self.tire(0.35)
        elif starving and self._pulse >= STARVE_SECONDS:
            self._pulse = 0.0
            self.hurt(
                min(1, player.health - STARVES_DOWN_TO[difficulty]), "饿得倒下了", armoured=False
            )

    def _die(self, cause: str) -> None:
        sim, player = self._sim, self._sim.player
        player.death = cause
        spot = sim.body.position if sim.body.z >= 0 else sim.walking.safe_spot
        player.last_death, player.left_bundle = (player.realm, spot), False
        for system in sim.systems.values():
            system.player_died(spot)
