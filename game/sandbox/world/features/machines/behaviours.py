"""How machines are placed and handled."""

from game.sandbox.protocol.events import Sound, notice
from game.sandbox.protocol.messages import message
from game.sandbox.protocol.views import MachineView
from game.sandbox.voxels.arrays import FACING_FACES, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.joins import FENCE_ARMS
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.building import Plan
from game.sandbox.world.features.circuits.behaviours import Gate, adjust, tilted
from game.sandbox.world.features.circuits.system import Circuits
from game.sandbox.world.features.containers import Chest, Container, Containers, ContainerWindow
from game.sandbox.world.features.machines import mills, ports
from game.sandbox.world.features.machines.parts import GEARED, Part
from game.sandbox.world.features.machines.system import Machines
from game.sandbox.world.realm import Behaviour, Realm

SHAFT_ARMS = (*FENCE_ARMS, "up", "down")


class MachineWindow(ContainerWindow):
    def __init__(self, realm: Realm, container: Container, part: Part) -> None:
        super().__init__(realm, container)
        self._part = part
        if part.kind == "mill":
            self.slots = ports.mill_slots(realm, container)

    def view(self) -> MachineView:
        part, status = self._part, f"about_{self._part.kind}"
        if part.powered and part.kind != "dropper":
            status = "machine_held"
        elif part.kind in GEARED and not part.drive:
            status = "machine_undriven"
        progress = part.value / mills.GRIND if part.kind == "mill" else None
        return MachineView(part.state.id, self._stacks(), message(status), progress)


class Machine(Chest):
    def __init__(self, size: int) -> None:
        self.size = size

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if "circuits" in actor.item.groups or not (box := realm.system(Containers).find(cell)):
            return False  # they are building with parts
        actor.open(MachineWindow(realm, box, realm.system(Machines).at(cell, state)))
        actor.emit(Sound("door", "open", middle(cell), 0.6))
        return True


class Hopper(Machine):
    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        """Its spout points at the block that it is placed against, or else down."""
        if hit.face not in FACING_FACES or cell == hit.cell:
            return {cell: state}
        return {cell: realm.blocks.changed(state, upper=1, facing=FACING_FACES.index(hit.face ^ 1))}


class Dropper(Machine):
    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        return {cell: tilted(realm, actor, state)}


class Scale(Gate):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        strength = realm.system(Circuits).level(cell)
        if turned := adjust(realm, actor, cell, state, "minus"):
            words = notice(
                "scale_subtracts" if turned.props["minus"] else "scale_compares", strength
            )
            actor.emit(words, Sound("switch", "on", middle(cell)))
        return turned is not None


class Wheel(Behaviour):
    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        """Its axle runs into the block that it is placed against."""
        if hit.face in FACING_FACES:
            return {cell: realm.blocks.changed(state, facing=FACING_FACES.index(hit.face))}
        return super().plan(realm, actor, cell, state, hit)

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if actor.item.block or actor.item.use:
            return False
        wheel = realm.system(Machines).at(cell, state)
        actor.emit(
            notice(mills.trouble(realm, wheel) or f"wheel_speed_{mills.wheel_speed(realm, wheel)}")
        )
        return True


class Shaft(Behaviour):
    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        others = ((face, realm.land.get(*beside(cell, face))) for face in range(6))
        arms = {SHAFT_ARMS[face]: int(mills.meshes(Part(cell, it), face)) for face, it in others}
        realm.set_block(cell, realm.blocks.changed(state, **arms))
