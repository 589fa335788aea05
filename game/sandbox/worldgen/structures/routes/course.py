"""A route is found on the coarse survey, levelled on the real land, and built a batch at a time.

It only ever advances along one axis. So it is a table, with a row for each block of its length,
and a mason whose y axis is the route's can build any stretch from those rows alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from game.sandbox.content.structures import Placing
from game.sandbox.voxels.arrays import Array, expand, tops
from game.sandbox.voxels.blocks import OPAQUE
from game.sandbox.worldgen.noise import LATTICE
from game.sandbox.worldgen.structures.blueprints import Drafter
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.plot import Plot, Site, Structure, spread
from game.sandbox.worldgen.structures.siting import SHEET, SURVEY, Surveyor
from game.sandbox.worldgen.terrain import BATCH, Surface, Terrain

NORTHWARDS, EASTWARDS = 0, 3  # the turns of a route's frame
VERGE = 10  # blocks from its middle within which all that belongs to it lies
COARSEST_BUILT = 2  # further land shows a route as found, on that land's own ground
LEVELLED = 56  # the side of the squares of land that it is levelled on; the cheapest for each row
BARRED = 10**6  # a cost


class Country(Protocol):
    """What a route asks of the atlas."""

    placings: dict[str, Placing]
    surveyor: Surveyor

    @property
    def drafter(self) -> Drafter: ...
    def sites(self, kind: str, x: int, y: int, span: int) -> Iterator[Site]: ...
    def plot(self, site: Site) -> Plot | None: ...
    def structure(self, site: Site) -> Structure | None: ...


def to_world(turns: int, across: Any, along: Any) -> tuple[Any, Any]:
    return (across, along) if turns == NORTHWARDS else (along, -across)


def to_route(turns: int, x: Any, y: Any) -> tuple[Any, Any]:
    return (x, y) if turns == NORTHWARDS else (-y, x)


@dataclass(eq=False)
class Course:
    turns: int
    start: int  # along the axis
    offsets: Array  # across it, of the middle of each row
    joins: tuple[Site, ...] = ()

    @property
    def along(self) -> Array:
        return self.start + np.arange(len(self.offsets))

    @cached_property
    def batches(self) -> list[tuple[int, int]]:
        """The corner of each that it comes near."""
        reach = np.array([-VERGE, 0, VERGE])
        x, y = to_world(
            self.turns, self.offsets + reach[:, None], self.along + reach[:, None, None]
        )
        x, y = (each.ravel() // BATCH * BATCH for each in np.broadcast_arrays(x, y))
        return sorted(set(zip(x.tolist(), y.tolist(), strict=True)))

    @cached_property
    def bounds(self) -> tuple[int, int, int, int]:
        x, y = zip(*self.batches, strict=True)
        return min(x), min(y), max(x) + BATCH, max(y) + BATCH

    def stretch(self, m: Mason, half: int) -> tuple[Array, Array, Array, Array]:
        """For a mason's plot: x, y, each column's row, and how far outside the way it lies."""
        site = m.plot.site
        corners = (to_route(self.turns, site.x + by, site.y + by) for by in (0, BATCH - 1))
        (x0, x1), (y0, y1) = (sorted(pair) for pair in zip(*corners, strict=True))
        x, y = grid(x0 - 5, y0 - 5, x1 + 5, y1 + 5)
        last = len(self.offsets) - 1
        rows = (y - self.start).clip(0, last)
        here, following = self.offsets[rows], self.offsets[np.minimum(rows + 1, last)]
        way = (x >= np.minimum(here, following) - half) & (x <= np.maximum(here, following) + half)
        way &= rows == y - self.start
        outside = 1 * ~way
        for _ in range(5):
            way = spread(way)
            outside += ~way
        return x, y, rows, outside


class Profile(NamedTuple):
    """A route from afar, as columns in its own frame."""

    across: Array
    along: Array
    rises: Array  # above the ground; -1 hides a column
    state: int


def smoothed(values: Array, reach: int) -> Array:
    """A moving mean, in whole numbers."""
    sums = np.cumsum(np.pad(values, (reach + 1, reach), "edge"))
    width = 2 * reach + 1
    means: Array = (2 * (sums[width:] - sums[:-width]) + width) // (2 * width)
    return means


def cheapest(
    costs: Array, heights: Array, veer: int, stiffness: Array | int = 6
) -> tuple[int, Array]:
    """The total and the column in each row of the cheapest way through them all, first to last.

    `stiffness` is what it costs to move one column aside, on coming to each place.
    """
    moves, (count, width) = np.arange(-veer, veer + 1)[:, None], costs.shape
    came = (np.arange(width) + moves).clip(0, width - 1)
    climbs = np.abs(heights[1:, None, :] - heights[:-1][:, came])
    veering = np.broadcast_to(stiffness, costs.shape)[1:, None, :] * moves * moves
    steps = climbs * climbs + veering + costs[1:, None, :]
    totals, trail = costs[0], []
    for step in steps:
        options = totals[came] + step
        trail.append(came[options.argmin(axis=0), np.arange(width)])
        totals = options.min(axis=0)
    path = [int(totals.argmin())]
    for row in range(count - 2, -1, -1):
        path.append(trail[row].item(path[-1]))
    return int(totals.min()), np.array(path[::-1])


class Routes:
    """All those of one kind. A subclass says where they run, and builds them."""

    clearance = 0  # blocks around the spawn in which nothing of theirs lies

    def __init__(self, kind: str, placing: Placing, wild: Terrain, country: Country) -> None:
        self.kind, self.placing, self.wild, self.country = kind, placing, wild, country
        self.courses = lru_cache(1024)(self._courses)
        self.profile = lru_cache(64)(self._profile)
        self.piece = lru_cache(768)(self._piece)

    def _courses(self, column: int, row: int) -> list[Course]:
        """Those that begin in a region."""
        raise NotImplementedError

    def _build(self, course: Course, m: Mason) -> Structure | None:
        raise NotImplementedError

    def way_in(self, course: Course) -> tuple[int, int]:
        """A column of it, whose piece is where `locate` leads."""
        middle = len(course.offsets) // 2
        return to_world(course.turns, course.offsets.item(middle), course.start + middle)

    def passing(self, x: int, y: int, span: int) -> Iterator[Course]:
        region = self.placing.region
        for row in range(y // region, (y + span - 1) // region + 1):
            for column in range(x // region, (x + span - 1) // region + 1):
                yield from self.courses(column, row)

    def within(self, x: int, y: int, span: int) -> Iterator[Structure]:
        for course in self.passing(x, y, span):
            west, south, east, north = course.bounds
            if west < x + span and x < east and south < y + span and y < north:
                for left, near in course.batches:
                    touches = x - BATCH < left < x + span and y - BATCH < near < y + span
                    if touches and (piece := self.piece(course, left, near)):
                        yield piece

    def _traced(
        self, x: int, y: int, count: int, step: int
    ) -> Iterator[tuple[Array, Array, Array, int]]:
        """For each in a square of distant land: its rows and columns there, rises and state."""
        for course in self.passing(x, y, count * step):
            west, south, east, north = course.bounds
            if west < x + count * step and x < east and south < y + count * step and y < north:
                across, along, rises, state = self.profile(course, step)
                wide, long = to_world(course.turns, across, along)
                columns, rows = (wide - x) // step, (long - y) // step
                inside = (np.minimum(columns, rows) >= 0) & (np.maximum(columns, rows) < count)
                inside &= rises >= 0
                yield rows[inside], columns[inside], rises[inside], state

    def clear(self, cleared: Array, x: int, y: int, step: int) -> None:
        """Mark where distant trees would hide them."""
        count = len(cleared) + 2
        way = np.zeros((count, count), bool)
        for rows, columns, _, _ in self._traced(x - step, y - step, count, step):
            way[rows, columns] = True
        cleared |= (spread(way) if step < VERGE else way)[1:-1, 1:-1]

    def sketch(self, volume: Array, x: int, y: int, step: int) -> None:
        """Draw them over distant land. This needs nothing but the survey."""
        for rows, columns, rises, state in self._traced(x, y, volume.shape[1], step):
            if len(rows):
                ground = tops(volume[:, None, rows, columns] >= OPAQUE)[0].astype(np.intp)
                high = np.minimum(ground + rises, len(volume))
                owners, z = expand(ground - 1, (high - ground + 1).clip(0))
                volume[z, rows[owners], columns[owners]] = state

    def _profile(self, course: Course, step: int) -> Profile:
        raise NotImplementedError

    def prevailing_style(self, course: Course) -> str:
        x, y = to_world(course.turns, course.offsets[::SURVEY], course.along[::SURVEY])
        styles = self.country.surveyor.styles(self.kind)
        passed: list[str] = [
            style for biome in self.surveyed(x, y).biome.tolist() if (style := styles[biome])
        ]
        return max(sorted(set(passed)), key=passed.count)

    def _piece(self, course: Course, x: int, y: int) -> Structure | None:
        land, styles = self.wild.surface(x, y, BATCH), self.country.surveyor.styles(self.kind)
        style = self._style(course, styles[land.biome[BATCH // 2, BATCH // 2]])
        plot = Plot(
            Site(self.kind, x, y, BATCH),
            land,
            self.wild,
            self.country.drafter,
            style,
            COARSEST_BUILT,
        )
        return self._build(course, Mason(plot, Chooser(self.wild.seed), (-x, -y, 0), course.turns))

    def _style(self, course: Course, local: str | None) -> str:
        assert local
        return local

    def surveyed(self, x: Array, y: Array) -> Surface:
        """The coarse survey, at some of its columns."""
        parts = np.zeros((len(Surface._fields), *x.shape), np.intp)
        columns, rows = x // SHEET, y // SHEET
        for column, row in set(zip(columns.ravel().tolist(), rows.ravel().tolist(), strict=True)):
            here = (columns == column) & (rows == row)
            places = y[here] % SHEET // SURVEY, x[here] % SHEET // SURVEY
            sheet = self.country.surveyor.survey(column * SHEET, row * SHEET, SHEET)
            for part, source in zip(parts, sheet, strict=True):
                part[here] = source[places]
        return Surface(*parts)

    def real(self, course: Course, aside: Array | int = 0) -> Surface:
        """The land under each row, or so far to the side of it."""
        x, y = np.broadcast_arrays(*to_world(course.turns, course.offsets + aside, course.along))
        shape, start = x.shape, 0
        places = np.stack((x, y)).reshape(2, -1, shape[-1])
        lows, highs = places.min(axis=1) // LATTICE * LATTICE, places.max(axis=1)
        parts = np.zeros((len(Surface._fields), *places.shape[1:]), np.intp)
        while start < shape[-1]:  # the longest run of rows that one square holds
            corners = np.minimum.accumulate(lows[:, start:], axis=1)
            sides = (np.maximum.accumulate(highs[:, start:], axis=1) - corners).max(axis=0)
            count = int(np.searchsorted(sides, LEVELLED))
            (left, near), run = corners[:, count - 1].tolist(), slice(start, start + count)
            land = self.wild.surface(left, near, (sides.item(count - 1) // LATTICE + 1) * LATTICE)
            for part, source in zip(parts, land, strict=True):
                part[:, run] = source[places[1, :, run] - near, places[0, :, run] - left]
            start += count
        return Surface(*parts.reshape(-1, *shape))

    def taken(self, x: Array, y: Array, besides: tuple[Site, ...] = ()) -> Array:
        """Whether each column is on or beside the site of some structure."""
        left, near = int(x.min()), int(y.min())
        span, taken = max(int(x.max()) - left, int(y.max()) - near) + 1, np.zeros(x.shape, bool)
        for kind in self.country.placings:
            for site in self.country.sites(kind, left, near, span):
                if site not in besides:
                    (mx, my), reach = site.middle, site.span // 2 + SURVEY // 2
                    taken |= (np.abs(x - mx) <= reach) & (np.abs(y - my) <= reach)
        return taken
