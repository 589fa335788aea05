"""The long wall, which keeps to the ridges, and its beacon towers."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.sandbox.content.structures import Placing
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.noise import refine
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.parts import grounds, halls
from game.sandbox.worldgen.structures.plot import FOOTING, Structure, spread
from game.sandbox.worldgen.structures.routes.course import (
    EASTWARDS,
    NORTHWARDS,
    Country,
    Course,
    Profile,
    Routes,
    cheapest,
    smoothed,
    to_world,
)
from game.sandbox.worldgen.structures.siting import SURVEY
from game.sandbox.worldgen.terrain import Terrain

SHORTEST = 22  # steps of the survey
STEEPEST = 20  # blocks in one of them
UNFIT = 700  # a cost
TALL = 7
TOWER, TOWER_TALL, TOWER_SPACING = 4, 6, 72
LEVEL_ROWS = TOWER + 1  # either side of a tower's middle


class Works(NamedTuple):
    levels: Array
    doors: list[int]  # the ground's height before each tower
    style: str
    name: str


def _towers(length: int) -> list[int]:
    """Their rows. There is one at each end."""
    count = max(2, length // TOWER_SPACING)
    return [LEVEL_ROWS + (length - 1 - 2 * LEVEL_ROWS) * n // count for n in range(count + 1)]


def _pace(length: int) -> Array:
    """1 for each row, but 0 at a tower, where the wall runs straight and level."""
    pace = np.ones(length, np.intp)
    for row in _towers(length):
        pace[row - LEVEL_ROWS + 1 : row + LEVEL_ROWS + 1] = 0
    return pace


class LongWalls(Routes):
    clearance = 56  # a course is found 96 away, and bends less than 30 from that

    def __init__(self, kind: str, placing: Placing, wild: Terrain, country: Country) -> None:
        super().__init__(kind, placing, wild, country)
        self.works = lru_cache(64)(self._works)

    def _courses(self, column: int, row: int) -> list[Course]:
        region, rng = self.placing.region, Chooser(self.wild.seed, self.kind, column, row)
        if rng.share() >= self.placing.chance:
            return []
        turns, marks = rng.pick((EASTWARDS, NORTHWARDS)), np.arange(SURVEY, region, SURVEY)
        edge, start = (column, row) if turns == NORTHWARDS else (-row - 1, column)
        across, along = np.meshgrid(edge * region + marks, start * region + marks)
        x, y = to_world(turns, across, along)
        land, styles = self.surveyed(x, y), self.country.surveyor.styles(self.kind)
        fit = np.array([style is not None for style in styles])[land.biome] & ~land.wet
        fit &= land.height + self.placing.headroom < self.wild.height
        if fit.any(axis=1).sum() < SHORTEST:
            return []
        fit &= ~self.taken(x, y)
        fit &= (
            np.maximum(*(np.abs(a - at) for a, at in zip((x, y), self.wild.spawn(), strict=False)))
            > 96
        )
        below_crest = spread(spread(land.height)) - land.height
        hilly = np.minimum(spread(spread(land.height)) + spread(spread(-land.height)), 24)
        _, path = cheapest(UNFIT * ~fit + 7 * below_crest + 8 * (24 - hilly), land.height, 1)
        places = np.arange(len(path)), path
        sound = fit[places] & (np.abs(np.diff(land.height[places], prepend=0)) <= STEEPEST)
        runs = np.flatnonzero(np.diff(np.r_[False, sound, False])).reshape(-1, 2).tolist()
        first, last = max(runs, key=lambda run: run[1] - run[0], default=(0, 0))
        if last - first < SHORTEST:
            return []
        line = refine(across[places][first:last].astype(np.float32), SURVEY, 0).astype(np.intp)
        pace = _pace(len(line))
        pace += np.roll(pace, LEVEL_ROWS) * np.roll(pace, -LEVEL_ROWS) < pace  # and it catches up
        rows = np.minimum(np.cumsum(pace), len(line) - 1)
        return [Course(turns, along.item(first, 0), smoothed(line, 5)[rows])]

    def _works(self, course: Course) -> Works:
        land = self.real(course, np.array([0, -2, 2, -TOWER - 1])[:, None])
        ground = np.maximum(land.height, land.water)
        wanted = grounds.raised(smoothed(ground[:3].max(axis=0), 3) + TALL, 2)
        levels = grounds.graded(wanted, _pace(len(wanted)))
        style = self.prevailing_style(course)
        names = self.country.drafter.content.styles[style].names
        name = Chooser(self.wild.seed, course.start).name(names)
        return Works(levels, [ground.item(3, row) for row in _towers(len(levels))], style, name)

    def _profile(self, course: Course, step: int) -> Profile:
        """Every other cell is a merlon, and a tower is about as broad as it really is."""
        across, along, towers = course.offsets, course.along, _towers(len(course.offsets))
        rises = TALL + 2 + 2 * (along // step % 2)  # to the parapet's top, over uneven ground
        dx, dy = (each.ravel() for each in np.meshgrid(*[[0, step * (step <= TOWER)]] * 2))
        across = np.r_[across, (across[towers, None] + dx - dx.max() // 2).ravel()]
        along = np.r_[along, (along[towers, None] + dy - dy.max() // 2).ravel()]
        rises = np.r_[rises, [TALL + 2 * TOWER_TALL] * (len(along) - len(rises))]
        wall = self.country.drafter.choices(self.prevailing_style(course), "{wall}", 0)
        return Profile(across, along, rises, wall.item(0))

    def _style(self, course: Course, local: str | None) -> str:
        return self.works(course).style

    def _build(self, course: Course, m: Mason) -> Structure | None:
        works, (x, y, rows, outside) = self.works(course), course.stretch(m, 1)
        levels, ground = works.levels, m.ground(x, y)
        level, way, edge, body = levels[rows], outside == 0, outside == 1, outside < 2
        ahead, behind = (levels[(rows + by).clip(0, len(levels) - 1)] for by in (1, -1))
        foot, parapet = (
            np.minimum(ground, level) - FOOTING,
            np.maximum(level, np.maximum(ahead, behind)),
        )
        m.columns(x[body], y[body], level[body], np.maximum(ground, level)[body] + 3, "air")
        m.columns(x[body], y[body], foot[body], level[body], "{wall}")
        m.columns(x[edge], y[edge], foot[edge], np.minimum(ground + 2, level)[edge], "{base}")
        m.columns(x[edge], y[edge], level[edge], (parapet + 1 + y % 2)[edge], "{wall}")
        m.cells(x[way], y[way], level[way] - 1, "{paving}")
        for facing, beside in ((0, behind), (2, ahead)):
            steps = way & (beside > level)
            m.cells(x[steps], y[steps], level[steps], f"{{stair}}[facing={facing}]")
        m.clear(x[body], y[body])
        towers = _towers(len(levels))
        frames = [m.at(course.offsets.item(r), course.start + r, levels.item(r)) for r in towers]
        for row, door, frame in zip(towers, works.doors, frames, strict=True):
            if frame.holds(0, 0, -TOWER - 5):
                frame.rng = Chooser(self.wild.seed, course.start + row)
                _tower(frame, door - levels.item(row))
        chief = frames[len(frames) // 2]
        return chief.finish((0, 0, 0), works.name) if m.plot.begun else None


def _tower(m: Mason, door: int) -> None:
    """The wall's walk passes through it. A ladder joins its door, that walk and its top."""
    roofed, guarded, stocked = (m.rng.share() < share for share in (0.5, 0.5, 0.6))
    x, y = grid(-TOWER, -TOWER, TOWER, TOWER)
    rim, door = np.maximum(np.abs(x), np.abs(y)) == TOWER, min(door, 0)
    m.columns(x, y, np.minimum(m.ground(x, y), door) - FOOTING, TOWER_TALL, "{wall}")
    m.columns(x, y, np.minimum(m.ground(x, y), door) - FOOTING, door + 2 * (door < -2), "{base}")
    m.columns(x, y, TOWER_TALL, np.maximum(m.ground(x, y), TOWER_TALL) + 3, "air")
    m.cells(x, y, TOWER_TALL - 1, "{paving}")
    m.cells(x[rim], y[rim], TOWER_TALL - 1, "{base}")
    m.columns(x[rim], y[rim], TOWER_TALL, TOWER_TALL + 1 + (x + y + 1)[rim] % 2, "{wall}")
    m.fill((1 - TOWER, 1 - TOWER, 0), (TOWER - 1, TOWER - 1, 3), "indoors")
    m.fill((-1, -TOWER, 0), (1, TOWER, 2), "air")
    for along in (-2, 0, 2):
        m.fill((-TOWER, along, 1), (TOWER, along, 2), "air")
    m.fill((-TOWER - 1, 1, door), (2 - TOWER, 1, door + 1), "air")
    m.put(-TOWER - 1, 1, door - 1, "{base}")
    m.fill((-2, 2, 0), (-2, 2, 3), "{wall}")
    m.fill((-2, 1, door), (-2, 1, TOWER_TALL - 1), "ladder[facing=2]")
    m.put(-TOWER - 1, 1, door + 3, "{lantern}")
    m.put(-TOWER - 1, 1, door + 4, "{rail}")
    m.put(0, 0, 3, "{lantern}")
    m.put(3, 3, 0, "armoury_coffer[facing=1]" if stocked else "old_urn")
    m.put(3, -3, 0, "stele[facing=1]")
    top = m.at(z=TOWER_TALL)
    if roofed:
        halls.pavilion(top, "square", 3)
    else:
        top.fill((0, -1, 0), (2, 1, 0), "{base}")
        top.put(1, 0, 1, "hay_bale")
    top.put(1, 0, 0 if roofed else 2, "beacon_fire")
    if guarded and m.holds(2, 0):
        m.mark("guard", 2, 0, 0)
    m.clear(x, y)
