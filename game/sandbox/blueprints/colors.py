"""The colours of blocks, in a space where distance is what the eye sees."""

from functools import lru_cache

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import State
from models_procedural.sandbox.textures import texture

UNSEEN = "plain #ffffff"  # for air and its like
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
TO_LAB = np.array([[0, 90, 0], [500, -500, 0], [0, 200, -200]])


def lab(colors: Array) -> Array:
    """CIELAB, from red, green and blue of 0 to 255. A wrong shade counts less than a wrong hue."""
    xyz = (np.asarray(colors, float) / 255) ** 2.2 @ TO_XYZ.T
    result: Array = np.cbrt(xyz + 0.003) @ TO_LAB.T
    return result


@lru_cache(4096)
def _measured(recipe: str) -> tuple[Array, float]:
    pixels = texture(recipe)[..., :3].reshape(-1, 3)
    return pixels.mean(axis=0), float(np.linalg.norm(lab(pixels).std(axis=0)))


def likeness_order(states: list[State], model: State) -> list[State]:
    """Those of its shape first, and by nearness of colour."""
    colors = lab(np.array([appearance(state)[0] for state in (model, *states)]))
    other_shape = np.array([state.block.shape != model.block.shape for state in states])
    distances = np.linalg.norm(colors[1:] - colors[0], axis=1)
    return [states[place] for place in np.lexsort((distances, other_shape))]


def appearance(state: State) -> tuple[Array, float]:
    """Its mean colour, and how far its pixels stray from that. Turf is known by its top."""
    block = state.block
    recipe = block.top if state.is_a("turf") else ""
    return _measured((recipe or block.texture or UNSEEN).format_map(state.props))
