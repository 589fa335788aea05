"""Roads join each village to the next one east and north, over bridges and through hills."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from game.sandbox.content.structures import Placing
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.worldgen.noise import refine, scramble
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.parts import grounds, halls
from game.sandbox.worldgen.structures.plot import Site, Structure, spread
from game.sandbox.worldgen.structures.routes.course import (
    BARRED,
    EASTWARDS,
    NORTHWARDS,
    VERGE,
    Country,
    Course,
    Profile,
    Routes,
    cheapest,
    smoothed,
    to_route,
    to_world,
)
from game.sandbox.worldgen.structures.siting import SURVEY
from game.sandbox.worldgen.structures.village import Outset, Village
from game.sandbox.worldgen.terrain import Terrain

JOINED = "village"
SLOPE = 0.5
DEAREST = 9000  # of a way that is worth making
DEEPEST_FORD, DEEPEST_CUT, HIGHEST_BANK = 9, 6, 3
LONGEST_ARCH = 15
LAMP_SPACING, WAYMARK_SPACING = 26, 104


class Works(NamedTuple):
    """A road from one village's street to the other's."""

    course: Course
    levels: Array
    soffits: Array  # where it is a bridge, the lowest block of each row's arch; otherwise -1
    plain: Array  # the rows that are neither bridge, tunnel nor village
    ends: tuple[Cell, Cell]  # the villages' squares
    name: str


class Roads(Routes):
    def __init__(self, kind: str, placing: Placing, wild: Terrain, country: Country) -> None:
        super().__init__(kind, placing, wild, country)
        self.link, self.works = lru_cache(1024)(self._link), lru_cache(128)(self._works)
        self.outset = lru_cache(128)(self._outset)

    def _courses(self, column: int, row: int) -> list[Course]:
        links = (self.link(column, row, turns) for turns in (EASTWARDS, NORTHWARDS))
        return [link for link in links if link]

    def passing(self, x: int, y: int, span: int) -> Iterator[Course]:
        region = self.placing.region
        columns, rows = (range(at // region, (at + span - 1) // region + 1) for at in (x, y))
        eastwards = product(range(columns.start - 1, columns.stop), rows, [EASTWARDS])
        northwards = product(columns, range(rows.start - 1, rows.stop), [NORTHWARDS])
        near = (each for each in (*eastwards, *northwards) if self._may_pass(*each, x, y, span))
        return filter(None, (self.link(*each) for each in near))

    def _village(self, column: int, row: int) -> Site | None:
        region = self.placing.region
        return next(self.country.sites(JOINED, column * region, row * region, region), None)

    def _may_pass(self, column: int, row: int, turns: int, x: int, y: int, span: int) -> bool:
        """No road runs behind a village. Asking this first saves surveying the next region."""
        (dx, dy), low = to_world(turns, 0, 1), to_route(turns, x, y)[1]
        border = (to_route(turns, column, row)[1] + 1) * self.placing.region
        if low + span <= border:
            one = self._village(column, row)
            return one is not None and low + span > to_route(turns, *one.middle)[1] - VERGE
        other = self._village(column + dx, row + dy)
        return other is not None and low < to_route(turns, *other.middle)[1] + VERGE

    def _link(self, column: int, row: int, turns: int) -> Course | None:
        """It keeps to its two regions. One to the north also keeps off those to the east."""
        region, (dx, dy) = self.placing.region, to_world(turns, 0, 1)
        left, near = column * region, row * region
        one = self._village(column, row)
        other = one and self._village(column + dx, row + dy)
        if not one or not other:
            return None
        (from_side, start), (to_side, end) = (to_route(turns, *s.middle) for s in (one, other))
        half, edge = (
            one.span // 2,
            min(to_route(turns, left + by, near + by)[0] for by in (0, region)),
        )
        across, along = np.meshgrid(
            edge + np.arange(SURVEY, region, SURVEY),
            np.arange(start + half + SURVEY, end - half, SURVEY),
        )
        x, y = to_world(turns, across, along)
        land = self.surveyed(x, y)
        depth = land.water - land.height
        costs = 50 * (depth > 0) + scramble(self.wild.seed, x // 32, y // 32) % 24
        costs += BARRED * ((depth > DEEPEST_FORD) | self.taken(x, y))
        for beside in product((column - 1, column), (row, row + 1)) if turns == NORTHWARDS else ():
            if crossing := self.link(*beside, EASTWARDS):
                rows = x - crossing.start
                there = -crossing.offsets[rows.clip(0, len(crossing.offsets) - 1)]
                abreast = (rows > half) & (rows < len(crossing.offsets) - half)
                costs += BARRED * (abreast & (np.abs(y - there) < 1.5 * SURVEY))
        for place, side in ((0, from_side), (-1, to_side)):
            costs[place] = BARRED * (np.abs(across[0] - side) > SURVEY // 2)
        stiffness = 9 + 90 * spread(land.wet)  # so that bridges are straight
        total, path = cheapest(costs, np.maximum(land.height, land.water), 2, stiffness)
        if total > DEAREST:
            return None
        nodes = np.r_[from_side, across[0][path], to_side].astype(np.float32)
        line = refine(nodes, SURVEY, 0).astype(np.intp)
        line = np.r_[[from_side] * half, line, [to_side] * (half + 1)]
        return Course(turns, start, smoothed(smoothed(16 * line, 7), 5) // 16, (one, other))

    def _outset(self, site: Site) -> Outset | None:
        if not (plot := self.country.plot(site)):
            return None
        outset = Village(plot, Chooser(self.wild.seed, *site)).leave_ways_out()
        return outset if outset.roomy or self.country.structure(site) else None

    def _works(self, link: Course) -> Works | None:
        one, other = map(self.outset, link.joins)
        if not one or not other:
            return None
        exits = one.exits[link.turns], other.exits[(link.turns + 2) % 4]
        (from_side, start), (to_side, end) = (to_route(link.turns, x, y) for x, y, _ in exits)
        offsets = link.offsets[start - link.start : end - link.start + 1].copy()
        half = link.joins[0].span // 2
        within = [link.start + half - start, end - link.along[-1] + half]
        for line, side, inside in zip(
            (offsets, offsets[::-1]), (from_side, to_side), within, strict=True
        ):
            share = (inside + 12 - np.arange(len(line))).clip(0, 12)
            line += (side - line) * share // 12
        course = Course(link.turns, start, offsets)
        land = self.real(course, np.array([0, -2, 2, -4, 4])[:, None])
        ground, flood = land.height[0], (land.water * land.wet).max(axis=0)
        wet = land.wet[:3].any(axis=0)
        wanted = np.maximum(smoothed(np.where(wet, flood + 5, ground), 2), flood)
        wanted = np.maximum(wanted, grounds.raised(flood + 3 * wet, SLOPE))
        levels = grounds.graded(wanted, SLOPE, (exits[0][2], exits[1][2]), least=flood + wet)
        if (
            (levels < flood).any()
            or levels[0] != exits[0][2]
            or levels.max() + 8 > self.wild.height
        ):
            return None
        bridged = wet | (levels - ground > HIGHEST_BANK)
        plain = ~bridged & (ground - levels <= DEEPEST_CUT)
        plain[: within[0]] = plain[len(plain) - within[1] :] = False
        ends, name = (one.arrival, other.arrival), f"{one.name}至{other.name}"
        return Works(course, levels, _arches(levels, bridged), plain, ends, name)

    def _profile(self, course: Course, step: int) -> Profile:
        rises, village = np.zeros(len(course.offsets), np.intp), course.joins[0].span // 2
        rises[:village] = rises[-village:] = -1
        paving = self.country.drafter.choices(self.prevailing_style(course), "{paving}", 0)
        return Profile(course.offsets, course.along, rises, paving.item(0))

    def _build(self, course: Course, m: Mason) -> Structure | None:
        if not (works := self.works(course)):
            return None
        x, y, rows, outside = works.course.stretch(m, 1)
        if (outside > 5).all():
            return None
        level, soffit, ground = works.levels[rows], works.soffits[rows], m.ground(x, y)
        beside = (y == works.course.start + rows) & (outside == 1)
        way, bridge = outside == 0, soffit >= 0
        tunnel = ~bridge & (ground - level > DEEPEST_CUT)
        sloped = ground.clip(level - outside + 1, level + outside - 1)
        sloped = sloped.clip(ground - 6 + outside, ground + 6 - outside)
        bank = works.plain[rows] & ~way & (outside < 5) & (sloped != ground) & ~m.wet(x, y)
        m.level(x[bank], y[bank], sloped[bank], body="")
        laid, lined = way & ~bridge & ~tunnel, (way | beside) & tunnel
        m.level(x[laid], y[laid], level[laid], "{paving}")
        m.columns(x[lined], y[lined], level[lined] - 1, level[lined] + 5, "{base}")
        deck, edge = bridge & (way | beside), bridge & beside
        under = np.maximum(soffit, ground - 2).clip(None, level - 1)
        m.columns(x[deck], y[deck], under[deck], level[deck], "{base}")
        m.cells(x[way], y[way], level[way] - 1, "{paving}")
        m.columns(x[way], y[way], level[way], level[way] + 4, "air")
        ahead, behind = (works.levels[(rows + by).clip(0, len(works.levels) - 1)] for by in (1, -1))
        rises = np.maximum(ahead, behind) > level
        m.cells(x[way & rises], y[way & rises], level[way & rises], "{step}")
        m.columns(x[edge], y[edge], level[edge], (level + rises)[edge], "{base}")
        m.cells(x[edge], y[edge], (level + rises)[edge], "{balustrade}")
        lit = tunnel & (x == works.course.offsets[rows]) & way & (y % 8 == 0)
        m.cells(x[lit], y[lit], level[lit] + 3, "{lantern}")
        m.clear(x[way], y[way])
        for row in range(int(rows.min()), int(rows.max()) + 1):
            _wayside(m, works, row)
        m.plot.marks += [("end", cell) for cell in works.ends]
        middle = len(works.levels) // 2
        arrival = works.course.offsets.item(middle), works.course.start + middle
        return (
            m.finish((*arrival, works.levels.item(middle) + 1), works.name)
            if m.plot.begun
            else None
        )


def _arches(levels: Array, bridged: Array) -> Array:
    soffits = np.full(len(levels), -1)
    for start, end in np.flatnonzero(np.diff(np.r_[False, bridged, False])).reshape(-1, 2).tolist():
        count = -(-(end - start) // LONGEST_ARCH)
        for number in range(count):
            first, last = (start + (end - start) * n // count for n in (number, number + 1))
            radius = (last - first - 1) / 2
            for row in range(first, last):
                away = abs(row - first - radius)
                drop = int(radius - math.sqrt(radius * radius - away * away) + 0.5)
                soffits[row] = max(0, levels[row] - 1 - drop) * (away < radius or radius < 2)
    return soffits


def _wayside(m: Mason, works: Works, row: int) -> None:
    """Whatever stands beside one row: a lamp, a waymark, or the shelter that is halfway."""
    offsets, count = works.course.offsets, len(works.levels)
    near = slice(max(0, row - 2), row + 3)
    side = 1 if row // LAMP_SPACING % 2 else -1
    edge = int(offsets[near].max()) + 2 if side > 0 else int(offsets[near].min()) - 2
    verge = m.at(edge, works.course.start + row, works.levels.item(row), 2 + side)
    if not 0 < row < count - 1:
        return
    if works.soffits[row] >= 0:
        if min(works.soffits[row - 1], works.soffits[row + 1]) < 0 or row % LAMP_SPACING == 0:
            verge.fill((0, 0, -2), (0, 0, 0), "{base}")
            verge.put(0, 0, 1, "stone_lantern")
    elif not works.plain[row]:
        return
    elif (
        row % WAYMARK_SPACING == 4
        or not works.plain[row + 1 :].any()
        or not works.plain[:row].any()
    ):
        verge.level(*grid(0, 0, 0, 0), 0, "{base}")
        verge.put(0, 0, 0, "waymark[facing=2]")
    elif row == count // 2 + 7 and works.plain[row - 4 : row + 5].all():
        shelter = verge.at(0, 4)
        shelter.level(*grid(-3, -4, 3, 3), 0, "{paving}")
        halls.pavilion(shelter, "square", 2)
        shelter.put(0, 1, 0, "traveller_coffer[facing=2]")
    elif row % LAMP_SPACING == 0:
        verge.level(*grid(0, 0, 0, 0), 0, "{base}")
        grounds.lamp_post(verge)
