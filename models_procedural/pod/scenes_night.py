"""The gallery's pictures of dusk, night and deep water. Each fills a square sketch."""

import numpy as np

from models_procedural.pod.sketch import Sketch, polar


def aurora_sky(art: Sketch, horizon: float) -> None:
    art.box(0, 0, 100, art.tall, ("#040a22", "#0a2748", "#14586a", "#14586a"))
    art.stars(150, horizon)
    art.glow(45, horizon * 0.65, 70, "#2cf5a050", 0.7)
    for level, shift, ink in ((0.5, 2.4, "#7a7dff"), (0.72, 0.3, "#4dffb0")):
        for x in np.arange(-2, 102, 0.8).tolist():
            foot = horizon * (level + 0.09 * np.sin(x / 15 + shift) - (x - 50) / 420)
            rise = horizon * (0.3 + 0.05 * np.sin(x / 3.1) + 0.04 * art.random.random())
            art.box(
                x,
                foot - rise,
                1.7,
                rise,
                ("#b04dff00", "#8a5dff14", f"{ink}28", f"{ink}60", f"{ink}00"),
            )


def cabin(art: Sketch) -> None:
    aurora_sky(art, 62)
    art.ridge(60, 7, ("#9fc4dc", "#27496d", "#27496d"))
    for x, height in art.scatter(40, (0, 100), (6, 12)):
        art.pine(x, 77, height, "#12304a")
    art.ridge(76, 2, ("#cfe6f5", "#6f93bd"), 2)
    art.glow(60, 88, 24, "#ffc060c0", 0.35)
    art.box(66, 61, 3, 9, "#3b2620")
    art.box(48, 72, 24, 13, ("#7d3b2a", "#4a2119"))
    art.polygon([(48, 72), (60, 63), (72, 72)], "#6b3123")
    art.line([(45.5, 73), (60, 62), (74.5, 73)], 2.4, "#f2f9ff")
    for x in (51.5, 63.5):
        art.glow(x + 2.5, 77.5, 8, "#ffb040b0")
        art.box(x, 75, 5, 5, "#ffdc82")
        art.box(x + 2.3, 75, 0.4, 5, "#4a2119")
    for puff in range(6):
        art.glow(68 + puff**1.5, 59 - puff * 3, 3 + puff * 0.7, "#ffffff70")
    for x, y, height in ((10, 97, 42), (23, 92, 27), (90, 95, 33)):
        art.pine(x, y, height, "#0a2032")


def city(art: Sketch) -> None:
    art.box(0, 0, 100, 70, ("#0c1140", "#43287a", "#d8578a", "#ffb070"))
    art.stars(60, 30)
    art.glow(20, 17, 16, "#fff0d080")
    art.disc(20, 17, 5, "#fff4dc")
    art.line([(66, 66), (66, 9)], 0.7, "#171238")
    art.polygon([(62, 66), (65.3, 22), (66.7, 22), (70, 66)], "#171238")
    art.glow(66, 24, 10, "#40e0ffb0")
    art.oval(66, 24, (4.5, 2), ("#b0f4ff", "#2a8de0"))
    for ink, tallest, lit in (("#5a3379", 30, 0.12), ("#171238", 27, 0.5)):
        x = -2.0
        for width, height in art.scatter(18, (5, 9), (9, tallest)):
            art.box(x, 68 - height, width, height, ink)
            for across in np.arange(x + 0.9, x + width - 1, 1.6).tolist():
                for down in np.arange(69.5 - height, 66, 2).tolist():
                    if art.random.random() < lit:
                        art.box(across, down, 0.7, 0.9, "#ffd98a")
            x += width + 0.6
    art.reflect(68, "#1a1a5a50", "#080828d0")
    art.box(0, 67.4, 100, 1, "#0c0a24")


def lighthouse(art: Sketch) -> None:
    art.box(0, 0, 100, 66, ("#1c2a66", "#8a4d96", "#ff7e67", "#ffd27a"))
    art.glow(26, 60, 45, "#fff0b0d0")
    art.disc(26, 60, 7.5, "#fff6d6")
    for x, y, size in art.scatter(16, (0, 100), (18, 54), (12, 26)):
        art.glow(x, y, size, "#ffc0b0b0", 0.1)
    art.reflect(65, "#3a3f9060", "#101a4ae8")
    for y, spread, length in art.scatter(50, (66, 94), (-1, 1), (1, 5)):
        art.box(26 + spread * (y - 60) * 0.4 - length / 2, y, length, 0.25, "#ffe2a0b0")
    art.polygon([(73, 27), (-5, 10), (-5, 32)], "#fff6c850", 1)
    art.polygon([(67.5, 72), (69.8, 32), (76.2, 32), (78.5, 72)], ("#fff1e6", "#d9b3b8"))
    for y in (39, 54):
        near, far = 3.2 + (y - 32) * 0.058, 3.2 + (y - 24.5) * 0.058
        art.polygon(
            [(73 - near, y), (73 + near, y), (73 + far, y + 7.5), (73 - far, y + 7.5)], "#d2383c"
        )
    art.polygon([(74.4, 32), (76.2, 32), (78.5, 72), (75.4, 72)], "#2a1a5050")
    art.box(68, 30.5, 10, 1.6, "#231a3a")
    art.box(70.4, 24.5, 5.2, 6, "#ffe58a")
    art.polygon([(69, 24.6), (73, 20), (77, 24.6)], "#231a3a")
    art.glow(73, 27.5, 11, "#fff8d0e0")
    rocks = [(42, 101), (50, 88), (56, 85), (59, 75), (66, 70), (84, 69), (92, 73), (101, 71)]
    art.polygon([*rocks, (101, 101)], ("#3a2748", "#120e26"))
    for x, y in ((42, 40), (50, 35), (35, 34)):
        art.line(
            [(x - 2, y - 0.8), (x - 1, y - 0.9), (x, y), (x + 1, y - 1), (x + 2, y - 1)],
            0.4,
            "#2a1c48",
        )


def jellyfish(art: Sketch) -> None:
    art.box(0, 0, 100, 100, ("#0d7fb0", "#083a78", "#050d33"))
    for x, width in art.scatter(6, (0, 80), (2, 7)):
        art.polygon(
            [(x, -5), (x + width, -5), (x + 30 + width * 2, 90), (x + 24, 90)],
            ("#c8f6ff50", "#c8f6ff00"),
            1,
        )
    for x, y, r, ink in ((80, 22, 8, "#8af0ff"), (17, 60, 9, "#ffc78a"), (52, 38, 19, "#ff8ad8")):
        art.glow(x, y, r * 2.4, f"{ink}90")
        down = np.linspace(0, 2.6 * r, 40)
        for number, (shift, length) in enumerate(art.scatter(13, (0, 6), (24, 40))):
            across = x + (number - 6) * r * 0.13 + np.sin(down / r * 3.5 + shift) * down * 0.09
            strand = np.column_stack((across, y + down))[: int(length)]
            art.line(strand, r * (0.07 if number % 4 == 2 else 0.018), f"{ink}a0")
        bell = [polar(x, y, r, turn) for turn in range(-90, 91, 5)]
        frill = [
            (x + r * (1 - n / 20), y + abs(np.sin(n * np.pi / 5)) * r * 0.12) for n in range(41)
        ]
        art.polygon([*bell, *frill], ("#ffffffe0", f"{ink}c0", f"{ink}90"))
        art.glow(x, y - r * 0.35, r * 0.7, "#ffffffd0", 0.6)
    for left, depth, bubble in art.scatter(40, (0, 100), (0, 90), (0.2, 0.9)):
        art.disc(left, depth, bubble, "#d0f4ff60")
    art.ridge(95, 3, "#030820", 4)
    for root, height in art.scatter(12, (62, 100), (10, 28)):
        art.line(
            [(root + np.sin(n / 3 + root) * 1.4, 100 - n) for n in range(int(height))], 1, "#0b5560"
        )


def planet(art: Sketch) -> None:
    art.box(0, 0, 100, 100, ("#06051c", "#1a0d3d", "#0a1a40"))
    for x, y, size in art.scatter(14, (0, 100), (-14, 14), (16, 36)):
        art.glow(x, 85 - x * 0.75 + y, size, "#e0459c48" if y > 0 else "#3aa0ff48")
    art.stars(260, 100)

    def rings(start: float) -> None:
        turn = np.linspace(start, start + np.pi, 80)
        for radius, width, ink in (
            (33, 1.2, "#b98f6a"),
            (37.5, 1.7, "#f2d7a8"),
            (43, 1, "#c9a67c"),
        ):
            both = [
                r * (np.cos(turn) + 0.26j * np.sin(turn)) for r in (radius - width, radius + width)
            ]
            path = np.concatenate((both[0], both[1][::-1])) * np.exp(-0.35j)
            art.polygon(np.column_stack((52 + path.real, 48 + path.imag)), f"{ink}e0")

    rings(np.pi)
    art.glow(52, 48, 38, "#ffb87060")
    stripes = (
        "#ffe9c2",
        "#f0b878",
        "#fbd9a4",
        "#d98a52",
        "#f3c48c",
        "#b5603f",
        "#7a3d3a",
        "#2e1a38",
    )
    art.oval(52, 48, (24, 24), stripes)
    rings(0)
    art.disc(16, 18, 4.5, ("#d8f0ff", "#27406e"))
    art.disc(86, 76, 2.6, ("#ffd0c0", "#5a2a44"))
    art.ridge(94, 3, ("#4a3a70", "#150e2c"))


def lanterns(art: Sketch) -> None:
    art.box(0, 0, 100, 72, ("#0b1538", "#23407a", "#6a7fb0"))
    art.stars(50, 36)
    art.glow(50, 26, 30, "#fff2c890")
    art.disc(50, 26, 9, ("#fffbe8", "#ffe7ad"))
    art.ridge(50, 4, ("#2c4273", "#0d1636", "#0d1636"), 3)
    art.glow(50, 69, 13, "#ffb050c0")
    for x, y, width in ((14, 46, 19), (67, 44, 20), (-4, 38, 21), (84, 35, 21)):
        art.box(x, y, width, 70 - y, ("#c5cde2", "#7683ab"))
        eaves = [(x - 3.5, y - 1.5), (x, y - 1.2), (x + 2.5, y - 6), (x + width - 2.5, y - 6)]
        art.polygon(
            [
                *eaves,
                (x + width, y - 1.2),
                (x + width + 3.5, y - 1.5),
                (x + width, y + 1.5),
                (x, y + 1.5),
            ],
            "#131830",
        )
        for across in (0.28, 0.62):
            art.box(x + width * across, y + 7, 3, 4.5, "#ffcf70")
    arch = [(50 + 11 * np.cos(n), 70 - 10 * np.sin(n)) for n in np.linspace(0, np.pi, 24)]
    deck = [(x, 56.5 + (x - 50) ** 2 / 70) for x in range(26, 75, 2)]
    art.polygon([(26, 70), *deck, (74, 70), *arch], ("#b4b9d2", "#666f9c"))
    art.line([(x, y - 2) for x, y in deck], 0.5, "#1a2040")
    for x, y in ((18, 43), (31, 51), (66, 49), (82, 41), (5, 56), (94, 54)):
        art.glow(x, y, 8, "#ff6030b0")
        art.oval(x, y, (1.8, 2.2), ("#ff9a50", "#e0261c"))
        art.line([(x, y + 2), (x, y + 4)], 0.3, "#ffc850")
    art.reflect(70, "#12245a50", "#060c26d8")
    art.polygon([(54, 86), (60, 89.5), (76, 89.5), (82, 85.5), (74, 87.4), (61, 87.4)], "#080b1c")
    art.box(63, 83, 10, 5.5, "#080b1c", 2.4)
    art.glow(61, 84.5, 4, "#ffb050ff")
