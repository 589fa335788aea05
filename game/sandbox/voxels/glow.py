"""Coloured block light, spread on rows of bits, so that a sea of lava costs what one torch does."""

import numpy as np

from game.sandbox.voxels.arrays import Array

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
    order = np.argsort(strengths.ravel(), kind="stable")
    places, bits = places.ravel()[order], bits[order // 3]
    ends = np.bincount(strengths.ravel()).cumsum().tolist()  # of each level's sources
    # The cells of each level or brighter nest, so each binary digit of a level is a parity of them.
    digits, reached = np.zeros((4, len(passable)), "<u8"), np.zeros_like(passable)
    for level in range(len(ends) - 1, 0, -1):
        near = _beside(reached, words, depth * words)
        near &= passable
        reached |= near
        sown = slice(ends[level - 1], ends[level])
        np.bitwise_or.at(reached, places[sown], bits[sown])
        for digit in range(4):
            if level % (1 << digit) == 0:
                digits[digit] ^= reached
    shown = np.zeros((3, layers, depth, words), bool)
    shown[:, :, rows] = reached.reshape(shown.shape)[:, :, rows] != 0
    lit = shown.ravel().nonzero()[0]  # most words are dark
    planes = np.unpackbits(digits.take(lit, 1).view(np.uint8), bitorder="little").view(np.uint64)
    numbers, *others = planes.reshape(4, -1)[::-1]
    for plane in others:  # eight cells at a time
        numbers += numbers
        numbers += plane
    levels = np.zeros((*shown[:, :, rows].shape, WORD), np.uint8)
    levels[shown[:, :, rows]] = numbers.view(np.uint8).reshape(-1, WORD)
    return levels.reshape(3, layers, -1, words * WORD)[..., :width]


def _beside(cells: Array, row: int, layer: int) -> Array:
    """Those that share a face with any of these. The steps count words."""
    near: Array = cells << 1
    near |= cells >> 1
    if row > 1:
        near[1:] |= cells[:-1] >> WORD - 1
        near[:-1] |= cells[1:] << WORD - 1
    for step in (row, layer):
        near[step:] |= cells[:-step]
        near[:-step] |= cells[step:]
    return near
