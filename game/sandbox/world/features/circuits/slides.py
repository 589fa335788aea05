"""What pistons move takes a moment to get there.

The rules move blocks at once. Near an actor, each is then hidden behind an unseen stand-in while
clients draw it on its way, and the bodies in its path are carried along a little in every tick.
"""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from game.sandbox.common.bounds import SavedCell, Text
from game.sandbox.protocol.events import SLIDE_TICKS, Slid
from game.sandbox.voxels.arrays import NORMALS, Cell
from game.sandbox.voxels.body import Body
from game.sandbox.world.features.circuits.parts import head_of
from game.sandbox.world.realm import Realm, System

WATCHED = 40  # blocks from an actor
MOST_SLIDING = 96  # blocks in a beat; with more, all arrive at once
STAND_IN = "sliding_block"

Saved = list[tuple[SavedCell, Text]]


class Shove(NamedTuple):
    body: Body
    face: int
    cells: list[Cell]  # of the blocks that have met it


class Slides(System):
    key, record = "slides", Saved

    def __init__(self, realm: Realm, saved: Saved | None) -> None:
        super().__init__(realm, saved)
        self._hidden = {cell: realm.blocks.from_save(name) for cell, name in saved or ()}
        self._shoves: list[Shove] = []
        self._left = 0  # ticks

    def _watched(self, cell: Cell) -> bool:
        return any(math.dist(cell, each.body.position) < WATCHED for each in self.realm.actors)

    def begin(self, ways: Mapping[Cell, int], shoves: list[Shove], bases: Collection[Cell]) -> None:
        """`ways` has the face towards which each block has gone, by the cell where it now is.

        `bases` are pistons whose heads have gone in.
        """
        realm, land, blocks = self.realm, self.realm.land, self.realm.blocks
        shown = [*filter(self._watched, ways)] if len(ways) <= MOST_SLIDING else []
        occupied, moving = {cell for shove in shoves for cell in shove.cells}, []
        for cell in shown:
            self._hidden[cell] = state = land.get(*cell)
            moving.append(
                (cell, (head_of(blocks, state) if cell in bases else state).name, ways[cell])
            )
            stand_in = blocks.get(STAND_IN, open=int(cell in occupied))
            land.set(cell, blocks.changed(state, out=1) if cell in bases else stand_in)
        self._shoves, self._left = shoves, SLIDE_TICKS
        if moving:
            realm.emit(Slid(tuple(moving)))
            self._carry(1)
        else:
            self.finish()

    def step(self) -> None:
        """Circuits call it in each tick."""
        if self._left > 1:
            self._carry(1)
        elif self._left or self._hidden:
            self.finish()

    def _carry(self, ticks: int) -> None:
        self._left -= ticks
        for body, face, _ in self._shoves:
            dx, dy, dz = (ticks / SLIDE_TICKS * part for part in NORMALS[face])
            body.push(self.realm.land, (dx, dy, dz))
            if dz > 0:
                body.vz = max(0.0, body.vz)

    def finish(self) -> None:
        """Put everything where it is going, as soon as its land is there."""
        realm, land = self.realm, self.realm.land
        self._carry(self._left)
        self._shoves = []
        for cell in [cell for cell in self._hidden if land.holds(cell)]:
            state = self._hidden.pop(cell)
            if land.get(*cell).id in (STAND_IN, state.id):
                land.set(cell, state)
                if state.block.behaviour and not realm.timers.waiting(cell):
                    # It may have missed a wake.
                    realm.behaviour(state).disturbed(realm, cell, state)

    def snapshot(self) -> Saved:
        return [(cell, state.name) for cell, state in self._hidden.items()]
