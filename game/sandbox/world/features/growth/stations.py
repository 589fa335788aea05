"""What the windows of the talisman desk and the pill furnace share."""

import math

from game.sandbox.voxels.arrays import Cell
from game.sandbox.world.actor import Actor, Window
from game.sandbox.world.realm import Realm

LEASH = 10  # blocks


class StationWindow(Window):
    """It holds no items, and closes when its block is gone or far away."""

    def __init__(self, realm: Realm, actor: Actor, cell: Cell) -> None:
        self.realm, self.actor, self.cell = realm, actor, cell
        self._block = realm.land.get(*cell).id

    def usable(self) -> bool:
        there = self.realm.land.get(*self.cell).id == self._block
        return there and math.dist(self.cell, self.actor.body.position) < LEASH
