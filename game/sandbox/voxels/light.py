"""Sky light and coloured block light, computed afresh from blocks.

Light is never saved or patched. It reaches 15 cells, so a box of blocks with a margin of 16 settles
the light of its middle exactly. A cell's light is 16 bits: sky, red, green, blue, from the low end.
"""

import numpy as np

from game.engine.turns import give_way
from game.sandbox.voxels.arrays import Array, filled_height, flat_steps, tops
from game.sandbox.voxels.blocks import GLOWS, OPAQUE, SHADES, WATER, Blocks
from game.sandbox.voxels.chunks import Key, TileLight
from game.sandbox.voxels.glow import glow
from game.sandbox.voxels.land import Land

MARGIN = 16
FULL = 15
CLARITY = 4  # blocks of open water for each level of sunlight lost
WALL = 127  # brighter than any light, so nothing spreads into it


def emission_table(blocks: Blocks) -> Array:
    table = np.zeros((1 << 16, 3), np.uint8)
    for number, state in blocks.states.items():
        if number & GLOWS:
            table[number] = state.light
    return table


def direct_sky(volume: Array) -> Array:
    """Sunlight straight down: full until a leaf or water, fading below that, gone under a roof."""
    return _sunlight(volume, tops(volume >= OPAQUE))


def _sunlight(volume: Array, roof: Array) -> Array:
    """Only the layers between the lowest roof and the highest shade take any working out."""
    low = int(roof.min(initial=len(volume) - 1))
    shade, sky = tops(volume[low:] >= SHADES), np.zeros(volume.shape, np.uint8)
    high = low + int(shade.max())
    sky[high:] = FULL
    heights = np.arange(high - low, dtype=shade.dtype)[:, None, None]
    depth = shade - heights
    depth *= (shade > heights).view(np.uint8)
    topmost = np.take_along_axis(volume[low:], np.maximum(shade, 1)[None] - 1, 0)
    if (open_water := topmost == WATER).any():
        depth -= (depth - depth // CLARITY - (depth > 0)) * open_water.view(np.uint8)
    lit = (depth < FULL) & (heights >= (roof - low).astype(shade.dtype))
    sky[low:high] = (FULL - depth) * lit.view(np.uint8)
    return sky


def light_tile(land: Land, tile: Key, emission: Array) -> TileLight:
    left, near = 2 * tile[0] - 1, 2 * tile[1] - 1
    layers = land.busy_layers(left, near, 4)
    box = land.box(left, near, 4, layers)
    ceiling = filled + FULL + 1 if (filled := filled_height(box)) else 3
    light = light_box(box[:ceiling], emission)
    return TileLight.of(layers, light)


def light_box(volume: Array, emission: Array) -> Array:
    """The light of a box of states whose top layer is open sky, less all but one cell of margin."""
    give_way()
    opaque = volume >= OPAQUE
    walls, roof = opaque.view(np.uint8) * np.uint8(WALL), tops(opaque)
    walls[[0, -1]] = walls[:, [0, -1]] = walls[:, :, [0, -1]] = WALL
    keep = np.s_[:, MARGIN - 1 : 1 - MARGIN, MARGIN - 1 : 1 - MARGIN]
    light = np.zeros(volume[keep].shape, np.uint16)
    deep = max(0, int(roof.min()) - FULL - 1)  # no daylight gets under this
    light[deep:] = _sky(volume[deep:], walls[deep:], roof - deep)[keep]
    give_way()
    sources = np.flatnonzero((volume.ravel() & GLOWS) != 0)
    if len(sources):
        low, channels = _glow(volume, walls, sources, emission)
        for shift, channel in zip((4, 8, 12), channels, strict=True):
            light[low : low + len(channel)] |= channel.astype(np.uint16) << shift
    return light


def _sky(volume: Array, walls: Array, roof: Array) -> Array:
    sky = _sunlight(volume, roof)
    levels = np.maximum(sky, walls).ravel()
    steps = flat_steps(volume)
    # Only a cell with a darker neighbour beside it starts anything.
    row = steps[2]
    darkest = np.minimum(levels[row - 1 : -row - 1], levels[row + 1 : 1 - row])
    darkest = np.minimum(darkest, np.minimum(levels[: -2 * row], levels[2 * row :]))
    inner = levels[row:-row]
    seeds = np.flatnonzero((inner > darkest + 1) & (inner != WALL)) + row
    _spread(levels, seeds, levels[seeds], steps)
    spread = levels.reshape(volume.shape)
    lit: Array = np.maximum(spread * (spread != WALL).view(np.uint8), sky)
    return lit


def _glow(volume: Array, walls: Array, sources: Array, emission: Array) -> tuple[int, Array]:
    """The lowest layer reached, and the three channels from there up, less their margins."""
    layer, kept = volume[0].size, slice(MARGIN - 1, 1 - MARGIN)
    low = max(0, int(sources[0]) // layer - FULL)
    clear = walls[low : int(sources[-1]) // layer + FULL + 1] == 0
    clear[[0, -1]] = False
    states = volume.ravel()[sources]
    return low, glow(clear, sources - low * layer, states, emission, kept)[..., kept]


def _spread(levels: Array, seeds: Array, strengths: Array, steps: Array) -> None:
    """Flood outwards one level at a time, brightest first, touching only the moving front."""
    front = seeds[:0]
    for level in range(int(strengths.max(initial=0)), 1, -1):
        front = np.concatenate((front, seeds[strengths == level]))
        near = (front + steps[:, None]).ravel()
        near = np.sort(near[levels[near] < level - 1].astype(np.int32))
        front = np.concatenate((near[:1], near[1:][near[1:] != near[:-1]]))
        levels[front] = level - 1
