"""The block textures as one texture array, laid out as `shaders/tiles.glsl` reads it."""

import math
from functools import lru_cache, partial

import numpy as np
from panda3d.core import CPTA_uchar, SamplerState, Texture

from game.engine.cache import cached
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import UP, Array
from game.sandbox.voxels.blocks import MAX_TEXTURES
from models_procedural.sandbox.patterns import SIZE
from models_procedural.sandbox.textures import average_color, texture

PACKED_SIDE = 4  # tiles; OpenGL 3.2 promises only 256 layers, and 4,096 tiles must fit
SHARPER = -0.5  # mipmaps; in place of anisotropy, with which some drivers blur near texels too
# A far hillside is green, not striped with the earth under each step: in each smaller mipmap, the
# side of a turf takes more of its top's colour.
TURF = (0, 0.3, 0.65, 0.8, 0.8)


def turfs(content: Content) -> dict[int, int]:
    """The texture on top of each block that covers a biome's ground, by that of its side."""
    looks, blocks = looks_of(content.blocks), content.blocks
    grounds = [blocks[biome.top] for biome in content.biomes.values()]
    cubes = [state.number for state in grounds if state.block.top and state.block.bottom]
    return dict((looks.faces[cubes][:, [0, UP]] % MAX_TEXTURES).tolist())


def _set_mipmap(array: Texture, level: int, pixels: bytes) -> None:
    array.set_ram_mipmap_image(level, CPTA_uchar(pixels))  # type: ignore[arg-type]


def _mipmaps(recipes: list[str], side: int, turfs: dict[int, int]) -> list[bytes]:
    layers = math.ceil(len(recipes) / side**2)
    tiles: Array = np.zeros((layers * side**2, SIZE, SIZE, 4), np.float32)
    tiles[: len(recipes)] = np.stack([texture(each) for each in recipes])[:, ::-1, :, [2, 1, 0, 3]]
    sides, tops, mipmaps = list(turfs), list(turfs.values()), []
    for level, share in enumerate(TURF):
        size, shown = SIZE >> level, tiles.copy()
        shown[sides] += share * (tiles[tops] - tiles[sides])
        pixels = np.rint(shown).astype(np.uint8).reshape(layers, side, side, size, size, 4)
        mipmaps.append(pixels.swapaxes(2, 3).tobytes())
        rows = tiles[:, ::2] + tiles[:, 1::2]
        tiles = (rows[:, :, ::2] + rows[:, :, 1::2]) / 4
    return mipmaps


def block_textures(recipes: list[str], packed: bool, turfs: dict[int, int]) -> Texture:
    """A layer for each tile is quicker to sample, so tiles are `packed` only where they must be."""
    side = PACKED_SIDE if packed else 1
    layers = math.ceil(len(recipes) / side**2)
    array = Texture("blocks")
    array.setup_2d_texture_array(
        SIZE * side, SIZE * side, layers, Texture.T_unsigned_byte, Texture.F_rgba8
    )
    sources = recipes, side, turfs
    for level, pixels in enumerate(
        cached("tiles", list[bytes], partial(_mipmaps, *sources), sources)
    ):
        _set_mipmap(array, level, pixels)
    if packed:  # a driver wants every level, though these two are never chosen
        for level, size in enumerate((2, 1), len(TURF)):
            _set_mipmap(array, level, bytes(layers * size * size * 4))
    array.set_default_sampler(block_sampler(packed=packed))
    return array


def block_sampler(*, packed: bool, filtered: bool = False, repeats: bool = True) -> SamplerState:
    """Near texels stay square. If `filtered`, distant ones are blended, so they do not shimmer.

    Blending across a tile's edge would bring in its neighbour if `packed`, and a plant's roots
    above its tip; those are blended only between mipmaps.
    """
    sampler = SamplerState()
    sampler.set_magfilter(SamplerState.FT_nearest)
    if not filtered:
        sampler.set_minfilter(SamplerState.FT_nearest_mipmap_nearest)
    elif packed or not repeats:
        sampler.set_minfilter(SamplerState.FT_nearest_mipmap_linear)
    else:
        sampler.set_minfilter(SamplerState.FT_linear_mipmap_linear)
        sampler.set_lod_bias(SHARPER)
    if packed:
        sampler.set_max_lod(math.log2(SIZE))  # smaller mipmaps would mix neighbouring tiles
    return sampler


@lru_cache(1)
def far_colors(content: Content) -> Array:
    """Red, green and blue bytes for each texture, as distant land wears it."""
    looks, colors = looks_of(content.blocks), np.zeros((MAX_TEXTURES, 3))
    recipes = list(looks.layers)
    colors[: len(recipes)] = cached(
        "colors",
        list[tuple[float, float, float]],
        lambda: list(map(average_color, recipes)),
        recipes,
    )
    for side, top in turfs(content).items():
        colors[side] += TURF[-1] * (colors[top] - colors[side])
    return np.rint(255 * colors).astype(np.uint8)
