"""Machines that move and work items. See docs/games/sandbox-home.md."""

from game.sandbox.world.features.machines import behaviours
from game.sandbox.world.features.machines.absence import Absence
from game.sandbox.world.features.machines.system import Machines
from game.sandbox.world.realm import Feature

FEATURE = Feature(
    [Machines, Absence],
    {
        "hopper": behaviours.Hopper(5),
        "sorter": behaviours.Hopper(5),
        "dropper": behaviours.Dropper(9),
        "mill": behaviours.Machine(2),
        "reaper": behaviours.Machine(9),
        "scale": behaviours.Scale(),
        "wheel": behaviours.Wheel(),
        "shaft": behaviours.Shaft(),
    },
)
