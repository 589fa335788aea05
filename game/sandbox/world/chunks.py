"""The loaded land: chunks of states, and the light of the tiles that are ready to play in."""

from functools import cached_property

import numpy as np

from game.sandbox.world.arrays import Array, Cell, tops
from game.sandbox.world.blocks import SHADES, Blocks, State

CHUNK = 16
TILE = 32  # light and meshes are made for two by two chunks at a time
OPEN_SKY = 15

Key = tuple[int, int]


class Chunk:
    __slots__ = ("cells", "states")

    def __init__(self, states: Array) -> None:
        self.states = np.ascontiguousarray(states)
        self.cells = self.states.ravel().data  # far quicker than NumPy for one cell at a time


class Land:
    def __init__(self, blocks: Blocks, height: int) -> None:
        self.blocks, self.height = blocks, height
        self.chunks: dict[Key, Chunk] = {}
        self.lights: dict[Key, Array] = {}  # by tile, with a cell of padding all round
        self.unsaved: set[Key] = set()
        self.changed_tiles: set[Key] = set()  # since the streamer last looked
        self._states, self._wall = blocks.states, blocks["darkness"]

    @cached_property
    def _shelters(self) -> Array:
        shelters = np.arange(1 << 16) >= SHADES
        shelters[[n for n, state in self._states.items() if n < SHADES and state.firm_top]] = True
        return shelters

    def ready(self, x: float, y: float) -> bool:
        return (x // TILE, y // TILE) in self.lights

    def get(self, x: int, y: int, z: int) -> State:
        """Land that is not loaded is a wall."""
        chunk = self.chunks.get((x >> 4, y >> 4))
        if chunk is None:
            return self._wall
        if not 0 <= z < self.height:
            return self.blocks.air
        return self._states[chunk.cells[z << 8 | (y & 15) << 4 | x & 15]]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[2] < self.height and (cell[0] >> 4, cell[1] >> 4) in self.chunks

    def set(self, cell: Cell, state: State) -> None:
        x, y, z = cell
        key = (x >> 4, y >> 4)
        self.chunks[key].cells[z << 8 | (y & 15) << 4 | x & 15] = state.number
        self.unsaved.add(key)
        # A cell on a tile's edge is in the padding of the next one too.
        for column in {(x - 1) >> 5, (x + 1) >> 5}:
            for row in {(y - 1) >> 5, (y + 1) >> 5}:
                self.changed_tiles.add((column, row))

    def light(self, x: int, y: int, z: int) -> tuple[int, int, int, int]:
        """Sky, red, green and blue, each from 0 to 15."""
        tile = self.lights.get((x >> 5, y >> 5))
        if tile is None or not 0 <= z < self.height:
            return OPEN_SKY, 0, 0, 0
        word: int = tile.item(z + 1, (y & 31) + 1, (x & 31) + 1)
        return word & 15, word >> 4 & 15, word >> 8 & 15, word >> 12

    def roofs(self, x: int, y: int, span: int) -> Array:
        """The height that rain falls to, as [y, x], in a square from (x, y)."""
        box = self.box(x >> 4, y >> 4, (span + 2 * CHUNK - 2) // CHUNK)
        return tops(self._shelters.take(box[1:-1, y & 15 :, x & 15 :][:, :span, :span]))

    def roof(self, x: int, y: int) -> int:
        return int(self.roofs(x, y, 1)[0, 0])

    def box(self, chunk_x: int, chunk_y: int, count: int) -> Array:
        """A copy of `count` by `count` chunks, with a layer added below and above."""
        volume = np.zeros((self.height + 2, count * CHUNK, count * CHUNK), np.uint16)
        for row in range(count):
            for column in range(count):
                if chunk := self.chunks.get((chunk_x + column, chunk_y + row)):
                    y, x = row * CHUNK, column * CHUNK
                    volume[1:-1, y : y + CHUNK, x : x + CHUNK] = chunk.states
        volume[0] = volume[1]
        return volume
