"""Builds by hand: it stands somewhere, looks at a point and uses what it holds."""

import itertools
import math

from game.sandbox.common.inventory import Stack
from game.sandbox.voxels.joins import STEPS
from game.sandbox.world.controls import hands_of


def ring(a, b):
    """The cells of a rectangle round the origin, each with the way that faces out."""
    yield from ((x, -b, 2) for x in range(-a, a + 1))
    yield from ((a, y, 3) for y in range(-b + 1, b + 1))
    yield from ((x, b, 0) for x in range(a - 1, -a - 1, -1))
    yield from ((-a, y, 1) for y in range(b - 1, -b, -1))


class Carpenter:
    def __init__(self, realm, actor, origin):
        self.realm, self.actor, self.origin = realm, actor, origin
        self.hands = hands_of(realm, actor)

    def cell(self, *at):
        return tuple(a + b for a, b in zip(at, self.origin, strict=True))

    def at(self, *at):
        return self.realm.land.get(*self.cell(*at))

    def fill(self, low, high, block):
        cells = itertools.product(*(range(a, b + 1) for a, b in zip(low, high, strict=True)))
        self.realm.set_blocks({self.cell(*each): self.realm.blocks[block] for each in cells})

    def hold(self, item, count=64):
        self.actor.character.held.set(Stack(item, count) if item else None)

    def aim(self, eye, point):
        motion, body = self.actor.motion, self.actor.body
        x, y, z = self.cell(*eye)
        body.x, body.y, body.z = x, y, z - (motion.eye[2] - body.z)
        dx, dy, dz = (b - a for a, b in zip(eye, point, strict=True))
        motion.heading = math.degrees(math.atan2(-dx, dy)) % 360
        motion.pitch = math.degrees(math.atan2(dz, math.hypot(dx, dy)))
        self.hands.aim()

    def click(self, eye, point):
        """Whatever the ghost showed must be what lands."""
        self.aim(eye, point)
        ghost = self.hands.view().ghost
        self.hands.use()
        assert all(self.realm.land.get(*cell).number == number for cell, number in ghost)
        return ghost

    def lay(self, item, x, y, z, facing):
        """Looking down on a cell, from the side that the piece is to face."""
        (dx, dy), self.actor.character.selected = STEPS[facing], 0
        self.hold(item)
        return self.click((x + 0.5 + dx / 20, y + 0.5 + dy / 20, z + 4.3), (x + 0.5, y + 0.5, z))

    def lay_rings(self, item, z, *sizes):
        """On props that are then taken away."""
        spots = [spot for size in sizes for spot in ring(*size)]
        props = [(x, y, z - 1) for x, y, _ in spots if self.at(x, y, z - 1).id == "air"]
        for prop in props:
            self.fill(prop, prop, "glass")
        for x, y, facing in spots:
            self.lay(item, x, y, z, facing)
        for prop in props:
            self.fill(prop, prop, "air")

    def tile_upwards(self, item, a, b, z):
        """From a ring of tiles to the ridge, by pointing at each course in turn."""
        for level in range(min(a, b)):
            for x, y, facing in ring(a - level, b - level):
                self.lay(item, x, y, z + level, facing)
