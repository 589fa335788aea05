"""The five colours that a player can choose, and whether letters stay readable on them."""

import colorsys
import math
from typing import Annotated

import msgspec

from models_procedural.color import Color, mix, rgb

Code = Annotated[str, msgspec.Meta(pattern="^#[0-9a-f]{6}$")]

TITLES = {
    "grid": "网格背景色",
    "letter": "字母颜色",
    "select": "选择高亮色",
    "found": "已找到高亮色",
    "card": "表情容器背景色",
}
HIGHLIGHT_ALPHA = 0.8
ON_GRID, ON_HIGHLIGHT = 4.5, 3.0  # WCAG's contrast ratios for text, and for large text
DISTINCT = 0.2  # the least distance, in RGB, between colours that must be told apart
HUE_TURNS = (0, -0.36, -0.2)  # from the default pink: to blue, and to purple


class Palette(msgspec.Struct, frozen=True):
    grid: Code = "#ffffff"
    letter: Code = "#27305c"
    select: Code = "#ffc21f"
    found: Code = "#35dc82"
    card: Code = "#ffd9e8"
    rotates: bool = True  # each clue's card takes another hue

    def card_color(self, index: int) -> Color:
        hue, lightness, saturation = colorsys.rgb_to_hls(*rgb(self.card)[:3])
        turn = HUE_TURNS[index % len(HUE_TURNS)] if self.rotates else 0
        return (*colorsys.hls_to_rgb((hue + turn) % 1, lightness, saturation), 1.0)

    def faults(self) -> list[str]:
        grid, letter = rgb(self.grid), rgb(self.letter)
        select, found = (
            mix(grid, rgb(code), HIGHLIGHT_ALPHA) for code in (self.select, self.found)
        )
        grounds = {"grid": grid, "select": select, "found": found}
        faults = [
            f"字母与{TITLES[name]}的对比度只有 {math.floor(10 * ratio) / 10:g}，至少要 {least:g}。"
            for name, least in (
                ("grid", ON_GRID),
                ("select", ON_HIGHLIGHT),
                ("found", ON_HIGHLIGHT),
            )
            if (ratio := contrast(letter, grounds[name])) < least
        ]
        return faults + [
            f"{TITLES[one]}与{TITLES[other]}太接近，分不清。"
            for one, other in (("select", "grid"), ("found", "grid"), ("select", "found"))
            if math.dist(grounds[one], grounds[other]) < DISTINCT
        ]


def luminance(color: Color) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Color, other: Color) -> float:
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)
