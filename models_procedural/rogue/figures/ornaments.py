"""The stock forms of folk prints and paper-cuts: curls, clouds, flames, scales, coins, waves."""

from collections.abc import Sequence

import numpy as np

from models_procedural.color import WHITE, Color, fade, mix
from models_procedural.rogue.figures import paths
from models_procedural.rogue.figures.palette import (
    AMBER,
    CREAM,
    GOLD,
    INK,
    LEMON,
    NAVY,
    ORANGE,
    RED,
    SNOW,
    UMBER,
    WINE,
)
from models_procedural.rogue.figures.puppet import Mark, Part

SCREEN_RADIUS = 84
FIRE = (RED, ORANGE, LEMON)
FLAME = "0,2 -5,-1 -6,-7 -7.5,-12! -3.5,-9.5! -3,-16 1.5,-24! 1.5,-17 4,-11! 7,-15! 7,-8 5.5,-1"
LOCK = "-5,2! -6,-7 -2,-15 6,-21! 3.5,-14 5.5,-6 5,2!"


def screen(p: Part, sky: Color, rim: Color = WINE, rays: int = 0) -> Mark:
    """The round, lamplit paper behind a figure. Returns the paper, to paint scenery inside."""
    p.oval(0, 0, SCREEN_RADIUS + 8, rim, mix(rim, INK, 0.4))
    for step in range(36):
        with p.at(0, 0, angle=10 * step):
            p.line("-5,-85.8! -5,-90! 3,-90! 3,-86.4! -1.6,-86.4! -1.6,-88!", 0.8, GOLD)
    paper = p.fill(paths.ellipse(0, 0, SCREEN_RADIUS, SCREEN_RADIUS), sky, None, 1.2, GOLD)
    with p.inside(paper):
        for step in range(rays):
            with p.at(0, -4, angle=360 * step / rays):
                p.shape("0,0! -8,-100! 8,-100!", fade(CREAM, 0.2), edge=0)
        p.blush(0, -6, 104, fade(CREAM, 0.9))
    return paper


def grand_screen(p: Part, sky: Color, rays: int = 0) -> Mark:
    """A boss's, with a ring of golden points."""
    halo(p, GOLD, AMBER)
    return screen(p, sky, NAVY, rays)


def halo(p: Part, *colors: Color) -> None:
    for step in range(32):
        with p.at(0, 0, angle=11.25 * step):
            p.twin("0,-99! 4,-94 9,-90! 0,-88!", colors[step % len(colors)], edge=0.9)


def hills(p: Part, color: Color) -> None:
    far = "-95,40! -72,-6 -60,-14 -44,22! -20,40! 30,36! 52,2 64,-22 76,-10 95,30! 95,95! -95,95!"
    p.shape(far, fade(color, 0.45), edge=0)
    p.shape("-95,50! -60,34 -20,56! 30,58! 66,36 95,44! 95,95! -95,95!", fade(color, 0.7), edge=0)


def curl(p: Part, x: float, y: float, radius: float, color: Color, line: Color = INK) -> None:
    p.oval(x, y, radius, mix(color, WHITE, 0.22), color, edge=1)
    p.line(paths.spiral(x, y, 0.8 * radius), min(1.1, radius / 5), line)


def cloud(p: Part, x: float, y: float, size: float, color: Color, side: int = 1) -> None:
    """A lucky cloud, about 30 units long at size 1, with its tail to the right."""
    with p.at(x, y, size, side=side):
        p.shape("0,-2! 12,0 19,1 27,-3! 21,6 8,7 -6,7!", color, edge=0.9)
        for cx, cy, radius in ((0, -4, 6.5), (7, 2, 5), (-7, 2, 5.5)):
            curl(p, cx, cy, radius, color, mix(color, INK, 0.6))


def flame(
    p: Part, x: float, y: float, height: float, angle: float = 0, colors: Sequence[Color] = FIRE
) -> None:
    for index, color in enumerate(colors):
        with p.at(x, y, height / 24 * (1 - 0.29 * index), angle):
            p.shape(FLAME, color, edge=0 if index else 1)


def mane(
    p: Part, path: str, count: int, length: float, colors: Sequence[Color], width: float = 1
) -> None:
    """Pointed locks that stand out to the left of a path."""
    for index, (x, y, heading) in enumerate(paths.along(path, count)):
        color = colors[index % len(colors)]
        with p.at(x, y, length / 21, heading):
            p.fill(paths.curve(LOCK, True) * (width, 1), color, edge=1)
            p.fill(
                paths.curve("-0.6,0 -1,-8 2.4,-16! 0.2,-8", True), mix(color, CREAM, 0.6), edge=0
            )


def teeth(
    p: Part, path: str, count: int, length: float, color: Color = SNOW, edge: float = 0.7
) -> None:
    """A saw edge to the right of a path; to its left if `length` is negative."""
    half = np.hypot(*np.diff(paths.curve(path), axis=0).T).sum() / count / 2
    for x, y, heading in paths.along(path, count):
        with p.at(x, y, angle=heading):
            p.fill(np.array([(-half, 0), (half, 0), (0, length)]), color, edge=edge)


def beads(p: Part, path: str, count: int, radius: float, *colors: Color) -> None:
    for index, (x, y, _) in enumerate(paths.along(path, count)):
        p.oval(x, y, radius, colors[index % len(colors)], edge=0.7 * (radius > 1.5))


def crescents(p: Part, path: str, count: int, length: float, color: Color = INK) -> None:
    """A row of little moons across a path: the paper-cutter's fur, ribs and folds."""
    for x, y, heading in paths.along(path, count):
        with p.at(x, y, length / 10, heading):
            p.shape("-1,-5! 1.5,0 -1,5! 0.2,0", color, edge=0)


def scales(p: Part, box: tuple[float, float, float, float], size: float, color: Color) -> None:
    """Rows of arcs over a box (left, top, right, bottom), to be drawn inside a shape."""
    left, top, right, bottom = box
    arc = np.linspace(0, np.pi, 7)
    bow = size / 2 * np.column_stack([np.cos(arc[::-1]), np.sin(arc)])
    for row, y in enumerate(np.arange(top, bottom, 0.55 * size)):
        starts = np.arange(left - row % 2 * size / 2, right + size, size)
        chain = np.vstack([bow + (x, y) for x in starts])  # noqa: RUF005
        p.fill(np.vstack([chain, (chain + (0, 0.9))[::-1]]), color, edge=0)  # noqa: RUF005


def coin(p: Part, x: float, y: float, radius: float, flat: float = 1) -> None:
    with p.at(x, y, radius / 10):
        p.oval(0, 0, (10, 10 * flat), LEMON, AMBER, edge=0.9)
        p.oval(0, 0, (7.6, 7.6 * flat), GOLD, edge=0.5)
        p.fill(np.array([(-3, -3), (3, -3), (3, 3), (-3, 3)]) * (1, flat), UMBER, edge=0)


def blossom(p: Part, x: float, y: float, radius: float, color: Color, heart: Color = GOLD) -> None:
    for petal in range(5):
        with p.at(x, y, radius / 10, 72 * petal):
            p.oval(0, -5.6, 4.4, color, edge=0.7 * (radius > 4.5))
    p.oval(x, y, 0.3 * radius, heart, edge=0)


def waves(p: Part, y: float, reach: float, count: int, color: Color, crest: Color = SNOW) -> None:
    """A row of ringed billows, as on the hem of a robe."""
    radius = 1.25 * reach / count
    for x in np.linspace(radius - reach, reach - radius, count):
        with p.at(float(x), y, radius / 10):
            p.shape("-10,3! -7,-5 0,-8 7,-5 10,3! 0,5", mix(color, WHITE, 0.3), color, edge=1)
            for size in (0.76, 0.5, 0.24):
                p.line(paths.curve("-10,0 -7,-8 0,-11 7,-8 10,0") * size + (0, 3), 0.75, crest)


def talisman(p: Part, x: float, y: float, size: float, angle: float = 0) -> None:
    """A yellow charm, 34 units long at size 1, hanging from its top."""
    with p.at(x, y, size, angle):
        p.shape("-6.5,0! 6.5,0! 7,18 8,34! -6,33! -6.8,18", LEMON, GOLD, edge=0.9)
        for stroke in ("-4,4! 0,7! 4,4", "-4,10 4,9.5", "0,7 0.5,30", "-4,27! -4,14! 4,14! 4.6,28"):
            p.line(stroke, 1.1, RED)
        p.line("-2,17 2.6,18 -2,21 2.8,23 -1,26", 0.9, RED)
