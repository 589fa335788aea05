"""Tiling 16×16 patterns. Each returns a shade for every pixel, row 0 at the top.

Shades 0 to 4 run from dark to light in a texture's first colour, 5 to 9 in its second, and so on.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Shades = NDArray[np.int_]

SIZE = 16
SECOND = 5
EMPTY = -1  # shows the layer beneath
HOLE = -2  # see-through, but the darkest shade from afar
Y: Shades = np.arange(SIZE).repeat(SIZE).reshape(SIZE, SIZE)
X: Shades = Y.T

PATTERNS: dict[str, Callable[[Generator], Shades]] = {}


def pattern(paint: Callable[[Generator], Shades]) -> Callable[[Generator], Shades]:
    PATTERNS[paint.__name__] = paint
    return paint


def _blotches(rng: Generator, wide: int, tall: int, shares: tuple[float, ...]) -> Shades:
    """Noise smeared over `wide` by `tall` pixels, cut at these shares into levels from 0."""
    noise = rng.random((SIZE, SIZE))
    noise = np.sum([noise[:, X[0] - dx] for dx in range(wide)], axis=0)
    noise = np.sum([noise[X[0] - dy] for dy in range(tall)], axis=0)
    ranks = noise.argsort(axis=None).argsort().reshape(SIZE, SIZE)
    return np.asarray(np.searchsorted(shares, ranks / ranks.size))


def _scatter(rng: Generator, count: int) -> tuple[Shades, Shades]:
    """Evenly spread rows and columns."""
    turns = np.arange(count)
    start = rng.random(2)
    rows, columns = (((start[n] + turns * step) % 1 * SIZE) for n, step in enumerate((0.755, 0.57)))
    return rows.astype(int), columns.astype(int)


def _below(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.roll(mask, 1, axis=0)


@pattern
def plain(rng: Generator) -> Shades:
    return np.full((SIZE, SIZE), 2)


@pattern
def grain(rng: Generator) -> Shades:
    """Sand and snow: calm, with faint ripples."""
    return 1 + _blotches(rng, 4, 1, (0.07, 0.86))


@pattern
def soil(rng: Generator) -> Shades:
    shades = 1 + _blotches(rng, 2, 2, (0.26, 0.9))
    rows, columns = _scatter(rng, 5)
    shades[rows, columns] = shades[rows, columns - 1] = 3
    shades[(rows + 1) % SIZE, columns] = 0
    return shades


@pattern
def furrows(rng: Generator) -> Shades:
    return np.asarray(soil(rng) + np.array([1, 0, -1, -1])[Y % 4]).clip(0, 4)


@pattern
def rock(rng: Generator) -> Shades:
    """Ledges lit from above."""
    shades = 1 + _blotches(rng, 5, 2, (0.24,))
    shades[(shades == 2) & _below(shades == 1)] = 3
    return shades


@pattern
def strata(rng: Generator) -> Shades:
    return 1 + _blotches(rng, 11, 1, (0.25, 0.8))


@pattern
def crag(rng: Generator) -> Shades:
    """A weathered face, streaked by rain."""
    return 1 + _blotches(rng, 3, 9, (0.14, 0.84))


@pattern
def cobbles(rng: Generator) -> Shades:
    rows, columns = _scatter(rng, 9)
    dy, dx = (Y[..., None] - rows + 8) % SIZE - 8, (X[..., None] - columns + 8) % SIZE - 8
    stone = (dx * dx + 1.5 * dy * dy).argmin(axis=2)
    gap = (stone != np.roll(stone, -1, 0)) | (stone != np.roll(stone, -1, 1))
    shades = 2 + (_below(gap) & (rng.random(gap.shape) < 0.85)) - (stone % 4 == 0)
    return np.where(gap, 0, shades)


@pattern
def pebbles(rng: Generator) -> Shades:
    return _blotches(rng, 2, 2, (0.1, 0.35, 0.72, 0.94))


@pattern
def turf(rng: Generator) -> Shades:
    shades = 1 + _blotches(rng, 3, 2, (0.14, 0.9))
    rows, columns = _scatter(rng, 9)
    shades[rows - 1, columns] = shades[rows - 1, columns - 2] = 3
    shades[rows, columns - 1] = 1
    return shades


@pattern
def fringe(rng: Generator) -> Shades:
    """Turf hanging in scallops over the side of a block."""
    depth = np.array([4, 5, 6, 5, 4, 5, 5, 4, 5, 7, 6, 4, 4, 5, 6, 5])[X]
    return np.where(depth - 1 > Y, turf(rng), np.where(depth > Y, 0, EMPTY))


@pattern
def bark(rng: Generator) -> Shades:
    return _blotches(rng, 1, 7, (0.12, 0.38, 0.82))


@pattern
def dashes(rng: Generator) -> Shades:
    """Birch marks."""
    return np.where(_blotches(rng, 4, 1, (0.1,)) == 0, 1, EMPTY)


@pattern
def rings(rng: Generator) -> Shades:
    dx, dy = np.abs(X - 7.5), np.abs(Y - 7.5)
    radius = (np.maximum(dx, dy) + 0.25 * np.minimum(dx, dy)).astype(int)
    return np.where(np.maximum(dx, dy) > 7, SECOND + 1, np.array([1, 3, 2])[radius % 3])


@pattern
def boards(rng: Generator) -> Shades:
    shades = 2 + (_blotches(rng, 6, 1, (0.75,)) & (Y % 4 < 2))
    shades[np.array([3, 11, 6, 14])[Y // 4] == X] = 1
    shades[Y % 4 == 3] = np.where(rng.random(4 * SIZE) < 0.7, 0, 1)
    return shades


@pattern
def staves(rng: Generator) -> Shades:
    return boards(rng).T


@pattern
def foliage(rng: Generator) -> Shades:
    """Overlapping tufts, each light on top."""
    shades = _blotches(rng, 2, 2, (0.2,))
    shades[shades == 0] = HOLE
    for row, column in zip(*_scatter(rng, 19), strict=True):
        shades[row, [column, column - 1, column - 2, column - 3]] = 2
        shades[row - 1, [column - 1, column - 2]] = 3 + (column % 5 == 0)
        shades[(row + 1) % SIZE, column - 1] = 1
    return shades


@pattern
def dots(rng: Generator) -> Shades:
    shades = np.full((SIZE, SIZE), EMPTY)
    rows, columns = _scatter(rng, 6)
    shades[rows, columns], shades[rows - 1, columns - 1] = 1, 4
    shades[rows - 1, columns] = shades[rows, columns - 1] = 2
    return shades


@pattern
def nuggets(rng: Generator) -> Shades:
    shades = np.full((SIZE, SIZE), EMPTY)
    for row, column in ((2, 3), (4, 10), (8, 5), (11, 11), (12, 2)):
        wide = int(rng.integers(2, 4))
        shades[row : row + 2, column : column + wide] = 2
        shades[row + 2, column + 1 : column + wide + 1] = shades[row + 1, column + wide] = 0
        shades[row, column] = 4
    return shades


@pattern
def flutes(rng: Generator) -> Shades:
    """Runnels, as water leaves on stone."""
    return 1 + _blotches(rng, 1, 11, (0.27, 0.75))


@pattern
def facets(rng: Generator) -> Shades:
    """Slanting planes of crystal, each with a bright edge."""
    plane = np.searchsorted((5, 11), X, "right")
    cut = (Y + np.array([1, -1, 1])[plane] * X + 5 * plane) % SIZE
    edge = np.isin(X, (0, 5)) | ((cut == 0) & (plane < 2))
    return np.where(edge, 4, np.array([3, 2, 1])[plane] - (cut > 10))


@pattern
def embers(rng: Generator) -> Shades:
    """Fire in the gaps between cobbles."""
    return np.where(cobbles(rng) == 0, 2 + 2 * _blotches(rng, 3, 3, (0.7,)), EMPTY)


@pattern
def bloom(rng: Generator) -> Shades:
    """A crust of salts."""
    return np.array([EMPTY, 1, 2, 4])[_blotches(rng, 3, 2, (0.72, 0.82, 0.94))]


@pattern
def seams(rng: Generator) -> Shades:
    """Thin, slanting veins."""
    vein = ((X + 2 * Y + X // 4 % 2) % 16 < 2) & (_blotches(rng, 4, 3, (0.3,)) == 1)
    return np.where(vein, 2 + 2 * (X % 5 == 0), np.where(_below(vein), 0, EMPTY))


@pattern
def patches(rng: Generator) -> Shades:
    return np.where(_blotches(rng, 4, 3, (0.68,)) == 1, turf(rng), EMPTY)


@pattern
def bricks(rng: Generator) -> Shades:
    along = (X + 4 * (Y // 4)) % SIZE
    shades = 2 - (rng.random((4, 2)) < 0.3)[Y // 4, along // 8] + (Y % 4 == 0)
    return np.where((Y % 4 == 3) | (along % 8 == 7), SECOND + 2, shades)


@pattern
def ashlar(rng: Generator) -> Shades:
    along = (X + 8 * (Y // 8)) % SIZE
    shades = 1 + _blotches(rng, 3, 2, (0.12,)) + ((Y % 8 == 0) | (along == 0))
    return np.where((Y % 8 == 7) | (along == 15), 0, shades)


@pattern
def slab(rng: Generator) -> Shades:
    """One polished face with a bevel."""
    shades = 2 + (((X + Y) % 11 < 2) & (X + Y < 15))
    shades[0], shades[:, 0], shades[-1], shades[:, -1] = 4, 3, 0, 1
    return shades


@pattern
def shingles(rng: Generator) -> Shades:
    """Rounded roof tiles."""
    return np.asarray(
        np.array([1, 3, 2, 0])[X % 4] + np.array([1, 0, 0, 0, 0, 0, 0, -1])[Y % 8]
    ).clip(0, 4)


@pattern
def weave(rng: Generator) -> Shades:
    return np.where((X // 2 + Y // 2) % 2 == 0, 2 + (Y % 2 == 0), 2 - (X % 2) * (Y % 2))


@pattern
def straw(rng: Generator) -> Shades:
    return np.where(Y % 8 == 7, 0, 1) + _blotches(rng, 1, 5, (0.25, 0.65, 0.92))


@pattern
def ribs(rng: Generator) -> Shades:
    shades = np.array([1, 2, 3, 2])[X % 4]
    shades[(X % 4 == 2) & ((Y + X // 2) % 5 == 0)] = SECOND + 3
    return np.asarray(shades)


@pattern
def joints(rng: Generator) -> Shades:
    return np.where(Y % 8 == 3, 0, np.where(Y % 8 == 2, 4, np.array([2, 1, 3])[X % 3]))


@pattern
def ripples(rng: Generator) -> Shades:
    return 2 + _blotches(rng, 5, 1, (0.86,))


@pattern
def molten(rng: Generator) -> Shades:
    return np.array([1, 2, 3, SECOND + 2])[_blotches(rng, 4, 3, (0.15, 0.55, 0.85))]


@pattern
def border(rng: Generator) -> Shades:
    edge = (np.minimum(X, Y) == 0) | (np.maximum(X, Y) == SIZE - 1)
    return np.where(edge, 2 - (X + Y > SIZE), EMPTY)


@pattern
def glint(rng: Generator) -> Shades:
    streak = ((X + Y == 7) & (abs(X - Y) < 4)) | ((X + Y == 23) & (abs(X - Y) < 2))
    return np.where(streak, 4, EMPTY)


@pattern
def lattice(rng: Generator) -> Shades:
    """The fretwork of a paper window."""
    ring = np.maximum(np.abs(X - 7.5), np.abs(Y - 7.5)).astype(int)
    spokes = ((X == 7) | (X == 8) | (Y == 7) | (Y == 8)) & (ring > 3)
    return np.where((ring == 3) | (ring == 7) | spokes, 2 - (X + Y > SIZE), EMPTY)


@pattern
def blades(rng: Generator) -> Shades:
    shades = np.full((SIZE, SIZE), EMPTY)
    for column in (2, 4, 6, 8, 9, 11, 13):
        height = int(rng.integers(4, 11)) - abs(column - 8) // 2
        for up in range(height):
            lean = (column - 8) * up * up // 150
            shades[SIZE - 1 - up, np.clip(column + lean, 0, SIZE - 1)] = 1 + 3 * up // height
    return shades


def cracks(stages: int) -> Shades:
    """The stage of digging at which each pixel cracks."""
    rng, when = np.random.default_rng(7), np.full((SIZE, SIZE), stages)
    for angle in np.arange(7) * 0.9:
        x, y = 7.5, 7.5
        for step in range(10):
            bend = angle + rng.uniform(-0.9, 0.9)
            x, y = x + np.cos(bend), y + np.sin(bend)
            if 0 <= x < SIZE and 0 <= y < SIZE:
                when[int(y), int(x)] = min(when[int(y), int(x)], step * stages // 10)
    return when
