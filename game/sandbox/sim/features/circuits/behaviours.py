"""How parts are placed and handled. What power does to them is in `system`."""

from game.sandbox.sim.body import middle
from game.sandbox.sim.events import Notice, Sound
from game.sandbox.sim.features.building import FENCE_ARMS, Mounted, Plan
from game.sandbox.sim.features.circuits import senses
from game.sandbox.sim.features.circuits.parts import DELAYS, front, joins
from game.sandbox.sim.features.circuits.system import BEAT, PLATE_SECONDS, Circuits
from game.sandbox.sim.hooks import TICK, Behaviour
from game.sandbox.sim.inventory import Stack
from game.sandbox.sim.raycast import Hit
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import Cell, beside
from game.sandbox.world.blocks import State

BUTTON_SECONDS = 1.0
STEEP = 55  # degrees of pitch, past which a piston is placed upright
WIRE_ARMS = (*FENCE_ARMS, "up")
OCTAVES = ("低音", "中音", "高音")


def _switch(sim: Simulation, cell: Cell, state: State, on: bool) -> None:
    sim.set_block(cell, sim.blocks.changed(state, on=int(on)))
    sim.emit(Sound("switch", "on" if on else "off", middle(cell)))


def _adjust(sim: Simulation, cell: Cell, state: State, prop: str) -> State | None:
    """Go on to the property's next value, unless the player is building with parts."""
    if "circuits" in sim.hands.item.groups:
        return None
    count = (state.shape.props | state.block.props)[prop]
    state = sim.blocks.changed(state, **{prop: (state.props[prop] + 1) % count})
    sim.set_block(cell, state)
    return state


class Wire(Behaviour):
    def disturbed(self, sim: Simulation, cell: Cell, state: State) -> None:
        arms = {
            name: int(joins(other, face ^ 1))
            for face, name in enumerate(WIRE_ARMS)
            if not (other := sim.land.get(*beside(cell, face))).unknown
        }
        if not arms.items() <= state.props.items():
            sim.set_block(cell, sim.blocks.changed(state, **arms))

    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        if sim.hands.item.block:
            return False
        strength = sim.system(Circuits).level(cell)
        sim.emit(Notice(f"雷线强度：{strength}" if strength else "雷线没有通电"))
        return True


class Lever(Mounted):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        _switch(sim, cell, state, not state.props["on"])
        sim.player.deeds.add("switched")
        return True


class Button(Mounted):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        if not state.props["on"]:
            _switch(sim, cell, state, True)
        sim.schedule(cell, BUTTON_SECONDS)
        return True

    def due(self, sim: Simulation, cell: Cell, state: State) -> None:
        _switch(sim, cell, state, False)


class Plate(Behaviour):
    def due(self, sim: Simulation, cell: Cell, state: State) -> None:
        if any(senses.trodden(sim, {cell})):
            sim.schedule(cell, PLATE_SECONDS)
        else:
            _switch(sim, cell, state, False)


class Sensor(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        if turned := _adjust(sim, cell, state, "night"):
            words = "天黑时通电" if turned.props["night"] else "日光越亮，电越强"
            sim.emit(Notice(words), Sound("switch", "on", middle(cell)))
        return turned is not None


class Gate(Behaviour):
    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> Plan:
        return {cell: sim.blocks.changed(state, facing=sim.facing)}  # power flows away from you


class Delay(Gate):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        if turned := _adjust(sim, cell, state, "setting"):
            seconds = DELAYS[turned.props["setting"]] * BEAT * TICK
            sim.emit(Notice(f"延时 {seconds:.1f} 秒"), Sound("switch", "on", middle(cell)))
        return turned is not None


class Note(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        if tuned := _adjust(sim, cell, state, "pitch"):
            octave, degree = divmod(tuned.props["pitch"], len(senses.SCALE))
            sim.emit(Notice(f"{senses.instrument(sim, cell)}：{OCTAVES[octave]} {degree + 1}"))
            senses.ring(sim, cell, tuned)
        return tuned is not None


class Piston(Behaviour):
    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> Plan:
        if abs(pitch := sim.player.pitch) > STEEP:
            return {cell: sim.blocks.changed(state, tilt=1 if pitch < 0 else 2)}
        return super().plan(sim, cell, state, hit)

    def removed(self, sim: Simulation, cell: Cell, state: State) -> None:
        head = beside(cell, front(state))
        if state.props["out"] and sim.land.get(*head).id == state.block.becomes:
            sim.set_block(head, sim.blocks.air)


class PistonHead(Behaviour):
    def removed(self, sim: Simulation, cell: Cell, state: State) -> None:
        """Broken off, it takes its piston with it."""
        base = beside(cell, front(state) ^ 1)
        piston = sim.land.get(*base)
        if piston.props.get("out") and front(piston) == front(state):
            sim.break_block(base, yields=False)
            if not sim.player.creative:
                sim.drop(Stack(piston.id), middle(base))
