"""Creatures appear by themselves, a little way off, where the light and the land suit them."""

import math
from collections import Counter
from typing import Any

from game.sandbox.common.sky import DAYLIGHT
from game.sandbox.content.creatures import CreatureKind, Habitat
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import Body, direction
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.wildlife import FORGOTTEN, UNDER_SKY, Wildlife, is_day
from game.sandbox.world.realm import Realm, System

RING = (20, 44)  # blocks from an actor
ANIMAL_TICKS, MONSTER_TICKS = 10, 50  # between tries
RISE = 14  # a try begins up to this far above or below an actor
SEARCHED = 24  # cells, downwards from there
MOST_ANIMALS = 14
MOST_MONSTERS = {"peaceful": 0, "easy": 4, "normal": 7, "hard": 12}
FIRST_NIGHT_MONSTERS = 3
DIM = 4  # a lamp's light up to this level still counts as dark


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
        self._ticks = 0

    def tick(self) -> None:
        self._ticks += 1

    def tick_actor(self, actor: Actor) -> None:
        if self._ticks % ANIMAL_TICKS == 1:
            self._try(actor, hostile=False)
        elif self._ticks % MONSTER_TICKS == 5:
            self._try(actor, hostile=True)

    def _room(self, actor: Actor, *, hostile: bool) -> int:
        realm = self.realm
        most = MOST_MONSTERS[realm.options.difficulty] if hostile else MOST_ANIMALS
        if hostile and realm.id == HOME_REALM and realm.sky.days < 1:
            most = min(most, FIRST_NIGHT_MONSTERS) if realm.sky.days > DAYLIGHT else 0
        awake = realm.entities.near(actor.body.position, FORGOTTEN, Creature)
        return most - sum(each.kind.hostile == hostile and not each.kind.stays for each in awake)

    def _try(self, actor: Actor, *, hostile: bool) -> None:
        realm, rng = self.realm, self._rng
        if (room := self._room(actor, hostile=hostile)) <= 0:
            return
        dx, dy, _ = direction(rng.uniform(0, 360))
        away = rng.uniform(*RING)
        x, y = math.floor(actor.body.x + dx * away), math.floor(actor.body.y + dy * away)
        rise = rng.randint(-RISE // 2, RISE) if hostile else RISE
        if not (spot := self._floor(x, y, math.floor(actor.body.z) + rise, SEARCHED)):
            return
        if realm.land.light(*spot)[0] <= DIM < realm.land.light(*actor.body.cell)[0]:
            room -= MOST_MONSTERS[realm.options.difficulty] // 2  # caves leave room for the night
        suited = [
            (key, kind, habitat)
            for key, kind, habitat in self.habitats
            if kind.hostile == hostile and self._suits(habitat, spot)
        ]
        biome = realm.terrain.biome_at(x, y) if any(each[2].biomes for each in suited) else ""
        if suited := [each for each in suited if not each[2].biomes or biome in each[2].biomes]:
            present = Counter(
                each.kind_id for each in self._wildlife.awake
            )  # the rarer, the likelier
            weights = [habitat.weight / (1 + present[key]) ** 2 for key, _, habitat in suited]
            key, kind, habitat = rng.choices(suited, weights)[0]
            for number in range(min(room, rng.randint(*habitat.group))):
                dx, dy = (rng.randint(-3, 3) if number else 0 for _ in range(2))
                if cell := self._floor(x + dx, y + dy, spot[2] + 2, 5):
                    self._place(key, kind, habitat, cell)

    def _place(self, key: str, kind: CreatureKind, habitat: Habitat, cell: Cell) -> None:
        position = (cell[0] + 0.5, cell[1] + 0.5, cell[2] + kind.flies)
        body = Body(position, kind.size[0] / 2, kind.size[1])
        if self._suits(habitat, cell) and body.fits(self.realm.land):
            self._wildlife.spawn(key, position)

    def _floor(self, x: int, y: int, top: int, depth: int) -> Cell | None:
        """The first dry, empty cell on firm ground, going down."""
        land = self.realm.land
        for z in range(top, max(0, top - depth), -1) if land.ready(x, y) else ():
            here, below = land.get(x, y, z), land.get(x, y, z - 1)
            firm = below.firm_top and below.block.look != "leaves" and not below.block.harm
            if firm and not (here.boxes or here.fluid):
                return x, y, z
        return None

    def _suits(self, habitat: Habitat, cell: Cell) -> bool:
        realm, (x, y, z) = self.realm, cell
        sky, *lamps = realm.land.light(x, y, z)
        daylit = is_day(realm) and sky > DIM
        ground = realm.land.get(x, y, z - 1)
        return (
            realm.sky.days + 1 >= habitat.from_day
            and {"surface": sky >= UNDER_SKY, "caves": sky <= DIM}.get(habitat.where, True)
            and {"day": daylit, "dark": not daylit and max(lamps) <= DIM}.get(habitat.light, True)
            and (not habitat.ground or any(map(ground.is_a, habitat.ground)))
        )
