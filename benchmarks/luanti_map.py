"""Writes our loaded land as a Luanti map, block for block and with its light.

The format is version 28 of Luanti's `world_format.txt`. Its y is our z, and its z our y.
"""

import itertools
import json
import sqlite3
import struct
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.luanti_nodes import KELP, WATER, nearest_node
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import OPAQUE
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.chunks import CELLS, CHUNK, OPEN_SKY, Key
from game.sandbox.voxels.land import Land

SEA = 96  # our height at their y = 0, so that its clouds and its idea of underground are right
REACH = 15  # map blocks on every side: past all that it asks for, so that it generates nothing
UNDERGROUND, DAY_NIGHT_DIFFERS = 1, 2
BRIGHTEST_LAMP = 14
NO_METADATA = zlib.compress(b"\0")
NO_OBJECTS, NO_TIMESTAMP, NO_TIMERS = b"\0\0\0", b"\xff" * 4, b"\x0a\0\0"


def their_position(position: Vector) -> Vector:
    """A node's middle is at whole numbers."""
    x, y, z = position
    return x - 0.5, z - SEA - 0.5, y - 0.5


def _serialize(
    names: dict[int, str], nodes: Array, light: Array, turns: Array, flags: int
) -> bytes:
    cells = b"".join(part.swapaxes(0, 1).tobytes() for part in (nodes.astype(">u2"), light, turns))
    table = b"".join(struct.pack(">HH", n, len(name)) + name.encode() for n, name in names.items())
    header = struct.pack(">BBHBB", 28, flags, 0xFFFF, 2, 2)
    rest = NO_METADATA + NO_OBJECTS + NO_TIMESTAMP + struct.pack(">BH", 0, len(names)) + table
    return header + zlib.compress(cells, 1) + rest + NO_TIMERS


@cache
def _filled(name: str, light: int, flags: int) -> bytes:
    zeros = np.zeros((CHUNK,) * 3, np.uint8)
    return _serialize({0: name}, zeros, zeros + light, zeros, flags)


def _underground(layer: int) -> int:
    return UNDERGROUND * (CHUNK * layer <= SEA)


class _Translator:
    def __init__(self, land: Land) -> None:
        self._land, self._names = land, ["air", KELP, WATER]
        self.definitions: dict[str, dict[str, object]] = {}
        self._known = np.zeros(1 << 16, bool)
        self._nodes = np.zeros(1 << 16, np.uint16)
        self._aquatic = np.zeros(1 << 16, bool)

    def _learn(self, states: Array) -> None:
        for number in np.unique(states[~self._known[states]]).tolist():
            state = self._land.blocks.states[number]
            name, definition = nearest_node(state)
            if definition:
                self.definitions[name] = definition
            if name not in self._names:
                self._names.append(name)
            self._nodes[number], self._known[number] = self._names.index(name), True
            self._aquatic[number] = state.block.aquatic

    def _light(self, key: Key, states: Array) -> Array:
        """The day's in the low four bits, and the night's in the high."""
        tile, (x, y) = (
            self._land.lights[key[0] >> 1, key[1] >> 1],
            (1 + at % 2 * CHUNK for at in key),
        )
        words = tile.array[tile.rows(len(states)), y : y + CHUNK, x : x + CHUNK]
        lamps = np.maximum(np.maximum(words >> 4 & 15, words >> 8 & 15), words >> 12)
        lamps = np.minimum(lamps, BRIGHTEST_LAMP)
        light: Array = (np.maximum(words & 15, lamps) | lamps << 4).astype(np.uint8)
        return light * (states < OPAQUE)

    def column(self, key: Key) -> list[bytes]:
        """Its map blocks from the bottom, up to one of sky."""
        chunk = self._land.chunks[key]
        states = chunk.dense(range(chunk.top // CHUNK + 1))
        self._learn(states)
        nodes, light = self._nodes[states], self._light(key, states)
        turns = np.zeros_like(light)
        # Its sea plants belong to the node beneath, and their height is in sixteenths.
        weeds = self._aquatic[states]
        z, y, x = np.nonzero(weeds[1:] & (states[:-1] >= OPAQUE))
        nodes[z, y, x] = self._names.index(KELP)
        turns[z, y, x] = 16 * np.minimum(weeds.sum(axis=0)[y, x], 15)
        blocks = []
        for layer in range(len(states) // CHUNK):
            cube = slice(CHUNK * layer, CHUNK * (layer + 1))
            present = np.flatnonzero(np.bincount(nodes[cube].reshape(CELLS))).tolist()
            differs = present != [0] and bool((light[cube] & 15 != light[cube] >> 4).any())
            flags = _underground(layer) | DAY_NIGHT_DIFFERS * differs
            names = {number: self._names[number] for number in present}
            blocks.append(_serialize(names, nodes[cube], light[cube], turns[cube], flags))
        return blocks


def write_map(land: Land, around: Vector, folder: Path) -> None:
    """Beneath our land is stone; beside what is loaded is `ignore`, of which it draws nothing."""
    xs, ys, layers = (
        range(int(at // CHUNK) - REACH, int(at // CHUNK) + REACH + 1) for at in around
    )
    translator, rows = _Translator(land), []
    for x, y in itertools.product(xs, ys):
        blocks = translator.column((x, y)) if land.ready(CHUNK * x, CHUNK * y) else []
        for layer in layers:
            if not blocks:
                block = _filled("ignore", 0, 0)
            elif layer < 0:
                block = _filled("default:stone", 0, UNDERGROUND)
            else:
                block = blocks[layer] if layer < len(blocks) else _filled("air", OPEN_SKY, 0)
            rows.append((y * 4096**2 + (layer - SEA // CHUNK) * 4096 + x, block))
    folder.mkdir()
    (folder / "nodes.json").write_text(json.dumps(translator.definitions))
    with closing(sqlite3.connect(folder / "map.sqlite")) as database, database:
        database.execute("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)")
        database.executemany("INSERT INTO blocks VALUES (?, ?)", rows)
