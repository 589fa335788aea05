"""Ways of attacking. Each shows itself first, for long enough to be blocked or dodged."""

import math
from collections.abc import Iterator

from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.voxels.body import Vector, direction
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.creatures.mind import WIND_UP, Mind, Plan, ticks
from game.sandbox.world.features.creatures.missiles import Flight, Missile, aim

ARM, SWIPE = 1.0, 1.5  # a blow begins within the one reach, and lands within the other
RECOVERY = 0.7  # seconds in which it stands open after a blow
FOLLOW_THROUGH = -0.25  # as `Creature.act`
BUBBLES, STEAM = "grain #bfe8f4", "grain #f0f0f0"
DUST, STARS = "grain #c8bca4", "grain #ffe890"


class Fighter(Mind):
    """Moves for any mind. `might` is a multiple of the creature's damage."""

    open = False  # it is recovering from an attack of its own, or reeling

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.open = False

    def staggered(self, seconds: float) -> None:
        if self.me.hostile or self.me.threat:
            self.do(self.reel(seconds))

    def reel(self, seconds: float) -> Plan:
        me, self.open = self.me, True
        for tick in ticks(seconds):
            me.lean = 14 + 6 * math.sin(tick)
            if tick % 5 == 0:
                self.realm.emit(Burst(me.eye, STARS, 2, 1, True))
            yield
        me.lean, self.open = 0.0, False

    def recover(self, seconds: float = RECOVERY) -> Plan:
        self.me.act, self.me.lean, self.open = FOLLOW_THROUGH, 0.0, True
        for tick in ticks(seconds):
            if tick == 5:
                self.me.act = 0.0
            yield
        self.me.act, self.open = 0.0, False

    def ahead(self, blocks: float, turn: float = 0) -> Vector:
        (x, y, z), (dx, dy, _) = self.me.body.position, direction(self.me.heading + turn)
        return x + blocks * dx, y + blocks * dy, z

    def is_ahead(self, point: Vector, degrees: float) -> bool:
        body, (dx, dy, _) = self.me.body, direction(self.me.heading)
        east, north = point[0] - body.x, point[1] - body.y
        return dx * east + dy * north >= math.cos(math.radians(degrees)) * math.hypot(east, north)

    def each_actor(self) -> Iterator[Actor]:
        """Puts each in mind in turn, for a blow that falls on all who are there."""
        foe = self.actor
        for actor in list(self.realm.actors):
            self.notice(actor)
            yield actor
        self.notice(foe)

    def swipe(
        self,
        seconds: float = WIND_UP,
        reach: float = SWIPE,
        might: float = 1,
        rest: float = RECOVERY,
    ) -> Plan:
        """At whatever is in front of it."""
        me = self.me
        yield from self.wind_up(seconds, "arc", reach + me.body.radius + 0.3)
        me.steer(self.ahead(1), 4)
        self.realm.emit(Sound("toss", at=me.middle))
        for actor in self.each_actor():
            if self.is_ahead(actor.body.position, 75) or self.touches_actor(0):
                self.strike(reach, might * me.damage)
        yield from self.recover(rest)

    def rush(self, length: float, speed: float, seconds: float = 0.9, might: float = 1) -> Plan:
        """Along a marked lane. True if it ran into a wall."""
        me, body = self.me, self.me.body
        yield from self.wind_up(seconds, "lane", length)
        (x, y, _), me.gaze, me.act = self.ahead(3 * length), None, 0.6
        rise = (self.actor.body.z + 0.6 - body.z) * 3 * length / max(1, self.distance)
        goal = (x, y, body.z + rise)
        self.realm.emit(Sound("toss", at=me.middle, rate=0.7))
        for tick in ticks(length / speed + 0.1):
            me.steer(goal, speed / me.kind.speed)
            if self.touches_actor(0.35):
                self.strike(0.35, might * me.damage)
                break
            if body.blocked and tick > 1:
                me.act = 0.0
                return True
            yield
        me.act = 0.0
        return False

    def slam(
        self,
        radius: float,
        seconds: float = 1.0,
        might: float = 1,
        dust: str = DUST,
        sound: str = "stomp",
    ) -> Plan:
        """On a marked ring around itself. Whoever is in the air is missed."""
        me = self.me
        yield from self.wind_up(seconds, "ring", radius)
        self.realm.emit(Sound(sound, at=me.middle))
        self.scatter(dust, radius, glows=dust != DUST)
        for actor in self.each_actor():
            if actor.body.grounded or me.swimming or actor.body.z < me.body.z + 0.4:
                self.strike(radius - me.body.radius - actor.body.radius, might * me.damage)

    def scatter(self, texture: str, radius: float, *, glows: bool = False) -> None:
        """A ring of particles."""
        for turn in range(0, 360, 45):
            x, y, z = self.ahead(0.75 * radius, turn)
            self.realm.emit(Burst((x, y, z + 0.2), texture, 4, 2, glows))

    def pounce(self, seconds: float = 0.7, speed: float = 9, might: float = 1) -> Plan:
        """It leaps at where its actor stood when the mark stopped following them."""
        me, body = self.me, self.me.body
        length = min(7.0, self.distance + 1)
        me.lean = 8
        yield from self.wind_up(seconds, "lane", length)
        dx, dy, _ = direction(me.heading)
        body.vx, body.vy, me.lean = speed * dx, speed * dy, 0
        me.jump(max(5.0, 14 * length / speed * 0.8))
        for _ in ticks(length / speed):
            me.wish = (speed * dx, speed * dy, 0)
            if self.touches_actor(0.3):
                self.strike(0.3, might * me.damage)
                break
            yield

    def throw(
        self, model: str, speed: float, *, gravity: float = 0, burst: str = "", turn: float = 0
    ) -> None:
        """At its actor, or `turn` degrees wide of them. Wind up with the shape `shot` first."""
        me, (x, y, z) = self.me, self.actor.body.position
        vx, vy, vz = aim(me.eye, (x, y, z + 1.1), speed, gravity)
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        velocity = (vx * cos - vy * sin, vx * sin + vy * cos, vz)
        flight = Flight(
            model, me.eye, velocity, me.damage * me.traits.might, me.kind_id, gravity, burst
        )
        self.realm.entities.add(Missile(flight))

    def exhale(self, texture: str, reach: float, seconds: float = 1.0, might: float = 1) -> Plan:
        """A breath over the marked fan, which lasts a moment."""
        me = self.me
        yield from self.wind_up(seconds, "arc", reach)
        self.realm.emit(Sound("flare", at=me.middle))
        me.act = 1.0
        for tick in ticks(0.6):
            x, y, _ = self.ahead(reach * (0.3 + tick % 4 / 5), self.rng.uniform(-40, 40))
            self.realm.emit(Burst((x, y, me.middle[2]), texture, 7, 1.6, True))
            for actor in self.each_actor() if tick == 2 else ():
                if self.is_ahead(actor.body.position, 60):
                    self.strike(reach - me.body.radius - actor.body.radius, might * me.damage)
            yield

    def circle(self, radius: float, turn: float, pace: float, height: float = 0) -> Plan:
        """Go `turn` degrees round its actor."""
        me, prey = self.me, self.actor.body
        bearing = math.degrees(math.atan2(prey.x - me.body.x, me.body.y - prey.y))
        dx, dy, _ = direction(bearing + turn)
        station = (prey.x + radius * dx, prey.y + radius * dy, prey.z + height)
        return self.go_to(station, pace, near=0.8, seconds=2.5)

    def sidestep(self, turn: float, speed: float, seconds: float) -> Plan:
        """Move `turn` degrees off its heading, still facing its actor; never off an edge."""
        me, land = self.me, self.realm.land
        for _ in self.attend(seconds):
            x, y, z = map(math.floor, self.ahead(1, turn))
            if me.aloft or land.get(x, y, z - 1).boxes or land.get(x, y, z).boxes:
                dx, dy, _z = direction(me.heading + turn)
                me.wish = (speed * dx, speed * dy, 0)
            yield
