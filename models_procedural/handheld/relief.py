"""Moulded plastic: shapes are pressed into a height map, which is then lit like a studio photo."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from models_procedural.color import Color
from models_procedural.handheld.plan import Box

Field = NDArray[np.float32]
Outline = Callable[[Field, Field], Field]  # signed distance from x and y: negative inside

LIGHT = np.array([-0.42, -0.62, 0.66])  # from the upper left, and in front
HALFWAY = (LIGHT + np.array([0, 0, 1])) / np.linalg.norm(LIGHT + np.array([0, 0, 1]))


def field(values: object) -> Field:
    return np.asarray(values, np.float32)


def rounded(box: Box, radius: float, lower_radius: float | None = None) -> Outline:
    left, top, width, height = box

    def distance(x: Field, y: Field) -> Field:
        corner = field(np.where(y > top + height / 2, lower_radius or radius, radius))
        dx = np.abs(x - left - width / 2) - width / 2 + corner
        dy = np.abs(y - top - height / 2) - height / 2 + corner
        outside = np.sqrt(np.maximum(dx, 0) ** 2 + np.maximum(dy, 0) ** 2)
        return field(outside + np.minimum(np.maximum(dx, dy), 0) - corner)

    return distance


def around(x: float, y: float, width: float, height: float | None = None) -> Box:
    return x - width / 2, y - (height or width) / 2, width, height or width


def stroke(start: tuple[float, float], end: tuple[float, float], radius: float) -> Outline:
    run, rise = end[0] - start[0], end[1] - start[1]

    def distance(x: Field, y: Field) -> Field:
        dx, dy = x - start[0], y - start[1]
        along = np.clip((dx * run + dy * rise) / (run * run + rise * rise), 0, 1)
        return field(np.sqrt((dx - along * run) ** 2 + (dy - along * rise) ** 2) - radius)

    return distance


def ramp(distance: Field, width: float) -> Field:
    """Rises smoothly from 0 on an outline to 1 at `width` inside it."""
    share = np.clip(distance / -width, 0, 1)
    return field(share * share * (3 - 2 * share))


def shoulder(distance: Field, width: float) -> Field:
    """The same rise as a quarter circle: steep at the edge, as a moulding's is."""
    share = np.clip(1 + distance / width, 0, 1)
    return field(np.sqrt(1.02 - share * share))


class Relief:
    """A sheet of plastic that covers `box`, at `scale` pixels to the unit."""

    def __init__(self, box: Box, size: tuple[int, int], color: Color, gloss: float) -> None:
        self.box, self.scale = box, size[0] / box[2]
        self.x = field(box[0] + (np.arange(size[0]) + 0.5) / self.scale)[None, :]
        self.y = field(box[1] + (np.arange(size[1]) + 0.5) * box[3] / size[1])[:, None]
        self.height = np.zeros(size[::-1], np.float32)
        self.color = np.empty((3, *size[::-1]), np.float32)
        self.color[:] = field(color[:3])[:, None, None]
        self.gloss = np.full(size[::-1], gloss, np.float32)
        self.grain = np.ones(size[::-1], np.float32)
        self.shade = np.ones(size[::-1], np.float32)

    def near(self, box: Box, margin: float = 3) -> tuple[tuple[slice, slice], Field, Field]:
        """The pixels around a box, with their coordinates: work is done only there."""
        left, top = box[0] - self.box[0] - margin, box[1] - self.box[1] - margin
        across, down = (
            slice(
                max(0, int(start * self.scale)), int((start + span + 2 * margin) * self.scale) + 2
            )
            for start, span in ((left, box[2]), (top, box[3]))
        )
        return (down, across), self.x[:, across], self.y[down]

    def cover(self, distance: Field) -> Field:
        return field(np.clip(0.5 - distance * self.scale, 0, 1))

    def mould(
        self,
        box: Box,
        outline: Outline,
        rise: float,
        bevel: float = 1.5,
        *,
        color: Color | None = None,
        gloss: float | None = None,
        dim: float = 0,
    ) -> None:
        """Raise a shape, or with a negative `rise` sink it. `dim` is the light that a pit loses."""
        area, x, y = self.near(box)
        distance = outline(x, y)
        inside, cover = ramp(distance, bevel), self.cover(distance)
        self.height[area] += rise * inside
        self.shade[area] *= 1 - dim * inside
        if color:
            part = self.color[:, area[0], area[1]]
            part += (field(color[:3])[:, None, None] - part) * cover
        if gloss is not None:
            self.gloss[area] += (gloss - self.gloss[area]) * cover
            self.grain[area] *= 1 - cover

    def photograph(self, alpha: Field, roughness: float, shine: float = 26) -> Image.Image:
        down, across = np.gradient(self.height * np.float32(self.scale))
        speckle = np.random.default_rng(7).random((2, *alpha.shape), np.float32) - 0.5
        across += speckle[0] * self.grain * roughness
        down += speckle[1] * self.grain * roughness
        flatness = 1 / np.sqrt(1 + across * across + down * down)

        def facing(way: NDArray[np.float64]) -> Field:
            x, y, z = way.tolist()
            return field(np.maximum((z - across * x - down * y) * flatness, 0))

        light = (0.42 + 0.16 * flatness + 0.64 * facing(LIGHT)) * self.shade
        glint = np.maximum(facing(HALFWAY), 0.3) ** shine * self.gloss * self.shade
        pixels = np.empty((*alpha.shape, 4), np.uint8)
        for channel, color in enumerate(self.color):
            # Light scatters inside plastic, so its shadows deepen in hue instead of turning grey.
            lit = color * light * (1 + (np.minimum(light, 1) - 1) * (1 - color) * 0.7)
            pixels[..., channel] = np.clip(lit + glint * (1.15 - lit), 0, 1) * 255
        pixels[..., 3] = alpha * 255
        return Image.fromarray(pixels)
