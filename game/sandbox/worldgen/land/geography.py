"""The broad shape of the continents: coasts, ranges, climate, and where each landform lies.

Levels here count from the sea, in a world 384 high.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.land.landforms import LANDFORMS
from game.sandbox.worldgen.noise import Fields, Octaves, chance, ramp

FIELDS: Mapping[str, Octaves] = {
    "land": ((6400, 1), (2100, 0.3), (800, 0.07)),
    "coast": ((380, 1), (100, 0.3)),
    "crest": ((3300, 1), (900, 0.13)),  # a range runs where this is zero
    "uplift": ((2200, 1),),
    "sway_x": ((1100, 115), (330, 28)),  # landforms are discs in a plane that these two distort
    "sway_y": ((1100, 115), (330, 28)),
    "warmth": ((5600, 1), (900, 0.13), (120, 0.02)),
    "wetness": ((3200, 1), (680, 0.24), (110, 0.025)),
    "bend_x": ((190, 22), (58, 4.5)),  # rivers are straight in one that these distort
    "bend_y": ((190, 22), (58, 4.5)),
    "hills": ((170, 1), (56, 0.3), (20, 0.08)),
    "ridge": ((240, 1), (84, 0.3), (30, 0.09)),
    "knolls": ((66, 1), (22, 0.24)),
    "rubble": ((11, 1),),
}
BROAD, CLIMATE = 6, 8  # how many of the first fields settle the floor, and the climate too
REGION = 1024  # each region has room for one landform
RADII = (330, 500)
NO_LANDFORM = len(LANDFORMS)
_FORMS = list(LANDFORMS.values())
_LIFTS, _BOWLS, _RAINS = np.array([(f.lift, f.bowl, f.rain) for f in _FORMS] + [(0, 0, 0)]).T
_CLIMATES = np.array([form.climate for form in _FORMS]).T[:, :, None, None]
_SETTINGS = ("sea", "coast", "inland", "range")
_SUITS = np.array([[setting in form.settings for setting in _SETTINGS] for form in _FORMS])
_ODDS = np.array([form.odds for form in _FORMS])[:, None, None]


class Regions(NamedTuple):
    """Each array is [row, column]."""

    x: Array  # the middle
    y: Array
    wide: Array  # the radii
    long: Array
    landform: Array
    level: Array  # of the lowland there


class Lie(NamedTuple):
    """What the land is like at some points, before any valley is cut."""

    floor: Array  # the level of its valleys, down which rivers run
    shore: Array  # positive inland
    mountain: Array  # 0 to 1
    landform: Array
    inward: Array  # from 0 at the landform's rim, and beyond, to 1 at its middle
    rain: Array
    lowland: Array  # its region's level


def _lowland(field: Mapping[str, Array]) -> tuple[Array, Array, Array]:
    shore = field["land"] + 0.26 + 0.03 * field["coast"]
    depth = (
        5 * ramp(-shore, 0, 0.025) + 17 * ramp(-shore, 0.02, 0.15) + 24 * ramp(-shore, 0.17, 0.45)
    )
    mountain = np.maximum(0, 1 - np.abs(field["crest"]) * 2.8)
    mountain *= ramp(shore, 0.02, 0.24) * ramp(field["uplift"], -0.7, -0.05)
    return 14 * shore - depth, shore, mountain


class Geography:
    def __init__(self, fields: Fields, seed: int) -> None:
        self.fields, self._seed = fields, seed
        self.regions = lru_cache(256)(self._regions)

    def _regions(self, columns: range, rows: range) -> Regions:
        """Of the landforms that suit the place, the one whose climate is about the nearest."""
        column, row = np.meshgrid(columns, rows)
        rolls = [chance(self._seed + 11 + n, column, row) for n in range(4)]
        wide, long = (RADII[0] + (RADII[1] - RADII[0]) * roll for roll in rolls[:2])
        x = (column + 0.5 + row % 2 / 2) * REGION + (REGION - 2 * wide) * (rolls[2] - 0.5)
        y = (row + 0.5) * REGION + (REGION - 2 * long) * (rolls[3] - 0.5)
        field = self.fields.at(x, y, CLIMATE)
        level, shore, mountain = _lowland(field)
        setting = np.where(shore < 0.08, shore >= -0.08, 2 + (mountain > 0.4))
        colder, drier = field["warmth"] - _CLIMATES[0], field["wetness"] - _CLIMATES[1]
        misfit = colder * colder + drier * drier
        draws = np.array([chance(self._seed + 20 + n, column, row) for n in range(NO_LANDFORM)])
        misfit += 0.2 * draws + 9 * (~_SUITS[:, setting] | (draws > _ODDS))
        landform = np.where(misfit.min(axis=0) < 0.42, misfit.argmin(axis=0), NO_LANDFORM)
        return Regions(x, y, wide, long, landform, np.maximum(level, 2) + 30 * mountain * mountain)

    def lie(self, x: Array, y: Array, field: Mapping[str, Array]) -> Lie:
        x, y = x + field["sway_x"], y + field["sway_y"]
        row = np.floor(y / REGION).astype(np.intp)
        column = np.floor(x / REGION - row % 2 / 2).astype(np.intp)  # rows are staggered
        left, near = int(column.min()), int(row.min())
        regions = self.regions(range(left, column.max() + 1), range(near, row.max() + 1))
        index = (row - near) * regions.x.shape[1] + column - left
        here = Regions(*(each.take(index) for each in regions))
        dx, dy, landform, level = (x - here.x) / here.wide, (y - here.y) / here.long, *here[-2:]
        inward = np.maximum(0, 1 - np.sqrt(dx * dx + dy * dy)) * (landform != NO_LANDFORM)
        floor, shore, mountain = _lowland(field)
        mountain = mountain * (1 - ramp(inward, 0, 0.45))
        floor = floor + 100 * mountain * mountain
        # A landform's floor is a table, which may dip or rise towards its middle.
        table = level + _LIFTS[landform] - _BOWLS[landform] * inward
        floor = floor + (table - floor) * ramp(inward, 0.02, 0.42)
        rain = _RAINS[landform] * (inward > 0.3)
        return Lie(floor, shore, mountain, landform, inward, rain, level)
