"""The camera's filters. Each looks the same at any size, so the viewfinder tells the truth."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageChops, ImageEnhance, ImageFilter, ImageOps

Filter = Callable[[Image.Image], Image.Image]

BLOCKS = 96  # across a picture, in the handheld's look
LCD = ("#1f2a1c", "#4f6340", "#8b9f6b", "#c5d3a4")
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 0.47


@cache
def _curves(*channels: tuple[int, ...]) -> list[int]:
    """A table for `Image.point`, through evenly spaced levels for each channel."""
    return [
        int(level)
        for marks in channels
        for level in np.interp(range(256), np.linspace(0, 255, len(marks)), marks)
    ]


@lru_cache(4)
def _shade(size: tuple[int, int]) -> Image.Image:
    falloff = Image.radial_gradient("L").point(lambda level: 255 - level**3 / 190_000)
    return falloff.resize(size).convert("RGB")


def _vignette(image: Image.Image) -> Image.Image:
    return ImageChops.multiply(image, _shade(image.size))


def _vivid(image: Image.Image) -> Image.Image:
    return ImageEnhance.Color(image).enhance(1.45).point(_curves((0, 54, 130, 204, 255)) * 3)


def _film(image: Image.Image) -> Image.Image:
    curves = _curves((28, 78, 152, 218, 255), (26, 70, 134, 196, 240), (40, 72, 116, 164, 205))
    return _vignette(image.point(curves))


def _cool(image: Image.Image) -> Image.Image:
    curves = _curves((10, 56, 120, 188, 240), (22, 80, 146, 208, 252), (48, 106, 168, 224, 255))
    return ImageEnhance.Color(image).enhance(0.75).point(curves)


def _mono(image: Image.Image) -> Image.Image:
    return _vignette(image.convert("L").point(_curves((0, 44, 132, 216, 255))).convert("RGB"))


@cache
def _ink_on_paper() -> bytes:
    return ImageOps.colorize(
        Image.frombytes("L", (256, 1), bytes(range(256))), "#1c1e24", "#f4ecd8"
    ).tobytes()


def _ink(image: Image.Image) -> Image.Image:
    grey = image.convert("L")
    soft = grey.filter(ImageFilter.BoxBlur(image.width / 130))
    strokes = ImageChops.subtract(soft, grey, 0.2)
    wash = ImageChops.subtract(soft.point(_curves((30, 110, 205, 250, 255))), strokes)
    wash.putpalette(_ink_on_paper())
    return wash.convert("RGB")


def _miniature(image: Image.Image) -> Image.Image:
    """A shallow focus makes a landscape look like a model."""
    band = Image.linear_gradient("L").point(_curves((255, 255, 170, 0, 0, 0, 150, 255, 255)))
    soft = image.filter(ImageFilter.BoxBlur(image.width / 110))
    return _vivid(Image.composite(soft, image, band.resize(image.size)))


def _handheld(image: Image.Image) -> Image.Image:
    grey = ImageOps.autocontrast(
        image.convert("L").resize((BLOCKS, BLOCKS), Image.Resampling.BOX), 1
    )
    levels = np.asarray(grey) / 85 + np.tile(BAYER, (BLOCKS // 4, BLOCKS // 4))
    dots = Image.fromarray(levels.round().clip(0, 3).astype(np.uint8))
    dots.putpalette(bytes.fromhex("".join(LCD).replace("#", "")))
    return dots.convert("RGB").resize(image.size, Image.Resampling.NEAREST)


FILTERS: dict[str, tuple[str, Filter]] = {
    "plain": ("原色", lambda image: image), "vivid": ("鲜艳", _vivid), "film": ("胶片", _film),
    "cool": ("清冷", _cool), "mono": ("黑白", _mono), "ink": ("水墨", _ink),
    "miniature": ("移轴", _miniature), "handheld": ("掌机", _handheld),
}  # fmt: skip
