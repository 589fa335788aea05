"""The minds of hostile creatures."""

import math

from game.sandbox.common.clock import TICK
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.world.features.creatures.fighting import ARM, Fighter
from game.sandbox.world.features.creatures.mind import Hopping, Plan, ticks
from game.sandbox.world.features.creatures.wildlife import UNDER_SKY

MEMORY_SECONDS = 8  # a hunt goes on this long after its actor was last seen
DRIFT, PROWL = 2.5, 9  # blocks towards its actor in each stroll; and if they are out at night
POISE = 3  # seconds for which it is braced after a blow
FURY = 1.6  # times its pace meanwhile
EMBER = "grain #ffa63c"
INK = "grain #2c2a44"


class Hunter(Fighter):
    """Chases its actor on sight, and strikes after a wind-up that can be dodged."""

    pace = 1.5

    def notices(self) -> bool:
        return self.sees_actor()

    def pastime(self) -> Plan:
        """It drifts towards its actor even unseen, and fast if they are out in the dark."""
        me, realm, prey = self.me, self.realm, self.actor.body
        exposed = realm.sky.night and realm.land.light(*prey.cell)[0] >= UNDER_SKY
        exposed = exposed and not self.actor.motion.sneaking
        yield from self.wait(self.rng.uniform(0.5, 2) if exposed else self.rng.uniform(2, 6))
        drawn = self.actor_is_prey and (exposed or realm.sky.days >= 1) and not me.kind.stays
        (x, y, z), drift = me.body.position, PROWL if exposed else DRIFT
        share = drift / max(drift, self.distance) * drawn
        yield from self.wander(5, (x + (prey.x - x) * share, y + (prey.y - y) * share, z))

    def urge(self) -> Plan | None:
        return self.hunt() if self.actor_is_prey and self.notices() else None

    def struck(self, source: Vector) -> None:
        """A blow spoils a light creature's wind-up, but then it stands its ground and answers."""
        me, fresh = self.me, not self.me.braced
        if fresh:
            me.braced_until = me.ticks + round(POISE / TICK)
        if not self.busy or (fresh and me.threat and not me.kind.heft):
            self.do(self.hunt())

    def hunt(self) -> Plan:
        me, seen = self.me, self.me.ticks
        while self.actor_is_prey and (me.ticks - seen) * TICK < self.patience:
            before, me.gaze = me.ticks, self.actor.motion.eye
            yield from self.engage()
            if me.ticks == before:
                yield
            if self.notices():
                seen = me.ticks

    @property
    def patience(self) -> float:
        return MEMORY_SECONDS

    def engage(self) -> Plan:
        """One move of a hunt."""
        if self.touches_actor(ARM) and self.sees_actor():
            yield from self.swipe()
        else:
            yield from self.close_in()

    def close_in(self, near: float = ARM) -> Plan:
        """Follow a path until it is that near, or its actor has moved too far from the end."""
        goal, far = self.actor.body.position, not self.touches_actor(near)
        braced = self.me.braced
        for _ in self.go_to(goal, self.pace * (FURY if braced else 1), seconds=6):
            if self.me.braced and not braced:
                return
            strayed = math.dist(goal, self.actor.body.position) > 1 + self.distance / 3
            if strayed or (self.touches_actor(near if far else ARM) and self.sees_actor()):
                return
            yield
        yield from self.attend(0.4)


class Stiff(Hopping, Hunter):
    """It is blind, and hunts by ear: it loses an actor who crouches."""

    pace = 1.25

    def notices(self) -> bool:
        return not self.actor.motion.sneaking and self.distance < self.sight

    @property
    def patience(self) -> float:
        return 1.5 if self.actor.motion.sneaking else MEMORY_SECONDS


class Spider(Hunter):
    """It runs straight at its prey, over walls, and pounces from a few blocks away."""

    def engage(self) -> Plan:
        me, body = self.me, self.me.body
        if not (self.distance < 4 and body.grounded and self.sees_actor()):
            for _ in ticks(0.3):
                me.steer(self.actor.body.position, self.pace)
                me.lean = 70 * (body.blocked and not body.grounded)
                yield
            return
        yield from self.pounce()
        yield from self.recover(1.2)


class Lantern(Hunter):
    """It circles out of reach, and spits slow sparks. It sinks while it gathers one."""

    orbit, shot_speed = 6.0, 9.0

    def pastime(self) -> Plan:
        x, y, z = self.me.body.position
        ground = self.realm.land.get(*map(math.floor, (x, y, z - 1.5)))
        yield from self.wander(5, (x, y, z + (1 if ground.boxes or ground.fluid else -1)))
        yield from self.wait(self.rng.uniform(1, 3))

    def engage(self) -> Plan:
        yield from self.circle(self.orbit, self.rng.choice((-45, 45)), self.pace, 1.6)
        if self.sees_actor():
            yield from self.wind_up(1.0, "shot")
            self.throw("spark", self.shot_speed, burst=EMBER)
            self.realm.emit(Sound("flare", at=self.me.middle))
            yield from self.attend(1.0)


class Droplet(Hopping, Hunter):
    """It swells, and springs at its prey."""

    spring, rest_ticks = 6.2, 10

    def engage(self) -> Plan:
        if self.distance < 2.2 and self.me.body.grounded and self.sees_actor():
            yield from self.pounce(speed=5.5)
            yield from self.recover()
        else:
            yield from self.close_in(1.2)

    def died(self) -> None:
        self.realm.emit(Burst(self.me.middle, INK, 16, 3))


class Blot(Droplet):
    """Killed, it splashes into droplets."""

    def died(self) -> None:
        super().died()
        for heading in (self.me.heading + 90, self.me.heading - 90):
            body = self.wildlife.spawn("droplet", self.me.body.position).body
            body.vx, body.vy, _ = (4 * part for part in direction(heading))
            body.vz = 5


class Statue(Hunter):
    """Until it is chipped it moves only while unwatched. Picks and hammers chip it best."""

    pace = 2.4
    watched = False

    @property
    def roused(self) -> bool:
        return self.me.health < self.me.max_health

    def engage(self) -> Plan:
        if not (self.roused and self.sees_actor() and self.distance < 6):
            yield from super().engage()
        elif self.distance > 3:
            yield from self.pounce(0.6, 10)
            yield from self.recover(0.6)
        elif self.rng.random() < 0.5:
            yield from self.slam(3.4, 0.8, 1.3)
            yield from self.recover(1.0)
        else:
            yield from self.swipe(0.5, 2, rest=0.1)
            yield from self.swipe(0.5, 2)

    @property
    def model(self) -> str:
        return f"{self.me.kind_id}_awake" if self.busy else self.me.kind_id

    def tick(self) -> None:
        eye, ray, me = self.actor.motion.eye, self.actor.motion.ray, self.me
        if me.ticks % 3 == 0:
            ahead = sum((a - b) * c for a, b, c in zip(me.middle, eye, ray, strict=True))
            self.watched = ahead > 0.55 * math.dist(me.middle, eye) and self.sees_actor()
        if not self.watched or self.roused:
            super().tick()
            if me.wish and me.ticks % 6 == 0:
                self.realm.emit(Sound("step", "stone", me.body.position, 1, 0.6))

    def pastime(self) -> Plan:
        for _ in ticks(5):
            yield

    def suffers(self, damage: float, source: Vector | None) -> float:
        item = self.actor.item
        chips = item.tool == "pick" or self.realm.content.weapon_of(item).breaks_stone
        return damage * (1.25 if chips else 0.5)
