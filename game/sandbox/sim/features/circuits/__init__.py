"""Circuits, which run on spark dust. See docs/games/sandbox-crafts.md for their rules."""

from game.sandbox.sim.features.circuits import behaviours
from game.sandbox.sim.features.circuits.system import Circuits
from game.sandbox.sim.hooks import Behaviour, Feature

FEATURE = Feature(
    [Circuits],
    {
        "wire": behaviours.Wire(),
        "lever": behaviours.Lever(),
        "button": behaviours.Button(),
        "plate": behaviours.Plate(),
        "sensor": behaviours.Sensor(),
        "inverter": behaviours.Gate(),
        "and_gate": behaviours.Gate(),
        "xor_gate": behaviours.Gate(),
        "delay": behaviours.Delay(),
        "lamp": Behaviour(),
        "note": behaviours.Note(),
        "piston": behaviours.Piston(),
        "piston_head": behaviours.PistonHead(),
    },
)
