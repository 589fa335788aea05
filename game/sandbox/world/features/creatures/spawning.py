"""Creatures appear by themselves, a little way off, where the light and the land suit them."""

import math
from collections import Counter, deque
from typing import Any, Literal, NamedTuple

from game.sandbox.common.clock import TICK
from game.sandbox.content.creatures import CreatureKind, Habitat
from game.sandbox.content.goals import Slew, Trigger
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import Body, direction
from game.sandbox.world.actor import Actor, Target
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.wildlife import (
    FORGOTTEN,
    MOST_AWAKE,
    UNDER_SKY,
    Wildlife,
    is_day,
)
from game.sandbox.world.realm import Realm, System

Pool = Literal["ground", "water", "air", "monsters"]  # each has a limit of its own

RING = (20, 44)  # blocks from an actor
NEAR_RING = (10, 28)  # for fish and insects, which are not seen from far
ROUND = 40  # ticks, in which these are tried
TRIES: dict[int, Pool] = {1: "ground", 5: "monsters", 11: "water", 21: "ground", 31: "air"}
RISE = 14  # a try begins up to this far above or below an actor
SEARCHED, SEARCHED_OUTDOORS = 24, 64  # cells, downwards from there; a peak is far above the rest
DEEPEST = 64  # water is sounded this far
MOST_ANIMALS = 14
MOST: dict[Pool, int] = {"ground": MOST_ANIMALS, "water": 30, "air": 14}
MOST_MONSTERS = {"peaceful": 0, "easy": 5, "normal": 9, "hard": 14}
RESPITE = {"peaceful": 0, "easy": 180, "normal": 120, "hard": 75}  # seconds that a kill wins
FIRST_NIGHT_MONSTERS, FIRST_NIGHT_FROM = 3, 0.665  # days: about half past eight
DIM = 4  # a lamp's light up to this level still counts as dark
BIOME_GRID, BIOMES_KEPT = 8, 4096  # blocks; asking the terrain is slow


class Spot(NamedTuple):
    cell: Cell  # on the ground, or the top of the water
    depth: int  # of water


def pool_of(kind: CreatureKind) -> Pool:
    return "monsters" if kind.hostile else kind.spawn[0].medium if kind.spawn else "ground"


class Spawner(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._wildlife = realm.system(Wildlife)
        self._rng = self._wildlife.rng
        self.habitats = [
            (key, kind, habitat)
            for key, kind in realm.content.creatures.items()
            for habitat in kind.spawn
            if habitat.realm == self.realm.id
        ]
        self._biomes: dict[tuple[int, int, int | None], str] = {}
        self._ticks = 0
        self._slain: deque[tuple[int, str]] = deque()  # monsters that count until that tick

    def tick(self) -> None:
        self._ticks += 1
        while self._slain and self._slain[0][0] <= self._ticks:
            self._slain.popleft()

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        if isinstance(trigger, Slew):
            kind = self._wildlife.kinds.get(trigger.creature)
            if kind and kind.hostile and kind.spawn:
                respite = round(RESPITE[self.realm.options.difficulty] / TICK)
                self._slain.append((self._ticks + respite, trigger.creature))

    def _faces_boss(self, actor: Actor) -> bool:
        near = self.realm.entities.near(actor.body.position, RING[1], Target)
        return any(each.hostile and not isinstance(each, Creature) for each in near)

    def tick_actor(self, actor: Actor) -> None:
        if pool := TRIES.get(self._ticks % ROUND):
            self._try(actor, pool)

    def _most(self, pool: Pool) -> int:
        realm = self.realm
        if pool != "monsters":
            return MOST[pool]
        most = MOST_MONSTERS[realm.options.difficulty]
        if realm.id == HOME_REALM and realm.sky.days < 1:
            return min(most, FIRST_NIGHT_MONSTERS) if realm.sky.days > FIRST_NIGHT_FROM else 0
        return most

    def _try(self, actor: Actor, pool: Pool) -> None:
        realm, rng = self.realm, self._rng
        around = realm.entities.near(actor.body.position, FORGOTTEN, Creature)
        present = Counter(
            each.kind_id for each in around if pool_of(each.kind) == pool and not each.kind.stays
        )
        if pool == "monsters":
            if realm.id == HOME_REALM and self._faces_boss(actor):
                return
            present.update(key for _, key in self._slain)
        if (room := min(self._most(pool) - present.total(), MOST_AWAKE - len(around))) <= 0:
            return
        dx, dy, _ = direction(rng.uniform(0, 360))
        away = rng.uniform(*NEAR_RING if pool in ("water", "air") else RING)
        x, y = math.floor(actor.body.x + dx * away), math.floor(actor.body.y + dy * away)
        rise = rng.randint(-RISE // 2, RISE) if pool == "monsters" else RISE
        outdoors = realm.land.light(*actor.body.cell)[0] > DIM
        depth = SEARCHED_OUTDOORS if outdoors else SEARCHED
        if not (spot := self._spot(x, y, math.floor(actor.body.z) + rise, depth)):
            return
        sheltered = realm.land.light(*spot.cell)[0] <= DIM
        if sheltered and outdoors:
            room -= self._most(pool) // 2  # caves leave room for what can be met
        suited = [
            (key, kind, habitat)
            for key, kind, habitat in self.habitats
            if pool_of(kind) == pool and present[key] < habitat.most
            if (habitat.odds == 1 or rng.random() < habitat.odds) and self._suits(habitat, spot)
        ]
        biome = self._biome(spot.cell, sheltered) if any(each[2].biomes for each in suited) else ""
        if suited := [each for each in suited if not each[2].biomes or biome in each[2].biomes]:
            # The rarer, the likelier.
            weights = [habitat.weight / (1 + present[key]) ** 2 for key, _, habitat in suited]
            key, _, habitat = rng.choices(suited, weights)[0]
            self._place_group(key, habitat, spot, actor, min(room, rng.randint(*habitat.group)))

    def _biome(self, cell: Cell, sheltered: bool) -> str:
        x, y, z = cell
        key = (x // BIOME_GRID, y // BIOME_GRID, z // BIOME_GRID if sheltered else None)
        if key not in self._biomes:
            if len(self._biomes) > BIOMES_KEPT:
                self._biomes.clear()
            biome_at = self.realm.terrain.biome_at
            self._biomes[key] = biome_at(x, y, z) if sheltered else biome_at(x, y)
        return self._biomes[key]

    def _place_group(
        self, key: str, habitat: Habitat, first: Spot, actor: Actor, count: int
    ) -> None:
        kind, rng, (x, y, top) = self._wildlife.kinds[key], self._rng, first.cell
        level = actor.body.z + rng.uniform(-5, 1)  # swimmers appear about as deep as the actor is
        for number in range(count):
            dx, dy = (rng.randint(-3, 3) if number else 0 for _ in range(2))
            spot = self._spot(x + dx, y + dy, top + 2, 5)
            if not (spot and self._suits(habitat, spot)):
                continue
            z: float = spot.cell[2] + kind.flies
            if spot.depth:
                bottom = spot.cell[2] + 1 - spot.depth
                z = bottom if kind.sinks else max(bottom, min(level, spot.cell[2] - kind.size[1]))
            position = (x + dx + 0.5, y + dy + 0.5, z)
            if Body(position, kind.size[0] / 2, kind.size[1]).fits(self.realm.land):
                rank = self._wildlife.rank_at(position) if kind.hostile else 0
                self._wildlife.spawn(key, position, rank=rank)

    def _spot(self, x: int, y: int, top: int, depth: int) -> Spot | None:
        """The first water, or dry and empty cell on firm ground, going down."""
        land = self.realm.land
        for z in range(top, max(0, top - depth), -1) if land.ready(x, y) else ():
            here, below = land.get(x, y, z), land.get(x, y, z - 1)
            if here.fluid == "water":
                above, under = self._sound(x, y, z, 1), self._sound(x, y, z, -1)
                return Spot((x, y, z + above), above + 1 + under)
            firm = below.firm_top and below.block.look != "leaves" and not below.block.harm
            if firm and not (here.boxes or here.fluid):
                return Spot((x, y, z), 0)
        return None

    def _sound(self, x: int, y: int, z: int, step: int) -> int:
        """How many more cells of water there are, that way."""
        get = self.realm.land.get
        ends = (n for n in range(DEEPEST) if get(x, y, z + step * (n + 1)).fluid != "water")
        return next(ends, DEEPEST)

    def _suits(self, habitat: Habitat, spot: Spot) -> bool:
        realm, (x, y, z) = self.realm, spot.cell
        if spot.depth < habitat.depth if habitat.medium == "water" else spot.depth:
            return False
        sky, *lamps = realm.land.light(x, y, z)
        daylit = is_day(realm) and sky > DIM
        lit = {"day": daylit, "night": not daylit, "dark": not daylit and max(lamps) <= DIM}
        ground = realm.land.get(x, y, z - max(1, spot.depth))
        return (
            realm.sky.days + 1 >= habitat.from_day
            and {"surface": sky >= UNDER_SKY, "caves": sky <= DIM}.get(habitat.where, True)
            and lit.get(habitat.light, True)
            and (not habitat.ground or any(map(ground.is_a, habitat.ground)))
        )
