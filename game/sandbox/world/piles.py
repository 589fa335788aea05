"""Drops at rest. They cost nothing until they are moved, or a block that they lie by changes."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import Generic, NamedTuple, Protocol, TypeVar

from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.views import DropView
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import Body, Vector
from game.sandbox.voxels.chunks import Key

BUCKET = 4  # blocks along a side


class Lying(Protocol):
    id: int
    body: Body
    age: float

    @property
    def stack(self) -> Stack: ...

    def view(self) -> DropView: ...


D = TypeVar("D", bound=Lying)


def bucket_of(x: float, y: float) -> Key:
    return int(x // BUCKET), int(y // BUCKET)


def buckets_near(point: Vector, distance: float) -> Iterator[Key]:
    left, near = bucket_of(point[0] - distance, point[1] - distance)
    right, far = bucket_of(point[0] + distance, point[1] + distance)
    return product(range(left, right + 1), range(near, far + 1))


class Pile(Generic[D]):
    """Those of one bucket. They grow old together, by its clock."""

    def __init__(self) -> None:
        self.by_item: dict[str, dict[int, D]] = {}
        self.clock = 0.0  # seconds
        self.deadline = math.inf  # on that clock; none of them is too old before it
        self._views: dict[int, DropView] = {}

    def __iter__(self) -> Iterator[D]:
        return iter([drop for drops in self.by_item.values() for drop in drops.values()])

    @cached_property
    def views(self) -> dict[int, DropView]:
        """The same object until a drop comes or goes."""
        return self._views.copy()

    def add(self, drop: D) -> None:
        self.by_item.setdefault(drop.stack.item, {})[drop.id] = drop
        self._views[drop.id] = drop.view()
        self.__dict__.pop("views", None)

    def remove(self, drop: D) -> None:
        item = self._views.pop(drop.id).stack.item
        del self.by_item[item][drop.id]
        if not self.by_item[item]:
            del self.by_item[item]
        self.__dict__.pop("views", None)


class _Rest(NamedTuple):
    bucket: Key
    footing: Collection[Cell]
    since: float  # on its pile's clock; infinite for one that does not age


class Piles(Generic[D]):
    def __init__(self) -> None:
        self.all: dict[Key, Pile[D]] = {}
        self.version = 0  # counts those that come to rest, and leave it
        self._rests: dict[int, _Rest] = {}
        self._by_cell: defaultdict[Cell, dict[int, D]] = defaultdict(dict)

    def __contains__(self, entity_id: int) -> bool:
        return entity_id in self._rests

    def add(self, drop: D, footing: Collection[Cell], lasts: float) -> None:
        """It lies as it does because of the blocks of its `footing`."""
        bucket = bucket_of(drop.body.x, drop.body.y)
        pile = self.all.get(bucket) or self.all.setdefault(bucket, Pile())
        pile.add(drop)
        pile.deadline = min(pile.deadline, pile.clock + lasts)
        self._rests[drop.id] = _Rest(bucket, footing, pile.clock if lasts < math.inf else math.inf)
        for cell in footing:
            self._by_cell[cell][drop.id] = drop
        self.version += 1

    def remove(self, drop: D) -> None:
        drop.age = self.age(drop)
        bucket, footing, _ = self._rests.pop(drop.id)
        self.all[bucket].remove(drop)
        if not self.all[bucket].by_item:
            del self.all[bucket]
        for cell in footing:
            del self._by_cell[cell][drop.id]
            if not self._by_cell[cell]:
                del self._by_cell[cell]
        self.version += 1

    def age(self, drop: D) -> float:
        """With the time for which it has been at rest."""
        rest = self._rests.get(drop.id)
        return drop.age + (max(0.0, self.all[rest.bucket].clock - rest.since) if rest else 0)

    def near(self, point: Vector, distance: float) -> dict[Key, Pile[D]]:
        """All that reach into a square around a point."""
        piles = self.all
        if not piles:
            return {}
        return {key: piles[key] for key in buckets_near(point, distance) if key in piles}

    def on(self, cells: Iterable[Cell]) -> list[D]:
        """Those with any of these in their footing."""
        found: dict[int, D] = {}
        for cell in filter(self._by_cell.__contains__, cells if self.all else ()):
            found |= self._by_cell[cell]
        return list(found.values())
