"""Small painted landscapes, in layers from far to near: through a moon gate, and at the ending."""

import math
import random

from PIL import Image, ImageColor, ImageDraw

from models_procedural.sandbox import firmament

SIDE = 96
FINALE = (320, 180)
Size = tuple[int, int]


def _layer(size: Size = (SIDE, SIDE)) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", size)
    return image, ImageDraw.Draw(image)


def _sky(size: Size, top: str, bottom: str, stars: int) -> Image.Image:
    (image, pen), rng = _layer(size), random.Random(4)
    ends = list(zip(ImageColor.getrgb(top), ImageColor.getrgb(bottom), strict=True))
    for y in range(0, size[1], 3):
        share = (y / size[1]) ** 1.4
        pen.rectangle((0, y, size[0], y + 2), tuple(round(a + (b - a) * share) for a, b in ends))
    for _ in range(stars):
        spot = rng.randrange(1, size[0] - 1), rng.randrange(1, size[1] - 1)
        pen.point(spot, rng.choice(("#ffffff", "#a8c8ff", "#8888d0", "#8888d0", "#ffe0b0")))
    return image


def _tree(pen: ImageDraw.ImageDraw, x: int, y: int, size: int, colors: tuple[str, str]) -> None:
    pen.rectangle((x, y - 2 * size, x + size // 4, y), "#3c3058")
    for lift, color in enumerate(colors):
        wide = size - lift
        pen.ellipse((x - wide - 1, y - 3 * size, x + wide + 1, y - 1.5 * size - 2 * lift), color)


def _island(pen: ImageDraw.ImageDraw, x: int, y: int, radius: int, rock: str, turf: str) -> None:
    for dx in range(-radius, radius + 1, 2):
        depth = (radius - abs(dx)) * (0.9 + 0.15 * ((x + dx) * 7 % 3)) + 2
        pen.rectangle((x + dx, y, x + dx + 1, y + depth), rock)
        pen.rectangle((x + dx, y, x + dx + 1, y + (dx % 3 > 0)), turf)


def _ridge(pen: ImageDraw.ImageDraw, size: Size, level: int, rise: int, color: str) -> None:
    for x in range(size[0]):
        peaks = abs(math.sin(x / (rise * 0.7 + 4) + level)) ** 1.5 * (0.7 + 0.3 * math.sin(x / 23))
        pen.line((x, level - round(rise * peaks), x, size[1]), color)


def _house(pen: ImageDraw.ImageDraw, x: int, y: int, wide: int, wall: str, roof: str) -> None:
    pen.rectangle((x - wide, y - 7, x + wide, y), wall)
    eaves = [(-wide - 4, -10), (-wide, -9), (-wide + 2, -13), (wide - 2, -13), (wide, -9)]
    eaves += [(wide + 4, -10), (wide + 2, -7), (-wide - 2, -7)]
    pen.polygon([(x + dx, y + dy) for dx, dy in eaves], roof)
    for dx in range(-wide + 2, wide - 2, 5):
        pen.rectangle((x + dx, y - 5, x + dx + 1, y - 3), "#ffc860")


def _lantern(pen: ImageDraw.ImageDraw, x: int, y: int, size: int) -> None:
    pen.rectangle((x, y, x + size, y + size + size // 2), "#f08848")
    pen.rectangle((x, y + size, x + size, y + size + size // 2), "#ffe8a0")


def star_sea() -> list[Image.Image]:
    sky = _sky((SIDE, SIDE), "#101048", "#a060c0", 130)
    sky.alpha_composite(
        firmament.great_moon(1).resize((48, 48), Image.Resampling.NEAREST), (32, 12)
    )
    (far, far_pen), (near, pen), (air, air_pen) = _layer(), _layer(), _layer()
    for x, y, radius in ((28, 44, 6), (68, 52, 7), (12, 58, 6), (85, 40, 5), (58, 70, 4)):
        _island(far_pen, x, y, radius, "#4a3c88", "#7a90c8")
        _tree(far_pen, x, y - 1, 2, ("#60a8d0", "#80d0e8"))
    _island(pen, 42, 60, 14, "#39306e", "#8fe0d8")
    _house(pen, 47, 59, 4, "#c8483c", "#2a8890")
    _tree(pen, 34, 59, 5, ("#d89030", "#ffd060"))
    for x, y in ((24, 52), (66, 62), (72, 42), (38, 28), (30, 70)):
        _lantern(air_pen, x, y, 1)
    return [sky, far, near, air]


def home() -> list[Image.Image]:
    size = SIDE, SIDE
    sky, (far, far_pen), (near, pen), (front, front_pen) = (
        _sky(size, "#4a90e8", "#fff0d8", 0),
        *(_layer() for _ in range(3)),
    )
    clouds = ImageDraw.Draw(sky)
    clouds.ellipse((54, 24, 65, 35), "#fffbe0")
    for x, y in ((22, 33), (27, 30), (60, 40)):
        clouds.rectangle((x, y, x + 14, y + 2), "#ffffff")
    _ridge(far_pen, size, 59, 18, "#86b0c0")
    _ridge(pen, size, 65, 6, "#5aa050")
    _house(pen, 55, 64, 7, "#f4efe2", "#444e64")
    _ridge(front_pen, size, 73, 3, "#7cb84c")
    _tree(front_pen, 32, 72, 7, ("#e088a8", "#fcc0d0"))
    return [sky, far, near, front]


def stacked(layers: list[Image.Image]) -> Image.Image:
    sheet = Image.new("RGBA", (SIDE, SIDE * len(layers)))
    for number, layer in enumerate(layers):
        sheet.paste(layer, (0, SIDE * number))
    return sheet


def _flying_dragon(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
    """Its head is at (x, y), and it trails away to the left."""
    spine = [(x - n, y + 0.3 * n - 7 * math.sin(n / 8.5)) for n in range(84)]
    for color, drop, extra in (("#f0a838", -2.2, -0.6), ("#1f6f88", 0, 0), ("#48b8b8", -0.8, -1.5)):
        for n, (sx, sy) in enumerate(spine):
            if drop > -2 or n % 4 == 0:
                pen.circle((sx, sy + drop), max(0.4, min(2.6, 4.6 - n / 20) + extra), color)
    for sx, sy in (spine[14], spine[50]):
        pen.line((sx, sy, sx - 3, sy + 6, sx + 1, sy + 8), "#1f6f88", 2)
    for dx, dy in ((-7, -6), (-5, 0), (-5, 6)):
        pen.line((*spine[-1], spine[-1][0] + dx, spine[-1][1] + dy), "#f0a838")
    skull = [(-3, -3), (3, -4), (5, -2), (11, -3), (11, 0), (5, 1), (9, 4), (0, 4)]
    pen.polygon([(x + dx, y + dy) for dx, dy in skull], "#1f6f88")
    for line in (
        ((1, -4), (-2, -8), (-7, -11)),
        ((-2, -8), (-1, -12)),
        ((10, -3), (13, -7), (17, -6)),
    ):
        pen.line([(x + dx, y + dy) for dx, dy in line], "#b87828")
    pen.point((x + 3, y - 2), "#ffffff")


def finale(width: int, height: int) -> Image.Image:
    """The moon, given back, over a village. It is cropped to fit, keeping the moon in view."""
    picture = _sky(FINALE, "#0a0c30", "#6a4a98", 260)
    picture.alpha_composite(
        firmament.great_moon(1).resize((128, 128), Image.Resampling.NEAREST), (180, -6)
    )
    pen = ImageDraw.Draw(picture)
    for x, y, radius in ((298, 98, 8), (176, 30, 4)):
        _island(pen, x, y, radius, "#2c2660", "#6a88b8")
        _tree(pen, x, y - 1, 2, ("#a87838", "#e0b050"))
    _flying_dragon(pen, 252, 58)
    for level, rise, color in ((152, 30, "#40367c"), (160, 16, "#2a2860"), (170, 5, "#1a1c44")):
        _ridge(pen, FINALE, level, rise, color)
    for x, y, wide in ((196, 170, 8), (228, 166, 6), (256, 172, 11), (292, 169, 7), (24, 174, 7)):
        _house(pen, x, y, wide, "#7874a8", "#12142e")
    for x, y, size in ((178, 173, 6), (276, 175, 5), (310, 174, 7), (46, 176, 5)):
        _tree(pen, x, y, size, ("#7a4878", "#b06c98"))
    zoom = max(width / FINALE[0], height / FINALE[1])
    left, top = FINALE[0] - width / zoom, (FINALE[1] - height / zoom) / 2
    box = (max(0, left), max(0, top), FINALE[0], min(FINALE[1], FINALE[1] - top))
    return picture.convert("RGB").resize((width, height), Image.Resampling.NEAREST, box)
