"""3D scenes beneath the 2D ones."""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import Camera, GeomNode, NodePath, OrthographicLens

from game.engine.cache import cached
from game.engine.rendering.graphics import quad_geom, vertex_format
from game.engine.rendering.shaders import load_shader
from game.engine.rendering.window import Window
from game.engine.ui.widget import Widget
from models_procedural.color import Color
from models_procedural.diorama import SIDE, TALL, island
from models_procedural.voxels import lit_quads

SHADERS = "game/engine/ui/shaders/turntable"
TURN_RATE = 4.0  # degrees a second
TURN_FRAME = 1 / 24  # so slow a turn needs few frames


class Viewport(Widget):
    """Shows a camera's view in its rectangle, under everything that is painted in 2D."""

    def __init__(self, window: Window, camera: NodePath[Any]) -> None:
        super().__init__()
        self.region = window.output.make_mono_display_region()
        self.region.set_camera(camera)
        self.cleanup.callback(window.output.remove_display_region, self.region)

    def on_resize(self) -> None:
        rect, (_, _, width, height) = self.window_rect(), self.desktop.rect
        low, high = 1 - rect.bottom / height, 1 - rect.y / height
        sides = np.clip((rect.x / width, rect.right / width, low, high), 0, 1)
        self.region.set_dimensions(*sides.tolist())


class Turntable(Viewport):
    """The island, slowly turning before a graded sky. `focus` is where it stands on screen."""

    def __init__(
        self,
        window: Window,
        sky: tuple[Color, Color],
        focus: tuple[float, float],
        size: float,
    ) -> None:
        scene, self._lens = NodePath("turntable"), OrthographicLens()
        camera = scene.attach_new_node(Camera("turntable", self._lens))
        super().__init__(window, camera)
        camera.set_p(-24)
        self._lens.set_near_far(-200, 200)
        self._focus, self._span = focus, SIDE / size
        layout = vertex_format(vertex=3, paint=3)
        model = cached("island", np.ndarray, lambda: lit_quads(island()))
        model[..., :3] -= np.array((SIDE, SIDE, TALL)) / 2
        top, bottom = (color[:3] for color in sky)
        backdrop = [(-1, -1, 0, *bottom), (1, -1, 0, *bottom), (1, 1, 0, *top), (-1, 1, 0, *top)]
        for order, (name, quads) in enumerate((("MODEL", model), ("BACKDROP", backdrop))):
            node = GeomNode(name)
            node.add_geom(quad_geom(layout, np.array(quads, np.float32)))
            part = scene.attach_new_node(node)
            part.set_shader(load_shader(f"{SHADERS}.vert", f"{SHADERS}.frag", name))
            part.set_bin("fixed", order)
        self._model = scene.find("MODEL")
        self._model.set_h(30)
        self._unturned = 0.0

    def on_resize(self) -> None:
        super().on_resize()
        self.stand_at(self._focus)

    def stand_at(self, focus: tuple[float, float]) -> None:
        self._focus = focus
        aspect = self.rect.w / max(self.rect.h, 1)
        height = self._span * max(1, 1.1 / aspect)
        self._lens.set_film_size(height * aspect, height)
        across, down = self._focus
        self._lens.set_film_offset((0.5 - across) * height * aspect, (down - 0.5) * height)

    def step(self, dt: float) -> None:
        if not self.screen.active or self.desktop.services.settings.flag("display.reduce_motion"):
            return
        self._unturned += dt
        if self._unturned >= TURN_FRAME:
            self._model.set_h(self._model.get_h() + TURN_RATE * self._unturned)
            self._unturned = 0.0
            self.desktop.redraw()
