"""All the creatures of one realm: who is awake, who is forgotten, and who is saved."""

import math
import random
from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

import msgspec

from game.sandbox.sim.body import Vector
from game.sandbox.sim.features.creatures.creature import Creature, Memory, Record
from game.sandbox.sim.features.creatures.kinds import kinds
from game.sandbox.sim.features.creatures.mind import Mind
from game.sandbox.sim.features.creatures.paths import Pathfinder
from game.sandbox.sim.features.creatures.spawning import Spawner, in_sunlight
from game.sandbox.sim.hooks import System
from game.sandbox.sim.simulation import Simulation

AWAKE = 56  # blocks from the player; beyond that, creatures wait unchanged
FORGOTTEN = 80  # beyond this, wild ones are gone
STRAY, STRAYING = 30, 0.03  # a monster this far off makes way for another, at these odds a second
MET = 6  # an animal that the player has been this close to is no longer wild
CENSUS_TICKS, JOSTLE_TICKS = 20, 4
JOSTLE = 3.0  # blocks a second
MOST_AWAKE = 200  # breeding and summoning stop here
MOST_KEPT = 2000  # beyond this, meeting an animal no longer keeps it
DESCRIBED = 32

Saved = Annotated[list[Record], msgspec.Meta(max_length=100_000)]


class Fauna(System):
    """A feature supplies minds, by the names that its kinds use, in a subclass of this."""

    minds: ClassVar[Mapping[str, type[Mind]]] = {}


class Wildlife(System):
    key, record = "creatures", Saved

    def __init__(self, sim: Simulation, saved: Saved | None) -> None:
        super().__init__(sim, saved)
        self.kinds, self.dice = kinds(), random.Random(sim.random.random())
        faunas = (system for system in sim.rules.systems if issubclass(system, Fauna))
        self.minds = {name: mind for fauna in faunas for name, mind in fauna.minds.items()}
        self.paths, self.spawner = Pathfinder(sim.land), Spawner(self)
        self.awake: list[Creature] = []
        self.asleep: list[Record] = list(saved or ())  # including kinds that nothing declares
        self._ticks = 0

    def spawn(
        self, kind_id: str, position: Vector, memory: Memory | None = None, *, youth: float = 0
    ) -> Creature:
        health, heading = self.kinds[kind_id].health, self.dice.uniform(0, 360)
        return self._wake(Record(kind_id, position, health, heading, youth, memory=memory or {}))

    def remove(self, creature: Creature) -> None:
        if creature in self.awake:
            self.awake.remove(creature)

    def near(self, point: Vector, distance: float, kind_id: str = "") -> list[Creature]:
        """The living and awake, of one kind or of any."""
        return [
            each
            for each in self.awake
            if kind_id in ("", each.id)
            and each.health > 0
            and math.dist(each.body.position, point) < distance
        ]

    def records(self) -> list[Record]:
        """Every living creature of the realm, awake or not."""
        return [*(each.record() for each in self.awake if each.alive), *self.asleep]

    def targets(self) -> Iterable[Creature]:
        return [each for each in self.awake if each.health > 0]

    def tick(self) -> None:
        if self._ticks % CENSUS_TICKS == 0:
            self._take_census()
        if self._ticks % JOSTLE_TICKS == 0:
            self._jostle()
        self._ticks += 1
        ready = self.sim.land.ready
        for creature in tuple(self.awake):
            if ready(creature.body.x, creature.body.y):
                creature.tick()
        self.paths.tick()
        self.spawner.tick()

    def player_died(self, spot: Vector) -> None:
        """Monsters leave, so that none waits by the bed or the bundle."""
        for each in self.targets():
            if each.kind.hostile and not each.kept:
                each.vanish()

    def _wake(self, record: Record) -> Creature:
        self.awake.append(creature := Creature(self, self.kinds[record.kind], record))
        return creature

    def _take_census(self) -> None:
        sim, here = self.sim, self.sim.body.position
        sleepers, self.asleep = self.asleep, []
        for record in sleepers:
            away = math.dist(record.position[:2], here[:2])
            if away < AWAKE and record.kind in self.kinds and sim.land.ready(*record.position[:2]):
                self._wake(record)
            elif record.kept or away < FORGOTTEN:
                self.asleep.append(record)
        for each in tuple(self.targets()):
            kind, body = each.kind, each.body
            away = math.dist(body.position[:2], here[:2])
            if (kind.hostile and not kind.stays and sim.options.difficulty == "peaceful") or (
                kind.shuns_sun and in_sunlight(sim, each.eye) and self.dice.random() < 0.4
            ):
                each.vanish()
            elif kind.hostile and not each.kept and away > STRAY and self.dice.random() < STRAYING:
                self.remove(each)
            elif away > AWAKE + 4 or not sim.land.ready(body.x, body.y):
                self.remove(each)
                self.asleep.append(each.record())
            elif away < MET and kind.eats and len(self.asleep) < MOST_KEPT:
                each.kept = True

    def _jostle(self) -> None:
        """Each edges away from whoever shares its cell, so a herd never merges into one animal."""
        first_in = {self.sim.body.cell: self.sim.body}
        for each in self.awake:
            mine, theirs = each.body, first_in.setdefault(each.body.cell, each.body)
            if theirs is not mine and each.kind.heft < 1:
                dx, dy = mine.x - theirs.x, mine.y - theirs.y
                if math.hypot(dx, dy) < mine.radius + theirs.radius:
                    away = math.atan2(dy, dx) + self.dice.uniform(-0.5, 0.5)
                    mine.vx += JOSTLE * math.cos(away)
                    mine.vy += JOSTLE * math.sin(away)

    def snapshot(self) -> Saved:
        return self.records()

    def describe(self) -> dict[str, object]:
        nearby = self.near(self.sim.body.position, DESCRIBED)
        return {
            "creatures": [
                {
                    "kind": each.id,
                    "position": [round(part, 2) for part in each.body.position],
                    "health": each.health,
                    "young": each.youth > 0,
                    "aimed_at": each is self.sim.hands.target,
                }
                for each in sorted(nearby, key=lambda each: each.mind.distance)
            ]
        }
