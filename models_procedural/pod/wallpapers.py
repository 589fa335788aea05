"""Wallpapers. One is named by a preset's id, a colour `#rrggbb`, or `#rrggbb-#rrggbb`."""

import re
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageFilter

from models_procedural.pod.scenes_night import aurora_sky
from models_procedural.pod.sketch import Sketch, gradient

COLORS = re.compile(r"#[0-9a-f]{6}(-#[0-9a-f]{6})?")
FROST_SIZE = (65, 115)  # an eighth of the screen


def _silk(art: Sketch) -> None:
    art.box(0, 0, 100, art.tall, ("#101a52", "#3b2a8f", "#b1449b", "#ff8a6b"))
    art.glow(85, 35, 70, "#27c4f599")
    x = np.linspace(-1, 101, 60)
    inks = ("#36d1ff", "#6a7bff", "#c158f0", "#ff5c9e", "#ff9a5c")
    for number, ink in enumerate(inks):
        y = 72 + number * 19 + 13 * np.sin(x / 27 + number * 0.85 + 1) - (x - 50) * 0.28
        crest = np.column_stack((x, y))
        art.polygon([*crest, (101, 200), (-1, 200)], (f"{ink}c8", "#241a6ab0", "#1a1050c0"))
        art.line(crest, 0.3, "#ffffff70")


def _dew(art: Sketch) -> None:
    art.box(0, 0, 100, art.tall, ("#0b4f6c", "#128a96", "#5cc2a5"))
    art.glow(25, 120, 80, "#c8ffd870")
    drops: list[list[float]] = []
    for x, y, share in art.scatter(230, (0, 100), (0, art.tall), (0, 1)):
        r = 0.6 + 4.6 * share**5
        if all(np.hypot(x - a, y - b) > r + c + 1 for a, b, c in drops):
            drops.append([x, y, r])
            art.disc(x + r * 0.1, y + r * 0.25, r * 1.04, "#03283440")
            art.disc(x, y, r, ("#04303f90", "#57c4c070", "#e8fff8c0"))
            art.oval(x - r * 0.35, y - r * 0.5, (r * 0.26, r * 0.15), "#ffffffe0", -30)


def _aurora(art: Sketch) -> None:
    aurora_sky(art, 118)
    art.ridge(122, 9, ("#22405e", "#0a1626"))
    art.reflect(138, "#06203a70", "#020812e0")
    for x, height in art.scatter(34, (0, 100), (5, 13)):
        art.pine(x, 139, height, "#040b14")


def _neon(art: Sketch) -> None:
    art.box(0, 0, 100, 116, ("#0d0630", "#2c0d5c", "#8a1c7c", "#ff5277"))
    art.stars(90, 70)
    art.glow(50, 98, 60, "#ff5fa0aa")
    art.disc(50, 94, 26, ("#fff06a", "#ff9440", "#ff2e88"))
    for number in range(6):
        art.box(22, 92 + number * 4.2, 56, 0.5 + number * 0.35, "#c8357f")
    art.ridge(113, 4, "#240a4a", 4)
    art.box(0, 116, 100, art.tall, ("#2a0a52", "#0a0422", "#0a0422"))
    art.glow(50, 116, 70, "#ff3fb0aa", 0.3)
    for step in range(-14, 15):
        art.line([(50 + step * 4, 116), (50 + step * 26, 180)], 0.3, "#35e0ffb0")
    for step in range(10):
        art.box(0, 116 + step**2 * 0.75, 100, 0.25, "#ff5fd0c0")


def _seventies(art: Sketch) -> None:
    art.box(0, 0, 100, art.tall, ("#12333d", "#1d4a52"))
    turn = np.linspace(0, np.pi / 2, 30)
    for number, ink in enumerate(("#f6e3b4", "#f4b942", "#ee7b30", "#d1403f", "#7d2a4d")):
        edges = []
        for radius in (18 + number * 8, 26.4 + number * 8):
            bend = np.column_stack((30 + radius * np.cos(turn), 86 + radius * np.sin(turn)))
            edges.append([(30 + radius, -9), *bend, (-9, 86 + radius)])
        art.polygon([*edges[0], *edges[1][::-1]], ink)
    art.box(0, 0, 100, 110, ("#12333dd0", "#12333d00"))
    art.grain(200, 350, "#00000020")


def _orbit(art: Sketch) -> None:
    art.box(0, 0, 100, art.tall, ("#02030c", "#071236", "#0b1f55"))
    art.glow(20, 50, 60, "#6a35c060")
    art.stars(260, 130)
    art.glow(50, 118, 95, "#2f9bffd0", 0.42)
    art.disc(50, 213, 100.7, "#a8e4ff")
    art.disc(50, 213, 100, ("#2c86e0", "#06183f", *["#02071a"] * 4))
    for x, y, size in art.scatter(46, (0, 100), (126, 160), (5, 15)):
        art.glow(x, y + (x - 50) ** 2 / 220, size, "#d8efff50", 0.22)
    art.glow(70, 114, 30, "#ffe9c0ff")
    art.glow(70, 114, 55, "#ffffffff", 0.04)
    art.disc(24, 78, 4, ("#3a4060", "#e6e2da"))


def _linen(art: Sketch) -> None:
    art.box(0, 0, 100, art.tall, ("#343b4a", "#262b37"))
    art.glow(50, 70, 100, "#8794b070")
    for cells in ((260, 24), (14, 460)):
        art.grain(*cells, "#ffffff20")
        art.grain(*cells, "#00000048")


def _walnut(art: Sketch) -> None:
    for plank, ink in enumerate(("#7a4626", "#8b5430", "#6e3d21", "#84502b")):
        art.box(plank * 25, 0, 25, art.tall, ink)
    art.grain(60, 4, "#2a120870")
    art.grain(240, 9, "#2a120860")
    art.grain(150, 6, "#ffc98a30")
    for plank, (joint,) in enumerate(art.scatter(4, (30, 150))):
        art.box(plank * 25 - 0.3, 0, 0.5, art.tall, "#1d0c04")
        art.box(plank * 25 + 0.3, 0, 0.2, art.tall, "#ffd9a840")
        art.box(plank * 25, joint, 25, 0.3, "#1d0c04")
    art.glow(50, 60, 100, "#ffcf9050")


def _bokeh(art: Sketch) -> None:
    art.box(0, 0, 100, art.tall, ("#1c0b2e", "#4d1440", "#a3382f"))
    inks = ("#ffb347", "#ff6f91", "#ffe08a", "#c084fc")
    for number, (x, y, r) in enumerate(art.scatter(70, (0, 100), (0, 1), (2, 11))):
        down, ink = art.tall * y**0.55, inks[number % len(inks)]
        art.glow(x, down, r * 2, f"{ink}40")
        art.disc(x, down, r, f"{ink}{int(84 - r * 5.5):02x}")


def _waves(art: Sketch) -> None:
    for row in range(int(art.tall / 6.25) + 4):
        for column in range(5):
            x = column * 25 + row % 2 * 12.5
            gilded = art.random.random() < 0.06
            for ring in range(7):
                inks = ("#d9b45f" if gilded else "#4f86b8", "#14345c")
                art.disc(x, row * 6.25, 13 - ring // 2 * 3.2 - ring % 2 * 0.7, inks[ring % 2])
    art.box(0, 0, 100, art.tall, ("#061530b0", "#06153000"))


PRESETS: dict[str, tuple[str, Callable[[Sketch], None]]] = {
    "silk": ("流光", _silk), "aurora": ("极光", _aurora), "dew": ("露珠", _dew),
    "neon": ("霓虹", _neon), "seventies": ("彩带", _seventies), "orbit": ("破晓", _orbit),
    "linen": ("亚麻", _linen), "walnut": ("胡桃木", _walnut), "bokeh": ("灯影", _bokeh),
    "waves": ("海波", _waves),
}  # fmt: skip


def wallpaper(name: str, width: int, height: int) -> Image.Image:
    """An unknown name gives the first preset."""
    if COLORS.fullmatch(name):
        return gradient(name.split("-"), width, height).convert("RGB")
    art = Sketch(width, height, "#000000", seed=4)
    PRESETS.get(name, PRESETS["silk"])[1](art)
    return art.finish()


def frosted(small: Image.Image, blur: float, tint: str, share: float) -> Image.Image:
    """A wallpaper of `FROST_SIZE` behind tinted, frosted glass; `blur` is in screen units."""
    soft = small.filter(ImageFilter.GaussianBlur(blur / 8))
    return Image.blend(soft, Image.new("RGB", FROST_SIZE, tint), share)
