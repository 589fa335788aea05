"""The minds of the peaceful animals of mountain, desert, paddy and rainforest."""

from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.voxels.body import Vector
from game.sandbox.world.features.creatures.animals import AFFECTION, LURE, Crane, Grazer, Shy
from game.sandbox.world.features.creatures.fighting import BUBBLES, Fighter
from game.sandbox.world.features.creatures.mind import Plan, ticks

# Seconds.
ANTLERS, PLUME, CATCH, MILK, MOULT, APPETITE = 2400, 400, (90, 180), 300, 600, 45
WINE_EVERY = 3  # fruits


class Monkey(Grazer):
    """It apes a jump, snatches fruit from a hand, and pays for every third with wine."""

    def habit(self) -> Plan:
        self.me.jump(8)
        for _ in ticks(0.55):  # a backflip
            self.me.lean += 360 / 11
            yield
        self.me.lean = 0

    def urge(self) -> Plan | None:
        if self.tempted and self.distance < LURE + 5 and not (self.awaits("full") or self.me.youth):
            return self.snatch()
        if self.distance < 6 and self.actor.body.vz > 3 and self.me.body.grounded:
            return self.habit()
        return super().urge()

    def snatch(self) -> Plan:
        me = self.me
        yield from self.go_to(self.actor.body.position, 2.6, near=1.2, seconds=1.5)
        if not (self.tempted and self.touches_actor(1) and self.sees_actor()):
            return
        for one in (me, *self.kin(LURE + 5)):
            if isinstance(one.mind, Monkey):
                one.mind.remind("full", APPETITE)
        self.actor.emit(notice("monkey_snatched"), Sound("pickup", rate=0.7))
        self.actor.use_up()
        me.memory["fruits"] = self.recall("fruits", 0) + 1
        me.jump(6)
        me.say()
        yield from self.flee(self.actor.body.position, 1.5, 2.6)
        self.realm.emit(Sound("chew", at=me.eye))
        yield from self.graze(2)
        if self.recall("fruits", 0) >= WINE_EVERY:
            yield from self.go_to(self.actor.body.position, 2, near=2, seconds=6)
            me.memory["fruits"] = 0
            self.realm.drop(Stack("monkey_wine"), me.eye)
            self.realm.emit(Burst(me.eye, AFFECTION, 7, 1, True))


class Camel(Grazer, Fighter):
    """Camels travel in single file and kneel for the night. One that is crowded or hit spits."""

    @property
    def model(self) -> str:
        kneels = self.realm.sky.night and not self.busy and self.me.body.grounded
        return self.me.kind_id + "_kneeling" * kneels

    def pastime(self) -> Plan:
        me = self.me
        elders = [one for one in self.kin(20) if one.id < me.id]
        if self.realm.sky.night:
            yield from self.wait(8)
        elif elders:
            ahead = max(elders, key=lambda one: one.id)
            yield from self.go_to(ahead.body.position, 1.15, near=2.8, seconds=3)
            yield from self.wait(0.3)
        else:
            yield from self.go_to(self.ahead(10, self.rng.uniform(-50, 50)), seconds=10)
            yield from self.graze(self.rng.uniform(1, 4))

    def urge(self) -> Plan | None:
        welcome = self.tempted or self.actor.item.tool == "shears" or self.me.youth
        welcome = welcome or "courtship" in self.me.memory  # it has been fed at some time
        if self.distance < 1.8 and self.actor_is_prey and not (welcome or self.awaits("spat")):
            return self.spit()
        return super().urge()

    def struck(self, source: Vector) -> None:
        if self.me.youth or not self.actor_is_prey or self.awaits("spat"):
            super().struck(source)
        else:
            self.do(self.spit())

    def spit(self) -> Plan:
        self.remind("spat", 10)
        yield from self.wind_up(1.1, "shot")
        self.throw("spittle", 12, gravity=9, burst=BUBBLES)
        self.realm.emit(Sound("squelch", "call", self.me.eye))
        yield from self.attend(0.6)

    def use(self) -> bool:
        if self.actor.item.tool != "shears":
            return super().use()
        if self.me.youth or self.awaits("shorn"):
            self.actor.emit(notice("fleece_not_grown"))
        else:
            self.remind("shorn", MOULT)
            self.realm.drop(Stack("wool", self.rng.randint(3, 5)), self.me.eye)
            self.realm.emit(Sound("snip", at=self.me.middle))
            self.actor.wear_out()
        return True


class Yak(Grazer, Fighter):
    """It gives milk. Strike one, and every grown yak of the herd charges."""

    def struck(self, source: Vector) -> None:
        if not self.actor_is_prey:
            super().struck(source)
            return
        for one in (self.me, *self.kin(12)):
            if isinstance(yak := one.mind, Yak) and not one.threat:
                yak.notice(self.actor)
                yak.do(yak.flee(source) if one.youth else yak.rush(11, 7, self.rng.uniform(1, 2)))

    def use(self) -> bool:
        held = self.actor.character.held.stack
        if not held or held.item != "bucket":
            return super().use()
        if self.me.youth or self.awaits("milk"):
            self.actor.emit(notice("no_milk"))
        else:
            self.remind("milk", MILK)
            self.actor.use_up()
            self.actor.give_in_hand(Stack("yak_milk"))
            self.actor.emit(Sound("splash", volume=0.4, rate=1.5))
        return True


class Deer(Shy):
    """One bark sends the herd off. A stag returns a crouch with a bow, and leaves its antlers."""

    wariness = 8

    @property
    def antlered(self) -> bool:
        return bool(self.recall("stag", self.me.id % 2)) and not (
            self.me.youth or self.awaits("antlers")
        )

    @property
    def model(self) -> str:
        return self.me.kind_id + "_stag" * self.antlered

    def urge(self) -> Plan | None:
        if self.actor.motion.sneaking and self.distance < 4.5 and not self.awaits("bowed"):
            return self.bow()
        return super().urge()

    def flee(self, source: Vector, seconds: float = 4, pace: float = 2.2) -> Plan:
        if not self.awaits("alarm"):
            self.me.say("warn")
            for one in self.kin(14):
                if isinstance(deer := one.mind, Deer) and "tame" not in one.memory:
                    deer.remind("alarm", 5)
                    deer.do(deer.flee(source))
        for _ in super().flee(source, seconds, 3):
            if self.me.wish and self.me.ticks % 14 == 0:
                self.me.jump(6)
            yield

    def bow(self) -> Plan:
        self.remind("bowed", 20)
        yield from self.attend(0.8)
        yield from self.graze(1.2)
        if self.antlered:
            self.remind("antlers", ANTLERS)
            self.realm.drop(Stack("antler", 2), self.me.eye)
            self.realm.emit(Sound("chime", at=self.me.eye))


class Peacock(Grazer):
    """It will not be outshone: it spreads its train at a flower or a dye, and drops a plume."""

    displaying = False

    @property
    def model(self) -> str:
        return self.me.kind_id + "_displaying" * self.displaying

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.displaying = False

    def habit(self) -> Plan:
        return self.display() if self.rng.random() < 0.25 else self.graze()

    def urge(self) -> Plan | None:
        rivalled = {"flowers", "dyes"} & {*self.actor.item.groups} and self.distance < LURE
        return self.display(rivalled=True) if rivalled and not self.me.youth else super().urge()

    def display(self, *, rivalled: bool = False) -> Plan:
        self.me.say()
        self.displaying = not self.me.youth
        yield from self.attend(6)
        if rivalled and not self.awaits("plume"):
            self.remind("plume", PLUME)
            self.realm.drop(Stack("peacock_plume"), self.me.eye)


class Ibis(Crane, Fighter):
    """It stalks the shallows, and leaves on the bank the fish that are too big for it."""

    wariness = 4

    def habit(self) -> Plan:
        me, bank = self.me, self.me.body.position
        if not (pool := self.find_water()):
            yield from self.graze()
            return
        if not (yield from self.go_to(pool, 0.8, near=1.1, seconds=12)):
            return
        for _ in range(3):
            yield from self.wait(1.2)
            yield from self.graze(0.35)
            self.realm.emit(Sound("step", "water", me.middle), Burst(self.ahead(0.7), BUBBLES, 5))
        if self.is_time_for("catch", CATCH):
            yield from self.go_to(bank, seconds=8)
            me.say()
            self.realm.drop(Stack("raw_fish"), me.middle)


MINDS = {
    "monkey": Monkey,
    "camel": Camel,
    "yak": Yak,
    "deer": Deer,
    "peacock": Peacock,
    "ibis": Ibis,
}
