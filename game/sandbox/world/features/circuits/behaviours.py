"""How parts are placed and handled. What power does to them is in `system`."""

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.content.goals import Switched
from game.sandbox.protocol.events import Sound, notice
from game.sandbox.protocol.messages import message
from game.sandbox.voxels.arrays import Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.joins import FENCE_ARMS
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.building import Mounted, Plan
from game.sandbox.world.features.circuits import sensors
from game.sandbox.world.features.circuits.parts import DELAYS, front, joins
from game.sandbox.world.features.circuits.slides import Slides
from game.sandbox.world.features.circuits.system import BEAT, PLATE_SECONDS, Circuits
from game.sandbox.world.realm import Behaviour, Realm

BUTTON_SECONDS = 1.0
STEEP = 55  # degrees of pitch, past which a piston is placed upright
WIRE_ARMS = (*FENCE_ARMS, "up")


def _switch(realm: Realm, cell: Cell, state: State, on: bool) -> None:
    realm.set_block(cell, realm.blocks.changed(state, on=int(on)))
    realm.emit(Sound("switch", "on" if on else "off", middle(cell)))


def adjust(realm: Realm, actor: Actor, cell: Cell, state: State, prop: str) -> State | None:
    """Go on to the property's next value, unless the player is building with parts."""
    if "circuits" in actor.item.groups:
        return None
    count = (state.shape.props | state.block.props)[prop]
    state = realm.blocks.changed(state, **{prop: (state.props[prop] + 1) % count})
    realm.set_block(cell, state, actor)
    return state


def tilted(realm: Realm, actor: Actor, state: State) -> State:
    """With its front to the actor, even if they are above or below it."""
    if abs(pitch := actor.motion.pitch) > STEEP:
        return realm.blocks.changed(state, tilt=1 if pitch < 0 else 2)
    return realm.blocks.changed(state, facing=(actor.motion.facing + 2) % 4)


class Wire(Behaviour):
    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        arms = {
            name: int(joins(other, face ^ 1))
            for face, name in enumerate(WIRE_ARMS)
            if not (other := realm.land.get(*beside(cell, face))).unknown
        }
        if not arms.items() <= state.props.items():
            realm.set_block(cell, realm.blocks.changed(state, **arms))

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if actor.item.block:
            return False
        strength = realm.system(Circuits).level(cell)
        actor.emit(notice("wire_strength", strength) if strength else notice("wire_dead"))
        return True


class Lever(Mounted):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        _switch(realm, cell, state, not state.props["on"])
        actor.report(Switched())
        return True


class Button(Mounted):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if not state.props["on"]:
            _switch(realm, cell, state, True)
        realm.schedule(cell, BUTTON_SECONDS)
        return True

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        _switch(realm, cell, state, False)


class Plate(Behaviour):
    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        if any(sensors.trodden(realm, {cell})):
            realm.schedule(cell, PLATE_SECONDS)
        else:
            _switch(realm, cell, state, False)


class Sensor(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if turned := adjust(realm, actor, cell, state, "night"):
            night = turned.props["night"]
            words = notice("sensor_night") if night else notice("sensor_day")
            actor.emit(words, Sound("switch", "on", middle(cell)))
        return turned is not None


class Gate(Behaviour):
    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        return {
            cell: realm.blocks.changed(state, facing=actor.motion.facing)
        }  # power flows away from you


class Delay(Gate):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if turned := adjust(realm, actor, cell, state, "setting"):
            seconds = DELAYS[turned.props["setting"]] * BEAT * TICK
            actor.emit(notice("delay_set", seconds), Sound("switch", "on", middle(cell)))
        return turned is not None


class NoteBlock(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if tuned := adjust(realm, actor, cell, state, "pitch"):
            octave, degree = divmod(tuned.props["pitch"], len(sensors.SCALE))
            instrument, register = sensors.instrument(realm, cell), message(f"octave_{octave}")
            actor.emit(notice("note_tuned", instrument, register, degree + 1))
            sensors.ring(realm, cell, tuned)
        return tuned is not None


class Piston(Behaviour):
    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        return {cell: tilted(realm, actor, state)}

    def removed(self, realm: Realm, actor: Actor | None, cell: Cell, state: State) -> None:
        realm.system(Slides).finish()
        head = beside(cell, front(state))
        if state.props["out"] and realm.land.get(*head).id == state.block.becomes:
            realm.set_block(head, realm.blocks.air, actor)


class PistonHead(Behaviour):
    def removed(self, realm: Realm, actor: Actor | None, cell: Cell, state: State) -> None:
        """Broken off, it takes its piston with it."""
        base = beside(cell, front(state) ^ 1)
        piston = realm.land.get(*base)
        if piston.props.get("out") and front(piston) == front(state):
            realm.break_block(base, actor, yields=False)
            if not (actor and actor.character.creative):
                realm.drop(Stack(piston.id), middle(base))
