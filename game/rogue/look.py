"""Rogue's colours and words, and the drawing that all its screens share."""

import re
from dataclasses import dataclass
from functools import lru_cache

from panda3d.core import Texture

from game.engine.geometry import Point, Rect, clamp
from game.engine.rendering.graphics import make_texture
from game.engine.text.fonts import Face
from game.engine.text.wrap import wrap
from game.engine.ui.canvas import Canvas
from game.engine.ui.layer import Screen
from game.engine.ui.theme import Look, Theme, Tone
from game.engine.ui.widget import Size
from game.rogue.rules.content import Upgrade
from game.tetromino import moves
from game.tetromino.play import Piece
from game.tetromino.ruleset import RuleSet
from models_procedural.color import BLACK, CLEAR, WHITE, Color, fade, mix, rgb
from models_procedural.rogue import blocks, icons

Box = tuple[float, float, float, float]

WIDE, TALL = (1280, 720), (720, 1280)
MOST_ZOOM = 1.5

INK, MUTED, NIGHT = rgb("#eef1ff"), rgb("#9aa3cc"), rgb("#0b0c1e")
CYAN, GOLD, GREEN, RED = rgb("#3fdcff"), rgb("#ffd25a"), rgb("#5cf2a5"), rgb("#ff5470")
ORANGE = rgb("#ffa257")
CATEGORIES = {
    "score": ("伤害", rgb("#ffe9b0")),
    "growth": ("成长", GREEN),
    "control": ("操控", rgb("#7fa8ff")),
    "survival": ("生存", rgb("#5fe8e0")),
    "blast": ("爆破", rgb("#ff8a4a")),
    "combo": ("连击", rgb("#ff74c8")),
    "four": ("四消", CYAN),
    "spin": ("回旋", rgb("#c48cff")),
    "stone": ("镇岳", rgb("#b7d46a")),
    "fate": ("招财", rgb("#ffbe3c")),
    "curse": ("诅咒", RED),
}
RARITIES = {
    "common": ("◆ 普通", rgb("#aab6dd")),
    "rare": ("◆◆ 稀有", rgb("#4cb4ff")),
    "epic": ("◆◆◆ 史诗", rgb("#d378ff")),
    "evolution": ("★ 进化", GOLD),
    "curse": ("▼ 有代价", RED),
}


@dataclass(frozen=True)
class Neon(Theme):
    def draw_button(self, pen: Canvas, rect: Rect, tone: Tone, look: Look) -> None:
        if tone is not Tone.PLAIN and look is not Look.DISABLED:
            color = self.accent if tone is Tone.PRIMARY else self.danger
            pen.box(rect, fade(color, 0.4), radius=self.radius, blur=8, hollow=True)
        super().draw_button(pen, rect, tone, look)


THEME = Neon(
    face=Face.SANS, text_size=20, control_height=52, gap=12, line=1.5, radius=10, gloss=0.08,
    ink=INK, muted=MUTED, accent=CYAN, on_accent=rgb("#04202e"), danger=rgb("#d63a58"),
    panel=rgb("#12142e"), raised=rgb("#23274f"), sunken=NIGHT, outline=rgb("#4a5298"),
    scrim=rgb("#04040e", 0.72), legible_up_to=22,
)  # fmt: skip


class RogueScreen(Screen):
    """A screen with a wide and a portrait layout."""

    def logical_size(self, offered: Rect) -> Size:
        return TALL if offered.h > offered.w else WIDE

    @property
    def tall(self) -> bool:
        return self.rect.h > self.rect.w

    @property
    def origin(self) -> Point:
        """The corner of the layout, which is centred in whatever room there is."""
        width, height = self.logical_size(self.rect)
        return (self.bounds.w - width) / 2, (self.bounds.h - height) / 2

    def spot(self, wide: tuple[float, ...], tall: tuple[float, ...]) -> Rect:
        return Rect(*(tall if self.tall else wide)).moved(*self.origin)


class MenuScreen(RogueScreen):
    """A screen that follows the interface's scale.

    Enlarged, it has fewer units, and each part moves from its roomy place towards its compact one.
    """

    squeezes_for_text = True  # also in a small wide window, where its text would be too small

    def smallest_size(self, offered: Rect) -> Size | None:
        (width, height), share = self.logical_size(offered), self.desktop.ui_scale
        if share > 1 or (self.squeezes_for_text and width > height):
            return width / MOST_ZOOM, height / MOST_ZOOM
        return (width, height) if share < 1 else None

    @property
    def squeeze(self) -> float:
        """From 0 in the roomy layout to 1 in the compact one."""
        width, height = self.logical_size(self.rect)
        share = min(self.bounds.w / width, self.bounds.h / height)
        return clamp((1 - share) / (1 - 1 / MOST_ZOOM), 0, 1)

    @property
    def enlarged(self) -> bool:
        return self.squeeze > 0.01

    def spot(self, wide: tuple[float, ...], tall: tuple[float, ...], *compact: Box) -> Rect:
        """`compact` is its place in 853×480 units, and then in 480×853."""
        roomy = super().spot(wide, tall)
        if not compact:
            return roomy
        (x, y), (width, height) = self.bounds.center, self.logical_size(self.rect)
        tight = Rect(*compact[self.tall]).moved(
            x - width / MOST_ZOOM / 2, y - height / MOST_ZOOM / 2
        )
        return Rect(*(a + (b - a) * self.squeeze for a, b in zip(roomy, tight, strict=True)))

    @property
    def page(self) -> Rect:
        """What an enlarged screen lays out afresh: all of it, unless the window is very long."""
        area = self.bounds
        return Rect.around(*area.center, min(area.w, 2.2 * area.h), min(area.h, 2.2 * area.w))


def clock_text(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def wrapped(pen: Canvas, text: str, width: float, size: float) -> list[str]:
    text = re.sub(r"(?<=\d) ", "\u00a0", text)  # a number keeps its unit on its line
    return [line.strip() for line in wrap(text, width, lambda part: pen.text_width(part, size))]


def fitted(pen: Canvas, text: str, size: float, width: float) -> float:
    """That size, or the smaller one at which the text fits."""
    return size * min(1, width / max(1, pen.text_width(text, size, Face.BOLD)))


def color_of(upgrade: Upgrade) -> Color:
    return CATEGORIES[upgrade.category][1]


@lru_cache(256)
def _icon(name: str, pixels: int) -> Texture:
    return make_texture(icons.icon(name, pixels), smooth=False)


@lru_cache(8)
def _atlas(pixels: int) -> Texture:
    return make_texture(blocks.atlas(pixels), smooth=False)


def draw_icon(pen: Canvas, name: str, centre: Point, side: float, color: Color) -> None:
    pixels = max(2, round(side * pen.scale))
    rect = Rect.around(*centre, pixels / pen.scale, pixels / pen.scale)
    pen.image(_icon(name, pixels), rect, tint=color)


def draw_tile(pen: Canvas, rect: Rect, color: Color, *, special: bool = False) -> None:
    """What an icon sits on. An evolution's has a golden rim."""
    top, bottom = mix(NIGHT, color, 0.24), mix(NIGHT, color, 0.07)
    rim, width = (GOLD, 2.5) if special else (mix(NIGHT, color, 0.6), 1.2)
    pen.box(rect, top, to=bottom, radius=rect.w * 0.22, border=width, border_color=rim)


def draw_badge(pen: Canvas, key: str, upgrade: Upgrade, rect: Rect) -> None:
    color = color_of(upgrade)
    draw_tile(pen, rect, color, special=upgrade.rarity == "evolution")
    draw_icon(pen, key, rect.center, rect.w * 0.86, mix(color, WHITE, 0.25))


def draw_block(pen: Canvas, mark: str, rect: Rect, tint: Color = WHITE) -> None:
    marks = list(blocks.COLORS)
    part = Rect(
        marks.index(mark if mark in marks else blocks.ROCK) / len(marks), 0, 1 / len(marks), 1
    )
    pen.image(_atlas(max(2, round(rect.w * pen.scale))), rect, part=part, tint=tint)


def draw_shape(
    pen: Canvas, rules: RuleSet, kind: str, centre: Point, cell: float, tint: Color = WHITE
) -> None:
    cells, cell = moves.cells(rules, Piece(kind, 0, 0)), pen.snap(cell)
    xs, ys = zip(*cells, strict=True)
    left = pen.snap(centre[0] - cell * (min(xs) + max(xs) + 1) / 2)
    top = pen.snap(centre[1] - cell * (min(ys) + max(ys) + 1) / 2)
    for x, y in cells:
        draw_block(pen, kind, Rect(left + x * cell, top + y * cell, cell, cell), tint)


def draw_bar(pen: Canvas, rect: Rect, share: float, color: Color) -> None:
    pen.box(rect, fade(BLACK, 0.55), radius=rect.h / 2, border=1, border_color=fade(color, 0.25))
    if share > 0:
        filled = rect._replace(w=max(rect.h, rect.w * min(1, share)))
        pen.box(filled.inset(-1), fade(color, 0.45), radius=rect.h, blur=4)
        pen.box(filled, mix(color, WHITE, 0.45), to=color, radius=rect.h / 2)


def draw_glass(pen: Canvas, rect: Rect, color: Color, *, lit: bool) -> None:
    """A card. A lit one glows, and has a thicker edge."""
    if lit:
        pen.box(rect.inset(-3), fade(color, 0.6), radius=22, blur=16, hollow=True)
    top = mix(NIGHT, color, 0.26 if lit else 0.12)
    pen.box(rect, top, to=mix(NIGHT, color, 0.04), radius=18)
    rim = mix(color, WHITE, 0.35) if lit else mix(NIGHT, color, 0.5)
    pen.box(rect, CLEAR, radius=18, border=3.5 if lit else 1.5, border_color=rim)
