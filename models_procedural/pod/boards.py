"""Backgrounds and posters of the games."""

import math
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageFilter

from models_procedural.pod.sketch import Sketch

UNIT = 100 / 520  # a sketch's units in one of the screen's
HIT_LINE, FAR_END, FAR_SIZE = 640, 70, 0.46


def road(across: float, distance: float) -> tuple[float, float, float]:
    """The place and size of what is `across` from the middle of the rhythm game's road.

    `distance` is 0 at the hit line and 1 at the far end. Notes keep one speed on screen,
    which is easier to read than true perspective.
    """
    size = 1 - (1 - FAR_SIZE) * distance
    return 260 + across * size, HIT_LINE - (HIT_LINE - FAR_END) * distance, size


def stage(cover: Callable[[int], Image.Image], width: int, height: int) -> Image.Image:
    art = Sketch(width, height, "#000000")
    art.backdrop(cover(96).filter(ImageFilter.GaussianBlur(1.2)))
    art.box(0, 0, 100, art.tall, ("#06040fa0", "#06040f70", "#06040fd0"))

    def strip(left: float, right: float, *inks: str) -> None:
        corners = ((left, 1.1), (right, 1.1), (right, 0), (left, 0))
        art.polygon([[part * UNIT for part in road(*corner)[:2]] for corner in corners], inks)

    strip(-256, 256, "#08061600", "#080616c0", "#080616e8", "#080616f0")
    for across in range(-256, 257, 128):
        half = 3 if abs(across) == 256 else 1.2
        strip(across - half, across + half, "#ffffff00", "#ffffff50", "#ffffff70")
    art.box(0, HIT_LINE * UNIT, 100, art.tall, "#080616")
    art.glow(50, HIT_LINE * UNIT, 80, "#ffffff60", 0.08)
    art.box(0, (HIT_LINE - 2) * UNIT, 100, 4 * UNIT, "#ffffff")
    return art.finish()


def night_sky(width: int, height: int) -> Image.Image:
    art = Sketch(width, height, "#0a0c2a", "#1d1450", "#3d1a66", seed=2)
    art.glow(15, 95, 60, "#2a7cff40")
    art.glow(90, 140, 60, "#ff4fa040")
    art.stars(90, art.tall)
    art.ridge(art.tall - 10, 4, "#120a2e")
    return art.finish()


def lawn(columns: int, rows: int, width: int, height: int) -> Image.Image:
    art = Sketch(width, height, "#1f5a3a", "#184a32")
    across, down = 100 / columns, art.tall / rows
    for row in range(rows):
        for column in range(row % 2, columns, 2):
            art.box(column * across, row * down, across, down, "#ffffff0e")
    for x, y in art.scatter(26, (2, 98), (2, art.tall - 2)):
        art.line([(x - 0.8, y - 1.2), (x, y), (x + 0.8, y - 1.4)], 0.3, "#7fd69a40")
    return art.finish()


def snake_poster(width: int, height: int) -> Image.Image:
    art = Sketch(width, height, "#17734a", "#0e4630")
    art.glow(75, 25, 50, "#8af07a50")
    path = [(x, 38 - x * 0.14 + 6 * math.sin(x / 5.5)) for x in np.arange(14, 77, 0.6).tolist()]
    for drop, inks in ((1.4, ("#0a3422",) * 2), (0, ("#ffd84a", "#ffb52e"))):
        for number, (x, y) in enumerate(path):
            art.disc(x, y + drop, min(3.8, 1 + number / 12), inks[number // 6 % 2])
    x, y = path[-1]
    art.line([(x + 5, y - 1), (x + 9, y - 2.5)], 0.7, "#ff4f5e")
    art.oval(x + 1, y, (5.6, 4.8), "#ffd84a", -15)
    for side in (-2.4, 1.8):
        art.disc(x + 2 + side / 4, y + side, 1.7, "#ffffff")
        art.disc(x + 2.6 + side / 4, y + side - 0.2, 0.9, "#1c1c1e")
    art.disc(88, 17, 5.5, ("#ff7a6b", "#d9202a"))
    art.oval(90, 10.5, (2.6, 1.2), "#7fe06a", -30)
    art.oval(86, 15, (1.4, 0.8), "#ffffffb0", -40)
    return art.finish()


def bricks_poster(width: int, height: int) -> Image.Image:
    art = Sketch(width, height, "#241a70", "#5a2296")
    art.stars(40, art.tall)
    for row, ink in enumerate(("#ff4d5e", "#ff9f2e", "#ffd93d", "#3fd97f")):
        for column in range(row // 2, 4):
            if (row, column) != (3, 2):
                art.box(55 + column * 10.6, 4 + row * 5.6, 9.8, 4.8, ("#ffffff", ink, ink, ink), 1)
    art.polygon([(55, 43), (73, 27.6), (75, 30.4)], ("#ffffffa0", "#ffffff00"))
    art.glow(74, 29, 7, "#ffffffb0")
    art.disc(74, 29, 2, "#ffffff")
    art.box(43, 43.5, 24, 3.6, ("#ffffff", "#58c8ff", "#2a7cff"), 1.8)
    return art.finish()
