"""Models of coloured voxels: RGBA bytes, indexed [x, y, z], empty where alpha is 0."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from models_procedural.color import rgb, to_bytes

Voxels = NDArray[np.uint8]
Array = NDArray[Any]

SHINING = 254  # as a voxel's alpha
SUNLIGHT = {(0, 0, 1): 1.0, (1, 0, 0): 0.86, (0, -1, 0): 0.78, (-1, 0, 0): 0.66, (0, 1, 0): 0.72}


def voxel(code: str, *, shines: bool = False) -> tuple[int, int, int, int]:
    red, green, blue, _ = to_bytes(rgb(code))
    return red, green, blue, SHINING if shines else 255


def speckled(voxels: Voxels, amount: float = 0.05, seed: int = 0) -> Voxels:
    """Each voxel a little lighter or darker, in three steps."""
    gain = 1 + amount * np.random.default_rng(seed).integers(-1, 2, (*voxels.shape[:3], 1))
    varied = voxels.copy()
    varied[..., :3] = np.clip(voxels[..., :3] * gain, 0, 255)
    return varied


def voxel_quads(voxels: Voxels) -> tuple[Array, Array, Array]:
    """The outer faces: corners [quad, 4, 3] anticlockwise, normals [quad, 3], colours [quad, 4]."""
    filled = np.pad(voxels[..., 3] > 0, 1)
    corners, normals, colors = [], [], []
    for axis in range(3):
        out, u, v = np.roll(np.eye(3, dtype=int), -axis, axis=0)
        for sign in (1, -1):
            cells = np.argwhere(filled & ~np.roll(filled, -sign, axis)) - 1
            square = np.array([0 * u, u, u + v, v])[::sign] + out * (sign > 0)
            corners.append(cells[:, None] + square)
            normals.append(np.tile(sign * out, (len(cells), 1)))
            colors.append(voxels[tuple(cells.T)])
    return np.concatenate(corners), np.concatenate(normals), np.concatenate(colors)


def lit_quads(voxels: Voxels) -> NDArray[np.float32]:
    """[quad, 4, position and colour], with sunlight, cast shadows and occlusion baked in."""
    corners, normals, colors = voxel_quads(voxels)
    kept = normals[:, 2] >= 0  # seen from above, undersides never show
    corners, normals, colors = corners[kept], normals[kept], colors[kept]
    filled = np.pad(voxels[..., 3] > 0, 1)
    # Each corner is darkened by the filled voxels that touch it in front of its face.
    crowding = np.zeros(corners.shape[:2])
    for offset in np.ndindex(2, 2, 2):
        in_front = ((np.array(offset) * 2 - 1) * normals).sum(axis=1) > 0
        crowding += filled[tuple((corners + offset).transpose(2, 0, 1))] * in_front[:, None]
    shaded = np.zeros_like(filled)
    for z in range(filled.shape[2] - 2, -1, -1):
        shaded[:, :, z] = np.roll(shaded[:, :, z + 1] | filled[:, :, z + 1], -(z % 2), axis=0)
    before = (corners.min(axis=1) + np.minimum(normals, 0) + 1).T
    sun = sum(light * (normals == normal).all(axis=1) for normal, light in SUNLIGHT.items())
    tint = np.where(shaded[tuple(before)][:, None], (0.76, 0.8, 0.95), (1.06, 1.0, 0.92))
    light = (sun * tint.T).T[:, None] * (1 - 0.13 * crowding)[..., None]
    light[colors[:, 3] == SHINING] = 1
    return np.concatenate((corners, light * colors[:, None, :3] / 255), axis=2).astype(np.float32)
