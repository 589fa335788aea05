"""Living things among the blocks: turf, leaves, saplings, bushes, stalks and crops."""

import itertools
from collections.abc import Iterator
from typing import Any

from game.sandbox.sim.body import middle
from game.sandbox.sim.events import Sound
from game.sandbox.sim.hooks import Behaviour, Feature, System
from game.sandbox.sim.raycast import Hit
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import DOWN, UP, Cell, beside
from game.sandbox.world.blocks import State
from game.sandbox.world.flora import REACH, VARIANTS, Species, grow

GROWING_LIGHT = 9
WATER_REACH = 4
LEAF_REACH = 7  # steps through leaves to a log
TALLEST_STALK = {"cactus": 3, "bamboo": 8}


def around(cell: Cell, across: int, heights: range) -> Iterator[Cell]:
    span = range(-across, across + 1)
    for dx, dy, dz in itertools.product(span, span, heights):
        yield cell[0] + dx, cell[1] + dy, cell[2] + dz


def well_lit(sim: Simulation, cell: Cell) -> bool:
    return max(sim.land.light(*cell)) >= GROWING_LIGHT


def _smothered(sim: Simulation, cell: Cell) -> bool:
    above = sim.land.get(*beside(cell, UP))
    return above.opaque and not above.unknown


class Growing(Behaviour):
    """Tries to take one step after each wait."""

    wait: tuple[float, float]  # seconds

    def disturbed(self, sim: Simulation, cell: Cell, state: State) -> None:
        if not sim.timers.waiting(cell):
            sim.schedule(cell, sim.random.uniform(*self.wait))

    def due(self, sim: Simulation, cell: Cell, state: State) -> None:
        if not (self.thrives(sim, cell) and self.advance(sim, cell, state)):
            self.disturbed(sim, cell, state)

    def thrives(self, sim: Simulation, cell: Cell) -> bool:
        return well_lit(sim, cell)

    def advance(self, sim: Simulation, cell: Cell, state: State) -> bool:
        sim.set_block(cell, sim.blocks[state.block.becomes])
        return True


class Ripening(Growing):
    wait = (150, 300)


class Crop(Growing):
    wait = (50, 110)

    def thrives(self, sim: Simulation, cell: Cell) -> bool:
        return well_lit(sim, cell) and sim.land.get(*beside(cell, DOWN)).id == "wet_farmland"

    def advance(self, sim: Simulation, cell: Cell, state: State) -> bool:
        age = state.props["age"] + 1
        if age == state.block.props["age"]:
            return super().advance(sim, cell, state)
        sim.set_block(cell, sim.blocks.changed(state, age=age))
        return True


class Sapling(Growing):
    wait = (90, 240)

    def species(self, sim: Simulation, state: State) -> Species:
        return sim.content.nature.species[state.block.becomes]

    def advance(self, sim: Simulation, cell: Cell, state: State) -> bool:
        species = self.species(sim, state)
        tree = {}
        for (dx, dy, dz), name in grow(species, sim.random.randrange(VARIANTS)).items():
            spot = (cell[0] + dx, cell[1] + dy, cell[2] + dz)
            there = sim.land.get(*spot)
            if spot == cell or there.block.replaceable or there.is_a("leaves"):
                tree[spot] = sim.blocks[name]
            elif name == species.trunk:
                return False
        sim.set_blocks(tree)
        return True


class Stalk(Growing):
    wait = (120, 240)

    def advance(self, sim: Simulation, cell: Cell, state: State) -> bool:
        x, y, z = cell
        tall = sim.land.get(x, y, z + 1 - TALLEST_STALK.get(state.id, 3)).id == state.id
        if not tall and sim.land.get(x, y, z + 1) is sim.blocks.air:
            sim.set_block((x, y, z + 1), state)
        return True


class Forage(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        for stack in sim.yields(state):
            sim.drop(stack, middle(cell))
        sim.set_block(cell, sim.blocks[state.block.becomes])
        sim.emit(Sound("dig", "grass", middle(cell)))
        return True


class Farmland(Behaviour):
    """Wet near water, or in the rain."""

    def disturbed(self, sim: Simulation, cell: Cell, state: State) -> None:
        if _smothered(sim, cell):
            sim.set_block(cell, sim.blocks["dirt"])
        elif not sim.timers.waiting(cell):
            sim.schedule(cell, 1)

    def due(self, sim: Simulation, cell: Cell, state: State) -> None:
        rained_on = sim.sky.weather != "clear" and sim.land.light(*beside(cell, UP))[0] == 15
        nearby = around(cell, WATER_REACH, range(2))
        wet = rained_on or any(sim.land.get(*spot).id == "water" for spot in nearby)
        sim.set_block(cell, sim.blocks["wet_farmland" if wet else "farmland"])
        sim.timers.cancel(cell)
        sim.schedule(cell, sim.random.uniform(40, 60) if wet else sim.random.uniform(6, 12))


class Turf(Behaviour):
    """Dies under a block."""

    def disturbed(self, sim: Simulation, cell: Cell, state: State) -> None:
        if _smothered(sim, cell):
            sim.schedule(cell, sim.random.uniform(20, 60))

    def due(self, sim: Simulation, cell: Cell, state: State) -> None:
        if _smothered(sim, cell):
            sim.set_block(cell, sim.blocks["dirt"])


class Soil(Behaviour):
    """Bare dirt in the light takes on the turf beside it."""

    def disturbed(self, sim: Simulation, cell: Cell, state: State) -> None:
        if sim.land.get(*beside(cell, UP)) is sim.blocks.air and not sim.timers.waiting(cell):
            sim.schedule(cell, sim.random.uniform(40, 120))

    def due(self, sim: Simulation, cell: Cell, state: State) -> None:
        above = beside(cell, UP)
        if sim.land.get(*above) is sim.blocks.air and well_lit(sim, above):
            nearby = (sim.land.get(*spot) for spot in around(cell, 1, range(-1, 2)))
            if turf := next((other for other in nearby if other.is_a("turf")), None):
                sim.set_block(cell, turf)


class Leaves(Behaviour):
    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> dict[Cell, State]:
        return {cell: sim.blocks.changed(state, placed=1)}  # so that it never withers

    def due(self, sim: Simulation, cell: Cell, state: State) -> None:
        front, seen = [cell], {cell}
        for _ in range(LEAF_REACH):
            reached = {beside(spot, face) for spot in front for face in range(6)} - seen
            seen |= reached
            found = [(spot, sim.land.get(*spot)) for spot in reached]
            if any(other.is_a("logs") or other.unknown for _, other in found):
                return
            front = [spot for spot, other in found if other.is_a("leaves")]
        sim.set_block(cell, sim.blocks.air)
        for stack in sim.yields(state):
            sim.drop(stack, middle(cell))


class Withering(System):
    """When a log goes, the leaves around it each look for another before long."""

    def __init__(self, sim: Simulation, saved: Any) -> None:
        super().__init__(sim, saved)
        self._felled: set[Cell] = set()

    def block_changed(self, cell: Cell, old: State, new: State) -> None:
        if old.is_a("logs"):
            self._felled.add(cell)

    def tick(self) -> None:
        sim = self.sim
        for spot in around(self._felled.pop(), REACH, range(-5, 4)) if self._felled else ():
            state = sim.land.get(*spot)
            if state.block.behaviour == "leaves" and not state.props["placed"]:
                sim.schedule(spot, sim.random.uniform(2, 25))


FEATURE = Feature(
    [Withering],
    {
        "turf": Turf(),
        "soil": Soil(),
        "leaves": Leaves(),
        "sapling": Sapling(),
        "stalk": Stalk(),
        "forage": Forage(),
        "ripening": Ripening(),
        "crop": Crop(),
        "farmland": Farmland(),
    },
)
