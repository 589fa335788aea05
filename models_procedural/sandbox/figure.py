"""The player's arm."""

import numpy as np

from models_procedural.voxels import Voxels, speckled, voxel

SKIN, ROBE, CUFF = "#e8b890", "#3f6a9a", "#e9e2cf"


def forearm() -> Voxels:
    """It points along +y: a wide sleeve, a cuff and a fist."""
    arm = np.zeros((7, 22, 7, 4), np.uint8)
    arm[:, :14], arm[:, 14:16], arm[1:6, 16:21, 1:6] = voxel(ROBE), voxel(CUFF), voxel(SKIN)
    arm[0, 17:20, 3:5] = arm[1:6, 21, 2:6] = voxel("#dca880")
    return speckled(arm, 0.025)
