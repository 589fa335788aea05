"""The minds of what lives underground."""

import math

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.voxels.body import Vector
from game.sandbox.world.features.creatures.air import Flying
from game.sandbox.world.features.creatures.animals import AFFECTION
from game.sandbox.world.features.creatures.fighting import ARM, STEAM
from game.sandbox.world.features.creatures.mind import Plan, ticks
from game.sandbox.world.features.creatures.monsters import EMBER, Hunter
from game.sandbox.world.features.creatures.swimming import Swimming

GUANO = (90, 200)  # seconds
HIGHEST_ROOST, HEN_FEARED = 14, 8  # blocks
LOOKOUT_SECONDS, LOOKOUT_RANGE = 300, 16
MOST_SHARDS = 3  # that one pangolin knocks off itself
AROUND = ((0, 0), (2, 0), (-2, 0), (0, 2), (0, -2))
SPORES, SHARDS = "grain #8fe8d0", "grain #c8a8ff"


class Bat(Flying):
    """It hangs from the roof until a light or a footstep sends the whole roost whirling."""

    roosting = False

    @property
    def model(self) -> str:
        return self.me.kind_id + "_roosting" * self.roosting

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.roosting = False

    def pastime(self) -> Plan:
        me, get = self.me, self.realm.land.get
        yield from self.flutter(me.body.position, 5, 2.5)
        x, y, z = me.body.cell
        roof = next((up for up in range(z + 1, z + HIGHEST_ROOST) if get(x, y, up).boxes), None)
        if roof is None:
            return
        perch = (x + 0.5, y + 0.5, roof - me.body.height - 0.01)
        if (yield from self.go_to(perch, near=0.1, seconds=5)):
            self.roosting = True
            me.body.put(me.body.position)
            yield from self.wait(self.rng.uniform(30, 60))
            if self.is_time_for("guano", GUANO):
                self.realm.drop(Stack("bat_guano"), me.middle)

    def urge(self) -> Plan | None:
        if not self.roosting or self.distance > 9:
            return None
        disturbed = self.actor_carries_light or (
            self.distance < 6 and not self.actor.motion.sneaking
        )
        return self.whirl() if disturbed else None

    def whirl(self) -> Plan:
        self.me.say()
        for _ in range(4):
            yield from self.circle(2.5, 100, 1.8, self.rng.uniform(1.2, 2.4))
            yield
        yield from self.fly_from(self.actor.body.position)


class Centipede(Hunter):
    """It weaves in, over any wall, with a poisoned bite. As in the tales, it dreads a hen."""

    def fowl(self) -> Vector | None:
        hens = self.wildlife.near(self.me.body.position, HEN_FEARED, "hen")
        return hens[0].body.position if hens else None

    def engage(self) -> Plan:
        me = self.me
        if hen := self.fowl():
            me.say("hurt")
            yield from self.flee(hen, 3)
        elif self.touches_actor(ARM) and self.sees_actor():
            yield from self.swipe(0.7)
            yield from self.sidestep(180, 4, 0.5)
        else:
            for _ in ticks(0.3):
                x, y, z = self.actor.body.position
                weave = min(3, self.distance / 2) * math.sin(me.ticks / 5)
                me.steer((x + weave, y - weave, z), 1.6)
                me.lean = 70 * (me.body.blocked and not me.body.grounded)
                yield


class Sporeling(Hunter):
    """It passes for a mushroom, puffs dulling spores at whoever comes to pick it, and runs."""

    @property
    def model(self) -> str:
        return self.me.kind_id + "_hiding" * (not self.busy)

    def notices(self) -> bool:
        return self.distance < 3.5 and self.sees_actor()

    def pastime(self) -> Plan:
        for _ in ticks(20):
            yield

    def hunt(self) -> Plan:
        self.me.jump(5)
        yield from self.attend(0.4)
        yield from self.close_in(1.5)
        yield from self.slam(3, 0.9, dust=SPORES, sound="hiss")
        yield from self.recover(0.9)
        self.me.say()
        yield from self.flee(self.actor.body.position, 2.5, 1.8)


class Pangolin(Hunter):
    """It rolls at its foe as a ball that blows glance off. Led into a wall, it lies stunned."""

    curled = False

    @property
    def model(self) -> str:
        return self.me.kind_id + "_curled" * self.curled

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.curled = False

    def tick(self) -> None:
        super().tick()
        if self.curled:
            self.me.lean -= (900 if self.me.wish else 400) * TICK

    def engage(self) -> Plan:
        me = self.me
        if self.distance > 8 or not self.sees_actor():
            yield from self.close_in(6)
            return
        self.curled = True
        crashed = yield from self.rush(11, 10, 1.1)
        self.curled = False
        if not crashed:
            yield from self.recover(1.2)
            return
        self.realm.emit(Sound("break", "glass", me.middle), Burst(me.middle, SHARDS, 18, 3, True))
        if (shed := self.recall("shed", 0)) < MOST_SHARDS:
            me.memory["shed"] = shed + 1
            self.realm.drop(Stack("crystal_shard"), me.eye)
        yield from self.reel(3.5)

    def suffers(self, damage: float, source: Vector | None) -> float:
        return damage * (1 if not source else 0.1 if self.curled else 1.5 if self.open else 0.6)


class Salamander(Swimming):
    """It wails like a baby when a monster is near. For a fish it comes along as a lookout."""

    def pastime(self) -> Plan:
        if self.me.swimming:
            yield from self.cruise(0.7, -0.5)
        else:
            yield from self.go_to(self.find_water() or self.ahead(3, 120), 0.6, seconds=10)
        yield from self.wait(self.rng.uniform(2, 6))

    def urge(self) -> Plan | None:
        here, friendly = self.me.body.position, self.awaits("lookout")
        if self.me.ticks % 20 == 0 and self.distance < LOOKOUT_RANGE and not self.awaits("wail"):
            for one in self.wildlife.near(here, LOOKOUT_RANGE):
                if one.hostile:
                    return self.wail(one.body.position, one.kind_id if friendly else "")
        if (friendly or self.tempted) and 3 < self.distance < 24:
            return self.go_to(self.actor.body.position, 2, near=2.5, seconds=2)
        return None

    def wail(self, towards: Vector, kind_id: str) -> Plan:
        me = self.me
        self.remind("wail", 15)
        me.say("warn")
        if kind_id:
            self.actor.emit(notice("salamander_warns", kind_id))
        for _ in ticks(2):
            me.face(*towards[:2])
            me.act = 1.0
            yield
        me.act = 0.0

    def use(self) -> bool:
        if not self.tempted:
            return False
        if not self.awaits("lookout"):
            self.realm.drop(Stack("salamander_slime"), self.me.eye)
        self.actor.use_up()
        self.remind("lookout", LOOKOUT_SECONDS)
        self.me.kept = True
        self.realm.emit(Sound("gulp", at=self.me.eye), Burst(self.me.eye, AFFECTION, 7, 1, True))
        return True


class Huodou(Hunter):
    """The hound that eats fire breathes it too. Lava mends it, and water scalds it."""

    pace = 1.8

    def tick(self) -> None:
        me = self.me
        if me.ticks % 10 == 0:
            x, y, z = me.body.cell
            around = {self.realm.land.get(x + dx, y + dy, z - 1).fluid for dx, dy in AROUND}
            if self.realm.land.get(x, y, z).fluid == "water":
                self.realm.emit(Sound("hiss", at=me.middle), Burst(me.eye, STEAM, 10, 1.5, True))
                me.hurt(3)
            elif "lava" in around and me.health < me.max_health:
                me.health = min(me.max_health, me.health + 1)
                self.realm.emit(Burst(me.middle, EMBER, 6, 1, True))
        if me.alive:
            super().tick()

    def engage(self) -> Plan:
        if self.distance > 4 or not self.sees_actor():
            yield from self.close_in(3)
        elif self.awaits("breath"):
            yield from self.pounce()
            yield from self.recover(1)
        else:
            self.remind("breath", 6)
            yield from self.exhale(EMBER, 5, 1.1)
            yield from self.recover(1.4)


MINDS = {
    "bat": Bat,
    "centipede": Centipede,
    "sporeling": Sporeling,
    "pangolin": Pangolin,
    "salamander": Salamander,
    "huodou": Huodou,
}
