"""Record sleeves for songs that have no cover, and the backdrop that any cover casts."""

import hashlib

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter

from models_procedural.pod.sketch import Sketch, polar

# Ground at the top, ground at the bottom, and two inks.
PALETTES = (
    ("#ff8a5c", "#d6336c", "#ffe8a3", "#4a1942"), ("#4dd4c6", "#1864ab", "#e3fafc", "#0b2a4a"),
    ("#845ef7", "#2b1a6b", "#ffc9f0", "#140b38"), ("#ffd43b", "#f76707", "#fff9db", "#5c2400"),
    ("#8ce99a", "#087f5b", "#f4fce3", "#06352a"), ("#f8c8dc", "#7c83fd", "#ffffff", "#2d2a6e"),
    ("#3b4a6b", "#10131f", "#ffcb77", "#05060c"), ("#f3e9d2", "#c9a66b", "#d9480f", "#3d2b1f"),
)  # fmt: skip
HUE_SPREAD = 20  # of 256, either way
BRIGHTEST_BACKDROP = 80  # of 255


def _record(art: Sketch, light: str, dark: str) -> None:
    x, y = art.scatter(1, (44, 66), (44, 62))[0]
    art.disc(x, y, 42, dark)
    for radius in range(38, 17, -4):
        art.disc(x, y, radius, "#ffffff1c")
        art.disc(x, y, radius - 0.7, dark)
    for turn in (25, 205):
        art.polygon([(x, y), *(polar(x, y, 41, turn + n) for n in range(0, 31, 6))], "#ffffff22")
    art.disc(x, y, 14, light)
    art.disc(x, y, 2, dark)


def _hills(art: Sketch, light: str, dark: str) -> None:
    x, y = art.scatter(1, (25, 75), (28, 44))[0]
    art.glow(x, y, 45, light + "70")
    art.disc(x, y, 15, light)
    for level, alpha in ((58, "50"), (70, "90"), (84, "ff")):
        art.ridge(level, 9, dark + alpha, 2)


def _meter(art: Sketch, light: str, dark: str) -> None:
    for number, (height,) in enumerate(art.scatter(9, (0.35, 1))):
        height *= 72 - 11 * abs(number - 4)
        art.box(12 + 8.8 * number, 51.5 - height / 2, 5.6, height, dark + "50", 2.8)
        art.box(11.5 + 8.8 * number, 50 - height / 2, 5.6, height, light, 2.8)


def _ripples(art: Sketch, light: str, dark: str) -> None:
    x, y = art.scatter(1, (15, 85), (55, 85))[0]
    for number, radius in enumerate(range(76, 9, -11)):
        art.disc(x, y, radius, (dark + "70", light + "b0")[number % 2])
    art.glow(100 - x, y - 46, 22, light + "80")
    art.disc(100 - x, y - 46, 6, light)


def _tiles(art: Sketch, light: str, dark: str) -> None:
    for number, (kind, shade) in enumerate(art.scatter(9, (0, 3), (0, 1))):
        x, y, ink = 11 + 26 * (number % 3), 11 + 26 * (number // 3), light if shade > 0.4 else dark
        if kind < 1:
            art.disc(x + 13, y + 13, 12, ink)
        elif kind < 2:
            art.polygon([(x + 1, y + 25), (x + 25, y + 25), (x + 25, y + 1)], ink)
        else:
            art.box(x + 1, y + 1, 24, 24, ink + "a0", 5)


def _waves(art: Sketch, light: str, dark: str) -> None:
    across, (length, turn) = np.linspace(-2, 102, 60), art.scatter(1, (9, 18), (0, 6))[0]
    for number in range(7):
        down = 20 + 10 * number + 11 * np.sin(across / length + turn + number / 2.5)
        art.line(np.column_stack((across, down)), 3, dark if number == 4 else light)


DESIGNS = (_record, _hills, _meter, _ripples, _tiles, _waves)


def sleeve(name: str, side: int) -> Image.Image:
    """The same name always gets the same design."""
    seed = int.from_bytes(hashlib.blake2s(name.encode(), digest_size=4).digest())
    top, bottom, light, dark = PALETTES[seed % len(PALETTES)]
    art = Sketch(side, side, top, bottom, seed=seed)
    DESIGNS[seed // len(PALETTES) % len(DESIGNS)](art, light, dark)
    hue, *rest = art.finish().convert("HSV").split()
    turn = (seed >> 16) % (2 * HUE_SPREAD) - HUE_SPREAD
    return Image.merge("HSV", (hue.point(lambda h: (h + turn) % 256), *rest)).convert("RGB")


def backdrop(cover: Image.Image) -> Image.Image:
    blurred = ImageEnhance.Color(cover.filter(ImageFilter.GaussianBlur(cover.width / 6))).enhance(
        1.4
    )
    brightest = max(1, *blurred.convert("L").tobytes())
    return ImageEnhance.Brightness(blurred).enhance(min(0.7, BRIGHTEST_BACKDROP / brightest))
