"""What the guardian does, as generators that yield the name of the move once a tick."""

import math
from collections.abc import Iterator

from game.sandbox.common.clock import TICK
from game.sandbox.protocol.events import Sound
from game.sandbox.voxels.body import Vector, direction, middle
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.realms.attacks import Lane, Meteor, Wave
from game.sandbox.world.features.realms.dragon import Dragon
from game.sandbox.world.features.realms.zones import Zone
from game.sandbox.world.realm import Realm
from game.sandbox.worldgen.moonway import CENSER, DECK, TERRACE_RADIUS

Moves = Iterator[str]

CENTRE: Vector = (*middle(CENSER)[:2], DECK)
LAIR: Vector = (CENTRE[0] + 46, CENTRE[1] - 10, DECK + 26)  # towards the moon
REST = "rest"
JOINS, LEAVES = 18, 34  # an actor's distances from the censer
CRUISE = 13.0  # blocks a second


def _ticks(seconds: float) -> range:
    return range(round(seconds / TICK))


def bearing(start: Vector, end: Vector) -> float:
    return math.degrees(math.atan2(start[0] - end[0], end[1] - start[1]))


def _around(angle: float, radius: float, height: float) -> Vector:
    dx, dy, _ = direction(angle)
    return CENTRE[0] + dx * radius, CENTRE[1] + dy * radius, DECK + height


def fighters(realm: Realm, within: float) -> list[Actor]:
    near = (actor for actor in realm.actors if math.dist(CENTRE, actor.body.position) <= within)
    return [actor for actor in near if actor.takes_part]


class BossAI:
    def __init__(self, realm: Realm, dragon: Dragon) -> None:
        self._realm, self._dragon = realm, dragon

    def _victim(self) -> Actor:
        return self._realm.rng.choice(fighters(self._realm, LEAVES) or self._realm.actors)

    def circle(self, move: str, seconds: float, radius: float, height: float) -> Moves:
        for _ in _ticks(seconds):
            angle = bearing(CENTRE, self._dragon.head)
            swell = min(1.6, 0.25 * height) * math.sin(math.radians(angle) * max(2, radius // 4))
            lead = min(60.0, math.degrees(5 / radius))
            self._dragon.steer(_around(angle + lead, radius, height + swell), CRUISE)
            yield move

    def roar(self, seconds: float) -> Moves:
        self._realm.emit(Sound("dragon", "roar"))
        yield from self.circle("roar", seconds, 11, 9)

    def meteors(self, volleys: int) -> Moves:
        """One where an actor stands, and two more somewhere on the terrace."""
        rng = self._realm.rng
        for _ in range(volleys):
            strays = [
                _around(rng.uniform(0, 360), rng.uniform(3, TERRACE_RADIUS - 2), 0) for _ in "ab"
            ]
            x, y, _ = (actor := self._victim()).body.position
            for at in ((x, y, actor.safe_spot[2]), *strays):
                self._realm.entities.add(Meteor(at))
            self._realm.emit(Sound("omen"))
            yield from self.circle("meteors", 1.6, 12, 8)

    def charge(self) -> Moves:
        """From the edge that an actor is looking at, so that they see it coming."""
        realm, dragon, actor = self._realm, self._dragon, self._victim()
        angle = actor.motion.heading + realm.rng.uniform(-35, 35)
        for radius in (TERRACE_RADIUS + 11, TERRACE_RADIUS + 2):  # out, and round to face them
            while math.dist(dragon.head, goal := _around(angle, radius, 3)) > 2:
                dragon.steer(goal, 1.7 * CRUISE)
                yield "turn"
        start = (*dragon.head[:2], DECK)
        lane = realm.entities.add(Lane(start, bearing(start, actor.body.position)))
        realm.emit(Sound("dragon", "charge"))
        while lane in realm.entities:
            x, y, z = lane.point(lane.run + 0.5 * min(lane.age, lane.warning))
            dragon.move((x, y, dragon.head[2] + (z + 0.2 - dragon.head[2]) * 0.12))
            yield "charge"

    def waves(self, count: int) -> Moves:
        yield from self.circle("waves", 1.8, 4.5, 6)
        for _ in range(count):
            self._realm.entities.add(Wave(CENTRE))
            self._realm.emit(Sound("tide"))
            yield from self.circle("waves", 1.9, 4.5, 6)

    def rest(self, seconds: float) -> Moves:
        yield from self.circle("land", 2.2, 7, 0.3)
        self._realm.emit(Sound("dragon", "sigh"))
        for _ in _ticks(seconds):
            x, y, z = self._dragon.head
            self._dragon.move((x, y, z + (DECK - z) * 0.2), sinks_to=DECK)
            yield REST
        yield from self.lash()
        yield from self.circle("rise", 1.0, 11, 8)

    def lash(self) -> Moves:
        """As it wakes, at whoever has stayed too long by its head."""
        zone = Zone("ring", (*self._dragon.head[:2], DECK), 0, 5, 0, 1.0)
        zone.damage, zone.blockable = 15, True
        self._realm.entities.add(zone)
        self._realm.emit(Sound("guard", "warning", zone.at))
        for _ in _ticks(zone.warning):
            self._dragon.move(self._dragon.head)
            yield "lash"

    def soar(self, seconds: float) -> Moves:
        for tick in _ticks(seconds):
            yield from self.circle("freed", TICK, 6 + 3 * tick * TICK, 3 + 3 * tick * TICK)

    def roam(self) -> Moves:
        while True:
            yield from self.circle("roam", 60, 27, 19)

    def star_rain(self) -> Moves:
        yield from self.meteors(4)
        yield from self.rest(6)

    def sweep(self) -> Moves:
        yield from self.charge()
        yield from self.charge()
        yield from self.rest(5.5)

    def eclipse(self) -> Moves:
        yield from self.waves(3)
        yield from self.meteors(2)
        yield from self.charge()
        yield from self.rest(5)


PHASES = (BossAI.star_rain, BossAI.sweep, BossAI.eclipse)  # the round that each repeats
