"""Moon gates. A sill casts the ghost of a ring; built in stone, the ring opens."""

import math

from game.sandbox.sim.body import middle
from game.sandbox.sim.events import Burst, Edited, Notice, Sound
from game.sandbox.sim.features.realms.crossing import Crossing
from game.sandbox.sim.features.realms.isles import STAR_SEA
from game.sandbox.sim.hooks import Behaviour, System
from game.sandbox.sim.raycast import Hit
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import Cell
from game.sandbox.world.blocks import State
from game.sandbox.world.moongate import Gate
from game.sandbox.world.moonway import OLD_GATE

SILL, STONE, GHOST, VEIL = "gate_sill", "gate_stone", "gate_ghost", "gate_veil"
BUILT = (SILL, STONE, "gate_relic")
SPARKS = "grain #a8fff0"


class Gates(System):
    key, record = "gates", list[Gate]

    def __init__(self, sim: Simulation, saved: list[Gate] | None) -> None:
        super().__init__(sim, saved)
        self.all: list[Gate] = []
        self._owners: dict[Cell, Gate] = {}
        self._changed: list[Gate] = []
        self._was_inside = True  # one has to step in, so a gate that opens around them is harmless
        for gate in [OLD_GATE] * (sim.realm == STAR_SEA) if saved is None else saved:
            self._add(gate)

    def at(self, cell: Cell) -> Gate | None:
        return self._owners.get(cell)

    def is_open(self, gate: Gate) -> bool:
        return self.sim.land.get(*gate.cell(0, 2)).id == VEIL

    def missing(self, gate: Gate) -> list[Cell]:
        return [cell for cell in gate.ring() if self.sim.land.get(*cell).id not in BUILT]

    def _add(self, gate: Gate) -> None:
        self.all.append(gate)
        self._owners |= dict.fromkeys((*gate.ring(), *gate.opening()), gate)

    def block_changed(self, cell: Cell, old: State, new: State) -> None:
        if new.id == SILL and cell not in self._owners:
            self._add(Gate(cell, new.props["facing"]))
        if (gate := self._owners.get(cell)) and gate not in self._changed:
            self._changed.append(gate)

    def tick(self) -> None:
        sim, body = self.sim, self.sim.body
        for gate in tuple(self._changed):
            self._mend(gate)
            self._changed.remove(gate)
        x, y, z = body.cell
        gate_here = self._owners.get((x, y, z + 1))
        inside = gate_here is not None and sim.land.get(x, y, z + 1).id == VEIL
        crossing = sim.system(Crossing)
        if (
            gate_here
            and inside
            and not (self._was_inside or crossing.under_way or sim.player.death)
        ):
            crossing.leave(self._entered_from(gate_here))
        self._was_inside = inside

    def _entered_from(self, gate: Gate) -> Gate:
        """The same gate, facing the side that the player came from."""
        sides = (gate, Gate(gate.sill, (gate.facing + 2) % 4))
        came_from = self.sim.body.previous
        return min(sides, key=lambda side: math.dist(middle(side.cell(0, 0, 1)), came_from))

    def _mend(self, gate: Gate) -> None:
        """Make its ghosts and its veil agree with its stones."""
        sim, get, air = self.sim, self.sim.land.get, self.sim.blocks.air
        ring, opening, missing = gate.ring(), gate.opening(), self.missing(gate)
        changes = {cell: air for cell in opening if get(*cell).id == VEIL}
        if gate.sill in missing:
            self.all.remove(gate)
            self._owners = {cell: g for cell, g in self._owners.items() if g != gate}
            changes |= {cell: air for cell in missing if get(*cell).id == GHOST}
        elif missing:
            changes |= {c: sim.blocks.get(GHOST, **ring[c]) for c in missing if get(*c) is air}
        elif all(get(*cell).block.replaceable or get(*cell).id == VEIL for cell in opening):
            changes = dict.fromkeys(opening, sim.blocks[VEIL])
            if not self.is_open(gate):
                self._celebrate(gate)
        elif not changes:
            sim.emit(Notice("把门洞里的方块清走，月洞门才会开"))
        sim.set_blocks(changes)
        sim.emit(Edited(gate.sill))

    def _celebrate(self, gate: Gate) -> None:
        self._was_inside = True
        self.sim.player.deeds.add("gate_opened")
        self.sim.emit(
            Sound("gate", "open"),
            Notice("月洞门开了，门里是另一片天"),
            *(Burst(middle(cell), SPARKS, 8, 1.5, True) for cell in gate.ring()),
        )

    def snapshot(self) -> list[Gate]:
        return self.all

    def describe(self) -> dict[str, object]:
        return {
            "gates": [
                {"sill": gate.sill, "open": self.is_open(gate), "missing": self.missing(gate)}
                for gate in self.all
                if self.sim.land.holds(gate.sill)
            ]
        }


class Sill(Behaviour):
    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> dict[Cell, State]:
        gate, gates = Gate(cell, (sim.facing + 2) % 4), sim.system(Gates)

        def free(spot: Cell) -> bool:
            there = sim.land.get(*spot)
            reusable = there.id == STONE and there.props == gate.ring().get(spot)
            empty = there.block.replaceable and not there.liquid
            return sim.land.holds(spot) and (empty or reusable) and not gates.at(spot)

        if not all(map(free, (*gate.ring(), *gate.opening()))):
            sim.emit(Notice("这里放不下：左右各要空出两格，连基石一共五格高"))
            return {}
        ring = gate.ring()
        ghosts = (spot for spot in ring if sim.land.get(*spot).id != STONE)
        return {
            spot: sim.blocks.get(SILL if spot == cell else GHOST, **ring[spot]) for spot in ghosts
        }


class Stone(Behaviour):
    """Aiming at any part of a gate will do: the stone goes to the nearest gap."""

    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> dict[Cell, State]:
        gates = sim.system(Gates)
        if not (gate := gates.at(hit.cell) or gates.at(cell)):
            sim.emit(Notice("先摆好月门基石，再把月门石砌在它映出的虚影上"))
            return {}
        gaps = [spot for spot in gates.missing(gate) if sim.land.get(*spot).block.replaceable]
        if not gaps:
            return {}
        gap = min(gaps, key=lambda spot: math.dist(spot, hit.cell))
        sim.emit(Burst(middle(gap), SPARKS, 6, 1, True))
        return {gap: sim.blocks.get(STONE, **gate.ring()[gap])}


BEHAVIOURS = {SILL: Sill(), STONE: Stone()}
