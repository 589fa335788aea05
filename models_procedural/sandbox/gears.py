"""What turns in a machine, in voxels a sixteenth of a block wide."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from models_procedural.voxels import Array, Voxels, speckled, voxel

TIMBER, DARK, BAMBOO, NODE = map(voxel, ("#b0834e", "#6e4a2c", "#9cb85a", "#6f8f40"))
STONE, GROOVE, STEEL, EDGE = map(voxel, ("#a4a8ae", "#7c8088", "#9aa3b0", "#eef2f6"))
RED, COPPER, WATER = map(voxel, ("#c23a30", "#c97a45", "#58a8d8"))
PADDLES = 12


class Gear(NamedTuple):
    build: Callable[[], Voxels]
    pivot: tuple[float, float, float]  # the middle of its block
    sectors: int = 1  # what is built is repeated round the y axis


def _grid(*sides: int) -> tuple[Voxels, Array]:
    """An empty model, and each voxel's place from its middle."""
    places = np.indices(sides) - (np.array(sides)[:, None, None, None] - 1) / 2
    return np.zeros((*sides, 4), np.uint8), places


def _sector(u: Array, v: Array, count: int) -> tuple[Array, Array]:
    """How far out along the nearest of `count` spokes, and how far to its side."""
    step = 2 * np.pi / count
    angle = (np.arctan2(v, u) + step / 2) % step - step / 2
    return np.hypot(u, v) * np.cos(angle), np.hypot(u, v) * np.sin(angle)


def _wheel() -> Voxels:
    """One sector of a noria: spokes, two pairs of rims, a paddle and a bamboo scoop."""
    model, (x, y, z) = _grid(11, 14, 25)
    out, rims = z + 12, abs(abs(y) - 3.5) < 0.1
    model[rims & (x == 0) & (out < 24)] = TIMBER
    model[rims & (abs(x) <= 3) & (out == 11)] = DARK
    model[(abs(abs(y) - 4) < 1) & (abs(out - 18.5) < 1)] = DARK
    model[(abs(y) < 6) & (x == 0) & (out > 18)] = TIMBER
    scoop = (x > 3) & (abs(out - 20.5) < 1)
    model[scoop] = BAMBOO
    model[scoop & (abs(abs(y) - 2.5) < 0.1)] = NODE
    model[scoop & (y > 6)] = WATER
    model[(abs(x) <= 1) & (abs(out - 4) <= 1) & (abs(y) < 5)] = RED
    return speckled(model, 0.03)


def _runner() -> Voxels:
    """The upper millstone, with its eye and the pegs that the gearing turns it by."""
    model, (x, y, z) = _grid(16, 16, 6)
    radius, (out, aside) = np.hypot(x, y), _sector(x, y, 8)
    stone = (radius < 6.4) & (z < 2)
    model[stone] = STONE
    model[stone & (abs(aside) < 0.6)] = GROOVE
    model[stone & (radius > 5.3) & (abs(z + 0.5) < 0.1)] = COPPER
    out, aside = _sector(x, y, 4)
    model[(abs(aside) < 1) & (out > 3) & (out < 8) & (z > 1)] = TIMBER
    model[(radius < 2) & (z > 0)] = 0
    return speckled(model)


def _scythes() -> Voxels:
    model, (x, y, z) = _grid(30, 30, 6)
    radius, (out, aside) = np.hypot(x, y), _sector(x, y, 3)
    model[(abs(aside) < 0.9) & (out < 12) & (abs(z + 0.5) < 0.1)] = TIMBER
    blade = (aside > -1) & (aside < 9) & (radius > 10.5 + 0.32 * aside) & (radius < 14)
    model[blade & (abs(z + 0.5) < 0.1)] = STEEL
    model[blade & (abs(z + 0.5) < 0.1) & (radius < 11.6 + 0.32 * aside)] = EDGE
    model[(radius < 1.6) & (z < 2)] = DARK
    model[(radius < 2.8) & (abs(z) < 1)] = RED
    return speckled(model)


GEARS = {
    "wheel": Gear(_wheel, (5.5, 7, 0.5), PADDLES),
    "mill": Gear(_runner, (8, 8, -2)),
    "reaper": Gear(_scythes, (15, 15, -2)),
}
