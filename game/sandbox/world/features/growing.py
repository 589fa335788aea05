"""Living things among the blocks: turf, leaves, saplings, bushes, stalks and crops."""

import itertools
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.events import Sound
from game.sandbox.voxels.arrays import DOWN, UP, Cell, beside
from game.sandbox.voxels.blocks import Blocks, State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Behaviour, Feature, Realm, System
from game.sandbox.worldgen.trees import REACH, VARIANTS, grow

GROWING_LIGHT = 9
WATER_REACH = 4
IRRIGATED_REACH, IRRIGATED_PACE = 10, 1.5
LEAF_REACH = 7  # steps through leaves to a log
TALLEST_STALK = {"cactus": 3, "bamboo": 8}


def around(cell: Cell, across: int, heights: range) -> Iterator[Cell]:
    span = range(-across, across + 1)
    for dx, dy, dz in itertools.product(span, span, heights):
        yield cell[0] + dx, cell[1] + dy, cell[2] + dz


def well_lit(realm: Realm, cell: Cell) -> bool:
    return max(realm.land.light(*cell)) >= GROWING_LIGHT


def _smothered(realm: Realm, cell: Cell) -> bool:
    above = realm.land.get(*beside(cell, UP))
    return above.opaque and not above.unknown


@lru_cache(1)
def shoots_of(blocks: Blocks) -> dict[str, str]:
    """By the id of each ripe crop, that of its shoots."""
    return {each.becomes: key for key, each in blocks.declared.items() if each.behaviour == "crop"}


def harvest(realm: Realm, cell: Cell) -> tuple[list[Stack], State]:
    """What a ripe crop would yield, less the seed that is sown again; and those shoots."""
    ripe = realm.land.get(*cell)
    shoots, stacks = shoots_of(realm.blocks)[ripe.id], realm.yields(ripe)
    seed = next((each for each in stacks if realm.items[each.item].block == shoots), None)
    left = (each.resized(each.count - (each is seed)) for each in stacks)
    return list(filter(None, left)), realm.blocks[shoots]


class Irrigation(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self.wheels: list[Cell] = []  # those that turn; machines keep the list
        self.on_overripe: Callable[[Cell], object] = lambda cell: None  # for their reapers

    def reaches(self, cell: Cell) -> bool:
        x, y, z = cell
        return any(
            max(abs(x - a), abs(y - b)) <= IRRIGATED_REACH and -4 <= z - c <= 2
            for a, b, c in self.wheels
        )


class Growing(Behaviour):
    """Tries to take one step after each wait, and makes up for waits that passed unattended."""

    wait: tuple[float, float]  # seconds

    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if not realm.timers.waiting(cell):
            seconds = realm.rng.uniform(*self.wait) / self.pace(realm, cell)
            realm.timers.resume(cell, round(seconds / TICK))

    def pace(self, realm: Realm, cell: Cell) -> float:
        return 1

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        if not (self.thrives(realm, cell) and self.advance(realm, cell, state)):
            self.disturbed(realm, cell, state)

    def thrives(self, realm: Realm, cell: Cell) -> bool:
        return well_lit(realm, cell)

    def advance(self, realm: Realm, cell: Cell, state: State) -> bool:
        realm.set_block(cell, realm.blocks[state.block.becomes])
        return True


class Ripening(Growing):
    wait = (150, 300)


class Crop(Growing):
    wait = (50, 110)

    def pace(self, realm: Realm, cell: Cell) -> float:
        return IRRIGATED_PACE if realm.system(Irrigation).reaches(cell) else 1

    def thrives(self, realm: Realm, cell: Cell) -> bool:
        return well_lit(realm, cell) and realm.land.get(*beside(cell, DOWN)).id == "wet_farmland"

    def advance(self, realm: Realm, cell: Cell, state: State) -> bool:
        age = state.props["age"] + 1
        if age < state.block.props["age"]:
            realm.set_block(cell, realm.blocks.changed(state, age=age))
        elif super().advance(realm, cell, state) and realm.timers.late * TICK > self.wait[0]:
            realm.system(Irrigation).on_overripe(cell)
        return True


class Sapling(Growing):
    wait = (90, 240)

    def advance(self, realm: Realm, cell: Cell, state: State) -> bool:
        species = realm.content.species[state.block.becomes]
        tree = {}
        for (dx, dy, dz), name in grow(species, realm.rng.randrange(VARIANTS)).items():
            spot = (cell[0] + dx, cell[1] + dy, cell[2] + dz)
            there = realm.land.get(*spot)
            if spot == cell or there.block.replaceable or there.is_a("leaves"):
                tree[spot] = realm.blocks[name]
            elif name == species.trunk:
                return False
        realm.set_blocks(tree)
        return True


class Stalk(Growing):
    wait = (120, 240)

    def advance(self, realm: Realm, cell: Cell, state: State) -> bool:
        x, y, z = cell
        tall = realm.land.get(x, y, z + 1 - TALLEST_STALK.get(state.id, 3)).id == state.id
        if not tall and realm.land.get(x, y, z + 1) is realm.blocks.air:
            realm.set_block((x, y, z + 1), state)
        return True


class Forage(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        for stack in realm.yields(state):
            realm.drop(stack, middle(cell))
        realm.set_block(cell, realm.blocks[state.block.becomes], actor)
        actor.emit(Sound("dig", "grass", middle(cell)))
        return True


class Farmland(Behaviour):
    """Wet near water or a water wheel, or in the rain."""

    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if _smothered(realm, cell):
            realm.set_block(cell, realm.blocks["dirt"])
        elif not realm.timers.waiting(cell):
            realm.schedule(cell, 1)

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        rained_on = realm.sky.weather != "clear" and realm.land.light(*beside(cell, UP))[0] == 15
        nearby = around(cell, WATER_REACH, range(2))
        watered = rained_on or realm.system(Irrigation).reaches(cell)
        wet = watered or any(realm.land.get(*spot).fluid == "water" for spot in nearby)
        realm.set_block(cell, realm.blocks["wet_farmland" if wet else "farmland"])
        realm.timers.cancel(cell)
        realm.schedule(cell, realm.rng.uniform(40, 60) if wet else realm.rng.uniform(6, 12))


class Turf(Behaviour):
    """Dies under a block."""

    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if _smothered(realm, cell):
            realm.schedule(cell, realm.rng.uniform(20, 60))

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        if _smothered(realm, cell):
            realm.set_block(cell, realm.blocks["dirt"])


class Soil(Behaviour):
    """Bare dirt in the light takes on the turf beside it."""

    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if realm.land.get(*beside(cell, UP)) is realm.blocks.air and not realm.timers.waiting(cell):
            realm.schedule(cell, realm.rng.uniform(40, 120))

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        above = beside(cell, UP)
        if realm.land.get(*above) is realm.blocks.air and well_lit(realm, above):
            nearby = (realm.land.get(*spot) for spot in around(cell, 1, range(-1, 2)))
            if turf := next((other for other in nearby if other.is_a("turf")), None):
                realm.set_block(cell, turf)


class Leaves(Behaviour):
    def plan(
        self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit
    ) -> dict[Cell, State]:
        return {cell: realm.blocks.changed(state, placed=1)}  # so that it never withers

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        front, seen = [cell], {cell}
        for _ in range(LEAF_REACH):
            reached = {beside(spot, face) for spot in front for face in range(6)} - seen
            seen |= reached
            found = [(spot, realm.land.get(*spot)) for spot in reached]
            if any(other.is_a("logs") or other.unknown for _, other in found):
                return
            front = [spot for spot, other in found if other.is_a("leaves")]
        realm.set_block(cell, realm.blocks.air)
        for stack in realm.yields(state):
            realm.drop(stack, middle(cell))


class Withering(System):
    """When a log goes, the leaves around it each look for another before long."""

    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._felled: set[Cell] = set()

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if old.is_a("logs"):
            self._felled.add(cell)

    def tick(self) -> None:
        realm = self.realm
        for spot in around(self._felled.pop(), REACH, range(-5, 4)) if self._felled else ():
            state = realm.land.get(*spot)
            if state.block.behaviour == "leaves" and not state.props["placed"]:
                realm.schedule(spot, realm.rng.uniform(2, 25))


FEATURE = Feature(
    [Withering, Irrigation],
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
