"""Meshes one tile: a near one from the replica's blocks, and a distant one from the generator."""

import itertools
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from game.engine.turns import give_way
from game.sandbox.client.meshing.columns import Columns, mesh_columns
from game.sandbox.client.meshing.flooding import flooded
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.client.meshing.mesher import Mesh, mesh_box, mesh_far
from game.sandbox.client.meshing.occluders import Occluders, occluders_of
from game.sandbox.client.meshing.waters import Waters, find_waters
from game.sandbox.protocol.events import Surveyed
from game.sandbox.voxels.arrays import Array, filled_height, tops
from game.sandbox.voxels.blocks import AIR, OPAQUE, SHADES, WATER, Blocks
from game.sandbox.voxels.chunks import CHUNK, TILE, TileLight
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.light import FULL, MARGIN, direct_sky
from game.sandbox.voxels.tiles import Tile
from game.sandbox.worldgen.noise import LATTICE
from game.sandbox.worldgen.structures.plot import spread
from game.sandbox.worldgen.terrain import Surface, Terrain

SKIRT = 2  # how far, in cells of its own size, a sketch's edge reaches under the land beside it
FAR_SHADE = 13  # sky light under a distant tree
WALLED = 1  # the level of the tiles that border on full detail
WALL_DEPTH = 40  # blocks under their lowest ground
MASSIVE = ("roof", "stairs", "slab")
BAND = 15 * CHUNK  # the tallest mesh
RIM: Any = np.pad(np.zeros((TILE, TILE)), 1, constant_values=1).nonzero()  # the padding's columns


class Order(NamedTuple):
    tile: Tile
    source: TileLight | Surveyed  # each change to a near tile comes with a new light
    sealed: bool
    smooth: bool


class Built(NamedTuple):
    order: Order
    meshes: list[Mesh]  # for each band of heights that holds anything, and each of `columns`
    waters: Waters
    occluders: Occluders
    cave_mouths: Array | None = None  # x and y of some of the cells where daylight peters out
    columns: Columns = {}  # noqa: RUF012 (never changed)

    @property
    def tile(self) -> Tile:
        return self.order.tile

    @property
    def sealed(self) -> bool:
        return self.order.sealed

    @property
    def top(self) -> int:
        return max((mesh.base + mesh.high for mesh in self.meshes), default=0)

    @property
    def patched(self) -> bool:
        """Whether it is a sketch that shows what players have built."""
        return isinstance(self.order.source, Surveyed) and bool(self.order.source.patches)


def _bands(start: int, end: int) -> Iterator[tuple[int, slice]]:
    """For rows of a box, each band's first row, and its rows with their padding."""
    return ((row, slice(row - 1, min(row + BAND, end) + 1)) for row in range(start, end, BAND))


def uncut(blocks: Blocks) -> dict[int, int]:
    """From afar, roofs, stairs and slabs are the cubes that they were cut from."""
    return {
        number: blocks[state.block.becomes].number
        for number, state in blocks.states.items()
        if state.block.shape in MASSIVE and state.block.becomes
    }


class Builder:
    """Safe to call from the streamer's thread and the main one at once."""

    def __init__(self, land: Land, terrain: Terrain) -> None:
        self._land, self._terrain, self._looks = land, terrain, looks_of(land.blocks)
        self._surface = lru_cache(16)(terrain.surface)  # for edits
        # A sketch has only cubes. Whatever holds a liquid is full of it, so far falls still show.
        cubes = np.arange(1 << 16, dtype=np.uint16) * (self._looks.family != 0)
        for number, whole in uncut(land.blocks).items():
            cubes[number] = whole
        self._plain = np.where(self._looks.liquid, self._looks.liquid, cubes)

    def build(self, order: Order, before: Built | None = None) -> Built:
        """Whatever is unchanged of the tile's columns is taken from `before`."""
        tile, source = order.tile, order.source
        if isinstance(source, Surveyed):
            sketch, occluders = self._sketch(tile, source)
            return Built(order, sketch, find_waters(tile, sketch), occluders)
        buried, volume, light = self._cells(tile, source, sealed=order.sealed)
        layers = source.layers[buried:]
        mouths = np.argwhere(((light & FULL) == 1).any(axis=0))[::3, ::-1] + tile.corner
        light = self._with_open_deeps(tile, volume, light, layers)
        mesh = partial(mesh_box, looks=self._looks, sealed=order.sealed, smooth=order.smooth)
        split = partial(mesh_columns, before=before.columns if before else {}, sealed=order.sealed)
        meshes, columns = [], Columns()
        for skipped, group in itertools.groupby(range(len(layers)), lambda n: layers[n] - n):
            run = list(group)
            start, end = 1 + CHUNK * run[0], min(1 + CHUNK * (run[-1] + 1), len(light) - 1)
            for row, rows in _bands(start, end):
                base = row - 1 + CHUNK * skipped
                columns |= (dense := split(volume[rows], light[rows], self._looks, base))
                meshes.append(mesh(volume[rows], light[rows], base=base, shapes=not dense))
        meshes = [each for each in (*meshes, *columns.values()) if len(each.vertices)]
        clear = (volume < OPAQUE) & ((light & FULL > 0) | (not order.sealed))
        floor = CHUNK * layers[0]
        clear = clear[source.rows(CHUNK * layers[-1])[floor:] - CHUNK * buried, 1:-1, 1:-1]
        occluders = occluders_of(clear, caves=not order.sealed, floor=floor)
        return Built(order, meshes, find_waters(tile, meshes), occluders, mouths, columns)

    def _cells(self, tile: Tile, source: TileLight, *, sealed: bool) -> tuple[int, Array, Array]:
        """How many of its lowest layers are left out; the states and the light of the others.

        A sealed tile shows nothing under the last of the daylight, unless a sea goes on down.
        """
        light, buried = source.array, 0
        if sealed:
            sunlit = (light & FULL).reshape(len(light), -1).max(axis=1) > 0
            buried = max(0, (int(sunlit.argmax()) - 3) // CHUNK)
        light, inner = light[CHUNK * buried :], slice(MARGIN - 1, 1 - MARGIN)
        box = self._land.box(2 * tile.column - 1, 2 * tile.row - 1, 4, source.layers[buried:])
        volume = np.ascontiguousarray(box[: len(light), inner, inner])
        if buried and (volume[1] == WATER).any():
            return self._cells(tile, source, sealed=False)
        return buried, volume, light

    def _with_open_deeps(
        self, tile: Tile, volume: Array, light: Array, layers: tuple[int, ...]
    ) -> Array:
        """Sunless water over the sea's bed is no cave. It gets level 1, which looks as dark."""
        sunless = (light & FULL) == 0
        if not (sunless & (volume == WATER)).any():
            return light
        (x, y), rows = tile.corner, np.arange(len(light)).clip(1, CHUNK * len(layers)) - 1
        heights = CHUNK * np.take(layers, rows // CHUNK) + rows % CHUNK
        border = slice(LATTICE - 1, 1 - LATTICE)  # a surface must lie on the lattice
        bed = self._surface(x - LATTICE, y - LATTICE, TILE + 2 * LATTICE).height[border, border]
        over_bed = heights[:, None, None] >= bed
        lit: Array = light | (sunless & over_bed & (flooded(volume, self._looks) == WATER))
        return lit

    def _sketch(self, tile: Tile, survey: Surveyed) -> tuple[list[Mesh], Occluders]:
        step, (x, y) = 1 << tile.level, tile.corner
        wide = self._terrain.surroundings(x, y, TILE, step)
        sketch = self._terrain.generate(x, y, TILE, step, wide=wide)
        give_way()
        _add_buildings(sketch, survey)
        sketch = sketch[: 1 + max(1, filled_height(sketch))]
        rock = _solid_height(sketch)
        sketch[rock:] = self._plain.take(flooded(sketch[rock:], self._looks))
        hem, bank, brim = _hems(wide, rock + tops(sketch[rock:] >= OPAQUE).astype(int), step)
        ceiling = rock + filled_height(sketch[rock:])
        lowest = rock + _solid_height(sketch[rock:]) - WALL_DEPTH * (tile.level == WALLED)
        floor = max(0, min(lowest, int(hem.min())) - 1)
        volume = np.pad(sketch[floor : ceiling + 1], 1, "edge")
        light = direct_sky(volume)
        water = volume == self._looks.water
        light += (FAR_SHADE - light) * ((light != FULL) > water).view(np.uint8)
        # Dig away the top of the padding, and the tile's edge hangs down as a skirt.
        z, skirt = np.arange(floor - 1, floor - 1 + len(volume))[:, None], np.zeros_like(water)
        edge = volume[:, *RIM]
        dug = (z >= np.where(water[:, *RIM], brim[RIM], hem[RIM])) & (edge >= SHADES)
        skirt[:, *RIM] = dug & (z < bank[RIM]) & (edge >= OPAQUE)  # a like tile hides this part
        volume[:, *RIM] = np.where(dug, AIR, edge)
        light[:, *RIM] = np.where(dug, FULL, light[:, *RIM])
        meshes = [
            mesh_far(volume[rows], light[rows], self._looks, floor + row - 1, skirt[rows])
            for row, rows in _bands(1, len(volume) - 1)
        ]
        return meshes, occluders_of(sketch[rock:] < OPAQUE, caves=False, floor=rock)


def _solid_height(sketch: Array) -> int:
    """How many of its layers, from the lowest, are all opaque. The highest is not."""
    return int((sketch.reshape(len(sketch), -1).min(axis=1) < OPAQUE).argmax())


def _hems(wide: Surface, ground: Array, step: int) -> tuple[Array, Array, Array]:
    """For a sketch with its padding: how far down its edge hangs; the ground and water beside it.

    The next tile may be finer or coarser, so rock reaches under all the ground near by.
    """
    spare = (len(wide.height) - len(ground)) // 2
    near = wide.height[spare - 3 : 3 - spare, spare - 3 : 3 - spare]
    lowest = -spread(spread(-near))[2:-2, 2:-2]
    rim = slice(spare - 1, 1 - spare)
    own = np.pad(ground, 1, "edge")
    bank = np.minimum(wide.height[rim, rim], own) - 1  # a road or a yard may be cut into it
    return (
        np.minimum(lowest, own) - SKIRT * step,
        bank,
        np.maximum(wide.height, wide.water)[rim, rim],
    )


def _add_buildings(sketch: Array, survey: Surveyed) -> None:
    tile = survey.tile
    cells, chunks = CHUNK >> tile.level, 2 << tile.level
    for (x, y), floor, states in survey.patches:
        column, row = x - tile.column * chunks, y - tile.row * chunks
        patch = sketch[floor:, row * cells :, column * cells :][:, :cells, :cells]
        built = np.frombuffer(states, np.uint16).reshape(-1, cells, cells)[: len(patch)]
        patch[: len(built)], patch[len(built) :] = built, AIR
