"""Simplex noise and hashes on whole arrays.

Only integer arithmetic and single IEEE operations are used: no matrix products, no `sin` or `pow`.
A seed therefore gives the same bits on every processor.
"""

import itertools
import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from game.engine.turns import give_way
from game.sandbox.voxels.arrays import Array

# Towards the middles of a cube's twelve edges.
GRADIENTS = np.array(
    [(x, y, 0) for y in (1, -1) for x in (1, -1)]
    + [(x, 0, z) for z in (1, -1) for x in (1, -1)]
    + [(0, y, z) for z in (1, -1) for y in (1, -1)],
    np.float32,
)
LATTICE = 4  # blocks between noise samples
Octaves = Sequence[tuple[float, float]]  # wavelength in blocks, and weight
SKEW_2D, UNSKEW_2D = (math.sqrt(3) - 1) / 2, (3 - math.sqrt(3)) / 6
SKEW_3D, UNSKEW_3D = 1 / 3, 1 / 6
SIDE = 257  # corners along the 256 cells after which noise repeats


def scramble(seed: int, x: ArrayLike, y: ArrayLike = 0) -> Array:
    """A well-mixed non-negative 31-bit number for each pair of integers."""
    across = np.array(x, np.int64, ndmin=1).view(np.uint64)
    along = np.array(y, np.int64, ndmin=1).view(np.uint64)
    across *= 0x9E3779B97F4A7C15
    along *= 0xC2B2AE3D27D4EB4F
    along += int(seed) * 0xD6E8FEB86659FD93 % 2**64
    bits: Array = across + along
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits ^= bits >> shift
        bits *= factor
    bits >>= 33
    return bits.view(np.int64)


def chance(seed: int, x: ArrayLike, y: ArrayLike = 0) -> Array:
    """The same, as a number from 0 up to 1."""
    return scramble(seed, x, y) / 2**31


def ramp(value: Array, start: float, end: float) -> Array:
    """0 at `start`, rising smoothly to 1 at `end`."""
    share = ((value - start) * (1 / (end - start))).clip(0, 1)
    smooth: Array = share * share * (3 - 2 * share)
    return smooth


def refine(lattice: Array, factor: int, axis: int) -> Array:
    """Interpolate `factor` samples for each interval along an axis."""
    if factor == 1:
        return np.delete(lattice, -1, axis)
    lead = (slice(None),) * axis
    low, high = lattice[(*lead, slice(None, -1), None)], lattice[(*lead, slice(1, None), None)]
    shares = np.arange(factor, dtype=np.float32) / np.float32(factor)
    if axis == lattice.ndim - 1:  # NumPy is slow along so short a last axis
        low = low.copy()
        steps = low + (high - low) * shares.reshape(-1, *[1] * low.ndim)
        return np.concatenate(list(steps), axis=-1).reshape(*lattice.shape[:axis], -1)
    fine: Array = low + (high - low) * shares.reshape(-1, *[1] * (lattice.ndim - axis - 1))
    return fine.reshape(*lattice.shape[:axis], -1, *lattice.shape[axis + 1 :])


class Simplex:
    """Perlin's simplex noise, between -1 and 1, for a permutation of 0 to 255."""

    def __init__(self, permutation: ArrayLike) -> None:
        self._table = np.tile(np.asarray(permutation, np.intp), 3)
        self._gradients = [np.ascontiguousarray(axis) for axis in GRADIENTS[self._table % 12].T]

    @classmethod
    def seeded(cls, seed: int) -> "Simplex":
        return cls(np.argsort(scramble(seed, np.arange(256)), kind="stable"))

    def plane(self, x: Array, y: Array) -> Array:
        """Most of the land's time goes here, so it has a table of its own, and works in place."""
        (column, row), (x, y) = self._locate((x, y), SKEW_2D, UNSKEW_2D)
        first, east = row * SIDE + column, x > y
        total = self._corner(first, x.copy(), y.copy())
        middle = first + SIDE - (SIDE - 1) * east
        total += self._corner(middle, x - east + UNSKEW_2D, y - ~east + UNSKEW_2D)
        total += self._corner(first + (SIDE + 1), x - 1 + 2 * UNSKEW_2D, y - 1 + 2 * UNSKEW_2D)
        total *= 70
        return total

    @cached_property
    def _plane_gradients(self) -> list[Array]:
        index = (self._table[:SIDE, None] + np.arange(SIDE)).ravel()
        return [axis[index] for axis in self._gradients[:2]]

    def _corner(self, index: Array, x: Array, y: Array) -> Array:
        """What one corner adds at these offsets, which are used up."""
        weight: Array = 0.5 - x * x
        weight -= y * y
        weight = weight.clip(0, 1)
        weight *= weight
        weight *= weight
        x *= self._plane_gradients[0].take(index)
        y *= self._plane_gradients[1].take(index)
        x += y
        weight *= x
        return weight

    def space(self, x: Array, y: Array, z: Array) -> Array:
        cell, (x, y, z) = self._locate((x, y, z), SKEW_3D, UNSKEW_3D)
        xy, yz, xz = x >= y, y >= z, x >= z
        first, second = (xy & xz, ~xy & yz, ~xz & ~yz), (xy | xz, ~xy | yz, ~xz | ~yz)
        return 32 * self._sum(cell, (x, y, z), [(0, 0, 0), first, second, (1, 1, 1)])

    @staticmethod
    def _locate(
        point: tuple[Array, ...], skew: float, unskew: float
    ) -> tuple[list[Array], list[Array]]:
        """Each point's cell and its offset there. Doubles up to here keep far land exact."""
        shift = sum(point[1:], point[0]) * skew
        cell = [np.floor(axis + shift) for axis in point]
        back = sum(cell[1:], cell[0]) * unskew
        offsets = [
            (axis - at + back).astype(np.float32) for axis, at in zip(point, cell, strict=True)
        ]
        return [at.astype(np.intp) & 255 for at in cell], offsets

    def _sum(
        self,
        cell: list[Array],
        offsets: tuple[Array, ...],
        corners: list[tuple[Any, ...]],
    ) -> Array:
        total = np.zeros_like(offsets[0])
        for number, corner in enumerate(corners):
            index = cell[-1] + corner[-1]
            for at, step in zip(cell[-2::-1], corner[-2::-1], strict=True):
                index = self._table.take(index) + at + step
            weight: Any = 0.6
            slope: Any = 0
            for offset, step, gradient in zip(offsets, corner, self._gradients, strict=False):
                away = offset - step + number * UNSKEW_3D
                weight = weight - away * away
                slope = slope + gradient.take(index) * away
            weight = np.maximum(weight, 0)
            weight *= weight
            total += weight * weight * slope
        return total


class Fields:
    """Named sums of octaves, all of which are evaluated in one call."""

    def __init__(self, noise: Simplex, fields: Mapping[str, Octaves]) -> None:
        self._noise, self._counts = noise, [(name, len(each)) for name, each in fields.items()]
        octaves = [octave for field in fields.values() for octave in field]
        self._wavelengths, weights = np.array(octaves).T[:, :, None, None]
        self._weights = weights.astype(np.float32)
        self._shifts = 37.7 * np.arange(len(octaves))[:, None, None]

    def at(self, x: Array, y: Array, first: int | None = None) -> dict[str, Array]:
        """All the fields, or the first few, at points laid out in two dimensions."""
        counts = self._counts[:first]
        used = slice(sum(count for _, count in counts))
        lengths, shifts = self._wavelengths[used], self._shifts[used]
        give_way()
        values = self._noise.plane(x / lengths + shifts, y / lengths - 0.6 * shifts)
        octaves = iter(values * self._weights[used])
        return {
            name: sum(itertools.islice(octaves, count - 1), next(octaves)) for name, count in counts
        }
