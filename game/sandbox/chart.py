"""The map of the land that the player has been near, saved in square sheets."""

import zlib
from contextlib import suppress

import numpy as np

from game.engine.storage import Store
from game.sandbox.world.arrays import Array, tops
from game.sandbox.world.chunks import CHUNK, Key, Land
from models_procedural.sandbox.textures import average_color

SHEET = 128  # blocks along a side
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
RETRY_STEPS = 30
VOID = (0.15, 0.16, 0.31)  # where a column holds nothing, or water has nothing under it


class Chart:
    """A sheet is [y, x] of red, green, blue and height + 1; a height of 0 is unexplored."""

    def __init__(self, store: Store, realm: str, land: Land) -> None:
        self._store, self._realm, self._land = store, realm, land
        self._sheets: dict[Key, Array] = {}  # those around the player, and those not yet saved
        self._changed: set[Key] = set()
        self._centre: Key | None = None
        self._wanted: list[Key] = []  # the nearest last
        self._rest = 0
        self._colors: dict[int, tuple[float, ...]] = {}
        self._seen = np.ones(1 << 16, np.bool_)  # grass and flowers would only speckle the map
        for number, state in land.blocks.states.items():
            self._seen[number] = state.block.look != "none" and not state.shape.crossed

    def sheet(self, key: Key) -> Array | None:
        if key in self._sheets:
            return self._sheets[key]
        with suppress(zlib.error, ValueError):  # a sheet that cannot be read is explored again
            data = zlib.decompressobj().decompress(
                self._store.read(self._name(key)) or b"", 4 * SHEET * SHEET
            )
            return np.frombuffer(data, np.uint8).reshape(SHEET, SHEET, 4).copy()
        return None

    def knows(self, x: float, y: float) -> bool:
        sheet = self.sheet((int(x // SHEET), int(y // SHEET)))
        return sheet is not None and bool(sheet[int(y // 1) % SHEET, int(x // 1) % SHEET, 3])

    def survey(self, x: float, y: float) -> None:
        """Once a frame: draw at most one chunk that is new to the map."""
        centre = int(x // CHUNK), int(y // CHUNK)
        if centre != self._centre:
            self._centre, self._rest = centre, 0
            near = [(centre[0] + dx, centre[1] + dy) for dx, dy in AROUND]
            self._wanted = [key for key in near if not self._patch(key)[0, 0, 3]]
            kept = self._changed | {(cx // CHUNKS, cy // CHUNKS) for cx, cy in near}
            self._sheets = {key: sheet for key, sheet in self._sheets.items() if key in kept}
        self._rest -= 1
        if self._wanted and self._rest < 0 and not self._draw_next():
            self._rest = RETRY_STEPS

    def catch_up(self) -> None:
        """Draw all that is waiting, before the map is shown."""
        while self._draw_next():
            pass
        for key in self._land.unsaved:
            self.redraw(key)

    def redraw(self, key: Key) -> None:
        states = self._land.chunks[key].states
        heights = tops(self._seen.take(states))
        rows, columns = np.indices(heights.shape)
        below = np.maximum(heights.astype(int) - 1 - np.arange(DEEP)[:, None, None], 0)
        layers = states[below, rows, columns]
        wet = np.cumprod(layers == self._land.blocks["water"].number, axis=0).sum(axis=0)
        bed = layers[np.minimum(wet, DEEP - 1), rows, columns]
        murk = np.where(wet, 0.66 + 0.34 * wet / DEEP, 0)[..., None]
        colors = self._paint(bed) * (1 - murk) + self._paint(layers[0]) * murk
        patch = self._patch(key)
        patch[..., :3], patch[..., 3] = np.minimum(255 * colors, 255), heights + 1
        self._changed.add((key[0] // CHUNKS, key[1] // CHUNKS))

    def changes(self) -> dict[str, object]:
        """The records to save."""
        changed, self._changed = self._changed, set()
        return {self._name(key): zlib.compress(self._sheets[key].tobytes(), 1) for key in changed}

    def _name(self, key: Key) -> str:
        return f"{self._realm}/map/{key[0]}/{key[1]}"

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
