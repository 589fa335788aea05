"""Which of a tile's quads are worth drawing from where the eye is.

A cut keeps more than can be seen, so it lasts until the eye has moved some way. Tiles differ in how
much more, so that moving seldom makes them all due in one frame.
"""

import weakref
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.sandbox.client.meshing.looks import ANY_SIDE, Pass
from game.sandbox.client.meshing.mesher import GROUPS, SIDES, Mesh
from game.sandbox.client.meshing.occluders import ROOM, ROOMS
from game.sandbox.client.render.sight import RUNS, Sight
from game.sandbox.client.render.tile_view import BROAD, Batch
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.tiles import Tile

ALWAYS, NEVER = 30_000, -30_000  # as limits on a quad's plane
WASTE, TRIFLE = 1.1, 40  # it is cut again when it draws this many times what it should, and more
_RUN_OF = np.array(  # by first and last patch
    [
        next(n for n, (start, size) in enumerate(RUNS) if start <= first and last < start + size)
        for first in range(ROOMS)
        for last in range(ROOMS)
    ],
    np.uint16,
)
_FIELDS = (0, 1023), (10, 1023), (20, 4095)  # shifts and masks of a place's x, y and z
_SHIFTS = np.array([0, 0, 10, 10, 20, 20, *[0] * (SIDES - 6)] * len(Pass), np.uint32)
_SIGNS = np.array([1, -1, 1, -1, 1, -1, *[0] * (SIDES - 6)] * len(Pass), np.int16)


class Style(NamedTuple):
    lids: tuple[int, ...]
    plants: bool
    lacy: bool  # further off, mipmaps have closed the holes in leaves
    whole: bool  # it keeps every face, as a tile that casts shadows must
    mirrored: bool  # the water's mirror sees what faces down
    close: bool = False  # the eye's own light may fall unevenly on a quad wider than a block


class Cut:
    """Of one mesh. Lengths are in sixteenths."""

    def __init__(self, tile: Tile, mesh: Mesh) -> None:
        self._tile, self.mesh = tile, mesh
        self._counts = np.diff(mesh.starts)
        self._drawn: Array | None = None
        self._style: Style | None = None
        self._sight: Callable[[], Sight | None] = lambda: None  # the latest, weakly
        places = mesh.vertices[:, :, 0].T.copy()
        runs = []
        for shift in (0, 10):
            ends = (places[::2] >> shift & 1023).astype(np.int16)  # opposite corners
            start = np.minimum(ends.min(axis=0) // (16 * ROOM), ROOMS - 1)
            end = ((ends.max(axis=0) - 1) // (16 * ROOM)).clip(start, ROOMS - 1)
            runs.append(_RUN_OF.take(start * ROOMS + end))
        self._rectangles = runs[0] * len(RUNS) + runs[1]
        heights = (places >> 20).astype(np.int16) + 16 * mesh.base
        self._tops, self._depths = heights.max(axis=0), -heights.min(axis=0)
        shifts = _SHIFTS.repeat(self._counts)
        planes = np.where(shifts == 20, places[0] >> 20, places[0] >> shifts & 1023)
        self._planes = planes.astype(np.int16) * _SIGNS.repeat(self._counts)

    def _facing(self, sight: Sight, style: Style, spare: float) -> Array:
        """A face can be seen only from the side it faces, so about half can be left out."""
        tile, limits = self._tile, []
        corner, steps = (*tile.corner, self.mesh.base), (1 << tile.level, 1 << tile.level, 1)
        for eye, leeway, start, step in zip(sight.middle, sight.leeway, corner, steps, strict=True):
            limits += [16 * (way * (eye - start) + leeway + spare) / step + 1 for way in (1, -1)]
        if style.whole:
            limits = [ALWAYS] * 6
        elif style.mirrored:
            limits[4:] = ALWAYS, ALWAYS
        limits += [ALWAYS if n == ANY_SIDE or n in style.lids else NEVER for n in range(6, SIDES)]
        groups = np.empty((len(Pass), SIDES), np.int16)
        groups[:] = [min(max(limit, NEVER), ALWAYS) for limit in limits]
        if not style.plants:
            groups[Pass.PLANT] = NEVER
        facing: Array = self._planes < groups.reshape(GROUPS).repeat(self._counts)
        return facing

    def follow(self, sight: Sight, style: Style, bounds: Array) -> bool:
        """`bounds` are the tile's, from `Sight.bounds`. Returns whether the cut has changed."""
        if sight is self._sight() and style == self._style:
            return False
        self._sight = weakref.ref(sight)
        if style.whole:
            bounds = np.full_like(bounds, NEVER)
        lowest, worth, ceiling = bounds.take(self._rectangles, axis=1)
        under, drawn = self._depths >= ceiling, self._drawn if style == self._style else None
        if drawn is not None:
            needed = (self._tops >= lowest) & under & self._facing(sight, style, 0)
            drawn = None if (needed > drawn).any() else drawn
        spare = 2 + (self._tile.column + 2 * self._tile.row) % 5
        kept = (self._tops >= worth) & under & self._facing(sight, style, spare)
        most = WASTE * np.count_nonzero(kept) + TRIFLE
        if drawn is not None and np.count_nonzero(drawn) <= most:
            return False
        self._drawn, self._style = kept, style
        return True

    def passes(self) -> Iterator[tuple[Batch, Array]]:
        """Its quads, by the pass that draws them. A distant tile has only SOLID and WATER."""
        assert self._style and self._drawn is not None
        kept = np.flatnonzero(self._drawn)
        starts = kept.searchsorted(self.mesh.starts[::SIDES]).tolist()
        parts: dict[Pass, list[Array]] = {}
        for kind in (Pass.LEAVES, Pass.SOLID, Pass.CUTOUT, Pass.WATER, Pass.PLANT):
            drawn_as = kind
            if kind is Pass.LEAVES:
                drawn_as = Pass.CUTOUT if self._style.lacy else Pass.SOLID
            if drawn_as is Pass.CUTOUT and self._tile.level:
                drawn_as = Pass.SOLID
            if starts[kind] < starts[kind + 1]:
                parts.setdefault(drawn_as, []).append(kept[starts[kind] : starts[kind + 1]])
        for kind, numbers in parts.items():
            chosen = np.concatenate(numbers)
            if kind is Pass.SOLID and self._style.close:
                broad = self._broad[chosen]
                if broad.any():
                    yield BROAD, self.mesh.vertices.take(chosen[broad], axis=0)
                chosen = chosen[~broad]
            if len(chosen):
                yield kind, self.mesh.vertices.take(chosen, axis=0)

    @cached_property
    def _broad(self) -> Array:
        first, opposite = self.mesh.vertices[:, ::2, 0].T.astype(np.int64)
        sides = [(first >> n & mask) - (opposite >> n & mask) for n, mask in _FIELDS]
        broad: Array = np.abs(sides).max(axis=0) > 16
        return broad
