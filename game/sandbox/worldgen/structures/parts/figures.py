"""Figures carved in the round, at any size."""

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.structures.mason import Mason

# Ellipsoids, mirrored from side to side: a centre, then radii, in hundredths of its height.
Lumps = tuple[tuple[float, float, float, float, float, float], ...]

HEAD: Lumps = (
    (0, 0, 80, 13.5, 12.5, 15),
    (14, 1, 77, 3, 3, 10),  # ears
    (0, 1, 66, 8, 8, 8),
)
HAIR: Lumps = ((0, 1.5, 86, 14.5, 13, 9), (0, 2, 96, 6.5, 6.5, 6))
SEATED: Lumps = (
    (0, 2, 42, 20, 13, 26),
    (10, 2, 57, 16, 10, 8),  # shoulders
    (24, 1, 42, 7, 8, 19),
    (18, -9, 25, 11, 10, 6),  # forearms
    (17, -7, 10, 21, 20, 11),  # knees
)
SEATED_HANDS: Lumps = ((0, -18, 24, 10, 6, 4),)
STANDING: Lumps = (
    (0, 2, 30, 17, 11, 48),
    (8, 2, 58, 14, 9, 7),
    (19, 0, 42, 6, 8, 20),
    (8, -6, 2, 7, 10, 4),
)
STANDING_HANDS: Lumps = ((0, -12, 50, 5, 5, 8),)


def _inside(lumps: Lumps, x: Array, y: Array, z: Array) -> Array:
    inside = np.zeros(np.broadcast_shapes(x.shape, y.shape, z.shape), bool)
    for cx, cy, cz, rx, ry, rz in lumps:
        dx, dy, dz = (np.abs(x) - cx) / rx, (y - cy) / ry, (z - cz) / rz
        inside |= dx * dx + dy * dy + dz * dz <= 1
    return inside


def colossus(m: Mason, tall: int, *, seated: bool) -> None:
    """It faces south, robed over the left shoulder, with its eyes closed."""
    half, scale = tall * 2 // 5, 100 / tall
    z, y, x = np.ogrid[0 : tall + 1, -half : half + 1, -half : half + 1]
    point = x * scale, y * scale, (z + 0.5) * scale
    body, head = _inside(SEATED if seated else STANDING, *point), _inside(HEAD, *point)
    edge = point[2] - 0.9 * point[0]
    hands = _inside(SEATED_HANDS if seated else STANDING_HANDS, *point)
    hair = _inside(HAIR, *point) & ((point[2] > 88) | (point[1] > -3))
    for part, name in (
        (body | head, "{skin}"),
        (body & (edge < 52), "{robe}"),
        (body & (edge < 52) & (edge > 46), "{hem}"),
        (hands, "{skin}"),
        (hair, "{hair}"),
    ):
        up, along, across = np.nonzero(part)
        m.cells(across - half, along - half, up, name)

    def feature(across: int, up: int, name: str, out: int = 0) -> None:
        m.put(across, int(head[up, :, across + half].argmax()) - half - out, up, name)

    eyes = int(0.81 * tall)
    for aside in (-2, -1, 1, 2) if tall > 20 else (-1, 1):
        feature(aside, eyes, "{eye}")
    if tall > 20:
        feature(0, eyes - 1, "{skin}_stairs[facing=2]", 1)
        feature(0, eyes - 3, "{robe}")
        feature(0, eyes + 1, "{hem}")


def gilt_image(m: Mason) -> None:
    """A seated figure three blocks wide, on a throne, before a halo."""
    m.fill((-1, -1, 0), (1, 1, 0), "carved_marble")
    m.fill((-1, 1, 1), (1, 1, 4), "mural_blue")
    m.fill((0, 1, 3), (0, 1, 5), "gilt_halo")
    m.fill((-1, 1, 4), (1, 1, 4), "gilt_halo")
    m.fill((-1, -1, 1), (1, -1, 1), "gilt_bronze_slab")
    m.put(0, -1, 1, "gilt_bronze_stairs[facing=2]")
    m.fill((-1, 0, 1), (1, 0, 1), "gilt_bronze")
    m.put(0, 0, 2, "gilt_bronze")
    for side in (-1, 1):
        m.put(side, 0, 2, f"gilt_bronze_stairs[facing={2 + side}]")
    m.put(0, 0, 3, "gilt_head[facing=2]")
