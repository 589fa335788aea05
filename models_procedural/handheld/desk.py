"""The walnut desk that the device lies on."""

import numpy as np
from PIL import Image, ImageChops

from models_procedural.handheld import plan
from models_procedural.handheld.plan import Case
from models_procedural.handheld.relief import Field, field, ramp, rounded
from models_procedural.handheld.shell import body_outline

DARK, PALE = field((62, 37, 24)), field((150, 100, 62))
PAPER, BAND, RULE = (243, 232, 206), (186, 56, 44), (211, 195, 163)
LEAFLET = (290, 462)
PLANKS = 4
COARSE = 6  # light and shadow are soft, so they are worked out at one pixel in this many


def _stretch(values: Field, size: tuple[int, int]) -> Field:
    return field(Image.fromarray(field(values)).resize(size, Image.Resampling.BILINEAR))


def _plank(random: np.random.Generator, size: tuple[int, int]) -> Field:
    def streaks(rows: int, columns: int) -> Field:
        return _stretch(random.random((rows, columns), np.float32), size)

    swell = Image.fromarray(random.random((4, 5), np.float32)).resize(
        size, Image.Resampling.BICUBIC
    )
    rings = field(swell) * 3.4 + np.linspace(0, 9, size[1], dtype=np.float32)[:, None]
    rings -= np.floor(rings)
    tone = 0.2 * rings * np.minimum(1, 7 - 7 * rings) + 0.3 * streaks(26, 4)
    tone += 0.27 * streaks(max(2, size[1] * 2 // 3), 46) + random.uniform(0.05, 0.2)
    tone[:2], tone[2:3] = -0.45, tone[2:3] + 0.2
    return field(tone)


def leaflet_places(desk_width: float, case: Case) -> list[plan.Box]:
    """Where the two pages of the manual lie, in the device's units, if there is room for them."""
    room = (desk_width - case.size[0]) / 2 - LEAFLET[0]
    lefts = (room * 0.6, desk_width - LEAFLET[0] - room * 0.6)
    return [(left, 84, *LEAFLET) for left in lefts if room >= 40 and case is plan.UPRIGHT]


def _lay_page(wood: Image.Image, page: plan.Box, scale: float) -> None:
    """Blank but for its heading band and its rules; folded once, as it came in the box."""
    width, height = round(page[2] * scale), round(page[3] * scale)
    y = (np.arange(height) + 0.5) / scale
    stripes = np.full((height, 1, 3), PAPER, np.float32)
    paper = np.repeat(stripes, width, axis=1)
    margin = round(16 * scale)
    paper[(y > 16) & (y < 64), margin:-margin] = BAND
    for rule in range(1, 9):
        paper[round((80.5 + 41 * rule) * scale), margin:-margin] = RULE
    fold = y - page[3] * 0.529
    crease = 1 - 0.09 * np.exp(-np.abs(fold) / 16) * np.where(fold < 0, 1, -0.35)
    fibres = np.random.default_rng(3).random((height, width), np.float32)
    paper *= (crease[:, None] * (0.975 + 0.04 * fibres))[..., None]
    wood.paste(
        Image.fromarray(np.minimum(paper, 255).astype(np.uint8)),
        (round(page[0] * scale), round(page[1] * scale)),
    )


def manual_page(width: int, height: int, bound: int) -> Image.Image:
    """A blank page, yellowed at its edges. `bound` is the side of its spine: -1, 1 or 0."""
    x, y = (field(np.linspace(-1, 1, side)) for side in (width, height))
    age = np.add.outer(y**8, x**8)
    light = 1 - 0.22 * abs(bound) * np.exp(24 * (bound * x - 1)) - 0.012 * (y[:, None] + 1)
    light = light * (0.98 + 0.035 * np.random.default_rng(3).random(age.shape, np.float32))
    bands = ((tone - loss * age) * light for tone, loss in zip(PAPER, (7, 11, 20), strict=True))
    return Image.merge("RGB", [Image.fromarray(band.astype(np.uint8)) for band in bands])


def desk(width: int, height: int, case: Case = plan.UPRIGHT) -> Image.Image:
    """Under a lamp, with the shadow of a device that is fitted into the middle."""
    random = np.random.default_rng(1989)
    depth = height * 2 // (2 * PLANKS - 1) + 2
    planks = [_plank(random, (width, depth)) for _ in range(PLANKS)]
    tone = np.concatenate(planks)[depth // 3 :][:height]
    scale = min(width / case.size[0], height / case.size[1])
    across = field(np.linspace(-0.5, 0.5, width // COARSE + 2))[None, :]
    down = field(np.linspace(-0.5, 0.5, height // COARSE + 2))[:, None]
    x, y = field((across + 0.5) * width / scale), field((down + 0.5) * height / scale)
    bands = (dark + (pale - dark) * tone for dark, pale in zip(DARK, PALE, strict=True))
    wood = Image.merge("RGB", [Image.fromarray(band.astype(np.uint8)) for band in bands])

    pages, shade = leaflet_places(width / scale, case), np.ones_like(x + y)
    for page in pages:
        shade *= 1 - 0.55 * ramp(rounded(page, 4)(x - 5, y - 7) - 10, 18)
    wood = _lit(wood, shade)
    for page in pages:
        _lay_page(wood, page, scale)

    x, y = x - (width / scale - case.size[0]) / 2, y - (height / scale - case.size[1]) / 2
    light = field(0.42 + 0.6 * np.exp(-2 * (across + 0.06) ** 2 - 2.2 * (down + 0.18) ** 2))
    light *= 1 - 0.62 * ramp(body_outline(case)(x - 24, y - 26) - 34, 70)
    light *= 1 - 0.6 * ramp(body_outline(case)(x - 4, y - 5) - 12, 18)
    return _lit(wood, light)


def _lit(image: Image.Image, light: Field) -> Image.Image:
    lamp = Image.fromarray((255 * np.minimum(light, 1)).astype(np.uint8))
    return ImageChops.multiply(
        image, lamp.resize(image.size, Image.Resampling.BILINEAR).convert("RGB")
    )
