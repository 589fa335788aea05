"""The block textures as one texture array, laid out as `shaders/tiles.glsl` reads it."""

import math
from functools import lru_cache

import numpy as np
from panda3d.core import SamplerState, Texture

from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.voxels.arrays import UP, Array
from game.sandbox.voxels.blocks import MAX_TEXTURES, Blocks
from models_procedural.sandbox.patterns import SIZE
from models_procedural.sandbox.textures import average_color, texture

PACKED_SIDE = 4  # tiles; OpenGL 3.2 promises only 256 layers, and 4,096 tiles must fit
TURF = 0.8  # how much of its top's colour the side of a distant turf takes


def block_textures(recipes: list[str], packed: bool) -> Texture:
    """A layer for each tile is quicker to sample, so tiles are `packed` only where they must be."""
    side = PACKED_SIDE if packed else 1
    layers = math.ceil(len(recipes) / side**2)
    tiles = np.zeros((layers * side**2, SIZE, SIZE, 4), np.uint8)
    tiles[: len(recipes)] = np.stack([texture(each) for each in recipes])[:, ::-1, :, [2, 1, 0, 3]]
    array = Texture("blocks")
    array.setup_2d_texture_array(
        SIZE * side, SIZE * side, layers, Texture.T_unsigned_byte, Texture.F_rgba8
    )
    array.set_ram_image(tiles.reshape(layers, side, side, SIZE, SIZE, 4).swapaxes(2, 3).tobytes())
    sampler = SamplerState()
    sampler.set_magfilter(SamplerState.FT_nearest)
    sampler.set_minfilter(SamplerState.FT_nearest_mipmap_nearest)
    if packed:
        sampler.set_max_lod(math.log2(SIZE))  # smaller mipmaps would mix neighbouring tiles
    array.set_default_sampler(sampler)
    return array


@lru_cache(1)
def far_colors(blocks: Blocks) -> Array:
    """Red, green and blue bytes for each texture, as distant land wears it."""
    looks, colors = looks_of(blocks), np.zeros((MAX_TEXTURES, 3))
    colors[: len(looks.layers)] = [average_color(recipe) for recipe in looks.layers]
    # A far hillside is green, not striped with the earth under each step.
    turfs = [
        number
        for number, state in blocks.states.items()
        if looks.family[number] and state.block.top and state.block.bottom
    ]
    sides, tops = (looks.faces[turfs, face] % MAX_TEXTURES for face in (0, UP))
    colors[sides] += TURF * (colors[tops] - colors[sides])
    return np.rint(255 * colors).astype(np.uint8)
