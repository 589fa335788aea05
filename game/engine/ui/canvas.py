"""What widgets paint on. Runs of shapes become single Geoms, which stay until the next repaint."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Protocol

import numpy as np
from panda3d.core import (
    GeomNode,
    NodePath,
    PandaNode,
    RenderState,
    ShaderAttrib,
    Texture,
    TextureAttrib,
    TransparencyAttrib,
)

from game.engine.geometry import Point, Rect
from game.engine.rendering.graphics import quad_geom, vertex_format
from game.engine.rendering.shaders import load_shader
from game.engine.text.fonts import Face, Fonts
from game.engine.text.wrap import shorten
from models_procedural.color import CLEAR, WHITE, Color, fade

SHAPE_FORMAT = vertex_format(vertex=2, form=4, piece=4, edge=2, top=4, bottom=4, extra=4)
SHADERS = "game/engine/ui/shaders/shape"
WHOLE = Rect(0, 0, 1, 1)
BASELINE = 0.37  # how far below the middle of a line, in text sizes
LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0
LARGE_AREA = 20_000  # pixels; from here on a cheaper shader is worth a draw call of its own
LARGE_HOLE = 1_500  # leaving out an empty middle costs no draw call


@cache
def _shape_state(picture: bool, sharp: bool, opaque: bool) -> RenderState:
    defines = ["PICTURE"] * picture + ["SHARP"] * sharp
    shader = load_shader(f"{SHADERS}.vert", f"{SHADERS}.frag", *defines)
    state = RenderState.make(ShaderAttrib.make(shader))
    # `Widget.fade` turns blending back on.
    return state.add_attrib(TransparencyAttrib.make(TransparencyAttrib.M_none)) if opaque else state


class TextStyle(Protocol):
    """What a canvas needs of a theme."""

    def face_at(self, size: float | None) -> Face: ...

    def legible(self, size: float | None, scale: float) -> float: ...


class Canvas:
    """Coordinates are the widget's own, y downwards; `scale` is pixels to the unit."""

    def __init__(
        self, root: NodePath[PandaNode], fonts: Fonts, scale: float, text: TextStyle
    ) -> None:
        self.root, self.scale = root, scale
        self.texts: list[str] = []
        self.cut_texts: list[str] = []
        self.text_spans: list[tuple[str, float, float]] = []  # each with its left and right
        self._fonts, self._face_at, self._legible = fonts, text.face_at, text.legible
        self._records: list[float] = []
        self._kind: tuple[Texture | None, bool, bool] = (None, False, False)

    def snap(self, length: float) -> float:
        return round(length * self.scale) / self.scale

    def box(
        self,
        rect: Rect,
        color: Color,
        *,
        to: Color | None = None,
        radius: float = 0,
        border: float = 0,
        border_color: Color = CLEAR,
        blur: float = 0,
        angle: float = 0,
        hollow: bool = False,
    ) -> None:
        """`to` is the colour at the bottom; `blur` makes a shadow or glow; `angle` is clockwise.

        `hollow` says that its middle will be covered anyway, as a shadow's is.
        """
        if not (radius or blur or angle):
            x, y = self.snap(rect.x), self.snap(rect.y)
            width, height = self.snap(rect.right) - x, self.snap(rect.bottom) - y
            pixel = (rect.w > 0 and rect.h > 0) / self.scale  # a hairline is never snapped away
            rect = Rect(x, y, max(width, pixel), max(height, pixel))
        if border and not color[3]:
            color = fade(border_color, 0)  # or the inner edge would blend through black
        colors = (*color, *(to or color), *border_color)
        middle = not hollow and bool(color[3] or (to and to[3]))
        self._shape(None, rect, radius, angle, blur, border, colors, middle)

    def circle(
        self,
        center: Point,
        radius: float,
        color: Color,
        *,
        to: Color | None = None,
        border: float = 0,
        border_color: Color = CLEAR,
        blur: float = 0,
    ) -> None:
        rect = Rect.around(*center, 2 * radius, 2 * radius)
        self.box(
            rect, color, to=to, radius=radius, border=border, border_color=border_color, blur=blur
        )

    def line(self, start: Point, end: Point, width: float, color: Color, blur: float = 0) -> None:
        """A line with round ends."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        rect = Rect.around(start[0] + dx / 2, start[1] + dy / 2, math.hypot(dx, dy) + width, width)
        self.box(rect, color, radius=width / 2, blur=blur, angle=math.degrees(math.atan2(dy, dx)))

    def image(
        self,
        texture: Texture,
        rect: Rect,
        *,
        part: Rect = WHOLE,
        tint: Color = WHITE,
        radius: float = 0,
        angle: float = 0,
    ) -> None:
        """`part` picks a piece of the texture, in shares of it from the top left."""
        self._shape(texture, rect, radius, angle, 0, 0, (*tint, *tint, *part), True)

    def emoji(self, emoji: str, rect: Rect, *, alpha: float = 1, angle: float = 0) -> None:
        self.texts.append(emoji)
        texture = self._fonts.emoji_texture(emoji, rect.w * self.scale)
        self.image(texture, rect, tint=fade(WHITE, alpha), angle=angle)

    def text_width(self, text: str, size: float | None = None, face: Face | None = None) -> float:
        pixels = round(self._legible(size, self.scale) * self.scale)
        typeface = self._fonts.typeface(face or self._face_at(size), pixels)
        return typeface.width(text) * pixels / self.scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        color: Color,
        *,
        size: float | None = None,
        face: Face | None = None,
        align: float = LEFT,
        shadow: Color | None = None,
        width: float | None = None,
    ) -> None:
        """One line whose middle is at height `y`, cut short with an ellipsis beyond `width`."""
        if not text:
            return
        self.texts.append(text)
        self.flush()
        if width is not None and self.text_width(text, size, face) > width + 1e-3:
            self.cut_texts.append(text)
            text = shorten(text, width, lambda part: self.text_width(part, size, face))
        pixels = max(1, round(self._legible(size, self.scale) * self.scale))
        height = pixels / self.scale
        line = self._fonts.typeface(face or self._face_at(size), pixels).line(text)
        length = self.text_width(text, size, face)
        x = self.snap(x - align * length)
        self.text_spans.append((text, x, x + length))
        y = self.snap(y + BASELINE * height)
        drop = max(1, pixels // 12) / self.scale
        for ink, offset in ((shadow, drop), (color, 0.0)):
            if ink:
                node = self.root.attach_new_node("text")
                line.instance_to(node)
                node.set_pos_hpr_scale((x + offset, y + offset, 0), (0, 0, 0), (height, -height, 1))
                node.set_color(ink, 1)

    @contextmanager
    def merged_text(self) -> Iterator[None]:
        """Many lines that seldom change, and no shapes: slower to paint, but a draw call or two."""
        self.flush()
        outer, self.root = self.root, self.root.attach_new_node("lines")
        yield
        self.root.flatten_strong()
        self.root = outer

    def flush(self) -> None:
        """Finish the run of shapes in hand."""
        if not self._records:
            return
        texture, sharp, opaque = self._kind
        records = np.array(self._records, np.float32).reshape(-1, 24)
        state = _shape_state(texture is not None, sharp, opaque)
        node = GeomNode("shapes")
        node.add_geom(
            quad_geom(SHAPE_FORMAT, records.repeat(4, axis=0)),
            state.add_attrib(TextureAttrib.make(texture)) if texture else state,
        )
        self.root.attach_new_node(node)
        self._records = []

    def _begin(self, texture: Texture | None, sharp: bool, opaque: bool = False) -> None:
        if self._kind[0] is not texture or self._kind[1:] != (sharp, opaque):
            self.flush()
            self._kind = (texture, sharp, opaque)

    def _shape(
        self,
        texture: Texture | None,
        rect: Rect,
        radius: float,
        angle: float,
        blur: float,
        border: float,
        colors: tuple[float, ...],
        middle: bool,
    ) -> None:
        half_w, half_h = rect.w / 2, rect.h / 2
        if half_w <= 0 or half_h <= 0:
            return
        radius = min(radius, half_w, half_h)
        softness = max(2 * blur, (1.4 if radius or angle else 1) / self.scale)
        head = (rect.x + half_w, rect.y + half_h, half_w, half_h, radius, math.radians(angle))
        tail = (softness, border, *colors)
        rim = 0.3 * radius + border + softness  # 0.3 of a radius clears the corner's arc
        x, y = half_w + softness / 2, half_h + softness / 2
        inner_x, inner_y = max(0, half_w - rim), max(0, half_h - rim)
        large = 4 * inner_x * inner_y * self.scale**2 > (LARGE_AREA if middle else LARGE_HOLE)
        opaque = texture is None and colors[3] == colors[7] == 1
        if not (radius or border or blur) and (texture or (large and not angle)):
            self._begin(texture, sharp=True, opaque=opaque)
            self._records += (*head, -half_w, -half_h, half_w, half_h, *tail)
            return
        pieces = [(-x, -y, x, y)]
        if large:  # only its rim needs the distance function
            if middle:
                self._begin(texture, sharp=True, opaque=opaque)
                self._records += (*head, -inner_x, -inner_y, inner_x, inner_y, *tail)
            pieces = [(-x, -y, x, -inner_y), (-x, inner_y, x, y)]
            pieces += [(-x, -inner_y, -inner_x, inner_y), (inner_x, -inner_y, x, inner_y)]
        self._begin(texture, sharp=False)
        for piece in pieces:
            self._records += (*head, *piece, *tail)
