"""The gallery's daylight pictures. Each fills a square sketch."""

import numpy as np

from models_procedural.pod.sketch import Sketch, polar


def _cloud(art: Sketch, x: float, y: float, size: float) -> None:
    for across, radius in ((-1, 0.5), (1.05, 0.45), (0.45, 0.7), (-0.3, 0.85)):
        art.disc(x + across * size, y - radius * size, radius * size, "#ffffff")
    art.box(
        x - 1.5 * size, y - 0.7 * size, 3 * size, 0.7 * size, ("#ffffff", "#dbe8fa"), 0.35 * size
    )


def lake(art: Sketch) -> None:
    art.box(0, 0, 100, 62, ("#3d7fd0", "#9cc8ee", "#ffe0c2"))
    art.glow(84, 30, 40, "#fff6dce0")
    _cloud(art, 17, 17, 5)
    _cloud(art, 78, 13, 3.5)
    art.ridge(42, 6, ("#8fa6d4", "#c9cfe6"))
    for x, y, half in ((72, 28, 32), (42, 16, 44)):
        spine = [(x, y), (x + 2, y + 9), (x - 1.5, y + 16), (x + 5, y + 28), (x + 2, 62)]
        art.polygon([(x - half, 62), (x - half * 0.3, y + 11), *spine], ("#55669f", "#7383b5"))
        art.polygon([*spine, (x + half, 62), (x + half * 0.35, y + 14)], ("#b89fb8", "#8f8fbb"))
        art.polygon(
            [
                (x - half * 0.3, y + 11),
                (x - 8, y + 10.5),
                (x - 7, y + 16),
                (x - 3.5, y + 12),
                *spine[2::-1],
            ],
            "#cfdcf7",
        )
        art.polygon(
            [
                *spine[:3],
                (x + 4, y + 13),
                (x + 8, y + 18),
                (x + 8.5, y + 12),
                (x + half * 0.35, y + 14),
            ],
            "#fff6f0",
        )
    art.ridge(56, 2.5, "#3f7468", 3)
    for across, height in art.scatter(70, (0, 100), (3, 8)):
        art.pine(across, 62, height, "#1d4a44")
    art.reflect(61.5, "#3a9ac050", "#0c4a78c8")
    art.polygon([(58, 80), (61, 82.5), (72, 82.5), (75, 79.6), (66, 80.8)], "#e0452f")
    art.line([(66, 80), (66, 77.6)], 1.5, "#ffd24a")
    art.disc(66, 76, 0.9, "#2a2030")
    art.oval(2, 101, (30, 9), "#0d2a26")
    art.pine(7, 96, 46, "#0d2a26")
    art.pine(19, 97, 28, "#0d2a26")


def dunes(art: Sketch) -> None:
    art.box(0, 0, 100, 60, ("#5a3f94", "#e8697a", "#ffc56e"))
    art.glow(64, 40, 50, "#fff0b0d0")
    art.disc(64, 40, 12, ("#fffbe0", "#ffe08a"))
    art.ridge(52, 3, ("#e8845a", "#c9584a"), 2)
    art.polygon(
        [*((x, 57 + (x - 52) ** 2 / 500) for x in range(-2, 104, 3)), (101, 101), (-1, 101)],
        ("#f5a04e", "#b5483c"),
    )
    for x in (36, 50, 64):
        ink, y = "#42182c", 50.6 + (x - 52) ** 2 / 500
        art.oval(x, y, (3.8, 1.9), ink)
        for hump in (-1.5, 1.2):
            art.disc(x + hump, y - 1.7, 1.2, ink)
        art.line([(x + 3, y), (x + 5, y - 0.4), (x + 5.5, y - 3.3), (x + 6.8, y - 3)], 1.1, ink)
        for hip, foot in ((-2.8, -3.6), (-2, -1.4), (1.8, 1.2), (2.5, 3.4)):
            art.line([(x + hip, y), (x + hip, y + 3.5), (x + foot, y + 6.5)], 0.55, ink)
    for y, light in ((72, "#f59a4a"), (86, "#e07a3c")):
        art.ridge(y - 1.5, 5, ("#8f3440", "#6a2440"), 1)
        art.ridge(y + 2, 5, (light, "#8f3440"), 2)
    art.grain(220, 220, "#40102018")


def balloons(art: Sketch) -> None:
    art.box(0, 0, 100, 100, ("#2f86e0", "#9fd6f7", "#ffeccc", "#ffeccc"))
    for cloud in ((14, 24, 6), (84, 52, 7), (62, 12, 3.5)):
        _cloud(art, *cloud)
    for level, greens in (
        (72, ("#94b4d6", "#d9e2e0")),
        (81, ("#69ad86", "#b5d69a")),
        (91, ("#3f9450", "#27693f")),
    ):
        art.ridge(level, 4, greens, 3)
    turn = np.linspace(0, 1, 40)
    girth = np.interp(turn, (0, 0.6, 0.8, 1), (1, 1, 0.95, 1)) * np.sin(
        np.pi * (turn * 0.93) ** 0.62
    )
    for x, y, r, inks in (
        (78, 18, 7, ("#7a4de0", "#ffffff")), (15, 46, 9, ("#12a89a", "#ffe066")),
        (68, 60, 3.5, ("#ff7a2f", "#ffffff")), (46, 18, 19, ("#e8393a", "#ffd24a", "#fff6e6")),
    ):  # fmt: skip
        down, foot = y + turn * r * 2.35, y + r * 2.35
        for side in (-1, 1):
            art.line(
                [(x + side * r * 0.13, foot), (x + side * r * 0.1, foot + r * 0.25)], 0.2, "#4a2c1a"
            )
        art.box(x - r * 0.13, foot + r * 0.22, r * 0.26, r * 0.2, "#8a5428", r * 0.04)
        for number, share in enumerate((1, 0.88, 0.68, 0.43, 0.15)):
            right, left = (np.column_stack((x + s * share * r * girth, down)) for s in (1, -1))
            art.polygon([*right, *left[::-1]], inks[number % len(inks)])
        art.glow(x - r * 0.35, y + r * 0.6, r * 0.7, "#ffffff90")


def autumn(art: Sketch) -> None:
    art.box(0, 0, 100, 100, ("#ffcf7a", "#fff2c4", "#ffd98a", "#c9702e"))
    art.glow(54, 46, 45, "#ffffffff")
    for ink, foot, width, count in (
        ("#eab56e", 68, 1, 18),
        ("#c9803f", 73, 1.8, 11),
        ("#5e2c1c", 88, 4, 6),
    ):
        art.ridge(foot - 1, 1, ("#e89a3c", "#9a3d1c"), 2)
        for number, (shift, lean) in enumerate(art.scatter(count, (0.2, 0.8), (-3, 3))):
            x = (number + shift) * 100 / count
            if abs(x - 54) > width * 3.5:
                art.polygon(
                    [
                        (x - width * 0.7, foot + 1),
                        (x + lean - width * 0.3, 0),
                        (x + lean + width * 0.3, 0),
                        (x + width * 0.7, foot + 1),
                    ],
                    ink,
                )
                art.line([(x + lean * 0.6, 36), (x + lean * 4, 16)], width * 0.3, ink)
    art.polygon(
        [(53, 68), (56, 68), (60, 80), (72, 101), (36, 101), (50, 81)], ("#fff0c0", "#e8b068")
    )
    leaves = ("#d9381e", "#f26b1d", "#ffa51f", "#b5261c", "#ffc93c")
    for number, (x, y, turn) in enumerate(art.scatter(900, (0, 100), (0, 1), (0, 180))):
        down = y**1.5 * (16 + abs(x - 54) * 0.5) if number % 5 else 100 - y**2.5 * 60
        art.oval(x, down, (2, 1) if number % 5 else (1.1, 0.5), leaves[number // 5 % 5], turn)
    art.oval(55, 71.5, (3, 1.6), "#5e2c1c")
    art.line([(57, 71), (58.3, 67.5), (59.5, 67.8)], 1.1, "#5e2c1c")
    art.line([(57, 64.6), (58.2, 67), (59, 64.4)], 0.3, "#5e2c1c")
    for x in (52.8, 53.8, 56.2, 57.2):
        art.line([(x, 72), (x, 76.5)], 0.45, "#5e2c1c")


def blossom(art: Sketch) -> None:
    art.box(0, 0, 100, 100, ("#f7ecd8", "#f3dfc6", "#dfe4dc"))
    art.disc(70, 32, 15, ("#f0654a", "#f7a070"))
    for level, ink in ((58, "#a9b8bd"), (72, "#6f8992"), (88, "#3a5560")):
        art.ridge(level, 8, (ink, "#e9e6d8", "#e9e6d8") if level < 80 else (ink, "#b9c4c0"))
    tips: list[tuple[float, float]] = []

    def branch(x: float, y: float, turn: float, length: float, depth: int) -> None:
        end = polar(x, y, length, turn)
        art.line([(x, y), end], 0.35 + depth**1.4 * 0.3, "#33221e")
        tips.extend([end] * (depth < 4))
        for side in (-1, 1) if depth else ():
            branch(
                *end,
                turn + side * art.random.uniform(10, 42),
                length * art.random.uniform(0.6, 0.88),
                depth - 1,
            )

    branch(-3, 52, 62, 21, 5)
    for (x, y), (size, turn) in zip(tips, art.scatter(len(tips), (0.6, 1.5), (0, 72)), strict=True):
        for petal in range(5):
            art.disc(
                *polar(x, y, size, turn + petal * 72),
                size * 0.78,
                "#f7879fe0" if size > 1 else "#d92f55",
            )
        art.disc(x, y, size * 0.4, "#ffe9a0")
    for x, y, turn in art.scatter(22, (20, 95), (45, 95), (0, 180)):
        art.oval(x, y, (0.9, 0.5), "#f27d98", turn)
    art.box(88, 84, 6, 9, "#c4302b", 0.8)
    art.line(
        [(89.6, 86), (92.4, 86), (92.4, 88.5), (89.6, 88.5), (89.6, 91), (92.4, 91)], 0.5, "#f7ecd8"
    )
    art.grain(200, 200, "#6a4a2014")


def sunflowers(art: Sketch) -> None:
    art.box(0, 0, 100, 60, ("#1f78dc", "#7cc4f7", "#e4f5ff"))
    _cloud(art, 20, 22, 8)
    _cloud(art, 56, 12, 4)
    art.ridge(50, 2.5, "#6aa98a", 2)
    art.polygon([(76, 53), (78, 33), (83, 33), (85, 53)], ("#ffffff", "#d9cfc0"))
    art.polygon([(77, 33.5), (80.5, 28.5), (84, 33.5)], "#c4402f")
    for turn in range(25, 385, 90):
        sail = [(2, 0), (15, 0), (15.4, 13), (5, 38)]
        art.polygon([polar(80.5, 33, r, turn + offset) for r, offset in sail], "#7a4a2a")
    art.box(0, 52, 100, 49, ("#e8c832", "#4f8f2c", "#1c4f22"))
    field = [
        (x, 53 + 34 * far**2, 0.6 + 3.6 * far**2) for x, far in art.scatter(150, (0, 100), (0, 1))
    ]
    for x, y, r in [*sorted(field, key=lambda flower: flower[1]), (80, 86, 11), (27, 74, 17)]:
        art.line([(x, y), (x + r * 0.1, y + r * 3)], r * 0.13, "#2f7326")
        art.oval(x + r * 0.6, y + r * 1.35, (r * 0.55, r * 0.22), "#3f9430", -25)
        if r < 2:
            art.disc(x, y, r, "#ffcf1f")
        for turn in range(0, 720, 34 if r < 8 else 19) if r >= 2 else ():
            art.oval(
                *polar(x, y, r * 0.68, turn),
                (r * 0.12, r * 0.36),
                "#f5a30f" if turn < 360 else "#ffd426",
                turn,
            )
        art.disc(x, y, r * 0.42, "#4a2812")
        for seed in range(90 if r > 8 else 0):
            art.disc(*polar(x, y, r * 0.041 * seed**0.5, seed * 137.5), r * 0.02, "#b5772a")
