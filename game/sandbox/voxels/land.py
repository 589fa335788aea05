"""The loaded land: chunks, and the light of the tiles that are ready to play in."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from game.sandbox.voxels.arrays import NORMALS, Array, Cell, tops
from game.sandbox.voxels.blocks import AIR, OPAQUE, SHADES, Blocks, State
from game.sandbox.voxels.chunks import CHUNK, OPEN_SKY, TILE, Chunk, Key, TileLight

# How fast a river runs at a place, east and north. Its blocks are still water, so they cannot say.
Stream = Callable[[float, float, float], tuple[float, float]]


def tiles_around(cells: Array) -> Iterator[Key]:
    """Those of the least rectangle that holds all these rows of x, y and z."""
    if not len(cells):
        return iter(())
    spans = (range(int(each.min()) >> 5, (int(each.max()) >> 5) + 1) for each in cells.T[:2])
    return itertools.product(next(spans), next(spans))


class Land:
    def __init__(self, blocks: Blocks, height: int, stream: Stream | None = None) -> None:
        self.blocks, self.height, self.stream = blocks, height, stream
        self.chunks: dict[Key, Chunk] = {}
        self.lights: dict[Key, TileLight] = {}  # by tile
        self.unsaved: set[Key] = set()
        self.changed_tiles: set[Key] = set()  # since the loader last looked
        self.version = 0  # counts changes to chunks and lights
        self.deliveries = 0  # counts a replica's chunks, which come ahead of their light
        self.on_set: Callable[[Cell], object] = tuple  # these wake what was at rest there
        self.on_replace: Callable[[Key], object] = tuple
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
        if not 0 <= z < chunk.top:
            return self.blocks.air
        return self._states[chunk.cells[z >> 4][(z & 15) << 8 | (y & 15) << 4 | x & 15]]

    def solids(self, x: int, y: int, heights: range) -> list[tuple[int, State]]:
        """The blocks of a column that stop a body, with their heights."""
        chunk = self.chunks.get((x >> 4, y >> 4))
        if chunk is None:
            return [(z, self._wall) for z in heights]
        states, cells, at, found = self._states, chunk.cells, (y & 15) << 4 | x & 15, []
        for z in heights:
            if 0 <= z < chunk.top and (state := states[cells[z >> 4][(z & 15) << 8 | at]]).boxes:
                found.append((z, state))
        return found

    def around(self, cell: Cell) -> Sequence[State]:
        """Its six neighbours, by face."""
        x, y, z = cell
        chunk, u, v, w = self.chunks.get((x >> 4, y >> 4)), x & 15, y & 15, z & 15
        if not (chunk and 0 <= z < chunk.top):
            return [self.get(x + dx, y + dy, z + dz) for dx, dy, dz in NORMALS]
        states, cells, at = self._states, chunk.cells[z >> 4], w << 8 | v << 4 | u
        return (
            states[cells[at + 1]] if u < 15 else self.get(x + 1, y, z),
            states[cells[at - 1]] if u else self.get(x - 1, y, z),
            states[cells[at + 16]] if v < 15 else self.get(x, y + 1, z),
            states[cells[at - 16]] if v else self.get(x, y - 1, z),
            states[cells[at + 256]] if w < 15 else self.get(x, y, z + 1),
            states[cells[at - 256]] if w else self.get(x, y, z - 1),
        )

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[2] < self.height and (cell[0] >> 4, cell[1] >> 4) in self.chunks

    def set(self, cell: Cell, state: State) -> None:
        x, y, z = cell
        key = (x >> 4, y >> 4)
        self.chunks[key].writable(z >> 4)[(z & 15) << 8 | (y & 15) << 4 | x & 15] = state.number
        self.unsaved.add(key)
        self.version += 1
        self.on_set(cell)
        # A cell on a tile's edge is in the padding of the next one too.
        if 0 < x & 31 < 31 and 0 < y & 31 < 31:
            self.changed_tiles.add((x >> 5, y >> 5))
        else:
            west, east, south, north = (x - 1) >> 5, (x + 1) >> 5, (y - 1) >> 5, (y + 1) >> 5
            self.changed_tiles.update(((west, south), (west, north), (east, south), (east, north)))

    def replace(self, key: Key, chunk: Chunk) -> None:
        self.chunks[key] = chunk
        self.version += 1
        self.on_replace(key)
        columns, rows = ({(at - 1) >> 1, (at + 1) >> 1} for at in key)
        self.changed_tiles.update(itertools.product(columns, rows))

    def light(self, x: int, y: int, z: int) -> tuple[int, int, int, int]:
        """Sky, red, green and blue, each from 0 to 15."""
        tile = self.lights.get((x >> 5, y >> 5))
        word = tile.at(x, y, z) if tile else OPEN_SKY
        return word & 15, word >> 4 & 15, word >> 8 & 15, word >> 12

    def lights_at(self, cells: Array) -> Array:
        """A row of `light` for each row of x, y and z."""
        words, (x, y, z) = np.full(len(cells), OPEN_SKY), cells.T
        keys = (x >> 5 << 32) + (y >> 5)
        for first in np.unique(keys, return_index=True)[1].tolist():
            if tile := self.lights.get((int(x[first]) >> 5, int(y[first]) >> 5)):
                here = np.flatnonzero((keys == keys[first]) & (z >= 0))
                words[here] = tile.at_each(x[here], y[here], z[here])
        levels: Array = words[:, None] >> np.arange(0, 16, 4) & 15
        return levels

    def roofs(self, x: int, y: int, span: int) -> Array:
        """The height that rain falls to, as [y, x], in a square from (x, y)."""
        box = self.box(x >> 4, y >> 4, (span + 2 * CHUNK - 2) // CHUNK)
        return tops(self._shelters.take(box[1:-1, y & 15 :, x & 15 :][:, :span, :span]))

    def roof(self, x: int, y: int) -> int:
        return int(self.roofs(x, y, 1)[0, 0])

    def _square(self, chunk_x: int, chunk_y: int, count: int) -> dict[Key, Chunk]:
        steps = itertools.product(range(count), repeat=2)
        found = {(dx, dy): self.chunks.get((chunk_x + dx, chunk_y + dy)) for dx, dy in steps}
        return {step: chunk for step, chunk in found.items() if chunk}

    def busy_layers(self, chunk_x: int, chunk_y: int, count: int) -> list[int]:
        """The layers of sections that light and meshes depend on, up to one of open sky.

        Of a long run of plain air or rock only the ends matter, and one layer for its middle.
        """
        chunks = self._square(chunk_x, chunk_y, count).values()

        def filling(layer: int) -> int | None:
            fillings = (chunk.filling(layer) for chunk in chunks)
            if (one := next(fillings, None)) is None or AIR < one < OPAQUE:
                return None
            return one if all(other == one for other in fillings) else None

        layers: list[int] = []
        top = max((chunk.top for chunk in chunks), default=0) // CHUNK
        for plain, group in itertools.groupby(range(top + 1), filling):
            run = list(group)
            layers += run if plain is None or len(run) <= 3 else (*run[:2], run[-1])
        return layers

    def box(
        self, chunk_x: int, chunk_y: int, count: int, layers: Sequence[int] | None = None
    ) -> Array:
        """A copy of `count` by `count` chunks, with a cell added below and above.

        It has those layers of sections; by default, all that are not sky.
        """
        chunks = self._square(chunk_x, chunk_y, count)
        layers = layers or range(max([1, *(chunk.top // CHUNK for chunk in chunks.values())]))
        volume = np.zeros((CHUNK * len(layers) + 2, count * CHUNK, count * CHUNK), np.uint16)
        for (column, row), chunk in chunks.items():
            y, x = row * CHUNK, column * CHUNK
            volume[1:-1, y : y + CHUNK, x : x + CHUNK] = chunk.dense(layers)
        volume[0] = volume[1]
        return volume
