"""One creature: its body, its health, and how it moves where its mind sends it."""

import math
import random
from typing import Annotated, Protocol

import msgspec

from game.sandbox.common.bounds import Number, Place, Text
from game.sandbox.common.clock import TICK
from game.sandbox.content.creatures import RANK_GROWTH
from game.sandbox.content.effects import Effects
from game.sandbox.content.goals import Slew
from game.sandbox.protocol.events import Burst, Sound
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.views import CreatureView, Threat
from game.sandbox.voxels.body import Body, Vector, direction
from game.sandbox.voxels.shapes import Box
from game.sandbox.world.actor import Actor, Target
from game.sandbox.world.features.creatures.locomotion import step
from game.sandbox.world.features.creatures.ranks import HIGHEST, RANKS
from game.sandbox.world.realm import Realm
from game.sandbox.world.vitals import ABYSS

JUMP = 9.0  # clears a block, but not a fence
KNOCK, KNOCK_LIFT = 7.5, 4.5
BRACED = 0.2  # the share of that which moves it while it winds up or stands its ground
HEAVY_STAGGER = 0.8  # seconds; such as a parry's or a hammer's, which nothing braces against
TURN = 26  # degrees a tick
STING_SECONDS, DYING_SECONDS = 0.35, 0.7
SAFE_FALL = 4
BREATH, STIFLING = 12.0, 2.5  # seconds that it lasts without; then health a second
YOUNG_SCALE, CRAMPED_SECONDS = 0.55, 10
RESTING_TICKS = 8  # a body at rest checks its footing only this often
PUFF, CHARM = "grain #f2eee4", "grain #f0d060"

Memory = dict[Text, Number | Text]


class SavedCreature(msgspec.Struct, omit_defaults=True):
    kind: Text
    position: Place
    health: Number
    heading: Number = 0
    youth: Number = 0
    kept: bool = False
    memory: Memory = {}
    effects: Effects = {}
    rank: Annotated[int, msgspec.Meta(ge=0, le=HIGHEST)] = 0
    seen: Number = 0  # the day on which a young one was last awake


class Brain(Protocol):
    """What a creature asks of its mind."""

    @property
    def title(self) -> Message: ...

    @property
    def model(self) -> str: ...

    def tick(self) -> None: ...

    def notice(self, actor: Actor) -> None: ...

    def use(self) -> bool: ...

    def struck(self, source: Vector) -> None: ...

    def staggered(self, seconds: float) -> None: ...

    def suffers(self, damage: float, source: Vector | None) -> float: ...

    def died(self) -> None: ...


class Creature(Target):
    mind: Brain  # given by whoever wakes it
    underfoot = False  # aims and arrows pass through it, as through a dog in a fight
    owned = False  # an actor's: it is saved with them, and not with the realm
    _attacker: Actor | None = None  # the last; a death by burning counts as their doing

    def __init__(self, realm: Realm, record: SavedCreature, rng: random.Random) -> None:
        self.realm, self.rng, self.kind_id = realm, rng, record.kind
        self.kind = kind = realm.content.creatures[record.kind]
        self.rank = record.rank
        self.max_health = kind.health * RANKS[self.rank].health
        self.damage = kind.damage * RANKS[self.rank].damage
        self.health, self.heading = min(record.health, self.max_health), record.heading
        self.kept = record.kept or kind.stays  # saved even when every actor is far away
        self.memory, self.effects = record.memory, record.effects
        self.body = Body(record.position, 0, 0)
        self.set_youth(record.youth)
        self.ticks = rng.randrange(1000)  # its own clock, so that no two act in step
        self.flying, self.swimming = kind.flies, False
        self.wish: Vector | None = None  # the velocity that its mind wants, for this tick only
        self.fallen, self.breath = 0.0, BREATH
        self.braced_until = 0  # in its own ticks
        self.spellbound = 0.0  # seconds for which a talisman holds it still
        # What the view shows.
        self.gaze: Vector | None = None  # where it looks
        self.act = 0.0  # from 0 to 1: arms raised, wings spread, or head down to feed
        self.lean = 0.0  # degrees, nose up
        self.threat: Threat | None = None
        self.sting = 0.0  # seconds left of a hurt
        self.dying = 0.0  # seconds since it died

    @property
    def name(self) -> Message:
        return message(f"rank_{self.rank}", self.mind.title) if self.rank else self.mind.title

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def targetable(self) -> bool:
        return self.health > 0 and not self.underfoot

    @property
    def hit_boxes(self) -> list[Box]:
        body, boxes = self.body, [self.body.box]
        for part in self.kind.parts:
            (dx, dy, _), scale = direction(self.heading), self.scale * (1 + RANK_GROWTH * self.rank)
            x, y = body.x + scale * part.ahead * dx, body.y + scale * part.ahead * dy
            z, half = body.z + scale * part.above, scale * part.size[0] / 2
            boxes.append((x - half, y - half, z, x + half, y + half, z + scale * part.size[1]))
        return boxes

    @property
    def hostile(self) -> bool:
        return self.kind.hostile

    @property
    def fireproof(self) -> bool:
        return self.kind.fireproof

    @property
    def braced(self) -> bool:
        """It has just been struck, and for a while light blows neither move nor stop it."""
        return self.ticks < self.braced_until

    @property
    def aloft(self) -> bool:
        """Whether it can steer up and down, in the air or under water."""
        return self.flying or (self.swimming and self.kind.swims)

    @property
    def middle(self) -> Vector:
        return self.body.x, self.body.y, self.body.z + self.body.height / 2

    @property
    def eye(self) -> Vector:
        return self.body.x, self.body.y, self.body.z + 0.85 * self.body.height

    def record(self) -> SavedCreature:
        position, memory = self.body.position, dict(self.memory)
        state = self.health, self.heading, self.youth, self.kept, memory
        seen = self.realm.sky.days if self.youth else 0
        return SavedCreature(self.kind_id, position, *state, dict(self.effects), self.rank, seen)

    def view(self) -> CreatureView:
        body = self.body
        return CreatureView(
            self.id, body.previous, (body.x, body.y, body.z), self.kind_id, self.mind.model,
            (body.vx, body.vy, body.vz), self.heading, self.scale, body.radius, body.height,
            self.gaze, self.act, self.lean, self.sting / STING_SECONDS, self.dying,
            body.grounded, self.flying, self.swimming, self.rank, self.threat,
            self.health / self.max_health,
        )  # fmt: skip

    def set_youth(self, seconds: float) -> None:
        """How long it has yet to grow."""
        self.youth, self.scale = max(0.0, seconds), YOUNG_SCALE if seconds > 0 else 1.0
        width, height = self.kind.size
        self.body.radius, self.body.height = self.scale * width / 2, self.scale * height

    def grow(self, seconds: float) -> None:
        """It stays small for as long as there is no room to be larger."""
        self.set_youth(self.youth - seconds)
        if not self.youth and not self.body.escape(self.realm.land):
            self.set_youth(CRAMPED_SECONDS)

    def say(self, mood: str = "call") -> None:
        if self.kind.voice:
            rate = self.rng.uniform(0.92, 1.08) * (1.4 if self.youth else 1)
            self.realm.emit(Sound(self.kind.voice, mood, self.eye, 0.8, rate))

    def use(self, actor: Actor) -> bool:
        self.mind.notice(actor)
        return self.mind.use()

    def hit(self, damage: float, source: Vector, actor: Actor | None) -> None:
        if actor:
            self.mind.notice(actor)
            self._attacker = actor
        if self.hurt(damage, source):
            self.realm.emit(Sound("thump", at=self.middle))
            if self.alive:
                self.mind.struck(source)
            elif actor:
                actor.report(Slew(self.kind_id))

    def graze(self, damage: float, source: Vector, actor: Actor) -> None:
        """With its warning out of sight for the moment, its mind finds nothing to spoil."""
        threat, self.threat = self.threat, None
        self.hit(damage, source, actor)
        self.threat = threat if self.alive else None

    def wither(self, burn: float, poison: float) -> None:
        self.hurt(burn + min(poison, max(0, self.health - 1)))
        if not self.alive and self._attacker and self._attacker in self.realm.actors:
            self._attacker.report(Slew(self.kind_id))

    def stagger(self, seconds: float) -> None:
        if seconds >= HEAVY_STAGGER or not self.braced:
            self.mind.staggered(seconds * (1 - self.kind.heft / 2))

    def hurt(self, damage: float, source: Vector | None = None) -> bool:
        if not self.alive or (damage := self.mind.suffers(damage, source)) <= 0:
            return False
        self.health, self.sting = self.health - damage, STING_SECONDS
        if source and (
            give := (1 - self.kind.heft) * (BRACED if self.threat or self.braced else 1)
        ):
            body = self.body
            away = math.atan2(body.y - source[1], body.x - source[0])
            body.vx, body.vy = give * KNOCK * math.cos(away), give * KNOCK * math.sin(away)
            body.vz, body.grounded = give * KNOCK_LIFT * (not self.flying), False
        self.say("hurt" if self.alive else "die")
        if not self.alive:
            self._die()
        return True

    def _die(self) -> None:
        """It yields at once, so that no save falls between its death and its spoils."""
        self.flying, self.threat, rank = False, None, RANKS[self.rank]
        spoils = (*self.kind.drops * rank.rolls, *rank.spoils)
        for stack in self.realm.roll(spoils if not self.youth else ()):
            self.realm.drop(stack, self.middle)
        self.mind.died()

    def vanish(self) -> None:
        self.realm.emit(Burst(self.middle, PUFF, 14, 1.3, True))
        self.realm.entities.remove(self)

    def face(self, x: float, y: float) -> None:
        """Turn a little towards a point."""
        wanted = math.degrees(math.atan2(self.body.x - x, y - self.body.y))
        turn = (wanted - self.heading + 180) % 360 - 180
        self.heading = (self.heading + max(-TURN, min(TURN, turn))) % 360

    def steer(self, point: Vector, pace: float = 1) -> None:
        """Make straight for a point during this tick, at a multiple of its walking speed."""
        body, (x, y, z) = self.body, point
        dx, dy, dz = x - body.x, y - body.y, (z - body.z) * self.aloft
        if length := math.hypot(dx, dy, dz):
            gain = min(self.kind.speed * pace * self.traits.pace / length, 1 / TICK)
            self.wish = (dx * gain, dy * gain, dz * gain)
            self.face(x, y)

    def jump(self, speed: float = JUMP) -> None:
        if self.body.grounded or self.swimming:
            self.body.vz, self.body.grounded = speed, False

    def tick(self) -> None:
        body = self.body
        self.ticks += 1
        self.wish = None
        if self.effects:
            self.realm.affected[self.id] = self
        if self.sting:
            self.sting = max(0.0, self.sting - TICK)
        if self.youth:
            self.grow(TICK)
        if self.health <= 0:
            self.dying += TICK
        elif self.spellbound > 0:
            self.spellbound, self.threat = self.spellbound - TICK, None
            if self.ticks % 4 == 0:
                self.realm.emit(Burst(self.eye, CHARM, 2, 1, True))
        else:
            self.mind.tick()
        checks = self.ticks % RESTING_TICKS == 0
        if checks or self.wish or body.vx or body.vy or not body.grounded:
            self._move()
        else:
            body.previous = body.position
        if self.dying > DYING_SECONDS or body.z < ABYSS:
            self.vanish()
        elif checks:
            self._check_surroundings()

    def _move(self) -> None:
        body, start = self.body, self.body.z
        step(self, self.realm.land)
        held = self.flying or self.swimming or self.kind.climbs
        self.fallen = 0.0 if held or body.z > start else self.fallen + start - body.z
        if body.grounded:
            if self.fallen > SAFE_FALL:
                self.hurt(self.fallen - SAFE_FALL)
            self.fallen = 0.0

    def _check_surroundings(self) -> None:
        body, land = self.body, self.realm.land
        state = land.get(*body.cell)
        if state.block.harm and not self.kind.fireproof:
            self.hurt(state.block.harm * RESTING_TICKS * TICK)
        if (breathes := self.kind.breathes) != "both":
            wet = (
                self.swimming if breathes == "water" else land.get(*map(math.floor, self.eye)).fluid
            )
            stifled = bool(wet) != (breathes == "water")
            self.breath = self.breath - RESTING_TICKS * TICK if stifled else BREATH
            if self.breath < 0:
                self.hurt(STIFLING * RESTING_TICKS * TICK)
