"""Grottoes: a colossus in a dressed cliff, among shrines that are reached by plank walks."""

from itertools import product

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.noise import scramble
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.parts import grounds
from game.sandbox.worldgen.structures.parts.figures import colossus
from game.sandbox.worldgen.structures.plot import Plot, Structure

HALF, DEEP, COURT = 34, 22, 9  # of the face, the rock behind it, and the ground before it
NICHE, NICHE_DEPTH = 12, 13
TIER = 7
LEAST_CLIFF = 14


def _cliff(m: Mason) -> tuple[int, Mason]:
    """The best place for the face, and how far it would stand above all that is before it."""
    x = np.arange(-24, 25, 6)[:, None]
    found = []
    for turns, y in product(range(4), range(-12, 13, 4)):
        frame = m.at(turns=turns).at(0, y)
        front = np.maximum(frame.ground(x, 0 * x - COURT), frame.water(x, 0 * x - COURT) + 1)
        level = int(np.median(front))
        rise = int(np.median(frame.ground(x, 0 * x + 10))) - level - int(np.ptp(front)) // 3
        hidden = int(np.mean((frame.ground(x, np.array([-16, -26, -36])) - level).clip(0)))
        found.append((rise - 2 * hidden, frame.at(z=level)))
    return max(found, key=lambda each: each[0])


def build_grottoes(plot: Plot, rng: Chooser) -> Structure | None:
    rise, m = _cliff(Mason(plot, rng))
    if rise < LEAST_CLIFF:
        return None
    tall = min(max(rise, 26), 32) + rng.between(-1, 1)
    skyline = _dress(m, tall + 8)
    _great_niche(m, tall)
    caves = []
    for side in (-1, 1):
        caves += _galleries(m, side, skyline)
    for number, cave in enumerate(sorted(caves, key=lambda cave: -cave.origin[2])):
        _shrine(cave, hoard=number == 0 or rng.share() < 0.12)
    grounds.stele(m.at(5, 1 - COURT))
    return m.finish(grounds.descent(m, -COURT, 14))


def _dress(m: Mason, tall: int) -> Array:
    """Cut the face and its court, and make up any rock that it lacks. Returns its heights by x."""
    x, y = grid(-HALF - 8, 0, HALF + 8, DEEP + 8)
    rough = scramble(m.rng.between(0, 9999), x // 3, y // 3) % 3
    beyond, behind = np.maximum(np.abs(x) - 12, 0), np.maximum(y - NICHE_DEPTH, 0)
    wanted = tall - beyond * beyond // 22 - behind * behind // 7 - rough - (y < 2) * (2 - y)
    was = m.ground(x, y)
    top = np.maximum(wanted, was)
    short = (wanted > was) & m.holds(x, y)
    bare = m.wet(x, y) | (beyond > 10) | (behind > 5)  # a river's bed, or too steep for turf
    for where, cover in ((short & bare, "{rock}"), (short & ~bare, "")):
        m.level(x[where], y[where], wanted[where], cover, "{rock}")
    for start in range(-4, tall + 12, 2):
        band = "{seam}" if m.rng.share() < 0.25 else "{rock}"
        shown = (short | (y < 2)) & (np.abs(x) <= HALF + 8 * short)
        m.columns(x[shown], y[shown], start, np.minimum(top[shown] - 1, start + 2), band)
    grounds.terrace(m.at(0, -COURT // 2), HALF - 4, COURT // 2, "{rail}")
    m.fill((5 - HALF, -1, 0), (HALF - 5, -1, 0), "air")  # no rail across the doorways
    face: Array = top[:6].min(axis=0)
    return face


def _great_niche(m: Mason, tall: int) -> None:
    x, y = grid(-NICHE - 1, 0, NICHE + 1, NICHE_DEPTH)
    vault = tall + 4 - x * x * np.abs(x) // 190
    m.columns(x, y, -1, vault + 1, "{rock}")
    inner = (np.abs(x) <= NICHE) & (y < NICHE_DEPTH)
    # Open to the sky before the figure, so that daylight falls on its face.
    vault = np.where(y < NICHE_DEPTH - 3, np.maximum(m.ground(x, y) + 2, vault + 1), vault)
    m.columns(x[inner], y[inner], 0, vault[inner], "air")
    m.cells(x[inner], y[inner], -1, "{paving}")
    across, up = grid(-NICHE, 0, NICHE, tall + 2)
    away = np.sqrt(across * across + (up - tall * 0.82) * (up - tall * 0.82))
    for radius, name in (
        (9.4, "gilt_halo"),
        (8.4, "mural_blue"),
        (6.6, "gilt_halo"),
        (5.5, "mural_green"),
    ):
        m.cells(across[away < radius], NICHE_DEPTH, up[away < radius], name)
    seated = m.rng.share() < 0.7
    x, y = grid(-10, 1, 10, NICHE_DEPTH - 1)
    throne = x * x + 2 * (y - 9) * (y - 9) < 125
    m.cells(x[throne], y[throne], 0, "carved_sandstone")
    colossus(m.at(0, 9, 1), tall, seated=seated)
    for side in (-1, 1):
        if not seated:
            colossus(m.at(9 * side, 7, 1), 12, seated=False)
        for x_at in (4, 11):
            m.put(side * x_at, -1, 0, "{base}")
            m.put(side * x_at, -1, 1, "brazier[lit=1]")
    m.put(0, -1, 0, "censer")
    m.fill((-1, -3, 0), (1, -3, 0), "cushion")


def _galleries(m: Mason, side: int, skyline: Array) -> list[Mason]:
    """Plank walks on one side, each up a ladder from the last. Returns their caves."""
    near, caves = NICHE + 3, []
    for tier in range(4):
        z = tier * TIER
        fits = [x for x in range(near, HALF - 4) if skyline[HALF + 8 + side * x] >= z + 6]
        if len(fits) < 6:
            break
        far, walk = fits[-1], m.at(z=z)
        if tier:
            _plank_walk(walk, side, near - 1, far, inner=tier % 2 == 1)
        spots = range(near + 3, far - 2, m.rng.between(6, 7))
        caves += [walk.at(side * x) for x in spots]
    return caves


def _plank_walk(m: Mason, side: int, near: int, far: int, *, inner: bool) -> None:
    m.fill((side * near, -2, -1), (side * far, -1, -1), "{deck}")
    m.fill((side * near, -3, -1), (side * far, -3, -1), "{deck}_slab[upper=1]")
    m.fill((side * near, -3, 0), (side * far, -3, 0), "{rail}")
    for x in (near, far):
        m.fill((side * x, -3, 0), (side * x, -1, 0), "{rail}")
    for x in range(near, far + 1, 3):
        m.put(side * x, -1, -2, "{deck}_stairs[facing=2,upper=1]")
    for x in (near, far):
        m.fill((side * x, -3, 0), (side * x, -3, 3), "{pillar}")
        m.put(side * (x + (1 if x == near else -1)), -3, 3, "{lantern}")
    m.fill((side * near, -1, 4), (side * far, -1, 4), "{roof}")
    m.fill((side * near, -3, 4), (side * far, -2, 4), "{roof}_slab")
    ladder = side * (near + 1 if inner else far - 1)
    m.fill((ladder, -1, -TIER), (ladder, -1, 0), "ladder[facing=2]")
    m.fill((ladder, 0, -TIER), (ladder, 0, 0), "{rock}")


def _shrine(m: Mason, *, hoard: bool) -> None:
    m.fill((-3, 1, -1), (3, 6, 4), "{rock}")
    m.fill(
        (-2, 2, 0), (2, 5, 3), m.rng.pick(("mural_blue", "mural_green", "mural_blue|mural_green"))
    )
    m.fill((-1, 0, 0), (1, 4, 2), "air")
    m.fill((0, 0, 3), (0, 4, 3), "air")
    m.put(0, 4, 0, "carved_sandstone")
    m.put(0, 4, 1, "stone_figure[facing=2]")
    m.put(-1, 4, 0, "candle[lit=1]")
    m.put(1, 4, 0, "grotto_coffer[facing=2]" if hoard else "stone_figure[facing=2]|old_urn")
