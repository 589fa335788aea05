"""What runs downhill: water, lava and loose sand."""

import math
from itertools import islice
from typing import Any

from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.arrays import DOWN, UP, Cell, beside
from game.sandbox.voxels.blocks import WATER, State
from game.sandbox.voxels.body import middle
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Behaviour, Feature, Realm, System

WEAKEST = 7  # a liquid's `level` counts up from 0 at its source
PACES = {"water": (0.25, 1), "lava": (1.2, 2)}  # seconds for each cell, and levels lost on it
SIDES = range(4)
SOAKS_A_TICK = 128


def _is_source(state: State) -> bool:
    return state.soaked or (state.liquid and not any(state.props.values()))


def _gives_way(state: State) -> bool:
    block = state.block
    return (
        not (state.fluid or block.solid or block.climbable) and 0 <= block.hardness < 1
    ) or not state.number


def _open(state: State, face: int) -> bool:
    """Whether the water in a soaked block reaches that side of its cell."""
    axis, across = face // 2, [n for n in range(3) if n != face // 2]
    walls = [b for b, _, _ in state.pieces if (b[axis] == 0 if face & 1 else b[axis + 3] == 16)]
    covered = sum(math.prod(box[n + 3] - box[n] for n in across) for box in walls)
    return state.block.aquatic or covered < 16 * 16


def _beside(realm: Realm, cell: Cell, face: int) -> State:
    """The neighbour, as a liquid meets it: a soaked block is a source, unless it turns its back."""
    other = realm.land.get(*beside(cell, face))
    return realm.blocks["water"] if other.soaked and _open(other, face ^ 1) else other


def _harden(realm: Realm, cell: Cell, lava: State) -> None:
    realm.set_block(cell, realm.blocks["obsidian" if _is_source(lava) else "cobblestone"])
    realm.emit(Sound("hiss", at=middle(cell)), Burst(middle(cell), "grain #d8dde4", 8, 1, True))


def _flood(realm: Realm, cell: Cell, state: State) -> None:
    if not (there := realm.land.get(*cell)).block.replaceable:
        for stack in realm.yields(there):
            realm.drop(stack, middle(cell))
    realm.set_block(cell, state)


def pour(realm: Realm, cell: Cell, liquid: State) -> None:
    there = realm.land.get(*cell)
    if {there.id, liquid.id} == {"water", "lava"}:
        _harden(realm, cell, there if there.id == "lava" else liquid)
    else:
        realm.set_block(cell, liquid)


class Liquid(Behaviour):
    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if state.id == "lava" and any(_beside(realm, cell, f).id == "water" for f in range(5)):
            _harden(realm, cell, state)
        else:
            realm.schedule(cell, PACES[state.id][0])

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        fed = state if _is_source(state) else self._fed(realm, cell, state)
        if fed is not state:
            realm.set_block(cell, fed)
            return
        below = beside(cell, DOWN)
        under = _beside(realm, cell, DOWN)
        if _gives_way(under):
            _flood(realm, below, realm.blocks.get(state.id, falling=1))
        elif under.liquid and under.id != state.id and under.id == "water":
            realm.set_block(below, realm.blocks["stone"])
        elif not under.liquid or _is_source(state):
            level = state.props["level"] + PACES[state.id][1]
            for spot in (beside(cell, face) for face in SIDES) if level <= WEAKEST else ():
                if _gives_way(realm.land.get(*spot)):
                    _flood(realm, spot, realm.blocks.get(state.id, level=level))

    def _fed(self, realm: Realm, cell: Cell, state: State) -> State:
        """What a flowing cell should be, given its neighbours."""
        land = realm.land
        sides = [(beside(cell, face), _beside(realm, cell, face)) for face in SIDES]
        kin = [(spot, other) for spot, other in sides if other.id == state.id]
        under = land.get(*beside(cell, DOWN))
        pooled = sum(_is_source(other) for _, other in kin) >= 2 and state.id == "water"
        if pooled and (under.block.solid or _is_source(under)):
            return realm.blocks[state.id]
        if _beside(realm, cell, UP).id == state.id:
            return realm.blocks.get(state.id, falling=1)
        feeding = [
            other.props["level"]
            for spot, other in kin
            if _is_source(other) or not land.get(*beside(spot, DOWN)).fluid
        ]
        level = min(feeding, default=WEAKEST) + PACES[state.id][1]
        return realm.blocks.get(state.id, level=level) if level <= WEAKEST else realm.blocks.air


class Soaking(System):
    """Soaked blocks spill into the gaps beside them, and dry ones fill when water pools round."""

    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._changed: dict[Cell, None] = {}  # in order, and once however often it changes

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if new.still_water or not (new.opaque or new.liquid or old.id == new.id):
            self._changed[cell] = None

    def tick(self) -> None:
        land = self.realm.land
        for cell in [*islice(self._changed, SOAKS_A_TICK)] if self._changed else ():
            del self._changed[cell]
            if (state := land.get(*cell)).still_water:
                for face in (*SIDES, DOWN):
                    self._fill(beside(cell, face))
            elif not state.opaque and self._is_by_water(cell):
                self._fill(cell)

    def _is_by_water(self, cell: Cell) -> bool:
        """Few are, and a row of pistons changes hundreds of cells in a beat."""
        get, (x, y, z) = self.realm.land.get, cell
        return bool(
            get(x + 1, y, z).fluid
            or get(x - 1, y, z).fluid
            or get(x, y + 1, z).fluid
            or get(x, y - 1, z).fluid
            or get(x, y, z + 1).fluid
        )

    def _fill(self, cell: Cell) -> None:
        realm, state = self.realm, self.realm.land.get(*cell)
        if state.fluid or state.opaque:
            return
        springs = [f for f in (*SIDES, UP) if _beside(realm, cell, f).number == WATER]
        if _gives_way(state):
            if any(realm.land.get(*beside(cell, face)).soaked for face in springs):
                _flood(realm, cell, realm.blocks.get("water", level=1))
        elif len(springs) > 1 and (wet := realm.blocks.soak(state)) is not state:
            springs = [face for face in springs if _open(state, face)]
            spills = (f for f in (*SIDES, DOWN) if _gives_way(realm.land.get(*beside(cell, f))))
            if len(springs) > 1 and not any(spills):  # a fence that dams a pond stays dry
                realm.set_block(cell, wet)


class Falling(Behaviour):
    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if realm.land.get(*beside(cell, DOWN)).block.replaceable:
            realm.schedule(cell, 0.1)

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        below = beside(cell, DOWN)
        if realm.land.get(*below).block.replaceable:
            realm.set_blocks({cell: realm.blocks.air, below: state})


FEATURE = Feature([Soaking], {"liquid": Liquid(), "falling": Falling()})
