"""Turns a puppet's marks into pixels."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from models_procedural.color import Color
from models_procedural.rogue.figures.paths import Points
from models_procedural.rogue.figures.puppet import STAGE, Mark, Puppet

FINEST = 1400  # pixels across the stage, up to which it is drawn larger and then reduced
MARGIN = 2.5  # units, for outlines
SHADE_SHIFT = (-1.6, -2.4)  # units; a shape's lit face is itself, moved this far
SHADE = (70, 10, 60)
SHADE_STRENGTH = 46  # of 255
INK_DROP = (0.25, 0.45)  # a woodblock's line is heavier below

Box = tuple[int, int, int, int]


class Print(NamedTuple):
    image: Image.Image
    left: int  # pixels from the middle of the stage
    top: int


def _bytes(color: Color) -> tuple[int, ...]:
    return tuple(round(255 * channel) for channel in color[:3])


@cache
def _ramps() -> tuple[Image.Image, Image.Image]:
    """From top to bottom, and from the middle outwards."""
    y, x = np.ogrid[-1:1:96j, -1:1:96j]
    glow = np.clip(1 - np.hypot(x, y), 0, 1)
    return Image.linear_gradient("L"), Image.fromarray(
        (255 * glow * glow * (3 - 2 * glow)).astype(np.uint8)
    )


def _box(points: Points, margin: float) -> Box:
    (left, top), (right, bottom) = points.min(0) - margin, points.max(0) + margin
    return math.floor(left), math.floor(top), math.ceil(right) + 1, math.ceil(bottom) + 1


def _mask(points: Points, box: Box) -> Image.Image:
    mask = Image.new("L", (box[2] - box[0], box[3] - box[1]))
    ImageDraw.Draw(mask).polygon((points - box[:2]).ravel().tolist(), 255)
    return mask


def _outline(points: Points, box: Box, width: float, scale: float) -> Image.Image:
    mask = Image.new("L", (box[2] - box[0], box[3] - box[1]))
    pen, ring = ImageDraw.Draw(mask), np.vstack([points, points[:2]]) - box[:2]
    for shift in (0, scale * np.array(INK_DROP) * min(1, width / scale)):
        pen.line((ring + shift).ravel().tolist(), 255, max(1, round(0.8 * width)))
    return mask


def _stamp(sheet: Image.Image, mark: Mark, scale: float, origin: Points) -> None:
    points = mark.points * scale - origin
    box = _box(points, 1.2 * mark.edge * scale)
    size = (box[2] - box[0], box[3] - box[1])
    clip = _mask(mark.clip.points * scale - origin, box) if mark.clip else None

    def lay(paint: Image.Image | tuple[int, ...], mask: Image.Image, alpha: float = 1) -> None:
        mask = ImageChops.darker(mask, clip) if clip else mask
        if alpha < 1:
            mask = ImageChops.multiply(mask, Image.new("L", size, round(255 * alpha)))
        sheet.paste(paint if isinstance(paint, Image.Image) else (*paint, 255), box, mask)

    downwards, outwards = _ramps()
    if mark.color[3]:
        body = outwards.resize(size, Image.Resampling.BILINEAR) if mark.soft else _mask(points, box)
        lay(_bytes(mark.color), body, mark.color[3])
        if mark.to:
            ramp = downwards.resize(size, Image.Resampling.NEAREST)
            lay(_bytes(mark.to), ImageChops.darker(body, ramp), mark.to[3])
        if mark.edge:
            depth = min(1, min(size) / scale / 22) * scale
            lit = _mask(points + depth * np.array(SHADE_SHIFT), box)
            lay(SHADE, ImageChops.subtract(body, lit), SHADE_STRENGTH / 255)
    if mark.edge:
        lay(_bytes(mark.ink), _outline(points, box, mark.edge * scale, scale))


def print_marks(marks: Sequence[Mark], pixels: int) -> Print:
    """As they look on a stage that many pixels across, cut to what they cover."""
    finer = max(1, min(3, FINEST // pixels))
    unclipped = np.vstack([mark.points for mark in marks if not mark.clip])
    left, top, right, bottom = _box(unclipped * pixels / STAGE, MARGIN * pixels / STAGE)
    # Four plain channels, pasted through masks, hold premultiplied colour: right for reducing.
    sheet = Image.new("CMYK", ((right - left) * finer, (bottom - top) * finer))
    origin = np.array([left, top], float) * finer
    for mark in marks:
        _stamp(sheet, mark, finer * pixels / STAGE, origin)
    sheet = sheet.reduce(finer)
    return Print(Image.frombytes("RGBa", sheet.size, sheet.tobytes()).convert("RGBA"), left, top)


def still(puppet: Puppet, pixels: int, phase: int = 0) -> Image.Image:
    """The whole figure at rest before its screen, in a square."""
    shown = [puppet.screen_in(phase), *(part for part in puppet.parts if phase in part.phases)]
    image, left, top = print_marks([mark for part in shown for mark in part.marks], pixels)
    left, top = -left - pixels // 2, -top - pixels // 2
    return image.crop((left, top, left + pixels, top + pixels))
