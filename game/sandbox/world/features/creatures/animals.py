"""The minds of peaceful creatures."""

import math

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.content.goals import Bred
from game.sandbox.protocol.events import Burst, Sound, debris, notice
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.world.features.creatures.fighting import Fighter
from game.sandbox.world.features.creatures.mind import Hopping, Mind, Plan, ticks
from game.sandbox.world.features.creatures.wildlife import MOST_AWAKE

# Seconds.
COURTSHIP, BREEDING_REST, CHILDHOOD, GROWTH_FROM_A_MEAL = 40, 180, 600, 90
LAYING, ROOTING, FLEECE, MOULTING = (240, 420), (200, 360), (90, 150), (300, 500)
# Blocks.
LURE, MATE_RANGE, HERD_RANGE, AT_HEEL = 9, 10, 14, 2.2
AFFECTION = "grain #ff8aa8"
DAWN = 0.02  # the share of a day in which fowl crow


class Grazer(Mind):
    """Feeds, keeps to its herd, follows its food in its actor's hand, and breeds when fed."""

    def pastime(self) -> Plan:
        yield from self.wait(self.rng.uniform(1.5, 6))
        if self.rng.random() < 0.5:
            yield from self.habit()
        elders = [one for one in self.kin(HERD_RANGE) if not one.youth]
        if elders and (self.me.youth or self.rng.random() < 0.5):
            yield from self.wander(2 if self.me.youth else 4, elders[0].body.position)
        else:
            yield from self.wander()

    def habit(self) -> Plan:
        """What this kind in particular does with its spare time."""
        yield from self.graze()

    def graze(self, seconds: float = 2.5) -> Plan:
        self.me.act = 1
        for _ in ticks(seconds):
            yield
        self.me.act = 0

    @property
    def on_turf(self) -> bool:
        x, y, z = self.me.body.cell
        return self.realm.land.get(x, y, z - 1).is_a("turf")

    def urge(self) -> Plan | None:
        if self.awaits("courtship"):
            self.realm.emit(Burst(self.me.eye, AFFECTION, 1, 0.6, True))
            for one in self.kin(MATE_RANGE):
                if isinstance(one.mind, Grazer) and one.mind.awaits("courtship"):
                    return self.court(one.mind)
        return self.beg() if self.tempted and self.distance < LURE else None

    def beg(self) -> Plan:
        self.me.gaze = self.actor.motion.eye
        if self.distance > AT_HEEL + 0.5:
            yield from self.go_to(self.actor.body.position, 1.9, near=AT_HEEL, seconds=1.5)
        yield from self.attend(0.25)

    def court(self, mate: "Grazer") -> Plan:
        me = self.me
        met = yield from self.go_to(mate.me.body.position, 1.4, near=1.2, seconds=1.5)
        ready = mate.me.alive and self.awaits("courtship") and mate.awaits("courtship")
        if met and ready and len(self.wildlife.awake) < MOST_AWAKE:
            for parent in (self, mate):
                parent.remind("courtship", 0)
                parent.remind("rest", BREEDING_REST)
            child = self.wildlife.spawn(me.kind_id, me.body.position, youth=CHILDHOOD)
            child.kept = True
            child.say()
            self.realm.emit(Burst(me.eye, AFFECTION, 16, 1.6, True))
            self.actor.report(Bred())

    def use(self) -> bool:
        me = self.me
        if not self.tempted:
            return False
        if me.youth:
            me.grow(GROWTH_FROM_A_MEAL)
        elif self.awaits("courtship") or self.awaits("rest"):
            self.actor.emit(notice("already_fed", self.title))
            return True
        else:
            self.remind("courtship", COURTSHIP)
        me.health, me.kept = me.max_health, True
        self.actor.use_up()
        self.realm.emit(Sound("chew", at=me.eye), Burst(me.eye, AFFECTION, 7, 1, True))
        self.do(self.graze(0.6))
        return True

    def struck(self, source: Vector) -> None:
        for mind in (self, *(one.mind for one in self.kin(5))):
            if isinstance(mind, Mind):
                mind.do(mind.flee(source))


class Hen(Grazer):
    """Lays eggs, crows at dawn, and flutters down from any height."""

    def tick(self) -> None:
        super().tick()
        self.me.body.vz, self.me.fallen = max(self.me.body.vz, -1.0), 0.0

    def habit(self) -> Plan:
        me = self.me
        if self.is_time_for("egg", LAYING):
            me.say()
            self.realm.drop(Stack("egg"), me.middle)
        for _ in range(3):
            yield from self.graze(0.3)
            yield from self.wait(0.25)

    def urge(self) -> Plan | None:
        if self.realm.sky.days % 1 < DAWN and not self.me.youth and self.rng.random() < 0.02:
            self.realm.emit(Sound("crow", "call", self.me.eye))
            self.me.jump(5)
        return super().urge()


class Sheep(Grazer):
    """Gives its fleece to shears, and grows another by grazing."""

    @property
    def model(self) -> str:
        return self.me.kind_id + "_shorn" * ("shorn" in self.me.memory)

    def habit(self) -> Plan:
        yield from self.graze()
        if self.on_turf and not self.awaits("shorn"):
            self.me.memory.pop("shorn", None)

    def use(self) -> bool:
        me, realm = self.me, self.realm
        if self.actor.item.tool != "shears":
            return super().use()
        if me.youth or "shorn" in me.memory:
            self.actor.emit(notice("fleece_not_grown"))
            return True
        self.remind("shorn", self.rng.uniform(*FLEECE))
        realm.drop(Stack("wool", self.rng.randint(2, 3)), me.eye)
        self.actor.wear_out()
        realm.emit(Sound("snip", at=me.middle), debris(me.middle, realm.blocks["wool"], 12))
        return True

    def died(self) -> None:
        if not (self.me.youth or "shorn" in self.me.memory):
            self.realm.drop(Stack("wool"), self.me.middle)


class Pig(Grazer):
    """Roots in the turf, and now and then turns up something to eat."""

    def habit(self) -> Plan:
        me, (x, y, z) = self.me, self.me.body.cell
        dx, dy, _ = direction(me.heading)
        snout = (me.body.x + 0.7 * dx, me.body.y + 0.7 * dy, me.body.z + 0.1)
        for _ in range(4 * self.on_turf):
            yield from self.graze(0.5)
            self.realm.emit(debris(snout, self.realm.land.get(x, y, z - 1), 3))
        if self.on_turf and self.is_time_for("find", ROOTING):
            me.say()
            self.realm.drop(Stack(self.rng.choice(("mushroom", "mushroom", "yam"))), snout)


class Buffalo(Grazer, Fighter):
    """Wallows wherever there is water, and answers a blow with one charge."""

    def habit(self) -> Plan:
        if pool := self.find_water():
            yield from self.go_to(pool)
            yield from self.wait(12)
        else:
            yield from self.graze(4)

    def struck(self, source: Vector) -> None:
        if self.me.youth or not self.actor_is_prey:
            super().struck(source)
        elif not self.me.threat:
            self.do(self.rush(9, 6.6))


class Shy(Grazer):
    """Bolts from an actor who neither crouches nor holds its food, until it has been fed."""

    wariness = 5

    def urge(self) -> Plan | None:
        at_ease = self.actor.motion.sneaking or self.tempted or "tame" in self.me.memory
        if not (at_ease or self.actor.character.creative) and self.distance < self.wariness:
            return self.flee(self.actor.body.position, 2.5)
        return super().urge()

    def use(self) -> bool:
        if fed := super().use():
            self.me.memory["tame"] = 1
        return fed


class Hare(Hopping, Shy):
    spring, rest_ticks = 4.6, 4

    def habit(self) -> Plan:
        if self.realm.sky.night:  # it sits up and gazes at the moon
            self.me.lean = 35
            yield from self.wait(5)
            self.me.lean = 0
        yield from self.graze(1.2)


class Crane(Shy):
    """Dances, sheds a feather now and then, and flees through the air."""

    wariness = 6

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.me.flying = False

    def tick(self) -> None:
        super().tick()
        self.me.body.vz, self.me.fallen = max(self.me.body.vz, -2.0), 0.0

    def habit(self) -> Plan:
        me = self.me
        me.say()
        for _ in range(3):
            me.jump(5)
            me.heading += 70
            yield from self.graze(0.9)
        if self.is_time_for("feather", MOULTING):
            self.realm.drop(Stack("feather"), me.middle)

    def flee(self, source: Vector, seconds: float = 4, pace: float = 2.2) -> Plan:
        me, (x, y, z) = self.me, self.me.body.position
        if me.youth:
            yield from super().flee(source, seconds, pace)
            return
        away = math.atan2(y - source[1], x - source[0])
        me.say()
        me.flying, me.lean = True, -20
        for reach, height in ((7, 5), (16, 5), (24, 1)):
            point = (x + reach * math.cos(away), y + reach * math.sin(away), z + height)
            yield from self.go_to(point, 4, near=1.5, seconds=2.5)


class Panda(Grazer):
    """Sits down to eat bamboo, and travels by somersault when it feels like it."""

    sitting = False

    @property
    def model(self) -> str:
        return self.me.kind_id + "_sitting" * self.sitting

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.sitting = False

    def habit(self) -> Plan:
        yield from self.tumble() if self.rng.random() < 0.45 else self.graze(10)

    def graze(self, seconds: float = 2.5) -> Plan:
        self.sitting = True
        for tick in ticks(max(4, seconds)):
            self.me.act = 0.12 * (tick // 8 % 2)
            yield
        self.sitting, self.me.act = False, 0

    def tumble(self, seconds: float = 1.3) -> Plan:
        me, (dx, dy, _) = self.me, direction(self.me.heading)
        x, y, z = me.body.cell
        ahead = self.realm.land.get(
            math.floor(x + 0.5 + 2 * dx), math.floor(y + 0.5 + 2 * dy), z - 1
        )
        for _ in ticks(seconds if ahead.firm_top else 0):
            me.wish, me.lean = (1.6 * dx, 1.6 * dy, 0), me.lean - 360 * TICK / seconds
            yield
        me.lean = 0
