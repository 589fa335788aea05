"""Shows the network's levels in the land, as each part's `lit` property, a chunk at a time."""

from typing import NamedTuple

import numpy as np

from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.chunks import CELLS, CHUNK, Key
from game.sandbox.voxels.land import Land
from game.sandbox.world.features.circuits.network import Network
from game.sandbox.world.features.circuits.parts import STRONGEST

FAINT = 5  # a wire this weak or weaker looks dimmer


class _Patch(NamedTuple):
    parts: Array
    offsets: Array  # of their cells in the chunk


class Lights:
    def __init__(self, network: Network, land: Land) -> None:
        self._network, self._land = network, land
        numbers = np.zeros((len(network.states), STRONGEST + 1), np.uint16)  # by model and level
        for model, state in enumerate(network.states):
            if "lit" in state.props:
                brightest = (state.shape.props | state.block.props)["lit"] - 1
                for lit, level in ((0, 0), (1, 1), (brightest, FAINT + 1)):
                    numbers[model, level:] = land.blocks.changed(state, lit=lit).number
        self._numbers = numbers
        self._shining = np.flatnonzero(numbers[network.models, 0])
        x, y, z = network.places[self._shining].T
        chunks = (x >> 4) * (1 << 32) + (y >> 4)
        _, firsts, self._patch_of = np.unique(chunks, return_index=True, return_inverse=True)
        self._keys = list(zip((x[firsts] >> 4).tolist(), (y[firsts] >> 4).tolist(), strict=True))
        order = np.argsort(self._patch_of, kind="stable")
        offsets = z << 8 | (y & 15) << 4 | x & 15
        groups = np.split(order, np.cumsum(np.bincount(self._patch_of)))
        self._patches = {
            key: _Patch(group, offsets[group])
            for key, group in zip(self._keys, groups, strict=False)
        }
        self._models = network.models[self._shining]
        self._wanted = np.zeros(len(self._shining), np.uint16)
        self.stale: set[Key] = set()

    def follow(self) -> None:
        """After a beat: note the chunks that no longer look right."""
        wanted = self._numbers[self._models, self._network.levels[self._shining]]
        changed = np.flatnonzero(np.bincount(self._patch_of[wanted != self._wanted]))
        self.stale.update(self._keys[patch] for patch in changed.tolist())
        self._wanted = wanted

    def show(self, key: Key) -> list[Cell]:
        """Bring a loaded chunk up to date. Returns cells that do not hold their part after all."""
        self.stale.discard(key)
        land, (parts, offsets) = self._land, self._patches[key]
        chunk, wanted = land.chunks[key], self._wanted[parts]
        there = chunk.dense(range(int(offsets.max()) // CELLS + 1)).ravel()[offsets]
        present = (self._numbers[self._models[parts]] == there[:, None]).any(axis=1)
        differing = np.flatnonzero(present & (there != wanted))
        if len(differing):
            chunk.scatter(offsets[differing], wanted[differing])
            offset = int(offsets[differing[0]])
            cell = (
                key[0] * CHUNK + (offset & 15),
                key[1] * CHUNK + (offset >> 4 & 15),
                offset >> 8,
            )
            land.set(cell, land.get(*cell))  # which marks the chunk for saving and meshing
        return [] if present.all() else self._network.cells(self._shining[parts[~present]])
