"""The liquid crystal: told which segments are driven, it darkens and fades them as glass does."""

import math

import numpy as np
from panda3d.core import GeomNode, Texture
from PIL import Image

from game.engine.rendering.graphics import make_texture, quad_geom, update_texture, vertex_format
from game.engine.rendering.shaders import load_shader
from game.engine.ui.canvas import Canvas
from game.engine.ui.widget import Widget
from models_procedural.color import Color, rgb
from models_procedural.handheld import segments
from models_procedural.handheld.relief import Field

INK = rgb("#151a13")
GHOST = 0.07  # an undriven segment still shows this much
DARKEST = 0.94
RISE_SECONDS, FADE_SECONDS = 0.008, 0.04
CARD = vertex_format(vertex=2, place=2)
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
SHADERS = "game/handheld/shaders/lcd"


class Lcd(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._driven: Field = np.zeros(segments.COUNT, np.float32)
        self._shown = self._driven.copy()
        self._colors: Field = np.tile(np.array(INK[:3], np.float32), (segments.COUNT, 1))
        self._inks: Texture = make_texture(self._ink_image(), smooth=False)
        self._settled = True

    def drive(self, levels: Field) -> None:
        """From 0 to 1 for each segment."""
        self._driven, self._settled = levels, False

    def color_bricks(self, color: Color) -> None:
        self._colors[: segments.FIRST_DIGIT] = color[:3]
        self._settled = False

    def step(self, dt: float) -> None:
        if self._settled:
            return
        gap = self._driven - self._shown
        gap *= np.where(gap > 0, math.exp(-dt / RISE_SECONDS), math.exp(-dt / FADE_SECONDS))
        self._settled = bool(np.abs(gap).max() < 0.02)
        self._shown = self._driven if self._settled else self._driven - gap
        update_texture(self._inks, self._ink_image())
        self.desktop.redraw()

    def _ink_image(self) -> Image.Image:
        shown = self._shown[:, None]
        color = INK[:3] + (self._colors - INK[:3]) * np.minimum(1, 4 * shown)
        inks = np.hstack([color, GHOST + (DARKEST - GHOST) * shown])
        return Image.fromarray((255 * inks + 0.5).astype(np.uint8).reshape(-1, 256, 4)[::-1])

    def paint(self, pen: Canvas) -> None:
        width, height = (max(1, round(side * self.scale)) for side in self.bounds[2:])
        corners = [(x * width / self.scale, y * height / self.scale, x, 1 - y) for x, y in CORNERS]
        node = GeomNode("lcd")
        node.add_geom(quad_geom(CARD, np.array(corners, np.float32)))
        card = pen.root.attach_new_node(node)
        card.set_shader(load_shader(f"{SHADERS}.vert", f"{SHADERS}.frag"))
        layout = make_texture(segments.segment_map(width, height), smooth=False)
        card.set_shader_input("segments", layout)
        card.set_shader_input("inks", self._inks)
