"""The minds of hostile creatures."""

import math

from game.sandbox.sim.body import Vector, direction
from game.sandbox.sim.events import Burst, Sound
from game.sandbox.sim.features.creatures.mind import Hopping, Mind, Plan, ticks
from game.sandbox.sim.features.creatures.missiles import Missile, Missiles, aim
from game.sandbox.sim.hooks import TICK

MEMORY_SECONDS = 8  # a hunt goes on this long after the player was last seen
DRIFT = 2.5  # blocks, in each stroll
ARM = 0.6  # a blow begins within this reach, and lands within a longer one
WIND_UP, RECOVERY = 0.4, 0.7  # seconds
EMBER = "grain #ffa63c"
INK = "grain #2c2a44"


class Hunter(Mind):
    """Chases the player on sight, and strikes after a wind-up that can be dodged."""

    pace = 1.5

    def notices(self) -> bool:
        return self.sees_player()

    def pastime(self) -> Plan:
        """After the first night it drifts towards the player, even unseen."""
        yield from self.wait(self.dice.uniform(2, 6))
        (x, y, z), player = self.me.body.position, self.sim.body
        drawn = self.player_is_prey and self.sim.sky.days >= 1 and not self.me.kind.stays
        share = DRIFT / max(DRIFT, self.distance) * drawn
        yield from self.wander(6, (x + (player.x - x) * share, y + (player.y - y) * share, z))

    def urge(self) -> Plan | None:
        return self.hunt() if self.player_is_prey and self.notices() else None

    def struck(self, source: Vector) -> None:
        """A blow spoils a light creature's wind-up."""
        if not (self.busy and self.me.kind.heft):
            self.do(self.hunt())

    def hunt(self) -> Plan:
        me, seen = self.me, self.me.ticks
        while self.player_is_prey and (me.ticks - seen) * TICK < self.patience:
            before, me.gaze = me.ticks, self.sim.walking.eye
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
        if self.touches_player(ARM) and self.sees_player():
            yield from self.swipe()
        else:
            yield from self.close_in()

    def close_in(self) -> Plan:
        """Follow a path until the player has moved too far from its end."""
        goal = self.sim.body.position
        for _ in self.go_to(goal, self.pace, seconds=6):
            strayed = math.dist(goal, self.sim.body.position) > 1 + self.distance / 3
            if strayed or (self.touches_player(ARM) and self.sees_player()):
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
        self.me.steer(self.sim.body.position, 4)
        self.sim.emit(Sound("toss", at=self.me.middle))
        self.strike(2 * ARM)
        yield from self.attend(RECOVERY)


class Stiff(Hopping, Hunter):
    """It is blind, and hunts by ear: it loses a player who crouches."""

    pace = 1.25

    def notices(self) -> bool:
        return not self.sim.walking.sneaking and self.distance < self.me.kind.sight

    @property
    def patience(self) -> float:
        return 1.5 if self.sim.walking.sneaking else MEMORY_SECONDS


class Spider(Hunter):
    """It runs straight at its prey, over walls, and pounces from a few blocks away."""

    def engage(self) -> Plan:
        me, body = self.me, self.me.body
        if not (self.distance < 4 and body.grounded and self.sees_player()):
            for _ in ticks(0.3):
                me.steer(self.sim.body.position, self.pace)
                me.lean = 70 * (body.blocked and not body.grounded)
                yield
            return
        me.say()
        me.lean = 25
        yield from self.wind_up(0.6)
        me.lean, leap = 0, aim(body.position, self.sim.body.position, 9)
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
        ground = self.sim.land.get(*map(math.floor, (x, y, z - 1.5)))
        yield from self.wander(5, (x, y, z + (1 if ground.boxes or ground.liquid else -1)))
        yield from self.wait(self.dice.uniform(1, 3))

    def engage(self) -> Plan:
        me, player = self.me, self.sim.body
        bearing = math.degrees(math.atan2(player.x - me.body.x, me.body.y - player.y))
        dx, dy, _ = direction(bearing + self.dice.choice((-45, 45)))
        station = (player.x + self.orbit * dx, player.y + self.orbit * dy, player.z + 1.6)
        yield from self.go_to(station, self.pace, seconds=2.5)
        if self.sees_player():
            me.say()
            yield from self.wind_up(1.0)
            self.spit()
            yield from self.attend(1.0)

    def spit(self) -> None:
        me, (x, y, z) = self.me, self.sim.body.position
        velocity = aim(me.middle, (x, y, z + 1.1), self.shot_speed)
        spark = Missile("spark", me.middle, velocity, me.kind.damage, me.kind.name, burst=EMBER)
        self.sim.system(Missiles).launch(spark)
        self.sim.emit(Sound("flare", at=me.middle))


class Droplet(Hopping, Hunter):
    """It hurts by touch."""

    spring, rest_ticks = 6.2, 10

    def swipe(self) -> Plan:
        self.me.jump(self.spring)
        for _ in ticks(0.4):
            self.me.steer(self.sim.body.position, 1.5)
            yield
        self.strike(0.4)
        yield from self.attend(RECOVERY)

    def died(self) -> None:
        self.sim.emit(Burst(self.me.middle, INK, 16, 3))


class Blot(Droplet):
    """Killed, it splashes into droplets."""

    def died(self) -> None:
        super().died()
        for heading in (self.me.heading + 90, self.me.heading - 90):
            body = self.me.wildlife.spawn("droplet", self.me.body.position).body
            body.vx, body.vy, _ = (4 * part for part in direction(heading))
            body.vz = 5


class Statue(Hunter):
    """It moves only while the player looks away, and only a pick makes much of a mark on it."""

    pace = 2.4
    watched = False

    @property
    def model(self) -> str:
        return f"{self.me.id}_awake" if self.busy else self.me.id

    def tick(self) -> None:
        eye, ray, me = self.sim.walking.eye, self.sim.hands.ray, self.me
        if me.ticks % 3 == 0:
            ahead = sum((a - b) * c for a, b, c in zip(me.middle, eye, ray, strict=True))
            self.watched = ahead > 0.55 * math.dist(me.middle, eye) and self.sees_player()
        if not self.watched:
            super().tick()
            if me.wish and me.ticks % 6 == 0:
                self.sim.emit(Sound("step", "stone", me.body.position, 1, 0.6))

    def pastime(self) -> Plan:
        for _ in ticks(5):
            yield

    def suffers(self, damage: float, source: Vector | None) -> float:
        return damage * (2 if self.sim.hands.item.tool == "pick" else 0.5)
