"""The minds of hostile creatures."""

import math

from game.sandbox.common.clock import TICK
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.world.features.creatures.mind import Hopping, Mind, Plan, ticks
from game.sandbox.world.features.creatures.missiles import Flight, Missile, aim

MEMORY_SECONDS = 8  # a hunt goes on this long after its actor was last seen
DRIFT = 2.5  # blocks, in each stroll
ARM = 0.6  # a blow begins within this reach, and lands within a longer one
WIND_UP, RECOVERY = 0.4, 0.7  # seconds
EMBER = "grain #ffa63c"
INK = "grain #2c2a44"


class Hunter(Mind):
    """Chases its actor on sight, and strikes after a wind-up that can be dodged."""

    pace = 1.5

    def notices(self) -> bool:
        return self.sees_actor()

    def pastime(self) -> Plan:
        """After the first night it drifts towards its actor, even unseen."""
        yield from self.wait(self.rng.uniform(2, 6))
        (x, y, z), prey = self.me.body.position, self.actor.body
        drawn = self.actor_is_prey and self.realm.sky.days >= 1 and not self.me.kind.stays
        share = DRIFT / max(DRIFT, self.distance) * drawn
        yield from self.wander(6, (x + (prey.x - x) * share, y + (prey.y - y) * share, z))

    def urge(self) -> Plan | None:
        return self.hunt() if self.actor_is_prey and self.notices() else None

    def struck(self, source: Vector) -> None:
        """A blow spoils a light creature's wind-up."""
        if not (self.busy and self.me.kind.heft):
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

    def close_in(self) -> Plan:
        """Follow a path until its actor has moved too far from its end."""
        goal = self.actor.body.position
        for _ in self.go_to(goal, self.pace, seconds=6):
            strayed = math.dist(goal, self.actor.body.position) > 1 + self.distance / 3
            if strayed or (self.touches_actor(ARM) and self.sees_actor()):
                return
            yield
        yield from self.attend(0.4)

    def wind_up(self, seconds: float = WIND_UP) -> Plan:
        for _ in self.attend(seconds):
            self.me.act = min(1.0, self.me.act + TICK / seconds)
            yield
        self.me.act = 0.0

    def swipe(self) -> Plan:
        yield from self.wind_up()
        self.me.steer(self.actor.body.position, 4)
        self.realm.emit(Sound("toss", at=self.me.middle))
        self.strike(2 * ARM)
        yield from self.attend(RECOVERY)


class Stiff(Hopping, Hunter):
    """It is blind, and hunts by ear: it loses an actor who crouches."""

    pace = 1.25

    def notices(self) -> bool:
        return not self.actor.motion.sneaking and self.distance < self.me.kind.sight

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
        me.say()
        me.lean = 25
        yield from self.wind_up(0.6)
        me.lean, leap = 0, aim(body.position, self.actor.body.position, 9)
        body.vx, body.vy = leap[:2]
        me.jump(5.5)
        for _ in ticks(0.5):
            me.wish = leap
            if self.strike(0.3):
                break
            yield
        yield from self.attend(1.2)


class Lantern(Hunter):
    """It circles out of reach, and spits slow sparks. It sinks while it gathers one."""

    orbit, shot_speed = 6.0, 9.0

    def pastime(self) -> Plan:
        x, y, z = self.me.body.position
        ground = self.realm.land.get(*map(math.floor, (x, y, z - 1.5)))
        yield from self.wander(5, (x, y, z + (1 if ground.boxes or ground.liquid else -1)))
        yield from self.wait(self.rng.uniform(1, 3))

    def engage(self) -> Plan:
        me, prey = self.me, self.actor.body
        bearing = math.degrees(math.atan2(prey.x - me.body.x, me.body.y - prey.y))
        dx, dy, _ = direction(bearing + self.rng.choice((-45, 45)))
        station = (prey.x + self.orbit * dx, prey.y + self.orbit * dy, prey.z + 1.6)
        yield from self.go_to(station, self.pace, seconds=2.5)
        if self.sees_actor():
            me.say()
            yield from self.wind_up(1.0)
            self.spit()
            yield from self.attend(1.0)

    def spit(self) -> None:
        me, (x, y, z) = self.me, self.actor.body.position
        velocity = aim(me.middle, (x, y, z + 1.1), self.shot_speed)
        spark = Flight("spark", me.middle, velocity, me.kind.damage, me.kind_id, burst=EMBER)
        self.realm.entities.add(Missile(spark))
        self.realm.emit(Sound("flare", at=me.middle))


class Droplet(Hopping, Hunter):
    """It hurts by touch."""

    spring, rest_ticks = 6.2, 10

    def swipe(self) -> Plan:
        self.me.jump(self.spring)
        for _ in ticks(0.4):
            self.me.steer(self.actor.body.position, 1.5)
            yield
        self.strike(0.4)
        yield from self.attend(RECOVERY)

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
    """It moves only while its actor looks away, and only a pick makes much of a mark on it."""

    pace = 2.4
    watched = False

    @property
    def model(self) -> str:
        return f"{self.me.kind_id}_awake" if self.busy else self.me.kind_id

    def tick(self) -> None:
        eye, ray, me = self.actor.motion.eye, self.actor.motion.ray, self.me
        if me.ticks % 3 == 0:
            ahead = sum((a - b) * c for a, b, c in zip(me.middle, eye, ray, strict=True))
            self.watched = ahead > 0.55 * math.dist(me.middle, eye) and self.sees_actor()
        if not self.watched:
            super().tick()
            if me.wish and me.ticks % 6 == 0:
                self.realm.emit(Sound("step", "stone", me.body.position, 1, 0.6))

    def pastime(self) -> Plan:
        for _ in ticks(5):
            yield

    def suffers(self, damage: float, source: Vector | None) -> float:
        return damage * (2 if self.actor.item.tool == "pick" else 0.5)
