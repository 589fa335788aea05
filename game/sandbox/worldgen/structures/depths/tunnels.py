"""What keeps a structure under the ground dry, and joins it to the caves."""

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.caves.layout import POOL_DEPTH, Storeys
from game.sandbox.worldgen.structures.mason import Mason, disc


def storeys_of(m: Mason) -> Storeys:
    wild = m.plot.wild
    return Storeys(wild.noise, wild.seed, wild.sea, wild.height)


def seal(
    m: Mason, levels: list[int], x: Array, y: Array, low: Array | int, high: Array | int
) -> None:
    """Wall up those parts of these columns that lie where pools may."""
    for level in (level - m.origin[2] for level in levels):
        if np.min(low) < level and np.max(high) > level - POOL_DEPTH:
            m.columns(x, y, np.maximum(low, level - POOL_DEPTH), np.minimum(high, level), "{wall}")


def join_caves(m: Mason, storeys: Storeys, storey: int, beyond: int) -> int:
    """Dig from the plot's middle to the nearest cave in each quarter. Returns how many.

    The tunnels begin `beyond` blocks out, and run just above the storey's pools.
    """
    site, level = m.plot.site, int(storeys.levels[storey])
    layout = storeys.layout(site.x, site.y, site.span, max(storey + 1, storeys.under(0)))
    floor, roof = layout.floor[storey], layout.roof[storey]
    hall = (abs(floor - level - 1) <= 1) & (roof - floor > 3)
    way = (layout.way_off[storey] < 0.5) & (layout.way_floor[storey] < level + 2)
    rows, columns = np.nonzero((hall | way) & (m.plot.land.height > level + 10))
    x, y, flat = columns - site.span // 2, rows - site.span // 2, Mason(m.plot, m.rng)
    away, dug = np.sqrt(x * x + y * y), 0
    dx, dy = disc(1)
    for quarter in (x > abs(y), -x > abs(y), y > abs(x), -y > abs(x)):
        if len(found := np.flatnonzero(quarter & (away > beyond + 1))):
            end = found[away[found].argmin()]
            shares = np.arange(beyond, int(away[end]) + 1)[:, None] / away[end]
            across, along = (np.rint(at[end] * shares).astype(np.intp) for at in (x, y))
            flat.cells(across + dx, along + dy, level, "{base}")
            flat.columns(across + dx, along + dy, level + 1, level + 4, "air")
            flat.cells(across, along, level + 4, "air")
            dug += 1
    return dug
