"""What the guardian does, as generators that yield the name of the move once a tick."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.sandbox.sim.body import Vector, direction, middle
from game.sandbox.sim.events import Sound
from game.sandbox.sim.features.realms.dragon import Dragon
from game.sandbox.sim.features.realms.perils import Lane, Meteor, Peril, Wave
from game.sandbox.sim.hooks import TICK
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.moonway import CENSER, DECK, TERRACE_RADIUS

Moves = Iterator[str]

CENTRE: Vector = (*middle(CENSER)[:2], DECK)
LAIR: Vector = (CENTRE[0] + 46, CENTRE[1] - 10, DECK + 26)  # towards the moon
REST = "rest"
CRUISE = 13.0  # blocks a second


def _ticks(seconds: float) -> range:
    return range(round(seconds / TICK))


def _bearing(start: Vector, end: Vector) -> float:
    return math.degrees(math.atan2(start[0] - end[0], end[1] - start[1]))


def _around(bearing: float, radius: float, height: float) -> Vector:
    dx, dy, _ = direction(bearing)
    return CENTRE[0] + dx * radius, CENTRE[1] + dy * radius, DECK + height


class Dance:
    def __init__(self, sim: Simulation, dragon: Dragon, perils: list[Peril]) -> None:
        self._sim, self._dragon, self._perils = sim, dragon, perils

    def circle(self, move: str, seconds: float, radius: float, height: float) -> Moves:
        for _ in _ticks(seconds):
            bearing = _bearing(CENTRE, self._dragon.head)
            swell = min(1.6, 0.25 * height) * math.sin(math.radians(bearing) * max(2, radius // 4))
            lead = min(60.0, math.degrees(5 / radius))
            self._dragon.steer(_around(bearing + lead, radius, height + swell), CRUISE)
            yield move

    def roar(self, seconds: float) -> Moves:
        self._sim.emit(Sound("dragon", "roar"))
        yield from self.circle("roar", seconds, 11, 9)

    def meteors(self, volleys: int) -> Moves:
        """One where the player stands, and two more somewhere on the terrace."""
        dice = self._sim.random
        for _ in range(volleys):
            strays = [
                _around(dice.uniform(0, 360), dice.uniform(3, TERRACE_RADIUS - 2), 0) for _ in "ab"
            ]
            x, y, _ = self._sim.body.position
            self._perils += map(Meteor, [(x, y, self._sim.walking.safe_spot[2]), *strays])
            self._sim.emit(Sound("omen"))
            yield from self.circle("meteors", 1.6, 12, 8)

    def charge(self) -> Moves:
        """From the edge that the player is looking at, so that they see it coming."""
        sim, dragon = self._sim, self._dragon
        bearing = sim.player.heading + sim.random.uniform(-35, 35)
        for radius in (TERRACE_RADIUS + 11, TERRACE_RADIUS + 2):  # out, and round to face them
            while math.dist(dragon.head, goal := _around(bearing, radius, 3)) > 2:
                dragon.steer(goal, 1.7 * CRUISE)
                yield "turn"
        start = (*dragon.head[:2], DECK)
        self._perils.append(lane := Lane(start, _bearing(start, sim.body.position)))
        sim.emit(Sound("dragon", "charge"))
        while lane in self._perils:
            x, y, z = lane.point(lane.run + 0.5 * min(lane.age, lane.warning))
            dragon.move((x, y, dragon.head[2] + (z + 0.2 - dragon.head[2]) * 0.12))
            yield "charge"

    def waves(self, count: int) -> Moves:
        yield from self.circle("waves", 1.8, 4.5, 6)
        for _ in range(count):
            self._perils.append(Wave(CENTRE))
            self._sim.emit(Sound("tide"))
            yield from self.circle("waves", 1.9, 4.5, 6)

    def rest(self, seconds: float) -> Moves:
        yield from self.circle("land", 2.2, 7, 0.3)
        self._sim.emit(Sound("dragon", "sigh"))
        for _ in _ticks(seconds):
            x, y, z = self._dragon.head
            self._dragon.move((x, y, z + (DECK - z) * 0.2), sinks_to=DECK)
            yield REST
        yield from self.circle("rise", 1.0, 11, 8)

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


class Phase(NamedTuple):
    name: str
    round: Callable[[Dance], Moves]


PHASES = (Phase("星雨", Dance.star_rain), Phase("掠地", Dance.sweep), Phase("月蚀", Dance.eclipse))
