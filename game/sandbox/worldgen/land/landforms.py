"""Landforms: what each adds to the floor of its region, in a world 384 high."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import msgspec
import numpy as np

from game.sandbox.content.nature import Role
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.noise import ramp, scramble

CRATER = 0.87  # how far inward a volcano's rim is


class Spot(msgspec.Struct):
    """Columns in a landform's region, each array as [y, x]."""

    seed: int
    x: Array
    y: Array
    field: Mapping[str, Array]
    inward: Array


class Landform(NamedTuple):
    relief: Callable[[Spot], Array]
    climate: tuple[float, float]  # the warmth and wetness that suit it best
    settings: tuple[str, ...]  # of sea, coast, inland and range
    gorge: float  # blocks in which a valley's side reaches the full relief
    lift: float = 0  # of its floor
    bowl: float = 0  # how much lower its floor is in the middle
    rain: float = 0  # at some of its nodes, besides the 1 that each has
    odds: float = 0.7  # that it may stand where it suits
    steep: float = 3.4  # the rise over two blocks at which rock shows


def _peaks(spot: Spot, size: int, salt: int) -> tuple[Array, Array]:
    """One knob in each square of this size: from 1 at its heart to 0, and how tall it is."""
    x, y = spot.x + size / 170 * spot.field["bend_x"], spot.y + size / 170 * spot.field["bend_y"]
    x, y = (0.8 * x + 0.6 * y) / size + 0.37 * salt, (0.8 * y - 0.6 * x) / size + 0.61 * salt
    row = np.floor(y)
    x = x + row % 2 / 2
    column = np.floor(x)
    hashes = scramble(spot.seed + 60 + salt, column, row)
    radius = 0.3 + (hashes & 63) / 63 * 0.2
    dx = x - column - radius - (hashes >> 6 & 63) / 63 * (1 - 2 * radius)
    dy = y - row - radius - (hashes >> 12 & 63) / 63 * (1 - 2 * radius)
    worn = 0.07 * (1 + spot.field["rubble"]) + 0.08 * (1 + spot.field["knolls"])
    heart = np.maximum(0, 1 - (dx * dx + dy * dy) / (radius * radius) - np.maximum(worn, 0))
    return heart, (hashes >> 18 & 255) / 255


def _karst(spot: Spot) -> Array:
    relief = 0 * spot.inward
    for size, tallest, salt in ((76, 112, 0), (50, 64, 1)):
        heart, tall = _peaks(spot, size, salt)
        stands = tall > 0.42 + 0.3 * spot.field["coast"]
        tower = (0.62 * np.sqrt(heart) + 0.38 * heart) * (0.15 + 0.85 * tall) * stands
        relief = np.maximum(relief, tallest * tower)
    return relief + 1.5 + 1.5 * spot.field["hills"]


def _danxia(spot: Spot) -> Array:
    """Mesas in three tiers, each a scree, a cliff and a domed top."""
    field = spot.field
    mass = 0.75 * field["hills"] + 0.3 * field["knolls"] + 0.015 * field["rubble"]
    relief = 2 + 10 * ramp(mass, -0.35, 0.05)
    for foot, cliff in ((-0.02, 30), (0.3, 26), (0.56, 20)):
        relief += cliff * ramp(mass, foot, foot + 0.07) + 5 * ramp(mass, foot + 0.05, foot + 0.3)
    return relief


def _granite(spot: Spot) -> Array:
    crest = np.maximum(0, 1 - np.abs(spot.field["ridge"]))
    mass, spires = 52 * crest * crest, 0 * crest
    for size, tallest, salt in ((150, 112, 2), (62, 62, 3), (30, 24, 4)):
        heart, tall = _peaks(spot, size, salt)
        spire = tallest * np.sqrt(heart) * (0.35 + 0.65 * tall)
        spires = np.maximum(spires, spire) + 0.25 * np.minimum(spires, spire)
    return mass + spires * (0.55 + 0.45 * crest)


def _rounded_hills(spot: Spot) -> Array:
    """Smooth, so that terraces and hedges can follow their contours."""
    heart, tall = _peaks(spot, 230, 5)
    return 6 + 38 * ramp(spot.field["coast"], -0.9, 0.9) + (18 + 26 * tall) * heart * heart


def _loess(spot: Spot) -> Array:
    """A table, cut by ravines with gullies off them."""
    field = spot.field
    ravine = ramp(np.abs(field["ridge"]), 0.05, 0.26)
    reach = 1 - ramp(np.abs(field["ridge"]), 0.25, 0.95)
    gully = 1 - 0.75 * reach * (1 - ramp(np.abs(field["knolls"]), 0.03, 0.3))
    return 3 + (38 + 5 * field["hills"]) * ravine * gully


def _dunes(spot: Spot) -> Array:
    """A long windward slope, a sharp crest, and a short slip face."""
    field = spot.field
    phase = (0.8 * spot.x + 0.6 * spot.y + 1.5 * field["bend_x"] + 14 * field["hills"]) / 84 % 1
    profile = np.minimum(phase / 0.7, (1 - phase) / 0.3)
    return 2 + profile * (0.5 + 0.5 * profile) * (27 + 12 * field["coast"])


def _plateau(spot: Spot) -> Array:
    rim = ramp(spot.inward, 0.2, 0.36) * (1 - ramp(spot.inward, 0.36, 0.56))
    crest = np.maximum(0, 1 - np.abs(spot.field["ridge"]))
    return 3 + 3 * spot.field["hills"] + 62 * rim * crest * crest


def _glacier(spot: Spot) -> Array:
    crest = np.maximum(0, 1 - np.abs(spot.field["ridge"]))
    return (40 + 105 * spot.inward) * crest * crest * crest + 2 * spot.field["rubble"]


def _volcano(spot: Spot) -> Array:
    """A concave cone, furrowed by rain, with a crater."""
    rise = np.minimum(spot.inward / CRATER, 1)
    furrows = 9 * np.abs(spot.field["knolls"]) * rise * (1.15 - rise) * 3
    cone = 104 * rise * rise * rise + furrows + 2 * spot.field["rubble"] * rise
    return cone - 34 * ramp(spot.inward, CRATER, CRATER + 0.05)


def _islands(spot: Spot) -> Array:
    relief = 2 * spot.field["knolls"]
    for size, tallest, salt in ((190, 44, 6), (96, 20, 7)):
        heart, tall = _peaks(spot, size, salt)
        isle = 11 * ramp(heart, 0, 0.45) + tallest * tall * tall * ramp(heart, 0.35, 1)
        relief = np.maximum(relief, isle * (tall > 0.4))
    return relief


def _hollow(spot: Spot) -> Array:
    rim = ramp(spot.inward, 0.2, 0.42) * (1 - ramp(spot.inward, 0.42, 0.54))
    return 4 + 3 * spot.field["knolls"] + rim * (38 + 22 * spot.field["hills"])


LOW, HIGH = ("inland",), ("inland", "range")
LANDFORMS: dict[Role, Landform] = {
    "karst": Landform(_karst, (0.3, 0.25), ("inland", "coast"), 16, bowl=-2, rain=14, steep=99),
    "danxia": Landform(_danxia, (0.3, -0.16), LOW, 15, lift=6, bowl=-10, rain=5, steep=2.4),
    "granite": Landform(_granite, (-0.02, 0.08), HIGH, 34, lift=36, bowl=-20, rain=5, steep=4.6),
    "terraces": Landform(_rounded_hills, (0.36, 0.42), LOW, 88, bowl=-14, steep=99),
    "tea": Landform(_rounded_hills, (0.1, 0.2), LOW, 80, bowl=-10, steep=99),
    "loess": Landform(_loess, (-0.12, -0.38), LOW, 26, lift=4, bowl=-8, steep=2.6),
    "dunes": Landform(_dunes, (0.7, -0.5), ("inland", "coast"), 36, lift=12, bowl=12, steep=99),
    "plateau": Landform(_plateau, (-0.36, -0.36), HIGH, 44, lift=108, bowl=16, rain=3),
    "glacier": Landform(_glacier, (-0.72, 0.05), HIGH, 70, lift=24, bowl=-80, steep=5.6),
    "volcano": Landform(_volcano, (-0.3, 0.3), ("sea", "coast", "inland"), 30, bowl=-70, odds=0.09),
    "island": Landform(_islands, (0.45, 0.0), ("sea",), 88, lift=-11),
    "strange": Landform(_hollow, (-0.05, 0.55), LOW, 30, lift=8, bowl=6, odds=0.4),
}
