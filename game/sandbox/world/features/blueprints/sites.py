"""Building sites. Using the right block on a ghost lays it there, as the blueprint has it."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np
from msgspec.structs import replace

from game.sandbox.common.bounds import WORLD_EDGE
from game.sandbox.common.sites import (
    HEAVIEST_SITE,
    LARGEST_SITE,
    MOST_SITES,
    Site,
    Sites,
    buildable,
    is_second_half,
    materials,
    survey,
    wanted,
)
from game.sandbox.content.goals import Placed
from game.sandbox.protocol.commands import MoveSite, RaiseSite, RemoveSite
from game.sandbox.protocol.events import Edited, SiteRaised, SitesChanged, Sound
from game.sandbox.protocol.messages import message
from game.sandbox.storage.character import HOST
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.clips import Clip, shifted
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.blueprints.uploads import Uploads
from game.sandbox.world.features.building import Pair
from game.sandbox.world.features.console import RefusedError
from game.sandbox.world.hands import REACH
from game.sandbox.world.realm import Realm, System

RAY_STEP = 1 / 16
# The courses of a roof meet only at an edge, and its hips at a corner.
TOUCHING = [(x, y, z) for x, y, z in product((-1, 0, 1), repeat=3) if x or y or z]


def _is_sound(site: Site, realm: Realm) -> bool:
    try:
        site.clip.unpack()
    except ValueError:
        return False
    return site.region.volume <= LARGEST_SITE and not site.clip.data and _is_inside(site, realm)


def _is_inside(site: Site, realm: Realm) -> bool:
    (x, y, z), top = site.low, site.region.high[2]
    return max(abs(x), abs(y)) <= WORLD_EDGE and z >= 0 and top <= realm.land.height


def _cells_in_sight(actor: Actor) -> Iterator[Cell]:
    """Nearest first, as far as the block that they aim at."""
    (x, y, z), (dx, dy, dz) = actor.motion.eye, actor.motion.ray
    reach = actor.hit.distance + RAY_STEP if actor.hit else REACH
    yield from dict.fromkeys(
        (math.floor(x + dx * far), math.floor(y + dy * far), math.floor(z + dz * far))
        for far in np.arange(0, reach, RAY_STEP).tolist()
    )


class BuildingSites(System):
    key = "sites"
    record = Sites

    def __init__(self, realm: Realm, saved: tuple[Site, ...] | None) -> None:
        super().__init__(realm, saved)
        self.all = self._saved = tuple(site for site in saved or () if _is_sound(site, realm))
        self._tracing: set[str] = set()  # actors whose press began on a ghost

    def snapshot(self) -> tuple[Site, ...]:
        return self.all

    def records(self) -> Mapping[str, object]:
        """They are large, and seldom change."""
        unsaved, self._saved = self.all is not self._saved, self.all
        return super().records() if unsaved else {}

    def show(self, actor: Actor) -> SitesChanged:
        return SitesChanged(self.all)

    def describe(self, actor: Actor) -> dict[str, object]:
        return {"sites": [self._described(site) for site in self.all]}

    def _described(self, site: Site) -> dict[str, object]:
        blocks, chunks = self.realm.blocks, self.realm.land.chunks
        needed = Counter[str]()
        for key in chunks.keys() & site.region.chunks():
            needed += materials(survey(site, blocks, key, chunks[key]).missing, blocks)
        return {"title": site.title, "low": site.low, "size": site.region.size, "needed": needed}

    def _planned(self, cell: Cell, site: Site) -> State:
        x, y, z = shifted(cell, site.low, -1)
        return self.realm.blocks.states[wanted(site, self.realm.blocks).item(z, y, x)]

    def _plan(self, cell: Cell, state: State) -> dict[Cell, State]:
        """Nothing, unless it has room and something to rest against."""
        realm, land, plan = self.realm, self.realm.land, {cell: state}
        behaviour = realm.behaviour(state)
        if isinstance(behaviour, Pair) and (other := behaviour.partner(cell, state)):
            half = "head" if "head" in state.props else "upper"
            plan[other] = realm.blocks.changed(state, **{half: 1 - is_second_half(state)})
        free = all(
            land.holds(c) and land.get(*c).block.replaceable and realm.has_room(c, s)
            for c, s in plan.items()
        )
        rests = any(land.get(*shifted(c, way)).outline for c in plan for way in TOUCHING)
        wet = not state.block.aquatic or land.get(*cell).still_water
        if not (free and rests and wet and realm.holds(cell, state)):
            return {}
        return {c: realm.blocks.soak(s) if land.get(*c).still_water else s for c, s in plan.items()}

    def planned_use(self, actor: Actor) -> dict[Cell, State]:
        for cell in _cells_in_sight(actor) if self.all and not actor.target else ():
            for state in (self._planned(cell, site) for site in self.all if site.shows(cell)):
                new = state.id == actor.item.block != self.realm.land.get(*cell).id
                if new and (plan := self._plan(cell, state)):
                    return plan
        return {}

    def _lay(self, actor: Actor) -> bool:
        if plan := self.planned_use(actor):
            cell, state = next(iter(plan.items()))
            self.realm.set_blocks(plan, actor)
            actor.report(Placed(state.id))
            actor.emit(Sound("place", state.block.sound, middle(cell)), Edited(cell))
            actor.use_up()
        return bool(plan)

    def intercept_use(self, actor: Actor) -> bool:
        self._tracing.discard(actor.name)
        if actor.item.block and self._lay(actor):
            self._tracing.add(actor.name)
        return actor.name in self._tracing

    def repeat_use(self, actor: Actor) -> bool:
        """A held button goes on filling the ghost, and never strays from it."""
        if actor.name in self._tracing:
            self._lay(actor)
        return actor.name in self._tracing


def raise_site(realm: Realm, actor: Actor, command: RaiseSite) -> None:
    sites, blocks = realm.system(BuildingSites), realm.blocks
    clip = realm.system(Uploads).take(actor)
    if len(sites.all) >= MOST_SITES:
        raise RefusedError(message("sites_full", MOST_SITES))
    if clip.cells.size > LARGEST_SITE:
        raise RefusedError(message("site_too_large", LARGEST_SITE))
    numbers = buildable(clip.numbers(blocks), blocks)
    if not materials(numbers, blocks):
        raise RefusedError(message("site_empty"))
    packed = Clip.of(numbers, blocks).pack()
    if len(packed.cells) > HEAVIEST_SITE:
        raise RefusedError(message("site_too_intricate"))
    number = min(set(range(1, MOST_SITES + 1)) - {site.id for site in sites.all})
    title = "".join(filter(str.isprintable, command.title))
    site = Site(number, actor.name, title, packed, command.low, command.turns)
    if not _is_inside(site, realm):
        raise RefusedError(message("edit_too_high", realm.land.height))
    sites.all += (site,)
    actor.emit(SiteRaised(number))


def _own(realm: Realm, actor: Actor, number: int) -> Site | None:
    """Anyone may build at a site, but only its owner and the host may move or remove it."""
    site = next((each for each in realm.system(BuildingSites).all if each.id == number), None)
    if site and actor.name not in (site.owner, HOST):
        raise RefusedError(message("site_not_yours"))
    return site


def move_site(realm: Realm, actor: Actor, command: MoveSite) -> None:
    if old := _own(realm, actor, command.id):
        new = replace(old, low=command.low, turns=command.turns, layers=command.layers)
        if _is_inside(new, realm):
            sites = realm.system(BuildingSites)
            sites.all = tuple(new if each is old else each for each in sites.all)


def remove_site(realm: Realm, actor: Actor, command: RemoveSite) -> None:
    if old := _own(realm, actor, command.id):
        sites = realm.system(BuildingSites)
        sites.all = tuple(each for each in sites.all if each is not old)
