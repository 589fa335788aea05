"""Whatever moves in a realm, and the one index that finds it by place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import product
from typing import Any, ClassVar, TypeVar

from game.sandbox.common.inventory import Stack
from game.sandbox.content.effects import NO_TRAITS
from game.sandbox.protocol.views import AnyEntity, DropView
from game.sandbox.voxels.body import Body, Vector
from game.sandbox.voxels.chunks import Key

E = TypeVar("E", bound="Entity")
BUCKET = 4  # blocks along a side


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

    def __init__(self, stack: Stack, position: Vector, age: float) -> None:
        self.stack, self.age = stack, age  # a negative age is time until it can be picked up
        self.body = Body(position, 0.125, 0.25)

    @property
    def middle(self) -> Vector:
        return self.body.x, self.body.y, self.body.z + self.body.height / 2

    def view(self) -> DropView:
        return DropView(self.id, self.body.previous, self.body.position, self.stack)


class Entities:
    """Each class has a grid of its own, so a search for creatures never wades through drops."""

    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self._all: defaultdict[type[Entity], dict[int, Any]] = defaultdict(dict)
        self._grids: defaultdict[type[Entity], dict[Key, dict[int, Any]]] = defaultdict(dict)
        self._buckets: dict[int, Key] = {}
        self.version = 0  # counts arrivals and departures

    def __contains__(self, entity: Entity) -> bool:
        return entity.id in self._buckets

    def add(self, entity: E) -> E:
        entity.id = entity.id or next(self._ids)
        self._all[type(entity)][entity.id] = entity
        entity.body.on_move = partial(self._file, entity)
        self._file(entity)
        self.version += 1
        return entity

    def remove(self, entity: Entity) -> None:
        if entity in self:
            self._unfile(entity)
            del self._all[type(entity)][entity.id]
            entity.body.on_move = tuple
            self.version += 1

    def _file(self, entity: Entity) -> None:
        bucket = int(entity.body.x // BUCKET), int(entity.body.y // BUCKET)
        if bucket != self._buckets.get(entity.id):
            if entity in self:
                self._unfile(entity)
            self._buckets[entity.id] = bucket
            self._grids[type(entity)].setdefault(bucket, {})[entity.id] = entity

    def _unfile(self, entity: Entity) -> None:
        grid, bucket = self._grids[type(entity)], self._buckets.pop(entity.id)
        del grid[bucket][entity.id]
        if not grid[bucket]:
            del grid[bucket]

    def of(self, kind: type[E]) -> list[E]:
        """The oldest of each class first."""
        classes = (each for each in self._all if issubclass(each, kind))
        return [entity for each in classes for entity in self._all[each].values()]

    def near(self, point: Vector, distance: float, kind: type[E]) -> list[E]:
        """Those in a square around a point, at any height."""
        classes = (each for each in self._grids if issubclass(each, kind))
        return [entity for each in classes for entity in self._near(point, distance, each)]

    def seen_from(self, point: Vector) -> Iterator[Entity]:
        for kind in self._grids:
            yield from self._near(point, kind.seen_within, kind)

    def _near(self, point: Vector, distance: float, kind: type[Entity]) -> list[Any]:
        x, y, grid = point[0], point[1], self._grids[kind]
        candidates: Iterable[Any] = self._all[kind].values()
        if len(self._all[kind]) > (2 * distance / BUCKET + 1) ** 2:
            columns = range(int((x - distance) // BUCKET), int((x + distance) // BUCKET) + 1)
            rows = range(int((y - distance) // BUCKET), int((y + distance) // BUCKET) + 1)
            buckets = filter(None, map(grid.get, product(columns, rows)))
            candidates = (entity for bucket in buckets for entity in bucket.values())
        return [
            e for e in candidates if abs(e.body.x - x) < distance and abs(e.body.y - y) < distance
        ]
