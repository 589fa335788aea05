"""What a dropper does with one item when power reaches it."""

from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.arrays import DOWN, NORMALS, Cell
from game.sandbox.voxels.body import middle
from game.sandbox.world.features.circuits.parts import front
from game.sandbox.world.features.growing import Growing
from game.sandbox.world.features.machines.parts import Part
from game.sandbox.world.features.machines.ports import Port, move, offered
from game.sandbox.world.realm import Realm

SPIT = 5.0  # blocks a second
SOWN = ("crop", "sapling")


def _tend(realm: Realm, cell: Cell, stack: Stack) -> bool:
    """Sow a seed where it would grow, or feed what is growing."""
    item, there = realm.items[stack.item], realm.land.get(*cell)
    if item.use == "fertilise" and isinstance(plant := realm.behaviour(there), Growing):
        plant.advance(realm, cell, there)
        realm.emit(Burst(middle(cell), "grain #a8f08a", 10, 1, True))
        return True
    seed = realm.blocks[item.block] if item.block and stack.item in realm.items else None
    if seed and seed.block.behaviour in SOWN and not there.number and realm.supported(cell, seed):
        realm.set_block(cell, seed)
        return True
    return False


def spit(realm: Realm, dropper: Part, own: Port, target: Port) -> None:
    stocked, face, at = offered(own), front(dropper.state), middle(dropper.cell)
    if target.all:
        inlets = target.inlets if face == DOWN else target.side_inlets
        done = move(own, stocked, target, inlets, realm.items, 1)
    else:
        blocked = realm.land.get(*dropper.ahead).opaque and realm.land.holds(dropper.ahead)
        stack = stocked[0].take(1) if stocked and not blocked else None
        if (done := bool(stack)) and stack and not _tend(realm, dropper.ahead, stack):
            (x, y, z), (dx, dy, dz) = at, NORMALS[face]
            mouth = x + 0.7 * dx, y + 0.7 * dy, z + 0.7 * dz - 0.12
            realm.drop(stack, mouth, (SPIT * dx, SPIT * dy, SPIT * dz + 1))
        own.changed()
    realm.emit(Sound("toss", at=at) if done else Sound("switch", "off", at))
