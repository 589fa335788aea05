"""Plans the places that a map or a rumour will lead to, on a thread, before anyone asks."""

from itertools import islice
from typing import NamedTuple

from game.sandbox.common.inventory import totals
from game.sandbox.common.worker import Worker
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.villages import leads, map_items
from game.sandbox.world.realm import Realm, System
from game.sandbox.worldgen.overworld import Overworld

CHECK_TICKS = 20
STRIDE = 128  # blocks that a map's bearer walks before its places are looked for again
AHEAD = 2  # places for each map, since the nearest may have been found
UNHURRIED = 1000  # as a job's distance


class Search(NamedTuple):
    kind: str
    x: int
    y: int
    reach: int
    most: int


class Prefetch(System):
    """It only fills the atlas's caches, so no answer depends on how far it has got."""

    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self._worker: Worker[Search, Search] | None = None
        self._wanted: dict[int, set[Search]] = {}  # by actor
        self._done: set[Search] = set()
        self._ticks = 0

    def tick(self) -> None:
        self._ticks += 1

    def tick_actor(self, actor: Actor) -> None:
        if self._ticks % CHECK_TICKS or not isinstance(self.realm.terrain, Overworld):
            return
        searches = self._searches(actor)
        if searches != self._wanted.get(actor.id, set()):
            self._wanted[actor.id] = searches
            wanted = set().union(*self._wanted.values())
            self._done &= wanted
            self._worker = self._worker or Worker("places", self._plan)
            self._worker.schedule([(UNHURRIED, each) for each in sorted(wanted - self._done)])

    def _searches(self, actor: Actor) -> set[Search]:
        kinds, carried = self.realm.content.structures, totals(actor.character.bag)
        x, y = (at - at % STRIDE + STRIDE // 2 for at in actor.body.cell[:2])
        maps = [key for key, kind in kinds.items() if kind.map in carried]
        return {Search(key, x, y, map_items.REACH, AHEAD) for key in maps} | {
            Search(key, *place.arrival[:2], leads.HEARSAY, 1)
            for place in leads.structures_at(self.realm, actor.body.position)
            for key in kinds[place.site.kind].leads
        }

    def _plan(self, search: Search) -> Search:
        assert isinstance(self.realm.terrain, Overworld)
        kind, x, y, reach, most = search
        list(islice(self.realm.terrain.atlas.around(kind, x, y, reach), most))
        return search

    def update(self, *, wait: bool) -> None:
        if self._worker:
            self._done.update(self._worker.results(wait=wait))

    def close(self) -> None:
        if self._worker:
            self._worker.close()
