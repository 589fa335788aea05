"""Lets the sea into a finished structure."""

import numpy as np

from game.sandbox.voxels.arrays import flat_steps
from game.sandbox.voxels.blocks import AIR, OPAQUE, WATER
from game.sandbox.worldgen.structures.blueprints import KEEP
from game.sandbox.worldgen.structures.plot import Plot, Structure

DRY = "darkness"  # stands for air that is to stay air, until the rest is flooded
SEEPING = 4  # blocks that water gets in from the open, through slabs and the like


def flood(structure: Structure, plot: Plot) -> Structure:
    """Its air becomes water, and whatever the water reaches is soaked or else washed away."""
    blocks, states = plot.drafter.blocks, np.pad(structure.states, 1, constant_values=KEEP)
    flat, steps = states.ravel(), flat_steps(states)
    flat[flat == AIR] = WATER
    wet = (flat == WATER) | (flat == KEEP)
    cells = np.flatnonzero(~wet & (flat < OPAQUE))
    numbers, kinds = np.unique(flat[cells], return_inverse=True)
    found = [blocks.soak(blocks.states[number]) for number in numbers.tolist()]
    leaky = np.array([state.block.shape != "cube" for state in found], bool)[kinds]
    soaked = np.array([state.number if state.soaked else WATER for state in found], np.uint16)
    cells, kinds = cells[leaky], kinds[leaky]
    for _ in range(SEEPING):
        wet[cells] = wet[cells + steps[:, None]].any(axis=0)
    flat[cells[wet[cells]]] = soaked[kinds[wet[cells]]]
    flat[flat == blocks[DRY].number] = AIR
    structure.states = states[1:-1, 1:-1, 1:-1].copy()
    return structure
