"""Where a world begins: on kind, open ground, facing a landform."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.sandbox.content.nature import Role
from game.sandbox.voxels.arrays import Array, Cell, tops
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.land.geography import REGION, Geography
from game.sandbox.worldgen.land.relief import ROLES
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.terrain import BATCH, batch_of

LANDMARKS: tuple[Role, ...] = ("karst", "granite", "danxia")
NEAREST, FURTHEST = 3, 6  # batches to what is seen; the default view reaches 8
GRANDEST = 14  # blocks up in a batch; steeper than that, its top is out of the picture
TRIES = 24  # in one region
AT_HAND, CLEAR, VISTA = 9, 9, 56  # blocks


class Start(NamedTuple):
    cell: Cell
    east: int  # the way to the landform
    north: int

    @property
    def heading(self) -> float:
        return round(math.degrees(math.atan2(-self.east, self.north)))


def in_vista(dx: Array, dy: Array, east: int, north: int) -> Array:
    """Whether columns this far from the start are in the meadow that opens towards its view."""
    length = math.sqrt(east * east + north * north)
    ahead, aside = (dx * east + dy * north) / length, np.abs(dx * north - dy * east) / length
    within: Array = (ahead > 0) & (aside < 3 + ahead / 2) & (dx * dx + dy * dy < VISTA * VISTA)
    return within


def find_start(terrain: Overworld, geography: Geography) -> Start:
    for ring in itertools.count(2, 2):
        regions = geography.regions(range(-ring, ring), range(-ring, ring))
        furthest = np.maximum(np.abs(regions.x), np.abs(regions.y))
        fresh = np.isin(regions.landform, list(map(ROLES.index, LANDMARKS))) & (
            furthest > (ring - 3) * REGION
        )
        for _, x, y in sorted(
            zip(furthest[fresh], regions.x[fresh], regions.y[fresh], strict=True)
        ):
            if start := _start_by(terrain, int(x), int(y)):
                return start
    raise AssertionError("the count never ends")


def _start_by(terrain: Overworld, x: int, y: int) -> Start | None:
    """The middles of batches are tried, those with the grandest view first."""
    count = REGION // BATCH
    left, near = (batch_of(at - REGION // 2) + BATCH // 2 for at in (x, y))
    land = terrain.surface(left, near, count, BATCH)
    roles = np.array([biome.role for biome in terrain.biomes.values()])[land.biome]
    rows, columns = np.nonzero((roles == "spawn") & land.fertile)
    dy, dx = np.mgrid[:count, :count][:, None] - np.stack((rows, columns))[:, :, None, None]
    away = np.sqrt(dx * dx + dy * dy + 1e-9)
    rise = (land.height - land.height[rows, columns, None, None] - 12) / away
    grandeur = (
        rise * ((away >= NEAREST) & (away <= FURTHEST) & np.isin(roles, LANDMARKS))
    ).reshape(len(rows), count * count)
    # A slope close by would hide the view, and is no place to build.
    nearby = np.abs(land.height - land.height[rows, columns, None, None]) * (away < 1.5)
    score = np.minimum(grandeur.max(axis=1), GRANDEST) * (
        nearby.max(axis=(1, 2), initial=0) < terrain.height / 40
    )
    for n in np.lexsort((nearby.sum(axis=(1, 2)), -score))[
        : min(TRIES, np.count_nonzero(score > 0))
    ]:
        east, north = (int(each[n].ravel()[grandeur[n].argmax()]) for each in (dx, dy))
        between = [(rows[n] + north * k // 8, columns[n] + east * k // 8) for k in (2, 4)]
        sight = [land.height[rows[n], columns[n]] + score[n] * k * 0.4 for k in (1, 2)]
        if any(land.height[at] > most for at, most in zip(between, sight, strict=True)):
            continue
        x, y = (
            at + int(index[n]) * BATCH - BATCH // 2 for at, index in ((left, columns), (near, rows))
        )
        if cell := _kind_spot(terrain, x, y, east, north):
            return Start(cell, east, north)
    return None


def _kind_spot(terrain: Overworld, x: int, y: int, east: int, north: int) -> Cell | None:
    """In a batch: level, near a tree and berries, and with nothing close in the way of the view."""
    volume, land = terrain.generate(x, y, built=False), terrain.surface(x, y, BATCH)
    row, column = np.mgrid[:BATCH, :BATCH]
    feet, top = volume[land.height, row, column], tops(volume != AIR)
    good = np.zeros_like(land.fertile)
    around = sliding_window_view(land.height, (3, 3))
    good[1:-1, 1:-1] = around.max(axis=(2, 3)) == around.min(axis=(2, 3))
    good &= land.fertile & (top == land.height)
    for wanted in (terrain.trunks, terrain.number("berry_bush")):
        rows, columns = np.nonzero(np.isin(feet, wanted))
        dx, dy = columns - column[..., None], rows - row[..., None]
        away = np.maximum(np.abs(dx), np.abs(dy))
        if wanted is terrain.trunks:  # those in the vista will not grow
            away += BATCH * in_vista(dx, dy, east, north)
        good &= away.min(axis=2, initial=BATCH) <= AT_HAND
    length = max(abs(east), abs(north))
    for aside, pace in itertools.product((-1, 0, 1), range(1, CLEAR)):
        ahead = row + (pace * north + 2 * aside * east) // length
        across = column + (pace * east - 2 * aside * north) // length
        inside = (np.minimum(ahead, across) >= 0) & (np.maximum(ahead, across) < BATCH)
        good &= inside & (top[ahead % BATCH, across % BATCH] <= land.height + 1 + pace // 4)
    for at in np.argwhere(good)[:1].tolist():
        return x + at[1], y + at[0], land.height.item(*at)
    return None
