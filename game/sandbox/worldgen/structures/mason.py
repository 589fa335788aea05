"""Builds on a plot by code, in a frame of reference that can be moved and turned.

In its own frame a building's front is to the south. Blocks are named as in a design's legend:
`{wall}`, `{roof}_stairs[facing=2]`, `gravel|cobblestone`. Whatever falls outside the plot is cut.
"""

from typing import Any

import numpy as np

from game.sandbox.voxels.arrays import Array, Cell, expand
from game.sandbox.worldgen.noise import scramble
from game.sandbox.worldgen.structures.blueprints import MARGIN
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.plot import FOOTING, Household, Plot, Structure, spread

Numbers = Array | int
CLEARING = 4  # blocks around what is built in which no wild tree grows


def grid(x0: int, y0: int, x1: int, y1: int) -> tuple[Array, Array]:
    """The x and y of every column of a rectangle, with both of these corners, as [y, x]."""
    y, x = np.indices((abs(y1 - y0) + 1, abs(x1 - x0) + 1))
    return x + min(x0, x1), y + min(y0, y1)


def disc(radius: int) -> tuple[Array, Array]:
    x, y = grid(-radius, -radius, radius, radius)
    inside = x * x + y * y <= radius * (radius + 1)
    return x[inside], y[inside]


class Mason:
    def __init__(
        self, plot: Plot, rng: Chooser, origin: Cell | None = None, turns: int = 0
    ) -> None:
        """By default its origin is the middle of the plot, at height 0."""
        middle = plot.site.span // 2
        self.plot, self.rng, self.turns = plot, rng, turns % 4
        self.origin = origin or (middle, middle, 0)

    def at(self, x: int = 0, y: int = 0, z: int = 0, turns: int = 0) -> "Mason":
        """A frame with its origin there, turned anticlockwise by quarters."""
        return Mason(
            self.plot, self.rng, (*self._place(x, y), self.origin[2] + z), self.turns + turns
        )

    def _place(self, x: Any, y: Any) -> tuple[Any, Any]:
        for _ in range(self.turns):
            x, y = -y, x
        return self.origin[0] + x, self.origin[1] + y

    def world(self, x: int, y: int, z: int) -> Cell:
        return self.plot.world((*self._place(int(x), int(y)), self.origin[2] + int(z)))

    def holds(self, x: Any, y: Any, margin: int = 0) -> Any:
        """Whether columns are on the plot."""
        x, y = self._place(x, y)
        return (np.minimum(x, y) >= margin) & (np.maximum(x, y) < self.plot.site.span - margin)

    # The land. Each of these takes numbers or arrays.

    def _read(self, values: Array, x: Any, y: Any) -> Any:
        x, y = self._place(x, y)
        last = len(values) - 1
        if isinstance(x, int) and isinstance(y, int):
            return values.item(min(max(y, 0), last), min(max(x, 0), last))
        return values[np.minimum(np.maximum(y, 0), last), np.minimum(np.maximum(x, 0), last)]

    def ground(self, x: Any, y: Any) -> Any:
        """The first cell above it, after whatever has been levelled."""
        return self._read(self.plot.ground, x, y) - self.origin[2]

    def water(self, x: Any, y: Any) -> Any:
        return self._read(self.plot.land.water, x, y) - self.origin[2]

    def wet(self, x: Any, y: Any) -> Any:
        return self.ground(x, y) < self.water(x, y)

    def vacant(self, x: Array, y: Array, z: Array) -> Array:
        x, y = (each.clip(0, self.plot.site.span - 1) for each in self._place(x, y))
        return self.plot.vacant(x, y, z + self.origin[2])

    # Blocks

    def _states(self, name: str) -> Array:
        return self.plot.drafter.choices(self.plot.style_id, name, self.turns)

    def _pick(self, states: Array, x: Array, y: Array, z: Array) -> Any:
        site = self.plot.site
        return states[scramble(0, site.x + x + 977 * z, site.y + y) % len(states)]

    def put(self, x: int, y: int, z: int, name: str) -> None:
        x, y = self._place(x, y)
        z, plot, states = z + self.origin[2], self.plot, self._states(name)
        if 0 <= x < plot.site.span and 0 <= y < plot.site.span and 0 < z < plot.ceiling:
            plot.reserve(z, z + 1)
            plot.put((x, y, z), states[(x * 7 + y * 13 + z * 29 + x * y) % len(states)])

    def fill(self, one: Cell, other: Cell, name: str) -> None:
        """A box, with both of these corners."""
        plot, last, states = self.plot, self.plot.site.span - 1, self._states(name)
        (ax, ay), (bx, by) = self._place(*one[:2]), self._place(*other[:2])
        az, bz = one[2] + self.origin[2], other[2] + self.origin[2]
        x0, y0, z0 = max(min(ax, bx), 0), max(min(ay, by), 0), max(min(az, bz), 1)
        x1, y1, z1 = min(max(ax, bx), last), min(max(ay, by), last), max(az, bz)
        if x0 <= x1 and y0 <= y1 and z0 <= (z1 := min(z1, plot.ceiling - 1)):
            plot.reserve(z0, z1 + 1)
            numbers = states[0]
            if len(states) > 1:
                y, z = np.arange(y0, y1 + 1)[:, None], np.arange(z0, z1 + 1)[:, None, None]
                numbers = self._pick(states, np.arange(x0, x1 + 1), y, z)
            plot.fill((x0, y0, z0), (x1, y1, z1), numbers)

    def walls(self, one: Cell, other: Cell, name: str) -> None:
        """The four sides of a box."""
        (x0, y0, z0), (x1, y1, z1) = one, other
        for x in (x0, x1):
            self.fill((x, y0, z0), (x, y1, z1), name)
        for y in (y0, y1):
            self.fill((x0, y, z0), (x1, y, z1), name)

    def columns(
        self, x: Numbers, y: Numbers, low: Numbers, high: Numbers, name: str | Array
    ) -> None:
        """In each column, from `low` up to but not including `high`: a block, or a state each."""
        plot, states = self.plot, self._states(name) if isinstance(name, str) else name
        table = np.empty((4, *np.broadcast(x, y, low, high).shape), np.intp)
        table[0], table[1] = self._place(x, y)
        table[2], table[3] = low, high
        across, along, low, high = table.reshape(4, -1)
        low = np.maximum(low + self.origin[2], 1)
        counts = np.maximum(np.minimum(high + self.origin[2], plot.ceiling) - low, 0)
        counts *= (np.minimum(across, along) >= 0) & (np.maximum(across, along) < plot.site.span)
        if not counts.any():
            return
        owners, z = expand(low, counts)
        across, along = across[owners], along[owners]
        if not isinstance(name, str):
            states = states.ravel()[owners]
        elif len(states) > 1:
            states = self._pick(states, across, along, z)
        plot.reserve(int(z.min()), int(z.max()) + 1)
        plot.put((across, along, z), states)

    def cells(self, x: Numbers, y: Numbers, z: Numbers, name: str | Array) -> None:
        self.columns(x, y, z, z + 1, name)

    def stamp(self, design: str) -> None:
        """Centred on the origin, with its floor in the layer below."""
        plot, (x, y, z) = self.plot, self.origin
        blueprint = plot.drafter.blueprint(design, plot.style_id, self.turns)
        layers, rows, columns = blueprint.states.shape
        plot.reserve(z - 1, z + layers + MARGIN)
        plot.stamp(blueprint, (x - columns // 2, y - rows // 2, z - 1))
        plot.designs.append(design)

    # Earthworks

    def _write(self, values: Array, x: Array, y: Array, new: Any) -> None:
        inside = self.holds(x, y)
        across, along = self._place(x[inside], y[inside])
        values[along, across] = np.broadcast_to(new, x.shape)[inside]

    def clear(self, x: Array, y: Array) -> None:
        """No wild tree will grow in or near these columns."""
        self._write(self.plot.cleared, x, y, True)

    def level(self, x: Array, y: Array, z: Numbers, top: str = "", body: str = "{base}") -> None:
        """Cut or raise these columns so that one stands at `z`; by default, on their own turf."""
        was, land = self.ground(x, y), self.plot.land
        self.columns(x, y, z, np.maximum(np.maximum(was, self.water(x, y)), z) + 2, "air")
        fill = body or self._read(land.soil, x, y)
        self.columns(x, y, np.minimum(was, z) - FOOTING, z - 1, fill)
        self.cells(x, y, z - 1, top or self._read(land.top, x, y))
        self._write(self.plot.ground, x, y, z + self.origin[2])
        self._write(self.plot.levels, x, y, z + self.origin[2])
        self.clear(x, y)

    def bank(self, reach: int = 5) -> None:
        """Slope the dry land around to meet all that has been levelled."""
        plot, flat = self.plot, Mason(self.plot, self.rng, (0, 0, 0))
        built = plot.levels >= 0
        under, over = np.where(built, plot.levels, 0), np.where(built, -plot.levels, -9999)
        leeway = built * (reach + 1)
        for _ in range(reach):
            under, over, leeway = spread(under, 1), spread(over, 1), spread(leeway, 1)
        sloped = np.minimum(np.maximum(plot.ground, under), -over)
        sloped = sloped.clip(plot.ground - leeway, plot.ground + leeway)
        beside_water = spread(plot.land.wet * plot.land.water)
        sloped = np.maximum(sloped, np.minimum(beside_water, plot.ground))
        y, x = np.nonzero(~built & ~plot.land.wet & (sloped != plot.ground))
        flat.level(x, y, sloped[y, x], body="")
        plot.levels[y, x] = -1

    # What the world's rules are told

    def mark(self, name: str, x: int, y: int, z: int) -> None:
        self.plot.marks.append((name, self.world(x, y, z)))

    def house(self, trade: str, home: Cell, work: Cell) -> None:
        """`home` is beside the foot of a bed."""
        self.plot.households.append(Household(trade, self.world(*home), self.world(*work)))

    def finish(
        self, arrival: Cell, name: str = "", *, hidden_below: int | None = None
    ) -> Structure:
        """`arrival` is somewhere to stand. Distant land shows nothing of it `hidden_below`."""
        plot = self.plot
        if plot.land.wet.any() and not plot.land.wet.all():  # under the sea, it keeps its own out
            plot.dam(self._states("{base}").item(0))
        for _ in range(CLEARING):
            plot.cleared = spread(plot.cleared)
        lowest = 0 if hidden_below is None else hidden_below + self.origin[2]
        x, y, z = arrival
        structure = plot.finish((*self._place(int(x), int(y)), int(z) + self.origin[2]), lowest)
        structure.name = name or self.rng.name(plot.style.names) or structure.name
        return structure
