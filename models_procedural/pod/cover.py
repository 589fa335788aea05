"""The hub's card: the player, showing its home screen."""

from PIL import Image, ImageDraw

from models_procedural.pod.icons import PAINTERS, icon
from models_procedural.pod.sketch import Sketch

LARGEST = 300  # pixels across; a wider card is enlarged from this


def cover(width: int, height: int) -> Image.Image:
    across = min(width, LARGEST)
    art = Sketch(across, max(1, round(height * across / width)), "#62d0e8", "#5a5fe0", "#8a3fc0")
    size = min(1.0, art.tall / 133)
    left, top = 50 - 31 * size, art.tall / 2 - 58 * size

    def box(x: float, y: float, w: float, h: float, radius: float, *inks: str) -> None:
        fill = inks if len(inks) > 1 else inks[0]
        art.box(left + x * size, top + y * size, w * size, h * size, fill, radius * size)

    box(1, 3, 63, 116, 11, "#1a105048")
    box(0, 0, 62, 116, 10, "#c9ccd6")
    box(1.2, 1.2, 59.6, 113.6, 9, "#17171b")
    box(3.5, 11, 55, 91, 3.5, "#16206a", "#6a35a8", "#e8608a", "#ffa070")
    box(25, 5.4, 12, 1.4, 0.7, "#55575f")
    box(26.5, 104, 9, 9, 4.5, "#8b8e98")
    box(27.1, 104.6, 7.8, 7.8, 3.9, "#101013")
    box(7, 90, 48, 8.5, 4.25, "#1a0a3070")
    box(8, 91, 13, 6.5, 3.25, "#ffffff")
    picture, unit = art.finish(), across / 100
    side = max(2, round(14 * size * unit))
    mask = Image.new("L", (3 * side, 3 * side))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 3 * side - 1, 3 * side - 1), side * 0.7, 255)
    for number, app in enumerate(list(PAINTERS)[:9]):
        x, y = left + (7 + number % 3 * 17) * size, top + (20 + number // 3 * 21) * size
        picture.paste(icon(app, True, side), (round(x * unit), round(y * unit)), mask.reduce(3))
    return picture.resize((width, height), Image.Resampling.BICUBIC)
