"""All the creatures of one realm: who is awake, who is forgotten, and who is saved."""

import math
import random
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, ClassVar

import msgspec

from game.sandbox.common.sky import DAY_SECONDS
from game.sandbox.content.goals import Trigger
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.voxels.body import Vector
from game.sandbox.world.actor import Actor, Died
from game.sandbox.world.features.creatures.creature import Brain, Creature, Memory, SavedCreature
from game.sandbox.world.features.creatures.paths import Pathfinder
from game.sandbox.world.features.creatures.ranks import RANKS, danger, roll_rank
from game.sandbox.world.realm import Realm, System

AWAKE = 56  # blocks from an actor; beyond that, creatures wait unchanged
FORGOTTEN = 80  # beyond this, wild ones are gone
STRAY, STRAYING = 30, 0.03  # a monster this far off makes way for another, at these odds a second
MET = 6  # an animal that an actor has been this close to is no longer wild
CENSUS_TICKS, JOSTLE_TICKS = 20, 4
JOSTLE = 3.0  # blocks a second
MOST_AWAKE = 200  # breeding and summoning stop here
MOST_KEPT = 2000  # beyond this, meeting an animal no longer keeps it
DESCRIBED = 32
UNDER_SKY = 10  # sky light

Saved = Annotated[list[SavedCreature], msgspec.Meta(max_length=100_000)]


def is_day(realm: Realm) -> bool:
    return realm.id == HOME_REALM and not realm.sky.night


def in_sunlight(realm: Realm, point: Vector) -> bool:
    return is_day(realm) and realm.land.light(*map(math.floor, point))[0] >= UNDER_SKY


class Fauna(System):
    """A feature supplies minds, by the names that its kinds use, in a subclass of this."""

    minds: ClassVar[Mapping[str, Callable[[Creature], Brain]]] = {}


class Wildlife(System):
    key, record = "creatures", Saved

    def __init__(self, realm: Realm, saved: Saved | None) -> None:
        super().__init__(realm, saved)
        self.kinds, self.rng = realm.content.creatures, random.Random(realm.rng.random())
        faunas = (system for system in realm.rules.systems if issubclass(system, Fauna))
        self.minds = {name: mind for fauna in faunas for name, mind in fauna.minds.items()}
        self.paths = Pathfinder(realm.land)
        self.asleep: list[SavedCreature] = list(saved or ())  # with kinds that nothing declares
        self._ticks = 0

    @property
    def awake(self) -> list[Creature]:
        return self.realm.entities.of(Creature)

    def spawn(
        self,
        kind_id: str,
        position: Vector,
        memory: Memory | None = None,
        *,
        youth: float = 0,
        rank: int = 0,
    ) -> Creature:
        health, heading = self.kinds[kind_id].health * RANKS[rank].health, self.rng.uniform(0, 360)
        return self.wake(
            SavedCreature(kind_id, position, health, heading, youth, memory=memory or {}, rank=rank)
        )

    @cached_property
    def _origin(self) -> tuple[float, float]:
        return self.realm.terrain.spawn()[:2]

    def rank_at(self, point: Vector) -> int:
        """For a monster that appears there now."""
        return roll_rank(danger(self.realm, point, self._origin), self.rng)

    def post_guard(self, kind_id: str, position: Vector) -> Creature:
        """A structure's monster: ranked by where it is, and there until it is beaten."""
        guard = self.spawn(kind_id, position, rank=self.rank_at(position))
        guard.kept = True
        return guard

    def near(self, point: Vector, distance: float, kind_id: str = "") -> list[Creature]:
        """The living and awake, of one kind or of any."""
        return [
            each
            for each in self.realm.entities.near(point, distance, Creature)
            if kind_id in ("", each.kind_id)
            and each.health > 0
            and math.dist(each.body.position, point) < distance
        ]

    def living(self) -> list[SavedCreature]:
        """Every living creature of the realm, awake or not."""
        return [
            *(each.record() for each in self.awake if each.alive and not each.owned),
            *self.asleep,
        ]

    def tick(self) -> None:
        if self._ticks % CENSUS_TICKS == 0:
            self._take_census()
        if self._ticks % JOSTLE_TICKS == 0:
            self._jostle()
        self._ticks += 1
        ready = self.realm.land.ready
        for creature in self.awake:
            if ready(creature.body.x, creature.body.y):
                creature.tick()
        self.paths.tick()

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        """Monsters leave at a death, so that none waits by the bed or the bundle."""
        for each in self.awake if isinstance(trigger, Died) else ():
            theirs = self.realm.nearest_actor(each.body.position) is actor
            if each.alive and each.kind.hostile and not each.kept and theirs:
                each.vanish()

    def wake(self, record: SavedCreature) -> Creature:
        creature = Creature(self.realm, record, self.rng)
        if record.youth and record.seen:
            creature.grow(max(0.0, self.realm.sky.days - record.seen) * DAY_SECONDS)
        creature.mind = self.minds[creature.kind.mind](creature)
        return self.realm.entities.add(creature)

    def _away(self, point: Vector) -> float:
        return min(math.dist(point[:2], actor.body.position[:2]) for actor in self.realm.actors)

    def _take_census(self) -> None:
        realm = self.realm
        sleepers, self.asleep = self.asleep, []
        for record in sleepers:
            away = self._away(record.position)
            if (
                away < AWAKE
                and record.kind in self.kinds
                and realm.land.ready(*record.position[:2])
            ):
                self.wake(record)
            elif record.kept or away < FORGOTTEN:
                self.asleep.append(record)
        for each in (each for each in self.awake if each.alive):
            kind, body = each.kind, each.body
            away, roams = self._away(body.position), kind.flies or kind.swims
            if (kind.hostile and not kind.stays and realm.options.difficulty == "peaceful") or (
                kind.shuns_sun and in_sunlight(realm, each.eye) and self.rng.random() < 0.4
            ):
                each.vanish()
            elif kind.hostile and not each.kept and away > STRAY and self.rng.random() < STRAYING:
                realm.entities.remove(each)
            elif away > AWAKE + 4 or not realm.land.ready(body.x, body.y):
                realm.entities.remove(each)
                if each.kept or not roams:  # or the edge would fill with all that ever passed
                    self.asleep += [each.record()] * (not each.owned)
            elif away < MET and kind.eats and not roams and len(self.asleep) < MOST_KEPT:
                each.kept = True

    def _jostle(self) -> None:
        """Each edges away from whoever shares its cell, so a herd never merges into one animal."""
        first_in = {actor.body.cell: actor.body for actor in self.realm.actors}
        for each in self.awake:
            mine, theirs = each.body, first_in.setdefault(each.body.cell, each.body)
            if theirs is not mine and each.kind.heft < 1:
                dx, dy = mine.x - theirs.x, mine.y - theirs.y
                if math.hypot(dx, dy) < mine.radius + theirs.radius:
                    away = math.atan2(dy, dx) + self.rng.uniform(-0.5, 0.5)
                    mine.vx += JOSTLE * math.cos(away)
                    mine.vy += JOSTLE * math.sin(away)

    def snapshot(self) -> Saved:
        return self.living()

    def describe(self, actor: Actor) -> dict[str, object]:
        nearby = self.near(here := actor.body.position, DESCRIBED)
        return {
            "creatures": [
                {
                    "kind": each.kind_id,
                    "position": [round(part, 2) for part in each.body.position],
                    "health": each.health,
                    "young": each.youth > 0,
                    "aimed_at": each is actor.target,
                    "rank": each.rank,
                    "threat": each.threat.shape if each.threat else None,
                }
                for each in sorted(nearby, key=lambda c: math.dist(c.body.position, here))
            ]
        }
