"""The room that a model takes up. Snouts, tails and wings reach well outside a creature's body."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.sandbox.voxels.body import Vector, direction
from game.sandbox.voxels.shapes import Box
from models_procedural.sandbox.creatures.rig import Model, build

THICKNESS = 0.5  # blocks


class Slice(NamedTuple):
    ahead: float
    half_width: float
    bottom: float
    top: float


class Outline:
    """A model at rest, as slices from its tail to its nose."""

    def __init__(self, model: Model) -> None:
        quads = build(model)[0][..., :3]
        low, high = quads.min(axis=1), quads.max(axis=1)
        self.reach = float(np.hypot(quads[..., 0], quads[..., 1]).max())
        self._slices = []
        for start in np.arange(low[:, 1].min(), high[:, 1].max(), THICKNESS).tolist():
            part = quads[(low[:, 1] <= start + THICKNESS) & (high[:, 1] >= start)]
            if len(part):
                sizes = abs(part[..., 0]).max(), part[..., 2].min(), part[..., 2].max()
                self._slices.append(Slice(start + THICKNESS / 2, *map(float, sizes)))

    def boxes(self, feet: Vector, heading: float, scale: float, margin: float) -> Iterator[Box]:
        """Boxes do not turn, so a wide slice becomes a row of narrow ones."""
        dx, dy, _ = direction(heading)
        half = scale * THICKNESS / 2 * (abs(dx) + abs(dy)) + margin
        for ahead, half_width, bottom, top in self._slices:
            low, high = feet[2] + scale * bottom - margin, feet[2] + scale * top + margin
            count = math.ceil(2 * half_width / THICKNESS)
            for number in range(count):
                aside = THICKNESS * (number - (count - 1) / 2)
                x = feet[0] + scale * (ahead * dx + aside * dy)
                y = feet[1] + scale * (ahead * dy - aside * dx)
                yield x - half, y - half, low, x + half, y + half, high
