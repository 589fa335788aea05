"""Monsters come in four ranks: the deeper, the further from the spawn and the later, the higher."""

import math
import random
from typing import NamedTuple

from game.sandbox.content.nature import HOME_REALM
from game.sandbox.voxels.blocks import Yield
from game.sandbox.voxels.body import Vector
from game.sandbox.world.realm import Realm


class Rank(NamedTuple):
    health: float  # these two are multiples of the kind's own
    damage: float
    rolls: int  # of the kind's drops
    spoils: tuple[Yield, ...]


RANKS = (
    Rank(1.0, 1.0, 1, ()),
    Rank(1.5, 1.3, 2, (Yield("demon_core", chance=0.25),)),
    Rank(2.2, 1.7, 2, (Yield("demon_core"), Yield("coin", (2, 5)))),
    Rank(3.0, 2.2, 3, (Yield("demon_core", (2, 3)), Yield("coin", (5, 9)), Yield("jade"))),
)
HIGHEST = len(RANKS) - 1
# What each of the three adds to the mean rank, at most, and where it does so.
BY_DEPTH = 1.5  # at the bottom of the world
BY_DISTANCE, FURTHEST = 1.2, 3000  # blocks from the spawn
BY_DAYS, LATEST = 1.2, 30
SHELTERED, GRACE_DAYS = 150, 2  # blocks and days that add nothing
BY_DIFFICULTY = {"peaceful": 0.0, "easy": 0.6, "normal": 1.0, "hard": 1.3}


def _share(value: float, start: float, end: float) -> float:
    return max(0.0, min(1.0, (value - start) / (end - start)))


def danger(realm: Realm, point: Vector, spawn: tuple[float, float]) -> float:
    """The mean rank of monsters there."""
    if realm.id != HOME_REALM:
        return 0.0
    sea = realm.terrain.sea
    underground = not realm.land.light(*map(math.floor, point))[0]
    level = (
        BY_DEPTH * _share(sea - point[2], sea / 5, sea) * underground
        + BY_DISTANCE * _share(math.dist(point[:2], spawn), SHELTERED, FURTHEST)
        + BY_DAYS * _share(realm.sky.days, GRACE_DAYS, LATEST)
    )
    return min(HIGHEST, level * BY_DIFFICULTY[realm.options.difficulty])


def roll_rank(level: float, rng: random.Random) -> int:
    """One of the two ranks around that mean."""
    return min(HIGHEST, int(level + rng.random()))
