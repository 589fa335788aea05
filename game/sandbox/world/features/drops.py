"""Items lying on the ground, and flying to whoever comes near."""

import math
from itertools import chain, islice, product

from msgspec.structs import replace

from game.sandbox.common.bounds import Number, Place
from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Slot, Stack, room, stow
from game.sandbox.protocol.events import Sound
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import ESCAPE, Body, Vector
from game.sandbox.voxels.chunks import Key
from game.sandbox.voxels.currents import drift, plunge
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.rays import in_sight
from game.sandbox.world.actor import Actor
from game.sandbox.world.entities import Drop
from game.sandbox.world.piles import Pile
from game.sandbox.world.realm import Feature, Realm, System
from game.sandbox.world.vitals import ABYSS

OVERHEAD = 2.5  # blocks above the feet
MAGNET, GRAB = 3.2, 0.9  # blocks from an actor's middle
STEPPED_ON = 1.2  # likewise
MAGNET_SPEED = 9.0
# For each actor in a tick: drops at rest whose distance is measured, and those that may set off.
MOST_MEASURED, MOST_LIFTED = 256, 32
MERGE, MOST_TRIED = 1.2, 32  # blocks; and the latest of each pile that a drop tries to join
STILL = 0.002  # blocks in a tick
UNDERFOOT = 0.6  # blocks down to what may bear a drop, as a fence does, or catch it
FLOAT = 0.7  # blocks above the bottom of a full cell of liquid
AGEING_TICKS = 20
ACTIVE = 64  # further than this from every actor, drops wait unchanged
LIFETIME = 1800  # seconds, counted only while it is active, unburied, and its pack is there
Saved = list[tuple[Stack, Place, Number]]


def fly_to(land: Land, drop: Drop, goal: Vector, speed: float) -> bool:
    """One tick's flight towards a point, if nothing is in between."""
    body, start = drop.body, drop.middle
    if not in_sight(land, start, goal):
        return False
    gain = speed / max(math.dist(start, goal), speed * TICK)
    body.vx, body.vy, body.vz = ((to - at) * gain for at, to in zip(start, goal, strict=True))
    body.move(land, TICK)
    body.vx = body.vy = body.vz = 0.0
    body.grounded = False
    return True


def _footing(body: Body, reach: float) -> list[Cell]:
    """The cells that it is in or on, and those within reach of them."""
    x0, y0, z0, x1, y1, z1 = body.box
    spans = (x0, x1), (y0, y1), (z0 - UNDERFOOT, z1)
    xs, ys, zs = (range(math.floor(a - reach), math.floor(b + reach) + 1) for a, b in spans)
    return list(product(xs, ys, zs))


def _takes_back(thrower: Actor, drop: Drop, distance: float) -> bool:
    """By walking onto it or crouching near it. In a tunnel, nothing can be thrown out of reach."""
    drop.left |= distance > STEPPED_ON
    return thrower.motion.sneaking or (drop.left and distance <= STEPPED_ON)


class Drops(System):
    key, record = "drops", Saved

    def __init__(self, realm: Realm, saved: Saved | None) -> None:
        super().__init__(realm, saved)
        for each in saved or []:
            realm.entities.add(Drop(*each))
        self._turn = 0

    def tick(self) -> None:
        self._turn += 1
        realm, entities = self.realm, self.realm.entities
        if self._turn % AGEING_TICKS == 0:
            self._age_piles()
        attracted: set[Drop] = set()
        for actor in realm.actors:
            if not actor.character.death and actor.role != "visitor":
                for drop in self._within_reach(actor):
                    if drop not in attracted and self._attract(drop, actor):
                        attracted.add(drop)
        around = (entities.awake_near(each.body.position, ACTIVE, Drop) for each in realm.actors)
        for drop in dict.fromkeys(chain(*around)):
            body = drop.body
            if drop in attracted or not realm.land.ready(body.x, body.y):
                continue
            drop.age += TICK * (drop.age <= 0 or self._ages(drop))
            if drop.age > LIFETIME or body.z < ABYSS:
                entities.remove(drop)
            elif drop.held:
                drop.held = False
            else:
                self._tumble(drop)

    def _ages(self, drop: Drop) -> bool:
        return drop.stack.item in self.realm.items and not drop.body.trapped

    def _age_piles(self) -> None:
        entities, active = self.realm.entities, dict[Key, Pile[Drop]]()
        for actor in self.realm.actors:
            active |= entities.piles.near(actor.body.position, ACTIVE)
        for pile in active.values():
            pile.clock += AGEING_TICKS * TICK
            if pile.clock > pile.deadline:
                entities.wake(pile)
                pile.deadline = math.inf

    def wanted_by(self, actor: Actor, reach: float) -> list[Drop]:
        """Those at rest, about so near, of any item that their bag may have room for."""
        bag, items = actor.character.bag, self.realm.items
        if not (piles := self.realm.entities.piles.near(actor.body.position, reach).values()):
            return []
        unfilled = {s.item for s in bag if s and s.item in items and s.count < items[s.item].limit}
        free = not all(bag)
        heaps = (v for pile in piles for k, v in pile.by_item.items() if free or k in unfilled)
        return list(chain.from_iterable(map(dict.values, heaps)))

    def _within_reach(self, actor: Actor) -> list[Drop]:
        """A great heap takes turns, so that no tick is long, though none of it can be reached."""
        x, y, z = here = actor.body.position
        lying = self._some(self.wanted_by(actor, MAGNET), MOST_MEASURED)
        lying = [d for d in lying if math.dist(d.body.position, (x, y, z + 0.8)) <= MAGNET]
        awake = [d for d in self.realm.entities.awake_near(here, MAGNET, Drop) if d.age > 0]
        return awake + self._some(lying, MOST_LIFTED)

    def _some(self, drops: list[Drop], most: int) -> list[Drop]:
        return self.realm.rng.sample(drops, most) if len(drops) > most else drops

    def _attract(self, drop: Drop, actor: Actor) -> bool:
        realm, bag = self.realm, actor.character.bag_slots
        chest = (actor.body.x, actor.body.y, actor.body.z + 0.8)
        distance = math.dist(drop.body.position, chest)
        if drop.thrower == actor.name:
            if not _takes_back(actor, drop, distance):
                return False
            drop.thrower = ""
        if distance > MAGNET or not any(room(slot, drop.stack, realm.items) for slot in bag):
            return False
        goals = [chest, eye := actor.motion.eye]  # out of a hole, only the eye may be in sight
        if in_sight(realm.land, eye, overhead := (*chest[:2], actor.body.z + OVERHEAD)):
            goals.append(overhead)  # off a ledge
        if distance > GRAB:
            return any(fly_to(realm.land, drop, goal, MAGNET_SPEED) for goal in goals)
        if not any(in_sight(realm.land, drop.middle, goal) for goal in goals):
            return False
        actor.emit(Sound("pickup", volume=0.5))
        if left := stow(drop.stack, bag, realm.items):
            drop.stack = left
        else:
            realm.entities.remove(drop)
        return True

    def _tumble(self, drop: Drop) -> None:
        body, land = drop.body, self.realm.land
        before, wet = body.previous, bool(land.get(*body.cell).fluid)
        if wet:
            self._float(body)
        else:
            body.fall(TICK)
        body.move(land, TICK)
        if body.grounded:
            body.vx = body.vy = 0.0
        # One that bobs is still for a tick as it turns.
        settled = body.grounded or (wet and math.dist(before, body.previous) < STILL)
        if settled and drop.age > 0 and math.dist(body.previous, body.position) < STILL:
            self._rest(drop, ESCAPE if body.trapped else int(wet))  # currents come from beside

    def _float(self, body: Body) -> None:
        land = self.realm.land
        x, y, z = cell = body.cell
        east, north = drift(land, cell)
        body.vx, body.vy = 0.8 * body.vx + 0.2 * east, 0.8 * body.vy + 0.2 * north
        lift = 0.5
        if not land.get(x, y, z + 1).fluid:
            depth = 1 - land.get(x, y, z).props.get("level", 0) / 8
            lift = min(lift, 2 * (z + FLOAT * depth - body.z))
        body.vz = min(1.0, 0.7 * body.vz + lift - 0.6 * plunge(land, cell))

    def _rest(self, drop: Drop, reach: float) -> None:
        body = drop.body
        body.previous, body.vx, body.vy, body.vz = body.position, 0.0, 0.0, 0.0
        if not body.trapped and (other := self._joined_by(drop)):
            other.stack = replace(drop.stack, count=other.stack.count + drop.stack.count)
            other.age, other.left = min(other.age, drop.age), other.left and drop.left
            self.realm.entities.remove(drop)
            drop, reach = other, int(bool(self.realm.land.get(*other.body.cell).fluid))
        lasts = LIFETIME - drop.age if self._ages(drop) else math.inf
        self.realm.entities.rest(drop, _footing(drop.body, reach), lasts)

    def _joined_by(self, drop: Drop) -> Drop | None:
        """One at rest close by, with room for all of it."""
        stack, realm, here = drop.stack, self.realm, drop.body.position
        if not (spare := room(Slot([stack], 0), stack, realm.items)):
            return None
        for pile in realm.entities.piles.near(here, MERGE).values():
            for other in islice(reversed(pile.by_item.get(stack.item, {}).values()), MOST_TRIED):
                if (
                    other.stack.count <= spare
                    and other.thrower == drop.thrower
                    and math.dist(other.body.position, here) < MERGE
                    and room(Slot([other.stack], 0), stack, realm.items)
                    and not other.body.trapped
                    and in_sight(realm.land, drop.middle, other.middle)
                ):
                    return other
        return None

    def snapshot(self) -> Saved:
        entities = self.realm.entities
        return [(d.stack, d.body.position, entities.piles.age(d)) for d in entities.of(Drop)]


FEATURE = Feature([Drops])
