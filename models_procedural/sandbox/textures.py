"""Pixel textures from one-line recipes.

A recipe is layers joined by `+`, bottom first. A layer is the name of a pattern or a sprite, then
its colours: `rock #7d8590 + nuggets #e0954f`. A layer may also hold pictures (`embed`).
"""

import base64
import zlib
from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from models_procedural.sandbox.patterns import EMPTY, HOLE, PATTERNS, SIZE, Shades
from models_procedural.sandbox.sprites import SPRITES

Pixels = NDArray[np.uint8]  # [row, column, RGBA]

# Shadows lean to blue and highlights to gold, which is what holds the palette together.
SHADE_GAIN = np.array([0.62, 0.83, 1.0, 1.1, 1.2])[:, None]
SHADE_TINT = np.array([(-2, 0, 12), (-1, 0, 6), (0, 0, 0), (7, 6, 0), (24, 22, 12)])
# In a sprite, these letters are the shades of its first, second and third colour; then fixed ones.
LETTERS = "01234abcdeABCDEkw"
EMBEDDED = "@"
FIXED = [(34, 30, 42), (250, 246, 235)]


@cache
def _ramp(code: str) -> NDArray[np.float64]:
    base = np.frombuffer(bytes.fromhex(code.removeprefix("#")), np.uint8).reshape(3)
    ramp: NDArray[np.float64] = np.clip(base * SHADE_GAIN + SHADE_TINT, 0, 255)
    return ramp


@cache
def _shades(name: str) -> Shades:
    if name in PATTERNS:
        return PATTERNS[name](np.random.default_rng(zlib.crc32(name.encode())))
    rows = SPRITES[name].split()
    shades = np.full((SIZE, SIZE), EMPTY)
    left = (SIZE - len(rows[0])) // 2
    for y, row in enumerate(rows, SIZE - len(rows)):  # sprites stand on the bottom edge
        shades[y, left : left + len(row)] = [LETTERS.find(letter) for letter in row]
    return shades


def embed(choice: str, pictures: Mapping[str, Pixels]) -> str:
    """A layer that carries its own pixels, and shows those that `choice` names."""
    packed = (
        f"{key}:{base64.b64encode(each.tobytes()).decode()}" for key, each in pictures.items()
    )
    return " ".join((EMBEDDED, choice, *packed))


def _layer(words: list[str]) -> Pixels:
    if words[0] == EMBEDDED:
        data = dict(word.split(":") for word in words[2:])[words[1]]
        return np.frombuffer(base64.b64decode(data), np.uint8).reshape(SIZE, SIZE, 4)
    name, *colors = words
    ramps = [_ramp(code) for code in (colors + colors[-1:] * 2)[:3]]
    shades = _shades(name)
    pixels = np.empty((SIZE, SIZE, 4), np.uint8)
    pixels[..., :3] = np.concatenate((*ramps, FIXED))[np.maximum(shades, 0)]
    pixels[..., 3] = np.where(shades >= 0, 255, shades == HOLE)
    return pixels


@lru_cache(2048)
def texture(recipe: str) -> Pixels:
    """Raises KeyError or ValueError for a recipe that makes no sense."""
    pixels = np.zeros((SIZE, SIZE, 4), np.uint8)
    for layer in recipe.split(" + "):
        over = _layer(layer.split())
        pixels = np.where(over[..., 3:] > 0, over, pixels)
    # Empty pixels take the mean colour, so that mipmaps get no dark fringe.
    drawn = pixels[..., 3] > 0
    if drawn.any():
        pixels[~drawn, :3] = pixels[drawn, :3].mean(axis=0)
    return pixels


@lru_cache(1024)
def item_picture(recipe: str, *, outlined: bool = True) -> Pixels:
    """A texture centred, with a dark outline."""
    pixels = texture(recipe)
    rows = np.flatnonzero((pixels[..., 3] > 127).any(axis=1))
    pixels = np.roll(pixels, (SIZE - 1 - rows[-1] - rows[0]) // 2, axis=0)
    drawn = np.pad(pixels[..., 3] > 127, 1)
    beside = drawn[:-2, 1:-1] | drawn[2:, 1:-1] | drawn[1:-1, :-2] | drawn[1:-1, 2:]
    rim = beside & ~drawn[1:-1, 1:-1] & outlined
    pixels[rim, :3], pixels[rim, 3] = pixels[rim, :3] * 0.22 + 10, 255
    return pixels


def average_color(recipe: str) -> tuple[float, float, float]:
    red, green, blue = texture(recipe)[..., :3].mean(axis=(0, 1)) / 255
    return float(red), float(green), float(blue)
