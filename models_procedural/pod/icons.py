"""App icons: squares that the home screen rounds off. Each comes glossy or flat."""

from collections.abc import Callable

from PIL import Image

from models_procedural.pod.sketch import Fill, Sketch, polar

PETALS = ("#ff3b30", "#ff9500", "#ffcc00", "#34c759", "#32c5f4", "#3a63f3", "#af52de")


class _Icon(Sketch):
    """In the flat style, every gradient becomes its last colour."""

    glossy = True

    def shade(self, *stops: str) -> Fill:
        return stops if self.glossy else stops[-1]

    def ground(self, *stops: str) -> None:
        self.box(-1, -1, 102, 102, self.shade(*stops))


def _music(art: _Icon) -> None:
    art.ground("#ff7eb3", "#ff2d55")
    for drop, ink in ((2.5, "#c4123d"), (0, "#ffffff"))[not art.glossy :]:
        art.oval(41, 70 + drop, (14, 10.5), ink, -22)
        art.box(48.5, 18 + drop, 6, 50, ink, 2)
        flag = [(52, 18), (58, 24), (68, 29), (75, 37), (76, 46), (71, 57), (70, 47), (65, 41)]
        art.polygon([(x, y + drop) for x, y in (*flag, (52, 36))], ink)
    for x, height in ((17, 10), (24, 20), (31, 14)):
        art.box(x, 46 - height, 4.2, height, "#ffd9e4", 2.1)


def _photos(art: _Icon) -> None:
    art.ground("#dfe8f5", "#ffffff")
    for number, color in enumerate(PETALS):
        turn = number * 360 / len(PETALS)
        art.oval(*polar(50, 50, 23, turn), (11.5, 19), f"{color}e6", turn + 20)
    art.disc(50, 50, 10, "#ffffff")
    art.disc(50, 50, 7, art.shade("#ffe680", "#ffb400"))


def _calculator(art: _Icon) -> None:
    art.ground("#3c3c42", "#0e0e10")
    pale, orange = art.shade("#ffffff", "#d9d9df"), art.shade("#ffbb55", "#ff9500")
    for x, y, fill in ((30, 30, pale), (70, 30, orange), (30, 70, pale), (70, 70, orange)):
        art.box(x - 17, y - 17, 34, 34, fill, 10)
    art.line([(21, 30), (39, 30)], 4, "#26262a")
    art.line([(30, 21), (30, 39)], 4, "#26262a")
    art.line([(23, 63), (37, 77)], 4, "#26262a")
    art.line([(23, 77), (37, 63)], 4, "#26262a")
    for level in (30, 65.5, 74.5):
        art.line([(61, level), (79, level)], 4, "#ffffff")


def _clock(art: _Icon) -> None:
    art.ground("#44506a", "#151a28")
    art.disc(50, 50, 42, art.shade("#ffffff", "#8b93a5"))
    art.disc(50, 50, 39, art.shade("#e6e9f0", "#ffffff"))
    for hour in range(12):
        inner, width = (29, 2.6) if hour % 3 == 0 else (32, 1.4)
        art.line([polar(50, 50, r, hour * 30) for r in (inner, 35.5)], width, "#2a2d36")
    art.line([(50, 50), polar(50, 50, 20, (10 + 9 / 60) * 30)], 4.6, "#111114")
    art.line([(50, 50), polar(50, 50, 30, 9 * 6)], 3.4, "#111114")
    art.line([polar(50, 50, -7, 200), polar(50, 50, 31, 200)], 1.4, "#ff3b30")
    art.disc(50, 50, 3, "#ff3b30")


def _notes(art: _Icon) -> None:
    art.ground("#fff3a8", "#ffdf52")
    art.box(-1, -1, 102, 23, art.shade("#a9713c", "#7a4a22"))
    for y in range(37, 100, 14):
        art.box(0, y, 100, 1.5, "#c79f2c")
    art.box(18, 22, 1.5, 80, "#ef6a4c")
    for x in range(20, 90, 20):
        art.box(x - 2.5, 11, 5, 17, art.shade("#ffffff", "#c6cad2"), 2.5)
    art.line([(56, 76), (82, 44)], 10, "#ff7a2f")
    art.line([(80, 46.5), (83, 42.8)], 10, "#e8485e")
    art.polygon([(51.4, 73.4), (59.4, 79.9), (47, 87)], "#fff0d2")
    art.polygon([(48.8, 81.6), (52, 84.2), (46.6, 87.5)], "#33302c")


def _settings(art: _Icon) -> None:
    art.ground("#9ea3ad", "#555a65")
    teeth = [
        polar(50, 50, radius, tooth * 36 + offset)
        for tooth in range(10)
        for radius, offset in ((31, -11), (40, -6), (40, 6), (31, 11))
    ]
    if art.glossy:
        art.polygon([(x, y + 2.5) for x, y in teeth], "#00000070", 1.2)
    art.polygon(teeth, art.shade("#ffffff", "#d2d6de"))
    art.disc(50, 50, 22, art.shade("#8d929d", "#b7bcc6"))
    art.disc(50, 50, 18.5, art.shade("#f7f8fa", "#d2d6de"))
    art.disc(50, 50, 10.5, art.shade("#33363d", "#555a65"))


def _browser(art: _Icon) -> None:
    art.ground("#3fc1ff", "#0a5fe0")
    art.disc(50, 50, 39, "#ffffff")
    art.disc(50, 50, 35, art.shade("#0b3f9e", "#1670ea"))
    for point in (1, 3, 5, 7, 0, 2, 4, 6):
        turn, reach = point * 45, 23 if point % 2 else 35
        inks = ("#9fd4ff", "#5aa9f5") if point % 2 else ("#ffffff", "#bcd9f7")
        for side, ink in zip((-45, 45), inks if point else ("#ff5a4d", "#d32218"), strict=True):
            art.polygon([(50, 50), polar(50, 50, 10, turn + side), polar(50, 50, reach, turn)], ink)
    art.disc(50, 50, 3.6, "#ffcc33")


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


def _messages(art: _Icon) -> None:
    art.ground("#72ee7c", "#17b53c")
    art.box(44, 44, 44, 32, "#c9f7c6", 13)
    art.polygon([(66, 74), (82, 85), (79, 70)], "#c9f7c6")
    for drop, ink in ((2.2, "#149a34"), (0, "#ffffff"))[not art.glossy :]:
        art.box(12, 19 + drop, 62, 44, ink, 17)
        art.polygon([(24, 58 + drop), (19, 75 + drop), (42, 61 + drop)], ink)
    for x in (29, 43, 57):
        art.disc(x, 41, 4.4, "#22b845")


PAINTERS: dict[str, Callable[[_Icon], None]] = {
    "music": _music, "photos": _photos, "calculator": _calculator, "clock": _clock,
    "notes": _notes, "settings": _settings, "browser": _browser, "games": _games,
    "messages": _messages,
}  # fmt: skip


def icon(app: str, glossy: bool, side: int) -> Image.Image:
    art = _Icon(side, side, "#000000")
    art.glossy = glossy
    PAINTERS[app](art)
    if glossy:
        curve = [(x, 47 - (x - 50) ** 2 / 260) for x in range(100, -1, -5)]
        art.polygon([(0, 0), (100, 0), *curve], ("#ffffff78", "#ffffff1c"))
        art.glow(50, 106, 55, "#ffffff70", 0.45)
    return art.finish()
