"""The minds of birds and insects."""

import math

from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import Vector, direction, middle
from game.sandbox.world.features.creatures.animals import AFFECTION
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.fighting import Fighter
from game.sandbox.world.features.creatures.flocks import Flocking
from game.sandbox.world.features.creatures.mind import Hopping, Plan, ticks
from game.sandbox.world.features.creatures.monsters import EMBER, Hunter
from game.sandbox.world.features.growing import Crop

GIFT_SECONDS, POLLEN, MOULT = 300, (25, 50), (40, 120)
SKEIN_HEIGHT, SKEIN_GAP = 16, 1.5  # blocks above the land, and between two geese
POLLEN_DUST = "grain #ffe27a"


class Flying(Fighter):
    def height_above_land(self, point: Vector, most: int) -> int:
        (x, y, z), get = map(math.floor, point), self.realm.land.get
        met = (n for n in range(most) if (s := get(x, y, z - n)).boxes or s.fluid)
        return next(met, most)

    def flutter(self, around: Vector, radius: float, height: float, pace: float = 1) -> Plan:
        """To some point about that high above the land."""
        dx, dy, _ = direction(self.rng.uniform(0, 360))
        away = radius * self.rng.uniform(0.3, 1)
        x, y, z = around[0] + dx * away, around[1] + dy * away, self.me.body.z + 1
        z += height * self.rng.uniform(0.6, 1.3) - self.height_above_land((x, y, z), 8)
        yield from self.go_to((x, y, z), pace, seconds=1 + away / self.me.kind.speed / pace)
        yield

    def fly_from(self, source: Vector, pace: float = 2) -> Plan:
        me, (x, y, z) = self.me, self.me.body.position
        away = math.atan2(y - source[1], x - source[0]) + self.rng.uniform(-0.6, 0.6)
        me.flying = True
        yield from self.go_to(
            (x + 9 * math.cos(away), y + 9 * math.sin(away), z + 4), pace, seconds=2.5
        )

    def alight(self) -> Plan:
        me = self.me
        for _ in ticks(5):
            if me.body.grounded or not self.height_above_land(me.body.position, 1):
                break
            me.steer((*self.ahead(2)[:2], me.body.z - 2))
            yield
        x, y, z = me.body.cell
        me.flying = not me.body.grounded or bool(self.realm.land.get(x, y, z).fluid)

    def struck(self, source: Vector) -> None:
        self.do(self.fly_from(source))


class Magpie(Hopping, Flying):
    """It hops and flits. Fed, it flies off and comes back with something that it found."""

    spring = 3.6

    def pastime(self) -> Plan:
        me = self.me
        if me.flying:
            yield from self.alight()
        if me.flying or self.rng.random() < 0.3:
            me.flying = True
            yield from self.flutter(me.body.position, 12, 5, 1.5)
            return
        yield from self.wait(self.rng.uniform(1, 3))
        yield from self.go_to(self.ahead(1.5, self.rng.uniform(-90, 90)), 0.4, seconds=1.5)

    def urge(self) -> Plan | None:
        if "errand" in self.me.memory:
            return self.fetch()
        if self.tempted and self.distance < 14:
            return self.visit() if self.distance > 3 else self.attend(0.5)
        startled = self.distance < 4 and not (self.actor.motion.sneaking or self.me.flying)
        return self.fly_from(self.actor.body.position) if startled else None

    def visit(self) -> Plan:
        self.me.flying, (x, y, z) = True, self.actor.body.position
        yield from self.go_to((x, y, z + 0.8), 1.5, near=2.5, seconds=4)
        yield from self.alight()

    def use(self) -> bool:
        if not self.tempted:
            return False
        if self.awaits("gift"):
            self.actor.emit(notice("already_fed", self.title))
            return True
        self.actor.use_up()
        self.remind("gift", GIFT_SECONDS)
        self.me.memory["errand"], self.me.kept = 1, True
        self.realm.emit(Sound("chew", at=self.me.eye), Burst(self.me.eye, AFFECTION, 7, 1, True))
        self.do(self.fetch())
        return True

    def fetch(self) -> Plan:
        for _ in range(2):
            yield from self.fly_from(self.actor.body.position)
        for _ in range(4):
            yield from self.go_to(self.actor.motion.eye, 2, near=2, seconds=2.5)
        self.me.memory.pop("errand", None)
        finds = self.realm.content.loot["magpie"].odds
        self.realm.drop(Stack(self.rng.choices(list(finds), list(finds.values()))[0]), self.me.eye)
        self.me.say()
        self.actor.emit(notice("magpie_gift"))


class Goose(Flying, Flocking):
    """A skein crosses the sky in a wedge, and lets a feather fall now and then."""

    def place(self, leader: Creature) -> Vector:
        row, side = (self.number + 1) // 2, 140 if self.number % 2 else -140
        dx, dy, _ = direction(leader.heading + side)
        return SKEIN_GAP * row * dx, SKEIN_GAP * row * dy, 0

    def pastime(self) -> Plan:
        me, prey = self.me, self.actor.body
        over = math.degrees(math.atan2(me.body.x - prey.x, prey.y - me.body.y))
        dx, dy, _ = direction(self.recall("course", over + self.rng.uniform(-20, 20)))
        x, y, z = me.body.position
        clear = min(self.height_above_land((x + n * dx, y + n * dy, z), 24) for n in (0, 8))
        rise = max(-1, min(9, SKEIN_HEIGHT - clear))
        yield from self.go_to((x + 12 * dx, y + 12 * dy, z + rise), seconds=1.5)
        if self.is_time_for("feather", (2, 6)) and not self.awaits("moult"):
            self.remind("moult", self.rng.uniform(*MOULT))
            self.realm.drop(Stack("feather"), me.middle)


class Firefly(Flying):
    """It winks over the grass, gathers round someone who keeps still, and can be caught."""

    @property
    def model(self) -> str:
        return self.me.kind_id + "_dark" * (self.me.ticks % 50 < 9)

    def pastime(self) -> Plan:
        body = self.actor.body
        still = self.distance < 14 and abs(body.vx) + abs(body.vy) < 0.5
        return self.flutter(body.position if still else self.me.body.position, 3.5, 1.6)

    def use(self) -> bool:
        if not self.me.alive:
            return False
        self.actor.give(Stack("firefly"))
        self.actor.emit(Sound("pickup"))
        self.realm.entities.remove(self.me)
        self.me.health = 0
        return True


class Butterfly(Flying, Flocking):
    """Two dance round each other from flower to flower. A crop that they settle on grows."""

    @property
    def model(self) -> str:
        return self.me.kind_id + "_gold" * (self.me.id % 2)

    def place(self, leader: Creature) -> Vector:
        dx, dy, _ = direction(9 * self.me.ticks)
        return 0.9 * dx, 0.9 * dy, 0.4 + 0.3 * dx

    def pastime(self) -> Plan:
        me, realm = self.me, self.realm
        if self.tempted and self.distance < 10:
            yield from self.flutter(self.actor.body.position, 1.6, 1.8)
            return
        yield from self.flutter(me.body.position, 4, 1.6)
        if (cell := self.bloom()) and (yield from self.go_to(middle(cell), seconds=5)):
            yield from self.wait(2)
            realm.emit(Burst(me.eye, POLLEN_DUST, 5, 0.6, True))
            state = realm.land.get(*cell)
            if isinstance(crop := realm.behaviour(state), Crop) and not self.awaits("pollen"):
                self.remind("pollen", self.rng.uniform(*POLLEN))
                crop.advance(realm, cell, state)

    def bloom(self) -> Cell | None:
        (x, y, z), roll, realm = self.me.body.cell, self.rng.randint, self.realm
        z += 1 - self.height_above_land((x, y, z), 5)
        for _ in range(16):
            state = realm.land.get(*(cell := (x + roll(-4, 4), y + roll(-4, 4), z + roll(-1, 1))))
            if state.is_a("flowers") or isinstance(realm.behaviour(state), Crop):
                return cell
        return None


class Bifang(Hunter, Flying):
    """The one-legged fire bird throws fans of sparks from the air, then must land to rest."""

    def pastime(self) -> Plan:
        self.me.flying = True
        yield from self.flutter(self.me.body.position, 9, 4)
        yield from self.alight()
        yield from self.wait(self.rng.uniform(3, 6))

    def engage(self) -> Plan:
        me = self.me
        me.flying = True
        for _ in range(2):
            yield from self.circle(7, self.rng.choice((-50, 50)), 1.6, 3.5)
            if not self.sees_actor():
                return
            yield from self.wind_up(1.0, "shot")
            for turn in (-16, 0, 16):
                self.throw("spark", 10, burst=EMBER, turn=turn)
            self.realm.emit(Sound("flare", at=me.middle))
            yield from self.attend(0.6)
        yield from self.alight()
        yield from self.recover(3)


MINDS = {
    "magpie": Magpie,
    "goose": Goose,
    "firefly": Firefly,
    "butterfly": Butterfly,
    "bifang": Bifang,
}
