"""What each item looks like on the ground, as a few boxes for `shaders/drop.vert`."""

import math
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import groupby

import numpy as np
from PIL import Image

from game.engine.rendering.graphics import make_texture, update_texture
from game.sandbox.client.meshing.looks import face_texture, looks_of
from game.sandbox.client.render.models import display_state
from game.sandbox.client.render.slips import SLIP_VOXEL, slip_place, slip_voxels
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, expand
from game.sandbox.voxels.blocks import MAX_TEXTURES
from models_procedural.sandbox.patterns import SIZE
from models_procedural.sandbox.textures import item_picture
from models_procedural.voxels import SHINING

BLOCK_SIZE, SPRITE_SIZE = 0.26, 0.42  # blocks across
SHEET_COLUMNS = 16  # sprites

Row = tuple[float, ...]  # `row_low`, `row_high` and `row_skin`
Talismans = tuple[tuple[str, int], ...]


class Style(IntEnum):
    BLOCK = 0
    SPRITE = 1  # a box for each rectangle of its pixels
    FLAT = 2  # from so far that it is about a pixel thick


def _rectangles(filled: Array) -> Iterator[tuple[int, int, int, int]]:
    """That cover the true cells of [x, z], each as low x and z, and high."""
    left = filled.copy()
    for z in range(left.shape[1]):
        x = 0
        for inside, run in groupby(left[:, z].tolist()):
            start, x = x, x + len(list(run))
            if inside:
                top = z + int(np.argmin(np.append(left[start:x, z:].all(axis=0), False)))
                left[start:x, z:top] = False
                yield start, z, x, top


class DropShapes:
    """Each is made when it is first seen, and has a `number`."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self.number = cache(self._make)
        self._paint = cache(self._paint_sprite)
        self._rows: list[Row] = []
        self._runs: list[list[tuple[int, int]]] = []  # of rows, by number and style
        self._arrays: tuple[Array, Array] | None = None
        self._pixels, self._sprites = np.zeros((SHEET_COLUMNS * SIZE, SIZE, 4), np.uint8), 0
        self.sheet = make_texture(Image.new("RGBA", (1, 1)), smooth=False)

    def boxes(self, numbers: Array, style: Style) -> tuple[Array, Array]:
        """For each box of those shapes, which of them it is part of, and its row."""
        if not self._arrays:
            self._arrays = np.array(self._rows, np.float32), np.array(self._runs)
            update_texture(self.sheet, Image.fromarray(self._pixels.swapaxes(0, 1)[::-1]))
        rows, runs = self._arrays
        owners, chosen = expand(*runs[numbers, style].T)
        return owners, rows[chosen]

    def _make(self, item_id: str, talismans: Talismans) -> int:
        item, kinds = self._content.items[item_id], self._content.talismans
        styles: list[list[Row]] = [[] for _ in Style]
        size = SPRITE_SIZE if item.icon else BLOCK_SIZE
        if item.icon:
            pixels = item_picture(item.icon, outlined=False)[::-1].swapaxes(0, 1).copy()
            pixels[..., 3] = np.where(pixels[..., 3] > 127, 255 - any(item.light), 0)
            self._add_sprite(styles, pixels, (SIZE / 2, 0.5, SIZE / 2), size)
        else:
            styles[Style.BLOCK] += self._block_rows(item.block)
        for number, (key, grade) in enumerate(talismans):
            if key in kinds:
                pixels, (depth, roll) = (
                    slip_voxels(kinds[key].colour, grade)[:, 0],
                    slip_place(number),
                )
                pivot = len(pixels) / 2, 0.5 - depth / SLIP_VOXEL, pixels.shape[1]
                self._add_sprite(styles, pixels, pivot, size * SIZE * SLIP_VOXEL, roll)
        self._runs.append([])
        for rows in styles:
            self._runs[-1].append((len(self._rows), len(rows)))
            self._rows += rows
        self._arrays = None
        return len(self._runs) - 1

    def _block_rows(self, block_id: str) -> Iterator[Row]:
        state, layers = (
            display_state(self._content, block_id),
            looks_of(self._content.blocks).layers,
        )
        for box, _, override in state.pieces:
            faces = [layers.get(face_texture(state, face, override), 0) for face in range(6)]
            pairs = (faces[face] + MAX_TEXTURES * faces[face + 1] for face in (0, 2, 4))
            low, high = np.reshape(box, (2, 3)) / 16 - 0.5
            yield (*low, any(state.light), *high, 0, *pairs, BLOCK_SIZE)

    def _add_sprite(
        self,
        styles: list[list[Row]],
        pixels: Array,
        pivot: tuple[float, float, float],
        size: float,
        roll: float = 0,
    ) -> None:
        """`pixels` are [x, z, RGBA], and `pivot` is among them."""
        left, bottom = self._paint(pixels.tobytes(), len(pixels))

        def row(x0: int, z0: int, x1: int, z1: int, shines: bool) -> Row:
            low, high = (np.array(((x0, 0, z0), (x1, 1, z1))) - pivot) / SIZE
            skin = left + pivot[0], bottom + pivot[2], 0, size
            return (*low, shines, *high, math.radians(roll), *skin)

        for alpha in (255, SHINING):
            if (filled := pixels[..., 3] == alpha).any():
                xs, zs = np.nonzero(filled)
                whole = xs.min(), zs.min(), xs.max() + 1, zs.max() + 1
                styles[Style.FLAT].append(row(*whole, alpha == SHINING))
                styles[Style.SPRITE] += [row(*r, alpha == SHINING) for r in _rectangles(filled)]

    def _paint_sprite(self, pixels: bytes, width: int) -> tuple[int, int]:
        """Returns its corner in the sheet."""
        bottom, left = (SIZE * each for each in divmod(self._sprites, SHEET_COLUMNS))
        self._sprites += 1
        if bottom == self._pixels.shape[1]:  # Panda would stretch any height but a power of two
            self._pixels = np.hstack((self._pixels, np.zeros_like(self._pixels)))
        picture = np.frombuffer(pixels, np.uint8).reshape(width, -1, 4)
        self._pixels[left : left + width, bottom : bottom + picture.shape[1]] = picture
        return left, bottom
