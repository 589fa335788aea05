"""What items do in the hand: food, armour, hoes, shovels, buckets and bone meal."""

from game.sandbox.sim.body import middle
from game.sandbox.sim.events import Burst, Edited, Sound
from game.sandbox.sim.features.growing import Growing
from game.sandbox.sim.features.liquids import pour
from game.sandbox.sim.hands import REACH
from game.sandbox.sim.hooks import Feature, Use
from game.sandbox.sim.inventory import Stack, stow, swap
from game.sandbox.sim.player import FULL, WORN
from game.sandbox.sim.raycast import cast
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import UP, beside


class Eat(Use):
    seconds = 1.1

    def ready(self, sim: Simulation) -> bool:
        return sim.player.hunger < FULL - 0.5 or sim.player.health < FULL

    def act(self, sim: Simulation, charge: float) -> bool:
        sim.vitals.feed(sim.hands.item.food, sim.hands.item.heal)
        sim.hands.use_up()
        sim.player.deeds.add("ate")
        sim.emit(Sound("gulp"))
        return True


class Wear(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        swap(sim.player.held, sim.player.worn_slots(sim.items)[WORN.index(sim.hands.item.worn)])
        sim.emit(Sound("place", "cloth"))
        return True


class Resurface(Use):
    def __init__(self, into: str) -> None:
        self._into = into

    def act(self, sim: Simulation, charge: float) -> bool:
        hit = sim.hands.hit
        if not (hit and hit.state.is_a("soil")):
            return False
        above = beside(hit.cell, UP)
        if not (cover := sim.land.get(*above)).block.replaceable or cover.liquid:
            return False
        sim.set_blocks({hit.cell: sim.blocks[self._into], above: sim.blocks.air})
        sim.vitals.wear_out(sim.player.held)
        sim.emit(Sound("dig", "earth", hit.point))
        return True


class Scoop(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        hit = cast(sim.land, sim.walking.eye, sim.hands.ray, REACH, sources=True)
        if not (hit and hit.state.liquid):
            return False
        sim.set_block(hit.cell, sim.blocks.air)
        sim.hands.use_up()
        if left := stow(Stack(f"{hit.state.id}_bucket"), [sim.player.held], sim.items):
            sim.give(left)
        sim.emit(Sound("splash", volume=0.5), Edited(hit.cell))
        return True


class Pour(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        if not (hit := sim.hands.hit):
            return False
        cell = hit.cell if hit.state.block.replaceable else beside(hit.cell, hit.face)
        if not (sim.land.holds(cell) and sim.land.get(*cell).block.replaceable):
            return False
        pour(sim, cell, sim.blocks[sim.hands.item.block])
        sim.hands.use_up()
        sim.emit(Sound("splash", volume=0.5))
        return True


class Fertilise(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        hit = sim.hands.hit
        if not (hit and isinstance(plant := sim.behaviour(hit.state), Growing)):
            return False
        plant.advance(sim, hit.cell, hit.state)
        sim.hands.use_up()
        sim.emit(Burst(middle(hit.cell), "grain #a8f08a", 10, 1, True), Sound("dig", "grass"))
        return True


FEATURE = Feature(
    uses={
        "eat": Eat(),
        "wear": Wear(),
        "till": Resurface("farmland"),
        "pave": Resurface("path"),
        "scoop": Scoop(),
        "pour": Pour(),
        "fertilise": Fertilise(),
    }
)
