"""What runs downhill: water, lava and loose sand."""

from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.arrays import DOWN, UP, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.world.realm import Behaviour, Feature, Realm

WEAKEST = 7  # a liquid's `level` counts up from 0 at its source
PACES = {"water": (0.25, 1), "lava": (1.2, 2)}  # seconds for each cell, and levels lost on it
SIDES = range(4)


def _is_source(state: State) -> bool:
    return state.liquid and not any(state.props.values())


def _gives_way(state: State) -> bool:
    block = state.block
    return (
        not (state.liquid or block.solid or block.climbable) and 0 <= block.hardness < 1
    ) or not state.number


def _harden(realm: Realm, cell: Cell, lava: State) -> None:
    realm.set_block(cell, realm.blocks["obsidian" if _is_source(lava) else "cobblestone"])
    realm.emit(Sound("hiss", at=middle(cell)), Burst(middle(cell), "grain #d8dde4", 8, 1, True))


def pour(realm: Realm, cell: Cell, liquid: State) -> None:
    there = realm.land.get(*cell)
    if {there.id, liquid.id} == {"water", "lava"}:
        _harden(realm, cell, there if there.id == "lava" else liquid)
    else:
        realm.set_block(cell, liquid)


class Liquid(Behaviour):
    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if state.id == "lava" and any(
            realm.land.get(*beside(cell, f)).id == "water" for f in range(5)
        ):
            _harden(realm, cell, state)
        else:
            realm.schedule(cell, PACES[state.id][0])

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        fed = state if _is_source(state) else self._fed(realm, cell, state)
        if fed is not state:
            realm.set_block(cell, fed)
            return
        below = beside(cell, DOWN)
        under = realm.land.get(*below)
        if _gives_way(under):
            self._flood(realm, below, realm.blocks.get(state.id, falling=1))
        elif under.liquid and under.id != state.id and under.id == "water":
            realm.set_block(below, realm.blocks["stone"])
        elif not under.liquid or _is_source(state):
            level = state.props["level"] + PACES[state.id][1]
            for spot in (beside(cell, face) for face in SIDES) if level <= WEAKEST else ():
                if _gives_way(realm.land.get(*spot)):
                    self._flood(realm, spot, realm.blocks.get(state.id, level=level))

    def _fed(self, realm: Realm, cell: Cell, state: State) -> State:
        """What a flowing cell should be, given its neighbours."""
        land = realm.land
        sides = [(spot, land.get(*spot)) for spot in (beside(cell, face) for face in SIDES)]
        kin = [(spot, other) for spot, other in sides if other.id == state.id]
        under = land.get(*beside(cell, DOWN))
        pooled = sum(_is_source(other) for _, other in kin) >= 2 and state.id == "water"
        if pooled and (under.block.solid or _is_source(under)):
            return realm.blocks[state.id]
        if land.get(*beside(cell, UP)).id == state.id:
            return realm.blocks.get(state.id, falling=1)
        feeding = [
            other.props["level"]
            for spot, other in kin
            if _is_source(other) or not land.get(*beside(spot, DOWN)).liquid
        ]
        level = min(feeding, default=WEAKEST) + PACES[state.id][1]
        return realm.blocks.get(state.id, level=level) if level <= WEAKEST else realm.blocks.air

    def _flood(self, realm: Realm, cell: Cell, state: State) -> None:
        if not (there := realm.land.get(*cell)).block.replaceable:
            for stack in realm.yields(there):
                realm.drop(stack, middle(cell))
        realm.set_block(cell, state)


class Falling(Behaviour):
    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if realm.land.get(*beside(cell, DOWN)).block.replaceable:
            realm.schedule(cell, 0.1)

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        below = beside(cell, DOWN)
        if realm.land.get(*below).block.replaceable:
            realm.set_blocks({cell: realm.blocks.air, below: state})


FEATURE = Feature(behaviours={"liquid": Liquid(), "falling": Falling()})
