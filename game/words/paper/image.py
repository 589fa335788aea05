"""Draws a page as a picture, for the preview. Its emoji are also the PDF's."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from game.engine.geometry import Point, Rect
from game.engine.paths import ASSETS
from game.engine.text.emoji import emoji_image
from game.words.paper.layout import A4, BLACK, LEFT

FONT_FILES = {
    False: ASSETS / "fonts" / "NotoSansSC-Regular.ttf",
    True: ASSETS / "fonts" / "NotoSansSC-Bold.ttf",
}
BASELINE = 0.36  # below a line's middle, in text sizes
OUTLINE = 3  # pixels of an emoji's 128
OVERSAMPLE = 2
MEASURING_SIZE = 100


@lru_cache(64)
def outlined(emoji: str) -> Image.Image:
    """On white, with a dark edge: an egg or a cloud would vanish from a photocopy without one."""
    picture = emoji_image(emoji)
    padded = Image.new("RGBA", (picture.width + 2 * OUTLINE + 2,) * 2)
    padded.paste(picture, (OUTLINE + 1,) * 2)
    solid = padded.getchannel("A").point(lambda alpha: min(255, 2 * alpha))
    edge = solid.filter(ImageFilter.GaussianBlur(OUTLINE / 2)).point(lambda a: min(255, 7 * a))
    page = Image.new("RGB", padded.size, "white")
    page.paste((50, 50, 50), mask=edge)
    page.paste("white", mask=solid)
    page.paste(padded, mask=padded)
    return page


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        FONT_FILES[bold], MEASURING_SIZE, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(24)
def _sized_font(bold: bool, pixels: int) -> ImageFont.FreeTypeFont:
    return _font(bold).font_variant(size=pixels)


def _color(grey: float | None) -> tuple[int, ...] | None:
    return None if grey is None else (round(255 * grey),) * 3


class ImagePen:
    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (OVERSAMPLE * width, OVERSAMPLE * height), "white")
        self._draw, self._scale = ImageDraw.Draw(self._image), OVERSAMPLE * width / A4[0]

    def finish(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLE)

    def _pixels(self, *lengths: float) -> list[int]:
        return [round(self._scale * length) for length in lengths]

    def box(
        self, rect: Rect, radius: float, fill: float | None, edge: float | None, weight: float = 1
    ) -> None:
        *corners, corner, width = self._pixels(*rect[:2], rect.right, rect.bottom, radius, weight)
        self._draw.rounded_rectangle(corners, corner, _color(fill), _color(edge), max(1, width))

    def line(self, start: Point, end: Point, weight: float, grey: float) -> None:
        *ends, width = self._pixels(*start, *end, weight)
        self._draw.line(ends, _color(grey), max(1, width))
        for x, y in (ends[:2], ends[2:]) if width > 3 else ():
            self._draw.circle((x, y), width / 2 - 0.5, _color(grey))

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        grey: float = BLACK,
        align: float = LEFT,
        *,
        bold: bool = False,
    ) -> None:
        left = at[0] - align * self.width(text, size, bold=bold)
        x, y, pixels = self._pixels(left, at[1] + BASELINE * size, size)
        self._draw.text((x, y), text, _color(grey), _sized_font(bold, max(1, pixels)), "ls")

    def width(self, text: str, size: float, *, bold: bool = False) -> float:
        return _font(bold).getlength(text) * size / MEASURING_SIZE

    def picture(self, emoji: str, rect: Rect) -> None:
        x, y, side = self._pixels(rect.x, rect.y, rect.w)
        self._image.paste(outlined(emoji).resize((max(1, side),) * 2), (x, y))
