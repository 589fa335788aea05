"""The weather app's picture: a town among hills, under each kind of sky."""

from PIL import Image

from models_procedural.pod.sketch import Sketch

# From the top of the sky to the horizon.
DAY = {
    "clear": ("#1766c9", "#3f97e6", "#b5e2f7"), "cloudy": ("#2f68b0", "#5f97cf", "#cfe0ec"),
    "overcast": ("#4b5b73", "#74849b", "#b9c2cd"), "rain": ("#2f3f58", "#526682", "#8fa1b5"),
    "storm": ("#1d2036", "#3c3f61", "#6c7090"), "snow": ("#4d6489", "#7c93b5", "#d5deec"),
}  # fmt: skip
NIGHT = ("#080d26", "#182554", "#3f4f86")
CLOUDS = {"clear": 0, "cloudy": 2, "overcast": 5, "rain": 5, "storm": 5, "snow": 4}
CLOUD_PLACES = ((76, 33, 1.1), (97, 22, 0.8), (60, 19, 0.7), (88, 43, 0.7), (104, 36, 0.9))
GROUND = "#101a2e"


def _cloud(art: Sketch, x: float, y: float, size: float, ink: str) -> None:
    art.box(x - 14 * size, y, 28 * size, 7 * size, ink, 3.5 * size)
    for dx, dy, radius in ((-6, 1, 5), (2, -1, 7), (8.5, 2.4, 4.2)):
        art.disc(x + dx * size, y + dy * size, radius * size, ink)


def _house(art: Sketch, x: float, y: float, size: float, lit: bool, roof: str) -> None:
    art.box(x - 4 * size, y - 5 * size, 8 * size, 6 * size, "#59648a" if lit else "#ece6d8")
    eaves = (
        (-6.4, -5.6),
        (-4.6, -4.2),
        (4.6, -4.2),
        (6.4, -5.6),
        (4, -6),
        (3, -8),
        (-3, -8),
        (-4, -6),
    )
    art.polygon([(x + dx * size, y + dy * size) for dx, dy in eaves], roof)
    for dx in (-2.7, 0.9):
        art.box(
            x + dx * size, y - 3.2 * size, 1.8 * size, 2 * size, "#ffd678" if lit else "#4a5670"
        )


def sky_picture(sky: str, night: bool, width: int, height: int) -> Image.Image:
    """Its foot fades into `GROUND`, and its left is kept quiet for text."""
    top, middle, horizon = NIGHT if night else DAY[sky]
    art = Sketch(width, height, top, top, middle, middle, horizon, seed=3)
    foot, dull = art.tall, night or sky in ("rain", "storm")
    if sky in ("clear", "cloudy"):
        if night:
            art.stars(70, 55)
        art.glow(80, 27, 34, "#cfe0ff70" if night else "#fff3c0d0")
        art.disc(80, 27, 8.5, "#f4f1de" if night else ("#fffbe0", "#ffd75e"))
    if sky == "storm":
        art.glow(76, 50, 24, "#d9ccff90")
        art.polygon(
            [(77, 38), (70, 53), (75, 53), (70, 68), (82, 49), (77, 49), (82, 38)], "#fff3a8"
        )
    inks = ("#596586", "#48536f") if dull else ("#ffffff", "#dfe7f1")
    for number in reversed(range(CLOUDS[sky])):
        _cloud(art, *CLOUD_PLACES[number], inks[number % 2])
    hills = ("#2b3b66", "#1c2a4c") if dull else ("#6f9fc0", "#3f8a78")
    hills = ("#aebdd6", "#dfe8f5") if sky == "snow" and not night else hills
    art.ridge(foot - 17, 4, hills[0])
    art.ridge(foot - 10, 1.6, hills[1], 3)
    for x, tall in art.scatter(14, (0, 100), (5, 9)):
        art.pine(x, foot - 7, tall, "#16243f" if dull else "#2a6356")
    for x, size in ((56, 0.8), (67, 1.05), (79, 0.85), (90, 1.0)):
        _house(art, x, foot - 7, size, dull, "#f4f7fc" if sky == "snow" else "#343c52")
    for x, y, size in art.scatter(110, (0, 104), (8, foot - 6), (0.4, 1)):
        if sky == "snow":
            art.disc(x, y, 0.55 * size, "#ffffffb0")
        elif sky in ("rain", "storm"):
            art.line([(x, y), (x - size, y + 4 * size)], 0.25, "#cfe0ff70")
    art.box(0, foot - 9, 100, 10, (f"{GROUND}00", f"{GROUND}e0", GROUND, GROUND))
    return art.finish()
