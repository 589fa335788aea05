"""A tomb's traps: tiles that loose darts or give way, and vents that breathe fire by turns."""

import math

from game.sandbox.common.player import Cause
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.arrays import DOWN, SIDEWAYS, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.world.actor import Actor
from game.sandbox.world.effects import apply_effect
from game.sandbox.world.features.creatures.missiles import Flight, Missile
from game.sandbox.world.features.villages.leads import structures_at
from game.sandbox.world.realm import Behaviour, Realm, System

DART, DART_HOLE, FLAME_VENT = "arrow", "dart_hole", "flame_vent"
DART_SPEED, DART_DAMAGE, DART_REACH = 22.0, 4.0, 9
RELOAD, CRUMBLE = 1.0, 0.3  # seconds
BEAT, SMOKE, FIRE = 60, 24, 40  # ticks: for each set of vents, and when in them each begins
FLAME_DAMAGE, BURN_SECONDS, VENTS_SEEN = 3.0, 2.0, 14


class Trodden(Behaviour):
    """A floor that answers to being stood on."""

    def trodden(self, realm: Realm, cell: Cell, state: State) -> None:
        raise NotImplementedError


class TrapTile(Trodden):
    def trodden(self, realm: Realm, cell: Cell, state: State) -> None:
        realm.schedule(cell, RELOAD)
        realm.emit(Sound("snap", at=middle(cell), volume=0.6))
        x, y, z = cell
        for dx, dy in SIDEWAYS:
            line = ((x + dx * n, y + dy * n, z + 2) for n in range(1, DART_REACH + 1))
            wall = next((each for each in line if realm.land.get(*each).opaque), None)
            if wall and realm.land.get(*wall).id == DART_HOLE:
                start = wall[0] + 0.5 - 0.6 * dx, wall[1] + 0.5 - 0.6 * dy, z + 2.4
                velocity = -dx * DART_SPEED, -dy * DART_SPEED, 0
                realm.entities.add(Missile(Flight(DART, start, velocity, DART_DAMAGE, DART_HOLE)))
                realm.emit(Sound("twang", at=start))


class CrumblingTile(Trodden):
    def trodden(self, realm: Realm, cell: Cell, state: State) -> None:
        realm.schedule(cell, CRUMBLE)
        realm.emit(Sound("dig", "stone", middle(cell)))

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        realm.break_block(cell)


class Traps(System):
    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self._ticks = 0
        self._vents: dict[int, list[Cell]] = {}  # by actor: those near them whose turn it is

    def tick(self) -> None:
        self._ticks += 1

    def tick_actor(self, actor: Actor) -> None:
        realm, (beat, moment) = self.realm, divmod(self._ticks, BEAT)
        cell = beside(actor.body.cell, DOWN)
        floor = realm.land.get(*cell)
        if floor.block.behaviour and actor.body.grounded and not actor.character.creative:
            trap = realm.behaviour(floor)
            if isinstance(trap, Trodden) and not realm.timers.waiting(cell):
                trap.trodden(realm, cell, floor)
        if moment == SMOKE:
            here = actor.body.position
            marks = (c for s in structures_at(realm, here) for c in s.marked(f"vent_{beat % 2}"))
            self._vents[actor.id] = [each for each in marks if math.dist(each, here) < VENTS_SEEN]
        if moment >= SMOKE and moment % 4 == 0 and (vents := self._vents.get(actor.id)):
            self._breathe(actor, vents, moment)

    def _breathe(self, actor: Actor, vents: list[Cell], moment: int) -> None:
        land, (x, y, z) = self.realm.land, actor.body.cell
        vents = [each for each in vents if land.get(*beside(each, DOWN)).id == FLAME_VENT]
        puff = ("grain #ff8a30", 6, 1.1) if moment >= FIRE else ("grain #b8b4bc", 3, 0.4)
        actor.events += (Burst(middle(each), *puff, True) for each in vents)
        if vents and moment == FIRE:
            actor.emit(Sound("hiss", volume=0.7))
        scorched = moment >= FIRE and ((x, y, z) in vents or (x, y, z - 1) in vents)
        if scorched and actor.hurt(FLAME_DAMAGE, Cause("block", FLAME_VENT), blockable=False):
            apply_effect(self.realm, actor, "burning", BURN_SECONDS)
