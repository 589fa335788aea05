"""Tells what players built from what the generator made, mostly by comparing the two."""

from typing import Annotated

import msgspec

from game.sandbox.common.bounds import SavedCell, Text
from game.sandbox.voxels.arrays import Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.chunks import Chunk, Key
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.villages.leads import structures_at
from game.sandbox.world.loader import generate_chunks
from game.sandbox.world.realm import Behaviour, Realm, System

MOST_REMEMBERED = 256  # chunks
MOST_DUG = MOST_RESTORED = 4096  # cells; the oldest are forgotten

Restored = Annotated[list[SavedCell], msgspec.Meta(max_length=MOST_RESTORED)]
Dug = Annotated[list[tuple[SavedCell, Text]], msgspec.Meta(max_length=MOST_DUG)]


def has_use(realm: Realm, state: State) -> bool:
    """Whether it answers to a hand, as a chest, a door or a bed does."""
    return type(realm.behaviour(state)).use is not Behaviour.use


class Diggings(System):
    """The block that was first in each cell that an actor has lately dug out."""

    key, record = "dug", Dug
    only_edits = True

    def __init__(self, realm: Realm, saved: Dug | None) -> None:
        super().__init__(realm, saved)
        self.blocks = dict(saved or ())

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if actor and not old.block.replaceable and old.id != new.id:
            self.blocks.setdefault(cell, old.id)
            if len(self.blocks) > MOST_DUG:
                del self.blocks[next(iter(self.blocks))]

    def snapshot(self) -> Dug:
        return list(self.blocks.items())


class Builds(System):
    """Comparing cannot tell a block that was dug out and put back, so those are recorded."""

    key, record = "restored", Restored
    only_edits = True

    def __init__(self, realm: Realm, saved: Restored | None) -> None:
        super().__init__(realm, saved)
        self._originals: dict[Key, Chunk] = {}
        self._restored = dict.fromkeys(saved or ())

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if not actor:
            return
        self._restored.pop(cell, None)
        if self.realm.system(Diggings).blocks.get(cell) == new.id:
            self._restored[cell] = None
        if len(self._restored) > MOST_RESTORED:
            del self._restored[next(iter(self._restored))]

    def snapshot(self) -> Restored:
        return list(self._restored)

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
        if cell in self._restored:
            return True
        chunk = self._original((x >> 4, y >> 4))
        place = (z & 15) << 8 | (y & 15) << 4 | x & 15
        return z >= chunk.top or chunk.cells[z >> 4][place] != state.number

    def _of_a_structure(self, cell: Cell) -> bool:
        """A house in a village may be a home too. Its trees and weeds are not."""
        state = self.realm.land.get(*cell)
        if state.block.replaceable or state.is_a("leaves"):
            return False
        return any(each.planned(cell) == state.number for each in structures_at(self.realm, cell))

    def spares(self, cell: Cell) -> bool:
        """Whether a fire or blast that no actor started must leave this block alone.

        What touches a building is spared too, since it may bear a door or a torch.
        """
        realm = self.realm
        return realm.options.rules.protect_builds and (
            has_use(realm, realm.land.get(*cell))
            or self._of_a_structure(cell)
            or self.built(cell)
            or any(self.built(beside(cell, face)) for face in range(6))
        )
