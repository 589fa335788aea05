"""Which of a tile's quads are worth drawing from where the eye is.

A cut keeps some leeway, so it holds while the eye moves a little. Tiles differ in how much, so that
moving never makes them all due in one frame.
"""

import math
from typing import NamedTuple

import numpy as np

from game.sandbox.client.meshing.looks import ANY_SIDE, Pass
from game.sandbox.client.meshing.mesher import SIDES, Mesh
from game.sandbox.voxels.arrays import DOWN, UP, Array
from game.sandbox.voxels.tiles import Tile

SIGHT_STEP = 2  # blocks that the eye moves before cuts are looked at again
FOG_LEEWAY = 14  # blocks of land kept beyond the end of the fog


class Sight(NamedTuple):
    eye: tuple[float, float, float]
    view: float
    whole_within: float  # nearer tiles keep every face, as those that cast shadows must
    mirrored: bool  # the water's mirror sees what faces down
    plants_within: float
    lace_within: float  # beyond it, mipmaps have closed the holes in leaves


class Cut(NamedTuple):
    sides: tuple[int, ...]
    level: float  # the eye's height, give or take `leeway`
    leeway: float
    around: tuple[float, float] | None  # where the eye is, if the fog's end runs through the tile
    plants: bool
    lacy: bool


def cut_for(tile: Tile, sight: Sight, lids: list[int], old: Cut | None) -> Cut:
    """A face can be seen only from the side it faces, so about half can be left out."""
    (x, y, z), (left, near), span = sight.eye, tile.corner, tile.span
    distance, stagger = tile.distance(x, y), (tile.column + 2 * tile.row) % 5
    slack = math.inf if distance < sight.whole_within else SIGHT_STEP
    faced = (x - left, left + span - x, y - near, near + span - y)
    sides = (*(side for side in range(4) if faced[side] > -slack), UP, DOWN, ANY_SIDE, *lids)
    leeway = math.inf if sight.mirrored else slack + 2 + stagger
    if old and old.leeway == leeway and abs(old.level - z) <= leeway - SIGHT_STEP:
        z = old.level
    around = (x, y) if slack < math.inf and distance + 1.5 * span > sight.view else None
    if around and old and old.around and math.dist(old.around, around) < FOG_LEEWAY - 3 - stagger:
        around = old.around
    distance -= 2 * SIGHT_STEP
    return Cut(
        sides, z, leeway, around, distance < sight.plants_within, distance < sight.lace_within
    )


def kept_quads(tile: Tile, mesh: Mesh, cut: Cut, view: float) -> dict[Pass, Array]:
    """By the pass that draws them. A distant tile has only SOLID and WATER."""
    parts: dict[Pass, list[Array]] = {}
    for kind in (Pass.LEAVES, Pass.SOLID, Pass.CUTOUT, Pass.WATER, *[Pass.PLANT] * cut.plants):
        drawn_as = Pass.CUTOUT if kind is Pass.LEAVES else kind
        if drawn_as is Pass.CUTOUT and (tile.level or (kind is Pass.LEAVES and not cut.lacy)):
            drawn_as = Pass.SOLID
        for side in cut.sides:
            start, end = mesh.starts[kind * SIDES + side : kind * SIDES + side + 2]
            if end == start:
                continue
            quads = mesh.vertices[start:end]
            if side in (UP, DOWN):
                above = (quads[:, 0, 0] >> 20) / 16 + mesh.base - cut.level
                quads = quads.compress((above if side == UP else -above) < cut.leeway, axis=0)
            parts.setdefault(drawn_as, []).append(quads)
    kept = {kind: np.concatenate(pieces) for kind, pieces in parts.items()}
    if cut.around:
        kept = {kind: _within(q, tile, cut.around, view + FOG_LEEWAY) for kind, q in kept.items()}
    return {kind: quads for kind, quads in kept.items() if len(quads)}


def _within(quads: Array, tile: Tile, eye: tuple[float, float], reach: float) -> Array:
    unit, squares = (1 << tile.level) / 16, np.zeros(len(quads), np.float32)
    for shift, start, middle in zip((0, 10), tile.corner, eye, strict=True):
        ends = (quads[:, ::2, 0].T >> shift & 1023).astype(np.float32) - (middle - start) / unit
        squares += np.clip(0, ends.min(axis=0), ends.max(axis=0)) ** 2
    return quads.compress(squares < (reach / unit) ** 2, axis=0)
