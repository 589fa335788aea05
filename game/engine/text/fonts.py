"""The bundled typefaces, rasterised at the size they have on screen."""

from __future__ import annotations

import itertools
import weakref
from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum
from functools import lru_cache

from panda3d.core import (
    CardMaker,
    CS_yup_right,
    DynamicTextFont,
    Filename,
    NodePath,
    PandaNode,
    SamplerState,
    TextNode,
    Texture,
)

from game.engine.paths import ASSETS
from game.engine.rendering.graphics import make_texture
from game.engine.text.emoji import MAY_HOLD_EMOJI, clusters, emoji_image, is_emoji

LARGEST_RASTER = 192  # pixels; larger text is scaled up
EMOJI_ADVANCE = 1.25  # of the text size
EMOJI_PIXELS = 128  # of the bundled pictures
MISSING = "□"
MISREAD_IN_PIXELS = "圆"  # its 口 runs into its frame, which leaves 囧


class Face(Enum):
    PIXEL = "FusionPixel12.ttf"  # crisp at whole multiples of 12 pixels
    SANS = "NotoSansSC-Regular.ttf"  # has the most characters, so the others fall back on it
    BOLD = "NotoSansSC-Bold.ttf"
    BRUSH = "MaShanZheng.ttf"  # for titles; it has Chinese characters alone


class Typeface:
    """One face at one size in pixels. Lengths are in multiples of that size."""

    def __init__(self, fonts: Fonts, face: Face, pixels: int) -> None:
        self._fonts, self._face, self._pixels = fonts, face, pixels
        font = self._font = fonts.font_for(self, face)
        # Panda's glyph cards are off by their margin, and begin in the middle of a texel.
        self._nudge = (font.get_texture_margin() - 0.5) / pixels
        font.set_scale_factor(1)
        font.set_pixel_size(pixels)
        font.set_page_size(*(256, 256) if pixels < 20 else (512, 512))
        font.set_minfilter(SamplerState.FT_linear)
        font.set_magfilter(SamplerState.FT_linear)
        self._maker = TextNode("text")
        self._maker.set_font(font)
        self._maker.set_coordinate_system(CS_yup_right)
        self._maker.set_preserve_trailing_whitespace(True)
        # Each cluster's drawer (None for an emoji), the text it draws, and its width.
        self._glyphs: dict[str, tuple[Typeface | None, str, float]] = {}
        self.line: Callable[[str], NodePath[PandaNode]] = lru_cache(256)(self._line)

    def width(self, text: str) -> float:
        return sum(self._glyph(cluster)[2] for cluster in clusters(text))

    def _line(self, text: str) -> NodePath[PandaNode]:
        """One line in the XY plane, y upwards, starting at the origin on its baseline."""
        root, x = NodePath("line"), 0.0
        for drawer, group in itertools.groupby(map(self._glyph, clusters(text)), lambda g: g[0]):
            run = list(group)
            if drawer:
                drawer._maker.set_wtext("".join(drawn for _, drawn, _ in run))
                root.attach_new_node(drawer._generate()).set_pos(x - self._nudge, self._nudge, 0)
                x += sum(width for _, _, width in run)
                continue
            for _, emoji, width in run:
                card = CardMaker("emoji")
                low, high, left, right = -0.2, 0.95, x + 0.05, x + 1.2
                card.set_frame((left, low, 0), (right, low, 0), (right, high, 0), (left, high, 0))
                picture = root.attach_new_node(card.generate())
                picture.set_texture(self._fonts.emoji_texture(emoji, 1.15 * self._pixels))
                picture.set_color((1, 1, 1, 1), 2)  # emoji keep their colours in coloured text
                x += width
        return root

    def _generate(self) -> PandaNode:
        node = self._maker.generate()
        for page in self._font.get_pages():  # or a glyph at the edge picks up the border's colour
            page.set_wrap_u(SamplerState.WM_clamp)
            page.set_wrap_v(SamplerState.WM_clamp)
        return node

    def _glyph(self, cluster: str) -> tuple[Typeface | None, str, float]:
        if cluster not in self._glyphs:
            self._glyphs[cluster] = self._find(cluster)
        return self._glyphs[cluster]

    def _has(self, char: str) -> bool:
        if self._face is Face.PIXEL and char in MISREAD_IN_PIXELS:
            return False
        return char <= "\uffff" and self._maker.has_exact_character(char)  # type: ignore[arg-type]

    def _find(self, cluster: str) -> tuple[Typeface | None, str, float]:
        char = cluster[0]
        if char < " " or char.isspace():  # TextNode reads control characters as markup
            char = "\u3000" if char == "\u3000" else " "
        known = self._has(char)
        pictured = (len(cluster) > 1 or not known) and MAY_HOLD_EMOJI.search(cluster)
        if pictured and is_emoji(cluster):
            return None, cluster, EMOJI_ADVANCE
        if known or char == " ":
            return self, char, self._maker.calc_width(char)
        if self._face is not Face.SANS:
            spare = Face.BOLD if self._face is Face.BRUSH else Face.SANS
            return self._fonts.typeface(spare, self._pixels)._glyph(cluster)
        if (pixel := self._fonts.typeface(Face.PIXEL, self._pixels))._has(char):  # it has Hangul
            return pixel._glyph(cluster)
        if char not in self._fonts.excused:
            self._fonts.missing.add(cluster)
        return self._glyph(MISSING)


class Fonts:
    def __init__(self) -> None:
        self.missing: set[str] = set()  # characters that were asked for and that no face has
        self.excused: set[str] = set()
        self._outlines = lru_cache(None)(self._outline)
        self._retired: deque[DynamicTextFont] = deque()
        self._emoji = lru_cache(512)(self._emoji_texture)
        self._typeface = lru_cache(48)(lambda face, pixels: Typeface(self, face, pixels))

    def excuse(self, text: Iterable[str]) -> None:
        """These come from the player's files, so it is no fault of ours if no face has them."""
        self.excused.update(text)

    def typeface(self, face: Face, pixels: float) -> Typeface:
        return self._typeface(face, min(LARGEST_RASTER, max(4, round(pixels))))

    def font_for(self, typeface: Typeface, face: Face) -> DynamicTextFont:
        """Panda's glyphs and pages hold each other for good, unless their font outlives them."""
        for _ in range(len(self._retired)):
            old = self._retired.popleft()
            old.garbage_collect()
            if not all(page.is_empty() for page in old.get_pages()):  # its text is still shown
                self._retired.append(old)
        font = DynamicTextFont(self._outlines(face))
        weakref.finalize(typeface, self._retired.append, font)
        return font

    def emoji_texture(self, emoji: str, pixels: float) -> Texture:
        """At its size on screen, which is sharper and cheaper to draw than a mipmap."""
        return self._emoji(emoji, min(EMOJI_PIXELS, max(4, round(pixels))))

    @staticmethod
    def _outline(face: Face) -> DynamicTextFont:
        return DynamicTextFont(Filename.from_os_specific(str(ASSETS / "fonts" / face.value)))

    @staticmethod
    def _emoji_texture(emoji: str, pixels: int) -> Texture:
        return make_texture(emoji_image(emoji, pixels))
