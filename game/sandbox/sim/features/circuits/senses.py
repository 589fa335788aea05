"""What plates and light sensors feel, and what note blocks say."""

import math
from collections.abc import Iterator

from game.sandbox.sim.body import middle
from game.sandbox.sim.drops import Drops
from game.sandbox.sim.events import Burst, Sound
from game.sandbox.sim.features.circuits.parts import STRONGEST
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import DOWN, Cell, beside
from game.sandbox.world.blocks import State

PLATE_HEIGHT = 0.25  # feet higher than this above a plate do not press it
SCALE = (0, 2, 4, 5, 7, 9, 11)  # semitones
INSTRUMENTS = {  # by the `sound` of the block underneath
    "wood": "木鱼",
    "stone": "石磬",
    "metal": "编钟",
    "glass": "编钟",
    "cloth": "堂鼓",
    "sand": "竹笛",
}
PLAIN_INSTRUMENT = "古筝"


def trodden(sim: Simulation, plates: set[Cell]) -> Iterator[Cell]:
    """The plates that someone stands on. A choosy plate answers only to the player."""
    bodies = [drop.body for drop in sim.system(Drops).all]
    bodies += [target.body for system in sim.systems.values() for target in system.targets()]
    for body in bodies if sim.player.death else (sim.body, *bodies):
        z = math.floor(body.z + 0.01)
        if body.z - z > PLATE_HEIGHT:
            continue
        x0, y0, _, x1, y1, _ = body.box
        for x in range(math.floor(x0), math.floor(x1) + 1):
            for y in range(math.floor(y0), math.floor(y1) + 1):
                if (x, y, z) in plates and (
                    body is sim.body or not sim.land.get(x, y, z).is_a("choosy")
                ):
                    yield x, y, z


def daylight(sim: Simulation) -> int:
    return max(
        0, min(STRONGEST, math.ceil(2 * STRONGEST * sim.sky.sun[2] * (1 - sim.sky.overcast / 2)))
    )


def sensed(sim: Simulation, cell: Cell, state: State, sun: int) -> int:
    """The strength of daylight there; or, set to `night`, full strength when there is none."""
    light = sun * sim.land.light(*cell)[0] // STRONGEST
    return STRONGEST * (not light) if state.props["night"] else light


def instrument(sim: Simulation, cell: Cell) -> str:
    under = sim.land.get(*beside(cell, DOWN)).block
    return INSTRUMENTS.get(under.sound, PLAIN_INSTRUMENT) if under.solid else PLAIN_INSTRUMENT


def ring(sim: Simulation, cell: Cell, state: State) -> None:
    octave, degree = divmod(state.props["pitch"], len(SCALE))
    rate, (x, y, z) = 2 ** (octave - 1 + SCALE[degree] / 12), middle(cell)
    sim.emit(
        Sound("note", instrument(sim, cell), (x, y, z), 1.0, rate),
        Burst((x, y, z + 0.7), "plain #ffd86a", 3, 0.8, True),
    )
