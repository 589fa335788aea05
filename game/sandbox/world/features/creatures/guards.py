"""The guards of structures. Each keeps a post, and goes back to it when it loses its foe."""

import math

from game.sandbox.common.inventory import Stack
from game.sandbox.content.loot import COIN
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.voxels.body import Vector
from game.sandbox.world.features.creatures.fighting import BUBBLES
from game.sandbox.world.features.creatures.mind import Plan, ticks
from game.sandbox.world.features.creatures.monsters import Hunter

LEASH = 28  # blocks from its post at which it gives up a chase
TOLL, TOLL_SECONDS, GANG = 5, 600, 24  # coins; how long they buy peace; from how many blocks round
BEGS_AT = 0.25  # of a bandit's health
CLANG = "grain #fff0b8"


class Guard(Hunter):
    @property
    def post(self) -> Vector:
        x, y, z = self.me.body.position
        return self.recall("x", x), self.recall("y", y), self.recall("z", z)

    def notices(self) -> bool:
        return math.dist(self.post, self.actor.body.position) < LEASH and self.sees_actor()

    def pastime(self) -> Plan:
        yield from self.wander(2, self.post)
        yield from self.wait(self.rng.uniform(3, 7))

    def deflects(self, source: Vector | None, degrees: float) -> bool:
        """A blow from in front glances off, except while it recovers from one of its own."""
        if not source or self.open or not self.is_ahead(source, degrees):
            return False
        self.realm.emit(Sound("dig", "metal", self.me.eye), Burst(self.me.eye, CLANG, 6, 2, True))
        return True


class Warden(Guard):
    """A clay soldier, still until someone comes close. Its shield stops blows from the front."""

    pace, woken = 1.2, False

    @property
    def model(self) -> str:
        return self.me.kind_id + "_awake" * self.woken

    def notices(self) -> bool:
        return (self.woken or self.distance < 6) and super().notices()

    def pastime(self) -> Plan:
        yield from self.go_to(self.post, seconds=10)
        self.woken = False
        for _ in ticks(30):
            yield

    def engage(self) -> Plan:
        if not self.woken:
            self.woken = True
            self.me.say()
            self.realm.emit(Burst(self.me.middle, "grain #a8825c", 20, 1.5))
            yield from self.attend(0.8)
        elif 2.2 < self.distance < 4.5 and self.sees_actor():
            yield from self.rush(4, 9, might=1.2)
            yield from self.recover(1.4)
        elif self.distance <= 2.2 and self.sees_actor():
            yield from self.swipe(0.85, 1.9, rest=1.4)
        else:
            yield from self.close_in(4)

    def suffers(self, damage: float, source: Vector | None) -> float:
        return damage * (0.2 if self.woken and self.deflects(source, 60) else 1)


class Shrimp(Guard):
    """It lunges with its spear from out of a sword's reach, and flicks backwards at once."""

    def engage(self) -> Plan:
        if self.distance > 4.5 or not self.sees_actor():
            yield from self.close_in(4)
            return
        yield from self.rush(4.5, 10, 0.75)
        yield from self.recover(0.8)
        self.realm.emit(Burst(self.me.middle, BUBBLES, 8, 1, True))
        self.me.jump(4)
        yield from self.sidestep(180, 7, 0.4)
        yield from self.attend(0.6)


class Crab(Guard):
    """It scuttles sideways behind its claws, hammers the floor, and when hurt calls up soldiers."""

    def engage(self) -> Plan:
        me = self.me
        if me.health < me.max_health / 2 and "rallied" not in me.memory:
            yield from self.rally()
        elif self.distance > 3 or not self.sees_actor():
            yield from self.close_in(2.5)
        else:
            yield from self.sidestep(self.rng.choice((-90, 90)), 3.5, 0.7)
            if self.rng.random() < 0.5:
                yield from self.slam(3.4, 1.1, 1.3, BUBBLES)
                yield from self.recover(1.6)
            else:
                yield from self.swipe(0.7, 1.6, rest=0.1)
                yield from self.swipe(0.6, 1.6, rest=1.3)

    def rally(self) -> Plan:
        me = self.me
        me.memory["rallied"], me.act = 1, 1.0
        me.say()
        yield from self.attend(1)
        for turn in (90, -90):
            spot = self.ahead(0.4, turn)
            self.wildlife.spawn("shrimp_soldier", spot, rank=me.rank)
            self.realm.emit(Burst(spot, BUBBLES, 16, 2, True))
        me.act = 0.0

    def suffers(self, damage: float, source: Vector | None) -> float:
        return damage * (0.35 if self.deflects(source, 50) else 1)


class Bandit(Guard):
    """He throws darts and slashes twice. A toll buys off his gang, and beaten, he runs for it."""

    pace = 1.7

    def notices(self) -> bool:
        return not self.awaits("paid") and super().notices()

    def engage(self) -> Plan:
        if not self.awaits("hailed") and self.sees_actor():
            yield from self.hail()
        elif self.me.health < BEGS_AT * self.me.max_health:
            yield from self.surrender()
        elif 5 < self.distance < 12 and self.sees_actor() and self.rng.random() < 0.5:
            yield from self.wind_up(0.8, "shot")
            self.throw("dart", 16, gravity=6)
            self.realm.emit(Sound("toss", at=self.me.middle))
            yield from self.recover(0.5)
        elif self.touches_actor(1) and self.sees_actor():
            yield from self.swipe(rest=0.1)
            yield from self.swipe()
            yield from self.sidestep(self.rng.choice((130, -130)), 5, 0.35)
        else:
            yield from self.close_in()

    def gang(self) -> list["Bandit"]:
        near = self.wildlife.near(self.me.body.position, GANG)
        return [one.mind for one in near if isinstance(one.mind, Bandit)]

    def hail(self) -> Plan:
        for one in self.gang():
            one.remind("hailed", 120)
        self.me.say()
        self.actor.emit(notice("bandit_toll", TOLL))
        yield from self.attend(2)

    def surrender(self) -> Plan:
        self.actor.emit(notice("bandit_begs"))
        if "robbed" not in self.me.memory:
            self.me.memory["robbed"] = 1
            self.realm.drop(Stack(COIN, self.rng.randint(3, 6) * (1 + self.me.rank)), self.me.eye)
        self.me.act, self.me.lean = 1.0, -25
        yield from self.attend(1.5)
        self.me.act = self.me.lean = 0.0
        yield from self.flee(self.actor.body.position, 5)
        self.me.vanish()

    def struck(self, source: Vector) -> None:
        for one in self.gang():
            one.remind("paid", 0)
        super().struck(source)

    def use(self) -> bool:
        held = self.actor.character.held
        if not held.stack or held.stack.item != COIN or self.awaits("paid"):
            return False
        if held.stack.count < TOLL:
            self.actor.emit(notice("bandit_short", TOLL))
            return True
        for _ in range(TOLL):
            self.actor.use_up()
        for one in self.gang():
            one.remind("paid", TOLL_SECONDS)
            one.do(one.attend(2), busy=False)
        self.actor.emit(notice("bandit_paid"), Sound("pickup"))
        return True


MINDS = {"warden": Warden, "shrimp": Shrimp, "crab": Crab, "bandit": Bandit}
