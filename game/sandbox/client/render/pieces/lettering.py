"""Text for boards: glyphs on shared pages, and their places on a board."""

import re
from functools import cache
from typing import NamedTuple

from panda3d.core import Texture
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from game.engine.rendering.graphics import make_texture, update_texture
from game.engine.text.coverage import draws, pillow_font
from game.engine.text.fonts import Face
from game.sandbox.common.displays import Layout

PAGE, ACROSS = 1024, 12  # pixels, and glyphs, along a page's side
CELL, EM = PAGE // ACROSS, 72  # pixels
LINE = 1.1  # ems from one line to the next
LOOSEST = 1.6  # of a single line's natural length, to fill its board
# What may not be broken: a Latin word, or a character, with the stops that follow it.
UNBROKEN = re.compile(r"(?:[!-~]{1,12}|.)[，。、！？；：”’）》 ]*")
UPRIGHT_FORMS = str.maketrans("，。、：；！？（）《》…—", "︐︒︑︓︔︕︖︵︶︽︾︙︱")


class Glyph(NamedTuple):
    page: int
    left: float  # texture coordinates of its cell
    top: float


class Letter(NamedTuple):
    char: str
    x: float  # of its middle, from the board's, to the right and up
    y: float
    size: float  # its em


def _font_for(char: str) -> ImageFont.FreeTypeFont:
    return pillow_font(Face.BOLD if draws(Face.BOLD, char) else Face.SANS, EM)


@cache
def _width(char: str) -> float:
    return _font_for(char).getlength(char) / EM


class Glyphs:
    """Each character is drawn once. Its edge is blurred, for the shader to cut sharply."""

    def __init__(self) -> None:
        self.pages: list[Texture] = []
        self._images: list[Image.Image] = []
        self._glyphs: dict[str, Glyph] = {}
        self._stale: set[int] = set()

    def __getitem__(self, char: str) -> Glyph:
        if char not in self._glyphs:
            page, place = divmod(len(self._glyphs), ACROSS**2)
            if page == len(self.pages):
                self._images.append(Image.new("L", (PAGE, PAGE)))
                self.pages.append(make_texture(self._images[-1], mipmap=True))
            cell, font = Image.new("L", (CELL, CELL)), _font_for(char)
            ImageDraw.Draw(cell).text((CELL / 2, CELL / 2 + 0.38 * EM), char, 255, font, "ms")
            corner = CELL * (place % ACROSS), CELL * (place // ACROSS)
            self._images[page].paste(cell.filter(ImageFilter.GaussianBlur(0.7)), corner)
            self._glyphs[char] = Glyph(page, corner[0] / PAGE, 1 - corner[1] / PAGE)
            self._stale.add(page)
        return self._glyphs[char]

    def upload(self) -> None:
        while self._stale:
            page = self._stale.pop()
            update_texture(self.pages[page], self._images[page])


def _wrapped(words: list[str], lengths: list[float], room: float) -> list[str]:
    lines, used = [""], 0.0
    for word, length in zip(words, lengths, strict=True):
        if used and used + length > room + 1e-6:
            lines.append("")
            used = 0.0
        lines[-1] += word
        used += length
    return [line.strip() for line in lines]


def lay_out(text: str, layout: Layout, width: float, height: float) -> list[Letter]:
    """In as many lines as make it largest. Columns run from the right, as they always have."""
    down = layout == "down"
    length, depth = (height, width) if down else (width, height)

    def measure(line: str) -> float:
        return len(line) if down else sum(map(_width, line))

    def size_of(lines: list[str]) -> float:
        return min(length / max(0.1, *map(measure, lines)), depth / (LINE * len(lines) - 0.1))

    words = UNBROKEN.findall(text)
    lengths = [measure(word) for word in words]
    rooms = {sum(lengths) / count + more for count in range(1, 9) for more in (0, 0.5, 1, 2)}
    lines = max((_wrapped(words, lengths, room) for room in sorted(rooms)[::-1]), key=size_of)
    size, letters = size_of(lines), []
    longest = max(map(measure, lines))
    for number, line in enumerate(lines):
        loose = len(lines) == 1 and not line.isascii()
        spread = min(LOOSEST, length / (size * longest)) if loose else 1.0
        at, aside = (
            -(longest if down else measure(line)) / 2,
            LINE * ((len(lines) - 1) / 2 - number),
        )
        for char in line:
            along = (at + measure(char) / 2) * size * spread
            at += measure(char)
            if down:
                upright = char.translate(UPRIGHT_FORMS)
                char = upright if draws(Face.SANS, upright) else char
                letters.append(Letter(char, aside * size, -along, size))
            else:
                letters.append(
                    Letter(char, -along if layout == "leftward" else along, aside * size, size)
                )
    return letters
