"""Coloured block light, spread on rows of bits, so that a sea of lava costs what one torch does."""

import numpy as np

from game.sandbox.voxels.arrays import Array

BRIGHTEST = 15
WORD = 64


def glow(clear: Array, sources: Array, states: Array, emission: Array, rows: slice) -> Array:
    """Red, green and blue levels as [channel, z, y, x], for only these `rows` along y.

    Light passes through `clear` cells, of which none may lie on the box's sides. `sources` are
    flat indices, and `emission` has three strengths for each of their `states`.
    """
    layers, depth, width = clear.shape
    words = -(-width // WORD)
    packed = np.zeros((3, layers, depth, words * 8), np.uint8)
    packed[..., : -(-width // 8)] = np.packbits(clear, axis=2, bitorder="little")
    passable = packed.view("<u8").ravel()
    row, column = np.divmod(sources, width)
    word, bits = row * words + column // WORD, np.uint64(1) << (column % WORD).astype(np.uint64)
    # Like sources in one word are sown together.
    firsts = np.flatnonzero(np.append(True, (word[1:] != word[:-1]) | (states[1:] != states[:-1])))
    bits, strengths = np.add.reduceat(bits, firsts), emission[states[firsts]]
    places = word[firsts, None] + np.arange(3) * (len(passable) // 3)
    seeds = np.zeros((BRIGHTEST + 1, len(passable)), "<u8")
    at = strengths.astype(np.intp) * len(passable) + places
    np.add.at(seeds.ravel(), at.ravel(), bits.repeat(3))
    # The cells of each level or brighter nest, so each binary digit of a level is a parity of them.
    digits, reached = np.zeros((4, len(passable)), "<u8"), np.zeros_like(passable)
    for level in range(int(strengths.max()), 0, -1):
        reached |= _beside(reached, words, depth * words) & passable
        reached |= seeds[level]
        for digit in range(4):
            if level % (1 << digit) == 0:
                digits[digit] ^= reached
    kept = np.ascontiguousarray(digits.reshape(4, 3, layers, depth, words)[:, :, :, rows])
    planes = np.unpackbits(kept.view(np.uint8), bitorder="little").view(np.uint64).reshape(4, -1)
    levels: Array = planes[3]
    for plane in planes[2::-1]:  # eight cells at a time
        levels += levels
        levels += plane
    return levels.view(np.uint8).reshape(3, layers, -1, words * WORD)[..., :width]


def _beside(cells: Array, row: int, layer: int) -> Array:
    """Those that share a face with any of these. The steps count words."""
    near: Array = cells << 1 | cells >> 1
    if row > 1:
        near[1:] |= cells[:-1] >> WORD - 1
        near[:-1] |= cells[1:] << WORD - 1
    for step in (row, layer):
        near[step:] |= cells[:-step]
        near[:-step] |= cells[step:]
    return near
