"""The guardian in voxels. Every part faces +y, and is mirrored about its middle in x."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from models_procedural.voxels import Voxels, speckled, voxel


class Hide(NamedTuple):
    scale: str
    sheen: str
    belly: str
    mane: str
    horn: str
    eye: str


ECLIPSED = Hide("#6a3c98", "#a468d0", "#d8a8b0", "#ff6a50", "#f0d8b0", "#ffd040")
FREED = Hide("#2a98a8", "#5ad0c8", "#e8d8a0", "#ffc850", "#fff4dc", "#ffffff")
HEAD_PIVOT, JAW_PIVOT, COIL_PIVOT = (14, 9, 4), (14, 0, 4), (14, 6, 13)
TOOTH, MOUTH = "#faf6eb", "#b83848"


class _Half:
    """Drawn on the right of the spine, with x counted from there."""

    def __init__(self, length: int, height: int) -> None:
        self.voxels = np.zeros((14, length, height, 4), np.uint8)

    def box(self, box: tuple[int, ...], color: str, *, shines: bool = False) -> None:
        x0, x1, y0, y1, z0, z1 = box
        self.voxels[x0:x1, y0:y1, z0:z1] = voxel(color, shines=shines)

    def stroke(
        self, points: list[tuple[int, int, int]], width: int, color: str, *, shines: bool = False
    ) -> None:
        for start, end in pairwise(points):
            for x, y, z in np.linspace(start, end, 16).round().astype(int).tolist():
                self.box((x, x + width, y, y + width, z, z + width), color, shines=shines)

    def whole(self) -> Voxels:
        return speckled(np.concatenate((self.voxels[::-1], self.voxels)), 0.05)


def head(hide: Hide, *, awake: bool) -> Voxels:
    half = _Half(36, 27)
    for tip in ((10, 0, 3), (11, 1, 8), (8, 0, 13), (3, 0, 15), (6, 1, 0)):
        half.stroke([(tip[0] // 2, 8, 3 + tip[2] // 2), tip], 2, hide.mane, shines=awake)
    half.box((0, 6, 6, 19, 3, 12), hide.scale)
    half.box((0, 5, 7, 17, 12, 13), hide.sheen)
    half.box((0, 4, 19, 30, 4, 8), hide.scale)
    half.box((0, 2, 19, 27, 8, 9), hide.sheen)
    half.box((0, 5, 19, 31, 4, 5), hide.belly)
    half.box((0, 4, 27, 31, 6, 10), hide.sheen)
    half.box((1, 3, 30, 31, 7, 9), "#1c1830")
    half.box((3, 4, 28, 30, 1, 4), TOOTH)
    for y in (20, 23, 26):
        half.box((3, 4, y, y + 1, 3, 4), TOOTH)
    half.box((3, 7, 15, 20, 8, 11), hide.eye if awake else hide.sheen, shines=awake)
    half.box((4, 6, 19, 20, 8, 11) if awake else (3, 7, 15, 20, 9, 10), "#1c1830")
    half.stroke([(2, 19, 11), (5, 17, 11), (7, 13, 13)], 2, hide.mane, shines=awake)
    half.box((0, 1, 16, 19, 12, 14), "#fff4d0", shines=True)
    half.stroke([(3, 12, 12), (4, 9, 17), (6, 4, 21), (6, 1, 25)], 2, hide.horn)
    half.stroke([(4, 9, 17), (4, 11, 22)], 2, hide.horn)
    half.stroke([(6, 5, 20), (10, 5, 23)], 1, hide.horn)
    whisker = [(4, 28, 6), (8, 29, 7), (11, 26, 9), (13, 21, 8), (13, 16, 5), (12, 12, 5)]
    half.stroke(whisker, 1, "#ffe090", shines=True)
    return half.whole()


def jaw(hide: Hide) -> Voxels:
    half = _Half(20, 7)
    half.box((0, 5, 0, 8, 1, 4), hide.belly)
    half.box((0, 3, 8, 18, 2, 4), hide.belly)
    half.box((0, 2, 4, 16, 4, 5), MOUTH)
    half.box((2, 3, 16, 18, 4, 6), TOOTH)
    half.box((0, 2, 12, 16, 0, 2), hide.mane)
    return half.whole()


def coil(hide: Hide, *, legs: bool = False, tail: bool = False) -> Voxels:
    half = _Half(12, 26)
    x, y, z = np.mgrid[:14, :12, :26]
    inside = (x + 0.5) ** 2 + (z - 12.5) ** 2 < 36 - 0.3 * (y - 5.5) ** 2
    half.voxels[inside] = voxel(hide.scale)
    half.voxels[inside & ((y + 2 * ((x + z) // 2)) % 4 == 0)] = voxel(hide.sheen)
    # The belly is what the player mostly sees, so it shines rather than lie in shadow.
    half.voxels[inside & (z < 9)] = voxel(hide.belly, shines=True)
    half.voxels[inside & (z < 9) & (y % 4 == 0)] = voxel(hide.sheen)
    half.voxels[(x == 0) & (z > 16) & (z < 24 - y // 2) & (y > 1) & (y < 11)] = voxel(
        hide.mane, shines=True
    )
    if legs:
        half.stroke([(4, 5, 10), (8, 1, 8), (9, 5, 4)], 3, hide.scale)
        for toe in (7, 10, 12):
            half.stroke([(10, 7, 4), (toe, 10, 3), (toe, 11, 1)], 1, hide.horn)
    if tail:
        for tip in ((12, 0, 12), (8, 0, 20), (0, 0, 23), (7, 0, 4), (0, 0, 1)):
            half.stroke([(0, 9, 12), tip], 2, hide.mane, shines=True)
    return half.whole()


def meteor() -> Voxels:
    """A hot stone under a tail of flame."""
    x, y, z = np.mgrid[-4:5, -4:5, -4:22]
    across = np.hypot(x, y)
    voxels = np.zeros((*x.shape, 4), np.uint8)
    flame = (z > 0) & (across < 3.6 - z / 6.5) & ((x * 3 + y * 5 + z // 3) % 3 > 0)
    voxels[flame] = voxel("#ff7a48", shines=True)
    voxels[np.hypot(across, z) < 4.2] = voxel("#ffe8a0", shines=True)
    return speckled(voxels, 0.1)
