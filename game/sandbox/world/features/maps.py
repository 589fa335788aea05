"""The map of the land that actors have been near, saved in square sheets."""

import zlib
from contextlib import suppress
from typing import Any

import numpy as np

from game.sandbox.protocol.commands import FetchSheet, OpenMap
from game.sandbox.protocol.events import Landmarks, MapSheet
from game.sandbox.protocol.views import SHEET
from game.sandbox.voxels.arrays import Array, tops
from game.sandbox.voxels.chunks import CHUNK, Key
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.villages.places import Places
from game.sandbox.world.realm import Feature, Realm, System
from models_procedural.sandbox.textures import average_color

CHUNKS = SHEET // CHUNK
SIGHT = 5  # chunks
DEEP = 12  # blocks of water that hide what lies under them
AROUND = sorted(
    (
        (dx, dy)
        for dx in range(-SIGHT, SIGHT + 1)
        for dy in range(-SIGHT, SIGHT + 1)
        if dx * dx + dy * dy <= SIGHT * (SIGHT + 1)
    ),
    key=lambda step: -(step[0] ** 2 + step[1] ** 2),
)
CHUNKS_A_TICK = 2  # twice what the fastest flight brings into sight
VOID = (0.15, 0.16, 0.31)  # where a column holds nothing, or water has nothing under it


class Map(System):
    """A sheet is [y, x] of red, green, blue and height + 1; a height of 0 is unexplored.

    In a world over 254 high, heights are halved.
    """

    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._land = land = realm.land
        self._sheets: dict[Key, Array] = {}  # those around the actors, and those not yet saved
        self._changed: set[Key] = set()
        self._centres: list[Key] = []
        self._wanted: list[Key] = []  # the nearest last
        self._colors: dict[int, tuple[float, ...]] = {}
        self._seen = np.ones(1 << 16, np.bool_)  # grass and flowers would only speckle the map
        self._seen[land.blocks.numbers(lambda s: s.block.look == "none" or s.shape.crossed)] = False

    def sheet(self, key: Key) -> Array | None:
        if key in self._sheets:
            return self._sheets[key]
        with suppress(zlib.error, ValueError):  # a sheet that cannot be read is explored again
            data = zlib.decompressobj().decompress(
                self.realm.archive.read(self._name(key)) or b"", 4 * SHEET * SHEET
            )
            return np.frombuffer(data, np.uint8).reshape(SHEET, SHEET, 4).copy()
        return None

    def describe(self, actor: Actor) -> dict[str, object]:
        x, y, _ = actor.body.cell
        sheet = self.sheet((x // SHEET, y // SHEET))
        return {"explored": sheet is not None and bool(sheet[y % SHEET, x % SHEET, 3])}

    def tick(self) -> None:
        self._follow()
        for _ in range(CHUNKS_A_TICK):
            self._draw_next()

    def _follow(self) -> None:
        centres = [(int(a.body.x // CHUNK), int(a.body.y // CHUNK)) for a in self.realm.actors]
        if centres != self._centres:
            self._centres = centres
            near = dict.fromkeys((x + dx, y + dy) for dx, dy in AROUND for x, y in centres)
            self._wanted = [key for key in near if not self._patch(key)[0, 0, 3]]
            kept = self._changed | {(x // CHUNKS, y // CHUNKS) for x, y in near}
            self._sheets = {key: sheet for key, sheet in self._sheets.items() if key in kept}

    def catch_up(self) -> None:
        """Draw all that is waiting, before the map is shown."""
        self._follow()
        while self._draw_next():
            pass
        for key in self._land.unsaved:
            self.redraw(key)

    def redraw(self, key: Key) -> None:
        states = self._land.chunks[key].dense()
        # Mostly the top of every column is near that of the chunk.
        low = max(0, len(states) - 3 * CHUNK)
        if not (heights := tops(self._seen.take(states[low:]))).all():
            low, heights = 0, tops(self._seen.take(states))
        heights = low + heights.astype(int)
        rows, columns = np.indices(heights.shape)
        below = np.maximum(heights - 1 - np.arange(DEEP)[:, None, None], 0)
        layers = states[below, rows, columns]
        wet = np.cumprod(layers == self._land.blocks["water"].number, axis=0).sum(axis=0)
        bed = layers[np.minimum(wet, DEEP - 1), rows, columns]
        murk = np.where(wet, 0.66 + 0.34 * wet / DEEP, 0)[..., None]
        colors = self._paint(bed) * (1 - murk) + self._paint(layers[0]) * murk
        patch, halving = self._patch(key), 1 + (self._land.height > 254)
        patch[..., :3], patch[..., 3] = np.minimum(255 * colors, 255), heights // halving + 1
        self._changed.add((key[0] // CHUNKS, key[1] // CHUNKS))

    def records(self) -> dict[str, object]:
        for key in self._land.unsaved:
            self.redraw(key)
        changed, self._changed = self._changed, set()
        return {self._name(key): zlib.compress(self._sheets[key].tobytes(), 1) for key in changed}

    def _name(self, key: Key) -> str:
        return f"map/{key[0]}/{key[1]}"

    def _draw_next(self) -> bool:
        key = next((key for key in reversed(self._wanted) if key in self._land.chunks), None)
        if key:
            self._wanted.remove(key)
            self.redraw(key)
        return key is not None

    def _patch(self, chunk: Key) -> Array:
        (column, x), (row, y) = (divmod(part, CHUNKS) for part in chunk)
        if (sheet := self.sheet((column, row))) is None:
            sheet = np.zeros((SHEET, SHEET, 4), np.uint8)
        self._sheets[column, row] = sheet
        return sheet[y * CHUNK :, x * CHUNK :][:CHUNK, :CHUNK]

    def _paint(self, states: Array) -> Array:
        numbers, places = np.unique(states, return_inverse=True)
        for number in set(numbers.tolist()) - self._colors.keys():
            state = self._land.blocks.states[number]
            recipe = (state.block.top or state.block.texture).format_map(state.props)
            self._colors[number] = average_color(recipe) if recipe else VOID
        palette = np.array([self._colors[number] for number in numbers.tolist()])
        colors: Array = palette[places.reshape(states.shape)]
        return colors


def _open(realm: Realm, actor: Actor, _: OpenMap) -> None:
    realm.system(Map).catch_up()
    actor.emit(Landmarks(tuple(realm.system(Places).landmarks())))


def _fetch(realm: Realm, actor: Actor, command: FetchSheet) -> None:
    sheet = realm.system(Map).sheet(command.key)
    actor.emit(MapSheet(command.key, None if sheet is None else sheet.tobytes()))


FEATURE = Feature([Map], handlers={OpenMap: _open, FetchSheet: _fetch})
