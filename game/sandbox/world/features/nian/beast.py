"""The mind of the 年兽, and the three things that it fears."""

import itertools
import math
from collections.abc import Generator

from game.sandbox.common.inventory import Stack
from game.sandbox.content.goals import Repelled
from game.sandbox.protocol.events import Burst, Shake, Sound, notice
from game.sandbox.voxels.body import Vector, middle
from game.sandbox.voxels.chunks import OPEN_SKY
from game.sandbox.world.features.crafts.fireworks import Fireworks
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.mind import Plan, ticks
from game.sandbox.world.features.creatures.monsters import Hunter
from game.sandbox.world.features.nian.woods import Woods
from game.sandbox.world.features.powder.builds import has_use

# It flees when its fears add up to its nerve. Light and red can each give only so much.
NERVE, NERVE_A_RANK = 100, 30
MOST_FEAR = {"light": 45, "red": 55, "noise": math.inf}
FEAR_A_BANG, BANG_HEARD = 18, 14  # and blocks
FEAR_A_LAMP, BRIGHT = 1.5, 6  # a second, in lamplight of that level or more
FEAR_A_RED, MOST_REDS, RED_SEEN = 0.3, 8, 7  # a second, for each of so many within so many blocks
REDS_IN_HAND = 4  # what a red thing held or worn counts as
FLINCH_EVERY = 20  # of fear from light and red
COWED_HARM = 1.5
SIEGE_RING, LIVESTOCK_SEEN, MOST_EATEN = 7, 16, 2
STAND_OFF, BACKING = 3.3, 4.0  # blocks, so that its face is seen; and blocks a second
STALLED_TICKS, HIGHEST_SPRING = 25, 24
LIVESTOCK = ("hen", "sheep", "pig")
SOFTEST_WALL = 3  # hardness that stops its charge, in a world that lets it break things
FROST, SPARKS, CONFETTI = "grain #8fe0ff", "grain #ffd868", "grain #f04838"


class Nian(Hunter):
    """It hunts whoever it can see, and otherwise prowls round the home and its livestock."""

    pace = 1.9
    cowed = False
    _dread = 0.0  # since it last flinched

    def __init__(self, me: Creature) -> None:
        super().__init__(me)
        self._since, self._stalled = me.body.position, 0  # where it last made headway
        self._woods = Woods(me.realm.land)
        me.body.through = self._woods.foliage
        self._red = {
            state for state in me.realm.blocks.states.values() if state.id in me.kind.fears
        }

    @property
    def model(self) -> str:
        return self.me.kind_id + "_cowed" * self.cowed

    @property
    def home(self) -> Vector:
        x, y, z = self.me.body.position
        return self.recall("x", x), self.recall("y", y), self.recall("z", z)

    @property
    def courage(self) -> float:
        """The share that is left."""
        fear = sum(self.recall(cause, 0) for cause in MOST_FEAR)
        return max(0.0, 1 - fear / (NERVE + NERVE_A_RANK * self.me.rank))

    @property
    def leaving(self) -> bool:
        return "leaving" in self.me.memory

    def do(self, plan: Plan, *, busy: bool = True) -> None:
        super().do(plan, busy=busy)
        self.cowed = False

    def tick(self) -> None:
        me, realm = self.me, self.realm
        if me.ticks % 20 == 0 and not self.leaving:
            dawn = self.recall("dawn", math.floor(realm.sky.days) + 1)
            if realm.sky.days >= dawn or realm.options.difficulty == "peaceful":
                self.leave("nian_dawn")
            else:
                self._look_around()
        if self.leaving and not self.busy:  # as after the world is opened again
            self.do(self._run_off())
        super().tick()
        if not (me.wish or me.threat) and self.distance < STAND_OFF:
            self._back_off()
        if me.wish and me.body.grounded and me.ticks % 8 == 0:
            realm.emit(Sound("stomp", at=me.body.position, volume=0.35, rate=1.2))

    def _back_off(self) -> None:
        """Its head reaches far beyond its body, and would be all that its actor could see."""
        me, theirs = self.me, self.actor.body
        away = math.atan2(me.body.y - theirs.y, me.body.x - theirs.x)
        dx, dy = math.cos(away), math.sin(away)
        if me.body.fits(self.realm.land, dx, dy, 0.05):  # or it would back up a wall
            me.wish = BACKING * dx, BACKING * dy, 0

    def sees_actor(self) -> bool:
        """From near by, the leaves that it pushes through hide nobody."""
        return super().sees_actor() or (
            self.distance < SIEGE_RING and self._woods.in_sight(self.me.eye, self.actor.motion.eye)
        )

    # Fear

    def frighten(self, cause: str, amount: float) -> float:
        """Returns how much of that it felt."""
        before = self.recall(cause, 0)
        self.me.memory[cause] = after = min(MOST_FEAR[cause], before + amount)
        if not (self.courage or self.leaving):
            self._rout()
        return after - before

    def hear_bang(self, at: Vector) -> None:
        if math.dist(at, self.me.middle) < BANG_HEARD and not self.leaving:
            self.do(self.flinch(at, 2.5))
            self.frighten("noise", FEAR_A_BANG)

    def _look_around(self) -> None:
        me, land, (x, y, z) = self.me, self.realm.land, self.me.body.cell
        span, red = range(-RED_SEEN, RED_SEEN + 1), self._red
        cells = itertools.product(span, span, range(-2, 4))
        reds = [
            cell for dx, dy, dz in cells if land.get(*(cell := (x + dx, y + dy, z + dz))) in red
        ]
        actor, shown = self.actor, 0
        if self.distance < RED_SEEN + 3 and self.sees_actor():
            carried = (actor.character.held.stack, *actor.character.worn)
            shown = REDS_IN_HAND * any(each and each.item in me.kind.fears for each in carried)
        lamps = max(max(land.light(*map(math.floor, at))[1:]) for at in (me.eye, self.ahead(2.5)))
        lit = lamps >= BRIGHT or (self.distance < 5 and self.actor_carries_light)
        if felt := self.frighten("red", FEAR_A_RED * min(MOST_REDS, len(reds) + shown)):
            self.realm.emit(*(Burst(middle(c), CONFETTI, 3, 1, True) for c in reds[:MOST_REDS]))
        self._dread += felt + self.frighten("light", FEAR_A_LAMP * lit)
        if self._dread >= FLINCH_EVERY and not (self.leaving or me.threat):
            self._dread = 0.0
            self.do(self.flinch(self.ahead(3), 1.6))

    def flinch(self, source: Vector, seconds: float) -> Plan:
        me, self.cowed = self.me, True
        me.say("hurt")
        me.jump(6)
        for tick in ticks(seconds):
            me.face(*source[:2])
            x, y, _ = self.ahead(-3 * (tick < 14))
            me.wish, me.lean = (x - me.body.x, y - me.body.y, 0), -10 + 3 * (tick % 2)
            yield
        self.cowed, me.lean = False, 0

    def suffers(self, damage: float, source: Vector | None) -> float:
        return 0 if self.leaving else damage * (COWED_HARM if self.cowed else 1)

    def staggered(self, seconds: float) -> None:
        if not self.leaving:
            super().staggered(seconds)

    # Endings

    def _rout(self) -> None:
        self.leave("nian_routed")
        self._celebrate()
        self.realm.drop(Stack("nian_horn"), self.me.middle)

    def died(self) -> None:
        self.realm.emit(notice("nian_slain"))
        self._celebrate()

    def _celebrate(self) -> None:
        me, realm = self.me, self.realm
        realm.drop(Stack("red_packet", 1 + me.rank), me.middle)
        realm.emit(Burst(me.middle, CONFETTI, 60, 5, True), Burst(me.eye, SPARKS, 40, 4, True))
        for turn in (0, 120, 240):
            realm.system(Fireworks).launch(self.ahead(6, turn))
        for actor in realm.actors:
            if math.dist(actor.body.position, me.body.position) < 3 * BANG_HEARD:
                actor.report(Repelled())

    def leave(self, news: str) -> None:
        self.me.memory["leaving"] = 1
        self.realm.emit(notice(news))
        self.do(self._run_off())

    def _run_off(self) -> Plan:
        me, self.cowed = self.me, not self.courage
        me.say("die" if self.cowed else "call")
        x, y, _ = self.actor.body.position
        for _ in ticks(4):
            self.bound((2 * me.body.x - x, 2 * me.body.y - y, me.body.z), 3)
            yield
        self.realm.emit(Burst(me.middle, FROST, 40, 3, True))
        me.vanish()

    # The siege

    def bound(self, goal: Vector, pace: float) -> None:
        """It is too big for paths: it goes round trees, and over whatever else is in the way."""
        me = self.me
        me.steer(self._woods.way_to(me.body, goal), pace)
        if math.dist(me.body.position, self._since) > 1:
            self._since, self._stalled = me.body.position, 0
        self._stalled += me.body.blocked
        if self._stalled > STALLED_TICKS:
            self._stalled = 0
            self._spring()

    def _spring(self) -> None:
        """From under a bough or an eave, onto whatever is ahead, in a gust of frost."""
        me, realm = self.me, self.realm
        spots = (self._woods.footing(*map(math.floor, self.ahead(n)[:2])) for n in (4, 6, 8))
        spot, _ = max(spots, key=lambda each: each[1])
        dx, dy, dz = (to - at for to, at in zip(spot, me.body.position, strict=True))
        if dz < HIGHEST_SPRING and me.body.fits(realm.land, dx, dy, dz):
            realm.emit(Burst(me.middle, FROST, 40, 3, True), Sound("gust", at=me.middle))
            me.body.put(spot)
            realm.emit(Burst(me.middle, FROST, 40, 3, True))

    def go_to(
        self, goal: Vector, pace: float = 1, *, near: float = 0.4, seconds: float = 30
    ) -> Generator[None, None, bool]:
        for _ in ticks(seconds):
            if math.dist(self.me.body.position[:2], goal[:2]) <= near + 0.5:
                return True
            self.bound(goal, pace)
            yield
        return False

    def struck(self, source: Vector) -> None:
        if not (self.cowed or self.leaving):
            super().struck(source)

    def pastime(self) -> Plan:
        me, (x, y, z) = self.me, self.home
        if math.dist(me.body.position[:2], (x, y)) > 2 * SIEGE_RING:
            yield from self.go_to((x, y, z), 1.3, near=SIEGE_RING, seconds=8)
        elif victim := self.stray():
            yield from self.devour(victim)
        else:
            turn = math.atan2(me.body.y - y, me.body.x - x) + 1
            ring = self.rng.uniform(0.5, 1) * SIEGE_RING
            yield from self.go_to(
                (x + ring * math.cos(turn), y + ring * math.sin(turn), z), seconds=5
            )
            if self.rng.random() < 0.4:
                yield from self.roar()
            elif not self.realm.options.rules.protect_builds:
                yield from self.charge()

    def roar(self) -> Plan:
        me = self.me
        yield from self.attend(0.4)
        me.say()
        self.realm.emit(Shake(me.middle))
        me.act = 1.0
        for one in self.wildlife.near(me.body.position, SIEGE_RING):
            if one.kind_id in LIVESTOCK:
                one.mind.struck(me.middle)  # it bolts, unhurt
        for tick in ticks(1.8):
            if tick % 4 == 0:
                self.realm.emit(Burst((*self.ahead(2.2)[:2], me.eye[2] + 0.5), FROST, 6, 2, True))
            yield
        me.act = 0.0

    def stray(self) -> Creature | None:
        """Livestock out in the dark. Where buildings are protected, only what nobody keeps."""
        if self.recall("eaten", 0) >= MOST_EATEN or self.awaits("hungry"):
            return None
        for one in self.wildlife.near(self.me.body.position, LIVESTOCK_SEEN):
            if one.kept and self.realm.options.rules.protect_builds:
                continue
            sky, *lamps = self.realm.land.light(*one.body.cell)
            if one.kind_id in LIVESTOCK and sky == OPEN_SKY and max(lamps) < BRIGHT:
                return one
        return None

    def devour(self, victim: Creature) -> Plan:
        self.remind("hungry", 8)
        self.me.gaze = victim.eye
        yield from self.go_to(victim.body.position, 2, near=1.8, seconds=5)
        if victim.alive and math.dist(victim.body.position, self.me.body.position) < 3:
            self.me.memory["eaten"] = self.recall("eaten", 0) + 1
            self.remind("hungry", 60)
            self.realm.emit(notice("nian_ate", victim.kind_id))
            victim.hurt(victim.max_health, self.me.middle)
            yield from self.roar()

    # The fight

    def engage(self) -> Plan:
        me, roll = self.me, self.rng.random()
        hurry = 0.8 if me.health < me.max_health / 2 else 1
        if not self.sees_actor():
            yield from self.go_to(self.actor.body.position, self.pace, near=3, seconds=1)
            yield from self.attend(0.3)
        elif self.distance > 11:
            yield from self.go_to(self.actor.body.position, self.pace, near=9, seconds=1)
        elif self.distance > 6.5 or abs(self.actor.body.z - me.body.z) > 3:
            yield from self.charge() if roll < 0.5 and self.distance > 6.5 else self.volley()
        elif self.distance > 4:
            yield from (
                self.pounce(1.0 * hurry, 10) if roll < 0.6 else self.exhale(FROST, 7, 1.2, 0.7)
            )
            yield from self.recover(1.3 * hurry)
        elif roll < 0.55:
            yield from self.swipe(0.8 * hurry, 2.6, 0.7, 0.2)
            yield from self.swipe(0.65, 2.6, 0.7, 1.4 * hurry)
        else:
            yield from self.slam(5, 1.2 * hurry, 1.2)
            self.realm.emit(Shake(me.middle))
            yield from self.recover(1.8 * hurry)

    def volley(self) -> Plan:
        yield from self.wind_up(1.0, "shot")
        spread = 1 + self.me.rank // 2
        for turn in range(-spread, spread + 1):
            self.throw("foxfire", 11, burst=FROST, turn=14 * turn)
        self.realm.emit(Sound("flare", at=self.me.eye, rate=0.7))
        yield from self.recover(0.8)
        yield from self.go_to(self.actor.body.position, self.pace, near=3, seconds=1)

    def charge(self) -> Plan:
        if not (yield from self.rush(13, 11, 1.1)):
            yield from self.recover(1.2)
            return
        realm, me = self.realm, self.me
        realm.emit(Sound("stomp", at=me.middle), Shake(me.middle))
        for turn, up in itertools.product((-35, 0, 35), range(3)):
            x, y, z = map(math.floor, self.ahead(me.body.radius + 0.7, turn))
            state = realm.land.get(x, y, z + up)
            frail = state.boxes and 0 <= state.block.hardness <= SOFTEST_WALL
            if frail and not (realm.options.rules.protect_builds or has_use(realm, state)):
                realm.break_block((x, y, z + up))
        yield from self.reel(2)
