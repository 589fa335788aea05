"""Where a world begins: on kind, open ground, facing a landform."""

import itertools
import math

import numpy as np

from game.sandbox.content.nature import Role
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.land.geography import REGION, Geography
from game.sandbox.worldgen.land.relief import ROLES
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.terrain import BATCH

LANDMARKS: tuple[Role, ...] = ("karst", "granite", "danxia")
NEAREST, FURTHEST = 3, 6  # batches to what is seen; the default view reaches 8
GRANDEST = 14  # blocks up in a batch; steeper than that, its top is out of the picture
TRIES = 24  # in one region
RAY = np.arange(2, 14)


def find_start(terrain: Overworld, geography: Geography) -> tuple[Cell, float]:
    """The place, and the heading in degrees."""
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


def _start_by(terrain: Overworld, x: int, y: int) -> tuple[Cell, float] | None:
    """The middles of batches are tried, those with the grandest view first."""
    count = REGION // BATCH
    left, near = ((at - REGION // 2) // BATCH * BATCH + BATCH // 2 for at in (x, y))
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
        x, y = left + int(columns[n]) * BATCH, near + int(rows[n]) * BATCH
        between = [(rows[n] + north * k // 8, columns[n] + east * k // 8) for k in (2, 4)]
        sight = [land.height[rows[n], columns[n]] + score[n] * k * 0.4 for k in (1, 2)]
        if any(land.height[at] > most for at, most in zip(between, sight, strict=True)):
            continue
        volume = terrain.generate(x - BATCH // 2, y - BATCH // 2, built=False)
        if cell := terrain.good_start(x, y, volume):
            length = max(abs(east), abs(north))
            above = volume[cell[2] + 2 :, 16 + RAY * north // length, 16 + RAY * east // length]
            if (above == AIR).all():
                return cell, round(math.degrees(math.atan2(-east, north)))
    return None
