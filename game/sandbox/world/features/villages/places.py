"""What happens as an actor comes to a structure: it is found, peopled, and its guards wake."""

import math
from collections.abc import Iterator
from typing import Annotated

import msgspec

from game.sandbox.common.bounds import Place, SavedCell
from game.sandbox.content.goals import Found
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.voxels.arrays import DOWN, Cell, beside
from game.sandbox.voxels.body import middle
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.villages.leads import structures_at
from game.sandbox.world.features.villages.residents import (
    address,
    doing,
    feet,
    haunts,
)
from game.sandbox.world.realm import Realm, System
from game.sandbox.worldgen.structures.plot import Structure

CHECK_TICKS = 20
VACANT_DAYS = 2  # before someone else moves into a dead resident's house
LIVESTOCK = {"stall": "horse", "flock": "sheep"}  # by mark
WARDEN = "tomb_warden"

Short = Annotated[str, msgspec.Meta(max_length=40)]
Day = Annotated[float, msgspec.Meta(ge=0, le=2e9)]


class Visits(msgspec.Struct):
    found: list[tuple[Short, Place]] = []
    woken: set[SavedCell] = set()
    held: dict[Short, Day] = {}  # by address: until when a house is kept for its last resident


class Places(System):
    key, record = "places", Visits

    def __init__(self, realm: Realm, saved: Visits | None) -> None:
        super().__init__(realm, saved)
        self.visits = saved or Visits()
        self._ticks = 0

    def tick(self) -> None:
        self._ticks += 1

    def tick_actor(self, actor: Actor) -> None:
        due = self._ticks % CHECK_TICKS == 0  # not at once, or this thread would plan them
        for structure in structures_at(self.realm, actor.body.position) if due else ():
            self._discover(structure, actor)
            self._people(structure)
            self._stock(structure)
            self._wake_guards(structure, actor)

    def _discover(self, structure: Structure, actor: Actor) -> None:
        kind, entry = structure.site.kind, (structure.name, feet(structure.arrival))
        if math.dist(actor.body.position, entry[1]) >= self.realm.content.structures[kind].noticed:
            return
        if not self.is_found(structure):
            self.visits.found.append(entry)
            news = "came_to" if kind == "village" else "discovered"
            actor.emit(notice(news, structure.name), Sound("chime"))
        actor.report(Found(kind))

    def is_found(self, structure: Structure) -> bool:
        return (structure.name, feet(structure.arrival)) in self.visits.found

    def _can_stand(self, cell: Cell) -> bool:
        land = self.realm.land
        firm = land.ready(cell[0], cell[1]) and land.get(*beside(cell, DOWN)).boxes
        return bool(firm) and not land.get(*cell).boxes

    def _people(self, village: Structure) -> None:
        realm, wildlife = self.realm, self.realm.system(Wildlife)
        living = [each.memory for each in wildlife.living() if each.kind == "resident"]
        housed = {memory.get("home") for memory in living}
        for household in village.households:
            home = address(household)
            if home in housed:
                self.visits.held[home] = realm.sky.days + VACANT_DAYS
            if realm.sky.days < self.visits.held.get(home, 0):
                continue
            spot = wildlife.rng.choice(haunts(village, household, doing(realm.sky)))
            if self._can_stand(spot):
                self.visits.held[home] = realm.sky.days + VACANT_DAYS
                names, taken = (
                    realm.content.trades[household.trade].names,
                    [each["name"] for each in living if "name" in each],
                )
                name = min(wildlife.rng.sample(names, len(names)), key=taken.count)
                living.append({"trade": household.trade, "home": home, "name": name})
                wildlife.spawn("resident", feet(spot), living[-1])

    def _stock(self, place: Structure) -> None:
        """Its pens and stables are filled once."""
        for mark, cell in place.marks:
            if mark in LIVESTOCK and cell not in self.visits.woken and self._can_stand(cell):
                self.visits.woken.add(cell)
                self.realm.system(Wildlife).spawn(LIVESTOCK[mark], feet(cell))

    def _wake_guards(self, tomb: Structure, actor: Actor) -> None:
        """Each wakes once, so a cleared room stays cleared."""
        realm = self.realm
        if actor.character.creative or realm.options.difficulty == "peaceful":
            return
        alert = realm.content.structures[tomb.site.kind].alert
        posts = {cell: mark for mark, cell in tomb.marks if mark in ("guard", "warden")}
        for cell in sorted(posts.keys() - self.visits.woken):
            near = math.dist(cell, actor.body.position) < alert
            near &= abs(cell[2] - actor.body.z) < alert - 5  # so not through a tomb's ceiling
            if near and self._can_stand(cell):
                self.visits.woken.add(cell)
                kinds = [WARDEN] if posts[cell] == "warden" else tomb.guards
                realm.system(Wildlife).post_guard(kinds[sum(cell) % len(kinds)], feet(cell)).say()
                realm.emit(Burst(middle(cell), "grain #6fd0c0", 18, 1.4, True))

    def landmarks(self) -> Iterator[tuple[str, float, float]]:
        """For the map."""
        return ((name, x, y) for name, (x, y, _) in self.visits.found)

    def snapshot(self) -> Visits:
        return self.visits

    def describe(self, actor: Actor) -> dict[str, object]:
        here = structures_at(self.realm, actor.body.position)
        return {"place": here[0].name if here else None}
