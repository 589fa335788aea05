"""A boss's body: its health in phases, its poise, and how it gets about its arena."""

import math

from game.sandbox.common.clock import TICK
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.views import BossView
from game.sandbox.voxels.body import Body, Vector
from game.sandbox.world.actor import Actor, Target
from game.sandbox.world.blows import Blow
from game.sandbox.world.features.realms.attacks import against_boss
from game.sandbox.world.features.realms.boss_ai import bearing
from game.sandbox.world.realm import Realm

ARENA = 10.5  # blocks from the altar that it keeps within
JOINED = 26  # those nearer than this are in the fight
TURN = 11  # degrees a tick
STEPS_OVER = 1.05  # the altar, and whatever else is no higher
REELING = 1.6  # times the damage, while it is off its feet
PARRY_POISE, STAGGER_POISE = 0.5, 0.11  # that it loses to a parry; to each second of a stagger
SHOVE, ARMS_LENGTH = 7.0, 1.1  # blocks a second; and blocks
STING_SECONDS = 0.2


class Boss(Target):
    def __init__(self, realm: Realm, kind_id: str, centre: Vector, health: float) -> None:
        self.realm, self.kind_id, self.centre, self.health = realm, kind_id, centre, health
        self.kind = kind = realm.content.tables.bosses[kind_id]
        self.body = Body(centre, kind.size[0] / 2, kind.size[1])
        self.heading, self.pose, self.sting = 0.0, "sunk", 0.0
        self.poise = 1.0  # at none, it reels

    @property
    def name(self) -> Message:
        return message("boss", self.kind_id)

    @property
    def hostile(self) -> bool:
        return True

    @property
    def targetable(self) -> bool:
        return self.health > 0 and self.pose not in ("sunk", "roar")

    @property
    def fireproof(self) -> bool:
        return self.kind.element == "fire"

    @property
    def phase(self) -> int:
        return len(self.kind.phases) - max(1, math.ceil(self.health / self.kind.phase_health))

    @property
    def middle(self) -> Vector:
        return self.body.x, self.body.y, self.body.z + self.body.height / 2

    def is_near(self, actor: Actor) -> bool:
        return math.dist(self.centre, actor.body.position) < JOINED and not actor.character.death

    def fighters(self) -> list[Actor]:
        return [each for each in self.realm.actors if each.takes_part and self.is_near(each)]

    def view(self) -> BossView:
        body, about = self.body, (self.kind_id, self.heading, self.phase, self.pose)
        sting = self.sting / STING_SECONDS
        return BossView(self.id, body.previous, body.position, *about, sting)

    def say(self, mood: str) -> None:
        self.realm.emit(Sound(self.kind_id, mood, self.middle))

    def sparkle(self, at: Vector, pieces: int, speed: float) -> None:
        self.realm.emit(Burst(at, self.kind.sparks, pieces, speed, True))

    def take(self, blow: Blow, actor: Actor) -> None:
        self.hit(against_boss(blow, self.kind.level, actor), actor.body.position, actor)
        self.stagger(blow.stagger)

    def hit(self, damage: float, source: Vector, actor: Actor | None) -> None:
        """No blow takes it past the end of a phase."""
        if not self.targetable:
            return
        floor = (len(self.kind.phases) - 1 - self.phase) * self.kind.phase_health
        self.health = max(floor, self.health - damage * (REELING if self.pose == "reel" else 1))
        self.sting = STING_SECONDS
        if self.health == floor:
            self.pose = "roar"
        elif self.realm.rng.random() < 0.35:
            self.say("hurt")

    def wither(self, burn: float, poison: float) -> None:
        self.hit(burn + poison, self.middle, None)

    def stagger(self, seconds: float) -> None:
        self.poise -= STAGGER_POISE * seconds * (self.pose != "reel")

    def parried(self, seconds: float) -> None:
        self.poise -= PARRY_POISE

    def face(self, point: Vector) -> None:
        turn = (bearing(self.body.position, point) - self.heading + 180) % 360 - 180
        self.heading = (self.heading + max(-TURN, min(TURN, turn))) % 360

    def may_stand(self, x: float, y: float) -> bool:
        body = self.body
        spot = Body((x, y, self.centre[2] + STEPS_OVER), body.radius, body.height - STEPS_OVER)
        return math.dist((x, y), self.centre[:2]) <= ARENA and spot.fits(self.realm.land)

    def step_towards(self, point: Vector, speed: float) -> None:
        """One tick's way; it slides along what stops it."""
        x, y, z = self.body.position
        share = min(1.0, speed * TICK / (math.dist((x, y), point[:2]) or 1))
        to_x, to_y = x + (point[0] - x) * share, y + (point[1] - y) * share
        for spot in ((to_x, to_y), (to_x, y), (x, to_y)):
            if self.may_stand(*spot):
                self.body.glide((*spot, z))
                return

    def shove(self) -> None:
        """Nobody stands inside it, or so near that its arm is all they see."""
        body = self.body
        for other in (actor.body for actor in self.realm.actors if self.pose != "sunk"):
            dx, dy = other.x - body.x, other.y - body.y
            level = -other.height < other.z - body.z < body.height
            if level and math.hypot(dx, dy) < body.radius + other.radius + ARMS_LENGTH:
                away = math.atan2(dy, dx)
                other.vx, other.vy = SHOVE * math.cos(away), SHOVE * math.sin(away)
