"""Makes one tile: loads or generates its blocks, lights them and meshes them."""

from typing import NamedTuple

import numpy as np

from game.sandbox.world.archive import Archive
from game.sandbox.world.arrays import Array, tops
from game.sandbox.world.blocks import AIR, OPAQUE, SHADES
from game.sandbox.world.chunks import CHUNK, TILE, Chunk, Land
from game.sandbox.world.light import FULL, MARGIN, direct_sky, emission_table, light_box
from game.sandbox.world.looks import Looks
from game.sandbox.world.mesher import Mesh, mesh_box, mesh_far
from game.sandbox.world.terrain import Terrain
from game.sandbox.world.tiles import Tile

SKIRT = 3  # how far, in cells of its own size, a sketch's edge reaches down to hide cracks
FAR_SHADE = 13  # sky light under a distant tree


class Order(NamedTuple):
    tile: Tile
    revision: int  # how often its blocks or light have changed
    sealed: bool
    smooth: bool


class Built(NamedTuple):
    order: Order
    mesh: Mesh
    light: Array | None
    cave_mouths: Array | None = None  # x and y of some of the cells where daylight peters out

    @property
    def tile(self) -> Tile:
        return self.order.tile

    @property
    def revision(self) -> int:
        return self.order.revision

    @property
    def sealed(self) -> bool:
        return self.order.sealed


class Builder:
    """Safe to call from the streamer's thread and the main one at once."""

    def __init__(self, land: Land, terrain: Terrain, archive: Archive, looks: Looks) -> None:
        self._land, self._terrain, self._archive, self._looks = land, terrain, archive, looks
        self._emission = emission_table(land.blocks)

    def build(self, order: Order, earlier: Built | None = None) -> Built:
        """An `earlier` build of the same revision lends its light."""
        tile = order.tile
        if tile.level:
            return Built(order, self._sketch(tile), None)
        self.load_around(tile)
        known = earlier.light if earlier and earlier.revision == order.revision else None
        volume, light = self.lit(tile, known)
        mesh = mesh_box(volume, light, self._looks, sealed=order.sealed, smooth=order.smooth)
        mouths = np.argwhere(((light & FULL) == 1).any(axis=0))[::3, ::-1] + tile.corner
        return Built(order, mesh, light, mouths)

    def load_around(self, tile: Tile) -> None:
        """Batches are offset from tiles by a chunk, so four of them hold a tile and its margin."""
        chunks = self._land.chunks
        for top in (2 * tile.row - 1, 2 * tile.row + 1):
            for left in (2 * tile.column - 1, 2 * tile.column + 1):
                batch = None
                for dy, dx in ((0, 0), (0, 1), (1, 0), (1, 1)):
                    if (key := (left + dx, top + dy)) in chunks:
                        continue
                    if (states := self._archive.load(key)) is None:
                        if batch is None:
                            batch = self._terrain.generate(left * CHUNK, top * CHUNK)
                        states = batch[:, dy * CHUNK :, dx * CHUNK :][:, :CHUNK, :CHUNK]
                    chunks.setdefault(key, Chunk(states))

    def lit(self, tile: Tile, known: Array | None = None) -> tuple[Array, Array]:
        """The tile's states and light, each with a cell of padding."""
        box = self._land.box(2 * tile.column - 1, 2 * tile.row - 1, 4)
        inner = np.s_[:, MARGIN - 1 : 1 - MARGIN, MARGIN - 1 : 1 - MARGIN]
        volume = np.ascontiguousarray(box[inner])
        if known is not None:
            return volume, known
        filled = np.flatnonzero(box.reshape(len(box), -1).max(axis=1))
        ceiling = int(filled[-1]) + FULL + 1 if len(filled) else 2
        light = np.full(volume.shape, FULL, np.uint16)
        light[:ceiling] = light_box(box[:ceiling], self._emission)
        return volume, light

    def _sketch(self, tile: Tile) -> Mesh:
        step, (x, y) = 1 << tile.level, tile.corner
        sketch = self._terrain.generate(x, y, TILE, step)
        self._add_buildings(sketch, tile)
        sketch[self._looks.family[sketch] == 0] = AIR
        ground = tops(sketch >= OPAQUE)
        ceiling = int(tops(sketch != AIR).max())
        hollow = np.flatnonzero((sketch < OPAQUE).reshape(len(sketch), -1).any(axis=1))
        floor = max(0, min(int(hollow[0]), ceiling) - SKIRT * step - 1)
        volume = np.pad(sketch[floor : ceiling + 1], 1, "edge")
        light = direct_sky(volume)
        light = np.where(
            volume == self._looks.water, light, np.where(light == FULL, light, FAR_SHADE)
        )
        # Dig away the top of the padding, and the tile's edge hangs down as a skirt.
        z = np.arange(floor - 1, floor - 1 + len(volume))[:, None, None]
        dug = (z >= np.pad(ground, 1, "edge").astype(int) - SKIRT * step) & (volume >= SHADES)
        dug &= volume != self._looks.water
        dug[:, 1:-1, 1:-1] = False
        volume[dug], light[dug] = AIR, FULL
        return mesh_far(volume, light, self._looks, floor)

    def _add_buildings(self, sketch: Array, tile: Tile) -> None:
        """Chunks that were built on are shrunk from their real blocks."""
        step, chunks = 1 << tile.level, 2 << tile.level
        cells = CHUNK // step
        for key in self._archive.built_in(tile.column * chunks, tile.row * chunks, chunks):
            column, row = key[0] - tile.column * chunks, key[1] - tile.row * chunks
            chunk = self._land.chunks.get(key)
            if (states := chunk.states if chunk else self._archive.load(key)) is None:
                continue
            # The higher a state's number the more solid it is, so thin towers survive the maximum.
            shrunk = states.reshape(-1, cells, step, cells, step).max(axis=(2, 4))
            above_caves = max(0, int(tops(states >= OPAQUE).min()) - 1)
            sketch[above_caves:, row * cells :, column * cells :][:, :cells, :cells] = shrunk[
                above_caves:
            ]
