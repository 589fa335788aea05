"""Whatever moves in a realm, and the one index that finds it by place."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, partial
from typing import Any, ClassVar, TypeVar

from game.sandbox.common.inventory import Stack
from game.sandbox.content.effects import NO_TRAITS
from game.sandbox.protocol.views import AnyEntity, DropView
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import Body, Vector
from game.sandbox.voxels.chunks import CHUNK, Key
from game.sandbox.world.piles import BUCKET, Piles, bucket_of, buckets_near

E = TypeVar("E", bound="Entity")


class Entity:
    seen_within: ClassVar[float] = 64  # blocks; clients further off are not told of it
    id = 0  # given by `Entities.add`
    body: Body
    traits = NO_TRAITS  # what timed effects and talismans add up to

    @cached_property
    def effects(self) -> dict[str, float]:
        """Seconds left, by id. `apply_effect` adds to them."""
        return {}

    def view(self) -> AnyEntity:
        raise NotImplementedError


class Drop(Entity):
    seen_within = 40
    tossed = False  # thrown away on purpose
    thrower = ""  # the actor who did so, and to whom it does not fly back
    left = False  # by them: they have stood clear of it since
    held = False  # for this tick, as in a dog's mouth

    def __init__(self, stack: Stack, position: Vector, age: float) -> None:
        self._stack, self.age = stack, age  # a negative age is time until it can be picked up
        self.body = Body(position, 0.125, 0.25)

    @property
    def stack(self) -> Stack:
        return self._stack

    @stack.setter
    def stack(self, stack: Stack) -> None:
        self._stack = stack
        self.body.on_move()  # which wakes it, so that clients are told

    @property
    def middle(self) -> Vector:
        return self.body.x, self.body.y, self.body.z + self.body.height / 2

    def view(self) -> DropView:
        return DropView(self.id, self.body.previous, self.body.position, self.stack)


class Entities:
    """Each class has a grid of its own, so a search for creatures never wades through drops.

    A drop at rest is in `piles` instead. It wakes when its body is moved, or its stack changed.
    """

    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self._all: defaultdict[type[Entity], dict[int, Any]] = defaultdict(dict)
        self._awake: defaultdict[type[Entity], dict[int, Any]] = defaultdict(dict)
        self._grids: defaultdict[type[Entity], dict[Key, dict[int, Any]]] = defaultdict(dict)
        self._classes: dict[type[Entity], list[type[Entity]]] = {}  # of each kind, met so far
        self._buckets: dict[int, Key] = {}
        self.piles: Piles[Drop] = Piles()
        self.version = 0  # counts arrivals and departures

    def __contains__(self, entity: Entity) -> bool:
        return entity.id in self._buckets or entity.id in self.piles

    def add(self, entity: E) -> E:
        entity.id = entity.id or next(self._ids)
        if type(entity) not in self._all:
            self._classes.clear()
        self._all[type(entity)][entity.id] = self._awake[type(entity)][entity.id] = entity
        entity.body.on_move = partial(self._file, entity)
        self._file(entity)
        self.version += 1
        return entity

    def remove(self, entity: Entity) -> None:
        if entity in self:
            self._file(entity)  # which wakes it
            self._unfile(entity)
            del self._all[type(entity)][entity.id], self._awake[type(entity)][entity.id]
            entity.body.on_move = tuple
            self.version += 1

    def rest(self, drop: Drop, footing: Collection[Cell], lasts: float) -> None:
        self._unfile(drop)
        del self._awake[Drop][drop.id]
        self.piles.add(drop, footing, lasts)

    def wake(self, drops: Iterable[Drop]) -> None:
        for drop in drops:
            self._file(drop)

    def cell_changed(self, cell: Cell) -> None:
        if self.piles.all:
            self.wake(self.piles.on((cell,)))

    def chunk_changed(self, key: Key) -> None:
        middle = (key[0] + 0.5) * CHUNK, (key[1] + 0.5) * CHUNK, 0
        for pile in self.piles.near(middle, CHUNK / 2 + 2).values():
            self.wake(pile)

    def _file(self, entity: Entity) -> None:
        body, old = entity.body, self._buckets.get(entity.id)
        if (body.x // BUCKET, body.y // BUCKET) != old:
            bucket = bucket_of(body.x, body.y)
            if old:
                self._unfile(entity)
            elif isinstance(entity, Drop) and entity.id in self.piles:
                self.piles.remove(entity)
                self._awake[Drop][entity.id] = entity
            self._buckets[entity.id] = bucket
            self._grids[type(entity)].setdefault(bucket, {})[entity.id] = entity

    def _unfile(self, entity: Entity) -> None:
        grid, bucket = self._grids[type(entity)], self._buckets.pop(entity.id)
        del grid[bucket][entity.id]
        if not grid[bucket]:
            del grid[bucket]

    def _classes_of(self, kind: type[Entity]) -> list[type[Entity]]:
        if kind not in self._classes:
            self._classes[kind] = [each for each in self._all if issubclass(each, kind)]
        return self._classes[kind]

    def of(self, kind: type[E]) -> list[E]:
        """The oldest of each class first."""
        found: list[E] = []
        for each in self._classes_of(kind):
            found += self._all[each].values()
        return found

    def touching(self, cells: Iterable[Cell], kind: type[E]) -> list[E]:
        """All that may be in or on any of these: whatever is awake, and the drops lying there."""
        classes = self._classes_of(kind)
        found = [entity for each in classes for entity in self._awake[each].values()]
        return found + self.piles.on(cells) if issubclass(Drop, kind) else found

    def near(self, point: Vector, distance: float, kind: type[E]) -> list[E]:
        """Those in a square around a point, at any height."""
        found: list[Any] = self.awake_near(point, distance, kind)
        if issubclass(Drop, kind):
            for pile in self.piles.near(point, distance).values():
                found += _within(pile, point, distance)
        return found

    def awake_near(self, point: Vector, distance: float, kind: type[E]) -> list[E]:
        found: list[E] = []
        for each in self._classes_of(kind):
            found += self._near(point, distance, each)
        return found

    def seen_from(self, point: Vector) -> Iterator[Entity]:
        """Of those that are awake."""
        for kind in self._grids:
            yield from self._near(point, kind.seen_within, kind)

    def _near(self, point: Vector, distance: float, kind: type[Entity]) -> list[Any]:
        candidates: Iterable[Any] = self._awake[kind].values()
        if len(self._awake[kind]) > (2 * distance / BUCKET + 1) ** 2:
            buckets = filter(None, map(self._grids[kind].get, buckets_near(point, distance)))
            candidates = (entity for bucket in buckets for entity in bucket.values())
        return _within(candidates, point, distance)


def _within(entities: Iterable[E], point: Vector, distance: float) -> list[E]:
    x, y, _ = point
    west, east, south, north = x - distance, x + distance, y - distance, y + distance
    return [e for e in entities if west < e.body.x < east and south < e.body.y < north]
