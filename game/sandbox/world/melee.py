"""An actor's blows: their rhythm, whom they reach, and how they land."""

import math

from game.sandbox.common.areas import faces
from game.sandbox.content.combat import WeaponKind
from game.sandbox.protocol.events import Burst, Landed, Sound, Swing
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Actor, Struck, Target
from game.sandbox.world.blows import Blow
from game.sandbox.world.realm import Realm

SOONEST = 0.2  # seconds after a swing in which a press does nothing at all
NEARLY = 0.85  # of a weapon's time; a press this early still counts as on time
RHYTHM = 0.7  # seconds after that, in which a press carries a combo on
RUSHED = 0.5  # the most that a press which comes too early does
PLUNGE, RIPOSTE, GLANCING = 1.5, 2.0, 0.6  # the last is for those in the arc but not aimed at
FINISHER_STAGGER = 0.6
SPARKS = "grain #fff0b0"


def deal(realm: Realm, actor: Actor, target: Target, blow: Blow) -> None:
    """Every blow and shot of an actor's lands through here."""
    for system in realm.systems.values():
        system.blow_dealt(actor, target, blow)
    actor.reprieve = 0.0
    target.take(blow, actor)
    actor.report(Struck(target, blow))


def _nearest_point(target: Target, point: Vector) -> Vector:
    x, y, z = point
    points = (
        (min(max(x, x0), x1), min(max(y, y0), y1), min(max(z, z0), z1))
        for x0, y0, z0, x1, y1, z1 in target.hit_boxes
    )
    return min(points, key=lambda each: math.dist(each, point))


class Melee:
    def __init__(self, realm: Realm, actor: Actor) -> None:
        self._realm, self._actor = realm, actor
        self._since, self._takes = math.inf, 1.0  # seconds since the last swing, and that it takes
        self._combo = 0
        self._coming: tuple[str, float, bool] | None = None  # the weapon, its force, and a finisher

    @property
    def weapon(self) -> WeaponKind:
        return self._realm.content.weapon_of(self._actor.item)

    @property
    def readiness(self) -> float:
        return min(1.0, self._since / self._takes)

    @property
    def combo(self) -> int:
        """Blows in rhythm so far."""
        return self._combo * (self._since < self._takes + RHYTHM)

    @property
    def busy(self) -> bool:
        return self._coming is not None

    def step(self, dt: float) -> None:
        self._since += dt
        if self._coming and self._since >= self.weapon.wind_up:
            (kind, force, finishes), self._coming = self._coming, None
            if kind == self._actor.item.weapon:
                self._land(force, finishes)

    def rest(self, seconds: float) -> None:
        """The arm is taken up for this long, as by a throw."""
        self._since, self._takes, self._combo = 0.0, seconds, 0

    def swing(self, *, pressed: bool) -> None:
        """A held button strikes at full force, but only presses in rhythm make a combo."""
        weapon, readiness = self.weapon, self.readiness
        if self.busy or self._since < SOONEST or (readiness < 1 and not pressed):
            return
        timely = readiness >= NEARLY
        count = (self.combo + 1) * (timely and pressed and weapon.combo > 0)
        finishes = 0 < weapon.combo <= count
        self.rest(weapon.seconds)
        self._combo = 0 if finishes else count
        self._coming = self._actor.item.weapon, 1.0 if timely else RUSHED * readiness**2, finishes
        self._actor.emit(Swing(weapon.motion, weapon.combo if finishes else count))
        if self._actor.item.weapon:
            at = self._actor.motion.eye
            self._actor.emit(Sound("whoosh", weapon.motion, at, rate=1 + 0.07 * count))
        self.step(0)

    def victims(self) -> list[Target]:
        """Whom the crosshair is on, and then the enemies within the weapon's arc."""
        realm, actor, weapon = self._realm, self._actor, self.weapon
        eye = actor.motion.eye
        found = {actor.target.whole: actor.target} if actor.target else {}
        for each in realm.targets_near(eye, weapon.reach + 3) if weapon.arc else ():
            point = _nearest_point(each, eye)
            if (
                each.hostile
                and math.dist(eye, point) <= weapon.reach
                and faces(eye, actor.motion.heading, point, weapon.arc)
                and in_sight(realm.land, eye, point)
            ):
                found.setdefault(each.whole, each)
        return list(found.values())

    def _land(self, force: float, finishes: bool) -> None:
        actor, weapon, item = self._actor, self.weapon, self._actor.item
        if not (victims := self.victims()):
            self._combo = 0
            return
        full = force == 1
        if full:
            plunging = actor.body.vz < -1 and not actor.motion.swimming
            force *= (PLUNGE if plunging else 1) * (RIPOSTE if actor.guard.riposte else 1)
            force *= weapon.finisher if finishes else 1
            actor.guard.riposte = 0.0
        for number, target in enumerate(victims):
            blow = Blow(item.damage * force * (GLANCING if number else 1), actor.body.position)
            blow.level = item.level
            # The early blows of a combo keep their victim within reach of the last.
            blow.knock = full * weapon.knock * (1.4 if finishes else 0.6 if self._combo else 1)
            blow.stagger = full * (weapon.stagger + FINISHER_STAGGER * finishes)
            at = _nearest_point(target, actor.motion.eye)
            deal(self._realm, actor, target, blow)
            if full:
                actor.emit(Burst(at, SPARKS, round(5 * force), 3, True))
        if full:
            actor.emit(Sound("impact", "heavy" if force > 1 else weapon.motion, at))
        actor.emit(Landed(force))
        actor.wear_out()
        actor.tire(0.03)
