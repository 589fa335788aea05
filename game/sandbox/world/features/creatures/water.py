"""The minds of what lives in rivers, lakes and the sea."""

import itertools
import math

from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import FULL_BREATH
from game.sandbox.common.sky import DAY_SECONDS
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.world.effects import apply_effect
from game.sandbox.world.features.creatures.animals import AFFECTION
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.fighting import BUBBLES, Fighter
from game.sandbox.world.features.creatures.flocks import Flocking
from game.sandbox.world.features.creatures.mind import Plan, ticks
from game.sandbox.world.features.creatures.monsters import Hunter
from game.sandbox.world.features.creatures.swimming import Fish, Swimming

GOLDEN_ANGLE = 137.5
LUCK_SECONDS, PEARL_SECONDS, SCUTE = 180, 2 * DAY_SECONDS, (500, 800)
SHORT_OF_AIR = 0.4 * FULL_BREATH
WOUNDED, BLOOD_SCENT = 12, 28  # health; and the blocks from which a shark then finds them
STILL = 0.6  # blocks a second; a slower swimmer frightens neither a cleaner nor a barbel
INVITED = 8  # blocks from which cleaners come
FRIGHT_SECONDS = 60  # how long a blow keeps them off
FILE_GAP = 0.7
GOLD, GLINT = ("gold_sand", "gold_ore"), "grain #f2c545"
GOLD_SCENT, SNIFFS = list(itertools.product(range(-5, 6), repeat=2)), 40


class Shoal(Fish, Flocking):
    """The shoal turns as one, parts round a swimmer or a shark, and closes up again."""

    def place(self, leader: Creature) -> Vector:
        (dx, dy, _), out = direction(GOLDEN_ANGLE * self.number), 0.55 * math.sqrt(self.number)
        return out * dx, out * dy, 0.35 * (self.number % 3 - 1)

    def is_shy(self) -> bool:
        """Of its actor, as they now behave."""
        return True

    def tick(self) -> None:
        follows = self.leader and not self.busy
        if follows and self.me.ticks % 5 == 0 and self.distance < 2.5 and self.is_shy():
            self.do(self.dart_from(self.actor.body.position, 2.5))
        super().tick()

    def urge(self) -> Plan | None:
        here = self.me.body.position
        if self.distance < 4 and not self.actor.motion.sneaking and self.is_shy():
            return self.dart_from(self.actor.body.position, 2.2)
        hunters = (one for one in self.wildlife.near(here, 5) if one.hostile)
        return self.dart_from(one.body.position) if (one := next(hunters, None)) else None


class Cleaner(Shoal):
    """The shoal gathers round a swimmer who keeps still, and nibbles away poison and wounds."""

    @property
    def invited(self) -> bool:
        body = self.actor.body
        return self.distance < INVITED and self.actor_swims and math.hypot(body.vx, body.vy) < STILL

    def is_shy(self) -> bool:
        return not self.invited or self.awaits("fright")

    def urge(self) -> Plan | None:
        return super().urge() if self.is_shy() else self.groom()

    def struck(self, source: Vector) -> None:
        for one in (self.me, *self.kin(INVITED)):
            one.memory["fright"] = self.realm.sky.days + FRIGHT_SECONDS / DAY_SECONDS
        super().struck(source)

    def groom(self) -> Plan:
        actor = self.actor
        yield from self.circle(1.2, 80, 1.2, 1)
        if self.invited and self.distance < 2.5:
            actor.effects.pop("poison", None)
            apply_effect(self.realm, actor, "regen", 3)
            self.realm.emit(Burst(self.me.eye, AFFECTION, 2, 0.6, True))
        yield from self.wait(0.5)


class Barbel(Shoal):
    """Blind, it feels only what moves. The shoal swims in file, and roots over gold in the bed."""

    def place(self, leader: Creature) -> Vector:
        dx, dy, _ = direction(leader.heading + 180)
        return FILE_GAP * self.number * dx, FILE_GAP * self.number * dy, 0

    def is_shy(self) -> bool:
        return math.hypot(self.actor.body.vx, self.actor.body.vy) > STILL

    def pastime(self) -> Plan:
        if not (gold := self._smell_gold()):
            yield from self.cruise()
            return
        x, y, z = gold[0] + 0.5, gold[1] + 0.5, gold[2] + 1.2
        for turn in range(0, 720, 90):
            dx, dy, _ = direction(turn)
            yield from self.go_to((x + 0.8 * dx, y + 0.8 * dy, z), 1.2, seconds=3)
            if math.dist(self.me.body.position, (x, y, z)) < 2:
                self.realm.emit(Burst((x, y, z), GLINT, 5, 1, True))
            yield
        yield from self.cruise()

    def _smell_gold(self) -> Cell | None:
        """In the bed, under some of the water near by."""
        land, (x, y, top) = self.realm.land, self.me.body.cell
        for dx, dy in self.rng.sample(GOLD_SCENT, SNIFFS):
            z = top
            while z > top - 6 and land.get(x + dx, y + dy, z).fluid == "water":
                z -= 1
            if z < top and land.get(x + dx, y + dy, z).id in GOLD:
                return x + dx, y + dy, z
        return None


class Carp(Fish):
    """It leaps, comes up for food, and brings luck to whoever feeds it."""

    def pastime(self) -> Plan:
        yield from self.cruise()
        if self.rng.random() < (0.5 if self.realm.sky.weather != "clear" else 0.15):
            yield from self.leap(10)

    def urge(self) -> Plan | None:
        if not (self.tempted and self.distance < 10):
            return None
        self.me.face(*self.actor.body.position[:2])
        near = self.is_water((*self.ahead(1)[:2], self.me.middle[2]))
        return self.go_to(self.actor.motion.eye, 1.5, seconds=0.3) if near else self.attend(0.3)

    def use(self) -> bool:
        if not self.tempted:
            return False
        self.actor.use_up()
        self.me.kept = True
        self.realm.emit(Sound("gulp", at=self.me.eye), Burst(self.me.eye, AFFECTION, 7, 1, True))
        if not self.awaits("luck"):
            self.remind("luck", DAY_SECONDS / 2)
            apply_effect(self.realm, self.actor, "luck", LUCK_SECONDS)
        self.do(self.leap(11))
        return True


class Puffer(Fish):
    """Crowd it and it blows up into a ball of poisoned spines."""

    swollen = False

    @property
    def model(self) -> str:
        return self.me.kind_id + "_swollen" * self.swollen

    def urge(self) -> Plan | None:
        return self.swell() if self.distance < 2.5 and self.actor_swims else None

    def struck(self, source: Vector) -> None:
        if not self.busy:
            self.do(self.swell())

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.swollen = False

    def swell(self) -> Plan:
        yield from self.wind_up(0.8, "ring", 1.5)
        self.swollen = True
        for _ in ticks(4):
            self.me.wish = (0, 0, 0.3)
            self.strike(0.9)
            yield
        self.swollen = False


class Jellyfish(Fish):
    """It pulses up to shine at the surface by night and sinks by day. Its sting numbs."""

    def pastime(self) -> Plan:
        me = self.me
        dx, dy, _ = direction(self.rng.uniform(0, 360))
        lift = (
            1.5 if self.realm.sky.night or not self.is_water((*me.eye[:2], me.body.z - 2)) else 0.4
        )
        for tick in ticks(2):
            pushes = tick < 10
            me.act, me.wish = (
                float(not pushes),
                (dx * pushes, dy * pushes, lift if pushes else -0.3),
            )
            yield

    def urge(self) -> Plan | None:
        return self.sting() if self.actor_is_prey and self.touches_actor(0.8) else None

    def sting(self) -> Plan:
        yield from self.slam(1.7, 0.9, dust=BUBBLES, sound="hiss")
        yield from self.wait(2)


class Baiji(Fish):
    """It escorts a swimmer, lends them its speed, and brings air to one who is running out."""

    def pastime(self) -> Plan:
        yield from self.cruise(1.3, 1)
        if self.rng.random() < 0.35:
            yield from self.leap(12)

    def urge(self) -> Plan | None:
        near = self.distance < self.me.kind.sight and self.actor_swims
        return self.escort() if near and not self.awaits("grudge") else None

    def struck(self, source: Vector) -> None:
        self.remind("grudge", DAY_SECONDS)
        super().struck(source)

    def escort(self) -> Plan:
        character = self.actor.character
        stifling = character.breath < SHORT_OF_AIR
        yield from self.circle(1 if stifling else 2.5, 70, 2.4, 0.3)
        if self.distance < 4:
            apply_effect(self.realm, self.actor, "swimming", 8)
            if stifling:
                character.breath = FULL_BREATH
                self.me.say()
                self.realm.emit(Burst(self.actor.motion.eye, BUBBLES, 20, 1.5, True))


class Turtle(Swimming):
    """It swims, hauls out to bask and shed a scute, and hides in its shell from blows."""

    hiding = False

    @property
    def model(self) -> str:
        return self.me.kind_id + "_hiding" * self.hiding

    def pastime(self) -> Plan:
        me = self.me
        if me.swimming and self.rng.random() < 0.85:
            yield from self.cruise()
        elif me.swimming:
            yield from self.go_to((*self.ahead(7)[:2], me.body.z + 3), seconds=6)
        else:
            yield from self.wait(self.rng.uniform(4, 10))
            yield from self.go_to(self.find_water() or self.ahead(3, 120), 0.5, seconds=15)
        if self.is_time_for("scute", SCUTE):
            self.realm.drop(Stack("carapace"), me.eye)

    def struck(self, source: Vector) -> None:
        self.do(self.hide())

    def hide(self) -> Plan:
        self.hiding = True
        for _ in ticks(6):
            self.me.wish = (0, 0, -1)
            yield
        self.hiding = False

    def suffers(self, damage: float, source: Vector | None) -> float:
        return damage * (0.1 if self.hiding and source else 1)


class Clam(Fighter):
    """It opens to breathe out air and show its pearl, and snaps shut on whoever is too slow."""

    gaping = False

    @property
    def model(self) -> str:
        return self.me.kind_id + ("_open" + "_pearl" * (not self.awaits("pearl"))) * self.gaping

    def pastime(self) -> Plan:
        me = self.me
        yield from self.wait(self.rng.uniform(4, 7))
        self.gaping = True
        for tick in ticks(3):
            if tick % 10 == 0:
                self.realm.emit(Burst(me.eye, BUBBLES, 6, 1.5, True))
                if self.distance < 2.5:
                    self.actor.character.breath = FULL_BREATH
            yield
        if self.distance < 5:
            yield from self.slam(1.8, 0.9, dust=BUBBLES)
        self.gaping = False

    def struck(self, source: Vector) -> None: ...

    def suffers(self, damage: float, source: Vector | None) -> float:
        return damage * (0.15 if source and not self.gaping else 1)

    def use(self) -> bool:
        if not self.gaping or self.awaits("pearl"):
            self.actor.emit(notice("clam_empty" if self.gaping else "clam_shut"))
            return True
        self.remind("pearl", PEARL_SECONDS)
        self.me.kept = True
        self.actor.give(Stack("pearl"))
        self.actor.emit(Sound("chime"))
        return True


class Shark(Hunter, Fish):
    """It circles a swimmer before each charge, and smells a wounded one from far off."""

    def notices(self) -> bool:
        bleeding = self.actor.character.health < WOUNDED and self.distance < BLOOD_SCENT
        return self.actor_swims and (bleeding or self.sees_actor())

    def pastime(self) -> Plan:
        return self.cruise(1.2)

    def engage(self) -> Plan:
        for _ in range(3):
            if not self.actor_swims:
                yield from self.cruise()
                return
            yield from self.circle(5, 55, 1.8, 0.3)
        if self.distance < 9 and self.sees_actor():
            yield from self.rush(9, 11, 1.0)
            yield from self.recover(1.6)


class WaterGhost(Hunter, Swimming):
    """It lurks under the bank, and drags in whoever it catches until they strike it."""

    holding = False

    def notices(self) -> bool:
        return self.distance < (12 if self.actor_swims else 6) and self.sees_actor()

    def pastime(self) -> Plan:
        if self.me.swimming:
            yield from self.cruise(0.5, 0.5)
        else:
            yield from self.go_to(self.find_water() or self.ahead(3, 120), seconds=8)

    def struck(self, source: Vector) -> None:
        if self.holding:
            self.do(self.reel(1.5))
        else:
            super().struck(source)

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.holding = False

    def engage(self) -> Plan:
        if not (self.touches_actor(2) and self.sees_actor()):
            yield from self.close_in(2)
            return
        yield from self.wind_up(0.9, "arc", 3.2)
        if self.is_ahead(self.actor.body.position, 60) and self.strike(2.6):
            yield from self.drag()
        yield from self.recover(1.5)

    def drag(self) -> Plan:
        me, prey, self.holding = self.me, self.actor.body, True
        self.actor.emit(notice("dragged_under"))
        for _ in self.attend(3):
            if not self.actor_is_prey or self.distance > 4.5:
                break
            me.act, me.wish = 0.7, (0, 0, -1.2)
            dx, dy, _z = direction(me.heading)
            prey.vx, prey.vy = 3 * (me.body.x + dx - prey.x), 3 * (me.body.y + dy - prey.y)
            if self.actor_swims:
                prey.vz = -2.5
            yield
        self.holding = False


MINDS = {
    "shoal": Shoal,
    "cleaner": Cleaner,
    "barbel": Barbel,
    "carp": Carp,
    "puffer": Puffer,
    "jellyfish": Jellyfish,
    "baiji": Baiji,
    "turtle": Turtle,
    "clam": Clam,
    "shark": Shark,
    "water_ghost": WaterGhost,
}
