"""Every way of putting the player somewhere. It waits for the land, and then looks at it."""

import math
from typing import TYPE_CHECKING

from game.sandbox.sim import footing
from game.sandbox.sim.body import Vector
from game.sandbox.sim.events import Notice, Travel
from game.sandbox.sim.player import HOME_REALM, Arrival
from game.sandbox.world.arrays import DOWN, Cell, beside

if TYPE_CHECKING:
    from game.sandbox.sim.simulation import Simulation

PLATFORM = "moon_marble"  # laid under someone who has nothing else to stand on


def home_at(bed: Cell) -> Vector:
    return bed[0] + 0.5, bed[1] + 0.5, bed[2] + 1.0


def _cell(point: Vector) -> Cell:
    return math.floor(point[0]), math.floor(point[1]), math.floor(point[2] + 0.01)


class Arrivals:
    """`Player.arrival` is saved, so one that is cut short goes on when the world next opens."""

    def __init__(self, sim: "Simulation") -> None:
        self._sim = sim
        sim.player.arrival = sim.player.arrival or "spot"

    def go(self, position: Vector, arrival: Arrival = "spot") -> None:
        self._sim.teleport(position)
        self._sim.player.arrival = arrival
        self.complete()

    def go_home(self) -> None:
        sim = self._sim
        if sim.realm == HOME_REALM:
            self.go(sim.player.home, "home")
        else:
            sim.teleport(sim.player.home)
            sim.player.arrival = "home"
            sim.emit(Travel(HOME_REALM))

    def complete(self) -> bool:
        """False for as long as the land that it needs is not ready."""
        sim, player, body = self._sim, self._sim.player, self._sim.body
        if not body.on_ready_land(sim.land):
            return False
        if not player.arrival or (player.arrival == "spot" and body.escape(sim.land)):
            player.arrival = None
            return True
        elsewhere = player.arrival == "home" and sim.realm != HOME_REALM
        if elsewhere or not footing.searchable(sim.land, body.position):
            return False
        start = _cell(body.position)
        if player.arrival == "home":
            return self._come_home(start)
        return self._stand(self._footing(start))

    def _come_home(self, start: Cell) -> bool:
        sim, bed = self._sim, beside(start, DOWN)
        there = sim.land.get(*bed)
        if there.block.behaviour == "bed" or there.unknown:
            if not (spot := footing.footing_in_room(sim.land, bed)):
                sim.emit(Notice("床边没有落脚的地方，你在附近醒来"))
            return self._stand(spot or self._footing(start))
        if (spawn := sim.terrain.spawn()) == start:
            return self._stand(self._footing(start))
        sim.emit(Notice("你的床已经不在了，你回到了最初的出生点"))
        sim.player.home = home_at(beside(spawn, DOWN))
        self.go(sim.player.home, "footing")
        return not sim.player.arrival

    def _footing(self, start: Cell) -> Vector:
        sim = self._sim
        if spot := footing.footing_near(sim.land, start) or footing.footing_in_column(
            sim.land, start
        ):
            return spot
        under = beside(footing.room_above(sim.land, start), DOWN)
        if sim.land.get(*under).block.replaceable:
            sim.set_block(under, sim.blocks[PLATFORM])
        return home_at(under)

    def _stand(self, spot: Vector) -> bool:
        sim = self._sim
        sim.teleport(spot)
        sim.walking.safe_spot, sim.player.arrival = spot, None
        return True
