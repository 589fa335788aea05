"""Where structures are. Each kind has a grid of regions, with at most one in each.

A structure is planned whole, from the seed and the bare land alone, and then cut to whatever is
being generated. That is why it comes out the same in any order of loading.
"""

import heapq
import math
import threading
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import count, takewhile

import numpy as np

from game.engine.turns import give_way
from game.sandbox.content.registry import Content
from game.sandbox.content.structures import Ground
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.worldgen.structures.blueprints import Drafter
from game.sandbox.worldgen.structures.builders import BUILDERS, ROUTES
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.plot import Plot, Site, Structure
from game.sandbox.worldgen.structures.routes.course import COARSEST_BUILT, Routes
from game.sandbox.worldgen.structures.siting import Surveyor
from game.sandbox.worldgen.terrain import BATCH, Surface, Terrain

SPAWN_CLEARANCE = 72  # 64 blocks stay wild, and a felled tree's crown reaches further than its site
KEPT = 160  # planned structures; the furthest view holds about half as many


def regions_near(x: int, y: int, region: int, reach: int) -> list[tuple[float, int, int]]:
    """The distance, column and row of each within reach, the nearest first."""

    def along(at: int) -> Iterator[tuple[int, int]]:
        for number in range((at - reach) // region, (at + reach) // region + 1):
            yield number, max(number * region - at, 0, at - (number + 1) * region)

    found = ((math.hypot(dx, dy), c, r) for c, dx in along(x) for r, dy in along(y))
    return sorted(each for each in found if each[0] <= reach)


class Atlas:
    """Safe to use from several threads: all that it remembers can be worked out again."""

    def __init__(self, wild: Terrain, content: Content) -> None:
        self._wild, self._content = wild, content
        placings = {
            key: kind.lands[wild.land]
            for key, kind in content.structures.items()
            if wild.land and wild.land in kind.lands
        }
        self.placings = {key: each for key, each in placings.items() if each.site != "route"}
        self.routes = {
            key: ROUTES[each.builder](key, each, wild, self)
            for key, each in placings.items()
            if each.site == "route"
        }
        self.surveyor = Surveyor(wild, content)
        self.site = lru_cache(16384)(self._site)
        self._planned = lru_cache(KEPT)(self._structure)
        self._lock_of = lru_cache(KEPT)(lambda site: threading.Lock())

    def structure(self, site: Site) -> Structure | None:
        with self._lock_of(site):  # or the land's thread and the meshes' would both plan it
            return self._planned(site)

    @cached_property
    def spawn(self) -> Cell:
        return self._wild.spawn()

    @cached_property
    def drafter(self) -> Drafter:
        return Drafter(self._content)

    def sites(self, kind: str, x: int, y: int, span: int) -> Iterator[Site]:
        """Those that overlap a square."""
        region = self.placings[kind].region
        for row in range(y // region, (y + span - 1) // region + 1):
            for column in range(x // region, (x + span - 1) // region + 1):
                if (site := self.site(kind, column, row)) and site.gap(x, y, span) < 0:
                    yield site

    def within(self, x: int, y: int, span: int, step: int = 1) -> Iterator[Structure]:
        """What keeps clear of the spawn is not looked for there, so a new world opens sooner."""
        east, north, _ = self.spawn
        furthest = max(east - x, x + span - east, north - y, y + span - north)
        for kind, placing in self.placings.items():
            if step <= placing.coarsest and furthest > SPAWN_CLEARANCE:
                yield from filter(None, map(self.structure, self.sites(kind, x, y, span)))
        for routes in self.routes.values():
            if step <= COARSEST_BUILT and furthest > routes.clearance:
                yield from routes.within(x, y, span)

    def sketched(self, step: int) -> list[Routes]:
        """Those that distant land of this step shows without building them."""
        return [r for r in self.routes.values() if COARSEST_BUILT < step <= r.placing.coarsest]

    def lay_over(self, volume: Array, x: int, y: int, step: int) -> None:
        for routes in self.sketched(step):
            routes.sketch(volume, x, y, step)
        for structure in self.within(x, y, volume.shape[1] * step, step):
            structure.lay_over(volume, x, y, step)

    def around(self, kind: str, x: int, y: int, reach: int, style: str = "") -> Iterator[Structure]:
        """The nearest first. Each is planned only when it is asked for."""
        return filter(None, self.search(kind, x, y, reach, style))

    def search(
        self, kind: str, x: int, y: int, reach: int, style: str = ""
    ) -> Iterator[Structure | None]:
        """As `around`, with None for each region or plan that gave nothing."""
        routes = self.routes.get(kind)
        if not (placing := routes.placing if routes else self.placings.get(kind)):
            return
        waiting: list[tuple[float, int, Callable[[], Structure | None]]] = []
        order = count()
        for away, column, row in (*regions_near(x, y, placing.region, reach), (reach + 1, 0, 0)):
            while waiting and waiting[0][0] < away:
                found = heapq.heappop(waiting)[2]()
                yield found if found and style in ("", found.style) else None
            for spot, plan in self._begun_in(kind, column, row, style) if away <= reach else ():
                heapq.heappush(waiting, (math.dist(spot, (x, y)), next(order), plan))
            yield None

    def _begun_in(
        self, kind: str, column: int, row: int, style: str
    ) -> Iterator[tuple[tuple[int, int], Callable[[], Structure | None]]]:
        """Where each of a region's is, and what plans it."""
        if routes := self.routes.get(kind):
            for course in routes.courses(column, row):
                x, y = routes.way_in(course)
                yield (x, y), partial(routes.piece, course, x - x % BATCH, y - y % BATCH)
        elif (site := self.site(kind, column, row)) and self._may_be(site, style):
            yield site.middle, partial(self.structure, site)

    def nearest(self, kind: str, x: int, y: int, reach: int, style: str = "") -> Structure | None:
        return next(self.around(kind, x, y, reach, style), None)

    def _may_be(self, site: Site, style: str) -> bool:
        """Far quicker than planning it."""
        return (
            not style
            or self._content.style_for(site.kind, self._wild.biome_at(*site.middle)) == style
        )

    def _site(self, kind: str, column: int, row: int) -> Site | None:
        give_way()
        placing, rng = self.placings[kind], Chooser(self._wild.seed, kind, column, row)
        region, span = placing.region, placing.span
        if placing.chance < 1 and rng.share() >= placing.chance:
            return None
        if placing.site == "anywhere":
            grid = max(4, placing.coarsest)
            x, y = (
                at * region + grid * rng.between(0, (region - span) // grid) for at in (column, row)
            )
            return Site(kind, x, y, span)
        ranked = self.surveyor.ranked(kind, placing, column * region, row * region)
        return next(filter(self._is_free, (Site(kind, x, y, span) for x, y, _ in ranked)), None)

    def _is_free(self, site: Site) -> bool:
        earlier = takewhile(lambda kind: kind != site.kind, self.placings)
        return site.gap(*self.spawn[:2]) > SPAWN_CLEARANCE and not any(
            any(self.sites(kind, site.x, site.y, site.span)) for kind in earlier
        )

    def _style(self, site: Site, land: Surface) -> str | None:
        """That of the commonest biome in its middle that has one."""
        middle = slice(site.span // 4, -site.span // 4)
        counts = np.bincount(land.biome[middle, middle].ravel())
        commonest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        styles = self.surveyor.styles(site.kind)
        return next(filter(None, (styles[biome] for biome in commonest)), None)

    def _structure(self, site: Site) -> Structure | None:
        build, plot = BUILDERS[self.placings[site.kind].builder], self.plot(site)
        return build(plot, Chooser(self._wild.seed, *site)) if plot else None

    def plot(self, site: Site) -> Plot | None:
        """Its land, with nothing built yet."""
        wild, placing = self._wild, self.placings[site.kind]
        if not isinstance(placing.site, Ground) and not self._is_free(site):
            return None
        land = wild.surface(site.x, site.y, site.span)
        middle = slice(site.span // 4, -site.span // 4)
        style = self._style(site, land)
        if not style or land.height[middle, middle].max() + placing.headroom > wild.height:
            return None
        return Plot(site, land, wild, self.drafter, style, placing.coarsest)
