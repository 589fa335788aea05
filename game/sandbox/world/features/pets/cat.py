"""The cat lends its eyes in the dark, purrs wounds away, scares vermin, fishes and brings gifts."""

import math

from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import FULL
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import middle
from game.sandbox.world.effects import apply_effect
from game.sandbox.world.features.creatures.animals import AFFECTION
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.mind import Mind, Plan
from game.sandbox.world.features.creatures.wildlife import in_sunlight
from game.sandbox.world.features.pets.companion import AT_HEEL, Companion

VERMIN = ("spider", "centipede", "blot", "droplet", "sporeling", "eclipse_moth")
HISSED_AT, EYES_LENT, GIFT_RANGE = 6, 7, 24  # blocks
DIM = 6
# Seconds.
SIGHT_LENT, PURR_REST, FISHING, GIFT_REST = 14, 60, (180, 320), 600


class Cat(Companion):
    coats = ("cat_tabby", "cat_ginger", "cat_calico", "cat_tuxedo")

    def tick(self) -> None:
        super().tick()
        actor = self.actor
        if self.pet and self.me.ticks % 40 == 0 and self.distance < EYES_LENT:
            lamps = self.realm.land.light(*actor.body.cell)[1:]
            if max(lamps) < DIM and not in_sunlight(self.realm, actor.motion.eye):
                apply_effect(self.realm, actor, "night_vision", SIGHT_LENT)

    def chore(self) -> Plan | None:
        if vermin := [each for each in self.foes(HISSED_AT) if each.kind_id in VERMIN]:
            return self.hiss(vermin)
        actor, body = self.actor, self.actor.body
        resting = abs(body.vx) + abs(body.vy) < 0.1 and self.distance < 2 * AT_HEEL
        if resting and 0 < actor.character.health < FULL - 2 and not self.awaits("purr"):
            return self.purr()
        return None

    def hiss(self, vermin: list[Creature]) -> Plan:
        me = self.me
        self.realm.emit(Sound("hiss", at=me.eye, volume=0.7))
        for each in vermin:
            if isinstance(each.mind, Mind):
                each.mind.do(each.mind.flee(me.body.position, 5))
        for _ in range(50):
            me.face(*vermin[0].body.position[:2])
            me.act, me.lean = -0.15, -12
            yield
        me.act = me.lean = 0.0

    def purr(self) -> Plan:
        self.remind("purr", PURR_REST / 6)
        if (yield from self.go_to(self.actor.body.position, 1.4, near=1.2, seconds=4)):
            self.remind("purr", PURR_REST)
            apply_effect(self.realm, self.actor, "regen", 6)
            self.pose = "_lying"
            for _ in range(3):
                self.realm.emit(Sound("purr", "call", self.me.eye, 0.6))
                self.realm.emit(Burst(self.me.eye, AFFECTION, 2, 0.6, True))
                yield from self.wait(2)

    def habit(self) -> Plan:
        if self.pet and not self.awaits("fish") and (pool := self.find_water()):
            yield from self.fish(pool)
            return
        self.pose = "_sitting"
        for _ in range(4):  # it washes
            yield from self.graze(0.35)
            yield from self.wait(0.2)
        self.pose = ""

    def fish(self, pool: Cell) -> Plan:
        me, spot = self.me, middle(pool)
        yield from self.go_to((*spot[:2], spot[2] + 0.5), near=1.8, seconds=8)
        if math.dist(me.body.position, spot) > 3:
            return
        self.remind("fish", self.rng.uniform(*FISHING))
        yield from self.graze(2.5)
        me.jump(5)
        self.realm.emit(Sound("splash", at=spot, volume=0.5), Burst(spot, "grain #bfe4f4", 10))
        yield from self.go_to(self.centre, 1.8, near=1.6, seconds=6)
        self._present(Stack("raw_fish"))

    def on_morning(self) -> None:
        if self.distance < GIFT_RANGE and not self.awaits("gift"):
            self.remind("gift", GIFT_REST)
            odds = self.realm.content.loot["cat_gift"].odds
            self._present(Stack(self.rng.choices([*odds], [*odds.values()])[0]))

    def _present(self, stack: Stack) -> None:
        self.me.say()
        self.realm.drop(stack, self.me.eye)
        if self.pet and self.distance < GIFT_RANGE:
            self.actor.emit(notice("cat_brings", self.pet.name, stack.item))
