"""The small games inside the world: devices to hold, furniture to use, and their prizes."""

from game.sandbox.sim.events import Opened
from game.sandbox.sim.features.building import Door
from game.sandbox.sim.hooks import Behaviour, Feature, Use
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import Cell
from game.sandbox.world.blocks import State


def _open(sim: Simulation, game_id: str) -> bool:
    sim.player.deeds.add(f"played_{game_id}")
    sim.emit(Opened("pastime", game_id))
    return True


class Device(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        return _open(sim, sim.hands.item.use)


class Furniture(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        return _open(sim, state.block.becomes)


class Cabinet(Furniture, Door):
    """Two cells high, as a door is."""


FEATURE = Feature(
    behaviours={"pastime": Furniture(), "cabinet": Cabinet()},
    uses={"handheld": Device(), "pod": Device()},
)
