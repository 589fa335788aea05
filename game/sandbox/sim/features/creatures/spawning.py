"""Creatures appear by themselves, a little way off, where the light and the land suit them."""

import math
from collections import Counter
from typing import TYPE_CHECKING

from game.sandbox.sim.body import Body, Vector, direction
from game.sandbox.sim.features.creatures.kinds import Habitat, Kind
from game.sandbox.sim.player import HOME_REALM
from game.sandbox.sim.simulation import Simulation
from game.sandbox.sim.sky import DAYLIGHT
from game.sandbox.world.arrays import Cell

if TYPE_CHECKING:
    from game.sandbox.sim.features.creatures.wildlife import Wildlife

RING = (20, 44)  # blocks from the player
ANIMAL_TICKS, MONSTER_TICKS = 10, 50  # between tries
RISE = 14  # a try begins up to this far above or below the player
SEARCHED = 24  # cells, downwards from there
MOST_ANIMALS = 14
MOST_MONSTERS = {"peaceful": 0, "easy": 4, "normal": 7, "hard": 12}
FIRST_NIGHT_MONSTERS = 3
DIM = 4  # a lamp's light up to this level still counts as dark
UNDER_SKY = 10


def is_day(sim: Simulation) -> bool:
    return sim.realm == HOME_REALM and not sim.sky.night


def in_sunlight(sim: Simulation, point: Vector) -> bool:
    return is_day(sim) and sim.land.light(*map(math.floor, point))[0] >= UNDER_SKY


class Spawner:
    def __init__(self, wildlife: "Wildlife") -> None:
        self._wildlife, self._sim, self._dice = wildlife, wildlife.sim, wildlife.dice
        self.habitats = [
            (key, kind, habitat)
            for key, kind in wildlife.kinds.items()
            for habitat in kind.spawn
            if habitat.realm == self._sim.realm
        ]
        self._ticks = 0

    def tick(self) -> None:
        self._ticks += 1
        if self._ticks % ANIMAL_TICKS == 1:
            self._try(hostile=False)
        elif self._ticks % MONSTER_TICKS == 5:
            self._try(hostile=True)

    def _room(self, *, hostile: bool) -> int:
        sim = self._sim
        most = MOST_MONSTERS[sim.options.difficulty] if hostile else MOST_ANIMALS
        if hostile and sim.realm == HOME_REALM and sim.sky.days < 1:
            most = min(most, FIRST_NIGHT_MONSTERS) if sim.sky.days > DAYLIGHT else 0
        awake = self._wildlife.awake
        return most - sum(each.kind.hostile == hostile and not each.kind.stays for each in awake)

    def _try(self, *, hostile: bool) -> None:
        sim, dice = self._sim, self._dice
        if (room := self._room(hostile=hostile)) <= 0:
            return
        dx, dy, _ = direction(dice.uniform(0, 360))
        away = dice.uniform(*RING)
        x, y = math.floor(sim.body.x + dx * away), math.floor(sim.body.y + dy * away)
        rise = dice.randint(-RISE // 2, RISE) if hostile else RISE
        if not (spot := self._floor(x, y, math.floor(sim.body.z) + rise, SEARCHED)):
            return
        if sim.land.light(*spot)[0] <= DIM < sim.land.light(*sim.body.cell)[0]:
            room -= MOST_MONSTERS[sim.options.difficulty] // 2  # caves leave room for the night
        suited = [
            (key, kind, habitat)
            for key, kind, habitat in self.habitats
            if kind.hostile == hostile and self._suits(habitat, spot)
        ]
        biome = sim.terrain.biome_at(x, y) if any(each[2].biomes for each in suited) else ""
        if suited := [each for each in suited if not each[2].biomes or biome in each[2].biomes]:
            present = Counter(each.id for each in self._wildlife.awake)  # the rarer, the likelier
            weights = [habitat.weight / (1 + present[key]) ** 2 for key, _, habitat in suited]
            key, kind, habitat = dice.choices(suited, weights)[0]
            for number in range(min(room, dice.randint(*habitat.group))):
                dx, dy = (dice.randint(-3, 3) if number else 0 for _ in range(2))
                if cell := self._floor(x + dx, y + dy, spot[2] + 2, 5):
                    self._place(key, kind, habitat, cell)

    def _place(self, key: str, kind: Kind, habitat: Habitat, cell: Cell) -> None:
        position = (cell[0] + 0.5, cell[1] + 0.5, cell[2] + kind.flies)
        body = Body(position, kind.size[0] / 2, kind.size[1])
        if self._suits(habitat, cell) and body.fits(self._sim.land):
            self._wildlife.spawn(key, position)

    def _floor(self, x: int, y: int, top: int, depth: int) -> Cell | None:
        """The first dry, empty cell on firm ground, going down."""
        land = self._sim.land
        for z in range(top, max(0, top - depth), -1) if land.ready(x, y) else ():
            here, below = land.get(x, y, z), land.get(x, y, z - 1)
            firm = below.firm_top and below.block.look != "leaves" and not below.block.harm
            if firm and not (here.boxes or here.liquid):
                return x, y, z
        return None

    def _suits(self, habitat: Habitat, cell: Cell) -> bool:
        sim, (x, y, z) = self._sim, cell
        sky, *lamps = sim.land.light(x, y, z)
        daylit = is_day(sim) and sky > DIM
        ground = sim.land.get(x, y, z - 1)
        return (
            sim.sky.days + 1 >= habitat.from_day
            and {"surface": sky >= UNDER_SKY, "caves": sky <= DIM}.get(habitat.where, True)
            and {"day": daylit, "dark": not daylit and max(lamps) <= DIM}.get(habitat.light, True)
            and (not habitat.ground or any(map(ground.is_a, habitat.ground)))
        )
