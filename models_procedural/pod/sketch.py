"""Smooth vector drawing on Pillow, in units that do not depend on the picture's size."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter, ImageOps

Fill = str | Sequence[str]  # `#rrggbb` or `#rrggbbaa`; several make a gradient from top to bottom

SPAN = 100  # units across
LARGE = 700  # pixels; wider pictures are smooth enough without supersampling


def gradient(stops: Sequence[str], width: int, height: int) -> Image.Image:
    colors = np.array([ImageColor.getcolor(stop, "RGBA") for stop in stops], float)
    share, marks = np.linspace(0, 1, height), np.linspace(0, 1, len(stops))
    column = np.stack([np.interp(share, marks, channel) for channel in colors.T], axis=1)
    strip = Image.fromarray(column.round().astype(np.uint8)[:, None])
    return strip.resize((width, height), Image.Resampling.NEAREST)


def polar(x: float, y: float, radius: float, degrees: float) -> tuple[float, float]:
    """The point at that distance from (x, y), clockwise from straight up."""
    angle = math.radians(degrees)
    return x + radius * math.sin(angle), y - radius * math.cos(angle)


class Sketch:
    """An opaque picture 100 units wide and `tall` units high. `random` repeats for each `seed`."""

    def __init__(self, width: int, height: int, *ground: str, seed: int = 0) -> None:
        self._sample = 1 if width > LARGE else 2 if width > 150 else 3
        self._unit = width * self._sample / SPAN
        self.tall = SPAN * height / width
        self.random = np.random.default_rng(seed)
        self._image = gradient(ground, width * self._sample, height * self._sample).convert("RGB")
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def finish(self) -> Image.Image:
        return self._image.reduce(self._sample)

    def backdrop(self, picture: Image.Image) -> None:
        """Fill it with the middle of a picture."""
        self._image.paste(ImageOps.fit(picture, self._image.size))

    def scatter(self, count: int, *spans: tuple[float, float]) -> list[list[float]]:
        """`count` rows of random numbers, one from each span."""
        low, high = zip(*spans, strict=True)
        rows: list[list[float]] = self.random.uniform(low, high, (count, len(spans))).tolist()
        return rows

    def polygon(self, points: ArrayLike, fill: Fill, blur: float = 0) -> None:
        corners = np.asarray(points, float) * self._unit
        if isinstance(fill, str) and not blur:
            self._draw.polygon(corners.ravel().tolist(), fill)
            return
        margin = 3 * blur * self._unit + 1
        low, high = np.floor(corners.min(0) - margin), np.ceil(corners.max(0) + margin)
        size = (int(high[0] - low[0]), int(high[1] - low[1]))
        shrink = max(1, int(blur * self._unit / 2))  # a soft mask can be drawn small
        mask = Image.new("L", (size[0] // shrink + 1, size[1] // shrink + 1))
        ImageDraw.Draw(mask).polygon(((corners - low) / shrink).ravel().tolist(), 255)
        if blur:
            mask = mask.filter(ImageFilter.GaussianBlur(blur * self._unit / shrink))
        mask = mask.resize(size, Image.Resampling.BILINEAR) if blur else mask.crop((0, 0, *size))
        paint = gradient([fill] if isinstance(fill, str) else fill, *size)
        mask = ImageChops.multiply(mask, paint.getchannel("A"))
        self._image.paste(paint, (int(low[0]), int(low[1])), mask)

    def oval(
        self, x: float, y: float, radii: tuple[float, float], fill: Fill, angle: float = 0
    ) -> None:
        around = np.linspace(0, 2 * np.pi, int(min(160, 12 + max(radii) * self._unit)))
        outline = radii[0] * np.cos(around) + 1j * radii[1] * np.sin(around)
        turned = outline * np.exp(1j * math.radians(angle))
        self.polygon(np.column_stack((x + turned.real, y + turned.imag)), fill)

    def disc(self, x: float, y: float, radius: float, fill: Fill) -> None:
        self.oval(x, y, (radius, radius), fill)

    def box(self, x: float, y: float, w: float, h: float, fill: Fill, radius: float = 0) -> None:
        left, top, right, bottom = x + radius, y + radius, x + w - radius, y + h - radius
        centres = ((right, top), (right, bottom), (left, bottom), (left, top))
        steps = range(0, 91, 10 if radius else 91)
        arcs = [polar(*at, radius, 90 * n + step) for n, at in enumerate(centres) for step in steps]
        self.polygon(arcs, fill)

    def line(self, points: ArrayLike, width: float, fill: str) -> None:
        path = np.asarray(points, float)
        pixels = max(1, round(width * self._unit))
        self._draw.line((path * self._unit).ravel().tolist(), fill, pixels, "curve")
        if pixels > 4 and len(fill) == len("#rrggbb"):  # translucent ends would show twice
            for x, y in (path[0], path[-1]):
                self.disc(x, y, width / 2, fill)

    def glow(self, x: float, y: float, radius: float, color: str, squash: float = 1) -> None:
        *tint, alpha = np.array(ImageColor.getcolor(color, "RGBA")).tolist()
        axis = np.linspace(-1, 1, 64)
        falloff = np.clip(1 - np.hypot(axis, axis[:, None]), 0, 1) ** 2
        size = (int(2 * radius * self._unit) + 1, int(2 * radius * squash * self._unit) + 1)
        mask = Image.fromarray((alpha * falloff).astype(np.uint8))
        corner = (int(x * self._unit - size[0] / 2), int(y * self._unit - size[1] / 2))
        self._image.paste(tuple(tint), corner, mask.resize(size, Image.Resampling.BILINEAR))

    def ridge(self, y: float, height: float, fill: Fill, rough: int = 5) -> None:
        """Hills that fill the picture from about `y` down; `rough` is their octaves of detail."""
        x = np.linspace(-1, SPAN + 1, 200)
        crest = np.full_like(x, y)
        for octave, (shift,) in enumerate(self.scatter(rough, (0, 7))):
            wave = np.sin(x * 0.06 * 2.1**octave + shift)
            crest += height * 0.5**octave * (2 * np.abs(wave) - 1 if rough > 3 else wave)
        floor = [(SPAN + 1, self.tall + 1), (-1, self.tall + 1)]
        self.polygon(np.vstack((np.column_stack((x, crest)), floor)), fill)

    def stars(self, count: int, down_to: float) -> None:
        for x, y, size in self.scatter(count, (0, SPAN), (0, down_to), (0, 1)):
            self.disc(x, y, 0.08 + 0.22 * size**3, f"#ffffff{int(110 + 140 * size):02x}")
            if size > 0.95:
                self.glow(x, y, 2, "#cfe0ffaa")

    def pine(self, x: float, y: float, height: float, fill: str) -> None:
        self.box(x - height / 45, y - height / 4, height / 22, height / 4, fill)
        for tier in range(5):
            base, half = y - height * (0.1 + 0.17 * tier), height * (0.21 - 0.035 * tier)
            self.polygon([(x - half, base), (x, base - height * 0.3), (x + half, base)], fill)

    def reflect(self, horizon: float, *water: str) -> None:
        """Mirror what stands above `horizon` in rippled water of the given translucent colours."""
        row, (width, height) = int(horizon * self._unit), self._image.size
        mirrored = ImageOps.flip(self._image.crop((0, 2 * row - height, width, row)))
        band = max(1, int(self._unit * 0.35))
        for top in range(0, height - row, band):
            depth = top / self._unit
            sway = math.sin(depth * 3.1) * math.sin(depth * 1.3) * (0.2 + depth / 30) * self._unit
            strip = mirrored.crop((0, top, width, top + band))
            self._image.paste(ImageChops.offset(strip, round(sway), 0), (0, row + top))
        self.box(0, horizon, SPAN, self.tall - horizon, water)

    def grain(self, across: int, down: int, color: str) -> None:
        """Lay noise of that many cells over everything: fibres, clouds or wood."""
        *tint, alpha = np.array(ImageColor.getcolor(color, "RGBA")).tolist()
        cells = Image.fromarray(self.random.integers(0, alpha, (down, across), np.uint8))
        mask = cells.resize(self._image.size, Image.Resampling.BICUBIC)
        self._image.paste(tuple(tint), (0, 0), mask)
