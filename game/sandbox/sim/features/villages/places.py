"""What happens as the player comes to a structure: it is found, peopled, and its guards wake."""

import math
from collections.abc import Iterator
from typing import Annotated

import msgspec

from game.sandbox.sim.body import middle
from game.sandbox.sim.bounds import Place, SavedCell
from game.sandbox.sim.events import Burst, Notice, Sound
from game.sandbox.sim.features.creatures.wildlife import Wildlife
from game.sandbox.sim.features.villages.residents import (
    address,
    doing,
    feet,
    haunts,
    structures_at,
)
from game.sandbox.sim.features.villages.trades import trades
from game.sandbox.sim.hooks import System
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import DOWN, Cell, beside
from game.sandbox.world.structures.catalogue import Kind
from game.sandbox.world.structures.plot import Structure

CHECK_TICKS = 20
NOTICED: dict[Kind, int] = {"village": 36, "ruin": 16, "tomb": 12}  # blocks from the way in
VACANT_DAYS = 2  # before someone else moves into a dead resident's house
GUARD_WAKES = 8  # blocks away

Short = Annotated[str, msgspec.Meta(max_length=40)]
Day = Annotated[float, msgspec.Meta(ge=0, le=2e9)]


class Visits(msgspec.Struct):
    found: list[tuple[Short, Place]] = []
    woken: set[SavedCell] = set()
    held: dict[Short, Day] = {}  # by address: until when a house is kept for its last resident


class Places(System):
    key, record = "places", Visits

    def __init__(self, sim: Simulation, saved: Visits | None) -> None:
        super().__init__(sim, saved)
        self.visits = saved or Visits()
        self._here: list[Structure] = []
        self._ticks = 0

    def tick(self) -> None:
        if self._ticks % CHECK_TICKS == 0:
            self._here = structures_at(self.sim, self.sim.body.position)
            for structure in self._here:
                self._discover(structure)
                self._people(structure)
                self._wake_guards(structure)
        self._ticks += 1

    def _discover(self, structure: Structure) -> None:
        sim, kind, entry = self.sim, structure.site.kind, (structure.name, feet(structure.arrival))
        if (
            math.dist(sim.body.position, entry[1]) < NOTICED[kind]
            and entry not in self.visits.found
        ):
            self.visits.found.append(entry)
            sim.player.deeds.add(f"found:{kind}")
            verb = "来到了" if kind == "village" else "发现了"
            sim.emit(Notice(verb + structure.name), Sound("chime"))

    def _can_stand(self, cell: Cell) -> bool:
        land = self.sim.land
        firm = land.ready(cell[0], cell[1]) and land.get(*beside(cell, DOWN)).boxes
        return bool(firm) and not land.get(*cell).boxes

    def _people(self, village: Structure) -> None:
        sim, wildlife = self.sim, self.sim.system(Wildlife)
        living = [each.memory for each in wildlife.records() if each.kind == "resident"]
        housed = {memory.get("home") for memory in living}
        for household in village.households:
            home = address(household)
            if home in housed:
                self.visits.held[home] = sim.sky.days + VACANT_DAYS
            if sim.sky.days < self.visits.held.get(home, 0):
                continue
            spot = wildlife.dice.choice(haunts(village, household, doing(sim.sky)))
            if self._can_stand(spot):
                self.visits.held[home] = sim.sky.days + VACANT_DAYS
                names, taken = (
                    trades()[household.trade].names,
                    [each["name"] for each in living if "name" in each],
                )
                name = min(wildlife.dice.sample(names, len(names)), key=taken.count)
                living.append({"trade": household.trade, "home": home, "name": name})
                wildlife.spawn("resident", feet(spot), living[-1])

    def _wake_guards(self, tomb: Structure) -> None:
        """Each wakes once, so a cleared room stays cleared."""
        sim = self.sim
        if sim.player.creative or sim.options.difficulty == "peaceful":
            return
        for cell in set(tomb.marked("guard")) - self.visits.woken:
            near = (
                math.dist(cell, sim.body.position) < GUARD_WAKES and abs(cell[2] - sim.body.z) < 3
            )
            if near and self._can_stand(cell):
                self.visits.woken.add(cell)
                sim.system(Wildlife).spawn(
                    tomb.guards[sum(cell) % len(tomb.guards)], feet(cell)
                ).say()
                sim.emit(Burst(middle(cell), "grain #6fd0c0", 18, 1.4, True))

    def landmarks(self) -> Iterator[tuple[str, float, float]]:
        """For the map."""
        return ((name, x, y) for name, (x, y, _) in self.visits.found)

    def snapshot(self) -> Visits:
        return self.visits

    def describe(self) -> dict[str, object]:
        return {"place": self._here[0].name if self._here else None}
