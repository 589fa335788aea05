"""The dog barks at monsters, fights them, and fetches what lies about."""

import math

from game.sandbox.common.inventory import room
from game.sandbox.protocol.events import Sound, notice
from game.sandbox.voxels.body import direction
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.mind import Plan
from game.sandbox.world.features.drops import MAGNET, Drops
from game.sandbox.world.features.pets.companion import LEAST_HEALTH, Companion
from game.sandbox.world.features.villages.leads import bearing

SCENT, DEFENDED, FETCHED = 18, 8, 12  # blocks
WARNING_REST, BITE_REST, GIVING_UP = 45, 1.0, 20  # seconds
SCRATCH = 0.35  # the share of its foe's damage that each bite costs it
WINDED = 0.25  # the share of its health under which it keeps out of fights


class Dog(Companion):
    coats = ("dog_yellow", "dog_black", "dog_spotted", "dog_chow")

    def chore(self) -> Plan | None:
        me = self.me
        me.underfoot = False
        if foes := self.foes(SCENT):
            if self.follows and not self.awaits("warning"):
                return self.warn(foes[0])
            fit = not me.youth and me.health > WINDED * me.max_health
            for foe in foes if fit else ():
                close = math.dist(foe.body.position, self.centre) < DEFENDED
                if close and in_sight(self.realm.land, me.eye, foe.middle):
                    me.underfoot = True
                    return self.fight(foe)
        drop = self._find() if self.follows and not self.awaits("fetch") else None
        return self.fetch(drop) if drop else None

    def warn(self, foe: Creature) -> Plan:
        me, actor = self.me, self.actor
        self.remind("warning", WARNING_REST)
        name = self.pet.name if self.pet else ""
        actor.emit(notice("dog_warns", name, bearing(actor.body.cell, foe.body.cell), foe.name))
        for tick in range(18):
            me.face(foe.body.x, foe.body.y)
            me.act = -0.6 * (tick % 9 < 4)
            if tick % 9 == 0:
                me.say("warn")
            yield

    def fight(self, foe: Creature) -> Plan:
        """Its bites neither push the foe out of its owner's reach nor spoil the foe's stroke."""
        me = self.me
        reach = foe.body.radius + me.body.radius + 0.7
        yield from self.go_to(foe.body.position, 3, near=reach, seconds=0.8)
        close = math.dist(me.body.position, foe.body.position) < reach + 0.8
        if not (close and foe.alive and in_sight(self.realm.land, me.eye, foe.middle)):
            yield
            return
        me.jump(5)
        me.say("warn")
        for _ in range(4):
            me.steer(foe.body.position, 1.5)
            me.act, me.lean = -0.9, 20
            yield
        me.act = me.lean = 0.0
        if foe.alive:
            foe.graze(me.damage * me.traits.might, me.body.position, self.actor)
            me.health = max(LEAST_HEALTH, me.health - SCRATCH * foe.damage)
        if me.health <= WINDED * me.max_health and self.pet:
            me.say("hurt")
            self.actor.emit(notice("dog_winded", self.pet.name))
        yield from self.wait(BITE_REST)

    def _find(self) -> Drop | None:
        """Something that its owner has room for, and is not about to pick up anyway."""
        realm, here, bag = self.realm, self.actor.body.position, self.actor.character.bag_slots
        for drop in realm.system(Drops).wanted_by(self.actor, FETCHED):
            away = math.dist(drop.body.position, here)
            lies = drop.body.grounded and abs(drop.body.z - here[2]) < 4
            wanted = lies and MAGNET < away < FETCHED and not drop.tossed
            if wanted and any(room(slot, drop.stack, realm.items) for slot in bag):
                return drop
        return None

    def fetch(self, drop: Drop) -> Plan:
        """It stays a drop in its mouth, so no save can lose it."""
        me, entities = self.me, self.realm.entities
        reached = yield from self.go_to(drop.body.position, 2.6, near=0.5, seconds=6)
        if not (reached and in_sight(self.realm.land, me.eye, drop.middle)):
            self.remind("fetch", GIVING_UP)
            return
        yield from self.graze(0.3)
        self.realm.emit(Sound("chew", at=me.eye, volume=0.4))
        for _ in self.go_to(self.actor.body.position, 2.2, near=1.5, seconds=8):
            if drop not in entities:
                break
            (x, y, z), (dx, dy, _z) = me.body.position, direction(me.heading)
            drop.body.put((x + 0.55 * dx, y + 0.55 * dy, z + 0.3))
            drop.held = True
            yield
        yield from self.rejoice(1.5)
