"""A block whose pack is missing cannot react to its neighbours, until the pack is back."""

from game.sandbox.common.bounds import SavedCell
from game.sandbox.voxels.arrays import Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Feature, Realm, System

CHECK_TICKS = 20


class Unsettled(System):
    key, record = "unsettled", set[SavedCell]

    def __init__(self, realm: Realm, saved: set[Cell] | None) -> None:
        super().__init__(realm, saved)
        self._cells, self._ticks = saved or set(), 0

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if self.realm.blocks.has_stand_ins:
            around = (beside(cell, face) for face in range(6))
            self._cells.update(other for other in around if self.realm.land.get(*other).unknown)

    def tick(self) -> None:
        self._ticks += 1
        land = self.realm.land
        for x, y, z in sorted(self._cells) if self._ticks % CHECK_TICKS == 0 else ():
            if land.ready(x, y) and not land.get(x, y, z).unknown:
                self._cells.remove((x, y, z))
                self.realm.disturb((x, y, z))

    def snapshot(self) -> set[Cell]:
        return self._cells


FEATURE = Feature([Unsettled])
