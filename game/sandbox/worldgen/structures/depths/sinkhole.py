"""A 天坑: a great shaft with a garden at its foot, and a ledge that winds down its wall."""

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.caves.layout import RIVERS
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.depths.tunnels import join_caves, seal, storeys_of
from game.sandbox.worldgen.structures.mason import Mason, disc
from game.sandbox.worldgen.structures.plot import Plot, Structure

SHALLOWEST = 18
LEDGE, UNDERCUT = 3.6, 6  # how far each reaches into the wall
TURN = 26  # the ledge's drop in one turn


def _bearing(x: Array, y: Array) -> Array:
    """From 0 to 1 round the circle; near enough to the angle, and with no trigonometry."""
    share = y / np.maximum(np.abs(x) + np.abs(y), 1)
    turns: Array = np.where(x < 0, 2 - share, share % 4) / 4
    return turns


def build_sinkhole(plot: Plot, rng: Chooser) -> Structure | None:
    m = Mason(plot, rng, turns=rng.between(0, 3))
    radius, storeys = rng.between(11, 15), storeys_of(m)
    x, y = disc(radius + UNDERCUT + 4)
    ground, levels = m.ground(x, y), storeys.levels.tolist()
    storey = sum(level + SHALLOWEST <= ground.min() for level in levels) - 1
    if storey < RIVERS or plot.land.wet.any():
        return None
    floor, bearing = levels[storey] + 1, _bearing(x, y)
    lobes = np.array([radius + 3 * rng.share() - 1.5 for _ in range(7)])
    lobe, share = (bearing * 7).astype(np.intp), bearing * 7 % 1
    out = np.sqrt(x * x + y * y) - (lobes[lobe] + (lobes[(lobe + 1) % 7] - lobes[lobe]) * share)
    plot.reserve(floor - 4, int(ground.max()) + 3)
    near, shaft = out < UNDERCUT + 1.5, out < 0
    seal(m, levels[storey + 1 :], x[near], y[near], floor, ground[near] - 1)
    foot = out < UNDERCUT
    vault = floor + 3 + (1.3 * (UNDERCUT - out[foot]).clip(0, UNDERCUT)).astype(np.intp)
    m.columns(x[foot], y[foot], floor - 3, floor, "{base}")
    m.columns(x[foot], y[foot], floor, vault, "air")
    m.columns(x[shaft], y[shaft], floor, ground[shaft] + 3, "air")
    m.clear(x[out < LEDGE], y[out < LEDGE])
    if not join_caves(m, storeys, storey, radius):
        return None
    _garden(m, x, y, out, floor)
    ring = ~shaft & (out < LEDGE)
    top = int(ground[ring].max())
    for lap in range((top - floor) // TURN + 1):
        z = top - ((lap + bearing) * TURN).astype(np.intp)
        on = ring & (z >= floor) & (z <= ground)
        m.columns(x[on], y[on], z[on] - 2, z[on] - 1, "{base}")
        m.cells(x[on], y[on], z[on] - 1, "{turf}")
        m.columns(x[on], y[on], z[on], z[on] + 4, "air")
        m.cells(x[on], y[on], z[on], "{weeds}")
        trailing = on & (out < 1) & (z > floor + 9) & ((x * 7 + y * 13) % 5 == 0)
        m.columns(x[trailing], y[trailing], z[trailing] - 4, z[trailing] - 2, "lantern_vine")
        m.cells(x[trailing], y[trailing], z[trailing] - 5, "lantern_vine[tip=1]")
    edge = radius + UNDERCUT + 1
    return m.finish((edge, 0, m.ground(edge, 0)), hidden_below=floor)


def _garden(m: Mason, x: Array, y: Array, out: Array, floor: int) -> None:
    rng = m.rng
    px, py = rng.between(-3, 3), rng.between(-3, 3)
    shore = (x - px) ** 2 + rng.between(1, 2) * (y - py) ** 2 - rng.between(14, 30)
    pond, lawn = shore < 0, (shore >= 0) & (out < 2)
    m.cells(x[lawn], y[lawn], floor - 1, "{turf}")
    m.cells(x[lawn], y[lawn], floor, "{plants}")
    m.columns(x[pond], y[pond], floor - 2, floor, "water")
    m.cells(x[pond], y[pond], floor, "{lilies}")
    sunny = np.flatnonzero(lawn & (out < -2)).tolist()
    for at in (rng.pick(sunny) for _ in range(rng.between(8, 16))):
        top = floor + rng.between(5, 10)
        m.columns(x[at], y[at], floor, top, "bamboo")
        m.columns(x[at], y[at], top, top + 2, "bamboo_leaves")
    at = rng.pick(np.flatnonzero((out > UNDERCUT - 2) & (out < UNDERCUT - 1)).tolist())
    m.put(x.item(at), y.item(at), floor, "{coffer}")
