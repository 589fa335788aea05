"""What the camera sees when it is in no world: the island, among clouds and balloons."""

import math

import numpy as np
from numpy.typing import NDArray

from models_procedural.diorama import island
from models_procedural.voxels import Voxels, lit_quads, speckled, voxel

SKY = ((0.2, 0.48, 0.88), (1.0, 0.86, 0.76))  # above and below
CLOUDS = 11
BALLOONS = ((30, 33, 12, "#f0524a"), (105, 37, 2, "#ffc83d"), (275, 34, 14, "#35b8c8"))


def _cloud(seed: int) -> Voxels:
    model, rng = np.zeros((16, 16, 6, 4), np.uint8), np.random.default_rng(seed)
    x, y, z = np.ogrid[:16, :16, :6]
    for across, along, radius in rng.uniform((4, 5, 2.5), (12, 11, 4.4), (5, 3)):
        model[(x - across) ** 2 + (y - along) ** 2 + 2 * (z - 1) ** 2 < radius**2] = voxel(
            "#ffffff"
        )
    return model


def _balloon(code: str) -> Voxels:
    model = np.zeros((11, 11, 17, 4), np.uint8)
    x, y, z = np.ogrid[:11, :11, :17]
    girth = np.interp(z, (3, 4, 9, 12, 14, 16), (0, 1.5, 5, 5.3, 4.4, 2.2))
    skin = np.hypot(x - 5, y - 5) < girth
    model[skin] = voxel(code)
    model[skin & (np.round(np.arctan2(x - 5, y - 5) * 4 / np.pi) % 2 == 0)] = voxel("#fff6e4")
    model[4:7, 4:7, :2], model[5, 5, 2:4] = voxel("#8a5a34"), voxel("#ffd678", shines=True)
    return speckled(model, 0.02)


def _placed(
    model: Voxels, degrees: float, reach: float, z: float, size: float
) -> NDArray[np.float32]:
    quads, angle = lit_quads(model), math.radians(degrees)
    spot = (reach * math.sin(angle), reach * math.cos(angle), z)
    quads[..., :3] = (quads[..., :3] - np.array(model.shape[:3]) / 2) * size + spot
    return quads


def outlook() -> NDArray[np.float32]:
    """Lit quads, as `lit_quads` gives them, about the middle of the island."""
    rng = np.random.default_rng(2)
    parts = [_placed(island(), 0, 0, 0, 1)]
    parts += [_placed(_balloon(code), turn, reach, z, 0.7) for turn, reach, z, code in BALLOONS]
    for number, (reach, z) in enumerate(rng.uniform((28, -34), (58, -14), (CLOUDS, 2))):
        cloud = _placed(_cloud(number), 360 * number / CLOUDS, reach, z, 1.3)
        cloud[..., 3:] = 0.55 + 0.45 * cloud[..., 3:]
        parts.append(cloud)
    return np.concatenate(parts)
