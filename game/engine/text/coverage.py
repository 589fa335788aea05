"""Whether the bundled fonts can draw a text. It needs no window, and works on any thread."""

import re
from functools import cache, lru_cache

from PIL import ImageFont

from game.engine.paths import ASSETS
from game.engine.text.fonts import Face

EVERYDAY = re.compile("[\x00-\xff\u4e00-\u9fa5]")  # these need no font to be opened
NO_CHARACTER = "\uffff"


@cache
def pillow_font(face: Face, pixels: int) -> ImageFont.FreeTypeFont:
    with (ASSETS / "fonts" / face.value).open("rb") as file:
        return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(4096)
def draws(face: Face, char: str) -> bool:
    """A font draws what it lacks as it draws a code point that is no character."""
    font = pillow_font(face, 12)
    return bytes(font.getmask(char)) != bytes(font.getmask(NO_CHARACTER))


def _has(char: str) -> bool:
    return char <= NO_CHARACTER and (draws(Face.SANS, char) or draws(Face.PIXEL, char))


def is_legible(text: str) -> bool:
    """Whether no more than half of its letters would be boxes."""
    letters = [char for char in text if char.isalpha()]
    return 2 * sum(not (EVERYDAY.match(char) or _has(char)) for char in letters) <= len(letters)
