"""What creatures decide with. A plan is a generator that takes one step in each tick."""

import math
from collections import deque
from collections.abc import Generator
from typing import Any

from game.sandbox.common.clock import TICK
from game.sandbox.common.player import Cause
from game.sandbox.common.sky import DAY_SECONDS
from game.sandbox.protocol.events import Sound
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.views import Threat, ThreatShape
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import STEP_HEIGHT, Vector, direction
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Actor
from game.sandbox.world.effects import apply_effect
from game.sandbox.world.features.building import Door
from game.sandbox.world.features.creatures.creature import JUMP, Creature
from game.sandbox.world.features.creatures.paths import RUG, is_door
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.realm import Realm

Plan = Generator[None, None, Any]

URGE_TICKS = 5
CALL_SECONDS = 14  # between calls, on average
PATIENCE = 40  # ticks without reaching the next cell of a path
LEAST_SIGHT = 0.4  # the share of its sight that no stealth takes away
BRIGHT = 9  # of a light in the hand
CURIOSITY = 6  # blocks within which it watches its actor
WIND_UP = 0.6  # seconds; no attack gives less warning
COMMITTED = 0.3  # in the last of them it no longer turns, so a step aside escapes
DAMAGE_SHARE = {"peaceful": 0.0, "easy": 0.5, "normal": 1.0, "hard": 1.5}


def standing_cell(point: Vector) -> Cell:
    """On a slab, that is the cell above it."""
    return math.floor(point[0]), math.floor(point[1]), math.ceil(point[2] - RUG)


def _sidestep(here: float, there: float) -> float:
    return there + 8 * (there - here) * (abs(there - here) < 0.5)


def ticks(seconds: float) -> range:
    return range(round(seconds / TICK))


def wound(realm: Realm, actor: Actor, kind_id: str, damage: float, source: Vector) -> bool:
    """A creature's blow or missile. What its kind inflicts does not get past a guard."""
    amount = damage * DAMAGE_SHARE[realm.options.difficulty]
    harmed = actor.hurt(amount, Cause("creature", kind_id), source=source)
    kind = realm.content.creatures.get(kind_id)
    if harmed and kind and not (actor.guard.raised or actor.character.death):
        for effect, seconds in kind.inflicts.items():
            apply_effect(realm, actor, effect, seconds)
    return harmed


class Mind:
    """As it is, it strolls about and runs from blows. Kinds override the first few methods."""

    def __init__(self, me: Creature) -> None:
        self.me, self.realm, self.rng = me, me.realm, me.rng
        self.wildlife = me.realm.system(Wildlife)
        self._actor: Actor | None = None
        self._plan: Plan | None = None
        self.busy = False  # with an urge, which other urges do not interrupt

    @property
    def actor(self) -> Actor:
        """Whom it has in mind: who last touched it or, whenever it is idle, the nearest."""
        if not self._actor or self._actor not in self.realm.actors:
            self._actor = min(self.realm.actors, key=self._disinterest)
        return self._actor

    def _disinterest(self, actor: Actor) -> tuple[bool, float]:
        passed_over = self.me.kind.hostile and not self._is_prey(actor)
        return passed_over, math.dist(self.me.body.position, actor.body.position)

    def notice(self, actor: Actor) -> None:
        self._actor = actor

    @property
    def title(self) -> Message:
        kind = self.me.kind_id
        return message("young", kind) if self.me.youth else message("creature", kind)

    @property
    def model(self) -> str:
        return self.me.kind.model or self.me.kind_id

    def pastime(self) -> Plan:
        """What it does when nothing is pressing. It is asked again whenever that ends."""
        yield from self.wait(self.rng.uniform(2, 7))
        yield from self.wander()

    def urge(self) -> Plan | None:
        """Asked four times a second during a pastime: a plan to drop it for."""
        return None

    def struck(self, source: Vector) -> None:
        self.do(self.flee(source))

    def staggered(self, seconds: float) -> None:
        """By a parry or a heavy blow. It matters only to one that fights."""

    def suffers(self, damage: float, source: Vector | None) -> float:
        """How much of a hurt gets through."""
        return damage

    def use(self) -> bool:
        """Its actor offers what they hold, or a greeting. False if nothing comes of it."""
        return False

    def died(self) -> None: ...

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        """Drop everything for this."""
        self._plan, self.busy = plan, busy
        self.me.gaze, self.me.act, self.me.lean, self.me.threat = None, 0.0, 0.0, None

    def tick(self) -> None:
        if self.me.ticks % URGE_TICKS == 0:
            if not self.busy and len(self.realm.actors) > 1:
                self._actor = None
            if not self.busy and (urge := self.urge()):
                self.do(urge)
            if self.rng.random() < URGE_TICKS * TICK / CALL_SECONDS:
                self.me.say()
        if not (plan := self._plan):
            self.do(plan := self.pastime(), busy=False)
        if next(plan, True) and self._plan is plan:
            self._plan, self.busy = None, False

    # Memory, which is saved

    def recall(self, what: str, otherwise: float) -> float:
        """The number under that name; `otherwise` is kept there if there is none yet."""
        known = self.me.memory.setdefault(what, otherwise)
        return otherwise if isinstance(known, str) else known

    def remind(self, what: str, seconds: float) -> None:
        self.me.memory[what] = self.realm.sky.days + seconds / DAY_SECONDS

    def awaits(self, what: str) -> bool:
        """Whether the time set by `remind` is still to come."""
        due = self.me.memory.get(what, 0)
        return not isinstance(due, str) and self.realm.sky.days < due

    def is_time_for(self, what: str, interval: tuple[float, float]) -> bool:
        """True once in each interval, for a grown creature that its actor is near."""
        if self.awaits(what) or self.me.youth or self.distance > 24:
            return False
        begun = what in self.me.memory
        self.remind(what, self.rng.uniform(*interval))
        return begun

    # Senses

    @property
    def tempted(self) -> bool:
        held = self.actor.character.held.stack
        return held is not None and held.item in self.me.kind.eats

    def kin(self, distance: float) -> list[Creature]:
        near = self.wildlife.near(self.me.body.position, distance, self.me.kind_id)
        return [one for one in near if one is not self.me]

    @property
    def distance(self) -> float:
        """To its actor."""
        return math.dist(self.me.body.position, self.actor.body.position)

    @property
    def actor_is_prey(self) -> bool:
        return self._is_prey(self.actor)

    def _is_prey(self, actor: Actor) -> bool:
        spared = actor.unharmed or actor.character.death or actor.reprieve
        return not (spared or self.realm.options.difficulty == "peaceful")

    @property
    def sight(self) -> float:
        return self.me.kind.sight * max(LEAST_SIGHT, 1 - self.actor.traits.stealth)

    @property
    def actor_carries_light(self) -> bool:
        return max(*self.actor.item.light, *self.actor.off_item.light) >= BRIGHT

    def find_water(self) -> Cell | None:
        """Some water near by, if a few looks find any."""
        (x, y, z), roll = self.me.body.cell, self.rng.randint
        for _ in range(16):
            cell = (x + roll(-9, 9), y + roll(-9, 9), z - roll(1, 2))
            if self.realm.land.get(*cell).fluid == "water":
                return cell
        return None

    def sees_actor(self) -> bool:
        eye, other = self.me.eye, self.actor.motion.eye
        return math.dist(eye, other) <= self.sight and in_sight(self.realm.land, eye, other)

    # Actions

    def strike(self, reach: float = 0.9, damage: float | None = None) -> bool:
        """Hurt its actor, if they are within `reach` of its body and nothing is in between."""
        me = self.me
        if not (self.actor_is_prey and self.touches_actor(reach) and self.sees_actor()):
            return False
        amount = (damage or me.damage) * me.traits.might
        return wound(self.realm, self.actor, me.kind_id, amount, me.body.position)

    def touches_actor(self, reach: float) -> bool:
        mine, theirs = self.me.body, self.actor.body
        gap = math.hypot(mine.x - theirs.x, mine.y - theirs.y) - mine.radius - theirs.radius
        return gap < reach and -theirs.height < theirs.z - mine.z < mine.height + reach / 2

    # Plans

    def wait(self, seconds: float) -> Plan:
        """Stand, and watch its actor if they are near."""
        for tick in ticks(seconds):
            if tick % URGE_TICKS == 0:
                self.me.gaze = self.actor.motion.eye if self.distance < CURIOSITY else None
            yield
        self.me.gaze = None

    def attend(self, seconds: float) -> Plan:
        """Turn to its actor."""
        for _ in ticks(seconds):
            self.me.gaze = x, y, _z = self.actor.motion.eye
            self.me.face(x, y)
            yield

    def wind_up(
        self, seconds: float = WIND_UP, shape: ThreatShape = "arc", reach: float = 1.8
    ) -> Plan:
        """Show an attack before it falls: a pose, a sound, and a mark on what it will cover."""
        me, steps = self.me, ticks(seconds)
        me.body.vx = me.body.vy = 0.0
        me.say("warn")
        self.realm.emit(Sound("warning", shape, me.eye))
        for tick in steps:
            if shape == "shot" or (len(steps) - tick) * TICK > COMMITTED:
                me.gaze = x, y, _ = self.actor.motion.eye
                me.face(x, y)
            progress = (tick + 1) / len(steps)
            me.act, me.threat = min(1.0, 1.6 * progress), Threat(shape, reach, progress)
            yield
        me.act, me.threat = 0.0, None

    def wander(self, radius: float = 6, around: Vector | None = None) -> Plan:
        x, y, z = around or self.me.body.position
        dx, dy, _ = direction(self.rng.uniform(0, 360))
        away = self.rng.uniform(0.4, 1) * radius
        yield from self.go_to((x + dx * away, y + dy * away, z), seconds=8)

    def flee(self, source: Vector, seconds: float = 4, pace: float = 2.2) -> Plan:
        body, until = self.me.body, self.me.ticks + seconds / TICK
        while self.me.ticks < until:
            away = math.atan2(body.y - source[1], body.x - source[0]) + self.rng.uniform(-0.8, 0.8)
            refuge = (body.x + 7 * math.cos(away), body.y + 7 * math.sin(away), body.z)
            yield from self.go_to(refuge, pace, seconds=2)
            yield

    def advance(self, point: Vector, pace: float) -> None:
        """One tick of its gait. A kind that hops overrides this."""
        self.me.steer(point, pace)

    def go_to(
        self, goal: Vector, pace: float = 1, *, near: float = 0.4, seconds: float = 30
    ) -> Generator[None, None, bool]:
        """Walk round whatever is in the way, or fly or swim straight. True if it got there in time.

        One call searches some 20 blocks; if that is not enough it ends as close as it came.
        """
        me, body = self.me, self.me.body
        straight = me.aloft or (me.swimming and me.kind.sinks)
        way = self._fly(goal, pace) if straight else self._walk(goal, pace)
        for _ in ticks(seconds):
            if math.dist(body.position, goal) <= near or next(way, True):
                break
            yield
        way.close()
        return math.dist(body.position, goal) <= near + 1

    def _fly(self, goal: Vector, pace: float) -> Plan:
        while True:
            self.me.steer(goal, pace)
            yield

    def _walk(self, goal: Vector, pace: float) -> Plan:
        me, body = self.me, self.me.body
        start, end = standing_cell(body.position), standing_cell(goal)
        search = self.wildlife.paths.ask(start, end, body.height, opens_doors=me.kind.opens_doors)
        try:
            while search.path is None:
                yield
        finally:
            search.abandoned = True
        yield from self._follow(search.path, pace)

    def _follow(self, path: deque[Cell], pace: float) -> Plan:
        me, body = self.me, self.me.body
        opened: Cell | None = None
        for cell in path:
            x, y, z = cell[0] + 0.5, cell[1] + 0.5, cell[2]
            if me.kind.opens_doors and self._swing_door(cell, shut=False):
                opened = cell
            if is_door(door := self.realm.land.get(*cell)) and door.boxes:  # keep clear of its leaf
                x0, y0, _z0, x1, y1, _z1 = door.boxes[0]
                x, y = x - (x0 + x1 - 1) / 14, y - (y0 + y1 - 1) / 14
            for _ in range(PATIENCE):
                if math.hypot(x - body.x, y - body.y) < 0.35 + 0.08 * me.kind.speed * pace:
                    break
                climbs = z > body.z + STEP_HEIGHT
                if body.blocked and not climbs:  # caught on a corner: line up with the gap first
                    self.advance((_sidestep(body.x, x), _sidestep(body.y, y), z), pace)
                else:
                    self.advance((x, y, z), pace)
                if body.blocked and (climbs or me.swimming):
                    me.jump()
                yield
            else:
                return
            if opened and math.dist(body.position[:2], (opened[0] + 0.5, opened[1] + 0.5)) > 1.1:
                self._swing_door(opened, shut=True)
                opened = None

    def _swing_door(self, cell: Cell, *, shut: bool) -> bool:
        state = self.realm.land.get(*cell)
        if not is_door(state) or bool(state.props["open"]) != shut:
            return False
        Door().swing(self.realm, cell, not shut)
        return True


class Hopping(Mind):
    """A gait, for any mind: it moves only while off the ground, and rests between hops."""

    spring, rest_ticks = 5.5, 3
    _rested = 0

    def advance(self, point: Vector, pace: float) -> None:
        me, body = self.me, self.me.body
        if body.grounded:
            self._rested += 1
            me.face(*point[:2])
            if self._rested * pace < self.rest_ticks:
                return
            self._rested = 0
            me.jump(JUMP if point[2] > body.z + STEP_HEIGHT else self.spring)
        me.steer(point, 1.5 * pace)
