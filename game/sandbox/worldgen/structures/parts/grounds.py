"""What lies between buildings: terraces, stairways, walls, lamps and trees."""

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.trees import VARIANTS


def graded(
    wanted: Array,
    slope: Array | float,
    ends: tuple[int, int] | None = None,
    least: Array | None = None,
) -> Array:
    """Whole levels near those wanted, which change by `slope` a step at most, and meet `ends`."""
    levels = (raised(wanted, slope) - raised(-wanted, slope)) / 2
    if least is not None:
        levels = np.maximum(levels, raised(least, slope))
    if ends:
        run = _run(len(wanted), slope)
        for end, leeway in zip(ends, (run - run[0], run[-1] - run), strict=True):
            levels = levels.clip(end - leeway, end + leeway)
    whole: Array = np.floor(levels + 0.5).astype(np.intp)
    return whole


def _run(length: int, slope: Array | float) -> Array:
    return np.cumsum(np.broadcast_to(slope, length))


def raised(least: Array, slope: Array | float) -> Array:
    """The lowest line of that slope that is nowhere under `least`."""
    run = _run(len(least), slope)
    onwards = np.maximum.accumulate(least + run) - run
    line: Array = np.maximum(onwards, np.maximum.accumulate((least - run)[::-1])[::-1] + run)
    return line


def height_of(m: Mason, x0: int, y0: int, x1: int, y1: int) -> int:
    """The middling height of the ground in a rectangle."""
    return int(np.median(m.ground(*grid(x0, y0, x1, y1))))


def settled(m: Mason, a: int, b: int, steepest: int) -> Mason | None:
    """A frame on the ground, facing any way; None unless ±a by ±b is dry and level enough."""
    m = m.at(turns=m.rng.between(0, 3))
    m, area = m.at(z=height_of(m, -a, -b, a, b)), grid(-a, -b, a, b)
    flooded = m.wet(*area).mean() > 0.05 or (m.water(*area) * m.wet(*area)).max() > 0
    return None if flooded or np.abs(m.ground(*area)).max() > steepest else m


def summit(m: Mason, within: int) -> Mason:
    """A frame on the highest ground near the middle."""
    x, y = grid(-within, -within, within, within)
    best = int((4 * m.ground(x, y) - np.abs(x) // 4 - np.abs(y) // 4).argmax())
    return m.at(x.item(best), y.item(best), m.ground(x.item(best), y.item(best)))


def uphill(m: Mason, a: int, b: int) -> Mason:
    """The frame in which the land rises most from y = -b to y = b."""
    frames = (m.at(turns=turns) for turns in range(4))
    return max(frames, key=lambda f: height_of(f, -a, 0, a, b) - height_of(f, -3, -b, 3, -b // 2))


def terrace(m: Mason, a: int, b: int, rim: str = "{rail}") -> None:
    """A paved platform, with a rail wherever it stands well above the land."""
    x, y = grid(-a, -b, a, b)
    edge = (np.abs(x) == a) | (np.abs(y) == b)
    drop = edge & (m.ground(x, y) < -1)
    m.level(x, y, 0, "{paving}")
    m.cells(x[edge], y[edge], -1, "{base}")
    m.cells(x[drop], y[drop], 0, rim)


def stairway(m: Mason, start: int, end: int, low: int, high: int, half: int = 1) -> None:
    """Up the y axis, hugging the ground, from level `low` at `start` to `high` at `end`."""
    along = np.arange(start, end + 1)
    wanted = np.maximum(m.ground(0 * along, along), m.water(0 * along, along))
    levels = graded(wanted, 1, (low, high))
    x, y = grid(-half - 1, start, half + 1, end)
    z, kerb = levels[y - start], (np.abs(x) > half) & (y > start) & (y < end)
    walk = np.abs(x) <= half
    m.level(x[walk | kerb], y[walk | kerb], z[walk | kerb], "{paving}")
    m.columns(x[walk], y[walk], z[walk], z[walk] + 4, "air")
    m.cells(x[kerb], y[kerb], z[kerb], "{base}")
    for facing, by in ((0, -1), (2, 1)):
        steps = walk & (levels[(y - start + by).clip(0, end - start)] > z)
        m.cells(x[steps], y[steps], z[steps], f"{{stair}}[facing={facing}]")
    lit = kerb & ((y - start) % 8 == 1)
    m.cells(x[lit], y[lit], z[lit] + 1, "stone_lantern")


def descent(m: Mason, start: int, longest: int, half: int = 1) -> tuple[int, int, int]:
    """Steps from the origin's level at y = `start`, southwards to the land. Returns their foot."""
    end = start - 3
    while end > start - longest and m.holds(0, end - 1) and abs(m.ground(0, end)) > start - end - 2:
        end -= 1
    most = start - end - 2
    level = max(-most, min(most, max(m.ground(0, end), m.water(0, end))))
    stairway(m, end + 1, start, level, 0, half)
    m.level(*grid(-half, end, half, end), level, "{paving}")
    beyond = max(m.ground(0, end - 1), m.water(0, end - 1))
    if beyond < level - 1:  # a cliff: a ladder goes on down it
        m.fill((0, end, beyond - 1), (0, end, level - 1), "{base}")
        m.fill((0, end - 1, beyond), (0, end - 1, level - 1), "ladder[facing=2]")
    elif beyond > level + 1:
        m.fill((1, end, level), (1, end, beyond - 1), "ladder[facing=0]")
    return 0, end, level


def enclosure(m: Mason, a: int, b: int, tall: int = 3) -> None:
    """A wall under a coping of tiles."""
    m.walls((-a, -b, 0), (a, b, tall - 1), "{wall}")
    m.walls((-a, -b, 0), (a, b, 0), "{dado}")
    for side in (-1, 1):
        m.fill((side * a, -b, tall), (side * a, b, tall), "{ridge}[facing=0]")
        m.fill((-a, side * b, tall), (a, side * b, tall), "{ridge}[facing=1]")
        for end in (-1, 1):
            m.put(end * a, side * b, tall, f"{{horn}}[facing={2 + end}]")


def lamp_post(m: Mason) -> None:
    """Its lantern hangs to the south."""
    m.columns(0, 0, min(0, m.ground(0, 0)) - 1, 1, "{base}")
    m.fill((0, 0, 1), (0, 0, 4), "{rail}")
    m.put(0, -1, 4, "{rail}")
    m.put(0, -1, 3, "{lantern}")


def banner(m: Mason, tall: int, cloth: str) -> None:
    m.put(0, 0, 0, "{base}")
    m.fill((0, 0, 1), (0, 0, tall), "pine_planks_fence")
    m.fill((1, 0, tall), (2, 0, tall), "pine_planks_fence")
    m.fill((1, 0, tall - 3), (2, 0, tall - 1), cloth)
    m.put(-1, 0, tall, "pine_planks_fence")
    m.fill((-1, 0, tall - 2), (-1, 0, tall - 1), "lantern")


def stele(m: Mason) -> None:
    """Something to read, facing south."""
    m.put(0, 0, -1, "{base}")
    m.fill((0, 0, 0), (0, 0, 1), "stele[facing=2]")
    m.put(0, 0, 2, "tile_ridge[facing=1]")


def tree(m: Mason, x: int, y: int) -> None:
    """One of the style's, on the ground there. It grows round whatever has been built."""
    z = m.ground(x, y)
    if m.wet(x, y) or not m.holds(x, y, 5):
        return
    cells = m.plot.drafter.tree(m.rng.pick(m.plot.style.trees), m.rng.between(0, VARIANTS - 1))
    m.put(x, y, z - 1, "grass")
    for name in dict.fromkeys(cells.values()):
        dx, dy, dz = np.array([cell for cell, each in cells.items() if each == name]).T
        free = m.vacant(x + dx, y + dy, z + dz)
        m.cells(x + dx[free], y + dy[free], z + dz[free], name)
