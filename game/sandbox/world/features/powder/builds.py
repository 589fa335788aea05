"""Tells what players built from what the generator made, so that no record of it is needed."""

from typing import Any

from game.sandbox.voxels.arrays import Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.chunks import Chunk, Key
from game.sandbox.world.loader import generate_chunks
from game.sandbox.world.realm import Behaviour, Realm, System

MOST_REMEMBERED = 256  # chunks


def has_use(realm: Realm, state: State) -> bool:
    """Whether it answers to a hand, as a chest, a door or a bed does."""
    return type(realm.behaviour(state)).use is not Behaviour.use


class Builds(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._originals: dict[Key, Chunk] = {}

    def _original(self, key: Key) -> Chunk:
        realm, originals = self.realm, self._originals
        if key not in originals:
            if len(originals) > MOST_REMEMBERED:
                originals.clear()
            if key in realm.land.unsaved or realm.archive.built_in(*key, 1):
                left, top = ((part - 1) // 2 * 2 + 1 for part in key)  # as the loader batches them
                originals |= generate_chunks(realm.terrain, left, top)
            else:  # never edited, and sections are immutable, so this costs nothing
                originals[key] = Chunk(realm.land.chunks[key].sections())
        return originals[key]

    def built(self, cell: Cell) -> bool:
        """Whether the block there was put there after the land was made."""
        (x, y, z), land = cell, self.realm.land
        state = land.get(x, y, z)
        if not (state.number and land.holds(cell)) or state.liquid or state.id == "fire":
            return False
        chunk = self._original((x >> 4, y >> 4))
        place = (z & 15) << 8 | (y & 15) << 4 | x & 15
        return z >= chunk.top or chunk.cells[z >> 4][place] != state.number

    def spares(self, cell: Cell) -> bool:
        """Whether a fire or blast that no actor started must leave this block alone.

        What touches a building is spared too, since it may bear a door or a torch.
        """
        realm = self.realm
        return realm.options.rules.protect_builds and (
            has_use(realm, realm.land.get(*cell))
            or self.built(cell)
            or any(self.built(beside(cell, face)) for face in range(6))
        )
