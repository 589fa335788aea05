"""App icons: squares that the home screen rounds off. Each comes glossy or flat."""

import cmath
import math
from collections.abc import Callable

from PIL import Image

from models_procedural.pod.sketch import Fill, Sketch, polar

PETALS = ("#b79cff", "#8fd8ff", "#ff7eb3", "#ffb36b", "#ffe3ee")  # from the outside in


class _Icon(Sketch):
    """In the flat style, every gradient becomes its last colour."""

    glossy = True

    def shade(self, *stops: str) -> Fill:
        return stops if self.glossy else stops[-1]

    def ground(self, *stops: str) -> None:
        self.box(-1, -1, 102, 102, self.shade(*stops))


def _tilted(x: float, y: float, degrees: float, *points: complex) -> list[tuple[float, float]]:
    """Points about (x, y), turned clockwise."""
    turn = cmath.rect(1, math.radians(degrees))
    return [(x + (point * turn).real, y + (point * turn).imag) for point in points]


def _slab(left: float, top: float, right: float, bottom: float) -> list[complex]:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def _music(art: _Icon) -> None:
    """A cassette."""
    art.ground("#ff9d8a", "#e8456f")
    art.box(9, 25, 82, 56, "#8f1f4560", 7)
    art.box(9, 22, 82, 56, art.shade("#4a3f66", "#2a2340"), 7)
    art.box(15, 28, 70, 35, "#fff3dc", 4)
    for y, ink in ((31.5, "#ff9f1c"), (35.5, "#2ec4b6")):
        art.box(15, y, 70, 2.8, ink)
    art.box(22, 41, 56, 19, "#2a2340", 9.5)
    for x in (32, 68):
        art.disc(x, 50.5, 7, "#ffffff")
        for turn in (20, 80, 140):
            art.line([polar(x, 50.5, r, turn) for r in (-4.4, 4.4)], 1.6, "#2a2340")
    art.oval(48, 54.5, (3.4, 2.6), "#ffffff", -20)
    art.line([(50.6, 54), (50.6, 44), (55, 47)], 1.7, "#ffffff")
    art.polygon([(27, 78), (32, 67), (68, 67), (73, 78)], "#6a5c8f")
    for x in (39, 61):
        art.disc(x, 73, 2.2, "#2a2340")


def _photos(art: _Icon) -> None:
    """Two prints; the upper one shows a lotus."""
    art.ground("#35c9c0", "#127a8c")
    art.polygon(_tilted(43, 49, -15, *_slab(-28, -33, 28, 33)), "#ffe9c2")
    art.polygon(_tilted(43, 49, -15, *_slab(-24, -29, 24, 20)), "#ff9d6c")
    art.polygon(_tilted(56, 55, 8, *_slab(-30, -34, 30, 34)), "#063b4770", 1.2)
    art.polygon(_tilted(55, 52, 8, *_slab(-30, -34, 30, 34)), "#ffffff")
    art.polygon(_tilted(55, 52, 8, *_slab(-26, -30, 26, 20)), art.shade("#3b3f8f", "#1d2256"))
    art.oval(53, 65, (19, 3.6), "#3ecf8e", 8)
    for turn, ink in zip((-58, 74, -26, 42, 8), PETALS, strict=True):
        art.oval(*polar(53.5, 62, 13, turn), (5.4, 13), ink, turn)


def _calculator(art: _Icon) -> None:
    """An abacus."""
    art.ground("#3c3c42", "#0e0e10")
    art.box(11, 14, 78, 72, art.shade("#d79a58", "#a5672f"), 7)
    art.box(16, 19, 68, 62, "#17171b", 3)
    for x, high, raised in ((29, True, 1), (50, False, 3), (71, True, 2)):
        art.box(x - 1, 19, 2, 62, "#b9bcc4")
        art.oval(x, 33 if high else 24, (9, 4.6), art.shade("#ffffff", "#d9d9df"))
        for bead in range(3):
            y = 47.5 + 9.2 * bead + 10 * (bead >= raised)
            art.oval(x, y, (9, 4.6), art.shade("#ffc46b", "#ff8a00"))
    art.box(15, 38, 70, 4.4, "#c48646")


def _clock(art: _Icon) -> None:
    """An alarm clock with two bells."""
    art.ground("#ffe29a", "#f5a43a")
    red = art.shade("#ff6a55", "#c9302c")
    for side in (-1, 1):
        art.line([polar(50, 55, r, 180 + 34 * side) for r in (20, 40)], 5, "#5a3424")
        art.line([polar(50, 55, r, 38 * side) for r in (20, 45)], 3.4, "#5a3424")
        art.oval(*polar(50, 55, 38, 38 * side), (13, 7), red, 38 * side)
    art.disc(50, 55, 32, red)
    art.disc(50, 55, 26, "#ffffff")
    for hour in range(12):
        art.disc(*polar(50, 55, 21.5, hour * 30), 1 if hour % 3 else 1.8, "#2a2d36")
    art.line([polar(50, 55, 13, (10 + 9 / 60) * 30), (50, 55)], 4, "#111114")
    art.line([polar(50, 55, 19, 9 * 6), (50, 55)], 3, "#111114")


def _notes(art: _Icon) -> None:
    """A slip of paper pinned to a board."""
    art.ground("#5fae8b", "#2c6e5a")
    outline = (-32 - 33j, 32 - 33j, 32 + 19j, 18 + 33j, -32 + 33j)
    art.polygon(_tilted(51, 55, -7, *outline), "#0c332870", 1.4)
    art.polygon(_tilted(50, 52, -7, *outline), art.shade("#fff3a8", "#ffdf52"))
    art.polygon(_tilted(50, 52, -7, 32 + 19j, 18 + 33j, 18 + 19j), "#d9ab25")
    for y, right in ((-11, 23), (3, 23), (17, 6)):
        art.line(_tilted(50, 52, -7, complex(-23, y), complex(right, y)), 2.6, "#a8801c")
    art.disc(48, 24, 7, "#7a5a1050")
    art.disc(46.5, 21, 7, art.shade("#ff8a7a", "#d9302c"))
    art.disc(44.5, 19, 2, "#ffffffb0")


def _gear(art: _Icon, x: float, y: float, radius: float, teeth: int, fill: Fill) -> None:
    pitch = 360 / teeth
    flank = ((-4.5, -0.3), (3.5, -0.17), (3.5, 0.17), (-4.5, 0.3))
    points = [
        polar(x, y, radius + rise, (tooth + share) * pitch + 8)
        for tooth in range(teeth)
        for rise, share in flank
    ]
    art.polygon(points, fill)
    art.disc(x, y, 0.36 * radius, "#27406e")


def _settings(art: _Icon) -> None:
    """Two wheels in mesh."""
    art.ground("#4f7bc0", "#223a66")
    _gear(art, 38, 60, 25, 9, art.shade("#f4f6fa", "#b4bac6"))
    _gear(art, 71, 31, 16.5, 6, art.shade("#ffe08a", "#e8a72c"))


def _browser(art: _Icon) -> None:
    """The oldest compass: a lodestone spoon on a bronze plate."""
    art.ground("#3d7fd0", "#173a80")
    art.box(13, 13, 74, 74, art.shade("#f2cf7e", "#c08d38"), 5)
    for point in range(8):
        x, y = polar(50, 50, 39 if point % 2 else 31, point * 45)
        for bar in (-2, 2):
            ends = _tilted(x, y, point * 45, complex(-5, bar), complex(5, bar))
            art.line(ends, 1.7, "#7a4f1a")
    art.disc(50, 50, 25.5, "#7a4f1a")
    art.disc(50, 50, 23.5, art.shade("#d9f3ee", "#8fd0cb"))
    art.oval(46, 57, (10.5, 14), "#3a5a6070", 40)
    art.line([(48, 50), (60, 39), (69, 25), (75, 21)], 5.5, "#1c2230")
    art.oval(45, 54, (10.5, 14), "#1c2230", 40)
    art.oval(44.5, 54.5, (6.6, 9.6), art.shade("#39435c", "#66759a"), 40)


def _messages(art: _Icon) -> None:
    """A letter on the wing."""
    art.ground("#ffb35c", "#f0642f")
    for y, left in ((44, 8), (55, 5), (66, 11)):
        art.line([(left, y + 3), (19, y + 1)], 3, "#ffe6c4")
    art.polygon(_tilted(57, 54, -9, *_slab(-31, -22, 31, 22)), "#8f2f0c70", 1.3)
    art.polygon(_tilted(56, 51, -9, *_slab(-31, -22, 31, 22)), "#f6e6d2")
    art.line(_tilted(56, 51, -9, -30 + 21j, -2j, 30 + 21j), 1.2, "#d2b697")
    art.polygon(_tilted(56, 51, -9, -31 - 22j, 31 - 22j, 8j), "#c9a988")
    art.polygon(_tilted(56, 51, -9, -31 - 22j, 31 - 22j, 6j), "#ffffff")
    art.disc(56.5, 54, 7, art.shade("#f0524a", "#b81f2a"))
    art.box(53.7, 51.2, 5.6, 5.6, "#ffd9a8", 1)


def _camera(art: _Icon) -> None:
    """A twin-lens reflex."""
    art.ground("#a9e3d0", "#4fae9b")
    art.polygon([(32, 20), (35, 8), (65, 8), (68, 20)], "#3a2a26")
    for x in (19, 73):
        art.box(x, 54, 8, 15, "#e9ecf2", 2.5)
    art.box(25, 17, 50, 74, art.shade("#b5553a", "#7d3324"), 7)
    art.box(33, 22, 34, 64, art.shade("#fff6e4", "#e2d3b8"), 15)
    for y, radius in ((37, 11), (66, 16.5)):
        art.disc(50, y, radius, "#2a2530")
        art.disc(50, y, 0.68 * radius, art.shade("#1c2a66", "#3f8cd9"))
        art.disc(50 - 0.25 * radius, y - 0.27 * radius, 0.19 * radius, "#ffffffd0")


def _weather(art: _Icon) -> None:
    """An oil-paper umbrella in a shower."""
    art.ground("#7f8fe0", "#45489e")
    for x, y in ((14, 20), (84, 14), (22, 72), (36, 84), (80, 74), (90, 56), (8, 54), (28, 8)):
        art.line([(x, y), (x - 2.4, y + 8)], 2.6, "#cfe6ff")
    art.line([polar(50, 50, r, 14) for r in (35, -39)], 3.4, "#f3d9a4")
    for rib in range(6):
        rim = (complex(-42 + 14 * n, 9 - (n - 3) ** 2 * 0.9) for n in (rib, rib + 1))
        art.polygon(_tilted(51, 46, 14, -25j, *rim), "#ffefd0" if rib % 2 else "#f0524a")


def _store(art: _Icon) -> None:
    """A shop under a striped awning."""
    art.ground("#ffd9a0", "#f2a65a")
    art.box(18, 34, 64, 50, art.shade("#d9c9b0", "#fff8ea"))
    art.box(25, 55, 26, 19, art.shade("#9fe0f5", "#4aa6dc"), 2)
    art.box(57, 55, 18, 29, "#8a4a2c", 2)
    art.box(12, 82, 76, 5, "#6b4644", 2.5)
    for stripe in range(5):
        ink, top, foot = (
            "#ffffff" if stripe % 2 else "#1f9d78",
            19 + 12.4 * stripe,
            10 + 16 * stripe,
        )
        art.polygon([(top, 18), (top + 12.4, 18), (foot + 16, 41), (foot, 41)], ink)
        art.disc(foot + 8, 41, 8, ink)
    art.box(16, 15, 68, 5, "#14705a", 2.5)


def _challenge(art: _Icon) -> None:
    """A cup."""
    art.ground("#e8584f", "#9e1f35")
    gold = art.shade("#fff0a8", "#f0b020")
    for side in (-1, 1):
        handle = ((20, 27), (33, 27), (32, 40), (17, 51))
        art.line([(50 + side * x, y) for x, y in handle], 4.6, "#e8a72c")
    art.box(45.5, 58, 9, 16, "#d9951c")
    bowl = [polar(50, 39, 23, turn) for turn in range(90, 271, 15)]
    art.polygon([(27, 18), (73, 18), *bowl], gold)
    art.box(31, 72, 38, 12, "#4a2430", 3)
    art.polygon([polar(50, 38, 5 if n % 2 else 12, 36 * n) for n in range(10)], "#c9302c")


def _handheld(art: _Icon) -> None:
    art.ground("#ffe35c", "#f0bd14")
    art.box(20, 11, 60, 50, "#2c2a26", 5)
    art.box(24, 15, 52, 42, "#a6b58e", 2)
    for x, y in ((2, 0), (1, 1), (2, 1), (3, 1), (0, 3), (1, 3), (3, 3), (4, 3), (4, 2)):
        art.box(25.6 + 10 * x, 16.6 + 10 * y, 8.8, 8.8, "#1f2a1c")
    art.box(19, 74, 24, 8, "#2c2a26", 2)
    art.box(27, 66, 8, 24, "#2c2a26", 2)
    art.disc(69, 78, 11, art.shade("#ff6a55", "#d9302c"))


def _rogue(art: _Icon) -> None:
    art.ground("#3b2a70", "#140f2e")
    art.glow(50, 44, 52, "#b06bffb0")
    for x, y, ink in ((0, 1, "#35d6c8"), (1, 1, "#ff5c9e"), (2, 1, "#35d6c8"), (1, 0, "#ffc83d")):
        art.box(15 + 24 * x, 39 + 24 * y, 22, 22, ink, 3)
        art.box(18 + 24 * x, 42 + 24 * y, 16, 5, "#ffffff70", 2)
    for x, y, size in ((50, 21, 13), (22, 36, 7), (79, 33, 8)):
        art.polygon(
            [polar(x, y, size / (3.4 if n % 2 else 1), 45 * n) for n in range(8)], "#fff3c4"
        )


def _words(art: _Icon) -> None:
    art.ground("#ffd3ec", "#b79cff")
    for place in range(9):
        ink = "#7a5cf0" if place in (2, 4, 6) else "#ffffffb0"
        art.box(11 + 27 * (place % 3), 11 + 27 * (place // 3), 24, 24, ink, 6)
    art.line([(62, 62), (83, 83)], 9, "#3d3557")
    art.disc(45, 45, 28, "#3d3557")
    art.disc(45, 45, 23, art.shade("#ffe680", "#ffc229"))
    art.line([polar(45, 45, 13, turn) for turn in range(115, 246, 13)], 3.2, "#6b3f12")
    for x in (37, 53):
        art.oval(x, 39, (2.8, 4.2), "#6b3f12")


def _games(art: _Icon) -> None:
    art.ground("#b56bff", "#5433e0")
    for drop, ink in ((3, "#36209c"), (0, "#ffffff"))[not art.glossy :]:
        art.line([(29, 44 + drop), (71, 44 + drop)], 30, ink)
        for top, bottom in ((27, 21), (73, 79)):
            art.line([(top, 43 + drop), (bottom, 66 + drop)], 23, ink)
    art.box(20, 44, 20, 6.6, "#2c2a44", 1.6)
    art.box(26.7, 37.3, 6.6, 20, "#2c2a44", 1.6)
    for number, color in enumerate(("#ffbb00", "#ff3b30", "#34c759", "#007aff")):
        art.disc(*polar(70, 47, 7.6, number * 90), 4.3, color)
    art.box(45, 39, 10, 3.4, "#b7b4d0", 1.7)


PAINTERS: dict[str, Callable[[_Icon], None]] = {
    "music": _music, "photos": _photos, "calculator": _calculator, "clock": _clock,
    "notes": _notes, "settings": _settings, "browser": _browser, "games": _games,
    "messages": _messages, "camera": _camera, "weather": _weather, "store": _store,
    "challenge": _challenge, "handheld": _handheld, "rogue": _rogue, "words": _words,
}  # fmt: skip


def icon(app: str, glossy: bool, side: int) -> Image.Image:
    art = _Icon(side, side, "#000000")
    art.glossy = glossy
    PAINTERS[app](art)
    if glossy:
        curve = [(x, 47 - (x - 50) ** 2 / 260) for x in range(100, -1, -5)]
        art.polygon([(0, 0), (100, 0), *curve], ("#ffffff58", "#ffffff10"))
        art.glow(50, 106, 55, "#ffffff70", 0.45)
    return art.finish()
