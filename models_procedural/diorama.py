"""A floating island with a cottage, a pond and a peach tree: a world in a square inch."""

import numpy as np

from models_procedural.voxels import Voxels, speckled, voxel

SIDE, TALL, GROUND = 44, 44, 17


def _crown(model: Voxels, middle: tuple[int, int, int], radius: float, *codes: str) -> None:
    x, y, z = np.ogrid[:SIDE, :SIDE, :TALL]
    rng = np.random.default_rng(sum(middle))
    reach = (x - middle[0]) ** 2 + (y - middle[1]) ** 2 + 2.6 * (z - middle[2]) ** 2
    leafy = (reach < radius**2 * rng.uniform(0.75, 1.1, reach.shape)) & (model[..., 3] == 0)
    model[leafy] = rng.choice([voxel(code) for code in codes], int(leafy.sum()))


def _pine(model: Voxels, x: int, y: int, foot: int, height: int) -> None:
    model[x, y, foot - 3 : foot + height] = voxel("#5a4030")
    for tier, z in enumerate(range(foot + height, foot + 2, -2)):
        _crown(model, (x, y, z), 1.3 + 0.75 * tier, "#2f7058", "#3b8262")


def _cottage(model: Voxels, x: int, y: int) -> None:
    z, wide, deep = GROUND, 13, 9
    model[x - 1 : x + wide + 1, y - 1 : y + deep + 1, z - 1 : z + 1] = voxel("#8e959e")
    model[x : x + wide, y : y + deep, z + 1 : z + 7] = voxel("#f0eadb")
    for post_x in (x, x + 4, x + 8, x + wide - 1):
        model[post_x, [y, y + deep - 1], z + 1 : z + 7] = voxel("#8a3f2c")
    model[x + 5 : x + 8, y, z + 1 : z + 5] = voxel("#5a3424")
    glow = voxel("#ffd678", shines=True)
    for window_x in (x + 1, x + 9):
        model[window_x : window_x + 3, [y, y + deep - 1], z + 3 : z + 5] = glow
    model[[x, x + wide - 1], y + 3 : y + 6, z + 3 : z + 5] = glow
    for rise, inset in enumerate((-2, 0, 1, 2, 3)):
        course = model[x - 2 + rise // 2 : x + wide + 2 - rise // 2, y + inset : y + deep - inset]
        course[:, :, z + 7 + rise] = voxel("#46526b")
        course[::2, :, z + 7 + rise] = voxel("#566480")
    model[x - 1 : x + wide + 1, y + 4, z + 12] = voxel("#343c52")
    for end in (x - 2, x + wide + 1):
        model[end, [y - 2, y + deep + 1], z + 8] = model[end, y + 4, z + 13] = voxel("#343c52")
    for lantern_x in (x + 3, x + 9):
        model[lantern_x, y - 2, z + 5 : z + 7] = voxel("#ff5a3c", shines=True)


def island() -> Voxels:
    model = np.zeros((SIDE, SIDE, TALL, 4), np.uint8)
    rng = np.random.default_rng(5)
    x, y, z = np.ogrid[:SIDE, :SIDE, :TALL]
    across, along = x - 21.5, y - 21.5
    radius = (across**4 + along**4) ** 0.25 + 0.9 * np.sin(x * 0.5) * np.cos(y * 0.4)
    hill = np.maximum(0, 7.5 - 0.62 * np.hypot(x - 9, y - 34)).astype(int)
    top = GROUND + hill
    bottom = (GROUND - 3 - (20 - radius) * 0.85 - rng.integers(0, 3, radius.shape)).astype(int)
    land = (radius < 20) & (z < top) & (z >= bottom)
    model[land] = voxel("#7f8794")
    model[land & (z % 4 == 0)] = voxel("#6c7383")
    model[land & (z >= top - 3)] = voxel("#94694a")
    model[land & (z == top - 1)] = voxel("#74b04c")
    pond = np.minimum(np.hypot(x - 31, (y - 12) * 1.2) - 6.5, np.abs(y - 12) - 1.5 + (x < 31) * 9)
    surface = land & (z == GROUND - 1)
    model[surface & (pond < 1.4)] = voxel("#e0cf9a")
    model[surface & (pond < 0)] = 0
    model[land & (z == GROUND - 2) & (pond < 0)] = voxel("#4aa6dc")
    lip = int(np.flatnonzero(land[:, 12, GROUND - 2])[-1]) + 1
    model[lip, 11:14, 3 : GROUND - 1] = voxel("#8fd0f2")
    model[lip, 12, :3] = voxel("#d8f0fb")
    model[20:23, 4:21, GROUND - 1][model[20:23, 4:21, GROUND - 1, 3] > 0] = voxel("#b9a583")
    model[6:15, 7:15, GROUND - 1] = voxel("#5f4330")
    model[6:15:2, 7:15, GROUND] = voxel("#e6c254")
    for spot_x, spot_y in rng.integers(4, 40, (26, 2)):
        if tuple(model[spot_x, spot_y, GROUND - 1]) == voxel("#74b04c"):
            model[spot_x, spot_y, GROUND] = voxel(("#f5d04a", "#f0eee6", "#e8604c")[spot_x % 3])
    _cottage(model, 16, 22)
    _pine(model, 8, 34, GROUND + 7, 12)
    _pine(model, 6, 25, GROUND + 1, 10)
    model[36, 25, GROUND : GROUND + 9] = model[36, 21:29, GROUND + 7] = voxel("#6b4644")
    for middle, size in (
        ((36, 25, GROUND + 12), 5.2),
        ((36, 20, GROUND + 9), 3.8),
        ((37, 30, GROUND + 9), 3.6),
    ):
        _crown(model, middle, size, "#f4a6bf", "#f4a6bf", "#fac6d6", "#e88aaa")
    return speckled(model, 0.028)
