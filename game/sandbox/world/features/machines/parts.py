"""What is remembered of each machine, so that it works whether or not its land is loaded."""

from dataclasses import dataclass

from game.sandbox.voxels.arrays import DOWN, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.world.features.circuits.parts import front

HOPPERS = ("hopper", "sorter")
GEARED = ("wheel", "shaft", "mill", "reaper")  # these pass a wheel's drive on
KINDS = (*HOPPERS, *GEARED, "dropper", "scale")
ROUND = 10  # ticks


@dataclass(eq=False)
class Part:
    cell: Cell
    state: State
    powered: bool = False
    value: int = 0  # a wheel's speed, a scale's load, or how far a mill has ground
    drive: int = 0  # the speed of the fastest wheel that it is geared to

    @property
    def kind(self) -> str:
        return self.state.block.behaviour

    @property
    def ahead(self) -> Cell:
        downwards = self.kind in HOPPERS and not self.state.props["upper"]
        return beside(self.cell, DOWN if downwards else front(self.state))

    @property
    def behind(self) -> Cell:
        return beside(self.cell, front(self.state) ^ 1)

    @property
    def speed(self) -> int:
        """Power holds a driven machine still."""
        return 0 if self.powered else self.drive
