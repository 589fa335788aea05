"""Circuits, which run on spark dust. See docs/games/sandbox-crafts.md for their rules."""

from game.sandbox.world.features.circuits import behaviours
from game.sandbox.world.features.circuits.slides import Slides
from game.sandbox.world.features.circuits.system import Circuits
from game.sandbox.world.realm import Behaviour, Feature

FEATURE = Feature(
    [Circuits, Slides],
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
        "note": behaviours.NoteBlock(),
        "piston": behaviours.Piston(),
        "piston_head": behaviours.PistonHead(),
    },
)
