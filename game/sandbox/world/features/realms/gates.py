"""Moon gates. A sill casts the ghost of a ring; built in stone, the ring opens."""

import math

from game.sandbox.content.goals import GateOpened
from game.sandbox.content.realms import STAR_SEA
from game.sandbox.protocol.events import Burst, Edited, GatesChanged, Sound, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.realms.crossing import cross
from game.sandbox.world.realm import Behaviour, Realm, System
from game.sandbox.worldgen.moongate import Gate
from game.sandbox.worldgen.moonway import OLD_GATE

SILL, STONE, GHOST, VEIL = "gate_sill", "gate_stone", "gate_ghost", "gate_veil"
BUILT = (SILL, STONE, "gate_relic")
SPARKS = "grain #a8fff0"


class Gates(System):
    key, record = "gates", list[Gate]

    def __init__(self, realm: Realm, saved: list[Gate] | None) -> None:
        super().__init__(realm, saved)
        self.all: list[Gate] = []
        self._owners: dict[Cell, Gate] = {}
        self._changed: dict[Gate, Actor | None] = {}  # with who changed it
        # Actors known to be outside every veil: one has to step in, so a gate that opens around
        # them is harmless.
        self._outside: set[int] = set()
        for gate in [OLD_GATE] * (realm.id == STAR_SEA) if saved is None else saved:
            self._add(gate)

    def at(self, cell: Cell) -> Gate | None:
        return self._owners.get(cell)

    def is_open(self, gate: Gate) -> bool:
        return self.realm.land.get(*gate.cell(0, 2)).id == VEIL

    def missing(self, gate: Gate) -> list[Cell]:
        return [cell for cell in gate.ring() if self.realm.land.get(*cell).id not in BUILT]

    def _add(self, gate: Gate) -> None:
        self.all.append(gate)
        self._owners |= dict.fromkeys((*gate.ring(), *gate.opening()), gate)

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if new.id == SILL and cell not in self._owners:
            self._add(Gate(cell, new.props["facing"]))
        if gate := self._owners.get(cell):
            self._changed[gate] = actor or self._changed.get(gate)

    def tick(self) -> None:
        for gate, actor in tuple(self._changed.items()):
            self._mend(gate, actor or self.realm.nearest_actor(middle(gate.sill)))
            del self._changed[gate]

    def tick_actor(self, actor: Actor) -> None:
        x, y, z = actor.body.cell
        gate = self._owners.get((x, y, z + 1))
        if not (gate and self.realm.land.get(x, y, z + 1).id == VEIL):
            self._outside.add(actor.id)
        elif actor.id in self._outside and not actor.character.death:
            self._outside.remove(actor.id)
            cross(self.realm, actor, self._entered_from(gate, actor))

    def _entered_from(self, gate: Gate, actor: Actor) -> Gate:
        """The same gate, facing the side that they came from."""
        sides = (gate, Gate(gate.sill, (gate.facing + 2) % 4))
        came_from = actor.body.previous
        return min(sides, key=lambda side: math.dist(middle(side.cell(0, 0, 1)), came_from))

    def _mend(self, gate: Gate, actor: Actor) -> None:
        """Make its ghosts and its veil agree with its stones."""
        realm, get, air = self.realm, self.realm.land.get, self.realm.blocks.air
        ring, opening, missing = gate.ring(), gate.opening(), self.missing(gate)
        changes = {cell: air for cell in opening if get(*cell).id == VEIL}
        if gate.sill in missing:
            self.all.remove(gate)
            self._owners = {cell: g for cell, g in self._owners.items() if g != gate}
            changes |= {cell: air for cell in missing if get(*cell).id == GHOST}
        elif missing:
            changes |= {c: realm.blocks.get(GHOST, **ring[c]) for c in missing if get(*c) is air}
        elif all(get(*cell).block.replaceable or get(*cell).id == VEIL for cell in opening):
            changes = dict.fromkeys(opening, realm.blocks[VEIL])
            if not self.is_open(gate):
                self._celebrate(gate, actor)
        elif not changes:
            actor.emit(notice("gate_blocked"))
        realm.set_blocks(changes)
        actor.emit(Edited(gate.sill))

    def _celebrate(self, gate: Gate, actor: Actor) -> None:
        self._outside.clear()
        actor.report(GateOpened())
        self.realm.emit(
            Sound("gate", "open"),
            notice("gate_opened"),
            *(Burst(middle(cell), SPARKS, 8, 1.5, True) for cell in gate.ring()),
        )

    def show(self, actor: Actor) -> GatesChanged:
        return GatesChanged(tuple(filter(self.is_open, self.all)))

    def snapshot(self) -> list[Gate]:
        return self.all

    def describe(self, actor: Actor) -> dict[str, object]:
        return {
            "gates": [
                {"sill": gate.sill, "open": self.is_open(gate), "missing": self.missing(gate)}
                for gate in self.all
                if self.realm.land.holds(gate.sill)
            ]
        }


class Sill(Behaviour):
    has_ghost = False

    def plan(
        self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit
    ) -> dict[Cell, State]:
        gate, gates = Gate(cell, (actor.motion.facing + 2) % 4), realm.system(Gates)

        def free(spot: Cell) -> bool:
            there = realm.land.get(*spot)
            reusable = there.id == STONE and there.props == gate.ring().get(spot)
            empty = there.block.replaceable and not there.liquid
            return realm.land.holds(spot) and (empty or reusable) and not gates.at(spot)

        if not all(map(free, (*gate.ring(), *gate.opening()))):
            actor.emit(notice("gate_needs_room"))
            return {}
        ring = gate.ring()
        ghosts = (spot for spot in ring if realm.land.get(*spot).id != STONE)
        return {
            spot: realm.blocks.get(SILL if spot == cell else GHOST, **ring[spot]) for spot in ghosts
        }


class Stone(Behaviour):
    """Aiming at any part of a gate will do: the stone goes to the nearest gap."""

    def plan(
        self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit
    ) -> dict[Cell, State]:
        gates = realm.system(Gates)
        if not (gate := gates.at(hit.cell) or gates.at(cell)):
            actor.emit(notice("gate_needs_sill"))
            return {}
        gaps = [spot for spot in gates.missing(gate) if realm.land.get(*spot).block.replaceable]
        if not gaps:
            return {}
        gap = min(gaps, key=lambda spot: math.dist(spot, hit.cell))
        actor.emit(Burst(middle(gap), SPARKS, 6, 1, True))
        return {gap: realm.blocks.get(STONE, **gate.ring()[gap])}


BEHAVIOURS = {SILL: Sill(), STONE: Stone()}
