"""The electrodes of the LCD. Each has a number, and the game says only how dark each one is."""

import numpy as np
from PIL import Image

from models_procedural.handheld import plan
from models_procedural.handheld.relief import Field, Outline, around, field, rounded, stroke

# Numbers: the well's cells row by row, the preview's, seven for each digit, then single signs.
PREVIEW = 200
FIRST_DIGIT = 216
STARTS = {
    name: FIRST_DIGIT + 7 * sum(count for *_, count in list(plan.READOUTS.values())[:index])
    for index, name in enumerate(plan.READOUTS)
}
FRAME, COLON, NOTE, SLASH = range(508, 512)
COUNT = 512

DIGIT_WIDTH, SLANT = 0.59, 0.07  # of its height
# The middle of each of a digit's bars, in half widths and half heights, and whether it lies flat.
BARS = (
    (0, -1, True), (1, -0.5, False), (1, 0.5, False), (0, 1, True),
    (-1, 0.5, False), (-1, -0.5, False), (0, 0, True),
)  # fmt: skip
SHADOW = (1.3, 1.7)  # the crystal floats above its reflector


class _Mask:
    """Red is a segment's cover, green its shadow, and blue and alpha its number."""

    def __init__(self, width: int, height: int) -> None:
        self.scale = width / plan.GLASS_SIZE[0]
        self.pixels = np.zeros((height, width, 4), np.uint8)
        self._claims = np.zeros((height, width), np.float32)

    def etch(self, number: int, box: plan.Box, outline: Outline) -> None:
        across, down = (
            np.arange(int((start - 1) * self.scale), min(int((start + span + 4) * self.scale), end))
            for start, span, end in zip(box[:2], box[2:], self._claims.shape[::-1], strict=True)
        )
        x, y = field(across + 0.5)[None, :] / self.scale, field(down + 0.5)[:, None] / self.scale
        cover = np.clip(0.5 - outline(x, y) * self.scale, 0, 1)
        shadow = np.clip(0.5 - outline(x - SHADOW[0], y - SHADOW[1]) / 1.8, 0, 1)
        area = np.s_[down[0] : down[-1] + 1, across[0] : across[-1] + 1]
        mine = 4 * cover + shadow > self._claims[area]
        self._claims[area][mine] = (4 * cover + shadow)[mine]
        for channel, value in enumerate((255 * cover[mine], 255 * shadow[mine])):
            self.pixels[area][mine, channel] = value
        self.pixels[area][mine, 2:] = number % 256, number // 256


def segment_map(width: int, height: int) -> Image.Image:
    mask = _Mask(width, height)
    _grid(mask, 0, plan.WELL[:2], (10, 20), plan.CELL)
    _grid(mask, PREVIEW, plan.PREVIEW, (4, 4), plan.PREVIEW_CELL)
    for name, (top, size, count) in plan.READOUTS.items():
        for place in range(count):
            gap = 7 if name == "clock" and place < 2 else 0
            x = plan.SIDE_RIGHT - (count - place - 0.5) * size * (DIGIT_WIDTH + 0.03) - gap
            _digit(mask, STARTS[name] + 7 * place, x, top + size / 2, size)
    _signs(mask)
    return Image.fromarray(mask.pixels)


def _grid(
    mask: _Mask, first: int, corner: tuple[float, float], shape: tuple[int, int], pitch: float
) -> None:
    """Bricks: a hollow frame round a solid core. Sides lie on whole pixels, so all are alike."""
    pixel = 1 / mask.scale
    side, line, gap = (max(1, round(pitch * share / pixel)) * pixel for share in (0.87, 0.1, 0.11))

    def square(along: Field, count: int, start: float) -> tuple[Field, Field]:
        index = np.clip((along - start) // pitch, 0, count - 1)
        begin = np.ceil((start + index * pitch) / pixel) * pixel
        return field(along - begin - side / 2), field(index)

    left, top = (int(start * mask.scale) for start in corner)
    right, bottom = (
        round((a + n * pitch) * mask.scale) for a, n in zip(corner, shape, strict=True)
    )
    x, column = square(field(np.arange(left, right) + 0.5)[None, :] * pixel, shape[0], corner[0])
    y, row = square(field(np.arange(top, bottom) + 0.5)[:, None] * pixel, shape[1], corner[1])
    part = mask.pixels[top:bottom, left:right]
    for channel, (dx, dy), softness in ((0, (0, 0), pixel), (1, SHADOW, 1.8)):
        edge = np.maximum(np.abs(x - dx), np.abs(y - dy)) - side / 2
        distance = np.minimum(np.abs(edge + line / 2) - line / 2, edge + line + gap)
        part[..., channel] = 255 * np.clip(0.5 - distance / softness, 0, 1)
    part[..., 2] = first + row * shape[0] + column


def _digit(mask: _Mask, first: int, middle_x: float, middle_y: float, size: float) -> None:
    thick = size * 0.068
    half_w, half_h = size * DIGIT_WIDTH * 0.42 - thick, size / 2 - thick
    for number, (across, down, flat) in enumerate(BARS, first):

        def bar(x: Field, y: Field, at: tuple[float, float, bool] = (across, down, flat)) -> Field:
            dx = np.abs(x - middle_x + (y - middle_y) * SLANT - at[0] * half_w)
            dy = np.abs(y - middle_y - at[1] * half_h)
            along, aside, reach = (dx, dy, half_w) if at[2] else (dy, dx, half_h / 2)
            return field(np.maximum(aside - thick, (along + aside - reach) * 0.707 + 0.35))

        mask.etch(number, around(middle_x, middle_y, size * 0.7, size), bar)


def _union(*outlines: Outline) -> Outline:
    return lambda x, y: field(np.minimum.reduce([outline(x, y) for outline in outlines]))


def _signs(mask: _Mask) -> None:
    left, top, width, height = plan.WELL
    left, top, width, height = left - 5, top - 5, width + 8.5, height + 8.5
    for side in (
        (left, top, width, 2.2), (left, top + height - 2.2, width, 2.2),
        (left, top, 2.2, height), (left + width - 2.2, top, 2.2, height),
    ):  # fmt: skip
        mask.etch(FRAME, side, rounded(side, 0.1))
    top, size, _ = plan.READOUTS["clock"]
    x = plan.SIDE_RIGHT - 2 * size * (DIGIT_WIDTH + 0.03) - 3.5
    dots = [rounded(around(x, top + size * share, 3.2), 0.6) for share in (0.3, 0.7)]
    mask.etch(COLON, around(x, top + size / 2, 5, size), _union(*dots))
    x, y = plan.NOTE
    head = rounded(around(x - 3, y + 6, 10, 8), 4)
    stem, flag = (
        stroke((x + 1, y + 5), (x + 1, y - 10), 1.1),
        stroke((x + 2, y - 9), (x + 7, y - 4), 1.6),
    )
    mask.etch(NOTE, around(x, y, 20, 26), _union(head, stem, flag))
    cross = (stroke((x + 13, y + dy), (x + 22, y - dy), 1.2) for dy in (-4.5, 4.5))
    mask.etch(SLASH, around(x + 17.5, y, 14), _union(*cross))
